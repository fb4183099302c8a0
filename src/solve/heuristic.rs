//! Searches with a heuristic that the caller chooses, to compare what each saves.

use std::rc::Rc;
use std::sync::Arc;

use super::blocks;
use super::estimate::{Method, TokenEstimate};
use super::proof::Proof;
use super::solution::{Algorithm, Effort, SOLVABLE, Solution};
use super::solver::{Solvable, Solver};
use crate::host::{Budget, Limits};
use crate::outcome::Outcome;
use crate::slide::Position;

/// A search that is asked to use tables starts with those that cost as much to build as so many
/// nodes of IDA*.
const FIRST_TABLES_PRICE: f64 = 1e7;

/// What tells a search how far a position is from the goal, at least.
///
/// In the run metric, a count of slides is divided by the length of the longest run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Nothing, which makes A* breadth-first search, and IDA* iterative deepening.
    None,
    /// The number of homes that lack their token.
    Misplaced,
    /// The sum of the tokens' distances from home: on a rectangle, the Manhattan distance.
    #[default]
    Distance,
    /// Pattern databases, or the distances on a board too large to have any.
    Tables,
}

impl Heuristic {
    /// Each heuristic, with what the command calls it, and then the textbooks' names for two of them.
    pub const NAMES: &[(&str, Self)] = &[
        ("none", Self::None),
        ("misplaced", Self::Misplaced),
        ("distance", Self::Distance),
        ("tables", Self::Tables),
        ("hamming", Self::Misplaced),
        ("manhattan", Self::Distance),
    ];

    /// What the command calls it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl Solver {
    /// As [`Self::attempt`], guided by `heuristic` and nothing else. The search is A* for
    /// [`Algorithm::AStar`] and [`Algorithm::Bfs`], and otherwise IDA*.
    ///
    /// It builds any tables afresh and reads no cache, so on one thread its nodes always repeat.
    ///
    /// ```
    /// use movegraph::solve::{Algorithm, Heuristic, Solver};
    /// use movegraph::{Limits, Puzzle};
    ///
    /// let puzzle = Puzzle::bundled("eight")?;
    /// let (solver, position) = (Solver::new(&puzzle), puzzle.read_position("7 2 4/5 _ 6/8 3 1")?);
    /// let nodes = |heuristic| {
    ///     solver.attempt_with(&position, Algorithm::AStar, heuristic, &Limits::default()).1.nodes
    /// };
    /// assert!(nodes(Heuristic::Distance) < nodes(Heuristic::Misplaced));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn attempt_with(
        &self,
        position: &Position,
        algorithm: Algorithm,
        heuristic: Heuristic,
        limits: &Limits,
    ) -> (Outcome<Solution>, Effort) {
        let method = match algorithm {
            Algorithm::AStar | Algorithm::Bfs => Method::AStar,
            _ => Method::IdaStar,
        };
        let (fresh, budget) = (Self::caching_in(&self.puzzle, None), limits.start());
        let mut effort = Effort::default();
        let accelerators = &fresh.accelerators;
        let outcome = self.if_solvable(position, &budget, &mut |Solvable { position, .. }| {
            if self.puzzle.is_searched_as_blocks() {
                // Blocks have no tables, so the distances stand in.
                let most_each = match heuristic {
                    Heuristic::None => 0,
                    Heuristic::Misplaced => 1,
                    Heuristic::Distance | Heuristic::Tables => u32::MAX,
                };
                let slides = blocks::prove_guided(
                    &accelerators.puzzle,
                    position,
                    (method, most_each),
                    &budget,
                    &mut effort,
                )?;
                return Ok(Solution::proven(&self.puzzle, slides, effort.nodes));
            } else if heuristic == Heuristic::Tables {
                accelerators.tiers.upgrade(FIRST_TABLES_PRICE, &budget)?;
            }
            let tables = accelerators.tiers.tables();
            let rest = budget.beside(tables.as_ref().map_or(0, |tables| tables.memory()));
            let estimate = match (heuristic, tables) {
                (Heuristic::None, _) => TokenEstimate::Zero,
                (Heuristic::Misplaced, _) => TokenEstimate::Misplaced(&accelerators.puzzle),
                (Heuristic::Distance, _) | (_, None) => {
                    TokenEstimate::Distance(accelerators.distances())
                }
                (Heuristic::Tables, Some(tables)) => {
                    TokenEstimate::Custom(Rc::new(move |position: &Position, _: &Budget| {
                        Ok(Arc::clone(&tables)
                            .estimate(position)
                            .expect("newly built tables are sound"))
                    }))
                }
            };
            let proof = match (method, heuristic) {
                (Method::IdaStar, Heuristic::Tables) => {
                    Proof::depth_first(accelerators, position, &budget)
                }
                _ => Proof::guided(accelerators, position, (method, estimate), &rest),
            };
            let slides = proof.finish(usize::MAX, &mut effort)?.expect(SOLVABLE);
            Ok(Solution::proven(&self.puzzle, slides, effort.nodes))
        });
        self.with_effort(outcome, effort, position, &budget)
    }
}
