//! Lexicographic ranks of the arrangements of a multiset.
//!
//! An arrangement is a walk through an automaton whose *state* is the multiset that remains to be
//! placed. Each transition places one label, and knows how many arrangements begin with a smaller
//! one. So a rank is a sum of one lookup for each place. To rank only the even or only the odd
//! arrangements, a state also holds the parity that the remainder must have.
//!
//! A state is a number in mixed radix: the parity, if there is one, in the lowest bit, and then a
//! digit for each label, which says how many of it remain. So every walk ends in state 0.

use std::ops::Range;

/// The distinct arrangements of labels `0, 1, 2…`, each of which occurs a given number of times.
#[derive(Debug)]
pub(super) struct Arrangements {
    /// How many labels there are, and how long an arrangement is.
    labels: usize,
    places: usize,
    /// 1 if the lowest bit of a state is a parity, else 0.
    parity_bit: usize,
    /// By state and then by label.
    transitions: Vec<LabelChoice>,
    /// By state: the ranks that its arrangements take up.
    sizes: Vec<u64>,
    /// By state, where fewer than 16 places remain: which of its labels are equal. The lowest bit
    /// is its parity. Above that each place of the sorted remainder has a bit, which is set where
    /// a new label begins.
    patterns: Vec<u16>,
}

#[derive(Clone, Copy, Debug)]
struct LabelChoice {
    /// The ranks taken up by arrangements that begin with a smaller label.
    before: u64,
    /// The state once the label is placed.
    next: usize,
}

impl Arrangements {
    /// All the arrangements of so many of each label, at one rank each.
    pub(super) fn new(counts: &[usize]) -> Self {
        Self::for_digit(counts, false, 1)
    }

    /// Arrangements that take up `stride` consecutive ranks each, which leaves room for less
    /// significant digits. Sizes saturate at `u64::MAX`.
    ///
    /// With `one_parity`, the even and the odd arrangements are ranked apart. The labels must then
    /// be distinct and at least two.
    pub(super) fn for_digit(counts: &[usize], one_parity: bool, stride: u64) -> Self {
        let parity_bit = usize::from(one_parity);
        let states = counts.iter().map(|count: &usize| count + 1).product::<usize>() << parity_bit;
        // Placing a label of which none remain leads to one more state, with no way out.
        let dead_state = states;
        let mut transitions = Vec::with_capacity((states + 1) * counts.len());
        let mut sizes: Vec<u64> = Vec::with_capacity(states);
        let mut patterns = Vec::with_capacity(states);
        for state in 0..states {
            let mut pattern = (state & parity_bit) as u16;
            let mut size = if state == 0 { stride } else { 0 };
            // The weight of this label's digit, and how many smaller labels remain.
            let mut weight = 1 << parity_bit;
            let mut smaller = 0;
            for count in counts {
                let remaining = state / weight % (count + 1);
                let mut transition = LabelChoice { before: size, next: dead_state };
                if remaining > 0 {
                    // Placing this label first makes an inversion with every smaller one.
                    transition.next = (state - weight) ^ (smaller & parity_bit);
                    pattern |= 2u16.unbounded_shl(smaller as u32);
                    size = size.saturating_add(sizes[transition.next]);
                }
                transitions.push(transition);
                smaller += remaining;
                weight *= count + 1;
            }
            sizes.push(size);
            patterns.push(pattern);
        }
        transitions.extend(counts.iter().map(|_| LabelChoice { before: 0, next: dead_state }));
        let places = counts.iter().sum();
        Self { labels: counts.len(), places, parity_bit, transitions, sizes, patterns }
    }

    /// The ranks that all the arrangements take up, or all those of one parity.
    pub(super) fn size(&self) -> u64 {
        self.sizes[self.start(false)]
    }

