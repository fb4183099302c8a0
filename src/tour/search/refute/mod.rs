//! Proofs that there is no tour, each of which one sentence can tell.
//!
//! Every `check_` function returns `Ok` if it has no objection, and otherwise that sentence. None
//! of them searches for a tour.

mod colours;
mod cuts;
mod rectangles;
mod steps;
mod toughness;

pub(in crate::tour) use cuts::{check_cut_cells, find_separator};
pub(in crate::tour) use rectangles::check_rectangle;
pub(in crate::tour) use steps::{check_consecutive_steps, check_gaps, check_path, clash};
pub(in crate::tour) use toughness::check_usable_edges;

use super::hubs::{HubGraph, WithHubs};
use super::strides::{StrideGraph, VertexId};
use crate::board::Cell;
use crate::graph::{Graph, Parts};
use crate::host::Budget;
use crate::outcome::{Halt, Stop, because};
use crate::tour::request::Ends;
use crate::words::grouped;

/// The parts and colours of `graph` without the `removed` vertices.
pub(in crate::tour) fn parts_without(
    graph: &StrideGraph,
    removed: &[VertexId],
    budget: &Budget,
) -> Result<Parts<VertexId>, Stop> {
    Parts::new(graph, removed, |vertex| budget.check_at(vertex as usize))
}

/// Joins the hubs to the cells where a tour may start and end, unless the graph is disconnected or
/// its colours allow no tour.
pub(in crate::tour) fn add_hubs<'a>(
    graph: &'a StrideGraph,
    ends: &Ends,
    budget: &Budget,
) -> Result<WithHubs<'a>, Halt> {
    let parts = parts_without(graph, &[], budget)?;
    if let [a, b, ..] = parts.firsts[..] {
        return because(format!(
            "the board is disconnected: it has {} parts, and no moves lead from {} to {}",
            grouped(parts.firsts.len()),
            graph.name(a),
            graph.name(b)
        ));
    }
    let vertex = |cell: Cell| graph.vertex(cell).expect("the ends are on the graph");
    // A closed tour passes every cell, so it loses nothing to choose its start.
    let any_start = || graph.least_degree(graph.vertices());
    let start = ends.start.map(vertex).or_else(|| ends.closed.then(any_start));
    let mut firsts: Vec<VertexId> = match start {
        Some(start) => vec![start],
        None => graph.vertices().collect(),
    };
    let mut lasts: Vec<VertexId> = match (&ends.end, start) {
        (Some(cells), _) => cells.iter().copied().map(vertex).collect(),
        (None, Some(start)) if ends.closed => graph.neighbours(start).collect(),
        (None, _) => graph.vertices().collect(),
    };
    if parts.is_bipartite {
        let colour = |cell: Cell| parts.colour(vertex(cell));
        let forced = colours::end_colours(graph.board, parts.colour_counts(), colour, ends)?;
        // With nothing to tell a tour from its reverse, either colour will do for the start.
        let [first_colour, last_colour] = forced.unwrap_or_else(|| {
            let chosen = parts.colour(graph.least_degree(firsts.iter().copied()));
            [chosen, 1 - chosen]
        });
        firsts.retain(|&vertex| parts.colour(vertex) == first_colour);
        lasts.retain(|&vertex| parts.colour(vertex) == last_colour);
    }
    Ok(WithHubs::new(graph, firsts, lasts))
}

/// The sentence for a graph in which no cover gives `vertex` its second bond.
pub(in crate::tour) fn explain_no_cover(graph: &WithHubs, ends: &Ends, vertex: VertexId) -> String {
    let claim = if ends.closed {
        "the cells cannot even be covered by separate cycles"
    } else {
        "the cells cannot even be covered by one such path and separate cycles"
    };
    let example = if graph.is_hub(vertex) {
        String::new()
    } else {
        format!(", such as {},", graph.inner.name(vertex))
    };
    format!("{claim}: some cells{example} share too few neighbours for each to be entered and left")
}
