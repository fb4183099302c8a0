//! Fields as the steps of a tour: a partly numbered board, or a list of cells.
//!
//! Steps count from 1, and any spelling of the blank is an unknown step. Text is taken otherwise
//! in four cases, each with a remark:
//!
//! - Of two boards, one is skipped if it is the other's answer.
//! - Of two different marks, one is a hole if it is `.`, or if the highest step says so.
//! - A whole numbering that is a tour only when counted from 0 is counted from 0.
//! - So is one that is a tour only as a list of cells, where the cells' names are numbers.

pub(in crate::puzzle) mod waypoints;

use std::collections::BTreeMap;

use super::fitting::{self, Blame, Fit, Meaning};
use super::masked::Masked;
use super::sheet::{Comments, Sheet};
use super::source::{self, Item, Source};
use super::{Reading, cell_list};
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::puzzle::{ClueKind, Puzzle, cells_by_step};
use crate::slide::{means_blank, whole_number};
use crate::words::{counted, listed, quoted};

/// Where a JSON object may hold the steps. `path` is a list of cells.
const KEYS: &[&str] = &["given", "path", "board", "grid"];
/// The keys under which a JSON object may hold waypoints.
const WAYPOINT_KEYS: &[&str] = &["waypoints", "board", "grid"];

/// Reads the steps that a tour of `puzzle` must have, and gives back the puzzle with them as its
/// [`given`](crate::TourRules::given), in the place of any waypoints. Where the text marks holes in a rectangle, its board has those holes.
///
/// ```
/// use movegraph::{Board, Puzzle, text};
///
/// let square = Puzzle::new(Board::rectangle(2, 2, "adjacent")?);
/// let given = |text| text::read_given(&square, text).unwrap().value.tour().given.clone();
/// assert_eq!(given("1 _/_ 3"), Some(vec![1, 0, 0, 3]));
/// assert_eq!(given("a2 b2 b1"), Some(vec![1, 2, 0, 3]));
/// assert_eq!(given("1 _/. 3"), Some(vec![1, 0, 3]));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn read_given(puzzle: &Puzzle, text: &str) -> Result<Reading<Puzzle>> {
    let mut reading = entries(puzzle.board(), Source::Text(text), ClueKind::Given)?.certain()?;
    let puzzle = with_marked_holes(puzzle, &mut reading);
    let steps = steps(puzzle.board(), reading);
    Ok(steps.map(|steps| puzzle.with_tour(puzzle.tour().with_clues(ClueKind::Given, steps))))
}

/// `puzzle` with any holes that the entries mark. Those entries are taken out of `reading`.
fn with_marked_holes(puzzle: &Puzzle, reading: &mut Reading<Vec<Entry>>) -> Puzzle {
    let mut puzzle = puzzle.clone();
    if let Some(mark) = hole_mark(&reading.value)
        && let Some(holed) =
            puzzle.without_cells(|cell: Cell| reading.value[cell.index()] == Entry::Unknown(mark))
    {
        puzzle = holed;
        reading.value.retain(|&entry| entry != Entry::Unknown(mark));
        reading.warnings.push(format!(
            "{} is read as a hole, which leaves {}; if the board has none, mark every unknown \
             step alike",
            describe(mark),
            counted(reading.value.len(), "cell")
        ));
    }
    puzzle
}

impl Puzzle {
    /// A partly numbered board on one line, with `_` for an unknown step and `/` between rows. `given`
    /// holds each cell's step from 1, or 0.
    pub(crate) fn write_given(&self, given: &[u32]) -> String {
        let mut words = given
            .iter()
            .map(|&step: &u32| if step == 0 { "_".to_owned() } else { step.to_string() });
        let row = |length: usize| Vec::from_iter(words.by_ref().take(length)).join(" ");
        Vec::from_iter(self.board().rows().into_iter().map(row)).join("/")
    }
}

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Step(u32),
    /// By the first character of its mark, which for an empty field is a space.
    Unknown(char),
}

fn describe(mark: char) -> String {
    match mark {
        ' ' => "an empty field".to_owned(),
        '-' => "`-` or `-1`".to_owned(),
        'n' => "`null`".to_owned(),
        _ => format!("`{mark}`"),
    }
}

