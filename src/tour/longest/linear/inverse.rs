//! The inverse of a sparse basis, in product form.
//!
//! The inverse is a list of *eta matrices*, each of which differs from the identity in one column.
//! Gaussian elimination gives the first ones, which are the columns of L and then those of U. Each
//! change of the basis adds one more.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// The entries of a column that are not zero, each with its row.
pub(super) type Column = Vec<(usize, f64)>;

/// A smaller number is taken for a zero with a rounding error.
pub(super) const NEGLIGIBLE: f64 = 1e-11;
/// For stability, a pivot is at least this fraction of the largest entry in its column.
const PIVOT_THRESHOLD: f64 = 0.1;

#[derive(Default)]
pub(super) struct Inverse {
    etas: Vec<Eta>,
    /// The entries of all the etas, except their pivots.
    entries: Column,
}

struct Eta {
    row: usize,
    pivot: f64,
    entries: Range<usize>,
}

impl Inverse {
    /// Inverts the square matrix of `columns`, unless it is singular. That reorders the columns, so
    /// it also returns, for each place, the index of the column that now stands there.
    ///
    /// Each step takes the shortest column that is left, and in it the shortest row, which keeps
    /// the factors sparse (a simple form of Markowitz's rule).
    pub(super) fn new(mut columns: Vec<Column>) -> Option<(Self, Vec<usize>)> {
        let size = columns.len();
        // By row: the columns that have had an entry in it.
        let mut users = vec![Vec::new(); size];
        for (index, column) in columns.iter().enumerate() {
            column.iter().for_each(|&(row, _)| users[row].push(index));
        }
        let mut shortest: BinaryHeap<_> =
            columns.iter().map(Vec::len).zip(0..size).map(Reverse).collect();
        let (mut upper, mut is_done) = (vec![Column::new(); size], vec![false; size]);
        let (mut inverse, mut pivots) = (Self::default(), Vec::with_capacity(size));
        while let Some(Reverse((len, index))) = shortest.pop() {
            if is_done[index] || len != columns[index].len() {
                continue;
            }
            is_done[index] = true;
            let mut lower = std::mem::take(&mut columns[index]);
            let largest = lower.iter().map(|entry| entry.1.abs()).fold(0.0, f64::max);
            let stable = (0..len).filter(|&at| lower[at].1.abs() >= PIVOT_THRESHOLD * largest);
            let (row, pivot) =
                lower.swap_remove(stable.min_by_key(|&at| users[lower[at].0].len())?);
            lower.iter_mut().for_each(|entry| entry.1 /= pivot);
            for user in std::mem::take(&mut users[row]) {
                let column = &mut columns[user];
                let Some(at) = column.iter().position(|entry| entry.0 == row) else { continue };
                let (_, factor) = column.swap_remove(at);
                upper[user].push((row, factor));
                subtract(column, factor, &lower, |filled| users[filled].push(user));
                shortest.push(Reverse((column.len(), user)));
            }
            inverse.push(row, 1.0, lower);
            pivots.push((index, row, pivot));
        }
        let mut order = vec![0; size];
        for (index, row, pivot) in pivots.into_iter().rev() {
            inverse.push(row, pivot, upper[index].drain(..));
            order[row] = index;
        }
        Some((inverse, order))
    }

    /// The number of entries, to which the time of a multiplication is proportional.
    pub(super) fn size(&self) -> usize {
        self.etas.len() + self.entries.len()
    }

    /// Replaces the basis's column at `place`. `solved` is the inverse times the new column.
    pub(super) fn replace(&mut self, place: usize, solved: &[f64]) {
        let entries = solved.iter().copied().enumerate();
        let others = entries.filter(|&(row, value)| value.abs() > NEGLIGIBLE && row != place);
        self.push(place, solved[place], others);
    }

    fn push(&mut self, row: usize, pivot: f64, others: impl IntoIterator<Item = (usize, f64)>) {
        let start = self.entries.len();
        self.entries.extend(others);
        if pivot != 1.0 || self.entries.len() > start {
            self.etas.push(Eta { row, pivot, entries: start..self.entries.len() });
        }
    }

    /// The inverse times a `column`, which textbooks call FTRAN.
    pub(super) fn times_column(&self, mut column: Vec<f64>) -> Vec<f64> {
        for eta in &self.etas {
            if column[eta.row].abs() > NEGLIGIBLE {
                let factor = column[eta.row] / eta.pivot;
                column[eta.row] = factor;
                for &(row, value) in &self.entries[eta.entries.clone()] {
                    column[row] -= factor * value;
                }
            }
        }
        column
    }

    /// A `row` times the inverse, which textbooks call BTRAN.
    pub(super) fn row_times(&self, mut row: Vec<f64>) -> Vec<f64> {
        for eta in self.etas.iter().rev() {
            let entries = self.entries[eta.entries.clone()].iter();
            let known: f64 = entries.map(|&(at, value)| row[at] * value).sum();
            row[eta.row] = (row[eta.row] - known) / eta.pivot;
        }
        row
    }
}

/// Subtracts `factor` times `other` from `column`, and tells `on_fill` each row that gains an entry.
fn subtract(column: &mut Column, factor: f64, other: &Column, mut on_fill: impl FnMut(usize)) {
    for &(row, value) in other {
        match column.iter_mut().find(|entry| entry.0 == row) {
            Some(entry) => entry.1 -= factor * value,
            None => {
                column.push((row, -factor * value));
                on_fill(row);
            }
        }
    }
    column.retain(|entry| entry.1.abs() > NEGLIGIBLE);
}
