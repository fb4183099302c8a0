//! Proofs that a board has no tour because it splits into too many parts: when the moves that no
//! cover can use are dropped, or when a few cells are removed (Chvátal's toughness condition).

use petgraph::unionfind::UnionFind;

use super::parts_without;
use crate::board::Cell;
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::{Halt, because};
use crate::tour::request::Ends;
use crate::tour::search::cover::{Cover, UsableEdges};
use crate::tour::search::hubs::WithHubs;
use crate::tour::search::strides::{StrideGraph, VertexId};
use crate::words::{counted, grouped, listed};

/// A tour is a cover, so the edges that covers can use must hold the board together. `cover` is
/// any complete one.
pub(in crate::tour) fn check_usable_edges(
    graph: &WithHubs,
    ends: &Ends,
    cover: &Cover,
    budget: &Budget,
) -> Result<(), Halt> {
    let usable = UsableEdges::new(graph, cover, budget)?;
    // An edge may be allowed from one end alone, so this is no `Graph` to take the parts of.
    let mut joined = UnionFind::<VertexId>::new(graph.len());
    for a in graph.vertices() {
        budget.check_at(a as usize)?;
        for b in graph.neighbours(a).filter(|&b| usable.allows(a, b)) {
            joined.union(a, b);
        }
    }
    let labels = joined.into_labeling();
    let part_of = |vertex: VertexId| labels[vertex as usize];
    let cells = graph.inner;
    let Some(cut_off) = cells.vertices().find(|&vertex| part_of(vertex) != part_of(0)) else {
        return Ok(());
    };

    // There is no tour. Removing the border of one of the parts often shows that more plainly.
    for part in [part_of(0), part_of(cut_off)] {
        let is_inside = |vertex: VertexId| part_of(vertex) == part;
        let is_border =
            |&vertex: &VertexId| is_inside(vertex) && !cells.neighbours(vertex).all(is_inside);
        let border: Vec<VertexId> = cells.vertices().filter(is_border).collect();
        check_removal(cells, ends, &border, budget)?;
    }
    because(format!(
        "once the moves that would leave some cell without a way in and a way out are ruled out, no moves lead from {} to {}",
        cells.name(0),
        cells.name(cut_off)
    ))
}

/// Removing k cells cuts a closed tour into at most k paths, and an open one into k + 1, less one
/// for each of its ends among them. The board, which has more edges, cannot fall into more parts.
///
/// `removed` is in ascending order.
fn check_removal(
    graph: &StrideGraph,
    ends: &Ends,
    removed: &[VertexId],
    budget: &Budget,
) -> Result<(), Halt> {
    let is_removed = |&cell: &Cell| {
        graph.vertex(cell).is_some_and(|vertex| removed.binary_search(&vertex).is_ok())
    };
    let start_is_removed = ends.start.as_ref().is_some_and(is_removed);
    let end_is_removed = ends.end.as_ref().is_some_and(|cells| cells.iter().all(is_removed));
    let (most_paths, kind) = match (start_is_removed, end_is_removed) {
        _ if ends.closed => (removed.len(), "a closed tour"),
        (false, false) => (removed.len() + 1, "a tour"),
        (true, true) => (removed.len() - 1, "a tour with both ends among them"),
        _ => (removed.len(), "a tour with an end among them"),
    };
    let parts = parts_without(graph, removed, budget)?.firsts.len();
    if parts <= most_paths {
        return Ok(());
    }
    because(format!(
        "removing {} ({}) leaves {} pieces, but would cut {kind} into at most {}",
        counted(removed.len(), "cell"),
        listed(removed.iter().map(|&vertex| graph.name(vertex))),
        grouped(parts),
        grouped(most_paths),
    ))
}
