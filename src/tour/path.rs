//! A finished tour.

use fixedbitset::FixedBitSet;

use super::tiling::tiled_path::TiledPath;
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Stop;

/// A path that visits every cell of a board once. Each is checked step by step when it is made.
#[derive(Clone, Debug)]
pub struct Tour {
    board: Board,
    order: CellOrder,
    closed: bool,
}

/// The order of a tour's cells.
#[derive(Clone, Debug)]
pub(super) enum CellOrder {
    Listed(Vec<Cell>),
    Tiled(TiledPath),
}

impl CellOrder {
    pub fn reverse(&mut self) {
        match self {
            Self::Listed(cells) => cells.reverse(),
            Self::Tiled(mosaic) => mosaic.reverse(),
        }
    }
}

impl Tour {
    /// # Panics
    ///
    /// If `order` is no tour of `board`, which would be a bug in a search.
    pub(super) fn new(board: &Board, order: CellOrder, budget: &Budget) -> Result<Self, Stop> {
        let mut audit = Audit {
            visited: FixedBitSet::with_capacity(board.len()),
            steps: 0,
            ends: [Cell::new(0); 2],
        };
        match &order {
            CellOrder::Listed(cells) => {
                for (step, &cell) in cells.iter().enumerate() {
                    budget.check_at(step)?;
                    audit.visit(cell, |last| board.is_edge(last, cell));
                }
            }
            CellOrder::Tiled(mosaic) => mosaic.replay(board, budget, |cell, is_leap| {
                audit.visit(cell, |last| is_leap || board.is_edge(last, cell));
            })?,
        }
        assert!(
            audit.steps == board.len() && audit.visited.is_full(),
            "a tour misses or repeats a cell"
        );
        let closed = board.len() > 2 && board.is_edge(audit.ends[0], audit.ends[1]);
        Ok(Self { board: board.clone(), order, closed })
    }

    /// The cells from the first to the last. A tour of a large lattice works them out as it goes.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + '_ {
        let (listed, mosaic) = match &self.order {
            CellOrder::Listed(cells) => (&cells[..], None),
            CellOrder::Tiled(mosaic) => (&[][..], Some(mosaic)),
        };
        listed
            .iter()
            .copied()
            .chain(mosaic.into_iter().flat_map(|mosaic| mosaic.cells(&self.board)))
    }

    /// Whether the tour has three or more cells, and ends one move from its start.
    pub fn is_closed(&self) -> bool {
        self.closed
    }
}

/// A replay of a tour.
struct Audit {
    visited: FixedBitSet,
    steps: usize,
    /// The first cell and the latest.
    ends: [Cell; 2],
}

impl Audit {
    #[inline]
    fn visit(&mut self, cell: Cell, is_move_from: impl FnOnce(Cell) -> bool) {
        if self.steps == 0 {
            self.ends[0] = cell;
        } else {
            assert!(is_move_from(self.ends[1]), "a tour makes an illegal move");
        }
        self.visited.insert(cell.index());
        self.steps += 1;
        self.ends[1] = cell;
    }
}
