//! Tells in constant time whether two points of a lattice are one move apart.

use crate::board::Point;

/// A square of all the short offsets, with the moves marked.
pub(in crate::tour) struct MoveLookup {
    /// The farthest that any move goes along an axis. The square extends that far from its centre.
    reach: i32,
    /// In reading order.
    is_move: Vec<bool>,
}

impl MoveLookup {
    pub(crate) fn new(moves: &[Point]) -> Self {
        let reach =
            moves.iter().map(|offset| offset.x.abs().max(offset.y.abs())).max().unwrap_or(0);
        let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x, y)));
        Self { reach, is_move: square.map(|offset| moves.contains(&offset)).collect() }
    }

    /// Whether a move leads `from` one point `to` the other, without wrapping round the board.
    #[inline]
    pub(crate) fn leads(&self, from: Point, to: Point) -> bool {
        let side = 2 * self.reach as u32 + 1;
        // A negative coordinate becomes a large one, so one comparison checks both bounds.
        let x = (to.x - from.x + self.reach) as u32;
        let y = (to.y - from.y + self.reach) as u32;
        x < side && y < side && self.is_move[(y * side + x) as usize]
    }
}
