//! What A* and IDA* have in common. Both work in *passes*: each looks for a solution within a bound,
//! given that there is none shorter.

use std::ops::ControlFlow;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::{Rules, Slide};

/// A pass polls after about this many nodes.
pub(crate) const POLL_INTERVAL: u64 = 4096;

/// Hears of the nodes generated since its last call, and says whether the pass should go on.
pub(crate) type Poll<'a> = &'a (dyn Fn(u64) -> ControlFlow<()> + Sync);

/// How one pass ended.
pub(crate) enum PassEnd<Solution = Vec<Slide>, Bound = usize> {
    Solved(Solution),
    /// No solution is shorter than `next_bound`, which is beyond the bound.
    Refuted {
        next_bound: Bound,
    },
    /// The poll said to stop.
    Interrupted,
    /// The tables that guided it took some other position for the goal.
    TablesDamaged,
}

impl<Solution> PassEnd<Solution> {
    pub(crate) fn map<Other>(self, change: impl FnOnce(Solution) -> Other) -> PassEnd<Other> {
        match self {
            Self::Solved(solution) => PassEnd::Solved(change(solution)),
            Self::Refuted { next_bound } => PassEnd::Refuted { next_bound },
            Self::Interrupted => PassEnd::Interrupted,
            Self::TablesDamaged => PassEnd::TablesDamaged,
        }
    }
}

/// The type of an estimate. A `usize` is a number of moves that no solution goes below, so it is 0 for a
/// solved position. An `f64` is any finite guess.
pub(crate) trait Cost: Copy + PartialOrd {
    /// More than any total.
    const MAX: Self;

    fn plus(self, moves: usize) -> Self;

    fn to_f64(self) -> f64;

    /// Whether a solved position could have this estimate.
    fn may_be_solved(self) -> bool;
}

impl Cost for usize {
    const MAX: Self = Self::MAX;

    #[inline]
    fn plus(self, moves: usize) -> Self {
        self + moves
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self as f64
    }

    #[inline]
    fn may_be_solved(self) -> bool {
        self == 0
    }
}

impl Cost for f64 {
    const MAX: Self = Self::INFINITY;

    fn plus(self, moves: usize) -> Self {
        self + moves as f64
    }

    fn to_f64(self) -> f64 {
        self
    }

    fn may_be_solved(self) -> bool {
        true
    }
}

/// A heuristic, which is admissible if its [`Cost`] is `usize`. An estimate of 0 does not prove a position solved.
pub(crate) trait Estimate<R: Rules, C = usize> {
    /// The estimate of a solvable position.
    fn of(&self, state: &R::State, budget: &Budget) -> Result<C, Stop>;

    /// The estimate after a move of `state`, which has the estimate `before` and is left as it was.
    /// Only a consistent heuristic may rely on `before`.
    fn after(
        &self,
        rules: &R,
        state: &mut R::State,
        before: C,
        made: R::Move,
        budget: &Budget,
    ) -> Result<C, Stop>;

    /// The memory that it holds, as far as that grows during a search.
    fn bytes(&self) -> u64;
}
