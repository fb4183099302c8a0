//! The searches that a caller may choose.

use std::str::FromStr;

use super::heuristic::Heuristic;
use crate::error::{Error, Result, choice_named};

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// A shortest solution when the limits allow, else the best one found.
    #[default]
    Auto,
    /// Breadth-first search. Shortest, and holds every position that it meets.
    Bfs,
    /// A* on the tokens' distances from home. Shortest, and holds every position that it meets.
    AStar,
    /// IDA* with pattern databases. Shortest, and holds only its tables.
    IdaStar,
    /// Any solution, fast, on boards of any size.
    Quick,
    /// Depth-first search: it expands the position that it met last, and none twice. Its solutions
    /// are very long.
    Dfs,
    /// Greedy best-first search: it expands the position with the least estimate, and none twice.
    Greedy,
    /// A* with its estimate multiplied by a weight. A solution is at most so many times as long as the
    /// shortest, and a weight of 1 or less gives a shortest one.
    WeightedAStar(Weight),
}

impl Algorithm {
    /// Each algorithm that has a name, with what the command calls it.
    pub const NAMES: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("bfs", Self::Bfs),
        ("dfs", Self::Dfs),
        ("greedy", Self::Greedy),
        ("astar", Self::AStar),
        ("idastar", Self::IdaStar),
        ("quick", Self::Quick),
    ];

    /// The heuristic that guides it, unless the caller chooses one.
    pub(crate) fn usual_heuristic(self) -> Heuristic {
        match self {
            Self::Bfs | Self::Dfs => Heuristic::None,
            _ => Heuristic::Distance,
        }
    }

    /// An error if no heuristic can guide it.
    pub(crate) fn check_takes_heuristic(self) -> Result<()> {
        match self {
            Self::Bfs | Self::Dfs | Self::Quick => {
                Err(Error::new("`bfs`, `dfs` and `quick` take no heuristic")
                    .fix("use --algorithm astar, idastar or greedy"))
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choice_named("algorithm", Self::NAMES, name)
    }
}

/// What weighted A* multiplies its estimate by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weight(f64);

/// A weight is never NaN.
impl Eq for Weight {}

impl Weight {
    /// It is an error unless `weight` is finite and at least 0.
    pub fn new(weight: f64) -> Result<Self> {
        if weight.is_finite() && weight >= 0.0 {
            return Ok(Self(weight));
        }
        Err(Error::new(format!("the weight is {weight:?}, but must be finite and at least 0"))
            .fix("try 1.5"))
    }

    /// The number.
    pub fn get(self) -> f64 {
        self.0
    }
}
