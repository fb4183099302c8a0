//! Narrows the listed positions at one distance down to a few, from which the trickiest are chosen.
//!
//! Detours are far cheaper to measure than shortest solutions, so they decide the shortlist.

use super::draw::choose;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::slide::Position;
use crate::solve::HomeDistances;

/// A shortlist has this many positions for each that is wanted, plus a few extra.
const SHORTLISTED_EACH: usize = 4;
const SHORTLISTED_EXTRA: usize = 12;
/// It is taken from a sample this many times as large.
const SAMPLED_PER_SHORTLISTED: usize = 16;
/// Where the sample has too few detours, it grows, up to this many positions.
const LARGEST_SAMPLE: usize = 1 << 18;
/// A varied pick samples at most one in this many of the positions at its distance.
const VARIETY: usize = 32;
/// Roughly what a position of a sample takes while it is drawn.
const BYTES_PER_SAMPLED: u64 = 96;

/// The positions at one distance, each known by a number.
pub(super) struct Layer<'a, Numbers> {
    pub distance: usize,
    pub len: usize,
    pub numbers: &'a dyn Fn() -> Numbers,
    pub position: &'a dyn Fn(u64) -> Position,
}

/// What a shortlist is for.
pub(super) struct Wish {
    /// How many positions will be chosen from it.
    pub count: usize,
    /// The best detour for them.
    pub detour: usize,
    /// Whether to sample only a small share of the layer, so that two seeds seldom pick alike.
    pub is_varied: bool,
}

impl<Numbers: Iterator<Item = u64>> Layer<'_, Numbers> {
    /// The numbers of several times as many positions as are wished for. Those with a detour come
    /// first, in the order of how near it is to the best one.
    pub(super) fn shortlist(
        &self,
        Wish { count, detour, is_varied }: Wish,
        homes: &HomeDistances,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<u64>, Stop> {
        let listed = count.saturating_mul(SHORTLISTED_EACH).saturating_add(SHORTLISTED_EXTRA);
        let wanted_sum = self.distance.saturating_sub(detour);
        let most = if is_varied { self.len.div_ceil(VARIETY).max(count) } else { usize::MAX };
        let mut size = listed.saturating_mul(SAMPLED_PER_SHORTLISTED).min(most);
        loop {
            budget.fit(size.min(self.len) as u64 * BYTES_PER_SAMPLED)?;
            let mut sample = Vec::new();
            for number in choose((self.numbers)(), self.len, size, random) {
                budget.check_at(sample.len())?;
                sample.push((number, homes.sum(&(self.position)(number), budget)?));
            }
            let detours = sample.iter().filter(|&&(_, sum)| sum < self.distance).count();
            if detours >= count || size >= self.len.min(LARGEST_SAMPLE).min(most) {
                sample.sort_by_key(|&(_, sum)| (sum >= self.distance, sum.abs_diff(wanted_sum)));
                return Ok(sample.into_iter().map(|(number, _)| number).take(listed).collect());
            }
            size = size.saturating_mul(SAMPLED_PER_SHORTLISTED).min(LARGEST_SAMPLE).min(most);
        }
    }
}
