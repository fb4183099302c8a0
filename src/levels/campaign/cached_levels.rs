//! Levels that are made ahead and cached, for a board whose census takes seconds.
//!
//! Play would otherwise take that census to measure the campaign, and again for every level that it
//! deals. Play deals tricky positions, so the cache holds those, whichever generator fills it.

use super::Campaign;
use crate::census;
use crate::host::cache::Cache;
use crate::host::store::Store;
use crate::host::{Budget, Limits};
use crate::levels::{Generator, Pick, Problem, Request};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::random::Random;

/// How many positions of each level are cached.
const POSITIONS: usize = 32;

/// A census of less work than this, in positions visited, is taken again whenever it is needed.
const LEAST_WORK: u64 = 1 << 23;

impl Generator {
    /// The last level of the default campaign. On a small board that is the greatest distance. On a
    /// large one it is 60; or less, where proofs would be slow or the tokens cannot be seen to
    /// spread so far.
    pub fn last_level(&self, limits: &Limits) -> Outcome<usize> {
        match self.length_for_play(limits) {
            Ok(0) => Outcome::Impossible(self.nothing_beyond(0)),
            length => length.into(),
        }
    }

    /// One position of a level, for play. It comes from the cached levels, if there are any.
    pub(crate) fn deal(&self, distance: usize, seed: u64, limits: &Limits) -> Outcome<Problem> {
        let levels = self.cached_levels(&limits.start()).filter(|_| self.pick == Pick::Tricky);
        match levels.and_then(|levels| levels.get(distance.checked_sub(1)?)) {
            Some(problems) => {
                Outcome::Found(problems[Random::new(seed).below(problems.len())].clone())
            }
            None => self.level(distance, 1, seed, limits).map(|mut made| made.problems.remove(0)),
        }
    }

    /// Some positions of every level, if they have been made, now or by an earlier launch.
    fn cached_levels(&self, budget: &Budget) -> Option<&Vec<Vec<Problem>>> {
        self.cached_levels.get().or_else(|| {
            let levels = load(&self.puzzle, self.cache.as_ref()?, budget)?;
            Some(self.cached_levels.get_or_init(|| problems_by_level(&levels)))
        })
    }

    /// The campaign's length. If that takes a slow census, it also makes the levels and caches
    /// them.
    fn length_for_play(&self, limits: &Limits) -> Result<usize, Stop> {
        let budget = &limits.start();
        self.puzzle.fit(budget)?;
        if let Some(levels) = self.cached_levels(budget) {
            return Ok(levels.len());
        } else if !is_worth_keeping(&self.puzzle) {
            return self.campaign_length(budget);
        }
        match self.pack(&Request::default().positions(POSITIONS).pick(Pick::Tricky), limits) {
            Outcome::Found(made) => {
                if let Some(cache) = &self.cache {
                    save(&self.puzzle, &made, cache, budget);
                }
                Ok(self.cached_levels.get_or_init(|| problems_by_level(&made)).len())
            }
            // The length alone takes about half of the memory.
            Outcome::GaveUp(Stop::Memory { .. }) => self.campaign_length(budget),
            Outcome::GaveUp(stop) => Err(stop),
            Outcome::Impossible(_) => Ok(0),
        }
    }
}

fn problems_by_level(campaign: &Campaign) -> Vec<Vec<Problem>> {
    campaign.levels().iter().map(|level| level.problems().cloned().collect()).collect()
}

fn is_worth_keeping(puzzle: &Puzzle) -> bool {
    census::feasible_work(puzzle).is_some_and(|work: u64| work >= LEAST_WORK)
}

/// The levels of `puzzle` in `cache`, unless they are missing or damaged.
fn load(puzzle: &Puzzle, cache: &Cache, budget: &Budget) -> Option<Campaign> {
    let file = cache.open(&file_name(puzzle))?;
    let store = Store::open(puzzle.fingerprint() as u64, &file, budget).ok()??;
    Campaign::read(str::from_utf8(store.array(0)?).ok()?, puzzle).ok()
}

/// Puts `levels` in `cache`. A failure is ignored, since they can be made again.
fn save(puzzle: &Puzzle, levels: &Campaign, cache: &Cache, budget: &Budget) {
    let title = format!("levels of {}", puzzle.name());
    if let Ok(json) = levels.to_json()
        && let Ok(store) =
            Store::new(puzzle.fingerprint() as u64, &title, &[json.as_bytes()], budget)
    {
        let _ = cache.save(&file_name(puzzle), store.bytes(), budget);
    }
}

fn file_name(puzzle: &Puzzle) -> String {
    format!("{:032x}-tricky-levels", puzzle.fingerprint())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn a_slow_census_is_taken_once_for_every_launch_and_level() {
        let folder = tempfile::tempdir().unwrap();
        let puzzle = Puzzle::new(Board::rectangle(4, 3, "adjacent").unwrap());
        let puzzle = puzzle.with_goal("a a b b/c c d d/e e f _").unwrap();
        let cache = || Some(Cache::new(folder.path()));
        let launch = || Generator::new(&puzzle).with_pick(Pick::Tricky).with_cache(cache());
        let too_small_for_a_census = Limits::default().memory(1 << 20);
        assert!(matches!(launch().last_level(&too_small_for_a_census), Outcome::GaveUp(_)));

        let too_small_for_levels = Limits::default().memory(4 << 20);
        let measured = launch().last_level(&too_small_for_levels);
        assert!(Cache::new(folder.path()).list().unwrap().is_empty());

        let last = launch().last_level(&Limits::default()).found().unwrap();
        assert_eq!(measured, Outcome::Found(last));
        assert_eq!(launch().last_level(&too_small_for_a_census), Outcome::Found(last));
        let deal = |seed| launch().deal(20, seed, &too_small_for_a_census).found().unwrap();
        assert_eq!(deal(1).solution.len(), 20);
        assert!(deal(1) == deal(1) && deal(1) != deal(2));
    }
}
