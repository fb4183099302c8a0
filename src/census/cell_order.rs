//! The order in which a census reads the cells. The rest of the census knows a cell by its number
//! in this order.

use crate::board::{Board, Cell};
use crate::graph;
use crate::slide::{Position, Token};

/// The board with its cells numbered afresh.
#[derive(Debug)]
pub(super) struct OrderedBoard {
    /// The cell that has each number.
    pub cells: Vec<Cell>,
    /// Each list is in the board's own order, which an `Adjacency` would not keep. That order
    /// decides the ranks, and so which levels a seed gives.
    neighbours: Vec<Vec<usize>>,
}

/// A slide between two numbered cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct NumberedSlide {
    pub from: usize,
    pub to: usize,
}

impl OrderedBoard {
    pub(super) fn new(board: &Board) -> Self {
        let cells = traverse(board);
        let mut numbers = vec![0; cells.len()];
        for (number, cell) in cells.iter().enumerate() {
            numbers[cell.index()] = number;
        }
        let neighbours_of =
            |&cell: &Cell| board.neighbours(cell).map(|next| numbers[next.index()]).collect();
        Self { neighbours: cells.iter().map(neighbours_of).collect(), cells }
    }

    /// What stands on each numbered cell.
    pub(super) fn read(&self, position: &Position) -> Vec<Token> {
        self.cells.iter().map(|&cell| position[cell]).collect()
    }

    /// Every legal slide, when the blanks stand on the cells whose mark is 0.
    pub(super) fn slides<'a>(
        &'a self,
        marks: &'a [u32],
    ) -> impl Iterator<Item = NumberedSlide> + 'a {
        blank_cells(marks).flat_map(move |to: usize| {
            let taken = self.neighbours[to].iter().filter(|&&from: &&usize| marks[from] != 0);
            taken.map(move |&from: &usize| NumberedSlide { from, to })
        })
    }
}

/// The cells whose mark is 0.
pub(super) fn blank_cells(marks: &[u32]) -> impl Iterator<Item = usize> + '_ {
    (0..marks.len()).filter(|&cell: &usize| marks[cell] == 0)
}

/// Breadth-first order keeps neighbours close, so that a slide passes few tokens. But a board with
/// a block that is a ring needs depth-first order, which runs round the ring: then its tokens only
/// ever rotate as a sequence.
fn traverse(board: &Board) -> Vec<Cell> {
    let is_one_block = board.parts().len() == 1 && board.cut_cells().is_empty();
    if is_one_block && board.edges().count() > board.len() {
        let corner = board.cells().min_by_key(|&cell| board.neighbours(cell).count());
        graph::breadth_first_order(board, corner.unwrap_or_default())
    } else {
        graph::depth_first_order(board)
    }
}
