//! What keys and clicks mean.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;
use ratatui::text::Line;

use super::draw::text::key;
use crate::{Board, Direction};

/// What the player asks for. A screen ignores the commands that it has no use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Go(Direction),
    Click(Position),
    NextChoice,
    PreviousChoice,
    Confirm,
    Back,
    Undo,
    Redo,
    Retry,
    Shuffle,
    Hint,
    Autoplay,
    Step,
    Faster,
    Slower,
    Minimum,
    Goal,
    Levels,
    FreePlay,
    Quit,
}

impl Command {
    /// What `event` asks for. The direction letters of a `steered` board come before other keys.
    pub(super) fn of(event: &Event, steered: Option<&Board>) -> Option<Self> {
        match *event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::of_key(key, steered),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                Some(Self::Click(Position::new(mouse.column, mouse.row)))
            }
            _ => None,
        }
    }

    fn of_key(key: KeyEvent, steered: Option<&Board>) -> Option<Self> {
        let code = match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        Some(match (key.modifiers - KeyModifiers::SHIFT, code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => Self::Quit,
            (KeyModifiers::ALT, KeyCode::Char('x')) => Self::Quit,
            (KeyModifiers::ALT, KeyCode::Char('r')) => Self::Shuffle,
            (modifiers, _) if !modifiers.is_empty() => return None,
            (_, KeyCode::Char(letter)) => return Self::of_letter(letter, steered),
            (_, KeyCode::Left) => Self::Go(Direction::West),
            (_, KeyCode::Right) => Self::Go(Direction::East),
            (_, KeyCode::Up) => Self::Go(Direction::North),
            (_, KeyCode::Down) => Self::Go(Direction::South),
            (_, KeyCode::Tab) => Self::NextChoice,
            (_, KeyCode::BackTab) => Self::PreviousChoice,
            (_, KeyCode::Enter) => Self::Confirm,
            (_, KeyCode::Esc) => Self::Back,
            (_, KeyCode::Backspace) => Self::Undo,
            _ => return None,
        })
    }

    fn of_letter(letter: char, steered: Option<&Board>) -> Option<Self> {
        let direction = steered.map(Board::geometry).and_then(|geometry| {
            geometry.directions().find(|&direction| geometry.key(direction) == Some(letter))
        });
        if let Some(direction) = direction {
            return Some(Self::Go(direction));
        }
        Some(match letter {
            ' ' => Self::Confirm,
            'u' => Self::Undo,
            'y' => Self::Redo,
            't' => Self::Retry,
            'r' => Self::Shuffle,
            'h' => Self::Hint,
            'p' => Self::Autoplay,
            '.' => Self::Step,
            '+' | '=' => Self::Faster,
            '-' => Self::Slower,
            'm' => Self::Minimum,
            'g' => Self::Goal,
            'l' => Self::Levels,
            'f' => Self::FreePlay,
            'x' => Self::Quit,
            _ => return None,
        })
    }
}

pub(super) const ARROWS: &str = "←↑↓→";

/// The help for the keys that slide tokens on `board`, if any do.
pub(super) fn steering_help(board: &Board) -> Option<Line<'static>> {
    let geometry = board.geometry();
    geometry.directions().next()?;
    let entry =
        |direction: Direction| Some(format!("{}{}", geometry.key(direction)?, direction.arrow()));
    let letters: Option<Vec<String>> = geometry.directions().map(entry).collect();
    Some(key(letters.map_or(ARROWS.to_owned(), |letters| letters.join(" ")), "slide"))
}
