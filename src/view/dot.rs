//! A board's graph in Graphviz's language.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::puzzle::Puzzle;

/// Cells are set this far apart for each letter of the longest name, and for three more.
const INCHES_A_LETTER: f64 = 0.18;

/// Streams the graph, with each cell pinned where the board draws it.
pub fn write(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let board = puzzle.board();
    let letters = board.cells().map(|cell| board.name(cell).width()).max().unwrap_or(0);
    let inches_apart = (letters + 3) as f64 * INCHES_A_LETTER;
    writeln!(out, "graph {} {{", quoted(&puzzle.name()))?;
    writeln!(out, "  layout=neato;\n  node [shape=circle];")?;
    for cell in board.cells() {
        let [x, y] = board.centre(cell).map(|units| units * inches_apart);
        // Graphviz's y runs up. Subtracting, unlike negating, never gives -0.
        writeln!(out, "  {} [pos=\"{x:.3},{:.3}!\"];", quoted(&board.name(cell)), 0.0 - y)?;
    }
    for (a, b) in board.edges() {
        writeln!(out, "  {} -- {};", quoted(&board.name(a)), quoted(&board.name(b)))?;
    }
    writeln!(out, "}}")
}

/// A backslash is doubled so that it neither escapes the closing quote nor starts a `\N` or `\n`.
/// Graphviz takes a name that begins with `%` for one of its own, and renames it, so a backslash
/// goes before that too. A drawing does not show it.
fn quoted(text: &str) -> String {
    let guard = if text.starts_with('%') { "\\" } else { "" };
    format!("\"{guard}{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
