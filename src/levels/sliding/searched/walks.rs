//! Finds positions at a distance by walks away from the goal, whose ends the solver proves to be
//! that far.

use super::outward::OutwardBeam;
use crate::host::Budget;
use crate::levels::sliding::Problem;
use crate::levels::sliding::prover::Prover;
use crate::levels::sliding::selection::Proposer;
use crate::outcome::{MethodLimit, Stop};
use crate::random::Random;

/// The search gives up after this many failed walks, or after too many repeats of positions already
/// found. Each new position halves the count of failures.
pub(super) const MOST_FAILURES: usize = 96;
const MOST_REPEATS: usize = 100 * MOST_FAILURES;
/// The beam doubles in width after this many failures, until it is 2,048 wide.
const FAILURES_PER_DOUBLING: usize = 2;
const MOST_DOUBLINGS: usize = 11;
/// The allowed detour grows by one slide after this many failures.
const FAILURES_PER_DETOUR: usize = 4;

/// Tables do little for repeated labels or several blanks, and a large board has none. There a
/// proof may at first take only so many nodes, which double along with the beam, and a walk that
/// needs more counts as failed. After so many failures, proofs take what they must.
const FIRST_PROOF_NODES: u64 = 1 << 12;
const FAILURES_WITH_SHORT_PROOFS: usize = 32;

/// Walks that try harder the more of them have failed.
pub(super) struct Walks<'a> {
    prover: &'a Prover,
    distance: usize,
    most_failures: usize,
    failures: usize,
    /// The walks that ended at positions already found, since the last new one.
    repeats: usize,
}

impl Proposer for Walks<'_> {
    fn propose(&mut self, random: &mut Random, budget: &Budget) -> Result<Option<Problem>, Stop> {
        let end = self.walk(self.effort(), random, budget)?;
        self.failures += usize::from(end.is_none());
        Ok(end)
    }

    fn hear(&mut self, is_new: bool) {
        // After a repeat the beam is narrow again, since a narrow beam varies more.
        self.failures = if is_new { self.failures / 2 } else { 0 };
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
    }

    fn has_given_up(&self) -> bool {
        self.failures >= self.most_failures || self.repeats >= MOST_REPEATS
    }
}

impl<'a> Walks<'a> {
    pub(super) fn new(prover: &'a Prover, distance: usize, most_failures: usize) -> Self {
        Self { prover, distance, most_failures, failures: 0, repeats: 0 }
    }

    /// The more walks have failed, the wider the beam. Once it is widest, walks overshoot.
    fn effort(&self) -> WalkEffort {
        let Self { prover, failures, .. } = *self;
        let width = 1 << (failures / FAILURES_PER_DOUBLING).min(MOST_DOUBLINGS);
        let are_proofs_short = !prover.has_good_tables() && failures < FAILURES_WITH_SHORT_PROOFS;
        let overshoot = failures.saturating_sub(FAILURES_PER_DOUBLING * MOST_DOUBLINGS);
        WalkEffort {
            width,
            proof_nodes: are_proofs_short.then_some(FIRST_PROOF_NODES * width as u64),
            detour: prover.cheap_detour + failures / FAILURES_PER_DETOUR,
            overshoot: if are_proofs_short { 0 } else { overshoot },
        }
    }

    /// Makes one walk, and if its end is far enough from the goal, returns a position at exactly
    /// the distance.
    fn walk(
        &self,
        effort: WalkEffort,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Problem>, Stop> {
        let (solver, distance) = (&self.prover.solver, self.distance);
        let mut beam = OutwardBeam::new(self.prover, effort.width, None);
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
            Some(nodes) => solver.is_within(end, nearer, nodes, budget)? != Some(false),
            None => solver.solve_within(end, nearer, budget)?.is_some(),
        };
        if may_be_too_near {
            return Ok(None);
        }
        if effort.overshoot > 0 {
            // What is left of a shortest solution is a shortest solution.
            problem.solution = solver.first_shortest_solution(&problem.position, budget)?;
            let surplus = problem.solution.len() - distance;
            for slide in problem.solution.drain(..surplus) {
                problem.position.apply(slide);
            }
        }
        Ok(Some(problem))
    }
}

/// How hard one walk tries to get far from the goal.
#[derive(Clone, Copy)]
struct WalkEffort {
    /// The width of the beam.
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
        let mut prover = Prover::new(&puzzle);
        prover.solver = prover.solver.with_cache(None);
        let effort = WalkEffort { width: 64, proof_nodes: None, detour: 20, overshoot: 5 };
        let walk = Walks::new(&prover, 16, MOST_FAILURES).walk(
            effort,
            &mut Random::new(1),
            &limits.start(),
        );
        let Problem { mut position, solution } = walk.unwrap().unwrap();
        let shortest = prover.solver.solve(&position, Algorithm::Bfs, &limits).found().unwrap();
        assert_eq!((solution.len(), shortest.slides.len()), (16, 16));
        solution.into_iter().for_each(|slide| position.apply(slide));
        assert_eq!(&position, puzzle.goal());
    }
}
