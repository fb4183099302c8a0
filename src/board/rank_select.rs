//! A set of numbers that also knows each member's rank.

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
        let running =
            |sum: &mut u32, word: &usize| Some(std::mem::replace(sum, *sum + word.count_ones()));
        Self { before: bits.as_slice().iter().scan(0, running).collect(), bits }
    }

    /// How many members are below `slot`, if it is a member itself.
    #[inline]
    pub(super) fn rank(&self, slot: usize) -> Option<usize> {
        let (word, bit) = (self.bits.as_slice()[slot / WORD], 1 << (slot % WORD));
        (word & bit != 0)
            .then(|| (self.before[slot / WORD] + (word & (bit - 1)).count_ones()) as usize)
    }

    /// The member that has `rank` members below it.
    pub(super) fn select(&self, rank: usize) -> usize {
        let at = self.before.partition_point(|&before| before as usize <= rank) - 1;
        let (mut word, mut skip, mut bit) =
            (self.bits.as_slice()[at], rank - self.before[at] as usize, 0);
        for half in (0..WORD.ilog2()).rev().map(|power| 1 << power) {
            let low = (word & ((1 << half) - 1)).count_ones() as usize;
            if skip >= low {
                (word, skip, bit) = (word >> half, skip - low, bit + half);
            }
        }
        at * WORD + bit
    }
}
