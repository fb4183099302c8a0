//! Tours through given steps, as in Hidato and Numbrix. A *pin* is a step whose cell is known.
//!
//! `portfolio` searches for a completion, by the complete searches and by `negotiation`, and
//! `completions` counts them all. `places` has the deductions about where each step can stand, which
//! that count shares with hints and grades.

pub(super) mod completions;
mod negotiation;
pub(super) mod places;
mod portfolio;

use std::ops::ControlFlow;

use completions::{Completions, Keep};
use portfolio::Portfolio;

use super::count::Count;
use super::count::numbered::{NumberedTours, Sequence};
use super::path::{CellOrder, Tour};
use super::problem::Problem;
use super::search::strides::StrideGraph;
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::{Halt, because};

/// Adds different completions to `found`, until it has as many as are `wanted`, which is 1 or 2,
/// or there are no more. The problem has at least one pin.
pub(super) fn find(
    problem: &Problem,
    seed: Option<u64>,
    wanted: usize,
    budget: &Budget,
    found: &mut Vec<Tour>,
) -> Result<(), Halt> {
    let (board, request, pins) = (&problem.board, problem.request.seed(seed), problem.pins()?);
    if !problem.unsettled_edges(&pins)?.is_empty() {
        // The portfolio knows nothing of fixed edges, so the count finds these tours.
        let all = Completions::count(problem, pins, Keep::AllLayers, budget)?;
        return Sequence::All { both_ways: false }.show(board, &all, budget, &mut |tour| {
            found.push(tour);
            if found.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    if let Some(cells) = pins.iter().copied().collect::<Option<Vec<Cell>>>() {
        found.push(Tour::new(board, CellOrder::Listed(cells), budget)?);
        return Ok(());
    }

    // The searches need to know where a closed tour starts. It can be counted from any of its
    // steps, so they count it from a pinned one.
    let shift = pins.iter().position(Option::is_some).filter(|_| request.closed).unwrap_or(0);
    let graph = StrideGraph::whole(board, budget)?;
    let mut portfolio = Portfolio::new(&graph, &pins, shift, &request, budget)?;
    while found.len() < wanted
        && let Some(path) = portfolio.next_completion()?
    {
        let mut cells = graph.cells_of(path);
        cells.rotate_right(shift);
        found.push(Tour::new(board, CellOrder::Listed(cells), budget)?);
    }
    if found.is_empty() {
        return because("an exhaustive search found no tour through the given steps");
    }
    Ok(())
}

/// The number of completions. `pins` are the problem's, and there is at least one.
pub(super) fn count(
    problem: &Problem,
    pins: Vec<Option<Cell>>,
    budget: &Budget,
) -> Result<Count, Halt> {
    let steps = Vec::from_iter((0..pins.len()).filter(|&step| pins[step].is_some()));
    // The reverse of a completion is another if it leaves every pin where it is.
    let both_ways = steps.iter().all(|&step| match problem.request.closed {
        true => 2 * (step - steps[0]) % pins.len() == 0,
        false => 2 * step == pins.len() - 1,
    });
    let completions = Completions::count(problem, pins, Keep::LastLayer, budget)?;
    Ok(Count::new(completions.bound() >> u8::from(both_ways), both_ways))
}
