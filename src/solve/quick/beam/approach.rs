//! The first beam: it brings all the tokens near their homes at once.
//!
//! It lowers the sum of the squares of their spans from home, so that far tokens gain at the cost
//! of near ones. On that alone the blank would sink into a corner and stay, since leaving one
//! pushes tokens into it. So a walk is also charged a toll for the cell on which it ends: what a
//! token would cost there on average, and more for each visit that the cell has had.

use crate::solve::quick::beam::blank_search::{Guide, Move, Verdict};
use crate::solve::quick::beam::crow_distances::Spans;
use crate::solve::quick::beam::walks::Tokens;

/// The typical span from home, in moves, below which tokens are better finished in order.
const NEAR: f64 = 2.3;

/// How many steps without a gain end the search from a position that is near from the start.
const BRIEF: usize = 30;

pub(crate) struct Drift<'a> {
    spans: &'a Spans,
    /// By cell, a length that the typical span multiplies, so that tolls shrink with the gains.
    tolls: Vec<i64>,
    /// What a visit adds to that.
    toll: i64,
    /// The root of the mean of the squares.
    typical: i64,
    /// The sum at the start, and the one that is low enough.
    pub start: i64,
    enough: i64,
    /// The lowest sum so far, and the length of its walk.
    best: (i64, usize),
    /// About how many steps the whole will take.
    pub steps: usize,
}

impl<'a> Drift<'a> {
    pub fn new(spans: &'a Spans, homes: &[usize]) -> Self {
        let cells = homes.len();
        let away = || homes.iter().enumerate().map(|(cell, &home)| spans.between(home, cell));
        let start: i64 = away().map(|span| span * span).sum();
        let near = (cells as f64 * (NEAR * spans.unit as f64).powi(2)) as i64;
        let typical = (start / cells as i64).isqrt();
        let mut tolls = vec![0; cells];
        if start > near {
            let sample = (0..cells).step_by(1 + cells / 500);
            for (cell, toll) in tolls.iter_mut().enumerate() {
                let squares: i64 =
                    sample.clone().map(|home| spans.between(home, cell).pow(2)).sum();
                *toll = squares / sample.len() as i64 / typical;
            }
        }
        // A position that starts near the goal may be a short walk away, so the beam follows it
        // for as long as it gains.
        let enough = if start > near { near } else { 0 };
        let steps = 2 * cells + (3 * away().sum::<i64>() / spans.unit / 2) as usize;
        let toll = (toll(typical as f64 / spans.unit as f64, cells) * spans.unit as f64) as i64;
        Self { spans, tolls, typical, start, enough, best: (start, 0), steps, toll }
    }
}

/// What a visit adds to a cell's toll, in moves. The pull of the corners grows with the `typical`
/// distance of the tokens, and is stronger still on a long and narrow board.
fn toll(typical: f64, cells: usize) -> f64 {
    let narrowness = 1.8 * typical / (cells as f64).sqrt();
    (typical / 8.0).clamp(0.7, 1.5) * narrowness.clamp(1.0, 2.0)
}

impl Guide for Drift<'_> {
    /// The sum of the squares.
    type Tally = i64;

    fn open(&self, _: &i64) -> usize {
        self.tolls.len()
    }

    #[inline(always)]
    fn after(&self, _: &Tokens, sum: &i64, slide: Move) -> (i64, i64) {
        let sum = sum + self.spans.change(slide);
        (sum, sum + self.tolls[slide.from] * self.typical)
    }

    fn judge(&mut self, &sum: &i64, blank: usize, length: usize) -> Verdict {
        let cells = self.tolls.len();
        self.typical = (sum as f64 / cells as f64).sqrt() as i64;
        self.tolls[blank] += self.toll;
        let patience = if self.enough > 0 { 2 * cells } else { BRIEF };
        // On a board with few short cycles it gains, but too slowly to be worth the slides.
        let gained = 1.0 - self.best.0 as f64 / self.start as f64;
        let is_slow = length > 2 * cells && 3.0 * gained < length as f64 / self.steps as f64;
        if sum < self.best.0 {
            self.best = (sum, length);
            if sum <= self.enough || is_slow { Verdict::Finish } else { Verdict::Keep }
        } else if is_slow || length > self.best.1 + patience {
            Verdict::GiveUp
        } else {
            Verdict::Continue
        }
    }
}
