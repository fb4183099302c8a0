//! One textbook search from start to end, on any rules and with any estimate.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::legible::{Legible, OwnEstimate};
use super::tree::Record;
use crate::host::Budget;
use crate::outcome::{Halt, Stop, because};
use crate::slide::solvability::Obstacle;
use crate::slide::{Metric, Slide};
use crate::solve::algorithm::Algorithm;
use crate::solve::heuristic::OwnHeuristic;
use crate::solve::search::{
    BestFirst, Buckets, Cost, Estimate, Heap, Order, PassEnd, Poll, Queue, ida_star,
};
use crate::solve::solution::Effort;

/// Progress is reported after this many nodes.
const REPORT_INTERVAL: u64 = 1 << 16;

/// Far more than the rounding errors in a length divided by a weight.
const ROUNDING: f64 = 1e-6;

/// The order in which `algorithm` expands the positions that it stores. IDA* stores none.
pub(super) fn order_of(algorithm: Algorithm) -> Option<Order> {
    match algorithm {
        Algorithm::Bfs | Algorithm::AStar => Some(Order::Total { weight: 1.0 }),
        Algorithm::WeightedAStar(weight) => Some(Order::Total { weight: weight.get() }),
        Algorithm::Greedy => Some(Order::Estimate),
        Algorithm::Dfs => Some(Order::Newest),
        Algorithm::Auto | Algorithm::IdaStar | Algorithm::Quick => None,
    }
}

/// A search that is about to be made. It keeps `effort` up to date, however it ends.
pub(super) struct Run<'a, 'tree> {
    /// `None` for IDA*, whose start must be solvable.
    pub order: Option<Order>,
    pub metric: Metric,
    pub budget: &'a Budget,
    pub record: &'a mut Record<'tree>,
    pub effort: &'a mut Effort,
}

impl Run<'_, '_> {
    /// Searches with an `estimate` that never overestimates, and so proves lower bounds.
    pub(super) fn admissible<R: Legible>(
        mut self,
        rules: &R,
        start: &R::State,
        estimate: impl Estimate<R>,
    ) -> Result<Vec<Slide>, Halt> {
        self.effort.lower_bound = estimate.of(start, self.budget)?;
        let moves = match self.order {
            None => self.ida_star(rules, start, &estimate, |bound| bound)?,
            Some(Order::Total { weight: 1.0 }) => {
                self.best_first(rules, start, estimate, Buckets::default())?
            }
            Some(order) => self.best_first(rules, start, estimate, Heap::new(order))?,
        };
        // When weighted A* ends, some position on a shortest solution is in its queue at its true depth.
        // That one's total is at most the weight times the shortest length, and the goal's total, which
        // is its depth, was no greater (Pohl, 1970).
        let proven = match self.order {
            None => moves.len(),
            Some(Order::Total { weight }) => {
                (moves.len() as f64 / weight.max(1.0) - ROUNDING).ceil() as usize
            }
            Some(Order::Estimate | Order::Newest) => 0,
        };
        self.effort.lower_bound = self.effort.lower_bound.max(proven);
        Ok(rules.slides_of(start, &moves))
    }

    /// Searches with a caller's `function`, which proves no bound. It only orders the positions and
    /// never rules one out, so a search that runs out of positions still proves that there is no solution.
    pub(super) fn own<R: Legible>(
        mut self,
        rules: &R,
        start: &R::State,
        function: OwnHeuristic,
    ) -> Result<Vec<Slide>, Halt> {
        let estimate = OwnEstimate { rules, function };
        let moves = match self.order {
            None => self.ida_star(rules, start, &estimate, |_| 0)?,
            Some(order) => self.best_first(rules, start, estimate, Heap::new(order))?,
        };
        Ok(rules.slides_of(start, &moves))
    }

    fn best_first<R: Legible, Q: Queue>(
        &mut self,
        rules: &R,
        start: &R::State,
        estimate: impl Estimate<R, Q::Cost>,
        queue: Q,
    ) -> Result<Vec<R::Move>, Halt> {
        let Self { metric, budget, .. } = *self;
        let (rules, record) = (rules.clone(), &mut *self.record);
        let mut search = BestFirst::watched(rules, estimate, queue, record, start.clone(), budget)?;
        loop {
            let bound = self.effort.lower_bound;
            match polled(metric, budget, self.effort, |poll| search.pass(bound, budget, poll))? {
                PassEnd::Solved(moves) => return Ok(moves),
                PassEnd::Refuted { next_bound: usize::MAX } => {
                    return because(Obstacle::exhaustion(search.positions()));
                }
                PassEnd::Refuted { next_bound } => self.effort.lower_bound = next_bound,
                PassEnd::Interrupted | PassEnd::TablesDamaged => {}
            }
        }
    }

    /// `proven` tells what lower bound it proves that no pass below some bound has a solution.
    fn ida_star<R: Legible, C: Cost>(
        &mut self,
        rules: &R,
        start: &R::State,
        estimate: &impl Estimate<R, C>,
        proven: fn(C) -> usize,
    ) -> Result<Vec<R::Move>, Stop> {
        let Self { metric, budget, .. } = *self;
        let mut bound = estimate.of(start, budget)?;
        loop {
            let record = &mut *self.record;
            let pass = |poll: Poll| {
                ida_star::watched_pass(rules, estimate, record, start.clone(), bound, budget, poll)
            };
            match polled(metric, budget, self.effort, pass)? {
                PassEnd::Solved(moves) => return Ok(moves),
                PassEnd::Refuted { next_bound } => bound = next_bound,
                PassEnd::Interrupted | PassEnd::TablesDamaged => {}
            }
            self.effort.lower_bound = proven(bound);
        }
    }
}

/// Makes a `pass` within the limits, adds its nodes to `effort`, and reports its progress.
fn polled<T>(
    metric: Metric,
    budget: &Budget,
    effort: &mut Effort,
    pass: impl FnOnce(Poll) -> Result<T, Stop>,
) -> Result<T, Stop> {
    budget.check()?;
    let (nodes, bound) = (AtomicU64::new(effort.nodes), effort.lower_bound);
    let poll = |more: u64| {
        let total = nodes.fetch_add(more, Relaxed) + more;
        if total / REPORT_INTERVAL != (total - more) / REPORT_INTERVAL {
            let task = match bound {
                0 => "searching".to_owned(),
                _ => format!("trying {bound} {}s or more", metric.noun()),
            };
            budget.report(&task, total, 0);
        }
        if budget.check().is_ok() { Continue(()) } else { Break(()) }
    };
    let end = pass(&poll);
    effort.nodes = nodes.into_inner();
    end
}
