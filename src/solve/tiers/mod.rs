//! Decides when larger tables are worth having: the ski rental problem.
//!
//! Every kind of table comes in *tiers*, each of which costs about ten times the one below and
//! searches a few times faster. The solver upgrades once the searching that it has done or can
//! foresee would have paid for a higher tier, so it never spends much more than the best choice
//! would have. A tier in the cache costs only its check.
//!
//! Work is counted in nodes, not by the clock, so that one thread always upgrades alike.

mod table_set;
mod tier;

use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

pub(super) use table_set::{
    Cut, Damaged, Deepening, Divisible, Pass, Recipe, Shortener, Start, TableSet, TierCost,
    WORK_PER_SECOND,
};
use tier::Tier;

use crate::host::Budget;
use crate::host::cache::{Cache, CachedTables};
use crate::host::threads::{lock, wait_for_lock};
use crate::outcome::Stop;

/// Lists the tiers of a puzzle, smallest first.
type Planner = Box<dyn Fn() -> Vec<Box<dyn Recipe>> + Send + Sync>;

/// Even planning a tier is not worth it before this much work.
const PLANNING_PRICE: f64 = 20_000.0;

/// The positions so far are trusted to foretell at most this many times their own work.
const MOST_EXTRAPOLATION: f64 = 16.0;

/// A puzzle's tiers and the one in use, shared by all the searches of one solver.
///
/// A callback may panic in any of them. The locks and counts here are right again once it has
/// unwound.
pub(super) struct Tiers {
    planner: Planner,
    cache: Option<Cache>,
    /// Smallest first. Made when first needed.
    tiers: OnceLock<Vec<Tier>>,
    in_use: Mutex<Option<TierInUse>>,
    /// How often `in_use` has changed.
    version: AtomicUsize,
    rejections: AtomicUsize,
    /// Held by the thread that loads or builds.
    upgrading: Mutex<()>,
    /// The searches under way, and how many of them are waiting for `upgrading`.
    searching: AtomicUsize,
    waiting: AtomicUsize,
    /// Since the last change of tier.
    work_done: AtomicU64,
    positions_begun: AtomicU64,
    positions_to_come: AtomicU64,
}

struct TierInUse {
    number: usize,
    tables: Arc<dyn TableSet>,
    is_from_file: bool,
}

/// Adds one to a count for as long as it lives.
pub(super) struct CountGuard<'a>(&'a AtomicUsize);

impl<'a> CountGuard<'a> {
    fn new(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Relaxed);
        Self(count)
    }
}

impl Drop for CountGuard<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Tiers {
    pub(super) fn new(planner: Planner, cache: Option<Cache>) -> Self {
        Self {
            planner,
            cache,
            tiers: OnceLock::new(),
            in_use: Mutex::default(),
            version: AtomicUsize::default(),
            rejections: AtomicUsize::default(),
            upgrading: Mutex::default(),
            searching: AtomicUsize::default(),
            waiting: AtomicUsize::default(),
            work_done: AtomicU64::default(),
            positions_begun: AtomicU64::default(),
            positions_to_come: AtomicU64::default(),
        }
    }

    /// The best tables so far.
    pub(super) fn tables(&self) -> Option<Arc<dyn TableSet>> {
        Some(Arc::clone(&lock(&self.in_use).as_ref()?.tables))
    }

    /// The number of the tier that `tables` are of, unless they are no longer in use.
    pub(super) fn number_of(&self, tables: &Arc<dyn TableSet>) -> Option<usize> {
        let in_use = lock(&self.in_use);
        in_use.as_ref().filter(|tier| Arc::ptr_eq(&tier.tables, tables)).map(|tier| tier.number)
    }

    /// Moves to the tier with this `number`, whatever that costs, if the puzzle has such a tier.
    pub(super) fn require(
        &self,
        number: usize,
        budget: &Budget,
    ) -> Result<Option<Arc<dyn TableSet>>, Stop> {
        let _turn = self.wait_for_turn(budget)?;
        if self.first_higher().checked_sub(1) != Some(number) {
            let Some(memory) = self.tiers().get(number).and_then(Tier::build_memory) else {
                return Ok(None);
            };
            if !self.load(number, budget)? {
                budget.fit(memory)?;
                // Tables that cannot be saved serve as well.
                drop(self.build(number, budget)?);
            }
        }
        Ok(self.tables())
    }

