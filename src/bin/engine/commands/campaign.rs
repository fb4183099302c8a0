//! The levels of a puzzle's own file, and its days, for the commands that check, play and export them.

use std::ops::RangeInclusive;

use movegraph::levels::{Campaign, Date, Series};
use movegraph::solve::Cache;
use movegraph::{Limits, Outcome, Puzzle};

use crate::process::exit::Failure;
use crate::process::output;

/// The campaign in `puzzle`'s file. If time or memory runs out, a remark says on which level.
pub(super) fn own(puzzle: &Puzzle, limits: &Limits) -> Result<Campaign, Failure> {
    let (outcome, made) = Campaign::attempt(puzzle, Cache::standard().as_ref(), limits)?;
    if let Outcome::GaveUp(_) = outcome {
        output::remark(&format!("stopped while making level {}", made + 1));
    }
    Ok(outcome.into_result()?)
}

/// A level for each of the `days`.
pub(super) fn daily(
    puzzle: &Puzzle,
    series: Series,
    days: RangeInclusive<Date>,
    limits: &Limits,
) -> Result<Campaign, Failure> {
    Ok(Campaign::daily(puzzle, series, days, Cache::standard().as_ref(), limits)?.into_result()?)
}
