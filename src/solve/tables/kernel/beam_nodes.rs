//! The nodes of a beam search, or of a sample. Its caller chooses which to keep.

use super::TableReading;
use super::expand::{BatchCounts, Expander, NodeOrigin};
use super::node::SearchNode;
use crate::host::cpu::{InstructionSet, Lanes, VectorWork};
use crate::solve::tables::cell_mask::ByCell;

/// The nodes at one depth, and those kept so far for the next. Each is known by its place.
pub(crate) struct BeamNodes<'a, const GROUPS: usize> {
    expander: Box<Expander<'a, GROUPS>>,
    instructions: InstructionSet,
    /// All of both belong to `expander`.
    parents: Vec<SearchNode<GROUPS>>,
    children: Vec<SearchNode<GROUPS>>,
}

impl<'a, const GROUPS: usize> BeamNodes<'a, GROUPS> {
    pub(crate) const BYTES_PER_NODE: usize = size_of::<SearchNode<GROUPS>>();

    /// Only the root, at place 0, of a search for solutions of at most `bound` slides, unless the
    /// estimate is more.
    pub(crate) fn new(start: &'a TableReading, bound: u32) -> Option<Self> {
        let (expander, instructions) = (Expander::new(start), InstructionSet::best());
        Some(Self {
            parents: vec![expander.root(bound)?],
            children: Vec::new(),
            expander,
            instructions,
        })
    }

    /// The position of a node at this depth.
    pub(crate) fn classes(&self, place: u32) -> &ByCell {
        &self.parents[place as usize].classes
    }

    /// By view: the slack of a node at this depth.
    pub(crate) fn slacks(&self, place: u32) -> &[u32] {
        &self.parents[place as usize].slack[..self.expander.view_count()]
    }

    /// How many slides the automaton offers from a node at this depth.
    pub(crate) fn choices(&self, place: u32) -> usize {
        self.parents[place as usize].state.count()
    }

    /// Takes a batch of nodes off the end of `waiting`, and shows `visit` each of their children
    /// that is within the bound. Returns how many children were generated.
    pub(crate) fn expand(
        &mut self,
        waiting: &mut Vec<u32>,
        mut visit: impl FnMut(BeamChild<GROUPS>),
    ) -> usize {
        struct Batch<'s, 'a, const GROUPS: usize>(&'s mut BeamNodes<'a, GROUPS>, &'s [u32]);

        impl<const GROUPS: usize> VectorWork for Batch<'_, '_, GROUPS> {
            type Output = BatchCounts;

            #[inline(always)]
            fn run<L: Lanes>(self) -> BatchCounts {
                let Self(beam, waiting) = self;
                // SAFETY: each node is the root, or was made by `keep_at` from a copy of its parent.
                unsafe { beam.expander.expand::<L>(&beam.parents, waiting, usize::MAX) }
            }
        }

        let batch = self.instructions.run(Batch(self, waiting));
        let Self { expander, parents, children, .. } = self;
        waiting.truncate(batch.parents_left);
        for survivor in 0..batch.survivors {
            visit(BeamChild { expander, survivor, parents, children });
        }
        batch.candidates
    }

    /// Goes on to the next depth.
    pub(crate) fn descend(&mut self) {
        std::mem::swap(&mut self.parents, &mut self.children);
        self.children.clear();
    }
}

/// A child that may be kept for the next depth.
pub(crate) struct BeamChild<'a, const GROUPS: usize> {
    expander: &'a Expander<'a, GROUPS>,
    survivor: usize,
    parents: &'a [SearchNode<GROUPS>],
    children: &'a mut Vec<SearchNode<GROUPS>>,
}

impl<const GROUPS: usize> BeamChild<'_, GROUPS> {
    /// The bound, less the depth and the estimate, summed over the views. More is better.
    pub(crate) fn total_slack(&self) -> i32 {
        let parent = &self.parents[self.expander.parent(self.survivor) as usize];
        let before = parent.total_slack(self.expander.view_count());
        (before - self.expander.total_cost(self.survivor)) as i32
    }

    pub(crate) fn origin(&self) -> NodeOrigin {
        self.expander.origin(self.survivor)
    }

    /// Its position.
    pub(crate) fn classes(&self) -> ByCell {
        let NodeOrigin { parent, slide } = self.origin();
        let mut classes = self.parents[parent as usize].classes;
        classes.swap(slide.from.into(), slide.to.into());
        classes
    }

    /// Keeps it instead of the child at `place`, or at the first place that has none.
    pub(crate) fn keep_at(self, place: usize) {
        let parent = &self.parents[self.origin().parent as usize];
        if place == self.children.len() {
            self.children.push(*parent);
        } else {
            self.children[place] = *parent;
        }
        self.expander.make_child(self.survivor, &mut self.children[place]);
    }
}
