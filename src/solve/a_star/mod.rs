//! A*, and breadth-first search, which is A* with an estimate of 0.
//!
//! A position's *total* is its depth plus its estimate. The estimate changes by at most 1 with a
//! slide (it is consistent), so positions leave the queue in the order of their totals, each first
//! by a shortest path. A slide adds 0, 1 or 2 to the total, so the queue is just three buckets.

mod both_ends;
mod packing;
mod visited;

pub use both_ends::BothEnds;
use packing::PositionPacking;
use visited::VisitedPositions;

use super::HomeDistances;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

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

/// One search. What it has proven and spent can be asked however it ends.
pub struct AStar<'a> {
    puzzle: &'a Puzzle,
    /// `None` for breadth-first search.
    distances: Option<&'a HomeDistances>,
    budget: &'a Budget,
    packing: PositionPacking,
    visited: VisitedPositions,
    /// The least total in the queue.
    total: usize,
    /// The numbers of the positions to expand, by how far their total is above `total`.
    buckets: [Vec<u32>; 3],
    nodes: u64,
    words_since_check: usize,
}

impl<'a> AStar<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        distances: Option<&'a HomeDistances>,
        budget: &'a Budget,
    ) -> Self {
        let packing = PositionPacking::new(puzzle);
        Self {
            puzzle,
            distances,
            budget,
            visited: VisitedPositions::new(packing.words()),
            packing,
            total: 0,
            buckets: Default::default(),
            nodes: 0,
            words_since_check: 0,
        }
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.total
    }

    /// The positions generated so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// A shortest solution of a solvable position, unless it has more than `most` slides.
    pub fn solve(&mut self, start: &Position, most: usize) -> Result<Option<Vec<Slide>>, Stop> {
        let goal = self.packing.pack(self.puzzle.goal());
        let mut key = self.packing.pack(start);
        self.visited.make_room(0, self.budget)?;
        self.buckets[0].extend(self.visited.reach(&key, 0, 0));
        self.total = self.estimate(start)?;
        while self.total <= most {
            let Some(number) = self.buckets[0].pop() else {
                self.buckets.rotate_left(1);
                self.total += 1;
                continue;
            };
            key.copy_from_slice(self.visited.key(number));
            if key == goal {
                return Ok(Some(self.visited.slides_to(number, &self.packing)));
            }
            self.expand(number, &mut key)?;
        }
        Ok(None)
    }

    /// Queues the children of a position. Its `key` is changed meanwhile, and restored.
    fn expand(&mut self, number: u32, key: &mut [u64]) -> Result<(), Stop> {
        let position = self.packing.unpack(key);
        let depth = self.visited.depth(number);
        let estimate = self.estimate(&position)?;
        if depth as usize + estimate < self.total {
            // It was queued again by a shorter path, and has been expanded.
            return Ok(());
        }
        for slide in position.slides(self.puzzle.board()) {
            self.words_since_check += key.len();
            if self.words_since_check > WORDS_PER_CHECK || self.visited.is_full() {
                self.check_and_make_room()?;
            }
            self.nodes += 1;
            let token = position[slide.from];
            self.packing.toggle_slide(key, token, slide);
            if let Some(child) = self.visited.reach(key, number, depth + 1) {
                let child_estimate = match self.distances {
                    Some(distances) => distances.sum_after(estimate, token, slide, self.budget)?,
                    None => 0,
                };
                self.buckets[1 + child_estimate - estimate].push(child);
            }
            self.packing.toggle_slide(key, token, slide);
        }
        Ok(())
    }

    fn estimate(&self, position: &Position) -> Result<usize, Stop> {
        self.distances
            .map_or(Ok(0), |distances: &HomeDistances| distances.sum(position, self.budget))
    }

    fn check_and_make_room(&mut self) -> Result<(), Stop> {
        let queued: usize = self.buckets.iter().map(Vec::len).sum();
        let other_bytes =
            queued as u64 * QUEUE_BYTES + self.distances.map_or(0, HomeDistances::bytes);
        self.visited.make_room(other_bytes, self.budget)?;
        self.budget.report("searching positions", self.nodes, 0);
        self.words_since_check = 0;
        Ok(())
    }
}
