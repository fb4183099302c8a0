//! A cover by cycles: two links at every node. A tour is a cover with one cycle.

pub(super) mod blossom;
pub(super) mod merge_cycles;
pub(super) mod splay;
pub(super) mod trails;
pub(super) mod usable;

use petgraph::unionfind::UnionFind;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::hubs::HubGraph;
use crate::tour::strides::{NONE, VertexId};

/// A set of edges, at most two at a node. It is *complete* when every node has two.
#[derive(Clone)]
pub(crate) struct Cover {
    links: Vec<[VertexId; 2]>,
}

/// The cycles of a complete cover.
pub(crate) struct Cycles {
    /// The cycle of each node.
    pub of: Vec<u32>,
    /// The length of each cycle.
    pub lengths: Vec<u32>,
}

impl Cover {
    /// A cover with no link but the one between the hubs.
    pub fn new(moves: &impl HubGraph) -> Self {
        let links = vec![[NONE; 2]; moves.len()];
        let mut cover = Self { links };
        cover.link(moves.head(), moves.tail());
        cover
    }

    /// The two nodes linked to `node`, with `NONE` in place of a missing link.
    #[inline]
    pub fn links(&self, node: VertexId) -> [VertexId; 2] {
        self.links[node as usize]
    }

    #[inline]
    pub fn is_linked(&self, a: VertexId, b: VertexId) -> bool {
        let [first, second] = self.links(a);
        first == b || second == b
    }

    /// Whether `node` lacks a link.
    #[inline]
    pub fn is_loose(&self, node: VertexId) -> bool {
        self.is_linked(node, NONE)
    }

    pub fn link(&mut self, a: VertexId, b: VertexId) {
        self.replace(a, NONE, b);
        self.replace(b, NONE, a);
    }

    /// Links each node of `path` to the next.
    pub fn lay(&mut self, path: &[VertexId]) {
        path.windows(2).for_each(|step| self.link(step[0], step[1]));
    }

    pub fn unlink(&mut self, a: VertexId, b: VertexId) {
        self.replace(a, b, NONE);
        self.replace(b, a, NONE);
    }

    #[inline]
    fn replace(&mut self, node: VertexId, old: VertexId, new: VertexId) {
        debug_assert!(self.is_linked(node, old));
        let links = &mut self.links[node as usize];
        links[usize::from(links[0] != old)] = new;
    }

    /// Links the first edge of `trail`, unlinks the second, and so on in turn.
    pub fn switch(&mut self, trail: &[VertexId]) {
        for edge in trail[1..].chunks_exact(2) {
            self.unlink(edge[0], edge[1]);
        }
        for edge in trail.chunks_exact(2) {
            self.link(edge[0], edge[1]);
        }
    }

    /// The nodes from `first` on, leading away from its link `behind`, until they end or repeat.
    pub fn follow(&self, mut behind: VertexId, first: VertexId) -> impl Iterator<Item = VertexId> {
        std::iter::successors(Some(first), move |&node| {
            let [a, b] = self.links(node);
            let next = a ^ b ^ std::mem::replace(&mut behind, node);
            (next != first && next != NONE).then_some(next)
        })
    }

    /// The cycle through `node`.
    pub fn cycle(&self, node: VertexId) -> impl Iterator<Item = VertexId> {
        self.follow(self.links(node)[0], node)
    }

    /// The cells that lead on from the head.
    pub fn path(&self, moves: &impl HubGraph) -> Vec<VertexId> {
        let nodes = self.follow(moves.tail(), moves.head()).skip(1);
        nodes.take_while(|&node| !moves.is_hub(node)).collect()
    }

    pub fn cycles(&self, budget: &Budget) -> Result<Cycles, Stop> {
        let (mut of, mut lengths) = (vec![NONE; self.links.len()], Vec::new());
        for first in 0..self.links.len() {
            if of[first] == NONE {
                let mut length = 0;
                for node in self.cycle(first as VertexId) {
                    budget.check_at(node as usize)?;
                    of[node as usize] = lengths.len() as u32;
                    length += 1;
                }
                lengths.push(length);
            }
        }
        Ok(Cycles { of, lengths })
    }

    /// Merges cycles by swapping pairs of edges, and returns how many are left.
    ///
    /// If `a`-`b` and `c`-`d` are links of different cycles, then `a`-`c` and `b`-`d` in their
    /// place make one cycle of the two, whichever way round each runs.
    pub fn merge(&mut self, moves: &impl HubGraph, budget: &Budget) -> Result<usize, Stop> {
        let Cycles { of, lengths } = self.cycles(budget)?;
        let largest = (0..lengths.len()).max_by_key(|&cycle| lengths[cycle]);
        let mut merged = UnionFind::<u32>::new(lengths.len());
        let mut left = lengths.len();
        for a in 0..moves.head() {
            budget.check_at(a as usize)?;
            let ours = of[a as usize];
            if left == 1 || Some(ours as usize) == largest {
                continue;
            }
            for c in moves.neighbours(a) {
                let theirs = of[c as usize];
                if theirs == ours || merged.find_mut(theirs) == merged.find_mut(ours) {
                    continue;
                }
                if let Some((b, d)) = self.parallel_links(moves, a, c) {
                    self.switch(&[a, c, d, b, a]);
                    merged.union(ours, theirs);
                    left -= 1;
                }
            }
        }
        Ok(left)
    }

    /// A link of `a` and a link of `c` that are adjacent to one another.
    fn parallel_links(
        &self,
        moves: &impl HubGraph,
        a: VertexId,
        c: VertexId,
    ) -> Option<(VertexId, VertexId)> {
        let mut ours =
            self.links(a).into_iter().filter(|&b| !moves.is_hub(b) && !moves.is_fixed(a, b));
        ours.find_map(|b| {
            let mut near = moves.neighbours(b);
            let d = near.find(|&d| self.is_linked(c, d) && !moves.is_fixed(c, d))?;
            Some((b, d))
        })
    }
}