/// An entry for each cell, from a numbered board or a list of cells.
pub(crate) fn entries(board: &Board, source: Source, kind: ClueKind) -> Result<Fit<Vec<Entry>>> {
    let keys = if kind == ClueKind::Given { KEYS } else { WAYPOINT_KEYS };
    let (request, meaning) =
        (fitting::request(board, Comments::Anywhere, keys), AsSteps(board, kind));
    let text = match source {
        Source::Text(text) => text,
        Source::Parsed(Item::Text(text), _) => {
            return entries(board, Source::Text(text), kind).map_err(Error::unplaced);
        }
        Source::Parsed(..) => "",
    };
    source::check_length(text, request.cells)?;
    if let Some(steps) = cell_list::read_tsplib(board, text) {
        return steps.map(Reading::new).map(as_fit);
    }
    let json = source::json(text).map(|json| source::field(json, keys)).transpose()?;
    let is_path = json.as_ref().is_some_and(|field| field.key == "path");
    let masked = if json.is_none() { Masked::new(board, text) } else { Masked::NOTHING };
    let (source, quoted_list) = match (source, json) {
        (_, Some(field)) => (source, cell_list::with_quotes(board, &Item::of_json(field.value))),
        (Source::Parsed(list, _), _) => (source, cell_list::with_quotes(board, list)),
        (Source::Text(_), None) => (Source::Text(masked.text()), None),
    };
    if let Some(list) = quoted_list {
        return entries(board, Source::Text(&list), kind).map_err(Error::unplaced);
    }
    source.read(request, &|sheet: Sheet| {
        let path = cell_list::read(board, &sheet, &masked).map(|list| list.map(as_fit));
        let numbered = fitting::fit(board, sheet.clone(), &meaning)
            .or_else(|error| puzzle_beside_its_answer(&meaning, &sheet).ok_or(error));
        match (numbered, path) {
            (Err(_), Some(path)) => path,
            (Ok(_), Some(path)) if is_path => path,
            // The same steps, but only the list's notes show the masked names as they were written.
            (Ok(numbered), Some(Ok(path)))
                if masked.hides_names() && numbered.reading.value == path.reading.value =>
            {
                Ok(path)
            }
            (Ok(numbered), Some(Ok(path))) => Ok(numbered_or_path(board, numbered, path)),
            (numbered, _) => numbered,
        }
    })
}

/// The puzzle in a sheet of two boards, if the other board has the same steps and all the rest.
fn puzzle_beside_its_answer(meaning: &AsSteps, sheet: &Sheet) -> Option<Fit<Vec<Entry>>> {
    let read = |rows| fitting::fit(meaning.0, sheet.part(rows), meaning).ok();
    let is_answer_to = |answer: &Fit<Vec<Entry>>, puzzle: &Fit<Vec<Entry>>| {
        let [answer, given] = [answer, puzzle].map(|fit| from_one(&fit.reading.value));
        let numbered = answer.iter().filter(|&&step| step > 0).count();
        answer.iter().max() == Some(&(numbered as u32))
            && answer != given
            && given.iter().zip(&answer).all(|(&given, &step)| given == 0 || given == step)
    };
    sheet.cuts_between_boards().find_map(|cut| {
        let (first, second) = (read(0..cut)?, read(cut..sheet.rows.len())?);
        let (mut puzzle, skipped) = if is_answer_to(&second, &first) {
            (first, "second")
        } else {
            (is_answer_to(&first, &second).then_some(second)?, "first")
        };
        puzzle
            .reading
            .notes
            .push(format!("the {skipped} of the two boards is skipped as the answer"));
        Some(puzzle)
    })
}

/// The steps of a list of cells as entries.
fn as_fit(list: Reading<Vec<u32>>) -> Fit<Vec<Entry>> {
    let entry = |step: u32| if step > 0 { Entry::Step(step) } else { Entry::Unknown('_') };
    Fit { reading: list.map(|steps| steps.into_iter().map(entry).collect()), ambiguity: None }
}

/// Decides between two readings of the same numbers.
fn numbered_or_path(
    board: &Board,
    mut numbered: Fit<Vec<Entry>>,
    path: Fit<Vec<Entry>>,
) -> Fit<Vec<Entry>> {
    let [as_numbered, as_path] = [&numbered, &path].map(|fit| from_one(&fit.reading.value));
    if as_numbered == as_path || !are_moves(board, &as_path) {
        return numbered;
    }
    if are_moves(board, &as_numbered) {
        let doubt = "the numbers are read as the step of each cell, but are also a list of cells; \
                     to give that, write JSON such as {\"path\": [1, 3, 2]}";
        numbered.reading.warnings.push(doubt.to_owned());
        return numbered;
    }
    path
}

/// By cell: its step from 1, or 0 where that is unknown.
pub(crate) fn steps(board: &Board, mut reading: Reading<Vec<Entry>>) -> Reading<Vec<u32>> {
    let mut marks = marks(&reading.value);
    let mut steps = from_one(&reading.value);
    let last = steps.len() as u32;
    if marks.get(&'0') == Some(&1) && !steps.contains(&last) {
        marks.remove(&'0');
        let with_zero_as = |zero: u32, shift: u32| -> Vec<u32> {
            steps.iter().map(|&step: &u32| if step == 0 { zero } else { step + shift }).collect()
        };
        let (from_zero, as_written) = (with_zero_as(1, 1), with_zero_as(last, 0));
        let is_whole = marks.is_empty();
        match (is_whole && are_moves(board, &from_zero), is_whole && are_moves(board, &as_written))
        {
            (true, false) => {
                reading.notes.push("the tour is numbered from 0, and is read from 1".to_owned());
                steps = from_zero;
            }
            (false, true) => {}
            _ => reading.warnings.push(
                "the one `0` is read as an unknown step; if the steps count from 0, add 1 to each"
                    .to_owned(),
            ),
        }
    }
    reading.warnings.extend(doubt_of_marks(marks, "unknown steps"));
    reading.map(|_| steps)
}

