//! The search for a shortest solution: passes with ever greater bounds, and better tables as the work grows.
//!
//! Each *pass* looks for a solution of one length. If it fails, the lower bound rises. Between passes the
//! proof may take better tables, and it keeps a forecast of the next pass's work by which to judge them.
//! What a pass does is up to the tables in use: see [`Deepening`].

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::accelerators::Accelerators;
use super::cluster;
use super::estimate::{GuidedSearch, Method, TokenEstimate};
use super::search::PassEnd;
use super::solution::Effort;
use super::tiers::{CountGuard, Damaged, Deepening, Pass, Shortener, Start, TableSet};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::{Position, Slide};

/// Until two passes show otherwise, each is taken to be this many times the last. Better tables are
/// taken to save as much.
const USUAL_GROWTH: f64 = 5.0;
const MOST_GROWTH: f64 = 50.0;
/// A pass of fewer nodes than this says nothing about the growth.
const TELLING_PASS: u64 = 100;

/// IDA* may meet a position any number of times, which on thin boards is fatal. A* takes over
/// after this much work for each position that there is.
const WORK_PER_POSITION: u64 = 4;
/// A* never takes over before this much work, so that easy searches need not count the positions.
const LEAST_WORK_BEFORE_A_STAR: u64 = 100_000;

/// Progress is reported after this much work.
const REPORT_INTERVAL: u64 = 1 << 20;

/// The search for a shortest solution of one solvable position of the reduced puzzle.
pub(super) struct Proof<'a> {
    accelerators: &'a Accelerators,
    start: Start<'a>,
    budget: &'a Budget,
    /// Counts it among the searches that share the solver's threads and memory.
    _under_way: CountGuard<'a>,
    search: Box<dyn Deepening + 'a>,
    /// Whether `search` stays, whatever becomes of the solver's tables.
    is_search_fixed: bool,
    /// Those that guide `search`, and what the solver's tiers said of themselves when they were taken.
    tables: Option<Arc<dyn TableSet>>,
    tables_version: usize,
    tables_rejected: usize,
    /// No solution is shorter.
    lower_bound: usize,
    /// How far apart the lengths of solutions lie: 2 if they all have the same parity.
    bound_step: usize,
    nodes: u64,
    /// The [work](super::tiers::WORK_PER_SECOND) done: in all, with these tables, and in the last whole pass.
    work: u64,
    work_with_tables: u64,
    last_pass: u64,
    /// The work that the next pass is expected to take, and by what factor each outgrows the last.
    forecast: f64,
    growth: f64,
}

impl<'a> Proof<'a> {
    /// The proof that uses whatever the puzzle offers.
    pub(super) fn new(
        accelerators: &'a Accelerators,
        position: &'a Position,
        budget: &'a Budget,
    ) -> Self {
        Self::with_tables(accelerators, position, true, budget)
    }

    /// The same, by IDA* alone.
    pub(super) fn depth_first(
        accelerators: &'a Accelerators,
        position: &'a Position,
        budget: &'a Budget,
    ) -> Self {
        Self::with_tables(accelerators, position, false, budget)
    }

    fn with_tables(
        accelerators: &'a Accelerators,
        position: &'a Position,
        may_store_positions: bool,
        budget: &'a Budget,
    ) -> Self {
        let start = Start { puzzle: &accelerators.puzzle, position, may_store_positions };
        let (search, parity) =
            (accelerators.search_without_tables(start), accelerators.parity(position));
        Self {
            accelerators,
            start,
            budget,
            _under_way: accelerators.tiers.begin_search(),
            search: Box::new(search),
            is_search_fixed: false,
            tables: None,
            tables_version: 0,
            tables_rejected: accelerators.tiers.rejections(),
            lower_bound: parity.unwrap_or(0),
            bound_step: if parity.is_some() { 2 } else { 1 },
            nodes: 0,
            work: 0,
            work_with_tables: 0,
            last_pass: 0,
            forecast: 0.0,
            growth: USUAL_GROWTH,
        }
    }

    /// No solution is shorter than this.
    pub(super) fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Takes note that no solution is shorter than `bound`.
    pub(super) fn raise_lower_bound(&mut self, bound: usize) {
        let steps = bound.saturating_sub(self.lower_bound).div_ceil(self.bound_step);
        self.lower_bound = self.lower_bound.saturating_add(steps.saturating_mul(self.bound_step));
    }

