//! A graph stored as flat arrays (compressed sparse rows), for hot loops.

use std::ops::{Index, Range};

use rustc_hash::FxHashMap;

use super::{Graph, Vertex};

/// Every vertex's neighbours, in ascending order: `adjacency[vertex]`.
#[derive(Clone, Debug)]
pub(crate) struct Adjacency<V> {
    /// By vertex, and for one past the last: where its list begins in `neighbours`.
    starts: Vec<u32>,
    neighbours: Vec<V>,
}

impl<V: Vertex> Adjacency<V> {
    /// From one list of neighbours for each vertex.
    pub(crate) fn new(lists: impl IntoIterator<Item = impl IntoIterator<Item = V>>) -> Self {
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for list in lists {
            let start = neighbours.len();
            neighbours.extend(list);
            neighbours[start..].sort_unstable();
            starts.push(neighbours.len() as u32);
        }
        Self { starts, neighbours }
    }

    /// A stored copy of `graph`, whose vertices keep their numbers.
    pub(crate) fn of(graph: &impl Graph) -> Self {
        let list = |vertex| graph.neighbours(vertex).map(|next| V::new(next.index()));
        Self::new(graph.vertices().map(list))
    }

    /// The subgraph of `graph` that `vertices` induce, numbered in the order in which they come.
    pub(crate) fn induced<G: Graph>(graph: &G, vertices: &[G::Vertex]) -> Self {
        let numbers: FxHashMap<usize, V> =
            vertices.iter().map(|vertex| vertex.index()).zip((0..).map(V::new)).collect();
        let number = |vertex: G::Vertex| numbers.get(&vertex.index()).copied();
        Self::new(vertices.iter().map(|&vertex| graph.neighbours(vertex).filter_map(number)))
    }

    /// The number of vertices.
    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of *arcs*: an edge is two, one each way. They are numbered from 0.
    pub(crate) fn arc_count(&self) -> usize {
        self.neighbours.len()
    }

    /// The arcs that leave `vertex`, in the order of its neighbours.
    #[inline]
    pub(crate) fn arcs(&self, vertex: V) -> Range<usize> {
        self.starts[vertex.index()] as usize..self.starts[vertex.index() + 1] as usize
    }

    /// The arc `from` one vertex `to` another, if they are neighbours.
    #[inline]
    pub(crate) fn arc(&self, from: V, to: V) -> Option<usize> {
        Some(self.arcs(from).start + self[from].binary_search(&to).ok()?)
    }

    /// The vertex to which `arc` leads.
    #[inline]
    pub(crate) fn target(&self, arc: usize) -> V {
        self.neighbours[arc]
    }

    /// The neighbours of `vertex` that are numbered below `limit`.
    pub(crate) fn below(&self, vertex: V, limit: V) -> &[V] {
        &self[vertex][..self[vertex].partition_point(|&next| next < limit)]
    }
}

impl<V: Vertex> Index<V> for Adjacency<V> {
    type Output = [V];

    #[inline]
    fn index(&self, vertex: V) -> &[V] {
        let (start, end) = (self.starts[vertex.index()], self.starts[vertex.index() + 1]);
        &self.neighbours[start as usize..end as usize]
    }
}

impl<V: Vertex> Graph for Adjacency<V> {
    type Vertex = V;

    fn len(&self) -> usize {
        self.len()
    }

    #[inline]
    fn neighbours(&self, vertex: V) -> impl Iterator<Item = V> {
        self[vertex].iter().copied()
    }
}
