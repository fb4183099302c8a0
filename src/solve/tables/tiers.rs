//! Decides when larger tables are worth having.
//!
//! The tiers form a ladder, a rung for each size of group. Each costs about ten times the one
//! below and searches a few times faster. The solver climbs once the searching that it has done or
//! can foresee would have paid for a higher rung, so it never spends much more than the best
//! choice would have. A rung in the cache costs only its checksum.
//!
//! Work is counted in nodes, not by the clock, so that one thread always climbs alike.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, TryLockError};

use super::plan::{Cost, Plan};
use super::small_puzzle::Shape;
use super::{Tables, key};
use crate::host::cache::{Cache, CachedTables};
use crate::host::store::Store;
use crate::host::threads::lock;
use crate::host::{Budget, threads};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;

/// Roughly what one thread generates.
pub const NODES_PER_SECOND: f64 = 3e7;

/// Checking this much of a cached file is rated at one node.
const BYTES_PER_NODE: f64 = 2000.0;

/// The sizes of group. Orders of more than eight tokens would outgrow 16 bits.
const SIZES: std::ops::RangeInclusive<usize> = 3..=8;

/// Even planning a tier is not worth it before this many nodes.
const FIRST_THOUGHT: u64 = 20_000;

/// Tables that build faster than this many seconds are not worth a file.
const WORTH_CACHING: f64 = 0.05;

/// No tier is larger than this, so that several fit in the cache.
const LARGEST: f64 = (Cache::CAPACITY / 3) as f64;

/// The positions so far are trusted to foretell at most this many times their own work.
const FORESIGHT: f64 = 16.0;

pub struct Ladder {
    puzzle: Puzzle,
    pub cache: Option<Cache>,
    rungs: OnceLock<Vec<Rung>>,
    tables: Mutex<Option<Arc<Tables>>>,
    /// How many rungs are at or below `tables`.
    height: AtomicUsize,
    /// Held by the thread that climbs.
    climbing: Mutex<()>,
    /// The proofs under way, less those that wait for another to climb.
    running: AtomicUsize,
    /// The nodes generated and positions begun on this rung, and the positions still to come.
    spent: AtomicU64,
    begun: AtomicU64,
    to_come: AtomicU64,
}

struct Rung {
    shape: Arc<Shape>,
    size: usize,
    file: String,
    /// The size of the file, or 0 if there is no sound one.
    cached: AtomicU64,
    /// The memory that a build of it turned out to need, if that was too much.
    outgrew: AtomicU64,
    plan: OnceLock<Option<(Arc<Plan>, Cost)>>,
}

impl Rung {
    fn plan(&self) -> Option<&(Arc<Plan>, Cost)> {
        let plan = || {
            let plan = Plan::new(&self.shape, self.size)?;
            let cost = plan.cost(&self.shape);
            Some((Arc::new(plan), cost))
        };
        self.plan.get_or_init(plan).as_ref()
    }

    /// What building it costs, in nodes. It is infinite if the limits do not allow it.
    fn build_price(&self, held: u64, budget: &Budget) -> Option<f64> {
        let (_, cost) = self.plan()?;
        let memory = held.saturating_add(self.outgrew.load(Relaxed).max(cost.memory as u64));
        let seconds = cost.seconds / budget.threads().min(crate::host::cores()) as f64;
        let allowed = cost.bytes <= LARGEST
            && budget.fit(memory).is_ok()
            && budget.remaining().is_none_or(|time| seconds < time.as_secs_f64() / 2.0);
        Some(if allowed { cost.seconds * NODES_PER_SECOND } else { f64::INFINITY })
    }

    /// What loading it costs, in nodes, if it is there and fits.
    fn load_price(&self, budget: &Budget) -> Option<f64> {
        let bytes = self.cached.load(Relaxed);
        (bytes > 0 && budget.fit(bytes).is_ok()).then_some(bytes as f64 / BYTES_PER_NODE)
    }
}

