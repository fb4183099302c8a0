//! Finding a tour, proving that there is none, and completing a partly numbered one.
//!
//! ```
//! use movegraph::{Board, Limits, Outcome, tour};
//!
//! let board = Board::rectangle(8, 8, "knight")?;
//! let request = tour::Request::default().start(board.cell("B3")?);
//! let found = tour::find(&board, &request, &Limits::default()).found().unwrap();
//! let names: Vec<String> = found.cells().map(|cell| board.name(cell)).collect();
//! assert_eq!(names[..2], ["B3", "A1"]);
//!
//! let odd = Board::rectangle(7, 7, "knight")?;
//! let closed = tour::Request::default().closed(true);
//! assert!(matches!(tour::find(&odd, &closed, &Limits::default()), Outcome::Impossible(_)));
//! # Ok::<(), movegraph::Error>(())
//! ```

// A request is answered by the first of these that can:
//
// 1. `refute::check_rectangle`, from theorems, without looking at the cells;
// 2. `tiling`, which repeats one small tour over a large lattice;
// 3. `general`, which needs nothing but the graph. It walks (`walk`), repairs the walk (`cover`),
//    looks for a reason why that failed (`refute`), and at last branches (`exact`), solves a
//    formula (`sat`), joins tables over a tree (`decomposition`) and walks back through a count
//    (`count`).
//
// Given steps go to `portfolio` instead, where `exact` and `sat` take turns. A `TourSet` answers the
// questions about many tours, and those under a symmetry or with fixed edges, which `symmetric` and
// `fixed_edges` turn into questions about another board.

mod backbite;
mod completions;
pub mod count;
mod cover;
mod decomposition;
mod exact;
mod fixed_edges;
mod general;
mod given;
mod hubs;
mod listing;
mod longest;
mod numbered;
#[cfg(test)]
mod oracle;
mod path;
mod places;
mod portfolio;
mod prefix;
mod refute;
mod request;
mod sat;
mod set;
mod strides;
mod symmetric;
mod tiling;
mod walk;

pub(crate) use backbite::scramble;
use general::GeneralSearch;
pub use given::{Completion, complete};
pub use longest::{Longest, longest};
use path::CellOrder;
pub use path::Tour;
pub(crate) use places::{DeadEnd, NeighbourMasks, Places};
pub use prefix::extend;
use request::Ends;
pub use request::Request;
pub use set::TourSet;
use strides::StrideGraph;
pub use symmetric::Symmetry;
pub use walk::{Rule, walk};

use crate::board::{Board, Cell};
use crate::error::Error;
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::TourRules;

/// How a search ended, and how far it got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The tour, or why there is none.
    pub outcome: Outcome<Tour>,
    /// If the search gave up, the longest path that it found. This starts where the tour was to
    /// start, or, if only the end was asked for, ends there.
    pub longest: Vec<Cell>,
}

/// Finds a tour, or proves that there is none.
pub fn find(board: &Board, request: &Request, limits: &Limits) -> Outcome<Tour> {
    attempt(board, request, limits).outcome
}

/// As [`find`], but keeps the longest path when a limit strikes.
pub fn attempt(board: &Board, request: &Request, limits: &Limits) -> Attempt {
    let budget = limits.start();
    let mut longest = Vec::new();
    let mut order = find_order(board, &request.forwards(), &budget, &mut longest);
    if request.is_backwards() {
        order.iter_mut().for_each(CellOrder::reverse);
        longest.reverse();
    }
    let tour = order.and_then(|order| Ok(Tour::new(board, order, &budget)?));
    Attempt { outcome: outcome(tour), longest }
}

/// Finds a tour that keeps `rules`, given steps and all, and begins with `prefix`.
///
/// A prefix that breaks the rules has no tour. The errors are those of [`complete`], and a
/// prefix or some given steps together with fixed edges.
///
/// ```
/// use movegraph::{Board, Limits, TourRules, tour};
///
/// let board = Board::rectangle(3, 2, "adjacent")?;
/// let mut rules = TourRules::default();
/// rules.given = Some(vec![0, 0, 3, 0, 0, 0]);
/// let outcome = tour::solve(&board, &rules, &[board.cell("A2")?], None, &Limits::default())?;
/// assert_eq!(outcome.found().unwrap().cells().last(), Some(board.cell("A1")?));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn solve(
    board: &Board,
    rules: &TourRules,
    prefix: &[Cell],
    seed: Option<u64>,
    limits: &Limits,
) -> Result<Outcome<Tour>, Error> {
    if prefix.is_empty() && !rules.fixed_edges.is_empty() {
        return Ok(TourSet::new(board, rules)?.find(seed, limits));
    }
    rules.refuse_fixed_edges("a tour that is begun")?;
    let request = Request::from(rules).seed(seed);
    if let Some(given) = &rules.given {
        return given::complete_from(board, given, prefix, &request, limits);
    }
    Ok(match (rules.start, prefix.first()) {
        (Some(start), Some(&first)) if start != first => Outcome::Impossible(format!(
            "{} cannot be step 1, as step 1 is {}",
            board.written_name(first),
            board.written_name(start)
        )),
        _ => extend(board, prefix, &request, limits),
    })
}

/// The cells of a tour, not yet checked. If a limit strikes, `longest` gets the longest path found.
fn find_order(
    board: &Board,
    request: &Request,
    budget: &Budget,
    longest: &mut Vec<Cell>,
) -> Result<CellOrder, Halt> {
    let ends = Ends::new(board, request)?;
    refute::check_rectangle(board, &ends)?;
    if request.rule.is_none()
        && let Some(path) = tiling::find(board, &ends, request.seed, budget)?
    {
        return Ok(CellOrder::Tiled(path));
    }
    let graph = StrideGraph::whole(board, budget)?;
    let rule = request.rule.unwrap_or_default();
    let mut search = GeneralSearch::new(&graph, &ends, rule, request.seed, budget)?;
    let cells = search.finish();
    if let Err(Halt::Stopped(_)) = cells {
        *longest = search.into_longest();
    }
    cells.map(CellOrder::Listed)
}

/// Why a search has no tour to give. These are the failures of [`Outcome`], in a form for `?`.
enum Halt {
    Impossible(String),
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Ends a search with the proof that there is no tour.
fn because<T>(reason: impl Into<String>) -> Result<T, Halt> {
    Err(Halt::Impossible(reason.into()))
}

fn outcome<T>(result: Result<T, Halt>) -> Outcome<T> {
    match result {
        Ok(answer) => Outcome::Found(answer),
        Err(Halt::Impossible(reason)) => Outcome::Impossible(reason),
        Err(Halt::Stopped(stop)) => Outcome::GaveUp(stop),
    }
}
