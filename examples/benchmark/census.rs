//! The census cases, and the levels that come from a census or a search.

use movegraph::census::Census;
use movegraph::levels::Generator;
use movegraph::{Board, Limits, Puzzle};

use crate::{Options, Result, report, timed};

pub fn run(_: &Options) -> Result {
    let limits = Limits::default();
    for (width, height) in [(3, 3), (5, 2), (4, 3), (6, 2)] {
        let puzzle = Puzzle::new(Board::rectangle(width, height, "adjacent")?);
        let (census, seconds) = timed(|| Census::new(&puzzle, &limits));
        let counts = census.found().ok_or("the census gave up")?.counts;
        let detail = format!(
            "{} positions, {} slides at most",
            counts.iter().sum::<u64>(),
            counts.len() - 1
        );
        report(&format!("census of {width}x{height}"), seconds, &detail);
    }
    let cases = [("hex", 1..=31), ("fifteen", 1..=60), ("fifteen", 66..=66), ("hex19", 1..=43)];
    for (name, distances) in cases {
        let generator = Generator::new(&Puzzle::bundled(name)?).with_cache(None);
        let level = |distance| generator.level(distance, 3, 0, &limits).found();
        let (levels, seconds) = timed(|| distances.clone().map(level).collect::<Option<Vec<_>>>());
        let positions: usize =
            levels.ok_or("a level gave up")?.iter().map(|level| level.problems.len()).sum();
        let case = format!("levels {distances:?} of {name}, no cache");
        report(&case, seconds, &format!("{positions} positions"));
    }
    Ok(())
}
