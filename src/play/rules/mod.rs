//! The rules of the two games: what is legal, what wins, and what undo takes back.

mod history;
mod sliding;
mod touring;

pub(super) use sliding::{Run, SlideGame};
pub(super) use touring::TourGame;
