//! One tier that a solver might use: what it costs, and how to get it.
//!
//! Every *price* is in search nodes, so that it can be set against the searching that it would
//! save.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::NODES_PER_SECOND;
use super::build::build;
use super::kernel::Tables;
use super::plan::{BuildCost, TierPlan};
use super::small_puzzle::SmallPuzzle;
use crate::host::cache::Cache;
use crate::host::{self, Budget};
use crate::outcome::Stop;

/// Checking this much of a cached file is rated at one node.
const BYTES_PER_NODE: f64 = 2000.0;

/// Tables that build faster than this are not worth a file.
const SECONDS_WORTH_CACHING: f64 = 0.05;

/// No tier is larger than this, so that several fit in the cache.
const MOST_BYTES: f64 = (Cache::CAPACITY / 3) as f64;

/// The tables for one size of group.
pub struct Tier {
    puzzle: Arc<SmallPuzzle>,
    group_size: usize,
    /// Made when first needed. It is `None` if this size is not worth having.
    plan: OnceLock<Option<(TierPlan, BuildCost)>>,
    cache: Option<Cache>,
    file_name: String,
    /// The size of the file, or 0 if there is none that might be sound.
    file_bytes: AtomicU64,
    /// The memory that a build turned out to need, if that was too much.
    failed_build_memory: AtomicU64,
}

impl Tier {
    pub fn new(puzzle: &Arc<SmallPuzzle>, group_size: usize, cache: Option<&Cache>) -> Self {
        let file_name = format!("{:016x}-{group_size}", puzzle.fingerprint());
        // Even an empty file is worth opening, so that it is found out and removed.
        let file_bytes = cache.and_then(|cache: &Cache| Some(cache.size(&file_name)?.max(1)));
        Self {
            puzzle: Arc::clone(puzzle),
            group_size,
            plan: OnceLock::new(),
            cache: cache.cloned(),
            file_name,
            file_bytes: AtomicU64::new(file_bytes.unwrap_or(0)),
            failed_build_memory: AtomicU64::new(0),
        }
    }

    /// Where its file is or would be.
    pub fn path(&self) -> Option<PathBuf> {
        Some(self.cache.as_ref()?.path(&self.file_name))
    }

    /// The price of building it beside `held` bytes of other tables, if it has a plan. That is
    /// infinite if it would not fit the memory, or would take half of the time left.
    pub fn build_price(&self, held: u64, budget: &Budget) -> Option<f64> {
        let (_, cost) = self.plan()?;
        let memory = self.failed_build_memory.load(Relaxed).max(cost.peak_memory as u64);
        let seconds = cost.seconds / budget.threads().min(host::cores()) as f64;
        let is_allowed = cost.bytes <= MOST_BYTES
            && budget.fit(held.saturating_add(memory)).is_ok()
            && budget.remaining().is_none_or(|left: Duration| seconds < left.as_secs_f64() / 2.0);
        Some(if is_allowed { cost.seconds * NODES_PER_SECOND } else { f64::INFINITY })
    }

    /// The price of loading it, if it has a file that fits the memory.
    pub fn load_price(&self, budget: &Budget) -> Option<f64> {
        let bytes = self.file_bytes.load(Relaxed);
        (bytes > 0 && budget.fit(bytes).is_ok()).then_some(bytes as f64 / BYTES_PER_NODE)
    }

    pub fn is_worth_caching(&self) -> bool {
        matches!(self.plan(), Some((_, cost)) if cost.seconds >= SECONDS_WORTH_CACHING)
    }

    /// The tables in its file, if that is sound. If not, it is from now on a tier to be built.
    pub fn load(&self, budget: &Budget) -> Result<Option<Tables>, Stop> {
        if let Some(cache) = &self.cache
            && let Some(file) = cache.open(&self.file_name)
            && let Some((plan, _)) = self.plan()
        {
            match Tables::open(plan, &file, budget) {
                Ok(Some(tables)) => return Ok(Some(tables)),
                Ok(None) => self.discard_file(),
                Err(Stop::Memory { .. }) => {}
                Err(stop) => return Err(stop),
            }
        }
        self.file_bytes.store(0, Relaxed);
        Ok(None)
    }

    pub fn discard_file(&self) {
        self.file_bytes.store(0, Relaxed);
        if let Some(cache) = &self.cache {
            cache.discard(&self.file_name);
        }
    }

    /// Builds a tier that has a [price](Self::build_price).
    pub fn build(
        &self,
        puzzle_name: &str,
        threads: &dyn Fn() -> usize,
        budget: &Budget,
    ) -> Result<Tables, Stop> {
        let (plan, _) = self.plan().expect("a tier with a price has a plan");
        let built = build(plan, puzzle_name, threads, budget);
        if let Err(Stop::Memory { needed }) = built {
            self.failed_build_memory.store(needed.max(budget.memory() + 1), Relaxed);
        }
        built
    }

    /// Writes its tables to the cache, if there is one and they are worth it.
    pub fn save(&self, tables: &Tables, budget: &Budget) -> io::Result<()> {
        match &self.cache {
            Some(cache) if self.is_worth_caching() => {
                cache.save(&self.file_name, tables.bytes(), budget)
            }
            _ => Ok(()),
        }
    }

    fn plan(&self) -> Option<&(TierPlan, BuildCost)> {
        let make = || {
            let plan = TierPlan::new(&self.puzzle, self.group_size)?;
            let cost = plan.cost();
            Some((plan, cost))
        };
        self.plan.get_or_init(make).as_ref()
    }
}
