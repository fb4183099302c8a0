//! The directions in which a key can send a token.

use crate::board::{Board, Cell, Grid, Point};

/// A point of the compass, with north up the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    NorthWest,
    North,
    NorthEast,
    West,
    East,
    SouthWest,
    South,
    SouthEast,
}

use Heading::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};

impl Heading {
    /// The directions of the steps between adjacent cells, in reading order. A board on which no
    /// token moves by such a step, like the knight's or one with no grid, has none.
    pub(crate) fn all(board: &Board) -> &'static [Self] {
        let stepping = board.lattice().filter(|lattice| lattice.leaps().contains(&[0, 1]));
        stepping.map_or(&[], |lattice| Self::on(lattice.grid()))
    }

    /// The directions of a cell's sides, in reading order.
    pub(crate) fn on(grid: Grid) -> &'static [Self] {
        match grid {
            Grid::Square => &[North, West, East, South],
            Grid::Hex => &[NorthWest, NorthEast, West, East, SouthWest, SouthEast],
            Grid::HexFlat => &[NorthWest, North, NorthEast, SouthWest, South, SouthEast],
        }
    }

    /// The signs of this direction's `x`, which runs right, and `y`, which runs down.
    pub(crate) fn signs(self) -> [i32; 2] {
        match self {
            NorthWest => [-1, -1],
            North => [0, -1],
            NorthEast => [1, -1],
            West => [-1, 0],
            East => [1, 0],
            SouthWest => [-1, 1],
            South => [0, 1],
            SouthEast => [1, 1],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["up-left", "up", "up-right", "left", "right", "down-left", "down", "down-right"]
            [self as usize]
    }

    /// One step this way on a grid that has this direction.
    pub(crate) fn offset(self, grid: Grid) -> Point {
        match self.signs() {
            [x, 0] => Point::new(x * grid.cell_size().x, 0),
            [0, y] => Point::new(0, y * grid.cell_size().y),
            [x, y] => Point::new(x, y),
        }
    }

    /// The cell one step this way from `cell`, round the back if the board wraps, unless there is
    /// a wall in between.
    pub(crate) fn step(self, board: &Board, cell: Cell) -> Option<Cell> {
        let lattice = board.lattice().filter(|_| Self::all(board).contains(&self))?;
        let offset = self.offset(lattice.grid());
        lattice.step(lattice.point(cell), offset).filter(|&next| board.is_edge(cell, next))
    }

    /// The letter that sends a token this way on a hex board. The six lie on the keyboard as the
    /// directions lie on the screen: `QWE/ASD` under flat tops, and `QE/AD/ZC` under pointed ones.
    pub(crate) fn key(self, board: &Board) -> Option<char> {
        let keys = match board.lattice()?.grid() {
            Grid::Square => "",
            Grid::Hex => "qeadzc",
            Grid::HexFlat => "qweasd",
        };
        keys.chars().nth(Self::all(board).iter().position(|&heading| heading == self)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn the_headings_reach_every_neighbour_and_point_the_way() {
        for name in ["eight", "hex", "hex19", "courtyard", "torus"] {
            let puzzle = Puzzle::bundled(name).unwrap();
            let board = puzzle.board();
            for cell in board.cells() {
                let mut reached = Vec::new();
                for heading in Heading::all(board) {
                    let Some(next) = heading.step(board, cell) else { continue };
                    let (from, to) = (board.centre(cell), board.centre(next));
                    let signs = [0, 1].map(|axis| to[axis].total_cmp(&from[axis]) as i32);
                    assert!(signs == heading.signs() || name == "torus");
                    reached.push(next);
                }
                reached.sort();
                assert_eq!(reached, &board.adjacency()[cell], "{name}");
            }
        }
    }

    #[test]
    fn leapers_and_graphs_have_no_headings() {
        for name in ["guarini", "wilson"] {
            assert_eq!(Heading::all(Puzzle::bundled(name).unwrap().board()), []);
        }
    }
}
