//! What is wanted of a solver, and what it gives back.

use crate::outcome::{Halt, MethodLimit, Stop, because};
use crate::puzzle::Puzzle;
use crate::slide::{Metric, Slide};

pub(super) const SOLVABLE: &str = "a search with no bound ends only with a solution";

/// What is wanted of a search that closes in on the shortest solution from both sides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    /// A shortest solution, or else the best that the limits allow.
    Shortest,
    /// Any solution of at most so many moves, or the proof that there is none.
    AtMost(usize),
}

impl Wish {
    pub(super) const ANY: Self = Self::AtMost(usize::MAX);

    /// The most moves that are worth trying.
    pub(super) fn most(self) -> usize {
        match self {
            Self::Shortest => usize::MAX,
            Self::AtMost(most) => most,
        }
    }

    /// Whether the search may end, given the proven `lower_bound` and the `length` of any solution that it has.
    pub(super) fn is_settled(self, lower_bound: usize, length: Option<usize>) -> bool {
        match self {
            Self::Shortest => length.is_some_and(|length| length <= lower_bound),
            Self::AtMost(most) => lower_bound > most || length.is_some_and(|length| length <= most),
        }
    }

    /// The answer of a search that has found the `best` solution and spent `effort`, and came to this `end`.
    pub(super) fn answer(
        self,
        puzzle: &Puzzle,
        best: Option<Vec<Slide>>,
        effort: Effort,
        end: Result<(), Halt>,
    ) -> Result<Solution, Halt> {
        let most = self.most();
        match best.filter(|slides| puzzle.length(slides) <= most) {
            Some(slides) => Ok(Solution::bounded(puzzle, slides, effort.lower_bound, effort.nodes)),
            None if effort.lower_bound > most => {
                let moves = puzzle.metric().counted(most);
                because(format!("there is no solution of {moves} or fewer"))
            }
            None => end.and(Err(Stop::Method(MethodLimit::ProofOutOfReach).into())),
        }
    }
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
    /// As [`Effort::expanded`].
    pub expanded: Option<u64>,
    /// As [`Effort::frontier`].
    pub frontier: Option<u64>,
}

impl Solution {
    pub(super) fn bounded(
        puzzle: &Puzzle,
        slides: Vec<Slide>,
        lower_bound: usize,
        nodes: u64,
    ) -> Self {
        let (metric, length) = (puzzle.metric(), puzzle.length(&slides));
        let optimal = lower_bound == length;
        Self { slides, metric, length, optimal, lower_bound, nodes, expanded: None, frontier: None }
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
    /// How many times it generated the children of a position. Only the searches of the textbooks
    /// count this: not `Auto`, `Quick`, IDA* with tables, or the two-ended `Bfs` of blocks.
    pub expanded: Option<u64>,
    /// The most positions that waited to be expanded at one time, or for IDA* the most on its path.
    /// The same searches count it.
    pub frontier: Option<u64>,
}

impl Effort {
    /// The effort of a search that counts only the nodes that it generates.
    pub(crate) fn new(nodes: u64, lower_bound: usize) -> Self {
        Self { nodes, lower_bound, expanded: None, frontier: None }
    }
}
