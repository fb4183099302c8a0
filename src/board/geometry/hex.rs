//! The two grids of hexagons. Each is the other with `x` and `y` exchanged.

use super::Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
use super::tessellation::{ADJACENT, Leap, Point, Side, Tessellation, mirror_images};

// The letters lie on a QWERTY keyboard as their directions lie on the screen.
const POINTED_SIDES: [Side; 6] = [
    Side::new(NorthWest, [-1, -1], Some('q')),
    Side::new(NorthEast, [1, -1], Some('e')),
    Side::new(West, [-2, 0], Some('a')),
    Side::new(East, [2, 0], Some('d')),
    Side::new(SouthWest, [-1, 1], Some('z')),
    Side::new(SouthEast, [1, 1], Some('c')),
];
const FLAT_SIDES: [Side; 6] = [
    Side::new(NorthWest, [-1, -1], Some('q')),
    Side::new(North, [0, -2], Some('w')),
    Side::new(NorthEast, [1, -1], Some('e')),
    Side::new(SouthWest, [-1, 1], Some('a')),
    Side::new(South, [0, 2], Some('s')),
    Side::new(SouthEast, [1, 1], Some('d')),
];

/// The knight is that of Gliński's hexagonal chess.
const MOVES: [(&str, &[Leap]); 2] = [("adjacent", &[ADJACENT]), ("knight", &[[1, 2]])];

pub(super) struct PointedHexagons;

impl Tessellation for PointedHexagons {
    fn cell_size(&self) -> Point {
        Point::new(2, 1)
    }

    fn centre(&self, point: Point) -> [f64; 2] {
        let row_height = 3_f64.sqrt() / 2.0;
        [f64::from(point.x) / 2.0, f64::from(point.y) * row_height]
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        let side = 1.0 / 3_f64.sqrt();
        let half = side / 2.0;
        vec![[0.0, -side], [0.5, -half], [0.5, half], [0.0, side], [-0.5, half], [-0.5, -half]]
    }

    fn sides(&self) -> &'static [Side] {
        &POINTED_SIDES
    }

    fn named_moves(&self) -> &'static [(&'static str, &'static [Leap])] {
        &MOVES
    }

    /// The first leg runs east or south-east, and the second turns 60° from it.
    fn offsets(&self, [a, b]: [i32; 2]) -> Vec<Point> {
        mirror_images(&[
            Point::new(2 * a + b, b),
            Point::new(a + 2 * b, a),
            Point::new(a - b, a + b),
        ])
    }

    fn shade(&self, point: Point, _: Point) -> usize {
        point.x as usize % 3
    }
}

pub(super) struct FlatHexagons;

fn transposed(point: Point) -> Point {
    Point::new(point.y, point.x)
}

impl Tessellation for FlatHexagons {
    fn cell_size(&self) -> Point {
        transposed(PointedHexagons.cell_size())
    }

    fn centre(&self, point: Point) -> [f64; 2] {
        let [y, x] = PointedHexagons.centre(transposed(point));
        [x, y]
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        PointedHexagons.corners().into_iter().map(|[y, x]| [x, y]).collect()
    }

    fn sides(&self) -> &'static [Side] {
        &FLAT_SIDES
    }

    fn named_moves(&self) -> &'static [(&'static str, &'static [Leap])] {
        &MOVES
    }

    fn offsets(&self, legs: [i32; 2]) -> Vec<Point> {
        PointedHexagons.offsets(legs).into_iter().map(transposed).collect()
    }

    fn shade(&self, point: Point, extent: Point) -> usize {
        PointedHexagons.shade(transposed(point), transposed(extent))
    }
}
