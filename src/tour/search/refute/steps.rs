//! Given steps that contradict one another. Messages count the steps from 1.

use crate::board::{Board, Cell};
use crate::graph::{BreadthFirst, Parts, Visit};
use crate::host::Budget;
use crate::outcome::{Halt, because};
use crate::tour::search::strides::{StrideGraph, VertexId};
use crate::words::counted;

/// The proof that a cell cannot take the step that is `wanted`, because a `known` pair has the
/// same step or the same cell. Both count their steps from 0.
pub(in crate::tour) fn clash<T>(
    board: &Board,
    wanted: (usize, Cell),
    known: (usize, Cell),
) -> Result<T, Halt> {
    let [(step, cell), (known_step, known_cell)] =
        [wanted, known].map(|(step, cell)| (step + 1, board.written_name(cell)));
    because(format!("{cell} cannot be step {step}, as step {known_step} is {known_cell}"))
}

/// Names the first step of `path` that is no move, or else the first that comes back to a cell.
pub(in crate::tour) fn check_path(board: &Board, path: &[Cell]) -> Result<(), Halt> {
    check_consecutive_steps(board, path.iter().copied().map(Some))?;
    let mut visited = vec![false; board.len()];
    for (step, &cell) in (1_usize..).zip(path) {
        if visited[cell.index()] {
            let name = board.written_name(cell);
            return because(format!("step {step} is wrong: {name} is already visited"));
        }
        visited[cell.index()] = true;
    }
    Ok(())
}

/// Names the first known step that is not one move from a known step just before it. `pins` holds
/// each step's cell, where it is known.
pub(in crate::tour) fn check_consecutive_steps(
    board: &Board,
    pins: impl Iterator<Item = Option<Cell>> + Clone,
) -> Result<(), Halt> {
    for (step, pair) in (2_usize..).zip(pins.clone().zip(pins.skip(1))) {
        if let (Some(from), Some(to)) = pair
            && !board.is_edge(from, to)
        {
            let (from, to) = (board.written_name(from), board.written_name(to));
            return because(format!(
                "step {step} is wrong: {to} is not one move from {from}, step {}",
                step - 1
            ));
        }
    }
    Ok(())
}

/// Checks that each known step has the right colour for the known step before it, and is near
/// enough to it.
pub(in crate::tour) fn check_gaps(
    graph: &StrideGraph,
    pins: &[Option<Cell>],
    parts: &Parts<VertexId>,
    budget: &Budget,
) -> Result<(), Halt> {
    let known: Vec<(usize, VertexId)> =
        (1..).zip(pins).filter_map(|(step, &pin)| Some((step, graph.vertex(pin?)?))).collect();
    let mut search = BreadthFirst::new(graph);
    for (&(from_step, from), &(to_step, to)) in known.iter().zip(&known[1..]) {
        budget.check()?;
        let moves = to_step - from_step;
        let both = || {
            format!("steps {from_step} ({}) and {to_step} ({})", graph.name(from), graph.name(to))
        };
        let same_colour = parts.colour(from) == parts.colour(to);
        if parts.is_bipartite && same_colour != moves.is_multiple_of(2) {
            return because(format!(
                "every move changes colour, so one of {} is on the wrong colour",
                both()
            ));
        }
        let settles_it = |visit: Visit<VertexId>| visit.vertex == to || visit.depth > moves;
        let last_visit = search.find(graph, &[from], |_| true, settles_it);
        if last_visit.is_none_or(|visit| visit.depth > moves) {
            return because(format!("{} are more than {} apart", both(), counted(moves, "move")));
        }
    }
    Ok(())
}
