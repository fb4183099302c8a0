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

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use merging::{Plan, VIEWS};
use search::Search;
use table::LineTable;
use turns::Lines;

use super::Task;
use super::upgrades::Upgrades;
use crate::host::Budget;
use crate::host::cache::{Cache, CachedTables};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::Slide;
use crate::solve::Effort;

/// By tier: the most entries in all of its tables. Only the last is worth caching.
const ENTRIES: [u64; 3] = [1 << 20, 1 << 24, 1 << 28];

/// A tier is built after one node for so many of its entries. That is early, but it is then kept.
const ENTRIES_PER_NODE: u64 = 8;
/// Loading a tier from the cache is rated at so many nodes.
const LOAD_PRICE: u64 = 100_000;
/// Roughly what one thread builds.
const ENTRIES_PER_SECOND: f64 = 3e7;

pub struct LineSolver {
    puzzle: Puzzle,
    name: String,
    lines: Lines,
    /// Smallest first, and at least one.
    plans: Vec<Plan>,
    cache: Option<Cache>,
    /// Whether a cached table has proved damaged. Its file may be beyond removing, so none is read again.
    distrusts_cache: AtomicBool,
    tier: Upgrades<Tier>,
}

/// The tables of one plan.
struct Tier {
    number: usize,
    tables: Vec<LineTable>,
}

impl LineSolver {
    /// `None` unless the method suits `puzzle`, which has this `name` for the titles of files.
    pub fn new(puzzle: &Puzzle, name: &str, cache: Option<Cache>) -> Option<Self> {
        let suits = puzzle.has_long_moves() && !puzzle.has_wildcards() && puzzle.is_a_permutation();
        let lines = suits.then(|| Lines::new(puzzle))??;
        let mut plans = Vec::from_iter(ENTRIES.map(|most: u64| Plan::new(puzzle, &lines, most)));
        plans.dedup_by_key(|plan: &mut Plan| plan.entries);
        let (puzzle, name) = (puzzle.clone(), name.to_owned());
        let (distrusts_cache, tier) = (AtomicBool::new(false), Upgrades::new());
        Some(Self { puzzle, name, lines, plans, cache, distrusts_cache, tier })
    }

    /// See [`GeneralSolver::reach`](super::GeneralSolver::reach). Two classes tell less than four.
    pub fn reach(&self) -> f64 {
        if self.plans[0].digit_bits > 1 { 1e15 } else { 1e13 }
    }

    /// A shortest solution of a position that is not solved, unless it is longer than the `task`
    /// wants. Only if the smallest tables do not fit does it stop for lack of memory.
    pub fn prove(
        &self,
        task: Task,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        loop {
            let (tier, next) = self.tier.current();
            let held = tier.as_deref().map_or(0, |tier: &Tier| self.plans[tier.number].bytes());
            let rest = budget.beside(held);
            let upgrade = self.next_upgrade(next, &rest);
            let nodes_left = upgrade.map_or(u64::MAX, |(_, price)| self.tier.nodes_before(price));
            if let Some((number, _)) = upgrade.filter(|_| nodes_left == 0) {
                self.tier.upgrade(number, &rest, &mut || Ok(self.get(number, &rest)?.0))?;
                continue;
            }
            let tier: Arc<Tier> =
                tier.ok_or(Stop::Memory { needed: self.plans[0].peak_bytes() })?;
            let before = effort.nodes;
            let allowance = task.allowance.min(before.saturating_add(nodes_left));
            let plan = &self.plans[tier.number];
            let search = Search::new(&self.puzzle, &self.lines, plan, &tier.tables, budget);
            let end = search.solve(Task { allowance, ..task }, effort);
            self.tier.record_nodes(effort.nodes - before);
            match end {
                Ok(slides) => return Ok(slides),
                Err(search::DAMAGED) => {
                    // What damaged tables have proven is void.
                    effort.lower_bound = 0;
                    self.cached_files(tier.number).for_each(|(cache, name)| cache.discard(&name));
                    self.distrusts_cache.store(true, Relaxed);
                    self.tier.reject(&tier);
                }
                Err(stop) => task.go_on_after(stop, effort)?,
            }
        }
    }

