//! How a question ended, and the sentence that says why it has no answer.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::error::Error;
use crate::host;
use crate::outcome::{Halt, Outcome, Stop};
use crate::words::bytes;

/// The time limit for `auto` solving, a review, a tour and a puzzle of clues, unless the user sets one.
#[doc(hidden)]
pub const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// How a question ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// There is a solution.
    Solved,
    /// There is a tour, a position or a puzzle.
    Found,
    /// There is a count, which may be zero.
    Counted,
    /// It is proven that there is no answer.
    Impossible,
    /// The moves that were checked are no solution.
    Wrong,
    /// A limit was reached first.
    GaveUp,
    /// The question could not be read.
    Invalid,
}

impl Status {
    /// The status of `outcome`, which is `success` if it has an answer.
    pub(super) fn of<T>(outcome: &Outcome<T>, success: Self) -> Self {
        match outcome {
            Outcome::Found(_) => success,
            Outcome::Impossible(_) => Self::Impossible,
            Outcome::GaveUp(_) => Self::GaveUp,
        }
    }
}

/// Why a question that takes several steps has no answer.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The input is bad.
    Input(Error),
    /// A step is proven impossible, or reached a limit.
    Halt(Halt),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Halt(halt) => halt.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}

/// The report of a question about which there is nothing to tell but why it has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NoAnswer {
    /// The question's line in a batch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The proof, the limit or the mistake.
    pub reason: String,
    /// Which of those it is.
    pub status: Status,
}

impl NoAnswer {
    /// The report of a question that is in no batch.
    pub fn new(status: Status, reason: impl Into<String>) -> Self {
        Self { line: None, reason: reason.into(), status }
    }

    /// The report of a search that ended in `halt`. A proof is [`qualified`] by `doubts`.
    pub fn of(halt: &Halt, doubts: &[String]) -> Self {
        match halt {
            Halt::Impossible(proof) => Self::new(Status::Impossible, qualified(proof, doubts)),
            Halt::GaveUp(stop) => Self::new(Status::GaveUp, advice(*stop)),
        }
    }
}

/// What stopped the work, and the flag that would let it go further.
#[doc(hidden)]
pub fn advice(stop: Stop) -> String {
    match stop {
        Stop::Time => format!("{stop}; raise --time-limit, or give 0 for none"),
        Stop::Memory { needed } if needed > host::memory() => format!(
            "this needs {} of memory or more, and only {} is available; try a smaller puzzle",
            bytes(needed),
            bytes(host::memory())
        ),
        Stop::Memory { .. } => format!("{stop}; raise --memory"),
        _ => stop.to_string(),
    }
}

/// A `proof` that there is no answer, followed by the readers' `doubts` about the question. A
/// misread position is a likelier cause than an impossible one.
pub fn qualified(proof: &str, doubts: &[String]) -> String {
    let new_doubts = doubts.iter().filter(|doubt| !proof.contains(doubt.as_str()));
    new_doubts.fold(proof.to_owned(), |text, doubt| text + "; but " + doubt)
}

/// Why `outcome` has no answer, if it has none.
pub(super) fn reason<T>(outcome: &Outcome<T>, doubts: &[String]) -> Option<String> {
    match outcome {
        Outcome::Found(_) => None,
        Outcome::Impossible(proof) => Some(qualified(proof, doubts)),
        Outcome::GaveUp(stop) => Some(advice(*stop)),
    }
}
