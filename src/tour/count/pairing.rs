//! Which open ends are joined by a path, and how an edge changes that.
//!
//! An *end* is a vertex on the frontier that has degree one so far. The taken edges form paths,
//! which pair the ends up.
//!
//! The ends are numbered in the order of their slots. A pairing of `n` ends is one of
//! 1 · 3 · 5 ⋯ (n − 1), and is stored as its rank. An edge does the same to every pairing of `n`
//! ends whatever the rest of the frontier holds, so for small `n` the results are remembered.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

/// The most ends whose pairings have 64-bit ranks.
pub(super) const MOST_ENDS: usize = 34;
/// The most ends whose pairings are few enough for lookup tables: 135,135 of them.
pub(super) const MOST_TABLED_ENDS: usize = 14;

/// Stands for a state that an edge would close into a cycle.
pub(super) const DROPPED: u32 = u32::MAX;

/// The number of pairings of an even number of ends.
pub(super) const fn pairings(ends: usize) -> u64 {
    if ends == 0 { 1 } else { (ends as u64 - 1) * pairings(ends - 2) }
}

/// For each end, the end that it is paired with.
type Partners = [u8; MOST_ENDS];

/// A rank has a digit for each pair, in bases n − 1, n − 3, …, 3. The first is the partner of the
/// last end. That pair is then removed, and the last end but one takes the partner's number.
fn rank(mut partners: Partners, ends: usize) -> u64 {
    let mut rank = 0;
    for last in (3..ends).rev().step_by(2) {
        let partner = partners[last];
        let displaced = partners[last - 1];
        if usize::from(partner) != last - 1 {
            partners[usize::from(partner)] = displaced;
            partners[usize::from(displaced)] = partner;
        }
        rank = rank * last as u64 + u64::from(partner);
    }
    rank
}

/// The inverse of [`rank`].
fn unrank(mut rank: u64, ends: usize) -> Partners {
    let mut partners = [0; MOST_ENDS];
    for last in (1..ends).step_by(2) {
        let partner = (rank % last as u64) as usize;
        rank /= last as u64;
        if partner != last - 1 {
            let displaced = partners[partner];
            partners[last - 1] = displaced;
            partners[usize::from(displaced)] = last as u8 - 1;
        }
        partners[partner] = last as u8;
        partners[last] = partner as u8;
    }
    partners
}

/// Whether going along the paths of pairings `a` and `b` in turn passes all their `ends`.
pub(super) fn is_one_loop(a: u64, b: u64, ends: usize) -> bool {
    let (a, b) = (unrank(a, ends), unrank(b, ends));
    let two_paths_on = |&end: &u8| Some(b[usize::from(a[usize::from(end)])]);
    std::iter::successors(Some(0), two_paths_on).take(ends / 2).skip(1).all(|end| end != 0)
}

/// What the join of two halves does to the ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum EndChange {
    /// This end and the next trade numbers.
    Swap(usize),
    /// A path joins this end to the last, so both cease to be ends. As in a [`rank`], the last end
    /// but one takes this one's number.
    Contract(usize),
}

impl EndChange {
    /// What becomes of a `pairing` of this many `ends`, or `None` if a cycle closes.
    fn apply(self, pairing: u64, ends: usize) -> Option<u64> {
        let mut partners = unrank(pairing, ends);
        match self {
            Self::Swap(end) => {
                swap_numbers(&mut partners, end, end + 1);
                Some(rank(partners, ends))
            }
            Self::Contract(end) => {
                swap_numbers(&mut partners, end, ends - 2);
                let [a, b] = [partners[ends - 2], partners[ends - 1]];
                partners[usize::from(a)] = b;
                partners[usize::from(b)] = a;
                (usize::from(a) != ends - 1).then(|| rank(partners, ends - 2))
            }
        }
    }
}

fn swap_numbers(partners: &mut Partners, a: usize, b: usize) {
    if usize::from(partners[a]) != b {
        partners.swap(a, b);
        partners[usize::from(partners[a])] = a as u8;
        partners[usize::from(partners[b])] = b as u8;
    }
}

/// What taking an edge does to the ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct PairingChange {
    /// How many ends there are beforehand.
    pub ends: usize,
    /// For each of the edge's two vertices, the lower slot first: how many ends come before it.
    pub places: [usize; 2],
    /// For each of them, whether it is an end. If so it ceases to be; if not, it becomes one.
    pub is_end: [bool; 2],
}

impl PairingChange {
    pub(super) fn ends_after(&self) -> usize {
        self.ends + 2 - 2 * self.is_end.iter().filter(|&&is_end| is_end).count()
    }

    /// Whether it joins the only two ends, which the plan allows only where that completes a tour.
    pub(super) fn closes_the_cycle(&self) -> bool {
        self.ends == 2 && self.ends_after() == 0
    }

