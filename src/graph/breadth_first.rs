//! Breadth-first search: for all distances at once, or for what is nearest.

use super::{Graph, Vertex};

/// The distance to a vertex in another part of the graph.
pub(crate) const UNREACHABLE: u32 = u32::MAX;

/// By vertex: the fewest edges from the nearest of `sources`, or [`UNREACHABLE`].
pub(crate) fn distances<G: Graph>(
    graph: &G,
    sources: impl IntoIterator<Item = G::Vertex>,
) -> Vec<u32> {
    let mut distances = vec![UNREACHABLE; graph.len()];
    let mut queue: Vec<G::Vertex> = Vec::with_capacity(graph.len());
    queue.extend(sources);
    queue.iter().for_each(|source| distances[source.index()] = 0);
    let mut done = 0;
    while let Some(&vertex) = queue.get(done) {
        done += 1;
        for next in graph.neighbours(vertex) {
            if distances[next.index()] == UNREACHABLE {
                distances[next.index()] = distances[vertex.index()] + 1;
                queue.push(next);
            }
        }
    }
    distances
}

/// How a search came to a vertex.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Visit<V> {
    pub(crate) vertex: V,
    pub(crate) source: V,
    pub(crate) depth: usize,
    /// A source is its own parent.
    pub(crate) parent: V,
}

/// A search to run many times. Unlike [`distances`], each run costs only what it visits, however
/// large the graph, since it keeps the visited vertices in a sparse set (Briggs and Torczon).
pub(crate) struct BreadthFirst<V> {
    visits: Vec<Visit<V>>,
    /// By vertex: its index in `visits`. An entry from an earlier run points at another vertex.
    indexes: Vec<usize>,
}

impl<V: Vertex> BreadthFirst<V> {
    /// A search for `graph`, or for any graph that is no larger.
    pub(crate) fn new(graph: &impl Graph<Vertex = V>) -> Self {
        Self { visits: Vec::new(), indexes: vec![0; graph.len()] }
    }

    /// Spreads from `sources` over the vertices that it `may_enter`, up to the first that
    /// `is_wanted`.
    pub(crate) fn find(
        &mut self,
        graph: &impl Graph<Vertex = V>,
        sources: &[V],
        may_enter: impl Fn(V) -> bool,
        mut is_wanted: impl FnMut(Visit<V>) -> bool,
    ) -> Option<Visit<V>> {
        self.visits.clear();
        for &vertex in sources {
            let visit = self.add(Visit { vertex, source: vertex, depth: 0, parent: vertex });
            if is_wanted(visit) {
                return Some(visit);
            }
        }
        let mut done = 0;
        while let Some(&Visit { vertex: parent, source, depth, .. }) = self.visits.get(done) {
            done += 1;
            for vertex in graph.neighbours(parent) {
                if may_enter(vertex) && self.visit(vertex).is_none() {
                    let visit = self.add(Visit { vertex, source, depth: depth + 1, parent });
                    if is_wanted(visit) {
                        return Some(visit);
                    }
                }
            }
        }
        None
    }

    /// Visits everything that can be reached, and returns it nearest first.
    pub(crate) fn flood(
        &mut self,
        graph: &impl Graph<Vertex = V>,
        sources: &[V],
        may_enter: impl Fn(V) -> bool,
    ) -> &[Visit<V>] {
        self.find(graph, sources, may_enter, |_| false);
        &self.visits
    }

    /// How the last run came to `vertex`, if it did.
    #[inline]
    pub(crate) fn visit(&self, vertex: V) -> Option<Visit<V>> {
        let visit = self.visits.get(self.indexes[vertex.index()]);
        visit.copied().filter(|visit| visit.vertex == vertex)
    }

    /// The path from a visited vertex back to its source, both included.
    pub(crate) fn path_back(&self, vertex: V) -> Vec<V> {
        let parent = |&vertex: &V| Some(self.visit(vertex).filter(|visit| visit.depth > 0)?.parent);
        std::iter::successors(Some(vertex), parent).collect()
    }

    /// The path to a visited vertex from its source, both included.
    pub(crate) fn path_to(&self, vertex: V) -> Vec<V> {
        let mut path = self.path_back(vertex);
        path.reverse();
        path
    }

    #[inline]
    fn add(&mut self, visit: Visit<V>) -> Visit<V> {
        self.indexes[visit.vertex.index()] = self.visits.len();
        self.visits.push(visit);
        visit
    }
}
