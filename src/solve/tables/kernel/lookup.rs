//! Follows one group's entry from slide to slide.
//!
//! That takes three stages, each of which prefetches what the next will read:
//! [`GroupLookup::slide`] finds the new segment and order, [`PendingEntry::locate`] finds the
//! entry, and [`EntryDecoder::change`] reads it.

use super::Tables;
use super::indexer::{Indexer, PendingSegment};
use crate::host::cpu::prefetch;
use crate::solve::tables::cell_mask::{ByCell, CellMask};
use crate::solve::tables::plan::TokenGroup;

/// Where a group's tokens stand, as its pattern sees them, and the entry for that.
///
/// A placing is *valid* for a group if `occupied` is as many cells of the board as the group has
/// tokens, and `order` is one of the group's orders.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Placing {
    pub(super) occupied: CellMask,
    pub(super) order: u16,
    pub(super) entry: u16,
}

/// How one group reads its table.
pub(super) struct GroupLookup<'a> {
    /// The group's number in the plan.
    pub(super) group: usize,
    symmetry: ByCell,
    indexer: Indexer<'a>,
    table: PackedEntries<'a>,
}

struct PackedEntries<'a> {
    bytes: &'a [u8],
    entry_bits: usize,
    segment_bytes: usize,
}

impl<'a> GroupLookup<'a> {
    /// One for each group.
    pub(super) fn all(tables: &'a Tables) -> Vec<Self> {
        let entry_bits = tables.plan().entry_bits();
        let lookup = |(number, group): (usize, &TokenGroup)| {
            let indexer = tables.indexer(group.pattern);
            let segment_bytes = indexer.segment_entries() * entry_bits / 8;
            let table =
                PackedEntries { bytes: tables.entries(group.pattern), entry_bits, segment_bytes };
            Self { group: number, symmetry: group.symmetry, indexer, table }
        };
        tables.plan().groups().iter().enumerate().map(lookup).collect()
    }

    /// The bits that the table keeps for a placing, with a blank on `blank`.
    pub(super) fn code(&self, placing: Placing, blank: usize) -> u16 {
        let segment = self.indexer.segment(placing.occupied, blank);
        self.table.locate(segment, placing.order).code() as u16
    }

    /// Slides the token on `from` to `to`. Returns the cells that are then occupied.
    ///
    /// # Safety
    /// `placing` must be valid for this group. `from` and `to` must be cells of the board, which
    /// the group's symmetry takes to one that is occupied and one that is not.
    #[inline(always)]
    pub(super) unsafe fn slide(
        &'a self,
        placing: &Placing,
        from: u8,
        to: u8,
    ) -> (CellMask, PendingEntry<'a>) {
        // SAFETY: the symmetry has an image for each cell, which is again a cell.
        unsafe {
            let image = |cell: u8| usize::from(*self.symmetry.get_unchecked(usize::from(cell)));
            self.slide_in_pattern(placing, image(from), image(to))
        }
    }

    /// [`Self::slide`], with the cells as the pattern sees them.
    ///
    /// # Safety
    /// `placing` must be valid for this group, `from` occupied, and `to` a free cell of the board.
    #[inline(always)]
    pub(super) unsafe fn slide_in_pattern(
        &'a self,
        placing: &Placing,
        from: usize,
        to: usize,
    ) -> (CellMask, PendingEntry<'a>) {
        let occupied = placing.occupied & !(1 << from) | 1 << to;
        let reordering = self.indexer.reordering(placing.occupied, from, to);
        // SAFETY: as many cells of the board are occupied as before, and `from` is a cell.
        let segment = unsafe { self.indexer.pending_segment(occupied, from) };
        // SAFETY: one of the tokens has moved, and the order is valid.
        let order = unsafe { self.indexer.pending_order(reordering, placing.order) };
        prefetch(segment.first_of_set);
        prefetch(order);
        (occupied, PendingEntry { table: &self.table, segment, order })
    }
}

impl<'a> PackedEntries<'a> {
    #[inline(always)]
    fn locate(&self, segment: usize, order: u16) -> LocatedEntry<'a> {
        // Only the offset within the segment is counted in bits: a table may have 2^32 or more.
        let bit = usize::from(order) * self.entry_bits;
        LocatedEntry { byte: &self.bytes[segment * self.segment_bytes + bit / 8], bit: bit as u8 }
    }
}

/// An entry whose segment and order are on their way from memory.
#[derive(Clone, Copy)]
pub(super) struct PendingEntry<'a> {
    table: &'a PackedEntries<'a>,
    segment: PendingSegment<'a>,
    order: &'a u16,
}

impl<'a> PendingEntry<'a> {
    pub(super) const UNUSED: Self = Self {
        table: &PackedEntries { bytes: &[0], entry_bits: 0, segment_bytes: 0 },
        segment: PendingSegment::ZERO,
        order: &0,
    };

    /// Returns the order, and prefetches the entry.
    #[inline(always)]
    pub(super) fn locate(&self) -> (u16, LocatedEntry<'a>) {
        let entry = self.table.locate(self.segment.number(), *self.order);
        prefetch(entry.byte);
        (*self.order, entry)
    }
}

/// An entry that is itself on its way from memory.
#[derive(Clone, Copy)]
pub(super) struct LocatedEntry<'a> {
    byte: &'a u8,
    /// Its place in the byte, modulo 8.
    bit: u8,
}

impl LocatedEntry<'_> {
    pub(super) const UNUSED: Self = Self { byte: &0, bit: 0 };

    /// The bits that the table keeps. If it keeps one, the next entry's bit comes above it.
    #[inline(always)]
    fn code(self) -> usize {
        usize::from(self.byte >> (self.bit % 8) & 3)
    }
}

/// By an entry's last two bits, and the code of an entry one slide away: their difference.
#[derive(Clone, Copy)]
pub(super) struct EntryDecoder([[i8; 4]; 4]);

impl EntryDecoder {
    pub(super) fn new(entry_bits: usize) -> Self {
        let change = |before: usize, code: usize| {
            let flipped_parity = !before & 1;
            let after = if entry_bits == 1 { code << 1 | flipped_parity } else { code };
            // The difference modulo 4, between -1 and 2.
            ((after + 5 - before) % 4) as i8 - 1
        };
        let row = |before: usize| std::array::from_fn(|code: usize| change(before, code));
        Self(std::array::from_fn(row))
    }

    /// -1, 0 or 1, unless the table is damaged.
    #[inline(always)]
    pub(super) fn change(&self, before: u16, after: LocatedEntry) -> i8 {
        self.0[usize::from(before % 4)][after.code()]
    }
}
