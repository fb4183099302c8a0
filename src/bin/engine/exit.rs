//! How a command ends: its exit code, and what it says when it has no result.

use std::io;

use movegraph::{Error, Outcome, Stop};

use crate::remarks;

/// How a command ends. Of several, a batch reports the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done,
    Impossible,
    GaveUp,
    BadInput,
}

impl Exit {
    pub(crate) fn of<T>(outcome: &Outcome<T>) -> Self {
        match outcome {
            Outcome::Found(_) => Self::Done,
            Outcome::Impossible(_) => Self::Impossible,
            Outcome::GaveUp(_) => Self::GaveUp,
        }
    }

    /// The `status` of a JSON answer, where success is called `done`.
    pub(crate) fn status(self, done: &'static str) -> &'static str {
        match self {
            Self::Done => done,
            Self::Impossible => "impossible",
            Self::GaveUp => "gave-up",
            Self::BadInput => "invalid",
        }
    }

    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Impossible => 1,
            Self::BadInput => 2,
            Self::GaveUp => 3,
        }
    }
}

/// Why a command has no result to print. It is told on stderr, or under `--json` as a status.
#[derive(Debug)]
pub(crate) enum Failure {
    Input(Error),
    Output(io::Error),
    Impossible(String),
    GaveUp(Stop),
}

pub(crate) type CommandResult = Result<Exit, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::GaveUp(stop)
    }
}

/// The answer of a search that the command cannot go on without.
pub(crate) fn need<T>(outcome: Outcome<T>) -> Result<T, Failure> {
    match outcome {
        Outcome::Found(answer) => Ok(answer),
        Outcome::Impossible(reason) => Err(Failure::Impossible(reason)),
        Outcome::GaveUp(stop) => Err(Failure::GaveUp(stop)),
    }
}

/// What stopped the work, and the flag that would let it go further.
pub(crate) fn advice(stop: Stop) -> String {
    match stop {
        Stop::Time => format!("{stop}; raise --time-limit, or give 0 for none"),
        Stop::Memory { .. } => format!("{stop}; raise --memory"),
        _ => stop.to_string(),
    }
}

/// The `reason` of a JSON answer: why there is none.
pub(crate) fn reason<T>(outcome: &Outcome<T>) -> Option<String> {
    match outcome {
        Outcome::Found(_) => None,
        Outcome::Impossible(proof) => Some(remarks::qualified(proof)),
        Outcome::GaveUp(stop) => Some(advice(*stop)),
    }
}
