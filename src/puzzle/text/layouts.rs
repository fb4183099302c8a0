//! The ways in which some rows can hold one field for each cell of a board.
//!
//! None reshapes rows: there must be the board's own, or one that holds every cell.

use unicode_width::UnicodeWidthStr;

use super::sheet::{self, Row};
use crate::board::{Board, Cell, Point};

/// One field for each cell, in reading order.
pub(super) type Fields<'a> = Vec<&'a str>;

/// One way to hold the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FieldLayout {
    /// A field a cell. Empty columns may stand at the sides, and `.` over the board's holes.
    Grid,
    /// The same, with empty fields as padding.
    Padded,
    /// A grid after an instance number or a caption, as in `7: 1 2 3 _`.
    Captioned,
    /// A character a cell, and a word a row.
    Characters,
    /// The same after an instance number or a caption.
    CaptionedCharacters,
    /// Words or characters in columns, with a gap for an empty cell.
    Aligned,
}

impl FieldLayout {
    /// From the most literal on.
    pub(super) const ALL: [Self; 6] = [
        Self::Grid,
        Self::Padded,
        Self::Captioned,
        Self::Characters,
        Self::CaptionedCharacters,
        Self::Aligned,
    ];

    /// Whether it drops the first field.
    pub(super) fn has_caption(self) -> bool {
        matches!(self, Self::Captioned | Self::CaptionedCharacters)
    }
}

/// A board as rows.
pub(super) struct Outline<'b> {
    pub(super) board: &'b Board,
    /// The number of cells in each row.
    pub(super) lengths: Vec<usize>,
    /// The lines of a board with layers or with no grid, as the engine draws it.
    drawn: Option<Vec<Vec<Cell>>>,
}

impl<'b> Outline<'b> {
    pub(super) fn new(board: &'b Board) -> Self {
        Self { board, lengths: board.rows(), drawn: board.drawn_lines() }
    }

    /// The numbers of rows that the board may take.
    pub(super) fn heights(&self) -> Vec<usize> {
        let boxed =
            self.board.lattice().map(|lattice| (lattice.extent().y * lattice.extent().z) as usize);
        let others = boxed.into_iter().chain(self.drawn.as_ref().map(Vec::len));
        let mut heights: Vec<usize> = others.chain([1, self.lengths.len()]).collect();
        heights.sort_unstable();
        heights.dedup();
        heights
    }

