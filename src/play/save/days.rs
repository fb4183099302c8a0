//! What a player has done with each day of a daily puzzle, and the streaks that follow from it.
//!
//! No streak is stored. It is counted afresh from the days, so two windows can merge their records
//! and a clock that was once wrong leaves nothing behind.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Score;
use crate::levels::Date;

/// One day. Each flag, once raised, stays so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DayRecord {
    /// Whether it was begun on its own date.
    pub(crate) begun: bool,
    /// Whether help was taken before it was first solved.
    pub(crate) hinted: bool,
    /// Whether that help included playing the solution.
    pub(crate) revealed: bool,
    /// What its first solve took.
    pub(crate) solved: Option<Score>,
    /// Whether it was solved in time to count for a streak.
    pub(crate) counts: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Days(BTreeMap<Date, DayRecord>);

impl Days {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get(&self, date: Date) -> DayRecord {
        self.0.get(&date).copied().unwrap_or_default()
    }

    /// Adds `new` to the record of `date`. If two windows have each solved it, the quicker solve stands.
    pub(crate) fn add(&mut self, date: Date, new: DayRecord) {
        let day = self.0.entry(date).or_default();
        day.begun |= new.begun;
        day.hinted |= new.hinted;
        day.revealed |= new.revealed;
        day.counts |= new.counts;
        let solves = day.solved.into_iter().chain(new.solved);
        day.solved = solves.min_by_key(|score| (score.millis, score.moves));
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        other.0.iter().for_each(|(&date, &day)| self.add(date, day));
    }

    /// Whether a solve of `date` would count, if it came `today`. It does on that date. It also does
    /// on the next, if the puzzle was begun on its own date and its solution has not been played.
    /// For a player who has travelled west with a game in hand, `date` is still to come.
    pub(crate) fn can_count(&self, date: Date, today: Date) -> bool {
        let day = self.get(date);
        match today.days_since(date) {
            ..=0 => true,
            1 => day.begun && !day.revealed,
            _ => false,
        }
    }

    /// The days in a row that count, up to `today`. A day that can still be made to count does not
    /// break the streak yet.
    pub(crate) fn streak(&self, today: Date) -> usize {
        let is_open = |date: &Date| !self.get(*date).counts && self.can_count(*date, today);
        let mut recent = (0..=2).filter_map(|back| today.plus_days(-back));
        let latest = recent.find(|date| !is_open(date));
        // A player whose date has gone back may have solved days that are now ahead.
        let ahead = (1..=2).filter_map(|days| today.plus_days(days));
        latest.into_iter().chain(ahead).map(|date| self.run_through(date)).max().unwrap_or(0)
    }

    /// The longest streak that there has been.
    pub(crate) fn longest_streak(&self) -> usize {
        let counted = Vec::from_iter(self.0.iter().filter(|(_, day)| day.counts));
        let runs = counted.chunk_by(|(earlier, _), (later, _)| later.days_since(**earlier) == 1);
        runs.map(<[_]>::len).max().unwrap_or(0)
    }

    /// The length of the run of days that count in which `date` lies, or 0 if it does not count.
    fn run_through(&self, date: Date) -> usize {
        let length = |step: i64| {
            let dates = std::iter::successors(Some(date), |date| date.plus_days(step));
            dates.take_while(|&date| self.get(date).counts).count()
        };
        (length(-1) + length(1)).saturating_sub(1)
    }
}
