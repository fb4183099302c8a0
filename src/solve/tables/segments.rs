//! Where a placing of a pattern's tokens stands in its table, and where each slide takes it.
//!
//! A placing is the *set* of occupied cells and the *order* in which the labels stand on them. The
//! set cuts the free cells into regions. A lone blank cannot leave its region until one of the
//! pattern's tokens moves, so tables tell the regions apart, which makes them stronger. A table has
//! a *segment* for each set and region, with an entry for each order.
//!
//! The split pays twice. Which segments adjoin does not depend on the order, so a table is filled a
//! segment at a time. And a slide only takes one label out of the order and puts it back elsewhere,
//! a *reordering*. So the search never ranks a placing: it looks up the slide's [`SegmentStep`],
//! and then the new order.

use super::cell_mask::{CellMask, binomial, contains, count, members, subset_rank, subsets};
use super::label_orders::{order_count, reorderings};
use super::small_puzzle::SmallPuzzle;
use crate::host::Budget;
use crate::outcome::Stop;

/// A segment and a reordering: what a slide leads to, or where it comes from.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct SegmentStep(u32);

impl SegmentStep {
    const UNUSED: Self = Self(0);

    /// A group with several labels has at most 8 tokens, and so 64 reorderings.
    pub(crate) const REORDERING_BITS: u32 = 6;
    const MOST_SEGMENTS: u64 = 1 << (u32::BITS - Self::REORDERING_BITS);

    fn new(segment: u32, reordering: usize) -> Self {
        Self(segment << Self::REORDERING_BITS | reordering as u32)
    }

    #[inline(always)]
    pub(crate) fn segment(self) -> usize {
        (self.0 >> Self::REORDERING_BITS) as usize
    }

    #[inline(always)]
    pub(crate) fn reordering(self) -> usize {
        (self.0 & ((1 << Self::REORDERING_BITS) - 1)) as usize
    }
}

/// The index that all patterns with the same label counts share.
#[derive(Clone, Copy)]
pub(crate) struct SegmentIndex<'a> {
    pub orders: usize,
    /// By the rank of a set, and for one past the last: its first segment.
    pub first_segments: &'a [u32],
    /// By segment and edge: where a slide along it leads. It is unused if there is no such slide.
    pub steps: &'a [SegmentStep],
    /// By reordering and order: the new order.
    pub reorderings: &'a [u16],
}

impl SegmentIndex<'_> {
    pub(crate) fn segment_count(&self) -> usize {
        self.first_segments.last().map_or(0, |&segments: &u32| segments as usize)
    }

    /// The entries from one segment to the next: its orders, padded to whole words.
    pub(crate) fn segment_entries(&self) -> usize {
        self.orders.next_multiple_of(64)
    }

    /// The segment in which the tokens are on `occupied` and a blank is on `blank`.
    pub(crate) fn segment(&self, puzzle: &SmallPuzzle, occupied: CellMask, blank: usize) -> usize {
        let before = puzzle.regions(occupied).take_while(|&region| !contains(region, blank));
        self.first_segments[subset_rank(occupied)] as usize + before.count()
    }

    /// By order: what `reordering` makes of it.
    pub(crate) fn reordered(&self, reordering: usize) -> &[u16] {
        &self.reorderings[reordering * self.orders..][..self.orders]
    }
}

/// The arrays of an index, newly computed.
pub(crate) struct IndexArrays {
    orders: usize,
    first_segments: Vec<u32>,
    steps: Vec<SegmentStep>,
    reorderings: Vec<u16>,
}

/// For each segment, the slides that lead into it.
pub(crate) struct SegmentLinks {
    /// By segment, and for one past the last: where its links begin.
    starts: Vec<usize>,
    /// The segment that each slide leaves, and what it does to the order.
    links: Vec<SegmentStep>,
}

