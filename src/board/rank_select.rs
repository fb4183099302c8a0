//! A bit vector with rank and select: a set of numbers that can count its members up to any one.

use fixedbitset::FixedBitSet;

const WORD: usize = usize::BITS as usize;

/// Which slots of a lattice hold cells: a bit and a half for each slot.
#[derive(Clone, Debug)]
pub(super) struct RankSelect {
    bits: FixedBitSet,
    /// By word of `bits`: the members in the words before it.
    before: Vec<u32>,
}

impl RankSelect {
    pub(super) fn new(bits: FixedBitSet) -> Self {
        let mut members = 0;
        let count_past = |word: &usize| {
            members += word.count_ones();
            members - word.count_ones()
        };
        Self { before: bits.as_slice().iter().map(count_past).collect(), bits }
    }

    /// How many members are below `slot`, if it is a member itself.
    #[inline]
    pub(super) fn rank(&self, slot: usize) -> Option<usize> {
        let word = self.bits.as_slice()[slot / WORD];
        let bit = 1 << (slot % WORD);
        let below = self.before[slot / WORD] + (word & (bit - 1)).count_ones();
        (word & bit != 0).then_some(below as usize)
    }

    /// The member that has `rank` members below it.
    pub(super) fn select(&self, rank: usize) -> usize {
        let index = self.before.partition_point(|&before| before as usize <= rank) - 1;
        let mut word = self.bits.as_slice()[index];
        let mut to_skip = rank - self.before[index] as usize;
        let mut slot = index * WORD;
        // Binary search within the word: drop its lower half if the member is not there.
        for half in (0..WORD.ilog2()).rev().map(|power| 1 << power) {
            let in_lower_half = (word & ((1 << half) - 1)).count_ones() as usize;
            if to_skip >= in_lower_half {
                word >>= half;
                to_skip -= in_lower_half;
                slot += half;
            }
        }
        slot
    }
}
