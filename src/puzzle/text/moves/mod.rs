//! Moves as text: their `notation`, the reader of a `solution`, and the `replay` that checks one.

mod notation;
mod replay;
mod solution;

pub(super) use notation::runs_of;
pub use notation::{Letters, Move, Way};
pub use replay::{Illegal, Replay};
pub use solution::read_moves;
