//! An author's colours in the terminal.

use std::sync::LazyLock;

use anstyle::RgbColor;
use movegraph::look::{Colour, Look, Role, Scheme};
use ratatui::buffer::Buffer;
use ratatui::crossterm::style::available_color_count;
use ratatui::style::Color;

/// `colour` itself if the terminal has 24-bit colour, and else the nearest of xterm's 256.
pub(crate) fn nearest(colour: Colour) -> Color {
    static HAS_24_BITS: LazyLock<bool> = LazyLock::new(|| available_color_count() > 256);
    let [red, green, blue] = colour.channels();
    if *HAS_24_BITS {
        Color::Rgb(red, green, blue)
    } else {
        Color::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).index())
    }
}

/// Puts the colours of `look` in the place of the terminal's own, which a plain look leaves to the
/// player. Terminals are mostly dark, so they get the dark palette.
pub(crate) fn repaint(buffer: &mut Buffer, look: &Look) {
    if look.is_plain() {
        return;
    }
    let palette = look.palette(Scheme::Dark);
    let ground = palette[Role::Background];
    let roles = [
        (Color::Reset, Role::Text),
        (Color::DarkGray, Role::Faint),
        (Color::Cyan, Role::Accent),
        (Color::Green, Role::Good),
        (Color::Red, Role::Bad),
        (Color::Magenta, Role::Hint),
        (Color::Yellow, Role::Text),
    ];
    let colours = roles.map(|(usual, role)| (usual, nearest(palette[role].legible_on(ground))));
    for cell in &mut buffer.content {
        cell.fg =
            colours.iter().find(|&&(usual, _)| usual == cell.fg).map_or(cell.fg, |&(_, own)| own);
        if cell.bg == Color::Reset {
            cell.bg = nearest(ground);
        }
    }
}
