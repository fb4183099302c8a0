//! Helpers for serialising cells and slides by their names.

use serde::{Serialize, Serializer};

use crate::board::Board;
use crate::slide::Slide;

/// A list whose items are made while they are serialised. It holds a function that returns them.
pub(super) struct Streamed<F>(pub(super) F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Each of `slides` as `[from, to]`.
pub(super) fn slide_names(board: &Board, slides: &[Slide]) -> impl Iterator<Item = [String; 2]> {
    slides.iter().map(|slide| [board.name(slide.from), board.name(slide.to)])
}
