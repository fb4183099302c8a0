//! Puzzles that the engine sets, and campaigns made of them.
//!
//! A [`Generator`] draws sliding positions at an exact, proven distance from the goal, and
//! [`clues`] sets partly numbered boards. A [`Campaign`] is levels in order, whether they come from
//! those two, from a pack's file or from a puzzle file's `[[levels]]`.

pub(crate) mod campaign;
pub mod clues;
mod sliding;

pub use campaign::{Campaign, CampaignLevel, Par};
pub use sliding::{Difficulty, Generator, Level, Pick, Problem, Request, Shares, Survey};
