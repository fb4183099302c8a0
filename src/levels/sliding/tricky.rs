//! Chooses the trickiest of some positions at one distance.
//!
//! Detours are cheap to measure, so they decide a shortlist. Within it, a position with a detour
//! comes first, then one with fewer shortest solutions, and then one with a decoy.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::difficulty::Gauge;
use super::draw::choose;
use super::generator::problem_bytes;
use super::{Difficulty, Generator, Problem};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::slide::Position;

/// A shortlist has so many positions for each that is wanted, and so many more.
const SHORTLISTED_EACH: usize = 4;
const SHORTLISTED_EXTRA: usize = 12;
/// It is taken from a sample so many times as large.
const SAMPLED_PER_SHORTLISTED: usize = 16;
/// Where the sample has too few detours, it grows, up to so many positions.
const LARGEST_SAMPLE: usize = 1 << 18;
/// A varied pick samples at most one in so many of the positions at its distance.
const VARIETY: usize = 32;

/// Where each position takes a search to find, the choice is among so many for each, and so many more.
const SEARCHED_EACH: usize = 2;
const SEARCHED_EXTRA: usize = 2;
/// Where counting takes proofs, more shortest solutions than this are not told apart.
const MANY_SOLUTIONS: u64 = 8;
/// Roughly what a position of a sample takes while it is drawn.
const BYTES_PER_SAMPLED: u64 = 96;

/// How far a position falls short of being tricky. Less is trickier, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    lacks_detour: bool,
    shortest: u64,
    lacks_decoy: bool,
}

impl Shortfall {
    /// That of a position which none can beat.
    const NONE: Self = Self { lacks_detour: false, shortest: 1, lacks_decoy: false };

    fn of(difficulty: Difficulty) -> Self {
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
        let most = if self.is_varied { layer.len.div_ceil(VARIETY).max(count) } else { usize::MAX };
        let mut size = listed.saturating_mul(SAMPLED_PER_SHORTLISTED).min(most);
        loop {
            budget.fit(size.min(layer.len) as u64 * BYTES_PER_SAMPLED)?;
            let mut sample: Vec<(u64, usize)> = Vec::new();
            for number in choose((layer.numbers)(), layer.len, size, random) {
                budget.check_at(sample.len())?;
                sample.push((number, self.homes.sum(&(layer.position)(number), budget)?));
            }
            let has_detour = |&(_, sum): &(u64, usize)| sum < layer.distance;
            let detours = sample.iter().copied().filter(has_detour).count();
            if detours >= count || size >= layer.len.min(LARGEST_SAMPLE).min(most) {
                sample.sort_by_key(|one: &(u64, usize)| {
                    (!has_detour(one), one.1.abs_diff(wanted_sum))
                });
                let numbers = sample.into_iter().map(|(number, _): (u64, usize)| number);
                return Ok(numbers.take(listed).collect());
            }
            size = size.saturating_mul(SAMPLED_PER_SHORTLISTED).min(LARGEST_SAMPLE).min(most);
        }
    }
}

impl Gauge<'_> {
    /// The `count` trickiest of a `shortlist` of problems at `distance`, which are made as needed.
    pub(super) fn trickiest(
        self,
        shortlist: impl Iterator<Item = Problem>,
        (distance, count): (usize, usize),
    ) -> Result<Vec<Problem>, Stop> {
        let mut contest = Contest::new(self, distance, count);
        for problem in shortlist {
            contest.enter(problem)?;
            if contest.is_decided() {
                break;
            }
        }
        Ok(contest.winners())
    }
}

/// Different positions at one distance, of which the trickiest are wanted.
pub(super) struct Contest<'a> {
    gauge: Gauge<'a>,
    distance: usize,
    count: usize,
    entries: Vec<(Shortfall, Problem)>,
    positions: FxHashSet<Position>,
    /// Those of the `count` trickiest entries.
    leaders: BinaryHeap<Shortfall>,
}

impl<'a> Contest<'a> {
    pub fn new(gauge: Gauge<'a>, distance: usize, count: usize) -> Self {
        let (entries, positions) = (Vec::new(), FxHashSet::default());
        Self { gauge, distance, count, entries, positions, leaders: BinaryHeap::new() }
    }

    /// Measures and keeps `problem`, and says so, unless it has been entered before.
    pub fn enter(&mut self, problem: Problem) -> Result<bool, Stop> {
        let Gauge { generator, census, budget } = self.gauge;
        if !self.positions.insert(problem.position.clone()) {
            return Ok(false);
        }
        budget.fit(
            2 * problem_bytes(&generator.puzzle, self.distance) * self.positions.len() as u64,
        )?;
        let most = if census.is_some() { u64::MAX } else { MANY_SOLUTIONS };
        let most = self.last_leader().map_or(most, |last: Shortfall| most.min(last.shortest));
        let shortfall =
            Shortfall::of(self.gauge.measure(&problem.position, self.distance, most)?);
        self.leaders.push(shortfall);
        if self.leaders.len() > self.count {
            self.leaders.pop();
        }
        self.entries.push((shortfall, problem));
        Ok(true)
    }

    pub fn report(&self) {
        let (task, found) = (format!("distance {}", self.distance), self.entries.len());
        self.gauge.budget.report(&task, found.min(self.count) as u64, self.count as u64);
    }

    /// Whether there are as many entries as are wanted.
    pub fn has_enough(&self) -> bool {
        self.entries.len() >= self.count
    }

    /// What a further entry has to beat, once there are enough.
    fn last_leader(&self) -> Option<Shortfall> {
        self.leaders.peek().copied().filter(|_: &Shortfall| self.has_enough())
    }

    /// Whether no further entry could win.
    fn is_decided(&self) -> bool {
        self.last_leader() == Some(Shortfall::NONE)
    }

    /// Whether it is no longer worth a search to find more entries.
    pub fn is_over(&self) -> bool {
        let most = self.count.saturating_mul(SEARCHED_EACH).saturating_add(SEARCHED_EXTRA);
        // Where solutions are not counted, there is little to choose by.
        let is_uncounted = |(last, _): &(Shortfall, Problem)| {
            last.shortest == u64::MAX && !self.gauge.generator.counts_by_proof(self.distance)
        };
        self.is_decided()
            || self.entries.len() >= most
            || (self.has_enough() && self.entries.last().is_some_and(is_uncounted))
    }

    /// The trickiest entries. Of equals, it takes the earlier.
    pub fn winners(mut self) -> Vec<Problem> {
        self.entries.sort_by_key(|&(shortfall, _): &(Shortfall, Problem)| shortfall);
        self.entries.truncate(self.count);
        self.entries.into_iter().map(|(_, problem): (Shortfall, Problem)| problem).collect()
    }
}
