//! Solving on [`BlockRules`](crate::slide::BlockRules): blocks, and tokens that are dragged among several blanks.
//!
//! No theorem says whether blocks can reach their goal, and no construction takes them there. So the `proof`
//! also has to find out if there is no solution, and only `beams` give one where the proof is out of reach. Tokens of
//! one cell do have a theorem and a construction, and those come first.

mod beams;
mod exhaustive;
mod proof;
mod task;

use proof::BlockProof;
pub(super) use task::BlockTask;

use super::accelerators::Accelerators;
use super::algorithm::Algorithm;
use super::construction::Construction;
use super::estimate::lower_bound_before_solving;
use super::solution::{Effort, SOLVABLE, Solution, Wish};
use crate::host::Budget;
use crate::outcome::{Halt, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Metric, Position, Slide};

/// Solves `position` of the `original` puzzle by `Auto`, `Quick` or `Bfs`, and keeps `effort` up to date.
pub(super) fn solve(
    original: &Puzzle,
    accelerators: &Accelerators,
    position: &Position,
    (algorithm, wish): (Algorithm, Wish),
    budget: &Budget,
    effort: &mut Effort,
) -> Result<Solution, Halt> {
    let by_theorem =
        (!original.has_blocks()).then(|| original.destination(position, budget).into_result());
    let destination = by_theorem.transpose()?;
    let (puzzle, position) = (&accelerators.puzzle, &*accelerators.reduce(position));
    let task = BlockTask::new(puzzle, position, budget);
    if algorithm == Algorithm::Bfs {
        let shortest = BlockProof::new(&task?, false).finish(usize::MAX, effort)?;
        return Ok(Solution::proven(puzzle, shortest.expect(SOLVABLE), effort.nodes));
    }
    let construct = |end| constructed(puzzle, position, &accelerators.reduce(end), budget);
    let wish = if algorithm == Algorithm::Quick { Wish::ANY } else { wish };
    match (task, destination.as_deref().map(construct).transpose()?) {
        (Err(Halt::GaveUp(stop)), Some(slides)) => {
            effort.lower_bound = lower_bound_before_solving(puzzle, position, budget);
            wish.answer(puzzle, Some(slides), *effort, Err(stop.into()))
        }
        (task, known) => beams::solve(&task?, wish, known, effort),
    }
}

/// A shortest solution of a solvable position, unless it has more than `most` moves. It adds to `effort`.
pub(super) fn prove(
    puzzle: &Puzzle,
    position: &Position,
    most: usize,
    budget: &Budget,
    effort: &mut Effort,
) -> Result<Option<Vec<Slide>>, Stop> {
    let task = BlockTask::new(puzzle, position, budget);
    of_solvable(task.and_then(|task| BlockProof::new(&task, true).finish(most, effort)))
}

fn of_solvable(end: Result<Option<Vec<Slide>>, Halt>) -> Result<Option<Vec<Slide>>, Stop> {
    match end {
        Ok(slides) => Ok(slides),
        Err(Halt::Impossible(_)) => Ok(None),
        Err(Halt::GaveUp(stop)) => Err(stop),
    }
}

/// A solution of one-cell tokens, which is made as if each slide were a move.
fn constructed(
    puzzle: &Puzzle,
    position: &Position,
    destination: &Position,
    budget: &Budget,
) -> Result<Vec<Slide>, Stop> {
    let in_slides = puzzle.with_metric(Metric::Slide);
    let bound = lower_bound_before_solving(&in_slides, position, budget);
    Construction::new(&in_slides, position, destination).solve(bound, budget)
}
