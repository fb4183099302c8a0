//! Chooses the trickiest of some positions at one distance.
//!
//! Detours are cheap to measure, so they decide a shortlist. Within it, a position with a detour
//! comes first, then one with fewer shortest solutions, and then one with a decoy.

use super::difficulty::Gauge;
use super::draw::choose;
use super::{Difficulty, Generator};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::slide::Position;

/// A shortlist has so many positions for each that is wanted, and so many more.
const SHORTLISTED_EACH: usize = 4;
const SHORTLISTED_EXTRA: usize = 12;
/// It is taken from a sample so many times as large.
const SAMPLED_PER_SHORTLISTED: usize = 16;
/// Where the sample has too few detours, so many positions of the layer are searched for more.
const MOST_SEARCHED: usize = 1 << 18;

/// How far a position falls short of being tricky. Less is trickier, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shortfall {
    lacks_detour: bool,
    pub shortest: u64,
    lacks_decoy: bool,
}

impl Shortfall {
    /// That of a position which none can beat.
    pub const NONE: Self = Self { lacks_detour: false, shortest: 1, lacks_decoy: false };

    pub fn of(difficulty: Difficulty) -> Self {
        Self {
            lacks_detour: difficulty.detour == 0,
            shortest: difficulty.shortest.unwrap_or(u64::MAX),
            lacks_decoy: difficulty.decoys == 0,
        }
    }
}

/// The positions at one distance, each known by a number.
pub(super) struct Layer<'a, Numbers> {
    pub distance: usize,
    pub len: usize,
    pub numbers: &'a dyn Fn() -> Numbers,
    pub position: &'a dyn Fn(u64) -> Position,
}

impl Generator {
    /// The numbers of some more than `count` positions of `layer`. Those with a detour come first,
    /// and the nearer it is to `detour`, the sooner.
    pub(super) fn shortlist(
        &self,
        layer: &Layer<impl Iterator<Item = u64>>,
        (count, detour): (usize, usize),
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<u64>, Stop> {
        let listed = count.saturating_mul(SHORTLISTED_EACH).saturating_add(SHORTLISTED_EXTRA);
        let wanted_sum = layer.distance.saturating_sub(detour);
        let mut size = listed.saturating_mul(SAMPLED_PER_SHORTLISTED);
        loop {
            // Each takes its place in several lists and a map while it is drawn.
            budget.fit(size.min(layer.len) as u64 * 96)?;
            let mut sample: Vec<(u64, usize)> = Vec::new();
            for number in choose((layer.numbers)(), layer.len, size, random) {
                budget.check_at(sample.len())?;
                sample.push((number, self.homes.sum(&(layer.position)(number), budget)?));
            }
            let has_detour = |&(_, sum): &(u64, usize)| sum < layer.distance;
            let detours = sample.iter().copied().filter(has_detour).count();
            if detours >= count || size >= layer.len.min(MOST_SEARCHED) {
                sample.sort_by_key(|one: &(u64, usize)| {
                    (!has_detour(one), one.1.abs_diff(wanted_sum))
                });
                let numbers = sample.into_iter().map(|(number, _): (u64, usize)| number);
                return Ok(numbers.take(listed).collect());
            }
            size = size.saturating_mul(SAMPLED_PER_SHORTLISTED).min(MOST_SEARCHED);
        }
    }
}

impl Gauge<'_> {
    /// The `count` trickiest of a `shortlist` of numbered positions at `distance`. Of equals, it
    /// takes the earlier.
    pub(super) fn trickiest(
        self,
        shortlist: Vec<u64>,
        (distance, count): (usize, usize),
        position: &dyn Fn(u64) -> Position,
    ) -> Result<Vec<u64>, Stop> {
        let (mut measured, mut unbeatable) = (Vec::<(Shortfall, u64)>::new(), 0);
        for number in shortlist {
            let shortfall = Shortfall::of(self.measure(&position(number), distance, u64::MAX)?);
            measured.push((shortfall, number));
            unbeatable += usize::from(shortfall == Shortfall::NONE);
            if unbeatable == count {
                break;
            }
        }
        measured.sort_by_key(|&(shortfall, _): &(Shortfall, u64)| shortfall);
        Ok(measured.into_iter().take(count).map(|(_, number): (Shortfall, u64)| number).collect())
    }
}
