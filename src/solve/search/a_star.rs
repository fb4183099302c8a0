//! A*, which with an estimate of 0 is breadth-first search.
//!
//! A position's *total* is its depth plus its estimate, or its parent's total if that is more. The
//! estimate never overestimates, so the first solved position to leave the queue has come by a
//! shortest path. Totals are small numbers that never fall, so the queue is a row of buckets.
//!
//! Most estimates change by at most 1 with a move (they are consistent), and then no position is
//! expanded twice. With the others, one that is reached by a shorter path is expanded again.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::pass::{Estimate, PassEnd, Poll};
use super::visited::VisitedPositions;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Rules;

/// It polls, and checks the limits, after generating this many words of keys.
const WORDS_PER_POLL: u64 = 4096;

/// What a place in the queue takes, in a vector that may be half empty.
const QUEUE_BYTES: u64 = 2 * size_of::<u32>() as u64;

/// The search of one solvable position. Each pass goes on where the last one ended.
pub(crate) struct AStar<R: Rules, E> {
    rules: R,
    estimate: E,
    visited: VisitedPositions,
    /// By number: whether a position has been expanded at its present depth.
    is_expanded: FixedBitSet,
    /// The least total in the queue.
    total: usize,
    /// The numbers of the positions to expand, by how far their total is above `total`.
    buckets: VecDeque<Vec<u32>>,
    /// The position being expanded, and the key of one of its children.
    state: R::State,
    key: Vec<u64>,
    /// The nodes generated since the last poll.
    unpolled: u64,
}

impl<R: Rules, E: Estimate<R>> AStar<R, E> {
    /// The most memory that one position takes, if its key has so many words.
    pub(crate) fn most_bytes_each(key_words: usize) -> u64 {
        // The store of visited positions may be half empty too.
        2 * VisitedPositions::bytes_each(key_words) + QUEUE_BYTES
    }

    pub(crate) fn new(
        rules: R,
        estimate: E,
        start: R::State,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let key = rules.key(&start);
        let mut visited = VisitedPositions::new(key.len());
        visited.make_room(0, budget)?;
        Ok(Self {
            buckets: VecDeque::from([Vec::from_iter(visited.reach(&key, 0, 0))]),
            total: estimate.of(&start, budget)?,
            is_expanded: FixedBitSet::new(),
            state: start,
            unpolled: 0,
            rules,
            estimate,
            visited,
            key,
        })
    }

    /// How many positions it has met.
    pub(crate) fn positions(&self) -> u64 {
        self.visited.len().into()
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.visited.bytes() + self.other_bytes()
    }

    /// Expands the positions whose total is at most `bound`. After a [`Stop`] it cannot go on.
    pub(crate) fn pass(
        &mut self,
        bound: usize,
        budget: &Budget,
        poll: Poll,
    ) -> Result<PassEnd<Vec<R::Move>>, Stop> {
        let end = self.expand_within(bound, budget, poll);
        let _ = poll(std::mem::take(&mut self.unpolled));
        end
    }

    fn expand_within(
        &mut self,
        bound: usize,
        budget: &Budget,
        poll: Poll,
    ) -> Result<PassEnd<Vec<R::Move>>, Stop> {
        while self.total <= bound {
            if self.unpolled * self.key.len() as u64 > WORDS_PER_POLL {
                self.visited.make_room(self.other_bytes(), budget)?;
                if poll(std::mem::take(&mut self.unpolled)).is_break() {
                    return Ok(PassEnd::Interrupted);
                }
            }
            let Some(bucket) = self.buckets.front_mut() else {
                return Ok(PassEnd::Refuted { next_bound: usize::MAX });
            };
            let Some(number) = bucket.pop() else {
                self.buckets.pop_front();
                self.total += 1;
                continue;
            };
            self.is_expanded.grow((number as usize + 1).next_power_of_two());
            if self.is_expanded.put(number as usize) {
                continue;
            }
            self.rules.set_to_key(&mut self.state, self.visited.key(number));
            if self.rules.is_solved(&self.state) {
                let keys = self.visited.keys_to(number);
                return Ok(PassEnd::Solved(self.rules.moves_along(&mut self.state, &keys)));
            }
            self.expand(number, budget)?;
        }
        Ok(PassEnd::Refuted { next_bound: self.total })
    }

    /// Queues the children of the position in `state`, which has this `number`.
    fn expand(&mut self, number: u32, budget: &Budget) -> Result<(), Stop> {
        let depth = self.visited.depth(number) + 1;
        // This is right if the estimate is consistent, and only then is it used.
        let before = (self.total + 1).saturating_sub(depth as usize);
        let mut cursor = R::Cursor::default();
        while let Some(made) = self.rules.next_move(&self.state, &mut cursor) {
            if self.visited.is_full() {
                self.visited.make_room(self.other_bytes(), budget)?;
            }
            self.unpolled += 1;
            self.key.copy_from_slice(self.visited.key(number));
            self.rules.make_in_key(&mut self.key, &self.state, made);
            if let Some(child) = self.visited.reach(&self.key, number, depth) {
                let left =
                    self.estimate.after(&self.rules, &mut self.state, before, made, budget)?;
                self.queue(child, depth as usize + left);
            }
        }
        Ok(())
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

    /// The memory that it holds beside the visited positions.
    fn other_bytes(&self) -> u64 {
        let queued: usize = self.buckets.iter().map(Vec::len).sum();
        queued as u64 * QUEUE_BYTES + self.estimate.bytes()
    }
}
