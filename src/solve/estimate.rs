//! What guides A* and plain IDA*: a number of moves that no solution goes below.

use super::HomeDistances;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Push};

/// How a search ends that has generated all the nodes that it was allowed. No caller of the
/// library sees it.
pub const ALLOWANCE_SPENT: Stop = Stop::Method("the search has used up its nodes");

/// An admissible heuristic. An estimate of 0 does not prove a position solved.
#[derive(Clone, Copy)]
pub enum Estimate<'a> {
    /// Always 0.
    Zero,
    /// The cells that lack the token which the goal wants there. A slide fills one at best.
    Misplaced,
    /// The sum of the tokens' distances from home.
    Distance(&'a HomeDistances),
    /// Any other, in moves.
    Custom(&'a dyn Fn(&Position) -> Result<usize, Stop>),
}

impl Estimate<'_> {
    /// The estimate of a solvable position. A bound on the slides is divided by the longest run.
    pub fn of(self, puzzle: &Puzzle, position: &Position, budget: &Budget) -> Result<usize, Stop> {
        let slides = match self {
            Self::Zero => 0,
            Self::Misplaced => {
                let wanted = |cell| puzzle.target().wanted(cell).filter(|token| !token.is_blank());
                let lacks = |&(cell, token): &_| wanted(cell).is_some_and(|own| own != token);
                position.iter().filter(lacks).count()
            }
            Self::Distance(distances) => distances.sum(position, budget)?,
            Self::Custom(estimate) => return estimate(position),
        };
        Ok(slides.div_ceil(puzzle.pushes().longest()))
    }

    /// The same for the `position` that `push` has just made of one with the estimate `before`.
    #[inline]
    pub fn after(
        self,
        puzzle: &Puzzle,
        (before, push): (usize, Push),
        position: &Position,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        match self {
            Self::Zero => Ok(0),
            Self::Distance(distances) if !puzzle.has_long_moves() => {
                distances.sum_after(before, position[push.first.to], push.first, budget)
            }
            _ => self.of(puzzle, position, budget),
        }
    }

    /// The memory that it holds, as far as that grows during a search.
    pub fn bytes(self) -> u64 {
        if let Self::Distance(distances) = self { distances.bytes() } else { 0 }
    }
}
