//! What a beam search is told of its aim.

use super::token_map::TokenMap;

/// Scores the walks of the blank, and says when to stop.
pub(super) trait Objective {
    /// What is carried along a walk, so that it need not be scored afresh after each slide.
    type Summary: Copy + Default;

    /// The summary of the walk that has yet to start.
    fn start(&self) -> Self::Summary;

    /// The blank may go on from this walk only to the cells below this number.
    fn open_cells(&self, summary: &Self::Summary) -> usize;

    /// The summary after a slide that `tokens` have yet to make, and a score to keep low.
    fn after(
        &self,
        tokens: &TokenMap,
        summary: &Self::Summary,
        slide: TokenSlide,
    ) -> (Self::Summary, i64);

    /// Judges the best walk of a new length, which ends on `blank`.
    fn judge(&mut self, summary: &Self::Summary, blank: usize, length: usize) -> Judgement;
}

/// A slide, with the home of the token that makes it.
#[derive(Clone, Copy)]
pub(super) struct TokenSlide {
    pub home: usize,
    pub from: usize,
    pub to: usize,
}

/// What is to become of a walk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Judgement {
    /// It is the answer.
    Finish,
    /// It is the answer unless a later one is.
    Keep,
    /// It is no answer, but may lead to one.
    Continue,
    /// It leads nowhere, and the last one kept is the answer.
    GiveUp,
}
