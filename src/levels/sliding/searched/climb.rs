//! Finds positions at a distance where the tokens' distances from home cannot steer a walk.
//!
//! A *climb* starts from a solved position, and makes only moves that the solver proves to lead one
//! farther out. Where none does, it backtracks. The way down is then a shortest solution.

use std::cmp::Reverse;

use super::descent::descend;
use super::outward::Course;
use crate::host::Budget;
use crate::levels::sliding::Problem;
use crate::levels::sliding::prover::Prover;
use crate::levels::sliding::selection::Proposer;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Push};

/// How many moves a climb may try for each move of the distance that it must reach.
const TRIES_PER_MOVE: usize = 12;
/// The search for the next position gives up after this many climbs' worth of tries, or descents.
const MOST_ATTEMPTS: usize = 100;

/// Climbs that are not steered, or descents where the puzzle allows them.
pub(super) struct Climbs<'a> {
    prover: &'a Prover,
    distance: usize,
    /// The moves tried since the last new position.
    tries: usize,
}

impl<'a> Climbs<'a> {
    pub(super) fn new(prover: &'a Prover, distance: usize) -> Self {
        Self { prover, distance, tries: 0 }
    }
}

impl Proposer for Climbs<'_> {
    fn propose(&mut self, random: &mut Random, budget: &Budget) -> Result<Option<Problem>, Stop> {
        climb_or_descend(self.prover, self.distance, None, &mut self.tries, random, budget)
    }

    fn hear(&mut self, is_new: bool) {
        if is_new {
            self.tries = 0;
        }
    }

    fn has_given_up(&self) -> bool {
        self.tries / MOST_ATTEMPTS >= tries_per_climb(&self.prover.puzzle, self.distance)
    }
}

/// How many moves one climb may try. Wildcards add some, since many solved positions are dead ends.
pub(super) fn tries_per_climb(puzzle: &Puzzle, distance: usize) -> usize {
    let starts = if puzzle.has_wildcards() { puzzle.board().len() } else { 0 };
    (distance.min(u32::MAX as usize >> 12) + starts) * TRIES_PER_MOVE
}

/// Descends if any position is quick to prove, which counts as one climb's `tries`, and else climbs.
pub(super) fn climb_or_descend(
    prover: &Prover,
    distance: usize,
    course: Option<Course>,
    tries: &mut usize,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<Problem>, Stop> {
    if prover.solver.is_always_quick() {
        *tries += tries_per_climb(&prover.puzzle, distance);
        return descend(prover, distance, random, budget);
    }
    Ok(climb(prover, distance, course, tries, random, budget)?.ok())
}

/// A position at `distance`, or else the greatest distance that the climb came to. It adds the
/// moves that it tried to `tries`, and at least one. With a `course`, it first tries the moves
/// that keep to it.
pub(super) fn climb(
    prover: &Prover,
    distance: usize,
    course: Option<Course>,
    tries: &mut usize,
    random: &mut Random,
    budget: &Budget,
) -> Result<Result<Problem, usize>, Stop> {
    let pushes = prover.puzzle.pushes();
    let mut position = prover.puzzle.target().draw(random);
    let (mut path, mut untried, mut height) = (Vec::<Push>::new(), Vec::new(), 0);
    let last_try = tries.saturating_add(distance.saturating_mul(TRIES_PER_MOVE));
    *tries += 1;
    while path.len() < distance {
        budget.check()?;
        if untried.len() == path.len() {
            let mut moves = prover.moves_after(path.last().copied(), &position);
            random.shuffle(&mut moves);
            if let Some(course) = course {
                moves = steered(prover, moves, &position, (course, path.len() + 1), budget)?;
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
        let Some(is_nearer) = prover.is_within(&after, path.len(), budget)? else {
            return Ok(Err(height));
        };
        if !is_nearer {
            position = after;
            path.push(push);
            height = height.max(path.len());
        }
    }
    let down = path.iter().rev().flat_map(|push| pushes.slides(push.reversed()));
    Ok(Ok(Problem { position, solution: down.collect() }))
}

/// Sorts the `moves` that would give a climb this `length`, with the nearest to its `course` last.
/// Where the sum of distances guides proofs, a longer detour makes them costlier, so moves that
/// exceed the course's detour are dropped.
fn steered(
    prover: &Prover,
    moves: Vec<Push>,
    position: &Position,
    (course, length): (Course, usize),
    budget: &Budget,
) -> Result<Vec<Push>, Stop> {
    let mut errors: Vec<(Push, usize)> = Vec::new();
    for push in moves {
        let sum = prover.homes.sum(&prover.puzzle.pushes().applied(push, position), budget)?;
        if !prover.has_good_sum() || length <= sum + course.detour {
            errors.push((push, course.error(length, sum)));
        }
    }
    errors.sort_by_key(|&(_, error)| Reverse(error));
    Ok(errors.into_iter().map(|(push, _)| push).collect())
}
