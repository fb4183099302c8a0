//! Boards and the text around them, drawn into a buffer.

mod braille;
mod cell_box;
mod layout;
pub(super) mod paint;
mod placement;
pub(super) mod text;

pub(super) use cell_box::{CellBox, CellLook, Tone};
pub(super) use layout::{Demands, GameLayout, Shown};
pub(super) use placement::Placement;
