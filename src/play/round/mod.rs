//! What all the games share: the cursor, the timer, help received, and saving.

mod autoplay;
mod timer;

use std::time::Duration;

use autoplay::Autoplay;
use timer::Timer;

use super::campaign::Terms;
use super::context::{Context, Deal, Destination};
use super::save::{DealtTask, Origin, SavedGame, SavedMoves, Score, StartHash};
use super::{CellView, Command, GameFrame, LevelResult, Message, Played, Victory};
use crate::board::{Board, Cell};

/// A burst of moves is saved no more often than this.
const SAVE_EVERY: Duration = Duration::from_millis(300);

/// One game from its deal to its end: everything about it but its rules.
#[derive(Debug)]
pub(super) struct Round {
    pub(super) origin: Origin,
    task: Option<DealtTask>,
    /// Names its start in the save's list of those on which help was taken.
    start: Option<StartHash>,
    /// Hidden until the keyboard needs it.
    pub(super) cursor: Option<Cell>,
    pub(super) autoplay: Autoplay,
    pub(super) wants_hint: bool,
    pub(super) is_hinted: bool,
    pub(super) is_won: bool,
    /// Something to say until the next move.
    pub(super) note: Option<Message>,
    timer: Timer,
    /// The player's best as it stood before the victory.
    earlier_best: Option<Score>,
    /// What the victory did for the campaign.
    result: Option<LevelResult>,
    /// This game's entry in the save, and when it was last written.
    saved: Option<SavedGame>,
    saved_at: Option<Duration>,
    is_unsaved: bool,
}

impl Round {
    pub(super) fn new(Deal { origin, task, saved }: Deal, context: &Context) -> Self {
        let note = match &saved {
            Some(saved) if saved.has_moves() => Some(Message::Resumed),
            _ => context.last_wiped(origin).map(|_| Message::Replaced),
        };
        // Starting a day again does not set its timer back, since the time is shared with others.
        let wiped_day = context.last_wiped(origin).filter(|_| context.campaign.is_daily());
        let under_way =
            saved.as_ref().or(wiped_day).filter(|saved| saved.has_moves() || saved.millis > 0);
        Self {
            origin,
            task,
            start: None,
            cursor: None,
            autoplay: Autoplay::new(),
            wants_hint: false,
            is_hinted: saved.as_ref().is_some_and(|saved| saved.hinted),
            is_won: false,
            note,
            timer: under_way.map_or_else(Timer::default, |saved| Timer::resumed(saved.millis)),
            earlier_best: None,
            result: None,
            saved,
            saved_at: None,
            is_unsaved: true,
        }
    }

    pub(super) fn task(&self) -> Option<&DealtTask> {
        self.task.as_ref()
    }

    /// What it must do, if it is a level.
    pub(super) fn terms(&self, context: &Context) -> Option<Terms> {
        context.campaign.terms(self.origin, self.task())
    }

    /// This game's entry in the save, if it has one.
    pub(super) fn saved(&self) -> Option<&SavedGame> {
        self.saved.as_ref()
    }

    /// Whether the player has done no more than look at it.
    pub(super) fn is_untouched(&self) -> bool {
        !self.is_won && !self.is_hinted && !self.timer.is_running()
    }

    /// Tells the timer that the board shows.
    pub(super) fn keep_time(&mut self, now: Duration) {
        self.timer.keep_time(now);
    }

    /// Notes a change on the board. The timer starts with the first.
    pub(super) fn moved(&mut self, now: Duration) {
        self.timer.start(now);
        self.note = None;
        self.wants_hint = false;
        self.is_unsaved = true;
    }

    /// Says where the game starts from. Help that was taken on that start counts for this game too.
    pub(super) fn set_start(&mut self, start: StartHash, context: &mut Context) {
        self.is_hinted |= context.save.was_helped(&start);
        self.start = Some(start);
        if self.is_hinted {
            self.remember_help(context);
        }
    }

    /// Has later games from the same start count as helped.
    pub(super) fn remember_help(&self, context: &mut Context) {
        self.start.iter().for_each(|start| context.save.add_help(start));
    }

    /// Handles the commands that ask for help.
    pub(super) fn ask_help(&mut self, command: Command, context: &mut Context) {
        self.autoplay.handle(command);
        if command == Command::Hint {
            self.autoplay.stop();
            self.wants_hint = true;
        }
        if self.wants_hint || self.autoplay.is_on() {
            self.note = None;
            self.is_hinted = true;
            self.is_unsaved = true;
            self.remember_help(context);
        }
    }

