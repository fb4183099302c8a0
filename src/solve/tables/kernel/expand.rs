//! Finds the children of many nodes at once.
//!
//! A table entry is nearly always a cache miss, and a search that takes one node at a time waits
//! for each miss alone. Here all the slides out of a batch of nodes, the *candidates*, go through a
//! *round* together: a lookup in one partition, in stages that ask for what the next will read.
//! So the misses overlap. Those that are still within the bound go on to the next round. No
//! branch depends on an entry.
//!
//! Each stage is a loop over vectors. The lanes beyond the last row are padded with zeros: the first
//! node, transition, edge and group. So they too make lookups that can be made, which are ignored.

use super::columns::{Column, MOST_ROWS, ROW_NUMBERS};
use super::node::{Placing, ROOM_SHIFT, SearchNode};
use super::{TableReading, Tables};
use crate::host::cpu::{Lanes, prefetch};
use crate::solve::tables::cell_mask::MOST_CELLS;
use crate::solve::tables::plan::MOST_PARTITIONS;
use crate::solve::tables::pruning::{self, PruningState, SlideTransition};
use crate::solve::tables::small_puzzle::{BLANK, MOST_SLIDES};

/// A batch is full at this many candidates, which leaves room for the slides of any one node.
const FULL_BATCH: usize = MOST_ROWS - 1 - MOST_SLIDES;

/// A lone blank with no more slides than this has them all added at once.
const FEW_SLIDES: usize = 8;

/// The byte or the half word that comes first in memory is shifted by so much in its word.
const FIRST_BYTE: u32 = if cfg!(target_endian = "big") { 24 } else { 0 };
const FIRST_HALF: u32 = if cfg!(target_endian = "big") { 16 } else { 0 };

/// Where a trail keeps its row.
const ROW_SHIFT: u32 = 16;

/// Where a node comes from.
#[derive(Clone, Copy)]
pub(crate) struct NodeOrigin {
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

/// The candidates that no round has ruled out so far.
struct Survivors {
    /// The first word of the parent.
    parents: Column,
    edges: Column,
    /// The group of the token that moves, a byte for each partition.
    groups: Column,
    /// What is left of the parent's [agenda](SearchNode::agenda).
    agendas: Column,
    /// The slack that the slide costs, a byte for each partition.
    costs: Column,
    /// Its number as a candidate, and from [`ROW_SHIFT`] its row in the last round.
    trails: Column,
}

/// What one round finds, by its rows: a group, and that group's new placing.
#[derive(Clone, Copy)]
struct RoundResults {
    /// The survivor's trail, which tells its row in the round before.
    trails: Column,
    groups: Column,
    segments: Column,
    orders_and_entries: Column,
}

/// The working space for expanding one batch of nodes after another.
pub(super) struct Expander<'a, const GROUPS: usize> {
    start: &'a TableReading,
    tables: &'a Tables,
    automaton: &'a [SlideTransition],
    has_lone_blank: bool,
    partition_count: usize,
    /// The bits that a node's `choices` gives to each slide.
    choice_bits: u32,
    /// By candidate: the place of its parent, and that of its slide in the automaton.
    parents: Column,
    slides: Column,
    survivors: Survivors,
    /// By row: where in the store the next stage will read, and the new order.
    offsets: Column,
    orders: Column,
    rounds: [RoundResults; MOST_PARTITIONS],
}

impl<'a, const GROUPS: usize> Expander<'a, GROUPS> {
    pub(super) fn new(start: &'a TableReading) -> Box<Self> {
        const ZEROS: Column = Column::ZEROS;
        let (tables, plan) = (start.tables(), start.tables().plan());
        assert!(plan.groups().len() <= GROUPS);
        Box::new(Self {
            start,
            tables,
            automaton: tables.automaton(),
            has_lone_blank: plan.puzzle().lone_blank().is_some(),
            partition_count: plan.partition_count(),
            choice_bits: pruning::most_choices(plan.puzzle()).next_power_of_two().ilog2().max(1),
            parents: ZEROS,
            slides: ZEROS,
            survivors: Survivors {
                parents: ZEROS,
                edges: ZEROS,
                groups: ZEROS,
                agendas: ZEROS,
                costs: ZEROS,
                trails: ZEROS,
            },
            offsets: ZEROS,
            orders: ZEROS,
            rounds: [RoundResults {
                trails: ZEROS,
                groups: ZEROS,
                segments: ZEROS,
                orders_and_entries: ZEROS,
            }; _],
        })
    }

