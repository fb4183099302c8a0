//! Where things go in a picture. Coordinates are whole numbers, which keeps large files short.

use std::fmt;
use std::ops::{Add, Sub};

use crate::board::{ADJACENT, Board, Cell, Contour};
use crate::puzzle::Puzzle;

/// The distance between the centres of two cells that touch.
pub(crate) const PITCH: i64 = 64;

/// A board with no grid is spread out by this much, to leave its edges in sight.
const GRAPH_SPREAD: f64 = 1.6;

/// A place in a picture, or the way from one to another. It displays as `x y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vector {
    pub(crate) x: i64,
    pub(crate) y: i64,
}

impl Vector {
    pub(super) const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(crate) fn scaled([x, y]: [f64; 2], factor: f64) -> Self {
        Self::new((x * factor).round() as i64, (y * factor).round() as i64)
    }

    pub(super) fn times(self, factor: f64) -> Self {
        Self::scaled([self.x as f64, self.y as f64], factor)
    }

    pub(super) fn length(self) -> f64 {
        // Unlike `hypot`, this rounds alike on every platform.
        (self.x as f64 * self.x as f64 + self.y as f64 * self.y as f64).sqrt()
    }

    /// The same way, but this far.
    pub(super) fn with_length(self, length: f64) -> Self {
        self.times(length / self.length())
    }

    /// A quarter turn, anticlockwise on the screen.
    pub(super) fn turned(self) -> Self {
        Self::new(self.y, -self.x)
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

/// A board in the units of its picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PictureLayout<'a> {
    pub(super) board: &'a Board,
    /// Without it, all layers stand side by side.
    rows_of_layers: Option<RowsOfLayers>,
}

/// How layers are cut into rows, like the words of a paragraph.
#[derive(Clone, Copy, Debug)]
struct RowsOfLayers {
    in_a_row: usize,
    /// The way from where a layer would stand in one long row, to its place one row further down.
    shift: Vector,
}

impl<'a> PictureLayout<'a> {
    pub(crate) fn new(board: &'a Board) -> Self {
        Self { board, rows_of_layers: None }
    }

    /// The layout of a page, in which layers fill a square so that a phone shows them all. Blocks that span layers
    /// and moves that wrap are drawn for one row of layers, so they keep that.
    pub(crate) fn in_page(puzzle: &'a Puzzle) -> Self {
        let (board, geometry) = (puzzle.board(), puzzle.board().geometry());
        let extent = board.lattice().map(|lattice| lattice.extent());
        let can_be_cut = geometry.depth() > 2 && !puzzle.has_blocks() && !board.wrap().any();
        let rows_of_layers = extent.filter(|_| can_be_cut).and_then(|extent| {
            // A gap of one cell follows each layer.
            let [width, height] = [extent.x, extent.y].map(|cells| i64::from(cells) + 1);
            let longer_side = |&in_a_row: &usize| {
                let rows = geometry.depth().div_ceil(in_a_row);
                (in_a_row as i64 * width).max(rows as i64 * height)
            };
            let in_a_row = (1..=geometry.depth()).min_by_key(longer_side)?;
            let shift = Vector::new(-(in_a_row as i64) * width * PITCH, height * PITCH);
            Some(RowsOfLayers { in_a_row, shift })
        });
        Self { board, rows_of_layers }
    }

    pub(super) fn has_grid(self) -> bool {
        self.board.geometry().grid().is_some()
    }

    /// The corners of a cell that is not inverted, if the board has a grid.
    pub(super) fn corners(self) -> Option<Vec<[f64; 2]>> {
        Some(self.board.geometry().grid()?.tessellation().corners())
    }

    /// Whether the moves are those between cells that touch, and so need no drawing.
    pub(crate) fn moves_touch(self) -> bool {
        self.board.leaps() == [ADJACENT]
    }

    pub(super) fn share_a_layer(self, a: Cell, b: Cell) -> bool {
        self.board.geometry().layer(a) == self.board.geometry().layer(b)
    }

    pub(crate) fn centre(self, cell: Cell) -> Vector {
        let centre = self.at(self.board.centre(cell));
        self.rows_of_layers.map_or(centre, |RowsOfLayers { in_a_row, shift }| {
            centre + shift.times((self.board.geometry().layer(cell) / in_a_row) as f64)
        })
    }

    /// Where the picture has a `point` that is given in the units of the board's centres.
    pub(crate) fn at(self, point: [f64; 2]) -> Vector {
        let spread = if self.has_grid() { 1.0 } else { GRAPH_SPREAD };
        Vector::scaled(point, PITCH as f64 * spread)
    }

