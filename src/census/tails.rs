//! Slides among the last few places of a sequence, its *tail*, by lookup table.
//!
//! A slide early in a sequence moves long ranges of ranks at once, but one near the end would move
//! them almost one by one. However, the arrangements that differ only in the tail have consecutive
//! ranks, and a slide within the tail permutes that range. The permutation depends on the tail's
//! *pattern*: which of its labels are equal, and its parity. It does not depend on what the labels
//! are, so a few small tables serve every such range.

use std::ops::Range;
use std::sync::OnceLock;

use super::arrangements::Unranker;

/// The places in a tail. All possible tables together take 4 MB.
const TAIL: usize = 7;

/// The most arrangements that a tail can have: the factorial of its length.
pub(super) const MOST_TAIL_RANKS: usize = 5040;

/// A pattern has a bit for each place, and one for parity.
const PATTERNS: usize = 1 << (TAIL + 1);

/// The tables for the tails of one orbit's sequences, each made when first needed.
#[derive(Debug)]
pub(super) struct TailTables {
    /// How many places come before the tail.
    head: usize,
    /// By the place that a label leaves, the place that it takes, and the pattern.
    tables: Vec<OnceLock<Box<[u16]>>>,
}

impl TailTables {
    /// For sequences with so many places and a stride of one, if they are long enough to gain.
    pub(super) fn new(places: usize) -> Option<Self> {
        (places > TAIL).then(|| Self {
            head: places - TAIL,
            tables: vec![OnceLock::new(); TAIL * TAIL * PATTERNS],
        })
    }

    /// [`Unranker::reinsert`] for all the ranks that differ from `rank` only in the tail. Returns
    /// their range, and where in that range each lands. `None` unless both places are in the tail.
    #[inline]
    pub(super) fn reinsert(
        &self,
        unranker: &mut Unranker,
        rank: u64,
        from: usize,
        to: usize,
    ) -> Option<(Range<u64>, &[u16])> {
        let pair_of_places = from.checked_sub(self.head)? * TAIL + to.checked_sub(self.head)?;
        let (ranks, pattern) = unranker.with_same_prefix(rank, self.head);
        let table = self.tables[pair_of_places * PATTERNS + pattern].get_or_init(|| {
            let offset = |rank: u64| {
                let (moved, target) = unranker.reinsert(rank, from, to);
                let new_rank = target + (rank - moved.start);
                (new_rank - ranks.start) as u16
            };
            ranks.clone().map(offset).collect()
        });
        Some((ranks, table))
    }
}
