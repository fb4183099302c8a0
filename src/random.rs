//! Seeded randomness that repeats on every platform.
//!
//! rand promises a stable stream from its named generators, but not from its range and shuffle
//! helpers, so those two are spelled out here.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`, which must not be empty.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        // Lemire's method: scale up, and reject the few draws that would favour some results.
        let bound = bound as u64;
        loop {
            let scaled = u128::from(self.next_u64()) * u128::from(bound);
            if scaled as u64 >= bound || scaled as u64 >= bound.wrapping_neg() % bound {
                return (scaled >> 64) as usize;
            }
        }
    }

    /// Puts `items` in a uniformly random order, and says whether that is an odd permutation.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) -> bool {
        (1..items.len()).rev().fold(false, |odd, last| {
            let other = self.below(last + 1);
            items.swap(last, other);
            odd ^ (other != last)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn a_seed_gives_the_same_shuffle_for_ever() {
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        Random::new(2024).shuffle(&mut items);
        assert_eq!(items, [6, 0, 7, 3, 9, 4, 8, 1, 2, 5]);
    }
}