    /// The first rank of an arrangement, or `None` if its labels or its parity are wrong.
    pub(super) fn rank(&self, labels: impl IntoIterator<Item = usize>, odd: bool) -> Option<u64> {
        let LabelChoice { before, next } = self.place(self.start(odd), labels.into_iter());
        (next == 0).then_some(before)
    }

    /// The state in which every label remains: the last, or for even parity the last but one.
    fn start(&self, odd: bool) -> usize {
        self.sizes.len() - 1 - (usize::from(!odd) & self.parity_bit)
    }

    /// Places several labels, as if by one transition from `state`.
    #[inline]
    fn place(&self, state: usize, labels: impl Iterator<Item = usize>) -> LabelChoice {
        labels.fold(LabelChoice { before: 0, next: state }, |so_far: LabelChoice, label: usize| {
            let LabelChoice { before, next } = self.transitions[so_far.next * self.labels + label];
            LabelChoice { before: so_far.before + before, next }
        })
    }
}

/// Finds the arrangement that has a rank. It keeps the prefixes of the last one, so a nearby rank
/// costs only the places in which the two differ.
#[derive(Debug)]
pub(super) struct Unranker<'a> {
    arrangements: &'a Arrangements,
    /// By length.
    prefixes: Vec<Prefix>,
    /// The length of the longest prefix that is up to date.
    known: usize,
}

/// The arrangements that share a prefix. They have `size` consecutive ranks, from `first`.
#[derive(Clone, Copy, Debug, Default)]
struct Prefix {
    first: u64,
    size: u64,
    /// The state once the prefix is placed.
    state: usize,
    last_label: usize,
}

impl Prefix {
    #[inline]
    fn holds(&self, rank: u64) -> bool {
        rank.wrapping_sub(self.first) < self.size
    }

    #[inline]
    fn ranks(&self) -> Range<u64> {
        self.first..self.first + self.size
    }
}

impl<'a> Unranker<'a> {
    pub(super) fn new(arrangements: &'a Arrangements) -> Self {
        let prefixes = vec![Prefix::default(); arrangements.places + 1];
        Self { arrangements, prefixes, known: 0 }
    }

    /// Makes ready for every rank that has the same more significant digits as `rank`. The other
    /// methods take only those. `odd` is the parity of their arrangements.
    #[inline]
    pub(super) fn prepare(&mut self, rank: u64, odd: bool) {
        if !self.prefixes[0].holds(rank) {
            let size = self.arrangements.size();
            let state = self.arrangements.start(odd);
            self.prefixes[0] = Prefix { first: rank - rank % size, size, state, last_label: 0 };
            self.known = 0;
        }
    }

    /// The labels of the arrangement that has this rank.
    pub(super) fn labels(&mut self, rank: u64) -> impl Iterator<Item = usize> {
        self.seek(rank, self.arrangements.places);
        last_labels(&self.prefixes[1..])
    }

    /// The ranks that share a prefix of this length with `rank`, and the pattern of what remains.
    /// Two remainders with one pattern differ only in the names of their labels.
    #[inline]
    pub(super) fn with_same_prefix(&mut self, rank: u64, length: usize) -> (Range<u64>, usize) {
        self.seek(rank, length);
        let prefix = self.prefixes[length];
        (prefix.ranks(), self.arrangements.patterns[prefix.state].into())
    }

    /// Takes the label at place `from` out and puts it in at place `to`, in every arrangement
    /// that agrees with `rank` up to the later of the two. Returns their ranks, and the new rank
    /// of the first.
    ///
    /// They stay consecutive and in order, because what follows the two places is untouched.
    #[inline]
    pub(super) fn reinsert(&mut self, rank: u64, from: usize, to: usize) -> (Range<u64>, u64) {
        let (low, high) = (from.min(to), from.max(to));
        self.seek(rank, high + 1);
        let (unchanged, through_high) = (self.prefixes[low], self.prefixes[high + 1]);
        // Each label that is passed changes the parity. The ranks before `low` stay as they are,
        // since two or more labels have as many even arrangements as odd ones.
        let state = unchanged.state ^ ((high - low) & self.arrangements.parity_bit);
        // The labels from `low` to `high` are rotated: the back ones now come first.
        let changed = &self.prefixes[low + 1..=high + 1];
        let (front, back) = changed.split_at(if from < to { 1 } else { high - low });
        let back = self.arrangements.place(state, last_labels(back));
        let front = self.arrangements.place(back.next, last_labels(front));
        (through_high.ranks(), unchanged.first + back.before + front.before)
    }

