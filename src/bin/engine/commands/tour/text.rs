//! The reports of `engine tour`, as text.

use std::cell::RefCell;
use std::io::{self, Write};

use movegraph::report::{StartsReport, Status, TourReport, advice, tour_title};
use movegraph::words::{counted, grouped};
use movegraph::{Board, Cell};

use crate::flags::FullFlag;
use crate::process::{boards, window};

const TOO_LARGE: &str =
    "The board is too large to read here: add --full, or send the output to a file.";

pub(super) fn write(out: &mut dyn Write, report: &TourReport, full: FullFlag) -> io::Result<()> {
    let board = report.puzzle.board();
    let has_more = !report.is_quiet && report.length() > 0;
    if has_more && full.shows(board.len()) {
        let band = RefCell::new(Band::default());
        let ends = [report.path().next(), report.path().next_back()];
        let step = |cell: Cell| band.borrow_mut().step(cell, board, report);
        write_numbers(out, board, step, |cell| ends.contains(&Some(cell)))?;
        write_list(out, report.path().map(|cell| board.written_name(cell)))?;
    }
    let verdict = format!("{}: {}", tour_title(&report.puzzle), summary(report));
    writeln!(out, "{}", window::wrapped(&verdict))?;
    if has_more && !full.shows(board.len()) {
        writeln!(out, "{TOO_LARGE}")?;
    } else if has_more && let Some(other) = &report.other {
        // As comments, so that the report still reads back as one tour.
        let (steps, mut second) = (other.steps(), Vec::new());
        write_numbers(&mut second, board, |cell| steps[cell.index()], |_| false)?;
        writeln!(out, "\n# The other:")?;
        for line in String::from_utf8_lossy(&second).trim_end().lines() {
            writeln!(out, "# {line}")?;
        }
    }
    Ok(())
}

pub(super) fn write_starts(
    out: &mut dyn Write,
    report: &StartsReport,
    is_quiet: bool,
    full: FullFlag,
) -> io::Result<()> {
    let (board, cells) = (report.puzzle.board(), report.starts.len());
    if !is_quiet && full.shows(cells) {
        write_numbers(out, board, |cell| report.starts[cell.index()].length, |_| false)?;
        if report.found() < cells {
            writeln!(
                out,
                "A number below {cells} is how many cells the rule alone visits from that start."
            )?;
        }
    } else if !is_quiet {
        writeln!(out, "{TOO_LARGE}")?;
    }
    writeln!(out, "{}: {}", tour_title(&report.puzzle), report.summary())
}

/// The summary and, unless the report is quiet, the cells, as one line of a batch.
pub(super) fn line(report: &TourReport) -> String {
    let names = report.path().map(|cell| report.puzzle.board().written_name(cell));
    let (summary, cells) = (summary(report), Vec::from_iter(names).join(" "));
    if report.is_quiet || cells.is_empty() { summary } else { format!("{summary}: {cells}") }
}

fn summary(report: &TourReport) -> String {
    let ends = report.path().next().zip(report.path().next_back());
    let span = ends.map_or(String::new(), |(first, last)| {
        let [first, last] = [first, last].map(|cell| report.puzzle.board().written_name(cell));
        format!("{} from {first} to {last}", counted(report.length(), "cell"))
    });
    let closing = if report.closes { "it closes" } else { "it does not close" };
    if let Some(bound) = report.upper_bound {
        let proof = report.stop.map_or("It is proven longest".to_owned(), |stop| {
            let (bound, why) = (grouped(bound), advice(stop));
            format!("None has more than {bound}, but whether it is longest is unknown: {why}")
        });
        let kind = if report.puzzle.tour().closed { "cycle" } else { "path" };
        return format!("a {kind} of {span}; {closing}. {proof}");
    }
    let tour = format!("a tour of {span}; {closing}");
    match (&report.reason, report.unique) {
        (Some(reason), _) if report.status == Status::Impossible => format!("impossible: {reason}"),
        (Some(reason), _) if report.stop.is_none() || span.is_empty() => {
            format!("gave up: {reason}")
        }
        (Some(reason), _) => format!("gave up: {reason}. The longest path found has {span}"),
        (None, None) => tour,
        (None, Some(Ok(true))) if report.puzzle.tour().waypoints.is_some() => {
            format!("{tour}. No other meets the waypoints in order")
        }
        (None, Some(Ok(true))) => format!("{tour}. No other fits the given steps"),
        (None, Some(Ok(false))) => format!("{tour}. It is not unique: another fits too"),
        (None, Some(Err(stop))) => {
            format!("{tour}. Whether it is unique is unknown: {}", advice(stop))
        }
    }
}

/// The steps of some consecutive cells. Only one band is held at a time, so that the largest boards
/// print in little memory.
#[derive(Default)]
struct Band {
    number: Option<usize>,
    steps: Vec<u32>,
}

impl Band {
    const CELLS: usize = 1 << 24;

    /// The step of `cell` on the path of `report`, or 0.
    fn step(&mut self, cell: Cell, board: &Board, report: &TourReport) -> u32 {
        let number = cell.index() / Self::CELLS;
        if self.number.replace(number) != Some(number) {
            self.steps.clear();
            self.steps.resize(board.len().min(Self::CELLS), 0);
            let within =
                report.path().enumerate().filter(|(_, cell)| cell.index() / Self::CELLS == number);
            within.for_each(|(before, cell)| {
                self.steps[cell.index() % Self::CELLS] = before as u32 + 1
            });
        }
        self.steps[cell.index() % Self::CELLS]
    }
}

/// The board with a number on each cell, or dots for 0, and then an empty line. A pipe gets leading zeros. A graph
/// has no files or ranks, so a terminal gets the name of each cell before its number, if it has the room.
fn write_numbers(
    out: &mut dyn Write,
    board: &Board,
    number: impl Fn(Cell) -> u32,
    is_stressed: impl Fn(Cell) -> bool,
) -> io::Result<()> {
    let width = board.len().to_string().len();
    let is_terminal = window::is_terminal();
    let text = |cell: Cell| match number(cell) {
        0 => ".".repeat(width),
        number if is_terminal => number.to_string(),
        number => format!("{number:0width$}"),
    };
    let named = |cell| format!("{}:{}", board.written_name(cell), text(cell));
    let fits = |drawing: &String| {
        drawing.lines().all(|line| Some(window::visible_width(line)) < window::columns())
    };
    let wants_names = is_terminal && board.geometry().grid().is_none();
    match wants_names.then(|| boards::draw(board, named, &is_stressed)).filter(fits) {
        Some(drawing) => out.write_all(drawing.as_bytes())?,
        None => boards::write(out, board, width, text, is_stressed)?,
    }
    writeln!(out)
}

/// The names in lines that fit a terminal, and then an empty line.
fn write_list(out: &mut dyn Write, names: impl Iterator<Item = String>) -> io::Result<()> {
    let mut used = 0;
    for name in names {
        if used > 0 {
            let fits = used + name.len() < 80;
            out.write_all(if fits { b" " } else { b"\n" })?;
            used *= usize::from(fits);
        }
        out.write_all(name.as_bytes())?;
        used += name.len() + 1;
    }
    out.write_all(b"\n\n")
}
