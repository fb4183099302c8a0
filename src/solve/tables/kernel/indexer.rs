//! Where a placing of a pattern's tokens stands in its table: a perfect hash.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::solve::tables::cell_mask::{CellMask, binomial, count, members, subsets};
use crate::solve::tables::label_orders::{order_count, reorderings};
use crate::solve::tables::small_puzzle::SmallPuzzle;

/// A set is ranked in pieces of at most this many cells, which keeps the shares in the cache.
pub(super) const PIECE_CELLS: usize = 13;

/// The bytes of the first segment's number, which begins each region row.
const ROW_HEAD: usize = size_of::<u32>();

/// The bytes of a region row, padded so that it seldom straddles two cache lines.
pub fn region_row_bytes(cells: usize) -> usize {
    (ROW_HEAD + cells).next_multiple_of(32)
}

/// The sizes of the index that all patterns with the same label counts share.
#[derive(Clone, Copy)]
pub(super) struct IndexSizes {
    cells: usize,
    tokens: usize,
    orders: usize,
    /// How many pieces a set is ranked in, and how many cells each covers.
    pieces: usize,
    piece_cells: usize,
}

impl IndexSizes {
    pub(super) fn new(puzzle: &SmallPuzzle, label_counts: &[usize]) -> Self {
        let cells = puzzle.len();
        let tokens = label_counts.iter().sum();
        let pieces = cells.div_ceil(PIECE_CELLS).max(2);
        let orders = order_count(label_counts);
        Self { cells, tokens, orders, pieces, piece_cells: cells.div_ceil(pieces) }
    }

    /// The entries from one segment to the next: its orders, padded to whole words.
    pub(super) fn segment_entries(&self) -> usize {
        self.orders.next_multiple_of(64)
    }

    /// How many segments a table has, if `slices` are fit to index it. They are fit if:
    ///
    /// - the row shares are exactly those of these sizes;
    /// - there is a region row for each set, and the rows number the segments without a gap;
    /// - there is an order, and a valid one, for each reordering and order.
    pub(super) fn check(&self, slices: IndexSlices) -> Option<u64> {
        let IndexSlices { row_shares, region_rows, reorderings } = slices;
        let row_bytes = region_row_bytes(self.cells);
        // A row's offset is summed in 32 bits.
        let rows_length = u64::from(u32::try_from(region_rows.len()).ok()?);
        let greatest_order = reorderings.iter().copied().fold(0, u16::max);
        let are_fit = binomial(self.cells, self.tokens).checked_mul(row_bytes as u64)?
            == rows_length
            && reorderings.len() == self.tokens * self.tokens * self.orders
            && usize::from(greatest_order) < self.orders
            && row_shares == self.row_shares();
        if !are_fit {
            return None;
        }
        let mut segments = 0;
        for row in region_rows.chunks_exact(row_bytes) {
            let (&first_segment, regions) = row.split_first_chunk()?;
            if u64::from(u32::from_ne_bytes(first_segment)) != segments {
                return None;
            }
            segments += 1 + u64::from(regions.iter().copied().fold(0, u8::max));
        }
        Some(segments)
    }

    /// The shares of the first piece, of the last, and then of each piece between.
    ///
    /// The rank of cells c₁ < c₂ < … is C(c₁, 1) + C(c₂, 2) + … (the combinatorial number system).
    /// A piece's terms depend only on its own cells and on how many tokens come before it.
    fn row_shares(&self) -> Vec<u32> {
        let Self { cells, tokens, pieces, piece_cells, .. } = *self;
        // Terms that no real set uses may overflow, harmlessly.
        let row_bytes = region_row_bytes(cells) as u32;
        let terms_of = |cell: usize| {
            (0..=tokens)
                .map(|k: usize| (binomial(cell, k) as u32).wrapping_mul(row_bytes))
                .collect()
        };
        let terms: Vec<Vec<u32>> = (0..cells).map(terms_of).collect();
        let share = |piece: usize, tokens_before: usize, set: CellMask| {
            let term = |(cell, k): (usize, usize)| terms.get(piece * piece_cells + cell)?.get(k);
            members(set)
                .zip(tokens_before + 1..)
                .filter_map(term)
                .copied()
                .fold(0, u32::wrapping_add)
        };

        let sets_of_piece = 0..1 << piece_cells;
        let mut shares = vec![0; 2 << PIECE_CELLS];
        for set in sets_of_piece.clone().filter(|&set: &CellMask| count(set) <= tokens) {
            shares[set as usize] = share(0, 0, set);
            shares[(1 << PIECE_CELLS) + set as usize] = share(pieces - 1, tokens - count(set), set);
        }
        for piece in 1..pieces - 1 {
            for before in 0..=tokens {
                shares.extend(sets_of_piece.clone().map(|set: CellMask| share(piece, before, set)));
            }
        }
        shares
    }
}

