//! The heuristics that a caller may choose, or bring.

use std::fmt;
use std::str::FromStr;

use super::estimate::LinearConflicts;
use crate::error::{Error, Result, choice_named};
use crate::puzzle::Puzzle;
use crate::slide::Position;

/// What tells a search how far a position is from the goal, at least.
///
/// In the run metric, a count of slides is divided by the length of the longest run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Nothing, which makes A* breadth-first search, and IDA* iterative deepening.
    None,
    /// The number of homes that lack their token.
    Misplaced,
    /// The sum of the tokens' distances from home: on a rectangle, the Manhattan distance.
    #[default]
    Distance,
    /// The distances, plus a detour for each token that must leave its line to let others pass. On
    /// a puzzle that fails [`Self::check`], it is the distances alone.
    LinearConflict,
    /// Pattern databases, or the distances on a board too large to have any.
    Tables,
}

impl Heuristic {
    /// Each heuristic, with what the command calls it, and then the textbooks' names for two of them.
    pub const NAMES: &[(&str, Self)] = &[
        ("none", Self::None),
        ("misplaced", Self::Misplaced),
        ("distance", Self::Distance),
        ("linear-conflict", Self::LinearConflict),
        ("tables", Self::Tables),
        ("hamming", Self::Misplaced),
        ("manhattan", Self::Distance),
    ];

    /// What the command calls it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// An error if it has no meaning on `puzzle`.
    pub fn check(self, puzzle: &Puzzle) -> Result<()> {
        match self {
            Self::LinearConflict => LinearConflicts::detour(puzzle).map(drop).map_err(|need| {
                Error::new(format!("`linear-conflict` needs {need}"))
                    .fix("use --heuristic distance")
            }),
            _ => Ok(()),
        }
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choice_named("heuristic", Self::NAMES, name)
    }
}

/// A caller's estimate of the moves that a position needs. It returns `None` to cancel the search.
///
/// It is called on the thread that asked, with positions of the caller's own puzzle. Only blocks
/// that the goal cannot tell apart may have exchanged labels.
///
/// Any value is allowed. NaN counts as 0, and a value beyond ±10¹⁵ as that. The solver cannot know
/// whether the function overestimates, so it rests no lower bound on it, and calls no solution optimal.
pub type OwnHeuristic<'a> = &'a dyn Fn(&Position) -> Option<f64>;

/// What guides a search.
#[derive(Clone, Copy)]
pub enum Guide<'a> {
    /// One of the library's heuristics, which never overestimate.
    Named(Heuristic),
    /// The caller's function.
    Own(OwnHeuristic<'a>),
}

impl From<Heuristic> for Guide<'_> {
    fn from(heuristic: Heuristic) -> Self {
        Self::Named(heuristic)
    }
}

impl fmt::Debug for Guide<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(heuristic) => f.debug_tuple("Named").field(heuristic).finish(),
            Self::Own(_) => f.debug_tuple("Own").finish_non_exhaustive(),
        }
    }
}
