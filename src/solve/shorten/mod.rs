//! Short solutions in any metric and to any goal: a beam search with a round for each move.
//!
//! A position scores the squares of its tokens' distances from home, so that the farthest come first and
//! none is left behind, and some more for each of its [`conflicts`]. On 6x6 in runs, that gives solutions a
//! fifth shorter than the plain sum of the distances does.
//!
//! A narrow beam may stall with a few tokens still exchanged. The construction then finishes its work.

mod conflicts;

use conflicts::Conflicts;

use super::construction::Construction;
use super::quick::SmoothDistances;
use super::search::Beam;
use super::tiers::Shortener;
use crate::graph::Adjacency;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::{Slide, Token, TokenMove, TokenState};

/// On a larger board, even a narrow beam takes too long to reach the goal.
const MOST_CELLS: usize = 1024;

/// What a conflict scores, where a token that is one move from home scores 1.
const CONFLICT_SCORE: i64 = 6;

/// Every candidate is looked up in the perimeter, so that is kept small enough for the processor's cache.
const PERIMETER: usize = 1 << 14;

/// The work of generating and ranking one position, measured on 6x6.
const WORK_PER_NODE: f64 = 4.0;

pub(super) struct DistanceBeam<'a> {
    construction: &'a Construction<'a>,
    /// By token and cell: the square of the distance to its nearest home.
    squares: Vec<Vec<i64>>,
    conflicts: Conflicts,
    /// In the units of the squares.
    conflict_score: i64,
}

impl<'a> DistanceBeam<'a> {
    /// The beam from the construction's position, unless the board is too large for it or the limits.
    pub(super) fn new(construction: &'a Construction<'a>, budget: &Budget) -> Option<Self> {
        let (puzzle, board) = (construction.puzzle, construction.puzzle.board());
        let bytes = board.len() * (puzzle.label_count() + 2) * size_of::<i64>();
        if board.len() > MOST_CELLS || budget.fit(2 * bytes as u64).is_err() {
            return None;
        }
        let graph = Adjacency::induced(board.adjacency(), &Vec::from_iter(board.cells()));
        let distances = SmoothDistances::new(&graph, budget).ok()?;
        let squares_of = |token: Token| {
            let homes = Vec::from_iter(board.cells().filter(|&cell| puzzle.is_home(cell, token)));
            let nearest =
                |cell| homes.iter().map(|home| distances.between(home.index(), cell)).min();
            (0..board.len()).map(|cell| nearest(cell).unwrap_or(0).pow(2)).collect()
        };
        Some(Self {
            construction,
            squares: (0..=puzzle.label_count()).map(Token::new).map(squares_of).collect(),
            conflicts: Conflicts::new(puzzle),
            conflict_score: CONFLICT_SCORE * distances.unit.pow(2),
        })
    }

    /// What one slide of a move from `state` adds to the score.
    #[inline]
    fn rise(&self, state: &TokenState, slide: Slide) -> i64 {
        let squares = &self.squares[state.position[slide.from].index()];
        squares[slide.to.index()] - squares[slide.from.index()]
            + self.conflict_score * self.conflicts.change(&state.position, slide)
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
        let rules = puzzle.rules();
        let mut last_rise = 0;
        let rise = |state: &TokenState, TokenMove { push, .. }| {
            let rise_of_shorter_run = if push.first == push.last { 0 } else { last_rise };
            last_rise = rise_of_shorter_run + self.rise(state, push.last);
            last_rise
        };
        // Where few of the solved positions are known, the beam stalls at one of the others.
        let solved = puzzle.target().solved_positions().take(PERIMETER).map(|at| rules.state(at));
        let beam = Beam { rules: &rules, width, perimeter: PERIMETER, most_moves: most, budget };
        let end = beam.search(&rules.state(position.clone()), solved, rise)?;
        *nodes += end.nodes;
        let slides = self.construction.complete(rules.slides(end.moves), budget)?;
        Ok((puzzle.length(&slides) <= most).then_some(slides))
    }

    fn work_per_position(&self) -> f64 {
        let Construction { puzzle, position, .. } = *self.construction;
        WORK_PER_NODE * puzzle.pushes().of(position).count() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Limits, Metric, Puzzle};

    /// The mean length of what a narrow beam finds, and of what the construction does.
    fn mean_lengths(puzzle: &Puzzle) -> [usize; 2] {
        let (budget, mut totals, count) = (Limits::default().start(), [0; 2], 2);
        for position in puzzle.shuffles(0).unwrap().take(count) {
            let destination = puzzle.destination(&position, &budget).found().unwrap();
            let construction = Construction::new(puzzle, &position, &destination);
            let beam = DistanceBeam::new(&construction, &budget).unwrap();
            let shortened = beam.shorten(usize::MAX, 200, &budget, &mut 0).unwrap().unwrap();
            let mut end = position.clone();
            shortened.iter().for_each(|&slide| end.apply(slide));
            assert!(puzzle.is_solved(&end));
            totals[0] += puzzle.length(&shortened);
            totals[1] += puzzle.length(&construction.solve(0, &budget).unwrap());
        }
        totals.map(|total| total / count)
    }

    #[test]
    fn a_narrow_beam_beats_the_construction_in_runs_and_with_wildcards() {
        let square = Puzzle::bundled("twenty-four").unwrap();
        let [runs, constructed] = mean_lengths(&square.with_metric(Metric::Run));
        assert!(runs <= 70 && runs < constructed, "{runs} against {constructed}");
        let with_first_row = |puzzle: Puzzle, rest: &str| {
            puzzle.with_goal(&format!("1 2 3 4 5 6 7 8{rest}")).unwrap()
        };
        let chessboard = Puzzle::new(Board::rectangle(8, 8, "adjacent").unwrap());
        let reduced = with_first_row(chessboard, &(" x".repeat(55) + " _"));
        let first_row = with_first_row(reduced, &" ?".repeat(56));
        let [slides, constructed] = mean_lengths(&first_row);
        assert!(slides < constructed, "{slides} against {constructed}");
    }

    #[test]
    fn a_board_may_wrap_or_be_in_parts() {
        let parts = Puzzle::new(Board::rectangle(5, 4, "camel").unwrap());
        for puzzle in [Puzzle::bundled("torus").unwrap(), parts] {
            let [runs, constructed] = mean_lengths(&puzzle.with_metric(Metric::Run));
            assert!(runs <= constructed, "{runs} against {constructed}");
        }
    }
}
