//! Answers many questions about the distances of positions that lie near one another.

use std::time::Duration;

use super::solution::Effort;
use super::solver::Solver;
use crate::census::{self, Listed};
use crate::host::Budget;
use crate::outcome::{Halt, Stop};
use crate::slide::{Position, Slide};

/// A census by ranks is taken first if it visits at most so many positions. One that lists them is given up
/// beyond the second number, which takes about a second.
const CHEAP_CENSUS: u64 = 1 << 22;
const MOST_LISTED: u64 = 1 << 23;

/// It is asked only about positions of the reduced puzzle that its first one can reach.
pub(super) struct Oracle<'a> {
    solver: &'a Solver,
    listed: Option<Listed>,
}

impl<'a> Oracle<'a> {
    /// Takes a census if that is cheap, or if it is feasible and the tables are poor, as they are where labels
    /// repeat or there are several blanks. `position` must be solvable.
    pub(super) fn around(
        solver: &'a Solver,
        position: &Position,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (accelerators, puzzle) = (&solver.accelerators, &solver.accelerators.puzzle);
        if puzzle.is_searched_as_blocks() {
            let half =
                budget.rest_within(budget.remaining().map_or(Duration::MAX, |left| left / 2));
            return match Listed::around(puzzle, position, MOST_LISTED, &half.start()) {
                Err(Halt::GaveUp(Stop::Cancelled)) => Err(Stop::Cancelled),
                listed => Ok(Self { solver, listed: listed.ok() }),
            };
        }
        let is_worth_it = |work: u64| work <= CHEAP_CENSUS || !solver.puzzle.is_a_permutation();
        match census::feasible_work(puzzle)
            .is_some_and(is_worth_it)
            .then(|| accelerators.take_census(budget))
        {
            None | Some(Ok(_) | Err(Stop::Memory { .. })) => Ok(Self { solver, listed: None }),
            Some(Err(stop)) => Err(stop),
        }
    }

    /// As [`Solver::prove_within`].
    pub(super) fn prove_within(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        match &self.listed {
            Some(listed) => Ok(listed
                .solve(position)
                .filter(|slides| self.solver.puzzle.length(slides) <= most)),
            None => self.solver.prove_within(position, most, budget, effort),
        }
    }

    /// Whether `position` is at `distance`, given that it is one move from one at `distance + 1`.
    pub(super) fn is_at(
        &self,
        position: &Position,
        distance: usize,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<bool, Stop> {
        if let Some(listed) = &self.listed {
            return Ok(listed.is_at(position, distance));
        } else if let Some(census) = self.solver.accelerators.census() {
            return Ok(census.is_at(position, distance));
        }
        let mut effort = Effort::new(*nodes, distance);
        let slides = self.solver.prove_within(position, distance, budget, &mut effort);
        *nodes = effort.nodes;
        Ok(slides?.is_some())
    }
}