    /// Another with the same start, to which the same nodes belong.
    pub(super) fn twin(&self) -> Box<Self> {
        Self::new(self.start)
    }

    pub(super) fn partition_count(&self) -> usize {
        self.partition_count
    }

    /// The start of a search for solutions of at most `bound` slides, unless the estimate is more.
    pub(super) fn root(&self, bound: u32) -> Option<SearchNode<GROUPS>> {
        let start = self.start;
        let mut placings = [Placing::default(); GROUPS];
        placings[..start.placings().len()].copy_from_slice(start.placings());
        let mut slack = [SearchNode::<GROUPS>::ENDLESS; _];
        for (slack, &estimate) in slack.iter_mut().zip(start.estimates()) {
            *slack = bound.checked_sub(estimate)?;
        }
        let (classes, state) = (*start.classes(), self.root_state());
        Some(SearchNode { classes, placings, slack, state, depth: 0, choices: 0 })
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

    /// Takes `parents` from the end until they have `wanted` candidates or a full batch, and finds
    /// the survivors. Those keep the order in which they were taken.
    ///
    /// # Safety
    /// All of `nodes` must belong to this expander.
    #[inline(always)]
    pub(super) unsafe fn expand<L: Lanes>(
        &mut self,
        nodes: &[SearchNode<GROUPS>],
        parents: &[u32],
        wanted: usize,
    ) -> BatchCounts {
        assert!(nodes.len() <= SearchNode::<GROUPS>::MOST);
        let (mut parents_left, mut candidates) = (parents.len(), 0);
        while parents_left > 0 && candidates < wanted.min(FULL_BATCH) {
            parents_left -= 1;
            let parent = parents[parents_left];
            candidates = self.add_candidates(&nodes[parent as usize], parent, candidates);
        }
        let (mut survivors, nodes) = (candidates, nodes.as_ptr().cast());
        // SAFETY: the candidates have just been made from these nodes. Each call is given the rows
        // that the one before it has left.
        unsafe {
            self.find_movers::<L>(nodes, candidates);
            for round in 0..self.partition_count.min(MOST_PARTITIONS) {
                self.locate_entries::<L>(nodes, round, survivors);
                survivors = self.keep_those_with_slack::<L>(round, survivors);
            }
        }
        BatchCounts { parents_left, candidates, survivors }
    }

    /// Adds the legal slides that the automaton allows from `node` to so many `candidates`, and
    /// returns how many there then are.
    #[inline(always)]
    fn add_candidates(
        &mut self,
        node: &SearchNode<GROUPS>,
        parent: u32,
        mut candidates: usize,
    ) -> usize {
        let (state, agenda) = (node.state, node.agenda());
        if self.has_lone_blank && state.count() <= FEW_SLIDES {
            // All are legal, and writing a fixed number is faster than counting them out.
            let slides = &mut self.slides.window_mut(candidates)[..FEW_SLIDES];
            for (slide, place) in slides.iter_mut().zip(state.first() as u32..) {
                *slide = place;
            }
            self.parents.window_mut(candidates)[..FEW_SLIDES].fill(parent);
            self.survivors.agendas.window_mut(candidates)[..FEW_SLIDES].fill(agenda);
            return candidates + state.count();
        }
        let is_blank = |cell: u8| node.classes[usize::from(cell) % MOST_CELLS] == BLANK;
        for (place, slide) in state.transitions().zip(&self.automaton[state.transitions()]) {
            // An illegal slide is overwritten by the next, which spares a branch.
            self.slides.window_mut(candidates)[0] = place as u32;
            self.parents.window_mut(candidates)[0] = parent;
            self.survivors.agendas.window_mut(candidates)[0] = agenda;
            candidates += usize::from(is_blank(slide.to) & !is_blank(slide.from));
        }
        candidates
    }

    /// Makes every candidate a survivor, with its edge and the groups of the token that it moves.
    ///
    /// # Safety
    /// `nodes` must be those from which the candidates were made.
    #[inline(always)]
    unsafe fn find_movers<L: Lanes>(&mut self, nodes: *const u8, candidates: usize) {
        let survivors = &mut self.survivors;
        for column in [&mut self.parents, &mut self.slides, &mut survivors.agendas] {
            column.store(candidates, L::splat(0));
        }
        let edges = self.tables.plan().puzzle().edge_numbers().as_ptr().cast();
        let groups = self.tables.offsets().groups.as_ptr().cast();
        let cell_at = |word: L, byte: u32| {
            word >> L::splat(FIRST_BYTE ^ (8 * byte)) & L::splat(MOST_CELLS as u32 - 1)
        };
        for row in rows::<L>(candidates) {
            let parent = self.parents.load::<L>(row) * L::splat(SearchNode::<GROUPS>::WORDS);
            // SAFETY: a state's transitions lie within the automaton, and begin with their two
            // cells. Whatever those are, each has a class, and the pair has an edge.
            unsafe {
                let slide = self.slides.load::<L>(row).gather::<8>(self.automaton.as_ptr().cast());
                let (from, to) = (cell_at(slide, 0), cell_at(slide, 1));
                let class = cell_at(((parent << L::splat(2)) + from).gather::<1>(nodes), 0);
                survivors.groups.store(row, class.gather::<4>(groups));
                let pair = to * L::splat(MOST_CELLS as u32) + from;
                survivors.edges.store(row, pair.gather::<4>(edges));
            }
            survivors.parents.store(row, parent);
            survivors.costs.store(row, L::splat(0));
            survivors.trails.store(row, ROW_NUMBERS.load::<L>(row));
        }
    }

    /// Finds and prefetches the entries of so many survivors, each in the next partition on its
    /// agenda.
    ///
    /// # Safety
    /// `nodes` must be those from which the candidates were made, and `count` the survivors.
    #[inline(always)]
    unsafe fn locate_entries<L: Lanes>(&mut self, nodes: *const u8, round: usize, count: usize) {
        let (store, layout) = (self.tables.bytes().as_ptr(), self.tables.offsets());
        let Self { survivors, offsets, orders, .. } = self;
        let RoundResults { groups, segments, orders_and_entries, .. } = &mut self.rounds[round];
        for row in rows::<L>(count) {
            let partition = survivors.agendas.load::<L>(row) & L::splat((1 << ROOM_SHIFT) - 1);
            let group = survivors.groups.load::<L>(row) >> partition & L::splat(0xff);
            let placing = survivors.parents.load::<L>(row)
                + L::splat(SearchNode::<GROUPS>::PLACINGS)
                + group
                + group;
            // SAFETY: each byte of `groups` is one of the plan's, and so below `GROUPS`.
            unsafe {
                let segment = placing.gather::<4>(nodes);
                offsets.store(row, layout.step(group, segment, survivors.edges.load(row)));
                orders_and_entries.store(row, (placing + L::splat(1)).gather::<4>(nodes));
            }
            groups.store(row, group);
            L::prefetch::<4>(offsets.window(row), store);
        }
        for row in rows::<L>(count) {
            // SAFETY: the placing is valid, so its segment has a step for each edge.
            let (segment, order) = unsafe {
                let step = offsets.load::<L>(row).gather::<4>(store);
                layout.follow::<L, GROUPS>(groups.load(row), step, orders_and_entries.load(row))
            };
            segments.store(row, segment);
            offsets.store(row, order);
        }
        for row in rows::<L>(count) {
            // SAFETY: every step has a reordering that takes each order to an order, and the store
            // goes on beyond the last.
            unsafe {
                let word = offsets.load::<L>(row).gather::<2>(store);
                let order = word >> L::splat(FIRST_HALF) & L::splat(u16::MAX.into());
                orders.store(row, order);
                offsets.store(
                    row,
                    layout.entry::<L, GROUPS>(groups.load(row), segments.load(row), order),
                );
            }
            L::prefetch::<4>(offsets.window(row), store);
        }
    }

    /// Reads the located entries, and returns how many survivors are still within the bound.
    ///
    /// # Safety
    /// [`Self::locate_entries`] must just have been given the same `round` and `count`.
    #[inline(always)]
    unsafe fn keep_those_with_slack<L: Lanes>(&mut self, round: usize, count: usize) -> usize {
        let (store, layout) = (self.tables.bytes().as_ptr(), self.tables.offsets());
        let Survivors { parents, edges, groups, agendas, costs, trails } = &mut self.survivors;
        let RoundResults { trails: earlier, orders_and_entries: placings, .. } =
            &mut self.rounds[round];
        for row in rows::<L>(count) {
            // SAFETY: every step has a segment of its table, which has an entry for each order.
            let word = unsafe { self.offsets.load::<L>(row).gather::<4>(store) };
            let (placing, cost) = layout.decode(word, self.orders.load(row), placings.load(row));
            placings.store(row, placing);
            self.offsets.store(row, cost);
        }
        let mut kept = 0;
        for row in rows::<L>(count) {
            let (agenda, cost) = (agendas.load::<L>(row), self.offsets.load::<L>(row));
            let number = ROW_NUMBERS.load::<L>(row);
            let is_kept = cost.at_most(agenda >> L::splat(ROOM_SHIFT) & L::splat(3))
                & number.at_most(L::splat(count as u32 - 1));
            let cost = costs.load::<L>(row) | cost << (agenda & L::splat((1 << ROOM_SHIFT) - 1));
            let trail = trails.load::<L>(row);
            earlier.store(row, trail);
            let trail = trail & L::splat((1 << ROW_SHIFT) - 1) | number << L::splat(ROW_SHIFT);
            costs.store(kept, cost.compress(is_kept));
            trails.store(kept, trail.compress(is_kept));
            if round + 1 < self.partition_count {
                agendas.store(kept, (agenda >> L::splat(8)).compress(is_kept));
                parents.store(kept, parents.load::<L>(row).compress(is_kept));
                edges.store(kept, edges.load::<L>(row).compress(is_kept));
                groups.store(kept, groups.load::<L>(row).compress(is_kept));
            }
            kept += is_kept.count_ones() as usize;
        }
        for column in [parents, edges, groups, agendas] {
            column.store(kept, L::splat(0));
        }
        kept
    }

    /// A survivor's number as a candidate.
    #[inline(always)]
    fn candidate(&self, survivor: usize) -> usize {
        (self.survivors.trails[survivor] & ((1 << ROW_SHIFT) - 1)) as usize
    }

    /// The place of a survivor's parent.
    #[inline(always)]
    pub(super) fn parent(&self, survivor: usize) -> u32 {
        self.parents[self.candidate(survivor)]
    }

    #[inline(always)]
    pub(super) fn origin(&self, survivor: usize) -> NodeOrigin {
        let slide = self.slides[self.candidate(survivor)];
        NodeOrigin { parent: self.parent(survivor), slide: self.automaton[slide as usize] }
    }

    /// The slack that a survivor's slide costs, summed over the partitions.
    pub(super) fn total_cost(&self, survivor: usize) -> u32 {
        self.survivors.costs[survivor].to_le_bytes().into_iter().map(u32::from).sum()
    }

    /// Turns `node` into a survivor of the last batch. The result belongs to this expander only if
    /// `node` is a copy of the survivor's parent, as that was when it was expanded.
    #[inline(always)]
    pub(super) fn make_child(&self, survivor: usize, node: &mut SearchNode<GROUPS>) {
        let SlideTransition { from, to, choice, next } = self.origin(survivor).slide;
        prefetch(self.automaton.as_ptr().wrapping_add(next.first()));
        let class = std::mem::replace(&mut node.classes[usize::from(from) % MOST_CELLS], BLANK);
        node.classes[usize::from(to) % MOST_CELLS] = class;
        let mut trail = self.survivors.trails[survivor];
        let costs = self.survivors.costs[survivor].to_le_bytes();
        for results in self.rounds.iter().take(self.partition_count).rev() {
            let row = (trail >> ROW_SHIFT) as usize;
            trail = results.trails[row];
            node.placings[results.groups[row] as usize] = Placing {
                segment: results.segments[row],
                order_and_entry: results.orders_and_entries[row],
            };
        }
        for (slack, cost) in node.slack.iter_mut().zip(costs) {
            *slack -= u32::from(cost);
        }
        node.choices |= u64::from(choice).unbounded_shl(node.depth * self.choice_bits);
        node.state = next;
        node.depth += 1;
    }
}

/// The first row of each vector, for so many rows.
#[inline(always)]
fn rows<L: Lanes>(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(L::WIDTH)).map(|vector: usize| vector * L::WIDTH)
}
