//! The second objective: to finish ears in their order, and keep the other tokens near home.
//!
//! A walk's score adds up the cells that are still open, how far the tokens of the next ear are
//! from home, how far the blank is from the nearest of them, and the *spread*: the sum of the
//! squares of all the tokens' distances from home.

use super::objective::{Judgement, Objective, TokenSlide};
use super::smooth_distances::SmoothDistances;
use super::token_map::TokenMap;
use crate::solve::quick::ears::Ear;

/// This many rounds without finishing an ear end the search.
pub(super) const PATIENCE: usize = 60;

/// About how many slides it takes to finish a cell.
const SLIDES_PER_CELL: u64 = 6;

/// The weights of the score, beside 1 for the spread of a token that is one move from home: for an
/// open cell, for a move between a token of the next ear and its home, and for one to the blank.
const OPEN_CELL: i64 = 11;
const TO_HOME: i64 = 2;
const TO_BLANK: i64 = 6;

pub(super) struct CloseEars<'a> {
    distances: &'a SmoothDistances,
    ears: &'a [Ear],
    /// The fewest ears left so far, and the length of the walk that left them.
    fewest_ears_left: usize,
    best_length: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct EarProgress {
    /// The spread, less what it was at the start.
    spread: i64,
    ears_left: usize,
}

impl<'a> CloseEars<'a> {
    /// The last of `ears` must be unfinished.
    pub(super) fn new(distances: &'a SmoothDistances, ears: &'a [Ear]) -> Self {
        Self { distances, ears, fewest_ears_left: ears.len(), best_length: 0 }
    }

    /// About how many rounds a search takes that has so many cells to finish.
    pub(super) fn expected_length(cells: usize) -> u64 {
        SLIDES_PER_CELL * cells as u64 + PATIENCE as u64
    }

    /// How many ears the walk that was kept leaves unfinished.
    pub(super) fn fewest_ears_left(&self) -> usize {
        self.fewest_ears_left
    }

    /// The score other than the spread if `ear` is next after `slide`, unless it is then finished.
    #[inline(always)]
    fn score_with_next(&self, ear: &Ear, tokens: &TokenMap, slide: TokenSlide) -> Option<i64> {
        let (mut to_home, mut to_blank) = (0, i64::MAX);
        for home in ear.cells.clone() {
            let at = if home == slide.home { slide.to } else { tokens.cell(home) };
            if at != home {
                to_home += self.distances.between(home, at);
                to_blank = to_blank.min(self.distances.between(at, slide.from));
            }
        }
        // The spread is in units squared, so these terms are too.
        let unit = self.distances.unit;
        let open = unit * ear.cells.end as i64;
        (to_home > 0).then(|| unit * (OPEN_CELL * open + TO_HOME * to_home + TO_BLANK * to_blank))
    }
}

impl Objective for CloseEars<'_> {
    type Summary = EarProgress;

    fn start(&self) -> EarProgress {
        EarProgress { spread: 0, ears_left: self.ears.len() }
    }

    fn open_cells(&self, progress: &EarProgress) -> usize {
        self.ears[..progress.ears_left].last().map_or(0, |ear| ear.cells.end)
    }

    #[inline(always)]
    fn after(
        &self,
        tokens: &TokenMap,
        progress: &EarProgress,
        slide: TokenSlide,
    ) -> (EarProgress, i64) {
        let spread = progress.spread + self.distances.change_in_square(slide);
        for (index, ear) in self.ears[..progress.ears_left].iter().enumerate().rev() {
            if let Some(score) = self.score_with_next(ear, tokens, slide) {
                return (EarProgress { spread, ears_left: index + 1 }, spread + score);
            }
        }
        (EarProgress { spread, ears_left: 0 }, spread)
    }

    fn judge(&mut self, progress: &EarProgress, _: usize, length: usize) -> Judgement {
        if progress.ears_left < self.fewest_ears_left {
            self.fewest_ears_left = progress.ears_left;
            self.best_length = length;
            if progress.ears_left == 0 { Judgement::Finish } else { Judgement::Keep }
        } else if length > self.best_length + PATIENCE {
            Judgement::GiveUp
        } else {
            Judgement::Continue
        }
    }
}
