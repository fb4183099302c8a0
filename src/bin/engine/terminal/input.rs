//! What keys and clicks mean.

use movegraph::play::Command;
use movegraph::{Board, Direction, Puzzle, Token};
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
    /// The mouse's button comes up.
    Release,
    /// A key that is the label of this block.
    Select(Token),
    Quit,
}

impl Input {
    /// What `event` asks for, where the tokens of some puzzle are `sliding` or not.
    pub(super) fn of(event: &Event, sliding: Option<&Puzzle>) -> Option<Self> {
        match *event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                let block = sliding.and_then(|puzzle| block_of_key(key, puzzle));
                block.map(Self::Select).or_else(|| Self::of_key(key, sliding.map(Puzzle::board)))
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

/// The blocks of `puzzle` that one key selects, each with that key. It is a digit or a capital, since the
/// small letters are commands.
fn block_keys(puzzle: &Puzzle) -> impl Iterator<Item = (char, Token)> {
    let tokens = puzzle.goal().tokens().iter().filter(|_| puzzle.has_blocks());
    tokens.filter(|&&token| !puzzle.is_fixed(token)).filter_map(|&token| {
        let label = puzzle.label(token).parse::<char>().ok().filter(char::is_ascii_alphanumeric)?;
        Some((label.to_ascii_uppercase(), token))
    })
}

fn block_of_key(key: KeyEvent, puzzle: &Puzzle) -> Option<Token> {
    let typed = key.code.as_char().filter(|_| (key.modifiers - KeyModifiers::SHIFT).is_empty())?;
    // Of two blocks `A` and `a`, the key selects the first.
    let blocks = block_keys(puzzle).filter(|&(key, _)| key == typed).map(|(_, token)| token);
    blocks.min_by_key(|&token| puzzle.label(token))
}

/// The keys that select a token of `puzzle`.
pub(super) fn selecting_keys(puzzle: &Puzzle) -> String {
    let has = |is_kind: fn(&char) -> bool| block_keys(puzzle).any(|(key, _)| is_kind(&key));
    let kinds =
        [(true, "Tab"), (has(char::is_ascii_uppercase), "A-Z"), (has(char::is_ascii_digit), "0-9")];
    Vec::from_iter(kinds.into_iter().filter_map(|(is_used, keys)| is_used.then_some(keys)))
        .join(" ")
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
