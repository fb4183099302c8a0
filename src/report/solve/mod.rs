//! `solve`: a solution of one position.

mod options;

use std::time::Duration;

pub use options::SolveOptions;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::spelling::{Streamed, slide_names};
use super::status::{DEFAULT_TIME, Status, reason};
use crate::error::Result;
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::Puzzle;
use crate::puzzle::text::Letters;
use crate::slide::{Position, Slide};
use crate::solve::{
    self, Algorithm, AllShortest, Effort, Guide, Heuristic, Solution, Solver, Stage,
};

/// What is asked of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveQuestion {
    /// A solution by this method.
    Solution(Algorithm),
    /// The same, guided by this heuristic alone.
    Guided(Algorithm, Heuristic),
    /// The number of shortest solutions, and a list of the first so many.
    AllShortest(usize),
    /// Any solution of at most so many moves, or the proof that there is none.
    AtMost(usize),
}

impl Default for SolveQuestion {
    fn default() -> Self {
        Self::Solution(Algorithm::Auto)
    }
}

impl SolveQuestion {
    /// A solution by `algorithm`. It is an error if that cannot follow the `heuristic`.
    pub fn new(algorithm: Algorithm, heuristic: Option<Heuristic>) -> Result<Self> {
        match (algorithm, heuristic) {
            (_, None) => Ok(Self::Solution(algorithm)),
            (Algorithm::Bfs | Algorithm::Dfs, Some(Heuristic::None)) => {
                Ok(Self::Guided(algorithm, Heuristic::None))
            }
            (_, Some(heuristic)) => {
                algorithm.check_takes_heuristic().map(|()| Self::Guided(algorithm, heuristic))
            }
        }
    }

    /// The time limit, unless the user sets one. A method that is asked for by name has none.
    #[doc(hidden)]
    pub fn default_time(self) -> Option<Duration> {
        match self {
            Self::Solution(algorithm) | Self::Guided(algorithm, _) => {
                (algorithm == Algorithm::Auto).then_some(DEFAULT_TIME)
            }
            Self::AllShortest(_) | Self::AtMost(_) => Some(DEFAULT_TIME),
        }
    }

    /// Searches from `position`. The `solver` must be that of `puzzle`.
    pub fn ask(
        self,
        puzzle: &Puzzle,
        solver: &Solver,
        position: Position,
        limits: &Limits,
    ) -> SolveReport {
        let (clock, mut all) = (limits.start(), None);
        let (outcome, effort) = match self {
            Self::Solution(algorithm) => solver.attempt(&position, algorithm, limits),
            Self::Guided(algorithm, heuristic) => {
                let guide = heuristic.into();
                return SolveReport::guided(puzzle, solver, position, algorithm, guide, limits);
            }
            Self::AtMost(most) => solver.at_most(&position, most, limits),
            Self::AllShortest(listed) => {
                let (outcome, effort) = solver.all_shortest(&position, limits);
                (outcome.map(|found| all.insert((found, listed)).0.first()), effort)
            }
        };
        let report = SolveReport::new(puzzle, position, outcome, effort, clock.elapsed());
        SolveReport { all, ..report }
    }
}

/// What came of solving a position. The caller sets the fields from `letters` on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveReport {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The position.
    pub position: Position,
    /// Its solution.
    pub outcome: Outcome<Solution>,
    /// The solution's slides again, by stage, if it was taught.
    pub stages: Vec<Stage>,
    /// Every shortest solution, and how many of them to list, if they were asked for and found.
    pub all: Option<(AllShortest, usize)>,
    /// The heuristic that was asked for.
    pub heuristic: Option<Heuristic>,
    /// Whether a function of the caller's guided the search instead.
    pub has_own_heuristic: bool,
    /// The nodes that were searched, and the bound that was proven.
    pub effort: Effort,
    /// How long that took.
    pub time: Duration,
    /// Whose direction a letter names.
    pub letters: Letters,
    /// Whether the report includes the position after each slide.
    pub has_steps: bool,
    /// The position's line in a batch.
    pub line: Option<usize>,
    /// What the reader skipped on that line.
    pub notes: Vec<String>,
    /// Why the question may have been meant otherwise. A line of a batch does not list them again.
    pub warnings: Vec<String>,
}

