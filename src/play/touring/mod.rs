//! The scene of the pencil-and-paper tour: what each command does, and what it shows.

mod guide;

use guide::Guide;

use super::context::{Context, Destination};
use super::round::Round;
use super::rules::TourGame;
use super::save::{Origin, SavedMoves};
use super::scene::Scene;
use super::search::{Finding, Query};
use super::{CellView, Command, Content, Frame, Mark, Message, Played, Victory};
use crate::board::{Board, Cell};
use crate::puzzle::TourRules;

#[derive(Debug)]
pub(super) struct Touring {
    round: Round,
    game: TourGame,
    guide: Guide,
}

impl Touring {
    /// The unfinished tour in the save, or else an empty board.
    pub(super) fn new(rules: &TourRules, context: &Context) -> Self {
        let board = context.puzzle.board();
        let saved = context.unfinished().next().cloned();
        let resumed = saved.as_ref().and_then(|saved| saved.touring(board, rules));
        Self {
            round: Round::new(Origin::Start, saved),
            game: resumed.unwrap_or_else(|| TourGame::new(board, rules)),
            guide: Guide::default(),
        }
    }

    /// Makes the move that `change` makes, if it makes one.
    fn play(&mut self, context: &mut Context, change: impl FnOnce(&mut TourGame) -> bool) {
        let steps_before = self.game.path().len();
        if !change(&mut self.game) {
            return;
        }
        let path = self.game.path();
        if let Some(&cell) = path.get(steps_before) {
            self.guide.visited(path.len(), cell);
        }
        // A hint to go back stays up, and counts down.
        let keeps_hint = self.round.wants_hint && path.len() < steps_before;
        self.round.moved(context.now);
        self.round.wants_hint = keeps_hint;
        self.round.move_cursor(path.last().copied());
        if self.game.is_won() {
            self.round.win(path.len(), context);
        }
    }

    /// Plays as the player says, which takes the game back from autoplay.
    fn take_over(&mut self, context: &mut Context, change: impl FnOnce(&mut TourGame) -> bool) {
        self.round.autoplay.stop();
        self.play(context, change);
    }

    fn start_afresh(&mut self, context: &Context) {
        self.game = TourGame::new(context.puzzle.board(), self.game.rules());
        self.guide = Guide::default();
        self.round.restart(context.now);
        self.round.is_hinted = false;
    }

    /// Does what the hint says, if one is known and a move is due.
    fn autoplay(&mut self, context: &mut Context) {
        match self.guide.hint(self.game.path()) {
            // The hint tells the player why there is nothing to play.
            Message::NoTour(_) | Message::NoHint => self.round.ask_help(Command::Hint),
            Message::Visit(cell) if self.round.autoplay.take_turn(context.now) => {
                self.play(context, |game| game.visit(cell));
            }
            Message::Undo { .. } if self.round.autoplay.take_turn(context.now) => {
                self.play(context, TourGame::undo);
            }
            _ => {}
        }
    }

    fn hint(&self) -> Option<Message> {
        self.round.wants_hint.then(|| self.guide.hint(self.game.path()))
    }

    fn view(&self, cell: Cell, hint: Option<&Message>) -> CellView {
        let game = &self.game;
        if let Some(step) = game.step(cell) {
            let mark = (step == game.path().len()).then_some(Mark::Current);
            return CellView { content: Content::Visited(step), mark };
        }
        let fixed = game.fixed_step(cell);
        // Where any cell may be the start, marking them all would tell nothing.
        let is_target = game.allows(cell) && (fixed.is_some() || !game.path().is_empty());
        let is_hint = hint == Some(&Message::Visit(cell));
        let mark = if is_hint { Some(Mark::Hint) } else { is_target.then_some(Mark::Target) };
        let content = match (fixed, mark) {
            (Some(step), _) => Content::Fixed(step),
            (None, Some(_)) => Content::Exits(game.exits(cell)),
            (None, None) => Content::Empty,
        };
        CellView { content, mark }
    }

    fn situation(&self, board: &Board) -> Message {
        let game = &self.game;
        match game.path().last() {
            None => Message::ChooseStart { must_close: game.rules().closed },
            Some(_) if game.is_full() => Message::NotClosed,
            Some(&last) if game.choices().is_empty() => {
                Message::DeadEnd { last, left: board.len() - game.path().len() }
            }
            Some(_) => {
                let has_fixed_steps = board.cells().any(|cell| game.fixed_step(cell).is_some());
                Message::ChooseMove { has_fixed_steps }
            }
        }
    }
}

impl Scene for Touring {
    fn handle(&mut self, command: Command, context: &mut Context) -> Option<Destination> {
        use Command::*;
        match command {
            Back if self.round.autoplay.is_on() => self.round.autoplay.stop(),
            Back => return Some(Destination::Outside),
            Shuffle => self.start_afresh(context),
            Confirm if self.game.is_won() => self.start_afresh(context),
            _ if self.game.is_won() => {}
            Undo => self.take_over(context, TourGame::undo),
            Redo => self.take_over(context, TourGame::redo),
            Hint | Autoplay | Step | Faster | Slower => self.round.ask_help(command),
            _ => {
                let cell =
                    self.round.point(command, context.puzzle.board(), &self.game.choices())?;
                self.take_over(context, |game| game.visit(cell));
            }
        }
        None
    }

    fn tick(&mut self, context: &mut Context) {
        if self.is_moving() {
            self.autoplay(context);
        }
        if self.round.is_due_to_save(context.now) {
            self.flush(context);
        }
    }

    fn queries(&self, _: &Context) -> Vec<Query> {
        let is_wanted = self.round.wants_hint || self.is_moving();
        if !is_wanted || self.guide.answer.is_some() {
            return Vec::new();
        }
        vec![Query::Tour { rules: self.game.rules().clone(), path: self.game.path().to_vec() }]
    }

    fn learn(&mut self, _: &Query, finding: Finding, _: &mut Context) -> Option<Destination> {
        if let Finding::Tour(answer) = finding {
            self.guide.answer = Some(answer);
        }
        None
    }

    fn frame(&self, context: &Context) -> Frame {
        let (board, hint) = (context.puzzle.board(), self.hint());
        let cells = board.cells().map(|cell| self.view(cell, hint.as_ref())).collect();
        let message = if self.game.is_won() {
            Message::Victory(Victory {
                is_closed: self.game.is_closed(),
                ..self.round.victory(board.len(), context)
            })
        } else {
            self.round.message().or(hint).unwrap_or_else(|| self.situation(board))
        };
        self.round.frame(cells, Played::Path(self.game.path().to_vec()), None, message, context)
    }

    fn complain(&mut self, clause: String) {
        self.round.note = Some(Message::Trouble(clause));
    }

    fn is_moving(&self) -> bool {
        self.round.autoplay.is_moving()
    }

    fn flush(&mut self, context: &mut Context) {
        if !self.game.is_won() {
            self.round.save(SavedMoves::of_touring(&self.game), context);
        }
    }
}
