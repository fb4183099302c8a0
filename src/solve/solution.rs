//! What a solver is asked for, and what it gives back.

use crate::puzzle::Puzzle;
use crate::slide::{Metric, Slide};

pub(super) const SOLVABLE: &str = "a search with no bound ends only with a solution";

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
}

/// Slides that lead from a position to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The slides, in order.
    pub slides: Vec<Slide>,
    /// The metric of the puzzle, in which the length and its bound are counted.
    pub metric: Metric,
    /// How many moves the slides make.
    pub length: usize,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// How many positions the search generated. `Quick` counts none.
    pub nodes: u64,
}

impl Solution {
    pub(super) fn bounded(
        puzzle: &Puzzle,
        slides: Vec<Slide>,
        lower_bound: usize,
        nodes: u64,
    ) -> Self {
        let (metric, length) = (puzzle.metric(), puzzle.length(&slides));
        Self { slides, metric, length, optimal: lower_bound == length, lower_bound, nodes }
    }

    pub(super) fn proven(puzzle: &Puzzle, slides: Vec<Slide>, nodes: u64) -> Self {
        let length = puzzle.length(&slides);
        Self::bounded(puzzle, slides, length, nodes)
    }
}

/// What a search has spent and proven, with or without a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// How many positions it generated.
    pub nodes: u64,
    /// No solution is shorter than this.
    pub lower_bound: usize,
}