    /// The pairing with the edge taken, or `None` if the edge would close a cycle.
    pub(super) fn apply(&self, pairing: u64) -> Option<u64> {
        let before = unrank(pairing, self.ends);
        let ([a, b], [a_is_end, b_is_end]) = (self.places, self.is_end);
        if a_is_end && b_is_end && usize::from(before[a]) == b {
            return None;
        }
        // An end that disappears moves the later ones down by one, and a new end moves them up.
        let shift = |end: u8, place: usize, is_end: bool| {
            let is_later = i8::from(usize::from(end) >= place + usize::from(is_end));
            if is_end { -is_later } else { is_later }
        };
        let renumber =
            |end: u8| end.wrapping_add_signed(shift(end, a, a_is_end) + shift(end, b, b_is_end));
        let disappears = |end: usize| (end == a && a_is_end) || (end == b && b_is_end);
        let mut after = [0; MOST_ENDS];
        for end in (0..self.ends).filter(|&end| !disappears(end)) {
            after[usize::from(renumber(end as u8))] = renumber(before[end]);
        }
        // On each side, the path through the new edge goes on to the vertex's old partner, or else
        // stops at the vertex.
        let first = if a_is_end { renumber(before[a]) } else { a as u8 };
        let second = match (b_is_end, a_is_end) {
            (true, _) => renumber(before[b]),
            (false, true) => b as u8 - 1,
            (false, false) => b as u8 + 1,
        };
        after[usize::from(first)] = second;
        after[usize::from(second)] = first;
        Some(rank(after, self.ends_after()))
    }
}

/// The results of both kinds of change, worked out when first needed and shared between threads.
pub(super) struct PairingMemo {
    /// By half the number of ends, and then by change. A row is made when it is first needed, since
    /// making them all would take longer than counting the tours of a small graph.
    results: [OnceLock<Box<[OnceLock<Results>]>>; MOST_TABLED_ENDS / 2 + 1],
    bytes: AtomicU64,
}

/// By pairing: the pairing that results from one change, [`DROPPED`] or `UNKNOWN`.
type Results = Box<[AtomicU32]>;

impl PairingMemo {
    const PLACES: usize = MOST_TABLED_ENDS + 1;
    /// Each of the two vertices is an end or not.
    const KINDS: usize = 4;
    /// A row has the results of each [`PairingChange`], then of each swap and each contraction.
    const SWAPS: usize = Self::PLACES * Self::PLACES * Self::KINDS;
    const CONTRACTIONS: usize = Self::SWAPS + MOST_TABLED_ENDS;
    const ROW: usize = Self::CONTRACTIONS + MOST_TABLED_ENDS;
    const UNKNOWN: u32 = DROPPED - 1;

    pub(super) fn new() -> Self {
        Self { results: Default::default(), bytes: AtomicU64::new(0) }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// What becomes of each pairing, or [`DROPPED`], under a change with at most
    /// [`MOST_TABLED_ENDS`] ends before and after.
    #[inline]
    pub(super) fn edge_change(&self, change: PairingChange) -> impl Fn(u32) -> u32 {
        let PairingChange { ends, places: [a, b], is_end } = change;
        let kind = usize::from(is_end[0]) * 2 + usize::from(is_end[1]);
        let known = self.results(ends, (a * Self::PLACES + b) * Self::KINDS + kind);
        let work_out = move |pairing| change.apply(pairing);
        move |pairing| Self::look_up(known, pairing, &work_out)
    }

    /// [`EndChange::apply`] for any number of `ends`, with the results remembered if they are few.
    #[inline]
    pub(super) fn end_change(&self, ends: usize, change: EndChange) -> impl Fn(u64) -> Option<u64> {
        let index = match change {
            EndChange::Swap(end) => Self::SWAPS + end,
            EndChange::Contract(end) => Self::CONTRACTIONS + end,
        };
        let known = (ends <= MOST_TABLED_ENDS).then(|| self.results(ends, index));
        let work_out = move |pairing| change.apply(pairing, ends);
        move |pairing| match known {
            Some(known) => {
                let after = Self::look_up(known, pairing as u32, &work_out);
                (after != DROPPED).then_some(after.into())
            }
            None => work_out(pairing),
        }
    }

    #[inline]
    fn results(&self, ends: usize, index: usize) -> &[AtomicU32] {
        let row = self.results[ends / 2]
            .get_or_init(|| (0..Self::ROW).map(|_| OnceLock::new()).collect());
        row[index].get_or_init(|| {
            self.bytes.fetch_add(size_of::<AtomicU32>() as u64 * pairings(ends), Relaxed);
            (0..pairings(ends)).map(|_| AtomicU32::new(Self::UNKNOWN)).collect()
        })
    }

    #[inline]
    fn look_up(known: &[AtomicU32], pairing: u32, work_out: &dyn Fn(u64) -> Option<u64>) -> u32 {
        let entry = &known[pairing as usize];
        match entry.load(Relaxed) {
            Self::UNKNOWN => Self::fill_in(entry, pairing, work_out),
            result => result,
        }
    }

    /// Two threads may do this at once, which is harmless: they store the same.
    #[cold]
    fn fill_in(entry: &AtomicU32, pairing: u32, work_out: &dyn Fn(u64) -> Option<u64>) -> u32 {
        let after = work_out(pairing.into()).map_or(DROPPED, |after| after as u32);
        entry.store(after, Relaxed);
        after
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rank_is_a_different_pairing() {
        for ends in [0, 2, 4, 10] {
            for pairing in 0..pairings(ends) {
                let partners = unrank(pairing, ends);
                let partner = |end: usize| usize::from(partners[end]);
                assert!((0..ends).all(|end| partner(end) != end && partner(partner(end)) == end));
                assert_eq!(rank(partners, ends), pairing);
            }
        }
        let last = pairings(MOST_ENDS) - 1;
        assert_eq!(rank(unrank(last, MOST_ENDS), MOST_ENDS), last);
    }
}
