//! Finds the children of many nodes at once.
//!
//! A table entry is nearly always a cache miss, and a search that takes one node at a time waits
//! for each miss alone. Here all slides of a batch first ask for their entries in one view, and
//! only then read them, so the misses overlap. The slides that survive go on to the next view.

use super::tables::lookup::{Lookups, Pending, Placing, Reading, prefetch};
use super::tables::plan::MOST_VIEWS;
use super::tables::pruning::{self, Arrow};
use super::tables::shape::{BLANK, ByCell, MOST_CELLS};

/// A position with all that is needed to search on from it. `GROUPS` is at least the plan's.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Node<const GROUPS: usize> {
    pub classes: ByCell,
    placings: [Placing; GROUPS],
    estimates: [u16; MOST_VIEWS],
    /// The state of the pruning automaton.
    state: u32,
    pub depth: u32,
    /// Which arrow was taken at each of the first slides, as many as fit.
    trail: u64,
}

impl<const GROUPS: usize> Node<GROUPS> {
    pub fn root(lookups: &Lookups, reading: &Reading) -> Self {
        let mut placings = [Placing::default(); GROUPS];
        placings[..reading.placings.len()].copy_from_slice(&reading.placings);
        Self {
            classes: reading.classes,
            placings,
            estimates: reading.estimates,
            state: start(lookups, &reading.classes) as u32,
            depth: 0,
            trail: 0,
        }
    }

    /// The first slides on the way from `root` to this node.
    pub fn trail(&self, lookups: &Lookups, root: &ByCell) -> Vec<Arrow> {
        let width = pruning::width(&lookups.tables.shape);
        let (mut state, bits) = (start(lookups, root), trail_bits(width));
        let follow = |depth: u32| {
            let choice = self.trail >> (depth * bits) & ((1 << bits) - 1);
            let arrow = Arrow(lookups.tables.automaton()[state * width + choice as usize]);
            state = arrow.state();
            arrow
        };
        (0..self.depth.min(u64::BITS / bits)).map(follow).collect()
    }
}

fn start(lookups: &Lookups, classes: &ByCell) -> usize {
    let blank = classes.iter().take_while(|&&class| class != BLANK).count();
    pruning::start(&lookups.tables.shape, blank)
}

fn trail_bits(width: usize) -> u32 {
    width.next_power_of_two().ilog2().max(1)
}

/// Calls a function that is generic in `GROUPS`, with the least size that holds `$groups`.
macro_rules! with_room_for {
    ($groups:expr, $function:ident $arguments:tt) => {
        match $groups {
            0..=4 => $function::<4> $arguments,
            5..=8 => $function::<8> $arguments,
            9..=18 => $function::<18> $arguments,
            _ => $function::<{ crate::solve::tables::plan::MOST_GROUPS }> $arguments,
        }
    };
}
pub(super) use with_room_for;

/// A slide out of a node of the batch.
#[derive(Clone, Copy)]
pub struct Step {
    pub parent: u32,
    pub arrow: Arrow,
    /// The arrow's place in its row.
    choice: u16,
    class: u8,
    /// The group that the slide changes in the view at hand.
    group: u8,
    /// The largest estimate that the child may have.
    allowed: i32,
}

/// What a step makes of one view.
#[derive(Clone, Copy, Default)]
struct Change {
    placing: Placing,
    estimate: u16,
    group: u8,
}

/// The working space for one batch after another.
pub struct Batch<'a> {
    lookups: &'a Lookups<'a>,
    automaton: &'a [u32],
    width: usize,
    steps: Vec<Step>,
    /// How many of `steps` are in use.
    added: usize,
    /// The steps that no view has ruled out so far.
    live: Vec<u16>,
    pending: Vec<Pending<'a>>,
    /// By step and view.
    changes: Vec<Change>,
}

impl<'a> Batch<'a> {
    /// A batch is full at this many steps.
    pub const FULL: usize = 128;

    pub fn new(lookups: &'a Lookups<'a>) -> Self {
        let width = pruning::width(&lookups.tables.shape);
        let room = Self::FULL + width;
        let step = Step { parent: 0, arrow: Arrow(0), choice: 0, class: 0, group: 0, allowed: 0 };
        Self {
            lookups,
            automaton: lookups.tables.automaton(),
            width,
            steps: vec![step; room],
            added: 0,
            live: vec![0; room],
            pending: vec![Pending::default(); room],
            changes: vec![Change::default(); room * lookups.group_of.len()],
        }
    }

