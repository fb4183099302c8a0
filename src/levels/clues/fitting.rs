//! Fits a tour to clues whose cells are fixed, by hill climbing.
//!
//! Few random tours are decided by their steps on some given cells. So the search changes the tour by a few
//! backbite moves, and keeps the change unless the deductions then leave more steps undecided.

use super::Grade;
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::{self, NeighbourMasks, Places, Request, Tour};

/// One change is from 1 to this many backbite moves.
const MOST_MOVES: usize = 6;
/// A climb ends after this many changes for each cell have brought no gain.
const PATIENCE_PER_CELL: usize = 5;

/// What a tour is to be fitted to.
pub(super) struct Fitting<'a> {
    pub(super) board: &'a Board,
    pub(super) request: &'a Request,
    pub(super) masks: &'a NeighbourMasks,
    /// By cell: whether it holds a clue.
    pub(super) holds_clue: &'a [bool],
    pub(super) grade: Grade,
    pub(super) budget: &'a Budget,
}

impl Fitting<'_> {
    /// A tour whose clues make a puzzle of the grade, if a climb from `tour` reaches one.
    pub(super) fn climb(&self, mut tour: Tour, random: &mut Random) -> Result<Option<Tour>, Stop> {
        let (mut least, mut in_vain) = (self.cost(&tour)?, 0);
        while least > 0 && in_vain < PATIENCE_PER_CELL * self.board.len() {
            self.budget.check()?;
            let moves = 1 + random.below(MOST_MOVES);
            let changed =
                tour::backbite(self.board, tour.clone(), moves, self.request, random, self.budget)?;
            let cost = self.cost(&changed)?;
            in_vain = if cost < least { 0 } else { in_vain + 1 };
            if cost <= least {
                (tour, least) = (changed, cost);
            }
        }
        Ok((least == 0).then_some(tour))
    }

    /// By step: its cell on `tour`, if that holds a clue.
    pub(super) fn pins(&self, tour: &Tour) -> Vec<Option<Cell>> {
        tour.cells().map(|cell| self.holds_clue[cell.index()].then_some(cell)).collect()
    }

    /// How many steps the grade's deductions leave undecided. A puzzle that is too easy costs 1, so that the
    /// climb wanders on among such puzzles until it meets a harder one.
    fn cost(&self, tour: &Tour) -> Result<usize, Stop> {
        let mut places = Places::new(self.masks, &self.pins(tour), self.budget);
        let mut undecided = 0;
        for deductions in Grade::all().filter(|&deductions| deductions <= self.grade) {
            deductions.settles(&mut places, |_| true)?;
            undecided = (0..places.steps()).filter(|&step| places.count(step) > 1).count();
            if undecided == 0 {
                return Ok(usize::from(deductions < self.grade));
            }
        }
        Ok(undecided)
    }
}
