//! Any solution, fast.

use crate::limits::Watch;
use crate::{Position, Puzzle, Slide, Stop};

pub(crate) fn solve(_: &Puzzle, _: &Position, _: &Watch) -> Result<Vec<Slide>, Stop> {
    Err(Stop::Time)
}

pub(crate) fn improve(_: &Puzzle, _: &Position, best: Vec<Slide>, _: &Watch) -> Vec<Slide> {
    best
}

pub(crate) fn lower_bound(_: &Puzzle, _: &Position) -> usize {
    0
}
