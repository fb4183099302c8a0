//! The default algorithm: the best answer that the limits allow.
//!
//! It first gives IDA* a brief try, since most positions are easy. Failing that, it takes `quick`'s
//! solution and closes in from both sides: IDA* raises the lower bound, and ever wider beam
//! searches shorten the solution. It ends when the two meet, at a limit, or once a proof is plainly
//! out of reach and the beams have stopped gaining.
//!
//! IDA* meets a position any number of times, which is fatal where labels repeat or the board is
//! thin. So a census takes over as soon as it looks cheaper, and a search from both ends is tried
//! once IDA* looks like running out of time.

use std::time::Duration;

use super::a_star::BothEnds;
use super::ida::IdaStar;
use super::tables::NODES_PER_SECOND;
use super::{Effort, SOLVABLE, Solution, Solver, lower_bound_before_solving, quick, table_beam};
use crate::board::Cell;
use crate::census;
use crate::host::{Budget, Limits};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// The nodes that the first try may take.
const FIRST_TRY_NODES: u64 = 4_000_000;

/// IDA* is not tried at all if it would have to store more distances from home than this.
const MOST_DISTANCES: u64 = 1 << 24;

/// What `quick` may take when a limit has struck before it ran.
const GRACE: Duration = Duration::from_millis(400);

/// A proof is plainly out of reach if it looks this many times longer than the time left, which
/// leaves room for better tables and for luck. With no time limit, an hour stands in for it.
const HOPELESS: f64 = 1000.0;
const HOUR: Duration = Duration::from_secs(3600);

/// What a census spends on a position, and a search from both ends, in nodes of a pass.
const CENSUS_NODES: f64 = 2.0;
const BOTH_ENDS_NODES: f64 = 30.0;
/// The most positions that a search from both ends may hold.
const MOST_POSITIONS: f64 = 3e7;

/// A pass is broken off, and the plan made afresh, at this many times its forecast.
const MOST_OVERRUN: f64 = 50.0;

/// A beam costs about this many nodes of a pass for each slide and unit of width.
const BEAM_NODES: f64 = 10.0;
const NARROWEST_BEAM: usize = 1 << 8;
const WIDEST_BEAM: usize = 1 << 18;
/// A narrow beam often does what a wide one would, so each is at most this many times the last.
const WIDENING: usize = 4;

/// With no proof in sight, tables may take this long to build, and beams may be this wide.
const POLISH_SECONDS: f64 = 2.0;
const WIDEST_POLISH: usize = 1 << 14;

pub fn solve(
    solver: &Solver,
    position: &Position,
    budget: &Budget,
    effort: &mut Effort,
) -> Result<Solution, Stop> {
    let puzzle = &solver.puzzle;
    if let Some(slides) = solver.census.get().and_then(|census| census.solve(position)) {
        return Ok(Solution::proven(puzzle, slides, 0));
    }
    let mut ida = IdaStar::new(solver, position, budget);
    // The distances take at most half of the memory, so that `quick` still has room.
    let affordable = budget.memory() / 2 / size_of::<u32>() as u64;
    let can_search = distances_needed(puzzle, position) as u64 <= affordable.min(MOST_DISTANCES);
    if can_search && let Some(slides) = first_try(&mut ida) {
        return Ok(Solution::proven(puzzle, slides, ida.nodes()));
    }

    // The bound comes first, so that an interrupt finds nothing left to do but print.
    ida.raise_lower_bound(lower_bound_before_solving(puzzle, position, budget));
    *effort = Effort { nodes: ida.nodes(), lower_bound: ida.lower_bound() };
    let rest = budget.beside(solver.home_distances().bytes());
    let began = budget.elapsed();
    let best = match quick::solve(puzzle, position, &rest) {
        Err(stop) if can_search => quick::solve(puzzle, position, &grace(&rest)).or(Err(stop))?,
        result => result?,
    };
    let quick_time = budget.elapsed() - began;
    let census_price = census::feasible_work(puzzle).map(|work: u64| CENSUS_NODES * work as f64);
    let mut bounds =
        Bounds { solver, position, ida, best, quick_time, last_width: 0, census_price, budget };
    if can_search {
        // A limit only ends the improving.
        let _ = bounds.close_gap();
    } else {
        bounds.improve();
    }
    let Bounds { ida, best, .. } = bounds;
    Ok(Solution::bounded(puzzle, best, ida.lower_bound(), ida.nodes()))
}

