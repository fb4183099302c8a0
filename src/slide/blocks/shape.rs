//! The shape of a block, and the rule by which it slides.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Point};
use crate::graph::{BreadthFirst, Graph};
use crate::slide::Token;

/// Whether all the cells of one label move as one block, and which ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Blocks {
    /// Each cell holds a token of its own.
    #[default]
    None,
    /// A block may slide in any direction.
    Free,
    /// A straight block of two cells or more slides only along its length, as a car does.
    Along,
}

impl Blocks {
    /// Each choice, with what files and the command call it.
    pub const NAMES: &[(&str, Self)] =
        &[("none", Self::None), ("free", Self::Free), ("along", Self::Along)];

    /// What files and the command call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// The offsets of a block's cells from its anchor, in reading order. A block that lies across the seam of a
/// wrapped board is read as if the board went on, so every slide takes its anchor to its anchor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape(Vec<Point>);

/// A block where it lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub token: Token,
    pub shape: Shape,
    pub anchor: Cell,
}

/// Why some cells are no block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShapeFault {
    /// No chain of its cells, side by side, leads from one of these to the other.
    Apart(Cell, Cell),
    /// A wall runs between these two.
    Walled(Cell, Cell),
    /// The block reaches all the way round a wrapped board, and meets itself.
    Ring,
}

impl Shape {
    pub(crate) fn one_cell() -> Self {
        Self(vec![Point::default()])
    }

    /// The shape and the anchor of some `cells`, which are ascending. There must be one.
    pub(crate) fn of(board: &Board, cells: &[Cell]) -> Result<(Self, Cell), ShapeFault> {
        let mut offsets = vec![None; cells.len()];
        offsets[0] = Some(Point::default());
        let mut unvisited = vec![(cells[0], Point::default())];
        while let Some((cell, offset)) = unvisited.pop() {
            for side in board.side_offsets() {
                let next = board.cell_beside(cell, side).filter(|&next| next != cell);
                let Some(index) = next.and_then(|next| cells.binary_search(&next).ok()) else {
                    continue;
                };
                match offsets[index].replace(offset + side) {
                    None => unvisited.push((cells[index], offset + side)),
                    Some(known) if known != offset + side => return Err(ShapeFault::Ring),
                    Some(_) => {}
                }
            }
        }
        let placed = |(offset, &cell): (Option<Point>, &Cell)| {
            Ok((offset.ok_or(ShapeFault::Apart(cells[0], cell))?, cell))
        };
        let mut placed: Vec<_> =
            offsets.into_iter().zip(cells).map(placed).collect::<Result<_, _>>()?;
        if let Some((a, b)) = wall_among(board, cells) {
            return Err(ShapeFault::Walled(a, b));
        }
        placed.sort_unstable();
        let (origin, anchor) = placed[0];
        Ok((Self(placed.into_iter().map(|(offset, _)| offset - origin).collect()), anchor))
    }

    /// The number of its cells.
    pub(crate) fn size(&self) -> usize {
        self.0.len()
    }

    /// The cells that it covers from `anchor`, which comes first, unless it does not fit there.
    pub(crate) fn cells(&self, board: &Board, anchor: Cell) -> Option<Vec<Cell>> {
        let others = self.0[1..].iter().map(|&offset| board.cell_beside(anchor, offset));
        let cells: Vec<Cell> = [Some(anchor)].into_iter().chain(others).collect::<Option<_>>()?;
        wall_among(board, &cells).is_none().then_some(cells)
    }

    /// The offset from each cell to the next, if it is a straight line of two cells or more.
    fn axis(&self) -> Option<Point> {
        let step = *self.0.get(1)?;
        self.0.windows(2).all(|pair| pair[1] - pair[0] == step).then_some(step)
    }

    /// The graph of this shape's slides on an empty `board`, where it never covers one of the
    /// `closed` cells.
    pub(crate) fn slides<'a>(
        &'a self,
        board: &'a Board,
        blocks: Blocks,
        closed: &'a [Cell],
    ) -> EmptyBoard<'a> {
        let axis = self.axis().filter(|_| blocks == Blocks::Along);
        let offsets = board.lattice().into_iter().flat_map(|lattice| lattice.offsets());
        let is_allowed = |&offset: &Point| axis.is_none_or(|axis| are_parallel(axis, offset));
        EmptyBoard {
            shape: self,
            board,
            offsets: offsets.copied().filter(is_allowed).collect(),
            closed,
        }
    }
}

fn wall_among(board: &Board, cells: &[Cell]) -> Option<(Cell, Cell)> {
    let is_within = |(a, b): &(Cell, Cell)| cells.contains(a) && cells.contains(b);
    (cells.len() > 1).then(|| board.walls().find(is_within))?
}

fn are_parallel(a: Point, b: Point) -> bool {
    a.x * b.y == a.y * b.x && a.x * b.z == a.z * b.x && a.y * b.z == a.z * b.y
}

/// The slides of one block with no other in its way, as a graph of anchors.
pub(crate) struct EmptyBoard<'a> {
    shape: &'a Shape,
    board: &'a Board,
    /// The moves that it may make.
    offsets: Vec<Point>,
    closed: &'a [Cell],
}

impl EmptyBoard<'_> {
    /// The anchors that the block can reach from `anchor`, ascending.
    pub(crate) fn reach(&self, anchor: Cell) -> Vec<Cell> {
        let mut search = BreadthFirst::new(self);
        let visits = search.flood(self, &[anchor], |_| true);
        let mut anchors = Vec::from_iter(visits.iter().map(|visit| visit.vertex));
        anchors.sort_unstable();
        anchors
    }

    /// The rule of a slide: every cell moves along an edge by the same offset, and no wall runs through the
    /// block afterwards. It gives the new anchor.
    fn slide(&self, cells: &[Cell], offset: Point) -> Option<Cell> {
        let moved =
            |&cell: &Cell| self.board.moved(cell, offset).filter(|to| !self.closed.contains(to));
        let after: Vec<Cell> = cells.iter().map(moved).collect::<Option<_>>()?;
        wall_among(self.board, &after).is_none().then(|| after[0])
    }
}

impl Graph for EmptyBoard<'_> {
    type Vertex = Cell;

    fn len(&self) -> usize {
        self.board.len()
    }

    /// A token of one cell needs no grid, and may follow any edge.
    fn neighbours(&self, anchor: Cell) -> impl Iterator<Item = Cell> {
        let anchors = match self.shape.cells(self.board, anchor).unwrap_or_default()[..] {
            [_] => {
                Vec::from_iter(self.board.neighbours(anchor).filter(|to| !self.closed.contains(to)))
            }
            ref cells => self.offsets.iter().filter_map(|&by| self.slide(cells, by)).collect(),
        };
        anchors.into_iter()
    }
}
