//! The flags and arguments that commands share, so that each means the same everywhere.

mod board;
mod common;
mod daily;
mod destination;
mod input;
mod limits;
mod pack;
mod puzzle;
mod tour;

pub(crate) use board::MovesFlag;
pub(crate) use common::{
    ArrowsFlag, FullFlag, GameFlag, JsonFlag, SeedFlag, WITHHELD, one_of, refuse,
};
pub(crate) use daily::DailyFlags;
pub(crate) use destination::{Contents, Destination, OutputFlag, unwritable};
pub(crate) use input::{Argument, Inputs, Text};
pub(crate) use limits::LimitFlags;
pub(crate) use pack::PackFile;
pub(crate) use puzzle::{LettersFlag, POSITION_HELP, PUZZLE_HELP, PuzzleFlags};
pub(crate) use tour::{EndFlags, KindFlag, QuestionFlags, SymmetryFlag, TourFlags};