    /// Path data for the whole of `cell` around the current point.
    pub(crate) fn outline(self, cell: Cell) -> String {
        let corners = self.board.geometry().outline(cell);
        corners.map_or(disc(PITCH as f64 / 2.0), |corners: Vec<[f64; 2]>| {
            polygon(&corners, PITCH as f64, 0.0)
        })
    }

    /// Path data for one shape that covers the cells with these `centres`, in the units of the board. It lies
    /// `inset` within their sides, and its corners begin to curve `rounding` before they turn.
    pub(crate) fn union(self, centres: &[[f64; 2]], inset: f64, rounding: f64) -> String {
        let path = |contour: &Contour| {
            let mut path = String::new();
            for corners in contour.inset(inset / PITCH as f64).turns() {
                let [before, at, after] = corners.map(|corner| self.at(corner));
                let [from, to] = [before, after].map(|end| at + (end - at).with_length(rounding));
                path += &format!("{}{from}Q{at} {to}", if path.is_empty() { 'M' } else { 'L' });
            }
            path + "z"
        };
        self.board.geometry().contours(centres).iter().map(path).collect()
    }

    /// The top left corner and the size of the box around all cells.
    pub(super) fn bounds(self) -> (Vector, Vector) {
        let corners = self.corners().unwrap_or(vec![[-0.5, -0.5], [0.5, 0.5]]);
        let reach = |sign: f64| {
            let farthest = |axis: usize| {
                corners.iter().map(|corner: &[f64; 2]| sign * corner[axis]).fold(0.0, f64::max)
            };
            Vector::scaled([farthest(0), farthest(1)], PITCH as f64)
        };
        let (before, after) = (reach(-1.0), reach(1.0));
        let (mut least, mut most) =
            (Vector::new(i64::MAX, i64::MAX), Vector::new(i64::MIN, i64::MIN));
        for cell in self.board.cells() {
            let (before, after) = if self.board.geometry().is_inverted(cell) {
                (after, before)
            } else {
                (before, after)
            };
            let (from, to) = (self.centre(cell) - before, self.centre(cell) + after);
            least = Vector::new(least.x.min(from.x), least.y.min(from.y));
            most = Vector::new(most.x.max(to.x), most.y.max(to.y));
        }
        (least, most - least)
    }

    /// The way that a move sets out, if it leaves by one side of the board and enters by the other.
    pub(crate) fn wrapped(self, from: Cell, to: Cell) -> Option<Vector> {
        let lattice = self.board.lattice().filter(|lattice| lattice.wrap().any())?;
        let point = lattice.point(from);
        let &offset = lattice
            .offsets_at(point)
            .iter()
            .find(|&&offset| lattice.step(point, offset) == Some(to))?;
        let ([x, y], [to_x, to_y]) = (lattice.centre(point), lattice.centre(point + offset));
        let way = Vector::scaled([to_x - x, to_y - y], PITCH as f64);
        // Rounding moves a centre by less than a unit, so whatever differs by more has wrapped.
        ((way.length() - (self.centre(to) - self.centre(from)).length()).abs() > 2.0).then_some(way)
    }

    /// Path data for the line of a move, which a wrap cuts in two.
    pub(super) fn line(self, from: Cell, to: Cell) -> String {
        let [a, b] = [from, to].map(|cell| self.centre(cell));
        match self.wrapped(from, to) {
            Some(way) => format!("M{a}l{way}M{}l{way}", b - way),
            None => format!("M{a}l{}", b - a),
        }
    }
}

/// Path data for a disc around the current point.
pub(super) fn disc(radius: f64) -> String {
    let (arc, across) = (format!("a{radius} {radius} 0 1 0"), 2.0 * radius);
    format!("m-{radius} 0{arc} {across} 0{arc} -{across} 0z")
}

/// Path data for a polygon around the current point, with its `corners` multiplied by `scale`.
/// `rounding` is the share of each side that curves into either corner.
pub(super) fn polygon(corners: &[[f64; 2]], scale: f64, rounding: f64) -> String {
    let (mut path, mut pen) = (String::new(), Vector::default());
    for (index, &[x, y]) in corners.iter().enumerate() {
        let towards = |other: usize| {
            let [other_x, other_y] = corners[other % corners.len()];
            Vector::scaled([x + (other_x - x) * rounding, y + (other_y - y) * rounding], scale)
        };
        let before = towards(index + corners.len() - 1);
        let after = towards(index + 1);
        path += &format!("{}{}", if index == 0 { 'm' } else { 'l' }, before - pen);
        if rounding > 0.0 {
            path += &format!("q{} {}", Vector::scaled([x, y], scale) - before, after - before);
        }
        pen = after;
    }
    path + "z"
}
