//! Boards and the text around them, drawn into a buffer.

mod dots;
mod layout;
mod plan;
mod stamp;
pub(super) mod text;

pub(super) use layout::{Needs, Page, View};
pub(super) use plan::Plan;
pub(super) use stamp::{Face, Stamp, Tone};
