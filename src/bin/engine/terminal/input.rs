//! What keys and clicks mean.

use movegraph::play::Command;
use movegraph::{Board, Direction};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

/// A key or a click. A mode ignores those that it has no use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Command(Command),
    Click(Position),
    /// The mouse moves with its button held.
    Drag(Position),
    Quit,
}

impl Input {
    /// What `event` asks for, where tokens are `sliding` on some board or not.
    pub(super) fn of(event: &Event, sliding: Option<&Board>) -> Option<Self> {
        match *event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::of_key(key, sliding),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                Some(Self::Click(Position::new(mouse.column, mouse.row)))
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Drag(MouseButton::Left) => {
                Some(Self::Drag(Position::new(mouse.column, mouse.row)))
            }
            _ => None,
        }
    }

    fn of_key(key: KeyEvent, sliding: Option<&Board>) -> Option<Self> {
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
                return Self::of_key(KeyCode::Backspace.into(), sliding);
            }
            (KeyModifiers::ALT, KeyCode::Char('r')) => Command::Shuffle,
            (modifiers, _) if !modifiers.is_empty() => return None,
            (_, KeyCode::Char(letter)) => Command::of_key(letter, sliding)?,
            (_, KeyCode::Left) => Command::Go(Direction::West),
            (_, KeyCode::Right) => Command::Go(Direction::East),
            (_, KeyCode::Up) => Command::Go(Direction::North),
            (_, KeyCode::Down) => Command::Go(Direction::South),
            (_, KeyCode::Tab) => Command::Next,
            (_, KeyCode::BackTab) => Command::Previous,
            (_, KeyCode::Enter) => Command::Confirm,
            (_, KeyCode::Esc) => Command::Back,
            (_, KeyCode::Backspace | KeyCode::Delete) => Command::Erase,
            _ => return None,
        }))
    }
}

pub(super) const ARROWS: &str = "←↑↓→";

/// The keys that slide tokens on `board`, if any do.
pub(super) fn steering_keys(board: &Board) -> Option<String> {
    let geometry = board.geometry();
    geometry.directions().next()?;
    let entry =
        |direction: Direction| Some(format!("{}{}", geometry.key(direction)?, direction.arrow()));
    let has_arrows = geometry.directions().any(|direction: Direction| entry(direction).is_none());
    let keys = has_arrows
        .then(|| ARROWS.to_owned())
        .into_iter()
        .chain(geometry.directions().filter_map(entry));
    Some(Vec::from_iter(keys).join(" "))
}