    pub fn len(&self) -> usize {
        self.added
    }

    pub fn clear(&mut self) {
        self.added = 0;
    }

    /// Adds the slides out of `nodes[parent]`, to be kept if they may lie on a solution of at
    /// most `bound` slides. The batch must not be full.
    #[inline(always)]
    pub fn add<const GROUPS: usize>(&mut self, nodes: &[Node<GROUPS>], parent: u32, bound: u32) {
        let node = &nodes[parent as usize];
        let allowed = bound as i32 - node.depth as i32 - 1;
        let row = &self.automaton[node.state as usize * self.width..][..self.width];
        let (steps, mut added) = (&mut self.steps[..], self.added);
        for (choice, &arrow) in row.iter().enumerate() {
            let arrow = Arrow(arrow);
            let class = node.classes[arrow.from()];
            // Written whether legal or not, since a branch here could not be predicted.
            steps[added] = Step { parent, arrow, choice: choice as u16, class, group: 0, allowed };
            added += usize::from((class != BLANK) & (node.classes[arrow.to()] == BLANK));
        }
        self.added = added;
    }

    /// Weighs the steps, and returns how many survive.
    #[inline(always)]
    pub fn sift<const GROUPS: usize>(&mut self, nodes: &[Node<GROUPS>]) -> usize {
        let (steps, changes) = (&mut self.steps[..], &mut self.changes[..]);
        let (groups, views) = (&self.lookups.groups[..], self.lookups.group_of.len());
        let mut live = &mut self.live[..self.added];
        live.iter_mut().zip(0..).for_each(|(live, step)| *live = step);
        for (view, group_of) in self.lookups.group_of.iter().enumerate() {
            let pending = &mut self.pending[..live.len()];
            for (pending, &index) in pending.iter_mut().zip(&*live) {
                let step = &mut steps[usize::from(index)];
                step.group = group_of[usize::from(step.class) % MOST_CELLS];
                let group = usize::from(step.group);
                let placing = nodes[step.parent as usize].placings[group];
                *pending = groups[group].slide(placing, step.arrow.from(), step.arrow.to());
            }
            let mut kept = 0;
            for (place, pending) in pending.iter().enumerate() {
                let index = live[place];
                let Step { parent, group, allowed, .. } = steps[usize::from(index)];
                let (placing, change) = pending.read();
                let estimate = nodes[parent as usize].estimates[view].wrapping_add_signed(change);
                changes[usize::from(index) * views + view] = Change { placing, estimate, group };
                live[kept] = index;
                kept += usize::from(i32::from(estimate) <= allowed);
            }
            live = &mut live[..kept];
        }
        live.len()
    }

    /// The step of a survivor. Survivors keep the order in which they were added.
    #[inline(always)]
    pub fn step(&self, survivor: usize) -> Step {
        self.steps[usize::from(self.live[survivor])]
    }

    #[inline(always)]
    fn changes(&self, survivor: usize) -> &[Change] {
        let views = self.lookups.group_of.len();
        &self.changes[usize::from(self.live[survivor]) * views..][..views]
    }

    /// A survivor's estimate in each view.
    pub fn estimates(&self, survivor: usize) -> impl Iterator<Item = u16> {
        self.changes(survivor).iter().map(|change| change.estimate)
    }

    /// Turns a copy of a survivor's parent into the survivor.
    #[inline(always)]
    pub fn advance<const GROUPS: usize>(&self, survivor: usize, node: &mut Node<GROUPS>) {
        let Step { arrow, choice, class, .. } = self.step(survivor);
        prefetch(self.automaton.as_ptr().wrapping_add(arrow.state() * self.width));
        (node.classes[arrow.from()], node.classes[arrow.to()]) = (BLANK, class);
        for (estimate, change) in node.estimates.iter_mut().zip(self.changes(survivor)) {
            node.placings[usize::from(change.group)] = change.placing;
            *estimate = change.estimate;
        }
        node.trail |= u64::from(choice).unbounded_shl(node.depth * trail_bits(self.width));
        node.state = arrow.state() as u32;
        node.depth += 1;
    }
}
