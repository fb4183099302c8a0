//! The vertices in the order of a search, by petgraph.

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::{Bfs, Dfs, Walker};

use super::{Graph, Vertex};

/// `graph` as petgraph's, with the same numbers.
pub(super) fn to_petgraph<G: Graph>(graph: &G) -> UnGraph<(), ()> {
    let mut copy = UnGraph::with_capacity(graph.len(), 0);
    for _ in graph.vertices() {
        copy.add_node(());
    }
    for a in graph.vertices() {
        for b in graph.neighbours(a).filter(|&b| a < b) {
            copy.add_edge(NodeIndex::new(a.index()), NodeIndex::new(b.index()), ());
        }
    }
    copy
}

/// The part that holds `start`, nearest first.
pub(crate) fn breadth_first_order<G: Graph>(graph: &G, start: G::Vertex) -> Vec<G::Vertex> {
    let graph = &to_petgraph(graph);
    let search = Bfs::new(graph, NodeIndex::new(start.index()));
    search.iter(graph).map(|node| Vertex::new(node.index())).collect()
}

/// Every vertex in preorder, with each part searched from its lowest.
pub(crate) fn depth_first_order<G: Graph>(graph: &G) -> Vec<G::Vertex> {
    let graph = &to_petgraph(graph);
    let mut search = Dfs::empty(graph);
    search.stack.extend(graph.node_indices().rev());
    search.iter(graph).map(|node| Vertex::new(node.index())).collect()
}
