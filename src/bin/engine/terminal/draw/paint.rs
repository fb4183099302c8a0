//! An author's colours in the terminal.

use movegraph::look::{Colour, Look, Role, Scheme};
use ratatui::buffer::Buffer;
use ratatui::style::Color;

pub(crate) fn exact(colour: Colour) -> Color {
    let [red, green, blue] = colour.channels();
    Color::Rgb(red, green, blue)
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
    let colours =
        roles.map(|(usual, role): (Color, Role)| (usual, exact(palette[role].legible_on(ground))));
    for cell in &mut buffer.content {
        cell.fg =
            colours.iter().find(|&&(usual, _)| usual == cell.fg).map_or(cell.fg, |&(_, own)| own);
        if cell.bg == Color::Reset {
            cell.bg = exact(ground);
        }
    }
}
