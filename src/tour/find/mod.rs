//! Finding a tour between given ends. The first of these that can answer does:
//!
//! 1. `refute::check_rectangle`, from theorems, without looking at the cells;
//! 2. `tiling`, which repeats one small tour over a large lattice;
//! 3. `general`, which needs nothing but the graph. It walks (`walk`), repairs the walk, and then
//!    turns to the complete [searches](crate::tour::search).
//!
//! `prefix` gives `general` the cells that a half-walked tour has left.

pub(super) mod general;
pub(super) mod prefix;
mod tiling;
pub(super) mod walk;

use general::GeneralSearch;

use super::path::{CellOrder, Tour};
use super::request::{Ends, Request};
use super::search::refute;
use super::search::strides::StrideGraph;
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Halt;

/// A tour that meets `request`. If a limit is reached, `longest` gets the longest path found.
pub(super) fn find_tour(
    board: &Board,
    request: &Request,
    budget: &Budget,
    longest: &mut Vec<Cell>,
) -> Result<Tour, Halt> {
    let mut order = find_order(board, &request.forwards(), budget, longest);
    if request.is_backwards() {
        order.iter_mut().for_each(CellOrder::reverse);
        longest.reverse();
    }
    Ok(Tour::new(board, order?, budget)?)
}

/// The cells of a tour, not yet checked, for a request that is not backwards.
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
    if let Err(Halt::GaveUp(_)) = cells {
        *longest = search.into_longest();
    }
    cells.map(CellOrder::Listed)
}
