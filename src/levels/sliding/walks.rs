//! Finds positions at a distance on a board too large for a census: walks away from the goal, whose
//! ends the solver proves to be that far.

use rustc_hash::FxHashSet;

use super::generator::problem_bytes;
use super::outward::OutwardBeam;
use super::{Generator, Problem};
use crate::host::Budget;
use crate::outcome::{MethodLimit, Stop};
use crate::random::Random;

/// The search for positions gives up at so many failed walks, a count that each new position
/// halves, or after so many walks in a row that end at positions already found.
pub(super) const MOST_FAILURES: usize = 96;
const MOST_REPEATS: usize = 100 * MOST_FAILURES;
/// The beam doubles in width after so many failures, until it is 2,048 wide.
const FAILURES_PER_DOUBLING: usize = 2;
const MOST_DOUBLINGS: usize = 11;
/// The allowed detour grows by one slide after so many failures.
const FAILURES_PER_DETOUR: usize = 4;

/// Tables do little for repeated labels or several blanks, and a large board has none. There a
/// proof may at first take only so many nodes, which double along with the beam, and a walk that
/// needs more counts as failed. After so many failures, proofs take what they must.
const FIRST_PROOF_NODES: u64 = 1 << 12;
const FAILURES_WITH_SHORT_PROOFS: usize = 32;

impl Generator {
    /// Tries walks until `count` different ones are proven to end at this distance.
    pub(super) fn problems_by_search(
        &self,
        beam: &mut OutwardBeam,
        Wanted { distance, count, patience }: Wanted,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<Problem>, Stop> {
        let mut problems = Vec::new();
        let mut found = FxHashSet::default();
        let mut failures = 0;
        let mut repeats = 0;
        while problems.len() < count {
            budget.report(&format!("distance {distance}"), problems.len() as u64, count as u64);
            if failures == patience || repeats == MOST_REPEATS {
                return Err(Stop::Method(MethodLimit::LevelTries));
            }
            match self.try_walk(beam, distance, self.effort_after(failures), random, budget)? {
                None => failures += 1,
                Some(problem) if found.insert(problem.position.clone()) => {
                    problems.push(problem);
                    failures /= 2;
                    repeats = 0;
                    budget.fit(2 * problem_bytes(&self.puzzle, distance) * found.len() as u64)?;
                }
                Some(_) => {
                    // A narrow beam varies more.
                    failures = 0;
                    repeats += 1;
                }
            }
        }
        Ok(problems)
    }

    /// The more walks have failed, the wider the beam. Once it is widest, walks overshoot.
    fn effort_after(&self, failures: usize) -> WalkEffort {
        let width = 1 << (failures / FAILURES_PER_DOUBLING).min(MOST_DOUBLINGS);
        let are_proofs_short = !self.has_good_tables() && failures < FAILURES_WITH_SHORT_PROOFS;
        let overshoot = failures.saturating_sub(FAILURES_PER_DOUBLING * MOST_DOUBLINGS);
        WalkEffort {
            width,
            proof_nodes: are_proofs_short.then_some(FIRST_PROOF_NODES * width as u64),
            detour: self.first_detour + failures / FAILURES_PER_DETOUR,
            overshoot: if are_proofs_short { 0 } else { overshoot },
        }
    }

    /// Makes one walk, and if its end is at least `distance` from the goal, returns a position
    /// that is exactly so far.
    ///
    /// It asks the solver only whether a shorter solution exists, and for the first shortest one.
    /// Those are the same whatever its threads and tables.
    fn try_walk(
        &self,
        beam: &mut OutwardBeam,
        distance: usize,
        effort: WalkEffort,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Problem>, Stop> {
        beam.restart(effort.width);
        let mut estimate = 0;
        for length in 1..=distance.saturating_add(effort.overshoot) {
            match beam.step(random, budget)? {
                Some(best) if length.min(distance) <= best + effort.detour => estimate = best,
                // Where the widest beam does not get halfway, luck will not help.
                _ if effort.overshoot > 0 && length < distance / 2 => {
                    return Err(Stop::Method(MethodLimit::LevelTries));
                }
                _ => return Ok(None),
            }
        }
        let mut problem = beam.best();
        let (end, nearer) = (&problem.position, distance - 1);
        let may_be_too_near = match effort.proof_nodes {
            _ if estimate >= distance => false,
            Some(nodes) => self.solver.is_within(end, nearer, nodes, budget)? != Some(false),
            None => self.solver.solve_within(end, nearer, budget)?.is_some(),
        };
        if may_be_too_near {
            return Ok(None);
        }
        if effort.overshoot > 0 {
            // What is left of a shortest solution is a shortest solution.
            problem.solution = self.solver.first_shortest_solution(&problem.position, budget)?;
            let surplus = problem.solution.len() - distance;
            for slide in problem.solution.drain(..surplus) {
                problem.position.apply(slide);
            }
        }
        Ok(Some(problem))
    }
}

/// What a search for positions is to find.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) distance: usize,
    pub(super) count: usize,
    /// The failures at which it gives up.
    pub(super) patience: usize,
}

/// How hard one walk tries to get far from the goal.
#[derive(Clone, Copy)]
struct WalkEffort {
    /// Of the beam.
    width: usize,
    /// What the proof of its end's distance may take, if that is limited.
    proof_nodes: Option<u64>,
    /// How far the walk's length may exceed its end's estimate.
    detour: usize,
    /// How many slides it goes beyond the distance wanted, to be cut back afterwards.
    overshoot: usize,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Algorithm;
    use crate::{Limits, Puzzle};

    #[test]
    fn a_walk_that_overshoots_is_cut_back_to_the_distance() {
        let (puzzle, limits) = (Puzzle::bundled("eight").unwrap(), Limits::default());
        let generator = Generator::new(&puzzle).with_cache(None);
        let (mut beam, mut random) = (OutwardBeam::new(&puzzle), Random::new(1));
        let effort = WalkEffort { width: 64, proof_nodes: None, detour: 20, overshoot: 5 };
        let walk = generator.try_walk(&mut beam, 16, effort, &mut random, &limits.start());
        let Problem { mut position, solution } = walk.unwrap().unwrap();
        let shortest = generator.solver.solve(&position, Algorithm::Bfs, &limits).found().unwrap();
        assert_eq!((solution.len(), shortest.slides.len()), (16, 16));
        solution.into_iter().for_each(|slide| position.apply(slide));
        assert_eq!(&position, puzzle.goal());
    }
}
