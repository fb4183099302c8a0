//! Finds tricky positions on a board too large for a census.
//!
//! The detour that a level aims at rises with its distance, as far as proofs stay quick. Walks and
//! climbs are steered to end with that detour, and each position is the trickiest of a few. Where
//! they fail, the aim is lowered, and in the end the position is found as any other would be.

use rustc_hash::FxHashSet;

use super::difficulty::Gauge;
use super::generator::{LONGEST_CAMPAIGN, problem_bytes};
use super::outward::{Course, OutwardBeam};
use super::tricky::Shortfall;
use super::{Generator, Problem};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::slide::Position;

/// The aim is proportional to the distance plus this, so that early levels have a detour too.
const HEAD_START: usize = 10;
/// A position is the trickiest of at most so many: from walks, and from climbs, which are slower.
const WALKED_CANDIDATES: usize = 4;
const CLIMBED_CANDIDATES: usize = 2;
/// So many walks are tried for each detour, and then so many climbs for any.
const WALKS_PER_AIM: usize = 24;
const CLIMBS: usize = 8;
/// The beam starts so wide, and doubles after so many failed walks.
const FIRST_WIDTH: usize = 4;
const FAILURES_PER_DOUBLING: usize = 4;
/// Without good tables, a walk fails if its proof takes more nodes than this.
const PROOF_NODES: u64 = 1 << 16;

/// The trickiest position so far, of those that a level does not have yet.
struct Contest<'a> {
    gauge: Gauge<'a>,
    distance: usize,
    taken: &'a FxHashSet<Position>,
    best: Option<(Shortfall, Problem)>,
    entries: usize,
}

impl Contest<'_> {
    fn enter(&mut self, problem: Problem) -> Result<(), Stop> {
        if self.taken.contains(&problem.position) {
            return Ok(());
        }
        let best = self.best.as_ref().map(|&(best, _): &(Shortfall, Problem)| best);
        let most = best.map_or(u64::MAX, |best: Shortfall| best.shortest);
        let shortfall =
            Shortfall::of(self.gauge.measure(&problem.position, self.distance, most)?);
        if best.is_none_or(|best: Shortfall| shortfall < best) {
            self.best = Some((shortfall, problem));
        }
        self.entries += 1;
        Ok(())
    }

    fn is_over(&self, most_entries: usize) -> bool {
        self.entries >= most_entries || matches!(self.best, Some((Shortfall::NONE, _)))
    }
}

impl Generator {
    /// The detour that a level aims at. It is even, as all detours are on a board of two colours.
    pub(super) fn aim(&self, distance: usize) -> usize {
        let progress = distance.min(LONGEST_CAMPAIGN) + HEAD_START;
        let halves = self.first_detour * progress + LONGEST_CAMPAIGN + HEAD_START;
        2 * (halves / (2 * (LONGEST_CAMPAIGN + HEAD_START))).max(1)
    }

    /// Up to `count` different positions at this distance: as many as steering finds.
    pub(super) fn problems_by_steering(
        &self,
        beam: &mut OutwardBeam,
        (distance, count): (usize, usize),
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<Problem>, Stop> {
        let gauge = Gauge { generator: self, census: None, budget };
        let (mut problems, mut taken) = (Vec::new(), FxHashSet::default());
        while problems.len() < count {
            budget.report(&format!("distance {distance}"), problems.len() as u64, count as u64);
            let mut contest = Contest { gauge, distance, taken: &taken, best: None, entries: 0 };
            if self.puzzle.is_classic() {
                self.enter_walks(&mut contest, beam, random)?;
            }
            if contest.best.is_none() {
                self.enter_climbs(&mut contest, random)?;
            }
            let Some((_, problem)) = contest.best else { break };
            taken.insert(problem.position.clone());
            problems.push(problem);
            budget.fit(2 * problem_bytes(&self.puzzle, distance) * taken.len() as u64)?;
        }
        Ok(problems)
    }

    /// Enters the ends of walks with the greatest detour, up to the aim, that any are found with.
    fn enter_walks(
        &self,
        contest: &mut Contest,
        beam: &mut OutwardBeam,
        random: &mut Random,
    ) -> Result<(), Stop> {
        let (distance, budget) = (contest.distance, contest.gauge.budget);
        for detour in (2..=self.aim(distance)).rev().step_by(2) {
            let mut failures = 0;
            while failures < WALKS_PER_AIM && !contest.is_over(WALKED_CANDIDATES) {
                let entries = contest.entries;
                let course = Course { distance, detour };
                beam.restart_on(course, FIRST_WIDTH << (failures / FAILURES_PER_DOUBLING));
                if let Some(problem) = self.steered_walk(beam, course, random, budget)? {
                    contest.enter(problem)?;
                }
                failures += usize::from(contest.entries == entries);
            }
            if contest.best.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// The end of a walk, if it has kept its course and is proven to be as far as it has come.
    fn steered_walk(
        &self,
        beam: &mut OutwardBeam,
        course: Course,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Problem>, Stop> {
        let mut estimate = 0;
        for length in 1..=course.distance {
            match beam.step(random, budget)? {
                Some(best) if length <= best + course.detour => estimate = best,
                _ => return Ok(None),
            }
        }
        if estimate + course.detour > course.distance + 1 {
            return Ok(None);
        }
        let problem = beam.best();
        let (end, nearer) = (&problem.position, course.distance - 1);
        let is_far = match self.has_good_tables() {
            true => self.solver.solve_within(end, nearer, budget)?.is_none(),
            false => self.solver.is_within(end, nearer, PROOF_NODES, budget)? == Some(false),
        };
        Ok(is_far.then_some(problem))
    }

    /// Enters the ends of climbs or descents that have a detour.
    fn enter_climbs(&self, contest: &mut Contest, random: &mut Random) -> Result<(), Stop> {
        let (distance, budget) = (contest.distance, contest.gauge.budget);
        let course = Course { distance, detour: self.aim(distance) };
        for _ in 0..CLIMBS {
            let problem = match self.solver.is_always_quick() {
                true => self.descend(distance, random, budget)?,
                false => self.climb(distance, Some(course), &mut 0, random, budget)?.ok(),
            };
            if let Some(problem) = problem
                && self.homes.sum(&problem.position, budget)? < distance
            {
                contest.enter(problem)?;
            }
            if contest.is_over(CLIMBED_CANDIDATES) {
                break;
            }
        }
        Ok(())
    }
}
