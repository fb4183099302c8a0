//! Cells and the moves between them.

mod builder;
mod geometry;
mod lattice;
mod layout;
mod map;
mod moves;
mod names;
mod portable;
mod rank_select;
mod region;
pub(crate) mod spelling;
mod structure;
mod translation;

use std::sync::{Arc, OnceLock};

pub use builder::BoardBuilder;
pub(crate) use geometry::{ADJACENT, Contour, Point};
pub use geometry::{Direction, Geometry, Grid};
pub(crate) use lattice::Lattice;
pub use lattice::Wrap;
pub(crate) use moves::Moves;
pub(crate) use names::Names;
pub(crate) use portable::PortableBoard;
pub(crate) use region::Region;
use serde::{Deserialize, Serialize};
pub(crate) use spelling::check_word;

use crate::caps;
use crate::error::{Error, Result};
use crate::graph::Adjacency;
use crate::words::quoted;

/// A cell of some board, known by its place in the board's reading order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cell(u32);

impl Cell {
    #[inline]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The number of cells before this one in reading order.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// An undirected graph of cells, in which an edge is a legal move. Clones share their storage.
///
/// Methods that take a [`Cell`] may panic on a cell of a larger board.
///
/// ```
/// let board = movegraph::Board::rectangle(8, 8, "knight")?;
/// let exits: Vec<String> = board.neighbours(board.cell("a1")?).map(|cell| board.name(cell)).collect();
/// assert_eq!(exits, ["B3", "C2"]);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board(Arc<BoardStorage>);

#[derive(Debug)]
struct BoardStorage {
    cells: CellSource,
    /// The lattice's edges that are taken away.
    walls: Arcs,
    /// The edges that the lattice lacks: with no lattice, all of them.
    links: Arcs,
    /// The walls and links as the author wrote them, which outlast a change of moves.
    written_walls: Vec<(Cell, Cell)>,
    written_links: Vec<(Cell, Cell)>,
    adjacency: OnceLock<Adjacency<Cell>>,
    /// Where the cells are drawn, if neither a grid nor the author says.
    layout: OnceLock<Vec<[f64; 2]>>,
}

/// Where a board's cells come from.
#[derive(Clone, Debug)]
pub(crate) enum CellSource {
    Lattice(Lattice),
    Named(Names),
}

/// Some edges, each in both directions, sorted.
#[derive(Debug)]
struct Arcs(Vec<(Cell, Cell)>);

impl Arcs {
    fn new(edges: &[(Cell, Cell)], keep: impl Fn(Cell, Cell) -> bool) -> Self {
        let kept = edges.iter().filter(|&&(a, b)| a != b && keep(a, b));
        let mut arcs: Vec<(Cell, Cell)> = kept.flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        arcs.sort_unstable();
        arcs.dedup();
        Self(arcs)
    }

    fn contains(&self, a: Cell, b: Cell) -> bool {
        self.0.binary_search(&(a, b)).is_ok()
    }

    fn leaving(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let rest = &self.0[self.0.partition_point(|arc| arc.0 < cell)..];
        rest.iter().take_while(move |arc| arc.0 == cell).map(|arc| arc.1)
    }
}

impl Board {
    /// The moves of `cells`, less `walls`, plus `links`.
    pub(crate) fn new(
        cells: CellSource,
        walls: Vec<(Cell, Cell)>,
        links: Vec<(Cell, Cell)>,
    ) -> Self {
        let is_move = |a: Cell, b: Cell| match &cells {
            CellSource::Lattice(lattice) => lattice.neighbours(a).any(|cell| cell == b),
            CellSource::Named(_) => false,
        };
        let linked = Arcs::new(&links, |_, _| true);
        Self(Arc::new(BoardStorage {
            walls: Arcs::new(&walls, |a, b| is_move(a, b) && !linked.contains(a, b)),
            links: Arcs::new(&links, |a, b| !is_move(a, b)),
            written_walls: walls,
            written_links: links,
            cells,
            adjacency: OnceLock::new(),
            layout: OnceLock::new(),
        }))
    }

    /// A rectangle of squares with named moves, such as `adjacent` or `knight`.
    pub fn rectangle(width: usize, height: usize, moves: &str) -> Result<Self> {
        BoardBuilder::rectangle(Grid::Square, width, height).moves(moves).build()
    }

