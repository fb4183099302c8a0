//! Fills a pattern's table by breadth-first search from its goals.
//!
//! An entry is the fewest slides *of the pattern's own tokens* that bring them home when the
//! other tokens move for free. One slide changes that by at most 1, so a search can follow it
//! from its last two bits, and only those are kept. On a two-coloured board every slide flips the
//! lower bit, and the upper one is enough.
//!
//! The frontier is a list of orders for each of the table's [segments](super::segments). A segment gathers
//! its next list from the lists of the segments one slide away. So a thread writes only to its own
//! segments, and what it writes stays in the processor's cache.

use super::cell_mask::{lowest, members};
use super::plan::{Pattern, PatternGoal, TierPlan};
use super::segments::{SegmentIndex, SegmentLinks};
use super::small_puzzle::SmallPuzzle;
use crate::host::Budget;
use crate::host::cpu::with_best_instructions;
use crate::outcome::Stop;

/// About how many entries make a *slab*: the consecutive segments that a thread takes at a time.
const SLAB_ENTRIES: usize = 1 << 19;

/// A thread is worth starting for this many slabs.
const SLABS_PER_THREAD: usize = 4;

/// The placings at one depth that lie in one slab.
#[derive(Clone, Default)]
struct SlabFrontier {
    /// Where each segment's orders start, and the last one's end. Empty if there are no orders.
    starts: Vec<u32>,
    orders: Vec<u16>,
}

/// The share of the search's memory that belongs to one slab.
struct Slab<'a> {
    first_segment: usize,
    /// A bit for each entry.
    seen: &'a mut [u64],
    table: &'a mut [u32],
}

/// What a thread reuses from one slab to the next.
struct FillScratch {
    /// By order: 1 if the segment in hand has just reached it. A mark is a byte, since storing one
    /// does not wait for the store before it, as a bit would.
    marks: Box<[u8; 1 << u16::BITS]>,
    orders: Vec<u16>,
}

/// Fills the tables of the patterns that share one index.
pub(super) struct TableFiller<'a> {
    puzzle: &'a SmallPuzzle,
    index: SegmentIndex<'a>,
    links: &'a SegmentLinks,
    entry_bits: usize,
    /// The words that a segment takes, at one bit for each entry.
    segment_words: usize,
    /// A slab has 2 to this power segments.
    slab_bits: u32,
}

impl<'a> TableFiller<'a> {
    pub(super) fn new(
        plan: &'a TierPlan,
        index: SegmentIndex<'a>,
        links: &'a SegmentLinks,
    ) -> Self {
        let (puzzle, entry_bits) = (plan.puzzle(), plan.entry_bits());
        let segment_words = index.segment_entries() / 64;
        let slab_bits = (SLAB_ENTRIES / index.segment_entries()).ilog2();
        Self { puzzle, index, links, entry_bits, segment_words, slab_bits }
    }

    /// Returns the table. After each depth, `report` hears how many entries
    /// are filled and how many bytes the search holds.
    pub(super) fn fill(
        &self,
        pattern: &Pattern,
        threads: &dyn Fn() -> usize,
        budget: &Budget,
        report: impl Fn(u64, u64) -> Result<(), Stop>,
    ) -> Result<Vec<u32>, Stop> {
        let mut seen = vec![0; self.index.segment_count() * self.segment_words];
        let mut table = vec![0; seen.len() * self.table_words()];
        let fixed_bytes = size_of_val(&seen[..]) as u64 + size_of_val(&table[..]) as u64;
        let mut frontier = self.goal_frontier(pattern, &mut seen);
        let mut frontier_size: u64 = 1;
        let mut filled = 0;
        let mut depth = 0;
        while frontier_size > 0 {
            depth += 1;
            let threads = threads().min(frontier.len().div_ceil(SLABS_PER_THREAD));
            frontier = budget.rest().threads(threads).start().share(
                self.slabs(&mut seen, &mut table),
                || FillScratch { marks: Box::new([0; _]), orders: Vec::new() },
                |scratch: &mut FillScratch, slab: Slab| {
                    budget.check()?;
                    Ok(with_best_instructions(
                        #[inline(always)]
                        || self.advance(slab, &frontier, depth, scratch),
                    ))
                },
            )?;
            let last_size = frontier_size;
            frontier_size = frontier.iter().map(|slab| slab.orders.len() as u64).sum();
            filled += frontier_size;
            report(filled, fixed_bytes + (last_size + frontier_size) * size_of::<u16>() as u64)?;
        }
        Ok(table)
    }

    /// The words of the table that 64 entries take.
    fn table_words(&self) -> usize {
        2 * self.entry_bits
    }

