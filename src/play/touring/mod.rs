//! The scene of a tour with no given steps: what each command does, and what it shows. Among waypoints
//! the tour is drawn as a line, and `drawing` has the commands that differ.

mod drawing;
mod guide;
mod stroke;

use guide::Guide;

use super::context::{Context, Deal, Destination};
use super::round::Round;
use super::rules::TourGame;
use super::save::{Origin, SavedMoves, StartHash};
use super::scene::Scene;
use super::search::{Finding, Query};
use super::{
    CellView, Command, Content, Frame, GameFrame, Mark, Message, Played, TourMove, Victory,
};
use crate::board::{Board, Cell};
use crate::puzzle::TourRules;

#[derive(Debug)]
pub(super) struct Touring {
    round: Round,
    game: TourGame,
    guide: Guide,
}

impl Touring {
    /// The saved tour of the `deal`, or else an empty board.
    pub(super) fn new(rules: &TourRules, deal: Deal, context: &mut Context) -> Self {
        let board = context.puzzle.board();
        let resumed = deal.saved.as_ref().and_then(|saved| saved.touring(board, rules));
        let game = resumed.unwrap_or_else(|| TourGame::new(board, rules));
        let mut scene = Self { round: Round::new(deal, context), game, guide: Guide::default() };
        scene.name_start(context);
        scene
    }

    /// Tells the round where the tour starts from. A level is one puzzle, but in free play each first
    /// cell makes another.
    fn name_start(&mut self, context: &mut Context) {
        let first = match (self.round.origin, self.game.path().first()) {
            (Origin::Start, None) => return,
            (Origin::Start, first) => first.copied(),
            _ => None,
        };
        self.round
            .set_start(StartHash::of_tour(&context.puzzle, self.game.rules(), first), context);
    }

    /// Makes the move that `change` makes, if it makes one.
    fn play(&mut self, context: &mut Context, change: impl FnOnce(&mut TourGame) -> bool) {
        let steps_before = self.game.path().len();
        if !change(&mut self.game) {
            return;
        }
        if steps_before == 0 {
            self.name_start(context);
        }
        let path = self.game.path();
        self.guide.moved();
        if let Some(&cell) = path.get(steps_before) {
            self.guide.visited(path.len(), cell);
        }
        // A hint to go back stays up, and counts down.
        let keeps_hint = self.round.wants_hint && path.len() < steps_before;
        self.round.moved(context.now);
        self.round.wants_hint = keeps_hint;
        self.round.move_cursor(path.last().copied());
        if self.game.is_won() {
            self.round.win_tour(path[0], context);
        }
    }

    /// Plays as the player says, which takes the game back from autoplay.
    fn take_over(&mut self, context: &mut Context, change: impl FnOnce(&mut TourGame) -> bool) {
        self.round.autoplay.stop();
        self.play(context, change);
    }

