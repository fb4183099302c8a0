//! A chessboard, for boards of squares whose moves are leaps.
//!
//! Each square takes half of the rows above and below it, by means of half blocks. Its colours are among xterm's
//! 256, so they look the same on a light terminal and on a dark one.

use movegraph::look::Colour;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::cell_look::{CellLook, Tone};
use super::paint::nearest;

const UPPER_HALF: &str = "▀";
const LOWER_HALF: &str = "▄";

const BLACK: Color = Color::Indexed(16);
const WHITE: Color = Color::Indexed(231);

/// The colours of a square and of the text on it.
pub(super) fn style(look: &CellLook, is_dark: bool) -> Style {
    let (ground, ink) = match look.tone {
        _ if look.has_cursor => (26, WHITE),
        Tone::Wrong => (160, WHITE),
        Tone::Special => (127, WHITE),
        Tone::Open => (if is_dark { 107 } else { 150 }, BLACK),
        Tone::Done => (if is_dark { 103 } else { 146 }, BLACK),
        _ => (if is_dark { 137 } else { 223 }, BLACK),
    };
    Style::new().bg(Color::Indexed(ground)).fg(ink)
}

/// Paints the middle of the square whose box covers `area` in the `colour` of its token.
pub(super) fn paint_token(buffer: &mut Buffer, area: Rect, colour: Colour) {
    let square = Rect { x: area.x + 1, width: area.width - 1, ..area };
    let token = square.inner(Margin::new(square.width / 5, square.height / 3));
    buffer.set_style(token, Style::new().fg(nearest(colour.ink())).bg(nearest(colour)));
}

/// Fills the square whose box covers `area`, and shares its rim with the boxes around it.
pub(super) fn fill(buffer: &mut Buffer, area: Rect, style: Style) {
    let colour = style.bg.unwrap_or_default();
    for at in (Rect { x: area.x + 1, width: area.width - 1, ..area }).positions() {
        let character = &mut buffer[at];
        let (own, other) = match at.y {
            y if y == area.top() => (LOWER_HALF, UPPER_HALF),
            y if y == area.bottom() - 1 => (UPPER_HALF, LOWER_HALF),
            _ => {
                character.set_bg(colour);
                continue;
            }
        };
        if character.symbol() == other {
            character.set_bg(colour);
        } else {
            character.set_symbol(own).set_fg(colour);
        }
    }
}
