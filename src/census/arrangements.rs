//! Lexicographic ranks of the arrangements of a multiset.
//!
//! An arrangement is a walk through an automaton whose state is the multiset that remains to be
//! placed. Each arc knows how many arrangements begin with a smaller label, so a rank is a sum of
//! one lookup a place. To rank only the even or only the odd arrangements, the state also holds
//! the parity that the remainder must have.

use std::ops::Range;

/// The distinct arrangements of labels `0, 1, 2…`, each of which occurs a given number of times.
///
/// Every arrangement takes up `stride` consecutive ranks, which leaves room for less significant
/// digits.
#[derive(Debug)]
pub(super) struct Arrangements {
    labels: usize,
    places: usize,
    /// 1 if the lowest bit of a state is a parity, else 0.
    parity_bit: usize,
    /// For each state, one arc a label.
    arcs: Vec<Arc>,
    /// For each state, the ranks that its arrangements take up.
    sizes: Vec<u64>,
    /// For each state of few labels: its parity in the lowest bit, and above that a bit for each
    /// label in sorted order, which is set where a new value begins.
    shapes: Vec<u16>,
}

#[derive(Clone, Copy, Debug)]
struct Arc {
    /// The ranks taken up by arrangements that begin with a smaller label.
    before: u64,
    next: usize,
}

impl Arrangements {
    /// With `one_parity`, the labels must be distinct and at least two, and the even and the odd
    /// arrangements are ranked apart. Sizes saturate at `u64::MAX`.
    pub fn new(counts: &[usize], one_parity: bool, stride: u64) -> Self {
        let parity_bit = usize::from(one_parity);
        let states = counts.iter().map(|count| count + 1).product::<usize>() << parity_bit;
        let mut arcs = Vec::with_capacity((states + 1) * counts.len());
        let mut sizes: Vec<u64> = Vec::with_capacity(states);
        let mut shapes = Vec::with_capacity(states);
        for state in 0..states {
            let mut shape = (state & parity_bit) as u16;
            let mut size = if state == 0 { stride } else { 0 };
            let (mut radix, mut smaller) = (1 << parity_bit, 0);
            for count in counts {
                let left = state / radix % (count + 1);
                let mut arc = Arc { before: size, next: states };
                if left > 0 {
                    // Placing this label first inverts it with every smaller one that is left.
                    arc.next = (state - radix) ^ (smaller & parity_bit);
                    shape |= 2u16.checked_shl(smaller as u32).unwrap_or(0);
                    size = size.saturating_add(sizes[arc.next]);
                }
                arcs.push(arc);
                smaller += left;
                radix *= count + 1;
            }
            sizes.push(size);
            shapes.push(shape);
        }
        // A label that is not left leads to one more state, from which there is no way back.
        arcs.extend(counts.iter().map(|_| Arc { before: 0, next: states }));
        Self { labels: counts.len(), places: counts.iter().sum(), parity_bit, arcs, sizes, shapes }
    }

    /// The ranks that all the arrangements (of one parity) take up.
    pub fn size(&self) -> u64 {
        self.sizes[self.start(false)]
    }

    /// The first rank of an arrangement, or `None` if its labels or its parity are wrong.
    pub fn rank(&self, labels: impl IntoIterator<Item = usize>, odd: bool) -> Option<u64> {
        let (rank, end) = self.walk(self.start(odd), labels.into_iter());
        (end == 0).then_some(rank)
    }

    fn start(&self, odd: bool) -> usize {
        self.sizes.len() - 1 - (usize::from(!odd) & self.parity_bit)
    }

    #[inline]
    fn walk(&self, state: usize, labels: impl Iterator<Item = usize>) -> (u64, usize) {
        labels.fold((0, state), |(rank, state), label| {
            let arc = self.arcs[state * self.labels + label];
            (rank + arc.before, arc.next)
        })
    }
}

/// Unranks, keeping whatever prefix the last rank shares with the next.
#[derive(Debug)]
pub(super) struct Cursor<'a> {
    arrangements: &'a Arrangements,
    /// Entry `n` is about the first `n` places.
    prefixes: Vec<Prefix>,
    /// The length of the longest prefix that is valid.
    known: usize,
}

/// The arrangements that share a prefix. They have consecutive ranks.
#[derive(Clone, Copy, Debug, Default)]
struct Prefix {
    first: u64,
    size: u64,
    state: usize,
    /// The prefix's last label.
    label: usize,
}

impl Prefix {
    #[inline]
    fn holds(&self, rank: u64) -> bool {
        rank.wrapping_sub(self.first) < self.size
    }
}

impl<'a> Cursor<'a> {
    /// A cursor that covers no rank yet.
    pub fn new(arrangements: &'a Arrangements) -> Self {
        let prefixes = vec![Prefix::default(); arrangements.places + 1];
        Self { arrangements, prefixes, known: 0 }
    }

    /// Makes ready for `rank`, which may have more significant digits. `odd` is the parity of the
    /// arrangements that share those digits.
    #[inline]
    pub fn cover(&mut self, rank: u64, odd: bool) {
        if !self.prefixes[0].holds(rank) {
            let (size, state) = (self.arrangements.size(), self.arrangements.start(odd));
            self.prefixes[0] = Prefix { first: rank - rank % size, size, state, label: 0 };
            self.known = 0;
        }
    }

