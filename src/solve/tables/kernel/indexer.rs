//! Where a placing of a pattern's tokens stands in its table.
//!
//! A placing is the *set* of occupied cells and the *order* in which the labels stand on them.
//! The set cuts the free cells into regions. A lone blank cannot leave its region until one of
//! the pattern's tokens moves, so tables tell the regions apart, which makes them stronger. A set
//! with one of its regions is a *block*, and a table has one entry for each block and order.
//!
//! The split pays twice. Which blocks adjoin does not depend on the order, so the builder works
//! on whole blocks. And a slide only takes one label out of the order and puts it back elsewhere,
//! so the search finds the new order with one lookup.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::solve::tables::small_puzzle::{Cells, Shape, members};

/// A set is ranked in pieces of at most this many cells, which keeps `ranks` in the cache.
const PIECE: usize = 13;

/// The bytes before the region numbers in a row of `regions`.
const FIRST_BLOCK: usize = size_of::<u32>();

/// The bytes of a row of `regions`, padded so that it seldom straddles two cache lines.
pub fn row_bytes(cells: usize) -> usize {
    (FIRST_BLOCK + cells).next_multiple_of(32)
}

/// The two parts of a block's number, not yet read.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub first: &'a [u8; FIRST_BLOCK],
    region: &'a u8,
}

impl Block<'_> {
    pub const NONE: Self = Self { first: &[0; FIRST_BLOCK], region: &0 };

    #[inline(always)]
    pub fn number(self) -> usize {
        u32::from_ne_bytes(*self.first) as usize + usize::from(*self.region)
    }
}

/// The index arithmetic shared by all patterns with the same numbers of each label.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    tokens: usize,
    orders: usize,
    piece: usize,
    stride: usize,
    /// By the cells of the first piece, and of the last: their share of where the set's row starts.
    ends: &'a [u32; 2 << PIECE],
    /// The same for each piece between, by the number of tokens on the earlier pieces.
    middles: &'a [u32],
    /// A row for each set: its first block, then the number of each cell's region.
    regions: &'a [u8],
    /// By old place, new place and order: the order once a token has changed places.
    shifts: &'a [u16],
}

/// The arrays that a [`Layout`] reads.
pub struct Arrays {
    pub ranks: Vec<u32>,
    pub regions: Vec<u8>,
    pub shifts: Vec<u16>,
}

impl Arrays {
    /// `counts` says how many tokens bear each label.
    pub fn new(shape: &Shape, counts: &[usize], budget: &Budget) -> Result<Self, Stop> {
        let tokens = counts.iter().sum();
        Ok(Self {
            ranks: ranks(shape.len(), tokens),
            regions: regions(shape, tokens, budget)?,
            shifts: shifts(counts),
        })
    }

    pub fn layout(&self, shape: &Shape, counts: &[usize]) -> Layout<'_> {
        Layout::new(shape, counts, &self.ranks, &self.regions, &self.shifts)
    }
}

impl<'a> Layout<'a> {
    pub fn new(
        shape: &Shape,
        counts: &[usize],
        ranks: &'a [u32],
        regions: &'a [u8],
        shifts: &'a [u16],
    ) -> Self {
        let (ends, middles) = ranks.split_first_chunk().expect("a set has two pieces or more");
        Self {
            tokens: counts.iter().sum(),
            orders: orders(counts),
            piece: pieces(shape.len()).1,
            stride: orders(counts).next_multiple_of(64),
            ends,
            middles,
            regions,
            shifts,
        }
    }

    pub fn tokens(&self) -> usize {
        self.tokens
    }

    pub fn orders(&self) -> usize {
        self.orders
    }

