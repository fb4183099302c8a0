//! Depth-first search to a bound, a batch of nodes at a time.

use std::hash::{Hash, Hasher};

use super::TableReading;
use super::expand::Expander;
use super::node::SearchNode;
use crate::host::cpu::{InstructionSet, Lanes, VectorWork};
use crate::solve::tables::pruning::SlideTransition;

/// A large batch overlaps more misses, but searches further past a solution. So a batch is this
/// small at first, and then one part in so many of all the candidates so far.
const FIRST_BATCH: u64 = 96;
const BATCH_SHARE: u64 = 256;

/// The nodes that one thread has still to expand.
///
/// It holds whole nodes and no shared path, so a batch can take its top few, and another thread can
/// take any.
pub(crate) struct NodeStack<'a, const GROUPS: usize> {
    expander: Box<Expander<'a, GROUPS>>,
    bound: u32,
    generated: u64,
    /// All belong to `expander`. They stay where they are made.
    nodes: Vec<SearchNode<GROUPS>>,
    /// The places of the unexpanded nodes, with the next on top.
    open: Vec<u32>,
    /// The other places. None is listed twice, here or in `open`.
    vacant: Vec<u32>,
    /// A node with no more slack than this, summed over the views, is not expanded.
    aside_slack: Option<u32>,
    /// Those nodes, as they were met. They too belong to `expander`.
    aside: Vec<SearchNode<GROUPS>>,
}

/// What came of a spell of searching.
pub(crate) struct StackProgress {
    pub generated: u64,
    /// If a node was reached at the bound: the first slides of the way there, at least one.
    ///
    /// With no slides left, every estimate is 0, so with sound tables that node is the goal.
    pub first_slides: Option<Vec<SlideTransition>>,
}

impl<'a, const GROUPS: usize> NodeStack<'a, GROUPS> {
    pub(crate) const BYTES_PER_NODE: u64 = size_of::<SearchNode<GROUPS>>() as u64;

    /// The search for solutions of exactly `bound` slides.
    pub(crate) fn new(start: &'a TableReading, bound: u32) -> Self {
        let expander = Expander::new(start);
        let root = expander.root(bound);
        Self::holding(Vec::from_iter(root), expander, bound)
    }

    fn holding(
        nodes: Vec<SearchNode<GROUPS>>,
        expander: Box<Expander<'a, GROUPS>>,
        bound: u32,
    ) -> Self {
        let open = (0..nodes.len() as u32).collect();
        Self {
            expander,
            bound,
            generated: 0,
            nodes,
            open,
            vacant: Vec::new(),
            aside_slack: None,
            aside: Vec::new(),
        }
    }

