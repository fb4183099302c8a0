//! A position with all that is needed to search on from it.

use std::mem::offset_of;

use crate::solve::tables::cell_mask::ByCell;
use crate::solve::tables::plan::MOST_VIEWS;
use crate::solve::tables::pruning::PruningState;

/// Where a group's tokens stand in its table.
///
/// A placing is *valid* for a group if its table has that segment and that order.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Placing {
    pub(super) segment: u32,
    /// The order, and from [`Self::ENTRY_SHIFT`] the last two bits of the entry.
    pub(super) order_and_entry: u32,
}

impl Placing {
    pub(super) const ENTRY_SHIFT: u32 = u16::BITS;

    pub(super) fn new(segment: usize, order: u16, entry: u32) -> Self {
        let order_and_entry = u32::from(order) | (entry % 4) << Self::ENTRY_SHIFT;
        Self { segment: segment as u32, order_and_entry }
    }
}

/// A node of a search. `GROUPS` is at least its reading's.
///
/// A node *belongs* to an [`Expander`](super::expand::Expander) if it is its root, or if the
/// expander has made it from a node that belongs. Such a node has the puzzle's tokens, its placings
/// are valid, and its state is that of its blank's cell.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct SearchNode<const GROUPS: usize> {
    pub(super) classes: ByCell,
    pub(super) placings: [Placing; GROUPS],
    /// By view: the bound, less the depth and the view's estimate; for a view [behind](super::halfway), plus
    /// the estimate. Beyond the reading's views it is [`Self::ENDLESS`].
    pub(super) slack: [u32; MOST_VIEWS],
    pub(super) state: PruningState,
    pub(super) depth: u32,
    /// The choice of transition at each of the first slides, as many as fit.
    pub(super) choices: u64,
}

impl<const GROUPS: usize> SearchNode<GROUPS> {
    pub(super) const ENDLESS: u32 = u32::MAX;

    /// Its size, and where its placings begin, in words of four bytes. Its classes come first.
    pub(super) const WORDS: u32 = size_of::<Self>() as u32 / 4;
    pub(super) const PLACINGS: u32 = offset_of!(Self, placings) as u32 / 4;

    /// Vectors can reach no further than so many nodes.
    pub(super) const MOST: usize = i32::MAX as usize / size_of::<Self>();

    /// Its slack, summed over the reading's `views`.
    pub(super) fn total_slack(&self, views: usize) -> u32 {
        self.slack[..views].iter().sum()
    }
}

/// The views in the order in which to try a slide, a byte for each. `rooms` says how much the slide may
/// cost in each. The one with the least room comes first, since it is the likeliest to rule the slide out.
///
/// A byte holds 8 times the view's number, and from [`ROOM_SHIFT`] its room, up to 3.
#[inline(always)]
pub(super) fn agenda(rooms: [u32; MOST_VIEWS]) -> u32 {
    /// Multiplying by this adds the low two bits of byte N into bits 2N of the top byte.
    const GATHER: u32 = 0x0104_1040;
    let rooms = u32::from_le_bytes(rooms.map(|room: u32| room.min(3) as u8));
    AGENDAS[(rooms.wrapping_mul(GATHER) >> 24) as usize]
}

pub(super) const ROOM_SHIFT: u32 = 5;

/// By two bits of room for each view. Views with equal room keep their order.
static AGENDAS: [u32; 256] = {
    let (mut agendas, mut slacks) = ([0; 256], 0);
    while slacks < agendas.len() {
        // Of all the bytes that there can be, greatest first, each that applies goes in below.
        let mut byte: u32 = 4 << ROOM_SHIFT;
        while byte > 0 {
            byte -= 8;
            if slacks as u32 >> (byte / 8 % 4 * 2) & 3 == byte >> ROOM_SHIFT {
                agendas[slacks] = agendas[slacks] << 8 | byte;
            }
        }
        slacks += 1;
    }
    agendas
};
