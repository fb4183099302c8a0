//! Dealing a year of daily puzzles.

use movegraph::levels::{Campaign, Date, Series};
use movegraph::{Limits, Puzzle};

use crate::{Options, Result, report, timed};

pub fn run(_: &Options) -> Result {
    let year = Date::new(2027, 1, 1)?..=Date::new(2027, 12, 31)?;
    for name in ["eight", "fifteen", "hidato", "traffic", "klotski"] {
        let (puzzle, limits) = (Puzzle::bundled(name)?, Limits::default());
        let (made, seconds) =
            timed(|| Campaign::daily(&puzzle, Series::new(&puzzle), year.clone(), None, &limits));
        let campaign = made?.into_result()?;
        let pars = campaign.levels().iter().filter_map(|day| Some(day.par?.moves));
        let moves = pars.clone().min().zip(pars.max());
        let detail = moves.map(|(least, most)| format!("{least} to {most} moves"));
        report(&format!("a year of {name}"), seconds, &detail.unwrap_or_default());
    }
    Ok(())
}
