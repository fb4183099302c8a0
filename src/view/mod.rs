//! Views of a board: text and pictures.

pub(crate) mod dot;
pub(crate) mod markup;
pub(crate) mod svg;
pub(crate) mod text;
