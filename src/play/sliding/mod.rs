//! The scene of the sliding game: what each command does.

mod adviser;
mod display;

use adviser::Adviser;

use super::context::{Context, Deal, Destination};
use super::round::Round;
use super::rules::{Run, SlideGame};
use super::save::SavedMoves;
use super::scene::Scene;
use super::search::{Finding, Query};
use super::{Command, Frame, Message};
use crate::board::{Cell, Direction};
use crate::puzzle::Unsolvable;
use crate::slide::Slide;

#[derive(Debug)]
pub(super) struct Sliding {
    round: Round,
    game: SlideGame,
    /// Or else why the goal cannot be reached.
    adviser: Result<Adviser, Unsolvable>,
    /// The runs of a token that was picked and could fill several blanks, one for each blank.
    held: Vec<Run>,
    shows_goal: bool,
}

impl Sliding {
    pub(super) fn new(Deal { game, origin, known, saved }: Deal, context: &Context) -> Self {
        let adviser = match context.puzzle.unsolvable(game.start()) {
            Some(reason) => Err(reason),
            None => Ok(Adviser::new(&game, known)),
        };
        Self {
            round: Round::new(origin, saved),
            game,
            adviser,
            held: Vec::new(),
            shows_goal: false,
        }
    }

    /// Makes the slides that `change` makes.
    fn play(&mut self, context: &mut Context, change: impl FnOnce(&mut SlideGame) -> Run) {
        let slides = change(&mut self.game);
        let Some(last) = slides.last() else { return };
        self.held.clear();
        self.round.moved(context.now);
        self.round.move_cursor(Some(last.to));
        if let Ok(adviser) = &mut self.adviser {
            adviser.follow(&slides);
        }
        if self.game.is_won() {
            self.round.win(self.game.moves(), context);
        }
    }

    /// Plays as the player says, which takes the game back from autoplay.
    fn take_over(&mut self, context: &mut Context, change: impl FnOnce(&mut SlideGame) -> Run) {
        self.round.autoplay.stop();
        self.play(context, change);
    }

    /// Sends a token in `direction`. Among several blanks, the cursor says which token.
    fn steer(&mut self, direction: Direction, context: &mut Context) {
        if self.game.position().blanks().count() == 1 {
            self.round.cursor = None;
        }
        let chosen = self.held_cell().or(self.round.cursor);
        let is_meant = |slide: &Slide| chosen.is_none_or(|cell| cell == slide.from);
        if let Some(slide) = self.game.slides_towards(direction).into_iter().find(is_meant) {
            self.take_over(context, |game| game.play(&[slide]));
        }
    }

    /// The cell of the token that is picked and waits for its blank.
    fn held_cell(&self) -> Option<Cell> {
        Some(self.held.first()?.last()?.from)
    }

    /// The cells that `Next` goes round: the held token's blanks, or else the tokens that can move.
    fn choices(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.held.iter().map(|run| run[0].to).collect();
        if cells.is_empty() {
            cells.extend(self.game.slides().map(|slide| slide.from));
        }
        cells.sort_unstable();
        cells
    }

    fn pick(&mut self, cell: Cell, context: &mut Context) {
        let into_cell = self.held.drain(..).find(|run| run[0].to == cell);
        let runs = into_cell.map_or_else(|| self.game.runs_from(cell), |run| vec![run]);
        match runs.as_slice() {
            [] => {}
            [run] => self.take_over(context, |game| game.play(run)),
            [first, ..] => {
                self.round.autoplay.stop();
                self.round.move_cursor(Some(first[0].to));
                self.held = runs;
            }
        }
    }

    fn retry(&mut self, context: &Context) {
        self.game = SlideGame::new(&context.puzzle, self.game.start().clone());
        self.held.clear();
        self.round.restart(context.now);
        if let Ok(adviser) = &mut self.adviser {
            adviser.restart(&self.game);
        }
    }

    /// Another game of the same kind, in the place of this one.
    fn reshuffle(&mut self, context: &mut Context) -> Option<Destination> {
        let next = match self.round.origin.level() {
            Some(level) => Destination::Level(level),
            None => context.shuffle().map_err(|error| self.complain(error.to_string())).ok()?,
        };
        self.round.abandon(context);
        Some(next)
    }

