//! Rules whose states and moves can be shown to a caller, and so the estimate that asks a caller.

use std::borrow::Cow;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::{
    BlockMove, BlockRules, BlockState, Position, Rules, Slide, TokenMove, TokenRules, TokenState,
};
use crate::solve::heuristic::OwnHeuristic;
use crate::solve::search::Estimate;

/// A caller's estimate is held within this far of 0. Much further out, adding a move would no longer
/// change an `f64`, and the searches would lose their sense of depth.
const LARGEST_ESTIMATE: f64 = 1e15;

/// Rules that can give their states as positions, and their moves as slides.
pub(super) trait Legible: Rules + Clone {
    fn position_of<'a>(&self, state: &'a Self::State) -> Cow<'a, Position>;

    /// The slides of `moves`, which are made one after another from `start`.
    fn slides_of(&self, start: &Self::State, moves: &[Self::Move]) -> Vec<Slide>;
}

impl Legible for TokenRules<'_> {
    fn position_of<'a>(&self, state: &'a TokenState) -> Cow<'a, Position> {
        Cow::Borrowed(&state.position)
    }

    fn slides_of(&self, _: &TokenState, moves: &[TokenMove]) -> Vec<Slide> {
        self.slides(moves.to_vec())
    }
}

impl Legible for BlockRules {
    fn position_of<'a>(&self, state: &'a BlockState) -> Cow<'a, Position> {
        Cow::Owned(self.position(state))
    }

    fn slides_of(&self, start: &BlockState, moves: &[BlockMove]) -> Vec<Slide> {
        self.slides(start, moves)
    }
}

/// A caller's function as an estimate. It promises nothing but to be finite.
pub(super) struct OwnEstimate<'a, R> {
    pub rules: &'a R,
    pub function: OwnHeuristic<'a>,
}

impl<R: Legible> Estimate<R, f64> for OwnEstimate<'_, R> {
    fn of(&self, state: &R::State, budget: &Budget) -> Result<f64, Stop> {
        // The function may be slow, so the limits cannot wait for the search's next poll.
        budget.check()?;
        let value = (self.function)(&self.rules.position_of(state)).ok_or(Stop::Cancelled)?;
        Ok(if value.is_nan() { 0.0 } else { value.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE) })
    }

    fn after(
        &self,
        rules: &R,
        state: &mut R::State,
        _: f64,
        made: R::Move,
        budget: &Budget,
    ) -> Result<f64, Stop> {
        rules.make(state, made);
        let estimate = self.of(state, budget);
        rules.unmake(state, made);
        estimate
    }

    fn bytes(&self) -> u64 {
        0
    }
}
