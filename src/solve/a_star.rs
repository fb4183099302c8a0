//! A*, and breadth-first search, which is A* with an estimate of 0.
//!
//! The estimate changes by at most 1 with a slide, so positions leave the queue in the order of
//! depth plus estimate, each first by a shortest path.

use std::collections::VecDeque;

use super::home_distances::Homes;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::{Cell, Position, Puzzle, Slide, Token};

/// What the search has proven and spent, however it ends.
#[derive(Default)]
pub struct Tally {
    pub lower_bound: usize,
    pub nodes: u64,
}

/// A shortest solution of a solvable position, unless it has more than `most` slides.
pub fn search(
    puzzle: &Puzzle,
    homes: Option<&Homes>,
    start: &Position,
    most: usize,
    budget: &Budget,
    tally: &mut Tally,
) -> Result<Option<Vec<Slide>>, Stop> {
    let estimate = |position: &Position| homes.map_or(Ok(0), |homes| homes.sum(position, budget));
    let packing = Packing::new(puzzle);
    let (goal, mut key) = (packing.pack(puzzle.goal()), packing.pack(start));
    let mut known = Known::new(packing.words);
    known.make_room(0, budget)?;
    // A slide adds 0, 1 or 2 to depth plus estimate. The front queue is for `total`.
    let mut queues = VecDeque::from([Vec::from_iter(known.reach(&key, 0, 0)), vec![], vec![]]);
    let (mut total, mut work) = (estimate(start)?, 0);
    while total <= most {
        tally.lower_bound = total;
        let Some(index) = queues[0].pop() else {
            queues.rotate_left(1);
            total += 1;
            continue;
        };
        key.copy_from_slice(known.key(index));
        let position = packing.unpack(&key);
        let (depth, sum) = (known.steps[index as usize].depth, estimate(&position)?);
        if key == goal {
            return Ok(Some(known.path(index, &packing)));
        } else if depth as usize + sum < total {
            // It was queued again by a shorter path, and has been expanded.
            continue;
        }
        for slide in position.slides(puzzle.board()) {
            work += packing.words;
            if work > 4096 || known.is_full() {
                let queued: usize = queues.iter().map(|queue| 2 * size_of_val(&queue[..])).sum();
                known.make_room(queued as u64 + homes.map_or(0, Homes::bytes), budget)?;
                budget.report("searching positions", tally.nodes, 0);
                work = 0;
            }
            tally.nodes += 1;
            let token = position[slide.from];
            packing.toggle(&mut key, token, slide);
            if let Some(child) = known.reach(&key, index, depth + 1) {
                let after = homes.map_or(Ok(0), |homes| homes.after(sum, token, slide, budget))?;
                queues[1 + after - sum].push(child);
            }
            packing.toggle(&mut key, token, slide);
        }
    }
    tally.lower_bound = total;
    Ok(None)
}

/// The most bytes that the search holds for each position that it meets.
pub fn bytes_per_position(puzzle: &Puzzle) -> u64 {
    2 * Known::new(Packing::new(puzzle).words).bytes_each() + 8
}

/// Positions as words, with as few bits for a cell as its token needs.
struct Packing {
    cells: usize,
    bits: usize,
    per_word: usize,
    words: usize,
}

impl Packing {
    fn new(puzzle: &Puzzle) -> Self {
        let tokens = puzzle.goal().tokens();
        let bits =
            tokens.iter().fold(1, |last, token| token.index().max(last)).ilog2() as usize + 1;
        let per_word = 64 / bits;
        Self { cells: tokens.len(), bits, per_word, words: tokens.len().div_ceil(per_word) }
    }

    fn flip(&self, key: &mut [u64], token: Token, cell: Cell) {
        let (word, place) = (cell.index() / self.per_word, cell.index() % self.per_word);
        key[word] ^= (token.index() as u64) << (place * self.bits);
    }

    /// Makes a slide, or takes it back.
    fn toggle(&self, key: &mut [u64], token: Token, slide: Slide) {
        self.flip(key, token, slide.from);
        self.flip(key, token, slide.to);
    }