    /// Any graph: the cells' names, and edges as pairs of indexes into them.
    pub fn from_edges(cells: &[impl AsRef<str>], edges: &[(usize, usize)]) -> Result<Self> {
        let mut names = Names::default();
        Error::gather(cells.iter().filter_map(|name| names.push(name.as_ref()).err()).collect())?;
        if cells.is_empty() {
            return Err(Error::new("the board has no cells").fix("name at least one"));
        }
        if let Some((a, b)) = edges.iter().find(|&&(a, b)| a.max(b) >= cells.len()) {
            let cause = format!("the edge ({a}, {b}) leaves the board");
            return Err(Error::new(cause).fix(format!("use indexes below {}", cells.len())));
        }
        let links = edges.iter().map(|&(a, b)| (Cell::new(a), Cell::new(b))).collect();
        Ok(Self::new(CellSource::Named(names), Vec::new(), links))
    }

    /// The same cells, walls and links with other moves: a name, or leaps such as `1,2/0,3`.
    pub fn with_moves(&self, moves: &str) -> Result<Self> {
        let Some(lattice) = self.lattice() else {
            let cause =
                format!("a board of `cells` and `edges` has no grid for {} moves", quoted(moves));
            return Err(Error::new(cause).fix("change its `edges` instead"));
        };
        let cells = CellSource::Lattice(lattice.with_moves(Moves::read(lattice.grid(), moves)?)?);
        Ok(Self::new(cells, self.0.written_walls.clone(), self.0.written_links.clone()))
    }

    /// The same board without the moves between these pairs of cells.
    #[must_use]
    pub fn with_walls(&self, walls: &[(Cell, Cell)]) -> Self {
        let walled = Arcs::new(walls, |_, _| true);
        let links = self.0.written_links.iter().filter(|&&(a, b)| !walled.contains(a, b));
        let walls = [&self.0.written_walls, walls].concat();
        Self::new(self.0.cells.clone(), walls, links.copied().collect())
    }

    /// Whether a wall can stand between `a` and `b`: whether a move joins them, or a wall parts them.
    pub(crate) fn can_be_walled(&self, a: Cell, b: Cell) -> bool {
        self.is_edge(a, b) || self.0.walls.contains(a, b)
    }

    /// A rectangle of squares with some holes cut in it, unless it has walls or links.
    pub(crate) fn without_cells(&self, is_hole: impl Fn(Cell) -> bool) -> Option<Self> {
        let lattice = self.lattice().filter(|_| self.size().is_some() && !self.is_edited())?;
        let kept = self.cells().filter(|&cell| !is_hole(cell));
        let points = kept.map(|cell| lattice.point(cell));
        let region = Region::of_points(Grid::Square, lattice.extent(), 0, points).ok()?;
        let holed = Lattice::new(region, lattice.moves().clone(), lattice.wrap()).ok()?;
        Some(Self::new(CellSource::Lattice(holed), Vec::new(), Vec::new()))
    }

    /// A graph of `len` cells for a search to work on. The first stand where `cells` of this board
    /// do, and the others with the first of them.
    pub(crate) fn derived(&self, cells: &[Cell], len: usize, edges: Vec<(Cell, Cell)>) -> Self {
        let place = |index: usize| {
            let [x, y, _] = self.place_in_space(*cells.get(index).unwrap_or(&cells[0]));
            [x, y]
        };
        Self::new(
            CellSource::Named(Names::unindexed(
                vec![String::new(); len],
                (0..len).map(place).collect(),
            )),
            Vec::new(),
            edges,
        )
    }

    /// Whether `other` is this very board, or a clone of it.
    #[doc(hidden)]
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The number of cells, which is at least one.
    #[expect(clippy::len_without_is_empty, reason = "no board is empty")]
    pub fn len(&self) -> usize {
        match &self.0.cells {
            CellSource::Lattice(lattice) => lattice.len(),
            CellSource::Named(names) => names.len(),
        }
    }

    /// The cells in reading order.
    pub fn cells(
        &self,
    ) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + use<> {
        (0..self.len()).map(Cell::new)
    }

    /// The cells one move from `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let moves = self.lattice().into_iter().flat_map(move |lattice| lattice.neighbours(cell));
        moves.filter(move |&to| !self.0.walls.contains(cell, to)).chain(self.0.links.leaving(cell))
    }

