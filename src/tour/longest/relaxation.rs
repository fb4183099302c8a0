//! The linear program whose integer solutions are a region's cycles.
//!
//! Each vertex has a variable y and each edge a variable x, which is 1 if the cycle uses it and 0 if
//! not. The objective is the sum of y over the cells, and the x at a vertex add up to twice its y.
//! That still allows several cycles at once, which the [cuts](super::cuts) forbid.

use super::linear::{Constraint, Program};
use super::region::Region;
use crate::graph::{Adjacency, Graph};
use crate::random::Random;
use crate::tour::search::strides::VertexId;

/// The most that the perturbations of all the costs add up to.
pub(super) const TOTAL_PERTURBATION: f64 = 0.02;

/// The variables are numbered with each vertex's y first, and then each edge's x.
pub(super) struct Relaxation {
    /// The region, with its hub.
    pub graph: Adjacency<VertexId>,
    edges: Vec<[VertexId; 2]>,
    /// By arc: the variable of its edge.
    arc_variables: Vec<usize>,
}

impl Relaxation {
    pub(super) fn new(region: &Region) -> Self {
        let graph: Adjacency<VertexId> = Adjacency::of(region);
        let (mut edges, mut arc_variables) = (Vec::new(), Vec::new());
        for from in graph.vertices() {
            for &to in &graph[from] {
                arc_variables.push(match graph.arc(to, from) {
                    Some(back) if to < from => arc_variables[back],
                    _ => {
                        edges.push([from, to]);
                        graph.len() + edges.len() - 1
                    }
                });
            }
        }
        Self { graph, edges, arc_variables }
    }

    /// The variable of the edge between two neighbours.
    pub(super) fn edge_variable(&self, a: VertexId, b: VertexId) -> usize {
        self.arc_variables[self.graph.arc(a, b).expect("they are neighbours")]
    }

    /// Each neighbour of `vertex`, with the variable of the edge to it.
    pub(super) fn edges_at(&self, vertex: VertexId) -> impl Iterator<Item = (VertexId, usize)> {
        self.graph.arcs(vertex).map(|arc| (self.graph.target(arc), self.arc_variables[arc]))
    }

    /// The program without any cut.
    pub(super) fn program(&self, region: &Region) -> Program {
        let mut objective = vec![0; self.graph.len() + self.edges.len()];
        objective[..region.length(region.len())].fill(1);
        let is_vertex_fixed = self.graph.vertices().map(|vertex| region.stem.contains(&vertex));
        let is_edge_fixed = self.edges.iter().map(|&[a, b]| region.is_in_stem(a, b));
        let ranges = is_vertex_fixed.chain(is_edge_fixed).map(|is_fixed| [is_fixed.into(), 1]);
        let degree = |vertex: VertexId| {
            let edges = self.edges_at(vertex).map(|(_, edge)| (edge, 1));
            Constraint { terms: edges.chain([(vertex as usize, -2)]).collect(), range: [0, 0] }
        };
        let constraints = self.graph.vertices().map(degree).collect();
        Program { objective, ranges: ranges.collect(), constraints }
    }

    /// By variable: a tiny random cost that favours the edges of `cycle`. Of the many optimal
    /// solutions, the one that is most like a cycle tends to break the fewest cuts.
    pub(super) fn perturbation(&self, cycle: &[VertexId], random: &mut Random) -> Vec<f64> {
        let unit = TOTAL_PERTURBATION / 2048.0 / self.edges.len() as f64;
        let mut costs = vec![0.0; self.graph.len()];
        costs.extend(self.edges.iter().map(|_| -unit * (1024 + random.below(1024)) as f64));
        for (&a, &b) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            costs[self.edge_variable(a, b)] *= -1.0;
        }
        costs
    }
}
