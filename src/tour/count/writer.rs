//! Writes the buckets that come out of a step, and adds up the states that have become alike.
//!
//! A new bucket has at most two sources: the bucket with its degrees, whose states *skip* the edge,
//! and the one whose states reach those degrees by *taking* it. The skipping states come first, and
//! keep their places. Each taking state is added to the one with its new pairing, or else appended.

use std::sync::atomic::AtomicU64;

use rustc_hash::FxHashMap;

use super::pairing::{DROPPED, MOST_TABLED_ENDS, PairingChange, PairingMemo, pairings};
use super::plan::Degrees;
use super::states::{Bucket, BucketHeader, Chunk, words_per_pairing};

/// A chunk is closed when it holds this much. Allocators are quick to reuse memory of this size.
const CHUNK_BYTES: usize = 48 << 10;

/// Writes buckets in order, and cuts them into chunks. Each thread has one.
pub(super) struct ChunkWriter<'a, 'memo> {
    memo: &'memo PairingMemo,
    live_bytes: &'a AtomicU64,
    chunks: Vec<Chunk<'a>>,
    /// The chunk being written.
    headers: Vec<BucketHeader>,
    words: Vec<u32>,
    /// For each taking state: its place in the bucket being written, or [`DROPPED`].
    places: Vec<u32>,
    /// By pairing, where there are few ends: `base` more than its place. An entry below `base` is
    /// left from an earlier bucket, so raising `base` clears them all.
    marks: Vec<u32>,
    base: u32,
    /// By pairing, where there are many ends: its place.
    place_map: FxHashMap<u64, u32>,
}

impl<'a, 'memo> ChunkWriter<'a, 'memo> {
    pub(super) fn new(memo: &'memo PairingMemo, live_bytes: &'a AtomicU64) -> Self {
        Self {
            memo,
            live_bytes,
            chunks: Vec::new(),
            headers: Vec::new(),
            words: Vec::new(),
            places: Vec::new(),
            marks: Vec::new(),
            base: 1,
            place_map: FxHashMap::default(),
        }
    }

    /// Writes a bucket that has only `skipping` states.
    #[inline(always)]
    pub(super) fn copy(&mut self, degrees: Degrees, skipping: Bucket) {
        let start = self.words.len();
        self.words.extend_from_slice(skipping.pairings);
        self.words.extend_from_slice(skipping.limbs);
        self.close_bucket(degrees, start, skipping.states);
    }

    /// Writes the sum of the `skipping` states and of the `taking` states after their `change`.
    #[inline(always)]
    pub(super) fn merge(
        &mut self,
        degrees: Degrees,
        skipping: Bucket,
        taking: Bucket,
        change: PairingChange,
    ) {
        let start = self.words.len();
        self.words.extend_from_slice(skipping.pairings);
        self.places.clear();
        let states = if change.closes_the_cycle() {
            self.words.resize(start + 1, 0);
            self.places.push(0);
            1
        } else if change.ends.max(change.ends_after()) <= MOST_TABLED_ENDS {
            self.place_by_marks(skipping, taking, change)
        } else {
            self.place_by_map(skipping, taking, change)
        };
        if states > 0 {
            self.add_counts(skipping, taking, states);
            self.close_bucket(degrees, start, states);
        }
    }

