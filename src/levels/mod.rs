//! Positions at an exact, proven distance from the goal, and campaigns made of them.
//!
//! Level N of a puzzle is some positions N moves from the goal, each with a shortest solution. A
//! [`Generator`] makes one level at a time, and a [`Pack`] holds a whole campaign. For a given
//! seed, neither depends on the threads, the memory or the cached tables.

mod climb;
pub mod clues;
mod compose;
pub(crate) mod composition;
mod descent;
mod draw;
mod generator;
mod near;
mod outward;
mod pack;
mod stock;
mod walks;

pub use composition::{ComposedLevel, Composition};
pub use generator::Generator;
pub use pack::Pack;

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
    /// A level for [`Pack::new`], which checks it.
    pub fn new(distance: usize, problems: Vec<Problem>) -> Self {
        Self { distance, problems }
    }
}

/// A position with a shortest solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Where the player starts.
    pub position: Position,
    /// A shortest way to the goal.
    pub solution: Vec<Slide>,
}

impl Problem {
    /// A problem for [`Pack::new`], which checks it.
    pub fn new(position: Position, solution: Vec<Slide>) -> Self {
        Self { position, solution }
    }
}

/// What a [`Pack`] is to hold.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    levels: Option<usize>,
    positions: usize,
    seed: u64,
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
}

impl Default for Request {
    fn default() -> Self {
        Self { levels: None, positions: Self::DEFAULT_POSITIONS, seed: 0 }
    }
}
