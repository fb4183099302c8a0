//! The cells that a line passes on its way to one that is not beside its head. A quick finger or mouse
//! reports only some of the cells that it crosses, and a tap may be at the far end of a row.

use std::iter::successors;

use crate::board::{Board, Cell, Direction};
use crate::play::rules::TourGame;

/// The cell that touches `cell` in `direction`, unless a wall is between them. A move across the seam of a
/// board that wraps does not count, since no finger goes that way.
fn beside(board: &Board, cell: Cell, direction: Direction) -> Option<Cell> {
    let geometry = board.geometry();
    geometry.step(cell, direction).filter(|&next| geometry.touches(cell, next))
}

/// The cells after `from` as far as `to`, if the two are in one row with no wall between them.
pub(super) fn straight(board: &Board, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    board.geometry().directions().find_map(|direction| {
        let row = successors(Some(from), |&cell| beside(board, cell, direction));
        let mut cells = Vec::from_iter(row.skip(1).take(board.len()));
        cells.truncate(1 + cells.iter().position(|&cell| cell == to)?);
        Some(cells)
    })
}

/// The corner that a stroke has cut between the head of the line and `to`, and then `to`. The stroke
/// either goes back over both cells or may enter both. Of two such corners, it takes the one straight ahead.
pub(super) fn round_corner(board: &Board, game: &TourGame, to: Cell) -> Option<Vec<Cell>> {
    let (geometry, (&head, earlier)) = (board.geometry(), game.path().split_last()?);
    let sides = |cell: Cell| geometry.directions().filter_map(move |way| beside(board, cell, way));
    let heading = earlier.last().and_then(|&last| geometry.direction(last, head));
    let ahead = heading.and_then(|direction| beside(board, head, direction));
    let is_open = |corner: Cell| {
        let mut trial = game.clone();
        earlier.ends_with(&[to, corner]) || trial.visit(corner) && trial.visit(to)
    };
    let mut corners = ahead.into_iter().chain(sides(head));
    let corner = corners.find(|&corner| sides(corner).any(|next| next == to) && is_open(corner))?;
    Some(vec![corner, to])
}
