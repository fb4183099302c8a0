//! The positions that some blocks can reach. No theorem tells them, so they are listed.

use crate::error::{Error, Result};
use crate::graph::Frontier;
use crate::host::{Budget, Limits};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::solvability::Obstacle;
use crate::slide::{BlockRules, Metric, Position};

/// With no limits to go by, the listing ends beyond this many positions, which takes some
/// hundredths of a second.
const MOST_LISTED: u64 = 1 << 17;
/// A layer is taken to meet each of its positions at most this many times.
const MOST_REPEATS: u64 = 16;

impl Puzzle {
    /// The position that shows every block: the start or, if there is none, the goal. A puzzle with
    /// no start has a goal that shows them all.
    pub(crate) fn origin(&self) -> &Position {
        self.start().unwrap_or(self.goal())
    }

    /// The key of `position`, or else the obstacle that shows with no search: it has other blocks
    /// than those of the `rules`, or no block could cover some cell of the goal even on an empty board.
    pub(crate) fn key_to_search_from(
        rules: &BlockRules,
        position: &Position,
    ) -> Result<Vec<u64>, Obstacle> {
        let placements = rules.set.read(position).ok_or(Obstacle::OtherTokens)?;
        match rules.set.unreachable_home {
            Some(cell) => Err(Obstacle::OutOfReach { cell }),
            None => Ok(rules.set.key(placements)),
        }
    }

    /// The positions that can be reached from the one with `key`. The search ends early once it has
    /// found about `most` of them.
    pub(crate) fn flood(
        rules: &BlockRules,
        key: &[u64],
        most: u64,
        budget: &Budget,
    ) -> Result<Frontier, Stop> {
        // Every metric reaches the same positions, and single slides meet each the fewest times.
        let mut flood =
            Frontier::new(BlockRules::new(rules.set.clone(), Metric::Slide).graph(None), key);
        flood.grow_until(
            |flood| flood.len() > most || flood.forecast() / MOST_REPEATS > most,
            budget,
        )?;
        Ok(flood)
    }

    /// The rules of its blocks, and the positions that `position` can reach, as far as that is quick.
    fn quick_flood(&self, position: &Position) -> Result<(BlockRules, Option<Frontier>), Obstacle> {
        let rules = self.block_rules().ok_or(Obstacle::OtherTokens)?;
        let key = Self::key_to_search_from(&rules, position)?;
        let flood =
            Self::flood(&rules, &key, MOST_LISTED, &Limits::default().threads(1).start()).ok();
        Ok((rules, flood))
    }

    /// Whether the blocks of `position` can reach the goal. There is no answer if that takes long to tell.
    pub(in crate::puzzle) fn check_blocks(
        &self,
        position: &Position,
    ) -> Option<Result<(), Obstacle>> {
        match self.quick_flood(position) {
            Ok((rules, flood)) => verdict(&rules, &flood?),
            Err(obstacle) => Some(Err(obstacle)),
        }
    }

    /// How many positions its blocks can reach from the start, if they are quick to count.
    pub(crate) fn count_of_block_positions(&self) -> Option<u64> {
        self.quick_flood(self.origin())
            .ok()?
            .1
            .filter(Frontier::is_exhausted)
            .map(|flood| flood.len())
    }

    /// How many positions the blocks can reach from the start, however long that takes within the
    /// `budget`. A puzzle without blocks has none.
    pub(crate) fn count_block_positions(&self, budget: &Budget) -> Result<u64, Stop> {
        let Some(rules) = self.block_rules() else { return Ok(0) };
        let Some(placements) = rules.set.read(self.origin()) else { return Ok(0) };
        Ok(Self::flood(&rules, &rules.set.key(placements), u64::MAX, budget)?.len())
    }

    /// Endless uniform draws from the unsolved positions that its blocks can reach. Where those are too many
    /// to list, they are drawn from the ones nearest the start.
    pub(in crate::puzzle) fn block_shuffles(
        &self,
        seed: u64,
    ) -> Result<impl Iterator<Item = Position> + use<>> {
        let unsolvable = |obstacle| {
            let proof = self.summarise(self.origin(), obstacle);
            Error::new(format!("the start cannot reach the goal, so it has no shuffle: {proof}"))
                .fix("change the start or the goal")
        };
        let (rules, flood) = self.quick_flood(self.origin()).map_err(unsolvable)?;
        flood
            .iter()
            .filter_map(|flood| verdict(&rules, flood))
            .try_for_each(|verdict| verdict.map_err(unsolvable))?;
        let is_unsolved = |key: &&[u64]| !rules.meets_goal(key);
        let keys: Vec<u64> =
            flood.iter().flat_map(Frontier::keys).filter(is_unsolved).flatten().copied().collect();
        if keys.is_empty() {
            return Err(Error::new("every position that moves can reach already meets this goal, so there is nothing to shuffle")
                .fix("the goal needs to name a block that can move"));
        }
        let (words, mut random) = (rules.set.key_words, Random::new(seed));
        Ok(std::iter::repeat_with(move || {
            rules.set.position(&keys[words * random.below(keys.len() / words)..][..words])
        }))
    }
}

fn verdict(rules: &BlockRules, flood: &Frontier) -> Option<Result<(), Obstacle>> {
    if flood.keys().any(|key| rules.meets_goal(key)) {
        return Some(Ok(()));
    }
    flood.is_exhausted().then(|| Err(Obstacle::Exhausted { positions: flood.len() }))
}
