//! Finds positions at a distance from a goal that names only a few tokens.
//!
//! A climb does poorly there, since the easiest way out is for the blank to walk off. But any
//! position is quick to solve. So a *descent* starts from a shuffle, and makes random moves that the
//! solver proves to lead one nearer.

use crate::host::Budget;
use crate::levels::sliding::Problem;
use crate::levels::sliding::prover::Prover;
use crate::outcome::Stop;
use crate::random::Random;
use crate::slide::{Position, Push};

/// The default campaign ends at the median distance of this many shuffles.
const TRIAL_SHUFFLES: usize = 15;

/// A position at `distance`, unless the shuffle that it starts from is nearer than that.
pub(super) fn descend(
    prover: &Prover,
    distance: usize,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<Problem>, Stop> {
    let (mut position, height) = measured_shuffle(prover, random, budget)?;
    let pushes = prover.puzzle.pushes();
    let mut problem = None;
    for nearer in (0..height).rev().filter(|_| height >= distance) {
        if nearer + 1 == distance {
            problem = Some(Problem { position: position.clone(), solution: Vec::new() });
        }
        let mut moves: Vec<Push> = pushes.of(&position).collect();
        random.shuffle(&mut moves);
        for push in moves {
            budget.check()?;
            let after = pushes.applied(push, &position);
            if prover.solver.solve_within(&after, nearer, budget)?.is_some() {
                position = after;
                problem.iter_mut().for_each(|made| made.solution.extend(pushes.slides(push)));
                break;
            }
        }
    }
    Ok(problem.or((distance == 0).then_some(Problem { position, solution: Vec::new() })))
}

/// A distance that about half of all shuffles have or exceed.
pub(super) fn median_distance(prover: &Prover, budget: &Budget) -> Result<usize, Stop> {
    let (mut random, mut distances) = (Random::new(0), [0; TRIAL_SHUFFLES]);
    for distance in &mut distances {
        *distance = measured_shuffle(prover, &mut random, budget)?.1;
    }
    distances.sort_unstable();
    Ok(distances[TRIAL_SHUFFLES / 2])
}

/// A solvable position and its distance, which is 0 if the puzzle has no shuffle.
fn measured_shuffle(
    prover: &Prover,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Position, usize), Stop> {
    let shuffle = prover.puzzle.shuffles(random.next_u64()).ok().and_then(|mut all| all.next());
    let position = shuffle.unwrap_or_else(|| prover.puzzle.goal().clone());
    let slides = prover.solver.solve_within(&position, usize::MAX, budget)?;
    Ok((position, prover.puzzle.length(&slides.unwrap_or_default())))
}
