//! What a tier will cost, estimated without building it.

use super::{Pattern, TierPlan};
use crate::random::Random;
use crate::solve::tables::cell_mask::{CellMask, binomial, count, members};
use crate::solve::tables::label_orders::order_count;
use crate::solve::tables::segments::SegmentStep;
use crate::solve::tables::small_puzzle::SmallPuzzle;

// Nanoseconds, fitted to measurements. First those of filling a table,
const PER_ENTRY: f64 = 4.5;
const PER_LINK_AND_ORDER: f64 = 0.9;
const PER_LINK: f64 = 150.0;
// then those of making an index, which several tables may share.
const PER_SEGMENT: f64 = 450.0;
const PER_ORDER: f64 = 900.0;

/// Filling lists two depths at once, at two bytes an entry, and they hold up to a third of all.
const FRONTIER_BYTES_PER_ENTRY: f64 = 0.7;
/// A link, or a segment's start in the list of links, with room for the list to grow.
const BYTES_PER_LINK: f64 = 10.0;

/// How many random sets stand for all.
const SAMPLES: usize = 128;

/// What building a tier takes, roughly.
#[derive(Clone, Copy, Default)]
pub(crate) struct BuildCost {
    /// On one thread.
    pub seconds: f64,
    /// The most bytes in use at once.
    pub peak_memory: f64,
    /// The size of the result.
    pub bytes: f64,
    pub entries: f64,
}

impl TierPlan {
    pub(crate) fn cost(&self) -> BuildCost {
        let cells = self.puzzle.len();
        let mut total = BuildCost::default();
        let mut most_scratch: f64 = 0.0;
        for counts in self.distinct_label_counts() {
            let shares_index = |pattern: &&Pattern| pattern.label_counts() == counts;
            let tables = self.patterns.iter().filter(shares_index).count() as f64;
            let tokens = counts.iter().sum();
            let orders = order_count(&counts) as f64;
            let sets = binomial(cells, tokens) as f64;
            let mean = MeanSet::sample(&self.puzzle, tokens);
            let segments = sets * mean.segments;
            let links = sets * mean.links;
            total.entries += tables * segments * orders;

            let filling =
                orders * (PER_ENTRY * segments + PER_LINK_AND_ORDER * links) + PER_LINK * links;
            total.seconds +=
                1e-9 * (tables * filling + PER_SEGMENT * segments + PER_ORDER * orders);

            // The bytes that a bit for each entry takes, with segments padded to whole words.
            let bitmap = segments * 8.0 * (orders / 64.0).ceil();
            let steps = segments * (self.puzzle.edge_count() * size_of::<SegmentStep>()) as f64;
            let reorderings = 2.0 * orders * (tokens * tokens) as f64;
            total.bytes += tables * bitmap * self.entry_bits() as f64;
            total.bytes += steps + 4.0 * sets + reorderings;

            let frontiers = FRONTIER_BYTES_PER_ENTRY * segments * orders;
            most_scratch =
                most_scratch.max(bitmap + frontiers + BYTES_PER_LINK * (segments + links));
        }
        // At the end, the arrays are copied into their store.
        total.peak_memory = total.bytes + most_scratch.max(total.bytes);
        total
    }
}

/// What a set of occupied cells adds to a table, on average.
struct MeanSet {
    /// One for each region around it.
    segments: f64,
    /// One for each slide of one of its tokens to a free cell.
    links: f64,
}

impl MeanSet {
    fn sample(puzzle: &SmallPuzzle, tokens: usize) -> Self {
        let mut random = Random::new(0);
        let mut segments = 0;
        let mut links = 0;
        for _ in 0..SAMPLES {
            let mut occupied: CellMask = 0;
            while count(occupied) < tokens {
                occupied |= 1 << random.below(puzzle.len());
            }
            let exits = |cell: usize| count(puzzle.neighbours(cell) & !occupied);
            segments += puzzle.regions(occupied).count();
            links += members(occupied).map(exits).sum::<usize>();
        }
        Self { segments: segments as f64 / SAMPLES as f64, links: links as f64 / SAMPLES as f64 }
    }
}
