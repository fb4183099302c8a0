//! Drawings of blocks as people and other programs write them: grids of letters, perhaps in a frame, or a row
//! of Michael Fogleman's database of traffic jams.

mod frame;

use super::fitting::{self, Blame, Meaning};
use super::sheet::{self, Comments, Sheet};
use super::source::{GOAL_KEYS, Item, POSITION_KEYS, Source};
use super::{Reading, size};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::puzzle::{Mark, Pairing, Puzzle, marks_of};
use crate::slide::{Blocks, Position};

/// Reads a start and a goal that were written together, as `blocks` on the board of `puzzle`. The puzzle that
/// comes back has that start.
///
/// ```
/// use movegraph::{Blocks, Board, Puzzle, text};
///
/// let tray = Puzzle::new(Board::rectangle(3, 2, "adjacent")?);
/// let puzzle = text::read_blocks(&tray, Blocks::Free, "AA./B..", "???/?AA")?.value;
/// assert_eq!(puzzle.write_position(puzzle.start().unwrap()), "A A _/B _ _");
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn read_blocks(
    puzzle: &Puzzle,
    blocks: Blocks,
    start: &str,
    goal: &str,
) -> Result<Reading<Puzzle>> {
    let board = puzzle.board();
    let mut reading = start_marks(board, Source::Text(start))?;
    let goal = goal_marks(board, Source::Text(goal))
        .map_err(|error| error.unplaced().context("in the goal"))?;
    let goal = reading.absorb(goal);
    let puzzle = puzzle.of_drawings(blocks, Some(&reading.value), &goal, Pairing::ByLabel)?;
    let puzzle = reading.absorb(puzzle);
    Ok(reading.map(|_| puzzle))
}

/// As [`implied_sizes`](super::implied_sizes), for a drawing of blocks or of their goal.
pub fn implied_sizes_of_blocks(text: &str) -> Result<Vec<(usize, usize)>> {
    let unframed = frame::without_frame(text, None);
    let lines = sheet::lines(unframed.as_deref().unwrap_or(text));
    let lines =
        lines.map(|line| Ok(Comments::BeforeWords.split(line)?.0.replace(['#', '?', '-'], "_")));
    size::implied_sizes(&lines.collect::<Result<Vec<String>>>()?.join("\n"))
}

/// A drawing with `x` for each `#` that is a cell, so that any other `#` begins a comment.
pub(crate) fn with_fixed_cells_as_x(drawing: &str) -> String {
    let respelt = |line: &str| {
        let (cells, comment) = Comments::BeforeWords.split(line).unwrap_or((line, ""));
        cells.replace('#', Mark::Fixed.text()) + comment
    };
    drawing.split_inclusive('\n').map(respelt).collect()
}

/// The position in `source`, and its puzzle: `puzzle`, or another level on its board.
pub(crate) fn level(puzzle: &Puzzle, source: Source) -> Result<Reading<(Puzzle, Position)>> {
    let mut reading = start_marks(puzzle.board(), source)?;
    let level = puzzle.level_of(&reading.value)?;
    let level = reading.absorb(level);
    Ok(reading.map(|_| level))
}

/// A position that must have the blocks of `puzzle`.
pub(super) fn position(puzzle: &Puzzle, text: &str) -> Result<Reading<Position>> {
    let reading = level(puzzle, Source::Text(text))?;
    if !reading.value.0.has_same_tokens(puzzle) {
        return Err(Error::new("the position has other blocks than the puzzle")
            .fix("use the blocks of its start"));
    }
    Ok(reading.map(|(_, position)| position))
}

/// `puzzle` with the goal in `text`.
pub(super) fn with_goal(puzzle: &Puzzle, text: &str) -> Result<Reading<Puzzle>> {
    let mut reading = goal_marks(puzzle.board(), Source::Text(text))?;
    let start = puzzle.marks(puzzle.origin());
    let changed =
        puzzle.of_drawings(puzzle.blocks(), Some(&start), &reading.value, Pairing::ByLabel)?;
    let changed = reading.absorb(changed);
    Ok(reading.map(|_| changed))
}

pub(crate) fn start_marks(board: &Board, source: Source) -> Result<Reading<Vec<Mark>>> {
    marks(board, source, POSITION_KEYS)
}

pub(crate) fn goal_marks(board: &Board, source: Source) -> Result<Reading<Vec<Mark>>> {
    marks(board, source, GOAL_KEYS)
}

fn marks(
    board: &Board,
    source: Source,
    keys: &'static [&'static str],
) -> Result<Reading<Vec<Mark>>> {
    let (request, meaning) =
        (fitting::request(board, Comments::BeforeWords, keys), AsMarks(board.rows()));
    let read = |source: Source| {
        source.read(request, &|sheet: Sheet| fitting::fit(board, sheet, &meaning)?.certain())
    };
    let text = match source {
        Source::Text(text) => text,
        Source::Parsed(Item::Text(text), _) => text,
        Source::Parsed(..) => return read(source),
    };
    let plainer = || {
        let drawing = row_of_database(board, text).map(str::to_owned);
        // A row of dashes would pass for the rule of a box.
        let drawing =
            drawing.or_else(|| frame::without_frame(text, board.size())).unwrap_or(text.to_owned());
        [drawing.clone(), drawing.replace('-', "_")]
            .iter()
            .find_map(|text| read(Source::Text(text)).ok())
    };
    read(source).or_else(|error| plainer().ok_or(error))
}

/// The board in a row of Fogleman's database, which stands between its moves and its number of positions.
fn row_of_database<'a>(board: &Board, text: &'a str) -> Option<&'a str> {
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    match Vec::from_iter(text.split_whitespace().take(4))[..] {
        [moves, row, positions]
            if is_number(moves) && is_number(positions) && row.len() == board.len() =>
        {
            Some(row)
        }
        _ => None,
    }
}

/// Reads fields as the marks of a drawing of blocks. It holds the lengths of the board's rows.
struct AsMarks(Vec<usize>);

impl Meaning for AsMarks {
    type Meant = Vec<Mark>;
    const NOUN: &'static str = "label";
    const IS_COUNTED: bool = false;
    const IS_DRAWN: bool = true;

    /// Any short word may be a label, and a word as long as a row may be that row.
    fn knows(&self, field: &str) -> bool {
        let length = field.chars().count();
        length <= 2 || self.0.contains(&length) && !field.ends_with([':', '='])
    }

    fn interpret(&self, fields: &[&str], _: Blame) -> Result<Vec<Mark>> {
        Ok(marks_of(fields))
    }
}
