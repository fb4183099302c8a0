//! `count`: how many tours there are.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::status::{Status, reason};
use super::tour::problem;
use crate::error::Result;
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::Puzzle;
use crate::tour::Symmetry;
use crate::tour::count::Count;

/// The number of tours that keep a puzzle's rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CountReport {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The symmetry that the tours keep too.
    pub symmetry: Option<Symmetry>,
    /// The count.
    pub outcome: Outcome<Count>,
}

impl CountReport {
    /// Counts them. It is an error if the board is too large to store, or lacks the symmetry.
    pub fn new(puzzle: &Puzzle, symmetry: Option<Symmetry>, limits: &Limits) -> Result<Self> {
        puzzle.board().check_storable()?;
        let outcome = problem(puzzle, symmetry)?.count(limits);
        Ok(Self { puzzle: puzzle.clone(), symmetry, outcome })
    }

    /// `Counted` or `GaveUp`.
    pub fn status(&self) -> Status {
        Status::of(&self.outcome, Status::Counted)
    }

    /// Why there is no count, if there is none.
    pub fn reason(&self) -> Option<String> {
        reason(&self.outcome, &[])
    }
}

impl Serialize for CountReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (board, rules) = (self.puzzle.board(), self.puzzle.tour());
        let count = if let Outcome::Found(count) = &self.outcome { Some(count) } else { None };
        json!({
            "status": self.status(),
            "puzzle": self.puzzle.name(),
            "start": rules.start.map(|cell| board.name(cell)),
            "end": rules.end.map(|cell| board.name(cell)),
            "closed": rules.closed,
            "symmetry": self.symmetry.map(Symmetry::name),
            "directed": count.map(|count| &count.directed),
            "undirected": count.map(|count| &count.undirected),
            "reason": self.reason(),
        })
        .serialize(serializer)
    }
}