/// The arrays of an index, from anywhere.
#[derive(Clone, Copy)]
pub(super) struct IndexSlices<'a> {
    /// What each piece of a set adds to the offset of the set's region row.
    pub(super) row_shares: &'a [u32],
    /// A row for each set, by rank: the number of its first segment, then that of each cell's
    /// region.
    pub(super) region_rows: &'a [u8],
    /// By old place, new place and order: the order once a token has changed places.
    pub(super) reorderings: &'a [u16],
}

/// The arrays of an index, newly computed.
pub struct IndexArrays {
    sizes: IndexSizes,
    row_shares: Vec<u32>,
    region_rows: Vec<u8>,
    reorderings: Vec<u16>,
}

impl IndexArrays {
    pub fn new(
        puzzle: &SmallPuzzle,
        label_counts: &[usize],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let sizes = IndexSizes::new(puzzle, label_counts);
        Ok(Self {
            sizes,
            row_shares: sizes.row_shares(),
            region_rows: region_rows(puzzle, sizes.tokens, budget)?,
            reorderings: reorderings(label_counts),
        })
    }

    pub fn indexer(&self) -> Indexer<'_> {
        // SAFETY: `new` has made the arrays just as the check wants them.
        unsafe { Indexer::new(self.sizes, self.slices()) }
    }

    pub(super) fn slices(&self) -> IndexSlices<'_> {
        let Self { row_shares, region_rows, reorderings, .. } = self;
        IndexSlices { row_shares, region_rows, reorderings }
    }
}

fn region_rows(puzzle: &SmallPuzzle, tokens: usize, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let row_bytes = region_row_bytes(puzzle.len());
    let needed = binomial(puzzle.len(), tokens).saturating_mul(row_bytes as u64);
    let length = u32::try_from(needed).or(Err(Stop::Memory { needed }))?;
    let mut rows = vec![0; length as usize];
    let mut segments: u32 = 0;
    let sets = subsets(puzzle.len(), tokens);
    for (rank, (occupied, row)) in sets.zip(rows.chunks_mut(row_bytes)).enumerate() {
        budget.check_at(rank)?;
        row[..ROW_HEAD].copy_from_slice(&segments.to_ne_bytes());
        for (number, region) in (0..).zip(puzzle.regions(occupied)) {
            members(region).for_each(|cell: usize| row[ROW_HEAD + cell] = number);
            segments += 1;
        }
    }
    Ok(rows)
}

/// The two terms of a segment's number, not yet read from memory.
#[derive(Clone, Copy)]
pub(super) struct PendingSegment<'a> {
    pub(super) first_of_set: &'a [u8; ROW_HEAD],
    region: &'a u8,
}

impl PendingSegment<'_> {
    pub(super) const ZERO: Self = Self { first_of_set: &[0; ROW_HEAD], region: &0 };

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        u32::from_ne_bytes(*self.first_of_set) as usize + usize::from(*self.region)
    }
}

/// Finds placings in the tables of all patterns with the same label counts.
///
/// A placing is the *set* of occupied cells and the *order* in which the labels stand on them.
/// The set cuts the free cells into regions. A lone blank cannot leave its region until one of
/// the pattern's tokens moves, so tables tell the regions apart, which makes them stronger. A table
/// has a *segment* for each set and region, with an entry for each order.
///
/// The split pays twice. Which segments adjoin does not depend on the order, so a table is filled
/// a segment at a time. And a slide only takes one label out of the order and puts it back
/// elsewhere, a *reordering*, so the search finds the new order with one lookup.
#[derive(Clone, Copy)]
pub struct Indexer<'a> {
    sizes: IndexSizes,
    /// The row shares of the first piece and of the last, by their cells.
    end_shares: &'a [u32; 2 << PIECE_CELLS],
    /// Those of each piece between, by the number of tokens before it and by its cells.
    middle_shares: &'a [u32],
    region_rows: &'a [u8],
    reorderings: &'a [u16],
}

