//! The colours of all that surrounds the tokens.

use std::ops::Index;

use super::Colour;

/// Whether a screen is light or dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// Dark text on a light ground.
    Light,
    /// Light text on a dark ground.
    Dark,
}

impl Scheme {
    pub(crate) fn of(background: Colour) -> Self {
        let is_dark = background.contrast(Colour::WHITE) > background.contrast(Colour::BLACK);
        if is_dark { Self::Dark } else { Self::Light }
    }
}

/// What a colour of a [`Palette`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The whole screen.
    Background,
    /// Buttons and counters.
    Panel,
    /// Words, walls and marks.
    Text,
    /// Words that matter less.
    Faint,
    /// Borders.
    Line,
    /// The main button, the cursor and the cells to choose from.
    Accent,
    /// A victory.
    Good,
    /// A warning or a conflict.
    Bad,
    /// A hint, and stars.
    Hint,
    /// What lies under the cells.
    Board,
    /// The cells.
    Cell,
    /// The second shade of a chequered board, and the cells of a bare graph.
    Cell2,
    /// The third shade of chequered hexagons.
    Cell3,
    /// The lines that show leaps and edges.
    Edge,
}

impl Role {
    /// Each role, with what puzzle files call it.
    pub const NAMES: &[(&str, Self)] = &[
        ("background", Self::Background),
        ("panel", Self::Panel),
        ("text", Self::Text),
        ("faint", Self::Faint),
        ("line", Self::Line),
        ("accent", Self::Accent),
        ("good", Self::Good),
        ("bad", Self::Bad),
        ("hint", Self::Hint),
        ("board", Self::Board),
        ("cell", Self::Cell),
        ("cell2", Self::Cell2),
        ("cell3", Self::Cell3),
        ("edge", Self::Edge),
    ];
}

/// A colour for each [`Role`], by which it is indexed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette(pub(super) [Colour; Role::NAMES.len()]);

impl Palette {
    pub(super) fn with(mut self, &(role, colour): &(Role, Colour)) -> Self {
        self.0[role as usize] = colour;
        self
    }

    /// Whether it is light or dark.
    pub fn scheme(&self) -> Scheme {
        Scheme::of(self[Role::Background])
    }

    /// The roles of some words and of their ground, if those words are hard to read.
    pub(crate) fn illegible(&self) -> Option<[&'static str; 2]> {
        use Role::{Accent, Background, Bad, Board, Faint, Good, Panel, Text};
        let pairs = [
            [Text, Background],
            [Text, Panel],
            [Text, Board],
            [Faint, Background],
            [Faint, Panel],
            [Accent, Background],
            [Good, Background],
            [Bad, Background],
        ];
        let is_faint =
            |&[words, ground]: &[Role; 2]| self[words].contrast(self[ground]) < Colour::LARGE_TEXT;
        Some(pairs.into_iter().find(is_faint)?.map(|role| Role::NAMES[role as usize].0))
    }
}

impl Index<Role> for Palette {
    type Output = Colour;

    fn index(&self, role: Role) -> &Colour {
        &self.0[role as usize]
    }
}
