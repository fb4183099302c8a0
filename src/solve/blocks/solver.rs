//! Which search each algorithm stands for, on blocks.

use super::{BlockSearch, Wish};
use crate::host::Budget;
use crate::outcome::{Halt, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Metric, Position, Slide};
use crate::solve::construction::Construction;
use crate::solve::estimate::lower_bound_before_solving;
use crate::solve::solution::SOLVABLE;
use crate::solve::{Algorithm, Effort, Heuristic, Solution, Solver};

impl Solver {
    /// Solves `position` of a puzzle that is searched as blocks, and keeps `effort` up to date.
    pub(in crate::solve) fn search_blocks(
        &self,
        position: &Position,
        algorithm: Algorithm,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Solution, Halt> {
        // The theorem's proof names the tokens as the user does.
        let destination = (!self.puzzle.has_blocks())
            .then(|| self.puzzle.destination(position, budget).into_result());
        let (puzzle, position) = (&self.accelerators.puzzle, &*self.accelerators.reduce(position));
        let search = BlockSearch::new(puzzle, position, budget);
        let destination = destination.transpose()?;
        let shortest = match algorithm {
            Algorithm::Auto | Algorithm::Quick => {
                let construct = |to: &Position| {
                    constructed(puzzle, position, &self.accelerators.reduce(to), budget)
                };
                let known = destination.as_deref().map(construct).transpose()?;
                let wish = if algorithm == Algorithm::Quick { Wish::Any } else { Wish::Shortest };
                return match (search, known) {
                    (Err(Halt::GaveUp(_)), Some(slides)) => Ok(Solution::bounded(
                        puzzle,
                        slides,
                        lower_bound_before_solving(puzzle, position, budget),
                        0,
                    )),
                    (search, known) => search?.solve(wish, known, effort),
                };
            }
            Algorithm::Bfs => search?.breadth_first(effort)?,
            Algorithm::AStar => search?.guided(true, Heuristic::Distance, effort)?,
            Algorithm::IdaStar => {
                // IDA* would never find out that there is no solution.
                let search = search?;
                if destination.is_none() {
                    search.solve(Wish::Any, None, &mut Effort::default())?;
                }
                search.guided(false, Heuristic::Distance, effort)?
            }
        };
        Ok(Solution::proven(puzzle, shortest.expect(SOLVABLE), effort.nodes))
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
    Construction::new(&in_slides, position, destination)
        .solve(lower_bound_before_solving(&in_slides, position, budget), budget)
}

/// The end of a search, for a caller that knows the position to be solvable.
pub(in crate::solve) fn of_solvable(
    end: Result<Option<Vec<Slide>>, Halt>,
) -> Result<Option<Vec<Slide>>, Stop> {
    match end {
        Ok(slides) => Ok(slides),
        Err(Halt::Impossible(_)) => Ok(None),
        Err(Halt::GaveUp(stop)) => Err(stop),
    }
}
