//! What is known of a puzzle without a search.

use crate::outcome::Outcome;
use crate::puzzle::Puzzle;
use crate::slide::Position;

/// What `check` and the studio both tell of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// The number of edges.
    pub edges: usize,
    /// The number of cells in each connected part.
    pub parts: Vec<usize>,
    /// How many positions can reach the goal, in decimal. They are not counted for a goal with
    /// wildcards, or above [`Self::MOST_COUNTED_CELLS`]. For blocks, they are the positions that the start can
    /// reach, if those are quick to count.
    pub reachable: Option<String>,
    /// If the puzzle has a start, whether that can reach the goal.
    pub start: Option<Outcome<()>>,
}

impl Facts {
    /// The largest board whose reachable positions are counted.
    pub const MOST_COUNTED_CELLS: usize = 10_000;

    /// The facts of a puzzle whose board is small enough to store.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::new(puzzle, puzzle.board().len() <= Self::MOST_COUNTED_CELLS, solvability)
    }

    /// The same in the time between two keystrokes, so the check of the start may give up, and the
    /// positions of blocks are not counted.
    pub(crate) fn quick(puzzle: &Puzzle, counts_positions: bool) -> Self {
        Self::new(puzzle, counts_positions && !puzzle.has_blocks(), Puzzle::quick_solvability)
    }

    fn new(
        puzzle: &Puzzle,
        counts_positions: bool,
        check_start: fn(&Puzzle, &Position) -> Outcome<()>,
    ) -> Self {
        Self {
            edges: puzzle.board().edges().count(),
            parts: puzzle.board().parts().iter().map(Vec::len).collect(),
            reachable: counts_positions.then(|| reachable(puzzle)).flatten(),
            start: puzzle.start().map(|start| check_start(puzzle, start)),
        }
    }
}

fn reachable(puzzle: &Puzzle) -> Option<String> {
    match puzzle.has_blocks() {
        true => puzzle.count_of_block_positions().map(|count| count.to_string()),
        false => (!puzzle.has_wildcards()).then(|| puzzle.reachable()),
    }
}

fn solvability(puzzle: &Puzzle, start: &Position) -> Outcome<()> {
    puzzle.obstacle(start).map_or(Outcome::Found(()), Outcome::Impossible)
}
