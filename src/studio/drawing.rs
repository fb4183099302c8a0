//! Draws a board: as a picture, or as a text for each cell, such as a goal or clues, in the form that the
//! author chose for it.

use std::io;

use serde_json::Value as Json;

use super::document::text_of;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::look::Look;
use crate::puzzle::Puzzle;
use crate::view::svg::Picture;

pub(super) fn to_svg(picture: Picture, puzzle: &Puzzle) -> Result<String> {
    written(|svg| picture.write(svg, puzzle))
}

/// The same, with the name of each cell of a graph.
pub(super) fn to_svg_with_names(picture: Picture, puzzle: &Puzzle) -> Result<String> {
    written(|svg| picture.write_with_names(svg, puzzle))
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String> {
    let mut svg = Vec::new();
    write(&mut svg).map_err(|error| Error::new(error.to_string()))?;
    Ok(String::from_utf8_lossy(&svg).into_owned())
}

/// `puzzle` with only labels on its tokens.
pub(super) fn without_pictures(puzzle: &Puzzle) -> Puzzle {
    puzzle.with_look(Look { pictures: Default::default(), image: None, ..puzzle.look().clone() })
}

/// The value that shows `texts` on the cells of `board`, to take the place of `old`. A list stays a
/// list, and a string keeps the `#` comments in it.
pub(super) fn redraw(old: &Json, board: &Board, texts: &[String]) -> Json {
    let mut rest = texts;
    let rows = board.rows().into_iter().filter_map(|cells| rest.split_off(..cells));
    let rows = Vec::from_iter(rows);
    match old {
        Json::Array(_) if count_fields(old) == texts.len() => refill(old, &mut texts.iter()),
        Json::Array(_) if rows.len() == 1 => texts.into(),
        Json::Array(_) => rows.into(),
        _ => as_string(old.as_str().unwrap_or_default(), &rows).into(),
    }
}

/// The same for each cell's number, where 0 is none. A board with no number at all has no value.
pub(super) fn redraw_numbers(old: &Json, board: &Board, numbers: &[u32]) -> Option<Json> {
    let text = |&number: &u32| if number == 0 { "_".to_owned() } else { number.to_string() };
    let texts = Vec::from_iter(numbers.iter().map(text));
    numbers.iter().any(|&number| number > 0).then(|| redraw(old, board, &texts))
}

/// The same for waypoints on these cells, in this `order`. Fewer than two have no value.
pub(super) fn redraw_waypoints(old: &Json, board: &Board, order: &[Cell]) -> Option<Json> {
    let mut numbers = vec![0; board.len()];
    for (number, cell) in (1..).zip(order) {
        numbers[cell.index()] = number;
    }
    redraw_numbers(old, board, &numbers).filter(|_| order.len() > 1)
}

fn count_fields(value: &Json) -> usize {
    value.as_array().map_or(1, |items| items.iter().map(count_fields).sum())
}

/// `old` with `texts` in its fields. Where it has a bare number, a number stays bare.
fn refill<'a>(old: &Json, texts: &mut impl Iterator<Item = &'a String>) -> Json {
    if let Json::Array(items) = old {
        return items.iter().map(|item| refill(item, texts)).collect();
    }
    let text = texts.next().map_or("", String::as_str);
    let number = text.parse::<u32>().ok().map(Json::from);
    number
        .filter(|number| old.is_number() && text_of(number) == text)
        .unwrap_or_else(|| text.into())
}

/// Each of `rows` takes the place of a row of `old`, and gets any comment that stood beside that.
fn as_string(old: &str, rows: &[&[String]]) -> String {
    let texts = || rows.iter().copied().flatten();
    let widest = texts().map(|text| text.chars().count()).max().unwrap_or(0);
    let width = if rows.len() == 1 { 0 } else { widest };
    let mut new_rows = rows
        .iter()
        .map(|row| Vec::from_iter(row.iter().map(|text| format!("{text:>width$}"))).join(" "));
    let has_sharp_labels = texts().any(|text| text.contains('#'));
    let mut lines = Vec::new();
    for line in old.lines() {
        // A label such as `C#` starts no comment.
        let is_in_label =
            |at: usize| has_sharp_labels && line[..at].ends_with(char::is_alphanumeric);
        let sign = line.match_indices('#').map(|(at, _)| at).find(|&at| !is_in_label(at));
        let (old_row, comment) = line.split_at(sign.unwrap_or(line.len()));
        let row = if old_row.trim().is_empty() { None } else { new_rows.next() };
        lines.extend(match (row, comment) {
            (row, "") => row,
            (Some(row), _) => Some(format!("{row} {comment}")),
            (None, _) => Some(comment.to_owned()),
        });
    }
    lines.extend(new_rows);
    lines.join("\n") + if lines.len() > 1 { "\n" } else { "" }
}
