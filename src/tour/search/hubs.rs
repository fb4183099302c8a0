//! One form for every request, whether open or closed, and whichever ends are fixed.
//!
//! Two extra vertices, the *hubs*, join the graph. The *head* is adjacent to every cell where the
//! tour may start, the *tail* to every cell where it may end, and a fixed edge joins the two. A
//! tour that meets the request is then exactly a Hamiltonian cycle: a cycle through every vertex.
//!
//! ```text
//! head ── first cell ── … ── last cell ── tail
//!   └───────────────fixed──────────────────┘
//! ```

use super::strides::{StrideGraph, VertexId};
use crate::graph::Graph;

/// A graph whose last two vertices are the head and the tail, and in which a Hamiltonian cycle is
/// wanted.
pub(in crate::tour) trait HubGraph: Graph<Vertex = VertexId> {
    /// Whether the cycle has to use the edge between `a` and `b`.
    fn is_fixed(&self, a: VertexId, b: VertexId) -> bool;

    /// The vertices below this one are cells.
    fn head(&self) -> VertexId {
        self.len() as VertexId - 2
    }

    fn tail(&self) -> VertexId {
        self.len() as VertexId - 1
    }

    fn is_hub(&self, vertex: VertexId) -> bool {
        vertex >= self.head()
    }
}

/// The bits that say which hubs a vertex is adjacent to. Bit `n` stands for vertex `head + n`.
const BESIDE_HEAD: u8 = 1;
const BESIDE_TAIL: u8 = 2;

/// A graph, and the hubs that say where a tour of it may start and end.
pub(in crate::tour) struct WithHubs<'a> {
    /// The graph without its hubs.
    pub inner: &'a StrideGraph<'a>,
    /// The cells adjacent to the head, and those adjacent to the tail.
    hub_neighbours: [Vec<VertexId>; 2],
    /// By vertex: [`BESIDE_HEAD`], [`BESIDE_TAIL`], both or neither.
    adjacent_hubs: Vec<u8>,
}

impl<'a> WithHubs<'a> {
    pub(crate) fn new(inner: &'a StrideGraph, starts: Vec<VertexId>, ends: Vec<VertexId>) -> Self {
        let mut adjacent_hubs = vec![0; inner.len()];
        for (bit, cells) in [(BESIDE_HEAD, &starts), (BESIDE_TAIL, &ends)] {
            for &cell in cells {
                adjacent_hubs[cell as usize] |= bit;
            }
        }
        // The head is beside the tail, and the tail beside the head.
        adjacent_hubs.extend([BESIDE_TAIL, BESIDE_HEAD]);
        Self { inner, hub_neighbours: [starts, ends], adjacent_hubs }
    }

    /// The cells where a tour may start.
    pub(crate) fn starts(&self) -> &[VertexId] {
        &self.hub_neighbours[0]
    }

    pub(crate) fn may_start(&self, cell: VertexId) -> bool {
        self.adjacent_hubs[cell as usize] & BESIDE_HEAD != 0
    }

    pub(crate) fn may_end(&self, cell: VertexId) -> bool {
        self.adjacent_hubs[cell as usize] & BESIDE_TAIL != 0
    }
}

impl Graph for WithHubs<'_> {
    type Vertex = VertexId;

    fn len(&self) -> usize {
        self.adjacent_hubs.len()
    }

    /// The adjacent cells, and then the adjacent hubs.
    #[inline(always)]
    fn neighbours(&self, vertex: VertexId) -> impl Iterator<Item = VertexId> {
        let head = self.head();
        // A hub's cells are read as strides from vertex 0, so that one loop serves both kinds.
        let (base, strides) = match vertex.checked_sub(head) {
            None => (vertex, self.inner.strides(vertex)),
            Some(hub) => (0, &self.hub_neighbours[hub as usize][..]),
        };
        let mut strides = strides.iter();
        let mut hubs_left = self.adjacent_hubs[vertex as usize];
        std::iter::from_fn(move || match strides.next() {
            Some(&stride) => Some(base.wrapping_add(stride)),
            None if hubs_left == 0 => None,
            None => {
                let hub = head + hubs_left.trailing_zeros();
                hubs_left &= hubs_left - 1;
                Some(hub)
            }
        })
    }
}

impl HubGraph for WithHubs<'_> {
    fn is_fixed(&self, a: VertexId, b: VertexId) -> bool {
        self.is_hub(a) && self.is_hub(b)
    }
}
