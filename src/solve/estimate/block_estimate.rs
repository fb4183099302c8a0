//! The heuristics of blocks: a cost for each placement, added up.
//!
//! Where the goal has a home for every block of a class, each must make at least the moves that would take
//! it to the nearest on an empty board. Any other block must move at least once if it lies where the goal wants
//! something else. A move changes one block's cost by at most 1, so the sum is consistent.

use crate::board::Board;
use crate::graph::{self, Adjacency};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::{BlockMove, BlockRules, BlockSet, BlockState, Class, Metric, Placement};
use crate::solve::search::Estimate;

/// In a beam's score, a move that is still needed counts as so many slides.
const SLIDES_PER_MOVE: u32 = 2;

#[derive(Clone)]
pub(crate) struct BlockEstimate {
    /// By class and placement.
    costs: Vec<Vec<u32>>,
}

impl BlockEstimate {
    /// The best one for `rules`.
    pub(crate) fn new(rules: &BlockRules) -> Self {
        Self::in_metric(&rules.set, rules.metric)
    }

    pub(crate) fn in_metric(set: &BlockSet, metric: Metric) -> Self {
        Self { costs: set.classes.iter().map(|class| costs(&set.board, class, metric)).collect() }
    }

    /// The same, with no block counted as more than the `most`.
    pub(crate) fn capped(rules: &BlockRules, most: u32) -> Self {
        let mut estimate = Self::new(rules);
        estimate.costs.iter_mut().flatten().for_each(|cost| *cost = most.min(*cost));
        estimate
    }

    /// No estimate, but a score to steer a beam by, which is 0 only where a position is solved.
    pub(crate) fn score(rules: &BlockRules) -> Self {
        let (mut score, moves) = (Self::in_metric(&rules.set, Metric::Slide), Self::new(rules));
        let both = score.costs.iter_mut().flatten().zip(moves.costs.iter().flatten());
        both.for_each(|(slides, moves)| *slides += SLIDES_PER_MOVE * moves);
        score
    }

    pub(crate) fn sum(&self, placements: &[Placement]) -> usize {
        placements.iter().map(|&placement| self.cost(placement) as usize).sum()
    }

    /// What `made` adds to the sum.
    #[inline]
    pub(crate) fn rise(&self, made: BlockMove) -> i64 {
        i64::from(self.cost(made.to)) - i64::from(self.cost(made.from))
    }

    #[inline]
    fn cost(&self, placement: Placement) -> u32 {
        self.costs[placement.class as usize][placement.number as usize]
    }
}

fn costs(board: &Board, class: &Class, metric: Metric) -> Vec<u32> {
    let (placements, homes) = (0..class.len() as u32, class.homes.iter().copied());
    match metric {
        _ if !class.is_all_placed() => {
            placements.map(|at| class.in_the_way[at as usize].into()).collect()
        }
        Metric::Drag => placements.map(|at| (!class.homes.contains(&at)).into()).collect(),
        Metric::Straight => graph::distances(&straight_moves(board, class), homes),
        Metric::Slide | Metric::Run => graph::distances(&class.slides, homes),
    }
}

/// The graph of the moves of `class` in straight lines, on an empty board.
fn straight_moves(board: &Board, class: &Class) -> Adjacency<u32> {
    let ends = |from: u32| {
        let line = move |&first: &u32| {
            let further = |&(before, last): &(u32, u32)| {
                Some((last, class.straight_on(board, before, last)?))
            };
            let slides = std::iter::successors(Some((from, first)), further);
            slides.map(|(_, end)| end).take_while(move |&end| end != from)
        };
        class.slides[from].iter().flat_map(line)
    };
    Adjacency::new((0..class.len() as u32).map(ends))
}

impl Estimate<BlockRules> for BlockEstimate {
    fn of(&self, state: &BlockState, _: &Budget) -> Result<usize, Stop> {
        Ok(self.sum(&state.placements))
    }

    #[inline]
    fn after(
        &self,
        _: &BlockRules,
        _: &mut BlockState,
        before: usize,
        made: BlockMove,
        _: &Budget,
    ) -> Result<usize, Stop> {
        Ok(before.saturating_add_signed(self.rise(made) as isize))
    }

    fn bytes(&self) -> u64 {
        0
    }
}
