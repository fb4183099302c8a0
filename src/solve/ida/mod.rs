//! Iterative deepening: refutes one length after another, with better tables as the work grows.

pub(super) mod pass;
pub(super) mod with_tables;
mod without_tables;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use pass::Pass;

use super::Solver;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::solve::a_star::{self, Tally};
use crate::solve::tables::Tables;
use crate::solve::tables::kernel::lookup::{Lookups, Reading};
use crate::{Position, Slide};

/// Until two passes show otherwise, each is taken to be this many times the last.
const USUAL_GROWTH: f64 = 5.0;

/// IDA* may meet a position any number of times, which on thin boards is fatal. A* takes over
/// when it has generated this many nodes for each position that there is.
const NODES_PER_POSITION: u64 = 4;

/// The search for a shortest solution of one solvable position.
pub struct Proof<'a> {
    solver: &'a Solver,
    position: &'a Position,
    budget: &'a Budget,
    /// Whether A* may take over.
    pub adaptive: bool,
    /// No solution is shorter.
    pub bound: usize,
    pub nodes: u64,
    /// The nodes that the next pass is expected to take.
    pub forecast: f64,
    pub tables: Option<(Arc<Tables>, Reading)>,
    /// On a two-coloured board every slide changes its token's colour, so all solutions have the
    /// same parity, and `bound` rises by 2.
    step: usize,
    growth: f64,
    /// The ladder's height when `tables` were taken, and the nodes since: in all and in the last
    /// whole pass.
    height: usize,
    since: u64,
    last: u64,
}

impl<'a> Proof<'a> {
    pub fn new(solver: &'a Solver, position: &'a Position, budget: &'a Budget) -> Self {
        solver.ladder.begin_proof();
        let parity = solver.colouring().map(|colour| {
            let blanks = position.blanks().chain(solver.puzzle.goal().blanks());
            blanks.filter(|cell| colour[cell.index()]).count() % 2
        });
        Self {
            solver,
            position,
            budget,
            adaptive: true,
            bound: parity.unwrap_or(0),
            nodes: 0,
            forecast: 0.0,
            tables: None,
            step: if parity.is_some() { 2 } else { 1 },
            growth: USUAL_GROWTH,
            height: 0,
            since: 0,
            last: 0,
        }
    }

    /// Takes note that no solution is shorter than `bound`.
    pub fn raise(&mut self, bound: usize) {
        self.bound += bound.saturating_sub(self.bound).next_multiple_of(self.step);
    }

    /// A shortest solution, unless it has more than `most` slides.
    pub fn finish(&mut self, most: usize) -> Result<Option<Vec<Slide>>, Stop> {
        while self.bound <= most {
            if let Some(slides) = self.advance(most, u64::MAX)? {
                return Ok(Some(slides));
            }
        }
        Ok(None)
    }

    /// Makes one pass, of at most about `allowance` nodes, unless `bound` has gone beyond `most`.
    pub fn advance(&mut self, most: usize, allowance: u64) -> Result<Option<Vec<Slide>>, Stop> {
        self.budget.check()?;
        self.equip(self.since as f64 + self.forecast)?;
        if self.bound > most {
            return Ok(None);
        }
        let patience = self.patience().saturating_sub(self.nodes);
        if patience == 0 {
            return self.exhaust(most);
        }
        let (pass, nodes) = self.pass(allowance.min(patience))?;
        self.nodes += nodes;
        self.since += nodes;
        match pass {
            Pass::Solved(slides) => return Ok(Some(slides)),
            Pass::Interrupted => self.forecast = self.forecast.max(nodes as f64),
            Pass::Refuted => {
                if self.last >= 100 {
                    self.growth = (nodes as f64 / self.last as f64).clamp(1.0, 50.0);
                }
                (self.last, self.forecast) = (nodes, nodes as f64 * self.growth);
                self.bound += self.step;
            }
        }
        Ok(None)
    }

