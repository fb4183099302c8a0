//! Decisions about edges, what follows from them, and taking them back.

use crate::graph::{Adjacency, Graph};
use crate::tour::search::cover::Cover;
use crate::tour::search::hubs::HubGraph;
use crate::tour::search::strides::VertexId;

/// The decisions cannot all stand. The vertex is where that came to light.
pub(super) struct Conflict(pub VertexId);

enum EdgeDecision {
    Banned([VertexId; 2]),
    /// The edge joined two paths, whose other ends were `far_ends`.
    Taken {
        edge: [VertexId; 2],
        far_ends: [VertexId; 2],
    },
}

/// A graph in which edges are *taken* for the tour, *banned* from it, or still *open*.
/// As a [`HubGraph`], it lacks the banned edges, and the taken ones are fixed.
pub(super) struct EdgeDecisions {
    /// Every edge, banned or not.
    all: Adjacency<VertexId>,
    /// By arc of `all`.
    is_banned: Vec<bool>,
    /// By vertex: how many of its edges are not banned.
    degrees: Vec<u32>,
    /// The taken edges, which form paths. A vertex with none is a path on its own.
    taken: Cover,
    /// How many more edges a Hamiltonian cycle needs.
    edges_needed: usize,
    /// For a vertex at one end of a path, the other end.
    far_end: Vec<VertexId>,
    history: Vec<EdgeDecision>,
    /// The vertices whose edges have changed since [`Self::propagate`] was last called.
    changed: Vec<VertexId>,
}

impl EdgeDecisions {
    /// Every edge is open, but for the one between the hubs, which is taken.
    pub(super) fn new(graph: &impl HubGraph) -> Self {
        let all = Adjacency::<VertexId>::of(graph);
        let mut far_end: Vec<VertexId> = graph.vertices().collect();
        far_end.swap(graph.head() as usize, graph.tail() as usize);
        Self {
            is_banned: vec![false; all.arc_count()],
            degrees: graph.vertices().map(|vertex| all[vertex].len() as u32).collect(),
            taken: Cover::new(graph),
            edges_needed: graph.len() - 1,
            history: Vec::new(),
            changed: graph.vertices().collect(),
            far_end,
            all,
        }
    }

    pub(super) fn taken(&self) -> &Cover {
        &self.taken
    }

    /// How many of the edges of `vertex` are not banned.
    pub(super) fn degree(&self, vertex: VertexId) -> u32 {
        self.degrees[vertex as usize]
    }

    /// Whether `a` and `b` have an edge that is not banned.
    pub(super) fn allows(&self, a: VertexId, b: VertexId) -> bool {
        self.all.arc(a, b).is_some_and(|arc| !self.is_banned[arc])
    }

    /// Every open edge, once each way.
    pub(super) fn open_edges(&self) -> impl Iterator<Item = (VertexId, VertexId)> {
        let loose = self.vertices().filter(|&vertex| self.taken.is_loose(vertex));
        let arcs = loose.flat_map(move |a| self.neighbours(a).map(move |b| (a, b)));
        arcs.filter(|&(a, b)| !self.is_fixed(a, b))
    }

    /// The number of arcs, banned or not.
    pub(super) fn arc_count(&self) -> usize {
        self.all.arc_count()
    }

    /// The arcs from `vertex` that are not banned: the number of each, and where it leads.
    #[inline]
    pub(super) fn arcs(&self, vertex: VertexId) -> impl Iterator<Item = (usize, VertexId)> {
        let allowed = self.all.arcs(vertex).filter(|&arc| !self.is_banned[arc]);
        allowed.map(|arc| (arc, self.all.target(arc)))
    }

    /// The number of the arc between two vertices that have an edge, banned or not.
    pub(super) fn arc(&self, from: VertexId, to: VertexId) -> usize {
        self.all.arc(from, to).expect("an edge has an arc each way")
    }

