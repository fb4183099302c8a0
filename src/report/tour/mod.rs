//! `tour`: one tour, a longest path, or many tours.

mod starts;

use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
pub use starts::{StartReport, StartsReport};

use super::setup::Setup;
use super::spelling::Streamed;
use super::status::{Status, qualified, reason};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::tour::{self, Attempt, Longest, Problem, Request, Rule, Symmetry, Tour};
use crate::words::{counted, grouped};

/// What to add to the proof that given steps on a size have no tour.
const WRONG_MOVES: &str =
    "; a size has knight's moves, so add --moves king for Hidato, or --moves adjacent for Numbrix";

/// What is asked beyond the rules in a puzzle's `[tour]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TourQuestion {
    /// How the first walk picks its next cell.
    pub rule: Option<Rule>,
    /// Follow that rule alone, and stop at a dead end.
    pub greedy: bool,
    /// A longest path or cycle, whether or not there is a tour.
    pub longest: bool,
    /// Only a tour whose drawing has this symmetry.
    pub symmetry: Option<Symmetry>,
    /// Decides the random choices.
    pub seed: Option<u64>,
}

impl TourQuestion {
    /// The problem that this poses on `puzzle`. It is an error if the puzzle has given steps or
    /// fixed edges that the question cannot follow.
    pub fn problem(self, puzzle: &Puzzle) -> Result<Problem> {
        if self.longest {
            if puzzle.tour().given.is_some() {
                return Err(Error::new("--longest cannot follow given steps")
                    .fix("use a puzzle with no `given`"));
            }
            refuse_waypoints(puzzle, "--longest")?;
            puzzle.tour().refuse_fixed_edges("--longest")?;
            puzzle.board().check_storable()?;
        }
        if self.greedy || self.rule.is_some() {
            check_for_walks(puzzle)?;
        }
        Ok(problem(puzzle, self.symmetry)?.with_rule(self.rule))
    }

    /// Looks for one tour or path. Under given steps or waypoints it also asks whether that is the only one.
    pub fn ask(self, puzzle: &Puzzle, limits: &Limits) -> Result<TourReport> {
        let problem = self.problem(puzzle)?;
        Ok(if self.longest {
            TourReport::of_longest(puzzle, problem.longest(self.seed, limits)?)
        } else if self.greedy {
            TourReport::of_walk(puzzle, &self.request(puzzle), limits)
        } else if puzzle.tour().clues().is_some() && self.symmetry.is_none() {
            let (mut unique, mut other) = (None, None);
            let outcome = problem.complete(self.seed, limits)?.map(|completion| {
                (unique, other) = (Some(completion.unique), completion.other);
                completion.tour
            });
            TourReport { unique, other, ..TourReport::of(puzzle, outcome) }
        } else {
            TourReport::of_attempt(puzzle, problem.attempt(self.seed, limits))
        })
    }

    pub(super) fn request(self, puzzle: &Puzzle) -> Request {
        Request::from(puzzle.tour()).rule(self.rule).seed(self.seed)
    }
}

/// The tours that keep the rules of `puzzle`, and any `symmetry`.
pub(super) fn problem(puzzle: &Puzzle, symmetry: Option<Symmetry>) -> Result<Problem> {
    let problem = Problem::new(puzzle.board(), puzzle.tour())?;
    match symmetry {
        Some(symmetry) => problem.with_symmetry(symmetry),
        None => Ok(problem),
    }
}

/// Checks that `puzzle` asks nothing of a tour but its ends, since a rule's walk keeps no more.
pub(super) fn check_for_walks(puzzle: &Puzzle) -> Result<()> {
    if puzzle.tour().given.is_some() {
        return Err(Error::new("--rule, --greedy and --all-starts cannot follow given steps")
            .fix("leave them out, or use a puzzle with no `given`"));
    }
    refuse_waypoints(puzzle, "--rule, --greedy and --all-starts")?;
    puzzle.tour().refuse_fixed_edges("--rule, --greedy or --all-starts")
}

/// Checks that `puzzle` has no waypoints, for `flags` that could not follow them.
fn refuse_waypoints(puzzle: &Puzzle, flags: &str) -> Result<()> {
    if puzzle.tour().waypoints.is_none() {
        return Ok(());
    }
    Err(Error::new(format!("{flags} cannot follow waypoints")).fix("ask for just one of them"))
}

/// Which of a problem's tours to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TourListing {
    /// Every one, or only the first so many.
    All(Option<u64>),
    /// Independent, exactly uniform draws.
    Uniform {
        /// How many.
        count: u64,
        /// Decides which.
        seed: u64,
    },
}

impl TourListing {
    /// Shows `visit` each tour as soon as it is found, until `visit` breaks.
    pub fn each(
        self,
        problem: &Problem,
        limits: &Limits,
        mut visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Outcome<()> {
        let mut left = match self {
            Self::All(count) => count.unwrap_or(u64::MAX),
            Self::Uniform { count, .. } => count,
        };
        if left == 0 {
            return Outcome::Found(());
        }
        let counting = |tour| {
            visit(tour)?;
            left -= 1;
            if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        match self {
            Self::All(_) => problem.list(limits, counting),
            Self::Uniform { seed, .. } => problem.draw_uniformly(seed, limits, counting),
        }
    }
}

/// What came of looking for one tour or path.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TourReport {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// `Found`, `Impossible` or `GaveUp`.
    pub status: Status,
    /// Why nothing was found.
    pub reason: Option<String>,
    /// The limit that was reached.
    pub stop: Option<Stop>,
    /// Whether the path ends one move from its start.
    pub closes: bool,
    /// Under given steps or waypoints, whether the tour is the only one, or why that is unknown.
    pub unique: Option<Result<bool, Stop>>,
    /// A second tour through the given steps.
    pub other: Option<Tour>,
    /// If a longest path was asked for, the most cells that one can have.
    pub upper_bound: Option<usize>,
    /// Whether the JSON leaves out the paths. The caller sets this.
    pub is_quiet: bool,
    warnings: Vec<String>,
    tour: Option<Tour>,
    /// In the place of a tour: the rule's walk, or the longest path found.
    walked: Vec<Cell>,
}

impl TourReport {
    /// How `outcome` ended, with no path yet.
    fn new<T>(puzzle: &Puzzle, outcome: &Outcome<T>) -> Self {
        Self {
            puzzle: puzzle.clone(),
            status: Status::of(outcome, Status::Found),
            reason: reason(outcome, &[]),
            stop: if let Outcome::GaveUp(stop) = outcome { Some(*stop) } else { None },
            closes: false,
            unique: None,
            other: None,
            upper_bound: None,
            is_quiet: false,
            warnings: Vec::new(),
            tour: None,
            walked: Vec::new(),
        }
    }

