//! The size of a rectangle, where text states it or implies it.

use super::respelling;
use super::sheet::{Comments, Row, Sheet};
use super::source::{POSITION_KEYS, SheetRequest, Source};
use crate::board::Board;
use crate::caps;
use crate::error::{Error, Result};
use crate::slide::{means_blank, whole_number};
use crate::words::counted;

/// A width and a height.
type Size = (usize, usize);

/// What may stand between the sides of a size.
const TIMES: [char; 3] = ['x', 'X', '×'];
/// The engine draws these between triangles.
const SIDES_OF_TRIANGLES: [char; 2] = ['╱', '╲'];

/// The width, height and depth in a size such as `4x3x2`, or `4x3`, which has one layer.
pub fn parse_sides(text: &str) -> Option<[usize; 3]> {
    if let Some((width, height)) = parse_size(text) {
        return Some([width, height, 1]);
    }
    let ((flat, _), (_, last_two)) = text.rsplit_once(TIMES).zip(text.split_once(TIMES))?;
    let ((width, height), (_, depth)) = parse_size(flat).zip(parse_size(last_two))?;
    Some([width, height, depth])
}

/// The width and height in a size such as `4x3`.
fn parse_size(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once(TIMES)?;
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte: u8| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    side(width).zip(side(height))
}

/// The rectangles that the position in `text` may be for, the likeliest first: by its rows, by its
/// size line, or by a square number of labels. Reading it on each tells which is meant.
///
/// ```
/// use movegraph::text::implied_sizes;
///
/// assert_eq!(implied_sizes("1 2 3/4 _ 5")?[0], (3, 2));
/// assert_eq!(implied_sizes("724506831")?, [(3, 3)]);
/// assert!(implied_sizes("1 2 3 4 _ 5").is_err());
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn implied_sizes(text: &str) -> Result<Vec<(usize, usize)>> {
    if text.contains(SIDES_OF_TRIANGLES) {
        return Err(another_shape());
    }
    let cells = caps::STORED_CELLS.most;
    let request = SheetRequest { cells, comments: Comments::Anywhere, keys: POSITION_KEYS };
    let sizes = |text: &str| Source::Text(text).read(request, &sizes_of);
    // A source tries other spellings only after a failure, but nearly any text implies some size.
    let ascii = respelling::in_ascii(text);
    let text = ascii.as_deref().unwrap_or(text);
    let mut found = sizes(text)?;
    let others = respelling::with_plain_dashes(text).and_then(|plain| sizes(&plain).ok());
    found.extend(others.into_iter().flatten());
    Ok(found)
}

fn another_shape() -> Error {
    Error::new("this drawing is of a board that is no plain rectangle of squares")
        .fix("name its puzzle first, as in `hex7` or `mine.toml`")
}

fn sizes_of(sheet: Sheet) -> Result<Vec<Size>> {
    if sheet.is_of_another_shape {
        return Err(another_shape());
    }
    if let Some((size, _)) = sheet.rows.first().and_then(game_id) {
        return Ok(vec![size]);
    }
    let rows = || sheet.rows.iter();
    let of_labels = Vec::from_iter(rows().filter(|row| row.fields.len() > 1 && holds_labels(row)));
    // With a character a cell, the rows are the words that are as long as the last.
    let words = || rows().filter(|row| row.words().count() == 1);
    let length = words().next_back().map(|row| width(&[row]));
    let of_characters = Vec::from_iter(words().filter(|row| Some(width(&[row])) == length));

    // A goal may follow on a line of its own.
    let uncaptioned =
        Vec::from_iter(of_labels.iter().copied().filter(|row| !row.fields[0].ends_with(':')));
    let mut sizes =
        [&uncaptioned, &of_labels, &of_characters].map(|rows| sizes_of_rows(rows)).concat();
    sizes.extend(rows().take(3).flat_map(Row::words).find_map(parse_size));
    if of_labels.is_empty() {
        // The labels may be words, such as the names of colours.
        sizes.extend(sizes_of_rows(&Vec::from_iter(rows().filter(|row| row.fields.len() > 1))));
    }
    sizes.retain(|&(width, height)| width > 1 && height > 1);
    if sizes.is_empty() {
        let labels = counted(width(&of_labels).max(width(&of_characters)), "label");
        return Err(Error::new(format!("{labels} on one line do not fill a square board"))
            .fix("write `/` between the rows, or name a puzzle such as `3x2` first"));
    }
    Ok(sizes)
}

