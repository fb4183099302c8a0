//! What the mouse means on a board.

use movegraph::Cell;
use movegraph::play::{Command, Content, GameFrame};

/// Tells a click from a drag, where tokens are dragged. There a press must not pick a token, since a pick
/// may move it. It selects the token, and the pick follows if the button comes up on the same cell.
#[derive(Default)]
pub(crate) struct Pointer {
    /// Whether the button went down on a token that follows the mouse.
    pub(crate) has_token: bool,
    /// The cell of that press, until the mouse leaves it.
    pressed: Option<Cell>,
}

impl Pointer {
    pub(crate) fn press(&mut self, cell: Option<Cell>, frame: &GameFrame) -> Command {
        let is_dragged = |cell: &Cell| {
            let content = frame.cells[cell.index()].content;
            !frame.slides.is_empty() && matches!(content, Content::Token { .. })
        };
        self.pressed = cell.filter(is_dragged);
        self.has_token = self.pressed.is_some();
        self.pressed
            .map(Command::PointAt)
            .or(cell.map(Command::Pick))
            .unwrap_or(Command::HideCursor)
    }

    pub(crate) fn drag(&mut self, cell: Cell) -> Command {
        self.pressed.take_if(|pressed| *pressed != cell);
        Command::Trace(cell)
    }

    pub(crate) fn release(&mut self) -> Option<Command> {
        std::mem::take(self).pressed.map(Command::Pick)
    }
}
