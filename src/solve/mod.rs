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

use std::sync::OnceLock;
use std::{fmt, io};

use a_star::Tally;
use fixedbitset::FixedBitSet;
use home_distances::Homes;
use ida::Proof;
pub use lower_bound::lower_bound;
use tables::tiers::Ladder;
pub use teach::{Stage, teach};

use crate::host::Budget;
pub use crate::host::cache::{Cache, CachedTables};
use crate::slide::solvability::PartKind;
use crate::{Limits, Outcome, Position, Puzzle, Slide, Stop};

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
    /// The `stages` that [`teach`] made of `position`, as one solution with a lower bound.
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

/// Solves positions of one puzzle.
///
/// It is free to make, and builds tables as the work repays them, so keep one for all of a
/// puzzle's positions. Threads may share it; proofs that run at once then share the threads that
/// their limits allow.
pub struct Solver {
    puzzle: Puzzle,
    ladder: Ladder,
    homes: OnceLock<Homes>,
    colouring: OnceLock<Option<FixedBitSet>>,
    positions: OnceLock<(u64, u64)>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("puzzle", &self.puzzle.name()).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that keeps its large tables in [`Cache::standard`].
    pub fn new(puzzle: &Puzzle) -> Self {
        let (homes, colouring, positions) = Default::default();
        Self { puzzle: puzzle.clone(), ladder: Ladder::new(puzzle), homes, colouring, positions }
    }

    /// A fresh solver that keeps its large tables in `cache`, or with `None` never touches a disk.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        let mut solver = Self::new(&self.puzzle);
        solver.ladder.cache = cache;
        solver
    }

    /// Says that about this many positions are still to come, so that tables are built sooner.
    pub fn expect(&self, positions: usize) {
        self.ladder.expect(positions);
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
        let (puzzle, budget) = (&self.puzzle, limits.start());
        if let Some(reason) = puzzle.obstacle(position) {
            return Outcome::Impossible(reason);
        }
        Outcome::from(match algorithm {
            Algorithm::Auto | Algorithm::Quick if self.is_single_file() => {
                quick::solve(puzzle, position, &budget).map(|slides| Solution::proven(slides, 0))
            }
            Algorithm::Auto => auto::solve(self, position, &budget),
            Algorithm::Bfs => self.best_first(None, position, &budget),
            Algorithm::AStar => self.best_first(Some(self.homes()), position, &budget),
            Algorithm::IdaStar => self.deepen(position, &budget),
            Algorithm::Quick => {
                let bound = lower_bound(puzzle, position);
                quick::solve(puzzle, position, &budget)
                    .map(|slides| Solution::bounded(slides, bound, 0))
            }
        })
    }

    /// Builds and caches, ahead of need, all tables that the limits allow, and lists them. There
    /// are none for a board whose tables take only milliseconds, or for one of over 64 cells.
    ///
    /// # Errors
    /// If the cache cannot be written or read.
    pub fn build_tables(&self, limits: &Limits) -> io::Result<Outcome<Vec<CachedTables>>> {
        match self.ladder.stock(&limits.start()) {
            Ok(saved) => saved.and_then(|()| self.ladder.files()).map(Outcome::Found),
            Err(stop) => Ok(Outcome::GaveUp(stop)),
        }
    }

    /// Whether `algorithm` searches with tables on this puzzle. If so, searches that run at once
    /// share their threads and memory by themselves; if not, each needs limits of its own.
    pub fn uses_tables(&self, algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::Auto | Algorithm::IdaStar)
            && self.puzzle.board().len() <= tables::small_puzzle::MOST_CELLS
    }

    /// A shortest solution of a solvable position, unless it has more than `most` slides.
    pub(crate) fn within(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        if self.is_single_file() {
            let slides = quick::solve(&self.puzzle, position, budget)?;
            return Ok(Some(slides).filter(|slides| slides.len() <= most));
        }
        Proof::new(self, position, budget).finish(most)
    }

    /// The first shortest solution of a solvable position, in the order of slides. Unlike other
    /// solutions, it does not depend on the threads or the tables.
    pub(crate) fn canonical(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Vec<Slide>, Stop> {
        let mut slides = self.within(position, usize::MAX, budget)?.expect(SOLVABLE);
        let mut position = position.clone();
        for done in 0..slides.len() {
            let (known, left) = (slides[done], slides.len() - done - 1);
            let undoes = |slide: Slide| slides[..done].last() == Some(&slide.reversed());
            let mut earlier: Vec<Slide> = position.slides(self.puzzle.board()).collect();
            earlier.retain(|&slide| slide < known && !undoes(slide));
            earlier.sort_unstable();
            for slide in earlier {
                let mut after = position.clone();
                after.apply(slide);
                if let Some(rest) = self.within(&after, left, budget)? {
                    slides.splice(done.., [slide].into_iter().chain(rest));
                    break;
                }
            }
            position.apply(slides[done]);
        }
        Ok(slides)
    }

    fn deepen(&self, position: &Position, budget: &Budget) -> Result<Solution, Stop> {
        let mut proof = Proof::new(self, position, budget);
        proof.adaptive = false;
        let slides = proof.finish(usize::MAX)?.expect(SOLVABLE);
        Ok(Solution::proven(slides, proof.nodes))
    }

    fn best_first(
        &self,
        homes: Option<&Homes>,
        position: &Position,
        budget: &Budget,
    ) -> Result<Solution, Stop> {
        let mut tally = Tally::default();
        let slides = a_star::search(&self.puzzle, homes, position, usize::MAX, budget, &mut tally)?;
        Ok(Solution::proven(slides.expect(SOLVABLE), tally.nodes))
    }

    /// Whether the board is made of paths and rings only. There tokens keep their order, and
    /// `quick` finds a shortest solution by arithmetic.
    fn is_single_file(&self) -> bool {
        let mut parts = self.puzzle.solvability().movable_parts();
        parts.all(|(_, kind)| matches!(kind, PartKind::Path | PartKind::Ring))
    }

    fn homes(&self) -> &Homes {
        self.homes.get_or_init(|| Homes::new(&self.puzzle))
    }

    fn colouring(&self) -> Option<&FixedBitSet> {
        self.colouring.get_or_init(|| self.puzzle.board().colouring()).as_ref()
    }

    /// How many positions reach the goal, as far as 64 bits can say, and what A* holds for each.
    fn positions(&self) -> (u64, u64) {
        *self.positions.get_or_init(|| {
            let count = u64::try_from(self.puzzle.solvability().count()).unwrap_or(u64::MAX);
            (count, a_star::bytes_per_position(&self.puzzle))
        })
    }
}

const SOLVABLE: &str = "a search with no bound ends only with a solution";
