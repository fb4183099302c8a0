//! Keys of a few words: their hashes, a set of them, and patterns that they may fit.

/// A set has room for this many more keys before it takes any in.
const CHUNK_KEYS: usize = 128;
/// A set is refilled with this many slots for each key, since about as many keys again will come.
const SLOTS_PER_KEY: usize = 6;

/// Runs `work` on `words`. The usual lengths of a key are constants to the compiler, which then unrolls
/// every loop over one. Only inlined code gains, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub(super) fn with_constant<T>(words: usize, work: impl FnOnce(usize) -> T) -> T {
    match words {
        1 => work(1),
        2 => work(2),
        3 => work(3),
        _ => work(words),
    }
}

/// The hash of a key. Its high bits choose a shard, and the bits below those choose a slot.
#[inline(always)]
fn hash_of(key: &[u64]) -> u64 {
    const ODD: u64 = 0xD6E8_FEB8_6659_FD93;
    let mix = |hash: u64, &word: &u64| (hash.rotate_left(32) ^ word).wrapping_mul(ODD);
    mix(key.iter().fold(0, mix), &0)
}

#[inline(always)]
pub(super) fn shard_of(key: &[u64], shards: usize) -> usize {
    (((hash_of(key) >> 48) * shards as u64) >> 16) as usize
}

/// A set of keys: those that agree with a `value` in some of their bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyPattern {
    pub(crate) mask: Vec<u64>,
    pub(crate) value: Vec<u64>,
}

impl KeyPattern {
    #[inline(always)]
    pub(crate) fn fits(&self, key: &[u64]) -> bool {
        let (mask, value) = (&self.mask[..key.len()], &self.value[..key.len()]);
        (0..key.len()).fold(0, |wrong, at| wrong | (key[at] & mask[at] ^ value[at])) == 0
    }

    /// One of `keys` that fits one of `patterns`.
    pub(super) fn first_fit<'a>(patterns: &[Self], keys: &'a [u64]) -> Option<&'a [u64]> {
        patterns.iter().find_map(|pattern| {
            with_constant(
                pattern.mask.len(),
                #[inline(always)]
                |words| keys.chunks_exact(words).find(|key| pattern.fits(key)),
            )
        })
    }
}

/// A hash table with linear probing, at most half full. An empty slot is all 0.
pub(super) struct KeySet {
    words: usize,
    slots: Vec<u64>,
    /// The number of slots, less 1. That number is a power of two.
    last_slot: usize,
    len: usize,
}

impl KeySet {
    /// It must be [refilled](Self::refill) before any other use.
    pub(super) fn new(words: usize) -> Self {
        Self { words, slots: Vec::new(), last_slot: 0, len: 0 }
    }

    /// Makes it hold just the keys of these `lists`, which must be distinct.
    pub(super) fn refill<'a>(&mut self, lists: impl Iterator<Item = &'a Vec<u64>> + Clone) {
        let keys = lists.clone().map(Vec::len).sum::<usize>() / self.words;
        self.clear((SLOTS_PER_KEY * keys + 2 * CHUNK_KEYS).next_power_of_two());
        lists.for_each(|list| self.put_all(list));
    }

    pub(super) fn contains(&self, key: &[u64]) -> bool {
        self.slots[self.place_of(key)..][..key.len()] == *key
    }

    /// Adds `keys`, and appends those that it did not hold to `new`.
    pub(super) fn add_new(&mut self, keys: &[u64], new: &mut Vec<u64>) {
        for chunk in keys.chunks(CHUNK_KEYS * self.words) {
            if 2 * (self.len + CHUNK_KEYS) > self.last_slot {
                let held = std::mem::take(&mut self.slots);
                self.clear(2 * (self.last_slot + 1));
                self.put_all(&held);
            }
            let before = new.len();
            new.resize(before + chunk.len(), 0);
            let room = &mut new[before..];
            let added = with_constant(
                self.words,
                #[inline(always)]
                |words| {
                    // A branch on whether a key is new would often be mispredicted. So every key is
                    // written, and only a new one is counted.
                    let mut added = 0;
                    for key in chunk.chunks_exact(words) {
                        room[added * words..][..words].copy_from_slice(key);
                        added += usize::from(self.put(key));
                    }
                    added
                },
            );
            self.len += added;
            new.truncate(before + added * self.words);
        }
    }

    fn clear(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots * self.words, 0);
        (self.last_slot, self.len) = (slots - 1, 0);
    }

    /// Adds distinct `keys`, for which there must be room. Any that are all 0 are passed over.
    fn put_all(&mut self, keys: &[u64]) {
        with_constant(
            self.words,
            #[inline(always)]
            |words| {
                for key in keys.chunks_exact(words).filter(|key| !is_empty(key)) {
                    self.put(key);
                    self.len += 1;
                }
            },
        );
    }

    /// Returns whether `key` is new.
    #[inline(always)]
    fn put(&mut self, key: &[u64]) -> bool {
        let place = self.place_of(key);
        let slot = &mut self.slots[place..][..key.len()];
        let is_new = is_empty(slot);
        slot.copy_from_slice(key);
        is_new
    }

    /// Where the slot begins that holds `key`, or the empty one where it belongs.
    #[inline(always)]
    fn place_of(&self, key: &[u64]) -> usize {
        let mut slot = (hash_of(key) >> 24) as usize & self.last_slot;
        loop {
            let held = &self.slots[slot * key.len()..][..key.len()];
            let difference = held.iter().zip(key).fold(0, |bits, (a, b)| bits | (a ^ b));
            // One test, and so one branch, which is nearly always taken.
            if difference.min(bits_of(held)) == 0 {
                return slot * key.len();
            }
            slot = (slot + 1) & self.last_slot;
        }
    }
}

#[inline(always)]
fn bits_of(key: &[u64]) -> u64 {
    key.iter().fold(0, |bits, word| bits | word)
}

#[inline(always)]
fn is_empty(key: &[u64]) -> bool {
    bits_of(key) == 0
}
