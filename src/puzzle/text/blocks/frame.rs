//! The frame of `#` or `x` that is often drawn round a tray of blocks.

use crate::puzzle::text::layouts::characters;
use crate::puzzle::text::sheet;

/// One row of a text, and its marks: its words, or the characters of its only word.
struct Row<'a> {
    text: &'a str,
    marks: Vec<&'a str>,
}

/// `text` without the frame round its drawing, if it has one. The frame may have a gap for the exit only if
/// the `size` of what it holds is known, since its sides could otherwise be rows of the board.
pub(super) fn without_frame(text: &str, size: Option<(usize, usize)>) -> Option<String> {
    let pieces =
        sheet::lines(text).flat_map(|line| line.split('/')).filter(|row| !row.trim().is_empty());
    let rows =
        Vec::from_iter(pieces.map(|text| match Vec::from_iter(text.split_whitespace())[..] {
            [word] => Row { text, marks: characters(word) },
            ref words => Row { text, marks: words.to_vec() },
        }));
    let is_wall = |mark: &&str| matches!(*mark, "#" | "x");
    let has_corners = |row: &Row| {
        row.marks.len() > 2 && row.marks.first().into_iter().chain(row.marks.last()).all(is_wall)
    };
    let (top, bottom) = (rows.iter().position(has_corners)?, rows.iter().rposition(has_corners)?);
    let (width, inner) = (rows[top].marks.len(), rows.get(top + 1..bottom)?);
    if rows[top..=bottom].iter().any(|row| row.marks.len() != width) {
        return None;
    }
    let may_have_gaps = size == Some((width - 2, inner.len()));
    let is_frame =
        |mark: &&str| is_wall(mark) || may_have_gaps && matches!(*mark, "_" | "." | "-" | "?");
    let sides = inner.iter().flat_map(|row| [&row.marks[0], &row.marks[width - 1]]);
    let is_framed = rows[top].marks.iter().chain(&rows[bottom].marks).chain(sides).all(is_frame);
    let [above, below] =
        [&rows[..top], &rows[bottom + 1..]].map(|rows| rows.iter().map(|row| row.text.to_owned()));
    let drawing = inner.iter().map(|row| row.marks[1..width - 1].join(" "));
    is_framed.then(|| Vec::from_iter(above.chain(drawing).chain(below)).join("\n"))
}
