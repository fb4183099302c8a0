//! Breadth-first search over ranks, at two bits a position.
//!
//! One bit says that a position is within the current distance, the other that it is nearer still;
//! the *layer* is the positions with only the first. A step adds the layer's new neighbours to the
//! second set, which leaves the layer as it is, so threads need no locks. Then it adds the first
//! set to the second, and the two change roles.

use std::iter::successors;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::rank_slider::{Run, Walker};
use super::ranking::Ranking;
use super::tails::MOST_RANKS;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Position;

/// The ranks that a thread takes at a time: both their bits stay in its first-level cache.
const TASK: u64 = 1 << 16;

/// The positions at one distance from the goal after another.
pub(crate) struct Layers<'a> {
    ranking: &'a Ranking,
    within: Vec<AtomicU64>,
    nearer: Vec<AtomicU64>,
    /// How many positions lie at each distance so far. The last entry is the layer's.
    counts: Vec<u64>,
}

impl<'a> Layers<'a> {
    /// Begins at distance 0, which holds the goal alone.
    pub(super) fn new(ranking: &'a Ranking, goal: &Position) -> Self {
        let goal = ranking.rank(goal).expect("the goal reaches itself");
        let words = ranking.size().div_ceil(64);
        let empty = || (0..words).map(|_| AtomicU64::new(0)).collect::<Vec<_>>();
        let (within, nearer) = (empty(), empty());
        within[(goal / 64) as usize].store(1 << (goal % 64), Relaxed);
        Self { ranking, within, nearer, counts: vec![1] }
    }

    pub fn distance(&self) -> usize {
        self.counts.len() - 1
    }

    /// The number of positions in the layer.
    pub fn count(&self) -> u64 {
        self.counts[self.distance()]
    }

    /// The memory that the search holds.
    pub fn bytes(&self) -> u64 {
        self.ranking.size() / 4
    }

    pub(super) fn into_counts(self) -> Vec<u64> {
        self.counts
    }

    /// The layer as a bit for each rank.
    pub(super) fn words(&self) -> impl ExactSizeIterator<Item = u64> {
        (0..self.within.len()).map(|word| self.word(word))
    }

    #[inline]
    fn word(&self, word: usize) -> u64 {
        self.within[word].load(Relaxed) & !self.nearer[word].load(Relaxed)
    }

    /// The layer's ranks, in rising order.
    pub fn ranks(&self) -> impl Iterator<Item = u64> {
        let from = |rank| self.first(rank..self.ranking.size());
        successors(from(0), move |rank| from(rank + 1))
    }

    /// Moves one slide further out. Returns false, and leaves no layer, if nothing is there.
    pub(super) fn advance(&mut self, budget: &Budget) -> Result<bool, Stop> {
        budget.check()?;
        let size = self.ranking.size();
        let tasks = (0..size.div_ceil(TASK)).map(|task| task * TASK..size.min((task + 1) * TASK));
        budget.share(
            tasks,
            || Walker::new(self.ranking),
            |walker, task| self.expand(task, walker, budget),
        )?;
        let mut count = 0;
        for (within, next) in self.within.iter_mut().zip(&mut self.nearer) {
            let (within, next) = (*within.get_mut(), next.get_mut());
            count += u64::from((*next & !within).count_ones());
            *next |= within;
        }
        std::mem::swap(&mut self.within, &mut self.nearer);
        if count > 0 {
            self.counts.push(count);
        }
        budget.report("census", self.counts.iter().sum(), size);
        Ok(count > 0)
    }

    /// Marks the neighbours of the layer's positions among these ranks.
    fn expand(
        &self,
        mut ranks: Range<u64>,
        walker: &mut Walker,
        budget: &Budget,
    ) -> Result<(), Stop> {
        while let Some(first) = self.first(ranks.clone()) {
            budget.check()?;
            let (frame_end, slides) = walker.enter(first);
            ranks.start = frame_end.min(ranks.end);
            for slide in 0..slides {
                self.make_slide(first..ranks.start, walker, slide);
            }
        }
        Ok(())
    }

    /// Makes one slide in the layer's positions among these ranks, a run at a time.
    fn make_slide(&self, mut ranks: Range<u64>, walker: &mut Walker, slide: usize) {
        while let Some(rank) = self.first(ranks.clone()) {
            let Run { ranks: run, target, places } = walker.follow(slide, rank);
            ranks.start = run.end.min(ranks.end);
            let pieces = self.pieces(rank..ranks.start);
            let Some(places) = places else {
                pieces.for_each(|(rank, bits)| self.mark(target + (rank - run.start), bits));
                continue;
            };
            let mut block = [0; MOST_RANKS.div_ceil(64)];
            for (rank, mut bits) in pieces {
                let places = &places[(rank - run.start) as usize..];
                while bits != 0 {
                    let place = usize::from(places[bits.trailing_zeros() as usize]);
                    block[place / 64] |= 1 << (place % 64);
                    bits &= bits - 1;
                }
            }
            let words = (target..target + places.len() as u64).step_by(64).zip(block);
            words.filter(|&(_, bits)| bits != 0).for_each(|(rank, bits)| self.mark(rank, bits));
        }
    }

    /// Adds `first + n` to the next layer for each bit `n` that is set, unless it is known.
    #[inline]
    fn mark(&self, first: u64, bits: u64) {
        let add = |word: usize, bits: u64| {
            self.nearer[word].fetch_or(bits & !self.within[word].load(Relaxed), Relaxed);
        };
        let (word, spread) = ((first / 64) as usize, u128::from(bits) << (first % 64));
        add(word, spread as u64);
        if spread >> 64 != 0 {
            add(word + 1, (spread >> 64) as u64);
        }
    }

    /// The layer's first rank in a range.
    #[inline]
    fn first(&self, ranks: Range<u64>) -> Option<u64> {
        self.pieces(ranks).next().map(|(rank, bits)| rank + u64::from(bits.trailing_zeros()))
    }

    /// The layer's positions in a range, as a rank and bits that count from there, never none.
    #[inline]
    fn pieces(&self, ranks: Range<u64>) -> impl Iterator<Item = (u64, u64)> {
        (ranks.start / 64..ranks.end.div_ceil(64)).filter_map(move |word| {
            let mut bits = self.word(word as usize);
            if word == ranks.end / 64 {
                bits &= (1 << (ranks.end % 64)) - 1;
            }
            let first = ranks.start.max(64 * word);
            bits >>= first % 64;
            (bits != 0).then_some((first, bits))
        })
    }
}