    fn pack(&self, position: &Position) -> Vec<u64> {
        let mut key = vec![0; self.words];
        position.iter().for_each(|(cell, token)| self.flip(&mut key, token, cell));
        key
    }

    fn unpack(&self, key: &[u64]) -> Position {
        let mut tokens = vec![Token::BLANK; self.cells];
        for (tokens, word) in tokens.chunks_mut(self.per_word).zip(key) {
            for (place, token) in tokens.iter_mut().enumerate() {
                *token =
                    Token::new((word >> (place * self.bits) & ((1 << self.bits) - 1)) as usize);
            }
        }
        Position::new(tokens)
    }
}

/// How a position was best reached.
#[derive(Clone, Copy)]
struct Step {
    parent: u32,
    depth: u32,
}

/// Every position met so far, in a hash table that grows only when the limits allow.
struct Known {
    words: usize,
    keys: Vec<u64>,
    steps: Vec<Step>,
    /// Open addressing, at most half full. A slot holds an index plus 1, or 0.
    slots: Vec<u32>,
}

impl Known {
    fn new(words: usize) -> Self {
        Self { words, keys: Vec::new(), steps: Vec::new(), slots: Vec::new() }
    }

    fn bytes_each(&self) -> u64 {
        (self.words * size_of::<u64>() + size_of::<Step>() + 2 * size_of::<u32>()) as u64
    }

    fn key(&self, index: u32) -> &[u64] {
        &self.keys[index as usize * self.words..][..self.words]
    }

    fn is_full(&self) -> bool {
        2 * self.steps.len() == self.slots.len()
    }

    /// Checks the limits, given `other` bytes held elsewhere, and grows the table if it is full.
    fn make_room(&mut self, other: u64, budget: &Budget) -> Result<(), Stop> {
        let count = self.steps.len();
        let room = if self.is_full() { count + count / 2 + 16 } else { self.slots.len() / 2 };
        let needed = other + room as u64 * self.bytes_each();
        budget.check()?;
        budget.fit(needed)?;
        if self.is_full() {
            self.slots = Vec::new();
            let granted = u32::try_from(room).is_ok()
                && self.keys.try_reserve_exact((room - count) * self.words).is_ok()
                && self.steps.try_reserve_exact(room - count).is_ok();
            if !granted {
                return Err(Stop::Memory { needed });
            }
            self.slots = vec![0; 2 * room];
            for index in 0..count as u32 {
                if index % 4096 == 0 {
                    budget.check()?;
                }
                let slot = self.slot(self.key(index));
                self.slots[slot] = index + 1;
            }
        }
        Ok(())
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    fn slot(&self, key: &[u64]) -> usize {
        let hash = xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(key));
        let mut slot = ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize;
        while self.slots[slot].checked_sub(1).is_some_and(|index| self.key(index) != key) {
            slot = if slot == 0 { self.slots.len() - 1 } else { slot - 1 };
        }
        slot
    }

    /// Records a path to `key`. Returns its index if no path so short was known.
    fn reach(&mut self, key: &[u64], parent: u32, depth: u32) -> Option<u32> {
        let (slot, step) = (self.slot(key), Step { parent, depth });
        match self.slots[slot].checked_sub(1) {
            Some(index) if self.steps[index as usize].depth <= depth => return None,
            Some(index) => self.steps[index as usize] = step,
            None => {
                self.keys.extend_from_slice(key);
                self.steps.push(step);
                self.slots[slot] = self.steps.len() as u32;
            }
        }
        Some(self.slots[slot] - 1)
    }

    fn path(&self, mut index: u32, packing: &Packing) -> Vec<Slide> {
        let mut slides = Vec::new();
        while let Step { parent, depth: 1.. } = self.steps[index as usize] {
            let [before, after] = [parent, index].map(|index| packing.unpack(self.key(index)));
            let emptied = |a: &Position, b: &Position| {
                b.blanks().find(|&cell| !a[cell].is_blank()).expect("they are one slide apart")
            };
            slides.push(Slide { from: emptied(&before, &after), to: emptied(&after, &before) });
            index = parent;
        }
        slides.reverse();
        slides
    }
}
