//! Puzzles that the engine sets, and campaigns made of them.
//!
//! A [`Generator`] draws sliding positions at an exact, proven distance from the goal, and
//! [`clues`] sets partly numbered boards. A [`Campaign`] is levels in order, whether they come from
//! those two, from a pack's file or from a puzzle file's `[[levels]]`. A daily one has a level for each
//! [`Date`]. An [`Inventor`] makes new puzzles of blocks.

pub(crate) mod campaign;
pub mod clues;
mod date;
mod invent;
mod sliding;

pub use campaign::{Campaign, CampaignLevel, Par, Series};
pub use date::Date;
pub use invent::{Invention, Inventor};
pub use sliding::{Difficulty, Generator, Level, Pick, Problem, Request, Shares, Survey};
