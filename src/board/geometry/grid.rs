//! The kinds of grid.

use super::hex::{FlatHexagons, PointedHexagons};
use super::square::Squares;
use super::tessellation::{Point, Tessellation};
use super::triangle::Triangles;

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
    /// Rows of triangles, which point up and down in turn.
    Triangle,
}

impl Grid {
    pub(crate) const NAMES: [(&str, Self); 4] = [
        ("square", Self::Square),
        ("hex", Self::Hex),
        ("hex-flat", Self::HexFlat),
        ("triangle", Self::Triangle),
    ];

    /// What puzzle files call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    #[inline]
    /// The names of its moves.
    pub(crate) fn move_names(self) -> impl Iterator<Item = &'static str> {
        self.tessellation().named_moves().iter().map(|&(name, _)| name)
    }

    pub(crate) fn tessellation(self) -> &'static dyn Tessellation {
        match self {
            Self::Square => &Squares,
            Self::Hex => &PointedHexagons,
            Self::HexFlat => &FlatHexagons,
            Self::Triangle => &Triangles,
        }
    }

    /// How many units of `x` and of `y` make one cell.
    #[inline]
    pub(crate) fn cell_size(self) -> Point {
        self.tessellation().cell_size()
    }

    /// Whether this is a hex grid, in which only every second point of a line can be a cell.
    #[inline]
    pub(crate) fn is_staggered(self) -> bool {
        matches!(self, Self::Hex | Self::HexFlat)
    }
}
