//! Boards and the text around them, drawn into a buffer.

mod dots;
mod layout;
mod placement;
mod stamp;
pub(super) mod text;

pub(super) use layout::{Demands, GameView, Shown};
pub(super) use placement::Placement;
pub(super) use stamp::{Face, Stamp, Tone};
