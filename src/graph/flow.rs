//! Minimum cuts between one vertex after another and a growing set of sinks.
//!
//! A cut is found as a maximum flow, by shortest augmenting paths (Edmonds and Karp). Each source
//! then becomes a sink, as in Hao and Orlin's algorithm. Its flow need not be undone: it now runs
//! from sink to sink, so as much of it enters any set without a sink as leaves it. And the more
//! sinks there are, the shorter the searches get.

use super::{Adjacency, BreadthFirst, Graph, Vertex};

pub(crate) struct MinimumCuts<'a, V> {
    residual: Residual<'a, V>,
    is_sink: Vec<bool>,
    search: BreadthFirst<V>,
}

/// The arcs that can take more flow.
struct Residual<'a, V> {
    graph: &'a Adjacency<V>,
    /// By arc.
    spare: Vec<u32>,
}

impl<V: Vertex> Graph for Residual<'_, V> {
    type Vertex = V;

    fn len(&self) -> usize {
        self.graph.len()
    }

    fn neighbours(&self, vertex: V) -> impl Iterator<Item = V> {
        self.graph.arcs(vertex).filter(|&arc| self.spare[arc] > 0).map(|arc| self.graph.target(arc))
    }
}

impl<'a, V: Vertex> MinimumCuts<'a, V> {
    /// `capacities` are by arc. The two arcs of an edge have the same, which is below 2^31.
    pub(crate) fn new(graph: &'a Adjacency<V>, capacities: Vec<u32>, sink: V) -> Self {
        let mut is_sink = vec![false; graph.len()];
        is_sink[sink.index()] = true;
        let residual = Residual { graph, spare: capacities };
        Self { residual, is_sink, search: BreadthFirst::new(graph) }
    }

    /// The side of `source` in a minimum cut between it and the sinks, if that cut's capacity is
    /// below `limit`. Either way, `source` is a sink from now on.
    pub(crate) fn cut_below(&mut self, source: V, limit: u32) -> Option<Vec<V>> {
        let Self { residual, is_sink, search } = self;
        let (graph, mut missing, mut side) = (residual.graph, limit, None);
        while missing > 0 && side.is_none() {
            match search.find(residual, &[source], |_| true, |visit| is_sink[visit.vertex.index()])
            {
                Some(sink) => {
                    let path = search.path_to(sink.vertex);
                    let arc = |from, to| graph.arc(from, to).expect("a path follows edges");
                    let steps = || path.windows(2).map(|step| (step[0], step[1]));
                    let flow =
                        steps().map(|(a, b)| residual.spare[arc(a, b)]).fold(missing, u32::min);
                    for (a, b) in steps() {
                        residual.spare[arc(a, b)] -= flow;
                        residual.spare[arc(b, a)] += flow;
                    }
                    missing -= flow;
                }
                None => {
                    let reached = search.flood(residual, &[source], |_| true);
                    side = Some(reached.iter().map(|visit| visit.vertex).collect());
                }
            }
        }
        is_sink[source.index()] = true;
        side
    }
}
