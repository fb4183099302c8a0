//! One form for every request: open, closed, and with either end fixed.
//!
//! Two *hubs* join the graph. The head is adjacent to every cell where the tour may start, the
//! tail to every cell where it may end, and a fixed edge ties the two together. A tour that meets
//! the request is then exactly a cycle through every node.

use super::strides::{StrideGraph, VertexId};

/// A graph with hubs, in which a cycle through every node is wanted.
pub(crate) trait HubGraph {
    /// The number of nodes. The last two are the head and the tail.
    fn len(&self) -> usize;

    /// The nodes to which the cycle may join `node`.
    fn neighbours(&self, node: VertexId) -> impl Iterator<Item = VertexId>;

    /// Whether the cycle has to use the edge between `a` and `b`.
    fn is_fixed(&self, a: VertexId, b: VertexId) -> bool;

    fn head(&self) -> VertexId {
        self.len() as VertexId - 2
    }

    fn tail(&self) -> VertexId {
        self.len() as VertexId - 1
    }

    fn is_hub(&self, node: VertexId) -> bool {
        node >= self.head()
    }

    fn nodes(&self) -> std::ops::Range<VertexId> {
        0..self.len() as VertexId
    }
}

/// A graph, and the cells where a tour of it may start and end.
pub(crate) struct WithHubs<'a> {
    pub graph: &'a StrideGraph<'a>,
    /// The cells adjacent to the head, and those adjacent to the tail.
    ends: [Vec<VertexId>; 2],
    /// For each node, bit 0 if it is adjacent to the head and bit 1 if to the tail.
    hubs: Vec<u8>,
}

impl<'a> WithHubs<'a> {
    pub fn new(graph: &'a StrideGraph, starts: Vec<VertexId>, ends: Vec<VertexId>) -> Self {
        let mut hubs = vec![0; graph.len()];
        for (bit, cells) in [(1, &starts), (2, &ends)] {
            for &cell in cells {
                hubs[cell as usize] |= bit;
            }
        }
        hubs.extend([2, 1]);
        let ends = [starts, ends];
        Self { graph, ends, hubs }
    }

    pub fn starts(&self) -> &[VertexId] {
        &self.ends[0]
    }

    pub fn may_start(&self, cell: VertexId) -> bool {
        self.hubs[cell as usize] & 1 != 0
    }

    pub fn may_end(&self, cell: VertexId) -> bool {
        self.hubs[cell as usize] & 2 != 0
    }
}

impl HubGraph for WithHubs<'_> {
    fn len(&self) -> usize {
        self.hubs.len()
    }

    #[inline(always)]
    fn neighbours(&self, node: VertexId) -> impl Iterator<Item = VertexId> {
        let head = self.head();
        let (base, strides) = match node.checked_sub(head) {
            None => (node, self.graph.strides(node)),
            Some(hub) => (0, &self.ends[hub as usize][..]),
        };
        let (mut strides, mut hubs) = (strides.iter(), self.hubs[node as usize]);
        std::iter::from_fn(move || match strides.next() {
            Some(&stride) => Some(base.wrapping_add(stride)),
            None if hubs == 0 => None,
            None => {
                let hub = head + hubs.trailing_zeros();
                hubs &= hubs - 1;
                Some(hub)
            }
        })
    }

    fn is_fixed(&self, a: VertexId, b: VertexId) -> bool {
        self.is_hub(a) && self.is_hub(b)
    }
}
