//! Boards and the text around them, drawn into a buffer.

mod blocks;
mod braille;
mod cell_box;
mod cell_look;
mod chequer;
mod layout;
mod line;
pub(super) mod paint;
mod placement;
mod shape;
pub(super) mod text;

pub(super) use blocks::BlockLooks;
pub(super) use cell_box::CellBox;
pub(super) use cell_look::{CellLook, Tone};
pub(super) use layout::{Demands, GameLayout, Shown};
pub(super) use placement::Placement;
