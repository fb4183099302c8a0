//! The rules of the games: what is legal, what wins, and what undo takes back.

mod history;
mod numbering;
mod sliding;
mod touring;

pub(super) use numbering::{Edit, NumberGame};
pub(super) use sliding::{Choice, Run, SlideGame};
pub(super) use touring::TourGame;
