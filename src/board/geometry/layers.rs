//! Layers of squares, one behind another. They are drawn side by side, a column apart.

use super::Direction::{NextLayer, PreviousLayer};
use super::tessellation::{Point, Side};

/// The letters lie to the left and the right, as the layers do.
pub(crate) const LAYER_SIDES: [Side; 2] = [
    Side { direction: PreviousLayer, offset: Point::new(0, 0).in_layer(-1), key: Some('a') },
    Side { direction: NextLayer, offset: Point::new(0, 0).in_layer(1), key: Some('d') },
];

/// An offset within a layer, and the same in each of the two planes that cross the layers.
pub(crate) fn in_every_plane(Point { x, y, .. }: Point) -> [Point; 3] {
    [Point::new(x, y), Point::new(x, 0).in_layer(y), Point::new(0, x).in_layer(y)]
}

/// The king's moves that lie in no plane: to the corners of the cube around it.
pub(crate) fn space_diagonals() -> [Point; 8] {
    let sign = |corner: usize, bit: usize| if corner >> bit & 1 == 0 { -1 } else { 1 };
    std::array::from_fn(|corner: usize| {
        Point::new(sign(corner, 0), sign(corner, 1)).in_layer(sign(corner, 2))
    })
}
