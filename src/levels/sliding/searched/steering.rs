//! Walks and climbs that are steered to end with a detour, for a tricky pick.

use super::climb::climb_or_descend;
use super::outward::{Course, OutwardBeam};
use crate::host::Budget;
use crate::levels::sliding::Problem;
use crate::levels::sliding::prover::Prover;
use crate::levels::sliding::selection::Proposer;
use crate::outcome::Stop;
use crate::random::Random;

/// Walks and climbs give up after this many failures in a row.
const MOST_FAILED_WALKS: usize = 32;
const MOST_FAILED_CLIMBS: usize = 12;
/// A walk whose proof is too long counts as this many failures, and so does a climb with slow
/// proofs.
const FAILURES_PER_LONG_PROOF: usize = 4;
/// The beam's first and greatest width. It doubles whenever it cannot keep to its course.
const FIRST_WIDTH: usize = 2;
const MOST_WIDTH: usize = 128;

/// Walks that end with one detour, or with one slide less.
pub(super) struct SteeredWalks<'a> {
    prover: &'a Prover,
    course: Course,
    width: usize,
    failures: usize,
}

impl<'a> SteeredWalks<'a> {
    pub(super) fn new(prover: &'a Prover, distance: usize, detour: usize) -> Self {
        Self { prover, course: Course::late(distance, detour), width: FIRST_WIDTH, failures: 0 }
    }

    /// Whether even the widest beam could not take the tokens far enough from home.
    pub(super) fn cannot_keep_course(&self) -> bool {
        self.width > MOST_WIDTH
    }

    /// The end of one walk, unless it left the course. Its distance is not proven.
    fn walk(&self, random: &mut Random, budget: &Budget) -> Result<Option<Problem>, Stop> {
        let Course { distance, detour, .. } = self.course;
        let mut beam = OutwardBeam::new(self.prover, self.width, Some(self.course));
        let mut estimate = 0;
        for length in 1..=distance {
            match beam.step(random, budget)? {
                Some(best) if length <= best + detour => estimate = best,
                _ => return Ok(None),
            }
        }
        Ok((estimate + detour <= distance + 1).then(|| beam.best()))
    }
}

impl Proposer for SteeredWalks<'_> {
    fn propose(&mut self, random: &mut Random, budget: &Budget) -> Result<Option<Problem>, Stop> {
        let Some(problem) = self.walk(random, budget)? else {
            self.width *= 2;
            return Ok(None);
        };
        match self.prover.is_within(&problem.position, self.course.distance - 1, budget)? {
            Some(false) => return Ok(Some(problem)),
            Some(true) => self.failures += 1,
            None => self.failures += FAILURES_PER_LONG_PROOF,
        }
        Ok(None)
    }

    fn hear(&mut self, is_new: bool) {
        self.failures = if is_new { 0 } else { self.failures + 1 };
        self.width = FIRST_WIDTH.max(self.width / 2);
    }

    fn has_given_up(&self) -> bool {
        self.failures >= MOST_FAILED_WALKS || self.cannot_keep_course()
    }
}

/// Climbs or descents that end with a detour. They also find one where few walks do, as with
/// several blanks.
pub(super) struct SteeredClimbs<'a> {
    prover: &'a Prover,
    distance: usize,
    course: Course,
    failures: usize,
    failures_per_climb: usize,
}

impl<'a> SteeredClimbs<'a> {
    pub(super) fn new(prover: &'a Prover, distance: usize) -> Self {
        let course = if prover.has_good_sum() {
            // Walks have failed, so this seeks the least detour, and early, while proofs are short.
            Course { start: 0, distance: 1, detour: 2 }
        } else {
            Course { start: 0, distance, detour: prover.aimed_detour(distance) }
        };
        let failures_per_climb =
            if prover.has_quick_proofs(distance) { 1 } else { FAILURES_PER_LONG_PROOF };
        Self { prover, distance, course, failures: 0, failures_per_climb }
    }
}

impl Proposer for SteeredClimbs<'_> {
    fn propose(&mut self, random: &mut Random, budget: &Budget) -> Result<Option<Problem>, Stop> {
        let Self { prover, distance, course, .. } = *self;
        self.failures += self.failures_per_climb;
        match climb_or_descend(prover, distance, Some(course), &mut 0, random, budget)? {
            Some(end) if prover.homes.sum(&end.position, budget)? < distance => Ok(Some(end)),
            _ => Ok(None),
        }
    }

    fn hear(&mut self, is_new: bool) {
        if is_new {
            self.failures = 0;
        }
    }

    fn has_given_up(&self) -> bool {
        self.failures >= MOST_FAILED_CLIMBS
    }
}
