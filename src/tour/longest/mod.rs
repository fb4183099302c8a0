//! The longest path of a board, whether or not it has a tour.
//!
//! The board is divided into regions, one of which holds a longest path, and each gets a [bound]. Three
//! methods then take [turns] on every region whose bound is above the best path so far:
//!
//! 1. The search for [tours], on as many cells as the bound allows.
//! 2. Local search by a [worm], which lengthens a first [walk] at any size of board.
//! 3. [Branch and cut](branch) on a [linear] program, which lowers the bound and finds paths too.
//!
//! Turns are counted in steps, not in time, so a search that finishes always gives the same path.

mod bound;
mod branch;
mod cuts;
mod linear;
mod question;
mod region;
mod relaxation;
#[cfg(test)]
mod tests;
mod tours;
mod turns;
mod walk;
mod worm;

use std::cmp::Reverse;

use question::Question;
use turns::RegionSearch;

use super::request::{Ends, Request};
use crate::board::{Board, Cell};
use crate::host::{Budget, Limits};
use crate::outcome::{Halt, Outcome, Stop, because};

/// What the stored graph and local search take for each cell and each edge.
const BYTES_PER_CELL_OR_EDGE: u64 = 64;

/// A path, and how near it comes to the longest there can be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Longest {
    /// Its cells. Each is one move from the last, and none comes twice.
    pub path: Vec<Cell>,
    /// It is proven that no path has more cells than this.
    pub upper_bound: usize,
    /// The limit that ended the search, if the path is not proven longest.
    pub stop: Option<Stop>,
}

/// Finds a longest path with the ends of `request`, or a longest cycle if that is closed. At a limit
/// it gives the best that it has.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(4, 4, "knight")?;
/// let longest = tour::longest(&board, &tour::Request::default(), &Limits::default()).found().unwrap();
/// assert_eq!((longest.path.len(), longest.upper_bound), (15, 15));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn longest(board: &Board, request: &Request, limits: &Limits) -> Outcome<Longest> {
    find_longest(board, request, &limits.start()).into()
}

fn find_longest(board: &Board, request: &Request, budget: &Budget) -> Result<Longest, Halt> {
    budget.fit(BYTES_PER_CELL_OR_EDGE * (board.len() as u64 + board.most_edges()))?;
    let question = Question::new(board, request, budget);
    let Request { start, end, closed, .. } = question.request;
    if start != end || closed {
        Ends::new(board, &question.request)?;
    }
    // The regions leave out paths of one cell.
    let allows_one_cell = !closed && (end.is_none() || end == start);
    let mut path = Vec::from_iter(start.or(board.cells().next()).filter(|_| allows_one_cell));
    let regions = bound::regions(&question)?.into_iter();
    let mut searches =
        Vec::from_iter(regions.map(|(cells, bound)| RegionSearch::new(cells, bound)));
    let outcome = take_turns(&question, &mut searches, &mut path);
    let upper_bound = searches.iter().map(|search| search.bound).fold(path.len(), usize::max);
    if request.is_backwards() {
        path.reverse();
    }
    match outcome.err().filter(|_| upper_bound > path.len()) {
        stop if !path.is_empty() => Ok(Longest { path, upper_bound, stop }),
        Some(stop) => Err(stop.into()),
        None if closed => because("the board has no such cycle, however short"),
        None => because("no moves lead from the start to the end"),
    }
}

/// Lengthens `best` until no region can have a longer path.
fn take_turns(
    question: &Question,
    searches: &mut Vec<RegionSearch>,
    best: &mut Vec<Cell>,
) -> Result<(), Stop> {
    while let Some(bound) = searches.iter().map(|search| search.bound).max() {
        question.budget.report("lengthening a path", best.len() as u64, bound as u64);
        searches.sort_by_key(|search| Reverse(search.bound));
        for search in searches.iter_mut() {
            if search.bound > best.len() {
                search.take_turn(question, best)?;
            }
        }
        searches.retain(|search| search.bound > best.len());
    }
    Ok(())
}
