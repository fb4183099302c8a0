//! The puzzles of a book, which come from sheets and from puzzle files.

use std::time::Duration;

use super::SheetReader;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::Campaign;
use crate::outcome::{Halt, Outcome};
use crate::puzzle::Puzzle;
use crate::puzzle::text::{self, BatchLine, Reading};
use crate::report::publish::{MOST_PICTURES, check_count};
use crate::report::{DEFAULT_TIME, Failure, Listener, Remark, Setup, Text, own_levels};
use crate::view::book::Entry;

/// How long the search for each answer may take, unless the user says.
const ANSWER_TIME: Duration = Duration::from_secs(10);

/// Some puzzles of a book that are read on one board.
#[derive(Clone, Debug)]
pub struct Chapter {
    puzzle: Puzzle,
    is_a_size: bool,
    has_named_moves: bool,
    /// What messages call the sheet, or the puzzle if there is no sheet.
    name: String,
    sheet: Option<Text>,
}

impl Chapter {
    /// The puzzles in `sheet`, which is a pack or has one to a line. With no sheet, they are the
    /// levels of `puzzle`, or else its clues or its start. The `setup` is the one that made `puzzle`,
    /// and messages call the chapter `name`.
    pub fn new(setup: &Setup, puzzle: Puzzle, name: String, sheet: Option<Text>) -> Self {
        let (is_a_size, has_named_moves) = (setup.is_a_size(), setup.moves.is_some());
        Self { puzzle, is_a_size, has_named_moves, name, sheet }
    }

    /// The puzzles of all `chapters`, with their answers. `limits` gives the limits of one search,
    /// from the time that it has unless the user has set another.
    pub fn entries(
        chapters: &[Self],
        limits: impl Fn(Duration) -> Limits,
        listener: &mut impl Listener,
    ) -> Result<Vec<Entry>, Failure> {
        let mut entries = Vec::new();
        for chapter in chapters {
            entries.extend(match &chapter.sheet {
                Some(sheet) => chapter.read(sheet, &limits(ANSWER_TIME), listener)?,
                None => chapter.own(&limits(DEFAULT_TIME), listener)?,
            });
            check_count(entries.len(), "divide the puzzles among several books")?;
        }
        Ok(entries)
    }

    fn reader(&self) -> SheetReader {
        let mut reader = SheetReader::new(&self.puzzle);
        reader.takes_any_size = self.is_a_size;
        reader.takes_any_moves = self.is_a_size && !self.has_named_moves;
        reader
    }

    fn own(&self, limits: &Limits, listener: &mut impl Listener) -> Result<Vec<Entry>, Failure> {
        if self.puzzle.has_levels() {
            return Ok(Entry::all_of(&own_levels(&self.puzzle, limits, listener)?));
        }
        let outcome = self.reader().own(limits).map_err(|error| error.context(&self.name))?;
        Ok(vec![accept(outcome, &self.name, listener)?])
    }

    fn read(
        &self,
        sheet: &Text,
        limits: &Limits,
        listener: &mut impl Listener,
    ) -> Result<Vec<Entry>, Failure> {
        let mut reader = self.reader();
        if Campaign::game_of_pack(&sheet.text).is_some() {
            return Ok(reader.pack(&sheet.text).map_err(|error| error.context(&self.name))?);
        }
        let lines = text::batch_lines_for(&self.puzzle, sheet.text.as_bytes());
        let lines = lines.map(|line| line.expect("reading from memory cannot fail"));
        let lines = Vec::from_iter(lines.take(MOST_PICTURES + 1));
        check_count(lines.len(), "divide the file")?;
        let entry = |line: BatchLine| {
            let place = format!("line {} of {}", line.number, self.name);
            let outcome = line.text.and_then(|line| reader.line(&line, limits)).map_err(|error| {
                // The reader points into the line, which is not where it stands in the file.
                sheet.locate(Error::new(format!("{place}: {error}")).fix(
                    "give one puzzle to a line; for another board than the first, write --sheet PUZZLE=FILE",
                ))
            })?;
            accept(outcome, &place, listener)
        };
        lines.into_iter().map(entry).collect()
    }
}

/// The entry that was read at `place`. The `listener` gets any doubts about it.
fn accept(
    outcome: Outcome<Reading<Entry>>,
    place: &str,
    listener: &mut impl Listener,
) -> Result<Entry, Failure> {
    match outcome {
        Outcome::Found(reading) => {
            for warning in reading.warnings {
                listener.hear(Remark::Warning(format!("{place}: {warning}")));
            }
            Ok(reading.value)
        }
        Outcome::Impossible(proof) => Err(Halt::Impossible(format!("{place}: {proof}")).into()),
        Outcome::GaveUp(stop) => {
            listener.hear(Remark::Stopped(format!("stopped at {place}")));
            Err(Halt::GaveUp(stop).into())
        }
    }
}
