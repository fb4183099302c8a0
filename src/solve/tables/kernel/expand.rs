//! Finds the children of many nodes at once.
//!
//! A table entry is nearly always a cache miss, and a search that takes one node at a time waits
//! for each miss alone. Here all slides of a batch first ask for their entries in one view, and
//! only then read them, so the misses overlap. The slides that survive go on to the next view.
//! No branch depends on an entry.

use crate::solve::tables::kernel::lookup::{
    Aim, Decoder, Entry, Lookup, Lookups, Placing, Reading, prefetch,
};
use crate::solve::tables::plan::MOST_VIEWS;
use crate::solve::tables::pruning::{self, Arrow, SPARE, State};
use crate::solve::tables::small_puzzle::{BLANK, ByCell, MOST_CELLS, MOST_SLIDES};

/// A position with all that is needed to search on from it. `GROUPS` is at least the plan's.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Node<const GROUPS: usize> {
    classes: ByCell,
    placings: [Placing; GROUPS],
    /// By view: the bound, less the depth and the view's estimate.
    slack: [i32; MOST_VIEWS],
    state: State,
    depth: u32,
    /// Which arrow was taken at each of the first slides, as many as fit.
    trail: u64,
}

impl<const GROUPS: usize> Node<GROUPS> {
    /// The start of a search for solutions of at most `bound` slides.
    pub fn root(lookups: &Lookups, reading: &Reading, bound: u32) -> Self {
        let mut placings = [Placing::default(); GROUPS];
        placings[..lookups.groups.len()].copy_from_slice(&reading.placings);
        let blank = reading.classes.iter().take_while(|&&class| class != BLANK).count();
        Self {
            classes: reading.classes,
            placings,
            slack: reading.estimates.map(|estimate| bound as i32 - i32::from(estimate)),
            state: pruning::start(lookups.tables.automaton(), blank),
            depth: 0,
            trail: 0,
        }
    }

    pub fn classes(&self) -> &ByCell {
        &self.classes
    }

    #[inline(always)]
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The first slides on the way from `root` to this node.
    pub fn trail(&self, lookups: &Lookups, root: &Self) -> Vec<Arrow> {
        let (mut state, bits) = (root.state, trail_bits(lookups));
        let follow = |depth: u32| {
            let choice = self.trail >> (depth * bits) & ((1 << bits) - 1);
            let arrow = lookups.tables.automaton()[state.first() + choice as usize];
            state = arrow.state;
            arrow
        };
        (0..self.depth.min(u64::BITS / bits)).map(follow).collect()
    }
}

fn trail_bits(lookups: &Lookups) -> u32 {
    pruning::width(&lookups.tables.shape).next_power_of_two().ilog2().max(1)
}

/// Calls a function that is generic in `GROUPS`, with the least size that holds `$groups`.
macro_rules! with_room_for {
    ($groups:expr, $function:ident $arguments:tt) => {
        match $groups {
            0..=8 => $function::<8> $arguments,
            9..=16 => $function::<16> $arguments,
            _ => $function::<{ crate::solve::tables::plan::MOST_GROUPS }> $arguments,
        }
    };
}
pub(crate) use with_room_for;

/// What a step makes of one view.
#[derive(Clone, Copy, Default)]
struct Change {
    placing: Placing,
    slack: i32,
}

/// Steps are numbered by a byte, so indexing needs no check.
const STEPS: usize = 256;

/// How many steps an aim is given to arrive. Meanwhile entries are fetched at an even pace.
const LAG: usize = 8;

/// One view's part of a batch.
struct View<'a> {
    lookups: [&'a Lookup<'a>; MOST_CELLS],
    /// By step.
    changes: [Change; STEPS],
    groups: [u8; STEPS],
}

