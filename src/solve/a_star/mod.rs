//! A*, and breadth-first search, which is A* with an estimate of 0.
//!
//! A position's *total* is its depth plus its estimate, or its parent's total if that is more. The
//! estimate never overestimates, so the first solved position to leave the queue has come by a
//! shortest path. Totals are small numbers that never fall, so the queue is a row of buckets.
//!
//! Most estimates change by at most 1 with a move (they are consistent), and then no position is
//! expanded twice. With the others, one that is reached by a shorter path is expanded again.

mod both_ends;
mod packing;
mod visited;

use std::collections::VecDeque;

pub use both_ends::BothEnds;
use fixedbitset::FixedBitSet;
use packing::PositionPacking;
use visited::VisitedPositions;

use super::Effort;
use super::estimate::{ALLOWANCE_SPENT, Estimate};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Push, Slide};

/// The limits are checked after this many words of positions have been generated.
const WORDS_PER_CHECK: usize = 4096;

/// What a place in the queue takes, in a vector that may be half empty.
const QUEUE_BYTES: u64 = 2 * size_of::<u32>() as u64;

/// The most that A* could meet and hold on one puzzle, as far as 64 bits can say.
#[derive(Clone, Copy)]
pub struct AStarWorstCase {
    /// All that reach the goal.
    pub positions: u64,
    pub bytes: u64,
}

impl AStarWorstCase {
    pub fn of(puzzle: &Puzzle) -> Self {
        let positions = u64::try_from(puzzle.solvability().count()).unwrap_or(u64::MAX);
        // The store of visited positions may be half empty too.
        let stored = 2 * VisitedPositions::bytes_each(PositionPacking::new(puzzle).words());
        Self { positions, bytes: positions.saturating_mul(stored + QUEUE_BYTES) }
    }
}

/// One search.
pub struct AStar<'a> {
    puzzle: &'a Puzzle,
    estimate: Estimate<'a>,
    budget: &'a Budget,
    packing: PositionPacking,
    visited: VisitedPositions,
    /// By number: whether a position has been expanded at its present depth.
    is_expanded: FixedBitSet,
    /// The least total in the queue.
    total: usize,
    /// The numbers of the positions to expand, by how far their total is above `total`.
    buckets: VecDeque<Vec<u32>>,
    /// The moves of the position being expanded.
    moves: Vec<Push>,
    nodes: u64,
    allowance: u64,
    words_since_check: usize,
}

impl<'a> AStar<'a> {
    pub fn new(puzzle: &'a Puzzle, estimate: Estimate<'a>, budget: &'a Budget) -> Self {
        let packing = PositionPacking::new(puzzle);
        Self {
            puzzle,
            estimate,
            budget,
            visited: VisitedPositions::new(packing.words()),
            is_expanded: FixedBitSet::new(),
            packing,
            total: 0,
            buckets: VecDeque::new(),
            moves: Vec::new(),
            nodes: 0,
            allowance: u64::MAX,
            words_since_check: 0,
        }
    }

    /// The same search, which stops once it has generated so many `nodes`.
    pub fn within(self, nodes: u64) -> Self {
        Self { allowance: nodes, ..self }
    }

    /// A shortest solution of a solvable position, unless it has more than `most` moves. However it
    /// ends, what it has spent and proven is added to `effort`.
    pub fn add_to(
        mut self,
        effort: &mut Effort,
        start: &Position,
        most: usize,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let end = self.solve(start, most);
        effort.nodes += self.nodes;
        effort.lower_bound = effort.lower_bound.max(self.total);
        end
    }

    fn solve(&mut self, start: &Position, most: usize) -> Result<Option<Vec<Slide>>, Stop> {
        let mut key = self.packing.pack(start);
        self.visited.make_room(0, self.budget)?;
        self.buckets.push_back(Vec::from_iter(self.visited.reach(&key, 0, 0)));
        self.total = self.estimate.of(self.puzzle, start, self.budget)?;
        while self.total <= most
            && let Some(bucket) = self.buckets.front_mut()
        {
            let Some(number) = bucket.pop() else {
                self.buckets.pop_front();
                self.total += 1;
                continue;
            };
            self.is_expanded.grow((number as usize + 1).next_power_of_two());
            if self.is_expanded.put(number as usize) {
                continue;
            }
            key.copy_from_slice(self.visited.key(number));
            let position = self.packing.unpack(&key);
            if self.puzzle.is_solved(&position) {
                return Ok(Some(self.visited.slides_to(number, &self.packing, self.puzzle)));
            } else if self.nodes >= self.allowance {
                return Err(ALLOWANCE_SPENT);
            }
            self.expand(number, position, &mut key)?;
        }
        Ok(None)
    }

    /// Queues the children of a position. Its `key` is changed meanwhile, and restored.
    fn expand(&mut self, number: u32, mut position: Position, key: &mut [u64]) -> Result<(), Stop> {
        let Self { puzzle, estimate, budget, .. } = *self;
        let (pushes, depth) = (puzzle.pushes(), self.visited.depth(number) + 1);
        // Only the distances are followed slide by slide, and they are consistent.
        let own_estimate = (self.total + 1).saturating_sub(depth as usize);
        self.moves.clear();
        self.moves.extend(pushes.of(&position));
        for place in 0..self.moves.len() {
            self.words_since_check += key.len();
            if self.words_since_check > WORDS_PER_CHECK || self.visited.is_full() {
                self.check_and_make_room()?;
            }
            self.nodes += 1;
            let push = self.moves[place];
            self.toggle(key, push, &position);
            if let Some(child) = self.visited.reach(key, number, depth) {
                pushes.apply(push, &mut position);
                let left = estimate.after(puzzle, (own_estimate, push), &position, budget)?;
                pushes.apply(push.reversed(), &mut position);
                self.queue(child, depth as usize + left);
            }
            self.toggle(key, push, &position);
        }
        Ok(())
    }

    /// Makes a move of `position` in its `key`, or takes it back. No token moves twice in one.
    #[inline]
    fn toggle(&self, key: &mut [u64], push: Push, position: &Position) {
        for slide in self.puzzle.pushes().slides(push) {
            self.packing.toggle_slide(key, position[slide.from], slide);
        }
    }

    #[inline]
    fn queue(&mut self, number: u32, total: usize) {
        let bucket = total.saturating_sub(self.total);
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, Vec::new());
        }
        self.buckets[bucket].push(number);
        if self.is_expanded.contains(number as usize) {
            self.is_expanded.remove(number as usize);
        }
    }

    fn check_and_make_room(&mut self) -> Result<(), Stop> {
        let queued: usize = self.buckets.iter().map(Vec::len).sum();
        let other_bytes = queued as u64 * QUEUE_BYTES + self.estimate.bytes();
        self.visited.make_room(other_bytes, self.budget)?;
        self.budget.report("searching positions", self.nodes, 0);
        self.words_since_check = 0;
        Ok(())
    }
}
