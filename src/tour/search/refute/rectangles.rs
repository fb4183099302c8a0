//! What is known of rectangles without looking at their cells, and so at once at any size.

use super::colours::end_colours;
use crate::board::{Board, Cell, Point};
use crate::outcome::{Halt, because};
use crate::tour::request::Ends;

/// Checks the chequerboard's colours and Schwenk's theorem. Walls only take moves away, so these
/// hold in spite of them; links and wrapping add moves, so such boards pass unchecked.
pub(in crate::tour) fn check_rectangle(board: &Board, ends: &Ends) -> Result<(), Halt> {
    let (Some((width, height)), Some(lattice)) = (board.size(), board.lattice()) else {
        return Ok(());
    };
    if lattice.wrap().any() || board.links().next().is_some() || board.len() < 3 {
        return Ok(());
    }
    let changes_colour = |offset: &Point| (offset.x + offset.y) % 2 != 0;
    if !lattice.offsets().iter().any(changes_colour) {
        return because(
            "the board is disconnected: every move keeps to its colour of the chequerboard",
        );
    }
    if lattice.offsets().iter().all(changes_colour) {
        let colour = |cell: Cell| (cell.index() % width + cell.index() / width) % 2;
        end_colours(board, [board.len().div_ceil(2), board.len() / 2], colour, ends)?;
    }
    if ends.closed && lattice.moves_name() == Some("knight") {
        check_schwenk(width.min(height), width.max(height))?;
    }
    Ok(())
}

/// The theorem's remaining case, two odd sides, is left to the colours.
fn check_schwenk(short_side: usize, long_side: usize) -> Result<(), Halt> {
    let shape = match (short_side, long_side) {
        (1 | 2 | 4, _) => format!("a rectangle with a side of {short_side}"),
        (3, 4 | 6 | 8) => "3x4, 3x6 or 3x8".to_owned(),
        _ => return Ok(()),
    };
    because(format!("by Schwenk's theorem (1991), a knight has no closed tour of {shape}"))
}
