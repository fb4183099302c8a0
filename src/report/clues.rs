//! `clues`: new partly numbered boards, and what the clues of an existing one allow.

use std::iter;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::status::Status;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::clues::{self, Clues, Pattern, Setter};
use crate::outcome::Outcome;
use crate::puzzle::{ClueKind, Grade, Puzzle};
use crate::tour::{Completion, Problem};

/// Which puzzles of clues to set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CluesQuestion {
    /// The deductions that each takes.
    pub grade: Grade,
    /// Given steps, or waypoints.
    pub kind: ClueKind,
    /// The most walls that each adds to the board. Only waypoints take any.
    pub most_walls: usize,
    /// Which cells hold the clues.
    pub pattern: Pattern,
    /// Decides the puzzles.
    pub seed: u64,
}

/// A partly numbered board with exactly one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CluesReport {
    /// The board's numbers, as one line.
    pub given: String,
    /// Whether they are steps or waypoints.
    pub kind: ClueKind,
    /// The names of the two cells that each new wall parts.
    pub walls: Vec<[String; 2]>,
    /// The numbers and then any walls, as one line that reads back.
    pub line: String,
    /// The deductions that it takes.
    pub grade: Grade,
    /// The names of the answer's cells.
    pub path: Vec<String>,
    /// Always `Found`.
    pub status: Status,
}

impl CluesQuestion {
    /// Endless different puzzles that keep the ends of `puzzle`. The `limits` are for each of them.
    pub fn ask(
        self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Outcome<CluesReport>>> {
        let mut setter = self.setter(puzzle)?;
        let report = move |Clues { given, tour, grade, kind, walls }| CluesReport {
            given: puzzle.write_given(&given),
            kind,
            walls: walls
                .iter()
                .map(|&(a, b)| [a, b].map(|cell| puzzle.board().name(cell)))
                .collect(),
            line: puzzle.write_waypoints(&given, &walls),
            grade,
            path: tour.cells().map(|cell| puzzle.board().name(cell)).collect(),
            status: Status::Found,
        };
        Ok(iter::repeat_with(move || setter.set(self.grade, limits).map(report)))
    }

    fn setter(&self, puzzle: &Puzzle) -> Result<Setter> {
        let setter = Setter::new(puzzle.board(), puzzle.tour(), self.seed)?;
        match self.kind {
            ClueKind::Given if self.most_walls > 0 => {
                Err(Error::new("--walls is for waypoints").fix("add --kind waypoints"))
            }
            ClueKind::Given => setter.with_pattern(&self.pattern),
            ClueKind::Waypoints if self.pattern != Pattern::default() => {
                Err(Error::new("--pattern is for given steps, and waypoints take none")
                    .fix("leave out --pattern or --kind"))
            }
            ClueKind::Waypoints => Ok(setter.of_waypoints(self.most_walls)),
        }
    }
}

impl Serialize for CluesReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_walls = self.kind == ClueKind::Waypoints;
        let mut fields = serializer.serialize_struct("CluesReport", 4 + usize::from(has_walls))?;
        fields.serialize_field(self.kind.name(), &self.given)?;
        if has_walls {
            fields.serialize_field("walls", &self.walls)?;
        }
        fields.serialize_field("grade", &self.grade)?;
        fields.serialize_field("path", &self.path)?;
        fields.serialize_field("status", &self.status)?;
        fields.end()
    }
}

/// What the given steps or the waypoints of a puzzle allow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClueFacts {
    /// An answer, and whether it is the only one.
    pub outcome: Outcome<Completion>,
    /// The deductions that find it, if it is the only one and some grade does.
    pub grade: Option<Grade>,
    /// Whether it is the only one, and yet the deductions of `hard` do not find it.
    pub is_beyond_hard: bool,
}

/// How many answers some clues have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum AnswerCount {
    /// It is proven that they have none.
    None,
    /// It is proven that they have exactly one.
    One,
    /// Two were found.
    Several,
    /// A limit was reached first.
    Unknown,
}

impl ClueFacts {
    /// Completes the clues of `puzzle`, and then grades them. The `limits` are for each of the two.
    pub fn of(puzzle: &Puzzle, limits: &Limits) -> Result<Self> {
        let (board, rules) = (puzzle.board(), puzzle.tour());
        let outcome = Problem::new(board, rules)?.complete(None, limits)?;
        let mut facts = Self { outcome, grade: None, is_beyond_hard: false };
        if facts.answers() == AnswerCount::One {
            // The puzzle's start and end are clues too.
            let steps = board.cells().map(|cell| rules.fixed_step(board, cell).unwrap_or(0) as u32);
            let graded = match &rules.waypoints {
                Some(numbers) => clues::grade_waypoints(board, numbers, limits)?.found(),
                None => clues::grade(board, &Vec::from_iter(steps), limits)?.found(),
            };
            (facts.grade, facts.is_beyond_hard) = (graded.flatten(), graded == Some(None));
        }
        Ok(facts)
    }

    /// How many answers there are.
    pub fn answers(&self) -> AnswerCount {
        match self.outcome {
            Outcome::Impossible(_) => AnswerCount::None,
            Outcome::Found(Completion { unique: Ok(true), .. }) => AnswerCount::One,
            Outcome::Found(Completion { unique: Ok(false), .. }) => AnswerCount::Several,
            _ => AnswerCount::Unknown,
        }
    }

    /// Why there is no answer, if that is proven.
    pub fn proof(&self) -> Option<&str> {
        if let Outcome::Impossible(proof) = &self.outcome { Some(proof) } else { None }
    }
}

impl Serialize for ClueFacts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("ClueFacts", 4)?;
        fields.serialize_field("answers", &self.answers())?;
        fields.serialize_field("reason", &self.proof())?;
        fields.serialize_field("grade", &self.grade)?;
        fields.serialize_field("beyond_hard", &self.is_beyond_hard)?;
        fields.end()
    }
}
