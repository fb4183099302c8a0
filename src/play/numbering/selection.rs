//! Counting on, or back, from the cell that the player has selected.

use crate::board::Cell;
use crate::play::rules::NumberGame;

/// The cell that the player works from, and which way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Selection {
    pub(super) cell: Cell,
    pub(super) counts_down: bool,
}

/// Where a count has come to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    /// The cell of its last number.
    pub(super) from: Cell,
    /// The number to write beside that.
    pub(super) next: usize,
}

impl Selection {
    /// Counts up from `cell`, unless the nearest missing number is the other way.
    pub(super) fn at(game: &NumberGame, cell: Cell) -> Self {
        let up = Self { cell, counts_down: false };
        let gap = |way: &Self| {
            let distance = |count: Count| Some(count.next.abs_diff(game.number(cell)?));
            way.count(game).and_then(distance).unwrap_or(usize::MAX)
        };
        std::cmp::min_by_key(up, up.reversed(), gap)
    }

    pub(super) fn reversed(self) -> Self {
        Self { counts_down: !self.counts_down, ..self }
    }

    /// The number that follows `number` in this count.
    pub(super) fn after(self, number: usize) -> usize {
        if self.counts_down { number - 1 } else { number + 1 }
    }

    /// Follows the numbers that already run on from the cell, up to the first that is missing.
    pub(super) fn count(self, game: &NumberGame) -> Option<Count> {
        let mut count = Count { from: self.cell, next: self.after(game.number(self.cell)?) };
        while let Some(from) = game.neighbour_with(count.from, count.next) {
            count = Count { from, next: self.after(count.next) };
        }
        game.lacks(count.next).then_some(count)
    }
}
