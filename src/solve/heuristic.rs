//! Searches with a heuristic that the caller chooses, to compare what each saves.

use super::a_star::AStar;
use super::estimate::Estimate;
use super::general::Method;
use super::ida::any_estimate::PlainIdaStar;
use super::tables::kernel::TableReading;
use super::{Algorithm, Effort, SOLVABLE, Solution, Solver};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::slide::{Position, Slide};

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
        let outcome = self.if_solvable(position, &budget, &mut |_: &Position| {
            match heuristic {
                Heuristic::Tables if self.puzzle.is_classic() => {
                    fresh.tiers.upgrade(FIRST_TABLES_PRICE, &budget)?
                }
                Heuristic::Tables => fresh.general().hasten_tables(),
                _ => {}
            }
            let slides = fresh.guided(position, method, heuristic, &budget, &mut effort)?;
            Ok(Solution::proven(&self.puzzle, slides.expect(SOLVABLE), effort.nodes))
        });
        self.with_effort(outcome, effort, position, &budget)
    }

    /// A shortest solution of a solvable position, by one `method` and one `heuristic`.
    pub(super) fn guided(
        &self,
        position: &Position,
        method: Method,
        heuristic: Heuristic,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let (puzzle, start, distances) = match self.puzzle.is_classic() {
            true => (&self.puzzle, position.clone(), self.home_distances()),
            false => self.general().reduce(position),
        };
        let additive;
        let mut budget = budget.clone();
        let estimate = match heuristic {
            Heuristic::None => Estimate::Zero,
            Heuristic::Misplaced => Estimate::Misplaced,
            Heuristic::Distance => Estimate::Distance(distances),
            Heuristic::Tables if !self.puzzle.is_classic() => {
                return self.general().prove(position, method, usize::MAX, &budget, effort);
            }
            Heuristic::Tables if method == Method::IdaStar => {
                return self.ida_star(position, &budget, effort).map(|found| Some(found.slides));
            }
            Heuristic::Tables => match self.tiers.tables() {
                None => Estimate::Distance(distances),
                Some(tables) => {
                    budget = budget.beside(tables.bytes().len() as u64);
                    additive = move |position: &Position| {
                        let reading = TableReading::new(&tables, position);
                        Ok(reading.expect("newly built tables are sound").estimate())
                    };
                    Estimate::Custom(&additive)
                }
            },
        };
        let (budget, allowance) = (&budget, u64::MAX);
        match method {
            Method::IdaStar => PlainIdaStar { puzzle, estimate, budget, allowance }.solve(
                &start,
                usize::MAX,
                effort,
            ),
            _ => AStar::new(puzzle, estimate, budget).add_to(effort, &start, usize::MAX),
        }
    }
}
