//! What follows from a partly numbered board without a search.
//!
//! A step's *places* are the cells where it may still stand. Each deduction takes away only places
//! that no completion uses, and goes on doing so once others are gone. So the order in which they
//! are made does not change where they end. Steps count from 0 here.

use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Stop;

/// Why the deductions stopped before they had finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadEnd {
    /// A step has no place, or a cell no step, so there is no completion.
    Contradiction,
    Stopped(Stop),
}

impl From<Stop> for DeadEnd {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Some neighbours of a cell, as the bits of one word of a set of cells.
#[derive(Clone, Copy)]
struct MaskWord {
    word: usize,
    bits: u64,
}

/// By cell: its neighbours, in the form that a set of places is tested against.
pub(crate) struct NeighbourMasks(Vec<Vec<MaskWord>>);

impl NeighbourMasks {
    /// Those of `board`, if a few sets of [`Places`] for it fit in memory.
    pub(crate) fn new(board: &Board, budget: &Budget) -> Result<Self, Stop> {
        budget.fit((board.len() as u64).pow(2) / 2)?;
        let mask_word = |cells: &[Cell]| MaskWord {
            word: cells[0].index() / 64,
            bits: cells.iter().map(|cell| 1 << (cell.index() % 64)).sum(),
        };
        let share_a_word = |a: &Cell, b: &Cell| a.index() / 64 == b.index() / 64;
        let masks =
            |cell: Cell| board.adjacency()[cell].chunk_by(share_a_word).map(mask_word).collect();
        Ok(Self(board.cells().map(masks).collect()))
    }
}

#[derive(Clone)]
pub(crate) struct Places<'a> {
    masks: &'a NeighbourMasks,
    budget: &'a Budget,
    /// The words of one step's places.
    words: usize,
    bits: Vec<u64>,
    /// By step: whether the places of the step before or after it have changed since it was revised.
    is_stale: Vec<bool>,
    /// By step: whether it has one place, which no other step has.
    is_settled: Vec<bool>,
}

impl<'a> Places<'a> {
    /// Each of `pins`, which are by step, on its cell, and the other steps on all other cells.
    pub(crate) fn new(
        masks: &'a NeighbourMasks,
        pins: &[Option<Cell>],
        budget: &'a Budget,
    ) -> Self {
        let (steps, words) = (pins.len(), pins.len().div_ceil(64));
        let mut empty = vec![u64::MAX; words];
        empty[words - 1] >>= 64 * words - steps;
        for cell in pins.iter().flatten() {
            empty[cell.index() / 64] &= !(1 << (cell.index() % 64));
        }
        let is_settled = pins.iter().map(Option::is_some).collect();
        let mut places = Self {
            masks,
            budget,
            words,
            bits: empty.repeat(steps),
            is_stale: vec![true; steps],
            is_settled,
        };
        for (step, pin) in pins.iter().enumerate() {
            pin.iter().for_each(|&cell| places.assume(step, cell));
        }
        places
    }

    pub(crate) fn steps(&self) -> usize {
        self.is_stale.len()
    }

    /// The places of `step`, as a bit for each cell.
    pub(crate) fn row(&self, step: usize) -> &[u64] {
        &self.bits[step * self.words..][..self.words]
    }

