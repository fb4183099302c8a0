//! A tour, or its beginning, as a list of cells: `A1 B3 C5`, `a1-b3-c5` or `1. A1 2. B3`.

use super::Reading;
use super::sheet::{Row, Sheet};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::slide::whole_number;
use crate::words::{listed_first, quoted};

/// By cell: its step from 1, or 0 where the list does not reach it. `None` unless `sheet` looks
/// like such a list, in that most words of some row are cells.
pub(super) fn read(board: &Board, sheet: &Sheet) -> Option<Result<Reading<Vec<u32>>>> {
    let is_a_cell = |name: &str| board.named(name).is_some();
    let is_of_cells =
        |row: &Row| 2 * names(row).filter(|name| is_a_cell(name)).count() > names(row).count();
    let top = sheet.rows.iter().position(is_of_cells)?;
    let bottom = sheet.rows.iter().rposition(is_of_cells)? + 1;

    let around = sheet.rows[..top].iter().chain(&sheet.rows[bottom..]);
    let around = around.filter(|row: &&Row| !row.is_empty()).map(|row: &Row| row.text.trim());
    let comments = sheet.comments.iter().copied();
    let comments = comments.filter(|comment: &&str| comment.split(['#', ' ', ',']).any(is_a_cell));
    let skipped = listed_first(3, around.chain(comments).map(quoted));
    let mut notes = Vec::new();
    if !skipped.is_empty() {
        notes.push(format!("skipped as no part of the tour: {skipped}"));
    }
    let listed = || sheet.rows[top..bottom].iter().flat_map(names);
    if listed().all(|name: &str| whole_number(name).is_some()) {
        notes.push("the numbers are read as a list of cells".to_owned());
    }
    let steps = steps(board, sheet, listed().skip_while(|caption: &&str| caption.ends_with(':')));
    Some(steps.map(|steps: Vec<u32>| Reading { notes, ..Reading::new(steps) }))
}

/// The words of `row`, less the arrows between them and numbers such as `12.` before them.
fn names<'a>(row: &Row<'a>) -> impl Iterator<Item = &'a str> {
    let is_numbering = |word: &str| word.strip_suffix(['.', ':']).and_then(whole_number).is_some();
    let words = row.words().flat_map(|word: &str| word.split(['-', '>', '–', '→']));
    words.filter(move |word: &&str| !word.is_empty() && !is_numbering(word))
}

fn steps<'a>(
    board: &Board,
    sheet: &Sheet,
    names: impl Iterator<Item = &'a str>,
) -> Result<Vec<u32>> {
    let mut steps = vec![0; board.len()];
    for (step, name) in (1..).zip(names) {
        let blame = |error: Error| sheet.blame(error, name);
        let cell = board.cell(name).map_err(blame)?;
        match steps[cell.index()] {
            0 => steps[cell.index()] = step,
            // A closed tour may end where it began.
            1 if step as usize == board.len() + 1 => {}
            earlier => {
                let cause = format!("{} is both step {earlier} and step {step}", quoted(name));
                return Err(blame(Error::new(cause).fix("list each cell once")));
            }
        }
    }
    Ok(steps)
}
