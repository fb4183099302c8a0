//! Waypoints as text: a numbered board or a list of cells, and after it any walls.
//!
//! ```text
//! 1 _ _/_ 3 _/_ _ 2 walls A3-B3 B1-B2
//! ```

use serde_json::Value;

use super::Entry;
use crate::board::{Board, Cell, spelling};
use crate::error::{Error, Result};
use crate::puzzle::text::Reading;
use crate::puzzle::text::masked::Masked;
use crate::puzzle::text::sheet::{self, Comments};
use crate::puzzle::text::source::{self, Item, Source};
use crate::puzzle::{ClueKind, Puzzle, TourRules, cells_by_waypoint};
use crate::words::quoted;

/// The word between the numbers and the walls, and the key of the walls in JSON.
const WALLS: &str = "walls";

type Wall = (Cell, Cell);

/// Reads the waypoints that a tour of `puzzle` must meet, and gives back the puzzle with them as its
/// [`TourRules::waypoints`]. They take the place of its given steps and its ends. Its board has any
/// walls that the text lists, and any holes that it marks in a rectangle.
///
/// ```
/// use movegraph::{Board, Puzzle, text};
///
/// let square = Puzzle::new(Board::rectangle(2, 2, "adjacent")?);
/// let puzzle = text::read_waypoints(&square, "1 _/2 _ walls A1-A2")?.value;
/// assert_eq!(puzzle.tour().waypoints, Some(vec![1, 0, 2, 0]));
/// assert_eq!(puzzle.board().walls().count(), 1);
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn read_waypoints(puzzle: &Puzzle, text: &str) -> Result<Reading<Puzzle>> {
    let puzzle = puzzle.with_tour(TourRules { start: None, end: None, ..puzzle.tour().clone() });
    let (numbers, walls) = split_off_walls(puzzle.board(), Source::Text(text))?;
    let mut reading = super::entries(puzzle.board(), numbers, ClueKind::Waypoints)?.certain()?;
    let holed = super::with_marked_holes(&puzzle, &mut reading);
    // Holes change the numbers of the cells, but not their names.
    let on_holed = |cell: Cell| holed.board().cell(&puzzle.board().name(cell));
    let walls = walls.into_iter().map(|(a, b)| Ok((on_holed(a)?, on_holed(b)?)));
    let walled = holed.with_walls(&walls.collect::<Result<Vec<Wall>>>()?);
    let reading = checked_numbers(walled.board(), reading)?;
    Ok(reading
        .map(|numbers| walled.with_tour(walled.tour().with_clues(ClueKind::Waypoints, numbers))))
}

/// The numbers by cell and the walls, as a puzzle file gives them.
pub(crate) fn numbers_and_walls(
    board: &Board,
    source: Source,
) -> Result<Reading<(Vec<u32>, Vec<Wall>)>> {
    let (numbers, walls) = split_off_walls(board, source)?;
    let entries = super::entries(board, numbers, ClueKind::Waypoints)?.tolerated();
    Ok(checked_numbers(board, entries)?.map(|numbers| (numbers, walls)))
}

impl Puzzle {
    /// Waypoints and `walls` on one line, as [`read_waypoints`] reads it. `numbers` holds each cell's
    /// number from 1, or 0.
    pub fn write_waypoints(&self, numbers: &[u32], walls: &[Wall]) -> String {
        let name = |cell: Cell| self.board().written_name(cell);
        let walls: String =
            walls.iter().map(|&(a, b)| format!(" {}-{}", name(a), name(b))).collect();
        let numbers = self.write_given(numbers);
        if walls.is_empty() { numbers } else { format!("{numbers} {WALLS}{walls}") }
    }
}

/// By cell: its number from 1, or 0. It is an error unless those can be waypoints.
fn checked_numbers(board: &Board, mut reading: Reading<Vec<Entry>>) -> Result<Reading<Vec<u32>>> {
    let (numbers, marks) = (super::from_one(&reading.value), super::marks(&reading.value));
    cells_by_waypoint(board, &numbers)?;
    if marks.len() > 1 && marks.get(&'0') == Some(&1) {
        let doubt = "the one `0` is read as a cell with no number; if the waypoints count from 0, \
                     add 1 to each";
        reading.warnings.push(doubt.to_owned());
    } else {
        reading.warnings.extend(super::doubt_of_marks(marks, "cells with no number"));
    }
    Ok(reading.map(|_| numbers))
}

/// The part of `source` that has the numbers, and the walls that the rest of it lists.
fn split_off_walls<'a>(board: &Board, source: Source<'a>) -> Result<(Source<'a>, Vec<Wall>)> {
    let text: &str = match source {
        Source::Text(text) => text,
        Source::Parsed(Item::Text(text), _) => text,
        Source::Parsed(..) => return Ok((source, Vec::new())),
    };
    source::check_length(text, board.len() as u64 + board.most_edges())?;
    if let Some(json) = source::json(text) {
        let walls = json.get(WALLS).filter(|walls| !walls.is_null());
        return Ok((source, walls.map_or(Ok(Vec::new()), |walls| walls_of_json(board, walls))?));
    }
    let masked = Masked::new(board, text);
    let whole = masked.text();
    let mut words = sheet::lines(whole)
        .map(|line| Comments::Anywhere.split(line).map_or(line, |(content, _)| content))
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;".contains(c)))
        .filter(|word| !word.is_empty());
    // A title may speak of walls too, but then no number stands before the word.
    let heading = (words.by_ref())
        .skip_while(|word| {
            !word.contains(|c: char| c.is_ascii_digit()) && board.named(word).is_none()
        })
        .find(|word| word.trim_end_matches(':').eq_ignore_ascii_case(WALLS));
    let Some(heading) = heading.and_then(|word| sheet::span(whole, word)) else {
        return Ok((source, Vec::new()));
    };
    let read = |word: &str| {
        let names =
            word.split_once('-').map(|(a, b)| [a, b].map(|name| masked.original(whole, name)));
        let names = names.ok_or_else(|| {
            Error::new(format!("{} is not a wall", quoted(masked.original(whole, word))))
                .fix("write each wall as the two cells that it parts, such as `A1-B1`")
        });
        let wall =
            names.and_then(|[a, b]| wall(board, &spelling::unquoted(a), &spelling::unquoted(b)));
        wall.map_err(|error| sheet::span(whole, word).into_iter().fold(error, Error::at))
    };
    let numbers = text[..heading.start].trim_end_matches([' ', ',', ';']);
    Ok((Source::Text(numbers), words.map(read).collect::<Result<_>>()?))
}

fn walls_of_json(board: &Board, walls: &Value) -> Result<Vec<Wall>> {
    let pairs: Vec<[String; 2]> = serde_json::from_value(walls.clone()).map_err(|_| {
        Error::new("`walls` is not a list of pairs of cells")
            .fix(r#"write something like [["A1", "B1"]]"#)
    })?;
    pairs.iter().map(|[a, b]| wall(board, a, b)).collect()
}

/// The wall between the cells with these names. The board may have it already.
fn wall(board: &Board, a: &str, b: &str) -> Result<Wall> {
    let (a, b) = (board.cell(a)?, board.cell(b)?);
    if board.can_be_walled(a, b) { Ok((a, b)) } else { Err(board.needless_wall(a, b)) }
}