impl<'a> Indexer<'a> {
    /// # Safety
    /// `slices` must be such as pass [`IndexSizes::check`] with these `sizes`.
    pub(super) unsafe fn new(sizes: IndexSizes, slices: IndexSlices<'a>) -> Self {
        let IndexSlices { row_shares, region_rows, reorderings } = slices;
        let (end_shares, middle_shares) =
            row_shares.split_first_chunk().expect("a set has two pieces or more");
        Self { sizes, end_shares, middle_shares, region_rows, reorderings }
    }

    pub fn token_count(&self) -> usize {
        self.sizes.tokens
    }

    pub fn order_count(&self) -> usize {
        self.sizes.orders
    }

    /// The entries from one segment to the next, a multiple of 64.
    pub fn segment_entries(&self) -> usize {
        self.sizes.segment_entries()
    }

    /// The segment in which the tokens are on `occupied` and a blank is on `blank`.
    #[inline]
    pub fn segment(&self, occupied: CellMask, blank: usize) -> usize {
        let IndexSizes { cells, tokens, .. } = self.sizes;
        assert!(count(occupied) == tokens && occupied >> (cells - 1) <= 1 && blank < cells);
        // SAFETY: its conditions have just been checked.
        unsafe { self.pending_segment(occupied, blank) }.number()
    }

    /// The number of the reordering that the token on `from` makes by moving to `to`.
    #[inline(always)]
    pub fn reordering(&self, occupied: CellMask, from: usize, to: usize) -> usize {
        let others = occupied & !(1 << from);
        let place = |cell: usize| count(others & ((1 << cell) - 1));
        place(from) * self.sizes.tokens + place(to)
    }

    /// By order: what `reordering` makes of it.
    pub fn reordered(&self, reordering: usize) -> &'a [u16] {
        &self.reorderings[reordering * self.sizes.orders..][..self.sizes.orders]
    }

    /// [`Self::segment`], unchecked and unread.
    ///
    /// # Safety
    /// `occupied` must be as many cells of the board as there are tokens, and `blank` a cell.
    #[inline(always)]
    pub(super) unsafe fn pending_segment(
        &self,
        occupied: CellMask,
        blank: usize,
    ) -> PendingSegment<'a> {
        let IndexSizes { tokens, piece_cells, .. } = self.sizes;
        let lowest_piece = |set: CellMask| (set & ((1 << piece_cells) - 1)) as usize;
        // SAFETY: the pieces cover the board and none is wider than `PIECE_CELLS`, and each middle
        // one has shares for any number of tokens before it. The shares are the true ones, so they
        // add up to the offset of this set's row. That row exists, and has a byte for each cell.
        unsafe {
            let mut offset = *self.end_shares.get_unchecked(lowest_piece(occupied));
            let mut rest = occupied >> piece_cells;
            let mut shares = self.middle_shares;
            while !shares.is_empty() {
                let tokens_before = tokens - count(rest);
                offset += shares.get_unchecked((tokens_before << piece_cells) + lowest_piece(rest));
                shares = shares.get_unchecked((tokens + 1) << piece_cells..);
                rest >>= piece_cells;
            }
            offset += self.end_shares.get_unchecked((1 << PIECE_CELLS) + rest as usize);
            let row = self.region_rows.get_unchecked(offset as usize..);
            let (first_of_set, regions) = row.split_first_chunk().unwrap_unchecked();
            PendingSegment { first_of_set, region: regions.get_unchecked(blank) }
        }
    }

    /// What `reordering` makes of `order`, unchecked and unread. It is again a valid order.
    ///
    /// # Safety
    /// `reordering` must be that of a move of one of the tokens, and `order` a valid order.
    #[inline(always)]
    pub(super) unsafe fn pending_order(&self, reordering: usize, order: u16) -> &'a u16 {
        // SAFETY: there is an entry for each reordering and order.
        unsafe {
            self.reorderings.get_unchecked(reordering * self.sizes.orders + usize::from(order))
        }
    }
}