    /// Every edge once, with its earlier cell first.
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        self.cells()
            .flat_map(move |a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    /// Whether a move joins `a` and `b`.
    pub fn is_edge(&self, a: Cell, b: Cell) -> bool {
        if let Some(adjacency) = self.0.adjacency.get() {
            return adjacency.arc(a, b).is_some();
        }
        self.0.links.contains(a, b)
            || self.lattice().is_some() && self.neighbours(a).any(|cell| cell == b)
    }

    /// The name of `cell`.
    pub fn name(&self, cell: Cell) -> String {
        match &self.0.cells {
            CellSource::Lattice(lattice) => lattice.name(cell),
            CellSource::Named(names) => names.all()[cell.index()].clone(),
        }
    }

    /// The name of `cell` as it is written among other words: in double quotes if it holds a space
    /// or a mark of the notations, as `"Jon Snow"` does.
    pub fn written_name(&self, cell: Cell) -> String {
        spelling::written(self.name(cell))
    }

    /// The cell called `name`, in any letter case that tells which. The name may be in double
    /// quotes, and `(0, 1)` is `0_1`.
    pub fn cell(&self, name: &str) -> Result<Cell> {
        let respelt =
            || self.named(&spelling::tuple_name(name).unwrap_or(spelling::unquoted(name).into()));
        self.named(name).or_else(respelt).ok_or_else(|| {
            let missing = Error::new(format!("the board has no cell {}", quoted(name)));
            let [first, last] = [0, self.len() - 1].map(|index| self.name(Cell::new(index)));
            match &self.0.cells {
                CellSource::Lattice(_) => missing
                    .fix(format!("its cells run from {first} at the top to {last} at the bottom")),
                CellSource::Named(names) => {
                    missing.suggest(name, names.all().iter().map(String::as_str))
                }
            }
        })
    }

    /// The cell called `name`, if there is one. Unlike [`Self::cell`], it builds no error message.
    pub(crate) fn named(&self, name: &str) -> Option<Cell> {
        match &self.0.cells {
            CellSource::Lattice(lattice) => lattice.named(name.trim()),
            CellSource::Named(names) => names.named(name.trim()),
        }
    }

    /// Where to draw `cell`: `x` runs right and `y` down, and the nearest cells are one unit apart.
    pub fn centre(&self, cell: Cell) -> [f64; 2] {
        match &self.0.cells {
            CellSource::Lattice(lattice) => lattice.centre(lattice.point(cell)),
            CellSource::Named(names) if names.are_placed() => names.centre(cell),
            CellSource::Named(_) => {
                self.0.layout.get_or_init(|| layout::arrange(self.adjacency()))[cell.index()]
            }
        }
    }

    /// Whether a grid or the author says where the cells are.
    pub(crate) fn has_places(&self) -> bool {
        !matches!(&self.0.cells, CellSource::Named(names) if !names.are_placed())
    }

    /// Where `cell` is, with the layers one behind another. This is for searches, which have no time
    /// to lay out a graph: cells that [have no places](Self::has_places) stand in a circle.
    #[inline]
    pub(crate) fn place_in_space(&self, cell: Cell) -> [f64; 3] {
        let ([x, y], z) = match &self.0.cells {
            CellSource::Lattice(lattice) => {
                let point = lattice.point(cell);
                (lattice.centre(point.in_layer(0)), point.z)
            }
            CellSource::Named(names) => (names.centre(cell), 0),
        };
        [x, y, z.into()]
    }

    /// The shapes of the cells, and the directions between them.
    pub fn geometry(&self) -> Geometry<'_> {
        Geometry(self)
    }

    /// The moves on the grid as leaps, each with its shorter leg first. A bare graph has none.
    pub fn leaps(&self) -> &[[u32; 2]] {
        self.lattice().map_or(&[], Lattice::leaps)
    }

