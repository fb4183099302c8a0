//! Where cells lie and what shape they have. Text, pictures, the terminal and the keys all ask
//! here.
//!
//! A kind of grid is one implementation of [`tessellation::Tessellation`], in a file of its own.

mod direction;
mod grid;
mod hex;
mod layers;
mod outline;
mod square;
mod tessellation;
mod triangle;

pub use direction::Direction;
pub use grid::Grid;
pub(super) use layers::{LAYER_SIDES, in_every_plane, space_diagonals};
pub(crate) use outline::Contour;
pub(super) use tessellation::Side;
pub(crate) use tessellation::{ADJACENT, Leap, Point};
pub(super) use triangle::INVERTED_RISE;

use super::{Board, Cell, Lattice};

/// How a board is drawn and steered, from [`Board::geometry`].
///
/// Lengths are in the units of [`Board::centre`]: `x` runs right and `y` down, and the nearest
/// cells are one unit apart.
///
/// ```
/// use movegraph::{Board, Direction};
///
/// let board = Board::rectangle(3, 3, "adjacent")?;
/// let corner = board.cell("A3")?;
/// assert_eq!(board.geometry().step(corner, Direction::South), Some(board.cell("A2")?));
/// assert_eq!(board.geometry().outline(corner).unwrap()[0], [-0.5, -0.5]);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Geometry<'a>(pub(super) &'a Board);

impl<'a> Geometry<'a> {
    /// The shape of the cells, unless the board is a bare graph.
    pub fn grid(self) -> Option<Grid> {
        Some(self.0.lattice()?.grid())
    }

    /// The column and row of `cell` on its grid. The staggered axis of a hex grid counts half
    /// cells, and layers stand side by side, a column apart.
    pub fn point(self, cell: Cell) -> Option<[i32; 2]> {
        let lattice = self.0.lattice()?;
        Some(lattice.column_and_row(lattice.point(cell)))
    }

    /// The two parts of the name of `cell` on a grid, such as `B` and 3.
    pub fn file_and_rank(self, cell: Cell) -> Option<(String, usize)> {
        Some(self.0.lattice()?.file_and_rank(cell))
    }

    /// The number of layers, which is 1 on a flat board.
    pub fn depth(self) -> usize {
        self.0.lattice().map_or(1, |lattice| lattice.extent().z as usize)
    }

    /// The layer of `cell`, from 0.
    pub fn layer(self, cell: Cell) -> usize {
        self.0.lattice().map_or(0, |lattice| lattice.point(cell).z as usize)
    }

    /// Whether `cell` is a triangle that points down.
    pub fn is_inverted(self, cell: Cell) -> bool {
        self.0.lattice().is_some_and(|lattice| lattice.is_inverted(lattice.point(cell)))
    }

    /// The corners of `cell`, relative to its centre, in order. A bare graph's cells have none.
    pub fn outline(self, cell: Cell) -> Option<Vec<[f64; 2]>> {
        assert!(cell.index() < self.0.len(), "the cell is not on the board");
        Some(corners(self.grid()?, self.is_inverted(cell)).collect())
    }

    /// Whether two cells are drawn with a side in common, whatever the moves.
    pub fn touches(self, a: Cell, b: Cell) -> bool {
        self.0.lattice().is_some_and(|lattice| {
            lattice.beside(lattice.point(a)).any(|point| lattice.cell_at(point) == Some(b))
        })
    }

    /// The [points](Self::point) that have no cell, and are enclosed by cells. Left undrawn, they
    /// would look like empty cells.
    pub fn holes(self) -> Vec<[i32; 2]> {
        let Some(lattice) = self.0.lattice() else { return Vec::new() };
        lattice.holes().into_iter().map(|point| lattice.column_and_row(point)).collect()
    }

    /// By cell: whether it has a side on the outer edge of its layer. A side that wraps or that faces a
    /// [hole](Self::holes) is not on it, and a bare graph has no edge.
    pub(crate) fn rim(self) -> Vec<bool> {
        let Some(lattice) = self.0.lattice() else { return vec![false; self.0.len()] };
        let holes = lattice.holes();
        let is_outside = |point: Point| {
            lattice.step(point, Point::default()).is_none() && !holes.contains(&point)
        };
        self.0.cells().map(|cell| lattice.beside(lattice.point(cell)).any(is_outside)).collect()
    }

    /// The corners of each of the [holes](Self::holes), where they lie.
    pub(crate) fn outlines_of_holes(self) -> Vec<Vec<[f64; 2]>> {
        let Some(lattice) = self.0.lattice() else { return Vec::new() };
        let outline = |point: Point| {
            let [x, y] = lattice.centre(point);
            let corners = corners(lattice.grid(), lattice.is_inverted(point));
            corners.map(|[right, down]| [x + right, y + down]).collect()
        };
        lattice.holes().into_iter().map(outline).collect()
    }

    /// The directions in which a key can send a token. There are none unless tokens move between
    /// cells that touch, as knights and the tokens of a bare graph do not.
    pub fn directions(self) -> impl Iterator<Item = Direction> + use<> {
        self.steered().map(Lattice::sides).into_iter().flatten().map(|side| side.direction)
    }

    /// The letter that sends a token in one of the [directions](Self::directions), where no arrow
    /// key will do.
    pub fn key(self, direction: Direction) -> Option<char> {
        self.steered()?.side(direction)?.key
    }

    /// The cell one move from `cell` in one of the [directions](Self::directions). The move may
    /// wrap round the board. It is `None` through a wall or off the edge.
    pub fn step(self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.steered()?.towards(cell, direction).filter(|&next| self.0.is_edge(cell, next))
    }

