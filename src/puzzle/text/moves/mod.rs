//! Moves as text: their `notation`, the reader of a `solution`, and the `replay` that checks one. `blocks`
//! has all three for blocks.

mod blocks;
mod notation;
mod replay;
mod solution;

pub use notation::{Letters, Move, Way};
pub use replay::{Illegal, Replay};
pub use solution::read_moves;