    /// What the moves are called, if they have a name such as `knight`.
    pub fn moves_name(&self) -> Option<&'static str> {
        self.lattice()?.moves_name()
    }

    /// Which opposite sides are joined.
    pub fn wrap(&self) -> Wrap {
        self.lattice().map(Lattice::wrap).unwrap_or_default()
    }

    /// The grid and its moves, which are the board's moves unless it [is edited](Self::is_edited).
    pub(crate) fn lattice(&self) -> Option<&Lattice> {
        match &self.0.cells {
            CellSource::Lattice(lattice) => Some(lattice),
            CellSource::Named(_) => None,
        }
    }

    /// Whether any edge differs from the lattice's.
    pub(crate) fn is_edited(&self) -> bool {
        !self.0.walls.0.is_empty() || !self.0.links.0.is_empty()
    }

    /// The moves of the grid that are taken away, each with its earlier cell first.
    pub fn walls(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        self.0.walls.0.iter().copied().filter(|(a, b)| a < b)
    }

    /// The same board with none of its walls.
    pub(crate) fn without_walls(&self) -> Self {
        Self::new(self.0.cells.clone(), Vec::new(), self.links().collect())
    }

    /// The moves that no grid gives, each with its earlier cell first. A bare graph has only these.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        self.0.links.0.iter().copied().filter(|(a, b)| a < b)
    }

    /// The width, height and depth, if the cells fill a box of squares, whatever the moves.
    fn sides(&self) -> Option<[usize; 3]> {
        let is_a_box = |lattice: &&Lattice| lattice.grid() == Grid::Square && lattice.is_full();
        let Point { x, y, z } = self.lattice().filter(is_a_box)?.extent();
        Some([x, y, z].map(|side: i32| side as usize))
    }

    /// The width and height, if the cells fill a flat rectangle of squares, whatever the moves.
    pub(crate) fn size(&self) -> Option<(usize, usize)> {
        let [width, height, depth] = self.sides()?;
        (depth == 1).then_some((width, height))
    }

    /// The size as it is written, such as `4x3` or `4x3x2`, if the board has one.
    pub(crate) fn size_name(&self) -> Option<String> {
        Some(match self.sides()? {
            [width, height, 1] => format!("{width}x{height}"),
            [width, height, depth] => format!("{width}x{height}x{depth}"),
        })
    }

    /// The width and height, if this is a rectangle with these named moves and nothing else.
    pub(crate) fn plain_size(&self, moves: &str) -> Option<(usize, usize)> {
        let lattice = self.lattice()?;
        self.size().filter(|_| {
            !self.is_edited() && !lattice.wrap().any() && lattice.moves_name() == Some(moves)
        })
    }

    /// The number of cells in each row that has any, layer by layer. A board with no grid is one
    /// row.
    pub(crate) fn rows(&self) -> Vec<usize> {
        let Some(lattice) = self.lattice() else { return vec![self.len()] };
        let Point { y: height, z: depth, .. } = lattice.extent();
        let rows =
            (0..height * depth).map(|row: i32| lattice.row(row % height, row / height).count());
        rows.filter(|&cells: &usize| cells > 0).collect()
    }

    /// The lines of text in which the cells stand where they are drawn, each from the left, if that
    /// may not be reading order: on a board with layers, or on a small one with no grid. A board on
    /// a single line has none, since that could not be told from reading order.
    pub(crate) fn drawn_lines(&self) -> Option<Vec<Vec<Cell>>> {
        let lines = match self.lattice() {
            None => self.lines_of_graph()?,
            Some(lattice) if lattice.has_layers() => {
                let line =
                    |y: i32| Vec::from_iter(lattice.line(y).map(|(_, cell): (i32, Cell)| cell));
                (0..lattice.extent().y).map(line).filter(|line| !line.is_empty()).collect()
            }
            Some(_) => return None,
        };
        (lines.len() > 1).then_some(lines)
    }

    fn lines_of_graph(&self) -> Option<Vec<Vec<Cell>>> {
        const WIDEST: f64 = 12.0;
        /// No more cells than this fit in that width and height.
        const MOST_CELLS: usize = 200;
        const LINES_A_UNIT: f64 = 1.5;
        let is_near = |cell: Cell| self.centre(cell).iter().all(|&units: &f64| units <= WIDEST);
        if self.len() > MOST_CELLS || !self.cells().all(is_near) {
            return None;
        }
        let line = |cell: Cell| (self.centre(cell)[1] * LINES_A_UNIT).round() as usize;
        let across = |a: Cell, b: Cell| self.centre(a)[0].total_cmp(&self.centre(b)[0]);
        let mut cells: Vec<Cell> = self.cells().collect();
        cells.sort_by(|&a, &b| line(a).cmp(&line(b)).then(across(a, b)));
        let lines = cells.chunk_by(|&a, &b| line(a) == line(b));
        Some(lines.map(<[Cell]>::to_vec).collect())
    }

    /// An upper bound on the number of edges, which is computed without visiting them.
    pub(crate) fn most_edges(&self) -> u64 {
        let moves = self.lattice().map_or(0, |lattice| lattice.offsets().len());
        (self.len() as u64 * moves as u64 + self.0.links.0.len() as u64) / 2
    }

    /// Checks that the board is small enough to store its edges. Only finding a tour does without
    /// them, so call this before anything else on a board that a user gave.
    #[doc(hidden)]
    pub fn check_storable(&self) -> Result<()> {
        caps::STORED_CELLS.admit(self.len() as u64)?;
        caps::STORED_EDGES.admit(self.most_edges())
    }

    /// The board as flat arrays, compiled on first use.
    pub(crate) fn adjacency(&self) -> &Adjacency<Cell> {
        self.0.adjacency.get_or_init(|| Adjacency::of(self))
    }
}
