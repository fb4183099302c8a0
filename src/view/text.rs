//! A board as plain text, in its own shape.

use std::collections::BTreeMap;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::board::{Board, Cell, Grid};
use crate::puzzle::Puzzle;
use crate::slide::Position;
use crate::words::counted;

/// What a board is, in a few words: "8x8, square grid, knight moves".
fn describe(board: &Board) -> String {
    let cells = counted(board.len(), "cell");
    let Some(lattice) = board.lattice() else { return format!("a graph of {cells}") };
    let shape = board.size_name().unwrap_or_else(|| match board.geometry().depth() {
        1 => cells,
        depth => format!("{cells} in {depth} layers"),
    });
    let moves =
        lattice.moves_name().map_or_else(|| format!("{:?}", lattice.leaps()), str::to_owned);
    let wrap = if lattice.wrap().any() { ", wrapped" } else { "" };
    let edits = if board.is_edited() { ", with walls or links" } else { "" };
    format!("{shape}, {} grid, {moves} moves{wrap}{edits}", lattice.grid().name())
}

/// A line that names the puzzle and its board: "Knight: 8x8, square grid, knight moves".
pub fn title(puzzle: &Puzzle) -> String {
    let (name, board) = (puzzle.name(), describe(puzzle.board()));
    if board.contains(&name) && name.starts_with(|c: char| c.is_ascii_digit()) {
        board
    } else {
        format!("{name}: {board}")
    }
}

/// The board with `text` on each cell, a line break after every line.
pub fn draw(board: &Board, text: impl Fn(Cell) -> String) -> String {
    let mut drawing = Vec::new();
    let width = board.cells().map(|cell| text(cell).width()).max().unwrap_or(1);
    write(&mut drawing, board, width, text).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&drawing).into_owned()
}

/// The board with the labels of `position`, which must be one of this puzzle's, on it.
pub fn position(puzzle: &Puzzle, position: &Position) -> String {
    draw(puzzle.board(), |cell| puzzle.label(position[cell]).into_owned())
}

/// Streams the board, with each cell's `text` set right in `width` columns.
pub fn write(
    out: &mut dyn Write,
    board: &Board,
    width: usize,
    text: impl Fn(Cell) -> String,
) -> io::Result<()> {
    let Some(lattice) = board.lattice() else {
        let mut lines = graph_lines(board, width).into_iter();
        return lines.try_for_each(|cells| write_line(out, cells.into_iter(), width, &text));
    };
    if lattice.grid() == Grid::Triangle {
        let mut rows = 0..lattice.extent().y;
        return rows.try_for_each(|y| write_triangles(out, board, lattice.line(y), width, &text));
    }
    // The columns for one unit of `x`, with a gap between the cells of a line.
    let step = width / lattice.grid().cell_size().x as usize + 1;
    (0..lattice.extent().y).try_for_each(|y| {
        let cells = lattice.line(y).map(|(x, cell)| (x as usize * step, cell));
        write_line(out, cells, width, &text)
    })
}

/// A piece of what [`write_with_names`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A rank, the line of files, or the line that says what each layer adds to a name.
    Margin,
    /// A cell's text, with the spaces that belong to it.
    Cell(Cell),
}

