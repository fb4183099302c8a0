//! The flags that say which tour is wanted. Each overrides the puzzle's `[tour]`.

use super::common;
use crate::error::Result;
use crate::puzzle::TourRules;
use crate::tour::{self, Request, Tour};
use crate::{Limits, Outcome, Puzzle};

#[derive(Clone, Default, clap::Args)]
pub(super) struct EndFlags {
    /// The tour's first cell
    #[arg(long, value_name = "CELL")]
    start: Option<String>,
    /// The tour's last cell
    #[arg(long, value_name = "CELL")]
    end: Option<String>,
    /// End one move from the start; --closed=false overrides a puzzle file
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    closed: Option<bool>,
}

impl EndFlags {
    /// The puzzle's `[tour]` table, under the flags.
    pub(super) fn table(&self, puzzle: &Puzzle) -> Result<TourRules> {
        let table = puzzle.tour();
        let cell = |flag: &str, name: &Option<String>| {
            let cell = name.as_deref().map(|name| puzzle.board().cell(name));
            cell.transpose().map_err(|error| error.context(flag))
        };
        Ok(TourRules {
            start: cell("in --start", &self.start)?.or(table.start),
            end: cell("in --end", &self.end)?.or(table.end),
            closed: self.closed.unwrap_or(table.closed),
            given: table.given.clone(),
        })
    }
}

#[derive(Clone, Default, clap::Args)]
pub(super) struct TourFlags {
    #[command(flatten)]
    ends: EndFlags,
    /// Steps that the tour must have, with _ or 0 for unknown ones: a file, - or the text
    #[arg(long, value_name = "FILE")]
    given: Option<String>,
}

impl TourFlags {
    /// The puzzle's `[tour]` table, under the flags.
    pub(super) fn table(&self, puzzle: &Puzzle) -> Result<TourRules> {
        let mut table = self.ends.table(puzzle)?;
        if let Some(given) = &self.given {
            table.given = Some(common::read(given, |text| puzzle.read_given(text))?);
        }
        Ok(table)
    }

    /// The tour that `engine tour` would print.
    pub(super) fn find(
        &self,
        puzzle: &Puzzle,
        seed: Option<u64>,
        limits: &Limits,
    ) -> Result<Outcome<Tour>> {
        let (board, table) = (puzzle.board(), self.table(puzzle)?);
        let request = Request::from(&table).seed(seed);
        Ok(match &table.given {
            Some(given) => tour::complete(board, given, &request, limits)?.map(|found| found.tour),
            None => tour::find(board, &request, limits),
        })
    }
}
