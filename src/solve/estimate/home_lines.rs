//! The straight lines of a board, with the tokens whose homes lie in them. Linear conflicts arise there.

use crate::board::Cell;
use crate::puzzle::Puzzle;
use crate::slide::{Pushes, RunTable, Token};

/// A straight row of cells, which ends at a wall, a hole or the edge of the board.
pub(crate) struct HomeLine {
    pub cells: Vec<Cell>,
    /// Each token whose only home is in this line, with the index of that home among the `cells`.
    pub homes: Vec<(Token, usize)>,
}

impl HomeLine {
    /// Every line of `puzzle`, whatever its metric.
    pub(crate) fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (board, counts) = (puzzle.board(), puzzle.goal().tally());
        let stands_once = |token: &Token| !token.is_blank() && counts[token.index()] == 1;
        let home = |(place, &cell): (usize, &Cell)| {
            Some((puzzle.target().wanted(cell).filter(stands_once)?, place))
        };
        let with_homes = |cells: Vec<Cell>| Self {
            homes: cells.iter().enumerate().filter_map(home).collect(),
            cells,
        };
        Pushes::new(board, Some(&RunTable::new(board)))
            .lines()
            .into_iter()
            .map(with_homes)
            .collect()
    }
}
