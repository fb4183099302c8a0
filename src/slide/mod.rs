//! Tokens on a board, and the slides that move them.

mod labels;
mod position;
pub(crate) mod solvability;

pub(crate) use labels::{Labels, means_blank, whole_number};
pub use position::{Position, Slide, Token};
pub(crate) use solvability::Solvability;
