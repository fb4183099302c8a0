//! Finds one field for each cell of a board in text as users bring it.
//!
//! The text is read in a few ways, from the most literal on. The first reading that has the
//! board's shape and makes sense to the caller is taken. No reading reorders or reshapes rows.

use super::fields::{self, Row};
use crate::board::{Board, Point};
use crate::error::{Error, Result};
use crate::words::{counted, quoted};

/// More rows than this above a position are not a title.
const TITLE_ROWS: usize = 8;

/// What the fields of a text should be.
pub(super) trait Meaning {
    type Meant;
    /// What one field is called in messages.
    const NOUN: &'static str;

    /// Whether `field` could stand for a cell, as opposed to being part of a title.
    fn knows(&self, field: &str) -> bool;

    /// Interprets one field for each cell. `blame` makes an error point at a field.
    fn interpret(
        &self,
        fields: &[&str],
        blame: &dyn Fn(Error, &str) -> Error,
    ) -> Result<Self::Meant>;
}

/// What `text` means, by the first reading of it that fits `board`.
pub(super) fn read<M: Meaning>(board: &Board, text: &str, meaning: &M) -> Result<M::Meant> {
    // A typographic character is a label if it can be, and only then part of the frame.
    read_literally(board, text, meaning).or_else(|error| match fields::in_ascii(text) {
        Some(text) => read_literally(board, &text, meaning),
        None => Err(error),
    })
}

fn read_literally<M: Meaning>(board: &Board, text: &str, meaning: &M) -> Result<M::Meant> {
    let blame = |error: Error, field: &str| {
        let start = fields::offset(text, field);
        error.at(start..start + field.len())
    };
    let mut rows = fields::rows(text);
    strip_game_id(board, &mut rows)?;
    let (shape, mut rows) = (board.rows(), &rows[..]);
    let mut misread = None;
    for _ in 0..=TITLE_ROWS {
        for reading in readings(board, &shape, rows).filter(|reading| fits(&shape, reading)) {
            match meaning.interpret(&reading.concat(), &blame) {
                Ok(value) => return Ok(value),
                Err(error) => misread = misread.or(Some(error)),
            }
        }
        match rows {
            [first, rest @ ..] if !rest.is_empty() && is_heading(board, first, meaning) => {
                rows = rest
            }
            _ => break,
        }
    }
    Err(misread.unwrap_or_else(|| misfit(board, &shape, &filled(rows), M::NOUN, &blame)))
}

/// The width and height in a size such as `4x3`.
pub fn parse_size(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    side(width).zip(side(height))
}

/// Takes a leading `3x2:` off the first field, once it is seen to be the board's size.
fn strip_game_id(board: &Board, rows: &mut [Row]) -> Result<()> {
    let Some(row) = rows.first_mut() else { return Ok(()) };
    let Some((id, rest)) = row[0].split_once(':') else { return Ok(()) };
    match parse_size(id) {
        Some(size) if Some(size) != board.size() => {
            Err(Error::new(format!("the position is for a {id} board"))
                .fix(format!("use the puzzle `{id}`")))
        }
        Some(_) if rest.is_empty() => {
            row.remove(0);
            Ok(())
        }
        Some(_) => {
            row[0] = rest;
            Ok(())
        }
        None => Ok(()),
    }
}

/// Whether `row` is empty, a title, or the board's size.
fn is_heading(board: &Board, row: &Row, meaning: &impl Meaning) -> bool {
    let words: Row = row.iter().copied().filter(|field| !field.is_empty()).collect();
    let numbers: Option<Vec<usize>> = words.iter().map(|word| word.parse().ok()).collect();
    let size = match (numbers.as_deref(), &words[..]) {
        // The number of cells or of tokens, as in "15".
        (Some(&[cells]), _) if cells == board.len() || cells == board.len() - 1 => return true,
        (Some(&[side]), _) => Some((side, side)),
        (Some(&[a, b]), _) => Some(if board.size() == Some((b, a)) { (b, a) } else { (a, b) }),
        (Some([_, ..]), _) => return false,
        (_, [word]) => parse_size(word),
        _ => None,
    };
    match size {
        Some(size) => board.size() == Some(size),
        // In a title, at most half of the words could stand for cells.
        None => 2 * words.iter().filter(|word| meaning.knows(word)).count() <= words.len(),
    }
}

/// The rows that hold anything.
fn filled<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    rows.iter().filter(|row| row.iter().any(|field| !field.is_empty())).cloned().collect()
}

/// Whether `rows` have the lengths of `shape`, or are one row that holds all the cells.
fn fits(shape: &[usize], rows: &[Row]) -> bool {
    match rows {
        [row] => row.len() == shape.iter().sum::<usize>(),
        _ => rows.iter().map(Vec::len).eq(shape.iter().copied()),
    }
}