impl Ladder {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            cache: Cache::standard(),
            rungs: OnceLock::new(),
            tables: Mutex::default(),
            height: AtomicUsize::default(),
            climbing: Mutex::default(),
            running: AtomicUsize::default(),
            spent: AtomicU64::default(),
            begun: AtomicU64::default(),
            to_come: AtomicU64::default(),
        }
    }

    /// The best tables so far.
    pub fn tables(&self) -> Option<Arc<Tables>> {
        lock(&self.tables).clone()
    }

    /// Changes when the tables do.
    pub fn height(&self) -> usize {
        self.height.load(Relaxed)
    }

    pub fn expect(&self, positions: usize) {
        self.to_come.store(positions as u64, Relaxed);
    }

    pub fn begin_proof(&self) {
        self.running.fetch_add(1, Relaxed);
        self.begun.fetch_add(1, Relaxed);
        let _ = self.to_come.fetch_update(Relaxed, Relaxed, |positions| positions.checked_sub(1));
    }

    pub fn end_proof(&self) {
        self.running.fetch_sub(1, Relaxed);
    }

    /// One proof's share of the threads.
    pub fn threads(&self, budget: &Budget) -> usize {
        (budget.threads() / self.running.load(Relaxed).max(1)).max(1)
    }

    /// One proof's share of the memory that the tables leave.
    pub fn spare_memory(&self, budget: &Budget) -> u64 {
        budget.memory().saturating_sub(self.held()) / self.running.load(Relaxed).max(1) as u64
    }

    pub fn spend(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    /// The nodes that better tables could save, given `own` for the position at hand. If nobody
    /// has said how many positions will come, as many are assumed as have come.
    pub fn at_stake(&self, own: f64) -> f64 {
        let times = match self.to_come.load(Relaxed) {
            0 => 1.0,
            to_come => FORESIGHT.min(to_come as f64 / self.begun.load(Relaxed).max(1) as f64),
        };
        own.max(times * self.spent.load(Relaxed) as f64)
    }

    /// The least that must be at stake for [`Self::climb`] to do anything.
    pub fn next_price(&self, budget: &Budget) -> f64 {
        if self.rungs.get().is_none() {
            return FIRST_THOUGHT as f64;
        }
        let above = &self.rungs()[self.height()..];
        let build = above.iter().find_map(|rung| rung.build_price(self.held(), budget));
        let load = above.iter().filter_map(|rung| rung.load_price(budget));
        load.chain(build).fold(f64::INFINITY, f64::min)
    }

    /// Moves to the highest rung that is paid for, given `own` nodes for the position at hand.
    pub fn climb(&self, own: f64, budget: &Budget) -> Result<(), Stop> {
        let height = self.height();
        if self.at_stake(own) < self.next_price(budget) {
            return Ok(());
        }
        self.running.fetch_sub(1, Relaxed);
        let turn = loop {
            match self.climbing.try_lock() {
                Err(TryLockError::WouldBlock) if budget.check().is_ok() => {
                    threads::pause();
                }
                turn => break turn,
            }
        };
        self.running.fetch_add(1, Relaxed);
        budget.check()?;
        if self.height() == height
            && let Some(rung) = self.highest(self.at_stake(own), budget)
        {
            let step = match self.rungs()[rung].load_price(budget) {
                Some(_) => self.load(rung, budget).map(drop),
                None => self.build(rung, budget).map(drop),
            };
            // Without the memory for this rung, the search goes on with the tables that it has.
            step.or_else(|stop| if let Stop::Memory { .. } = stop { Ok(()) } else { Err(stop) })?;
        }
        drop(turn);
        Ok(())
    }

    /// Builds every tier that is worth a file and that the limits allow, unless a sound one is
    /// there. Returns the first failure to save one.
    pub fn stock(&self, budget: &Budget) -> Result<std::io::Result<()>, Stop> {
        let _turn = lock(&self.climbing);
        for (index, rung) in self.rungs().iter().enumerate() {
            if rung.load_price(budget).is_some() && self.load(index, budget)? {
                continue;
            }
            match rung.build_price(self.held(), budget) {
                Some(f64::INFINITY) => break,
                Some(price) if price >= WORTH_CACHING * NODES_PER_SECOND => {
                    match self.build(index, budget) {
                        Ok(Ok(())) => {}
                        Ok(unsaved) => return budget.check().map(|()| unsaved),
                        Err(Stop::Memory { .. }) => break,
                        Err(stop) => return Err(stop),
                    }
                }
                _ => {}
            }
        }
        Ok(Ok(()))
    }

    /// This puzzle's files in the cache.
    pub fn files(&self) -> std::io::Result<Vec<CachedTables>> {
        let Some(cache) = &self.cache else { return Ok(Vec::new()) };
        let mut files = cache.list()?;
        files.retain(|file| self.rungs().iter().any(|rung| cache.path(&rung.file) == file.path));
        Ok(files)
    }

    fn rungs(&self) -> &[Rung] {
        self.rungs.get_or_init(|| {
            let Some(shape) = Shape::new(&self.puzzle).map(Arc::new) else {
                return Vec::new();
            };
            let tokens = shape.len() - shape.blanks.count_ones() as usize;
            let rung = |size| {
                let file = format!("{:016x}-{size}", shape.fingerprint());
                let cached = self.cache.as_ref().and_then(|cache| cache.size(&file));
                let (cached, outgrew) = (cached.map_or(0, |bytes| bytes.max(1)).into(), 0.into());
                Rung { shape: shape.clone(), size, file, cached, outgrew, plan: OnceLock::new() }
            };
            SIZES.filter(|&size| size <= tokens.max(*SIZES.start())).map(rung).collect()
        })
    }

    fn held(&self) -> u64 {
        self.tables().map_or(0, |tables| tables.store.bytes().len() as u64)
    }

    /// The highest rung that costs at most `stake`. Planning stops at the first that costs more.
    fn highest(&self, stake: f64, budget: &Budget) -> Option<usize> {
        let (rungs, held) = (self.rungs(), self.held());
        let loads =
            |&index: &usize| rungs[index].load_price(budget).is_some_and(|price| price <= stake);
        let loadable = (self.height()..rungs.len()).rfind(loads);
        let above = loadable.map_or(self.height(), |index| index + 1)..rungs.len();
        let priced =
            above.filter_map(|index| Some((index, rungs[index].build_price(held, budget)?)));
        priced.take_while(|&(_, price)| price <= stake).last().map(|(index, _)| index).or(loadable)
    }

    /// Steps onto a rung if its file is sound. If not, it is from now on a rung to be built.
    fn load(&self, index: usize, budget: &Budget) -> Result<bool, Stop> {
        let rung = &self.rungs()[index];
        let cache = self.cache.as_ref().expect("only a cache has files");
        if let (Some(file), Some((plan, _))) = (cache.open(&rung.file), rung.plan()) {
            match Store::open(key(&rung.shape, plan), &file, budget) {
                Ok(Some(store)) => {
                    self.stand(index, Arc::new(Tables::new(&rung.shape, plan, store)));
                    return Ok(true);
                }
                Ok(None) => cache.discard(&rung.file),
                Err(Stop::Memory { .. }) => {}
                Err(stop) => return Err(stop),
            }
        }
        rung.cached.store(0, Relaxed);
        Ok(false)
    }

    /// Builds a rung and steps onto it. Returns what became of saving it.
    fn build(&self, index: usize, budget: &Budget) -> Result<std::io::Result<()>, Stop> {
        let rung = &self.rungs()[index];
        let (plan, cost) = rung.plan().expect("a rung with a price has a plan");
        let threads = || self.threads(budget);
        let built = Tables::build(&rung.shape, plan, &self.puzzle.name(), &threads, budget);
        if let Err(Stop::Memory { needed }) = built {
            rung.outgrew.store(needed.max(budget.memory() + 1), Relaxed);
        }
        let tables = Arc::new(built?);
        self.stand(index, tables.clone());
        let cache = self.cache.as_ref().filter(|_| cost.seconds >= WORTH_CACHING);
        Ok(cache.map_or(Ok(()), |cache| cache.save(&rung.file, tables.store.bytes(), budget)))
    }

    fn stand(&self, index: usize, tables: Arc<Tables>) {
        *lock(&self.tables) = Some(tables);
        self.spent.store(0, Relaxed);
        self.begun.store(1, Relaxed);
        self.height.store(index + 1, Relaxed);
    }
}
