//! Text as people write it: positions, moves, sizes and batches.
//!
//! Most of this is reached through [`Puzzle`](crate::Puzzle), whose `read_` and `write_` methods
//! know the labels and the names of the cells.

mod batch;
mod fields;
mod fitting;
pub(super) mod meanings;
mod notation;

pub use batch::{BatchLine, batch_lines};
pub use fitting::parse_size;
pub use notation::{Illegal, Move, Replay};
