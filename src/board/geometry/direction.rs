//! The directions on a screen.

use serde::{Deserialize, Serialize};

/// A point of the compass, with north up the screen, or a way through the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    NorthWest,
    North,
    NorthEast,
    West,
    East,
    SouthWest,
    South,
    SouthEast,
    PreviousLayer,
    NextLayer,
}

impl Direction {
    /// In plain words, such as "up-left".
    pub fn name(self) -> &'static str {
        let compass =
            ["up-left", "up", "up-right", "left", "right", "down-left", "down", "down-right"];
        match self {
            Self::PreviousLayer => "to the layer on the left",
            Self::NextLayer => "to the layer on the right",
            _ => compass[self as usize],
        }
    }

    /// An arrow that points this way.
    pub fn arrow(self) -> char {
        ['↖', '↑', '↗', '←', '→', '↙', '↓', '↘', '⇤', '⇥'][self as usize]
    }

    /// Whether it leads to another layer.
    pub(crate) fn changes_layer(self) -> bool {
        matches!(self, Self::PreviousLayer | Self::NextLayer)
    }

    /// The signs of `x`, which runs right, and of `y`, which runs down.
    pub(crate) fn signs(self) -> [i32; 2] {
        [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0]]
            [self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        use Direction::*;
        [
            SouthEast,
            South,
            SouthWest,
            East,
            West,
            NorthEast,
            North,
            NorthWest,
            NextLayer,
            PreviousLayer,
        ][self as usize]
    }
}
