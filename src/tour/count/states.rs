//! The states of a sweep, packed.
//!
//! A state is the degrees on the frontier and a pairing of the vertices of degree one, and it has a
//! count. States with the same degrees form a *bucket*. Buckets are sorted by their degrees and
//! stored in *chunks*, so that a step can free what it has read while it writes.
//!
//! A count is a number in base 2³², whose digits are *limbs*. Each bucket has as many as its
//! largest count needs, so most states take eight bytes and nothing can overflow. One limb of all a
//! bucket's counts is a *plane*, and a bucket grows by appending one:
//!
//! ```text
//! pairing 0, pairing 1, …  │  lowest limb of count 0, of count 1, …  │  next limb of count 0, …
//! ```

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::pairing::MOST_NARROW_ENDS;
use super::plan::Degrees;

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
        let (pairing, count) = (0, 1);
        Self::new(&[header], &[pairing, count], live_bytes)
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
        headers.map(|header: &BucketHeader| self.read(header))
    }

    /// The bucket with these `degrees`, if it has one.
    pub(super) fn bucket(&self, degrees: Degrees) -> Option<Bucket<'_>> {
        let place = self.headers.binary_search_by_key(&degrees, |header| header.degrees).ok()?;
        Some(self.read(&self.headers[place]))
    }

    #[inline]
    fn read(&self, header: &BucketHeader) -> Bucket<'_> {
        let (degrees, states) = (header.degrees, header.states as usize);
        let words = &self.words[header.start..];
        let (pairings, rest) = words.split_at(states * words_per_pairing(degrees.ends()));
        Bucket { degrees, states, pairings, limbs: &rest[..states * header.planes as usize] }
    }
}

impl Drop for Chunk<'_> {
    fn drop(&mut self) {
        self.live_bytes.fetch_sub(self.bytes(), Relaxed);
    }
}

/// How many words hold the rank of a pairing of so many ends. The lower comes first.
pub(super) fn words_per_pairing(ends: usize) -> usize {
    1 + usize::from(ends > MOST_NARROW_ENDS)
}

/// The states that share their degrees. The default has none.
#[derive(Clone, Copy, Default)]
pub(super) struct Bucket<'a> {
    pub degrees: Degrees,
    pub states: usize,
    pub pairings: &'a [u32],
    pub limbs: &'a [u32],
}

impl Bucket<'_> {
    /// The count of the state at `place`.
    pub(super) fn count(&self, place: usize) -> BigUint {
        BigUint::new(self.planes().map(|plane: &[u32]| plane[place]).collect())
    }

    /// The rank of each state's pairing.
    pub(super) fn ranks(&self) -> impl Iterator<Item = u64> {
        let join = |words: &[u32]| words.iter().rfold(0, |rank, &low| rank << 32 | u64::from(low));
        self.pairings.chunks(words_per_pairing(self.degrees.ends())).map(join)
    }

    /// The planes of limbs, the lowest first.
    pub(super) fn planes(&self) -> impl Iterator<Item = &[u32]> {
        self.limbs.chunks(self.states.max(1))
    }
}
