//! A finished tour, and the check that every tour passes before a caller sees it.

pub(super) mod move_lookup;
pub(super) mod plane;
pub(super) mod tiled;

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use tiled::TiledPath;

use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::cells_by_step;

/// A path that visits every cell of a board once. Each is checked step by step when it is made.
#[derive(Clone, Debug)]
pub struct Tour {
    board: Board,
    order: CellOrder,
    closed: bool,
}

/// A callback that is shown each tour in turn, and says when to stop.
pub(super) type Visitor<'a> = dyn FnMut(Tour) -> ControlFlow<()> + 'a;

/// The order of a tour's cells.
#[derive(Clone, Debug)]
pub(super) enum CellOrder {
    Listed(Vec<Cell>),
    Tiled(TiledPath),
}

impl CellOrder {
    pub(super) fn reverse(&mut self) {
        match self {
            Self::Listed(cells) => cells.reverse(),
            Self::Tiled(path) => path.reverse(),
        }
    }
}

impl Tour {
    /// # Panics
    ///
    /// If `order` is no tour of `board`, which would be a bug in a search.
    pub(super) fn new(board: &Board, order: CellOrder, budget: &Budget) -> Result<Self, Stop> {
        let mut check = TourCheck::new(board);
        match &order {
            CellOrder::Listed(cells) => {
                for (step, &cell) in cells.iter().enumerate() {
                    budget.check_at(step)?;
                    check.visit(cell, |last| board.is_edge(last, cell));
                }
            }
            CellOrder::Tiled(path) => path.replay(board, budget, |cell, is_plain_move| {
                check.visit(cell, |last| is_plain_move || board.is_edge(last, cell));
            })?,
        }
        assert!(
            check.steps == board.len() && check.visited.is_full(),
            "a tour misses or repeats a cell"
        );
        Ok(Self { board: board.clone(), order, closed: board.closes(check.first, check.last) })
    }

    /// The tour with these `steps`, which are by cell and count from 1, if they make one.
    pub(crate) fn of_steps(board: &Board, steps: &[u32]) -> Option<Self> {
        let cells: Vec<Cell> =
            cells_by_step(board, steps).ok()?.into_iter().collect::<Option<_>>()?;
        let is_a_path = cells.windows(2).all(|pair| board.is_edge(pair[0], pair[1]));
        let closed = board.closes(cells[0], cells[cells.len() - 1]);
        is_a_path.then(|| Self { board: board.clone(), order: CellOrder::Listed(cells), closed })
    }

    /// By cell: its step, from 1.
    pub fn steps(&self) -> Vec<u32> {
        let mut steps = vec![0; self.board.len()];
        (1..).zip(self.cells()).for_each(|(step, cell)| steps[cell.index()] = step);
        steps
    }

    /// The cells from the first to the last. A tour of a large lattice works them out as it goes.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + '_ {
        // One of the two is empty. Chaining them gives both kinds one type of iterator.
        let (listed, tiled) = match &self.order {
            CellOrder::Listed(cells) => (&cells[..], None),
            CellOrder::Tiled(path) => (&[][..], Some(path)),
        };
        let tiled = tiled.into_iter().flat_map(|path| path.cells(&self.board));
        listed.iter().copied().chain(tiled)
    }

    /// Whether the tour has three or more cells, and ends one move from its start.
    pub fn is_closed(&self) -> bool {
        self.closed
    }
}

/// What a replay of a tour has seen so far.
struct TourCheck {
    visited: FixedBitSet,
    steps: usize,
    first: Cell,
    last: Cell,
}

impl TourCheck {
    fn new(board: &Board) -> Self {
        let visited = FixedBitSet::with_capacity(board.len());
        Self { visited, steps: 0, first: Cell::default(), last: Cell::default() }
    }

    #[inline]
    fn visit(&mut self, cell: Cell, is_move_from: impl FnOnce(Cell) -> bool) {
        if self.steps == 0 {
            self.first = cell;
        } else {
            assert!(is_move_from(self.last), "a tour makes an illegal move");
        }
        self.visited.insert(cell.index());
        self.steps += 1;
        self.last = cell;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Limits;

    fn check_on_a_row_of_three(cells: [usize; 3]) {
        let board = Board::rectangle(3, 1, "adjacent").unwrap();
        let order = CellOrder::Listed(cells.map(Cell::new).into());
        Tour::new(&board, order, &Limits::default().start()).unwrap();
    }

    #[test]
    #[should_panic = "illegal move"]
    fn a_jump_is_caught() {
        check_on_a_row_of_three([0, 2, 1]);
    }

    #[test]
    #[should_panic = "repeats a cell"]
    fn a_repeat_is_caught() {
        check_on_a_row_of_three([0, 1, 0]);
    }
}