    /// Does what the hint says, if one is known and a move is due.
    fn autoplay(&mut self, context: &mut Context) {
        match self.guide.hint(self.game.path()) {
            // The hint tells the player why there is nothing to play.
            Message::NoTour(_) | Message::NoHint => self.round.ask_help(Command::Hint, context),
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
        self.round.wants_hint.then(|| match self.game.has_waypoints() {
            true => self.guide.hint_for_line(self.game.path()),
            false => self.guide.hint(self.game.path()),
        })
    }

    fn view(&self, cell: Cell, hint: Option<&Message>) -> CellView {
        let game = &self.game;
        if let Some(step) = game.step(cell) {
            let is_head = step == game.path().len() && !self.round.is_won;
            let mark = is_head.then_some(Mark::Current);
            return CellView { mark, can_drag: is_head, ..CellView::new(Content::Visited(step)) };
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
        CellView { mark, ..CellView::new(content) }
    }

    /// Whether to show that the tour is closed. Among waypoints that is no merit, unless the rules ask for it.
    fn shows_closed(&self) -> bool {
        self.game.is_closed() && (self.game.rules().closed || !self.game.has_waypoints())
    }

    fn line(&self) -> Vec<TourMove> {
        let path = self.game.path();
        let closing = path.first().filter(|_| self.shows_closed());
        let moves = path.iter().zip(path.iter().skip(1).chain(closing));
        (1..)
            .zip(moves)
            .map(|(step, (&from, &to)): (usize, (&Cell, &Cell))| TourMove { from, to, step })
            .collect()
    }

    fn played(&self) -> SavedMoves {
        SavedMoves::of_touring(&self.game)
    }

    fn situation(&self, board: &Board) -> Message {
        let game = &self.game;
        match game.path().last() {
            None if game.has_waypoints() => Message::DrawLine { next: game.next_waypoint() },
            None => Message::ChooseStart { must_close: game.rules().closed },
            Some(_) if game.is_full() => Message::NotClosed,
            Some(_) if game.is_on_last_waypoint() => {
                Message::CellsLeftOver { left: board.len() - game.path().len() }
            }
            Some(&last) if game.choices().is_empty() => {
                Message::DeadEnd { last, left: board.len() - game.path().len() }
            }
            Some(_) if game.has_waypoints() => Message::DrawLine { next: game.next_waypoint() },
            Some(_) => {
                let is_ahead = |cell| game.fixed_step(cell).is_some() && game.step(cell).is_none();
                Message::ChooseMove { has_fixed_steps: board.cells().any(is_ahead) }
            }
        }
    }
}

impl Scene for Touring {
    fn handle(&mut self, command: Command, context: &mut Context) -> Option<Destination> {
        use Command::*;
        match command {
            Back if self.round.autoplay.is_on() => self.round.autoplay.stop(),
            Back => return Some(self.round.exit(context)),
            _ if let Some(next) =
                self.round.leave_tour(command, || SavedMoves::of_touring(&self.game), context) =>
            {
                return Some(next);
            }
            _ if self.game.is_won() => {}
            Undo | Erase if self.game.path().is_empty() => {
                return self.round.bring_back(&self.played(), context);
            }
            _ if self.game.has_waypoints() && self.draw(command, context) => {}
            Trace(cell) => return self.handle(Pick(cell), context),
            Undo | Erase => self.take_over(context, TourGame::undo),
            Redo => self.take_over(context, TourGame::redo),
            Hint | Autoplay | Step | Faster | Slower => self.round.ask_help(command, context),
            _ => {
                let (choices, head) = (self.game.choices(), self.game.path().last().copied());
                let cell = self.round.point(command, context.puzzle.board(), &choices, head)?;
                if self.game.has_waypoints() {
                    self.pick(cell, context);
                } else {
                    self.take_over(context, |game| game.visit(cell));
                }
            }
        }
        None
    }

    fn tick(&mut self, context: &mut Context) {
        if self.is_moving() {
            self.autoplay(context);
        }
    }

    fn queries(&self, _: &Context) -> Vec<Query> {
        if !self.round.wants_hint && !self.is_moving() {
            return Vec::new();
        }
        let (rules, path) = (self.game.rules().clone(), self.game.path().to_vec());
        let wants_reason = self.round.wants_hint && self.game.has_waypoints();
        match self.guide.answer {
            None => vec![Query::Tour { rules, path }],
            _ if wants_reason && self.guide.lacks_reason(&path) => {
                vec![Query::Explanation { rules, path }]
            }
            _ => Vec::new(),
        }
    }

    fn learn(&mut self, _: &Query, finding: Finding, _: &mut Context) -> Option<Destination> {
        match finding {
            Finding::Tour(answer) => self.guide.answer = Some(answer),
            Finding::Explanation(found) => self.guide.explain(self.game.path(), found),
            _ => {}
        }
        None
    }

    fn frame(&self, context: &Context) -> Frame {
        let (board, hint) = (context.puzzle.board(), self.hint());
        let view = |cell: Cell| match self.game.has_waypoints() {
            true => self.line_view(board, cell, hint.as_ref()),
            false => self.view(cell, hint.as_ref()),
        };
        let cells = board.cells().map(view).collect();
        let message = if self.game.is_won() {
            Message::Victory(Victory {
                is_closed: self.shows_closed(),
                ..self.round.victory(board.len(), context)
            })
        } else {
            self.round.message().or(hint).unwrap_or_else(|| self.situation(board))
        };
        let path = self.game.path().to_vec();
        let has_moves = !path.is_empty();
        let played =
            if self.game.has_waypoints() { Played::Line(path) } else { Played::Path(path) };
        let frame = self.round.frame(cells, played, message, has_moves, context);
        Frame::Game(Box::new(GameFrame {
            line: self.line(),
            can_redo: self.game.can_redo(),
            ..frame
        }))
    }

    fn complain(&mut self, clause: String) {
        self.round.note = Some(Message::Trouble(clause));
    }

    fn round(&self) -> Option<&Round> {
        Some(&self.round)
    }

    fn round_mut(&mut self) -> Option<&mut Round> {
        Some(&mut self.round)
    }

    fn is_steered(&self) -> bool {
        self.game.has_waypoints()
    }

    fn flush(&mut self, context: &mut Context) {
        if !self.game.is_won() {
            self.round.save(self.played(), context);
        }
    }
}