    /// Handles the commands that point at cells, and returns the cell picked, if one is. `Next` and
    /// `Previous` go round `choices`, which are in reading order, and directions go anywhere: at
    /// first from `home`, if there is one.
    pub(super) fn point(
        &mut self,
        command: Command,
        board: &Board,
        choices: &[Cell],
        home: Option<Cell>,
    ) -> Option<Cell> {
        let (first, last) = (choices.first().copied(), choices.last().copied());
        let mut choices = choices.iter().copied();
        if let Command::Go(_) = command {
            self.cursor = self.cursor.or(home);
        }
        let next = match (command, self.cursor) {
            (Command::Pick(cell), _) => {
                self.cursor = None;
                return Some(cell).filter(|cell| cell.index() < board.len());
            }
            (Command::HideCursor, _) => {
                self.cursor = None;
                return None;
            }
            (Command::Confirm, Some(cursor)) => return Some(cursor),
            (Command::Go(direction), Some(cursor)) => board.geometry().nearest(cursor, direction),
            (Command::Go(_) | Command::Confirm | Command::Next, None) => first,
            (Command::Previous, None) => last,
            (Command::Next, Some(cursor)) => choices.find(|&cell| cell > cursor).or(first),
            (Command::Previous, Some(cursor)) => choices.rfind(|&cell| cell < cursor).or(last),
            _ => None,
        };
        self.cursor = next.or(self.cursor);
        None
    }

    /// Moves the cursor, if it is shown.
    pub(super) fn move_cursor(&mut self, cell: Option<Cell>) {
        self.cursor = self.cursor.and(cell);
    }

    /// Ends the game, and enters it in the record.
    pub(super) fn win(&mut self, moves: usize, context: &mut Context) {
        self.abandon(context);
        self.is_won = true;
        self.cursor = None;
        self.autoplay.stop();
        let terms = self.terms(context);
        self.result = terms.and_then(|terms| {
            context.campaign.enter(terms, moves, self.is_hinted, context.save.record_mut())
        });
        self.earlier_best = context.record().best(self.origin);
        // A puzzle that its level has since replaced with a longer or shorter one sets no best there.
        let is_current =
            terms.is_none_or(|own| own.par == context.campaign.terms_of(own.level).par);
        let score = Score { moves, millis: self.timer.millis(context.now) };
        context.save.add_victory(self.origin, is_current.then_some(score), self.is_hinted);
        context.win_day(self.origin, score, self.is_hinted);
    }

    /// Where a winner goes on to, if the victory has passed a level.
    pub(super) fn onward(&self) -> Option<Destination> {
        let result = self.result.filter(|result| result.is_passed)?;
        Some(result.next_level().map_or(Destination::Levels, Destination::Level))
    }

    /// Whether it is a level that was solved, but in too many moves.
    pub(super) fn has_failed(&self) -> bool {
        self.result.is_some_and(|result| !result.is_passed)
    }

    /// Where backing out of the game leads.
    pub(super) fn exit(&self, context: &Context) -> Destination {
        self.terms(context).map_or(Destination::Outside, |_| Destination::Levels)
    }

    /// The deal of the same game again. A shuffle that has been played on is then a replay.
    pub(super) fn again(&self) -> Deal {
        let is_replay = self.origin == Origin::Shuffle && (self.is_won || self.timer.is_running());
        let origin = if is_replay { Origin::Replay } else { self.origin };
        Deal { origin, task: self.task.clone(), saved: None }
    }

    /// As [`Self::win`], for a tour that began on `start`.
    pub(super) fn win_tour(&mut self, start: Cell, context: &mut Context) {
        self.win(context.puzzle.board().len(), context);
        if self.origin == Origin::Start {
            context.save.record_mut().add_tour(start.index(), !self.is_hinted);
        }
    }

    /// Ends the game for another to take its place. If it is unfinished and has moves, it can be
    /// [brought back](Self::bring_back).
    pub(super) fn wipe(&mut self, played: SavedMoves, context: &mut Context) {
        let game = SavedGame { wiped: true, ..self.entry(played, context.now) };
        self.abandon(context);
        if game.has_moves() && !self.is_won {
            context.save.replace_game(None, Some(game));
        }
    }

    /// Where `command` leads from a tour, if it leads away from this one.
    pub(super) fn leave_tour(
        &mut self,
        command: Command,
        played: impl FnOnce() -> SavedMoves,
        context: &mut Context,
    ) -> Option<Destination> {
        let (level, again) =
            (context.campaign.level_of(self.origin), Destination::Tour(Box::new(self.again())));
        match command {
            Command::Levels if context.has_levels() => Some(Destination::Levels),
            Command::Confirm if self.is_won => Some(self.onward().unwrap_or(again)),
            Command::Shuffle | Command::Retry => {
                self.wipe(played(), context);
                Some(
                    level.filter(|_| command == Command::Shuffle).map_or(again, Destination::Level),
                )
            }
            _ => None,
        }
    }

