//! The three grids, and how a piece moves on them.
//!
//! One coordinate system serves all three: `x` runs right and `y` down, as in a drawing. The
//! staggered axis of a hex grid counts half cells, so there every second point is a cell.
//!
//! ```text
//! square            hex                  hex-flat
//! (0,0) (1,0)       (0,0)   (2,0)        (0,0)       (2,0)
//! (0,1) (1,1)           (1,1)   (3,1)          (1,1)
//!                                        (0,2)       (2,2)
//! ```

use crate::error::{Error, Result};
use crate::words::quoted;

/// A place on a grid, or the offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Point {
    pub(crate) y: i32,
    pub(crate) x: i32,
}

impl Point {
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { y, x }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Grid {
    #[default]
    Square,
    /// Staggered rows: the hexagons point up.
    Hex,
    /// Staggered columns: the hexagons have flat tops.
    HexFlat,
}

/// So many steps one way, a turn, and so many more; in every rotation and mirror image.
pub(crate) type Leap = [u32; 2];

/// The named moves. Hex grids know the first two.
pub(super) const MOVES: [(&str, &[Leap]); 6] = [
    ("adjacent", &[[0, 1]]),
    ("knight", &[[1, 2]]),
    ("king", &[[0, 1], [1, 1]]),
    ("camel", &[[1, 3]]),
    ("zebra", &[[2, 3]]),
    ("giraffe", &[[1, 4]]),
];

impl Grid {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("square", Self::Square), ("hex", Self::Hex), ("hex-flat", Self::HexFlat)];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// How many units of `x` and of `y` make one cell.
    pub(crate) fn cell_size(self) -> Point {
        match self {
            Self::Square => Point::new(1, 1),
            Self::Hex => Point::new(2, 1),
            Self::HexFlat => Point::new(1, 2),
        }
    }

    /// Where `point` is drawn, with adjacent cells one unit apart.
    pub(crate) fn centre(self, point: Point) -> [f64; 2] {
        let (x, y, pitch) = (f64::from(point.x), f64::from(point.y), 3_f64.sqrt() / 2.0);
        match self {
            Self::Square => [x, y],
            Self::Hex => [x / 2.0, y * pitch],
            Self::HexFlat => [x * pitch, y / 2.0],
        }
    }

    /// The leaps of the moves called `name`.
    pub(crate) fn leaps(self, name: &str) -> Result<Vec<Leap>> {
        let known = if self == Self::Square { &MOVES[..] } else { &MOVES[..2] };
        match known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())) {
            Some((_, leaps)) => Ok(leaps.to_vec()),
            None => Err(Error::new(format!(
                "a {} grid has no moves called {}",
                self.name(),
                quoted(name)
            ))
            .suggest(name, known.iter().map(|(name, _)| *name))),
        }
    }

    /// Every offset that `leap` can take, some of them twice.
    pub(super) fn offsets(self, leap: Leap) -> impl Iterator<Item = Point> {
        let [a, b] = leap.map(|steps| steps as i32);
        // The turns that stay in one quadrant; the mirror images give the other three.
        let quadrant = match self {
            Self::Square => vec![(a, b), (b, a)],
            Self::Hex => vec![(2 * a + b, b), (a + 2 * b, a), (a - b, a + b)],
            Self::HexFlat => vec![(b, 2 * a + b), (a, a + 2 * b), (a + b, a - b)],
        };
        let mirrors = |(x, y): (i32, i32)| [(x, y), (-x, y), (x, -y), (-x, -y)];
        quadrant.into_iter().flat_map(mirrors).map(|(x, y)| Point::new(x, y))
    }
}
