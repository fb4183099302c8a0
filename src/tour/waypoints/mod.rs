//! Tours through waypoints: numbered cells that a tour meets in order, from the first to the last.
//!
//! `decisions` has the local rules about edges. `search` backtracks over those, `suppositions` adds the
//! deductions that grades count, and `hint` explains a move by them.

mod decisions;
mod hint;
mod search;
mod suppositions;

use std::ops::ControlFlow::Continue;

use decisions::{Decisions, Stranded};
pub use decisions::{Deduction, Reason};
pub use hint::Hint;
use num_bigint::BigUint;
use search::Search;
pub(crate) use suppositions::WaypointGrader;

use super::count::Count;
use super::count::numbered::{NumberedTours, Sequence};
use super::path::{CellOrder, Tour, Visitor};
use super::problem::Problem;
use super::request::Ends;
use super::search::refute;
use super::search::strides::StrideGraph;
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::{Halt, MethodLimit, Stop, because};

/// What the stored graph and the search take for each cell and each edge.
const BYTES_PER_CELL_OR_EDGE: u64 = 96;

const NO_TOUR: &str = "an exhaustive search found no tour that meets the waypoints in order";

/// Adds different tours to `found`, until it has as many as are `wanted` or there are no more.
pub(super) fn find(
    problem: &Problem,
    seed: Option<u64>,
    wanted: usize,
    budget: &Budget,
    found: &mut Vec<Tour>,
) -> Result<(), Halt> {
    let mut lines = Vec::new();
    let searched = search(problem, seed, budget)?.find(wanted, budget, &mut lines);
    for line in lines {
        found.push(Tour::new(&problem.board, CellOrder::Listed(line), budget)?);
    }
    searched?;
    if found.is_empty() { because(NO_TOUR) } else { Ok(()) }
}

/// The number of tours, which are found one by one.
pub(super) fn count(problem: &Problem, budget: &Budget) -> Result<Count, Halt> {
    let mut count = 0_u64;
    search(problem, None, budget)?.each(budget, &mut |_| {
        count += 1;
        Ok(Continue(()))
    })?;
    Ok(Count::new(count.into(), false))
}

/// Shows `visit` the tours in the order of `sequence`, until it breaks.
pub(super) fn show(
    problem: &Problem,
    sequence: Sequence,
    budget: &Budget,
    visit: &mut Visitor,
) -> Result<(), Halt> {
    let (board, mut search) = (&problem.board, search(problem, None, budget)?);
    if let Sequence::Uniform { .. } = sequence {
        let mut tours = StoredTours(Vec::new());
        search.each(budget, &mut |decisions| {
            tours.0.push(decisions.line());
            budget.fit(8 * (tours.0.len() * (board.len() + 8)) as u64).map(Continue)
        })?;
        return sequence.show(board, &tours, budget, visit);
    }
    let mut has_any = false;
    search.each(budget, &mut |decisions| {
        has_any = true;
        Ok(visit(Tour::new(board, CellOrder::Listed(decisions.line()), budget)?))
    })?;
    if has_any { Ok(()) } else { because(NO_TOUR) }
}

struct StoredTours(Vec<Vec<Cell>>);

impl NumberedTours for StoredTours {
    fn bound(&self) -> BigUint {
        self.0.len().into()
    }

    fn tour(&self, number: BigUint, _: bool) -> Option<Vec<Cell>> {
        self.0.get(usize::try_from(number).ok()?).cloned()
    }
}

/// The search for the problem's tours, unless a sentence proves that there are none.
fn search<'a>(
    problem: &'a Problem,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Search<'a>, Halt> {
    let (board, mut decisions) = (&problem.board, first_decisions(problem, budget)?);
    let ends = Ends::new(board, &problem.request)?;
    refute::add_hubs(&StrideGraph::whole(board, budget)?, &ends, budget)?;
    match decisions.propagate() {
        Ok(()) => Ok(Search::new(decisions, seed.unwrap_or(0))),
        Err(Stranded(cell)) => because(format!(
            "a line that meets the waypoints in order leaves {} too few ways in and out",
            board.written_name(cell)
        )),
    }
}

/// The decisions that the waypoints, the prefix and the fixed edges make, before any rule takes an edge.
fn first_decisions<'a>(problem: &'a Problem, budget: &Budget) -> Result<Decisions<'a>, Halt> {
    let board = &problem.board;
    board.check_storable().map_err(|_| Stop::Method(MethodLimit::BoardSize))?;
    budget.fit(BYTES_PER_CELL_OR_EDGE * (board.len() as u64 + board.most_edges()))?;
    let fixed_edges = problem.unsettled_edges(&problem.pins()?)?;
    let mut decisions = Decisions::new(board.adjacency(), &problem.waypoints);
    for (from, to) in problem.prefix.windows(2).map(|pair| (pair[0], pair[1])).chain(fixed_edges) {
        if decisions.require(from, to).is_err() {
            let [from, to] = [from, to].map(|cell| board.written_name(cell));
            return because(format!(
                "no line that meets the waypoints in order can go on from {from} to {to}"
            ));
        }
    }
    Ok(decisions)
}