    /// Gives up this game, in which nothing is `played`, for the one that was wiped last.
    pub(super) fn bring_back(
        &mut self,
        played: &SavedMoves,
        context: &mut Context,
    ) -> Option<Destination> {
        let wiped = context.last_wiped(self.origin)?.clone();
        let is_same_puzzle = wiped.played.has_same_start(played) && wiped.task == self.task;
        let hinted = wiped.hinted || (self.is_hinted && is_same_puzzle);
        let game = SavedGame { wiped: false, hinted, ..wiped.clone() };
        let destination = context.take_up(&game)?;
        self.abandon(context);
        context.save.replace_game(Some(&wiped), Some(game));
        Some(destination)
    }

    /// Stops the timer, and takes the game out of the save.
    fn abandon(&mut self, context: &mut Context) {
        context.save.replace_game(self.saved.take().as_ref(), None);
        self.timer.stop(context.now);
        self.is_unsaved = false;
    }

    /// Whether the game has changed, and was not saved just now.
    pub(super) fn is_due_to_save(&self, now: Duration) -> bool {
        self.is_unsaved && self.saved_at.is_none_or(|then| now.saturating_sub(then) >= SAVE_EVERY)
    }

    /// Saves an unfinished game, if it or its timer has changed.
    pub(super) fn save(&mut self, played: SavedMoves, context: &mut Context) {
        // A running timer alone must not bring back a game that another window has played on or won.
        let is_in_save = self.saved.as_ref().is_some_and(|saved| context.save.holds(saved));
        let has_new_time = self.timer.is_running() && is_in_save;
        if !std::mem::take(&mut self.is_unsaved) && !has_new_time {
            return;
        }
        let game = self.entry(played, context.now);
        let old = self.saved.replace(game.clone());
        context.save.replace_game(old.as_ref(), Some(game));
        self.saved_at = Some(context.now);
    }

    fn entry(&self, played: SavedMoves, now: Duration) -> SavedGame {
        SavedGame {
            origin: self.origin,
            task: self.task.clone(),
            played,
            millis: self.timer.millis(now),
            hinted: self.is_hinted,
            wiped: false,
        }
    }

    /// What there is to say before a game's own message.
    pub(super) fn message(&self) -> Option<Message> {
        self.note.clone().or_else(|| self.autoplay.message())
    }

    /// What every victory in so many `moves` tells. A game adds what it knows.
    pub(super) fn victory(&self, moves: usize, context: &Context) -> Victory {
        let best = context.record().best(self.origin);
        let millis = self.timer.millis(context.now);
        // Another window may have done better still, so the figure must also be the one that
        // stands.
        let is_new_best = !self.is_hinted
            && self.earlier_best.zip(best).is_some_and(|(earlier, best)| {
                (moves < earlier.moves && moves == best.moves)
                    || (millis < earlier.millis && millis == best.millis)
            });
        let recent = if self.origin == Origin::Shuffle {
            context.record().recent.averages()
        } else {
            Vec::new()
        };
        Victory {
            shortest: None,
            is_closed: false,
            best,
            is_new_best,
            is_replay: self.origin == Origin::Replay,
            recent,
            is_copied: false,
            level: self.result,
        }
    }

    /// What every game's frame has. A game adds what is its own.
    pub(super) fn frame(
        &self,
        cells: Vec<CellView>,
        played: Played,
        message: Message,
        has_moves: bool,
        context: &Context,
    ) -> GameFrame {
        let level = context.campaign.level_of(self.origin);
        GameFrame {
            puzzle: context.campaign.own_puzzle(self.origin).map(|(index, _)| index),
            cells,
            moves: played.count(),
            played,
            slides: Vec::new(),
            route: Vec::new(),
            pushes: Vec::new(),
            line: Vec::new(),
            pencil: None,
            can_undo: !self.is_won && (has_moves || context.last_wiped(self.origin).is_some()),
            can_redo: false,
            cursor: self.cursor,
            level,
            campaign_length: context.campaign.length().filter(|&last: &usize| level <= Some(last)),
            par: self.terms(context).and_then(|terms| Some(terms.par?.moves)),
            minimum: None,
            time: self.timer.read(context.now),
            is_hinted: self.is_hinted,
            message,
        }
    }
}
