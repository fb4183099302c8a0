//! Best-first graph search. Its [`Queue`] makes it A*, weighted A*, greedy search or depth-first search,
//! and A* with an estimate of 0 is breadth-first search.
//!
//! It tests a position for the goal when that leaves the queue. Most estimates change by at most 1 with a
//! move (they are consistent), and then A* expands no position twice. With the others, or with a weight,
//! one that is reached by a shorter path is expanded again.

use fixedbitset::FixedBitSet;

use super::pass::{Cost, Estimate, PassEnd, Poll};
use super::queue::{Buckets, Queue};
use super::visited::VisitedPositions;
use super::watcher::{Child, Watcher};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Rules;

/// It polls, and checks the limits, after generating this many words of keys.
const WORDS_PER_POLL: u64 = 4096;

/// The search of one position. Each pass goes on where the last one ended.
pub(crate) struct BestFirst<R: Rules, E, Q, W> {
    rules: R,
    estimate: E,
    queue: Q,
    watcher: W,
    visited: VisitedPositions,
    /// By number: whether a position waits to be expanded. The queue may also hold stale entries, since
    /// a shorter path queues a position again.
    is_open: FixedBitSet,
    /// How many do.
    open: usize,
    /// The position being expanded, and the key of one of its children.
    state: R::State,
    key: Vec<u64>,
    /// The nodes generated since the last poll.
    unpolled: u64,
}

/// A* with an admissible estimate.
pub(crate) type AStar<R, E> = BestFirst<R, E, Buckets, ()>;

impl<R: Rules, E: Estimate<R>> AStar<R, E> {
    /// The most memory that one position takes, if its key has so many words.
    pub(crate) fn most_bytes_each(key_words: usize) -> u64 {
        // The store of visited positions may be half empty too.
        2 * VisitedPositions::bytes_each(key_words) + Buckets::BYTES_EACH
    }

    pub(crate) fn new(
        rules: R,
        estimate: E,
        start: R::State,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        Self::watched(rules, estimate, Buckets::default(), (), start, budget)
    }
}

impl<R: Rules, E: Estimate<R, Q::Cost>, Q: Queue, W: Watcher<R>> BestFirst<R, E, Q, W> {
    /// The search in the order of an empty `queue`.
    pub(crate) fn watched(
        rules: R,
        estimate: E,
        queue: Q,
        mut watcher: W,
        start: R::State,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let key = rules.key(&start);
        let mut visited = VisitedPositions::new(key.len());
        visited.make_room(0, budget)?;
        visited.reach(&key, 0, 0);
        let first_estimate = estimate.of(&start, budget)?;
        watcher.begin(first_estimate.to_f64())?;
        let mut search = Self {
            is_open: FixedBitSet::new(),
            open: 0,
            state: start,
            unpolled: 0,
            rules,
            estimate,
            queue,
            watcher,
            visited,
            key,
        };
        search.enqueue(0, 0, first_estimate);
        Ok(search)
    }

    /// How many positions it has met.
    pub(crate) fn positions(&self) -> u64 {
        self.visited.len().into()
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.visited.bytes() + self.other_bytes()
    }

    /// Expands the positions that the queue gives out within `bound`. After a [`Stop`] it cannot go on.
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
        loop {
            if self.unpolled * self.key.len() as u64 > WORDS_PER_POLL {
                self.visited.make_room(self.other_bytes(), budget)?;
                if poll(std::mem::take(&mut self.unpolled)).is_break() {
                    return Ok(PassEnd::Interrupted);
                }
            }
            let number = match self.queue.pop(bound) {
                Ok(number) if self.is_open[number as usize] => number,
                Ok(_) => continue,
                Err(next_bound) => return Ok(PassEnd::Refuted { next_bound }),
            };
            self.is_open.remove(number as usize);
            self.open -= 1;
            self.rules.set_to_key(&mut self.state, self.visited.key(number));
            if self.rules.is_solved(&self.state) {
                self.watcher.solved(number as usize);
                let keys = self.visited.keys_to(number);
                return Ok(PassEnd::Solved(self.rules.moves_along(&mut self.state, &keys)));
            }
            self.expand(number, budget)?;
        }
    }

    /// Queues the children of the position in `state`, which has this `number`.
    fn expand(&mut self, number: u32, budget: &Budget) -> Result<(), Stop> {
        self.watcher.expand(number as usize);
        let depth = self.visited.depth(number) + 1;
        let before = self.queue.last_estimate(depth as usize - 1);
        let mut cursor = R::Cursor::default();
        while let Some(made) = self.rules.next_move(&self.state, &mut cursor) {
            if self.visited.is_full() {
                self.visited.make_room(self.other_bytes(), budget)?;
            }
            self.unpolled += 1;
            self.key.copy_from_slice(self.visited.key(number));
            self.rules.make_in_key(&mut self.key, &self.state, made);
            if !self.queue.reopens() && self.visited.number(&self.key).is_some() {
                continue;
            }
            if let Some(reached) = self.visited.reach(&self.key, number, depth) {
                let left =
                    self.estimate.after(&self.rules, &mut self.state, before, made, budget)?;
                let (parent, slot) = (number as usize, reached as usize);
                let child = Child { parent, slot, estimate: left.to_f64() };
                self.watcher.generate(&self.rules, &self.state, made, child)?;
                self.enqueue(reached, depth as usize, left);
            }
        }
        self.watcher.frontier(self.open);
        Ok(())
    }

    #[inline]
    fn enqueue(&mut self, number: u32, depth: usize, estimate: Q::Cost) {
        self.queue.push(number, depth, estimate);
        if number as usize >= self.is_open.len() {
            self.is_open.grow((number as usize + 1).next_power_of_two());
        }
        self.open += usize::from(!self.is_open.put(number as usize));
    }

    /// The memory that it holds beside the visited positions.
    fn other_bytes(&self) -> u64 {
        self.queue.bytes() + self.estimate.bytes() + self.watcher.bytes()
    }
}
