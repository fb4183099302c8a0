//! Solving positions.
//!
//! ```
//! use movegraph::solve::{Algorithm, Solver};
//! use movegraph::{Limits, Puzzle};
//!
//! let puzzle = Puzzle::bundled("eight")?;
//! let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
//! let outcome = Solver::new(&puzzle).solve(&position, Algorithm::Auto, &Limits::default());
//! let solution = outcome.found().expect("the position is solvable");
//! assert_eq!((solution.slides.len(), solution.optimal), (31, true));
//! # Ok::<(), movegraph::Error>(())
//! ```

mod a_star;
mod auto;
mod estimate;
mod general;
mod heuristic;
mod home_distances;
mod ida;
mod lower_bound;
pub(crate) mod quick;
mod review;
mod shortest;
mod table_beam;
mod tables;
mod teach;

use std::sync::{Mutex, OnceLock};
use std::{fmt, io};

use a_star::AStarWorstCase;
use fixedbitset::FixedBitSet;
use general::{GeneralSolver, Method};
pub use heuristic::Heuristic;
pub(crate) use home_distances::HomeDistances;
use ida::IdaStar;
pub use lower_bound::lower_bound;
use lower_bound::{BOUND_TIME, lower_bound_before_solving, lower_bound_within};
pub use review::{Loss, Review};
pub use shortest::AllShortest;
use tables::tiers::Tiers;
pub use teach::{Stage, teach};

use crate::census::{self, Distances};
pub use crate::host::cache::{Cache, CachedTables};
use crate::host::{Budget, Limits, threads};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Metric, Position, Slide};

/// Before many searches, a census is taken if it visits at most so many positions.
const CHEAP_CENSUS: u64 = 1 << 22;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// A shortest solution when the limits allow, else the best one found.
    #[default]
    Auto,
    /// Breadth-first search. Shortest, and holds every position that it meets.
    Bfs,
    /// A* on the tokens' distances from home. Shortest, and holds every position that it meets.
    AStar,
    /// IDA* with pattern databases. Shortest, and holds only its tables.
    IdaStar,
    /// Any solution, fast, on boards of any size.
    Quick,
}

/// Slides that lead from a position to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The slides, in order.
    pub slides: Vec<Slide>,
    /// The metric of the puzzle, in which the length and its bound are counted.
    pub metric: Metric,
    /// How many moves the slides make.
    pub length: usize,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// How many positions the search generated. `Quick` counts none.
    pub nodes: u64,
}

impl Solution {
    /// The `stages` that [`teach()`] made of `position`, as one solution with a lower bound.
    pub fn of_stages(puzzle: &Puzzle, position: &Position, stages: &[Stage]) -> Self {
        let slides = stages.iter().flat_map(|stage| &stage.slides).copied().collect();
        Self::bounded(puzzle, slides, lower_bound(puzzle, position), 0)
    }

    fn bounded(puzzle: &Puzzle, slides: Vec<Slide>, lower_bound: usize, nodes: u64) -> Self {
        let (metric, length) = (puzzle.metric(), puzzle.length(&slides));
        Self { slides, metric, length, optimal: lower_bound == length, lower_bound, nodes }
    }

    fn proven(puzzle: &Puzzle, slides: Vec<Slide>, nodes: u64) -> Self {
        let length = puzzle.length(&slides);
        Self::bounded(puzzle, slides, length, nodes)
    }
}

/// What a search has spent and proven, with or without a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// How many positions it generated.
    pub nodes: u64,
    /// No solution is shorter than this.
    pub lower_bound: usize,
}

