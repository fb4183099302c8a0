//! The scene of a tour with given steps: what it shows.

use super::Numbering;
use super::selection::Count;
use crate::board::{Board, Cell};
use crate::play::context::Context;
use crate::play::search::{Deduction, failed_tour_hint};
use crate::play::{
    CellView, Content, Frame, GameFrame, Mark, Message, Pencil, Played, TourMove, Victory,
};

impl Numbering {
    pub(super) fn display(&self, context: &Context) -> Frame {
        let board = context.puzzle.board();
        let mut cells: Vec<CellView> = board.cells().map(|cell| self.view(cell)).collect();
        for (cell, mark) in self.marks(context) {
            cells[cell.index()].mark = Some(mark);
            cells[cell.index()].can_drag |= mark == Mark::Target;
        }
        for cell in self.conflicts.iter().flat_map(|(_, cells)| cells) {
            cells[cell.index()].has_conflict = true;
        }
        let filled = board.cells().filter(|&cell| self.game.number(cell).is_some());
        let (played, message) = (Played::Numbers(filled.collect()), self.message(context));
        let has_moves = !self.game.edits().is_empty();
        Frame::Game(Box::new(GameFrame {
            line: self.line(board),
            can_redo: self.game.can_redo(),
            pencil: Some(self.pencil()),
            ..self.round.frame(cells, played, message, has_moves, context)
        }))
    }

    fn view(&self, cell: Cell) -> CellView {
        let content = match self.game.number(cell) {
            Some(step) if self.game.is_clue(cell) => Content::Fixed(step),
            Some(step) => Content::Written(step),
            None => Content::Empty,
        };
        let can_drag = content != Content::Empty && !self.round.is_won;
        CellView { can_drag, ..CellView::new(content) }
    }

    /// The marked cells. Of two marks on one cell, the later counts.
    fn marks(&self, context: &Context) -> Vec<(Cell, Mark)> {
        let targets = self.targets(context).into_iter().map(|cell| (cell, Mark::Target));
        let selected = self.selection.map(|selection| (selection.cell, Mark::Current));
        let hint = match &self.advice {
            Some(Ok(deduction)) if self.round.wants_hint => Some((deduction.cell, Mark::Hint)),
            _ => None,
        };
        targets.chain(selected).chain(hint).collect()
    }

    fn line(&self, board: &Board) -> Vec<TourMove> {
        let onward = |from: Cell| {
            let step = self.game.number(from)?;
            let closes = step == board.len() && self.round.is_won && self.game.is_closed();
            let to = self.game.neighbour_with(from, if closes { 1 } else { step + 1 })?;
            Some(TourMove { from, to, step })
        };
        board.cells().filter_map(onward).collect()
    }

    fn pencil(&self) -> Pencil {
        let is_own = |cell: Cell| !self.game.is_clue(cell);
        let holds_own = |cell: Cell| is_own(cell) && self.game.number(cell).is_some();
        Pencil {
            counts_down: self.selection.is_some_and(|selection| selection.counts_down),
            can_write: self.focus().is_some_and(is_own),
            can_erase: self.erasable().is_some_and(holds_own),
        }
    }

    fn message(&self, context: &Context) -> Message {
        if self.round.is_won {
            let victory = self.round.victory(self.game.numbers().len(), context);
            return Message::Victory(Victory { is_closed: self.game.is_closed(), ..victory });
        }
        self.round.message().or_else(|| self.hint()).unwrap_or_else(|| self.situation())
    }

    pub(super) fn hint(&self) -> Option<Message> {
        self.round.wants_hint.then(|| match &self.advice {
            None => Message::Searching,
            Some(Err(halt)) => failed_tour_hint(halt),
            &Some(Ok(Deduction { cell, step, reason, .. })) => match reason {
                Some(reason) => Message::Write { cell, step, reason },
                None => Message::RubOut { cell, step },
            },
        })
    }

    fn situation(&self) -> Message {
        let is_empty = |cell: Cell| self.game.number(cell).is_none();
        match (self.conflicts.first(), self.count()) {
            (Some(&(conflict, _)), _) => Message::Conflict(conflict),
            (None, Some(Count { next, .. })) => Message::CountOn { step: next },
            (None, None) if self.focus().is_some_and(is_empty) => Message::EnterNumber,
            (None, None) => Message::ChooseNumber,
        }
    }
}
