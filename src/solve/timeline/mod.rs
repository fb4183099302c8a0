//! Short solutions on boards with several blanks, by planning one token at a time among the others.
//!
//! A solution is a `schedule`: each token has a route, and each of its slides a time. With one token taken
//! off the board, `route_search` finds the shortest route on which it can come back. All else is made of
//! that step:
//!
//! - `first_plan` puts every token on an empty board. It succeeds on most boards that are up to 60% full.
//! - `improve` takes a few tokens out of any solution, and puts them back if that makes it no longer.
//!
//! `aims` says where each token is to end, which is a choice where labels repeat or the goal has wildcards.
//! Nothing here is complete or proves anything. Work is counted in nodes and chance is seeded, so a result
//! repeats unless a limit cuts it short.

mod aims;
mod first_plan;
mod improve;
mod planner;
mod route_search;
mod schedule;
#[cfg(test)]
mod tests;

pub(super) use self::improve::Patience;
use self::planner::Planner;
use crate::host::Budget;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

/// A first plan is tried if at least this share of the cells is blank. On a fuller board it fails, or is
/// longer than the solution of [`quick`](super::quick).
const SPARSE: f64 = 1.0 / 3.0;

/// From this share of blanks on, replanning gains more than wider beams do.
const MANY_BLANKS: f64 = 0.1;

/// Whether replanning is the best way to shorten the solutions of `puzzle`.
pub(super) fn has_many_blanks(puzzle: &Puzzle) -> bool {
    has_blanks(puzzle, MANY_BLANKS)
}

/// Whether at least a `share` of the cells is blank, and more than one. A lone blank leaves no choice of route.
fn has_blanks(puzzle: &Puzzle, share: f64) -> bool {
    let blanks = puzzle.goal().blanks().count();
    blanks > 1 && blanks as f64 >= share * puzzle.board().len() as f64
}

/// A solution of a solvable position, briefly improved, unless the board is too full or a limit is reached.
/// None is shorter than `bound`.
pub(super) fn plan(
    puzzle: &Puzzle,
    position: &Position,
    bound: usize,
    budget: &Budget,
) -> Option<Vec<Slide>> {
    if !has_blanks(puzzle, SPARSE) {
        return None;
    }
    let graph = puzzle.board().adjacency();
    let mut planner = Planner::new(graph, puzzle.target(), position, budget).ok()?;
    let is_complete = first_plan::insert_all(&mut planner).ok()?;
    is_complete.then(|| improve::shorten(planner, bound, Patience::BRIEF))
}

/// A solution with no more slides than `solution`, unless there is no room to try for one.
pub(super) fn shorten(
    puzzle: &Puzzle,
    position: &Position,
    solution: &[Slide],
    bound: usize,
    patience: Patience,
    budget: &Budget,
) -> Option<Vec<Slide>> {
    // Replanning saves slides but breaks up runs, which only pays where runs are short anyway.
    let least_share = if puzzle.has_long_moves() { MANY_BLANKS } else { 0.0 };
    if !has_blanks(puzzle, least_share)
        || solution.len() <= bound
        || solution.len() > patience.most_slides
    {
        return None;
    }
    let budget = budget.beside(size_of_val(solution) as u64);
    let graph = puzzle.board().adjacency();
    let mut planner = Planner::new(graph, puzzle.target(), position, &budget).ok()?;
    planner.follow(solution).ok()?;
    Some(improve::shorten(planner, bound, patience))
}
