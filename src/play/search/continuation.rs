//! The search behind a tour's hint.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell};
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::TourRules;
use crate::tour;

/// A whole tour that begins with some of a path.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Continuation {
    pub(crate) tour: Vec<Cell>,
    /// Whether it is proven that no tour begins with more of that path.
    pub(crate) is_proven: bool,
}

/// The number of steps with which both begin.
pub(crate) fn common_prefix(tour: &[Cell], path: &[Cell]) -> usize {
    tour.iter().zip(path).take_while(|(a, b)| a == b).count()
}

/// The tour that begins with the most of `path`. If a prefix of the path has a tour then so has
/// every shorter one, so bisection finds it.
pub(super) fn best_continuation(
    board: &Board,
    rules: &TourRules,
    path: &[Cell],
    seed: Option<u64>,
    limits: &Limits,
) -> Outcome<Continuation> {
    let budget = limits.start();
    let tour_after = |steps: usize| -> Outcome<Vec<Cell>> {
        // One hard prefix must leave time for the others.
        let limits = budget.remaining().map_or(budget.rest(), |time| budget.rest_within(time / 4));
        match tour::solve(board, rules, &path[..steps], seed, &limits) {
            Ok(outcome) => outcome.map(|tour| tour.cells().collect()),
            Err(error) => Outcome::Impossible(error.to_string()),
        }
    };
    let mut is_proven = match tour_after(path.len()) {
        Outcome::Found(tour) => return Outcome::Found(Continuation { tour, is_proven: true }),
        failure => matches!(failure, Outcome::Impossible(_)),
    };
    tour_after(0).map(|mut tour| {
        let mut shortest_failure = path.len();
        while let kept = common_prefix(&tour, path)
            && kept + 1 < shortest_failure
        {
            let steps = kept.midpoint(shortest_failure);
            match tour_after(steps) {
                Outcome::Found(better) => tour = better,
                failure => {
                    shortest_failure = steps;
                    is_proven = matches!(failure, Outcome::Impossible(_));
                }
            }
        }
        Continuation { tour, is_proven }
    })
}
