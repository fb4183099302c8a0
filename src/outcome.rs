//! How long work ends: with an answer, with a proof that there is none, or at a limit.

use std::fmt;

use crate::words;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T> {
    /// The answer.
    Found(T),
    /// There is provably no answer. The sentence gives the proof, in words that may change.
    Impossible(String),
    /// A limit struck first, so nothing is known.
    GaveUp(Stop),
}

impl<T> Outcome<T> {
    /// The answer, if there is one.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(answer) => Some(answer),
            Self::Impossible(_) | Self::GaveUp(_) => None,
        }
    }

    /// The same outcome, with `change` made to the answer if there is one.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Found(answer) => Outcome::Found(change(answer)),
            Self::Impossible(reason) => Outcome::Impossible(reason),
            Self::GaveUp(stop) => Outcome::GaveUp(stop),
        }
    }
}

impl<T> From<Result<T, Stop>> for Outcome<T> {
    fn from(result: Result<T, Stop>) -> Self {
        result.map_or_else(Self::GaveUp, Self::Found)
    }
}

/// The limit that ended some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time ran out.
    Time,
    /// The work would have outgrown its memory.
    Memory {
        /// The bytes that it would have taken, at least.
        needed: u64,
    },
    /// The caller cancelled it, by a flag or a callback.
    Cancelled,
    /// The method has a bound of its own, which no limit raises. The clause says which.
    Method(&'static str),
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Time => f.write_str("the time limit was reached"),
            Self::Memory { needed } => {
                write!(
                    f,
                    "the memory limit is too low for the {} or more that this needs",
                    words::bytes(needed)
                )
            }
            Self::Cancelled => f.write_str("the work was interrupted"),
            Self::Method(bound) => f.write_str(bound),
        }
    }
}

impl std::error::Error for Stop {}
