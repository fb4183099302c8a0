//! A board's graph in Graphviz's language.

use std::io::{self, Write};

use crate::puzzle::Puzzle;

/// Graphviz measures in inches. At this spacing, cells with names of three letters do not touch.
const INCHES_APART: f64 = 0.9;

/// Streams the graph, with each cell pinned where the board draws it.
pub(crate) fn write(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let board = puzzle.board();
    writeln!(out, "graph {} {{", quoted(&puzzle.name()))?;
    writeln!(out, "  layout=neato;\n  node [shape=circle];")?;
    for cell in board.cells() {
        let [x, y] = board.centre(cell).map(|units| units * INCHES_APART);
        // Graphviz's y runs up. Subtracting, unlike negating, never gives -0.
        writeln!(out, "  {} [pos=\"{x:.3},{:.3}!\"];", quoted(&board.name(cell)), 0.0 - y)?;
    }
    for (a, b) in board.edges() {
        writeln!(out, "  {} -- {};", quoted(&board.name(a)), quoted(&board.name(b)))?;
    }
    writeln!(out, "}}")
}

/// A backslash is doubled so that it neither escapes the closing quote nor starts a `\N` or `\n`.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
