//! Short solutions in any metric and to any goal: a beam search steered by the tokens' distances from home.
//!
//! A token at distance `d` scores `d * (d + 2)`. With the plain sum a beam finishes the easy tokens first,
//! and leaves a few far from home that cost the most.

use super::search::{Beam, Candidate};
use super::tiers::Shortener;
use crate::graph;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token, TokenRules};

/// On a larger board, even a narrow beam takes too long to reach the goal.
const MOST_CELLS: usize = 255;

/// The work of generating and ranking one position.
const WORK_PER_NODE: f64 = 4.0;

pub struct DistanceBeam<'a> {
    puzzle: &'a Puzzle,
    start: &'a Position,
    /// By token and cell.
    scores: Vec<Vec<i32>>,
}

impl<'a> DistanceBeam<'a> {
    /// `None` if the board is too large, or too many positions are solved.
    pub fn new(puzzle: &'a Puzzle, start: &'a Position) -> Option<Self> {
        let (board, goal) = (puzzle.board(), puzzle.target());
        let scores_of = |token: Token| {
            let homes = board.cells().filter(|&cell| token.is_blank() || goal.admits(cell, token));
            // A token never comes to a cell from which it cannot reach a home.
            let distances = graph::distances(board.adjacency(), homes).into_iter();
            distances
                .map(|far| far.min(MOST_CELLS as u32) as i32)
                .map(|far| far * (far + 2))
                .collect()
        };
        let scores = (0..=puzzle.label_count()).map(Token::new).map(scores_of);
        (board.len() <= MOST_CELLS && goal.can_be_listed()).then(|| Self {
            puzzle,
            start,
            scores: scores.collect(),
        })
    }
}

impl Shortener for DistanceBeam<'_> {
    fn shorten(
        &self,
        most: usize,
        width: usize,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let (rules, pushes) = (self.puzzle.rules(), self.puzzle.pushes());
        let rise = |Candidate { parent, made, .. }: Candidate<TokenRules>| {
            let rise_of = |Slide { from, to }| {
                let scores = &self.scores[parent.position[from].index()];
                scores[to.index()] - scores[from.index()]
            };
            pushes.slides(made.push).map(rise_of).sum()
        };
        let solved = self.puzzle.target().solved_positions().map(|solved| rules.state(solved));
        let beam = Beam { rules: &rules, width, most_moves: most, budget };
        let end = beam.search(&rules.state(self.start.clone()), solved, rise)?;
        *nodes += end.nodes;
        Ok((end.is_solved && end.moves.len() <= most).then(|| rules.slides(end.moves)))
    }

    fn work_per_position(&self) -> f64 {
        WORK_PER_NODE * self.puzzle.pushes().of(self.start).count() as f64
    }
}
