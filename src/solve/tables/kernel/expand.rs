//! Finds the children of many nodes at once.
//!
//! A table entry is nearly always a cache miss, and a search that takes one node at a time waits
//! for each miss alone. Here all the slides out of a batch of nodes, the *candidates*, go through a
//! *round* together: a lookup in one view, in stages that ask for what the next will read.
//! So the misses overlap. Those that are still within the bound go on to the next round. No
//! branch depends on an entry.
//!
//! Each stage is a loop over vectors. The lanes beyond the last row are padded with zeros: the first
//! node, transition, edge and group. So they too make lookups that can be made, which are ignored.

use std::hint::cold_path;

use super::columns::{Column, MOST_ROWS, ROW_NUMBERS};
use super::halfway::Halfway;
use super::lookup::GroupOffsets;
use super::node::{Placing, ROOM_SHIFT, SearchNode, agenda};
use super::{TableReading, Tables};
use crate::host::cpu::{Lanes, prefetch};
use crate::solve::tables::cell_mask::MOST_CELLS;
use crate::solve::tables::plan::MOST_VIEWS;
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
    /// The candidates that no view ruled out.
    pub(super) survivors: usize,
}

/// The candidates that no round has ruled out so far.
struct Survivors {
    /// The first word of the parent.
    parents: Column,
    edges: Column,
    /// The group of the token that moves, a byte for each view.
    groups: Column,
    /// What is left of the parent's [`agenda`].
    agendas: Column,
    /// The slack that the slide costs, a byte for each view.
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
    layout: &'a GroupOffsets,
    halfway: Option<Halfway>,
    /// The depth at which the automaton starts afresh, or 0.
    restart_depth: u32,
    views_ahead: usize,
    automaton: &'a [SlideTransition],
    has_lone_blank: bool,
    view_count: usize,
    /// The bits that a node's `choices` gives to each slide.
    choice_bits: u32,
    /// By candidate: the place of its parent, and that of its slide in the automaton.
    parents: Column,
    slides: Column,
    survivors: Survivors,
    /// By row: where in the store the next stage will read, and the new order.
    offsets: Column,
    orders: Column,
    rounds: [RoundResults; MOST_VIEWS],
}