/// As [`write()`], with the ranks on the left of a grid and the files below it. The readers skip those margins.
///
/// If `is_padded`, each cell has a space of its own on its right as well as on its left. Each piece goes through
/// `paint`, which may add a terminal's colours.
pub fn write_with_names(
    out: &mut dyn Write,
    board: &Board,
    width: usize,
    is_padded: bool,
    text: impl Fn(Cell) -> String,
    paint: impl Fn(Piece, &str) -> String,
) -> io::Result<()> {
    let Some(lattice) = board.lattice() else { return write(out, board, width, text) };
    let (grid, extent) = (lattice.grid(), lattice.extent());
    let name = |cell: Cell| board.geometry().file_and_rank(cell).unwrap_or_default();
    // Beyond Z a file has two letters or more, and every cell makes room for them.
    let width = width.max((extent.x / grid.cell_size().x).max(1).ilog(27) as usize + 1);
    let padding = if is_padded { " " } else { "" };
    let step = match grid {
        Grid::Triangle => width + 3,
        // Each file of pointed hexagons stands under two staggered columns.
        Grid::Hex => (width / 2 + 1).max(2),
        _ => 1 + width + padding.len(),
    };
    let margin = board.cells().next().map_or(1, |first| name(first).1.to_string().len());

    let mut files = BTreeMap::new();
    for y in 0..extent.y {
        let rank =
            lattice.line(y).next().map_or(String::new(), |(_, cell)| name(cell).1.to_string());
        write!(out, "{} ", paint(Piece::Margin, &format!("{rank:>margin$}")))?;
        for (x, cell) in lattice.line(y) {
            files.entry(x as usize).or_insert_with(|| name(cell).0);
        }
        if grid == Grid::Triangle {
            write_triangles(out, board, lattice.line(y), width, &text)?;
            continue;
        }
        let mut used = 0;
        for (x, cell) in lattice.line(y) {
            let (column, text) = (x as usize * step, text(cell));
            let padded = format!(" {}{text}{padding}", spaces(width.saturating_sub(text.width())));
            write!(
                out,
                "{}{}",
                spaces(column.saturating_sub(used)),
                paint(Piece::Cell(cell), &padded)
            )?;
            used = used.max(column) + padded.width();
        }
        writeln!(out)?;
    }

    let text_end = width + if grid == Grid::Triangle { 2 } else { 1 };
    let mut line = String::new();
    for (x, file) in files {
        line += &spaces((x * step + text_end).saturating_sub(line.len() + file.len()));
        line += &file;
    }
    writeln!(out, "{} {}", spaces(margin), paint(Piece::Margin, &line))?;
    if extent.z > 1 {
        let columns = (extent.x as usize + 1) * step;
        let caption = |layer: i32| format!(" {:1$}", format!(".{layer}"), columns - 1);
        let captions = String::from_iter((1..=extent.z).map(caption));
        writeln!(out, "{} {}", spaces(margin), paint(Piece::Margin, captions.trim_end()))?;
    }
    Ok(())
}

fn spaces(count: usize) -> String {
    " ".repeat(count)
}

/// Writes one row of triangles, given with their columns on the grid, and their slanted sides.
fn write_triangles(
    out: &mut dyn Write,
    board: &Board,
    row: impl Iterator<Item = (i32, Cell)>,
    width: usize,
    text: impl Fn(Cell) -> String,
) -> io::Result<()> {
    let mut used = 0;
    for (x, cell) in row {
        let [left, right] =
            if board.geometry().is_inverted(cell) { ['╲', '╱'] } else { ['╱', '╲'] };
        // The right side of one triangle is the left side of the next.
        let column = x as usize * (width + 3);
        if let Some(gap) = column.checked_sub(used) {
            write!(out, "{}{left}", spaces(gap))?;
        }
        let text = text(cell);
        write!(out, " {}{text} {right}", spaces(width.saturating_sub(text.width())))?;
        used = column + width + 4;
    }
    writeln!(out)
}

/// Writes one line, given as cells with their columns. Texts that would touch are kept apart.
fn write_line(
    out: &mut dyn Write,
    cells: impl Iterator<Item = (usize, Cell)>,
    width: usize,
    text: impl Fn(Cell) -> String,
) -> io::Result<()> {
    let mut used = 0;
    for (column, cell) in cells {
        let text = text(cell);
        let least_gap = usize::from(used > 0);
        let padding = (column + width).saturating_sub(used + text.width()).max(least_gap);
        used += padding + text.width();
        (0..padding).try_for_each(|_| out.write_all(b" "))?;
        out.write_all(text.as_bytes())?;
    }
    writeln!(out)
}

/// The lines of a board with no grid, as cells with their columns. A large one is set as prose.
fn graph_lines(board: &Board, width: usize) -> Vec<Vec<(usize, Cell)>> {
    const LINE_COLUMNS: usize = 80;
    let Some(lines) = board.drawn_lines() else {
        let cells: Vec<Cell> = board.cells().collect();
        let spaced = |line: &[Cell]| (0..).step_by(width + 1).zip(line.iter().copied()).collect();
        return cells.chunks((LINE_COLUMNS / (width + 1)).max(1)).map(spaced).collect();
    };
    let placed = |cell: Cell| ((board.centre(cell)[0] * (width + 3) as f64).round() as usize, cell);
    lines.into_iter().map(|line| line.into_iter().map(placed).collect()).collect()
}
