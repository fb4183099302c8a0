//! Finds positions at a distance with wildcards or in runs, on a board too large for a census.
//!
//! There the tokens' distances from home say too little to steer a walk. So a *climb* starts from a
//! solved position, and makes only moves that the solver proves to lead one farther out. Where none
//! does, it backtracks. The way down is then a shortest solution. The solver is asked only whether
//! a solution is within a bound, which is the same whatever its threads and tables.
//!
//! A climb also finds detours in a classic puzzle where few walks have one, as with several blanks.
//! A goal that names only a few tokens is left to `descent`.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::generator::problem_bytes;
use super::outward::Course;
use super::{Generator, Problem, Request};
use crate::host::Budget;
use crate::outcome::{MethodLimit, Stop};
use crate::random::Random;
use crate::slide::{Position, Push};

/// A climb may try so many moves for each that it is to make.
const TRIES_PER_MOVE: usize = 12;
/// The search for the next position gives up after so many climbs' worth of tries, or descents.
const MOST_ATTEMPTS: usize = 100;
/// The default campaign is measured with so many climbs' worth of tries.
const TRIAL_CLIMBS: usize = 8;

impl Generator {
    /// Climbs or descends until `count` different positions are found at this distance.
    pub(super) fn problems_by_proof(
        &self,
        distance: usize,
        count: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<Problem>, Stop> {
        let (per_attempt, descends) =
            (self.tries_per_climb(distance), self.solver.is_always_quick());
        let (mut problems, mut found, mut tries) = (Vec::new(), FxHashSet::default(), 0);
        while problems.len() < count {
            budget.report(&format!("distance {distance}"), problems.len() as u64, count as u64);
            if tries / MOST_ATTEMPTS >= per_attempt {
                return Err(Stop::Method(MethodLimit::LevelTries));
            }
            let problem = if descends {
                tries += per_attempt;
                self.descend(distance, random, budget)?
            } else {
                self.climb(distance, None, &mut tries, random, budget)?.ok()
            };
            if let Some(problem) =
                problem.filter(|new: &Problem| found.insert(new.position.clone()))
            {
                problems.push(problem);
                tries = 0;
                budget.fit(2 * problem_bytes(&self.puzzle, distance) * found.len() as u64)?;
            }
        }
        Ok(problems)
    }

    /// With wildcards that includes the starts from which no move leads out. The larger the board,
    /// the more of those there are.
    fn tries_per_climb(&self, distance: usize) -> usize {
        let starts = if self.puzzle.has_wildcards() { self.puzzle.board().len() } else { 0 };
        (distance.min(u32::MAX as usize >> 12) + starts) * TRIES_PER_MOVE
    }

    /// The greatest distance up to `most` that proofs are quick for, and that several climbs reach.
    pub(super) fn last_proven_level(&self, most: usize, budget: &Budget) -> Result<usize, Stop> {
        if !self.puzzle.target().can_be_left(self.puzzle.board()) {
            return Ok(0);
        } else if self.solver.is_always_quick() {
            return Ok(self.median_distance(budget)?.min(most));
        }
        let mut random = Random::new(0);
        let most = self.provable_distance(most, &mut random);
        let (mut tries, mut heights) = (0, [0; Request::DEFAULT_POSITIONS]);
        while heights[0] < most && tries < TRIAL_CLIMBS * self.tries_per_climb(most) {
            let height =
                self.climb(most, None, &mut tries, &mut random, budget)?.err().unwrap_or(most);
            heights[0] = heights[0].max(height);
            heights.sort_unstable();
        }
        Ok(heights[0].max(1))
    }

    /// Whether proofs at this distance are so quick that hundreds of them can be spent on a position.
    pub(super) fn has_quick_proofs(&self, distance: usize) -> bool {
        if self.puzzle.is_classic() {
            return self.has_good_tables();
        }
        let deeper = distance.saturating_add(distance / 2);
        self.solver.is_always_quick()
            || self.provable_distance(deeper, &mut Random::new(0)) == deeper
    }

    /// The depth, up to `most`, at which the tree of moves outgrows the solver's reach. Its size is
    /// estimated along one random branch (Knuth, 1975).
    fn provable_distance(&self, most: usize, random: &mut Random) -> usize {
        let (pushes, reach) = (self.puzzle.pushes(), self.solver.reach());
        let (mut position, mut last, mut size) = (self.puzzle.goal().clone(), None, 1.0);
        for depth in 0..most {
            let is_new = |&next: &Push| last.is_none_or(|made| !pushes.is_redundant(made, next));
            let moves: Vec<Push> = pushes.of(&position).filter(is_new).collect();
            size *= moves.len().max(1) as f64;
            if size > reach {
                return depth.max(1);
            }
            last = (!moves.is_empty()).then(|| moves[random.below(moves.len())]);
            last.inspect(|&push: &Push| pushes.apply(push, &mut position));
        }
        most
    }

    /// A position at `distance`, or else the greatest distance that the climb came to. It adds the
    /// moves that it tried to `tries`, and at least one. With a `course`, it first tries the moves
    /// that keep to it.
    pub(super) fn climb(
        &self,
        distance: usize,
        course: Option<Course>,
        tries: &mut usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Result<Problem, usize>, Stop> {
        let pushes = self.puzzle.pushes();
        let mut position = self.puzzle.target().draw(random);
        let (mut path, mut untried, mut height) = (Vec::<Push>::new(), Vec::new(), 0);
        let last_try = tries.saturating_add(distance.saturating_mul(TRIES_PER_MOVE));
        *tries += 1;
        while path.len() < distance {
            budget.check()?;
            if untried.len() == path.len() {
                let is_new = |&next: &Push| {
                    path.last().is_none_or(|&made: &Push| !pushes.is_redundant(made, next))
                };
                let mut moves: Vec<Push> = pushes.of(&position).filter(is_new).collect();
                random.shuffle(&mut moves);
                if let Some(course) = course {
                    moves = self.steered(moves, &position, (course, path.len() + 1), budget)?;
                }
                untried.push(moves);
            }
            let Some(push) = untried[path.len()].pop().filter(|_| *tries <= last_try) else {
                untried.pop();
                let Some(made) = path.pop() else { return Ok(Err(height)) };
                pushes.apply(made.reversed(), &mut position);
                continue;
            };
            *tries += 1;
            let after = pushes.applied(push, &position);
            let Some(is_nearer) = self.is_within(&after, path.len(), budget)? else {
                return Ok(Err(height));
            };
            if !is_nearer {
                position = after;
                path.push(push);
                height = height.max(path.len());
            }
        }
        let down = path.iter().rev().flat_map(|push: &Push| pushes.slides(push.reversed()));
        Ok(Ok(Problem { position, solution: down.collect() }))
    }

    /// The `moves` that would give a climb this `length`, with the nearest to its `course` last.
    /// In a classic puzzle the detour decides what a proof takes, so none may go beyond the course's.
    fn steered(
        &self,
        moves: Vec<Push>,
        position: &Position,
        (course, length): (Course, usize),
        budget: &Budget,
    ) -> Result<Vec<Push>, Stop> {
        let mut errors: Vec<(Push, usize)> = Vec::new();
        for push in moves {
            let sum = self.homes.sum(&self.puzzle.pushes().applied(push, position), budget)?;
            if !self.puzzle.is_classic() || length <= sum + course.detour {
                errors.push((push, course.error(length, sum)));
            }
        }
        errors.sort_by_key(|&(_, error)| Reverse(error));
        Ok(errors.into_iter().map(|(push, _): (Push, usize)| push).collect())
    }
}
