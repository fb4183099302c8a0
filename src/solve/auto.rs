//! The default algorithm: the best answer that the limits allow.
//!
//! It first tries for a proof, briefly, since most positions are easy. Failing that, it takes
//! `quick`'s solution and closes in from both sides: the proof raises the lower bound, and ever
//! wider beams shorten the solution. It ends when the two meet, at a limit, or once the proof is
//! plainly out of reach and the beams have stopped gaining.

use std::time::Duration;

use super::ida::Proof;
use super::tables::tiers::NODES_PER_SECOND;
use super::{Solution, Solver, quick, table_beam};
use crate::host::{Budget, Limits};
use crate::outcome::Stop;
use crate::solve::tables::kernel::lookup::Lookups;
use crate::{Position, Slide};

/// The nodes that the first try may take.
const BRIEF: u64 = 4_000_000;

/// The first try is skipped if its distance tables alone would have more entries than this.
const FEW_DISTANCES: usize = 1 << 24;

/// What `quick` may take when a limit has struck before it ran.
const GRACE: Duration = Duration::from_millis(500);

/// A proof is plainly out of reach if it looks this many times longer than the time left, which
/// leaves room for better tables and for luck. With no time limit, an hour stands in for it.
const HOPELESS: f64 = 1000.0;
const HOUR: Duration = Duration::from_secs(3600);

/// A beam costs about this many nodes of a pass for each slide and unit of width.
const BEAM_NODES: f64 = 10.0;
const WIDTHS: std::ops::RangeInclusive<usize> = 1 << 8..=1 << 18;

/// With no proof in sight, tables may take this long to build, and beams may be this wide.
const POLISH_SECONDS: f64 = 2.0;
const POLISH_WIDTH: usize = 1 << 14;

pub fn solve(solver: &Solver, position: &Position, budget: &Budget) -> Result<Solution, Stop> {
    let puzzle = &solver.puzzle;
    let mut proof = Proof::new(solver, position, budget);
    let astray = position.iter().filter(|&(cell, token)| token != puzzle.goal()[cell]).count();
    let modest = astray.saturating_mul(puzzle.board().len()) <= FEW_DISTANCES;
    while modest && proof.nodes as f64 + proof.forecast < BRIEF as f64 {
        match proof.advance(usize::MAX, BRIEF) {
            Ok(Some(slides)) => return Ok(Solution::proven(slides, proof.nodes)),
            Ok(None) => {}
            Err(_) => break,
        }
    }

    // The bound comes first, so that an interrupt finds nothing left to do but print.
    proof.raise(super::lower_bound(puzzle, position));
    let best = quick::solve(puzzle, position, budget).or_else(|stop| {
        let grace = Limits::default().time(GRACE).memory(budget.memory()).threads(budget.threads());
        if modest {
            quick::solve(puzzle, position, &grace.start()).or(Err(stop))
        } else {
            Err(stop)
        }
    })?;
    let mut pincer = Pincer { proof, best, width: 0, budget };
    if pincer.proof.tables.is_none() && pincer.is_open() {
        pincer.best = quick::improve(puzzle, position, pincer.best, budget);
    }
    if modest {
        // A limit only ends the improving.
        let _ = pincer.close();
    }
    let Pincer { proof, best, .. } = pincer;
    Ok(Solution::bounded(best, proof.bound, proof.nodes))
}

/// A lower bound and a solution, closing in on each other.
struct Pincer<'a> {
    proof: Proof<'a>,
    best: Vec<Slide>,
    /// Of the last beam.
    width: usize,
    budget: &'a Budget,
}

impl Pincer<'_> {
    fn is_open(&self) -> bool {
        self.proof.bound < self.best.len()
    }

    fn close(&mut self) -> Result<(), Stop> {
        while self.is_open() {
            // A beam is a small hedge, unless the next pass may be the last that there is time for.
            let (pass, left) = (self.proof.forecast, self.nodes_left());
            let nodes = if pass < left / 4.0 { pass / 50.0 } else { left / 20.0 };
            let width = (nodes / BEAM_NODES / self.best.len() as f64) as usize;
            let width = width.clamp(*WIDTHS.start(), *WIDTHS.end());
            // A narrow beam often does what a wide one would, so they widen by steps.
            while width >= 2 * self.width && self.is_open() {
                self.beam(width.min(4 * self.width).max(*WIDTHS.start()))?;
            }
            if self.is_hopeless() {
                self.polish()?;
                if self.is_hopeless() {
                    break;
                }
            }
            // A pass that far outruns its forecast is a reason to think again.
            let allowance = BRIEF.max((50.0 * self.proof.forecast) as u64);
            if let Some(slides) = self.proof.advance(self.best.len() - 1, allowance)? {
                self.best = slides;
            }
        }
        Ok(())
    }

    /// The true length is taken to lie halfway between the two sides.
    fn is_hopeless(&self) -> bool {
        let likely = self.proof.bound.midpoint(self.best.len());
        self.proof.outlook(likely) > HOPELESS * self.nodes_left()
    }

    fn nodes_left(&self) -> f64 {
        let seconds = self.budget.remaining().unwrap_or(HOUR).as_secs_f64();
        seconds * NODES_PER_SECOND * self.budget.threads() as f64
    }

    /// Widens the beam until it has twice in a row gained nothing.
    fn polish(&mut self) -> Result<(), Stop> {
        self.proof.equip((POLISH_SECONDS * NODES_PER_SECOND).min(self.nodes_left() / 10.0))?;
        let (mut width, mut misses) = (4 * self.width.max(*WIDTHS.start()), 0);
        while misses < 2 && self.is_open() && width <= POLISH_WIDTH {
            misses = if self.beam(width)? { 0 } else { misses + 1 };
            width *= 4;
        }
        Ok(())
    }

    /// Returns whether it found a shorter solution.
    fn beam(&mut self, width: usize) -> Result<bool, Stop> {
        self.width = width;
        let Some((tables, start)) = &self.proof.tables else { return Ok(false) };
        self.budget.report(&format!("shortening {} slides", self.best.len()), self.proof.nodes, 0);
        let (reach, budget) = ((self.best.len() - 1, width), self.proof.spare());
        match table_beam::search(
            &Lookups::new(tables),
            start,
            reach,
            &budget,
            &mut self.proof.nodes,
        ) {
            Ok(Some(slides)) => self.best = slides,
            Ok(None) | Err(Stop::Memory { .. }) => return Ok(false),
            Err(stop) => return Err(stop),
        }
        Ok(true)
    }
}