    /// The same search, below some of its nodes.
    fn branch(&self, nodes: Vec<SearchNode<GROUPS>>) -> Self {
        Self { generated: self.generated, ..Self::holding(nodes, self.expander.twin(), self.bound) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Hands over every second open node, and so a fair share of each depth.
    pub(crate) fn split_off_half(&mut self) -> Self {
        let mut given = Vec::new();
        for (height, place) in std::mem::take(&mut self.open).into_iter().enumerate() {
            if height % 2 == 0 {
                self.open.push(place);
            } else {
                given.push(self.nodes[place as usize]);
                self.vacant.push(place);
            }
        }
        self.branch(given)
    }

    /// Sets every open node aside.
    pub(crate) fn set_all_aside(&mut self) {
        self.set_aside(0, u32::MAX);
    }

    /// Takes up again the nodes set aside that have the most slack, unless none has any. From now
    /// on, each node with less is set aside.
    pub(crate) fn reopen_loosest(&mut self) -> bool {
        let views = self.expander.view_count();
        let slack = |node: &SearchNode<GROUPS>| node.total_slack(views);
        let Some(most @ 1..) = self.aside.iter().map(slack).max() else { return false };
        self.aside_slack = Some(most - 1);
        let (nodes, open) = (&mut self.nodes, &mut self.open);
        for node in self.aside.extract_if(.., |node: &mut SearchNode<GROUPS>| slack(node) == most) {
            let place = self.vacant.pop().unwrap_or_else(|| {
                nodes.push(node);
                nodes.len() as u32 - 1
            });
            nodes[place as usize] = node;
            open.push(place);
        }
        open.reverse();
        true
    }

    /// The mean slack of each node that is set aside, and the slides that it has left.
    pub(crate) fn aside(&self) -> impl ExactSizeIterator<Item = (f32, u32)> {
        let views = self.expander.view_count();
        self.aside.iter().map(move |node| {
            (node.total_slack(views) as f32 / views as f32, self.bound - node.depth)
        })
    }

    /// Hashes all that decides the search below the nodes that are set aside.
    pub(crate) fn hash_aside(&self, hasher: &mut impl Hasher) {
        for node in &self.aside {
            (node.classes, node.slack, node.state, node.depth).hash(hasher);
        }
    }

    /// The search below the nodes at these places of [`Self::aside`], in that order.
    pub(crate) fn copy_aside(&self, places: &[usize]) -> Self {
        let nodes = places.iter().rev().map(|&place: &usize| self.aside[place]).collect();
        self.branch(nodes)
    }

    /// Searches until it has generated about `nodes`, reached the bound, or run out.
    pub(crate) fn search(&mut self, nodes: u64, instructions: InstructionSet) -> StackProgress {
        struct Spell<'s, 'a, const GROUPS: usize>(&'s mut NodeStack<'a, GROUPS>, u64);

        impl<const GROUPS: usize> VectorWork for Spell<'_, '_, GROUPS> {
            type Output = Option<usize>;

            #[inline(always)]
            fn run<L: Lanes>(self) -> Option<usize> {
                let Self(stack, nodes) = self;
                stack.expand_batches::<L>(nodes)
            }
        }

        let before = self.generated;
        let goal = instructions.run(Spell(self, nodes));
        let first_slides = goal.map(|place: usize| self.expander.first_slides(&self.nodes[place]));
        StackProgress { generated: self.generated - before, first_slides }
    }

    /// Returns the place of a node at the bound, if it makes one.
    #[inline(always)]
    fn expand_batches<L: Lanes>(&mut self, nodes: u64) -> Option<usize> {
        let end = self.generated.saturating_add(nodes);
        while self.generated < end && !self.open.is_empty() {
            let wanted =
                FIRST_BATCH.max(self.generated / BATCH_SHARE).min(u16::MAX.into()) as usize;
            // SAFETY: all the nodes belong. Each is the root, a copy of one that belongs here or to
            // a twin, or a child that was made below from a copy of its parent. That parent was
            // intact, since children are written only to places that were vacant before the batch.
            let batch = unsafe { self.expander.expand::<L>(&self.nodes, &self.open, wanted) };
            self.generated += batch.candidates as u64;
            self.replace_top(batch.parents_left, batch.survivors);

            // The first survivor goes on top, so the search keeps to the automaton's order.
            let nodes = &mut self.nodes[..];
            for (survivor, &place) in self.open[batch.parents_left..].iter().rev().enumerate() {
                let place = place as usize;
                nodes[place] = nodes[self.expander.parent(survivor) as usize];
                self.expander.make_child(survivor, &mut nodes[place]);
                if nodes[place].depth == self.bound {
                    return Some(place);
                }
            }
            if let Some(slack) = self.aside_slack {
                self.set_aside(batch.parents_left, slack);
            }
        }
        None
    }

    /// Sets aside the open nodes above the lowest `kept` that have at most `slack` in all.
    fn set_aside(&mut self, kept: usize, slack: u32) {
        let (nodes, views) = (&self.nodes, self.expander.view_count());
        let is_tight = |place: &mut u32| nodes[*place as usize].total_slack(views) <= slack;
        let first = self.vacant.len();
        self.vacant.extend(self.open.extract_if(kept.., is_tight));
        let tight = self.vacant[first..].iter().rev();
        self.aside.extend(tight.map(|&place: &u32| nodes[place as usize]));
    }

    /// Replaces the open places above the lowest `kept` by so many vacant ones.
    #[inline(always)]
    fn replace_top(&mut self, kept: usize, children: usize) {
        while self.vacant.len() < children {
            self.vacant.push(self.nodes.len() as u32);
            self.nodes.push(self.nodes[0]);
        }
        let still_vacant = self.vacant.len() - children;
        self.open.extend(self.vacant.drain(still_vacant..));
        self.vacant.extend(self.open.drain(kept..self.open.len() - children));
    }
}
