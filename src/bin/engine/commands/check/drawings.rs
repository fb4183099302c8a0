//! The drawings of `engine check`, and the flaws that are marked on one of them.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use movegraph::report::{CheckReport, Flaw};
use movegraph::words::listed;
use movegraph::{Cell, ClueKind, Grid, Puzzle};

use crate::process::{boards, window};

/// The marks of the first flaw, the second, and so on.
const MARKS: [char; 10] = ['!', '*', '#', '%', '&', '@', '$', '=', '+', '~'];
const GUTTER: usize = 4;

/// A heading, and the drawing under it.
pub(super) type Drawing = (&'static str, String);

/// The drawings of `puzzle`, with its goal if it `has_goal`.
pub(super) fn of_puzzle(puzzle: &Puzzle, has_goal: bool) -> Vec<Drawing> {
    let (board, geometry) = (puzzle.board(), puzzle.board().geometry());
    let draw = |text: &dyn Fn(Cell) -> String| boards::draw(board, text, |_| false);
    let mut drawings = Vec::new();
    // On a terminal, the files and ranks of squares tell their names.
    if !window::is_terminal() || geometry.grid() != Some(Grid::Square) {
        drawings.push(("Cells", draw(&|cell| board.written_name(cell))));
    }
    let moves = draw(&|cell| board.neighbours(cell).count().to_string());
    drawings.push(("Moves from each cell", moves));
    if geometry.grid().is_none() {
        let exits = |cell: Cell| listed(board.neighbours(cell).map(|to| board.written_name(to)));
        let line = |cell: Cell| format!("{}: {}\n", board.written_name(cell), exits(cell));
        drawings.push(("Edges", board.cells().map(line).collect()));
    }
    if has_goal {
        drawings.push(("Goal", draw(&|cell| puzzle.goal_label(cell).into_owned())));
    }
    drawings.extend(puzzle.start().map(|start| ("Start", boards::position(puzzle, start))));
    if let Some((kind, given)) = puzzle.tour().clues() {
        let step = |cell: Cell| match given[cell.index()] {
            0 => "_".to_owned(),
            step => step.to_string(),
        };
        let heading = if kind == ClueKind::Given { "Given steps" } else { "Waypoints" };
        drawings.push((heading, draw(&step)));
    }
    drawings
}

/// Each flaw with its mark.
fn marked(report: &CheckReport) -> impl Iterator<Item = (char, &Flaw)> {
    MARKS.into_iter().cycle().zip(&report.flaws)
}

/// The board with the marks of its flaws, if any has cells to mark.
pub(super) fn of_flaws(report: &CheckReport) -> Option<Drawing> {
    report.flaws.iter().find(|flaw| !flaw.cells.is_empty())?;
    let board = report.puzzle.board();
    let mut marks = vec![String::new(); board.len()];
    for (mark, flaw) in marked(report) {
        flaw.cells.iter().for_each(|cell| marks[cell.index()].push(mark));
    }
    let is_marked = |cell: Cell| !marks[cell.index()].is_empty();
    let text = |cell| if is_marked(cell) { marks[cell.index()].clone() } else { "·".to_owned() };
    Some(("Flaws", boards::draw(board, text, is_marked)))
}

/// Writes the message of each flaw after its mark.
pub(super) fn write_flaws(out: &mut dyn Write, report: &CheckReport) -> io::Result<()> {
    marked(report).try_for_each(|(mark, flaw)| {
        let mark = window::paint(&mark.to_string(), AnsiColor::Red.on_default().bold());
        window::write_list(out, &mark, flaw.message.split(' '))
    })
}

/// Writes `drawings` one below another or, on a terminal, as many side by side as fit.
pub(super) fn write(out: &mut dyn Write, drawings: &[Drawing]) -> io::Result<()> {
    let Some(columns) = window::columns() else {
        return drawings.iter().try_for_each(|(heading, text)| write!(out, "\n{heading}\n{text}"));
    };
    let mut bands: Vec<Vec<String>> = Vec::new();
    for (heading, text) in drawings {
        let heading = window::paint(heading, Style::new().bold());
        let lines = Vec::from_iter([heading].into_iter().chain(text.lines().map(str::to_owned)));
        match bands.last_mut() {
            Some(band) if widest(band) + GUTTER + widest(&lines) < columns => {
                add_beside(band, lines)
            }
            _ => bands.push(lines),
        }
    }
    bands.iter().try_for_each(|band| writeln!(out, "\n{}", band.join("\n")))
}

fn widest(lines: &[String]) -> usize {
    lines.iter().map(|line| window::visible_width(line)).max().unwrap_or(0)
}

/// Adds `lines` to the right of those of `band`.
fn add_beside(band: &mut Vec<String>, lines: Vec<String>) {
    let column = widest(band) + GUTTER;
    band.resize(band.len().max(lines.len()), String::new());
    for (left, right) in band.iter_mut().zip(lines) {
        let gap = column - window::visible_width(left);
        left.extend([" ".repeat(gap), right]);
    }
}