    /// The places of `step`, in reading order.
    pub(crate) fn of(&self, step: usize) -> impl Iterator<Item = Cell> + '_ {
        self.row(step)
            .iter()
            .enumerate()
            .flat_map(|(word, &bits): (usize, &u64)| cells_in(word, bits))
    }

    pub(crate) fn count(&self, step: usize) -> u32 {
        self.row(step).iter().map(|bits| bits.count_ones()).sum()
    }

    pub(crate) fn allows(&self, step: usize, cell: Cell) -> bool {
        self.row(step)[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    /// Leaves `step` no place but `cell`.
    pub(crate) fn assume(&mut self, step: usize, cell: Cell) {
        self.bits[step * self.words..][..self.words].fill(0);
        self.bits[step * self.words + cell.index() / 64] = 1 << (cell.index() % 64);
        self.changed(step);
    }

    /// Takes `cell` from the places of `step`.
    pub(crate) fn forbid(&mut self, step: usize, cell: Cell) {
        if self.allows(step, cell) {
            self.bits[step * self.words + cell.index() / 64] ^= 1 << (cell.index() % 64);
            self.changed(step);
        }
    }

    fn changed(&mut self, step: usize) {
        let around = step.saturating_sub(1)..self.steps().min(step + 2);
        self.is_stale[around].fill(true);
    }

    /// Keeps the places that lie one move from a place of the step before, and from one of the step
    /// after (arc consistency). If a cell `needs_two_ways`, those must be different cells.
    pub(crate) fn keep_within_reach(&mut self, needs_two_ways: bool) -> Result<(), DeadEnd> {
        while self.is_stale.contains(&true) {
            for step in (0..self.steps()).chain((0..self.steps()).rev()) {
                self.budget.check_at(step)?;
                if self.is_stale[step] {
                    self.revise(step, needs_two_ways)?;
                }
            }
        }
        Ok(())
    }

    fn revise(&mut self, step: usize, needs_two_ways: bool) -> Result<(), DeadEnd> {
        // An end has one neighbouring step, which stands for both.
        let last = self.steps() - 1;
        let before = if step > 0 { step - 1 } else { last.min(1) };
        let after = if step < last { step + 1 } else { before };
        let least_ways = if needs_two_ways && before != after { 2 } else { 1 };
        for word in 0..self.words {
            for cell in cells_in(word, self.row(step)[word]) {
                let (mut ways_in, mut ways_out, mut ways) = (0, 0, 0);
                for &MaskWord { word, bits } in &self.masks.0[cell.index()] {
                    let [from, to] = [before, after].map(|other| self.row(other)[word] & bits);
                    (ways_in, ways_out) = (ways_in | from, ways_out | to);
                    ways += (from | to).count_ones();
                }
                if last > 0 && (ways_in == 0 || ways_out == 0 || ways < least_ways) {
                    self.forbid(step, cell);
                }
            }
        }
        self.is_stale[step] = false;
        if self.count(step) == 0 { Err(DeadEnd::Contradiction) } else { Ok(()) }
    }

    /// Gives each step that has one place sole use of it. Returns whether there was a new one.
    pub(crate) fn settle_only_cells(&mut self) -> bool {
        let mut has_settled = false;
        for step in 0..self.steps() {
            if !self.is_settled[step] && self.count(step) == 1 {
                (self.is_settled[step], has_settled) = (true, true);
                let cell = self.of(step).next().unwrap_or_default();
                (0..self.steps())
                    .filter(|&other| other != step)
                    .for_each(|other| self.forbid(other, cell));
            }
        }
        has_settled
    }

    /// The hidden singles: each step that has several places, of which one is open to no other
    /// step, with that place.
    pub(crate) fn only_numbers(&self) -> Result<Vec<(usize, Cell)>, DeadEnd> {
        let (mut found, mut reached) = (Vec::new(), 0);
        for word in 0..self.words {
            let (mut once, mut twice) = (0, 0);
            for step in 0..self.steps() {
                twice |= once & self.row(step)[word];
                once |= self.row(step)[word];
            }
            reached += once.count_ones() as usize;
            for step in (0..self.steps()).filter(|&step| !self.is_settled[step]) {
                let own = self.row(step)[word] & !twice;
                if own != 0 && self.count(step) > 1 {
                    found.extend(cells_in(word, own).map(|cell| (step, cell)));
                }
            }
        }
        if reached < self.steps() { Err(DeadEnd::Contradiction) } else { Ok(found) }
    }

    /// Settles steps that have one place within reach, for as long as there are any.
    pub(crate) fn follow_steps(&mut self, needs_two_ways: bool) -> Result<(), DeadEnd> {
        loop {
            self.keep_within_reach(needs_two_ways)?;
            if !self.settle_only_cells() {
                return Ok(());
            }
        }
    }

    /// As [`Self::follow_steps`], and also reasons from the cells: each needs a way in, another way
    /// out, and a step.
    pub(crate) fn follow_steps_and_cells(&mut self) -> Result<(), DeadEnd> {
        loop {
            self.follow_steps(true)?;
            let forced = self.only_numbers()?;
            if forced.is_empty() {
                return Ok(());
            }
            // If two cells both need the same step, the first is left with none, and the next round
            // finds that contradiction.
            forced.into_iter().for_each(|(step, cell)| self.assume(step, cell));
        }
    }
}

/// The cells whose `bits` are set in one `word` of a set.
fn cells_in(word: usize, mut bits: u64) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(Cell::new(64 * word + lowest))
    })
}