    /// The chunks written since the last call.
    pub(super) fn finish(&mut self) -> Vec<Chunk<'a>> {
        self.close_chunk();
        std::mem::take(&mut self.chunks)
    }

    /// Sets `places`, appends the pairings that are new, and returns how many there are in all.
    #[inline(always)]
    fn place_by_marks(&mut self, skipping: Bucket, taking: Bucket, change: PairingChange) -> usize {
        let possible = pairings(change.ends_after()) as usize;
        if self.marks.len() < possible || self.base > u32::MAX / 2 {
            self.marks = vec![0; possible.max(self.marks.len())];
            self.base = 1;
        }
        let (marks, base) = (&mut self.marks[..], self.base);
        for (mark, &pairing) in (base..).zip(skipping.pairings) {
            marks[pairing as usize] = mark;
        }
        let start = self.words.len() - skipping.states;
        self.words.resize(start + skipping.states + taking.states, 0);
        let written = &mut self.words[start..];
        let mut states = skipping.states as u32;
        // `places` first gets the new pairings. Looking them all up at once lets the cache misses
        // overlap.
        self.memo.apply(change, taking.pairings, &mut self.places);
        for entry in self.places.iter_mut().filter(|entry| **entry != DROPPED) {
            // Whether a pairing is new is unpredictable, so this does not branch on it. Each is
            // written to the next free place, which only a new one keeps. A stale mark wraps round
            // to a huge number, which `min` turns into that place.
            let pairing = *entry;
            let mark = &mut marks[pairing as usize];
            written[states as usize] = pairing;
            let place = mark.wrapping_sub(base).min(states);
            *mark = base + place;
            *entry = place;
            states += u32::from(place == states);
        }
        self.base += states;
        self.words.truncate(start + states as usize);
        states as usize
    }

    /// As [`Self::place_by_marks`], for any number of ends.
    fn place_by_map(&mut self, skipping: Bucket, taking: Bucket, change: PairingChange) -> usize {
        self.place_map.clear();
        // Clearing costs the map's capacity, so one large bucket must not leave it large.
        self.place_map.shrink_to(4 * (skipping.states + taking.states) + 256);
        self.place_map.extend(skipping.ranks().zip(0..));
        let width = words_per_pairing(change.ends_after());
        self.places.extend(taking.ranks().map(|before| {
            let Some(after) = change.apply(before) else { return DROPPED };
            let next_place = self.place_map.len() as u32;
            *self.place_map.entry(after).or_insert_with(|| {
                self.words.extend(&[after as u32, (after >> 32) as u32][..width]);
                next_place
            })
        }));
        self.place_map.len()
    }

    /// Appends the planes of a bucket of so many `states`.
    #[inline(always)]
    fn add_counts(&mut self, skipping: Bucket, taking: Bucket, states: usize) {
        let start = self.words.len();
        for plane in skipping.planes() {
            self.words.extend_from_slice(plane);
            self.words.resize(self.words.len() + states - skipping.states, 0);
        }
        for (index, addends) in taking.planes().enumerate() {
            let plane = start + index * states;
            self.words.resize(self.words.len().max(plane + states), 0);
            for (&place, &addend) in self.places.iter().zip(addends) {
                if place != DROPPED {
                    let (sum, carry) = self.words[plane + place as usize].overflowing_add(addend);
                    self.words[plane + place as usize] = sum;
                    if carry {
                        carry_into(&mut self.words, plane + states, states, place as usize);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn close_bucket(&mut self, degrees: Degrees, start: usize, states: usize) {
        let planes = (self.words.len() - start) / states - words_per_pairing(degrees.ends());
        self.headers.push(BucketHeader {
            degrees,
            start,
            states: states as u32,
            planes: planes as u32,
        });
        if size_of_val(&*self.headers) + size_of_val(&*self.words) >= CHUNK_BYTES {
            self.close_chunk();
        }
    }

    fn close_chunk(&mut self) {
        if !self.headers.is_empty() {
            self.chunks.push(Chunk::new(&self.headers, &self.words, self.live_bytes));
            self.headers.clear();
            self.words.clear();
        }
    }
}

/// Adds one at `place` in the plane that starts at `plane`, and appends planes as needed.
#[cold]
fn carry_into(words: &mut Vec<u32>, mut plane: usize, states: usize, place: usize) {
    loop {
        words.resize(words.len().max(plane + states), 0);
        words[plane + place] = words[plane + place].wrapping_add(1);
        if words[plane + place] != 0 {
            return;
        }
        plane += states;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tour::count::pairing::MOST_NARROW_ENDS;

    /// No board that is quick to count has so many ends.
    #[test]
    fn a_rank_too_large_for_one_word_is_written_and_read_back() {
        let (memo, live_bytes) = (PairingMemo::new(), AtomicU64::new(0));
        let ends = MOST_NARROW_ENDS;
        let before = pairings(ends) - 1;
        let taking = Bucket {
            degrees: Degrees::with_ends(ends),
            states: 1,
            pairings: &[before as u32],
            limbs: &[7],
        };
        let change = PairingChange { ends, places: [0, 0], is_end: [false; 2] };
        let after = change.apply(before).unwrap();
        assert!(after > u32::MAX.into());

        let mut writer = ChunkWriter::new(&memo, &live_bytes);
        writer.merge(Degrees::with_ends(ends + 2), Bucket::default(), taking, change);
        let chunks = writer.finish();
        let bucket = chunks[0].buckets(|_| true).next().unwrap();
        assert_eq!((bucket.ranks().collect::<Vec<_>>(), bucket.limbs), (vec![after], &[7][..]));
    }
}
