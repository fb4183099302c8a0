//! One tier that a solver might use: what it costs, and how to get it.
//!
//! Every *price* is in [work](WORK_PER_SECOND), so that it can be set against the searching that it would
//! save.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::table_set::{Recipe, TableSet, WORK_PER_SECOND};
use crate::host::cache::Cache;
use crate::host::{self, Budget};
use crate::outcome::Stop;

/// Checking this much of a cached file is rated at one node.
const BYTES_PER_NODE: f64 = 2000.0;

/// Tables that build faster than this are not worth a file.
const SECONDS_WORTH_CACHING: f64 = 0.05;

/// No tier is larger than this, so that several fit in the cache.
const MOST_BYTES: u64 = Cache::CAPACITY / 3;

pub(super) struct Tier {
    recipe: Box<dyn Recipe>,
    /// Where its file is or would be, if it can have one.
    file: Option<(Cache, String)>,
    /// The size of the file, or 0 if there is none that might be sound.
    file_bytes: AtomicU64,
    /// The memory that a build turned out to need, if that was too much.
    failed_build_memory: AtomicU64,
}

impl Tier {
    pub(super) fn new(recipe: Box<dyn Recipe>, cache: Option<&Cache>) -> Self {
        let file = cache.cloned().zip(recipe.file_name());
        // Even an empty file is worth opening, so that it is found out and removed.
        let file_bytes = file.as_ref().and_then(|(cache, name)| Some(cache.size(name)?.max(1)));
        let file_bytes = AtomicU64::new(file_bytes.unwrap_or(0));
        Self { recipe, file, file_bytes, failed_build_memory: AtomicU64::new(0) }
    }

    /// Where its file is or would be.
    pub(super) fn path(&self) -> Option<PathBuf> {
        self.file.as_ref().map(|(cache, name)| cache.path(name))
    }

    /// The price of building it beside `held` bytes of other tables, if it is worth having. That is
    /// infinite if it would not fit the memory, or would take half of the time left.
    pub(super) fn build_price(&self, held: u64, budget: &Budget) -> Option<f64> {
        let cost = self.recipe.cost()?;
        let memory = self.failed_build_memory.load(Relaxed).max(cost.peak_memory);
        let threads = budget.threads().min(host::cores()).min(cost.most_threads);
        let seconds = cost.seconds / threads as f64;
        let is_allowed = cost.bytes <= MOST_BYTES
            && budget.fit(held.saturating_add(memory)).is_ok()
            && budget.remaining().is_none_or(|left| seconds < left.as_secs_f64() / 2.0);
        let price = cost.patience * cost.seconds * WORK_PER_SECOND;
        Some(if is_allowed { price } else { f64::INFINITY })
    }

    /// The most memory that building it takes, if it is worth having.
    pub(super) fn build_memory(&self) -> Option<u64> {
        Some(self.recipe.cost()?.peak_memory)
    }

    /// The price of loading it, if it has a file that fits the memory.
    pub(super) fn load_price(&self, budget: &Budget) -> Option<f64> {
        let bytes = self.file_bytes.load(Relaxed);
        (bytes > 0 && budget.fit(bytes).is_ok()).then_some(bytes as f64 / BYTES_PER_NODE)
    }

    pub(super) fn is_worth_caching(&self) -> bool {
        self.recipe.file_name().is_some()
            && self.recipe.cost().is_some_and(|cost| cost.seconds >= SECONDS_WORTH_CACHING)
    }

    /// The tables in its file, if that is sound. If not, it is from now on a tier to be built.
    pub(super) fn load(&self, budget: &Budget) -> Result<Option<Arc<dyn TableSet>>, Stop> {
        if let Some(file) = self.file.as_ref().and_then(|(cache, name)| cache.open(name)) {
            match self.recipe.open(&file, budget) {
                Ok(Some(tables)) => return Ok(Some(tables)),
                Ok(None) => self.discard_file(),
                Err(Stop::Memory { .. }) => {}
                Err(stop) => return Err(stop),
            }
        }
        self.file_bytes.store(0, Relaxed);
        Ok(None)
    }

    pub(super) fn discard_file(&self) {
        self.file_bytes.store(0, Relaxed);
        if let Some((cache, name)) = &self.file {
            cache.discard(name);
        }
    }

    /// Builds a tier that has a [price](Self::build_price).
    pub(super) fn build(
        &self,
        threads: &dyn Fn() -> usize,
        budget: &Budget,
    ) -> Result<Arc<dyn TableSet>, Stop> {
        let built = self.recipe.build(threads, budget);
        if let Err(Stop::Memory { needed }) = built {
            self.failed_build_memory.store(needed.max(budget.memory() + 1), Relaxed);
        }
        built
    }

    /// Writes its tables to the cache, if there is one and they are worth it.
    pub(super) fn save(&self, tables: &dyn TableSet, budget: &Budget) -> io::Result<()> {
        match &self.file {
            Some((cache, name)) if self.is_worth_caching() => {
                cache.save(name, tables.file(), budget)
            }
            _ => Ok(()),
        }
    }
}
