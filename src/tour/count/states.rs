//! The states of a sweep, packed.
//!
//! A state is a pattern of degrees on the frontier and a pairing of the cells of degree one, and
//! it has a count. States with the same pattern form a *bucket*; buckets are sorted by pattern and
//! stored in *chunks*, so that a step can free what it has read while it writes. Each bucket has as
//! many 32-bit limbs as its largest count needs: a state mostly takes eight bytes, and nothing can
//! overflow.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::pairing::{
    DROPPED, MOST_NARROW_ENDS, MOST_TABLED_ENDS, PairingChange, PairingMemo, pairings,
};
use super::plan::Degrees;

/// A chunk is closed when it holds this much. Allocators recycle blocks of this size.
const CHUNK_BYTES: usize = 48 << 10;

/// Buckets with consecutive patterns.
pub(super) struct Chunk<'a> {
    heads: Box<[BucketHeader]>,
    words: Box<[u32]>,
    /// The bytes in all chunks.
    live: &'a AtomicU64,
}

/// Where a bucket lies: its pairings, then the lowest limbs of its counts, then the next limbs.
#[derive(Clone, Copy)]
struct BucketHeader {
    pattern: Degrees,
    start: usize,
    len: u32,
    limbs: u32,
}

impl<'a> Chunk<'a> {
    fn new(heads: &[BucketHeader], words: &[u32], live: &'a AtomicU64) -> Self {
        let chunk = Self { heads: heads.into(), words: words.into(), live };
        live.fetch_add(chunk.bytes(), Relaxed);
        chunk
    }

    /// The one state before any edge: no degrees, no ends, one way.
    pub fn first(live: &'a AtomicU64) -> Self {
        Self::new(
            &[BucketHeader { pattern: Degrees::EMPTY, start: 0, len: 1, limbs: 1 }],
            &[0, 1],
            live,
        )
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.heads) + size_of_val(&*self.words)) as u64
    }

    pub fn least_pattern(&self) -> Degrees {
        self.heads[0].pattern
    }

    /// The buckets whose patterns pass a test. Only these are read.
    #[inline]
    pub fn buckets(&self, wanted: impl Fn(Degrees) -> bool) -> impl Iterator<Item = Bucket<'_>> {
        self.heads.iter().filter(move |head| wanted(head.pattern)).map(|head| {
            let len = head.len as usize;
            let (pairings, rest) =
                self.words[head.start..].split_at(len * key_words(head.pattern.ends()));
            Bucket {
                pattern: head.pattern,
                len,
                pairings,
                limbs: &rest[..len * head.limbs as usize],
            }
        })
    }
}

impl Drop for Chunk<'_> {
    fn drop(&mut self) {
        self.live.fetch_sub(self.bytes(), Relaxed);
    }
}

/// The words in the rank of a pairing of so many ends.
fn key_words(ends: usize) -> usize {
    1 + usize::from(ends > MOST_NARROW_ENDS)
}

/// The states that share a pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Bucket<'a> {
    pub pattern: Degrees,
    len: usize,
    pairings: &'a [u32],
    limbs: &'a [u32],
}

impl Bucket<'_> {
    /// The count of a bucket that has only one state.
    pub fn count(&self) -> BigUint {
        BigUint::from_slice(self.limbs)
    }

    fn pairings(&self) -> impl Iterator<Item = u64> {
        let join = |words: &[u32]| words.iter().rfold(0, |rank, &low| rank << 32 | u64::from(low));
        self.pairings.chunks(key_words(self.pattern.ends())).map(join)
    }

    fn planes(&self) -> impl Iterator<Item = &[u32]> {
        self.limbs.chunks(self.len.max(1))
    }
}

/// Writes buckets in order, and cuts them into chunks.
pub(super) struct ChunkWriter<'a> {
    memo: &'a PairingMemo,
    live: &'a AtomicU64,
    chunks: Vec<Chunk<'a>>,
    heads: Vec<BucketHeader>,
    words: Vec<u32>,
    /// For each state that takes the edge, its place in the bucket being written.
    places: Vec<u32>,
    /// For each pairing of few ends, `base` more than its place. Raising `base` clears the table.
    table: Vec<u32>,
    base: u32,
    /// For each pairing of many ends, its place.
    map: FxHashMap<u64, u32>,
}

impl<'a> ChunkWriter<'a> {
    pub fn new(memo: &'a PairingMemo, live: &'a AtomicU64) -> Self {
        Self {
            memo,
            live,
            chunks: Vec::new(),
            heads: Vec::new(),
            words: Vec::new(),
            places: Vec::new(),
            table: Vec::new(),
            base: 1,
            map: FxHashMap::default(),
        }
    }

    /// Writes the states of one bucket as they are.
    pub fn copy(&mut self, pattern: Degrees, kept: Bucket) {
        let start = self.words.len();
        self.words.extend_from_slice(kept.pairings);
        self.words.extend_from_slice(kept.limbs);
        self.close_bucket(pattern, start, kept.len);
    }