    /// Each way in which `rows` have this `layout`.
    pub(super) fn fields<'a>(&self, layout: FieldLayout, rows: &[&Row<'a>]) -> Vec<Fields<'a>> {
        let mut grid: Vec<&[&str]> = rows.iter().map(|row| &row.fields[..]).collect();
        if layout.has_caption() {
            if !has_caption(&grid) {
                return Vec::new();
            }
            grid[0] = &grid[0][1..];
        }
        let words = || grid.iter().map(|row| row.iter().copied().filter(|field| !field.is_empty()));
        let rows = match layout {
            FieldLayout::Grid | FieldLayout::Captioned => {
                let others = self.without_holes(&grid).into_iter().chain(self.as_drawn(&grid));
                return self.without_margins(&grid).into_iter().chain(others).collect();
            }
            FieldLayout::Padded => vec![words().map(Iterator::collect).collect()],
            FieldLayout::Characters | FieldLayout::CaptionedCharacters => {
                let is_a_word_a_row = grid.len() == 1 || words().all(|row| row.count() == 1);
                let rows = is_a_word_a_row.then(|| words().flatten().map(characters).collect());
                let boxed = rows.as_ref().and_then(|rows: &Vec<Fields>| {
                    self.without_holes(&Vec::from_iter(rows.iter().map(Vec::as_slice)))
                });
                rows.into_iter().chain(boxed.map(|fields| vec![fields])).collect()
            }
            FieldLayout::Aligned => {
                words_in_columns(rows).into_iter().chain(self.characters_and_gaps(rows)).collect()
            }
        };
        let fits = |rows: &Vec<Fields>| rows.iter().map(Vec::len).eq(self.lengths_of(rows.len()));
        rows.into_iter().filter(fits).map(|rows| rows.concat()).collect()
    }

    /// The lengths of the rows, where the text has this many.
    fn lengths_of(&self, rows: usize) -> Vec<usize> {
        if rows == 1 { vec![self.board.len()] } else { self.lengths.clone() }
    }

    /// The fields between the empty columns at the sides of a spreadsheet. If there are some on
    /// both sides, the board may stand farthest left or farthest right.
    fn without_margins<'a>(&self, grid: &[&[&'a str]]) -> Vec<Fields<'a>> {
        let lengths = self.lengths_of(grid.len());
        if lengths.len() != grid.len() {
            return Vec::new();
        }
        let (mut least, mut most) = (0, usize::MAX);
        for (row, &length) in grid.iter().zip(&lengths) {
            let is_filled = |field: &&str| !field.is_empty();
            let Some(spare) = row.len().checked_sub(length) else { return Vec::new() };
            let end = row.iter().rposition(is_filled).map_or(0, |last: usize| last + 1);
            least = end.saturating_sub(length).max(least);
            most = row.iter().position(is_filled).unwrap_or(spare).min(spare).min(most);
        }
        let from = |left: usize| {
            let rows = grid.iter().zip(&lengths).map(|(row, &length)| &row[left..left + length]);
            rows.flatten().copied().collect()
        };
        let lefts = [(least <= most).then_some(least), (least < most).then_some(most)];
        lefts.into_iter().flatten().map(from).collect()
    }

    /// The fields over the cells, if the rows cover the whole bounding box of a board with holes,
    /// and have nothing, `.`, `#` or `x` over those.
    fn without_holes<'a>(&self, grid: &[&[&'a str]]) -> Option<Fields<'a>> {
        let lattice = self.board.lattice().filter(|_| self.board.size().is_none())?;
        let Point { x: width, y: height, z: depth } = lattice.extent();
        if grid.len() != (height * depth) as usize
            || grid.iter().any(|row| row.len() != width as usize)
        {
            return None;
        }
        let mut kept = Fields::new();
        for (y, row) in (0..).zip(grid) {
            for (x, &field) in (0..).zip(*row) {
                match lattice.cell_at(Point { x, y: y % height, z: y / height }) {
                    Some(_) => kept.push(field),
                    None if matches!(field, "" | "." | "#" | "x") => {}
                    None => return None,
                }
            }
        }
        Some(kept)
    }

    /// The fields of a board with layers or with no grid, from several lines as the engine prints
    /// them: with each cell in its place, or else in reading order.
    fn as_drawn<'a>(&self, grid: &[&[&'a str]]) -> Option<Fields<'a>> {
        if grid.len() == 1 || (self.board.lattice().is_some() && self.drawn.is_none()) {
            return None;
        }
        let Some(drawn) = &self.drawn else {
            return Some(grid.concat()).filter(|all| all.len() == self.board.len());
        };
        grid.iter().map(|row| row.len()).eq(drawn.iter().map(Vec::len)).then(|| {
            let mut fields = vec![""; self.board.len()];
            for (cell, &field) in drawn.iter().flatten().zip(grid.iter().copied().flatten()) {
                fields[cell.index()] = field;
            }
            fields
        })
    }

    /// Each character as a field, with a space as an empty one. Editors trim the ends of lines, so
    /// a row that has a line to itself may be short.
    fn characters_and_gaps<'a>(&self, rows: &[&Row<'a>]) -> Option<Vec<Fields<'a>>> {
        let lengths = self.lengths_of(rows.len());
        let may_be_short = are_lines(rows);
        let row = |(row, &length): (&&Row<'a>, &usize)| {
            let mut fields: Fields = characters(row.text).into_iter().map(str::trim).collect();
            if may_be_short && fields.len() < length {
                fields.resize(length, "");
            }
            fields
        };
        (lengths.len() == rows.len()).then(|| rows.iter().zip(&lengths).map(row).collect())
    }
}

/// Whether the first field is a caption such as `start:` or `7.`, or a number that makes its row
/// the only one or the longest.
fn has_caption(grid: &[&[&str]]) -> bool {
    let [[first, _, ..], rest @ ..] = grid else { return false };
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    first.ends_with(':')
        || first.strip_suffix('.').is_some_and(is_number)
        || (is_number(first) && rest.first().is_none_or(|next| grid[0].len() == next.len() + 1))
}

pub(super) fn characters(word: &str) -> Fields<'_> {
    word.split_inclusive(|_: char| true).collect()
}

/// Whether there are several `rows`, and each has a line to itself.
fn are_lines(rows: &[&Row]) -> bool {
    rows.len() > 1 && rows.windows(2).all(|pair| pair[0].line < pair[1].line)
}

/// The words of each row by their columns on a screen, where those that overlap share one.
fn words_in_columns<'a>(rows: &[&Row<'a>]) -> Option<Vec<Fields<'a>>> {
    if !are_lines(rows) {
        return None;
    }
    let mut words: Vec<(usize, usize, &str)> = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let (mut x, mut measured) = (0, 0);
        for word in row.words() {
            let start = sheet::span(row.text, word)?.start;
            x += row.text.get(measured..start)?.width();
            measured = start;
            words.push((x, y, word));
        }
    }
    words.sort_unstable();
    let widest = rows.iter().map(|row| row.fields.len()).max()?;
    let (mut grid, mut right_edge) = (vec![Fields::new(); rows.len()], 0);
    for (x, y, word) in words {
        if x >= right_edge {
            // Ragged text could have a column for every word.
            (grid[0].len() <= 2 * widest).then_some(())?;
            grid.iter_mut().for_each(|row| row.push(""));
        }
        right_edge = right_edge.max(x + word.width());
        *grid[y].last_mut().filter(|field| field.is_empty())? = word;
    }
    Some(grid)
}
