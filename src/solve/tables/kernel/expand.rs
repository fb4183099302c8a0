//! Finds the children of many nodes at once.
//!
//! A table entry is nearly always a cache miss, and a search that takes one node at a time waits
//! for each miss alone. Here all the slides out of a batch of nodes, the *candidates*, first ask
//! for their entries in one partition, and only then read them, so the misses overlap. Those that
//! survive go on to the next partition. No branch depends on an entry.
//!
//! An index that is taken modulo the length of its array is below it anyway. That only spares the
//! bounds check.

use super::SearchStart;
use super::lookup::{EntryDecoder, GroupLookup, LocatedEntry, PendingEntry, Placing};
use crate::host::cpu::prefetch;
use crate::solve::tables::cell_mask::{ByCell, MOST_CELLS};
use crate::solve::tables::plan::MOST_PARTITIONS;
use crate::solve::tables::pruning::{self, PADDING, PruningState, SlideTransition};
use crate::solve::tables::small_puzzle::{BLANK, MOST_SLIDES};

/// Candidates are numbered by a byte, so indexing by one needs no check.
const CAPACITY: usize = 256;

/// A batch is full at this many candidates, which leaves room for the slides of any one node.
pub(super) const FULL_BATCH: usize = CAPACITY - 1 - MOST_SLIDES;

/// How many candidates ahead a segment and an order are prefetched.
const PREFETCH_DISTANCE: usize = 8;

/// A position with all that is needed to search on from it. `GROUPS` is at least the plan's.
///
/// A node *belongs* to an [`Expander`] if it is its [root](Expander::root), or if the expander has
/// [made](Expander::make_child) it from a node that belongs. Such a node has the puzzle's tokens,
/// its placings are valid and agree with its classes, and its state is that of its blank's cell.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct SearchNode<const GROUPS: usize> {
    classes: ByCell,
    placings: [Placing; GROUPS],
    /// By partition: the bound, less the depth and the partition's estimate.
    slack: [i32; MOST_PARTITIONS],
    state: PruningState,
    depth: u32,
    /// The choice of transition at each of the first slides, as many as fit.
    choices: u64,
}

impl<const GROUPS: usize> SearchNode<GROUPS> {
    pub(super) fn classes(&self) -> &ByCell {
        &self.classes
    }

    #[inline(always)]
    pub(super) fn depth(&self) -> u32 {
        self.depth
    }
}

/// Where a node comes from.
#[derive(Clone, Copy)]
pub struct NodeOrigin {
    pub parent: u32,
    pub slide: SlideTransition,
}

/// What came of one batch.
pub(super) struct BatchCounts {
    /// The parents that did not fit, and are still to be expanded.
    pub(super) parents_left: usize,
    pub(super) candidates: usize,
    /// The candidates that no partition ruled out.
    pub(super) survivors: usize,
}

/// What a candidate changes in one partition.
#[derive(Clone, Copy, Default)]
struct GroupUpdate {
    placing: Placing,
    slack: i32,
}

/// One partition's share of the working space.
struct PartitionSpace<'a> {
    /// By class: the lookup of its group.
    lookups: [&'a GroupLookup<'a>; MOST_CELLS],
    /// By candidate.
    updates: [GroupUpdate; CAPACITY],
    /// By candidate: the group whose token it moves.
    groups: [u8; CAPACITY],
}

