//! Sliding positions at an exact, proven distance from the goal.
//!
//! Level N of a puzzle is some positions N moves from the goal, each with a shortest solution. For a
//! given seed, a level does not depend on the threads, the memory or the cached tables.

// `generator` lists the positions at a distance, by a census or `near` the goal, or else has them
// `searched` for. A `selection` keeps the best. Saves are recognised by dealing again as a release
// did, so no change here may alter what a seed deals.

mod difficulty;
mod draw;
mod generator;
mod listed;
mod near;
mod prover;
mod searched;
mod selection;
mod shortlist;
mod survey;

pub use difficulty::Difficulty;
pub use generator::Generator;
pub(super) use generator::Made;
use serde::{Deserialize, Serialize};
pub use survey::{Shares, Survey};

use crate::slide::{Position, Slide};

/// Distinct positions at one distance from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The fewest moves that solve each position, in the puzzle's metric. It is also the level's
    /// number.
    pub distance: usize,
    /// The positions: at least one.
    pub problems: Vec<Problem>,
}

impl Level {
    /// A level for [`Campaign::of_levels`](super::Campaign::of_levels), which checks it.
    pub fn new(distance: usize, problems: Vec<Problem>) -> Self {
        Self { distance, problems }
    }
}

/// A position with a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// Where the player starts.
    pub position: Position,
    /// A way to the goal. It is a shortest one, unless its level has an unproven [`Par`](super::Par).
    pub solution: Vec<Slide>,
}

impl Problem {
    /// A problem for [`Campaign::of_levels`](super::Campaign::of_levels), which checks it.
    pub fn new(position: Position, solution: Vec<Slide>) -> Self {
        Self { position, solution }
    }
}

/// How positions are chosen among those at one distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// With no regard to how hard they are, and uniformly where all of them can be listed.
    #[default]
    Uniform,
    /// By their [`Difficulty`]: with a detour, few shortest solutions and a decoy.
    Tricky,
}

impl Pick {
    /// Each way to pick, with what the command calls it.
    pub const NAMES: &[(&str, Self)] = &[("uniform", Self::Uniform), ("tricky", Self::Tricky)];

    /// What the command calls it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// What [`Generator::pack`] is to make.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    levels: Option<usize>,
    positions: usize,
    pub(super) seed: u64,
    pick: Option<Pick>,
    is_measured: bool,
}

impl Request {
    /// The positions in each level, unless the request says otherwise.
    pub const DEFAULT_POSITIONS: usize = 3;

    /// The last level. The default is that of [`Generator::last_level`].
    #[must_use]
    pub fn levels(self, last: impl Into<Option<usize>>) -> Self {
        Self { levels: last.into(), ..self }
    }

    /// The positions in each level, where there are so many.
    #[must_use]
    pub fn positions(self, positions: usize) -> Self {
        Self { positions, ..self }
    }

    /// Chooses the positions. The default is 0.
    #[must_use]
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { seed: seed.into().unwrap_or_default(), ..self }
    }

    /// How the positions are chosen. The default is that of [`Generator::with_pick`].
    #[must_use]
    pub fn pick(self, pick: Pick) -> Self {
        Self { pick: Some(pick), ..self }
    }

    /// Also measures each position, for [`Campaign::difficulties`](super::Campaign::difficulties) and
    /// the pack's file.
    #[must_use]
    pub fn measured(self) -> Self {
        Self { is_measured: true, ..self }
    }
}

impl Default for Request {
    fn default() -> Self {
        Self {
            levels: None,
            positions: Self::DEFAULT_POSITIONS,
            seed: 0,
            pick: None,
            is_measured: false,
        }
    }
}