/// Solves positions of one puzzle.
///
/// It is free to make, and builds tables as the work repays them, so keep one for all of a
/// puzzle's positions. Threads may share it; searches that run at once then share the threads that
/// their limits allow.
pub struct Solver {
    puzzle: Puzzle,
    cache: Option<Cache>,
    tiers: Tiers,
    // Each of the rest is made when first needed.
    general: OnceLock<GeneralSolver>,
    home_distances: OnceLock<HomeDistances>,
    colouring: OnceLock<Option<FixedBitSet>>,
    worst_case: OnceLock<AStarWorstCase>,
    census: OnceLock<Distances>,
    taking_census: Mutex<()>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("puzzle", &self.puzzle.name()).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that keeps its large tables in [`Cache::standard`].
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::caching_in(puzzle, Cache::standard())
    }

    /// A fresh solver that keeps its large tables in `cache`, or with `None` never touches a disk.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        Self::caching_in(&self.puzzle, cache)
    }

    fn caching_in(puzzle: &Puzzle, cache: Option<Cache>) -> Self {
        Self {
            puzzle: puzzle.clone(),
            tiers: Tiers::new(puzzle, cache.clone()),
            cache,
            general: OnceLock::new(),
            home_distances: OnceLock::new(),
            colouring: OnceLock::new(),
            worst_case: OnceLock::new(),
            census: OnceLock::new(),
            taking_census: Mutex::default(),
        }
    }

    /// Says that about this many positions are still to come, so that tables are built sooner.
    pub fn expect(&self, positions: usize) {
        self.tiers.expect(positions);
    }

    /// Solves `position`, which must be one of this solver's puzzle.
    ///
    /// At a limit, [`Algorithm::Auto`] still returns the best solution that it has found.
    pub fn solve(
        &self,
        position: &Position,
        algorithm: Algorithm,
        limits: &Limits,
    ) -> Outcome<Solution> {
        self.search(position, algorithm, &limits.start(), &mut Effort::default())
    }

    /// As [`Self::solve`], but also tells what a search that gave up has spent and proven.
    ///
    /// ```
    /// use movegraph::solve::{Algorithm, Solver};
    /// use movegraph::{Limits, Outcome, Puzzle};
    ///
    /// let puzzle = Puzzle::bundled("eight")?;
    /// let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
    /// let limits = Limits::default().memory(1 << 20);
    /// let (outcome, effort) = Solver::new(&puzzle).attempt(&position, Algorithm::Bfs, &limits);
    /// assert!(matches!(outcome, Outcome::GaveUp(_)) && effort.nodes > 1000);
    /// assert!((21..=31).contains(&effort.lower_bound));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn attempt(
        &self,
        position: &Position,
        algorithm: Algorithm,
        limits: &Limits,
    ) -> (Outcome<Solution>, Effort) {
        let (budget, mut effort) = (limits.start(), Effort::default());
        let outcome = self.search(position, algorithm, &budget, &mut effort);
        self.with_effort(outcome, effort, position, &budget)
    }

    /// `outcome` with its `effort`, whose bound is then no worse than a cheap one.
    fn with_effort(
        &self,
        outcome: Outcome<Solution>,
        mut effort: Effort,
        position: &Position,
        budget: &Budget,
    ) -> (Outcome<Solution>, Effort) {
        match &outcome {
            Outcome::Found(found) => {
                effort = Effort { nodes: found.nodes, lower_bound: found.lower_bound }
            }
            Outcome::GaveUp(_) if self.puzzle.fit(budget).is_ok() => {
                let moment = Limits::default().time(BOUND_TIME).start();
                let cheap = lower_bound_within(&self.puzzle, position, &moment);
                effort.lower_bound = effort.lower_bound.max(cheap);
            }
            _ => {}
        }
        (outcome, effort)
    }

    /// Keeps `effort` up to date, whether it ends with a solution or not.
    fn search(
        &self,
        position: &Position,
        algorithm: Algorithm,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Outcome<Solution> {
        let (puzzle, is_classic) = (&self.puzzle, self.puzzle.is_classic());
        self.if_solvable(position, budget, &mut |destination: &Position| {
            let (method, heuristic) = match algorithm {
                Algorithm::Auto if !is_classic => {
                    return self.general().auto(position, destination, budget, effort);
                }
                Algorithm::Quick if !is_classic => {
                    return self.general().quick(position, destination, budget);
                }
                Algorithm::Auto | Algorithm::Quick if puzzle.solvability().is_paths_and_rings() => {
                    return Ok(Solution::proven(
                        puzzle,
                        quick::solve(puzzle, position, budget)?,
                        0,
                    ));
                }
                Algorithm::Auto => return auto::solve(self, position, budget, effort),
                Algorithm::Quick => return self.quick(position, budget),
                Algorithm::Bfs => (Method::AStar, Heuristic::None),
                Algorithm::AStar => (Method::AStar, Heuristic::Distance),
                Algorithm::IdaStar => (Method::IdaStar, Heuristic::Tables),
            };
            let slides = self.guided(position, method, heuristic, budget, effort)?;
            Ok(Solution::proven(puzzle, slides.expect(SOLVABLE), effort.nodes))
        })
    }

    /// What `work` makes of a solved position that `position` can reach, if there is one.
    fn if_solvable<T>(
        &self,
        position: &Position,
        budget: &Budget,
        work: &mut dyn FnMut(&Position) -> Result<T, Stop>,
    ) -> Outcome<T> {
        match self.puzzle.destination(position, budget) {
            Outcome::Found(destination) => work(&destination).into(),
            Outcome::Impossible(reason) => Outcome::Impossible(reason),
            Outcome::GaveUp(stop) => Outcome::GaveUp(stop),
        }
    }

    /// Builds and caches, ahead of need, all tables that the limits allow, and lists them. There
    /// are none for a board whose tables take only milliseconds, or for one of over 64 cells.
    /// Nor are those for wildcards ever cached.
    ///
    /// # Errors
    /// If the cache cannot be written or read.
    pub fn build_tables(&self, limits: &Limits) -> io::Result<Outcome<Vec<CachedTables>>> {
        let budget = limits.start();
        let built = match self.puzzle.is_classic() {
            true => {
                self.tiers.build_all(&budget).map(|saved| saved.and_then(|()| self.tiers.files()))
            }
            false => self.puzzle.fit(&budget).and_then(|()| self.general().build_tables(&budget)),
        };
        built.map_or_else(|stop: Stop| Ok(Outcome::GaveUp(stop)), |files| files.map(Outcome::Found))
    }

    /// Whether `algorithm` searches with additive tables on this puzzle. If so, searches that run at once
    /// share their threads and memory by themselves; if not, each needs limits of its own.
    pub fn uses_tables(&self, algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::Auto | Algorithm::IdaStar)
            && self.puzzle.is_classic()
            && self.puzzle.board().len() <= tables::MOST_CELLS
    }

    /// Whether a solvable position has a solution of at most `most` slides, if so many `nodes` of
    /// IDA* without tables can tell. That depends on nothing but the position.
    pub(crate) fn is_within(
        &self,
        position: &Position,
        most: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<bool>, Stop> {
        IdaStar::new(self, position, budget).decide_without_tables(most, nodes)
    }

    /// A shortest solution of a solvable position, unless it has more than `most` moves.
    pub(crate) fn solve_within(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        self.prove_within(position, most, budget, &mut Effort::default())
    }

    /// The same, going on from the bound that `effort` has proven, and adding to that.
    fn prove_within(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let is_short = |slides: &Vec<Slide>| self.puzzle.length(slides) <= most;
        if let Some(census) = self.census.get() {
            return Ok(census.solve(position).filter(is_short));
        } else if !self.puzzle.is_classic() {
            return self.general().prove(position, Method::Best, most, budget, effort);
        } else if self.puzzle.solvability().is_paths_and_rings() {
            return Ok(Some(quick::solve(&self.puzzle, position, budget)?).filter(is_short));
        }
        let mut search = IdaStar::new(self, position, budget);
        search.raise_lower_bound(effort.lower_bound);
        let slides = search.finish(most);
        *effort =
            Effort { nodes: effort.nodes + search.nodes(), lower_bound: search.lower_bound() };
        slides
    }

    /// Takes a census ahead of many searches, if that is cheap, or if it is feasible and the tables
    /// are poor, as they are where labels repeat or there are several blanks.
    fn prepare_for_many(&self, budget: &Budget) -> Result<(), Stop> {
        let is_worth_it = |work: u64| work <= CHEAP_CENSUS || !self.puzzle.is_a_permutation();
        match census::feasible_work(&self.puzzle)
            .is_some_and(is_worth_it)
            .then(|| self.census(budget))
        {
            None | Some(Ok(_) | Err(Stop::Memory { .. })) => Ok(()),
            Some(Err(stop)) => Err(stop),
        }
    }

    /// Whether the goal has wildcards and names so few tokens that any position is quick to prove.
    pub(crate) fn is_always_quick(&self) -> bool {
        self.puzzle.has_wildcards() && self.general().is_always_quick()
    }

    /// Roughly how many sequences of moves a quick proof can rule out, with wildcards or in runs.
    pub(crate) fn reach(&self) -> f64 {
        self.general().reach()
    }

    /// The first shortest solution of a solvable position, in dictionary order. Unlike other
    /// solutions, it does not depend on the threads or the tables.
    ///
    /// It takes any shortest solution, and at each slide tries the earlier ones in its place.
    pub(crate) fn first_shortest_solution(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Vec<Slide>, Stop> {
        let mut slides = self.solve_within(position, usize::MAX, budget)?.expect(SOLVABLE);
        let mut position = position.clone();
        for done in 0..slides.len() {
            let undo = slides[..done].last().copied().map(Slide::reversed);
            let mut earlier: Vec<Slide> = position.slides(self.puzzle.board()).collect();
            earlier.retain(|&slide: &Slide| slide < slides[done] && Some(slide) != undo);
            earlier.sort_by_key(|slide| (slide.from, slide.to));
            for slide in earlier {
                let mut after = position.clone();
                after.apply(slide);
                if let Some(rest) = self.solve_within(&after, slides.len() - done - 1, budget)? {
                    slides.splice(done.., [slide].into_iter().chain(rest));
                    break;
                }
            }
            position.apply(slides[done]);
        }
        Ok(slides)
    }

    fn ida_star(
        &self,
        position: &Position,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Solution, Stop> {
        let mut search = IdaStar::new(self, position, budget).without_a_star();
        let slides = search.finish(usize::MAX);
        *effort = Effort { nodes: search.nodes(), lower_bound: search.lower_bound() };
        Ok(Solution::proven(&self.puzzle, slides?.expect(SOLVABLE), effort.nodes))
    }

    fn quick(&self, position: &Position, budget: &Budget) -> Result<Solution, Stop> {
        let bound = lower_bound_before_solving(&self.puzzle, position, budget);
        Ok(Solution::bounded(&self.puzzle, quick::solve(&self.puzzle, position, budget)?, bound, 0))
    }

    /// The distance of every position. Only one thread works it out, and the others wait for it.
    fn census(&self, budget: &Budget) -> Result<&Distances, Stop> {
        let _turn = threads::wait_for_lock(&self.taking_census, budget)?;
        if let Some(census) = self.census.get() {
            return Ok(census);
        }
        let census = Distances::all(&self.puzzle, budget)?;
        Ok(self.census.get_or_init(|| census))
    }

    fn general(&self) -> &GeneralSolver {
        self.general.get_or_init(|| GeneralSolver::new(&self.puzzle, self.cache.clone()))
    }

    fn home_distances(&self) -> &HomeDistances {
        self.home_distances.get_or_init(|| HomeDistances::new(&self.puzzle))
    }

    fn colouring(&self) -> Option<&FixedBitSet> {
        self.colouring.get_or_init(|| self.puzzle.board().colouring()).as_ref()
    }

    fn worst_case(&self) -> AStarWorstCase {
        *self.worst_case.get_or_init(|| AStarWorstCase::of(&self.puzzle))
    }
}

const SOLVABLE: &str = "a search with no bound ends only with a solution";
