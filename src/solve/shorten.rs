//! Short solutions in any metric and to any goal: a beam search steered by the sum of the tokens' distances
//! from home.
//!
//! A narrow beam often stalls with a few tokens still exchanged. The construction then finishes its work.

use super::construction::Construction;
use super::search::{Beam, Candidate};
use super::tiers::Shortener;
use crate::graph;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::{Slide, Token, TokenRules};

/// On a larger board, even a narrow beam takes too long to reach the goal.
const MOST_CELLS: usize = 255;

/// The work of generating and ranking one position, measured on 6x6.
const WORK_PER_NODE: f64 = 4.0;

pub(super) struct DistanceBeam<'a> {
    construction: &'a Construction<'a>,
    /// By token and cell: the distance to its nearest home.
    distances: Vec<Vec<u32>>,
}

impl<'a> DistanceBeam<'a> {
    /// The beam from the construction's position, unless the board is too large or too many positions
    /// are solved.
    pub(super) fn new(construction: &'a Construction<'a>) -> Option<Self> {
        let puzzle = construction.puzzle;
        let from_homes = |token: Token| {
            let homes = puzzle.board().cells().filter(|&cell| puzzle.is_home(cell, token));
            graph::distances(puzzle.board().adjacency(), homes)
        };
        let distances = (0..=puzzle.label_count()).map(Token::new).map(from_homes);
        (puzzle.board().len() <= MOST_CELLS && puzzle.target().can_be_listed())
            .then(|| Self { construction, distances: distances.collect() })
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
        let Construction { puzzle, position, .. } = *self.construction;
        let (rules, pushes) = (puzzle.rules(), puzzle.pushes());
        let rise = |Candidate { parent, made, .. }: Candidate<TokenRules>| {
            let rise_of = |Slide { from, to }| {
                let distances = &self.distances[parent.position[from].index()];
                distances[to.index()] as i32 - distances[from.index()] as i32
            };
            pushes.slides(made.push).map(rise_of).sum()
        };
        let solved = puzzle.target().solved_positions().map(|solved| rules.state(solved));
        let beam = Beam { rules: &rules, width, most_moves: most, budget };
        let end = beam.search(&rules.state(position.clone()), solved, rise)?;
        *nodes += end.nodes;
        let mut slides = rules.slides(end.moves);
        if !end.is_solved {
            slides = self.construction.complete(slides, budget)?;
        }
        Ok((puzzle.length(&slides) <= most).then_some(slides))
    }

    fn work_per_position(&self) -> f64 {
        let Construction { puzzle, position, .. } = *self.construction;
        WORK_PER_NODE * puzzle.pushes().of(position).count() as f64
    }
}