    /// The entries from one block to the next: its orders, padded to whole words.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The block in which `set` is occupied and a blank stands on `blank`.
    ///
    /// # Safety
    /// `set` must be as many cells of the board as the layout has tokens, and `blank` a cell.
    #[inline(always)]
    pub unsafe fn block(&self, set: Cells, blank: usize) -> Block<'a> {
        let piece_of = |cells: Cells| (cells & ((1 << self.piece) - 1)) as usize;
        // SAFETY: no piece is wider than `PIECE`, and the shares of such a set add up to its row.
        unsafe {
            let (mut row, mut rest) = (*self.ends.get_unchecked(piece_of(set)), set >> self.piece);
            let mut middles = self.middles;
            while !middles.is_empty() {
                let before = self.tokens - rest.count_ones() as usize;
                row += middles.get_unchecked((before << self.piece) + piece_of(rest));
                middles = middles.get_unchecked((self.tokens + 1) << self.piece..);
                rest >>= self.piece;
            }
            row += self.ends.get_unchecked((1 << PIECE) + rest as usize);
            let (first, regions) =
                self.regions.get_unchecked(row as usize..).split_first_chunk().unwrap_unchecked();
            Block { first, region: regions.get_unchecked(blank) }
        }
    }

    /// Names what happens to the order when the token on `from` moves to `to`.
    #[inline(always)]
    pub fn shift(&self, set: Cells, from: usize, to: usize) -> usize {
        let others = set & !(1 << from);
        let place = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
        place(from) * self.tokens + place(to)
    }

    /// What `shift` makes of `order`.
    ///
    /// # Safety
    /// Both must be this layout's.
    #[inline(always)]
    pub unsafe fn reorder(&self, shift: usize, order: u16) -> &'a u16 {
        // SAFETY: there is an entry for each shift and order.
        unsafe { self.shifts.get_unchecked(shift * self.orders + usize::from(order)) }
    }

    /// By order: what `shift` makes of it.
    pub fn shifted(&self, shift: usize) -> &'a [u16] {
        &self.shifts[shift * self.orders..][..self.orders]
    }
}

/// How many pieces a set is ranked in, and how many cells each covers.
fn pieces(cells: usize) -> (usize, usize) {
    let pieces = cells.div_ceil(PIECE).max(2);
    (pieces, cells.div_ceil(pieces))
}

/// The ways to choose `k` of `n`, for `n` up to 64.
pub fn choose(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |ways, i| ways * n.saturating_sub(i) as u128 / (i + 1) as u128) as u64
}

/// Every set of `tokens` cells, by rank, which is by numeric value.
pub fn sets(cells: usize, tokens: usize) -> impl Iterator<Item = Cells> {
    let next = |&set: &Cells| {
        let carried = set.checked_add(1 << set.trailing_zeros())?;
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << tokens) - 1), next).take(choose(cells, tokens) as usize)
}

/// The rank of cells c₁ < c₂ < … is C(c₁, 1) + C(c₂, 2) + …, which can be summed piece by piece.
fn ranks(cells: usize, tokens: usize) -> Vec<u32> {
    let (pieces, piece) = pieces(cells);
    // Terms that no real set uses may overflow, harmlessly.
    let term = |n, k| (choose(n, k) as u32).wrapping_mul(row_bytes(cells) as u32);
    let terms: Vec<Vec<u32>> =
        (0..cells).map(|n| (0..=tokens).map(|k| term(n, k)).collect()).collect();
    let share = |index: usize, before: usize, set: Cells| {
        let term = |(cell, place): (usize, usize)| terms.get(index * piece + cell)?.get(place);
        members(set)
            .zip(before + 1..)
            .filter_map(term)
            .fold(0u32, |sum, &term| sum.wrapping_add(term))
    };
    let mut ranks = vec![0; 2 << PIECE];
    for set in (0..1 << piece as Cells).filter(|set: &Cells| set.count_ones() as usize <= tokens) {
        ranks[set as usize] = share(0, 0, set);
        ranks[(1 << PIECE) + set as usize] =
            share(pieces - 1, tokens - set.count_ones() as usize, set);
    }
    for (index, before) in (1..pieces - 1).flat_map(|index| (0..=tokens).map(move |n| (index, n))) {
        ranks.extend((0..1 << piece).map(|set| share(index, before, set)));
    }
    ranks
}

