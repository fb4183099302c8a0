//! Going on from a path that is already walked.

use super::find_tour;
use super::general::GeneralSearch;
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::{Halt, because};
use crate::tour::path::{CellOrder, Tour};
use crate::tour::request::{Ends, Request};
use crate::tour::search::refute;
use crate::tour::search::strides::StrideGraph;

/// A tour that meets `request` and begins with `prefix`, which may be empty. `longest` is as for
/// [`find_tour`].
pub(in crate::tour) fn find_after(
    board: &Board,
    prefix: &[Cell],
    request: &Request,
    budget: &Budget,
    longest: &mut Vec<Cell>,
) -> Result<Tour, Halt> {
    match (prefix, request.start) {
        ([], _) => find_tour(board, request, budget, longest),
        (&[first, ..], Some(start)) if first != start => {
            refute::clash(board, (0, first), (0, start))
        }
        (&[first], _) => find_tour(board, &request.start(first), budget, longest),
        _ => tour_remainder(board, prefix, request, budget),
    }
}

/// Tours the cells that `prefix` has not left behind, starting from its last.
fn tour_remainder(
    board: &Board,
    prefix: &[Cell],
    request: &Request,
    budget: &Budget,
) -> Result<Tour, Halt> {
    refute::check_path(board, prefix)?;
    let whole_ends = Ends::new(board, &request.start(prefix[0]))?;
    refute::check_rectangle(board, &whole_ends)?;

    let (&here, behind) = prefix.split_last().expect("the prefix is not empty");
    let mut remains = vec![true; board.len()];
    for cell in behind {
        remains[cell.index()] = false;
    }
    // To the remainder, a closed tour is an open one that ends beside the prefix's first cell.
    let beside_first = || board.neighbours(prefix[0]).collect();
    let mut end = whole_ends.end.or_else(|| whole_ends.closed.then(beside_first));
    if let Some(cells) = &mut end {
        let is_finished = prefix.len() == board.len();
        cells.retain(|&cell| remains[cell.index()] && (cell != here || is_finished));
        if cells.is_empty() {
            return because("every cell where the tour could end is already visited");
        }
    }
    let ends = Ends { start: Some(here), end, closed: false };

    let cells = board.cells().filter(|cell| remains[cell.index()]).collect();
    let graph = StrideGraph::induced(board, cells, budget)?;
    let rule = request.rule.unwrap_or_default();
    let search = GeneralSearch::new(&graph, &ends, rule, request.seed, budget);
    let remainder = match search.and_then(|mut search| search.finish()) {
        Err(Halt::Impossible(reason)) => {
            return because(format!("among the cells that are still to be visited, {reason}"));
        }
        other => other?,
    };
    Ok(Tour::new(board, CellOrder::Listed([behind, &remainder].concat()), budget)?)
}
