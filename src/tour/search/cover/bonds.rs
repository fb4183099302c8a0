//! The edges of a cover, stored at both of their vertices.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::search::hubs::HubGraph;
use crate::tour::search::strides::{NONE, VertexId};

/// A set of edges, at most two at a vertex. It is *complete* when every vertex has two.
#[derive(Clone)]
pub(in crate::tour) struct Cover {
    pub(super) bonds: Vec<[VertexId; 2]>,
}

/// The cycles of a complete cover, numbered from 0.
pub(in crate::tour) struct Cycles {
    /// By vertex.
    pub cycle_of: Vec<u32>,
    /// By cycle.
    pub lengths: Vec<u32>,
}

impl Cover {
    /// A cover of this many `vertices`, with no bond.
    pub(crate) fn empty(vertices: usize) -> Self {
        Self { bonds: vec![[NONE; 2]; vertices] }
    }

    /// A cover with no bond but the one between the hubs.
    pub(crate) fn new(graph: &impl HubGraph) -> Self {
        let mut cover = Self::empty(graph.len());
        cover.bond(graph.head(), graph.tail());
        cover
    }

    /// The two vertices bonded to `vertex`, with [`NONE`] in place of a missing bond.
    #[inline]
    pub(crate) fn bonds(&self, vertex: VertexId) -> [VertexId; 2] {
        self.bonds[vertex as usize]
    }

    #[inline]
    pub(crate) fn is_bonded(&self, a: VertexId, b: VertexId) -> bool {
        let [first, second] = self.bonds(a);
        first == b || second == b
    }

    /// Whether `vertex` lacks a bond.
    #[inline]
    pub(crate) fn is_loose(&self, vertex: VertexId) -> bool {
        self.is_bonded(vertex, NONE)
    }

    /// Bonds two loose vertices.
    pub(crate) fn bond(&mut self, a: VertexId, b: VertexId) {
        self.replace(a, NONE, b);
        self.replace(b, NONE, a);
    }

    /// Bonds each vertex of `path` to the next.
    pub(crate) fn bond_path(&mut self, path: &[VertexId]) {
        path.windows(2).for_each(|edge| self.bond(edge[0], edge[1]));
    }

    pub(crate) fn unbond(&mut self, a: VertexId, b: VertexId) {
        self.replace(a, b, NONE);
        self.replace(b, a, NONE);
    }

    #[inline]
    fn replace(&mut self, vertex: VertexId, old: VertexId, new: VertexId) {
        debug_assert!(self.is_bonded(vertex, old));
        let bonds = &mut self.bonds[vertex as usize];
        bonds[usize::from(bonds[0] != old)] = new;
    }

    /// Switches an [alternating trail](trails): bonds its first edge, unbonds its second, and so
    /// on.
    pub(super) fn switch(&mut self, trail: &[VertexId]) {
        for edge in trail[1..].chunks_exact(2) {
            self.unbond(edge[0], edge[1]);
        }
        for edge in trail.chunks_exact(2) {
            self.bond(edge[0], edge[1]);
        }
    }

    /// The vertices from `first` on, leading away from its bond `behind`, until they end or repeat.
    pub(crate) fn follow(
        &self,
        mut behind: VertexId,
        first: VertexId,
    ) -> impl Iterator<Item = VertexId> {
        std::iter::successors(Some(first), move |&vertex| {
            // One of the two bonds is `behind`, so this leaves the other, without a branch.
            let [a, b] = self.bonds(vertex);
            let next = a ^ b ^ behind;
            behind = vertex;
            (next != first && next != NONE).then_some(next)
        })
    }

    /// The cycle through `vertex`.
    pub(super) fn cycle(&self, vertex: VertexId) -> impl Iterator<Item = VertexId> {
        self.follow(self.bonds(vertex)[0], vertex)
    }

    /// The cells that lead on from the head. If the cover is one cycle, they are a tour.
    pub(crate) fn path(&self, graph: &impl HubGraph) -> Vec<VertexId> {
        let after_head = self.follow(graph.tail(), graph.head()).skip(1);
        after_head.take_while(|&vertex| !graph.is_hub(vertex)).collect()
    }

    pub(crate) fn cycles(&self, budget: &Budget) -> Result<Cycles, Stop> {
        let mut cycle_of = vec![NONE; self.bonds.len()];
        let mut lengths = Vec::new();
        for first in 0..self.bonds.len() {
            if cycle_of[first] == NONE {
                let mut length = 0;
                for vertex in self.cycle(first as VertexId) {
                    budget.check_at(vertex as usize)?;
                    cycle_of[vertex as usize] = lengths.len() as u32;
                    length += 1;
                }
                lengths.push(length);
            }
        }
        Ok(Cycles { cycle_of, lengths })
    }
}
