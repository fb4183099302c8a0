//! The scene of the sliding game: what each command does.

mod adviser;
mod display;
mod help;
mod review;

use adviser::Adviser;
use help::HintRequest;
use review::Reviewer;

use super::campaign::Terms;
use super::context::{Context, Deal, Destination};
use super::round::Round;
use super::rules::{Choice, Run, SlideGame};
use super::save::{Origin, SavedMoves, StartHash};
use super::scene::Scene;
use super::search::{Estimate, Finding, Query};
use super::{Command, Frame, Message};
use crate::board::{Cell, Direction};
use crate::puzzle::Unsolvable;
use crate::slide::Slide;

#[derive(Debug)]
pub(super) struct Sliding {
    round: Round,
    game: SlideGame,
    /// There is none if the goal cannot be reached.
    adviser: Option<Adviser>,
    /// Why it cannot, which for blocks takes too long to work out for each frame.
    unsolvable: Option<Unsolvable>,
    /// What it must do, if it is a level.
    terms: Option<Terms>,
    hint_request: HintRequest,
    /// Whether the player is part of the way through a hinted drag that was proven the best.
    is_in_proven_drag: bool,
    /// The choices of a token that was picked and could fill several blanks, one for each blank.
    held: Vec<Choice>,
    /// Which cell of the block under the cursor was pointed at, counting from its first.
    grip: usize,
    shows_goal: bool,
    reviewer: Reviewer,
    is_copied: bool,
}

impl Sliding {
    /// `known` is about the start of `game`.
    pub(super) fn new(deal: Deal, game: SlideGame, known: Estimate, context: &mut Context) -> Self {
        let mut round = Round::new(deal, context);
        round.set_start(StartHash::of_position(&context.puzzle, game.start()), context);
        // For blocks the check lists many positions, so it is left out for a start that was dealt or solved.
        let is_doubtful =
            matches!(round.origin, Origin::Start | Origin::Position) && known.most().is_none();
        let is_checked = is_doubtful || !context.puzzle.has_blocks();
        let unsolvable = is_checked.then(|| context.puzzle.unsolvable(game.position())).flatten();
        Self {
            terms: round.terms(context),
            round,
            adviser: unsolvable.is_none().then(|| Adviser::new(&game, known)),
            unsolvable,
            game,
            hint_request: HintRequest::None,
            is_in_proven_drag: false,
            held: Vec::new(),
            grip: 0,
            shows_goal: false,
            reviewer: Reviewer::default(),
            is_copied: false,
        }
    }

    fn played(&self, context: &Context) -> SavedMoves {
        SavedMoves::of_sliding(&context.puzzle, &self.game)
    }

