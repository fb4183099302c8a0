//! A board as plain data, from which another copy of the library makes the same board.

use serde::{Deserialize, Serialize};

use super::{Board, Cell, CellSource, Grid, Lattice, Moves, Names, Point, Region, Wrap};
use crate::error::{Error, Result};

/// It is no format to keep: only the build that wrote it may read it, and trusts what it reads.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PortableBoard {
    cells: PortableCells,
    walls: Vec<(Cell, Cell)>,
    links: Vec<(Cell, Cell)>,
}

#[derive(Debug, Serialize, Deserialize)]
enum PortableCells {
    Lattice {
        grid: String,
        extent: [i32; 3],
        phase: i32,
        points: Vec<[i32; 3]>,
        moves: Moves,
        wrap: [bool; 2],
    },
    Named {
        names: Vec<String>,
        centres: Vec<[f64; 2]>,
    },
}

impl PortableBoard {
    pub(crate) fn new(board: &Board) -> Self {
        let list = |Point { x, y, z }: Point| [x, y, z];
        let cells = match &board.0.cells {
            CellSource::Lattice(lattice) => PortableCells::Lattice {
                grid: lattice.grid().name().to_owned(),
                extent: list(lattice.extent()),
                phase: lattice.phase(),
                points: board.cells().map(|cell| list(lattice.point(cell))).collect(),
                moves: lattice.moves().clone(),
                wrap: [lattice.wrap().horizontal, lattice.wrap().vertical],
            },
            CellSource::Named(names) => PortableCells::Named {
                names: names.all().to_vec(),
                centres: board.cells().map(|cell| board.centre(cell)).collect(),
            },
        };
        Self { cells, walls: board.walls().collect(), links: board.links().collect() }
    }

    pub(crate) fn build(self) -> Result<Board> {
        let point = |[x, y, z]: [i32; 3]| Point { x, y, z };
        let cells = match self.cells {
            PortableCells::Lattice {
                grid,
                extent,
                phase,
                points,
                moves,
                wrap: [horizontal, vertical],
            } => {
                let named = Grid::NAMES.into_iter().find(|&(name, _)| name == grid);
                let (_, grid) = named.ok_or_else(|| Error::new("the grid is unknown"))?;
                let region =
                    Region::of_points(grid, point(extent), phase, points.into_iter().map(point))?;
                CellSource::Lattice(Lattice::new(region, moves, Wrap { horizontal, vertical })?)
            }
            PortableCells::Named { names, centres } => {
                CellSource::Named(Names::unindexed(names, centres))
            }
        };
        Ok(Board::new(cells, self.walls, self.links))
    }
}