    /// The frontier at depth 0, by slab. Marks the goals as seen; their entries are 0 already.
    fn goal_frontier(&self, pattern: &Pattern, seen: &mut [u64]) -> Vec<SlabFrontier> {
        let place_of = |goal: &PatternGoal| {
            (self.index.segment(self.puzzle, goal.occupied(), lowest(goal.region)), goal.order())
        };
        let mut places = Vec::from_iter(pattern.goals.iter().map(place_of));
        places.sort_unstable();

        let slab_segments = 1 << self.slab_bits;
        let slabs = self.index.segment_count().div_ceil(slab_segments);
        let mut frontier = vec![SlabFrontier::default(); slabs];
        for (segment, order) in places {
            seen[segment * self.segment_words + usize::from(order / 64)] |= 1 << (order % 64);
            let slab = &mut frontier[segment / slab_segments];
            slab.starts.resize(slab_segments + 1, 0);
            slab.starts[segment % slab_segments + 1..].iter_mut().for_each(|start| *start += 1);
            slab.orders.push(order);
        }
        frontier
    }

    fn slabs<'b>(
        &self,
        seen: &'b mut [u64],
        table: &'b mut [u32],
    ) -> impl Iterator<Item = Slab<'b>> {
        let words = self.segment_words << self.slab_bits;
        let slab = |(number, (seen, table)): (usize, (&'b mut [u64], &'b mut [u32]))| Slab {
            first_segment: number << self.slab_bits,
            seen,
            table,
        };
        seen.chunks_mut(words)
            .zip(table.chunks_mut(words * self.table_words()))
            .enumerate()
            .map(slab)
    }

    /// Enters the placings of `slab` that lie at `depth`, one slide beyond `frontier`, and returns
    /// them.
    #[inline(always)]
    fn advance(
        &self,
        slab: Slab,
        frontier: &[SlabFrontier],
        depth: u64,
        scratch: &mut FillScratch,
    ) -> SlabFrontier {
        let seen = slab.seen.chunks_mut(self.segment_words);
        let tables = slab.table.chunks_mut(self.segment_words * self.table_words());
        let mut starts = vec![0];
        scratch.orders.clear();
        for (segment, (seen, table)) in (slab.first_segment..).zip(seen.zip(tables)) {
            if self.mark_reached(segment, frontier, scratch) {
                self.enter_marked(seen, table, depth, scratch);
            }
            starts.push(scratch.orders.len() as u32);
        }
        if scratch.orders.is_empty() {
            return SlabFrontier::default();
        }
        SlabFrontier { starts, orders: scratch.orders.clone() }
    }

    /// Marks the orders of `segment` that are one slide from `frontier`, and says if any are.
    #[inline(always)]
    fn mark_reached(
        &self,
        segment: usize,
        frontier: &[SlabFrontier],
        scratch: &mut FillScratch,
    ) -> bool {
        let marks = &mut *scratch.marks;
        let mut any = false;
        for link in self.links.leading_to(segment) {
            let slab = &frontier[link.segment() >> self.slab_bits];
            let place = link.segment() & ((1 << self.slab_bits) - 1);
            if let Some(&[start, end]) = slab.starts.get(place..place + 2) {
                let reordered = self.index.reordered(link.reordering());
                let mut mark = |&order: &u16| marks[usize::from(reordered[usize::from(order)])] = 1;
                // Half of a build is spent here. One at a time, the loop is so short that where its
                // code happens to lie changes the whole by a fifth.
                let (fours, rest) = slab.orders[start as usize..end as usize].as_chunks::<4>();
                fours.iter().for_each(|four: &[u16; 4]| four.iter().for_each(&mut mark));
                rest.iter().for_each(mark);
                any |= start < end;
            }
        }
        any
    }

    /// Enters and lists the marked orders of a segment that were not seen before. Clears all marks.
    #[inline(always)]
    fn enter_marked(
        &self,
        seen: &mut [u64],
        table: &mut [u32],
        depth: u64,
        scratch: &mut FillScratch,
    ) {
        let words = seen.iter_mut().zip(table.chunks_exact_mut(self.table_words()));
        let (marks, _) = scratch.marks.as_chunks_mut();
        for (word, ((seen, entries), marks)) in words.zip(marks).enumerate() {
            let fresh = bytes_to_bits(marks) & !*seen;
            marks.fill(0);
            *seen |= fresh;
            if let [low, high] = entries {
                let codes = fresh * (depth / 2 % 2);
                (*low, *high) = (*low | codes as u32, *high | (codes >> 32) as u32);
            } else {
                for (quarter, entries) in entries.iter_mut().enumerate() {
                    *entries |= spread_bits((fresh >> (16 * quarter)) as u16) * (depth % 4) as u32;
                }
            }
            scratch.orders.extend(members(fresh).map(|bit: usize| (64 * word + bit) as u16));
        }
    }
}

/// Gathers 64 bytes, each 0 or 1, into the bits of a word.
#[inline(always)]
fn bytes_to_bits(bytes: &[u8; 64]) -> u64 {
    /// Multiplying by this adds the lowest bit of byte N into bit N of the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, _) = bytes.as_chunks();
    eights.iter().rev().fold(0, |word: u64, &eight: &[u8; 8]| {
        word << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
    })
}

/// Moves each bit to twice its place, as for a Morton code.
#[inline(always)]
fn spread_bits(bits: u16) -> u32 {
    let mut bits = u32::from(bits);
    for width in [8, 4, 2, 1] {
        // Ones and zeros take turns, `width` at a time.
        let mask = u32::MAX / ((1 << width) + 1);
        bits = (bits | bits << width) & mask;
    }
    bits
}