/// The ways to take `rows`, most literal first. Each is worked out only when it is asked for.
fn readings<'a, 't>(
    board: &'a Board,
    shape: &'a [usize],
    rows: &'a [Row<'t>],
) -> impl Iterator<Item = Vec<Row<'t>>> + 'a {
    use std::iter::once_with as then_try;
    let unnumbered = || without_instance_number(filled(rows));
    then_try(|| rows.to_vec())
        .chain(then_try(|| without_right_margin(shape, filled(rows))))
        .chain(then_try(|| without_right_margin(shape, without_left_margin(filled(rows)))))
        .chain(then_try(|| without_empty_fields(filled(rows))))
        .chain(then_try(|| without_holes(board, filled(rows)).unwrap_or_default()))
        .chain(then_try(move || without_right_margin(shape, unnumbered())))
        .chain(then_try(|| by_characters(without_empty_fields(filled(rows)))))
        .chain(then_try(move || by_characters(without_empty_fields(unnumbered()))))
}

/// Drops the empty columns on the left of a spreadsheet.
fn without_left_margin(mut rows: Vec<Row>) -> Vec<Row> {
    let indent = |row: &Row| row.iter().take_while(|field| field.is_empty()).count();
    let margin = rows.iter().map(indent).min().unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.drain(..margin)));
    rows
}

/// Drops the empty fields that make a row too long, as in a spreadsheet wider than the board.
fn without_right_margin<'a>(shape: &[usize], mut rows: Vec<Row<'a>>) -> Vec<Row<'a>> {
    let whole = [shape.iter().sum()];
    let lengths = if rows.len() == 1 { &whole } else { shape };
    for (row, &length) in rows.iter_mut().zip(lengths) {
        while row.len() > length && row.last() == Some(&"") {
            row.pop();
        }
    }
    rows
}

fn without_empty_fields(mut rows: Vec<Row>) -> Vec<Row> {
    rows.iter_mut().for_each(|row| row.retain(|field| !field.is_empty()));
    rows
}

/// Drops the fields over a board's missing cells, if the rows cover its whole bounding box and
/// have nothing or a `.` there.
fn without_holes<'a>(board: &Board, rows: Vec<Row<'a>>) -> Option<Vec<Row<'a>>> {
    let lattice = board.lattice().filter(|lattice| rows.len() == lattice.extent().y as usize)?;
    let mut kept = Row::new();
    for (y, row) in (0..).zip(rows) {
        if row.len() != lattice.extent().x as usize {
            return None;
        }
        for (x, field) in (0..).zip(row) {
            match lattice.cell_at(Point::new(x, y)) {
                Some(_) => kept.push(field),
                None if matches!(field, "" | ".") => {}
                None => return None,
            }
        }
    }
    Some(vec![kept])
}

/// Drops a leading `7`, `7.` or `7:` from a position on one line.
fn without_instance_number(mut rows: Vec<Row>) -> Vec<Row> {
    let is_number = |field: &str| field.trim_end_matches(['.', ':']).parse::<u64>().is_ok();
    let on_one_line = |rows: &[Row]| {
        rows.len() == 1 || rows[0][0].ends_with(['.', ':']) || rows[0].len() == rows[1].len() + 1
    };
    if rows.first().is_some_and(|row| row.len() > 1 && is_number(row[0])) && on_one_line(&rows) {
        rows[0].remove(0);
    }
    rows
}

/// Takes each word as a row and each of its characters as a field.
fn by_characters(rows: Vec<Row>) -> Vec<Row> {
    if rows.len() > 1 && rows.iter().any(|row| row.len() > 1) {
        return Vec::new();
    }
    rows.concat().into_iter().map(|word| word.split_inclusive(|_: char| true).collect()).collect()
}

/// Says how `rows` differ from the board's `shape`.
fn misfit(
    board: &Board,
    shape: &[usize],
    rows: &[Row],
    noun: &str,
    blame: &dyn Fn(Error, &str) -> Error,
) -> Error {
    let (cells, found) = (board.len(), rows.iter().map(Vec::len).sum::<usize>());
    let one_each = format!("give one {noun} for each cell, with `_` for an empty one");
    if rows.len() <= 1 {
        let word = match rows.concat()[..] {
            [word] => format!(", {}", quoted(word)),
            _ => String::new(),
        };
        let cause = format!(
            "found {}{word}, but the board has {}",
            counted(found, noun),
            counted(cells, "cell")
        );
        return Error::new(cause).fix(one_each);
    }
    if let Some((width, height)) = board.size()
        && rows.iter().all(|row| row.len() == rows[0].len())
    {
        let size = format!("{}x{}", rows[0].len(), rows.len());
        let cause = format!(
            "the rows make {size} ({found} in all), but the board is {width}x{height} ({cells})"
        );
        return Error::new(cause).fix(format!(
            "write {} of {width}, or use the puzzle `{size}`",
            counted(height, "row")
        ));
    }
    if rows.len() != shape.len() {
        let cause = format!(
            "found {} in {}, but the board has {} in {}",
            counted(found, noun),
            counted(rows.len(), "row"),
            counted(cells, "cell"),
            counted(shape.len(), "row"),
        );
        return Error::new(cause).fix("write the board's rows, or everything on one line");
    }
    let at = (0..rows.len()).find(|&i| rows[i].len() != shape[i]).unwrap_or(0);
    let cause = format!(
        "row {} has {}, but that row of the board has {}",
        at + 1,
        counted(rows[at].len(), noun),
        counted(shape[at], "cell")
    );
    blame(Error::new(cause).fix(one_each), rows[at][0])
}
