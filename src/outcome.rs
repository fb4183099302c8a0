//! How long work ends: with an answer, with a proof that there is none, or at a limit.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::words;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T> {
    /// The answer.
    Found(T),
    /// There is provably no answer. The sentence gives the proof, in words that may change.
    Impossible(String),
    /// A limit was reached first, so nothing is known.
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

    /// The answer, or why there is none, in a form that `?` can pass on.
    pub fn into_result(self) -> Result<T, Halt> {
        match self {
            Self::Found(answer) => Ok(answer),
            Self::Impossible(proof) => Err(Halt::Impossible(proof)),
            Self::GaveUp(stop) => Err(Halt::GaveUp(stop)),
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

impl<T> From<Result<T, Halt>> for Outcome<T> {
    fn from(result: Result<T, Halt>) -> Self {
        match result {
            Ok(answer) => Self::Found(answer),
            Err(Halt::Impossible(proof)) => Self::Impossible(proof),
            Err(Halt::GaveUp(stop)) => Self::GaveUp(stop),
        }
    }
}

/// Why a search has no answer: the error of [`Outcome::into_result`].
///
/// ```
/// use movegraph::{Board, Halt, Limits, tour};
///
/// let board = Board::rectangle(3, 3, "knight")?;
/// let outcome = tour::find(&board, &tour::Request::default(), &Limits::default());
/// assert!(matches!(outcome.into_result(), Err(Halt::Impossible(_))));
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Halt {
    /// As [`Outcome::Impossible`].
    Impossible(String),
    /// As [`Outcome::GaveUp`].
    GaveUp(Stop),
}

/// Ends a search with the `proof` that it has no answer.
pub(crate) fn because<T>(proof: impl Into<String>) -> Result<T, Halt> {
    Err(Halt::Impossible(proof.into()))
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::GaveUp(stop)
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible(proof) => f.write_str(proof),
            Self::GaveUp(stop) => stop.fmt(f),
        }
    }
}

impl std::error::Error for Halt {}

/// The limit that ended some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The method has a limit of its own, which more time or memory would not raise.
    Method(MethodLimit),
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
            Self::Method(limit) => limit.fmt(f),
        }
    }
}

impl std::error::Error for Stop {}

/// A limit that is built into a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MethodLimit {
    /// The board is too large to store as a graph.
    BoardSize,
    /// The board has too many cells for a census.
    CensusCells {
        /// The most cells that a census takes.
        most: usize,
    },
    /// The number of positions does not fit in 64 bits, so a census cannot rank them.
    CensusPositions,
    /// The tokens can stand in too many places to search their drags or straight moves.
    Placements,
    /// A search tree has more nodes than the caller allowed.
    TreeNodes {
        /// The most that were allowed.
        most: usize,
    },
    /// A puzzle has more positions than the caller allowed in its graph.
    GraphPositions {
        /// The most that were allowed.
        most: usize,
    },
    /// The board is too large for a count of its tours.
    CountSize {
        /// The most cells and edges together that a count takes.
        most: u64,
    },
    /// A count of tours would have too many cells on its frontier.
    CountWidth,
    /// The board has too many moves for the exhaustive search for a tour.
    ExhaustiveSearchMoves,
    /// The search for a symmetric tour used all its tries.
    SymmetricTourTries,
    /// The search for positions at some distance from the goal used all its tries.
    LevelTries,
    /// The search for a clue puzzle of some grade used all its tries.
    ClueTries,
    /// The same, for clues whose cells are fixed.
    PatternTries,
    /// A hint names a missing step, and the board has none.
    FullBoard,
    /// A search did all the work that its caller allowed it.
    Allowance,
    /// The proof would take far longer than the time limit, or than an hour if there is none.
    ProofOutOfReach,
    /// A cluster gave no answer for some part of a search.
    LostPart,
}

impl fmt::Display for MethodLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::BoardSize => "the board is too large for anything but finding a tour",
            Self::CensusCells { most } => {
                return write!(f, "a census takes boards of up to {} cells", words::grouped(most));
            }
            Self::CensusPositions => {
                "there are too many positions: at two bits each they need over 4 EB of memory, which no machine has"
            }
            Self::Placements => {
                "the board has too many cells and labels for a search in this metric"
            }
            Self::TreeNodes { most } => {
                let nodes = words::counted(most, "node");
                let fix = "allow more, or start nearer the goal";
                return write!(f, "the search tree has more than {nodes}; {fix}");
            }
            Self::GraphPositions { most } => {
                let positions = words::counted(most, "position");
                let fix = "allow more, or take a smaller puzzle";
                return write!(f, "the graph has more than {positions}; {fix}");
            }
            Self::CountSize { most } => {
                let most = words::grouped(most);
                return write!(f, "tours are counted on boards of up to {most} cells and edges");
            }
            Self::CountWidth => {
                "the board is too wide for its tours to be counted"
            }
            Self::ExhaustiveSearchMoves => "the board has too many moves for an exhaustive search",
            Self::SymmetricTourTries => {
                "no symmetric tour was found, and the board is too wide to prove that there is none"
            }
            Self::LevelTries => {
                "the search found no more positions that far from the goal, and there may be none"
            }
            Self::PatternTries => {
                "no further puzzle of that grade with one answer was found in that pattern, and there \
                 may be none; try another grade, or give clues to other cells"
            }
            Self::ClueTries => {
                "no further puzzle of that grade was found; the board may be too small or too \
                 narrow for one"
            }
            Self::FullBoard => "no step is missing",
            Self::Allowance => "the search has done all the work that it was allowed",
            Self::ProofOutOfReach => {
                "no solution that short was found, and a proof that there is none is far out of reach"
            }
            Self::LostPart => "a part of the search came back from the cluster with no answer",
        })
    }
}
