//! Counts the cycles of a cover while its bonds change, in amortised logarithmic time a change.
//!
//! Each path or cycle is a splay tree (Sleator and Tarjan) that holds its vertices in order, from
//! left to right. A cycle is cut open somewhere, and its root says that it is closed. Unbonding
//! splits a tree and bonding joins two, one of which may first have to be reversed. That is done
//! lazily: a flag on a subtree is passed down only when somebody looks inside.
//!
//! The search for a longest path keeps a single path in such a forest, and edits it directly.

use super::bonds::Cover;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::search::strides::{NONE, VertexId};

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// One vertex's place in its tree.
#[derive(Clone, Copy)]
struct SplayEntry {
    parent: VertexId,
    children: [VertexId; 2],
    /// The number of vertices in the subtree.
    size: u32,
    /// Whether the subtree is to be read backwards.
    is_reversed: bool,
    /// At a root: whether the tree's last vertex is bonded to its first.
    is_cycle: bool,
}

pub(in crate::tour) struct SplayForest {
    /// By vertex.
    entries: Vec<SplayEntry>,
    cycle_count: usize,
}

impl SplayForest {
    /// This many `vertices`, none of which is in a tree yet.
    fn unplaced(vertices: usize) -> Self {
        let unplaced = SplayEntry {
            parent: NONE,
            children: [NONE; 2],
            size: 0,
            is_reversed: false,
            is_cycle: false,
        };
        Self { entries: vec![unplaced; vertices], cycle_count: 0 }
    }

    /// One tree for each cycle of a complete cover.
    pub(super) fn new(cover: &Cover, budget: &Budget) -> Result<Self, Stop> {
        let mut forest = Self::unplaced(cover.bonds.len());
        for first in 0..cover.bonds.len() as VertexId {
            if forest.size(first) == 0 {
                budget.check()?;
                let cycle: Vec<VertexId> = cover.cycle(first).collect();
                let root = forest.build_balanced(&cycle);
                forest.entry(root).is_cycle = true;
                forest.cycle_count += 1;
            }
        }
        Ok(forest)
    }

    /// Builds a tree of logarithmic depth, and returns its root.
    fn build_balanced(&mut self, vertices: &[VertexId]) -> VertexId {
        let middle = vertices.len() / 2;
        let Some(&root) = vertices.get(middle) else { return NONE };
        for (side, half) in [(LEFT, &vertices[..middle]), (RIGHT, &vertices[middle + 1..])] {
            let child = self.build_balanced(half);
            self.attach(root, side, child);
        }
        root
    }

    pub(super) fn cycle_count(&self) -> usize {
        self.cycle_count
    }

    /// Mirrors [`Cover::switch`].
    pub(super) fn switch(&mut self, trail: &[VertexId]) {
        for edge in trail[1..].chunks_exact(2) {
            self.unbond(edge[0], edge[1]);
        }
        for edge in trail.chunks_exact(2) {
            self.bond(edge[0], edge[1]);
        }
    }

    /// Whether two different vertices lie on one path or cycle. `b` becomes a root, and `a` is one
    /// too unless they do.
    pub(super) fn are_joined(&mut self, a: VertexId, b: VertexId) -> bool {
        self.splay(a);
        self.splay(b);
        self.entry(a).parent != NONE
    }

    /// Bonds two vertices, each of which is the end of a path.
    fn bond(&mut self, a: VertexId, b: VertexId) {
        if self.are_joined(a, b) {
            self.entry(b).is_cycle = true;
            self.cycle_count += 1;
            return;
        }
        // Turn the paths so that `a` is the last of its own, and `b` the first.
        for (root, side) in [(a, RIGHT), (b, LEFT)] {
            if self.entry(root).children[side] != NONE {
                self.entry(root).is_reversed = true;
                self.push_reversal(root);
            }
        }
        self.attach(a, RIGHT, b);
    }

    fn unbond(&mut self, a: VertexId, b: VertexId) {
        let rank_of_b = self.splay_and_rank(b);
        let rank_of_a = self.splay_and_rank(a);
        let was_cycle = std::mem::take(&mut self.entry(a).is_cycle);
        self.cycle_count -= usize::from(was_cycle);
        if rank_of_a.abs_diff(rank_of_b) > 1 {
            // They are the first and the last, so the cycle was already cut open between them.
            return;
        }
        let side = if rank_of_b > rank_of_a { RIGHT } else { LEFT };
        let split_off = self.entry(a).children[side];
        self.attach(a, side, NONE);
        self.entry(split_off).parent = NONE;
        if was_cycle {
            // The two trees are still bonded at their far ends.
            let far_end = self.outermost(split_off, side);
            self.splay(far_end);
            self.attach(far_end, side, a);
        }
    }

    /// The first or the last vertex of the tree under `root`.
    fn outermost(&mut self, root: VertexId, side: usize) -> VertexId {
        let mut vertex = root;
        loop {
            self.push_reversal(vertex);
            match self.entry(vertex).children[side] {
                NONE => return vertex,
                child => vertex = child,
            }
        }
    }

    /// Makes `vertex` the root, and tells how many vertices come before it.
    fn splay_and_rank(&mut self, vertex: VertexId) -> u32 {
        self.splay(vertex);
        let before = self.entry(vertex).children[LEFT];
        self.size(before)
    }

