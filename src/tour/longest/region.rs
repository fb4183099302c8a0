//! One form for every request: a longest cycle that contains a given path, the *stem*.
//!
//! A path is a cycle through one extra vertex, the *hub*, which is adjacent to the cells where the
//! path may start or end. A length counts cells, and so never the hub.
//!
//! | the ends that are given | stem of a path | stem of a cycle |
//! | --- | --- | --- |
//! | none | hub | |
//! | the start | hub, start | start |
//! | both | end, hub, start | end, start |

use crate::graph::{Adjacency, Graph, colouring};
use crate::tour::search::strides::VertexId;

/// A connected graph of two cells or more, or a block of three or more if cycles are wanted.
pub(super) struct Region {
    /// The moves between cells. The hub is numbered after them.
    moves: Adjacency<VertexId>,
    pub hub: Option<VertexId>,
    pub stem: Vec<VertexId>,
    has_end: bool,
    /// The remainder of every length when divided by two, if the colours decide it.
    parity: Option<usize>,
}

impl Region {
    /// There is an `end` only with a `start`.
    pub(super) fn new(
        moves: Adjacency<VertexId>,
        [start, end]: [Option<VertexId>; 2],
        closed: bool,
    ) -> Self {
        let hub = (!closed).then_some(moves.len() as VertexId);
        let parity = colouring(&moves).and_then(|is_dark| match start.zip(end) {
            Some((start, end)) => Some((is_dark[start as usize] == is_dark[end as usize]).into()),
            None => closed.then_some(0),
        });
        let stem = [end, hub, start].into_iter().flatten().collect();
        Self { moves, hub, stem, has_end: end.is_some(), parity }
    }

    /// The neighbours of `vertex` by the board's own moves, of which the hub has none.
    pub(super) fn moves(&self, vertex: VertexId) -> &[VertexId] {
        if Some(vertex) == self.hub { &[] } else { &self.moves[vertex] }
    }

    /// The number of cells and of moves, each way.
    pub(super) fn size(&self) -> usize {
        self.moves.len() + self.moves.arc_count()
    }

    /// The hub, if a path may end on any cell.
    pub(super) fn free_hub(&self) -> Option<VertexId> {
        self.hub.filter(|_| !self.has_end)
    }

    pub(super) fn is_edge(&self, a: VertexId, b: VertexId) -> bool {
        if Some(a.max(b)) == self.hub {
            a != b && (!self.has_end || self.is_in_stem(a, b))
        } else {
            self.moves.arc(a, b).is_some()
        }
    }

    /// Whether the stem has the edge between `a` and `b`.
    pub(super) fn is_in_stem(&self, a: VertexId, b: VertexId) -> bool {
        self.stem.windows(2).any(|edge| edge == [a, b] || edge == [b, a])
    }

    /// The length of a cycle with this many `vertices`.
    pub(super) fn length(&self, vertices: usize) -> usize {
        vertices - usize::from(self.hub.is_some())
    }

    /// Whether the colours allow a cycle of this `length`. Of two in a row, they allow at least one.
    fn allows(&self, length: usize) -> bool {
        self.parity.is_none_or(|parity| parity == length % 2)
    }

    /// The greatest length up to `bound` that the colours allow, or else 0.
    pub(super) fn round_down(&self, bound: usize) -> usize {
        bound.saturating_sub(usize::from(!self.allows(bound)))
    }

    /// The least length from `length` on that the colours allow.
    pub(super) fn round_up(&self, length: usize) -> usize {
        length + usize::from(!self.allows(length))
    }

    /// The cells of a `cycle` that contains the stem, from the start to the end.
    pub(super) fn path(&self, mut cycle: Vec<VertexId>) -> Vec<VertexId> {
        let first = cycle.iter().position(|vertex| self.stem.first() == Some(vertex));
        cycle.rotate_left(first.unwrap_or(0));
        if !cycle.starts_with(&self.stem) {
            cycle[1..].reverse();
        }
        cycle.rotate_left(usize::from(self.has_end));
        cycle.retain(|&vertex| Some(vertex) != self.hub);
        cycle
    }
}

impl Graph for Region {
    type Vertex = VertexId;

    fn len(&self) -> usize {
        self.moves.len() + usize::from(self.hub.is_some())
    }

    fn neighbours(&self, vertex: VertexId) -> impl Iterator<Item = VertexId> {
        let cells = self.moves.len() as VertexId;
        let by_hub = if vertex == cells { 0..cells } else { cells..self.len() as VertexId };
        self.moves(vertex).iter().copied().chain(by_hub.filter(move |&to| self.is_edge(vertex, to)))
    }
}
