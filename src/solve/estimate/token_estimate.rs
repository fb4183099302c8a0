//! The heuristics of tokens that cover one cell each.

use std::rc::Rc;

use super::home_distances::HomeDistances;
use super::linear_conflict::LinearConflicts;
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Rules, Token, TokenMove, TokenRules, TokenState};
use crate::solve::search::Estimate;

type EstimateOf<'a> = dyn Fn(&Position, &Budget) -> Result<usize, Stop> + 'a;

/// A bound on the slides is divided by the length of the longest run.
#[derive(Clone)]
pub(crate) enum TokenEstimate<'a> {
    /// Always 0.
    Zero,
    /// The cells that lack the token which the goal wants there. A slide fills one at best.
    Misplaced(&'a Puzzle),
    /// The sum of the tokens' distances from home.
    Distance(&'a HomeDistances),
    /// The same, with the detours of the tokens that must leave their lines.
    LinearConflict(Rc<LinearConflicts<'a>>),
    /// Any other, in moves.
    Custom(Rc<EstimateOf<'a>>),
}

impl TokenEstimate<'_> {
    /// The estimate of a solvable position.
    pub(crate) fn of_position(&self, position: &Position, budget: &Budget) -> Result<usize, Stop> {
        match self {
            Self::Zero => Ok(0),
            Self::Misplaced(puzzle) => {
                let wanted = |cell| puzzle.target().wanted(cell).filter(|token| !token.is_blank());
                let lacks =
                    |&(cell, token): &(Cell, Token)| wanted(cell).is_some_and(|own| own != token);
                Ok(position.iter().filter(lacks).count().div_ceil(puzzle.pushes().longest()))
            }
            Self::Distance(distances) => distances.fewest_moves(position, budget),
            Self::LinearConflict(conflicts) => conflicts.fewest_moves(position, budget),
            Self::Custom(estimate) => estimate(position, budget),
        }
    }
}

impl Estimate<TokenRules<'_>> for TokenEstimate<'_> {
    fn of(&self, state: &TokenState, budget: &Budget) -> Result<usize, Stop> {
        self.of_position(&state.position, budget)
    }

    #[inline(always)]
    fn after(
        &self,
        rules: &TokenRules,
        state: &mut TokenState,
        before: usize,
        made: TokenMove,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        match self {
            Self::Zero => Ok(0),
            Self::Distance(distances) if !rules.has_long_moves() => {
                let slide = made.push.first;
                distances.sum_after(before, state.position[slide.from], slide, budget)
            }
            _ => {
                rules.make(state, made);
                let estimate = self.of_position(&state.position, budget);
                rules.unmake(state, made);
                estimate
            }
        }
    }

    fn bytes(&self) -> u64 {
        match self {
            Self::Distance(distances) => distances.bytes(),
            Self::LinearConflict(conflicts) => conflicts.distances.bytes(),
            _ => 0,
        }
    }
}