/// The sizes that `rows` may have. The first row may be a size line, and most likely is if the next
/// is over twice as long.
fn sizes_of_rows(rows: &[&Row]) -> Vec<Size> {
    let [first, rest @ ..] = rows else { return Vec::new() };
    let mut readings = [rows, rest];
    if rest.first().is_some_and(|next| next.words().count() > 2 * first.words().count()) {
        readings.reverse();
    }
    readings.into_iter().flat_map(sizes_of_board).collect()
}

/// The sizes of a board that is `rows`, or of which they are a start and a goal.
fn sizes_of_board(rows: &[&Row]) -> impl Iterator<Item = Size> {
    let (width, height) = (width(rows), rows.len());
    let is_captioned = |row: &&Row| match row.fields[..] {
        [first, _, ..] => first.len() > 1 && first.ends_with([':', '.']),
        _ => false,
    };
    let cells = width.saturating_sub(rows.first().is_some_and(is_captioned).into());
    let side = cells.isqrt();
    let on_one_line = (height <= 2 && side * side == cells).then_some((side, side));
    [(width, height), (width, height / 2)].into_iter().chain(on_one_line)
}

/// Whether most of the words of `row` are numbers, blanks or single characters.
fn holds_labels(row: &Row) -> bool {
    let is_label = |word: &&str| {
        whole_number(word).is_some() || word.chars().count() == 1 || means_blank(word)
    };
    2 * row.words().filter(is_label).count() > row.words().count()
}

/// The columns of `rows` between their margins, or else the characters of their single words.
fn width(rows: &[&Row]) -> usize {
    let is_filled = |field: &&str| !field.is_empty();
    let left = rows.iter().filter_map(|row| row.fields.iter().position(is_filled)).min();
    let right = rows.iter().filter_map(|row| row.fields.iter().rposition(is_filled)).max();
    let longest_word =
        || rows.iter().flat_map(|row| row.words()).map(|word| word.chars().count()).max();
    match (rows, left.zip(right).map_or(0, |(left, right)| right + 1 - left)) {
        (_, 1) => longest_word().unwrap_or(1),
        // On one line, an empty field at either end is the blank.
        ([row], _) => row.fields.len(),
        (_, columns) => columns,
    }
}

/// The size in a row such as `3`, `4 3` or `4x3`. Two numbers may be either way round.
fn stated_size(row: &Row) -> Option<Size> {
    match row.words().take(3).collect::<Vec<&str>>()[..] {
        [word] => parse_size(word).or_else(|| word.parse().ok().map(|side: usize| (side, side))),
        [first, second] => first.parse().ok().zip(second.parse().ok()),
        _ => None,
    }
}

/// Whether `row` states the size of `board`, or its number of cells or of tokens.
pub(super) fn is_size_line(board: &Board, row: &Row) -> bool {
    let is_one_number =
        row.words().count() == 1 && row.words().all(|word| parse_size(word).is_none());
    stated_size(row).is_some_and(|(a, b)| {
        [Some((a, b)), Some((b, a))].contains(&board.size())
            || (is_one_number && [board.len(), board.len() - 1].contains(&a))
    })
}

/// The size in a leading `3x2:`, and the rest of its field.
fn game_id<'a>(row: &Row<'a>) -> Option<(Size, &'a str)> {
    let (id, rest) = row.fields.first()?.split_once(':')?;
    Some((parse_size(id)?, rest))
}

/// Takes a leading `3x2:` off the first row. That, or a first row such as `3x2`, must be the size
/// of `board`.
pub(super) fn strip_game_id(board: &Board, rows: &mut Vec<Row>) -> Result<()> {
    let Some(row) = rows.first_mut() else { return Ok(()) };
    let id = game_id(row);
    let alone = parse_size(row.fields[0]).filter(|&(width, height)| {
        // In a position such as `12x3`, the `x` is the blank.
        row.words().count() == 1 && width.saturating_mul(height) == board.len()
    });
    if let Some((width, height)) =
        id.map(|(size, _)| size).or(alone.filter(|_| board.size().is_some()))
        && board.size() != Some((width, height))
    {
        return Err(Error::new(format!("the position is for a {width}x{height} board"))
            .fix(format!("use the puzzle `{width}x{height}`")));
    }
    match id {
        Some((_, "")) if row.fields.len() == 1 => drop(rows.remove(0)),
        Some((_, "")) => drop(row.fields.remove(0)),
        Some((_, rest)) => row.fields[0] = rest,
        None => {}
    }
    Ok(())
}
