//! Random tours on boards that are too wide to count, by backbite moves (Mansfield, 1982).
//!
//! An end of the path steps onto one of its neighbours, and the edge by which the path left that
//! neighbour is dropped. The result is a path through the same cells, with a new end. This is also
//! known as Pósa's rotation.

use super::path::{CellOrder, Tour};
use super::request::Request;
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// After this many moves for each cell, a tour shows no trace of how it was found.
const MOVES_PER_CELL: usize = 200;
/// If the ends are fixed, they may take this many times as many further moves to wander back to
/// their cells.
const PATIENCE: usize = 4;

/// A path that knows where each of its cells stands on it.
struct IndexedPath {
    cells: Vec<Cell>,
    /// By cell: its index, or [`OFF_PATH`].
    indexes: Vec<u32>,
}

const OFF_PATH: u32 = u32::MAX;

impl IndexedPath {
    fn new(board: &Board, cells: impl Iterator<Item = Cell>) -> Self {
        let mut path = Self { cells: Vec::new(), indexes: vec![OFF_PATH; board.len()] };
        cells.for_each(|cell| path.push(cell));
        path
    }

    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The last cell. The path must have one.
    fn head(&self) -> Cell {
        self.cells[self.cells.len() - 1]
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        Some(self.indexes[cell.index()])
            .filter(|&index| index != OFF_PATH)
            .map(|index| index as usize)
    }

    fn push(&mut self, cell: Cell) {
        self.indexes[cell.index()] = self.cells.len() as u32;
        self.cells.push(cell);
    }

    /// Reverses the cells from index `first` on. That is a backbite move if the cell before them is
    /// a neighbour of the head, and turns the whole path round if there is none.
    fn reverse_from(&mut self, first: usize) {
        self.cells[first..].reverse();
        for (index, cell) in self.cells.iter().enumerate().skip(first) {
            self.indexes[cell.index()] = index as u32;
        }
    }
}

/// A random tour that meets `request`, made from `tour`, which does.
pub(crate) fn scramble(
    board: &Board,
    tour: Tour,
    request: &Request,
    random: &mut Random,
    budget: &Budget,
) -> Result<Tour, Stop> {
    backbite(board, tour, MOVES_PER_CELL * board.len(), request, random, budget)
}

/// `tour` after `enough` random moves, and as many more as it takes to meet `request` again. If that takes
/// too long, it is unchanged.
pub(crate) fn backbite(
    board: &Board,
    tour: Tour,
    enough: usize,
    request: &Request,
    random: &mut Random,
    budget: &Budget,
) -> Result<Tour, Stop> {
    /// With two free ends, they change roles about once in this many moves.
    const TURN: usize = 8;
    let mut path = IndexedPath::new(board, tour.cells());
    let is_backwards = request.is_backwards();
    let Request { start, end, closed, .. } = request.forwards();
    if is_backwards {
        path.reverse_from(0);
    }
    for made in 0..PATIENCE * MOVES_PER_CELL * board.len() {
        budget.check_at(made)?;
        let (first, head) = (path.cells()[0], path.head());
        if made >= enough
            && end.is_none_or(|end| end == head)
            && (!closed || board.closes(first, head))
        {
            if is_backwards {
                path.reverse_from(0);
            }
            return Tour::new(board, CellOrder::Listed(path.cells), budget);
        }
        let neighbours = &board.adjacency()[head];
        if neighbours.is_empty() || (start.is_none() && random.below(TURN) == 0) {
            path.reverse_from(0);
        } else if let Some(bitten) = path.index_of(neighbours[random.below(neighbours.len())]) {
            path.reverse_from(bitten + 1);
        }
    }
    Ok(tour)
}