    fn of(puzzle: &Puzzle, outcome: Outcome<Tour>) -> Self {
        let (report, tour) = (Self::new(puzzle, &outcome), outcome.found());
        Self { closes: tour.as_ref().is_some_and(Tour::is_closed), tour, ..report }
    }

    pub(super) fn of_attempt(puzzle: &Puzzle, attempt: Attempt) -> Self {
        Self { walked: attempt.longest, ..Self::of(puzzle, attempt.outcome) }
    }

    fn of_longest(puzzle: &Puzzle, outcome: Outcome<Longest>) -> Self {
        let report = Self::new(puzzle, &outcome);
        let Some(Longest { path, upper_bound, stop, .. }) = outcome.found() else { return report };
        let closes = path.len() >= 3 && puzzle.board().is_edge(path[0], path[path.len() - 1]);
        Self { walked: path, closes, stop, upper_bound: Some(upper_bound), ..report }
    }

    /// Walks by the rule of `request` alone. A walk that is no tour proves nothing, so it gives up.
    pub(super) fn of_walk(puzzle: &Puzzle, request: &Request, limits: &Limits) -> Self {
        let (board, rules) = (puzzle.board(), puzzle.tour());
        let outcome = Outcome::from(tour::walk(board, request, limits));
        let report = Self::new(puzzle, &outcome);
        let Some(walked) = outcome.found() else { return report };
        let (first, last) = (walked[0], walked[walked.len() - 1]);
        let closes = walked.len() == board.len() && board.closes(first, last);
        let name = board.written_name(last);
        let reason = if walked.len() < board.len() {
            let (steps, cells) = (grouped(walked.len()), counted(board.len(), "cell"));
            Some(format!("the rule alone reaches a dead end at {name}, after {steps} of {cells}"))
        } else if rules.end.is_some_and(|end| end != last) || (rules.closed && !closes) {
            Some(format!("the rule alone visits every cell, but ends at {name}"))
        } else {
            None
        };
        let status = if reason.is_some() { Status::GaveUp } else { Status::Found };
        Self { status, reason, walked, closes, ..report }
    }

    /// Lists the readers' `doubts` about the question as warnings, and adds them to any proof.
    #[doc(hidden)]
    pub fn add_doubts(&mut self, doubts: &[String]) {
        if self.status == Status::Impossible {
            self.reason = self.reason.as_deref().map(|proof| qualified(proof, doubts));
        }
        self.warnings.extend_from_slice(doubts);
    }

    /// Adds advice to the proof that given steps have no tour, if the puzzle of `setup` may be a Hidato
    /// or a Numbrix that got a knight's moves by default.
    #[doc(hidden)]
    pub fn doubt_default_moves(&mut self, setup: &Setup) {
        let rules = self.puzzle.tour();
        let has_only_steps = rules.given.is_some() && rules.start.or(rules.end).is_none();
        let has_default_moves = setup.is_a_size() && setup.moves.is_none();
        if self.status == Status::Impossible && has_only_steps && has_default_moves {
            self.reason = self.reason.take().map(|proof| proof + WRONG_MOVES);
        }
    }

    /// The cells of the tour, or else of the path that stands in for one.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.tour.iter().flat_map(Tour::cells).chain(self.walked.iter().copied())
    }

    /// How many cells that is.
    pub fn length(&self) -> usize {
        if self.tour.is_some() { self.puzzle.board().len() } else { self.walked.len() }
    }
}

/// The puzzle's name, and its moves where the name does not tell them.
#[doc(hidden)]
pub fn tour_title(puzzle: &Puzzle) -> String {
    let (name, moves) = (puzzle.name(), puzzle.board().moves_name());
    match moves.filter(|moves| !name.to_lowercase().contains(moves)) {
        Some(moves) => format!("{name}, {moves} moves"),
        None => name,
    }
}

#[derive(Serialize)]
struct TourJson<'a, Path> {
    status: Status,
    board: String,
    cells: usize,
    length: usize,
    closed: bool,
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<Option<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_path: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    upper_bound: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Path>,
}

impl Serialize for TourReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.puzzle.board();
        let other = self.other.as_ref().filter(|_| !self.is_quiet);
        TourJson {
            status: self.status,
            board: tour_title(&self.puzzle),
            cells: board.len(),
            length: self.length(),
            closed: self.closes,
            reason: self.reason.as_deref(),
            unique: self.unique.map(Result::ok),
            other_path: other.map(|other| other.cells().map(|cell| board.name(cell)).collect()),
            optimal: self.upper_bound.map(|bound| bound == self.length()),
            upper_bound: self.upper_bound,
            warnings: &self.warnings,
            path: (!self.is_quiet).then_some(Streamed(|| self.path().map(|cell| board.name(cell)))),
        }
        .serialize(serializer)
    }
}
