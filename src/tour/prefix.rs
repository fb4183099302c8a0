//! Going on from a path that is already walked.

use super::general::GeneralSearch;
use super::path::CellOrder;
use super::request::Ends;
use super::strides::StrideGraph;
use super::{Halt, Request, Tour, because, find, outcome, refute};
use crate::board::{Board, Cell};
use crate::host::{Budget, Limits};
use crate::outcome::Outcome;

/// Finds a tour that begins with the cells of `prefix`, which stand in for the request's start.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(5, 5, "knight")?;
/// let so_far = [board.cell("A1")?, board.cell("B3")?];
/// let found = tour::extend(&board, &so_far, &tour::Request::default(), &Limits::default());
/// assert!(found.found().unwrap().cells().take(2).eq(so_far));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn extend(board: &Board, prefix: &[Cell], request: &Request, limits: &Limits) -> Outcome<Tour> {
    match *prefix {
        [] => find(board, request, limits),
        [start] => find(board, &request.start(start), limits),
        _ => outcome(tour_remainder(board, prefix, request, &limits.start())),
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
            return because(format!("without the cells already left behind, {reason}"));
        }
        other => other?,
    };
    Ok(Tour::new(board, CellOrder::Listed([behind, &remainder].concat()), budget)?)
}
