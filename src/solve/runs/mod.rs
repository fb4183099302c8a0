//! Fewest runs, with one blank and distinct tokens.
//!
//! Runs along one line of cells lead from any position to any other in which the blank is on that
//! line and the tokens have the same order. Those positions make one *line state*. A solution of
//! `n` runs passes through `n` line states, and each step between two is a *turn*: the blank goes
//! to some cell of its line, and takes another line through that cell. There are fewer line states
//! than positions, and a search of them never makes two runs along one line.
//!
//! 1. `turns` lists the lines and turns of the board.
//! 2. `merging` chooses which labels each table merges.
//! 3. `ranks` numbers the orders of the merged tokens, and `table` takes their census.
//! 4. `search` is IDA*, on the greatest estimate of four views of the tables.

mod merging;
mod ranks;
mod search;
mod table;
mod turns;

use std::sync::Arc;

use merging::Plan;
use search::LineSearch;
use table::{LineTables, TableShape};
use turns::Lines;

use super::tiers::{Damaged, Deepening, Recipe, Start, TableSet, TierCost};
use crate::host::Budget;
use crate::host::store::TableFile;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::Position;

/// By tier: the most entries in all of its tables.
const ENTRIES: [u64; 3] = [1 << 20, 1 << 24, 1 << 28];

/// Roughly how many entries one thread builds in a second, times the turns out of each.
const TURNS_PER_SECOND: f64 = 1.2e8;

/// A tier is built early, since it is then kept in the cache.
const PATIENCE: f64 = 0.25;

/// The tiers of `puzzle`, smallest first, if the method suits it.
pub(super) fn recipes(puzzle: &Puzzle) -> Option<Vec<Box<dyn Recipe>>> {
    let lines = Arc::new(lines_of(puzzle)?);
    let mut plans = Vec::from_iter(ENTRIES.map(|most| Plan::new(puzzle, &lines, most)));
    plans.dedup_by_key(|plan| plan.entries);
    let recipe = |plan: Plan| -> Box<dyn Recipe> {
        Box::new(LineRecipe { puzzle: puzzle.clone(), lines: Arc::clone(&lines), plan })
    };
    Some(plans.into_iter().map(recipe).collect())
}

/// Roughly how many sequences of runs a proof of a second or less can rule out, if the method suits
/// `puzzle`. Two classes tell less than four.
pub(super) fn reach(puzzle: &Puzzle) -> Option<f64> {
    Some(if Plan::new(puzzle, &lines_of(puzzle)?, 0).digit_bits > 1 { 1e15 } else { 1e13 })
}

fn lines_of(puzzle: &Puzzle) -> Option<Lines> {
    let suits = puzzle.has_long_moves() && !puzzle.has_wildcards() && puzzle.is_a_permutation();
    suits.then(|| Lines::new(puzzle))?
}

struct LineRecipe {
    puzzle: Puzzle,
    lines: Arc<Lines>,
    plan: Plan,
}

impl LineRecipe {
    fn shape(&self) -> TableShape {
        TableShape::new(&self.puzzle, &self.lines, &self.plan)
    }
}

impl Recipe for LineRecipe {
    fn file_name(&self) -> Option<String> {
        Some(format!("{:032x}-runs-{}", self.puzzle.fingerprint(), self.plan.entries))
    }

    fn cost(&self) -> Option<TierCost> {
        let turns_each = self.lines.turns.len() as f64 / self.lines.cells.len() as f64;
        Some(TierCost {
            seconds: self.plan.entries as f64 * turns_each / TURNS_PER_SECOND,
            most_threads: self.lines.cells.len(),
            patience: PATIENCE,
            peak_memory: self.plan.peak_bytes(),
            bytes: self.plan.bytes(),
        })
    }

    fn build(
        &self,
        threads: &dyn Fn() -> usize,
        budget: &Budget,
    ) -> Result<Arc<dyn TableSet>, Stop> {
        Ok(Arc::new(self.shape().build(&budget.rest().threads(threads()).start())?))
    }

    fn open(&self, file: &TableFile, budget: &Budget) -> Result<Option<Arc<dyn TableSet>>, Stop> {
        Ok(self.shape().open(file, budget)?.map(|tables| Arc::new(tables) as _))
    }
}

impl TableSet for LineTables {
    fn memory(&self) -> u64 {
        self.bytes().len() as u64
    }

    fn file(&self) -> &[u8] {
        self.bytes()
    }

    fn estimate(self: Arc<Self>, position: &Position) -> Result<usize, Damaged> {
        Ok(LineSearch::new(self, position)?.fewest_runs())
    }

    fn search<'a>(self: Arc<Self>, start: Start<'a>) -> Result<Box<dyn Deepening + 'a>, Damaged> {
        Ok(Box::new(LineSearch::new(self, start.position)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::{Algorithm, Cache, Solver};
    use crate::{Limits, Metric};

    #[test]
    fn a_damaged_file_is_dropped_and_the_search_goes_on() {
        let puzzle = Puzzle::bundled("eight").unwrap().with_metric(Metric::Run);
        let (folder, limits) = (tempfile::tempdir().unwrap(), Limits::default().threads(1));
        let (cache, budget) = (Cache::new(folder.path()), limits.start());
        let lines = Arc::new(lines_of(&puzzle).unwrap());
        let recipe = LineRecipe {
            plan: Plan::new(&puzzle, &lines, ENTRIES[0]),
            puzzle: puzzle.clone(),
            lines,
        };
        let name = recipe.file_name().unwrap();
        cache
            .save(&name, &recipe.shape().build(&budget).unwrap().erased(&budget), &budget)
            .unwrap();

        let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1").unwrap();
        let solver = Solver::new(&puzzle).with_cache(Some(cache.clone()));
        let solution = solver.solve(&position, Algorithm::IdaStar, &limits).found().unwrap();
        assert_eq!((solution.length, solution.optimal), (20, true));
        assert!(solver.accelerators.tiers.rejections() == 1 && !cache.path(&name).exists());
    }
}
