//! The rule by which two searches, one from each end, share the solutions of a pass between them.
//!
//! Both have the same views: some of the way to the goal, and some of the way to the start. For each
//! search, those of the way to where it is going lie *ahead*, and the others *behind*. The slack of a view
//! behind is the bound, less the depth, *plus* the estimate. A slide changes an estimate by at most 1, so no
//! slack ever grows along a path. Nor, then, does a node's *score*: its least slack ahead plus its greatest
//! slack behind.
//!
//! Take the position halfway along a solution. The estimates cancel in the sum of its two scores, and its
//! two depths add up to the bound, so that sum is twice the bound. Give the searches *floors* that add up
//! to one more than that. Then one of the two scores reaches its floor, and so do the scores of all the
//! nodes before it in that search. So up to halfway, each search may drop the nodes below its floor. Beyond,
//! it goes on as plain IDA*, but few nodes get that far.
//!
//! The score is the priority of the bidirectional searches BAE* (Sadhukhan, 2013) and DIBBS (Sewell and
//! Jacobson, 2021). They store their nodes in order to meet. These two searches never meet, and store none.
//!
//! The pruning automaton starts afresh at halfway. Otherwise it might drop a solution for an equal one
//! with another halfway position, which the other search drops in turn.

use std::array;

use crate::solve::tables::plan::MOST_VIEWS;

type ByView = [u32; MOST_VIEWS];

/// What one of the two searches asks of its nodes.
#[derive(Clone, Copy)]
pub(crate) struct Halfway {
    pub(super) depth: u32,
    floor: u32,
    /// All ones for a view behind, and else 0. Those come after the views ahead.
    behind: ByView,
}

impl Halfway {
    /// The rules for the search from the start, which has `floor`, and for that from the goal, given how many
    /// views there are of each way.
    pub(crate) fn pair(bound: u32, floor: u32, [to_goal, to_start]: [usize; 2]) -> [Self; 2] {
        let rule = |depth: u32, floor: u32, ahead: usize| {
            let is_behind = |view: usize| (ahead..to_goal + to_start).contains(&view);
            let behind = array::from_fn(|view| if is_behind(view) { u32::MAX } else { 0 });
            Self { depth, floor, behind }
        };
        let other_floor = (2 * bound + 1).saturating_sub(floor);
        [rule(bound / 2, floor, to_goal), rule(bound - bound / 2, other_floor, to_start)]
    }

    /// The same rule, for a search that begins so many slides further on.
    pub(super) fn after(self, slides: usize) -> Self {
        Self { depth: self.depth.saturating_sub(slides as u32), ..self }
    }

    pub(super) fn views_ahead(&self) -> usize {
        self.behind.iter().take_while(|&&mask| mask == 0).count()
    }

    /// Whether a node at `depth` may have a child with these `slacks`.
    #[inline(always)]
    pub(super) fn admits_child(&self, depth: u32, slacks: ByView) -> bool {
        self.only_ahead(slacks).into_iter().fold(u32::MAX, u32::min) >= self.needed(depth, slacks)
    }

    /// By view: the most that a slide from a node may cost. No view behind rules out a slide by itself.
    #[inline(always)]
    pub(super) fn rooms(&self, depth: u32, slacks: ByView) -> ByView {
        let needed = self.needed(depth, slacks);
        self.only_ahead(slacks).map(|slack| slack.saturating_sub(needed))
    }

    /// `slacks`, with those behind made endless.
    #[inline(always)]
    fn only_ahead(&self, slacks: ByView) -> ByView {
        array::from_fn(|view| slacks[view] | self.behind[view])
    }

    /// The least slack ahead that a child of a node at `depth` needs, if it has these slacks behind.
    #[inline(always)]
    fn needed(&self, depth: u32, slacks: ByView) -> u32 {
        let behind: ByView = array::from_fn(|view| slacks[view] & self.behind[view]);
        let floor = if depth < self.depth { self.floor } else { 0 };
        floor.saturating_sub(behind.into_iter().fold(0, u32::max))
    }
}
