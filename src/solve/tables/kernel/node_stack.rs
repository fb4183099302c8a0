//! Depth-first search to a bound, a batch of nodes at a time.

use super::SearchStart;
use super::expand::{Expander, SearchNode};
use crate::host::cpu::with_best_instructions;
use crate::solve::tables::pruning::SlideTransition;

/// The candidates of a batch: enough to overlap the misses, and few enough to stay in the cache.
const BATCH: usize = 56;

/// The nodes that one thread has still to expand.
///
/// It holds whole nodes and no shared path, so a batch can take its top few, and another thread can
/// take any.
pub struct NodeStack<'a, const GROUPS: usize> {
    expander: Expander<'a, GROUPS>,
    bound: u32,
    /// All belong to `expander`. They stay where they are made.
    nodes: Vec<SearchNode<GROUPS>>,
    /// The places of the unexpanded nodes, with the next on top.
    open: Vec<u32>,
    /// The other places. None is listed twice, here or in `open`.
    vacant: Vec<u32>,
}

/// What came of a spell of searching.
pub struct StackProgress {
    pub generated: u64,
    /// If a node was reached at the bound: the first slides of the way there, at least one.
    ///
    /// With no slides left, every estimate is 0, so with sound tables that node is the goal.
    pub first_slides: Option<Vec<SlideTransition>>,
}

impl<'a, const GROUPS: usize> NodeStack<'a, GROUPS> {
    /// The search for solutions of exactly `bound` slides.
    pub fn new(start: &'a SearchStart<'a>, bound: u32) -> Self {
        let expander = Expander::new(start);
        let root = expander.root(bound);
        Self::holding(vec![root], expander, bound)
    }

    fn holding(nodes: Vec<SearchNode<GROUPS>>, expander: Expander<'a, GROUPS>, bound: u32) -> Self {
        Self { expander, bound, open: (0..nodes.len() as u32).collect(), vacant: Vec::new(), nodes }
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Hands over every second open node, and so a fair share of each depth.
    pub fn split_off_half(&mut self) -> Self {
        let mut given = Vec::new();
        for (height, place) in std::mem::take(&mut self.open).into_iter().enumerate() {
            if height % 2 == 0 {
                self.open.push(place);
            } else {
                given.push(self.nodes[place as usize]);
                self.vacant.push(place);
            }
        }
        Self::holding(given, self.expander.twin(), self.bound)
    }

    /// Searches until it has generated about `nodes`, reached the bound, or run out.
    pub fn search(&mut self, nodes: u64) -> StackProgress {
        let mut generated = 0;
        let goal = with_best_instructions(
            #[inline(always)]
            || self.expand_batches(nodes, &mut generated),
        );
        let first_slides = goal.map(|place: usize| self.expander.first_slides(&self.nodes[place]));
        StackProgress { generated, first_slides }
    }

    /// Returns the place of a node at the bound, if it makes one.
    #[inline(always)]
    fn expand_batches(&mut self, nodes: u64, generated: &mut u64) -> Option<usize> {
        while *generated < nodes && !self.open.is_empty() {
            // SAFETY: all the nodes belong. Each is the root, a copy of one that belongs here or to
            // a twin, or a child that was made below from a copy of its parent. That parent was
            // intact, since children are written only to places that were vacant before the batch.
            let batch = unsafe { self.expander.expand(&self.nodes, &self.open, BATCH) };
            *generated += batch.candidates as u64;
            self.replace_top(batch.parents_left, batch.survivors);

            // The first survivor goes on top, so the search keeps to the automaton's order.
            let nodes = &mut self.nodes[..];
            for (survivor, &place) in self.open[batch.parents_left..].iter().rev().enumerate() {
                let place = place as usize;
                nodes[place] = nodes[self.expander.origin(survivor).parent as usize];
                self.expander.make_child(survivor, &mut nodes[place]);
                if nodes[place].depth() == self.bound {
                    return Some(place);
                }
            }
        }
        None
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
