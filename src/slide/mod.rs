//! Tokens on a board, and the slides that move them.

mod goal;
mod labels;
mod metric;
mod position;
mod pushes;
pub(crate) mod solvability;

pub use goal::Goal;
pub(crate) use labels::{Labels, means_blank, whole_number};
pub use metric::Metric;
pub use position::{Position, Slide, Token};
pub(crate) use pushes::{Push, Pushes, RunTable};
pub(crate) use solvability::Solvability;
