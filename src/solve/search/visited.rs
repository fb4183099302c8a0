//! Every position met so far, in a hash table that grows only when the limits allow.

use xxhash_rust::xxh3::xxh3_64;

use crate::host::Budget;
use crate::outcome::Stop;

/// The table grows by half, and by this many more so that it can start from nothing.
const LEAST_GROWTH: usize = 16;

/// The best way known to a position.
#[derive(Clone, Copy)]
struct BestArrival {
    parent: u32,
    depth: u32,
}

/// Positions, numbered in the order in which they were first met.
pub(super) struct VisitedPositions {
    key_words: usize,
    /// Both by number.
    keys: Vec<u64>,
    arrivals: Vec<BestArrival>,
    /// Linear probing, at most half full. A slot holds a number plus 1, or 0.
    slots: Vec<u32>,
}

impl VisitedPositions {
    /// It is full until it first [makes room](Self::make_room).
    pub(super) fn new(key_words: usize) -> Self {
        Self { key_words, keys: Vec::new(), arrivals: Vec::new(), slots: Vec::new() }
    }

    /// What the room for one position takes.
    pub(super) fn bytes_each(key_words: usize) -> u64 {
        (key_words * size_of::<u64>() + size_of::<BestArrival>() + 2 * size_of::<u32>()) as u64
    }

    pub(super) fn key(&self, number: u32) -> &[u64] {
        &self.keys[number as usize * self.key_words..][..self.key_words]
    }

    pub(super) fn depth(&self, number: u32) -> u32 {
        self.arrivals[number as usize].depth
    }

    /// The position before this one, unless it is a start.
    fn parent(&self, number: u32) -> Option<u32> {
        let BestArrival { parent, depth } = self.arrivals[number as usize];
        (depth > 0).then_some(parent)
    }

    /// The keys on the way from a start to a position.
    pub(super) fn keys_to(&self, number: u32) -> Vec<&[u64]> {
        let way_back = std::iter::successors(Some(number), |&number| self.parent(number));
        let mut keys = Vec::from_iter(way_back.map(|number| self.key(number)));
        keys.reverse();
        keys
    }

    /// How many positions there are.
    pub(super) fn len(&self) -> u32 {
        self.arrivals.len() as u32
    }

    /// The number of a position, if it has been met.
    pub(super) fn number(&self, key: &[u64]) -> Option<u32> {
        self.slots[self.slot(key)].checked_sub(1)
    }

    /// The memory held.
    pub(super) fn bytes(&self) -> u64 {
        self.slots.len() as u64 / 2 * Self::bytes_each(self.key_words)
    }

    pub(super) fn is_full(&self) -> bool {
        2 * self.arrivals.len() == self.slots.len()
    }

    /// Checks the limits, given `other_bytes` held elsewhere, and grows the table if it is full.
    pub(super) fn make_room(&mut self, other_bytes: u64, budget: &Budget) -> Result<(), Stop> {
        let count = self.arrivals.len();
        let room =
            if self.is_full() { count + count / 2 + LEAST_GROWTH } else { self.slots.len() / 2 };
        let needed = other_bytes + room as u64 * Self::bytes_each(self.key_words);
        budget.check()?;
        budget.fit(needed)?;
        if !self.is_full() {
            return Ok(());
        }
        // The old slots go first, so that they are never held beside the new.
        self.slots = Vec::new();
        let is_granted = u32::try_from(room).is_ok()
            && self.keys.try_reserve_exact((room - count) * self.key_words).is_ok()
            && self.arrivals.try_reserve_exact(room - count).is_ok();
        if !is_granted {
            return Err(Stop::Memory { needed });
        }
        self.slots = vec![0; 2 * room];
        for number in 0..count as u32 {
            budget.check_at(number as usize)?;
            let slot = self.slot(self.key(number));
            self.slots[slot] = number + 1;
        }
        Ok(())
    }

    /// Records a path to `key`, for which there must be room. Returns the position's number if no
    /// path so short was known.
    #[inline]
    pub(super) fn reach(&mut self, key: &[u64], parent: u32, depth: u32) -> Option<u32> {
        let arrival = BestArrival { parent, depth };
        let slot = self.slot(key);
        match self.slots[slot].checked_sub(1) {
            Some(number) if self.depth(number) <= depth => return None,
            Some(number) => self.arrivals[number as usize] = arrival,
            None => {
                self.keys.extend_from_slice(key);
                self.arrivals.push(arrival);
                self.slots[slot] = self.arrivals.len() as u32;
            }
        }
        Some(self.slots[slot] - 1)
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    fn slot(&self, key: &[u64]) -> usize {
        let hash = hash_of(key);
        // Scaling the hash to the number of slots is quicker than dividing by it.
        let mut slot = ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize;
        while self.slots[slot].checked_sub(1).is_some_and(|number: u32| self.key(number) != key) {
            slot = if slot == 0 { self.slots.len() - 1 } else { slot - 1 };
        }
        slot
    }
}

#[inline]
pub(super) fn hash_of(key: &[u64]) -> u64 {
    xxh3_64(bytemuck::cast_slice(key))
}