/// A warning if several different `marks` are all read with one `meaning`.
fn doubt_of_marks(marks: BTreeMap<char, usize>, meaning: &str) -> Option<String> {
    (marks.len() > 1).then(|| {
        format!(
            "{} are all read as {meaning}; if one marks a hole, draw the board as a `map` in a \
             puzzle file",
            listed(marks.into_keys().map(describe))
        )
    })
}

fn from_one(entries: &[Entry]) -> Vec<u32> {
    entries.iter().map(|entry| if let Entry::Step(step) = entry { *step } else { 0 }).collect()
}

/// How often each mark of an unknown step stands.
fn marks(entries: &[Entry]) -> BTreeMap<char, usize> {
    let mut marks = BTreeMap::new();
    for entry in entries {
        if let Entry::Unknown(mark) = entry {
            *marks.entry(*mark).or_default() += 1;
        }
    }
    marks
}

/// The mark that stands for holes, if one does. A lone `0` may be a first step, and is no mark.
fn hole_mark(entries: &[Entry]) -> Option<char> {
    let mut marks = marks(entries);
    marks.retain(|&mark: &char, &mut count: &mut usize| (mark, count) != ('0', 1));
    if marks.len() < 2 {
        return None;
    }
    let highest = from_one(entries).into_iter().max()? as usize;
    let cells_without = |mark: char| Some(entries.len() - marks.get(&mark)?);
    let by_last_step = "x*-. ".chars().find(|&mark| cells_without(mark) == Some(highest));
    let is_only_rival = !marks.keys().any(|&mark| "x*-".contains(mark));
    by_last_step.or((is_only_rival && cells_without('.') >= Some(highest)).then_some('.'))
}

/// Whether each two steps in a row that are both given are a move apart.
fn are_moves(board: &Board, steps: &[u32]) -> bool {
    let is_move =
        |pair: &[Option<Cell>]| pair[0].zip(pair[1]).is_none_or(|(a, b)| board.is_edge(a, b));
    cells_by_step(board, steps).is_ok_and(|cells| cells.windows(2).all(is_move))
}

struct AsSteps<'a>(&'a Board, ClueKind);

impl AsSteps<'_> {
    fn entry(&self, field: &str) -> Option<Entry> {
        let is_dots = field.chars().all(|c| matches!(c, '.' | '·'));
        match whole_number(field) {
            Some(0) => Some(Entry::Unknown('0')),
            Some(step) => (step <= self.0.len()).then_some(Entry::Step(step as u32)),
            None if field.is_empty() => Some(Entry::Unknown(' ')),
            None if is_dots => Some(Entry::Unknown('.')),
            None if means_blank(field) || matches!(field, "?" | "-1") => {
                field.chars().next().map(|mark| Entry::Unknown(mark.to_ascii_lowercase()))
            }
            None => None,
        }
    }
}

impl Meaning for AsSteps<'_> {
    type Meant = Vec<Entry>;
    const NOUN: &'static str = "step";
    const IS_COUNTED: bool = false;

    fn knows(&self, field: &str) -> bool {
        self.entry(field).is_some()
    }

    fn interpret(&self, fields: &[&str], blame: Blame) -> Result<Vec<Entry>> {
        let mut taken: Vec<Option<Cell>> = vec![None; fields.len() + 1];
        let (noun, unnumbered) = match self.1 {
            ClueKind::Given => ("step", "an unknown step"),
            ClueKind::Waypoints => ("waypoint", "any other cell"),
        };
        let entry = |(cell, &field): (Cell, &&str)| {
            let error = match self.entry(field) {
                Some(Entry::Step(step)) if let Some(other) = taken[step as usize].replace(cell) => {
                    let (other, cell) = (self.0.name(other), self.0.name(cell));
                    Error::new(format!("{noun} {step} stands on both {other} and {cell}"))
                        .fix(format!("give each {noun} once"))
                }
                Some(entry) => return Ok(entry),
                None => Error::new(format!("{} is not a {noun} of this tour", quoted(field))).fix(
                    format!("use the numbers 1 to {}, and `_` for {unnumbered}", fields.len()),
                ),
            };
            Err(blame(error, field))
        };
        self.0.cells().zip(fields).map(entry).collect()
    }
}