/// How many distances IDA* must store to estimate `position`: a board of them for each token that
/// is not at home.
fn distances_needed(puzzle: &Puzzle, position: &Position) -> usize {
    let is_misplaced = |&(cell, token): &(Cell, Token)| token != puzzle.goal()[cell];
    position.iter().filter(is_misplaced).count().saturating_mul(puzzle.board().len())
}

/// A shortest solution, if one comes within [`FIRST_TRY_NODES`] and the limits.
fn first_try(ida: &mut IdaStar) -> Option<Vec<Slide>> {
    while ida.nodes() as f64 + ida.forecast() < FIRST_TRY_NODES as f64 {
        if let Some(slides) = ida.advance(usize::MAX, FIRST_TRY_NODES).ok()? {
            return Some(slides);
        }
    }
    None
}

/// A moment beyond the end of `budget`, which nothing cancels.
pub fn grace(budget: &Budget) -> Budget {
    Limits::default().time(GRACE).memory(budget.memory()).threads(budget.threads()).start()
}

/// The length of a shortest solution lies between IDA*'s lower bound and the best solution's.
struct Bounds<'a> {
    solver: &'a Solver,
    position: &'a Position,
    ida: IdaStar<'a>,
    best: Vec<Slide>,
    /// How long `quick` took.
    quick_time: Duration,
    /// Of the last beam.
    last_width: usize,
    /// In nodes, while there is a census to try.
    census_price: Option<f64>,
    budget: &'a Budget,
}

