//! A* or IDA* on a puzzle's rules, guided by any estimate.

use super::token_estimate::TokenEstimate;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, TokenMove, TokenRules};
use crate::solve::search::{AStar, PassEnd, ida_star};
use crate::solve::tiers::{Deepening, Pass, Start};

/// A node of A* takes the work of about one node of additive tables for each cell, and at least this.
const LEAST_WORK_PER_NODE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    IdaStar,
    /// A* until it outgrows the memory, and then IDA*.
    AStarWhileItFits,
}

pub(crate) struct GuidedSearch<'a> {
    rules: TokenRules<'a>,
    position: &'a Position,
    estimate: TokenEstimate<'a>,
    method: Method,
    work_per_node: u64,
    /// Made by its first pass.
    a_star: Option<AStar<TokenRules<'a>, TokenEstimate<'a>>>,
}

impl<'a> GuidedSearch<'a> {
    pub(crate) fn new(
        puzzle: &'a Puzzle,
        position: &'a Position,
        estimate: TokenEstimate<'a>,
        method: Method,
    ) -> Self {
        let is_cheap = method == Method::IdaStar && !matches!(estimate, TokenEstimate::Custom(_));
        let work_per_node =
            if is_cheap { 1 } else { puzzle.board().len().max(LEAST_WORK_PER_NODE) };
        let (rules, work_per_node) = (puzzle.rules(), work_per_node as u64);
        Self { rules, position, estimate, method, work_per_node, a_star: None }
    }

    /// The search for an estimate that misses many of the moves. IDA* then meets the same positions
    /// again and again, so it is A* if `start` allows that.
    pub(crate) fn for_weak_estimate(start: Start<'a>, estimate: TokenEstimate<'a>) -> Self {
        let method =
            if start.may_store_positions { Method::AStarWhileItFits } else { Method::IdaStar };
        Self::new(start.puzzle, start.position, estimate, method)
    }

    /// The most memory that A* takes for each position of `puzzle`.
    pub(crate) fn most_bytes_each(puzzle: &Puzzle) -> u64 {
        AStar::<TokenRules, TokenEstimate>::most_bytes_each(puzzle.rules().key_words())
    }

    fn pass_of_a_star(&mut self, pass: Pass) -> Result<PassEnd<Vec<TokenMove>>, Stop> {
        let budget = pass.budget.rest().memory(pass.memory).start();
        let mut a_star = match self.a_star.take() {
            Some(a_star) => a_star,
            None => {
                let start = self.rules.state(self.position.clone());
                AStar::new(self.rules.clone(), self.estimate.clone(), start, &budget)?
            }
        };
        let end = a_star.pass(pass.bound, &budget, pass.poll)?;
        self.a_star = Some(a_star);
        Ok(end)
    }
}

impl Deepening for GuidedSearch<'_> {
    fn estimate(&self, budget: &Budget) -> Result<usize, Stop> {
        self.estimate.of_position(self.position, budget)
    }

    fn pass(&mut self, pass: Pass) -> Result<PassEnd, Stop> {
        let end = if self.method == Method::IdaStar {
            let start = self.rules.state(self.position.clone());
            ida_star::pass(&self.rules, &self.estimate, start, pass.bound, pass.budget, pass.poll)
        } else {
            self.pass_of_a_star(pass)
        };
        if matches!(end, Err(Stop::Memory { .. })) && self.method == Method::AStarWhileItFits {
            self.method = Method::IdaStar;
            return Ok(PassEnd::Interrupted);
        }
        Ok(end?.map(|moves| self.rules.slides(moves)))
    }

    fn work_per_node(&self) -> u64 {
        self.work_per_node
    }

    fn bytes(&self) -> u64 {
        self.a_star.as_ref().map_or(0, AStar::bytes)
    }
}
