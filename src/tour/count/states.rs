//! The states of a sweep, packed.
//!
//! A state is the degrees on the frontier and a pairing of the vertices of degree one, and it has a
//! count. States with the same degrees form a *bucket*. Buckets are sorted by their degrees and
//! stored in *chunks*, so that a step can free what it has read while it writes.
//!
//! A state is stored as one number: its count times 2¹⁸, plus the lowest 18 bits of its pairing's
//! rank. Its digits in base 2³² are *limbs*. Each bucket has as many as its largest count needs, so
//! most states take four bytes and nothing can overflow. One limb of all a bucket's states is a
//! *plane*, and a bucket grows by appending one. The upper bits of the ranks come first, and only
//! in a bucket with more than 14 ends:
//!
//! ```text
//! upper bits of rank 0, of rank 1, …  │  lowest limb of state 0, of state 1, …  │  next limb, …
//! ```

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::pairing::{MOST_ENDS, pairings};
use super::plan::Degrees;

/// How many bits of a state's lowest limb belong to its rank. Every tabled rank fits them.
pub(super) const RANK_BITS: u32 = 18;
pub(super) const RANK_MASK: u32 = (1 << RANK_BITS) - 1;

/// Buckets that follow one another in the sorted order.
pub(super) struct Chunk<'a> {
    headers: Box<[BucketHeader]>,
    words: Box<[u32]>,
    /// The bytes in all chunks, which each adds to while it lives.
    live_bytes: &'a AtomicU64,
}

/// Where a bucket lies in its chunk's words.
#[derive(Clone, Copy)]
pub(super) struct BucketHeader {
    pub degrees: Degrees,
    pub start: usize,
    pub states: u32,
    pub planes: u32,
}

impl<'a> Chunk<'a> {
    pub(super) fn new(headers: &[BucketHeader], words: &[u32], live_bytes: &'a AtomicU64) -> Self {
        let chunk = Self { headers: headers.into(), words: words.into(), live_bytes };
        live_bytes.fetch_add(chunk.bytes(), Relaxed);
        chunk
    }

    /// The one state before any edge is decided.
    pub(super) fn initial(live_bytes: &'a AtomicU64) -> Self {
        let header = BucketHeader { degrees: Degrees::ZERO, start: 0, states: 1, planes: 1 };
        let (rank, count) = (0, 1);
        Self::new(&[header], &[(count << RANK_BITS) | rank], live_bytes)
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&*self.headers) + size_of_val(&*self.words)) as u64
    }

    pub(super) fn first_degrees(&self) -> Degrees {
        self.headers[0].degrees
    }

    /// The buckets whose degrees pass a test. Only these are read.
    #[inline]
    pub(super) fn buckets(
        &self,
        is_wanted: impl Fn(Degrees) -> bool,
    ) -> impl Iterator<Item = Bucket<'_>> {
        let headers = self.headers.iter().filter(move |header| is_wanted(header.degrees));
        headers.map(|header| self.read(header))
    }

    #[inline]
    fn read(&self, header: &BucketHeader) -> Bucket<'_> {
        let (degrees, states) = (header.degrees, header.states as usize);
        let words = &self.words[header.start..];
        let (upper_ranks, rest) = words.split_at(states * upper_words(degrees.ends()));
        Bucket { degrees, states, upper_ranks, limbs: &rest[..states * header.planes as usize] }
    }
}

impl Drop for Chunk<'_> {
    fn drop(&mut self) {
        self.live_bytes.fetch_sub(self.bytes(), Relaxed);
    }
}

/// The bucket with these `degrees`, if one of the sorted `chunks` has it.
pub(super) fn find_bucket<'a>(chunks: &'a [Arc<Chunk>], degrees: Degrees) -> Option<Bucket<'a>> {
    let after = chunks.partition_point(|chunk| chunk.first_degrees() <= degrees);
    let chunk = &chunks[after.checked_sub(1)?];
    let place = chunk.headers.binary_search_by_key(&degrees, |header| header.degrees).ok()?;
    Some(chunk.read(&chunk.headers[place]))
}

/// How many words hold the upper bits of the rank of a pairing of so many ends, the lower first.
#[inline]
pub(super) fn upper_words(ends: usize) -> usize {
    const fn most_ends_within(bits: u32) -> usize {
        let mut ends = MOST_ENDS;
        while pairings(ends) > 1 << bits {
            ends -= 2;
        }
        ends
    }
    usize::from(ends > const { most_ends_within(RANK_BITS) })
        + usize::from(ends > const { most_ends_within(RANK_BITS + u32::BITS) })
}

/// The bits of a limb in the plane with this `index` that belong to the count.
pub(super) fn count_mask(index: usize) -> u32 {
    if index == 0 { !RANK_MASK } else { u32::MAX }
}

/// The states that share their degrees. The default has none.
#[derive(Clone, Copy, Default)]
pub(super) struct Bucket<'a> {
    pub degrees: Degrees,
    pub states: usize,
    pub upper_ranks: &'a [u32],
    pub limbs: &'a [u32],
}

impl Bucket<'_> {
    /// The count of the state at `place`.
    pub(super) fn count(&self, place: usize) -> BigUint {
        BigUint::new(self.planes().map(|plane: &[u32]| plane[place]).collect()) >> RANK_BITS
    }

    /// The rank of each state's pairing.
    #[inline]
    pub(super) fn ranks(&self) -> impl Iterator<Item = u64> {
        let width = upper_words(self.degrees.ends());
        self.lowest_plane().iter().enumerate().map(move |(place, &limb)| {
            let words = self.upper_ranks[place * width..][..width].iter();
            let upper = words.rfold(0, |upper, &word| (upper << 32) | u64::from(word));
            (upper << RANK_BITS) | u64::from(limb & RANK_MASK)
        })
    }

    pub(super) fn lowest_plane(&self) -> &[u32] {
        &self.limbs[..self.states]
    }

    /// The planes of limbs, the lowest first.
    pub(super) fn planes(&self) -> impl Iterator<Item = &[u32]> {
        self.limbs.chunks(self.states.max(1))
    }
}
