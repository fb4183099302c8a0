//! The queues that make best-first search A*, weighted A*, greedy search or depth-first search.
//!
//! Of two positions that rank alike, both kinds give out the newer first.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use super::pass::Cost;

/// The positions that wait to be expanded, by their numbers.
pub(crate) trait Queue {
    /// The type of the estimates.
    type Cost: Cost;

    /// Whether a position is queued again when a shorter path to it is found.
    fn reopens(&self) -> bool;

    fn push(&mut self, number: u32, depth: usize, estimate: Self::Cost);

    /// The next position. The error is a length beyond `bound` that no solution goes below, which is
    /// `usize::MAX` if the queue is empty. A queue that proves no such lengths ignores the bound.
    fn pop(&mut self, bound: usize) -> Result<u32, usize>;

    /// The estimate of the position that was popped last, which lies at `depth`. It may be wrong
    /// unless the heuristic is consistent.
    fn last_estimate(&self, depth: usize) -> Self::Cost;

    /// The memory that it holds.
    fn bytes(&self) -> u64;
}

/// The queue of A* with an admissible estimate.
///
/// A position's *total* is its depth plus its estimate, or its parent's total if that is more. The
/// estimate never overestimates, so the first solved position to leave the queue has come by a
/// shortest path. Totals are small numbers that never fall, so the queue is a row of buckets.
#[derive(Default)]
pub(crate) struct Buckets {
    /// The least total in the queue.
    total: usize,
    /// The numbers of the positions, by how far their total is above `total`.
    buckets: VecDeque<Vec<u32>>,
}

impl Buckets {
    /// What a place takes, in a vector that may be half empty.
    pub(super) const BYTES_EACH: u64 = 2 * size_of::<u32>() as u64;
}

impl Queue for Buckets {
    type Cost = usize;

    #[inline]
    fn reopens(&self) -> bool {
        true
    }

    #[inline]
    fn push(&mut self, number: u32, depth: usize, estimate: usize) {
        if depth == 0 {
            self.total = estimate;
        }
        let bucket = (depth + estimate).saturating_sub(self.total);
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, Vec::new());
        }
        self.buckets[bucket].push(number);
    }

    #[inline]
    fn pop(&mut self, bound: usize) -> Result<u32, usize> {
        while self.total <= bound {
            if let Some(number) = self.buckets.front_mut().ok_or(usize::MAX)?.pop() {
                return Ok(number);
            }
            self.buckets.pop_front();
            self.total += 1;
        }
        Err(self.total)
    }

    #[inline]
    fn last_estimate(&self, depth: usize) -> usize {
        self.total.saturating_sub(depth)
    }

    fn bytes(&self) -> u64 {
        self.buckets.iter().map(Vec::len).sum::<usize>() as u64 * Self::BYTES_EACH
    }
}

/// Which position a [`Heap`] gives out first.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// A*: the least sum of the depth and `weight` times the estimate.
    Total { weight: f64 },
    /// Greedy search: the least estimate.
    Estimate,
    /// Depth-first search.
    Newest,
}

/// A queue in any [`Order`], for any finite estimates.
pub(crate) struct Heap<C> {
    order: Order,
    entries: BinaryHeap<Entry<C>>,
    pushes: u64,
    last_estimate: C,
}

impl<C: Cost> Heap<C> {
    pub(crate) fn new(order: Order) -> Self {
        Self { order, entries: BinaryHeap::new(), pushes: 0, last_estimate: C::MAX }
    }
}

impl<C: Cost> Queue for Heap<C> {
    type Cost = C;

    /// The other orders take no notice of depth.
    fn reopens(&self) -> bool {
        matches!(self.order, Order::Total { .. })
    }

    fn push(&mut self, number: u32, depth: usize, estimate: C) {
        let rank = match self.order {
            Order::Total { weight } => depth as f64 + weight * estimate.to_f64(),
            Order::Estimate => estimate.to_f64(),
            Order::Newest => 0.0,
        };
        self.pushes += 1;
        self.entries.push(Entry { rank, turn: self.pushes, number, estimate });
    }

    fn pop(&mut self, _: usize) -> Result<u32, usize> {
        let entry = self.entries.pop().ok_or(usize::MAX)?;
        self.last_estimate = entry.estimate;
        Ok(entry.number)
    }

    fn last_estimate(&self, _: usize) -> C {
        self.last_estimate
    }

    /// This counts the room into which the heap may be about to grow.
    fn bytes(&self) -> u64 {
        self.entries.capacity().max(2 * self.entries.len()) as u64 * size_of::<Entry<C>>() as u64
    }
}

/// The greatest entry has the least rank, and of those the latest turn.
struct Entry<C> {
    rank: f64,
    turn: u64,
    number: u32,
    estimate: C,
}

impl<C> Ord for Entry<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_rank = other.rank.partial_cmp(&self.rank).unwrap_or(Ordering::Equal);
        by_rank.then(self.turn.cmp(&other.turn))
    }
}

impl<C> PartialOrd for Entry<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C> PartialEq for Entry<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C> Eq for Entry<C> {}
