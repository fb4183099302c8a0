//! Where the blanks can stand, and which tokens can mix.
//!
//! A *placement* says which cells are blank. An *orbit* is a set of tokens that can take each
//! other's places. In every placement each orbit fills known cells, so a position is a placement
//! and, for each orbit, the *sequence* of its tokens, read in the order of the cells' numbers. A
//! slide leads to another placement, and moves one token to another *place* in its orbit's
//! sequence.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::cell_order::{NumberedSlide, OrderedBoard, blank_cells};
use crate::host::Budget;
use crate::outcome::Stop;

/// About the memory that a listed placement takes: in itself, for each cell, and for each slide.
const BYTES_PER_PLACEMENT: u64 = 256;
const BYTES_PER_CELL: u64 = 16;
const BYTES_PER_SLIDE: u64 = 48;

/// One placement of the blanks.
#[derive(Clone, Debug, Default)]
pub(super) struct BlankPlacement {
    /// By cell: 0 for a blank, or else one more than the orbit of its token.
    pub marks: Vec<u32>,
    /// By orbit: whether its sequence is an odd permutation of the goal's. This means something
    /// only for an orbit of [`Freedom::OneParity`].
    pub odd: Vec<bool>,
    /// One for each legal slide.
    pub effects: Vec<SlideEffect>,
}

/// What a slide does to a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct SlideEffect {
    /// The number of the placement to which it leads.
    pub placement: u64,
    /// The orbit of the token that slides.
    pub orbit: usize,
    /// The token's place in that orbit's sequence before the slide, and after it.
    pub from: usize,
    pub to: usize,
}

impl SlideEffect {
    /// The effect of a slide that leads from the placement with these `marks` to `placement`.
    pub(super) fn new(marks: &[u32], slide: NumberedSlide, placement: u64) -> Self {
        let mark = marks[slide.from];
        let before =
            |cell: usize| marks[..cell].iter().filter(|&&other: &&u32| other == mark).count();
        // A token that goes to a later cell no longer stands before that cell.
        let to = before(slide.to) - usize::from(slide.from < slide.to);
        Self { placement, orbit: mark as usize - 1, from: before(slide.from), to }
    }
}

/// What the slides can do to the sequence of an orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Freedom {
    /// They only rotate it.
    Rotations,
    /// Its parity follows from the placement.
    OneParity,
    /// No rule is known.
    Any,
}

/// Every placement that the goal can reach, numbered breadth-first from the goal's own.
#[derive(Debug)]
pub(super) struct PlacementList {
    pub placements: Vec<BlankPlacement>,
    /// The number of the placement that has these blank cells.
    pub numbers: FxHashMap<Vec<usize>, usize>,
    /// By orbit.
    pub freedoms: Vec<Freedom>,
}

impl PlacementList {
    /// Lists the placements for a goal that has its blanks on the cells whose mark is 0.
    pub(super) fn new(
        order: &OrderedBoard,
        goal_marks: &[u32],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let Exploration { numbers, examples, successors, mut mixed } =
            Exploration::new(order, goal_marks, budget)?;
        // Each set of tokens that mix gets a mark as it is first met. The blank mixes with none.
        let mut mark_of_set = FxHashMap::from_iter([(mixed.find(0), 0)]);
        let mut placements = Vec::with_capacity(examples.len());
        for (example, successors) in examples.into_iter().zip(successors) {
            let mark_of = |token: u32| {
                let unused = mark_of_set.len() as u32;
                *mark_of_set.entry(mixed.find_mut(token)).or_insert(unused)
            };
            let marks: Vec<u32> = example.into_iter().map(mark_of).collect();
            let effect =
                |(slide, next): (NumberedSlide, u64)| SlideEffect::new(&marks, slide, next);
            let effects = order.slides(&marks).zip(successors).map(effect).collect();
            placements.push(BlankPlacement { marks, odd: Vec::new(), effects });
            budget.check()?;
        }

        let orbits = mark_of_set.len() - 1;
        let keeps_parity = assign_parities(&mut placements, orbits);
        let freedoms = (only_rotates(&placements, orbits).into_iter().zip(keeps_parity))
            .map(|rules| match rules {
                (true, _) => Freedom::Rotations,
                (false, true) => Freedom::OneParity,
                (false, false) => Freedom::Any,
            })
            .collect();
        Ok(Self { placements, numbers, freedoms })
    }
}

