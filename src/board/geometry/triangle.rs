//! The grid of triangles, as seen from one that points up.
//!
//! The triangles' centres and corners together are the centres of a grid of flat-topped hexagons.
//! A leap is that grid's, and is no move where it lands on a corner.

use super::Direction::{East, North, South, West};
use super::hex::FlatHexagons;
use super::tessellation::{ADJACENT, Leap, Point, Side, Tessellation};

/// Left and right lead along the row, and up or down across the base.
const SIDES: [Side; 4] = [
    Side::new(West, [-1, 0], None),
    Side::new(North, [0, -1], None),
    Side::new(South, [0, 1], None),
    Side::new(East, [1, 0], None),
];

/// A king goes to the twelve triangles that share a side or a corner.
const MOVES: [(&str, &[Leap]); 3] =
    [("adjacent", &[ADJACENT]), ("knight", &[[1, 2]]), ("king", &[ADJACENT, [0, 2], [1, 1]])];

/// How much higher in its row the centre of an inverted triangle lies.
pub(crate) const INVERTED_RISE: f64 = 0.5;

pub(super) struct Triangles;

impl Tessellation for Triangles {
    fn cell_size(&self) -> Point {
        Point::new(1, 1)
    }

    fn centre(&self, point: Point) -> [f64; 2] {
        [f64::from(point.x) * 3_f64.sqrt() / 2.0, f64::from(point.y) * 1.5 + INVERTED_RISE]
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        let half_base = 3_f64.sqrt() / 2.0;
        vec![[0.0, -1.0], [half_base, 0.5], [-half_base, 0.5]]
    }

    fn sides(&self) -> &'static [Side] {
        &SIDES
    }

    fn named_moves(&self) -> &'static [(&'static str, &'static [Leap])] {
        &MOVES
    }

    /// A row is three half hexagons high: inverted centres, upright ones, and then corners.
    fn offsets(&self, legs: [i32; 2]) -> Vec<Point> {
        let on_centres =
            FlatHexagons.offsets(legs).into_iter().filter(|to| to.y.rem_euclid(3) != 1);
        on_centres.map(|to| Point::new(to.x, (to.y + 1).div_euclid(3))).collect()
    }

    fn shade(&self, point: Point, _: Point) -> usize {
        (point.x + point.y) as usize % 2
    }
}
