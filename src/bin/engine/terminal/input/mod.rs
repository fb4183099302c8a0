//! What keys and clicks mean.

pub(super) mod keys;
pub(super) mod no_effect;
pub(super) mod pointer;
pub(super) mod slants;

use movegraph::play::Command;
use movegraph::{Direction, Token};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use keys::Keymap;

/// A key or a click. A mode ignores those that it has no use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Command(Command),
    Click(Position),
    /// The mouse moves with its button held.
    Drag(Position),
    /// The mouse's button comes up.
    Release,
    /// A key that is the label of this token.
    Select(Token),
    Help,
    /// Asks for the table of times.
    Times,
    /// A key that means nothing.
    Unknown,
    Quit,
}

impl Input {
    /// What `event` asks for. A game in which directions steer has a `keymap` of its own.
    pub(super) fn of(event: &Event, keymap: Option<&Keymap>) -> Option<Self> {
        match *event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                let is_plain = (key.modifiers - KeyModifiers::SHIFT).is_empty();
                let typed = key.code.as_char().filter(|_| is_plain);
                let own = typed.zip(keymap).and_then(|(typed, keymap)| {
                    let steer = |direction| Self::Command(Command::Go(direction));
                    keymap.token(typed).map(Self::Select).or(keymap.direction(typed).map(steer))
                });
                own.or_else(|| Self::of_key(key))
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Up(MouseButton::Left) => {
                Some(Self::Release)
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                Some(Self::Click(Position::new(mouse.column, mouse.row)))
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Drag(MouseButton::Left) => {
                Some(Self::Drag(Position::new(mouse.column, mouse.row)))
            }
            _ => None,
        }
    }

    fn of_key(key: KeyEvent) -> Option<Self> {
        let code = match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        Some(Self::Command(match (key.modifiers - KeyModifiers::SHIFT, code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c'))
            | (KeyModifiers::NONE | KeyModifiers::ALT, KeyCode::Char('x')) => {
                return Some(Self::Quit);
            }
            // Some terminals send this for Backspace.
            (KeyModifiers::CONTROL, KeyCode::Char('h')) => {
                return Self::of_key(KeyCode::Backspace.into());
            }
            (KeyModifiers::ALT, KeyCode::Char('r')) => Command::Shuffle,
            (modifiers, _) if !modifiers.is_empty() => return None,
            (_, KeyCode::Char('?') | KeyCode::F(1)) => return Some(Self::Help),
            (_, KeyCode::Char('b')) => return Some(Self::Times),
            (_, KeyCode::Char(letter)) => {
                return Some(Command::of_key(letter, None).map_or(Self::Unknown, Self::Command));
            }
            (_, KeyCode::Left) => Command::Go(Direction::West),
            (_, KeyCode::Right) => Command::Go(Direction::East),
            (_, KeyCode::Up) => Command::Go(Direction::North),
            (_, KeyCode::Down) => Command::Go(Direction::South),
            (_, KeyCode::Tab) => Command::Next,
            (_, KeyCode::BackTab) => Command::Previous,
            (_, KeyCode::Enter) => Command::Confirm,
            (_, KeyCode::Esc) => Command::Back,
            (_, KeyCode::Backspace | KeyCode::Delete) => Command::Erase,
            _ => return Some(Self::Unknown),
        }))
    }
}
