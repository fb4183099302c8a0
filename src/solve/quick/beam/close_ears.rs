//! The second beam: it finishes ears in their order, and keeps the other tokens near home.
//!
//! A walk scores for the cells that it has closed, for how near the tokens of the next ear are to
//! home and the blank to them, and for the sum of the squares of all the spans from home.

use crate::solve::quick::beam::blank_search::{Guide, Move, Verdict};
use crate::solve::quick::beam::crow_distances::Spans;
use crate::solve::quick::beam::walks::Tokens;
use crate::solve::quick::ears::Ear;

/// So many steps without finishing an ear are a stall.
const PATIENCE: usize = 60;

/// The weights of the score, beside 1 for a token that is one move from home.
const OPEN_CELL: i64 = 11;
const TO_HOME: i64 = 2;
const TO_BLANK: i64 = 6;

pub(crate) struct Sweep<'a> {
    spans: &'a Spans,
    ears: &'a [Ear],
    /// The fewest ears left so far, and the length of that walk.
    pub best: (usize, usize),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// The sum of the squares, less what it was at the start.
    sum: i64,
    ears: usize,
}

impl<'a> Sweep<'a> {
    /// The last of `ears` must be unfinished.
    pub fn new(spans: &'a Spans, ears: &'a [Ear]) -> (Self, Tally) {
        (Self { spans, ears, best: (ears.len(), 0) }, Tally { sum: 0, ears: ears.len() })
    }

    /// About how many steps it takes to finish so many cells.
    pub fn steps(cells: usize) -> usize {
        6 * cells + PATIENCE
    }
}

impl Guide for Sweep<'_> {
    type Tally = Tally;

    fn open(&self, tally: &Tally) -> usize {
        self.ears[..tally.ears].last().map_or(0, |ear| ear.cells.end)
    }

    #[inline(always)]
    fn after(&self, tokens: &Tokens, tally: &Tally, slide: Move) -> (Tally, i64) {
        let sum = tally.sum + self.spans.change(slide);
        for (before, ear) in self.ears[..tally.ears].iter().enumerate().rev() {
            let (mut to_home, mut to_blank) = (0, i64::MAX);
            for home in ear.cells.clone() {
                let at = if home == slide.token { slide.to } else { tokens.at(home) };
                if at != home {
                    to_home += self.spans.between(home, at);
                    to_blank = to_blank.min(self.spans.between(at, slide.from));
                }
            }
            if to_home > 0 {
                let open = self.spans.unit * ear.cells.end as i64;
                let next = OPEN_CELL * open + TO_HOME * to_home + TO_BLANK * to_blank;
                return (Tally { sum, ears: before + 1 }, sum + self.spans.unit * next);
            }
        }
        (Tally { sum, ears: 0 }, sum)
    }

    fn judge(&mut self, tally: &Tally, _: usize, length: usize) -> Verdict {
        if tally.ears < self.best.0 {
            self.best = (tally.ears, length);
            if tally.ears == 0 { Verdict::Finish } else { Verdict::Keep }
        } else if length > self.best.1 + PATIENCE {
            Verdict::GiveUp
        } else {
            Verdict::Continue
        }
    }
}