    /// Makes the slides that `change` makes.
    fn play(&mut self, context: &mut Context, change: impl FnOnce(&mut SlideGame) -> Run) {
        let hinted = self.hinted_move().filter(|_| self.game.is_dragged()).unwrap_or_default();
        let slides = change(&mut self.game);
        let Some(last) = slides.last() else { return };
        self.held.clear();
        self.hint_request = HintRequest::None;
        self.round.moved(context.now);
        // The hint of a drag stays for as long as the player is following it.
        self.round.wants_hint = hinted.len() > slides.len() && hinted.starts_with(&slides);
        self.is_in_proven_drag = self.round.wants_hint && self.is_hint_proven();
        self.round.move_cursor(Some(last.to));
        // The reason may name tokens by where they stand. That of blocks holds wherever they go.
        if self.unsolvable.is_some() && !context.puzzle.has_blocks() {
            self.unsolvable = context.puzzle.unsolvable(self.game.position());
        }
        if let Some(adviser) = &mut self.adviser {
            adviser.follow(&self.game, &slides);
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
        if self.game.is_dragged() {
            return self.steer_dragged(direction, context);
        } else if self.game.position().blanks().count() == 1 {
            self.round.cursor = None;
        }
        let chosen = self.held_cell().or(self.round.cursor);
        let is_meant = |slide: &Slide| chosen.is_none_or(|cell| cell == slide.from);
        if let Some(slide) = self.game.slides_towards(direction).into_iter().find(is_meant) {
            self.take_over(context, |game| game.play(&[slide]));
        }
    }

    /// Sends the token under the cursor in `direction`. With no cursor, a hinted token goes. Otherwise the cursor
    /// appears on a token which can go that way, and the token goes if no other could.
    fn steer_dragged(&mut self, direction: Direction, context: &mut Context) {
        let chosen = self.held_cell().or(self.round.cursor).or(self.hint().map(|hint| hint.from));
        let able = self.game.slides_towards(direction);
        self.round.cursor = chosen.or(able.first().map(|slide| slide.from));
        let meant = self.round.cursor.filter(|_| chosen.is_some() || able.len() == 1);
        if let Some(run) = meant.and_then(|cell| self.game.push(cell, direction)) {
            self.take_over(context, |game| game.play(&run));
        }
    }

    /// The cell of the token that is picked and waits for its blank.
    fn held_cell(&self) -> Option<Cell> {
        Some(self.game.leading_slide(&self.held.first()?.run)?.from)
    }

    /// The cells that `Next` goes round: the held token's blanks, or else the tokens that can move.
    fn choices(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.held.iter().map(|choice| choice.target).collect();
        if cells.is_empty() {
            cells.extend(self.game.slides().map(|slide| slide.from));
        }
        cells.sort_unstable();
        cells
    }

    fn pick(&mut self, cell: Cell, context: &mut Context) {
        let into_cell = self.held.drain(..).find(|choice| choice.target == cell);
        let choices = into_cell.map_or_else(|| self.game.choices_from(cell), |choice| vec![choice]);
        let Some(first) = choices.first() else { return };
        if choices.iter().all(|choice| choice.run == first.run) {
            self.take_over(context, |game| game.play(&first.run));
        } else {
            self.round.autoplay.stop();
            self.round.move_cursor(Some(first.target));
            self.held = choices;
        }
    }

    /// Moves the token on `from` into the blank that it was dropped `on`, or else in `direction`.
    fn drop(
        &mut self,
        from: Cell,
        on: Option<Cell>,
        direction: Option<Direction>,
        context: &mut Context,
    ) {
        if from.index() >= context.puzzle.board().len() {
            return;
        }
        let onto =
            self.game.choices_from(from).into_iter().find(|choice| Some(choice.target) == on);
        if let Some(run) =
            onto.map(|choice| choice.run).or_else(|| self.game.push(from, direction?))
        {
            self.drag(&run, context);
        }
    }

    /// Puts the cursor on the token that covers `cell`.
    fn point_at(&mut self, cell: Cell) {
        let cells = self.game.cells_with(cell);
        self.held.clear();
        self.grip = cells.iter().position(|&own| own == cell).unwrap_or(0);
        self.round.cursor = Some(cells[0]);
    }

    /// Drags the token under the cursor towards `aim`.
    fn trace(&mut self, aim: Cell, context: &mut Context) {
        let gripped = |cursor: Cell| self.game.cells_with(cursor).get(self.grip).copied();
        let cell = self.round.cursor.and_then(gripped);
        if let Some(run) = cell.and_then(|cell| self.game.route_towards(cell, aim)) {
            self.take_over(context, |game| game.play(&run));
        }
    }

    /// Makes `run` for a pointer, which needs no cursor.
    fn drag(&mut self, run: &[Slide], context: &mut Context) {
        self.round.cursor = None;
        self.take_over(context, |game| game.play(run));
    }

    /// The same position again, in the place of this game.
    fn retry(&mut self, context: &mut Context) -> Destination {
        let again = self.round.again();
        self.round.wipe(self.played(context), context);
        let known =
            self.adviser.as_ref().map_or_else(Estimate::default, |adviser| adviser.start().clone());
        context.deal_knowing(self.game.start().clone(), again, known)
    }

    /// Another game of the same kind, in the place of this one.
    fn reshuffle(&mut self, context: &mut Context) -> Option<Destination> {
        let next = match context.campaign.level_of(self.round.origin) {
            Some(level) if context.can_deal(level) => Destination::Level(level),
            Some(_) => return Some(self.retry(context)),
            None => context.shuffle().map_err(|error| self.complain(error.to_string())).ok()?,
        };
        self.round.wipe(self.played(context), context);
        Some(next)
    }

    /// Where a winner goes next.
    fn onward(&mut self, context: &mut Context) -> Option<Destination> {
        if self.round.has_failed() {
            return Some(self.retry(context));
        }
        self.round.onward().or_else(|| self.reshuffle(context))
    }

    /// Lets go of whatever is in hand, or with nothing in hand leaves the scene.
    fn back(&mut self, context: &Context) -> Option<Destination> {
        // While the cursor is shown, directions move only the token under it.
        let cursor_binds = self.round.cursor.is_some() && has_directions(context);
        if self.held.is_empty() && !self.round.autoplay.is_on() && !cursor_binds {
            return Some(self.round.exit(context));
        }
        self.round.move_cursor(self.held_cell());
        self.round.autoplay.stop();
        self.held.clear();
        None
    }
}

/// Whether directions move tokens, rather than the cursor.
fn has_directions(context: &Context) -> bool {
    context.puzzle.board().geometry().directions().next().is_some()
}

impl Scene for Sliding {
    fn handle(&mut self, command: Command, context: &mut Context) -> Option<Destination> {
        use Command::*;
        // The tokens are out of sight behind the goal, so a player who aims at one only wants them back.
        let only_hides_goal = matches!(
            command,
            ShowGoal | Back | Confirm | Pick(_) | Drop { .. } | PointAt(_) | Trace(_)
        );
        if std::mem::take(&mut self.shows_goal) && only_hides_goal {
            return None;
        }
        self.is_copied = command == Copy;
        match command {
            _ if self.game.is_won() && self.reviewer.handle(command) => {}
            Back => return self.back(context),
            Levels => return Some(Destination::Levels),
            Shuffle => return self.reshuffle(context),
            Retry => return Some(self.retry(context)),
            ShowGoal => self.shows_goal = true,
            ToggleMinimum => context.shows_minimum = !context.shows_minimum,
            Confirm if self.game.is_won() => return self.onward(context),
            _ if self.game.is_won() => {}
            Undo | Erase if self.game.runs().is_empty() => {
                return self.round.bring_back(&self.played(context), context);
            }
            Undo | Erase => self.take_over(context, SlideGame::undo),
            Redo => self.take_over(context, SlideGame::redo),
            Hint => self.request_hint(context),
            Autoplay | Step | Faster | Slower => self.give_help(command, context),
            Drop { from, on, direction } => self.drop(from, on, direction, context),
            Command::Slide(slide) => self.drag(&self.game.run_led_by(slide)?, context),
            PointAt(cell) | Trace(cell) if cell.index() >= context.puzzle.board().len() => {}
            PointAt(cell) => self.point_at(cell),
            Trace(cell) if self.game.is_dragged() => self.trace(cell, context),
            Go(direction) if has_directions(context) => {
                self.steer(context.letters.turn(direction), context)
            }
            _ => {
                let cell =
                    self.round.point(command, context.puzzle.board(), &self.choices(), None)?;
                self.pick(cell, context);
            }
        }
        None
    }

