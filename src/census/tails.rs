//! Slides among the last few tokens of a sequence, by table.
//!
//! A slide early in a sequence moves long runs of ranks at once, but one near the end scatters
//! them. Among the arrangements that differ only in their last few places, it is a fixed
//! permutation. That depends on which of the labels there are equal, but not on what they are, so
//! a few small tables serve every such block.

use std::ops::Range;
use std::sync::OnceLock;

use super::arrangements::Cursor;

/// The places in a tail. All possible tables together take 4 MB.
const PLACES: usize = 7;
/// The most arrangements of a tail.
pub(super) const MOST_RANKS: usize = 5040;

/// The tables for the tails of one kind of sequence, each made when first needed.
#[derive(Debug)]
pub(super) struct Tails {
    /// The places before the tail.
    head: usize,
    tables: Vec<OnceLock<Box<[u16]>>>,
}

impl Tails {
    /// For sequences of this length with a stride of one, if they are long enough to gain.
    pub fn new(places: usize) -> Option<Self> {
        let tables = || (0..(PLACES * PLACES) << (PLACES + 1)).map(|_| OnceLock::new()).collect();
        (places > PLACES).then(|| Self { head: places - PLACES, tables: tables() })
    }

    /// [`Cursor::rotate`] for a whole block: the ranks that differ from `rank` only in the tail,
    /// and the place in the block that each goes to. `None` unless both places are in the tail.
    #[inline]
    pub fn rotate(
        &self,
        cursor: &mut Cursor,
        rank: u64,
        from: usize,
        to: usize,
    ) -> Option<(Range<u64>, &[u16])> {
        let places = from.checked_sub(self.head)? * PLACES + to.checked_sub(self.head)?;
        let (block, shape) = cursor.block(rank, self.head);
        let table = self.tables[(places << (PLACES + 1)) + shape].get_or_init(|| {
            let place = |rank| {
                let (run, target) = cursor.rotate(rank, from, to);
                (target + (rank - run.start) - block.start) as u16
            };
            block.clone().map(place).collect()
        });
        Some((block, table))
    }
}