impl<'a, const GROUPS: usize> Expander<'a, GROUPS> {
    pub(super) fn new(start: &'a TableReading) -> Box<Self> {
        const ZEROS: Column = Column::ZEROS;
        let (tables, plan) = (start.tables(), start.tables().plan());
        assert!(start.group_count() <= GROUPS);
        Box::new(Self {
            start,
            tables,
            layout: start.offsets(),
            halfway: start.halfway(),
            restart_depth: start.halfway().map_or(0, |halfway| halfway.depth),
            views_ahead: start.views_ahead(),
            automaton: tables.automaton(),
            has_lone_blank: plan.puzzle().lone_blank().is_some(),
            view_count: start.estimates().len(),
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

    pub(super) fn view_count(&self) -> usize {
        self.view_count
    }

    /// The start of a search for solutions of at most `bound` slides, unless the estimate is more.
    pub(super) fn root(&self, bound: u32) -> Option<SearchNode<GROUPS>> {
        let start = self.start;
        let mut placings = [Placing::default(); GROUPS];
        placings[..start.placings().len()].copy_from_slice(start.placings());
        let mut slack = [SearchNode::<GROUPS>::ENDLESS; _];
        for (view, &estimate) in start.estimates().iter().enumerate() {
            let is_ahead = view < self.views_ahead;
            slack[view] = if is_ahead { bound.checked_sub(estimate)? } else { bound + estimate };
        }
        let (classes, state) = (*start.classes(), self.root_state());
        Some(SearchNode { classes, placings, slack, state, depth: 0, choices: 0 })
    }

    fn root_state(&self) -> PruningState {
        let first_blank = self.start.classes().iter().take_while(|&&class: &&u8| class != BLANK);
        PruningState::start(self.automaton, first_blank.count())
    }

    /// The state in which a slide to `depth` leaves the automaton.
    #[inline(always)]
    fn state_after(&self, slide: SlideTransition, depth: u32) -> PruningState {
        if depth == self.restart_depth {
            cold_path();
            return PruningState::start(self.automaton, slide.from.into());
        }
        slide.next
    }

    /// The first slides on the way from the root to `node`: as many as it remembers.
    pub(super) fn first_slides(&self, node: &SearchNode<GROUPS>) -> Vec<SlideTransition> {
        let bits = self.choice_bits;
        let mut state = self.root_state();
        let follow = |depth: u32| {
            let choice = node.choices >> (depth * bits) & ((1 << bits) - 1);
            let transition = self.automaton[state.first() + choice as usize];
            state = self.state_after(transition, depth + 1);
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
        let (parents_left, candidates) = match self.halfway {
            None => self.take_parents(nodes, parents, wanted, |node| node.slack),
            Some(rule) => {
                self.take_parents(nodes, parents, wanted, |node| rule.rooms(node.depth, node.slack))
            }
        };
        let (mut survivors, first_node) = (candidates, nodes.as_ptr().cast());
        // SAFETY: the candidates have just been made from these nodes. Each call is given the rows
        // that the one before it has left.
        unsafe {
            self.find_movers::<L>(first_node, candidates);
            for round in 0..self.view_count.min(MOST_VIEWS) {
                self.locate_entries::<L>(first_node, round, survivors);
                survivors = self.keep_those_with_slack::<L>(round, survivors);
            }
        }
        if let Some(halfway) = self.halfway {
            survivors = self.keep_those_admitted(nodes, halfway, survivors);
        }
        BatchCounts { parents_left, candidates, survivors }
    }

    /// Returns how many `parents` are left, and the candidates of those taken. `rooms` says how much a slide
    /// from a node may cost in each view.
    #[inline(always)]
    fn take_parents(
        &mut self,
        nodes: &[SearchNode<GROUPS>],
        parents: &[u32],
        wanted: usize,
        rooms: impl Fn(&SearchNode<GROUPS>) -> [u32; MOST_VIEWS],
    ) -> (usize, usize) {
        let (mut parents_left, mut candidates) = (parents.len(), 0);
        while parents_left > 0 && candidates < wanted.min(FULL_BATCH) {
            parents_left -= 1;
            let parent = parents[parents_left];
            let node = &nodes[parent as usize];
            candidates = self.add_candidates(node, parent, agenda(rooms(node)), candidates);
        }
        (parents_left, candidates)
    }

    /// Adds the legal slides that the automaton allows from `node` to so many `candidates`, and
    /// returns how many there then are.
    #[inline(always)]
    fn add_candidates(
        &mut self,
        node: &SearchNode<GROUPS>,
        parent: u32,
        agenda: u32,
        mut candidates: usize,
    ) -> usize {
        let state = node.state;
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
        let groups = self.layout.groups.as_ptr().cast();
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

    /// Finds and prefetches the entries of so many survivors, each in the next view on its
    /// agenda.
    ///
    /// # Safety
    /// `nodes` must be those from which the candidates were made, and `count` the survivors.
    #[inline(always)]
    unsafe fn locate_entries<L: Lanes>(&mut self, nodes: *const u8, round: usize, count: usize) {
        let (store, layout) = (self.tables.bytes().as_ptr(), self.layout);
        let Self { survivors, offsets, orders, .. } = self;
        let RoundResults { groups, segments, orders_and_entries, .. } = &mut self.rounds[round];
        for row in rows::<L>(count) {
            let view = survivors.agendas.load::<L>(row) & L::splat((1 << ROOM_SHIFT) - 1);
            let group = survivors.groups.load::<L>(row) >> view & L::splat(0xff);
            let placing = survivors.parents.load::<L>(row)
                + L::splat(SearchNode::<GROUPS>::PLACINGS)
                + group
                + group;
            // SAFETY: each byte of `groups` is one of the reading's, and so below `GROUPS`.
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
        let (store, layout) = (self.tables.bytes().as_ptr(), self.layout);
        // The views behind have the most room, so their rounds come last.
        let is_behind = round >= self.views_ahead;
        let Survivors { parents, edges, groups, agendas, costs, trails } = &mut self.survivors;
        let RoundResults { trails: earlier, orders_and_entries: placings, .. } =
            &mut self.rounds[round];
        for row in rows::<L>(count) {
            // SAFETY: every step has a segment of its table, which has an entry for each order.
            let word = unsafe { self.offsets.load::<L>(row).gather::<4>(store) };
            let (placing, cost) = layout.decode(word, self.orders.load(row), placings.load(row));
            placings.store(row, placing);
            self.offsets
                .store(row, if is_behind { (L::splat(2) - cost) & L::splat(3) } else { cost });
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
            if round + 1 < self.view_count {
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

    /// Returns how many of so many survivors of the last round `halfway` admits.
    #[inline(always)]
    fn keep_those_admitted(
        &mut self,
        nodes: &[SearchNode<GROUPS>],
        halfway: Halfway,
        count: usize,
    ) -> usize {
        let mut kept = 0;
        for survivor in 0..count {
            let parent = &nodes[self.parent(survivor) as usize];
            let is_kept =
                halfway.admits_child(parent.depth, self.slack_after(survivor, parent.slack));
            for column in [&mut self.survivors.costs, &mut self.survivors.trails] {
                column.window_mut(kept)[0] = column[survivor];
            }
            kept += usize::from(is_kept);
        }
        kept
    }

    /// What a survivor's slide leaves of its parent's `slack`. Only damaged tables can take too much.
    #[inline(always)]
    fn slack_after(&self, survivor: usize, slack: [u32; MOST_VIEWS]) -> [u32; MOST_VIEWS] {
        let costs = self.survivors.costs[survivor].to_le_bytes();
        std::array::from_fn(|view| slack[view].saturating_sub(costs[view].into()))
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

    /// The slack that a survivor's slide costs, summed over the views.
    pub(super) fn total_cost(&self, survivor: usize) -> u32 {
        self.survivors.costs[survivor].to_le_bytes().into_iter().map(u32::from).sum()
    }

    /// Turns `node` into a survivor of the last batch. The result belongs to this expander only if
    /// `node` is a copy of the survivor's parent, as that was when it was expanded.
    #[inline(always)]
    pub(super) fn make_child(&self, survivor: usize, node: &mut SearchNode<GROUPS>) {
        let slide @ SlideTransition { from, to, choice, .. } = self.origin(survivor).slide;
        let next = self.state_after(slide, node.depth + 1);
        prefetch(self.automaton.as_ptr().wrapping_add(next.first()));
        let class = std::mem::replace(&mut node.classes[usize::from(from) % MOST_CELLS], BLANK);
        node.classes[usize::from(to) % MOST_CELLS] = class;
        let mut trail = self.survivors.trails[survivor];
        for results in self.rounds.iter().take(self.view_count).rev() {
            let row = (trail >> ROW_SHIFT) as usize;
            trail = results.trails[row];
            node.placings[results.groups[row] as usize] = Placing {
                segment: results.segments[row],
                order_and_entry: results.orders_and_entries[row],
            };
        }
        node.slack = self.slack_after(survivor, node.slack);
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
