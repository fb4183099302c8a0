//! Tokens that cover several cells, and moves that take one token a long way.
//!
//! A *block* is all the cells of one label. A *placement* is a way in which it can lie on the board, known
//! by its *anchor*: the block's first cell in reading order. A [`Slide`](super::Slide) of a block leads from
//! one anchor to another.
//!
//! `shape` has the rule of a slide. From it a [`BlockSet`] lists every placement once, and the searches then
//! know only those. Tokens of one cell are searched in the same way where a move may be several of their slides.

mod class;
mod mirror;
mod packed;
mod packings;
mod rules;
mod set;
mod shape;

pub(crate) use class::Class;
pub(crate) use mirror::Mirror;
pub(crate) use rules::{BlockMove, BlockRules, BlockState};
pub(crate) use set::{BlockSet, Placement};
pub use shape::Blocks;
pub(crate) use shape::{Block, Shape, ShapeFault};
