//! `--daily`, and the days that it deals.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::levels::{Date, Series};
use crate::puzzle::{ClueKind, Game, Puzzle};
use crate::report::{TourOptions, refuse};

/// How many days before today are dealt. A player's date can be two days behind the publisher's.
const PAST_DAYS: i64 = 7;

/// The days from today that a page holds: a year, be it a leap year.
const YEAR: u32 = 366;

/// What a user asks of a daily puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DailyOptions {
    /// The date where the user is.
    pub today: Date,
    /// The numbers of a daily tour, if not the puzzle's own kind.
    pub kind: Option<ClueKind>,
    /// The earliest day, if not a week ago.
    pub since: Option<Date>,
    /// How many days from today, if not a year.
    pub days: Option<u32>,
}

impl DailyOptions {
    /// The usual days around `today`.
    pub fn new(today: Date) -> Self {
        Self { today, kind: None, since: None, days: None }
    }

    /// The series of `game` on `puzzle`. With no `seed` that is 0, so that everyone has the same puzzles.
    pub fn series(
        self,
        puzzle: &Puzzle,
        game: Game,
        tour: &TourOptions,
        seed: Option<u64>,
    ) -> Result<Series> {
        refuse("a daily puzzle, which has new numbers every day", &tour.clue_flags())?;
        refuse("the sliding game", &[("--kind", self.kind.is_some() && game == Game::Slide)])?;
        let mut series = Series::new(puzzle);
        series.game = game;
        series.kind = self.kind.unwrap_or(series.kind);
        series.seed = seed.unwrap_or(series.seed);
        Ok(series)
    }

    /// The first and the last date to deal.
    pub fn dates(self) -> Result<RangeInclusive<Date>> {
        let today = self.today;
        let first = self.since.or(today.plus_days(-PAST_DAYS)).unwrap_or(today);
        if first > today {
            return Err(Error::new(format!("--since is after today, which is {today}"))
                .fix("give today's date, or an earlier one"));
        }
        let last = today.plus_days(i64::from(self.days.unwrap_or(YEAR)) - 1).ok_or_else(|| {
            Error::new("the days would run past the year 9999").fix("ask for fewer with --days")
        })?;
        Ok(first..=last)
    }
}