impl Bounds<'_> {
    fn have_gap(&self) -> bool {
        self.ida.lower_bound() < self.best.len()
    }

    /// Takes turns at beams and passes until the bounds meet or a proof is out of reach.
    fn close_gap(&mut self) -> Result<(), Stop> {
        let mut has_tried_others = false;
        while self.have_gap() {
            // A beam that is not twice as wide as the last is not worth running.
            let width = self.affordable_width();
            while width >= 2 * self.last_width && self.have_gap() {
                self.run_beam(width.min(WIDENING * self.last_width).max(NARROWEST_BEAM))?;
            }
            self.try_census()?;
            if self.nodes_to_proof() > self.nodes_left() / 4.0 && !has_tried_others {
                has_tried_others = true;
                self.improve();
                self.try_both_ends()?;
            }
            if self.is_proof_hopeless() {
                self.polish()?;
            }
            if !self.have_gap() || self.is_proof_hopeless() {
                break;
            }
            let allowance = FIRST_TRY_NODES.max((MOST_OVERRUN * self.ida.forecast()) as u64);
            if let Some(slides) = self.ida.advance(self.best.len() - 1, allowance)? {
                self.best = slides;
            }
        }
        Ok(())
    }

    /// Gives the beam search 2% of the next pass's nodes. If that pass may be the last that there
    /// is time for, it gets 5% of all that are left.
    fn affordable_width(&self) -> usize {
        let next_pass = self.ida.forecast();
        let left = self.nodes_left();
        let nodes = if next_pass < left / 4.0 { next_pass / 50.0 } else { left / 20.0 };
        let width = (nodes / BEAM_NODES / self.best.len() as f64) as usize;
        width.clamp(NARROWEST_BEAM, WIDEST_BEAM)
    }

    /// The true length is taken to lie halfway between the bounds.
    fn likely_length(&self) -> usize {
        self.ida.lower_bound().midpoint(self.best.len())
    }

    fn nodes_to_proof(&self) -> f64 {
        if self.have_gap() { self.ida.forecast_to(self.likely_length()) } else { 0.0 }
    }

    fn is_proof_hopeless(&self) -> bool {
        self.nodes_to_proof() > HOPELESS * self.nodes_left()
    }

    fn take_proven(&mut self, shortest: Vec<Slide>) {
        self.ida.raise_lower_bound(shortest.len());
        self.best = shortest;
    }

    /// Takes a census, if that is cheaper than going on and there is time for it.
    fn try_census(&mut self) -> Result<(), Stop> {
        let worth = (self.ida.nodes() as f64 + self.nodes_to_proof()).min(self.nodes_left());
        if self.have_gap() && self.census_price.take_if(|price: &mut f64| *price < worth).is_some()
        {
            match self.solver.census(&self.ida.side_budget()) {
                Ok(census) => self.take_proven(census.solve(self.position).expect(SOLVABLE)),
                Err(Stop::Memory { .. }) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Gives a search from both ends up to half of the time left.
    fn try_both_ends(&mut self) -> Result<(), Stop> {
        if !self.have_gap() || !quick::position_beam::suits(&self.solver.puzzle) {
            return Ok(());
        }
        let budget = self.ida.side_budget();
        let per_thread = self.nodes_left() / budget.threads() as f64;
        let positions = MOST_POSITIONS.min(per_thread / 2.0 / BOTH_ENDS_NODES);
        let mut search = match BothEnds::new(&self.solver.puzzle, self.position, &budget) {
            Err(Stop::Memory { .. }) => return Ok(()),
            search => search?,
        };
        let found = search.solve(self.likely_length(), self.best.len() - 1, positions);
        self.ida.add_nodes(search.nodes());
        self.ida.raise_lower_bound(search.lower_bound());
        match found {
            Ok(Some(slides)) => self.take_proven(slides),
            Ok(None) | Err(Stop::Memory { .. }) => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    /// Widens the beams of `quick`, unless the tables steer a better one.
    fn improve(&mut self) {
        let puzzle = &self.solver.puzzle;
        if self.have_gap() && (self.ida.reading().is_none() || quick::position_beam::suits(puzzle))
        {
            let budget = self.ida.side_budget().beside(self.solver.home_distances().bytes());
            self.best = quick::improve(
                puzzle,
                self.position,
                std::mem::take(&mut self.best),
                self.quick_time,
                &budget,
            );
        }
    }

    /// The nodes that there is time for.
    fn nodes_left(&self) -> f64 {
        let seconds = self.budget.remaining().unwrap_or(HOUR).as_secs_f64();
        seconds * NODES_PER_SECOND * self.budget.threads() as f64
    }

    /// Spends up to a tenth of the time left on tables, and then widens the beam until it has twice
    /// in a row gained nothing.
    fn polish(&mut self) -> Result<(), Stop> {
        self.ida
            .upgrade_tables((POLISH_SECONDS * NODES_PER_SECOND).min(self.nodes_left() / 10.0))?;
        let mut width = WIDENING * self.last_width.max(NARROWEST_BEAM);
        let mut misses = 0;
        while misses < 2 && self.have_gap() && width <= WIDEST_POLISH {
            misses = if self.run_beam(width)? { 0 } else { misses + 1 };
            width *= WIDENING;
        }
        Ok(())
    }

    /// Returns whether it found a shorter solution. Without tables or the memory, it finds none.
    fn run_beam(&mut self, width: usize) -> Result<bool, Stop> {
        self.last_width = width;
        let Some(start) = self.ida.reading() else { return Ok(false) };
        let length = self.best.len();
        self.budget.report(&format!("shortening {length} slides"), self.ida.nodes(), 0);
        let mut nodes = 0;
        let found =
            table_beam::search(start, length - 1, width, &self.ida.side_budget(), &mut nodes);
        self.ida.add_nodes(nodes);
        match found {
            Ok(Some(slides)) => self.best = slides,
            Ok(None) | Err(Stop::Memory { .. }) => return Ok(false),
            Err(stop) => return Err(stop),
        }
        Ok(true)
    }
}