impl SolveReport {
    fn new(
        puzzle: &Puzzle,
        position: Position,
        outcome: Outcome<Solution>,
        effort: Effort,
        time: Duration,
    ) -> Self {
        Self {
            puzzle: puzzle.clone(),
            position,
            outcome,
            stages: Vec::new(),
            all: None,
            heuristic: None,
            has_own_heuristic: false,
            effort,
            time,
            letters: Letters::default(),
            has_steps: false,
            line: None,
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Solves `position` as [`Solver::attempt_with`] does.
    fn guided(
        puzzle: &Puzzle,
        solver: &Solver,
        position: Position,
        algorithm: Algorithm,
        guide: Guide,
        limits: &Limits,
    ) -> Self {
        let clock = limits.start();
        let (outcome, effort) = solver.attempt_with(&position, algorithm, guide, limits);
        let report = Self::new(puzzle, position, outcome, effort, clock.elapsed());
        match guide {
            Guide::Named(heuristic) => Self { heuristic: Some(heuristic), ..report },
            Guide::Own(_) => Self { has_own_heuristic: true, ..report },
        }
    }

    /// Solves `position` in stages, as [`solve::teach()`] does.
    pub fn taught(puzzle: &Puzzle, position: Position, limits: &Limits) -> Result<Self> {
        let (clock, mut stages) = (limits.start(), Vec::new());
        let outcome = solve::teach(puzzle, &position, limits)?.map(|taught| {
            stages = taught;
            Solution::of_stages(puzzle, &position, &stages)
        });
        let is_impossible = matches!(outcome, Outcome::Impossible(_));
        let lower_bound = if is_impossible { 0 } else { solve::lower_bound(puzzle, &position) };
        let effort = Effort::new(0, lower_bound);
        Ok(Self { stages, ..Self::new(puzzle, position, outcome, effort, clock.elapsed()) })
    }

    /// `Solved`, `Impossible` or `GaveUp`.
    pub fn status(&self) -> Status {
        Status::of(&self.outcome, Status::Solved)
    }

    /// Why there is no solution, if there is none.
    pub fn reason(&self) -> Option<String> {
        reason(&self.outcome, &self.warnings)
    }

    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        if let Outcome::Found(solution) = &self.outcome { Some(solution) } else { None }
    }

    /// The goal, unless it is the board's default one. With it, a report reads back whole.
    #[doc(hidden)]
    pub fn unusual_goal(&self) -> Option<String> {
        (!self.puzzle.has_default_goal()).then(|| self.puzzle.write_goal())
    }

    /// Each slide of the solution, with the position after it.
    pub fn steps(&self) -> impl Iterator<Item = (Slide, Position)> {
        let slides = self.solution().map_or(&[][..], |solution| &solution.slides);
        slides.iter().copied().zip(self.positions_after(slides.chunks(1)))
    }

    /// For blocks: each move of the solution as a person would follow it, such as `C down 2`.
    pub fn words(&self) -> Option<Vec<String>> {
        let solution = self.solution().filter(|_| self.puzzle.has_blocks())?;
        Some(self.puzzle.describe_moves(&self.position, &solution.slides))
    }

    /// The position after each move of the solution, in the puzzle's metric.
    pub fn positions_by_move(&self) -> impl Iterator<Item = Position> {
        let slides = self.solution().map_or(&[][..], |solution| &solution.slides);
        self.positions_after(self.puzzle.metric().moves(self.puzzle.board(), slides))
    }

    /// Each stage, with the position after it.
    pub fn stages_and_positions(&self) -> impl Iterator<Item = (&Stage, Position)> {
        let groups = self.stages.iter().map(|stage| &stage.slides[..]);
        self.stages.iter().zip(self.positions_after(groups))
    }

    fn positions_after<'a>(
        &self,
        groups: impl Iterator<Item = &'a [Slide]>,
    ) -> impl Iterator<Item = Position> {
        groups.scan(self.position.clone(), |position, slides| {
            slides.iter().for_each(|&slide| self.puzzle.apply(position, slide));
            Some(position.clone())
        })
    }

    /// The label of the token that each of the solution's `slides` moves.
    fn labels(&self, slides: &[Slide]) -> impl Iterator<Item: Serialize> {
        let mut position = self.position.clone();
        slides.iter().map(move |&slide| {
            self.puzzle.apply(&mut position, slide);
            self.puzzle.label(position[slide.to])
        })
    }

    fn stage_json(&self, stage: &Stage, after: &Position) -> serde_json::Value {
        let puzzle = &self.puzzle;
        json!({
            "name": stage.name,
            "length": puzzle.length(&stage.slides),
            "slides": stage.slides.len(),
            "optimal": stage.optimal,
            "cells": Vec::from_iter(stage.cells.iter().map(|&cell| puzzle.board().name(cell))),
            "position": puzzle.write_position(after),
        })
    }
}

#[derive(Serialize)]
struct SolveJson<'a, Moves, Tokens, Solutions, Steps> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    status: Status,
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
    metric: &'static str,
    length: Option<usize>,
    moves: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<Vec<String>>,
    letters: Option<String>,
    tokens: Option<Tokens>,
    optimal: bool,
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Solutions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heuristic: Option<&'static str>,
    nodes: u64,
    expanded: Option<u64>,
    frontier: Option<u64>,
    seconds: f64,
    reason: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Steps>,
}

impl Serialize for SolveReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, board, solution) = (&self.puzzle, self.puzzle.board(), self.solution());
        let slides = solution.map(|solution| &solution.slides[..]);
        let names = move |slides: Vec<Slide>| Vec::from_iter(slide_names(board, &slides));
        let stages = self.stages_and_positions();
        let steps = || self.steps().map(|(_, after)| puzzle.write_position(&after));
        SolveJson {
            line: self.line,
            status: self.status(),
            position: puzzle.write_position(&self.position),
            goal: self.unusual_goal(),
            metric: puzzle.metric().name(),
            length: solution.map(|solution| solution.length),
            moves: slides.map(|slides| Streamed(move || slide_names(board, slides))),
            words: self.words(),
            letters: slides.and_then(|slides| puzzle.write_letters_of(self.letters, slides)),
            tokens: slides.map(|slides| Streamed(move || self.labels(slides))),
            optimal: solution.is_some_and(|solution| solution.optimal),
            lower_bound: (self.status() != Status::Impossible).then_some(self.effort.lower_bound),
            shortest: self.all.as_ref().map(|(all, _)| all.count()),
            solutions: (self.all.as_ref())
                .map(|(all, listed)| Streamed(move || all.solutions().take(*listed).map(names))),
            heuristic: self
                .heuristic
                .map(Heuristic::name)
                .or(self.has_own_heuristic.then_some("own")),
            nodes: self.effort.nodes,
            expanded: self.effort.expanded,
            frontier: self.effort.frontier,
            seconds: self.time.as_micros() as f64 / 1e6,
            reason: self.reason(),
            warnings: if self.line.is_none() { &self.warnings } else { &[] },
            notes: &self.notes,
            stages: stages.map(|(stage, after)| self.stage_json(stage, &after)).collect(),
            steps: (self.has_steps && solution.is_some()).then_some(Streamed(steps)),
        }
        .serialize(serializer)
    }
}
