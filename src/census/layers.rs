//! Breadth-first search over ranks, at two bits a position.
//!
//! One set of ranks holds the positions `within` the current distance, and another those that are
//! `nearer` still. The *layer* is the first set less the second. To advance, the layer's new
//! neighbours are added to `nearer`. None of them is `within`, so this leaves the layer as it is,
//! and threads need no locks. Then all of `within` is added too, and the two sets change roles.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::layer_ranks::LayerRanks;
use super::rank_slider::{RankSlider, SlidRange};
use super::ranking::Ranking;
use super::run_slider::{RankBits, make_runs};
use super::tails::MOST_TAIL_RANKS;
use crate::host::Budget;
use crate::host::cpu::with_best_instructions;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Pushes};

/// The ranks that a thread takes at a time: both their bits stay in its first-level cache.
const RANKS_PER_TASK: u64 = 1 << 16;

/// The positions at one distance from the goal after another.
pub(crate) struct Layers<'a> {
    ranking: &'a Ranking,
    /// `None` where each slide is a move.
    runs: Option<Pushes<'a>>,
    within: Vec<AtomicU64>,
    nearer: Vec<AtomicU64>,
    /// How many positions lie at each distance so far. The last entry is the layer's.
    counts: Vec<u64>,
}

impl<'a> Layers<'a> {
    pub(super) const BITS_PER_RANK: u64 = 2;

    /// Begins at distance 0, which holds the solved positions.
    pub(super) fn new(
        ranking: &'a Ranking,
        puzzle: &'a Puzzle,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let words = ranking.size().div_ceil(64);
        let empty_set = || (0..words).map(|_| AtomicU64::new(0)).collect::<Vec<AtomicU64>>();
        let (within, nearer) = (empty_set(), empty_set());
        let mut solved = 0;
        for position in puzzle.target().solved_positions() {
            budget.check_at(solved)?;
            let rank = ranking.rank(&position).expect("a solved position has a rank");
            within[(rank / 64) as usize].fetch_or(1 << (rank % 64), Relaxed);
            solved += 1;
        }
        let runs = puzzle.has_long_moves().then(|| puzzle.pushes());
        Ok(Self { ranking, runs, within, nearer, counts: vec![solved as u64] })
    }

    /// How far the layer lies from the goal.
    pub(crate) fn distance(&self) -> usize {
        self.counts.len() - 1
    }

    /// The number of positions in the layer.
    pub(crate) fn count(&self) -> u64 {
        self.counts[self.distance()]
    }