    /// The direction whose [step](Self::step) leads from one cell to another.
    pub fn direction(self, from: Cell, to: Cell) -> Option<Direction> {
        self.directions().find(|&direction| self.step(from, direction) == Some(to))
    }

    /// The nearest cell that is drawn in `direction` from `cell`, preferring those straight ahead.
    pub(crate) fn nearest(self, cell: Cell, direction: Direction) -> Option<Cell> {
        /// How much more a unit to the side counts than a unit ahead.
        const SIDEWAYS: f64 = 3.0;
        let [x, y] = self.0.centre(cell);
        let [right, down] = direction.signs().map(f64::from);
        let cost = |other: Cell| {
            let [other_x, other_y] = self.0.centre(other);
            let (dx, dy) = (other_x - x, other_y - y);
            let ahead = dx * right + dy * down;
            let aside = (dx * down - dy * right).abs();
            // Whole thousandths, so that rounding does not break the ties between staggered cells.
            let thousandths = ((ahead + SIDEWAYS * aside) * 1000.0).round() as u64;
            (ahead > 0.1).then_some((thousandths, other))
        };
        self.0.cells().filter_map(cost).min().map(|(_, cell)| cell)
    }

    /// The way that one of the [directions](Self::directions) points in a drawing, unless it leads
    /// to another layer.
    pub(crate) fn heading(self, direction: Direction) -> Option<[f64; 2]> {
        let lattice = self.steered().filter(|_| !direction.changes_layer())?;
        let [from, to] = [Point::default(), lattice.side(direction)?.offset]
            .map(|point| lattice.grid().tessellation().centre(point));
        Some([to[0] - from[0], to[1] - from[1]])
    }

    /// The shade of `cell` on a chequered board: a number below 3 that differs where cells touch.
    /// Among squares, 1 is dark.
    pub fn shade(self, cell: Cell) -> Option<usize> {
        let lattice = self.0.lattice()?;
        Some(lattice.grid().tessellation().shade(lattice.point(cell), lattice.extent()))
    }

    /// The lattice, if tokens move between cells that touch, so that direction keys can steer them.
    fn steered(self) -> Option<&'a Lattice> {
        self.0.lattice().filter(|lattice| lattice.leaps().contains(&ADJACENT))
    }
}

/// The corners of a cell of `grid`, relative to its centre.
fn corners(grid: Grid, is_inverted: bool) -> impl Iterator<Item = [f64; 2]> {
    let sign = if is_inverted { -1.0 } else { 1.0 };
    grid.tessellation().corners().into_iter().map(move |corner| corner.map(|along| sign * along))
}

#[cfg(test)]
mod tests {
    use crate::Puzzle;

    #[test]
    fn the_directions_reach_every_neighbour_and_point_the_way() {
        for name in ["eight", "hex", "hex19", "courtyard", "torus"] {
            let puzzle = Puzzle::bundled(name).unwrap();
            let (board, geometry) = (puzzle.board(), puzzle.board().geometry());
            for cell in board.cells() {
                let mut reached = Vec::new();
                for direction in geometry.directions() {
                    let Some(next) = geometry.step(cell, direction) else { continue };
                    let (from, to) = (board.centre(cell), board.centre(next));
                    let signs = [0, 1].map(|axis| to[axis].total_cmp(&from[axis]) as i32);
                    assert_eq!(signs == direction.signs(), geometry.touches(cell, next));
                    assert_eq!(geometry.step(next, direction.opposite()), Some(cell));
                    reached.push(next);
                }
                reached.sort();
                assert_eq!(reached, &board.adjacency()[cell], "{name}");
            }
        }
    }

    #[test]
    fn cells_that_touch_share_two_corners_and_no_shade() {
        for name in ["courtyard", "hex", "hex19", "knight", "trefoil", "cube"] {
            let puzzle = Puzzle::bundled(name).unwrap();
            let (board, geometry) = (puzzle.board(), puzzle.board().geometry());
            let corners = |cell| -> Vec<_> {
                let centre = board.centre(cell);
                let place = |at: [f64; 2]| [0, 1].map(|i| ((centre[i] + at[i]) * 1e3).round());
                geometry.outline(cell).unwrap().into_iter().map(place).collect()
            };
            for (a, b) in board.cells().flat_map(|a| board.cells().map(move |b| (a, b))) {
                let shared = corners(a).iter().filter(|at| corners(b).contains(at)).count();
                assert_eq!(shared == 2, geometry.touches(a, b), "{name}");
                assert!(shared != 2 || geometry.shade(a) != geometry.shade(b), "{name}");
            }
        }
    }

    #[test]
    fn only_a_gap_with_cells_all_round_is_a_hole() {
        let puzzle = Puzzle::parse("[board]\nmap = '''\no o o o\no . o .\no o o o'''").unwrap();
        assert_eq!(puzzle.board().geometry().holes(), [[1, 1]]);
        let map = "o o o o o o\no . . o . .\no o o o o o";
        let puzzle = Puzzle::parse(&format!("[board]\nmap = '''\n{map}'''")).unwrap();
        assert_eq!(puzzle.board().geometry().holes(), [[1, 1], [2, 1]]);
    }

    #[test]
    fn leapers_and_graphs_have_no_directions() {
        for name in ["guarini", "wilson"] {
            assert_eq!(Puzzle::bundled(name).unwrap().board().geometry().directions().count(), 0);
        }
    }
}