impl SegmentLinks {
    #[inline(always)]
    pub(crate) fn leading_to(&self, segment: usize) -> &[SegmentStep] {
        &self.links[self.starts[segment]..self.starts[segment + 1]]
    }
}

impl IndexArrays {
    /// The index for so many tokens of each label, and the links by which its tables are filled.
    pub(crate) fn new(
        puzzle: &SmallPuzzle,
        label_counts: &[usize],
        budget: &Budget,
    ) -> Result<(Self, SegmentLinks), Stop> {
        let (tokens, orders) = (label_counts.iter().sum(), order_count(label_counts));
        let numbering = SegmentNumbering::new(puzzle, tokens, budget)?;
        let edges = puzzle.edge_count();
        // All that change nothing are one, which keeps them in the cache.
        let reordering = |old, new| if old == new || orders == 1 { 0 } else { old * tokens + new };

        let mut steps = Vec::with_capacity(numbering.segment_count() * edges);
        let mut links = SegmentLinks { starts: vec![0], links: Vec::new() };
        for (rank, occupied) in subsets(puzzle.len(), tokens).enumerate() {
            budget.check_at(rank)?;
            for region in puzzle.regions(occupied) {
                let row = steps.len();
                steps.resize(row + edges, SegmentStep::UNUSED);
                for (old, from) in members(occupied).enumerate() {
                    let others = occupied ^ 1 << from;
                    for to in members(puzzle.neighbours(from) & region) {
                        let new = count(others & ((1 << to) - 1));
                        let next = numbering.segment(others | 1 << to, from);
                        steps[row + puzzle.edge(from, to)] =
                            SegmentStep::new(next, reordering(old, new));
                        // Every slide can be taken back.
                        links.links.push(SegmentStep::new(next, reordering(new, old)));
                    }
                }
                links.starts.push(links.links.len());
            }
        }
        let (first_segments, reorderings) = (numbering.first_segments, reorderings(label_counts));
        Ok((Self { orders, first_segments, steps, reorderings }, links))
    }

    pub(crate) fn index(&self) -> SegmentIndex<'_> {
        let Self { orders, first_segments, steps, reorderings } = self;
        SegmentIndex { orders: *orders, first_segments, steps, reorderings }
    }
}

/// Finds segments without working out their regions again.
struct SegmentNumbering {
    cells: usize,
    first_segments: Vec<u32>,
    /// By the rank of a set, and cell: the number of the cell's region.
    regions: Vec<u8>,
}

impl SegmentNumbering {
    fn new(puzzle: &SmallPuzzle, tokens: usize, budget: &Budget) -> Result<Self, Stop> {
        let (cells, sets) = (puzzle.len(), binomial(puzzle.len(), tokens));
        let fit = |segments: u64| {
            let needed = segments.saturating_mul((puzzle.edge_count() * size_of::<u32>()) as u64);
            if segments < SegmentStep::MOST_SEGMENTS {
                budget.fit(needed)
            } else {
                Err(Stop::Memory { needed })
            }
        };
        fit(sets)?;
        let (mut first_segments, mut regions) = (vec![0], vec![0; sets as usize * cells]);
        let mut segments: u32 = 0;
        for (occupied, numbers) in subsets(cells, tokens).zip(regions.chunks_mut(cells)) {
            budget.check_at(first_segments.len())?;
            for (number, region) in (0..).zip(puzzle.regions(occupied)) {
                members(region).for_each(|cell: usize| numbers[cell] = number);
                segments += 1;
            }
            first_segments.push(segments);
        }
        fit(segments.into())?;
        Ok(Self { cells, first_segments, regions })
    }

    fn segment_count(&self) -> usize {
        self.first_segments[self.first_segments.len() - 1] as usize
    }

    fn segment(&self, occupied: CellMask, blank: usize) -> u32 {
        let rank = subset_rank(occupied);
        self.first_segments[rank] + u32::from(self.regions[rank * self.cells + blank])
    }
}