    /// Writes the sum of the states in `kept` and the changed states in `taken`.
    pub fn merge(&mut self, pattern: Degrees, kept: Bucket, taken: Bucket, change: PairingChange) {
        let start = self.words.len();
        self.words.extend_from_slice(kept.pairings);
        self.places.clear();
        let len = if change.ends == 2 && change.ends_after() == 0 {
            // The caller allows this only for the edge that completes a tour.
            self.words.resize(start + 1, 0);
            self.places.push(0);
            1
        } else if change.ends.max(change.ends_after()) <= MOST_TABLED_ENDS {
            self.place_by_table(kept, taken, change)
        } else {
            self.place_by_map(kept, taken, change)
        };
        if len > 0 {
            self.add_counts(kept, taken, len);
            self.close_bucket(pattern, start, len);
        }
    }

    /// The chunks written since the last call.
    pub fn finish(&mut self) -> Vec<Chunk<'a>> {
        self.close_chunk();
        std::mem::take(&mut self.chunks)
    }

    /// Appends the pairings that `taken` adds to `kept`, and returns how many there are in all.
    fn place_by_table(&mut self, kept: Bucket, taken: Bucket, change: PairingChange) -> usize {
        let size = pairings(change.ends_after()) as usize;
        if self.table.len() < size || self.base > u32::MAX / 2 {
            (self.table, self.base) = (vec![0; size.max(self.table.len())], 1);
        }
        let (table, base) = (&mut self.table[..], self.base);
        for (mark, &pairing) in (base..).zip(kept.pairings) {
            table[pairing as usize] = mark;
        }
        let start = self.words.len() - kept.len;
        self.words.resize(start + kept.len + taken.len, 0);
        let (written, mut len) = (&mut self.words[start..], kept.len as u32);
        // Looking up all the pairings first lets the cache misses overlap.
        self.memo.apply(change, taken.pairings, &mut self.places);
        for entry in self.places.iter_mut().filter(|entry| **entry != DROPPED) {
            // Whether a pairing is new is a coin toss, so this does not branch on it.
            let mark = &mut table[*entry as usize];
            written[len as usize] = *entry;
            *entry = mark.wrapping_sub(base).min(len);
            *mark = base + *entry;
            len += u32::from(*entry == len);
        }
        self.base += len;
        self.words.truncate(start + len as usize);
        len as usize
    }

    /// The same for any number of ends.
    fn place_by_map(&mut self, kept: Bucket, taken: Bucket, change: PairingChange) -> usize {
        self.map.clear();
        self.map.shrink_to(4 * (kept.len + taken.len) + 256);
        self.map.extend(kept.pairings().zip(0..));
        let width = key_words(change.ends_after());
        self.places.extend(taken.pairings().map(|pairing| {
            let Some(after) = change.apply(pairing) else { return DROPPED };
            let len = self.map.len() as u32;
            *self.map.entry(after).or_insert_with(|| {
                self.words.extend(&[after as u32, (after >> 32) as u32][..width]);
                len
            })
        }));
        self.map.len()
    }

    fn add_counts(&mut self, kept: Bucket, taken: Bucket, len: usize) {
        let start = self.words.len();
        for plane in kept.planes() {
            self.words.extend_from_slice(plane);
            self.words.resize(self.words.len() + len - kept.len, 0);
        }
        for (limb, plane) in taken.planes().enumerate() {
            let first = start + limb * len;
            self.words.resize(self.words.len().max(first + len), 0);
            for (&place, &addend) in self.places.iter().zip(plane) {
                if place != DROPPED {
                    let (sum, carry) = self.words[first + place as usize].overflowing_add(addend);
                    self.words[first + place as usize] = sum;
                    if carry {
                        carry_into(&mut self.words, first + len, len, place as usize);
                    }
                }
            }
        }
    }

    fn close_bucket(&mut self, pattern: Degrees, start: usize, len: usize) {
        let limbs = (self.words.len() - start) / len - key_words(pattern.ends());
        self.heads.push(BucketHeader { pattern, start, len: len as u32, limbs: limbs as u32 });
        if size_of_val(&*self.heads) + size_of_val(&*self.words) >= CHUNK_BYTES {
            self.close_chunk();
        }
    }

    fn close_chunk(&mut self) {
        if !self.heads.is_empty() {
            self.chunks.push(Chunk::new(&self.heads, &self.words, self.live));
            self.heads.clear();
            self.words.clear();
        }
    }
}

/// Adds one at `place` in the plane of limbs that starts at `plane`, adding planes as needed.
#[cold]
fn carry_into(words: &mut Vec<u32>, mut plane: usize, len: usize, place: usize) {
    loop {
        words.resize(words.len().max(plane + len), 0);
        words[plane + place] = words[plane + place].wrapping_add(1);
        if words[plane + place] != 0 {
            return;
        }
        plane += len;
    }
}
