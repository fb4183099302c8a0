//! What a sliding game and a tour share: the cursor, the timer, help received, and saving.

use std::time::Duration;

use super::autoplay::Autoplay;
use super::context::Context;
use super::save::{Origin, SavedGame, SavedMoves, Score};
use super::{CellView, Command, Frame, GameFrame, Message, Minimum, Played, Victory};
use crate::board::{Board, Cell};

/// A burst of moves is saved no more often than this.
const SAVE_EVERY: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, Default)]
struct Timer {
    /// What it showed when it last stopped.
    banked: Duration,
    running_since: Option<Duration>,
}

impl Timer {
    fn read(self, now: Duration) -> Duration {
        self.banked + self.running_since.map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    fn millis(self, now: Duration) -> u64 {
        self.read(now).as_millis().try_into().unwrap_or(u64::MAX)
    }
}

/// One game from its deal to its end: everything about it but its rules.
#[derive(Debug)]
pub(super) struct Round {
    pub(super) origin: Origin,
    /// Hidden until the keyboard needs it.
    pub(super) cursor: Option<Cell>,
    pub(super) autoplay: Autoplay,
    pub(super) wants_hint: bool,
    pub(super) is_hinted: bool,
    /// Something to say until the next move.
    pub(super) note: Option<Message>,
    timer: Timer,
    /// The player's best as it stood before the victory.
    earlier_best: Option<Score>,
    /// This game's entry in the save, and when it was last written.
    saved: Option<SavedGame>,
    saved_at: Option<Duration>,
    is_unsaved: bool,
}

impl Round {
    pub(super) fn new(origin: Origin, saved: Option<SavedGame>) -> Self {
        let millis = saved.as_ref().map_or(0, |saved| saved.millis);
        Self {
            origin,
            cursor: None,
            autoplay: Autoplay::new(),
            wants_hint: false,
            is_hinted: saved.as_ref().is_some_and(|saved| saved.hinted),
            note: saved.as_ref().is_some_and(SavedGame::has_moves).then_some(Message::Resumed),
            timer: Timer { banked: Duration::from_millis(millis), running_since: None },
            earlier_best: None,
            saved,
            saved_at: None,
            is_unsaved: true,
        }
    }

    /// Notes a change on the board. The timer starts with the first.
    pub(super) fn moved(&mut self, now: Duration) {
        self.timer.running_since.get_or_insert(now);
        self.note = None;
        self.wants_hint = false;
        self.is_unsaved = true;
    }

    /// Notes a return to the start. Help received is not forgotten.
    pub(super) fn restart(&mut self, now: Duration) {
        self.moved(now);
        self.autoplay.stop();
        self.timer = Timer::default();
    }

    /// Handles the commands that ask for help.
    pub(super) fn ask_help(&mut self, command: Command) {
        self.autoplay.handle(command);
        if command == Command::Hint {
            self.autoplay.stop();
            self.wants_hint = true;
        }
        if self.wants_hint || self.autoplay.is_on() {
            self.note = None;
            self.is_hinted = true;
            self.is_unsaved = true;
        }
    }

    /// Handles the commands that point at cells, and returns the cell picked, if one is. `Next` and
    /// `Previous` go round `choices`, which are in reading order, and directions go anywhere.
    pub(super) fn point(
        &mut self,
        command: Command,
        board: &Board,
        choices: &[Cell],
    ) -> Option<Cell> {
        let (first, last) = (choices.first().copied(), choices.last().copied());
        let mut choices = choices.iter().copied();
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
        self.cursor = None;
        self.autoplay.stop();
        let score = Score { moves, millis: self.timer.millis(context.now) };
        self.earlier_best = context.record().best(self.origin);
        context.save.add_victory(self.origin, score, self.is_hinted);
    }

    /// Stops the timer, and takes the game out of the save.
    pub(super) fn abandon(&mut self, context: &mut Context) {
        context.save.replace_game(self.saved.take().as_ref(), None);
        self.timer = Timer { banked: self.timer.read(context.now), running_since: None };
        self.is_unsaved = false;
    }

    /// Whether the game has changed, and was not saved just now.
    pub(super) fn is_due_to_save(&self, now: Duration) -> bool {
        self.is_unsaved && self.saved_at.is_none_or(|then| now.saturating_sub(then) >= SAVE_EVERY)
    }

    /// Saves an unfinished game, if it or its timer has changed.
    pub(super) fn save(&mut self, played: SavedMoves, context: &mut Context) {
        if !std::mem::take(&mut self.is_unsaved) && self.timer.running_since.is_none() {
            return;
        }
        let millis = self.timer.millis(context.now);
        let game = SavedGame { origin: self.origin, played, millis, hinted: self.is_hinted };
        let old = self.saved.replace(game.clone());
        context.save.replace_game(old.as_ref(), Some(game));
        self.saved_at = Some(context.now);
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
        Victory { shortest: None, is_closed: false, best, is_new_best, level: None }
    }

    pub(super) fn frame(
        &self,
        cells: Vec<CellView>,
        played: Played,
        minimum: Option<Minimum>,
        message: Message,
        context: &Context,
    ) -> Frame {
        Frame::Game(Box::new(GameFrame {
            cells,
            played,
            cursor: self.cursor,
            level: self.origin.level(),
            campaign_length: context.campaign.length(),
            minimum,
            time: self.timer.read(context.now),
            is_hinted: self.is_hinted,
            message,
        }))
    }
}
