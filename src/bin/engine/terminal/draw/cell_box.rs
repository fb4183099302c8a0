//! The box that one cell is drawn in.

use movegraph::{Board, Grid};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::braille;
use super::cell_look::{CellLook, Tone};
use super::paint::nearest;
use super::text::FAINT;
use crate::process::window;

/// A cell's column and row on its grid.
pub(super) type Point = [i32; 2];

/// ```text
/// Rounded     Ruled     Flat         Pointed      Triangle    Bare
/// ╭───╮      ┌───┬─     ▁▁▁         ⣀⠤⠒⠉⠒⠤⣀        ⡠⠊⠢⡀
/// │ 1 │      │ 1 │     ╱ 1 ╲▁       ⡇  1  ⡇       ⡰⠁1 ⠱⡀     1  2
/// ╰───╯      ├───┼─    ╲▁▁▁╱        ⠉⠒⠤⣀⠤⠒⠉      ⠐⠓⠒⠒⠒⠒⠓
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outline {
    Rounded,
    Ruled,
    /// As large as `Ruled`, and filled with a colour instead of outlined.
    Chequered,
    Flat,
    Pointed,
    Triangle {
        is_inverted: bool,
    },
    Bare,
}

/// A cell's outline, with room inside for its text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellBox {
    outline: Outline,
    /// The columns between the sides at the text, or under the top of a flat hexagon.
    width: u16,
    /// The rows along a side.
    rows: u16,
}

impl CellBox {
    pub(crate) const fn rounded(width: u16) -> Self {
        Self { outline: Outline::Rounded, width, rows: 1 }
    }

    /// The boxes that suit `board` and hold `text` columns, from the largest to one with no
    /// outline. All but the smallest outline have a column to spare.
    pub(crate) fn all(board: &Board, text: u16) -> Vec<Self> {
        use Outline::{Bare, Flat, Pointed, Rounded, Ruled};
        const TRIANGLE: Outline = Outline::Triangle { is_inverted: false };
        let sizes: &[(Outline, u16, u16)] = match board.geometry().grid() {
            Some(Grid::Square) => &[
                (Rounded, 13, 5),
                (Rounded, 9, 3),
                (Rounded, 7, 2),
                (Rounded, 5, 1),
                (Ruled, 5, 1),
                (Ruled, 3, 1),
            ],
            Some(Grid::Hex) => {
                &[(Pointed, 17, 4), (Pointed, 11, 3), (Pointed, 7, 2), (Pointed, 3, 1)]
            }
            Some(Grid::HexFlat) => &[(Flat, 11, 5), (Flat, 7, 3), (Flat, 5, 2), (Flat, 3, 1)],
            Some(Grid::Triangle) => &[(TRIANGLE, 7, 6), (TRIANGLE, 5, 4), (TRIANGLE, 3, 3)],
            _ => &[(Rounded, 5, 1), (Rounded, 3, 1)],
        };
        let widen = |(index, &(outline, width, rows)): (usize, &(Outline, u16, u16))| {
            let text = text + u16::from(index + 1 != sizes.len());
            // A pointed hexagon has a middle column, for its tips.
            Self { outline, width: width.max(text) | u16::from(outline == Pointed), rows }
        };
        sizes.iter().chain(&[(Bare, 1, 1)]).enumerate().map(widen).collect()
    }

    /// Whether `board` is of squares, and its moves are leaps such as a knight's.
    pub(super) fn suits_a_chessboard(board: &Board) -> bool {
        let geometry = board.geometry();
        geometry.grid() == Some(Grid::Square) && geometry.directions().next().is_none()
    }

    /// As [`Self::all`], for a chessboard. With no colours, it is a plain grid.
    pub(super) fn chessboard(text: u16) -> Vec<Self> {
        let outline = if window::has_colour() { Outline::Chequered } else { Outline::Ruled };
        let sizes = [(outline, 13, 5), (outline, 8, 3), (outline, 4, 1), (outline, 3, 1)];
        let widen = |(outline, width, rows)| Self { outline, width: text.max(width), rows };
        sizes.into_iter().chain([(Outline::Bare, 1, 1)]).map(widen).collect()
    }

    pub(super) fn is_chequered(self) -> bool {
        self.outline == Outline::Chequered
    }

