//! What the sliding game and the tour share: the cursor, the timer, help received, and saving.

use std::time::{Duration, Instant};

use ratatui::style::Color;
use ratatui::text::Line;

use super::autoplay::Autoplay;
use super::draw::{Needs, View, text};
use super::input::Command;
use super::saves::{Course, SavedGame};
use super::session::Session;
use crate::play::{Origin, Score, Verdict};
use crate::{Board, Cell};

/// A burst of moves is saved no more often than this.
const SAVE_EVERY: Duration = Duration::from_millis(300);

/// Everything about a game in play but its rules.
pub(super) struct Table<'a> {
    pub(super) session: &'a mut Session,
    pub(super) view: View,
    pub(super) origin: Origin,
    /// Hidden until the keyboard needs it.
    pub(super) cursor: Option<Cell>,
    pub(super) autoplay: Autoplay,
    pub(super) wants_hint: bool,
    pub(super) was_hinted: bool,
    /// Something to say until the next move.
    pub(super) note: Option<Line<'static>>,
    /// What the victory added to the record.
    pub(super) verdict: Verdict,
    /// The time on the timer when it last stopped, and when it has started since.
    banked: Duration,
    running_since: Option<Instant>,
    /// This game's entry in the save.
    saved: Option<SavedGame>,
    saved_at: Option<Instant>,
    is_unsaved: bool,
}

impl<'a> Table<'a> {
    pub(super) fn new(
        session: &'a mut Session,
        needs: Needs,
        origin: Origin,
        saved: Option<SavedGame>,
    ) -> Self {
        let resumed = saved.as_ref().filter(|saved| saved.has_moves());
        Self {
            session,
            view: View::new(needs),
            origin,
            cursor: None,
            autoplay: Autoplay::new(),
            wants_hint: false,
            was_hinted: saved.as_ref().is_some_and(|saved| saved.hinted),
            note: resumed.map(|_| "Resumed where you left off.".into()),
            verdict: Verdict::default(),
            banked: Duration::from_millis(saved.as_ref().map_or(0, |saved| saved.millis)),
            running_since: None,
            saved,
            saved_at: None,
            is_unsaved: true,
        }
    }

    pub(super) fn board(&self) -> &Board {
        self.session.puzzle.board()
    }

    fn elapsed(&self) -> Duration {
        self.banked + self.running_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// A game's own figures, and then those that every game has.
    pub(super) fn counter(
        &self,
        figures: impl IntoIterator<Item = Line<'static>>,
    ) -> Vec<Line<'static>> {
        let time = text::figure("Time", text::time(self.elapsed()));
        figures
            .into_iter()
            .chain([time])
            .chain(self.was_hinted.then(|| "(hinted)".into()))
            .collect()
    }

    /// What there is to say before a game's own message.
    pub(super) fn message(&self) -> Option<Line<'static>> {
        self.note.clone().or_else(|| self.autoplay.message())
    }

    /// Notes a change on the board. The timer starts with the first.
    pub(super) fn moved(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
        (self.note, self.wants_hint, self.is_unsaved) = (None, false, true);
    }

    /// Notes a return to the start. Help received is not forgotten.
    pub(super) fn restart(&mut self) {
        self.moved();
        self.autoplay.stop();
        (self.banked, self.running_since) = (Duration::ZERO, None);
    }

    /// Handles the keys that ask for help.
    pub(super) fn ask_help(&mut self, command: Command) {
        self.autoplay.handle(command);
        if command == Command::Hint {
            self.autoplay.stop();
            self.wants_hint = true;
        }
        if self.wants_hint || self.autoplay.is_on() {
            (self.note, self.was_hinted, self.is_unsaved) = (None, true, true);
        }
    }

    /// Handles the keys and clicks that point at cells, and returns the cell picked, if one is. Tab
    /// goes round `choices`, which are in reading order, and the arrows go anywhere.
    pub(super) fn point(&mut self, command: Command, choices: &[Cell]) -> Option<Cell> {
        let (cursor, mut choices) = (self.cursor, choices.iter().copied());
        let next = match (command, cursor) {
            (Command::Click(at), _) => {
                self.cursor = None;
                return self.view.cell_at(at);
            }
            (Command::Confirm, Some(_)) => return cursor,
            (Command::Go(direction), Some(cell)) => {
                self.board().geometry().nearest(cell, direction)
            }
            (Command::Go(_) | Command::Confirm, None) => choices.next(),
            (Command::NextChoice, _) => {
                choices.clone().find(|&cell| Some(cell) > cursor).or(choices.next())
            }
            (Command::PreviousChoice, _) => {
                choices.clone().rfind(|&cell| Some(cell) < cursor).or(choices.next_back())
            }
            _ => None,
        };
        self.cursor = next.or(cursor);
        None
    }

    /// Ends the game, and enters it in the record.
    pub(super) fn win(&mut self, moves: usize) {
        (self.banked, self.running_since) = (self.elapsed(), None);
        (self.cursor, self.is_unsaved) = (None, false);
        self.autoplay.stop();
        let score = Score { moves, millis: self.banked.as_millis() as u64 };
        let saved = self.saved.take();
        self.verdict = self.session.saves.update(|save| {
            save.replace(saved.as_ref(), None);
            save.record.add(self.origin, score, self.was_hinted)
        });
    }

    /// Takes the game out of the save, to make way for another.
    pub(super) fn abandon(&mut self) {
        let saved = self.saved.take();
        self.session.saves.update(|save| save.replace(saved.as_ref(), None));
        (self.running_since, self.is_unsaved) = (None, false);
    }

    /// Saves the game if it has changed and was not saved just now, and shows any warning.
    pub(super) fn autosave(&mut self, course: impl FnOnce(&Session) -> Option<Course>) {
        if self.is_unsaved && self.saved_at.is_none_or(|at| at.elapsed() >= SAVE_EVERY) {
            self.save(course(self.session));
        }
        if let Some(warning) = self.session.saves.take_warning() {
            self.note = Some(text::complaint(&warning));
        }
    }

    /// Saves the game if it or its timer has changed. One that is over has no `course`.
    pub(super) fn save(&mut self, course: Option<Course>) {
        let changed = std::mem::take(&mut self.is_unsaved) || self.running_since.is_some();
        let Some(course) = course.filter(|_| changed) else { return };
        let millis = self.elapsed().as_millis() as u64;
        let game = SavedGame { origin: self.origin, course, millis, hinted: self.was_hinted };
        let old = self.saved.replace(game.clone());
        self.session.saves.update(|save| save.replace(old.as_ref(), Some(game)));
        self.saved_at = Some(Instant::now());
    }

    /// The first line of a victory's summary.
    pub(super) fn victory(&self, what: &str, remark: &str) -> Line<'static> {
        text::headed(
            "Victory!",
            Color::Green,
            &format!("{what} in {}. {remark}", text::time(self.banked)),
        )
    }

    /// How a victory stands against the player's best.
    pub(super) fn standing(&self, describe: impl Fn(Score) -> String) -> String {
        match self.session.record().best(self.origin).map(describe) {
            _ if self.was_hinted => "A hinted game sets no best.".to_owned(),
            Some(best) if self.verdict.improved => format!("A new best: {best}."),
            Some(best) => format!("Your best: {best}."),
            None => String::new(),
        }
    }
}
