//! The tokens of a position that comes with no puzzle file, where they are not 1, 2, 3 and so on.

use super::Reading;
use super::fitting::{self, Blame, Meaning};
use super::positions::{self, is_blank_in_a_goal};
use super::sheet::Sheet;
use super::source::{POSITION_KEYS, Source};
use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, WILDCARD};
use crate::slide::{means_blank, whole_number};
use crate::words::quoted;

/// `puzzle` with the tokens that the position in `start` implies, if it does not have the puzzle's own.
///
/// - A `goal` with `?` does not list every token, so they are those of the position.
/// - With no goal, the pieces may be numbered by their home cells, as those of a picture are. The
///   number that is missing is then the home of the gap.
///
/// ```
/// use movegraph::{Board, Puzzle, text};
///
/// let square = Puzzle::new(Board::rectangle(2, 2, "adjacent")?);
/// let implied = text::implied_tokens(&square, "4 1/_ 3", None).unwrap();
/// assert_eq!(implied.value.write_goal(), "1 _/3 4");
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn implied_tokens(puzzle: &Puzzle, start: &str, goal: Option<&str>) -> Option<Reading<Puzzle>> {
    if goal.is_some_and(|goal| !goal.contains(WILDCARD))
        || positions::read_start(puzzle, start).is_ok()
    {
        return None;
    }
    if goal.is_some() { tokens_as_written(puzzle, start) } else { numbered_by_home(puzzle, start) }
}

fn tokens_as_written(puzzle: &Puzzle, start: &str) -> Option<Reading<Puzzle>> {
    let mut fields =
        positions::labels(puzzle.board(), Source::Text(start)).ok()?.certain().ok()?.value;
    if !fields.iter().any(|field| is_blank_in_a_goal(field)) {
        // A position has more spellings of the blank than a goal, such as `*`.
        fields.iter_mut().filter(|field| means_blank(field)).for_each(String::clear);
    }
    let mut reading = positions::with_labels(puzzle, Reading::new(fields));
    reading.notes.push("the goal does not list every token, so they are the position's".to_owned());
    Some(reading)
}

fn numbered_by_home(puzzle: &Puzzle, start: &str) -> Option<Reading<Puzzle>> {
    let board = puzzle.board();
    let find_missing = |sheet: Sheet| fitting::fit(board, sheet, &MissingNumber(board.len()));
    let fit = Source::Text(start).read(positions::request(puzzle, POSITION_KEYS), &find_missing);
    let missing = fit.ok()?.certain().ok()?.value;
    let label = |number: usize| if number == missing { "_".to_owned() } else { number.to_string() };
    let goal = Reading::new((1..=board.len()).map(label).collect());
    let mut reading = positions::with_labels(puzzle, goal);
    let goal = quoted(&reading.value.write_goal());
    reading.warnings.push(format!(
        "{missing} is missing, so its cell is taken as the home of the gap, and the goal as {goal}"
    ));
    Some(reading)
}

/// Reads a board that has a gap and all but one of the numbers from 1 to this, and gives the
/// missing number.
struct MissingNumber(usize);

impl MissingNumber {
    fn number(&self, field: &str) -> Option<usize> {
        whole_number(field).filter(|number| (1..=self.0).contains(number))
    }
}

impl Meaning for MissingNumber {
    type Meant = usize;
    const NOUN: &'static str = "label";
    const IS_COUNTED: bool = true;

    fn knows(&self, field: &str) -> bool {
        means_blank(field) || self.number(field).is_some()
    }

    fn interpret(&self, fields: &[&str], _: Blame) -> Result<usize> {
        let mut is_missing = vec![true; self.0 + 1];
        fields.iter().filter_map(|field| self.number(field)).for_each(|at| is_missing[at] = false);
        match Vec::from_iter((1..=self.0).filter(|&number| is_missing[number]))[..] {
            [missing] if fields.iter().any(|field| means_blank(field)) => Ok(missing),
            _ => Err(Error::new("the pieces are not numbered by their home cells")),
        }
    }
}
