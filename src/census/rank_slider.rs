//! Makes slides on ranks, without building positions.
//!
//! A slide changes only some places of one orbit's sequence. Positions that differ only after
//! those places have consecutive ranks both before and after it, so one calculation serves for a
//! whole range of ranks.

use std::ops::Range;

use super::arrangements::Unranker;
use super::cell_order::NumberedSlide;
use super::digit::OrbitDigit;
use super::placements::{BlankPlacement, SlideEffect};
use super::ranking::{PlacementDigit, Ranking};
use crate::slide::{Position, Slide, Token};

/// One thread's means of making slides on a ranking. It is fastest on rising ranks.
pub(super) struct RankSlider<'a> {
    ranking: &'a Ranking,
    /// The placement last entered, and its first rank.
    placement: BlankPlacement,
    first: u64,
    /// For placements, where they are not listed.
    placement_unranker: Option<Unranker<'a>>,
    /// By orbit, for those whose digit is an arrangement.
    unrankers: Vec<Option<Unranker<'a>>>,
}

/// A range of ranks that one slide takes onto another range.
pub(super) struct SlidRange<'a> {
    pub ranks: Range<u64>,
    /// Where the other range starts.
    pub target: u64,
    /// How far past `target` each rank lands, or `None` if they stay in order.
    pub offsets: Option<&'a [u16]>,
}

impl SlidRange<'_> {
    #[inline]
    fn in_order(ranks: Range<u64>, target: u64) -> Self {
        Self { ranks, target, offsets: None }
    }
}

impl<'a> RankSlider<'a> {
    pub(super) fn new(ranking: &'a Ranking) -> Self {
        let placement_unranker = match &ranking.placements {
            PlacementDigit::Computed(arrangements) => Some(Unranker::new(arrangements)),
            PlacementDigit::Listed(_) => None,
        };
        let unranker = |digit: &'a OrbitDigit| match digit {
            OrbitDigit::Arrangement { arrangements, .. } => Some(Unranker::new(arrangements)),
            OrbitDigit::Rotation { .. } => None,
        };
        let unrankers = ranking.digits.iter().map(unranker).collect();
        // A computed placement has one orbit, and no parity to fill in.
        let placement = BlankPlacement { odd: vec![false], ..BlankPlacement::default() };
        Self { ranking, placement, first: 0, placement_unranker, unrankers }
    }

    /// Turns to the placement of `rank`.
    pub(super) fn enter(&mut self, rank: u64) {
        let number = rank / self.ranking.ranks_per_placement;
        self.first = number * self.ranking.ranks_per_placement;
        if let PlacementDigit::Listed(list) = &self.ranking.placements {
            self.placement.clone_from(&list.placements[number as usize]);
        } else if let Some(unranker) = &mut self.placement_unranker {
            let BlankPlacement { marks, effects, .. } = &mut self.placement;
            unranker.prepare(number, false);
            marks.clear();
            marks.extend(unranker.labels(number).map(|label: usize| label as u32));
            effects.clear();
            effects.extend(self.ranking.order.slides(marks).map(|slide| {
                SlideEffect::new(marks, slide, unranker.swap(number, slide.from, slide.to))
            }));
        }
    }

    /// The ranks of the placement last entered.
    #[inline]
    pub(super) fn ranks(&self) -> Range<u64> {
        self.first..self.first + self.ranking.ranks_per_placement
    }

    /// How many slides that placement allows.
    pub(super) fn slides(&self) -> usize {
        self.placement.effects.len()
    }

    /// Those slides, in the order of their numbers.
    pub(super) fn legal_slides(&self) -> impl Iterator<Item = Slide> {
        let order = &self.ranking.order;
        let slide =
            |NumberedSlide { from, to }| Slide { from: order.cells[from], to: order.cells[to] };
        order.slides(&self.placement.marks).map(slide)
    }

    /// Makes the placement's slide number `slide`, in as long a range around `rank` as it can.
    #[inline]
    pub(super) fn slide(&mut self, slide: usize, rank: u64) -> SlidRange<'a> {
        let effect = self.placement.effects[slide];
        let slid = self.change_orbit_digit(effect, rank);
        let new_first = effect.placement * self.ranking.ranks_per_placement;
        SlidRange { target: new_first + (slid.target - self.first), ..slid }
    }

    /// What a slide would do if the placement stayed the same.
    #[inline]
    fn change_orbit_digit(&mut self, effect: SlideEffect, rank: u64) -> SlidRange<'a> {
        let SlideEffect { orbit, from, to, .. } = effect;
        if from == to {
            return SlidRange::in_order(self.ranks(), self.first);
        }
        match &self.ranking.digits[orbit] {
            OrbitDigit::Rotation { period, stride } => {
                let turns = period.len() as u64;
                let turn = rank / stride % turns;
                let new_turn = (turn + if from < to { 1 } else { turns - 1 }) % turns;
                let start = rank - rank % stride;
                SlidRange::in_order(
                    start..start + stride,
                    start - turn * stride + new_turn * stride,
                )
            }
            OrbitDigit::Arrangement { tails, .. } => {
                let unranker = self.unrankers[orbit].as_mut().expect("it was made for this digit");
                unranker.prepare(rank, self.placement.odd[orbit]);
                if let Some(tails) = tails
                    && let Some((ranks, offsets)) = tails.reinsert(unranker, rank, from, to)
                {
                    return SlidRange { target: ranks.start, ranks, offsets: Some(offsets) };
                }
                let (ranks, target) = unranker.reinsert(rank, from, to);
                SlidRange::in_order(ranks, target)
            }
        }
    }
}

impl Ranking {
    /// The position that has this rank.
    pub(super) fn position(&self, rank: u64) -> Position {
        let mut slider = RankSlider::new(self);
        slider.enter(rank);
        let BlankPlacement { marks, odd, .. } = slider.placement;
        let sequence = |(digit, odd): (&OrbitDigit, bool)| digit.sequence(rank, odd);
        let mut sequences: Vec<_> = self.digits.iter().zip(odd).map(sequence).collect();
        let mut tokens = vec![Token::BLANK; marks.len()];
        for (cell, mark) in self.order.cells.iter().zip(marks) {
            if mark != 0 {
                tokens[cell.index()] = sequences[mark as usize - 1].next().expect("it is endless");
            }
        }
        Position::new(tokens)
    }
}
