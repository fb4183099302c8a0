//! A tour among waypoints, which the player draws as a line: directions and strokes lead it on, going
//! back over it rubs it out, and a move that is refused is explained.

use super::{Touring, stroke};
use crate::board::{Board, Cell, Direction};
use crate::play::context::Context;
use crate::play::{CellView, Command, Content, Mark, Message, Refusal};

/// Whether direction keys can lead a line on `board`. They cannot lead a knight, for example.
fn has_directions(board: &Board) -> bool {
    board.geometry().directions().next().is_some()
}

impl Touring {
    /// Handles `command` if it is a direction or a stroke that moves the line, and tells whether it is.
    pub(super) fn draw(&mut self, command: Command, context: &mut Context) -> bool {
        let board = context.puzzle.board();
        match command {
            Command::Go(direction) if has_directions(board) => self.steer(direction, context),
            Command::Trace(cell) if cell.index() < board.len() => self.trace(cell, context),
            _ => return false,
        }
        true
    }

    /// Cuts the line back to `cell` if it is on the line, and otherwise leads the line there.
    pub(super) fn pick(&mut self, cell: Cell, context: &mut Context) {
        if self.game.step(cell).is_some() {
            self.round.note = None;
            return self.take_over(context, |game| game.cut_back(cell));
        }
        let row = self.head().and_then(|head| stroke::straight(context.puzzle.board(), head, cell));
        let is_free = |row: &Vec<Cell>| row.iter().all(|&cell| self.game.step(cell).is_none());
        self.follow(&row.filter(is_free).unwrap_or(vec![cell]), context);
    }

    /// Moves the head of the line one cell. A line that has not begun sets out from waypoint 1.
    fn steer(&mut self, direction: Direction, context: &mut Context) {
        if let (None, &[first]) = (self.head(), &self.game.choices()[..]) {
            self.follow(&[first], context);
        }
        let Some(head) = self.head() else { return };
        let geometry = context.puzzle.board().geometry();
        if let Some(cell) = geometry.step(head, direction) {
            self.round.cursor = None;
            return self.follow(&[cell], context);
        }
        let is_wall = geometry.directions().any(|own| own == direction)
            && geometry.nearest(head, direction).is_some_and(|cell| {
                geometry.touches(head, cell) && !context.puzzle.board().is_edge(head, cell)
            });
        self.refuse(if is_wall { Refusal::Wall } else { Refusal::NoMove });
    }

    /// Brings the head of the line to `cell`, which a finger has entered. A finger that is out of the line's
    /// reach is not complained of, since it may be on its way to a knight's next cell.
    fn trace(&mut self, cell: Cell, context: &mut Context) {
        let board = context.puzzle.board();
        let route = match self.head() {
            Some(head) if head == cell => None,
            Some(head) if !board.is_edge(head, cell) && !is_walled(board, head, cell) => {
                stroke::straight(board, head, cell)
                    .or_else(|| stroke::round_corner(board, &self.game, cell))
            }
            _ => Some(vec![cell]),
        };
        self.follow(&route.unwrap_or_default(), context);
    }

    /// Takes the head of the line through the cells of `route`, back or on, until one is refused.
    fn follow(&mut self, route: &[Cell], context: &mut Context) {
        for &cell in route {
            if self.game.is_won() {
                return;
            } else if self.game.path().iter().rev().nth(1) == Some(&cell) {
                self.take_over(context, |game| game.undo());
            } else if let Some(refusal) = self.game.refusal(cell) {
                let is_wall = refusal == Refusal::NoMove
                    && self
                        .head()
                        .is_some_and(|head| is_walled(context.puzzle.board(), head, cell));
                return self.refuse(if is_wall { Refusal::Wall } else { refusal });
            } else {
                self.take_over(context, |game| game.visit(cell));
            }
        }
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.round.note = Some(Message::Refused(refusal));
    }

    fn head(&self) -> Option<Cell> {
        self.game.path().last().copied()
    }

    /// What `cell` shows.
    pub(super) fn line_view(&self, board: &Board, cell: Cell, hint: Option<&Message>) -> CellView {
        let (game, is_in_play) = (&self.game, !self.round.is_won);
        let content = match (game.waypoint(cell), game.step(cell)) {
            (Some(number), _) => Content::Waypoint(number),
            (None, Some(step)) => Content::Visited(step),
            (None, None) => Content::Empty,
        };
        let is_open = game.allows(cell);
        let mark = if hint.and_then(hinted_cell) == Some(cell) {
            Some(Mark::Hint)
        } else if is_in_play && self.head() == Some(cell) {
            Some(Mark::Current)
        } else {
            // The moves to the cells beside the head are plain without a mark.
            (is_open && !has_directions(board)).then_some(Mark::Target)
        };
        let can_drag = is_in_play && (is_open || game.step(cell).is_some());
        CellView { mark, can_drag, ..CellView::new(content) }
    }
}

fn is_walled(board: &Board, a: Cell, b: Cell) -> bool {
    board.walls().any(|wall| wall == (a, b) || wall == (b, a))
}

fn hinted_cell(hint: &Message) -> Option<Cell> {
    match *hint {
        Message::Visit(cell) | Message::LeadOn { cell, .. } | Message::CutBack { cell } => {
            Some(cell)
        }
        _ => None,
    }
}
