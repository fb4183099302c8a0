//! What the solver decides next.
//!
//! The variable is the one most active in recent conflicts (VSIDS). Its value is the one that it
//! had in the longest assignment without a conflict (target phases), or else its latest (phase
//! saving). Activities are integers, so that the search is the same on every platform.

use std::collections::BinaryHeap;

use super::assignment::{Literal, Variable};

/// What the first conflict adds to the activity of its variables.
const FIRST_BUMP: u64 = 1 << 20;
/// Each conflict adds one part in this many more than the one before, so that old ones fade.
const BUMP_GROWTH: u64 = 12;
/// Activities are scaled down by this many bits before they can overflow.
const RESCALE_BITS: u32 = 32;
/// Once in this many conflicts, the assignment becomes the target however short it is.
const TARGET_LIFETIME: u64 = 1000;

pub(super) struct Branching {
    /// By variable.
    activities: Vec<u64>,
    bump: u64,
    /// Holds every open variable after its activity. An entry with an old activity is skipped.
    heap: BinaryHeap<(u64, Variable)>,
    /// By variable: whether the heap has an entry with its present activity.
    is_queued: Vec<bool>,
    /// By variable.
    saved_phases: Vec<bool>,
    target_phases: Vec<Option<bool>>,
    /// The length of the assignment that last set the target phases.
    target_len: usize,
    conflicts: u64,
}

impl Branching {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            activities: vec![0; variables],
            bump: FIRST_BUMP,
            heap: (0..variables as Variable).map(|variable| (0, variable)).collect(),
            is_queued: vec![true; variables],
            saved_phases: vec![false; variables],
            target_phases: vec![None; variables],
            target_len: 0,
            conflicts: 0,
        }
    }

    /// A value for the most active variable that `is_open`, if any is.
    pub(super) fn next_decision(&mut self, is_open: impl Fn(Variable) -> bool) -> Option<Literal> {
        loop {
            let (activity, variable) = self.heap.pop()?;
            let at = variable as usize;
            if activity == self.activities[at] {
                self.is_queued[at] = false;
                if is_open(variable) {
                    let value = self.target_phases[at].unwrap_or(self.saved_phases[at]);
                    return Some(Literal::new(variable, value));
                }
            }
        }
    }

    /// Notes that `literal` is taken back, so that its variable is open again.
    #[inline]
    pub(super) fn on_undo(&mut self, literal: Literal) {
        let at = literal.variable() as usize;
        self.saved_phases[at] = literal.value();
        if !std::mem::replace(&mut self.is_queued[at], true) {
            self.heap.push((self.activities[at], literal.variable()));
        }
    }

    /// Notes the variables `involved` in a conflict, none of which is open, and the assignment that
    /// was still `consistent` before it.
    pub(super) fn on_conflict(&mut self, involved: &[Variable], consistent: &[Literal]) {
        self.conflicts += 1;
        if consistent.len() > self.target_len || self.conflicts.is_multiple_of(TARGET_LIFETIME) {
            self.target_len = consistent.len();
            for literal in consistent {
                self.target_phases[literal.variable() as usize] = Some(literal.value());
            }
        }
        for &variable in involved {
            self.activities[variable as usize] += self.bump;
            self.is_queued[variable as usize] = false;
        }
        self.bump += self.bump / BUMP_GROWTH;
        if self.bump >> RESCALE_BITS > FIRST_BUMP {
            self.rescale();
        }
    }

    fn rescale(&mut self) {
        self.bump >>= RESCALE_BITS;
        for activity in &mut self.activities {
            *activity >>= RESCALE_BITS;
        }
        let queued = (0..self.activities.len()).filter(|&at| self.is_queued[at]);
        self.heap = queued.map(|at| (self.activities[at], at as Variable)).collect();
    }
}
