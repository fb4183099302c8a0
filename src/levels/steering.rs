//! Finds tricky positions on a board too large for a census.
//!
//! The detour that a level aims at rises with its distance, as far as proofs stay quick. Walks and
//! climbs are steered to end with that detour, and the level takes the trickiest of their ends.
//! Where walks keep failing, the aim is lowered.

use super::Generator;
use super::Problem;
use super::difficulty::Gauge;
use super::generator::LONGEST_CAMPAIGN;
use super::outward::{Course, OutwardBeam};
use super::tricky::Contest;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// The aim is proportional to the distance plus this, so that early levels have a detour too.
const HEAD_START: usize = 10;
/// At the end of the longest campaign it is so many quarters of the detour first allowed to a walk.
const LAST_AIM_QUARTERS: usize = 3;

/// The aim is lowered after so many failed walks in a row, and climbing ends after so many climbs.
const MOST_FAILED_WALKS: usize = 32;
const MOST_FAILED_CLIMBS: usize = 8;
/// A walk whose proof takes more nodes than this counts as so many failures.
const PROOF_NODES: u64 = 1 << 15;
const FAILURES_PER_LONG_PROOF: usize = 4;
/// The beam starts so wide, and doubles up to so wide whenever it cannot keep its course.
const FIRST_WIDTH: usize = 2;
const MOST_WIDTH: usize = 128;

/// How a steered walk has ended.
enum Walk {
    Proven(Problem),
    OffCourse,
    TooNear,
    Unproven,
}

impl Generator {
    /// The detour that a level aims at. It is even, as all detours are on a board of two colours.
    pub(super) fn aim(&self, distance: usize) -> usize {
        let progress = distance.min(LONGEST_CAMPAIGN) + HEAD_START;
        let whole = 4 * (LONGEST_CAMPAIGN + HEAD_START);
        let detour = LAST_AIM_QUARTERS * self.first_detour * progress / whole;
        detour.next_multiple_of(2).max(2)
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
        let mut contest = Contest::new(gauge, distance, count);
        let mut course = Course { distance, detour: self.aim(distance) };
        if !self.puzzle.is_classic() {
            self.enter_climbs(&mut contest, course, random, budget)?;
        }
        while self.puzzle.is_classic() && course.detour > 0 && !contest.has_enough() {
            self.enter_walks(&mut contest, beam, course, random, budget)?;
            course.detour -= 2;
        }
        Ok(contest.winners())
    }

    /// Enters the ends of walks on `course`, until the contest is over or they keep failing.
    fn enter_walks(
        &self,
        contest: &mut Contest,
        beam: &mut OutwardBeam,
        course: Course,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut width, mut failures) = (FIRST_WIDTH, 0);
        while failures < MOST_FAILED_WALKS && width <= MOST_WIDTH && !contest.is_over() {
            contest.report();
            beam.restart_on(course, width);
            match self.steered_walk(beam, course, random, budget)? {
                Walk::Proven(problem) => {
                    failures = if contest.enter(problem)? { 0 } else { failures + 1 };
                    width = FIRST_WIDTH.max(width / 2);
                }
                Walk::OffCourse => width *= 2,
                Walk::TooNear => failures += 1,
                Walk::Unproven => failures += FAILURES_PER_LONG_PROOF,
            }
        }
        Ok(())
    }

    /// Makes one walk, whose detour may end one short of its course's.
    fn steered_walk(
        &self,
        beam: &mut OutwardBeam,
        course: Course,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Walk, Stop> {
        let mut estimate = 0;
        for length in 1..=course.distance {
            match beam.step(random, budget)? {
                Some(best) if length <= best + course.detour => estimate = best,
                _ => return Ok(Walk::OffCourse),
            }
        }
        if estimate + course.detour > course.distance + 1 {
            return Ok(Walk::OffCourse);
        }
        let (problem, nearer) = (beam.best(), course.distance - 1);
        Ok(match self.solver.is_within(&problem.position, nearer, PROOF_NODES, budget)? {
            Some(false) => Walk::Proven(problem),
            Some(true) => Walk::TooNear,
            None => Walk::Unproven,
        })
    }

    /// Enters the ends of climbs or descents that have a detour.
    fn enter_climbs(
        &self,
        contest: &mut Contest,
        course: Course,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (distance, mut failures) = (course.distance, 0);
        // Where solutions cannot be counted, there is little to choose by.
        let can_count = self.has_quick_proofs(distance);
        let is_done = |contest: &Contest| contest.is_over() || !can_count && contest.has_enough();
        while failures < MOST_FAILED_CLIMBS && !is_done(contest) {
            contest.report();
            let end = match self.solver.is_always_quick() {
                true => self.descend(distance, random, budget)?,
                false => self.climb(distance, Some(course), &mut 0, random, budget)?.ok(),
            };
            failures += 1;
            if let Some(problem) = end
                && self.homes.sum(&problem.position, budget)? < distance
                && contest.enter(problem)?
            {
                failures = 0;
            }
        }
        Ok(())
    }
}
