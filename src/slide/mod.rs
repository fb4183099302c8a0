//! Tokens on a board, and the slides that move them.

mod blocks;
mod goal;
mod labels;
mod metric;
mod packing;
mod position;
mod push_rules;
mod pushes;
mod rules;
pub(crate) mod solvability;
mod token_rules;

pub use blocks::Blocks;
pub(crate) use blocks::{
    Block, BlockMove, BlockRules, BlockSet, BlockState, Class, Mirror, Placement, Shape, ShapeFault,
};
pub use goal::Goal;
pub(crate) use goal::LabelCells;
pub(crate) use labels::{Labels, means_blank, whole_number};
pub use metric::Metric;
pub use position::{Position, Slide, Token};
pub(crate) use push_rules::PushRules;
pub(crate) use pushes::{Push, Pushes, RunTable};
pub(crate) use rules::Rules;
pub(crate) use solvability::Solvability;
pub(crate) use token_rules::{TokenMove, TokenRules, TokenState};