    fn tick(&mut self, context: &mut Context) {
        let is_wanted = self.wants_solution(context);
        if let Some(adviser) = &mut self.adviser {
            adviser.tick(context.now, is_wanted);
        }
        if self.is_moving() {
            self.autoplay(context);
        }
    }

    fn queries(&self, context: &Context) -> Vec<Query> {
        let Some(adviser) = &self.adviser else { return Vec::new() };
        let mut queries = adviser.queries(&self.game, self.wants_solution(context));
        queries.extend(self.reviewer.query(&self.game));
        queries
    }

    fn learn(
        &mut self,
        query: &Query,
        finding: Finding,
        context: &mut Context,
    ) -> Option<Destination> {
        match (query, finding) {
            (Query::Solution { position, .. }, Finding::Solution(estimate)) => {
                let hint = self.hint();
                self.adviser.as_mut()?.learn(&self.game, position, estimate);
                if self.hint() != hint {
                    self.point_at_hint();
                }
                self.answer_hint_request(context);
            }
            (_, Finding::Review(review)) => {
                // It shows better moves, which are help to the next try.
                if !review.losses.is_empty() {
                    self.round.remember_help(context);
                }
                self.reviewer.learn(review);
            }
            _ => {}
        }
        None
    }

    fn frame(&self, context: &Context) -> Frame {
        self.display(context)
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

    fn transcript(&self, context: &Context) -> Option<String> {
        let (puzzle, slides) = (&context.puzzle, self.game.runs().concat());
        let moves = puzzle.write_briefly(self.game.start(), &slides, context.letters);
        self.game
            .is_won()
            .then(|| format!("{}\n{moves}\n", puzzle.write_position(self.game.start())))
    }

    fn is_steered(&self) -> bool {
        true
    }

    fn can_steer(&self, direction: Direction, context: &Context) -> bool {
        let direction = context.letters.turn(direction);
        match self.held_cell().or(self.round.cursor).filter(|_| self.game.is_dragged()) {
            Some(chosen) => self.game.push(chosen, direction).is_some(),
            None => !self.game.slides_towards(direction).is_empty(),
        }
    }

    fn flush(&mut self, context: &mut Context) {
        if !self.game.is_won() {
            self.round.save(self.played(context), context);
        }
    }
}
