//! Decisions about edges, what follows from them, and taking them back.

use crate::tour::cover::Cover;
use crate::tour::hubs::Moves;
use crate::tour::strides::Node;

/// The decisions cannot all stand. The node is where that came to light.
pub(crate) struct Conflict(pub Node);

enum Change {
    Banned(Node, Node),
    /// An edge joined two paths, which ended at these nodes on their other sides.
    Taken([Node; 2], [Node; 2]),
}

/// A graph in which edges are *taken* for the tour, *banned* from it, or still open.
/// As [`Moves`], it lacks the banned edges and fixes the taken ones.
pub(crate) struct Edges {
    /// Where each node's sorted neighbours begin in `arcs`.
    first: Vec<usize>,
    arcs: Vec<Node>,
    banned: Vec<bool>,
    /// How many of each node's edges are not banned.
    degree: Vec<u32>,
    taken: Cover,
    /// How many edges the tour lacks.
    missing: usize,
    /// For a node at one end of a path of taken edges, the other end.
    far_end: Vec<Node>,
    history: Vec<Change>,
    /// Nodes whose edges changed since [`Edges::propagate`] ran.
    dirty: Vec<Node>,
}

impl Edges {
    pub fn new(moves: &impl Moves) -> Self {
        let (mut first, mut arcs) = (vec![0], Vec::new());
        for node in moves.nodes() {
            arcs.extend(moves.neighbours(node));
            arcs[first[node as usize]..].sort_unstable();
            first.push(arcs.len());
        }
        let mut far_end: Vec<Node> = moves.nodes().collect();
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

    pub fn degree(&self, node: Node) -> u32 {
        self.degree[node as usize]
    }

    /// Whether `a` and `b` have an edge that is not banned.
    pub fn allows(&self, a: Node, b: Node) -> bool {
        self.arc(a, b).is_some_and(|arc| !self.banned[arc])
    }

    pub fn arc_count(&self) -> usize {
        self.arcs.len()
    }

    /// The neighbours of `node`, each after the number of the arc that leads there.
    #[inline]
    pub fn arcs(&self, node: Node) -> impl Iterator<Item = (usize, Node)> {
        let arcs = self.first[node as usize]..self.first[node as usize + 1];
        arcs.filter(|&arc| !self.banned[arc]).map(|arc| (arc, self.arcs[arc]))
    }

    /// The arc that runs against `arc`, which leaves `from`.
    pub fn reverse(&self, from: Node, arc: usize) -> usize {
        self.arc(self.arcs[arc], from).expect("edges run both ways")
    }

    fn arc(&self, from: Node, to: Node) -> Option<usize> {
        let (first, last) = (self.first[from as usize], self.first[from as usize + 1]);
        Some(first + self.arcs[first..last].binary_search(&to).ok()?)
    }

    /// Bans the edge between `a` and `b`, if they have an open one.
    pub fn ban(&mut self, a: Node, b: Node) {
        if self.allows(a, b) && !self.taken.is_linked(a, b) {
            self.set_banned(a, b, true);
            self.history.push(Change::Banned(a, b));
            self.dirty.extend([a, b]);
        }
    }

    fn set_banned(&mut self, a: Node, b: Node, banned: bool) {
        for (from, to) in [(a, b), (b, a)] {
            let arc = self.arc(from, to).expect("edges run both ways");
            self.banned[arc] = banned;
            let degree = &mut self.degree[from as usize];
            *degree = if banned { *degree - 1 } else { *degree + 1 };
        }
    }

    /// Makes sure that an edge between `a` and `b` is taken.
    pub fn require(&mut self, a: Node, b: Node) -> Result<(), Conflict> {
        match (self.taken.is_linked(a, b), self.allows(a, b)) {
            (true, _) => Ok(()),
            (false, true) => self.take(a, b),
            (false, false) => Err(Conflict(a)),
        }
    }

    /// Takes the open edge between `a` and `b`.
    pub fn take(&mut self, a: Node, b: Node) -> Result<(), Conflict> {
        if let Some(full) = [a, b].into_iter().find(|&end| !self.taken.is_loose(end)) {
            return Err(Conflict(full));
        }
        let (x, y) = (self.far_end[a as usize], self.far_end[b as usize]);
        self.taken.link(a, b);
        self.missing -= 1;
        (self.far_end[x as usize], self.far_end[y as usize]) = (y, x);
        self.history.push(Change::Taken([a, b], [x, y]));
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
                Change::Banned(a, b) => self.set_banned(a, b, false),
                Change::Taken([a, b], [x, y]) => {
                    self.taken.unlink(a, b);
                    self.missing += 1;
                    (self.far_end[x as usize], self.far_end[y as usize]) = (a, b);
                }
            }
        }
    }
}

impl Moves for Edges {
    fn len(&self) -> usize {
        self.degree.len()
    }

    #[inline]
    fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        self.arcs(node).map(|(_, to)| to)
    }

    #[inline]
    fn is_fixed(&self, a: Node, b: Node) -> bool {
        self.taken.is_linked(a, b)
    }
}
