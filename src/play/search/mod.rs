//! The searches that a session asks for, and what runs them.

mod continuation;
mod deduction;
mod estimate;

use std::time::Duration;

use continuation::best_continuation;
pub(super) use continuation::{Continuation, common_prefix};
pub(super) use deduction::Deduction;
use deduction::NumberedBoard;
pub(super) use estimate::Estimate;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::Message;
use crate::board::Cell;
use crate::host::Limits;
use crate::levels::{Generator, Pick, Problem};
use crate::outcome::{Halt, Outcome};
use crate::puzzle::{Puzzle, TourRules};
use crate::slide::{Position, Slide};
use crate::solve::{Algorithm, Cache, Review, Solver};
use crate::tour;

/// The time limit of [`Effort::Brief`].
const BRIEF: Duration = Duration::from_millis(400);

/// A search that a session wants run. Equal searches ask the same thing. It and its [`Answer`] can
/// be serialised, to travel between two copies of one build of the library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    /// The [key](puzzle_key) of its puzzle.
    puzzle: u128,
    pub(super) query: Query,
}

/// Tells apart the puzzles of a campaign. Two levels of blocks may have one fingerprint and still give their
/// labels to other blocks, so that neither can read the other's positions.
fn puzzle_key(puzzle: &Puzzle) -> u128 {
    let mut tokens = if puzzle.has_blocks() { puzzle.goal().tokens().to_vec() } else { Vec::new() };
    tokens.sort_unstable();
    let labels = Vec::from_iter(tokens.into_iter().map(|token| puzzle.label(token)));
    puzzle.fingerprint() ^ xxh3_128(labels.join(" ").as_bytes())
}

impl Search {
    pub(super) fn new(puzzle: &Puzzle, query: Query) -> Self {
        Self { puzzle: puzzle_key(puzzle), query }
    }

    /// Whether play cannot go on without the answer. The player can give such a search up, so it
    /// needs no time limit. Any other is behind a hint or the minimum, and should have one.
    pub fn is_awaited(&self) -> bool {
        matches!(self.query, Query::CampaignLength | Query::Level { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Query {
    Solution { position: Position, effort: Effort },
    Review { start: Position, slides: Vec<Slide> },
    Tour { rules: TourRules, path: Vec<Cell> },
    Explanation { rules: TourRules, path: Vec<Cell> },
    Deduction { rules: TourRules, numbers: Vec<usize> },
    CampaignLength,
    Level { level: usize, seed: u64 },
}

/// How hard to search for a solution. A position gets each in turn, so that a player who keeps
/// moving still sees good bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub(super) search: Search,
    pub(super) finding: Finding,
}

/// The result of the [`Query`] of the same name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Finding {
    Solution(Estimate),
    Review(Review),
    Tour(Result<Continuation, Halt>),
    /// The next move among waypoints with its reason, unless a limit was reached.
    Explanation(Option<tour::Hint>),
    Deduction(Result<Deduction, Halt>),
    CampaignLength(Result<usize, Halt>),
    Level(Result<Problem, Halt>),
}

/// What to say when the search for a tour has no answer.
pub(super) fn failed_tour_hint(halt: &Halt) -> Message {
    match halt {
        Halt::Impossible(proof) => Message::NoTour(proof.clone()),
        Halt::GaveUp(_) => Message::NoHint,
    }
}

/// Runs the searches of one puzzle's sessions. It keeps its tables from one search to the next,
/// and threads may share it.
#[derive(Debug)]
pub struct Searcher {
    puzzle: Puzzle,
    solver: Solver,
    generator: Generator,
    seed: Option<u64>,
    /// For the other puzzles of a campaign.
    others: Vec<Searcher>,
}

impl Searcher {
    /// A searcher that keeps its large tables in [`Cache::standard`].
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            solver: Solver::new(puzzle),
            generator: Generator::new(puzzle).with_pick(Pick::Tricky),
            seed: None,
            others: Vec::new(),
        }
    }

    /// Also runs the searches of `puzzles`, such as those of a [campaign](crate::levels::Campaign::puzzles). Call
    /// this before the other `with_` methods.
    #[must_use]
    pub fn with_puzzles(self, puzzles: &[Puzzle]) -> Self {
        Self { others: puzzles.iter().map(Self::new).collect(), ..self }
    }

    /// Keeps large tables in `cache` instead, or with `None` never touches a disk.
    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        Self {
            solver: self.solver.with_cache(cache.clone()),
            others: self.others.into_iter().map(|other| other.with_cache(cache.clone())).collect(),
            generator: self.generator.with_cache(cache),
            ..self
        }
    }

    /// Lets `seed` choose the tours that hints follow.
    #[must_use]
    pub(crate) fn with_seed(self, seed: Option<u64>) -> Self {
        Self { seed, ..self }
    }

    /// Runs `search`. Reaching a limit is an answer too.
    ///
    /// # Panics
    /// If it comes from a session of another puzzle.
    pub fn run(&self, search: Search, limits: &Limits) -> Answer {
        let mut all = [self].into_iter().chain(&self.others);
        let own = all.find(|searcher| search.puzzle == puzzle_key(&searcher.puzzle));
        own.expect("the search is for another puzzle").run_own(search, self.seed, limits)
    }

    fn run_own(&self, search: Search, seed: Option<u64>, limits: &Limits) -> Answer {
        let board = self.puzzle.board();
        let finding = match &search.query {
            Query::Solution { position, effort } => {
                Finding::Solution(self.estimate(position, *effort, limits))
            }
            Query::Review { start, slides } => {
                let review = self.solver.review(start, slides, limits).found();
                Finding::Review(review.map(|(review, _)| review).unwrap_or_default())
            }
            Query::Tour { rules, path } => {
                Finding::Tour(best_continuation(board, rules, path, seed, limits).into_result())
            }
            Query::Explanation { rules, path } => {
                let hint = tour::Problem::new(board, rules).and_then(|own| own.hint(path, limits));
                Finding::Explanation(hint.ok().and_then(Outcome::found))
            }
            Query::Deduction { rules, numbers } => Finding::Deduction(
                NumberedBoard { board, rules, numbers, seed, budget: &limits.start() }.deduce(),
            ),
            Query::CampaignLength => {
                Finding::CampaignLength(self.generator.last_level(limits).into_result())
            }
            &Query::Level { level, seed } => {
                Finding::Level(self.generator.deal(level, seed, limits).into_result())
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
            Some(solution) => Estimate::new(&self.puzzle, solution.lower_bound, solution.slides),
            None => Estimate::default(),
        }
    }
}