    /// The tier to take after those below `first`, with its price in nodes.
    fn next_upgrade(&self, first: usize, budget: &Budget) -> Option<(usize, u64)> {
        let (plan, last) = (self.plans.get(first)?, self.plans.len() - 1);
        if first == 0 {
            return budget.fit(plan.peak_bytes()).ok().map(|()| (0, 0));
        }
        let files = self.cached_files(last).filter(|(cache, name)| cache.size(name).is_some());
        if files.count() == self.plans[last].table_count()
            && !self.distrusts_cache.load(Relaxed)
            && budget.fit(self.plans[last].bytes()).is_ok()
        {
            return Some((last, LOAD_PRICE));
        }
        let seconds = plan.entries as f64 / ENTRIES_PER_SECOND;
        let is_allowed = budget.fit(plan.peak_bytes()).is_ok()
            && budget.remaining().is_none_or(|left: Duration| seconds < left.as_secs_f64() / 2.0);
        is_allowed.then_some((first, plan.entries / ENTRIES_PER_NODE))
    }

    /// Where each table of a tier is kept, if it is worth keeping.
    fn cached_files(&self, number: usize) -> impl Iterator<Item = (&Cache, String)> {
        let plan = &self.plans[number];
        let cache = self.cache.as_ref().filter(|_| plan.entries > ENTRIES[ENTRIES.len() - 2]);
        let file = move |table: usize| {
            Some((cache?, format!("{:032x}-runs-{table}", self.puzzle.fingerprint())))
        };
        (0..plan.table_count()).filter_map(file)
    }

    /// Loads or else builds a tier. Also returns what became of saving it.
    fn get(&self, number: usize, budget: &Budget) -> Result<(Tier, io::Result<()>), Stop> {
        let plan = &self.plans[number];
        let (mut files, mut tables, mut saved) = (self.cached_files(number), Vec::new(), Ok(()));
        for classes in plan.mergings(&self.puzzle) {
            let file = files.next();
            let source = table::Source { puzzle: &self.puzzle, lines: &self.lines, plan, classes };
            let trusted = file.as_ref().filter(|_| !self.distrusts_cache.load(Relaxed));
            let opened = trusted.and_then(|(cache, name)| cache.open(name));
            if let Some(table) =
                opened.map(|file| source.open(&file, budget)).transpose()?.flatten()
            {
                tables.push(table);
                continue;
            }
            budget.fit(plan.peak_bytes())?;
            let table = source.build(&format!("runs of {}", self.name), budget)?;
            if let Some((cache, name)) = file {
                saved = saved.and_then(|()| cache.save(&name, table.bytes(), budget));
            }
            tables.push(table);
        }
        debug_assert!(VIEWS.is_multiple_of(tables.len()));
        Ok((Tier { number, tables }, saved))
    }

    /// Builds the largest tier, if it is worth a file and fits the memory, and lists its files.
    pub fn build_all(&self, budget: &Budget) -> Result<io::Result<Vec<CachedTables>>, Stop> {
        let last = self.plans.len() - 1;
        let paths = Vec::from_iter(self.cached_files(last).map(|(cache, name)| cache.path(&name)));
        let Some(cache) = self.cache.as_ref().filter(|_| !paths.is_empty()) else {
            return Ok(Ok(Vec::new()));
        };
        let saved = match self.get(last, budget) {
            Ok((_, saved)) => budget.check().map(|()| saved)?,
            Err(Stop::Memory { .. }) => Ok(()),
            Err(stop) => return Err(stop),
        };
        Ok(saved.and_then(|()| cache.list()).map(|mut files: Vec<CachedTables>| {
            files.retain(|file: &CachedTables| paths.contains(&file.path));
            files
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Limits;
    use crate::slide::Metric;
    use crate::solve::general::Method;

    #[test]
    fn damaged_tables_are_rebuilt_within_the_search() {
        let puzzle = Puzzle::bundled("eight").unwrap().with_metric(Metric::Run);
        let (solver, budget) =
            (LineSolver::new(&puzzle, "", None).unwrap(), Limits::default().start());
        let mut damaged = || {
            let (mut tier, _) = solver.get(0, &budget)?;
            tier.tables[0].erase(&budget);
            Ok(tier)
        };
        solver.tier.upgrade(0, &budget, &mut damaged).unwrap();
        let position = &puzzle.read_position("1 2 3/_ 5 6/4 7 8").unwrap();
        let task = Task { position, method: Method::Best, most: usize::MAX, allowance: u64::MAX };
        let slides = solver.prove(task, &budget, &mut Effort::default()).unwrap().unwrap();
        assert_eq!(puzzle.length(&slides), 2);
        assert!(solver.distrusts_cache.load(Relaxed));
    }
}
