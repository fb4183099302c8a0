//! Follows entries from slide to slide, a vector of slides at a time.
//!
//! All the arrays lie in one store, so a place in any of them is an offset of 32 bits from its
//! start. A lookup reads three: the slide's step, the order that this leads to, and the entry.

use std::iter::repeat;

use super::node::Placing;
use crate::host::cpu::Lanes;
use crate::solve::tables::cell_mask::MOST_CELLS;
use crate::solve::tables::plan::{MOST_GROUPS, MOST_VIEWS, TierPlan, View};
use crate::solve::tables::segments::{SegmentIndex, SegmentStep};

/// Where the arrays of each group of some views lie in the store. The groups are numbered view by view.
pub(super) struct GroupOffsets {
    edges: u32,
    entry_bits: u32,
    /// By class: its group in each view, a byte for each.
    pub(super) groups: [u32; MOST_CELLS],
    /// By group and edge, in words: the first segment's step along the edge's image.
    first_steps: Vec<u32>,
    /// By group: its number of orders, its reorderings in half words, and its entries in words.
    orders: [u32; MOST_GROUPS],
    reorderings: [u32; MOST_GROUPS],
    entries: [u32; MOST_GROUPS],
}

impl GroupOffsets {
    /// `arrays` gives each pattern's index and entries, which lie within `store`.
    pub(super) fn new<'a>(
        plan: &TierPlan,
        views: &[View],
        store: &'a [u8],
        arrays: impl Fn(usize) -> (SegmentIndex<'a>, &'a [u32]),
    ) -> Self {
        assert!((1..=MOST_VIEWS).contains(&views.len()));
        let offset = |address: usize| (address - store.as_ptr().addr()) as u32;
        let mut offsets = Self {
            edges: plan.puzzle().edge_count() as u32,
            entry_bits: plan.entry_bits() as u32,
            groups: [0; _],
            first_steps: Vec::new(),
            orders: [0; _],
            reorderings: [0; _],
            entries: [0; _],
        };
        let groups = (0..).zip(views).flat_map(|(at, view)| view.groups.iter().zip(repeat(at)));
        for (number, (group, view)) in groups.enumerate() {
            let (index, entries) = arrays(group.pattern);
            for &class in &group.classes {
                offsets.groups[usize::from(class)] |= (number as u32) << (8 * view);
            }
            let steps = offset(index.steps.as_ptr().addr()) / 4;
            let images = plan.puzzle().edge_images(&group.symmetry);
            offsets.first_steps.extend(images.map(|edge: usize| steps + edge as u32));
            offsets.orders[number] = index.orders as u32;
            offsets.reorderings[number] = offset(index.reorderings.as_ptr().addr()) / 2;
            offsets.entries[number] = offset(entries.as_ptr().addr()) / 4;
        }
        offsets
    }

    /// The word that holds the step from `segment` along `edge`.
    ///
    /// # Safety
    /// Each `group` must be one of the views', and each `edge` one of the board's.
    #[inline(always)]
    pub(super) unsafe fn step<L: Lanes>(&self, group: L, segment: L, edge: L) -> L {
        let edges = L::splat(self.edges);
        // SAFETY: there is a first step for each group and edge.
        let first = unsafe { (group * edges + edge).gather::<4>(self.first_steps.as_ptr().cast()) };
        first + segment * edges
    }

    /// The segment that `step` leads to, and the half word that holds what it makes of the order.
    ///
    /// # Safety
    /// Each `group` must be below `GROUPS`.
    #[inline(always)]
    pub(super) unsafe fn follow<L: Lanes, const GROUPS: usize>(
        &self,
        group: L,
        step: L,
        order_and_entry: L,
    ) -> (L, L) {
        // SAFETY: the caller's promise.
        let (first, orders) = unsafe {
            (group.select::<GROUPS>(&self.reorderings), group.select::<GROUPS>(&self.orders))
        };
        let reordering = step & L::splat((1 << SegmentStep::REORDERING_BITS) - 1);
        let order = order_and_entry & L::splat(u16::MAX.into());
        (step >> L::splat(SegmentStep::REORDERING_BITS), first + reordering * orders + order)
    }

    /// The word that holds the entry for `segment` and `order`.
    ///
    /// # Safety
    /// Each `group` must be below `GROUPS`.
    #[inline(always)]
    pub(super) unsafe fn entry<L: Lanes, const GROUPS: usize>(
        &self,
        group: L,
        segment: L,
        order: L,
    ) -> L {
        // SAFETY: the caller's promise.
        let (first, orders) = unsafe {
            (group.select::<GROUPS>(&self.entries), group.select::<GROUPS>(&self.orders))
        };
        // A segment is padded to a multiple of 64 entries.
        let segment_words = (orders + L::splat(63)) >> L::splat(6) << L::splat(self.entry_bits);
        first + segment * segment_words + (order >> L::splat(6 - self.entry_bits))
    }

    /// Reads the entry for `order` out of its `word`, one slide on from the placing `before`.
    /// Returns the new order and entry, and the slack that the slide costs: 1 more than the change
    /// in the entry.
    #[inline(always)]
    pub(super) fn decode<L: Lanes>(&self, word: L, order: L, before: L) -> (L, L) {
        let (one, three, shift) = (L::splat(1), L::splat(3), L::splat(Placing::ENTRY_SHIFT));
        let code = word >> (order << L::splat(self.entry_bits - 1) & L::splat(31));
        // Where only the upper bit is kept, every slide flips the lower.
        let (is_implied, before) = (L::splat(2 - self.entry_bits), before >> shift);
        let after = (code << is_implied | (before + one) & is_implied) & three;
        (order | after << shift, (after + one - before) & three)
    }
}
