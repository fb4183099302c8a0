//! `--daily`, and the days that it deals.

use std::ops::RangeInclusive;

use movegraph::levels::{Date, Series};
use movegraph::{ClueKind, Error, Game, Puzzle, Result};

use super::common::{SeedFlag, one_of, refuse};
use super::tour::TourFlags;
use crate::process::calendar;

/// How many days before today are dealt. A player's date can be two days behind the publisher's.
const PAST_DAYS: i64 = 7;

/// The days from today that a page holds: a year, be it a leap year.
const YEAR: u32 = 366;

/// The days from today that the terminal deals, so that a game can stay open over a weekend.
const DAYS_IN_A_TERMINAL: u32 = 4;

// Clap waives `requires` beside a flag that conflicts with --daily, so such a flag conflicts with all of these.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct DailyFlags {
    /// A puzzle for each date, which the date and --seed choose; the week rises from Monday to Sunday
    #[arg(long, conflicts_with = "pack")]
    pub(crate) daily: bool,
    /// The numbers of a daily tour: given steps, or waypoints [default: as the puzzle has, else given]
    #[arg(long, value_name = "KIND", requires = "daily", conflicts_with = "pack", ignore_case = true, value_parser = one_of(ClueKind::NAMES))]
    pub(crate) kind: Option<ClueKind>,
    /// The earliest past day on offer, as in 2027-03-14 [default: a week ago]
    #[arg(long, value_name = "DATE", requires = "daily", conflicts_with = "pack", value_parser = date)]
    since: Option<Date>,
}

fn date(text: &str) -> Result<Date, &'static str> {
    text.parse().or(Err("give a year, a month and a day that exist, as in 2027-03-14"))
}

impl DailyFlags {
    /// The series of `game` on `puzzle`, if --daily is given. With no `seed` that is 0, so that
    /// everyone has the same puzzles.
    pub(crate) fn series(
        self,
        puzzle: &Puzzle,
        game: Game,
        tour: &TourFlags,
        seed: &SeedFlag,
    ) -> Result<Option<Series>> {
        if !self.daily {
            return Ok(None);
        }
        refuse("a daily puzzle, which has new numbers every day", &tour.clue_flags())?;
        refuse("the sliding game", &[("--kind", self.kind.is_some() && game == Game::Slide)])?;
        let mut series = Series::new(puzzle);
        series.game = game;
        series.kind = self.kind.unwrap_or(series.kind);
        series.seed = seed.seed.unwrap_or(series.seed);
        Ok(Some(series))
    }

    /// The dates of a page that serves so many `days` from today, or else a year.
    pub(crate) fn days_of_page(self, days: Option<u32>) -> Result<RangeInclusive<Date>> {
        self.days(days.unwrap_or(YEAR))
    }

    pub(crate) fn days_of_terminal(self) -> Result<RangeInclusive<Date>> {
        self.days(DAYS_IN_A_TERMINAL)
    }

    fn days(self, count: u32) -> Result<RangeInclusive<Date>> {
        let today = calendar::today()?;
        let first = self.since.or(today.plus_days(-PAST_DAYS)).unwrap_or(today);
        if first > today {
            return Err(Error::new(format!("--since is after today, which is {today}"))
                .fix("give today's date, or an earlier one"));
        }
        let last = today.plus_days(i64::from(count) - 1).ok_or_else(|| {
            Error::new("the days would run past the year 9999").fix("ask for fewer with --days")
        })?;
        Ok(first..=last)
    }
}