    /// Rotates `vertex` to the root, and leaves it with no pending reversal.
    fn splay(&mut self, vertex: VertexId) {
        while self.entry(vertex).parent != NONE {
            let parent = self.entry(vertex).parent;
            let grandparent = self.entry(parent).parent;
            if grandparent != NONE {
                self.push_reversal(grandparent);
            }
            self.push_reversal(parent);
            self.push_reversal(vertex);
            if grandparent != NONE {
                let is_zig_zig = self.side_of(vertex) == self.side_of(parent);
                self.rotate(if is_zig_zig { parent } else { vertex });
            }
            self.rotate(vertex);
        }
        self.push_reversal(vertex);
    }

    /// Lifts `vertex` above its parent.
    fn rotate(&mut self, vertex: VertexId) {
        let parent = self.entry(vertex).parent;
        let side = self.side_of(vertex);
        let SplayEntry { parent: grandparent, is_cycle, .. } = *self.entry(parent);
        if grandparent != NONE {
            let parents_side = self.side_of(parent);
            self.entry(grandparent).children[parents_side] = vertex;
        }
        let inner_child = self.entry(vertex).children[1 - side];
        self.attach(parent, side, inner_child);
        self.attach(vertex, 1 - side, parent);
        self.entry(vertex).parent = grandparent;
        self.entry(vertex).is_cycle = is_cycle;
        self.entry(parent).is_cycle = false;
    }

    /// Makes `child`, which may be [`NONE`], the child of `parent` on that `side`.
    fn attach(&mut self, parent: VertexId, side: usize, child: VertexId) {
        self.entry(parent).children[side] = child;
        if child != NONE {
            self.entry(child).parent = parent;
        }
        let [left, right] = self.entry(parent).children;
        self.entry(parent).size = self.size(left) + 1 + self.size(right);
    }

    /// Passes a pending reversal down to the children.
    fn push_reversal(&mut self, vertex: VertexId) {
        if std::mem::take(&mut self.entry(vertex).is_reversed) {
            self.entry(vertex).children.swap(LEFT, RIGHT);
            for child in self.entry(vertex).children {
                if child != NONE {
                    self.entry(child).is_reversed ^= true;
                }
            }
        }
    }

    /// Which child of its parent `vertex` is.
    fn side_of(&self, vertex: VertexId) -> usize {
        let parent = self.entries[vertex as usize].parent;
        usize::from(self.entries[parent as usize].children[RIGHT] == vertex)
    }

    /// The size of the subtree under `vertex`, which may be [`NONE`].
    fn size(&self, vertex: VertexId) -> u32 {
        self.entries.get(vertex as usize).map_or(0, |entry| entry.size)
    }

    fn entry(&mut self, vertex: VertexId) -> &mut SplayEntry {
        &mut self.entries[vertex as usize]
    }
}

/// Edits of paths that have a direction: from left to right.
impl SplayForest {
    /// This many `vertices`, each of which is alone unless it is on `path`.
    pub(crate) fn with_path(vertices: usize, path: &[VertexId]) -> Self {
        let mut forest = Self::unplaced(vertices);
        forest.entries.iter_mut().for_each(|entry| entry.size = 1);
        forest.build_balanced(path);
        forest
    }

    /// The whole path that holds `vertex`.
    pub(crate) fn path(&mut self, vertex: VertexId) -> Vec<VertexId> {
        self.splay(vertex);
        let mut path = Vec::with_capacity(self.size(vertex) as usize);
        let (mut ancestors, mut subtree) = (Vec::new(), vertex);
        loop {
            while subtree != NONE {
                self.push_reversal(subtree);
                ancestors.push(subtree);
                subtree = self.entry(subtree).children[LEFT];
            }
            let Some(next) = ancestors.pop() else { return path };
            path.push(next);
            subtree = self.entry(next).children[RIGHT];
        }
    }

    /// The vertex before `vertex` on its path, or [`NONE`].
    pub(crate) fn before(&mut self, vertex: VertexId) -> VertexId {
        self.beside(vertex, LEFT)
    }

    /// The vertex after `vertex` on its path, or [`NONE`].
    pub(crate) fn after(&mut self, vertex: VertexId) -> VertexId {
        self.beside(vertex, RIGHT)
    }

    fn beside(&mut self, vertex: VertexId, side: usize) -> VertexId {
        self.splay(vertex);
        let subtree = self.entry(vertex).children[side];
        if subtree == NONE {
            return NONE;
        }
        let nearest = self.outermost(subtree, 1 - side);
        self.splay(nearest);
        nearest
    }

    /// Puts the path that holds `other` after `last`, which ends another path.
    pub(crate) fn append(&mut self, last: VertexId, other: VertexId) {
        self.splay(other);
        self.splay(last);
        self.attach(last, RIGHT, other);
    }

    /// Makes the vertices after `vertex`, of which there must be some, a path of their own.
    pub(crate) fn split_after(&mut self, vertex: VertexId) {
        self.splay(vertex);
        let rest = self.entry(vertex).children[RIGHT];
        self.entry(rest).parent = NONE;
        self.attach(vertex, RIGHT, NONE);
    }

    /// Reverses the vertices after `vertex`, of which there must be some.
    pub(crate) fn reverse_after(&mut self, vertex: VertexId) {
        self.splay(vertex);
        let rest = self.entry(vertex).children[RIGHT];
        self.entry(rest).is_reversed ^= true;
    }

    /// Reverses the path that holds `vertex`.
    pub(crate) fn reverse(&mut self, vertex: VertexId) {
        self.splay(vertex);
        self.entry(vertex).is_reversed = true;
    }
}
