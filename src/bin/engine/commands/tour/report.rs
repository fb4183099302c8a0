//! What `engine tour` prints of one tour, as text and as JSON.

use std::cell::RefCell;
use std::io::{self, Write};

use movegraph::tour::{Longest, Tour};
use movegraph::view::text;
use movegraph::words::{counted, grouped};
use movegraph::{Board, Cell, Outcome, Puzzle, Stop};
use serde::Serialize;

use super::Args;
use crate::exit::{self, Exit};
use crate::output::Streamed;
use crate::remarks;

/// What came of a question.
pub(super) struct TourReport {
    pub(super) exit: Exit,
    pub(super) reason: Option<String>,
    pub(super) stop: Option<Stop>,
    pub(super) tour: Option<Tour>,
    /// In place of a tour: the bare rule's walk, or the longest path found.
    pub(super) walked: Vec<Cell>,
    pub(super) closes: bool,
    pub(super) unique: Option<Result<bool, Stop>>,
    /// A second tour through the given steps.
    pub(super) other: Option<Tour>,
    /// If a longest path was asked for, the most cells that one can have.
    pub(super) upper_bound: Option<usize>,
}

impl TourReport {
    pub(super) fn empty(exit: Exit) -> Self {
        Self {
            exit,
            reason: None,
            stop: None,
            tour: None,
            walked: Vec::new(),
            closes: false,
            unique: None,
            other: None,
            upper_bound: None,
        }
    }

    pub(super) fn of_longest(board: &Board, outcome: Outcome<Longest>) -> Self {
        let report = Self { reason: exit::reason(&outcome), ..Self::empty(Exit::of(&outcome)) };
        let Some(Longest { path, upper_bound, stop, .. }) = outcome.found() else { return report };
        let closes = path.len() >= 3 && board.is_edge(path[0], path[path.len() - 1]);
        Self { walked: path, closes, stop, upper_bound: Some(upper_bound), ..report }
    }

    pub(super) fn of(outcome: Outcome<Tour>) -> Self {
        let (exit, reason) = (Exit::of(&outcome), exit::reason(&outcome));
        let stop = if let Outcome::GaveUp(stop) = outcome { Some(stop) } else { None };
        let tour = outcome.found();
        let closes = tour.as_ref().is_some_and(Tour::is_closed);
        Self { reason, stop, tour, closes, ..Self::empty(exit) }
    }

    fn path(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.tour.iter().flat_map(Tour::cells).chain(self.walked.iter().copied())
    }

    pub(super) fn steps(&self, board: &Board) -> usize {
        self.tour.as_ref().map_or(self.walked.len(), |_| board.len())
    }

