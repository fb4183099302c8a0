//! The searches that a session asks for, and what runs them.

mod continuation;
mod estimate;

use std::time::Duration;

use continuation::best_continuation;
pub(super) use continuation::{Continuation, common_prefix};
pub(super) use estimate::Estimate;

use crate::board::Cell;
use crate::host::Limits;
use crate::levels::{Generator, Problem};
use crate::outcome::Outcome;
use crate::puzzle::{Puzzle, TourRules};
use crate::slide::Position;
use crate::solve::{Algorithm, Cache, Solver};

/// The time limit of [`Effort::Brief`].
const BRIEF: Duration = Duration::from_millis(400);

/// A search that a session wants run. Equal searches ask the same thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    /// That of the puzzle.
    pub(super) fingerprint: u128,
    pub(super) query: Query,
}

impl Search {
    /// Whether play cannot go on without the answer. The player can give such a search up, so it
    /// needs no time limit. Any other is behind a hint or the minimum, and should have one.
    pub fn is_awaited(&self) -> bool {
        matches!(self.query, Query::CampaignLength | Query::Level { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Query {
    Solution { position: Position, effort: Effort },
    Tour { rules: TourRules, path: Vec<Cell> },
    CampaignLength,
    Level { level: usize, seed: u64 },
}

/// How hard to search for a solution. A position gets each in turn, so that a player who keeps
/// moving still sees good bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    Quick,
    Brief,
    Full,
}

impl Effort {
    pub(super) fn harder(self) -> Option<Self> {
        match self {
            Self::Quick => Some(Self::Brief),
            Self::Brief => Some(Self::Full),
            Self::Full => None,
        }
    }
}

/// What came of a [`Search`], for [`Session::answer`](super::Session::answer).
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) search: Search,
    pub(super) finding: Finding,
}

/// The result of the [`Query`] of the same name.
#[derive(Clone, Debug)]
pub(super) enum Finding {
    Solution(Estimate),
    Tour(Outcome<Continuation>),
    CampaignLength(Outcome<usize>),
    Level(Outcome<Problem>),
}

/// Runs the searches of one puzzle's sessions. It keeps its tables from one search to the next,
/// and threads may share it.
#[derive(Debug)]
pub struct Searcher {
    puzzle: Puzzle,
    solver: Solver,
    generator: Generator,
}

impl Searcher {
    /// A searcher that keeps its large tables in [`Cache::standard`].
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            solver: Solver::new(puzzle),
            generator: Generator::new(puzzle),
        }
    }

    /// Keeps large tables in `cache` instead, or with `None` never touches a disk.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        Self {
            solver: self.solver.with_cache(cache.clone()),
            generator: self.generator.with_cache(cache),
            ..self
        }
    }

    /// Runs `search`. Reaching a limit is an answer too.
    ///
    /// # Panics
    /// If it comes from a session of another puzzle.
    pub fn run(&self, search: Search, limits: &Limits) -> Answer {
        assert!(
            search.fingerprint == self.puzzle.fingerprint(),
            "the search is for another puzzle"
        );
        let finding = match &search.query {
            Query::Solution { position, effort } => {
                Finding::Solution(self.estimate(position, *effort, limits))
            }
            Query::Tour { rules, path } => {
                Finding::Tour(best_continuation(self.puzzle.board(), rules, path, limits))
            }
            Query::CampaignLength => Finding::CampaignLength(self.generator.last_level(limits)),
            &Query::Level { level, seed } => {
                let made = self.generator.level(level, 1, seed, limits);
                Finding::Level(made.map(|mut made| made.problems.remove(0)))
            }
        };
        Answer { search, finding }
    }

    fn estimate(&self, position: &Position, effort: Effort, limits: &Limits) -> Estimate {
        let (algorithm, limits) = match effort {
            Effort::Quick => (Algorithm::Quick, limits),
            Effort::Brief => (Algorithm::Auto, &limits.start().rest_within(BRIEF)),
            Effort::Full => (Algorithm::Auto, limits),
        };
        match self.solver.solve(position, algorithm, limits).found() {
            Some(solution) => Estimate::new(solution.lower_bound, Some(solution.slides)),
            None => Estimate::default(),
        }
    }
}
