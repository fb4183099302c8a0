//! The ranks of one layer, in rising order. Skipping counts bits a word at a time, so that a sample
//! of a large layer costs little.

use super::layers::Layers;
use crate::host::cpu::with_best_instructions;

pub(super) struct LayerRanks<'a> {
    layers: &'a Layers<'a>,
    /// How many of the layer's words have been read.
    read: usize,
    /// What is left of the last of them.
    bits: u64,
}

impl<'a> LayerRanks<'a> {
    pub(super) fn new(layers: &'a Layers<'a>) -> Self {
        Self { layers, read: 0, bits: 0 }
    }
}

impl Iterator for LayerRanks<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<u64> {
        let (layers, words) = (self.layers, self.layers.words().len());
        let rank;
        (self.read, self.bits, rank) = with_best_instructions(
            #[inline(always)]
            || {
                let (mut read, mut bits, mut skipped) = (self.read, self.bits, skipped);
                while bits.count_ones() as usize <= skipped {
                    if read == words {
                        return (read, 0, None);
                    }
                    skipped -= bits.count_ones() as usize;
                    bits = layers.word(read);
                    read += 1;
                }
                (0..skipped).for_each(|_: usize| bits &= bits - 1);
                let rank = 64 * (read as u64 - 1) + u64::from(bits.trailing_zeros());
                (read, bits & (bits - 1), Some(rank))
            },
        );
        rank
    }
}
