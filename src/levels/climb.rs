//! Finds positions at a distance with wildcards or in runs, on a board too large for a census.
//!
//! There the tokens' distances from home say too little to steer a walk. So a *climb* starts from a
//! solved position, and makes only moves that the solver proves to lead one farther out. Where none
//! does, it backtracks. The way down is then a shortest solution. The solver is asked only whether
//! a solution is within a bound, which is the same whatever its threads and tables.

use rustc_hash::FxHashSet;

use super::generator::problem_bytes;
use super::walks::OUT_OF_REACH;
use super::{Generator, Problem, Request};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::slide::Push;

/// A climb may try so many moves for each that it is to make.
const TRIES_PER_MOVE: usize = 12;
/// The search for the next position gives up after so many climbs' worth of tries, and so many
/// more, which are for starts from which no move leads out.
const MOST_CLIMBS: usize = 60;
const SPARE_TRIES: usize = 4000;
/// The default campaign is measured with so many climbs' worth of tries.
const TRIAL_CLIMBS: usize = 8;

impl Generator {
    /// Climbs until `count` different positions are found at this distance.
    pub(super) fn problems_by_climbing(
        &self,
        distance: usize,
        count: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<Problem>, Stop> {
        let patience = distance.saturating_mul(MOST_CLIMBS * TRIES_PER_MOVE).max(SPARE_TRIES);
        let (mut problems, mut found, mut tries) = (Vec::new(), FxHashSet::default(), 0);
        while problems.len() < count {
            budget.report(&format!("distance {distance}"), problems.len() as u64, count as u64);
            if tries > patience {
                return Err(OUT_OF_REACH);
            }
            if let Ok(problem) = self.climb(distance, &mut tries, random, budget)?
                && found.insert(problem.position.clone())
            {
                problems.push(problem);
                tries = 0;
                budget.fit(2 * problem_bytes(&self.puzzle, distance) * found.len() as u64)?;
            }
        }
        Ok(problems)
    }

    /// The greatest distance up to `most` that proofs are quick for, and that several climbs reach.
    pub(super) fn last_climbed_level(&self, most: usize, budget: &Budget) -> Result<usize, Stop> {
        if !self.puzzle.target().can_be_left(self.puzzle.board()) {
            return Ok(0);
        }
        let mut random = Random::new(0);
        let most = self.provable_distance(most, &mut random);
        let (mut tries, mut heights) = (0, [0; Request::DEFAULT_POSITIONS]);
        while heights[0] < most && tries < (TRIAL_CLIMBS * TRIES_PER_MOVE * most).max(SPARE_TRIES) {
            let height = self.climb(most, &mut tries, &mut random, budget)?.err().unwrap_or(most);
            heights[0] = heights[0].max(height);
            heights.sort_unstable();
        }
        Ok(heights[0].max(1))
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
    /// moves that it tried to `tries`, and at least one.
    fn climb(
        &self,
        distance: usize,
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
            if self.solver.solve_within(&after, path.len(), budget)?.is_none() {
                position = after;
                path.push(push);
                height = height.max(path.len());
            }
        }
        let down = path.iter().rev().flat_map(|push: &Push| pushes.slides(push.reversed()));
        Ok(Ok(Problem { position, solution: down.collect() }))
    }
}