    /// What it has generated and proven so far.
    pub(super) fn effort(&self) -> Effort {
        Effort::new(self.nodes, self.lower_bound)
    }

    /// The work done so far.
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// Whether the search in use is A*, which meets each position once.
    pub(super) fn stores_positions(&self) -> bool {
        self.search.bytes() > 0
    }

    /// The beam search that the tables in use can steer, if they can.
    pub(super) fn beam(&self) -> Option<&dyn Shortener> {
        self.search.beam()
    }

    /// Counts the nodes of a search beside this one.
    pub(super) fn add_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.work += nodes;
    }

    /// The limits for a search beside this one.
    pub(super) fn side_budget(&self) -> Budget {
        self.budget.rest().memory(self.memory_share().saturating_sub(self.search.bytes())).start()
    }

    /// The work that the next pass is expected to take.
    pub(super) fn forecast(&self) -> f64 {
        self.forecast
    }

    /// Roughly the work that it would take, with these tables, to prove a bound of `length`.
    pub(super) fn forecast_to(&self, length: usize) -> f64 {
        let passes = length.saturating_sub(self.lower_bound) / self.bound_step;
        let work = self.forecast * self.growth.powf(passes as f64);
        // A* meets no more positions than there are.
        let by_a_star =
            || self.accelerators.position_count().saturating_mul(self.search.work_per_node());
        let most =
            if self.stores_positions() { Some(by_a_star()) } else { self.work_before_a_star() };
        most.map_or(work, |most| work.min(most as f64))
    }

    /// A shortest solution, unless it has more than `most` moves. It goes on from the bound that `effort`
    /// has proven, and adds to that however it ends.
    pub(super) fn finish(
        mut self,
        most: usize,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        self.raise_lower_bound(effort.lower_bound);
        let mut end = Ok(None);
        while self.lower_bound <= most && end == Ok(None) {
            end = self.advance(most, u64::MAX);
        }
        *effort = Effort::new(effort.nodes + self.nodes, self.lower_bound);
        end
    }

    /// Makes one pass, of at most about `allowance` work, unless the bound has gone beyond `most`.
    pub(super) fn advance(
        &mut self,
        most: usize,
        mut allowance: u64,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        self.budget.check()?;
        self.upgrade_tables(self.work_with_tables as f64 + self.forecast)?;
        if self.lower_bound > most {
            return Ok(None);
        }
        match self.work_before_a_star().map(|limit| limit.saturating_sub(self.work)) {
            Some(0) => self.change_to_a_star(),
            left => allowance = allowance.min(left.unwrap_or(u64::MAX)),
        }
        let (end, nodes) = self.pass(allowance);
        let work = nodes * self.search.work_per_node();
        self.nodes += nodes;
        self.work += work;
        self.work_with_tables += work;
        match end? {
            PassEnd::Solved(slides) => return Ok(Some(slides)),
            PassEnd::Refuted { next_bound } => {
                self.update_forecast(work);
                self.raise_lower_bound(next_bound);
            }
            PassEnd::Interrupted => self.forecast = self.forecast.max(work as f64),
            PassEnd::TablesDamaged => {
                self.accelerators.tiers.reject(self.tables.as_ref().expect("the pass had tables"));
                self.take_current_tables();
            }
        }
        Ok(None)
    }

    /// Foresees the next pass from one that has just taken so much `work`. A* goes on where it left off, so
    /// there it is all the work so far that grows by a steady factor.
    fn update_forecast(&mut self, work: u64) {
        let whole = if self.stores_positions() { self.work_with_tables } else { work };
        if self.last_pass >= TELLING_PASS * self.search.work_per_node() {
            self.growth = (whole as f64 / self.last_pass as f64).clamp(1.0, MOST_GROWTH);
        }
        self.last_pass = whole;
        let done_already = if self.stores_positions() { whole as f64 } else { 0.0 };
        self.forecast = whole as f64 * self.growth - done_already;
    }

    /// Takes the best tables that a saving of so much work pays for, and their estimate.
    pub(super) fn upgrade_tables(&mut self, saving: f64) -> Result<(), Stop> {
        let tiers = &self.accelerators.tiers;
        if !self.is_search_fixed {
            if self.tables_version == tiers.version() {
                tiers.upgrade(saving, &self.budget.beside(self.search.bytes()))?;
            }
            self.take_current_tables();
        }
        self.raise_lower_bound(self.search.estimate(self.budget)?);
        Ok(())
    }

    /// Catches up with the solver's tables, which any of its searches may have changed.
    fn take_current_tables(&mut self) {
        let tiers = &self.accelerators.tiers;
        while self.tables_version != tiers.version() {
            self.tables_version = tiers.version();
            self.tables = tiers.tables();
            match &self.tables {
                None => self.search = Box::new(self.accelerators.search_without_tables(self.start)),
                Some(tables) => match Arc::clone(tables).search(self.start) {
                    Ok(search) => self.search = search,
                    Err(Damaged) => tiers.reject(tables),
                },
            }
            self.work_with_tables = 0;
            self.last_pass = 0;
            self.forecast /= USUAL_GROWTH;
        }
        if self.tables_rejected != tiers.rejections() {
            // What damaged tables have proven is void. Only the parity is sure.
            self.tables_rejected = tiers.rejections();
            self.lower_bound %= self.bound_step;
        }
    }

    /// Returns how the pass ended, and its nodes. It gives way to the limits, and to better tables,
    /// whether built by another search or now worth building.
    fn pass(&mut self, allowance: u64) -> (Result<PassEnd, Stop>, u64) {
        let Self { budget, lower_bound: bound, nodes, is_search_fixed, .. } = *self;
        let Self { work_with_tables, tables_version, .. } = *self;
        let (tiers, noun) = (&self.accelerators.tiers, self.start.puzzle.metric().noun());
        let upgrade_price = tiers.upgrade_price(&budget.beside(self.search.bytes()));
        let (work_per_node, generated) = (self.search.work_per_node(), AtomicU64::new(0));
        let gives_way_to_tables = |work: u64, more: u64| {
            tiers.record_work(more);
            tiers.version() != tables_version
                || tiers.expected_saving((work_with_tables + work) as f64) >= upgrade_price
        };
        let poll = |more: u64| {
            let total = generated.fetch_add(more, Relaxed) + more;
            let (work, more) = (total * work_per_node, more * work_per_node);
            if work / REPORT_INTERVAL != (work - more) / REPORT_INTERVAL {
                budget.report(&format!("trying {bound} {noun}s"), nodes + total, 0);
            }
            let gives_way = !is_search_fixed && gives_way_to_tables(work, more);
            if gives_way || work >= allowance || budget.check().is_err() {
                Break(())
            } else {
                Continue(())
            }
        };
        let (forecast, memory) = (self.forecast / work_per_node as f64, self.memory_share());
        let threads = &|| tiers.thread_share(budget);
        let pass = Pass { bound, forecast, memory, threads, budget, poll: &poll };
        let cluster = self.accelerators.cluster.as_deref();
        let end = if let Some(cluster) = cluster
            && forecast >= cluster.part_nodes() as f64
            && let Some(tier) = self.tables.as_ref().and_then(|tables| tiers.number_of(tables))
            && let Some(search) = self.search.divisible()
        {
            cluster::pass(cluster, search, (self.start, tier), pass)
        } else {
            self.search.pass(pass)
        };
        (end, generated.into_inner())
    }

    /// Its share of the memory that the tables leave.
    fn memory_share(&self) -> u64 {
        self.accelerators.tiers.memory_share(self.budget)
    }

    /// The work after which A* takes over, or asks again. It does only if it is sure to fit in memory.
    fn work_before_a_star(&self) -> Option<u64> {
        if !self.start.may_store_positions || self.is_search_fixed || self.stores_positions() {
            return None;
        }
        if self.work < LEAST_WORK_BEFORE_A_STAR && !self.accelerators.has_counted_positions() {
            return Some(LEAST_WORK_BEFORE_A_STAR);
        }
        let positions = self.accelerators.position_count();
        let bytes = positions.saturating_mul(GuidedSearch::most_bytes_each(self.start.puzzle));
        (bytes <= self.memory_share())
            .then(|| LEAST_WORK_BEFORE_A_STAR.max(positions.saturating_mul(WORK_PER_POSITION)))
    }

    fn change_to_a_star(&mut self) {
        let Start { puzzle, position, .. } = self.start;
        let estimate = TokenEstimate::Distance(self.accelerators.distances());
        let search = GuidedSearch::new(puzzle, position, estimate, Method::AStarWhileItFits);
        (self.search, self.is_search_fixed) = (Box::new(search), true);
    }
}
