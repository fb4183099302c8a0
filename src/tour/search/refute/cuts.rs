//! Cut cells and dead ends.
//!
//! A *leaf block* is a block that only one cut vertex joins to the rest of the graph. A tour that
//! enters it through that vertex cannot leave again, so each leaf block holds one of the tour's
//! ends. A dead end is the smallest case.

use crate::graph::{DepthFirstForest, Graph};
use crate::host::Budget;
use crate::outcome::{Halt, Stop, because};
use crate::tour::request::Ends;
use crate::tour::search::hubs::WithHubs;
use crate::tour::search::strides::VertexId;
use crate::words::counted;

/// Checks that the tour has an end for each leaf block of the graph, which is connected.
pub(in crate::tour) fn check_cut_cells(
    graph: &WithHubs,
    ends: &Ends,
    budget: &Budget,
) -> Result<(), Halt> {
    let cells = graph.inner;
    let Some(cut) = find_separator(cells, budget)? else { return Ok(()) };
    // With a cut vertex for its root, the tree has every leaf block of the graph as a subtree.
    let tree = depth_first_tree(cells, cut, budget)?;
    let mut leaves: Vec<&[VertexId]> = tree.leaf_blocks().collect();
    leaves.sort_by_key(|leaf| leaf.len());

    let describe = |leaf: &[VertexId]| match *leaf {
        [cell] => format!("the dead end {}", cells.name(cell)),
        _ => format!(
            "the {} whose only way in is {}",
            counted(leaf.len(), "cell"),
            cells.name(tree.parent(leaf[0]))
        ),
    };
    let may_lead = |from: &[VertexId], to: &[VertexId]| {
        from.iter().any(|&cell| graph.may_start(cell)) && to.iter().any(|&cell| graph.may_end(cell))
    };
    match leaves[..] {
        [smallest, ..] if ends.closed => {
            because(format!("a closed tour cannot both enter and leave {}", describe(smallest)))
        }
        [a, b] if !may_lead(a, b) && !may_lead(b, a) => because(format!(
            "a tour needs one end in {} and the other in {}, which {} rule out",
            describe(a),
            describe(b),
            if ends.start.is_some() { "the ends asked for" } else { "their colours" },
        )),
        [a, b, c, ..] => because(format!(
            "a tour has two ends, but needs one in each of {}, {} and {}",
            describe(a),
            describe(b),
            describe(c),
        )),
        _ => Ok(()),
    }
}

/// A vertex which shows that `graph` is not biconnected: one that vertex 0 cannot reach, or else a
/// cut vertex.
pub(in crate::tour) fn find_separator(
    graph: &impl Graph<Vertex = VertexId>,
    budget: &Budget,
) -> Result<Option<VertexId>, Stop> {
    let tree = depth_first_tree(graph, 0, budget)?;
    if tree.order().len() < graph.len() {
        return Ok(graph.vertices().find(|&vertex| !tree.has_reached(vertex)));
    }
    // A biconnected graph is one leaf block, which lacks only the root.
    let leaf = tree.leaf_blocks().next().filter(|leaf| leaf.len() + 1 < graph.len());
    Ok(leaf.map(|leaf| tree.parent(leaf[0])))
}

fn depth_first_tree(
    graph: &impl Graph<Vertex = VertexId>,
    root: VertexId,
    budget: &Budget,
) -> Result<DepthFirstForest<VertexId>, Stop> {
    let mut tree = DepthFirstForest::new(graph);
    tree.grow(graph, root, |vertex| budget.check_at(vertex as usize))?;
    Ok(tree)
}
