//! `--daily`, and the days that it deals.

use movegraph::levels::Date;
use movegraph::report::DailyOptions;
use movegraph::{ClueKind, Result};

use super::common::one_of;
use crate::process::calendar;

// Clap waives `requires` beside a flag that conflicts with --daily, so such a flag conflicts with all of these.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct DailyFlags {
    /// A new puzzle every day, chosen by the date and --seed. Monday's is the easiest and Sunday's
    /// the hardest
    #[arg(long, conflicts_with = "pack")]
    pub(crate) daily: bool,
    /// What the numbers of a daily tour mean: `given` ones are exact steps, as in Hidato;
    /// `waypoints` give only an order [default: the puzzle's, else given]
    #[arg(long, value_name = "KIND", requires = "daily", conflicts_with = "pack", ignore_case = true, value_parser = one_of(ClueKind::NAMES))]
    pub(crate) kind: Option<ClueKind>,
    /// The earliest past day that can be played, such as 2027-03-14 [default: a week ago]
    #[arg(long, value_name = "DATE", requires = "daily", conflicts_with = "pack", value_parser = date)]
    since: Option<Date>,
}

fn date(text: &str) -> Result<Date, &'static str> {
    text.parse().or(Err("give a year, a month and a day that exist, as in 2027-03-14"))
}

impl DailyFlags {
    /// What the flags ask for so many `days` from today, if --daily is given.
    pub(crate) fn options(self, days: Option<u32>) -> Result<Option<DailyOptions>> {
        if !self.daily {
            return Ok(None);
        }
        let mut options = DailyOptions::new(calendar::today()?);
        (options.kind, options.since, options.days) = (self.kind, self.since, days);
        Ok(Some(options))
    }
}