    /// The labels of the arrangement that has this rank.
    pub fn labels(&mut self, rank: u64) -> impl Iterator<Item = usize> {
        self.seek(rank, self.arrangements.places);
        self.prefixes[1..].iter().map(|prefix| prefix.label)
    }

    /// The ranks that share a prefix of this length with `rank`, and the shape of what follows it.
    /// Blocks of one shape differ only in the names of their labels.
    #[inline]
    pub fn block(&mut self, rank: u64, length: usize) -> (Range<u64>, usize) {
        self.seek(rank, length);
        let Prefix { first, size, state, .. } = self.prefixes[length];
        (first..first + size, self.arrangements.shapes[state].into())
    }

    /// Takes the label at place `from` out and puts it in at place `to`, in every arrangement
    /// that agrees with `rank` up to the later of the two. Returns their ranks, and the new rank
    /// of the first.
    ///
    /// They stay consecutive and in order, because what follows the two places is untouched.
    #[inline]
    pub fn rotate(&mut self, rank: u64, from: usize, to: usize) -> (Range<u64>, u64) {
        let (low, high) = (from.min(to), from.max(to));
        self.seek(rank, high + 1);
        let (outer, inner) = (self.prefixes[low], self.prefixes[high + 1]);
        // Each label that is passed changes the parity. The ranks before `low` stay as they are,
        // since two or more labels have as many even arrangements as odd ones.
        let state = outer.state ^ ((high - low) & self.arrangements.parity_bit);
        let window = &self.prefixes[low + 1..=high + 1];
        let (head, tail) = window.split_at(if from < to { 1 } else { high - low });
        let (early, state) = self.arrangements.walk(state, tail.iter().map(|prefix| prefix.label));
        let (late, _) = self.arrangements.walk(state, head.iter().map(|prefix| prefix.label));
        (inner.first..inner.first + inner.size, outer.first + early + late)
    }

    /// The rank after the labels at two places change places, where parity is not ranked.
    pub fn swap(&mut self, rank: u64, a: usize, b: usize) -> u64 {
        let (low, high) = (a.min(b), a.max(b));
        self.seek(rank, high + 1);
        let (outer, inner) = (self.prefixes[low], self.prefixes[high + 1]);
        let swapped = [high].into_iter().chain(low + 1..high).chain([low]);
        let labels = swapped.map(|place| self.prefixes[place + 1].label);
        outer.first + self.arrangements.walk(outer.state, labels).0 + (rank - inner.first)
    }

    /// Makes the prefixes of `rank` valid up to `length`.
    #[inline]
    fn seek(&mut self, rank: u64, length: usize) {
        let Arrangements { labels, arcs, sizes, .. } = self.arrangements;
        while !self.prefixes[self.known].holds(rank) {
            self.known -= 1;
        }
        while self.known < length {
            let Prefix { first, state, .. } = self.prefixes[self.known];
            let arcs = &arcs[state * labels..][..*labels];
            let label = arcs[1..].iter().filter(|arc| arc.before <= rank - first).count();
            let Arc { before, next } = arcs[label];
            self.known += 1;
            self.prefixes[self.known] =
                Prefix { first: first + before, size: sizes[next], state: next, label };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(arrangements: &Arrangements, odd: bool) -> Vec<Vec<usize>> {
        let mut cursor = Cursor::new(arrangements);
        cursor.cover(0, odd);
        (0..arrangements.size()).map(|rank| cursor.labels(rank).collect()).collect()
    }

    #[test]
    fn ranks_are_lexicographic() {
        let listed = all(&Arrangements::new(&[2, 1, 3], false, 1), false);
        assert_eq!(listed.len(), 60);
        assert!(listed.is_sorted_by(|a, b| a < b));
        let halves = Arrangements::new(&[1; 3], true, 1);
        assert_eq!(all(&halves, false), [[0, 1, 2], [1, 2, 0], [2, 0, 1]]);
        assert_eq!(all(&halves, true), [[0, 2, 1], [1, 0, 2], [2, 1, 0]]);
    }

    #[test]
    fn rotating_a_run_agrees_with_ranking_afresh() {
        for (counts, one_parity) in [(&[2, 1, 2][..], false), (&[1; 5], true), (&[1; 5], false)] {
            let arrangements = Arrangements::new(counts, one_parity, 1);
            let mut cursor = Cursor::new(&arrangements);
            cursor.cover(0, false);
            for (from, to) in (0..25).map(|pair| (pair / 5, pair % 5)) {
                for (rank, mut labels) in (0..).zip(all(&arrangements, false)) {
                    let label = labels.remove(from);
                    labels.insert(to, label);
                    let fresh = arrangements.rank(labels, (from + to) % 2 == 1);
                    let (run, target) = cursor.rotate(rank, from, to);
                    assert_eq!(Some(target + (rank - run.start)), fresh);
                }
            }
        }
    }
}
