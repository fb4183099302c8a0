//! Additive tables as a proof sees them: a recipe for each size of group.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::build::build;
use super::kernel::{TableReading, Tables};
use super::passes::TableSearch;
use super::plan::{BuildCost, TierPlan};
use super::small_puzzle::SmallPuzzle;
use crate::host::Budget;
use crate::host::store::TableFile;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::Position;
use crate::solve::tiers::{Damaged, Deepening, Recipe, Start, TableSet, TierCost};

const GROUP_SIZES: RangeInclusive<usize> = 3..=TierPlan::LARGEST_GROUP;

/// The tiers of a puzzle whose moves are slides, smallest first. A large board has none.
pub(crate) fn recipes(puzzle: &Puzzle) -> Vec<Box<dyn Recipe>> {
    let Some(small) = SmallPuzzle::new(puzzle).map(Arc::new) else { return Vec::new() };
    let (smallest, largest) = GROUP_SIZES.into_inner();
    let recipe = |group_size: usize| -> Box<dyn Recipe> {
        let (puzzle, name) = (Arc::clone(&small), puzzle.name());
        Box::new(AdditiveRecipe { puzzle, name, group_size, plan: OnceLock::new() })
    };
    (smallest..=small.token_count().clamp(smallest, largest)).map(recipe).collect()
}

struct AdditiveRecipe {
    puzzle: Arc<SmallPuzzle>,
    /// The puzzle's, for the title of a file.
    name: String,
    group_size: usize,
    /// Made when first needed. It is `None` if this size is not worth having.
    plan: OnceLock<Option<(TierPlan, BuildCost)>>,
}

impl AdditiveRecipe {
    fn plan(&self) -> Option<&(TierPlan, BuildCost)> {
        let make = || {
            let plan = TierPlan::new(&self.puzzle, self.group_size)?;
            let cost = plan.cost();
            Some((plan, cost))
        };
        self.plan.get_or_init(make).as_ref()
    }
}

impl Recipe for AdditiveRecipe {
    fn file_name(&self) -> Option<String> {
        Some(format!("{:016x}-{}", self.puzzle.fingerprint(), self.group_size))
    }

    fn cost(&self) -> Option<TierCost> {
        let (_, BuildCost { seconds, peak_memory, bytes, .. }) = *self.plan()?;
        let (peak_memory, bytes) = (peak_memory as u64, bytes as u64);
        Some(TierCost { seconds, most_threads: usize::MAX, patience: 1.0, peak_memory, bytes })
    }

    fn build(
        &self,
        threads: &dyn Fn() -> usize,
        budget: &Budget,
    ) -> Result<Arc<dyn TableSet>, Stop> {
        let (plan, _) = self.plan().expect("a tier with a cost has a plan");
        Ok(Arc::new(build(plan, &self.name, threads, budget)?))
    }

    fn open(&self, file: &TableFile, budget: &Budget) -> Result<Option<Arc<dyn TableSet>>, Stop> {
        let Some((plan, _)) = self.plan() else { return Ok(None) };
        Ok(Tables::open(plan, file, budget)?.map(|tables| Arc::new(tables) as _))
    }
}

impl TableSet for Tables {
    fn memory(&self) -> u64 {
        self.bytes().len() as u64
    }

    fn file(&self) -> &[u8] {
        self.bytes()
    }

    fn estimate(self: Arc<Self>, position: &Position) -> Result<usize, Damaged> {
        Ok(TableReading::new(&self, position)?.estimate())
    }

    fn search<'a>(self: Arc<Self>, start: Start<'a>) -> Result<Box<dyn Deepening + 'a>, Damaged> {
        Ok(Box::new(TableSearch::new(TableReading::new(&self, start.position)?)))
    }
}
