//! What is known of rectangles without looking at their cells, and so at once at any size.

use crate::board::{Board, Cell};
use crate::tour::refute::{because, colours};
use crate::tour::{Ends, Halt};

pub(crate) fn check(board: &Board, ends: &Ends) -> Result<(), Halt> {
    let (Some((width, height)), Some(lattice)) = (board.size(), board.lattice()) else {
        return Ok(());
    };
    if lattice.wrap().any() || board.links().next().is_some() || board.len() < 3 {
        return Ok(());
    }
    let changes = lattice.offsets().iter().filter(|offset| (offset.x + offset.y) % 2 != 0).count();
    if changes == 0 {
        return because(
            "the board is disconnected: every move keeps to its colour of the chequerboard",
        );
    }
    if changes == lattice.offsets().len() {
        let colour = |cell: Cell| (cell.index() % width + cell.index() / width) % 2;
        colours(board, [board.len().div_ceil(2), board.len() / 2], colour, ends)?;
    }
    if ends.closed && lattice.moves_name() == Some("knight") {
        let shape = match (width.min(height), width.max(height)) {
            (side @ (1 | 2 | 4), _) => format!("a rectangle with a side of {side}"),
            (3, 4 | 6 | 8) => "3x4, 3x6 or 3x8".to_owned(),
            _ => return Ok(()),
        };
        return because(format!(
            "by Schwenk's theorem (1991), a knight has no closed tour of {shape}"
        ));
    }
    Ok(())
}
