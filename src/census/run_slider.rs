//! Makes runs on ranks, one slide after another.
//!
//! Which runs are legal depends only on the placement of the blanks. So a set of ranks that share
//! a placement goes through each run together, and shares a placement again after every slide.

use super::rank_slider::{RankSlider, SlidRange};
use super::tails::MOST_TAIL_RANKS;
use crate::slide::{Pushes, Slide};

/// Up to 64 nearby ranks: `first + n` for each bit `n` that is set.
#[derive(Clone, Copy)]
pub(super) struct RankBits {
    pub first: u64,
    pub bits: u64,
}

/// Shows `add` where each run leads from the `found` ranks. They are at least one, and have the
/// placement that `slider` last entered.
#[inline(always)]
pub(super) fn make_runs(
    pushes: Pushes,
    found: &[RankBits],
    slider: &mut RankSlider,
    add: impl Fn(RankBits),
) {
    let first_slides: Vec<Slide> = slider.legal_slides().collect();
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for first in first_slides {
        found.clone_into(&mut before);
        for slide in pushes.line(first) {
            slider.enter(before[0].first);
            // Another blank ends the run.
            let Some(number) = slider.legal_slides().position(|legal| legal == slide) else {
                break;
            };
            after.clear();
            make_slide(&before, slider, number, &mut after);
            after.iter().copied().for_each(&add);
            std::mem::swap(&mut before, &mut after);
        }
    }
}

/// Adds to `after` what the placement's slide with this `number` makes of the ranks `before`.
#[inline(always)]
fn make_slide(
    before: &[RankBits],
    slider: &mut RankSlider,
    number: usize,
    after: &mut Vec<RankBits>,
) {
    let mut slid = SlidRange { ranks: 0..0, target: 0, offsets: None };
    // The results from a range that is permuted, which are gathered in words.
    let mut words = [0; MOST_TAIL_RANKS.div_ceil(64)];
    for &RankBits { mut first, mut bits } in before {
        while bits != 0 {
            first += u64::from(bits.trailing_zeros());
            bits >>= bits.trailing_zeros();
            if !slid.ranks.contains(&first) {
                flush(&slid, &mut words, after);
                slid = slider.slide(number, first);
            }
            let span = (slid.ranks.end - first).min(64);
            let mut within = bits & u64::MAX >> (64 - span);
            bits ^= within;
            let skipped = first - slid.ranks.start;
            let Some(offsets) = slid.offsets else {
                after.push(RankBits { first: slid.target + skipped, bits: within });
                continue;
            };
            while within != 0 {
                let place = skipped as usize + within.trailing_zeros() as usize;
                let offset = usize::from(offsets[place]);
                words[offset / 64] |= 1 << (offset % 64);
                within &= within - 1;
            }
        }
    }
    flush(&slid, &mut words, after);
}

/// Moves the ranks that were gathered in `words` to `after`.
#[inline(always)]
fn flush(slid: &SlidRange, words: &mut [u64], after: &mut Vec<RankBits>) {
    let used = slid.offsets.map_or(0, |offsets: &[u16]| offsets.len().div_ceil(64));
    for (index, word) in (0..).zip(&mut words[..used]).filter(|(_, word)| **word != 0) {
        after.push(RankBits { first: slid.target + 64 * index, bits: std::mem::take(word) });
    }
}
