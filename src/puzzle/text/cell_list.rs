//! A tour, or its beginning, as a list of cells: `A1 B3 C5`, `a1-b3-c5`, `1. A1 2. B3`, or the
//! `TOUR_SECTION` of TSPLIB.

use super::Reading;
use super::masked::Masked;
use super::sheet::{self, Row, Sheet};
use super::source::Item;
use crate::board::{Board, spelling};
use crate::error::{Error, Result};
use crate::slide::whole_number;
use crate::words::{listed_first, quoted};

/// By cell: its step from 1, or 0 where the list does not reach it. `None` unless `sheet`, which is
/// cut from the `masked` text, looks like such a list, in that most words of some row are cells.
pub(super) fn read(
    board: &Board,
    sheet: &Sheet,
    masked: &Masked,
) -> Option<Result<Reading<Vec<u32>>>> {
    let original = |part| masked.original(sheet.text, part);
    let is_a_cell = |word| board.named(&spelling::unquoted(original(word))).is_some();
    let is_of_cells = |row| {
        2 * names(board, row).filter(|&name| is_a_cell(name)).count() > names(board, row).count()
    };
    let top = sheet.rows.iter().position(is_of_cells)?;
    let bottom = sheet.rows.iter().rposition(is_of_cells)? + 1;

    let around = sheet.rows[..top].iter().chain(&sheet.rows[bottom..]);
    let around = around.filter(|row| !row.is_empty()).map(|row| row.text.trim());
    let comments = sheet.comments.iter().copied();
    let comments = comments.filter(|comment| comment.split(['#', ' ', ',']).any(is_a_cell));
    let skipped = listed_first(3, around.chain(comments).map(original).map(quoted));
    let mut notes = Vec::new();
    if !skipped.is_empty() {
        notes.push(format!("skipped as no part of the tour: {skipped}"));
    }
    let listed = || sheet.rows[top..bottom].iter().flat_map(|row| names(board, row));
    if listed().all(|name| whole_number(name).is_some()) {
        notes.push("the numbers are read as a list of cells".to_owned());
    }
    let words = listed().skip_while(|caption| caption.ends_with(':'));
    let steps = steps(board, sheet.text, masked, words);
    Some(steps.map(|steps| Reading { notes, ..Reading::new(steps) }))
}

/// By cell: its step from 1, if `text` is a tour in TSPLIB's format.
pub(super) fn read_tsplib(board: &Board, text: &str) -> Option<Result<Vec<u32>>> {
    let (_, section) = text.split_once("TOUR_SECTION")?;
    let words = section.split_whitespace().filter(|&word| word != ":");
    let words = words.take_while(|word| !["-1", "EOF"].contains(word));
    Some(steps(board, text, &Masked::NOTHING, words))
}

/// A parsed `list` as text, if it has a cell whose name needs quotes there.
pub(super) fn with_quotes(board: &Board, list: &Item) -> Option<String> {
    let Item::List(items) = list else { return None };
    let names =
        items.iter().map(|item| if let Item::Text(name) = item { Some(name) } else { None });
    let names: Vec<_> = names.collect::<Option<_>>()?;
    let has_quotes = names.iter().any(|name| {
        spelling::needs_quotes(name)
            && board.named(name).is_some_and(|cell| spelling::needs_quotes(&board.name(cell)))
    });
    let written = names.iter().map(|name| spelling::written(name.to_string()));
    has_quotes.then(|| Vec::from_iter(written).join(" "))
}

/// The words of `row`, less the arrows between them and numbers such as `12.` before them. A word
/// that is a cell's name stays whole.
fn names<'a>(board: &Board, row: &Row<'a>) -> impl Iterator<Item = &'a str> {
    let is_numbering = |word: &str| word.strip_suffix(['.', ':']).and_then(whole_number).is_some();
    row.words().flat_map(move |word| {
        let is_a_cell = board.named(word).is_some();
        let parts = word.split(move |c| !is_a_cell && matches!(c, '-' | '>' | '–' | '→'));
        parts.filter(move |part| is_a_cell || !(part.is_empty() || is_numbering(part)))
    })
}

/// By cell: its place from 1 among `words`, which are parts of `text`.
fn steps<'a>(
    board: &Board,
    text: &str,
    masked: &Masked,
    words: impl Iterator<Item = &'a str>,
) -> Result<Vec<u32>> {
    let mut steps = vec![0; board.len()];
    for (step, word) in (1..).zip(words) {
        let blame = |error: Error| sheet::span(text, word).into_iter().fold(error, Error::at);
        let name = spelling::unquoted(masked.original(text, word));
        let cell = board.cell(&name).map_err(blame)?;
        match steps[cell.index()] {
            0 => steps[cell.index()] = step,
            // A closed tour may end where it began.
            1 if step as usize == board.len() + 1 => {}
            earlier => {
                let cause = format!("{} is both step {earlier} and step {step}", quoted(&name));
                return Err(blame(Error::new(cause).fix("list each cell once")));
            }
        }
    }
    Ok(steps)
}
