//! `render` to a book: reads the puzzles of a sheet, and finds their answers.
//!
//! ```
//! use movegraph::report::book::SheetReader;
//! use movegraph::view::book::Book;
//! use movegraph::{Limits, Puzzle};
//!
//! let puzzle = Puzzle::bundled("eight")?;
//! let read = SheetReader::new(&puzzle).line("1 2 3/4 5 6/_ 7 8", &Limits::default())?;
//! let book = Book::new(&puzzle, vec![read.found().unwrap().value]);
//! assert!(book.to_html()?.contains("<li>7←</li><li>8←</li>"));
//! # Ok::<(), movegraph::Error>(())
//! ```

mod chapter;
mod line;

pub use chapter::Chapter;
use line::Line;

use super::clues::{AnswerCount, ClueFacts};
use crate::board::{BoardBuilder, Grid};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::{Campaign, Par, Problem};
use crate::outcome::Outcome;
use crate::puzzle::Puzzle;
use crate::puzzle::text::{self, Reading};
use crate::slide::Position;
use crate::solve::{Algorithm, Solver};
use crate::view::book::{Answer, Entry};

/// The moves that are tried where none are named. A Numbrix is sometimes also a Hidato, so it comes first.
const USUAL_MOVES: [&str; 3] = ["adjacent", "king", "knight"];

/// Makes entries of a book from the lines or the pack of one sheet.
#[non_exhaustive]
pub struct SheetReader {
    puzzle: Puzzle,
    /// Whether a line whose rows make another rectangle is read on that one. The puzzle must be a plain size.
    pub takes_any_size: bool,
    /// Whether clues are read with adjacent, king's or knight's moves, whichever first give them one answer.
    pub takes_any_moves: bool,
    /// The last solver, which has its tables ready, with its puzzle's fingerprint.
    solver: Option<(u128, Solver)>,
}

impl SheetReader {
    /// A reader of puzzles on the board of `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), takes_any_size: false, takes_any_moves: false, solver: None }
    }

    /// Every puzzle of the pack in `json`.
    pub fn pack(&self, json: &str) -> Result<Vec<Entry>> {
        let mut attempts =
            self.with_each_moves(&self.puzzle)?.into_iter().map(|own| Campaign::read(json, &own));
        let first = attempts.next().expect("there is always one");
        let campaign = first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))?;
        Ok(Entry::all_of(&campaign))
    }

    /// The puzzle's own clues or start, with the answer. It is an error if it has neither.
    pub fn own(&mut self, limits: &Limits) -> Result<Outcome<Reading<Entry>>> {
        let puzzle = self.puzzle.clone();
        match puzzle.start() {
            _ if puzzle.tour().clues().is_some() => complete(vec![Reading::new(puzzle)], limits),
            Some(start) => self.solve(Reading::new((puzzle.clone(), start.clone())), limits),
            None => Err(Error::new("it has no levels, clues or start to print")
                .fix("give puzzles for it with --sheet")),
        }
    }

    /// The puzzle on one line, with its answer. The line is a position or a numbered board, as text or as the
    /// JSON that `clues`, `shuffle` and `invent` write.
    pub fn line(&mut self, text: &str, limits: &Limits) -> Result<Outcome<Reading<Entry>>> {
        let line = Line::new(text);
        let puzzle = match line.size().filter(|_| self.takes_any_size) {
            Some(size) => resized(&self.puzzle, size)?,
            None => self.puzzle.clone(),
        };
        if line.is_a_position(&puzzle) {
            return self.solve(text::read_start(&puzzle, text)?, limits);
        }
        let (mut readings, mut mistakes) = (Vec::new(), Vec::new());
        for puzzle in self.with_each_moves(&puzzle)? {
            match line.read_clues(&puzzle) {
                Ok(reading) => readings.push(reading),
                Err(mistake) => mistakes.push(mistake),
            }
        }
        if readings.is_empty() { Err(mistakes.remove(0)) } else { complete(readings, limits) }
    }

    fn with_each_moves(&self, puzzle: &Puzzle) -> Result<Vec<Puzzle>> {
        match self.takes_any_moves {
            true => USUAL_MOVES.iter().map(|moves| puzzle.with_moves(moves)).collect(),
            false => Ok(vec![puzzle.clone()]),
        }
    }

    fn solve(
        &mut self,
        reading: Reading<(Puzzle, Position)>,
        limits: &Limits,
    ) -> Result<Outcome<Reading<Entry>>> {
        let (puzzle, start) = &reading.value;
        if puzzle.is_solved(start) {
            return Err(Error::new("the position is solved already").fix("leave it out"));
        }
        let fingerprint = puzzle.fingerprint();
        self.solver.take_if(|(own, _)| *own != fingerprint || puzzle.has_blocks());
        let (_, solver) = self.solver.get_or_insert_with(|| (fingerprint, Solver::new(puzzle)));
        Ok(solver.solve(start, Algorithm::Auto, limits).map(|solution| {
            let par = Par::of(&solution);
            reading.map(|(puzzle, start)| {
                Entry::new(puzzle, Answer::Slides(Problem::new(start, solution.slides), par))
            })
        }))
    }
}

/// The plain rectangle of `size`, with the moves, wrap and metric of `puzzle`.
fn resized(puzzle: &Puzzle, size: (usize, usize)) -> Result<Puzzle> {
    let board = puzzle.board();
    if board.size().is_none_or(|own| own == size) {
        return Ok(puzzle.clone());
    }
    let builder = BoardBuilder::rectangle(Grid::Square, size.0, size.1).wrap(board.wrap());
    let builder = match board.moves_name() {
        Some(name) => builder.moves(name),
        None => builder.leaps(board.leaps()),
    };
    Ok(Puzzle::new(builder.build()?).with_metric(puzzle.metric()))
}

/// Of some `readings` of one set of clues, the first with exactly one answer, or else the first with any.
fn complete(readings: Vec<Reading<Puzzle>>, limits: &Limits) -> Result<Outcome<Reading<Entry>>> {
    let mut tried = Vec::new();
    for reading in readings {
        let facts = ClueFacts::of(&reading.value, limits)?;
        let answers = facts.answers();
        tried.push((facts, reading));
        if matches!(answers, AnswerCount::One | AnswerCount::Unknown) {
            break;
        }
    }
    let rank = |(facts, _): &(ClueFacts, _)| match facts.answers() {
        AnswerCount::One | AnswerCount::Unknown => 0,
        AnswerCount::Several => 1,
        AnswerCount::None => 2,
    };
    let (facts, mut reading) = tried.into_iter().min_by_key(rank).expect("there is a reading");
    match facts.answers() {
        AnswerCount::Several => reading.warnings.push("the puzzle has several answers".to_owned()),
        AnswerCount::Unknown => {
            reading.warnings.push("its answer is not proven the only one".to_owned())
        }
        AnswerCount::One | AnswerCount::None => {}
    }
    let grade = facts.grade;
    Ok(facts
        .outcome
        .map(|found| reading.map(|puzzle| Entry::new(puzzle, Answer::Tour(found.tour, grade)))))
}