/// A breadth-first search of the placements, which finds the orbits on its way.
///
/// The goal's tokens are numbered from 1 and carried along the search's tree. Each slide outside
/// the tree then closes a loop, and these loops generate every way of returning the blanks to where
/// they began. So two tokens share an orbit exactly if a chain of loops takes one to the other.
struct Exploration {
    numbers: FxHashMap<Vec<usize>, usize>,
    /// By placement: the position in which the tree arrives there.
    examples: Vec<Vec<u32>>,
    /// By placement: where each of its slides leads.
    successors: Vec<Vec<u64>>,
    /// The tokens that have been seen to take each other's places.
    mixed: UnionFind<u32>,
}

impl Exploration {
    fn new(order: &OrderedBoard, goal_marks: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let number_token = |(number, &mark): (u32, &u32)| if mark == 0 { 0 } else { number };
        let goal: Vec<u32> = (1..).zip(goal_marks).map(number_token).collect();
        let mut search = Self {
            numbers: FxHashMap::from_iter([(blank_cells(&goal).collect(), 0)]),
            mixed: UnionFind::new(goal.len() + 1),
            examples: vec![goal],
            successors: Vec::new(),
        };
        let mut bytes = 0;
        while let Some(tokens) = search.examples.get(search.successors.len()).cloned() {
            let successors: Vec<u64> =
                order.slides(&tokens).map(|slide| search.follow(&tokens, slide)).collect();
            bytes += BYTES_PER_PLACEMENT
                + BYTES_PER_CELL * tokens.len() as u64
                + BYTES_PER_SLIDE * successors.len() as u64;
            search.successors.push(successors);
            budget.fit(bytes)?;
            budget.check()?;
        }
        Ok(search)
    }

    /// Makes a slide in one of the examples, and returns the number of the placement that results.
    fn follow(&mut self, tokens: &[u32], slide: NumberedSlide) -> u64 {
        let mut after = tokens.to_vec();
        after.swap(slide.from, slide.to);
        let unused = self.examples.len();
        let number = *self.numbers.entry(blank_cells(&after).collect()).or_insert(unused);
        match self.examples.get(number) {
            None => self.examples.push(after),
            Some(example) => {
                for (&a, &b) in example.iter().zip(&after) {
                    self.mixed.union(a, b);
                }
            }
        }
        number as u64
    }
}

/// Gives each placement the parities with which it is first reached. Returns, by orbit, whether
/// every other way there gives the same.
fn assign_parities(placements: &mut [BlankPlacement], orbits: usize) -> Vec<bool> {
    let mut keeps_parity = vec![true; orbits];
    placements[0].odd = vec![false; orbits];
    for number in 0..placements.len() {
        for effect in placements[number].effects.clone() {
            let tokens_passed = effect.from.abs_diff(effect.to);
            let mut odd = placements[number].odd.clone();
            odd[effect.orbit] ^= tokens_passed % 2 == 1;
            let known = &mut placements[effect.placement as usize].odd;
            if known.is_empty() {
                *known = odd;
            } else {
                (0..orbits)
                    .for_each(|orbit: usize| keeps_parity[orbit] &= known[orbit] == odd[orbit]);
            }
        }
    }
    keeps_parity
}

/// By orbit: whether each slide leaves its sequence alone, or takes a token from end to end.
fn only_rotates(placements: &[BlankPlacement], orbits: usize) -> Vec<bool> {
    let mut lengths = vec![0; orbits];
    for &mark in placements[0].marks.iter().filter(|&&mark: &&u32| mark != 0) {
        lengths[mark as usize - 1] += 1;
    }
    let mut rotates = vec![true; orbits];
    for effect in placements.iter().flat_map(|placement| &placement.effects) {
        let tokens_passed = effect.from.abs_diff(effect.to);
        rotates[effect.orbit] &= tokens_passed == 0 || tokens_passed + 1 == lengths[effect.orbit];
    }
    rotates
}
