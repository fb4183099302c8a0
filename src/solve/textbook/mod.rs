//! The searches of the textbooks, each guided by one heuristic and nothing else, to compare what each costs.
//!
//! This file chooses the rules and the estimate, `run` makes the search, and `tree` records it.

mod legible;
mod position_graph;
mod run;
mod tree;

use std::rc::Rc;
use std::sync::Arc;

pub use position_graph::{GraphMove, PositionGraph};
use run::{Run, order_of};
use tree::{GrowingTree, Record};
pub use tree::{SearchNode, SearchTree};

use super::algorithm::Algorithm;
use super::blocks::BlockTask;
use super::estimate::{
    BOUND_TIME, BlockEstimate, LinearConflicts, TokenEstimate, lower_bound_within,
};
use super::heuristic::{Guide, Heuristic};
use super::proof::Proof;
use super::solution::{Effort, SOLVABLE, Solution};
use super::solver::{Solvable, Solver};
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::outcome::{Halt, Outcome, Stop};
use crate::slide::{Position, Slide};

/// A search that is asked to use tables starts with those that cost as much to build as so many
/// nodes of IDA*.
const FIRST_TABLES_PRICE: f64 = 1e7;

impl Solver {
    /// As [`Self::attempt`], but guided by `guide` and nothing else: a [`Heuristic`], or a function
    /// of the caller's. [`Algorithm::Bfs`] then stands for A*, and `Auto` and `Quick` for IDA*.
    ///
    /// It builds any tables afresh and reads no cache, so on one thread its nodes always repeat.
    ///
    /// ```
    /// use movegraph::solve::{Algorithm, Guide, Heuristic, Solver};
    /// use movegraph::{Limits, Position, Puzzle};
    ///
    /// let puzzle = Puzzle::bundled("eight")?;
    /// let (solver, position) = (Solver::new(&puzzle), puzzle.read_position("7 2 4/5 _ 6/8 3 1")?);
    /// let nodes = |heuristic| {
    ///     solver.attempt_with(&position, Algorithm::AStar, heuristic, &Limits::default()).1.nodes
    /// };
    /// assert!(nodes(Heuristic::Distance) < nodes(Heuristic::Misplaced));
    ///
    /// let wrong_cells = |position: &Position| {
    ///     Some(position.iter().filter(|&(cell, token)| puzzle.goal()[cell] != token).count() as f64)
    /// };
    /// let guide = Guide::Own(&wrong_cells);
    /// let (outcome, _) = solver.attempt_with(&position, Algorithm::Greedy, guide, &Limits::default());
    /// assert!(outcome.found().is_some_and(|solution| !solution.optimal));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn attempt_with<'a>(
        &self,
        position: &Position,
        algorithm: Algorithm,
        guide: impl Into<Guide<'a>>,
        limits: &Limits,
    ) -> (Outcome<Solution>, Effort) {
        let (guide, budget, mut effort) = (guide.into(), limits.start(), Effort::default());
        let fresh = Self::caching_in(&self.puzzle, None);
        let outcome = match is_the_tables_own_search(algorithm, guide) {
            true if !self.puzzle.is_searched_as_blocks() => {
                fresh.search_by_tables(position, &budget, &mut effort)
            }
            _ => fresh.search_by_textbook(position, algorithm, guide, &budget, &mut effort),
        };
        self.with_effort(outcome, effort, position, &budget)
    }

    /// The tree of the search that [`Self::attempt_with`] makes. It gives up beyond `most_nodes`.
    ///
    /// ```
    /// use movegraph::solve::{Algorithm, Heuristic, Solver};
    /// use movegraph::{Limits, Puzzle};
    ///
    /// let puzzle = Puzzle::bundled("eight")?;
    /// let (solver, position) = (Solver::new(&puzzle), puzzle.read_position("1 2 3/4 5 6/_ 7 8")?);
    /// let limits = Limits::default();
    /// let outcome = solver.search_tree(&position, Algorithm::AStar, Heuristic::Distance, 100, &limits)?;
    /// let tree = outcome.found().expect("it is solvable, and near the goal");
    /// assert_eq!((tree.nodes.len(), tree.nodes[tree.goal].depth), (5, 2));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    ///
    /// # Errors
    /// For [`Algorithm::Quick`], and for IDA* with tables, which keep no record of their nodes.
    pub fn search_tree<'a>(
        &self,
        position: &Position,
        algorithm: Algorithm,
        guide: impl Into<Guide<'a>>,
        most_nodes: usize,
        limits: &Limits,
    ) -> Result<Outcome<SearchTree>> {
        let (guide, budget, mut effort) = (guide.into(), limits.start(), Effort::default());
        if algorithm == Algorithm::Quick || is_the_tables_own_search(algorithm, guide) {
            return Err(Error::new("`quick`, and `idastar` with `tables`, keep no search tree")
                .fix("use `astar`"));
        }
        let tree = Some(GrowingTree::new(&self.puzzle, position, most_nodes, &budget));
        let mut record = Record { tree, ..Record::default() };
        let fresh = Self::caching_in(&self.puzzle, None);
        let end = fresh.run(position, algorithm, guide, &budget, &mut record, &mut effort);
        Ok(end.map(|_| record.tree.expect("the record began with a tree").tree).into())
    }

    /// Keeps `effort` up to date, whether it ends with a solution or not.
    pub(super) fn search_by_textbook(
        &self,
        position: &Position,
        algorithm: Algorithm,
        guide: Guide,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Outcome<Solution> {
        let mut record = Record::default();
        let end = self.run(position, algorithm, guide, budget, &mut record, effort);
        (effort.expanded, effort.frontier) = (record.expanded, record.frontier);
        Outcome::from(end).map(|slides| {
            let Effort { nodes, mut lower_bound, expanded, frontier } = *effort;
            if lower_bound < self.puzzle.length(&slides) {
                let moment = Limits::default().time(BOUND_TIME).start();
                lower_bound = lower_bound.max(lower_bound_within(&self.puzzle, position, &moment));
            }
            let solution = Solution::bounded(&self.puzzle, slides, lower_bound, nodes);
            let optimal = solution.optimal && matches!(guide, Guide::Named(_));
            Solution { optimal, expanded, frontier, ..solution }
        })
    }

    /// IDA* in the tables' own kernel, which is too tight a loop to count more than its nodes.
    fn search_by_tables(
        &self,
        position: &Position,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Outcome<Solution> {
        self.if_solvable(position, budget, &mut |Solvable { position, .. }| {
            self.accelerators.tiers.upgrade(FIRST_TABLES_PRICE, budget)?;
            let proof = Proof::depth_first(&self.accelerators, position, budget);
            let slides = proof.finish(usize::MAX, effort)?.expect(SOLVABLE);
            Ok(Solution::proven(&self.puzzle, slides, effort.nodes))
        })
    }

    fn run(
        &self,
        position: &Position,
        algorithm: Algorithm,
        guide: Guide,
        budget: &Budget,
        record: &mut Record,
        effort: &mut Effort,
    ) -> Result<Vec<Slide>, Halt> {
        let order = order_of(algorithm);
        // For blocks this takes a search. Only IDA* needs that, since it never runs out of positions.
        if !self.puzzle.has_blocks() || order.is_none() {
            self.destination(position, budget).into_result()?;
        }
        let run = Run { order, metric: self.puzzle.metric(), budget, record, effort };
        match guide {
            Guide::Named(heuristic) => self.run_with_named(run, position, heuristic),
            // The function may read any label, so this search is not on the reduced puzzle.
            Guide::Own(function) if self.puzzle.is_searched_as_blocks() => {
                let task = BlockTask::new(&self.puzzle, position, budget)?;
                run.own(&task.rules, &task.start, function)
            }
            Guide::Own(function) => {
                let rules = self.puzzle.rules();
                run.own(&rules, &rules.state(position.clone()), function)
            }
        }
    }

    fn run_with_named(
        &self,
        run: Run,
        position: &Position,
        heuristic: Heuristic,
    ) -> Result<Vec<Slide>, Halt> {
        let (puzzle, position) = (&self.accelerators.puzzle, self.accelerators.reduce(position));
        if puzzle.is_searched_as_blocks() {
            // Blocks have no tables and no lines, so the distances stand in.
            let most_each = match heuristic {
                Heuristic::None => 0,
                Heuristic::Misplaced => 1,
                Heuristic::Distance | Heuristic::LinearConflict | Heuristic::Tables => u32::MAX,
            };
            let BlockTask { rules, start, .. } = BlockTask::new(puzzle, &position, run.budget)?;
            return run.admissible(&rules, &start, BlockEstimate::capped(&rules, most_each));
        }
        let (estimate, bytes) = self.token_estimate(heuristic, run.budget)?;
        let (rules, budget) = (puzzle.rules(), &run.budget.beside(bytes));
        Run { budget, ..run }.admissible(&rules, &rules.state(position.into_owned()), estimate)
    }

    /// The estimate for the reduced puzzle, and the memory that its tables take.
    fn token_estimate(
        &self,
        heuristic: Heuristic,
        budget: &Budget,
    ) -> Result<(TokenEstimate<'_>, u64), Stop> {
        let accelerators = &self.accelerators;
        let by_distance = || TokenEstimate::Distance(accelerators.distances());
        let estimate = match heuristic {
            Heuristic::None => TokenEstimate::Zero,
            Heuristic::Misplaced => TokenEstimate::Misplaced(&accelerators.puzzle),
            Heuristic::Distance => by_distance(),
            Heuristic::LinearConflict => {
                LinearConflicts::new(&accelerators.puzzle, accelerators.distances())
                    .map_or_else(by_distance, |own| TokenEstimate::LinearConflict(Rc::new(own)))
            }
            Heuristic::Tables => {
                accelerators.tiers.upgrade(FIRST_TABLES_PRICE, budget)?;
                let Some(tables) = accelerators.tiers.tables() else {
                    return Ok((by_distance(), 0));
                };
                let bytes = tables.memory();
                let look_up = move |position: &Position, _: &Budget| {
                    Ok(Arc::clone(&tables).estimate(position).expect("new tables are sound"))
                };
                return Ok((TokenEstimate::Custom(Rc::new(look_up)), bytes));
            }
        };
        Ok((estimate, 0))
    }
}

/// Whether this is IDA* with tables, for which the tables have a search of their own.
fn is_the_tables_own_search(algorithm: Algorithm, guide: Guide) -> bool {
    order_of(algorithm).is_none() && matches!(guide, Guide::Named(Heuristic::Tables))
}
