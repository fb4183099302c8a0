//! The kinds of grid.

use super::Direction;
use super::hex::{FlatHexagons, PointedHexagons};
use super::square::Squares;
use super::tessellation::{Leap, Point, Side, Tessellation};
use crate::error::{Error, Result};
use crate::words::quoted;

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// Squares.
    #[default]
    Square,
    /// Hexagons in staggered rows, which point up.
    Hex,
    /// Hexagons in staggered columns, which have flat tops.
    HexFlat,
}

impl Grid {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("square", Self::Square), ("hex", Self::Hex), ("hex-flat", Self::HexFlat)];

    /// What puzzle files call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    #[inline]
    pub(crate) fn tessellation(self) -> &'static dyn Tessellation {
        match self {
            Self::Square => &Squares,
            Self::Hex => &PointedHexagons,
            Self::HexFlat => &FlatHexagons,
        }
    }

    /// How many units of `x` and of `y` make one cell.
    #[inline]
    pub(crate) fn cell_size(self) -> Point {
        self.tessellation().cell_size()
    }

    /// Where `point` is drawn, with adjacent cells one unit apart.
    #[inline]
    pub(crate) fn centre(self, point: Point) -> [f64; 2] {
        self.tessellation().centre(point)
    }

    /// The side that faces `direction`, if cells have one.
    pub(crate) fn side(self, direction: Direction) -> Option<Side> {
        self.tessellation().sides().iter().copied().find(|side| side.direction == direction)
    }

    /// The leaps of the moves called `name`.
    pub(crate) fn leaps(self, name: &str) -> Result<Vec<Leap>> {
        let known = self.tessellation().named_moves();
        if let Some((_, leaps)) =
            known.iter().find(|(own, _)| own.eq_ignore_ascii_case(name.trim()))
        {
            return Ok(leaps.to_vec());
        }
        let cause = format!("a {} grid has no moves called {}", self.name(), quoted(name));
        Err(Error::new(cause).suggest(name, known.iter().map(|(name, _)| *name)))
    }

    /// Every offset that `leap` can take, some of them twice.
    pub(crate) fn offsets(self, leap: Leap) -> impl Iterator<Item = Point> {
        let mirror_images = |Point { x, y }: Point| [(x, y), (-x, y), (x, -y), (-x, -y)];
        let turns = self.tessellation().turns(leap.map(|steps| steps as i32));
        turns.into_iter().flat_map(mirror_images).map(|(x, y)| Point::new(x, y))
    }
}