    /// The rank after the labels at two places are exchanged. Parity must not be ranked.
    pub(super) fn swap(&mut self, rank: u64, a: usize, b: usize) -> u64 {
        let (low, high) = (a.min(b), a.max(b));
        self.seek(rank, high + 1);
        let (unchanged, through_high) = (self.prefixes[low], self.prefixes[high + 1]);
        let places = [high].into_iter().chain(low + 1..high).chain([low]);
        let labels = places.map(|place: usize| self.prefixes[place + 1].last_label);
        let changed = self.arrangements.place(unchanged.state, labels);
        unchanged.first + changed.before + (rank - through_high.first)
    }

    /// Brings the prefixes of `rank` up to date, as far as `length`.
    #[inline]
    fn seek(&mut self, rank: u64, length: usize) {
        let Arrangements { labels, transitions, sizes, .. } = self.arrangements;
        while !self.prefixes[self.known].holds(rank) {
            self.known -= 1;
        }
        while self.known < length {
            let Prefix { first, state, .. } = self.prefixes[self.known];
            let choices = &transitions[state * labels..][..*labels];
            // The next label is the last whose ranks begin no later than `rank`.
            let has_begun = |choice: &&LabelChoice| choice.before <= rank - first;
            let last_label = choices[1..].iter().filter(has_begun).count();
            let LabelChoice { before, next } = choices[last_label];
            self.known += 1;
            self.prefixes[self.known] =
                Prefix { first: first + before, size: sizes[next], state: next, last_label };
        }
    }
}

#[inline]
fn last_labels(prefixes: &[Prefix]) -> impl Iterator<Item = usize> {
    prefixes.iter().map(|prefix| prefix.last_label)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(arrangements: &Arrangements, odd: bool) -> Vec<Vec<usize>> {
        let mut unranker = Unranker::new(arrangements);
        unranker.prepare(0, odd);
        (0..arrangements.size()).map(|rank| unranker.labels(rank).collect()).collect()
    }

    #[test]
    fn ranks_are_lexicographic() {
        let listed = all(&Arrangements::new(&[2, 1, 3]), false);
        assert_eq!(listed.len(), 60);
        assert!(listed.is_sorted_by(|a, b| a < b));
        let halves = Arrangements::for_digit(&[1; 3], true, 1);
        assert_eq!(all(&halves, false), [[0, 1, 2], [1, 2, 0], [2, 0, 1]]);
        assert_eq!(all(&halves, true), [[0, 2, 1], [1, 0, 2], [2, 1, 0]]);
    }

    #[test]
    fn reinserting_a_label_agrees_with_ranking_afresh() {
        for (counts, one_parity) in [(&[2, 1, 2][..], false), (&[1; 5], true), (&[1; 5], false)] {
            let arrangements = Arrangements::for_digit(counts, one_parity, 1);
            let mut unranker = Unranker::new(&arrangements);
            unranker.prepare(0, false);
            for (from, to) in (0..25).map(|pair| (pair / 5, pair % 5)) {
                for (rank, mut labels) in (0..).zip(all(&arrangements, false)) {
                    let label = labels.remove(from);
                    labels.insert(to, label);
                    let fresh = arrangements.rank(labels, (from + to) % 2 == 1);
                    let (moved, target) = unranker.reinsert(rank, from, to);
                    assert_eq!(Some(target + (rank - moved.start)), fresh);
                }
            }
        }
    }
}
