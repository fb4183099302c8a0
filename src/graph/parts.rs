//! The connected parts (components) of a graph and its two-colouring, from one breadth-first
//! search.

use std::collections::VecDeque;
use std::convert::Infallible;

use fixedbitset::FixedBitSet;

use super::{Graph, Vertex, never_stop};

const UNSEEN: u8 = 2;
const REMOVED: u8 = 3;

/// The parts of a graph, at a byte a vertex.
pub(crate) struct Parts<V> {
    /// The lowest vertex of each part, in ascending order.
    pub(crate) firsts: Vec<V>,
    /// Whether every edge joins vertices of different colours.
    pub(crate) is_bipartite: bool,
    colours: Vec<u8>,
}

impl<V: Vertex> Parts<V> {
    /// The parts of `graph` without the `removed` vertices. Each other vertex is shown to `visit`,
    /// part by part, in breadth-first order from the part's first.
    pub(crate) fn new<E>(
        graph: &impl Graph<Vertex = V>,
        removed: &[V],
        mut visit: impl FnMut(V) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (mut firsts, mut is_bipartite) = (Vec::new(), true);
        let mut colours = vec![UNSEEN; graph.len()];
        removed.iter().for_each(|vertex| colours[vertex.index()] = REMOVED);
        let mut queue = VecDeque::new();
        for first in graph.vertices() {
            if colours[first.index()] == UNSEEN {
                colours[first.index()] = 0;
                firsts.push(first);
                queue.push_back(first);
            }
            while let Some(vertex) = queue.pop_front() {
                visit(vertex)?;
                let colour = colours[vertex.index()];
                for next in graph.neighbours(vertex) {
                    is_bipartite &= colours[next.index()] != colour;
                    if colours[next.index()] == UNSEEN {
                        colours[next.index()] = 1 - colour;
                        queue.push_back(next);
                    }
                }
            }
        }
        Ok(Self { firsts, is_bipartite, colours })
    }

    /// 0 or 1, for a vertex that is not removed: the parity of its distance from its part's first.
    #[inline]
    pub(crate) fn colour(&self, vertex: V) -> usize {
        self.colours[vertex.index()].into()
    }

    /// How many vertices have colour 0, and how many colour 1.
    pub(crate) fn colour_counts(&self) -> [usize; 2] {
        [0, 1].map(|wanted| self.colours.iter().filter(|&&colour| colour == wanted).count())
    }
}

/// The vertices of each part, in breadth-first order from its lowest.
pub(crate) fn parts<G: Graph>(graph: &G) -> Vec<Vec<G::Vertex>> {
    let mut order = Vec::with_capacity(graph.len());
    let Ok(parts) = Parts::new(graph, &[], |vertex| {
        order.push(vertex);
        Ok::<(), Infallible>(())
    });
    let within_part = |_: &G::Vertex, next: &G::Vertex| parts.firsts.binary_search(next).is_err();
    order.chunk_by(within_part).map(<[G::Vertex]>::to_vec).collect()
}

/// The vertices of colour 1, if two colours can differ across every edge. The lowest vertex of
/// each part has colour 0.
pub(crate) fn colouring(graph: &impl Graph) -> Option<FixedBitSet> {
    let Ok(parts) = Parts::new(graph, &[], never_stop);
    parts.is_bipartite.then(|| {
        let mut odd = FixedBitSet::with_capacity(graph.len());
        odd.extend(graph.vertices().filter(|&vertex| parts.colour(vertex) == 1).map(Vertex::index));
        odd
    })
}
