//! Boards made in code, with the choices that a puzzle file's `[board]` has.

use super::{Board, Cell, CellSource, Grid, Lattice, Moves, Region, Wrap};
use crate::error::{Error, Result};

/// Makes a board on a grid. [`Board::from_edges`] makes any other graph.
///
/// ```
/// use movegraph::{BoardBuilder, Grid};
///
/// let board = BoardBuilder::hexagon(Grid::Hex, 1).wall("A2", "B2").link("A2", "C2").build()?;
/// assert_eq!((board.len(), board.edges().count()), (7, 12));
/// assert!(!board.is_edge(board.cell("A2")?, board.cell("B2")?));
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BoardBuilder {
    grid: Grid,
    region: Result<Region>,
    moves: Result<Moves>,
    wrap: Wrap,
    walls: Vec<[String; 2]>,
    links: Vec<[String; 2]>,
}

impl BoardBuilder {
    fn new(grid: Grid, region: Result<Region>) -> Self {
        let moves = Ok(Moves::default());
        Self { grid, region, moves, wrap: Wrap::default(), walls: Vec::new(), links: Vec::new() }
    }

    /// `height` rows of `width` cells.
    pub fn rectangle(grid: Grid, width: usize, height: usize) -> Self {
        Self::new(grid, Region::rectangle(grid, width as u64, height as u64))
    }

    /// The cells within `radius` steps of one cell of a hex grid, or of one corner among triangles.
    pub fn hexagon(grid: Grid, radius: usize) -> Self {
        Self::new(grid, Region::hexagon(grid, radius as u64))
    }

    /// The cells that `map` draws, with `o` for a cell and `.` for a missing one.
    pub fn map(grid: Grid, map: &str) -> Self {
        Self::new(grid, Region::drawn(grid, map))
    }

    /// Layers of squares, each drawn as for [`Self::map`], and all of one size.
    pub fn layers(maps: &[&str]) -> Self {
        let layers: Result<Vec<Region>> =
            maps.iter().map(|map| Region::drawn(Grid::Square, map)).collect();
        Self::new(
            Grid::Square,
            layers.and_then(|layers| Region::stacked(&layers, maps.len() as u64)),
        )
    }

    /// Stacks `depth` copies of a flat board of squares, as layers.
    pub fn depth(self, depth: usize) -> Self {
        let stack = |layer: Region| match layer.has_layers() {
            true => {
                Err(Error::new("the board has layers already").fix("give it a depth only once"))
            }
            false => Region::stacked(&[layer], depth as u64),
        };
        Self { region: self.region.and_then(stack), ..self }
    }

    /// Named moves, such as `knight`, or leaps, such as `1,2/0,3`. The default is `adjacent`.
    pub fn moves(self, name: &str) -> Self {
        Self { moves: Moves::read(self.grid, name), ..self }
    }

    /// Sets the moves as leaps. `[a, b]` is a steps, a turn, and b steps, so a knight's is `[1,
    /// 2]`.
    pub fn leaps(self, leaps: &[[u32; 2]]) -> Self {
        Self { moves: Moves::of_leaps(leaps.to_vec()), ..self }
    }

    /// Joins opposite sides.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Takes away the move between the cells with these names.
    pub fn wall(mut self, a: &str, b: &str) -> Self {
        self.walls.push([a, b].map(str::to_owned));
        self
    }

    /// Adds a move between the cells with these names.
    pub fn link(mut self, a: &str, b: &str) -> Self {
        self.links.push([a, b].map(str::to_owned));
        self
    }

    /// The board, or the first mistake in what was asked for.
    pub fn build(self) -> Result<Board> {
        let cells = CellSource::Lattice(Lattice::new(self.region?, self.moves?, self.wrap)?);
        if self.walls.is_empty() && self.links.is_empty() {
            return Ok(Board::new(cells, Vec::new(), Vec::new()));
        }
        let plain = Board::new(cells.clone(), Vec::new(), Vec::new());
        let edges = |names: &[[String; 2]]| -> Result<Vec<(Cell, Cell)>> {
            names.iter().map(|[a, b]| Ok((plain.cell(a)?, plain.cell(b)?))).collect()
        };
        let walls = edges(&self.walls)?;
        if let Some(&(a, b)) = walls.iter().find(|&&(a, b)| !plain.is_edge(a, b)) {
            return Err(plain.needless_wall(a, b));
        }
        Ok(Board::new(cells, walls, edges(&self.links)?))
    }
}

impl Board {
    /// The error for a wall between two cells that no move joins.
    pub(crate) fn needless_wall(&self, a: Cell, b: Cell) -> Error {
        let (a, b) = (self.name(a), self.name(b));
        Error::new(format!("no move joins {a} and {b}, so there is nothing for a wall to block"))
            .fix("name two cells that are one move apart")
    }
}
