//! Slanted lines, in braille patterns: two dots across a character and four down, all about square.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

/// A dot's column and row on the screen.
pub(super) type Dot = [i32; 2];

const NO_DOTS: u32 = 0x2800;
/// The bit of each dot in a pattern, by row and column.
const BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The dot in the middle of a character.
pub(super) fn dot(Position { x, y }: Position) -> Dot {
    [2 * i32::from(x), 4 * i32::from(y) + 1]
}

/// Adds a line to the dots that are there. It is the same line from either end, so that two cells
/// which share a side draw it once.
pub(super) fn line(buffer: &mut Buffer, a: Dot, b: Dot, style: Style) {
    let (from, to) = (a.min(b), a.max(b));
    let steps = (to[0] - from[0]).max((to[1] - from[1]).abs()).max(1);
    for step in 0..=steps {
        let along = |axis: usize| f64::from((to[axis] - from[axis]) * step) / f64::from(steps);
        plot(buffer, [0, 1].map(|axis| from[axis] + along(axis).round() as i32), style);
    }
}

/// Adds a line from each of `corners` to the next, all the way round.
pub(super) fn polygon(buffer: &mut Buffer, corners: &[Dot], style: Style) {
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        line(buffer, from, to, style);
    }
}

fn plot(buffer: &mut Buffer, [x, y]: Dot, style: Style) {
    let Some(cell) = buffer.cell_mut(((x / 2) as u16, (y / 4) as u16)) else { return };
    let old = cell.symbol().chars().next().map(u32::from).filter(|code| code & !0xff == NO_DOTS);
    let pattern = old.unwrap_or(NO_DOTS) | BITS[y as usize % 4][x as usize % 2];
    cell.set_char(char::from_u32(pattern).unwrap_or(' ')).set_style(style);
}