    /// The memory that the search holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.ranking.size() * Self::BITS_PER_RANK / 8
    }

    pub(super) fn into_counts(self) -> Vec<u64> {
        self.counts
    }

    /// The layer as a bit for each rank.
    pub(super) fn words(&self) -> impl ExactSizeIterator<Item = u64> {
        (0..self.within.len()).map(|index: usize| self.word(index))
    }

    /// The layer's ranks, in rising order.
    pub(crate) fn ranks(&self) -> impl Iterator<Item = u64> {
        LayerRanks::new(self)
    }

    /// The layer's ranks in one random word of every `stride`: a cluster sample, which leaves most
    /// of the memory unread. With a stride of 1 that is all of them.
    pub(crate) fn sample(&self, stride: usize, random: &mut Random) -> Vec<u64> {
        let (stride, words, mut ranks) = (stride.max(1), self.within.len(), Vec::new());
        for first in (0..words).step_by(stride) {
            let index = if stride == 1 { first } else { first + random.below(stride) };
            let mut bits = if index < words { self.word(index) } else { 0 };
            while bits != 0 {
                ranks.push(64 * index as u64 + u64::from(bits.trailing_zeros()));
                bits &= bits - 1;
            }
        }
        ranks
    }

    /// How many ranks there are in all, whether the search reaches them or not.
    pub(crate) fn size(&self) -> u64 {
        self.ranking.size()
    }

    /// The position that has one of the layer's ranks.
    pub(crate) fn position(&self, rank: u64) -> Position {
        self.ranking.position(rank)
    }

    /// Whether `position` lies in an earlier layer.
    pub(crate) fn is_nearer(&self, position: &Position) -> bool {
        let has = |rank: u64| self.nearer[(rank / 64) as usize].load(Relaxed) >> (rank % 64) & 1;
        self.ranking.rank(position).map(has) == Some(1)
    }

    /// Goes one move further out. Returns false, and leaves no layer, if nothing is there.
    pub(super) fn advance(&mut self, budget: &Budget) -> Result<bool, Stop> {
        budget.check()?;
        let size = self.ranking.size();
        let tasks = (0..size.div_ceil(RANKS_PER_TASK))
            .map(|task: u64| task * RANKS_PER_TASK..size.min((task + 1) * RANKS_PER_TASK));
        budget.share(
            tasks,
            || RankSlider::new(self.ranking),
            |slider: &mut RankSlider, ranks: Range<u64>| {
                with_best_instructions(
                    #[inline(always)]
                    || self.expand(ranks, slider, budget),
                )
            },
        )?;
        let count = with_best_instructions(
            #[inline(always)]
            || self.change_roles(),
        );
        if count > 0 {
            self.counts.push(count);
        }
        budget.report("census", self.counts.iter().sum(), size);
        Ok(count > 0)
    }

    /// Makes the neighbours that were added to `nearer` the new layer, and returns their number.
    #[inline(always)]
    fn change_roles(&mut self) -> u64 {
        let mut count = 0;
        for (within, next) in self.within.iter_mut().zip(&mut self.nearer) {
            let (within, next) = (*within.get_mut(), next.get_mut());
            count += u64::from((*next & !within).count_ones());
            *next |= within;
        }
        std::mem::swap(&mut self.within, &mut self.nearer);
        count
    }

    /// Adds the neighbours of the layer's positions among these ranks, a placement at a time.
    #[inline(always)]
    fn expand(
        &self,
        mut ranks: Range<u64>,
        slider: &mut RankSlider,
        budget: &Budget,
    ) -> Result<(), Stop> {
        while let Some(first) = self.first_among(ranks.clone()) {
            budget.check()?;
            slider.enter(first);
            let end = slider.ranks().end.min(ranks.end);
            if let Some(runs) = self.runs {
                let found: Vec<RankBits> = self.among(first..end).collect();
                make_runs(runs, &found, slider, |ranks: RankBits| self.add(ranks));
            } else {
                for slide in 0..slider.slides() {
                    self.make_slide(first..end, slider, slide);
                }
            }
            ranks.start = end;
        }
        Ok(())
    }

    /// Makes one slide in the layer's positions among these ranks, which share a placement.
    #[inline(always)]
    fn make_slide(&self, mut ranks: Range<u64>, slider: &mut RankSlider, slide: usize) {
        while let Some(first) = self.first_among(ranks.clone()) {
            let SlidRange { ranks: slid, target, offsets } = slider.slide(slide, first);
            let end = slid.end.min(ranks.end);
            let found = self.among(first..end);
            match offsets {
                None => found.for_each(|RankBits { first, bits }| {
                    self.add(RankBits { first: target + (first - slid.start), bits });
                }),
                Some(offsets) => self.add_permuted(found, slid.start, target, offsets),
            }
            ranks.start = end;
        }
    }

    /// Adds `target + offsets[rank - start]` for each rank that was `found`. The results are first
    /// gathered in words, so that the shared sets are touched only once for 64 of them.
    #[inline(always)]
    fn add_permuted(
        &self,
        found: impl Iterator<Item = RankBits>,
        start: u64,
        target: u64,
        offsets: &[u16],
    ) {
        let mut words = [0; MOST_TAIL_RANKS.div_ceil(64)];
        for RankBits { first, mut bits } in found {
            let offsets = &offsets[(first - start) as usize..];
            while bits != 0 {
                let offset = usize::from(offsets[bits.trailing_zeros() as usize]);
                words[offset / 64] |= 1 << (offset % 64);
                bits &= bits - 1;
            }
        }
        for (index, &bits) in words[..offsets.len().div_ceil(64)].iter().enumerate() {
            if bits != 0 {
                self.add(RankBits { first: target + 64 * index as u64, bits });
            }
        }
    }

    /// Adds ranks to the next layer, except those that are known already.
    #[inline(always)]
    fn add(&self, RankBits { first, bits }: RankBits) {
        let add_to_word = |index: usize, bits: u64| {
            self.nearer[index].fetch_or(bits & !self.within[index].load(Relaxed), Relaxed);
        };
        let index = (first / 64) as usize;
        let two_words = u128::from(bits) << (first % 64);
        add_to_word(index, two_words as u64);
        if two_words >> 64 != 0 {
            add_to_word(index + 1, (two_words >> 64) as u64);
        }
    }

    /// The layer's first rank in a range.
    #[inline(always)]
    fn first_among(&self, ranks: Range<u64>) -> Option<u64> {
        let RankBits { first, bits } = self.among(ranks).next()?;
        Some(first + u64::from(bits.trailing_zeros()))
    }

    /// The layer's ranks in a range, a word at a time. Words that hold none are left out.
    #[inline(always)]
    fn among(&self, ranks: Range<u64>) -> impl Iterator<Item = RankBits> {
        (ranks.start / 64..ranks.end.div_ceil(64)).filter_map(move |index: u64| {
            let mut bits = self.word(index as usize);
            if index == ranks.end / 64 {
                bits &= (1 << (ranks.end % 64)) - 1;
            }
            let first = ranks.start.max(64 * index);
            bits >>= first % 64;
            (bits != 0).then_some(RankBits { first, bits })
        })
    }

    #[inline(always)]
    pub(super) fn word(&self, index: usize) -> u64 {
        self.within[index].load(Relaxed) & !self.nearer[index].load(Relaxed)
    }
}
