//! Moves as translations, which can be repeated in a straight line, or made by several cells at once.

use super::{Board, Cell, Grid, Point};
use crate::caps;
use crate::error::{Error, Result};

impl Board {
    /// Checks that blocks can slide on it: every move must be a translation of the grid.
    pub(crate) fn check_for_blocks(&self) -> Result<()> {
        if self.geometry().grid().is_none_or(|grid| grid == Grid::Triangle)
            || self.links().next().is_some()
        {
            return Err(Error::new("blocks need squares or hexagons with no links, since all the cells of a block must move the same way")
                .fix("use such a board, or leave out `blocks`"));
        }
        caps::BLOCK_CELLS.admit(self.len() as u64)
    }

    /// The offset of the grid's move from one cell to another.
    pub(crate) fn offset(&self, from: Cell, to: Cell) -> Option<Point> {
        let lattice = self.lattice()?;
        let point = lattice.point(from);
        lattice.offsets_at(point).iter().copied().find(|&by| lattice.step(point, by) == Some(to))
    }

    /// The cell at `offset` from `cell`. It is on the far side if the board wraps.
    pub(crate) fn cell_beside(&self, cell: Cell, offset: Point) -> Option<Cell> {
        let lattice = self.lattice()?;
        lattice.step(lattice.point(cell), offset)
    }

    /// Where the move by `offset` leads from `cell`, if there is such a move.
    pub(crate) fn moved(&self, cell: Cell, offset: Point) -> Option<Cell> {
        self.cell_beside(cell, offset).filter(|&next| self.is_edge(cell, next))
    }

    /// The cell reached by repeating the move `from` one cell `to` another: A1 and B1 give C1.
    pub(crate) fn straight_on(&self, from: Cell, to: Cell) -> Option<Cell> {
        self.moved(to, self.offset(from, to)?)
    }

    /// The offsets of the cells that share a side with a square or a hexagon.
    pub(crate) fn side_offsets(&self) -> impl Iterator<Item = Point> {
        self.lattice().into_iter().flat_map(|lattice| lattice.sides()).map(|side| side.offset)
    }
}
