//! Sums and differences of points on a lattice that has one layer.

use crate::board::Point;

#[inline]
pub(in crate::tour) fn plus(a: Point, b: Point) -> Point {
    Point::new(a.x + b.x, a.y + b.y)
}

#[inline]
pub(in crate::tour) fn minus(a: Point, b: Point) -> Point {
    Point::new(a.x - b.x, a.y - b.y)
}
