//! What clause learning decides next: a variable from recent conflicts, with the value that it had
//! when the search last got furthest.

use std::collections::BinaryHeap;

/// Each conflict counts for a twelfth more than the one before.
const GROWTH: u64 = 12;
/// Scores are scaled down by this many bits before they can overflow.
const SCALE: u32 = 32;
/// After this many conflicts, any assignment counts as the furthest again.
const MEMORY: u64 = 1000;

pub(crate) struct Branching {
    scores: Vec<u64>,
    bump: u64,
    /// Holds every open variable with its score, among entries that are out of date.
    heap: BinaryHeap<(u64, u32)>,
    queued: Vec<bool>,
    /// Each variable's latest value, and its value in the longest assignment that had no conflict.
    latest: Vec<bool>,
    best: Vec<Option<bool>>,
    furthest: usize,
    conflicts: u64,
}

impl Branching {
    pub fn new(variables: usize) -> Self {
        Self {
            scores: vec![0; variables],
            bump: 1 << 20,
            heap: (0..variables as u32).map(|variable| (0, variable)).collect(),
            queued: vec![true; variables],
            latest: vec![false; variables],
            best: vec![None; variables],
            furthest: 0,
            conflicts: 0,
        }
    }

    /// Takes the variable with the highest score that `is_open`, and gives it a value.
    pub fn next(&mut self, is_open: impl Fn(usize) -> bool) -> Option<(usize, bool)> {
        loop {
            let (score, variable) = self.heap.pop().map(|(score, at)| (score, at as usize))?;
            if score == self.scores[variable] {
                self.queued[variable] = false;
                if is_open(variable) {
                    return Some((variable, self.best[variable].unwrap_or(self.latest[variable])));
                }
            }
        }
    }

    /// Notes that `variable` no longer has `value`.
    #[inline]
    pub fn reopen(&mut self, variable: usize, value: bool) {
        self.latest[variable] = value;
        if !std::mem::replace(&mut self.queued[variable], true) {
            self.heap.push((self.scores[variable], variable as u32));
        }
    }

    /// Notes the variables `involved` in a conflict, and the assignment that was `sound` before it.
    pub fn learn(
        &mut self,
        involved: Vec<usize>,
        sound: impl ExactSizeIterator<Item = (usize, bool)>,
    ) {
        self.conflicts += 1;
        if sound.len() > self.furthest || self.conflicts.is_multiple_of(MEMORY) {
            self.furthest = sound.len();
            sound.for_each(|(variable, value)| self.best[variable] = Some(value));
        }
        for variable in involved {
            self.scores[variable] += self.bump;
            self.queued[variable] = false;
        }
        self.bump += self.bump / GROWTH;
        if self.bump >> SCALE > 1 << 20 {
            self.bump >>= SCALE;
            self.scores.iter_mut().for_each(|score| *score >>= SCALE);
            let queued = (0..self.scores.len()).filter(|&variable| self.queued[variable]);
            self.heap = queued.map(|variable| (self.scores[variable], variable as u32)).collect();
        }
    }
}
