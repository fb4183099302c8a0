//! Fills a pattern's table by breadth-first search from its goal.
//!
//! An entry is the fewest slides *of the pattern's own tokens* that bring them home when the
//! other tokens move for free. One slide changes that by at most 1, so the search can follow it
//! from its last two bits, and only those are kept. On a two-coloured board every slide flips the
//! lower bit, and the upper one is enough.
//!
//! Each level is a list of orders for each block. A block gathers its next list from the lists of
//! its neighbours, so threads write only to their own blocks and nothing leaves the cache.

use std::sync::Mutex;

use super::small_puzzle::{Shape, members};
use crate::host::Budget;
use crate::host::threads::together;
use crate::outcome::Stop;
use crate::solve::tables::kernel::indexer::{Layout, sets};

/// About how many entries a thread takes at a time.
const SLAB_ENTRIES: usize = 1 << 19;

/// For each block, the blocks one slide away.
pub struct Links {
    starts: Vec<usize>,
    links: Vec<Link>,
}

struct Link {
    block: u32,
    /// What the slide from that block into this one does to the order.
    shift: u32,
}

impl Links {
    pub fn new(shape: &Shape, layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        let (mut starts, mut links) = (vec![0], Vec::new());
        for (rank, set) in sets(shape.len(), layout.tokens()).enumerate() {
            if rank % 4096 == 0 {
                budget.check()?;
            }
            for region in shape.regions(set) {
                for from in members(set) {
                    for to in members(shape.near(from) & region) {
                        let moved = set ^ 1 << from ^ 1 << to;
                        links.push(Link {
                            // SAFETY: the token has moved to a free cell of the board.
                            block: unsafe { layout.block(moved, from) }.number() as u32,
                            shift: layout.shift(moved, to, from) as u32,
                        });
                    }
                }
                starts.push(links.len());
            }
        }
        Ok(Self { starts, links })
    }

    pub fn blocks(&self) -> usize {
        self.starts.len() - 1
    }

    fn of(&self, block: usize) -> &[Link] {
        &self.links[self.starts[block]..self.starts[block + 1]]
    }
}

/// The part of a level that lies in a run of blocks.
#[derive(Clone, Default)]
struct Slab {
    /// Where each block's orders start, and the last one's end. Empty if there are no orders.
    starts: Vec<u32>,
    orders: Vec<u16>,
}

/// What one level of the search reads.
struct Level<'a> {
    layout: &'a Layout<'a>,
    links: &'a Links,
    entry_bits: usize,
    /// A slab covers 2 to this power blocks.
    slab_bits: u32,
    last: &'a [Slab],
    depth: u64,
}

/// Returns the table, with `entry_bits` bits for each block and order.
/// `report` hears how many entries are filled and how many bytes the search holds.
pub fn fill(
    layout: &Layout,
    links: &Links,
    entry_bits: usize,
    (goal_block, goal_order): (usize, u16),
    threads: &dyn Fn() -> usize,
    budget: &Budget,
    report: impl Fn(usize, usize) -> Result<(), Stop>,
) -> Result<Vec<u64>, Stop> {
    let words = layout.stride() / 64;
    let slab_bits = (SLAB_ENTRIES / (64 * words)).ilog2();
    let slab_blocks = 1 << slab_bits;
    let mut seen = vec![0u64; links.blocks() * words];
    let mut table = vec![0u64; seen.len() * entry_bits];
    let mut last = vec![Slab::default(); links.blocks().div_ceil(slab_blocks)];

    seen[goal_block * words + usize::from(goal_order / 64)] = 1 << (goal_order % 64);
    let after_goal = |block| u32::from(block > goal_block % slab_blocks);
    last[goal_block / slab_blocks] =
        Slab { starts: (0..=slab_blocks).map(after_goal).collect(), orders: vec![goal_order] };

    let (mut depth, mut filled, mut width) = (0, 0, 1);
    while width > 0 {
        depth += 1;
        let level = Level { layout, links, entry_bits, slab_bits, last: &last, depth };
        let mut next = vec![Slab::default(); last.len()];
        let seen_slabs = seen.chunks_mut(slab_blocks * words);
        let table_slabs = table.chunks_mut(slab_blocks * words * entry_bits);
        let jobs = Mutex::new(seen_slabs.zip(table_slabs).zip(&mut next).enumerate());
        together(threads().min(last.len().div_ceil(4)), || {
            let (mut marks, mut orders) = (Box::new([0; 1 << 16]), Vec::new());
            let job = || jobs.lock().ok()?.next();
            while let Some((slab, ((seen, table), next))) = job() {
                budget.check()?;
                *next = level.slab(slab, seen, table, &mut marks, &mut orders);
            }
            Ok(())
        })?;
        let before = width;
        width = next.iter().map(|slab| slab.orders.len()).sum();
        filled += width;
        report(filled, 8 * (seen.len() + table.len()) + 2 * (before + width))?;
        last = next;
    }
    Ok(table)
}

