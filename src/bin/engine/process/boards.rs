//! Boards on stdout. A terminal gets their files and ranks, and a chessboard's colours where moves are leaps.
//! A pipe gets the bare board, which the engine can read back.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use movegraph::view::text::{self, Piece};
use movegraph::{Board, Cell, Grid, Position, Puzzle};
use unicode_width::UnicodeWidthStr;

use super::window;

/// Black on the colours of a light and of a dark square.
const SQUARES: [Style; 2] = [on(223, 16), on(137, 16)];
/// A cell to notice.
const STRESSED: Style = on(26, 231).bold();

/// One of xterm's 256 colours on another. They look the same on a light terminal and on a dark one.
const fn on(ground: u8, ink: u8) -> Style {
    Ansi256Color(ink).on_default().bg_color(Some(anstyle::Color::Ansi256(Ansi256Color(ground))))
}

/// Streams `board`, with each cell's `text` set right in `width` columns. The cells that `is_stressed` chooses stand
/// out, where there are colours.
pub(crate) fn write(
    out: &mut dyn Write,
    board: &Board,
    width: usize,
    text: impl Fn(Cell) -> String,
    is_stressed: impl Fn(Cell) -> bool,
) -> io::Result<()> {
    let Some(columns) = window::columns() else { return text::write(out, board, width, text) };
    let geometry = board.geometry();
    let is_chequered = window::has_colour()
        && geometry.grid() == Some(Grid::Square)
        && geometry.directions().next().is_none();
    // A square looks best with a space on both sides of its text, if the window has room for that.
    let files = board.cells().filter_map(|cell| geometry.point(cell)).map(|[x, _]| x + 1).max();
    let has_room = (files.unwrap_or(0) as usize + 1) * (width + 2) <= columns;
    let paint = |piece: Piece, text: &str| match piece {
        Piece::Margin => window::paint(text, Style::new().dimmed()),
        Piece::Cell(cell) if is_stressed(cell) => window::paint(text, STRESSED),
        Piece::Cell(cell) if is_chequered => {
            window::paint(text, SQUARES[geometry.shade(cell).unwrap_or(0)])
        }
        Piece::Cell(_) => text.to_owned(),
    };
    text::write_with_names(out, board, width, is_chequered && has_room, text, paint)
}

/// The same as a string, with the width of the widest text.
pub(crate) fn draw(
    board: &Board,
    text: impl Fn(Cell) -> String,
    is_stressed: impl Fn(Cell) -> bool,
) -> String {
    let mut drawing = Vec::new();
    let width = board.cells().map(|cell| text(cell).width()).max().unwrap_or(1);
    write(&mut drawing, board, width, text, is_stressed).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&drawing).into_owned()
}

/// The board with the labels of `position` on it.
pub(crate) fn position(puzzle: &Puzzle, position: &Position) -> String {
    draw(puzzle.board(), |cell| puzzle.label(position[cell]).into_owned(), |_| false)
}