    /// Changes when [`Self::tables`] do.
    pub(super) fn version(&self) -> usize {
        self.version.load(Relaxed)
    }

    /// How often tables have been [rejected](Self::reject).
    pub(super) fn rejections(&self) -> usize {
        self.rejections.load(Relaxed)
    }

    pub(super) fn expect(&self, positions: usize) {
        self.positions_to_come.store(positions as u64, Relaxed);
    }

    /// Counts a search of one position, as under way for as long as the result lives.
    pub(super) fn begin_search(&self) -> CountGuard<'_> {
        self.positions_begun.fetch_add(1, Relaxed);
        let _ =
            self.positions_to_come.fetch_update(Relaxed, Relaxed, |left: u64| left.checked_sub(1));
        CountGuard::new(&self.searching)
    }

    pub(super) fn record_work(&self, work: u64) {
        self.work_done.fetch_add(work, Relaxed);
    }

    /// One search's share of the threads.
    pub(super) fn thread_share(&self, budget: &Budget) -> usize {
        (budget.threads() / self.sharers()).max(1)
    }

    /// One search's share of the memory that the tables leave.
    pub(super) fn memory_share(&self, budget: &Budget) -> u64 {
        budget.memory().saturating_sub(self.bytes_held()) / self.sharers() as u64
    }

    /// The work that better tables could save, given `own_saving` on the position at hand. If
    /// nobody has said how many positions will come, as many are assumed as have come.
    pub(super) fn expected_saving(&self, own_saving: f64) -> f64 {
        let begun = self.positions_begun.load(Relaxed).max(1);
        let future_per_past = match self.positions_to_come.load(Relaxed) {
            0 => 1.0,
            to_come => MOST_EXTRAPOLATION.min(to_come as f64 / begun as f64),
        };
        own_saving.max(future_per_past * self.work_done.load(Relaxed) as f64)
    }

    /// The least expected saving at which [`Self::upgrade`] does anything.
    pub(super) fn upgrade_price(&self, budget: &Budget) -> f64 {
        let Some(tiers) = self.tiers.get() else { return PLANNING_PRICE };
        let higher = &tiers[self.first_higher()..];
        let held = self.bytes_held();
        let next_build = higher.iter().find_map(|tier| tier.build_price(held, budget));
        let loads = higher.iter().filter_map(|tier| tier.load_price(budget));
        loads.chain(next_build).fold(f64::INFINITY, f64::min)
    }

    /// Moves to the highest tier that the [expected saving](Self::expected_saving) pays for.
    pub(super) fn upgrade(&self, own_saving: f64, budget: &Budget) -> Result<(), Stop> {
        let version = self.version();
        if self.expected_saving(own_saving) < self.upgrade_price(budget) {
            return Ok(());
        }
        let _turn = self.wait_for_turn(budget)?;
        if self.version() != version {
            // Another search has just upgraded, so the saving is out of date.
            return Ok(());
        }
        let Some(number) = self.highest_within(self.expected_saving(own_saving), budget) else {
            return Ok(());
        };
        let upgraded = match self.tiers()[number].load_price(budget) {
            Some(_) => self.load(number, budget).map(drop),
            // Tables that cannot be saved serve as well.
            None => self.build(number, budget).map(drop),
        };
        match upgraded {
            // The search goes on with the tables that it has.
            Err(Stop::Memory { .. }) => Ok(()),
            other => other,
        }
    }

    /// Drops tables that have turned out to be damaged, and their file. The tier will be built when
    /// it next pays.
    pub(super) fn reject(&self, damaged: &Arc<dyn TableSet>) {
        let mut in_use = lock(&self.in_use);
        self.rejections.fetch_add(1, Relaxed);
        if let Some(tier) = in_use.take_if(|tier| Arc::ptr_eq(&tier.tables, damaged)) {
            assert!(tier.is_from_file, "newly built tables lead every solvable position home");
            self.tiers()[tier.number].discard_file();
            self.note_change();
        }
    }

    /// Builds every tier that is worth a file and that the limits allow, unless it has a sound one.
    /// Returns the first failure to save one.
    pub(super) fn build_all(&self, budget: &Budget) -> Result<io::Result<()>, Stop> {
        let _turn = lock(&self.upgrading);
        for (number, tier) in self.tiers().iter().enumerate() {
            if tier.load_price(budget).is_some() && self.load(number, budget)? {
                continue;
            } else if tier.build_price(self.bytes_held(), budget) == Some(f64::INFINITY) {
                break;
            } else if !tier.is_worth_caching() {
                continue;
            }
            match self.build(number, budget) {
                Ok(Ok(())) => {}
                // A limit that ended the saving is the better reason to give.
                Ok(unsaved) => return budget.check().and(Ok(unsaved)),
                Err(Stop::Memory { .. }) => break,
                Err(stop) => return Err(stop),
            }
        }
        Ok(Ok(()))
    }

    /// This puzzle's files in the cache.
    pub(super) fn files(&self) -> io::Result<Vec<CachedTables>> {
        let Some(cache) = &self.cache else { return Ok(Vec::new()) };
        let paths: Vec<PathBuf> = self.tiers().iter().filter_map(Tier::path).collect();
        let mut files = cache.list()?;
        files.retain(|file| paths.contains(&file.path));
        Ok(files)
    }

    fn tiers(&self) -> &[Tier] {
        self.tiers.get_or_init(|| {
            (self.planner)()
                .into_iter()
                .map(|recipe| Tier::new(recipe, self.cache.as_ref()))
                .collect()
        })
    }

    /// The number of the first tier above the one in use.
    fn first_higher(&self) -> usize {
        lock(&self.in_use).as_ref().map_or(0, |tier| tier.number + 1)
    }

    fn bytes_held(&self) -> u64 {
        self.tables().map_or(0, |tables| tables.memory())
    }

    /// How many searches share the limits. One that is waiting leaves its share to the builder.
    fn sharers(&self) -> usize {
        self.searching.load(Relaxed).saturating_sub(self.waiting.load(Relaxed)).max(1)
    }

    /// Takes `upgrading`, unless time or memory runs out first.
    fn wait_for_turn(&self, budget: &Budget) -> Result<MutexGuard<'_, ()>, Stop> {
        let _waiting = CountGuard::new(&self.waiting);
        wait_for_lock(&self.upgrading, budget)
    }

    /// The highest tier above the one in use whose price is at most `most`.
    fn highest_within(&self, most: f64, budget: &Budget) -> Option<usize> {
        let tiers = self.tiers();
        let first = self.first_higher();
        let can_load = |&number: &usize| {
            tiers[number].load_price(budget).is_some_and(|price: f64| price <= most)
        };
        let mut highest = (first..tiers.len()).rfind(can_load);
        let above_loadable = highest.map_or(first, |number: usize| number + 1);
        for (number, tier) in tiers.iter().enumerate().skip(above_loadable) {
            match tier.build_price(self.bytes_held(), budget) {
                Some(price) if price <= most => highest = Some(number),
                // The higher ones cost more, and are not even worth planning.
                Some(_) => break,
                None => {}
            }
        }
        highest
    }

    /// Uses a tier if its file is sound, and says whether it was.
    fn load(&self, number: usize, budget: &Budget) -> Result<bool, Stop> {
        let Some(tables) = self.tiers()[number].load(budget)? else { return Ok(false) };
        self.switch_to(TierInUse { number, tables, is_from_file: true });
        Ok(true)
    }

    /// Builds a tier and uses it. Returns what became of saving it.
    fn build(&self, number: usize, budget: &Budget) -> Result<io::Result<()>, Stop> {
        let tier = &self.tiers()[number];
        let tables = tier.build(&|| self.thread_share(budget), budget)?;
        self.switch_to(TierInUse { number, tables: Arc::clone(&tables), is_from_file: false });
        Ok(tier.save(&*tables, budget))
    }

    fn switch_to(&self, tier: TierInUse) {
        *lock(&self.in_use) = Some(tier);
        self.note_change();
    }

    fn note_change(&self) {
        self.work_done.store(0, Relaxed);
        self.positions_begun.store(1, Relaxed);
        self.version.fetch_add(1, Relaxed);
    }
}