impl Level<'_> {
    /// Finds this level's orders in one slab. `marks` is all zero before and after.
    fn slab(
        &self,
        slab: usize,
        seen: &mut [u64],
        table: &mut [u64],
        marks: &mut [u8; 1 << 16],
        orders: &mut Vec<u16>,
    ) -> Slab {
        let words = self.layout.stride() / 64;
        let blocks = seen.chunks_mut(words).zip(table.chunks_mut(words * self.entry_bits));
        let mut starts = vec![0];
        orders.clear();
        for (block, (seen, table)) in (slab << self.slab_bits..).zip(blocks) {
            if self.gather(block, marks) {
                self.admit(marks, seen, table, orders);
            }
            starts.push(orders.len() as u32);
        }
        if orders.is_empty() {
            return Slab::default();
        }
        Slab { starts, orders: orders.clone() }
    }

    /// Marks the orders of `block` that are one slide from the last level, and says if any are.
    /// A mark is a byte, since storing one does not wait for the store before it, as a bit would.
    fn gather(&self, block: usize, marks: &mut [u8; 1 << 16]) -> bool {
        let mut any = false;
        for link in self.links.of(block) {
            let slab = &self.last[link.block as usize >> self.slab_bits];
            let within = link.block as usize & ((1 << self.slab_bits) - 1);
            if let Some(&[start, end]) = slab.starts.get(within..within + 2) {
                let shifted = self.layout.shifted(link.shift as usize);
                for &order in &slab.orders[start as usize..end as usize] {
                    marks[usize::from(shifted[usize::from(order)])] = 1;
                }
                any |= start < end;
            }
        }
        any
    }

    /// Clears the marks, and enters and lists those not seen before.
    fn admit(&self, marks: &mut [u8], seen: &mut [u64], table: &mut [u64], orders: &mut Vec<u16>) {
        let words = seen.iter_mut().zip(table.chunks_exact_mut(self.entry_bits));
        for (word, ((seen, entries), marks)) in words.zip(marks.as_chunks_mut().0).enumerate() {
            let fresh = pack(marks) & !*seen;
            marks.fill(0);
            *seen |= fresh;
            match entries {
                [entries] => *entries |= (fresh * (self.depth / 2 % 2)).to_le(),
                _ => {
                    entries[0] |= (spread(fresh as u32) * (self.depth % 4)).to_le();
                    entries[1] |= (spread((fresh >> 32) as u32) * (self.depth % 4)).to_le();
                }
            }
            orders.extend(members(fresh).map(|bit| (64 * word + bit) as u16));
        }
    }
}

/// Gathers 64 bytes, each 0 or 1, into the bits of a word.
fn pack(marks: &[u8; 64]) -> u64 {
    let eights = marks.as_chunks().0.iter().rev();
    eights.fold(0, |word, &eight| {
        word << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// Moves each bit to twice its place.
fn spread(bits: u32) -> u64 {
    [16, 8, 4, 2, 1]
        .iter()
        .fold(bits.into(), |bits, by| (bits | bits << by) & (u64::MAX / ((1 << by) + 1)))
}
