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
mod home_distances;
mod ida;
mod lower_bound;
pub(crate) mod quick;
mod table_beam;
mod tables;
mod teach;

use std::sync::{Mutex, OnceLock};
use std::{fmt, io};

use a_star::{AStar, AStarWorstCase};
use fixedbitset::FixedBitSet;
pub(crate) use home_distances::HomeDistances;
use ida::IdaStar;
pub use lower_bound::lower_bound;
use lower_bound::{BOUND_TIME, lower_bound_before_solving, lower_bound_within};
use tables::tiers::Tiers;
pub use teach::{Stage, teach};

use crate::census::Distances;
pub use crate::host::cache::{Cache, CachedTables};
use crate::host::{Budget, Limits, threads};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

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
        Self::bounded(slides, lower_bound(puzzle, position), 0)
    }

    fn bounded(slides: Vec<Slide>, lower_bound: usize, nodes: u64) -> Self {
        Self { optimal: lower_bound == slides.len(), slides, lower_bound, nodes }
    }

    fn proven(slides: Vec<Slide>, nodes: u64) -> Self {
        let length = slides.len();
        Self::bounded(slides, length, nodes)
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
    tiers: Tiers,
    // Each of the rest is made when first needed.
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
            tiers: Tiers::new(puzzle, cache),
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
        match &outcome {
            Outcome::Found(found) => {
                effort = Effort { nodes: found.nodes, lower_bound: found.lower_bound }
            }
            Outcome::GaveUp(_) if self.puzzle.fit(&budget).is_ok() => {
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
        if let Err(stop) = self.puzzle.fit(budget) {
            return Outcome::GaveUp(stop);
        }
        if let Some(reason) = self.puzzle.obstacle(position) {
            return Outcome::Impossible(reason);
        }
        Outcome::from(match algorithm {
            Algorithm::Auto | Algorithm::Quick
                if self.puzzle.solvability().is_paths_and_rings() =>
            {
                let slides = quick::solve(&self.puzzle, position, budget);
                slides.map(|slides: Vec<Slide>| Solution::proven(slides, 0))
            }
            Algorithm::Auto => auto::solve(self, position, budget, effort),
            Algorithm::Bfs => self.a_star(None, position, budget, effort),
            Algorithm::AStar => self.a_star(Some(self.home_distances()), position, budget, effort),
            Algorithm::IdaStar => self.ida_star(position, budget, effort),
            Algorithm::Quick => self.quick(position, budget),
        })
    }

    /// Builds and caches, ahead of need, all tables that the limits allow, and lists them. There
    /// are none for a board whose tables take only milliseconds, or for one of over 64 cells.
    ///
    /// # Errors
    /// If the cache cannot be written or read.
    pub fn build_tables(&self, limits: &Limits) -> io::Result<Outcome<Vec<CachedTables>>> {
        match self.tiers.build_all(&limits.start()) {
            Ok(saved) => saved.and_then(|()| self.tiers.files()).map(Outcome::Found),
            Err(stop) => Ok(Outcome::GaveUp(stop)),
        }
    }

    /// Whether `algorithm` searches with tables on this puzzle. If so, searches that run at once
    /// share their threads and memory by themselves; if not, each needs limits of its own.
    pub fn uses_tables(&self, algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::Auto | Algorithm::IdaStar)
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

    /// A shortest solution of a solvable position, unless it has more than `most` slides.
    pub(crate) fn solve_within(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        if self.puzzle.solvability().is_paths_and_rings() {
            let slides = quick::solve(&self.puzzle, position, budget)?;
            return Ok((slides.len() <= most).then_some(slides));
        }
        IdaStar::new(self, position, budget).finish(most)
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
            earlier.sort_unstable();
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
        Ok(Solution::proven(slides?.expect(SOLVABLE), effort.nodes))
    }

    fn a_star(
        &self,
        distances: Option<&HomeDistances>,
        position: &Position,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Solution, Stop> {
        let mut search = AStar::new(&self.puzzle, distances, budget);
        let slides = search.solve(position, usize::MAX);
        *effort = Effort { nodes: search.nodes(), lower_bound: search.lower_bound() };
        Ok(Solution::proven(slides?.expect(SOLVABLE), effort.nodes))
    }

    fn quick(&self, position: &Position, budget: &Budget) -> Result<Solution, Stop> {
        let bound = lower_bound_before_solving(&self.puzzle, position, budget);
        Ok(Solution::bounded(quick::solve(&self.puzzle, position, budget)?, bound, 0))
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