/// The working space for expanding one batch of nodes after another.
pub(super) struct Expander<'a, const GROUPS: usize> {
    start: &'a SearchStart<'a>,
    automaton: &'a [SlideTransition],
    has_lone_blank: bool,
    /// The bits that a node's `choices` gives to each slide.
    choice_bits: u32,
    decoder: EntryDecoder,
    partitions: Vec<PartitionSpace<'a>>,
    /// By candidate, of which there are `candidates`.
    parents: [u32; CAPACITY + PADDING],
    slides: [SlideTransition; CAPACITY + PADDING],
    candidates: u8,
    /// The candidates that no partition has ruled out so far, and beside each its entry.
    survivors: [u8; CAPACITY],
    pending: [PendingEntry<'a>; CAPACITY],
    located: [LocatedEntry<'a>; CAPACITY],
}

impl<'a, const GROUPS: usize> Expander<'a, GROUPS> {
    pub(super) fn new(start: &'a SearchStart<'a>) -> Self {
        let plan = start.tables().plan();
        assert!(plan.groups().len() <= GROUPS);
        let empty_space = || PartitionSpace {
            lookups: [&start.lookups()[0]; MOST_CELLS],
            updates: [GroupUpdate::default(); CAPACITY],
            groups: [0; CAPACITY],
        };
        let mut partitions: Vec<PartitionSpace> =
            std::iter::repeat_with(empty_space).take(plan.partition_count()).collect();
        for (group, lookup) in plan.groups().iter().zip(start.lookups()) {
            for &class in &group.classes {
                partitions[group.partition].lookups[usize::from(class)] = lookup;
            }
        }
        Self {
            start,
            automaton: start.tables().automaton(),
            has_lone_blank: plan.puzzle().lone_blank().is_some(),
            choice_bits: pruning::most_choices(plan.puzzle()).next_power_of_two().ilog2().max(1),
            decoder: EntryDecoder::new(plan.entry_bits()),
            partitions,
            parents: [0; CAPACITY + PADDING],
            slides: [SlideTransition::default(); CAPACITY + PADDING],
            candidates: 0,
            survivors: [0; CAPACITY],
            pending: [PendingEntry::UNUSED; CAPACITY],
            located: [LocatedEntry::UNUSED; CAPACITY],
        }
    }

    /// Another with the same start, to which the same nodes belong.
    pub(super) fn twin(&self) -> Self {
        Self::new(self.start)
    }

    /// The start of a search for solutions of at most `bound` slides.
    pub(super) fn root(&self, bound: u32) -> SearchNode<GROUPS> {
        let start = self.start;
        let mut placings = [Placing::default(); GROUPS];
        placings[..start.placings().len()].copy_from_slice(start.placings());
        SearchNode {
            classes: *start.classes(),
            placings,
            slack: start.estimates().map(|estimate: u32| bound as i32 - estimate as i32),
            state: self.root_state(),
            depth: 0,
            choices: 0,
        }
    }

    fn root_state(&self) -> PruningState {
        let first_blank = self.start.classes().iter().take_while(|&&class: &&u8| class != BLANK);
        PruningState::start(self.automaton, first_blank.count())
    }

    /// The first slides on the way from the root to `node`: as many as it remembers.
    pub(super) fn first_slides(&self, node: &SearchNode<GROUPS>) -> Vec<SlideTransition> {
        let bits = self.choice_bits;
        let mut state = self.root_state();
        let follow = |depth: u32| {
            let choice = node.choices >> (depth * bits) & ((1 << bits) - 1);
            let transition = self.automaton[state.first() + choice as usize];
            state = transition.next;
            transition
        };
        (0..node.depth.min(u64::BITS / bits)).map(follow).collect()
    }

    /// Takes `parents` from the end until they have `wanted` candidates, and finds the survivors.
    /// Those keep the order in which they were taken.
    ///
    /// # Safety
    /// Each of `parents` must number one of `nodes` that belongs to this expander.
    #[inline(always)]
    pub(super) unsafe fn expand(
        &mut self,
        nodes: &[SearchNode<GROUPS>],
        parents: &[u32],
        wanted: usize,
    ) -> BatchCounts {
        let mut parents_left = parents.len();
        self.candidates = 0;
        while parents_left > 0 && usize::from(self.candidates) < wanted.min(FULL_BATCH) {
            parents_left -= 1;
            let parent = parents[parents_left];
            self.add_candidates(&nodes[parent as usize], parent);
        }
        let mut survivors = usize::from(self.candidates);
        self.survivors = std::array::from_fn(|candidate: usize| candidate as u8);
        for partition in 0..self.partitions.len().min(MOST_PARTITIONS) {
            // SAFETY: the candidates have just been made from these nodes.
            unsafe { self.locate_entries(nodes, partition, survivors) };
            survivors = self.keep_those_with_slack(partition, survivors);
        }
        BatchCounts { parents_left, candidates: self.candidates.into(), survivors }
    }

    /// Adds the legal slides that the automaton allows from `node`.
    #[inline(always)]
    fn add_candidates(&mut self, node: &SearchNode<GROUPS>, parent: u32) {
        let state = node.state;
        let mut candidates = self.candidates;
        if self.has_lone_blank && state.count() <= PADDING {
            // All are legal, and copying a fixed number is faster than counting them out.
            let places = usize::from(candidates)..usize::from(candidates) + PADDING;
            let padded = &self.automaton[state.first()..state.first() + PADDING];
            self.slides[places.clone()].copy_from_slice(padded);
            self.parents[places].fill(parent);
            candidates += state.count() as u8;
        } else {
            let is_blank = |cell: u8| node.classes[usize::from(cell) % MOST_CELLS] == BLANK;
            for &slide in &self.automaton[state.transitions()] {
                // An illegal slide is overwritten by the next, which spares a branch.
                self.slides[usize::from(candidates)] = slide;
                self.parents[usize::from(candidates)] = parent;
                candidates += u8::from(is_blank(slide.to) & !is_blank(slide.from));
            }
        }
        self.candidates = candidates;
    }

    /// Finds and prefetches the survivors' entries in one partition.
    ///
    /// # Safety
    /// `nodes` must be those from which [`Self::expand`] has made the candidates.
    #[inline(always)]
    unsafe fn locate_entries(
        &mut self,
        nodes: &[SearchNode<GROUPS>],
        partition: usize,
        survivors: usize,
    ) {
        let PartitionSpace { lookups, updates, groups } = &mut self.partitions[partition];
        let mut locate = |updates: &mut [GroupUpdate; CAPACITY],
                          pending: &[PendingEntry<'a>; CAPACITY],
                          survivor: usize| {
            let survivor = survivor % CAPACITY;
            let placing = &mut updates[usize::from(self.survivors[survivor])].placing;
            (placing.order, self.located[survivor]) = pending[survivor].locate();
        };
        for survivor in 0..survivors {
            let candidate = usize::from(self.survivors[survivor]);
            let slide = &self.slides[candidate];
            let update = &mut updates[candidate];
            // SAFETY: `expand` has indexed `nodes` by this parent, which belongs. The automaton is
            // well formed, so the slide is along an edge, from a token to a blank. The token's
            // class has a group in each partition, whose number is below `GROUPS`, and whose valid
            // placing occupies the image of `from` but not that of `to`.
            unsafe {
                let node = nodes.get_unchecked(self.parents[candidate] as usize);
                let class = *node.classes.get_unchecked(usize::from(slide.from));
                let lookup = *lookups.get_unchecked(usize::from(class));
                let placing = node.placings.get_unchecked(lookup.group);
                update.placing.entry = placing.entry;
                update.slack = node.slack[partition];
                groups[candidate] = lookup.group as u8;
                (update.placing.occupied, self.pending[survivor]) =
                    lookup.slide(placing, slide.from, slide.to);
            }
            if let Some(earlier) = survivor.checked_sub(PREFETCH_DISTANCE) {
                locate(updates, &self.pending, earlier);
            }
        }
        for survivor in survivors.saturating_sub(PREFETCH_DISTANCE)..survivors {
            locate(updates, &self.pending, survivor);
        }
    }

    /// Reads the located entries, and returns how many survivors are still within the bound.
    #[inline(always)]
    fn keep_those_with_slack(&mut self, partition: usize, survivors: usize) -> usize {
        let updates = &mut self.partitions[partition].updates;
        let mut kept: u8 = 0;
        for survivor in 0..survivors {
            let candidate = self.survivors[survivor];
            let GroupUpdate { placing, slack } = &mut updates[usize::from(candidate)];
            let change = self.decoder.change(placing.entry, self.located[survivor]);
            placing.entry = placing.entry.wrapping_add_signed(change.into());
            *slack -= 1 + i32::from(change);
            self.survivors[usize::from(kept)] = candidate;
            kept += u8::from(*slack >= 0);
        }
        kept.into()
    }

    #[inline(always)]
    pub(super) fn origin(&self, survivor: usize) -> NodeOrigin {
        let candidate = usize::from(self.survivors[survivor % CAPACITY]);
        NodeOrigin { parent: self.parents[candidate], slide: self.slides[candidate] }
    }

    /// A survivor's slack, summed over the partitions.
    pub(super) fn total_slack(&self, survivor: usize) -> i32 {
        let candidate = usize::from(self.survivors[survivor]);
        self.partitions.iter().map(|space: &PartitionSpace| space.updates[candidate].slack).sum()
    }

    /// Turns `node` into a survivor of the last batch. The result belongs to this expander only if
    /// `node` is a copy of the survivor's parent, as that was when it was expanded.
    #[inline(always)]
    pub(super) fn make_child(&self, survivor: usize, node: &mut SearchNode<GROUPS>) {
        let candidate = usize::from(self.survivors[survivor % CAPACITY]);
        let SlideTransition { from, to, choice, next } = self.slides[candidate];
        prefetch(self.automaton.as_ptr().wrapping_add(next.first()));
        let class = std::mem::replace(&mut node.classes[usize::from(from) % MOST_CELLS], BLANK);
        node.classes[usize::from(to) % MOST_CELLS] = class;
        for partition in 0..self.partitions.len().min(MOST_PARTITIONS) {
            let PartitionSpace { updates, groups, .. } = &self.partitions[partition];
            node.placings[usize::from(groups[candidate])] = updates[candidate].placing;
            node.slack[partition] = updates[candidate].slack;
        }
        node.choices |= u64::from(choice).unbounded_shl(node.depth * self.choice_bits);
        node.state = next;
        node.depth += 1;
    }
}
