//! The rules of the games. Nothing here reads input, draws, searches or looks at a clock.

pub(crate) mod campaign;
mod estimate;
mod history;
mod record;
mod sliding;
mod touring;

pub(crate) use estimate::Estimate;
pub(crate) use record::{Origin, Record, Score, Verdict};
pub(crate) use sliding::{Run, SlideGame};
pub(crate) use touring::TourGame;
