//! What one cell shows.

use movegraph::look::Colour;
use movegraph::{Cell, Puzzle, Token};
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::text::FAINT;

/// The part that a cell plays. Colour only repeats what a mark in the cell's text says. Where
/// outlines are shared, the later tone's wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tone {
    Empty,
    /// A token in the picture of the goal, or a locked level.
    Quiet,
    Plain,
    /// A token at home, or a visited cell.
    Done,
    /// A cell to choose.
    Open,
    /// A hint, or the head of a path.
    Special,
    /// A number in conflict.
    Wrong,
}

impl Tone {
    pub(crate) fn colour(self) -> Color {
        match self {
            Self::Empty | Self::Quiet => Color::DarkGray,
            Self::Plain => Color::Cyan,
            Self::Done => Color::Green,
            Self::Open => Color::Yellow,
            Self::Special => Color::Magenta,
            Self::Wrong => Color::Red,
        }
    }

    pub(super) fn text(self) -> Style {
        match self {
            Self::Empty => FAINT,
            Self::Quiet => Style::new(),
            Self::Plain => Style::new().bold(),
            _ => Style::new().bold().fg(self.colour()),
        }
    }
}

/// What a cell shows.
#[derive(Clone, Debug)]
pub(crate) struct CellLook {
    pub(crate) text: String,
    pub(crate) tone: Tone,
    pub(crate) has_cursor: bool,
    /// That of a token whose label has one.
    pub(crate) colour: Option<Colour>,
    /// Whether its token is picked, and waits for a place to go.
    pub(crate) is_held: bool,
    /// What it is, on a board of blocks.
    pub(crate) part: Option<Part>,
    /// There too: the colour of the block that must still reach it, if one must.
    pub(crate) exit: Option<Color>,
    /// Among waypoints: the cell to which the line goes on from this one.
    pub(crate) leads_to: Option<Cell>,
}

impl CellLook {
    pub(crate) fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self {
            text: text.into(),
            tone,
            has_cursor: false,
            colour: None,
            is_held: false,
            part: None,
            exit: None,
            leads_to: None,
        }
    }

    /// `text` on the colour of `token`.
    pub(crate) fn of_token(
        puzzle: &Puzzle,
        token: Token,
        text: impl Into<String>,
        tone: Tone,
    ) -> Self {
        Self { colour: puzzle.look().colour(&puzzle.label(token)), ..Self::new(text, tone) }
    }

    /// The columns of the widest text.
    pub(crate) fn widest(looks: impl Iterator<Item = Self>) -> u16 {
        looks.map(|look| look.text.width() as u16).max().unwrap_or(0)
    }
}

/// What a cell is on a board of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Floor,
    /// Nothing enters it.
    Wall,
    Block {
        token: Token,
        stands_out: bool,
    },
}