/// The working space for expanding one batch of nodes after another. A *step* is a slide out of a
/// node of the batch.
pub struct Batch<'a, const GROUPS: usize> {
    automaton: &'a [Arrow],
    lone_blank: bool,
    trail_bits: u32,
    decoder: Decoder,
    views: Vec<View<'a>>,
    /// By step, of which `added` are in use.
    parents: [u32; STEPS + SPARE],
    arrows: [Arrow; STEPS + SPARE],
    added: u8,
    /// The steps that no view has ruled out so far, and the entries that they are waiting for.
    live: [u8; STEPS],
    aims: [Aim<'a>; STEPS],
    entries: [Entry<'a>; STEPS],
}

/// A batch is full at this many steps, which leaves room for the slides of any one node.
pub const FULL: usize = STEPS - 1 - MOST_SLIDES;

impl<'a, const GROUPS: usize> Batch<'a, GROUPS> {
    pub fn new(lookups: &'a Lookups<'a>) -> Self {
        assert!(lookups.groups.len() <= GROUPS);
        let view =
            |lookups| View { lookups, changes: [Change::default(); STEPS], groups: [0; STEPS] };
        Self {
            automaton: lookups.tables.automaton(),
            lone_blank: lookups.tables.shape.lone_blank().is_some(),
            trail_bits: trail_bits(lookups),
            decoder: lookups.decoder,
            views: lookups.by_class().into_iter().map(view).collect(),
            parents: [0; STEPS + SPARE],
            arrows: [Arrow::default(); STEPS + SPARE],
            added: 0,
            live: [0; STEPS],
            aims: [Aim::NONE; STEPS],
            entries: [Entry::NONE; STEPS],
        }
    }

    /// Takes `nodes` off the end of `parents` until there are `reach` steps, at most [`FULL`], and
    /// weighs those. Returns how many nodes are left, how many steps there were and how many
    /// survive.
    ///
    /// # Safety
    /// The nodes must be roots of this batch's lookups, or have come from [`Self::advance`].
    #[inline(always)]
    pub unsafe fn expand(
        &mut self,
        nodes: &[Node<GROUPS>],
        parents: &[u32],
        reach: usize,
    ) -> (usize, usize, usize) {
        let mut left = parents.len();
        self.added = 0;
        while left > 0 && usize::from(self.added) < reach.min(FULL) {
            left -= 1;
            self.add(&nodes[parents[left] as usize], parents[left]);
        }
        let mut live = usize::from(self.added);
        self.live = std::array::from_fn(|step| step as u8);
        for view in 0..self.views.len().min(MOST_VIEWS) {
            // SAFETY: the steps have just been made from these nodes.
            unsafe { self.ask(nodes, view, live) };
            live = self.sift(view, live);
        }
        (left, self.added.into(), live)
    }

    #[inline(always)]
    fn add(&mut self, node: &Node<GROUPS>, parent: u32) {
        let (first, count, mut added) = (node.state.first(), node.state.count(), self.added);
        if self.lone_blank && count <= SPARE {
            // Every arrow is legal. Copying a fixed number is faster than counting them out.
            let step = usize::from(added);
            self.arrows[step..step + SPARE].copy_from_slice(&self.automaton[first..first + SPARE]);
            self.parents[step..step + SPARE].fill(parent);
            added += count as u8;
        } else {
            let is_blank = |cell: u8| node.classes[usize::from(cell) % MOST_CELLS] == BLANK;
            for &arrow in &self.automaton[first..first + count] {
                (self.arrows[usize::from(added)], self.parents[usize::from(added)]) =
                    (arrow, parent);
                added += u8::from(is_blank(arrow.to) & !is_blank(arrow.from));
            }
        }
        self.added = added;
    }

    /// Starts to fetch the live steps' entries in one view.
    ///
    /// # Safety
    /// As for [`Self::expand`], with the nodes from which the steps were made.
    #[inline(always)]
    unsafe fn ask(&mut self, nodes: &[Node<GROUPS>], view: usize, live: usize) {
        let View { lookups, changes, groups } = &mut self.views[view];
        let mut fetch = |changes: &mut [Change; STEPS], aims: &[Aim<'a>; STEPS], place: usize| {
            let placing = &mut changes[usize::from(self.live[place % STEPS])].placing;
            (placing.order, self.entries[place % STEPS]) = aims[place % STEPS].fetch();
        };
        for place in 0..live {
            let step = usize::from(self.live[place]);
            let (arrow, change) = (&self.arrows[step], &mut changes[step]);
            // SAFETY: `expand` has indexed `nodes` by the parent. The arrow is a legal slide from
            // it, so it moves a token, whose class has a lookup, whose group is below `GROUPS`.
            unsafe {
                let node = nodes.get_unchecked(self.parents[step] as usize);
                let class = *node.classes.get_unchecked(usize::from(arrow.from));
                let lookup = *lookups.get_unchecked(usize::from(class));
                let placing = node.placings.get_unchecked(lookup.group);
                (change.placing.slides, change.slack) = (placing.slides, node.slack[view]);
                groups[step] = lookup.group as u8;
                (change.placing.set, self.aims[place]) =
                    lookup.slide(placing, arrow.from, arrow.to);
            }
            if let Some(place) = place.checked_sub(LAG) {
                fetch(changes, &self.aims, place);
            }
        }
        (live.saturating_sub(LAG)..live).for_each(|place| fetch(changes, &self.aims, place));
    }

    /// Reads those entries, and keeps the steps that still have slack.
    #[inline(always)]
    fn sift(&mut self, view: usize, live: usize) -> usize {
        let (changes, mut kept) = (&mut self.views[view].changes, 0u8);
        for place in 0..live {
            let step = self.live[place];
            let Change { placing, slack } = &mut changes[usize::from(step)];
            let change = self.decoder.change(placing.slides, self.entries[place]);
            placing.slides = placing.slides.wrapping_add_signed(change.into());
            *slack -= 1 + i32::from(change);
            self.live[usize::from(kept)] = step;
            kept += u8::from(*slack >= 0);
        }
        kept.into()
    }

    /// A survivor's parent and slide. Survivors keep the order of their parents and arrows.
    #[inline(always)]
    pub fn origin(&self, survivor: usize) -> (u32, Arrow) {
        let step = usize::from(self.live[survivor % STEPS]);
        (self.parents[step], self.arrows[step])
    }

    /// A survivor's slack, summed over the views.
    pub fn slack(&self, survivor: usize) -> i32 {
        let step = usize::from(self.live[survivor]);
        self.views.iter().map(|view| view.changes[step].slack).sum()
    }

    /// Turns a copy of a survivor's parent into the survivor.
    #[inline(always)]
    pub fn advance(&self, survivor: usize, node: &mut Node<GROUPS>) {
        let step = usize::from(self.live[survivor % STEPS]);
        let Arrow { from, to, choice, state } = self.arrows[step];
        prefetch(self.automaton.as_ptr().wrapping_add(state.first()));
        let (from, to) = (usize::from(from) % MOST_CELLS, usize::from(to) % MOST_CELLS);
        (node.classes[from], node.classes[to]) = (BLANK, node.classes[from]);
        for view in 0..self.views.len().min(MOST_VIEWS) {
            let View { changes, groups, .. } = &self.views[view];
            node.placings[usize::from(groups[step])] = changes[step].placing;
            node.slack[view] = changes[step].slack;
        }
        node.trail |= u64::from(choice).unbounded_shl(node.depth * self.trail_bits);
        node.state = state;
        node.depth += 1;
    }
}
