//! The grid of squares.

use super::Direction::{East, North, South, West};
use super::tessellation::{ADJACENT, Leap, Point, Side, Tessellation, mirror_images};

const SIDES: [Side; 4] = [
    Side::new(North, [0, -1], None),
    Side::new(West, [-1, 0], None),
    Side::new(East, [1, 0], None),
    Side::new(South, [0, 1], None),
];

const MOVES: [(&str, &[Leap]); 6] = [
    ("adjacent", &[ADJACENT]),
    ("knight", &[[1, 2]]),
    ("king", &[ADJACENT, [1, 1]]),
    ("camel", &[[1, 3]]),
    ("zebra", &[[2, 3]]),
    ("giraffe", &[[1, 4]]),
];

pub(super) struct Squares;

impl Tessellation for Squares {
    fn cell_size(&self) -> Point {
        Point::new(1, 1)
    }

    fn centre(&self, point: Point) -> [f64; 2] {
        [point.x.into(), point.y.into()]
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        vec![[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
    }

    fn sides(&self) -> &'static [Side] {
        &SIDES
    }

    fn named_moves(&self) -> &'static [(&'static str, &'static [Leap])] {
        &MOVES
    }

    fn offsets(&self, [a, b]: [i32; 2]) -> Vec<Point> {
        mirror_images(&[Point::new(a, b), Point::new(b, a)])
    }

    /// As on a chessboard, A1 is dark.
    fn shade(&self, point: Point, extent: Point) -> usize {
        (point.x + extent.y - point.y + point.z) as usize % 2
    }
}
