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

use super::shape::{Cells, Shape, members};
use crate::limits::{Stop, Watch};

/// A set is ranked in pieces of at most this many cells, which keeps `ranks` in the cache.
const PIECE: usize = 13;

/// The bytes before the region numbers in a row of `regions`.
const FIRST_BLOCK: usize = size_of::<u32>();

/// The index arithmetic shared by all patterns with the same numbers of each label.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    tokens: usize,
    orders: usize,
    pieces: usize,
    piece: usize,
    row: usize,
    /// By piece, tokens on the earlier pieces, and the piece's cells: its share of the set's rank.
    ranks: &'a [u32],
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
    pub fn new(shape: &Shape, counts: &[usize], watch: &Watch) -> Result<Self, Stop> {
        let tokens = counts.iter().sum();
        Ok(Self {
            ranks: ranks(shape.len(), tokens),
            regions: regions(shape, tokens, watch)?,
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
        let (pieces, piece) = pieces(shape.len());
        Self {
            tokens: counts.iter().sum(),
            orders: orders(counts),
            pieces,
            piece,
            row: FIRST_BLOCK + shape.len(),
            ranks,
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

    /// How many words hold a bit for each order.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.orders.div_ceil(64)
    }

    /// The block in which `set` is occupied and a blank stands on `blank`.
    #[inline(always)]
    pub fn block(&self, set: Cells, blank: usize) -> usize {
        let (mut rank, mut rest, mut before) = (0, set, 0);
        for piece in 0..self.pieces {
            let cells = rest as usize & ((1 << self.piece) - 1);
            rank += self.ranks[((piece * (self.tokens + 1) + before) << self.piece) + cells];
            before += cells.count_ones() as usize;
            rest >>= self.piece;
        }
        let row = &self.regions[rank as usize * self.row..][..self.row];
        let (first, regions) = row.split_first_chunk().expect("a row has a first block");
        u32::from_ne_bytes(*first) as usize + usize::from(regions[blank])
    }

    /// Names what happens to the order when the token on `from` moves to `to`.
    #[inline(always)]
    pub fn shift(&self, set: Cells, from: usize, to: usize) -> usize {
        let others = set & !(1 << from);
        let place = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
        place(from) * self.tokens + place(to)
    }

    /// By order: what `shift` makes of it.
    #[inline(always)]
    pub fn shifted(&self, shift: usize) -> &'a [u16] {
        &self.shifts[shift * self.orders..][..self.orders]
    }
}

/// How many pieces a set is ranked in, and how many cells each covers.
fn pieces(cells: usize) -> (usize, usize) {
    let pieces = cells.div_ceil(PIECE);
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
    let mut ranks = Vec::with_capacity((pieces * (tokens + 1)) << piece);
    for first in (0..pieces).map(|index| index * piece) {
        for before in 0..=tokens {
            let start = ranks.len();
            ranks.push(0u32);
            for cell in 0..piece {
                // Terms that no real set uses may overflow, harmlessly.
                let term = |lower| choose((first + cell).min(cells), before + lower + 1) as u32;
                let terms: Vec<u32> = (0..=cell).map(term).collect();
                for lower in 0..1usize << cell {
                    let term = terms[lower.count_ones() as usize];
                    ranks.push(ranks[start + lower].wrapping_add(term));
                }
            }
        }
    }
    ranks
}

fn regions(shape: &Shape, tokens: usize, watch: &Watch) -> Result<Vec<u8>, Stop> {
    let row = FIRST_BLOCK + shape.len();
    let mut rows = vec![0; choose(shape.len(), tokens) as usize * row];
    let mut blocks = 0u32;
    for (rank, (set, row)) in sets(shape.len(), tokens).zip(rows.chunks_mut(row)).enumerate() {
        if rank % 4096 == 0 {
            watch.check()?;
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