    /// The same box as a part of a plain grid, from which a line stands out better.
    pub(super) fn ruled(self) -> Self {
        match self.outline {
            Outline::Rounded => Self { outline: Outline::Ruled, ..self },
            _ => self,
        }
    }

    /// The same box for a cell that `is_inverted`, or is not.
    pub(super) fn facing(self, is_inverted: bool) -> Self {
        match self.outline {
            Outline::Triangle { .. } => Self { outline: Outline::Triangle { is_inverted }, ..self },
            _ => self,
        }
    }

    /// The rows from the tip of a triangle to its text.
    fn text_depth(self) -> u16 {
        (2 * self.rows + 1) / 3
    }

    /// Half the base of a triangle that is wide enough at its text.
    fn half_base(self) -> u16 {
        ((self.width + 2) * self.rows).div_ceil(2 * self.text_depth())
    }

    pub(super) fn is_bare(self) -> bool {
        self.outline == Outline::Bare
    }

    pub(super) fn is_hexagon(self) -> bool {
        matches!(self.outline, Outline::Flat | Outline::Pointed)
    }

    /// Whether two cells that touch have one line between them.
    pub(super) fn shares_sides(self) -> bool {
        self.outline != Outline::Rounded
    }

    /// The way to the cell beyond each side of a square or a hexagon, clockwise from the top.
    pub(super) fn sides(self) -> &'static [Point] {
        match self.outline {
            Outline::Flat => &[[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]],
            Outline::Pointed => &[[1, -1], [2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1]],
            _ => &[[0, -1], [1, 0], [0, 1], [-1, 0]],
        }
    }

    /// The rows that the roof of a pointed hexagon takes.
    fn roof(self) -> u16 {
        self.rows.div_ceil(2)
    }

    pub(crate) fn size(self) -> Size {
        let Self { width, rows, .. } = self;
        match self.outline {
            Outline::Rounded | Outline::Ruled | Outline::Chequered => {
                Size::new(width + 2, rows + 2)
            }
            Outline::Flat => Size::new(width + 2 * rows, 2 * rows + 1),
            Outline::Pointed => Size::new(width + 2, rows + 2 * self.roof()),
            Outline::Triangle { .. } => Size::new(2 * self.half_base() + 1, rows + 1),
            Outline::Bare => Size::new(width, 1),
        }
    }

    /// The columns and rows that one unit of `grid` takes.
    pub(super) fn pitch(self, grid: Grid) -> Size {
        let Self { width, rows, .. } = self;
        match self.outline {
            Outline::Rounded => Size::new(width + 3, rows + 2),
            Outline::Ruled | Outline::Chequered => Size::new(width + 1, rows + 1),
            Outline::Flat => Size::new(width + rows, rows),
            Outline::Pointed => Size::new(width.div_ceil(2), rows + self.roof()),
            Outline::Triangle { .. } => Size::new(self.half_base(), rows),
            // On a hex grid, cells side by side are two units apart.
            Outline::Bare => Size::new(
                if matches!(grid, Grid::Hex | Grid::HexFlat) { width.div_ceil(2) } else { width },
                1,
            ),
        }
    }

    /// Where the text stands in a box that covers `area`.
    pub(super) fn text_area(self, area: Rect) -> Rect {
        let row = match self.outline {
            Outline::Triangle { is_inverted: false } => self.text_depth(),
            Outline::Triangle { is_inverted: true } => self.rows - self.text_depth(),
            _ => (area.height - 1) / 2,
        };
        Rect::new(area.x + (area.width - self.width) / 2, area.y + row, self.width, 1)
    }

    /// The inside of an upright side of a box that covers `area`, as a range of rows.
    pub(super) fn side(self, area: Rect) -> std::ops::Range<u16> {
        let top = area.y + (area.height - self.rows) / 2;
        top..top + self.rows
    }

    pub(crate) fn draw_outline(self, buffer: &mut Buffer, area: Rect, look: &CellLook) {
        let style = Style::new().fg(look.tone.colour());
        match self.outline {
            Outline::Rounded => {
                let border = match look.tone {
                    _ if look.has_cursor => BorderType::Thick,
                    Tone::Empty => BorderType::LightDoubleDashed,
                    _ => BorderType::Rounded,
                };
                Clear.render(area, buffer);
                Block::bordered().border_type(border).border_style(style).render(area, buffer);
            }
            Outline::Ruled | Outline::Chequered => {
                let block = Block::bordered().merge_borders(MergeStrategy::Exact);
                block.border_style(FAINT).render(area, buffer);
            }
            Outline::Flat | Outline::Pointed => self.draw_hexagon(buffer, area, style, |_| true),
            Outline::Triangle { is_inverted } => draw_triangle(buffer, area, is_inverted, style),
            Outline::Bare => Clear.render(area, buffer),
        }
    }

    /// Draws those [sides](Self::sides) of a hexagon that it `has`.
    pub(super) fn draw_hexagon(
        self,
        buffer: &mut Buffer,
        area: Rect,
        style: Style,
        has: impl Fn(Point) -> bool,
    ) {
        for side in (0..self.sides().len()).filter(|&side| has(self.sides()[side])) {
            match self.outline {
                Outline::Flat => self.draw_flat_side(buffer, area, side, style),
                _ => self.draw_pointed_side(buffer, area, side, style),
            }
        }
    }

    fn draw_flat_side(self, buffer: &mut Buffer, area: Rect, side: usize, style: Style) {
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        let level = "▁".repeat(self.width.into());
        for row in 0..self.rows {
            let (indent, upper, lower) = (self.rows - 1 - row, area.y + 1 + row, bottom - row);
            let strokes = [
                (area.x + self.rows, area.y, level.as_str()),
                (right - indent, upper, "╲"),
                (right - indent, lower, "╱"),
                (area.x + self.rows, bottom, level.as_str()),
                (area.x + indent, lower, "╲"),
                (area.x + indent, upper, "╱"),
            ];
            let (x, y, stroke) = strokes[side];
            buffer.set_string(x, y, stroke, style);
        }
    }

    fn draw_pointed_side(self, buffer: &mut Buffer, area: Rect, side: usize, style: Style) {
        let [left, right] = [area.x, area.right() - 1].map(|x| 2 * i32::from(x));
        let [top, bottom] = [4 * i32::from(area.y), 4 * i32::from(area.bottom()) - 1];
        let (middle, roof) = ((left + right) / 2, 4 * i32::from(self.roof()) - 1);
        let corners = [
            [middle, top],
            [right, top + roof],
            [right, bottom - roof],
            [middle, bottom],
            [left, bottom - roof],
            [left, top + roof],
        ];
        braille::line(buffer, corners[side], corners[(side + 1) % corners.len()], style);
    }

    pub(crate) fn draw_text(self, buffer: &mut Buffer, area: Rect, look: &CellLook) {
        let slot = self.text_area(area);

        let text = match look.text.trim() {
            // With no outline, an empty cell would look like no cell at all.
            "" if self.is_bare() => "·",
            // The spaces that stand for absent marks go first, and then any brackets or the mark after the label.
            trimmed if trimmed.width() > slot.width.into() => trimmed.trim_matches(['(', ')']),
            trimmed if look.text.width() > slot.width.into() => trimmed,
            _ => &look.text,
        };
        let Position { x, y } = slot.as_position();
        let indent = slot.width.saturating_sub(text.width() as u16).div_ceil(2);
        buffer.set_stringn(x + indent, y, text, slot.width.into(), look.tone.text());
        if let Some(colour) = look.colour {
            buffer.set_style(slot, Style::new().fg(nearest(colour.ink())).bg(nearest(colour)));
        }
        if look.has_cursor && look.colour.is_some() {
            buffer.set_style(slot, Style::new().reversed());
        } else if look.has_cursor {
            let colour = look.tone.text().fg.filter(|_| look.tone != Tone::Empty);
            buffer.set_style(slot, Style::new().fg(colour.unwrap_or_default()).reversed());
        }
    }
}

fn draw_triangle(buffer: &mut Buffer, area: Rect, is_inverted: bool, style: Style) {
    let [left, right] = [area.x, area.right() - 1].map(|x: u16| 2 * i32::from(x));
    let [top, bottom] = [area.y, area.bottom() - 1].map(|y: u16| 4 * i32::from(y) + 1);
    let [tip, base] = if is_inverted { [bottom, top] } else { [top, bottom] };
    braille::polygon(buffer, &[[(left + right) / 2, tip], [right, base], [left, base]], style);
}
