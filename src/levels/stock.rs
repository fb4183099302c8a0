//! Levels that are made ahead and cached, for a board whose census takes seconds.
//!
//! Play would otherwise take that census to measure the campaign, and again for every level that
//! it deals.

use super::Pack;
use crate::census;
use crate::host::Budget;
use crate::host::cache::Cache;
use crate::host::store::Store;
use crate::puzzle::Puzzle;

/// How many positions a stock has of each level.
pub(super) const POSITIONS: usize = 32;

/// A census of less work than this, in positions visited, is taken again whenever it is needed.
const LEAST_WORK: u64 = 1 << 23;

pub(super) fn is_worth_keeping(puzzle: &Puzzle) -> bool {
    census::feasible_work(puzzle).is_some_and(|work: u64| work >= LEAST_WORK)
}

/// The stock in `cache`, if there is a sound one.
pub(super) fn load(puzzle: &Puzzle, cache: &Cache, budget: &Budget) -> Option<Pack> {
    let file = cache.open(&file_name(puzzle))?;
    let store = Store::open(puzzle.fingerprint() as u64, &file, budget).ok()??;
    Pack::read(str::from_utf8(store.array(0)?).ok()?, puzzle).ok()
}

/// Puts `stock` in `cache`. If that fails, it is only made again.
pub(super) fn save(puzzle: &Puzzle, stock: &Pack, cache: &Cache, budget: &Budget) {
    let (title, json) = (format!("levels of {}", puzzle.name()), stock.to_json());
    if let Ok(store) = Store::new(puzzle.fingerprint() as u64, &title, &[json.as_bytes()], budget) {
        let _ = cache.save(&file_name(puzzle), store.bytes(), budget);
    }
}

fn file_name(puzzle: &Puzzle) -> String {
    format!("{:032x}-levels", puzzle.fingerprint())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::levels::Generator;
    use crate::{Board, Limits, Outcome};

    #[test]
    fn a_slow_census_is_taken_once_for_every_launch_and_level() {
        let folder = tempfile::tempdir().unwrap();
        let puzzle = Puzzle::new(Board::rectangle(4, 3, "adjacent").unwrap());
        let puzzle = puzzle.with_goal("a a b b/c c d d/e e f _").unwrap();
        let launch = || Generator::new(&puzzle).with_cache(Some(Cache::new(folder.path())));
        let too_small_for_a_census = Limits::default().memory(1 << 20);
        assert!(matches!(launch().last_level(&too_small_for_a_census), Outcome::GaveUp(_)));

        let last = launch().last_level(&Limits::default()).found().unwrap();
        assert_eq!(launch().last_level(&too_small_for_a_census), Outcome::Found(last));
        let deal = |seed| launch().deal(20, seed, &too_small_for_a_census).found().unwrap();
        assert_eq!(deal(1).solution.len(), 20);
        assert!(deal(1) == deal(1) && deal(1) != deal(2));
    }
}
