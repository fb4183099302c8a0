//! Gathers distinct positions at one distance, and keeps the best of them.
//!
//! [`Selection::fill`] is the one loop that retries, whichever [`Proposer`] finds the positions. A
//! uniform pick keeps the first that come. A tricky pick prefers a position with a detour, then one
//! with fewer shortest solutions, and then one with a decoy.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::difficulty::{Assessor, Tally};
use super::{Pick, Problem};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Slide, Token};

/// Where each position takes a search to find, this many candidates are gathered for each that is
/// wanted, plus a few extra.
const SEARCHED_EACH: usize = 2;
const SEARCHED_EXTRA: usize = 2;
/// Where counting takes proofs, more shortest solutions than this are not told apart.
const MANY_SOLUTIONS: u64 = 8;

/// A way to find positions at one distance, by attempts that may fail.
pub(super) trait Proposer {
    /// Makes one attempt. A position that it returns is proven to be at the distance.
    fn propose(&mut self, random: &mut Random, budget: &Budget) -> Result<Option<Problem>, Stop>;

    /// Tells the proposer whether the position that it has just proposed was new to the selection.
    fn hear(&mut self, is_new: bool);

    /// Whether so many attempts have failed that no more should be made.
    fn has_given_up(&self) -> bool;
}

/// How far a position falls short of being tricky. Less is trickier, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    lacks_detour: bool,
    shortest: u64,
    lacks_decoy: bool,
}

impl Shortfall {
    /// The shortfall of the trickiest possible position.
    const NONE: Self = Self { lacks_detour: false, shortest: 1, lacks_decoy: false };
}

/// Distinct candidates at one distance, of which the best `count` are wanted.
pub(super) struct Selection<'a> {
    assessor: Assessor<'a>,
    pick: Pick,
    distance: usize,
    count: usize,
    candidates: Vec<(Shortfall, Problem)>,
    positions: FxHashSet<Position>,
    /// The shortfalls of the best `count` candidates.
    leaders: BinaryHeap<Shortfall>,
}

impl<'a> Selection<'a> {
    pub(super) fn new(assessor: Assessor<'a>, pick: Pick, distance: usize, count: usize) -> Self {
        let (candidates, positions) = (Vec::new(), FxHashSet::default());
        Self { assessor, pick, distance, count, candidates, positions, leaders: BinaryHeap::new() }
    }

    /// Adds what `proposer` finds, until more is not worth a search or it gives up.
    pub(super) fn fill(
        &mut self,
        proposer: &mut dyn Proposer,
        random: &mut Random,
    ) -> Result<(), Stop> {
        let (budget, task) = (self.assessor.budget, format!("distance {}", self.distance));
        while !self.is_full() && !proposer.has_given_up() {
            budget.report(&task, self.candidates.len().min(self.count) as u64, self.count as u64);
            if let Some(problem) = proposer.propose(random, budget)? {
                proposer.hear(self.add(problem)?);
            }
        }
        Ok(())
    }

    /// The best of a `shortlist` of problems, which are made only as they are needed.
    pub(super) fn best_of(
        mut self,
        shortlist: impl Iterator<Item = Problem>,
    ) -> Result<Vec<Problem>, Stop> {
        for problem in shortlist {
            self.add(problem)?;
            if self.is_decided() {
                break;
            }
        }
        Ok(self.best())
    }

    /// The best candidates. Of equals, it takes the earlier.
    pub(super) fn best(mut self) -> Vec<Problem> {
        self.candidates.sort_by_key(|&(shortfall, _)| shortfall);
        self.candidates.into_iter().map(|(_, problem)| problem).take(self.count).collect()
    }

    /// Whether there are as many candidates as are wanted.
    pub(super) fn has_enough(&self) -> bool {
        self.candidates.len() >= self.count
    }

    /// Keeps `problem` and returns true, unless its position is a candidate already.
    fn add(&mut self, problem: Problem) -> Result<bool, Stop> {
        if !self.positions.insert(problem.position.clone()) {
            return Ok(false);
        }
        let bytes_each = 2 * problem_bytes(&self.assessor.prover.puzzle, self.distance);
        self.assessor.budget.fit(bytes_each * self.positions.len() as u64)?;
        let shortfall = self.shortfall(&problem.position)?;
        self.leaders.push(shortfall);
        if self.leaders.len() > self.count {
            self.leaders.pop();
        }
        self.candidates.push((shortfall, problem));
        Ok(true)
    }

    fn shortfall(&self, position: &Position) -> Result<Shortfall, Stop> {
        if self.pick == Pick::Uniform {
            return Ok(Shortfall::NONE);
        }
        let most = if self.assessor.census.is_some() { u64::MAX } else { MANY_SOLUTIONS };
        let most = self.last_leader().map_or(most, |last| most.min(last.shortest));
        let measured =
            self.assessor.measure(position, self.distance, Tally::MoveSequences { most })?;
        Ok(Shortfall {
            lacks_detour: measured.detour == 0,
            shortest: measured.shortest.unwrap_or(u64::MAX),
            lacks_decoy: measured.decoys == 0,
        })
    }

    /// What a further candidate has to beat, once there are enough.
    fn last_leader(&self) -> Option<Shortfall> {
        self.leaders.peek().copied().filter(|_| self.has_enough())
    }

    /// Whether no further candidate could be chosen.
    fn is_decided(&self) -> bool {
        self.last_leader() == Some(Shortfall::NONE)
    }

    /// Whether it is no longer worth a search to find more candidates.
    fn is_full(&self) -> bool {
        let most = self.count.saturating_mul(SEARCHED_EACH).saturating_add(SEARCHED_EXTRA);
        // Where solutions are not counted, there is little to choose by.
        let is_uncounted = |(last, _): &(Shortfall, Problem)| {
            last.shortest == u64::MAX && !self.assessor.counts_by_proof(self.distance)
        };
        self.is_decided()
            || self.candidates.len() >= most
            || (self.has_enough() && self.candidates.last().is_some_and(is_uncounted))
    }
}

/// Roughly what a [`Problem`] holds.
pub(super) fn problem_bytes(puzzle: &Puzzle, distance: usize) -> u64 {
    /// Its own fields, and the allocator's share.
    const OVERHEAD: u64 = 96;
    let position = puzzle.board().len() as u64 * size_of::<Token>() as u64;
    OVERHEAD + position + (distance * puzzle.pushes().longest()) as u64 * size_of::<Slide>() as u64
}
