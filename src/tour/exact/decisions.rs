//! Decisions about edges, what follows from them, and taking them back.

use crate::tour::cover::Cover;
use crate::tour::hubs::HubGraph;
use crate::tour::strides::VertexId;

/// The decisions cannot all stand. The node is where that came to light.
pub(crate) struct Conflict(pub VertexId);

enum EdgeDecision {
    Banned(VertexId, VertexId),
    /// An edge joined two paths, which ended at these nodes on their other sides.
    Taken([VertexId; 2], [VertexId; 2]),
}

/// A graph in which edges are *taken* for the tour, *banned* from it, or still open.
/// As [`Moves`], it lacks the banned edges and fixes the taken ones.
pub(crate) struct EdgeDecisions {
    /// Where each node's sorted neighbours begin in `arcs`.
    first: Vec<usize>,
    arcs: Vec<VertexId>,
    banned: Vec<bool>,
    /// How many of each node's edges are not banned.
    degree: Vec<u32>,
    taken: Cover,
    /// How many edges the tour lacks.
    missing: usize,
    /// For a node at one end of a path of taken edges, the other end.
    far_end: Vec<VertexId>,
    history: Vec<EdgeDecision>,
    /// Nodes whose edges changed since [`Edges::propagate`] ran.
    dirty: Vec<VertexId>,
}

impl EdgeDecisions {
    pub fn new(moves: &impl HubGraph) -> Self {
        let (mut first, mut arcs) = (vec![0], Vec::new());
        for node in moves.nodes() {
            arcs.extend(moves.neighbours(node));
            arcs[first[node as usize]..].sort_unstable();
            first.push(arcs.len());
        }
        let mut far_end: Vec<VertexId> = moves.nodes().collect();
        far_end.swap(moves.head() as usize, moves.tail() as usize);
        Self {
            degree: first.windows(2).map(|at| (at[1] - at[0]) as u32).collect(),
            banned: vec![false; arcs.len()],
            taken: Cover::new(moves),
            missing: moves.len() - 1,
            history: Vec::new(),
            dirty: moves.nodes().collect(),
            far_end,
            first,
            arcs,
        }
    }

    pub fn taken(&self) -> &Cover {
        &self.taken
    }

    pub fn degree(&self, node: VertexId) -> u32 {
        self.degree[node as usize]
    }

    /// Whether `a` and `b` have an edge that is not banned.
    pub fn allows(&self, a: VertexId, b: VertexId) -> bool {
        self.arc(a, b).is_some_and(|arc| !self.banned[arc])
    }

    pub fn arc_count(&self) -> usize {
        self.arcs.len()
    }

    /// The neighbours of `node`, each after the number of the arc that leads there.
    #[inline]
    pub fn arcs(&self, node: VertexId) -> impl Iterator<Item = (usize, VertexId)> {
        let arcs = self.first[node as usize]..self.first[node as usize + 1];
        arcs.filter(|&arc| !self.banned[arc]).map(|arc| (arc, self.arcs[arc]))
    }

    /// The arc that runs against `arc`, which leaves `from`.
    pub fn reverse(&self, from: VertexId, arc: usize) -> usize {
        self.arc(self.arcs[arc], from).expect("edges run both ways")
    }

    fn arc(&self, from: VertexId, to: VertexId) -> Option<usize> {
        let (first, last) = (self.first[from as usize], self.first[from as usize + 1]);
        Some(first + self.arcs[first..last].binary_search(&to).ok()?)
    }

    /// Bans the edge between `a` and `b`, if they have an open one.
    pub fn ban(&mut self, a: VertexId, b: VertexId) {
        if self.allows(a, b) && !self.taken.is_linked(a, b) {
            self.set_banned(a, b, true);
            self.history.push(EdgeDecision::Banned(a, b));
            self.dirty.extend([a, b]);
        }
    }

    fn set_banned(&mut self, a: VertexId, b: VertexId, banned: bool) {
        for (from, to) in [(a, b), (b, a)] {
            let arc = self.arc(from, to).expect("edges run both ways");
            self.banned[arc] = banned;
            let degree = &mut self.degree[from as usize];
            *degree = if banned { *degree - 1 } else { *degree + 1 };
        }
    }

    /// Makes sure that an edge between `a` and `b` is taken.
    pub fn require(&mut self, a: VertexId, b: VertexId) -> Result<(), Conflict> {
        match (self.taken.is_linked(a, b), self.allows(a, b)) {
            (true, _) => Ok(()),
            (false, true) => self.take(a, b),
            (false, false) => Err(Conflict(a)),
        }
    }

    /// Takes the open edge between `a` and `b`.
    pub fn take(&mut self, a: VertexId, b: VertexId) -> Result<(), Conflict> {
        if let Some(full) = [a, b].into_iter().find(|&end| !self.taken.is_loose(end)) {
            return Err(Conflict(full));
        }
        let (x, y) = (self.far_end[a as usize], self.far_end[b as usize]);
        self.taken.link(a, b);
        self.missing -= 1;
        (self.far_end[x as usize], self.far_end[y as usize]) = (y, x);
        self.history.push(EdgeDecision::Taken([a, b], [x, y]));
        self.dirty.extend([a, b]);
        // Joining the new path's ends would close a cycle that misses some node.
        if self.missing > 1 {
            self.ban(x, y);
        }
        Ok(())
    }

    /// Applies two rules until neither has more to say: a node with two taken edges loses the
    /// rest, and a node with only two edges takes them.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(node) = self.dirty.pop() {
            let (degree, loose) = (self.degree(node), self.taken.is_loose(node));
            if degree < 2 {
                return Err(Conflict(node));
            }
            if (degree == 2) != loose {
                continue;
            }
            for arc in self.first[node as usize]..self.first[node as usize + 1] {
                let other = self.arcs[arc];
                if !loose {
                    self.ban(node, other);
                } else if !self.banned[arc] && !self.taken.is_linked(node, other) {
                    self.take(node, other)?;
                }
            }
        }
        Ok(())
    }

    /// A point to which [`Edges::undo`] can return. Return only to one made after propagating.
    pub fn mark(&self) -> usize {
        self.history.len()
    }

    pub fn undo(&mut self, mark: usize) {
        self.dirty.clear();
        for change in self.history.split_off(mark).into_iter().rev() {
            match change {
                EdgeDecision::Banned(a, b) => self.set_banned(a, b, false),
                EdgeDecision::Taken([a, b], [x, y]) => {
                    self.taken.unlink(a, b);
                    self.missing += 1;
                    (self.far_end[x as usize], self.far_end[y as usize]) = (a, b);
                }
            }
        }
    }
}

impl HubGraph for EdgeDecisions {
    fn len(&self) -> usize {
        self.degree.len()
    }

    #[inline]
    fn neighbours(&self, node: VertexId) -> impl Iterator<Item = VertexId> {
        self.arcs(node).map(|(_, to)| to)
    }

    #[inline]
    fn is_fixed(&self, a: VertexId, b: VertexId) -> bool {
        self.taken.is_linked(a, b)
    }
}