    /// Where a winner goes next.
    fn onward(&mut self, context: &mut Context) -> Option<Destination> {
        let Some(result) = self.level_result(context) else { return self.reshuffle(context) };
        if !result.is_passed {
            self.retry(context);
            return None;
        }
        Some(if result.is_last {
            Destination::Levels
        } else {
            Destination::Level(result.level + 1)
        })
    }

    /// Lets go of whatever is in hand, or with nothing in hand leaves the scene.
    fn back(&mut self, context: &Context) -> Option<Destination> {
        // While the cursor is shown, directions move only the token under it.
        let cursor_binds = self.round.cursor.is_some() && has_directions(context);
        if self.held.is_empty() && !self.round.autoplay.is_on() && !cursor_binds {
            let is_level = self.round.origin.level().is_some();
            return Some(if is_level { Destination::Levels } else { Destination::Outside });
        }
        self.round.move_cursor(self.held_cell());
        self.round.autoplay.stop();
        self.held.clear();
        None
    }

    /// Makes the solution's next move, if one is known and due.
    fn autoplay(&mut self, context: &mut Context) {
        let Ok(adviser) = &self.adviser else { return self.round.autoplay.stop() };
        let is_ready =
            self.round.autoplay.has_begun() || adviser.is_settled(&self.game, context.now);
        match adviser.present().next() {
            Some(slide) if is_ready && self.round.autoplay.take_turn(context.now) => {
                self.play(context, |game| game.play(&[slide]));
            }
            // The hint tells the player that no solution was found.
            None if !self.is_searching(context) => self.round.ask_help(Command::Hint),
            _ => {}
        }
    }

    /// Whether anything on show needs a solution of the present position.
    fn wants_solution(&self, context: &Context) -> bool {
        let Round { autoplay, wants_hint, .. } = &self.round;
        (context.shows_minimum || *wants_hint || autoplay.is_on()) && !autoplay.outruns_searches()
    }

    fn is_searching(&self, context: &Context) -> bool {
        !self.queries(context).is_empty()
    }
}

/// Whether directions move tokens, rather than the cursor.
fn has_directions(context: &Context) -> bool {
    context.puzzle.board().geometry().directions().next().is_some()
}

impl Scene for Sliding {
    fn handle(&mut self, command: Command, context: &mut Context) -> Option<Destination> {
        use Command::*;
        if std::mem::take(&mut self.shows_goal) {
            return None;
        }
        match command {
            Back => return self.back(context),
            Levels => return Some(Destination::Levels),
            Shuffle => return self.reshuffle(context),
            Retry => self.retry(context),
            ShowGoal => self.shows_goal = true,
            ToggleMinimum => context.shows_minimum = !context.shows_minimum,
            Confirm if self.game.is_won() => return self.onward(context),
            _ if self.game.is_won() => {}
            Undo => self.take_over(context, SlideGame::undo),
            Redo => self.take_over(context, SlideGame::redo),
            Hint | Autoplay | Step | Faster | Slower => self.round.ask_help(command),
            Go(direction) if has_directions(context) => self.steer(direction, context),
            _ => {
                let cell = self.round.point(command, context.puzzle.board(), &self.choices())?;
                self.pick(cell, context);
            }
        }
        None
    }

    fn tick(&mut self, context: &mut Context) {
        let is_wanted = self.wants_solution(context);
        if let Ok(adviser) = &mut self.adviser {
            adviser.tick(context.now, is_wanted);
        }
        if self.is_moving() {
            self.autoplay(context);
        }
        if self.round.is_due_to_save(context.now) {
            self.flush(context);
        }
    }

    fn queries(&self, context: &Context) -> Vec<Query> {
        let Ok(adviser) = &self.adviser else { return Vec::new() };
        adviser.queries(&self.game, self.wants_solution(context))
    }

    fn learn(&mut self, query: &Query, finding: Finding, _: &mut Context) -> Option<Destination> {
        if let (Query::Solution { position, .. }, Finding::Solution(estimate)) = (query, finding) {
            self.adviser.as_mut().ok()?.learn(&self.game, position, estimate);
        }
        None
    }

    fn frame(&self, context: &Context) -> Frame {
        self.display(context)
    }

    fn complain(&mut self, clause: String) {
        self.round.note = Some(Message::Trouble(clause));
    }

    fn is_moving(&self) -> bool {
        self.round.autoplay.is_moving()
    }

    fn flush(&mut self, context: &mut Context) {
        if !self.game.is_won() {
            self.round.save(SavedMoves::of_sliding(&context.puzzle, &self.game), context);
        }
    }
}
