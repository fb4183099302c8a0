//! Iterative-deepening A* (Korf, 1985), with better tables as the work grows.
//!
//! Each *pass* is a depth-first search for a solution of one length. If it fails, the lower bound
//! rises. Between passes the search may take better tables, and it keeps a forecast of the next
//! pass's nodes by which to judge them.

pub(super) mod any_estimate;
pub(super) mod bands;
pub(super) mod pass;
pub(super) mod with_tables;
mod without_tables;
mod work_sharing;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bands::PassSize;
use pass::PassEnd;

use super::a_star::AStar;
use super::estimate::Estimate;
use super::tables::kernel::{Damaged, TableReading};
use super::tables::tiers::CountGuard;
use super::{Effort, Solver};
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::solvability::is_odd;
use crate::slide::{Position, Slide};

/// Until two passes show otherwise, each is taken to be this many times the last. Better tables are
/// taken to save as much.
const USUAL_GROWTH: f64 = 5.0;
const MOST_GROWTH: f64 = 50.0;
/// A pass of fewer nodes than this says nothing about the growth.
const TELLING_PASS: u64 = 100;

/// IDA* may meet a position any number of times, which on thin boards is fatal. A* takes over
/// when it has generated this many nodes for each position that there is.
const NODES_PER_POSITION: u64 = 4;
/// A* never takes over before this many nodes, so that easy searches need not count the positions.
const FEWEST_NODES_BEFORE_A_STAR: u64 = 100_000;

/// Progress is reported after this many nodes.
const REPORT_INTERVAL: u64 = 1 << 20;

/// The search for a shortest solution of one solvable position.
pub struct IdaStar<'a> {
    solver: &'a Solver,
    position: &'a Position,
    budget: &'a Budget,
    _under_way: CountGuard<'a>,
    may_use_a_star: bool,
    /// No solution is shorter.
    lower_bound: usize,
    /// How far apart the lengths of solutions lie: 2 if they all have the same parity.
    bound_step: usize,
    nodes: u64,
    /// The nodes that the next pass is expected to take, and by what factor each outgrows the last.
    forecast: f64,
    growth: f64,
    /// The position as the tables in use see it.
    reading: Option<TableReading>,
    /// What the solver's tiers said of themselves when those tables were taken.
    tables_version: usize,
    tables_rejected: usize,
    /// The nodes generated with those tables: in all, and in the last whole pass.
    nodes_with_tables: u64,
    last_pass: u64,
}

impl<'a> IdaStar<'a> {
    pub fn new(solver: &'a Solver, position: &'a Position, budget: &'a Budget) -> Self {
        let parity = solution_parity(solver, position);
        Self {
            solver,
            position,
            budget,
            _under_way: solver.tiers.begin_search(),
            may_use_a_star: true,
            lower_bound: parity.unwrap_or(0),
            bound_step: if parity.is_some() { 2 } else { 1 },
            nodes: 0,
            forecast: 0.0,
            growth: USUAL_GROWTH,
            reading: None,
            tables_version: 0,
            tables_rejected: solver.tiers.rejections(),
            nodes_with_tables: 0,
            last_pass: 0,
        }
    }

