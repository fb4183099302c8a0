//! What each kind of grid must say of itself.
//!
//! One coordinate system serves them all: `x` runs right and `y` down, as in a drawing, and `z`
//! counts layers. The staggered axis of a hex grid counts half cells, so there every second point
//! is a cell. Every second triangle is *inverted*: it is the mirror image of the cell described.
//!
//! ```text
//! square          hex                hex-flat             triangle
//! (0,0) (1,0)     (0,0)   (2,0)      (0,0)       (2,0)    ╱0,0╲1,0╱2,0╲
//! (0,1) (1,1)         (1,1)   (3,1)        (1,1)          ╲0,1╱1,1╲2,1╱
//!                                    (0,2)       (2,2)
//! ```

use std::ops::{Add, Sub};

use super::Direction;

/// A place on a grid, or the offset between two. Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Point {
    pub(crate) z: i32,
    pub(crate) y: i32,
    pub(crate) x: i32,
}

impl Point {
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { z: 0, y, x }
    }

    pub(crate) const fn in_layer(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// The mirror image, with up and down exchanged.
    pub(crate) const fn inverted(self) -> Self {
        Self { y: -self.y, ..self }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, offset: Self) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y).in_layer(self.z + offset.z)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, origin: Self) -> Self {
        Self::new(self.x - origin.x, self.y - origin.y).in_layer(self.z - origin.z)
    }
}

/// `[a, b]` is a steps, a turn, and b steps, in every rotation and mirror image.
pub(crate) type Leap = [u32; 2];

/// The leap to a cell that shares a side.
pub(crate) const ADJACENT: Leap = [0, 1];

/// Each of `offsets` with its horizontal and vertical mirror images.
pub(super) fn mirror_images(offsets: &[Point]) -> Vec<Point> {
    let images = |&Point { x, y, .. }: &Point| [(x, y), (-x, y), (x, -y), (-x, -y)];
    offsets.iter().flat_map(images).map(|(x, y): (i32, i32)| Point::new(x, y)).collect()
}

/// One side of a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    /// The way that it faces.
    pub(crate) direction: Direction,
    /// Where the cell beyond it is.
    pub(crate) offset: Point,
    /// The letter that sends a token through it, where the arrow keys will not do.
    pub(crate) key: Option<char>,
}

impl Side {
    pub(super) const fn new(direction: Direction, [x, y]: [i32; 2], key: Option<char>) -> Self {
        Self { direction, offset: Point::new(x, y), key }
    }
}

/// How one kind of grid covers the plane. Lengths are in the distance between adjacent centres.
pub(crate) trait Tessellation {
    /// How many units of `x` and of `y` make one cell.
    fn cell_size(&self) -> Point;

    /// Where `point` is drawn, if its cell is not inverted.
    fn centre(&self, point: Point) -> [f64; 2];

    /// The corners of a cell around its centre, in order.
    fn corners(&self) -> Vec<[f64; 2]>;

    /// The sides that a cell may have, row by row as their keys lie.
    fn sides(&self) -> &'static [Side];

    /// The moves that have names.
    fn named_moves(&self) -> &'static [(&'static str, &'static [Leap])];

    /// Every offset of a leap with these legs, some of them twice.
    fn offsets(&self, legs: [i32; 2]) -> Vec<Point>;

    /// A number below 3 that differs between adjacent cells, on a board of this `extent`.
    fn shade(&self, point: Point, extent: Point) -> usize;
}