    /// Roughly the nodes that it would take, with these tables, to bring `bound` up to `length`.
    pub fn outlook(&self, length: usize) -> f64 {
        let passes = length.saturating_sub(self.bound) / self.step;
        let deepening = self.forecast * self.growth.powf(passes as f64);
        if self.patience() == u64::MAX { deepening } else { deepening.min(self.patience() as f64) }
    }

    /// The limits for a search beside this one: its share of the memory that the tables leave.
    pub fn spare(&self) -> Budget {
        self.budget.rest().memory(self.solver.ladder.spare_memory(self.budget)).start()
    }

    /// Takes the best tables that cost at most `stake` nodes, and their estimate.
    pub fn equip(&mut self, stake: f64) -> Result<(), Stop> {
        let ladder = &self.solver.ladder;
        if self.height == ladder.height() {
            ladder.climb(stake, self.budget)?;
        }
        if self.height != ladder.height() {
            self.height = ladder.height();
            self.tables = ladder.tables().map(|tables| {
                let reading = Lookups::new(&tables).read(tables.shape.read(self.position));
                (tables, reading)
            });
            (self.since, self.last, self.forecast) = (0, 0, self.forecast / USUAL_GROWTH);
        }
        self.raise(match &self.tables {
            Some((_, reading)) => reading.estimate(),
            None => self.solver.homes().sum(self.position, self.budget)?,
        });
        Ok(())
    }

    /// A pass gives way to the limits, and to better tables, built elsewhere or now worth building.
    fn pass(&self, allowance: u64) -> Result<(Pass, u64), Stop> {
        let (solver, budget, bound) = (self.solver, self.budget, self.bound);
        let (ladder, total) = (&solver.ladder, AtomicU64::new(0));
        let price = ladder.next_price(budget);
        let poll = |nodes: u64| {
            let total = total.fetch_add(nodes, Relaxed) + nodes;
            ladder.spend(nodes);
            if total >> 20 != (total - nodes) >> 20 {
                budget.report(&format!("trying {bound} slides"), self.nodes + total, 0);
            }
            let go_on = total < allowance
                && ladder.height() == self.height
                && ladder.at_stake((self.since + total) as f64) < price
                && budget.check().is_ok();
            if go_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let pass = match &self.tables {
            Some((tables, start)) => with_tables::pass(
                &Lookups::new(tables),
                start,
                bound,
                &|| ladder.threads(budget),
                &poll,
            ),
            None => without_tables::pass(
                &solver.puzzle,
                solver.homes(),
                self.position,
                bound,
                budget,
                &poll,
            )?,
        };
        Ok((pass, total.into_inner()))
    }

    /// The nodes after which A* takes over. It does only if it is sure to fit in memory.
    fn patience(&self) -> u64 {
        /// Counting the positions is not worth it before this many nodes.
        const AT_LEAST: u64 = 100_000;
        if !self.adaptive {
            return u64::MAX;
        } else if self.nodes < AT_LEAST && self.solver.positions.get().is_none() {
            return AT_LEAST;
        }
        let (positions, bytes) = self.solver.positions();
        match self.spare().fit(positions.saturating_mul(bytes)) {
            Ok(()) => AT_LEAST.max(positions.saturating_mul(NODES_PER_POSITION)),
            Err(_) => u64::MAX,
        }
    }

    fn exhaust(&mut self, most: usize) -> Result<Option<Vec<Slide>>, Stop> {
        let (solver, mut tally) = (self.solver, Tally::default());
        let homes = Some(solver.homes());
        let result =
            a_star::search(&solver.puzzle, homes, self.position, most, &self.spare(), &mut tally);
        self.nodes += tally.nodes;
        self.raise(tally.lower_bound);
        result
    }
}

impl Drop for Proof<'_> {
    fn drop(&mut self) {
        self.solver.ladder.end_proof();
    }
}
