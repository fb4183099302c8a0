//! Counts the cycles of a cover while its links change, in logarithmic time a change.
//!
//! Each path or cycle, a *strand*, is kept as a splay tree whose nodes are in the strand's order.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::cover::Cover;
use crate::tour::strides::{NONE, VertexId};

#[derive(Clone, Copy)]
struct SplayEntry {
    parent: VertexId,
    children: [VertexId; 2],
    size: u32,
    /// The subtree is to be read backwards.
    reversed: bool,
    /// At a root: the strand's last node is linked to its first.
    closed: bool,
}

pub(crate) struct SplayForest {
    knots: Vec<SplayEntry>,
    cycles: usize,
}

impl SplayForest {
    /// The strands of a complete cover of `nodes` nodes.
    pub fn new(cover: &Cover, nodes: usize, budget: &Budget) -> Result<Self, Stop> {
        let lone = SplayEntry {
            parent: NONE,
            children: [NONE; 2],
            size: 0,
            reversed: false,
            closed: false,
        };
        let knots = vec![lone; nodes];
        let mut strands = Self { knots, cycles: 0 };
        for first in 0..nodes as VertexId {
            if strands.knot(first).size == 0 {
                budget.check()?;
                let root = strands.balance(&cover.cycle(first).collect::<Vec<_>>());
                strands.knot(root).closed = true;
                strands.cycles += 1;
            }
        }
        Ok(strands)
    }

    /// Builds a tree of logarithmic depth, and returns its root.
    fn balance(&mut self, nodes: &[VertexId]) -> VertexId {
        let middle = nodes.len() / 2;
        let Some(&root) = nodes.get(middle) else {
            return NONE;
        };
        for (side, half) in [(0, &nodes[..middle]), (1, &nodes[middle + 1..])] {
            let child = self.balance(half);
            self.attach(root, side, child);
        }
        root
    }

    pub fn cycles(&self) -> usize {
        self.cycles
    }

    /// Mirrors [`Cover::switch`].
    pub fn switch(&mut self, trail: &[VertexId]) {
        for edge in trail[1..].chunks_exact(2) {
            self.unlink(edge[0], edge[1]);
        }
        for edge in trail.chunks_exact(2) {
            self.link(edge[0], edge[1]);
        }
    }

    /// Whether two different nodes lie on one strand.
    pub fn are_joined(&mut self, a: VertexId, b: VertexId) -> bool {
        self.splay(a);
        self.splay(b);
        self.knot(a).parent != NONE
    }

    fn link(&mut self, a: VertexId, b: VertexId) {
        if self.are_joined(a, b) {
            self.knot(b).closed = true;
            self.cycles += 1;
            return;
        }
        // Both are roots and ends of their strands: turn them to face each other.
        for (node, side) in [(a, 1), (b, 0)] {
            if self.knot(node).children[side] != NONE {
                self.knot(node).reversed = true;
                self.push(node);
            }
        }
        self.attach(a, 1, b);
    }

    fn unlink(&mut self, a: VertexId, b: VertexId) {
        let (theirs, ours) = (self.rank(b), self.rank(a));
        let closed = std::mem::take(&mut self.knot(a).closed);
        self.cycles -= usize::from(closed);
        if ours.abs_diff(theirs) > 1 {
            return; // The link from the last node to the first is not in the tree.
        }
        let side = usize::from(theirs > ours);
        let part = self.knot(a).children[side];
        self.attach(a, side, NONE);
        self.knot(part).parent = NONE;
        if closed {
            // The two parts are still linked at their far ends.
            let mut end = part;
            while self.knot(end).size > 1 {
                self.push(end);
                match self.knot(end).children[side] {
                    NONE => break,
                    child => end = child,
                }
            }
            self.splay(end);
            self.attach(end, side, a);
        }
    }

    /// The place of `node` in its strand. It becomes the root.
    fn rank(&mut self, node: VertexId) -> u32 {
        self.splay(node);
        let before = self.knot(node).children[0];
        self.size(before)
    }

    /// Rotates `node` to the root, and leaves it with no pending reversal.
    fn splay(&mut self, node: VertexId) {
        while self.knot(node).parent != NONE {
            let parent = self.knot(node).parent;
            let above = self.knot(parent).parent;
            if above != NONE {
                self.push(above);
            }
            self.push(parent);
            self.push(node);
            if above != NONE {
                let in_line = self.side(node) == self.side(parent);
                self.rotate(if in_line { parent } else { node });
            }
            self.rotate(node);
        }
        self.push(node);
    }

    /// Lifts `node` above its parent.
    fn rotate(&mut self, node: VertexId) {
        let (parent, side) = (self.knot(node).parent, self.side(node));
        let SplayEntry { parent: above, closed, .. } = *self.knot(parent);
        if above != NONE {
            let place = self.side(parent);
            self.knot(above).children[place] = node;
        }
        let inner = self.knot(node).children[1 - side];
        self.attach(parent, side, inner);
        self.attach(node, 1 - side, parent);
        (self.knot(node).parent, self.knot(node).closed) = (above, closed);
        self.knot(parent).closed = false;
    }

    fn attach(&mut self, node: VertexId, side: usize, child: VertexId) {
        self.knot(node).children[side] = child;
        if child != NONE {
            self.knot(child).parent = node;
        }
        let [before, after] = self.knot(node).children;
        self.knot(node).size = self.size(before) + 1 + self.size(after);
    }

    /// Passes a pending reversal down to the children.
    fn push(&mut self, node: VertexId) {
        if std::mem::take(&mut self.knot(node).reversed) {
            self.knot(node).children.swap(0, 1);
            for child in self.knot(node).children {
                if child != NONE {
                    self.knot(child).reversed ^= true;
                }
            }
        }
    }

    fn side(&self, node: VertexId) -> usize {
        let parent = self.knots[node as usize].parent;
        usize::from(self.knots[parent as usize].children[1] == node)
    }

    fn size(&self, node: VertexId) -> u32 {
        self.knots.get(node as usize).map_or(0, |knot| knot.size)
    }

    fn knot(&mut self, node: VertexId) -> &mut SplayEntry {
        &mut self.knots[node as usize]
    }
}
