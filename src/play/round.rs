//! What all the games share: the cursor, the timer, help received, and saving.

use std::time::Duration;

use super::autoplay::Autoplay;
use super::context::{Context, Destination};
use super::save::{Origin, SavedGame, SavedMoves, Score};
use super::{CellView, Command, GameFrame, LevelResult, Message, Played, Victory};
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
    pub(super) is_won: bool,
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
    pub(super) fn new(origin: Origin, saved: Option<SavedGame>, context: &Context) -> Self {
        let note = match &saved {
            Some(saved) if saved.has_moves() => Some(Message::Resumed),
            _ => (!context.wiped.is_empty()).then_some(Message::Replaced),
        };
        let millis = saved.as_ref().map_or(0, |saved| saved.millis);
        Self {
            origin,
            cursor: None,
            autoplay: Autoplay::new(),
            wants_hint: false,
            is_hinted: saved.as_ref().is_some_and(|saved| saved.hinted),
            is_won: false,
            note,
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

    /// This game's entry in the save, if it has one.
    pub(super) fn saved(&self) -> Option<&SavedGame> {
        self.saved.as_ref()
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
        context.wiped.clear();
        self.is_won = true;
        self.cursor = None;
        self.autoplay.stop();
        let score = Score { moves, millis: self.timer.millis(context.now) };
        self.earlier_best = context.record().best(self.origin);
        context.save.add_victory(self.origin, score, self.is_hinted);
        if let Some(result) = self.level_result(moves, context) {
            context.campaign.enter(result, self.is_hinted, context.save.record_mut());
        }
    }

    /// What a victory in so many `moves` does for the campaign.
    pub(super) fn level_result(&self, moves: usize, context: &Context) -> Option<LevelResult> {
        context.campaign.result(self.origin, moves, self.is_hinted)
    }

    /// Where backing out of the game leads.
    pub(super) fn exit(&self, context: &Context) -> Destination {
        context.campaign.terms(self.origin).map_or(Destination::Outside, |_| Destination::Levels)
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
        let game = self.entry(played, context.now);
        context.wiped.extend((game.has_moves() && !self.is_won).then_some(game));
        self.abandon(context);
    }

    /// Where `command` leads from a tour, if it leads away from this one.
    pub(super) fn leave_tour(
        &mut self,
        command: Command,
        played: impl FnOnce() -> SavedMoves,
        context: &mut Context,
    ) -> Option<Destination> {
        let (level, again) =
            (context.campaign.level_of(self.origin), Destination::Tour(self.origin, None));
        match command {
            Command::Levels if context.has_levels() => Some(Destination::Levels),
            Command::Confirm if self.is_won => {
                Some(level.map_or(again, |level: usize| context.after(level)))
            }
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
        let mut game = context.wiped.pop()?;
        game.hinted |= self.is_hinted && game.played.has_same_start(played);
        self.abandon(context);
        context.take_up(&game)
    }

    /// Stops the timer, and takes the game out of the save.
    fn abandon(&mut self, context: &mut Context) {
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
        let game = self.entry(played, context.now);
        let old = self.saved.replace(game.clone());
        context.save.replace_game(old.as_ref(), Some(game));
        self.saved_at = Some(context.now);
    }

    fn entry(&self, played: SavedMoves, now: Duration) -> SavedGame {
        SavedGame {
            origin: self.origin,
            played,
            millis: self.timer.millis(now),
            hinted: self.is_hinted,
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
        let recent =
            if self.origin == Origin::Shuffle { context.record().recent() } else { Vec::new() };
        Victory {
            shortest: None,
            is_closed: false,
            best,
            is_new_best,
            recent,
            is_copied: false,
            level: self.level_result(moves, context),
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
            puzzle: context.puzzle_index(self.origin),
            cells,
            moves: played.count(),
            played,
            line: Vec::new(),
            pencil: None,
            can_undo: !self.is_won && (has_moves || !context.wiped.is_empty()),
            can_redo: false,
            cursor: self.cursor,
            level,
            campaign_length: context.campaign.length().filter(|&last: &usize| level <= Some(last)),
            minimum: None,
            time: self.timer.read(context.now),
            is_hinted: self.is_hinted,
            message,
        }
    }
}
