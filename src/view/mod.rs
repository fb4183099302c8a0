//! Views of a board: text and pictures.

pub(crate) mod text;