    /// The same search, which A* never takes over.
    pub fn without_a_star(self) -> Self {
        Self { may_use_a_star: false, ..self }
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Takes note that no solution is shorter than `bound`.
    pub fn raise_lower_bound(&mut self, bound: usize) {
        self.lower_bound +=
            bound.saturating_sub(self.lower_bound).next_multiple_of(self.bound_step);
    }

    /// The nodes generated so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The position as the tables in use see it, if there are any.
    pub fn reading(&self) -> Option<&TableReading> {
        self.reading.as_ref()
    }

    /// Counts the nodes of a search beside this one.
    pub fn add_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// The limits for a search beside this one: its share of the memory that the tables leave.
    pub fn side_budget(&self) -> Budget {
        self.budget.rest().memory(self.solver.tiers.memory_share(self.budget)).start()
    }

    /// The nodes that the next pass is expected to take.
    pub fn forecast(&self) -> f64 {
        self.forecast
    }

    /// Roughly the nodes that it would take, with these tables, to prove a bound of `length`.
    pub fn forecast_to(&self, length: usize) -> f64 {
        let passes = length.saturating_sub(self.lower_bound) / self.bound_step;
        let nodes = self.forecast * self.growth.powf(passes as f64);
        self.nodes_before_a_star().map_or(nodes, |most: u64| nodes.min(most as f64))
    }

    /// A shortest solution, unless it has more than `most` slides.
    pub fn finish(&mut self, most: usize) -> Result<Option<Vec<Slide>>, Stop> {
        while self.lower_bound <= most {
            if let Some(slides) = self.advance(most, u64::MAX)? {
                return Ok(Some(slides));
            }
        }
        Ok(None)
    }

    /// Whether there is a solution of at most `most` slides, unless that takes over about so many
    /// `nodes` to tell. It leaves the solver's tables alone.
    pub fn decide_without_tables(mut self, most: usize, nodes: u64) -> Result<Option<bool>, Stop> {
        let Self { solver, position, budget, .. } = self;
        let (board, distances) = (solver.puzzle.board(), solver.home_distances());
        self.raise_lower_bound(distances.sum(position, budget)?);
        let generated = AtomicU64::new(0);
        let poll = |more: u64| match generated.fetch_add(more, Relaxed) < nodes
            && budget.check().is_ok()
        {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        for bound in (self.lower_bound..=most).step_by(self.bound_step) {
            match without_tables::pass(board, distances, position, bound, budget, &poll)? {
                PassEnd::Refuted => {}
                PassEnd::Solved(_) => return Ok(Some(true)),
                _ => return budget.check().map(|()| None),
            }
        }
        Ok(Some(false))
    }

    /// Makes one pass, of at most about `allowance` nodes, unless the bound has gone beyond `most`.
    pub fn advance(&mut self, most: usize, allowance: u64) -> Result<Option<Vec<Slide>>, Stop> {
        self.budget.check()?;
        self.upgrade_tables(self.nodes_with_tables as f64 + self.forecast)?;
        if self.lower_bound > most {
            return Ok(None);
        }
        let before_a_star =
            self.nodes_before_a_star().unwrap_or(u64::MAX).saturating_sub(self.nodes);
        if before_a_star == 0 {
            return self.finish_with_a_star(most);
        }
        let (end, nodes) = self.pass(allowance.min(before_a_star))?;
        self.nodes += nodes;
        self.nodes_with_tables += nodes;
        match end {
            PassEnd::Solved(slides) => return Ok(Some(slides)),
            PassEnd::Refuted => {
                if self.last_pass >= TELLING_PASS {
                    self.growth = (nodes as f64 / self.last_pass as f64).clamp(1.0, MOST_GROWTH);
                }
                self.last_pass = nodes;
                self.forecast = nodes as f64 * self.growth;
                self.lower_bound += self.bound_step;
            }
            PassEnd::Interrupted => self.forecast = self.forecast.max(nodes as f64),
            PassEnd::TablesDamaged => {
                let reading = self.reading.as_ref().expect("the pass had tables");
                self.solver.tiers.reject(reading.tables());
                self.take_current_tables();
            }
        }
        Ok(None)
    }

    /// Takes the best tables that a saving of so many nodes pays for, and their estimate.
    pub fn upgrade_tables(&mut self, saving: f64) -> Result<(), Stop> {
        let tiers = &self.solver.tiers;
        if self.tables_version == tiers.version() {
            tiers.upgrade(saving, self.budget)?;
        }
        self.take_current_tables();
        self.raise_lower_bound(match &self.reading {
            Some(reading) => reading.estimate(),
            None => self.solver.home_distances().sum(self.position, self.budget)?,
        });
        Ok(())
    }

    /// Catches up with the solver's tables, which any of its searches may have changed.
    fn take_current_tables(&mut self) {
        let tiers = &self.solver.tiers;
        while self.tables_version != tiers.version() {
            self.tables_version = tiers.version();
            self.reading = None;
            if let Some(tables) = tiers.tables() {
                match TableReading::new(&tables, self.position) {
                    Ok(reading) => self.reading = Some(reading),
                    Err(Damaged) => tiers.reject(&tables),
                }
            }
            self.nodes_with_tables = 0;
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
    fn pass(&self, allowance: u64) -> Result<(PassEnd, u64), Stop> {
        let Self { solver, position, budget, lower_bound: bound, .. } = *self;
        let tiers = &solver.tiers;
        let upgrade_price = tiers.upgrade_price(budget);
        let generated = AtomicU64::new(0);
        let poll = |nodes: u64| {
            let before = generated.fetch_add(nodes, Relaxed);
            let total = before + nodes;
            tiers.record_nodes(nodes);
            if total / REPORT_INTERVAL != before / REPORT_INTERVAL {
                budget.report(&format!("trying {bound} slides"), self.nodes + total, 0);
            }
            let go_on = total < allowance
                && tiers.version() == self.tables_version
                && tiers.expected_saving((self.nodes_with_tables + total) as f64) < upgrade_price
                && budget.check().is_ok();
            if go_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let end = match &self.reading {
            Some(start) => {
                let size = PassSize { nodes: self.forecast, memory: tiers.memory_share(budget) };
                with_tables::pass(start, bound, size, &|| tiers.thread_share(budget), &poll)
            }
            None => {
                let (board, distances) = (solver.puzzle.board(), solver.home_distances());
                without_tables::pass(board, distances, position, bound, budget, &poll)?
            }
        };
        Ok((end, generated.into_inner()))
    }

    /// The nodes after which A* takes over, or asks again. It does only if it is sure to fit in
    /// memory.
    fn nodes_before_a_star(&self) -> Option<u64> {
        if !self.may_use_a_star {
            return None;
        }
        if self.nodes < FEWEST_NODES_BEFORE_A_STAR && self.solver.worst_case.get().is_none() {
            return Some(FEWEST_NODES_BEFORE_A_STAR);
        }
        let worst_case = self.solver.worst_case();
        self.side_budget().fit(worst_case.bytes).ok()?;
        Some(
            FEWEST_NODES_BEFORE_A_STAR.max(worst_case.positions.saturating_mul(NODES_PER_POSITION)),
        )
    }

    fn finish_with_a_star(&mut self, most: usize) -> Result<Option<Vec<Slide>>, Stop> {
        let budget = self.side_budget();
        let (estimate, mut effort) =
            (Estimate::Distance(self.solver.home_distances()), Effort::default());
        let a_star = AStar::new(&self.solver.puzzle, estimate, &budget);
        let result = a_star.add_to(&mut effort, self.position, most);
        self.nodes += effort.nodes;
        self.raise_lower_bound(effort.lower_bound);
        result
    }
}

/// The parity of the length of every solution, if they all have the same.
///
/// On a board of two colours, a slide takes one blank to the other colour. And on any board, if all
/// the tokens differ and there is one blank, a slide is a transposition.
fn solution_parity(solver: &Solver, position: &Position) -> Option<usize> {
    let goal = solver.puzzle.goal();
    let Some(odd_cells) = solver.colouring() else {
        let is_odd = || is_odd(position.tokens()) != is_odd(goal.tokens());
        return solver.puzzle.is_a_permutation().then(|| is_odd().into());
    };
    let blanks = position.blanks().chain(goal.blanks());
    Some(blanks.filter(|cell: &Cell| odd_cells[cell.index()]).count() % 2)
}
