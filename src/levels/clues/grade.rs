//! How hard a partly numbered board is: which deductions it takes to finish.

use crate::board::Cell;
use crate::outcome::Stop;
use crate::puzzle::Grade;
use crate::tour::{DeadEnd, Places};

impl Grade {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        Self::NAMES.iter().map(|&(_, grade)| grade)
    }

    /// Each grade with its share of this many `levels`. The easier grades get what is left over.
    pub(in crate::levels) fn shares(levels: usize) -> impl Iterator<Item = (Self, usize)> {
        let grades = Self::NAMES.len();
        Self::all()
            .map(move |grade| (grade, (levels.max(1) + grades - 1 - grade as usize) / grades))
    }

    /// Whether this grade's deductions leave only one possible cell for each step that `is_wanted`.
    pub(super) fn settles(
        self,
        places: &mut Places,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<bool, Stop> {
        let is_done = |places: &Places| {
            (0..places.steps()).all(|step: usize| !is_wanted(step) || places.count(step) == 1)
        };
        let deduced = match self {
            Self::Easy => places.follow_steps(false),
            Self::Medium => places.follow_steps_and_cells(),
            Self::Hard => try_both_places(places, is_done),
        };
        match deduced {
            Ok(()) => Ok(is_done(places)),
            Err(DeadEnd::Contradiction) => Ok(false),
            Err(DeadEnd::Stopped(stop)) => Err(stop),
        }
    }
}

/// Goes round the steps that have two places, and rules out each place that leads to a dead end.
fn try_both_places(places: &mut Places, is_done: impl Fn(&Places) -> bool) -> Result<(), DeadEnd> {
    places.follow_steps_and_cells()?;
    let (mut step, mut unchanged) = (0, 0);
    while unchanged < places.steps() && !is_done(places) {
        let cells: Vec<Cell> =
            if places.count(step) == 2 { places.of(step).collect() } else { Vec::new() };
        unchanged += 1;
        for cell in cells {
            let mut trial = places.clone();
            trial.assume(step, cell);
            match trial.follow_steps_and_cells() {
                Ok(()) => continue,
                Err(DeadEnd::Contradiction) => places.forbid(step, cell),
                stopped => return stopped,
            }
            places.follow_steps_and_cells()?;
            unchanged = 0;
            break;
        }
        step = (step + 1) % places.steps();
    }
    Ok(())
}
