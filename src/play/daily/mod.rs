//! The rules of a daily campaign: which day is today's, what may be done on it, and what is recorded.
//!
//! The front end tells the session the player's local date. A change of date never changes the
//! scene: a game stays on the screen, and today's puzzle is offered beside it.

mod words;

use super::context::{Context, Destination};
use super::round::Round;
use super::save::{DayRecord, Origin};
use super::{Command, Score};
use crate::levels::Date;

/// Where a player stands with a daily puzzle, from [`Session::daily`](super::Session::daily).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Daily {
    /// The player's date, as the front end last gave it.
    pub today: Date,
    /// The day of the game on the screen, or of the level under the map's cursor.
    pub shown: Date,
    /// The days in a row that were solved in time, up to today.
    pub streak: usize,
    /// The longest streak so far.
    pub longest_streak: usize,
    /// How the shown day was first solved, if it has been.
    pub result: Option<DayResult>,
    /// Whether [`Command::Autoplay`] and [`Command::Step`] work, which they do once the shown day is over.
    pub can_solve: bool,
    /// What the player should know about the date.
    pub news: Option<DayNews>,
    /// Whether the player has just asked to copy the [line to share](super::Narrator::share).
    pub is_copied: bool,
}

/// A day's first solve. Later ones change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DayResult {
    /// What it took.
    pub score: Score,
    /// Whether the player had help.
    pub is_hinted: bool,
    /// Whether it came in time to count for a streak.
    pub counts: bool,
}

/// Something to tell about the date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DayNews {
    /// Today's puzzle is unsolved, and not on the screen.
    TodayWaits,
    /// The same, but the game on the screen is yesterday's, and still counts if it is finished today.
    Overnight,
    /// Today is before this date, which is the campaign's first.
    Begins(Date),
    /// Today is after this date, which is the campaign's last.
    Ended(Date),
}

impl Daily {
    /// It is `None` unless the campaign is daily. The screen shows `level`, as a game if it `is_playing`.
    pub(super) fn new(
        context: &Context,
        level: usize,
        is_playing: bool,
        is_copied: bool,
    ) -> Option<Self> {
        let (campaign, days) = (context.campaign.levels.as_ref()?, &context.record().days);
        let (today, shown) = (context.campaign.today?, campaign.date_of(level)?);
        let (first, last) = campaign.days()?.into_inner();
        let DayRecord { solved, hinted: is_hinted, counts, .. } = days.get(shown);
        let news = if today < first {
            Some(DayNews::Begins(first))
        } else if today > last {
            Some(DayNews::Ended(last))
        } else if days.get(today).solved.is_some() || (is_playing && shown == today) {
            None
        } else if is_playing && solved.is_none() && shown < today && days.can_count(shown, today) {
            Some(DayNews::Overnight)
        } else {
            Some(DayNews::TodayWaits)
        };
        Some(Self {
            today,
            shown,
            streak: days.streak(today),
            longest_streak: days.longest_streak(),
            result: solved.map(|score| DayResult { score, is_hinted, counts }),
            can_solve: shown < today,
            news,
            is_copied: is_copied && solved.is_some(),
        })
    }

    /// Whether to offer [`Command::Today`].
    pub fn offers_today(&self) -> bool {
        matches!(self.news, Some(DayNews::TodayWaits | DayNews::Overnight))
    }

    /// Whether `command` may reach the scene. Free play is no part of a daily puzzle.
    pub(super) fn allows(&self, command: Command) -> bool {
        match command {
            Command::Autoplay | Command::Step => self.can_solve,
            Command::FreePlay | Command::PlayStart | Command::PlayShuffle | Command::Copy => false,
            _ => true,
        }
    }
}

impl Context {
    /// Today's puzzle. If that is solved, or there is none, it is the map of the days.
    pub(super) fn todays_puzzle(&self) -> Destination {
        let Some((today, level)) = self.campaign.today.zip(self.campaign.length()) else {
            return Destination::Levels;
        };
        let is_todays = self.campaign.date_of(level) == Some(today);
        match self.record().days.get(today).solved {
            None if is_todays => Destination::Level(level),
            _ => Destination::Levels,
        }
    }

    /// The date of a game of this `origin`, and today's, if it is a day.
    fn dates_of(&self, origin: Origin) -> Option<(Date, Date)> {
        self.campaign.date_of(self.campaign.level_of(origin)?).zip(self.campaign.today)
    }

    /// Records that `round` is begun, and any help, if it is a day that has not been solved yet.
    pub(super) fn note_day(&mut self, round: &Round) {
        let Some((date, today)) = self.dates_of(round.origin) else { return };
        let old = self.record().days.get(date);
        let new = DayRecord {
            begun: old.begun || (date == today && !round.is_untouched()),
            hinted: old.hinted || round.is_hinted,
            revealed: old.revealed || round.autoplay.is_on(),
            ..old
        };
        if new != old && old.solved.is_none() {
            self.save.record_mut().days.add(date, new);
        }
    }

    /// Records a victory, if its `origin` is a day. Only the first sets the day's result.
    pub(super) fn win_day(&mut self, origin: Origin, score: Score, is_hinted: bool) {
        let Some((date, today)) = self.dates_of(origin) else { return };
        let days = &mut self.save.record_mut().days;
        let (old, counts) = (days.get(date), days.can_count(date, today));
        let first = DayRecord { hinted: is_hinted, solved: Some(score), ..old };
        days.add(date, DayRecord { counts, ..if old.solved.is_some() { old } else { first } });
    }
}
