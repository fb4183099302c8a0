//! Writes the buckets that come out of a step, and adds up the states that have become alike.
//!
//! A new bucket has at most two sources: the bucket with its degrees, whose states *skip* the edge,
//! and the one whose states reach those degrees by *taking* it. The skipping states come first, and
//! keep their places. Each taking state is added to the one with its new pairing, or else appended.

use std::ops::Range;
use std::sync::atomic::AtomicU64;

use rustc_hash::FxHashMap;

use super::pairing::{DROPPED, MOST_TABLED_ENDS, PairingChange, PairingMemo, pairings};
use super::plan::Degrees;
use super::states::{Bucket, BucketHeader, Chunk, RANK_BITS, RANK_MASK, count_mask, upper_words};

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
    /// For each taking state: whether adding its last limb carried.
    carries: Vec<bool>,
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
            carries: Vec::new(),
            marks: Vec::new(),
            base: 1,
            place_map: FxHashMap::default(),
        }
    }

    /// Writes a bucket that has only `skipping` states.
    #[inline(always)]
    pub(super) fn copy(&mut self, degrees: Degrees, skipping: Bucket) {
        let start = self.words.len();
        self.words.extend_from_slice(skipping.upper_ranks);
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
        let is_tabled = change.ends.max(change.ends_after()) <= MOST_TABLED_ENDS;
        // Only joining two ends can drop a state, or make two alike.
        if is_tabled && skipping.states == 0 && change.is_end != [true; 2] {
            let changed = self.memo.edge_change(change);
            let (lowest, higher) = taking.limbs.split_at(taking.states);
            let with_new_rank = |limb: &u32| changed(limb & RANK_MASK) | (limb & !RANK_MASK);
            self.words.extend(lowest.iter().map(with_new_rank));
            self.words.extend_from_slice(higher);
            return self.close_bucket(degrees, start, taking.states);
        }
        self.places.clear();
        let states = if change.closes_the_cycle() {
            self.words.push(skipping.limbs.first().copied().unwrap_or(0));
            self.places.push(0);
            1
        } else if is_tabled {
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

    /// Sets `places`, writes the bucket up to its lowest plane, and returns how many states it has.
    /// Those that are new have a count of zero so far.
    #[inline(always)]
    fn place_by_marks(&mut self, skipping: Bucket, taking: Bucket, change: PairingChange) -> usize {
        let possible = pairings(change.ends_after()) as usize;
        if self.marks.len() < possible || self.base > u32::MAX / 2 {
            self.marks = vec![0; possible.max(self.marks.len())];
            self.base = 1;
        }
        let (marks, base) = (&mut self.marks[..], self.base);
        for (mark, &limb) in (base..).zip(skipping.lowest_plane()) {
            marks[(limb & RANK_MASK) as usize] = mark;
        }
        let start = self.words.len();
        self.words.extend_from_slice(skipping.lowest_plane());
        self.words.resize(start + skipping.states + taking.states, 0);
        let written = &mut self.words[start..];
        let mut states = skipping.states as u32;
        // `places` first gets the new pairings. Looking them all up at once lets the cache misses
        // overlap.
        let changed = self.memo.edge_change(change);
        self.places.extend(taking.lowest_plane().iter().map(|limb| changed(limb & RANK_MASK)));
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
        self.words.extend_from_slice(skipping.upper_ranks);
        let mut lowest_plane = skipping.lowest_plane().to_vec();
        let width = upper_words(change.ends_after());
        self.places.extend(taking.ranks().map(|before| {
            let Some(after) = change.apply(before) else { return DROPPED };
            let next_place = self.place_map.len() as u32;
            *self.place_map.entry(after).or_insert_with(|| {
                let upper = after >> RANK_BITS;
                self.words.extend(&[upper as u32, (upper >> 32) as u32][..width]);
                lowest_plane.push(after as u32 & RANK_MASK);
                next_place
            })
        }));
        self.words.extend(lowest_plane);
        self.place_map.len()
    }

    /// Completes a bucket of this many `states`, which is written up to its lowest plane.
    #[inline(always)]
    fn add_counts(&mut self, skipping: Bucket, taking: Bucket, states: usize) {
        let mut plane = self.words.len() - states;
        for higher in skipping.planes().skip(1) {
            self.words.extend_from_slice(higher);
            self.words.resize(self.words.len() + states - skipping.states, 0);
        }
        self.carries.clear();
        self.carries.resize(taking.states, false);
        let mut has_carried = false;
        for (index, limbs) in taking.planes().enumerate() {
            let addends = limbs.iter().map(|limb| limb & count_mask(index));
            has_carried = self.add_plane(plane..plane + states, addends);
            plane += states;
        }
        while has_carried {
            has_carried = self.add_plane(plane..plane + states, std::iter::repeat(0));
            plane += states;
        }
    }

    /// Adds each taking state's addend and carry to a `plane` of the words, which is appended if it
    /// is new. Says whether any sum carries.
    #[inline(always)]
    fn add_plane(&mut self, plane: Range<usize>, addends: impl Iterator<Item = u32>) -> bool {
        self.words.resize(self.words.len().max(plane.end), 0);
        let (sums, mut has_carried) = (&mut self.words[plane], false);
        for ((&place, carry), addend) in self.places.iter().zip(&mut self.carries).zip(addends) {
            // A dropped state's place is outside the plane.
            if let Some(sum) = sums.get_mut(place as usize) {
                (*sum, *carry) = sum.carrying_add(addend, *carry);
                has_carried |= *carry;
            }
        }
        has_carried
    }

    #[inline(always)]
    fn close_bucket(&mut self, degrees: Degrees, start: usize, states: usize) {
        let planes = (self.words.len() - start) / states - upper_words(degrees.ends());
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tour::count::pairing::MOST_ENDS;

    /// No board that is quick to count has so many ends.
    #[test]
    fn ranks_of_every_width_are_written_and_read_back() {
        let (memo, live_bytes) = (PairingMemo::new(), AtomicU64::new(0));
        let mut writer = ChunkWriter::new(&memo, &live_bytes);
        let (mut chunk, mut rank) = (Chunk::initial(&live_bytes), 0);
        for ends in (0..MOST_ENDS).step_by(2) {
            let change = PairingChange { ends, places: [ends / 2, ends], is_end: [false; 2] };
            let taking = chunk.buckets(|_| true).next().unwrap();
            writer.merge(Degrees::with_ends(ends + 2), Bucket::default(), taking, change);
            (chunk, rank) = (writer.finish().remove(0), change.apply(rank).unwrap());
            let bucket = chunk.buckets(|_| true).next().unwrap();
            assert_eq!((bucket.ranks().collect(), bucket.count(0)), (vec![rank], 1_u8.into()));
        }
        assert!(rank >> (RANK_BITS + u32::BITS) > 0);
    }
}
