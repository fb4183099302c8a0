//! A number for each slide of a batch, laid out for vectors.

use std::ops::Index;

use crate::host::cpu::{Lanes, MOST_LANES};

/// A batch has fewer rows than this. Even its last round should outlast a cache miss.
pub(super) const MOST_ROWS: usize = 1024;

/// A row that is taken modulo [`MOST_ROWS`] is below it anyway. That only spares the bounds check.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column([u32; MOST_ROWS + MOST_LANES]);

/// Each row's own number.
pub(super) static ROW_NUMBERS: Column = {
    let (mut numbers, mut row) = (Column::ZEROS, 0);
    while row < MOST_ROWS {
        numbers.0[row] = row as u32;
        row += 1;
    }
    numbers
};

impl Column {
    pub(super) const ZEROS: Self = Self([0; _]);

    /// The rows from `row` on.
    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self, row: usize) -> L {
        L::load(self.window(row))
    }

    #[inline(always)]
    pub(super) fn store<L: Lanes>(&mut self, row: usize, lanes: L) {
        lanes.store(self.window_mut(row));
    }

    #[inline(always)]
    pub(super) fn window(&self, row: usize) -> &[u32; MOST_LANES] {
        self.0[row % MOST_ROWS..].first_chunk().expect("a column is padded")
    }

    #[inline(always)]
    pub(super) fn window_mut(&mut self, row: usize) -> &mut [u32; MOST_LANES] {
        self.0[row % MOST_ROWS..].first_chunk_mut().expect("a column is padded")
    }
}

impl Index<usize> for Column {
    type Output = u32;

    #[inline(always)]
    fn index(&self, row: usize) -> &u32 {
        &self.0[row % MOST_ROWS]
    }
}
