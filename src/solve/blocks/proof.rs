//! The search for a shortest solution of blocks, a step at a time.
//!
//! On a crowded board no estimate tells much, and breadth-first search is quickest. On an open board the
//! layers grow too fast for that, but there the estimate is close, and A* follows it.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::exhaustive::Exhaustive;
use super::task::BlockTask;
use crate::host::Budget;
use crate::outcome::{Halt, Stop, because};
use crate::slide::solvability::Obstacle;
use crate::slide::{BlockRules, Mirror, Rules, Slide};
use crate::solve::estimate::BlockEstimate;
use crate::solve::search::{AStar, PassEnd};
use crate::solve::solution::Effort;

/// A search that outgrows so many nodes, which take a few milliseconds, starts again in the best way.
const FIRST_TRY_NODES: u64 = 1 << 18;
/// A* takes over if the estimate is so many times the depth that the first try reached.
const TELLING_ESTIMATE: usize = 2;
/// A node of A* takes about as long as so many of breadth-first search.
const WORK_PER_GUIDED_NODE: u64 = 20;
/// A step of A* ends after so many nodes, so that the beams get their turns.
const GUIDED_STEP_NODES: u64 = 1 << 16;

enum Method<'a> {
    BreadthFirst(Box<Exhaustive<'a>>),
    AStar(Box<AStar<BlockRules, BlockEstimate>>),
}

pub(super) struct BlockProof<'a> {
    task: &'a BlockTask<'a>,
    method: Method<'a>,
    /// Whether the method is only the first try, which may yet give way to a better one.
    is_first_try: bool,
    may_use_a_star: bool,
    /// The nodes are those of all but the breadth-first search in hand.
    effort: Effort,
}

impl<'a> BlockProof<'a> {
    pub(super) fn new(task: &'a BlockTask<'a>, may_use_a_star: bool) -> Self {
        let BlockTask { rules, start, .. } = task;
        let method = Method::BreadthFirst(Box::new(Exhaustive::new(rules, rules.key(start), None)));
        let effort = Effort::new(0, BlockEstimate::new(rules).sum(&start.placements));
        Self { task, method, is_first_try: true, may_use_a_star, effort }
    }

    fn exhaustive(&self) -> Option<&Exhaustive<'a>> {
        match &self.method {
            Method::BreadthFirst(search) => Some(search),
            Method::AStar(_) => None,
        }
    }

    /// What it has generated and proven so far.
    pub(super) fn effort(&self) -> Effort {
        Effort {
            nodes: self.effort.nodes + self.exhaustive().map_or(0, Exhaustive::nodes),
            ..self.effort
        }
    }

    /// The work that it will have done after its next step, in nodes of breadth-first search.
    pub(super) fn work_with_next_step(&self) -> u64 {
        match &self.method {
            _ if self.is_first_try => 0,
            Method::BreadthFirst(search) => search.nodes().saturating_add(search.forecast()),
            _ => (self.effort.nodes + GUIDED_STEP_NODES) * WORK_PER_GUIDED_NODE,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        match &self.method {
            Method::AStar(search) => search.bytes(),
            _ => self.exhaustive().map_or(0, Exhaustive::bytes),
        }
    }

    /// A shortest solution, unless it has more than `most` moves. It adds to `effort` however it ends.
    pub(super) fn finish(
        mut self,
        most: usize,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Halt> {
        let mut end = Ok(None);
        while self.effort.lower_bound <= most && end == Ok(None) {
            end = self.advance(self.task.budget);
        }
        let own = self.effort();
        *effort = Effort::new(effort.nodes + own.nodes, own.lower_bound.max(effort.lower_bound));
        Ok(end?.filter(|_| own.lower_bound <= most))
    }

    /// Makes one step, and returns a shortest solution if that shows one. The lower bound is then its length.
    pub(super) fn advance(&mut self, budget: &Budget) -> Result<Option<Vec<Slide>>, Halt> {
        let BlockTask { puzzle, rules, start, .. } = self.task;
        if rules.is_solved(start) {
            return Ok(Some(Vec::new()));
        }
        let Effort { nodes, lower_bound, .. } = self.effort();
        budget.check()?;
        budget.report(&format!("trying {lower_bound} {}s", rules.metric.noun()), nodes, 0);
        let (found, bound) = match &mut self.method {
            Method::BreadthFirst(search)
                if self.is_first_try && search.nodes() + search.forecast() > FIRST_TRY_NODES =>
            {
                let depth = search.lower_bound();
                self.choose_method(depth, budget)?;
                (None, 0)
            }
            Method::BreadthFirst(search) => (search.advance(budget)?, search.lower_bound()),
            Method::AStar(search) => step_of_a_star(search, self.task, &mut self.effort, budget)?,
        };
        self.effort.lower_bound =
            found.as_ref().map_or(lower_bound.max(bound), |slides| puzzle.length(slides));
        Ok(found)
    }

    /// Ends the first try, which has reached this `depth`.
    fn choose_method(&mut self, depth: usize, budget: &Budget) -> Result<(), Stop> {
        let BlockTask { rules, start, .. } = self.task;
        let (estimate, key, effort) = (BlockEstimate::new(rules), rules.key(start), self.effort());
        if self.may_use_a_star && estimate.sum(&start.placements) > TELLING_ESTIMATE * depth {
            let search = AStar::new(rules.clone(), estimate, start.clone(), budget)?;
            (self.method, self.effort) = (Method::AStar(Box::new(search)), effort);
        } else if let Some(mirror) = Mirror::find(&rules.set, rules.metric, &key) {
            (self.method, self.effort) =
                (Method::BreadthFirst(Box::new(Exhaustive::new(rules, key, Some(mirror)))), effort);
        }
        self.is_first_try = false;
        Ok(())
    }
}

/// Goes on with A* at the lower bound of `effort`, and adds its nodes to that. Returns any solution, and
/// the bound that is then proven.
fn step_of_a_star(
    search: &mut AStar<BlockRules, BlockEstimate>,
    BlockTask { rules, start, .. }: &BlockTask,
    effort: &mut Effort,
    budget: &Budget,
) -> Result<(Option<Vec<Slide>>, usize), Halt> {
    let (bound, generated) = (effort.lower_bound, AtomicU64::new(0));
    let poll = |more: u64| {
        let has_nodes_left = generated.fetch_add(more, Relaxed) + more < GUIDED_STEP_NODES;
        if has_nodes_left && budget.check().is_ok() { Continue(()) } else { Break(()) }
    };
    let end = search.pass(bound, budget, &poll);
    effort.nodes += generated.into_inner();
    match end? {
        PassEnd::Solved(moves) => Ok((Some(rules.slides(start, &moves)), bound)),
        PassEnd::Refuted { next_bound: usize::MAX } => {
            because(Obstacle::exhaustion(search.positions()))
        }
        PassEnd::Refuted { next_bound } => Ok((None, next_bound)),
        PassEnd::Interrupted | PassEnd::TablesDamaged => Ok((None, bound)),
    }
}