    /// Bans the edge between `a` and `b`, if they have an open one.
    pub(super) fn ban(&mut self, a: VertexId, b: VertexId) {
        if self.allows(a, b) && !self.taken.is_bonded(a, b) {
            self.set_banned(a, b, true);
            self.history.push(EdgeDecision::Banned([a, b]));
            self.changed.extend([a, b]);
        }
    }

    fn set_banned(&mut self, a: VertexId, b: VertexId, is_banned: bool) {
        for (from, to) in [(a, b), (b, a)] {
            let arc = self.arc(from, to);
            self.is_banned[arc] = is_banned;
            let degree = &mut self.degrees[from as usize];
            *degree = if is_banned { *degree - 1 } else { *degree + 1 };
        }
    }

    /// Makes sure that an edge between `a` and `b` is taken.
    pub(super) fn require(&mut self, a: VertexId, b: VertexId) -> Result<(), Conflict> {
        if self.taken.is_bonded(a, b) {
            Ok(())
        } else if self.allows(a, b) {
            self.take(a, b)
        } else {
            Err(Conflict(a))
        }
    }

    /// Takes the open edge between `a` and `b`.
    pub(super) fn take(&mut self, a: VertexId, b: VertexId) -> Result<(), Conflict> {
        if let Some(full) = [a, b].into_iter().find(|&end| !self.taken.is_loose(end)) {
            return Err(Conflict(full));
        }
        let [far_a, far_b] = [a, b].map(|end| self.far_end[end as usize]);
        self.taken.bond(a, b);
        self.edges_needed -= 1;
        self.far_end[far_a as usize] = far_b;
        self.far_end[far_b as usize] = far_a;
        self.history.push(EdgeDecision::Taken { edge: [a, b], far_ends: [far_a, far_b] });
        self.changed.extend([a, b]);
        // Joining the new path's ends would close a cycle that misses some vertex.
        if self.edges_needed > 1 {
            self.ban(far_a, far_b);
        }
        Ok(())
    }

    /// Applies two rules until neither has more to say: a vertex with two taken edges loses the
    /// rest, and a vertex with only two edges takes them.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(vertex) = self.changed.pop() {
            match (self.degree(vertex), self.taken.is_loose(vertex)) {
                (..2, _) => return Err(Conflict(vertex)),
                (2, true) => {
                    for arc in self.all.arcs(vertex) {
                        let other = self.all.target(arc);
                        if !self.is_banned[arc] && !self.taken.is_bonded(vertex, other) {
                            self.take(vertex, other)?;
                        }
                    }
                }
                (3.., false) => {
                    for arc in self.all.arcs(vertex) {
                        self.ban(vertex, self.all.target(arc));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// How many decisions stand.
    pub(super) fn history_len(&self) -> usize {
        self.history.len()
    }

    /// Takes back all but the first `len` decisions, from which nothing may be left to propagate.
    pub(super) fn undo_to(&mut self, len: usize) {
        self.changed.clear();
        for decision in self.history.split_off(len).into_iter().rev() {
            match decision {
                EdgeDecision::Banned([a, b]) => self.set_banned(a, b, false),
                EdgeDecision::Taken { edge: [a, b], far_ends: [far_a, far_b] } => {
                    self.taken.unbond(a, b);
                    self.edges_needed += 1;
                    self.far_end[far_a as usize] = a;
                    self.far_end[far_b as usize] = b;
                }
            }
        }
    }
}

impl Graph for EdgeDecisions {
    type Vertex = VertexId;

    fn len(&self) -> usize {
        self.degrees.len()
    }

    #[inline]
    fn neighbours(&self, vertex: VertexId) -> impl Iterator<Item = VertexId> {
        self.arcs(vertex).map(|(_, to)| to)
    }
}

impl HubGraph for EdgeDecisions {
    #[inline]
    fn is_fixed(&self, a: VertexId, b: VertexId) -> bool {
        self.taken.is_bonded(a, b)
    }
}
