//! The flags and arguments that commands share, so that each means the same everywhere.

mod board;
mod common;
mod daily;
mod destination;
mod input;
mod limits;
mod puzzle;
mod tour;

pub(crate) use board::MovesFlag;
pub(crate) use common::{ArrowsFlag, FullFlag, GameFlag, JsonFlag, SeedFlag, WITHHELD, one_of};
pub(crate) use daily::DailyFlags;
pub(crate) use destination::{Contents, Destination, OutputFlag, unwritable};
pub(crate) use input::{Argument, Inputs};
pub(crate) use limits::LimitFlags;
pub(crate) use movegraph::report::refuse;
pub(crate) use puzzle::{LettersFlag, POSITION_HELP, PUZZLE_HELP, PuzzleFlags};
pub(crate) use tour::{EndFlags, KindFlag, QuestionFlags, SymmetryFlag, TourFlags};
