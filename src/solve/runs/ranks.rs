//! Numbers the codes that have the right number of each digit from 0, in two lookups.
//!
//! The codes that share their high half have consecutive ranks. Among them the low halves hold the
//! same digits in every order, so the place of a low half does not depend on the high one.

use super::merging::Plan;

pub(super) struct Ranks {
    low_bits: usize,
    /// By high half: the rank of its first code.
    starts: Vec<u32>,
    /// By low half: its place among those with the same digits.
    places: Vec<u32>,
    /// By tally of digits: the low halves that have it, ascending.
    low_halves: Vec<Vec<u32>>,
    /// Each high half that can occur, ascending, with the tally that its low halves have.
    high_halves: Vec<(u32, u32)>,
    size: usize,
}

impl Ranks {
    pub(super) fn new(plan: &Plan) -> Self {
        let Plan { sizes, digit_bits, .. } = plan;
        let digits: usize = sizes.iter().sum();
        // A tally is a number in mixed radix, with a place for each class.
        let tally = |half: u32, length: usize| {
            let mut counts = [0; 4];
            for place in 0..length {
                counts[(half as usize >> (place * digit_bits)) % sizes.len()] += 1;
            }
            let mut classes = sizes.iter().zip(counts);
            classes.try_fold(0, |tally: usize, (&size, count): (&usize, usize)| {
                (count <= size).then_some(tally * (size + 1) + count)
            })
        };
        let tallies: usize = sizes.iter().map(|size: &usize| size + 1).product();
        let (low_digits, high_digits) = (digits / 2, digits.div_ceil(2));
        let mut ranks = Self {
            low_bits: low_digits * digit_bits,
            starts: vec![0; 1 << (high_digits * digit_bits)],
            places: vec![0; 1 << (low_digits * digit_bits)],
            low_halves: vec![Vec::new(); tallies],
            high_halves: Vec::new(),
            size: 0,
        };
        for (low, place) in (0..).zip(&mut ranks.places) {
            if let Some(tally) = tally(low, low_digits) {
                *place = ranks.low_halves[tally].len() as u32;
                ranks.low_halves[tally].push(low);
            }
        }
        for (high, start) in (0..).zip(&mut ranks.starts) {
            if let Some(tally) = tally(high, high_digits) {
                let rest = tallies - 1 - tally;
                *start = ranks.size as u32;
                ranks.high_halves.push((high, rest as u32));
                ranks.size += ranks.low_halves[rest].len();
            }
        }
        ranks
    }

    /// One more than the highest rank.
    pub(super) fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    pub(super) fn rank(&self, code: u64) -> usize {
        let (high, low) = (code >> self.low_bits, code & ((1 << self.low_bits) - 1));
        (self.starts[high as usize] + self.places[low as usize]) as usize
    }

    /// Shows `visit` the code of each rank whose bit is set in `words`.
    #[inline(always)]
    pub(super) fn for_each_code(&self, words: &[u64], mut visit: impl FnMut(u64)) {
        let mut high_halves = self.high_halves.iter();
        let (mut high, mut start, mut low_halves) = (0, 0, &[][..]);
        for (index, &(mut word)) in words.iter().enumerate() {
            while word != 0 {
                let rank = 64 * index + word.trailing_zeros() as usize;
                word &= word - 1;
                while rank - start >= low_halves.len() {
                    let &(half, rest) = high_halves.next().expect("the rank is below the size");
                    start += low_halves.len();
                    high = u64::from(half) << self.low_bits;
                    low_halves = &self.low_halves[rest as usize];
                }
                visit(high | u64::from(low_halves[rank - start]));
            }
        }
    }
}