    pub(super) fn json(&self, puzzle: &Puzzle, quiet: bool) -> impl Serialize {
        #[derive(Serialize)]
        struct TourJson<'a, P> {
            status: &'static str,
            board: String,
            cells: usize,
            length: usize,
            closed: bool,
            reason: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            unique: Option<Option<bool>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            other_path: Option<Vec<String>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            optimal: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            upper_bound: Option<usize>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            warnings: Vec<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            path: Option<P>,
        }
        let board = puzzle.board();
        TourJson {
            status: self.exit.status("found"),
            board: title(puzzle),
            cells: board.len(),
            length: self.steps(board),
            closed: self.closes,
            reason: self.reason.as_deref(),
            unique: self.unique.map(Result::ok),
            other_path: self
                .other
                .as_ref()
                .filter(|_| !quiet)
                .map(|other: &Tour| other.cells().map(|cell: Cell| board.name(cell)).collect()),
            optimal: self.upper_bound.map(|bound: usize| bound == self.steps(board)),
            upper_bound: self.upper_bound,
            warnings: remarks::doubts(),
            path: (!quiet).then_some(Streamed(|| self.path().map(|cell| board.name(cell)))),
        }
    }

    pub(super) fn write(
        &self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        args: &Args,
    ) -> io::Result<()> {
        let board = puzzle.board();
        let has_more = !args.quiet && self.steps(board) > 0;
        if has_more && args.full.shows(board.len()) {
            let band = RefCell::new(Band::default());
            write_numbers(out, board, |cell| band.borrow_mut().step(cell, board, self))?;
            write_list(out, self.path().map(|cell| board.written_name(cell)))?;
        }
        writeln!(out, "{}: {}", title(puzzle), self.summary(board))?;
        if has_more && !args.full.shows(board.len()) {
            writeln!(out, "{TOO_LARGE}")?;
        } else if has_more && let Some(other) = &self.other {
            // As comments, so that the report still reads back as one tour.
            let (steps, mut second) = (other.steps(), Vec::new());
            write_numbers(&mut second, board, |cell: Cell| steps[cell.index()])?;
            writeln!(out, "\n# The other:")?;
            String::from_utf8_lossy(&second)
                .trim_end()
                .lines()
                .try_for_each(|line: &str| writeln!(out, "# {line}"))?;
        }
        Ok(())
    }

    /// The summary and, unless `quiet`, the cells, as one line of a batch.
    pub(super) fn line(&self, board: &Board, quiet: bool) -> String {
        let cells = Vec::from_iter(self.path().map(|cell| board.written_name(cell))).join(" ");
        let summary = self.summary(board);
        if quiet || cells.is_empty() { summary } else { format!("{summary}: {cells}") }
    }

    fn summary(&self, board: &Board) -> String {
        let ends = self.path().next().zip(self.path().next_back());
        let span = ends.map_or(String::new(), |(first, last)| {
            format!(
                "{} from {} to {}",
                counted(self.steps(board), "cell"),
                board.written_name(first),
                board.written_name(last)
            )
        });
        let closing = if self.closes { "it closes" } else { "it does not close" };
        if let Some(bound) = self.upper_bound {
            let proof = self.stop.map_or("It is proven longest".to_owned(), |stop: Stop| {
                format!(
                    "None has more than {}, but whether it is longest is unknown: {}",
                    grouped(bound),
                    exit::advice(stop)
                )
            });
            return format!("a path of {span}; {closing}. {proof}");
        }
        match (&self.reason, self.unique) {
            (Some(reason), _) if self.exit == Exit::Impossible => format!("impossible: {reason}"),
            (Some(reason), _) if self.stop.is_none() || span.is_empty() => {
                format!("gave up: {reason}")
            }
            (Some(reason), _) => format!("gave up: {reason}. The longest path found has {span}"),
            (None, None) => format!("a tour of {span}; {closing}"),
            (None, Some(Ok(true))) => {
                format!("a tour of {span}; {closing}. No other fits the given steps")
            }
            (None, Some(Ok(false))) => {
                format!("a tour of {span}; {closing}. It is not unique: another fits too")
            }
            (None, Some(Err(stop))) => {
                format!(
                    "a tour of {span}; {closing}. Whether it is unique is unknown: {}",
                    exit::advice(stop)
                )
            }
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

pub(super) const TOO_LARGE: &str =
    "The board is too large to read here: add --full, or send the output to a file.";

/// The puzzle's name, and its moves where the name does not tell them.
pub(super) fn title(puzzle: &Puzzle) -> String {
    let (name, moves) = (puzzle.name(), puzzle.board().moves_name());
    match moves.filter(|moves| !name.to_lowercase().contains(moves)) {
        Some(moves) => format!("{name}, {moves} moves"),
        None => name,
    }
}

/// The board with a number on each cell, or dots for 0, and then an empty line.
pub(super) fn write_numbers(
    out: &mut dyn Write,
    board: &Board,
    number: impl Fn(Cell) -> u32,
) -> io::Result<()> {
    let width = board.len().to_string().len();
    text::write(out, board, width, |cell| match number(cell) {
        0 => ".".repeat(width),
        number => format!("{number:0width$}"),
    })?;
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
