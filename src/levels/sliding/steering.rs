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

/// The aim is lowered after so many failed walks in a row, and climbing ends after so many climbs.
const MOST_FAILED_WALKS: usize = 32;
const MOST_FAILED_CLIMBS: usize = 12;
/// A walk whose proof is too long counts as so many failures, and so does a climb with slow proofs.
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
    /// The detour that a level aims at, which rises to the one first allowed to any walk. It is
    /// rounded to an even number, as all detours are even on a board of two colours.
    pub(super) fn aim(&self, distance: usize) -> usize {
        let progress = distance.min(LONGEST_CAMPAIGN) + HEAD_START;
        let whole = LONGEST_CAMPAIGN + HEAD_START;
        let pairs = (self.first_detour * progress + whole) / (2 * whole);
        2 * pairs.max(1)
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
        let mut detour = self.aim(distance);
        while self.puzzle.is_classic() && detour > 0 && !contest.has_enough() {
            let course = Course::late(distance, detour);
            if !self.enter_walks(&mut contest, beam, course, random, budget)? {
                // A shorter detour would ask for a greater sum still.
                return Ok(contest.winners());
            }
            detour -= 2;
        }
        if !contest.has_enough() {
            self.enter_climbs(&mut contest, distance, random, budget)?;
        }
        Ok(contest.winners())
    }

    /// Enters the ends of walks on `course`, until the contest is over or they keep failing.
    /// Returns false if it is the beam that fails, since the tokens cannot be spread so far.
    fn enter_walks(
        &self,
        contest: &mut Contest,
        beam: &mut OutwardBeam,
        course: Course,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<bool, Stop> {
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
        Ok(width <= MOST_WIDTH)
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
        Ok(match self.is_within(&problem.position, nearer, budget)? {
            Some(false) => Walk::Proven(problem),
            Some(true) => Walk::TooNear,
            None => Walk::Unproven,
        })
    }

    /// Enters the ends of climbs or descents that have a detour.
    fn enter_climbs(
        &self,
        contest: &mut Contest,
        distance: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(), Stop> {
        // Where walks have failed, the least detour is sought, and early, while proofs are short.
        let course = match self.puzzle.is_classic() {
            true => Course { start: 0, distance: 1, detour: 2 },
            false => Course { start: 0, distance, detour: self.aim(distance) },
        };
        let mut failures = 0;
        let weight = if self.has_quick_proofs(distance) { 1 } else { FAILURES_PER_LONG_PROOF };
        while failures < MOST_FAILED_CLIMBS && !contest.is_over() {
            contest.report();
            let end = match self.solver.is_always_quick() {
                true => self.descend(distance, random, budget)?,
                false => self.climb(distance, Some(course), &mut 0, random, budget)?.ok(),
            };
            failures += weight;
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