fn regions(shape: &Shape, tokens: usize, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let row = row_bytes(shape.len());
    let mut rows = vec![0; choose(shape.len(), tokens) as usize * row];
    let mut blocks = 0u32;
    for (rank, (set, row)) in sets(shape.len(), tokens).zip(rows.chunks_mut(row)).enumerate() {
        if rank % 4096 == 0 {
            budget.check()?;
        }
        row[..FIRST_BLOCK].copy_from_slice(&blocks.to_ne_bytes());
        for (region, number) in shape.regions(set).zip(0..) {
            members(region).for_each(|cell| row[FIRST_BLOCK + cell] = number);
            blocks += 1;
        }
    }
    Ok(rows)
}

/// How many orders there are of labels that come `counts` times each.
pub fn orders(counts: &[usize]) -> usize {
    let mut tokens = 0;
    let ways = counts.iter().map(|&count| {
        tokens += count;
        choose(tokens, count) as usize
    });
    ways.product()
}

/// The rank of `labels` among their own rearrangements, in dictionary order.
pub fn order_of(labels: &[u8]) -> u16 {
    // From the back: `ways` counts the rearrangements of the tail, and those that begin with a
    // smaller label come first.
    let (mut rank, mut ways) = (0, 1);
    for start in (0..labels.len()).rev() {
        let tail = &labels[start..];
        let equal = tail.iter().filter(|&&label| label == tail[0]).count();
        let smaller = tail.iter().filter(|&&label| label < tail[0]).count();
        rank += ways * smaller / equal;
        ways = ways * tail.len() / equal;
    }
    rank as u16
}

/// Steps to the next rearrangement in dictionary order, if there is one.
fn advance(labels: &mut [u8]) {
    if let Some(rise) = labels.windows(2).rposition(|pair| pair[0] < pair[1]) {
        labels[rise + 1..].reverse();
        let larger = labels[rise + 1..].partition_point(|&label| label <= labels[rise]);
        labels.swap(rise, rise + 1 + larger);
    }
}

/// Moving a token by several places is a chain of swaps with its neighbour in the order.
fn shifts(counts: &[usize]) -> Vec<u16> {
    let repeated = |(label, &count)| std::iter::repeat_n(label, count);
    let mut labels: Vec<u8> = (0..).zip(counts).flat_map(repeated).collect();
    let (tokens, orders) = (labels.len(), orders(counts));
    let mut swapped = vec![Vec::with_capacity(orders); tokens - 1];
    for _ in 0..orders {
        for (place, swapped) in swapped.iter_mut().enumerate() {
            labels.swap(place, place + 1);
            swapped.push(order_of(&labels));
            labels.swap(place, place + 1);
        }
        advance(&mut labels);
    }
    let mut shifts = Vec::with_capacity(tokens * tokens * orders);
    for (old, new) in (0..tokens).flat_map(|old| (0..tokens).map(move |new| (old, new))) {
        let start = shifts.len();
        shifts.extend((0..orders).map(|order| order as u16));
        for place in (old..new).chain((new..old).rev()) {
            for order in &mut shifts[start..] {
                *order = swapped[place][usize::from(*order)];
            }
        }
    }
    shifts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_are_ranked_in_sequence_with_and_without_repeats() {
        for (mut labels, counts) in
            [(vec![0, 1, 2, 3, 4], &[1; 5][..]), (vec![0, 1, 1, 2, 2, 2], &[1, 2, 3])]
        {
            for order in 0..orders(counts) {
                assert_eq!(usize::from(order_of(&labels)), order);
                advance(&mut labels);
            }
            assert!(labels.iter().rev().is_sorted());
        }
    }

    #[test]
    fn sets_reach_the_last_cell_of_the_widest_board() {
        assert_eq!(sets(64, 2).last(), Some(0b11 << 62));
        assert!(sets(9, 4).is_sorted() && sets(9, 4).all(|set| set.count_ones() == 4));
    }
}
