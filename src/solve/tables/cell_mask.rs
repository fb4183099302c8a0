//! Sets of cells as bit masks.

use std::sync::LazyLock;

/// A set of cells, a bit for each.
pub(super) type CellMask = u64;

/// The largest board that has tables.
pub(crate) const MOST_CELLS: usize = CellMask::BITS as usize;

/// Something for each cell: the class of its token, or its image under a symmetry.
pub(super) type ByCell = [u8; MOST_CELLS];

pub(super) fn set_of(cells: impl IntoIterator<Item = usize>) -> CellMask {
    cells.into_iter().fold(0, |set: CellMask, cell: usize| set | 1 << cell)
}

#[inline(always)]
pub(super) fn contains(set: CellMask, cell: usize) -> bool {
    set >> cell & 1 == 1
}

#[inline(always)]
pub(super) fn count(set: CellMask) -> usize {
    set.count_ones() as usize
}

/// The lowest cell of a set that is not empty.
#[inline(always)]
pub(super) fn lowest(set: CellMask) -> usize {
    set.trailing_zeros() as usize
}

/// The cells of a set, ascending.
#[inline(always)]
pub(super) fn members(mut set: CellMask) -> impl Iterator<Item = usize> {
    (0..set.count_ones()).map(move |_: u32| {
        let cell = lowest(set);
        set &= set - 1;
        cell
    })
}

/// Where `symmetry` takes `set`.
pub(super) fn image(symmetry: &ByCell, set: CellMask) -> CellMask {
    set_of(members(set).map(|cell: usize| symmetry[cell].into()))
}

/// The ways to choose `k` of `n`, for both up to 64.
#[inline]
pub(super) fn binomial(n: usize, k: usize) -> u64 {
    static PASCAL: LazyLock<Vec<[u64; MOST_CELLS + 1]>> = LazyLock::new(|| {
        let mut rows = vec![[0; _]; MOST_CELLS + 1];
        rows.iter_mut().for_each(|row| row[0] = 1);
        for n in 1..=MOST_CELLS {
            (1..=n).for_each(|k: usize| rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k]);
        }
        rows
    });
    PASCAL[n][k]
}

/// The place of `set` among the [`subsets`] of its size: the combinatorial number system.
#[inline]
pub(super) fn subset_rank(set: CellMask) -> usize {
    members(set).zip(1..).map(|(cell, k): (usize, usize)| binomial(cell, k)).sum::<u64>() as usize
}

/// Every set of `size` cells on a board of `cells`, in numeric order (Gosper's hack).
pub(super) fn subsets(cells: usize, size: usize) -> impl Iterator<Item = CellMask> {
    let next = |&set: &CellMask| {
        // The lowest stretch of ones gives one bit to the place above it, and the rest to the
        // bottom.
        let carried = set.checked_add(1 << lowest(set))?;
        Some(carried | (set ^ carried) >> 2 >> lowest(set))
    };
    std::iter::successors(Some((1 << size) - 1), next).take(binomial(cells, size) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_reach_the_last_cell_of_the_widest_board() {
        assert_eq!(subsets(64, 2).last(), Some(0b11 << 62));
        assert!(subsets(9, 4).is_sorted() && subsets(9, 4).all(|set| count(set) == 4));
        assert!(subsets(64, 3).map(subset_rank).eq(0..41_664));
    }
}
