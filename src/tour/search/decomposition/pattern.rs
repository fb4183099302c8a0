//! What a set of paths looks like from the few vertices that it shares with the rest of the graph.

/// The shared vertices stand in this many numbered slots.
pub(super) const SLOTS: usize = 16;
pub(super) type Slot = u8;

/// Sets of edges with the same pattern can be completed to a tour in the same ways.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    /// A bit for each slot whose vertex has one edge, and for each whose vertex has two.
    ends: u16,
    full: u16,
    /// Four bits for each end: the slot of its path's other end. The rest are 0.
    mates: u64,
    /// Whether the edges are a cycle. There is then no path beside it.
    is_closed: bool,
}

impl Pattern {
    /// The pattern of one edge.
    pub(super) fn edge(a: Slot, b: Slot) -> Self {
        let mut pattern = Self::default();
        pattern.set_mates(a, b);
        pattern
    }

    /// The pattern of two sets of edges together, if they can be part of one cycle.
    #[inline]
    pub(super) fn join(mut self, other: Self) -> Option<Self> {
        let overfull = self.full & (other.ends | other.full) | self.ends & other.full;
        if overfull != 0 || self.is_closed && other.is_closed {
            return None;
        }
        self.full |= other.full;
        self.is_closed |= other.is_closed;
        let mut ends = other.ends;
        while ends != 0 {
            let a = ends.trailing_zeros() as Slot;
            let b = other.mate(a);
            ends &= !(1 << a | 1 << b);
            if self.is_closed {
                return None;
            }
            self.add_path(a, b);
        }
        (!self.is_closed || self.ends == 0).then_some(self)
    }

    /// The pattern with `slot` free again, if its vertex has both its edges.
    #[inline]
    pub(super) fn forget(self, slot: Slot) -> Option<Self> {
        (self.full & 1 << slot != 0).then_some(Self { full: self.full ^ 1 << slot, ..self })
    }

    fn add_path(&mut self, a: Slot, b: Slot) {
        let [first, last] = [a, b].map(|slot| self.extend_at(slot));
        if first == b {
            self.is_closed = true;
        } else {
            self.set_mates(first, last);
        }
    }

    /// Gives the vertex in `slot` one more edge, and returns where the path now ends on that side.
    fn extend_at(&mut self, slot: Slot) -> Slot {
        if self.ends & 1 << slot == 0 {
            return slot;
        }
        let mate = self.mate(slot);
        self.ends ^= 1 << slot;
        self.full |= 1 << slot;
        self.mates &= !(0xF << (4 * slot));
        mate
    }

    fn mate(self, end: Slot) -> Slot {
        (self.mates >> (4 * end) & 0xF) as Slot
    }

    fn set_mates(&mut self, a: Slot, b: Slot) {
        for (end, mate) in [(a, b), (b, a)] {
            self.ends |= 1 << end;
            self.mates = self.mates & !(0xF << (4 * end)) | u64::from(mate) << (4 * end);
        }
    }
}
