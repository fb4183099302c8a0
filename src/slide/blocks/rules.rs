//! The [`Rules`] of blocks, in any metric but runs.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::mirror::Mirror;
use super::packed;
use super::set::{BlockSet, Placement};
use crate::graph::{BreadthFirst, KeyGraph, KeyPattern};
use crate::slide::{Metric, Position, Rules, Slide};

#[derive(Clone, Debug)]
pub(crate) struct BlockRules {
    pub set: Arc<BlockSet>,
    pub metric: Metric,
    goal: Option<KeyPattern>,
}

#[derive(Clone, Debug)]
pub(crate) struct BlockState {
    pub placements: Vec<Placement>,
    /// By cell.
    occupied: FixedBitSet,
}

/// A move to another placement of the same class, by whatever way the metric allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlockMove {
    pub from: Placement,
    pub to: Placement,
}

#[derive(Default)]
pub(crate) struct BlockCursor {
    /// How many blocks the cursor has started to list moves for.
    begun: usize,
    /// The moves of the current block that are still to be listed.
    moves: std::vec::IntoIter<BlockMove>,
}

impl BlockRules {
    pub(crate) fn new(set: Arc<BlockSet>, metric: Metric) -> Self {
        Self { goal: set.goal(), set, metric }
    }

    /// The state of `position`, or `None` if its blocks are not those of this set.
    pub(crate) fn state(&self, position: &Position) -> Option<BlockState> {
        Some(self.state_of_key(&self.set.key(self.set.read(position)?)))
    }

    pub(crate) fn state_of_key(&self, key: &[u64]) -> BlockState {
        let occupied = FixedBitSet::with_capacity(self.set.board.len());
        let mut state = BlockState { placements: Vec::new(), occupied };
        self.set_to_key(&mut state, key);
        state
    }

    /// A position that has this `state`. Blocks of one class may have exchanged labels.
    pub(crate) fn position(&self, state: &BlockState) -> Position {
        self.set.position(&self.key(state))
    }

    /// The pattern of the solved keys, unless there are none.
    pub(crate) fn goal(&self) -> Option<&KeyPattern> {
        self.goal.as_ref()
    }

    /// Whether the position with this `key` is solved.
    pub(crate) fn meets_goal(&self, key: &[u64]) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.fits(key))
    }

    /// These moves as a graph whose vertices are keys. With a `mirror`, a key also stands for its
    /// mirror image.
    pub(crate) fn graph(&self, mirror: Option<&Mirror>) -> Arc<dyn KeyGraph> {
        packed::graph(&self.set, self.metric, mirror).unwrap_or_else(|| self.plain_graph(mirror))
    }

    /// As [`Self::graph`], without masks of bits. It works on any size of board, and is several
    /// times slower.
    pub(crate) fn plain_graph(&self, mirror: Option<&Mirror>) -> Arc<dyn KeyGraph> {
        Arc::new(PlainGraph { rules: self.clone(), mirror: mirror.cloned() })
    }

    /// The slides of `moves`, which are made one after another from `start`.
    pub(crate) fn slides(&self, start: &BlockState, moves: &[BlockMove]) -> Vec<Slide> {
        let (mut state, mut slides) = (start.clone(), Vec::new());
        for &made in moves {
            let mut ways = self.ways(&state, made.from).into_iter();
            let way =
                ways.find(|way| way.last() == Some(&made.to.number)).expect("the move is legal");
            slides.extend(self.slides_along(made.from, &way));
            self.make(&mut state, made);
        }
        slides
    }

    /// The slides that lead from each of `keys` to the next.
    pub(crate) fn slides_through(&self, keys: &[Vec<u64>]) -> Vec<Slide> {
        let (start, keys) =
            (self.state_of_key(&keys[0]), Vec::from_iter(keys.iter().map(Vec::as_slice)));
        self.slides(&start, &self.moves_along(&mut start.clone(), &keys))
    }

    /// The slides of each move that the block at `from` can make.
    pub(crate) fn routes(&self, state: &BlockState, from: Placement) -> Vec<Vec<Slide>> {
        self.ways(state, from).iter().map(|way| self.slides_along(from, way).collect()).collect()
    }

    fn slides_along(&self, from: Placement, way: &[u32]) -> impl Iterator<Item = Slide> {
        let anchors = &self.set.class(from).anchors;
        let slide =
            |pair: &[u32]| Slide { from: anchors[pair[0] as usize], to: anchors[pair[1] as usize] };
        way.windows(2).map(slide)
    }

    /// For each move of the block at `from`: the placements that it passes, with both ends. A straight
    /// way comes before any other, since that is the easiest to follow.
    fn ways(&self, state: &BlockState, from: Placement) -> Vec<Vec<u32>> {
        let lines = self.lines(state, from);
        let straight =
            lines.iter().flat_map(|line| (2..=line.len()).map(|end| line[..end].to_vec()));
        let mut ways = Vec::from_iter(straight);
        if self.metric == Metric::Drag {
            let (search, ends) = self.flood(state, from);
            ways.extend(ends.into_iter().map(|end| search.path_to(end)));
        }
        ways.sort_by_key(|way| (way[way.len() - 1], way.len()));
        ways.dedup_by_key(|way| way[way.len() - 1]);
        ways
    }

    /// Where each move of the block at `from` ends.
    fn ends(&self, state: &BlockState, from: Placement) -> Vec<u32> {
        let slides = &self.set.class(from).slides[from.number];
        let mut ends =
            Vec::from_iter(slides.iter().copied().filter(|&to| self.fits(state, from, to)));
        match self.metric {
            _ if ends.is_empty() => {}
            Metric::Drag => ends = self.flood(state, from).1,
            Metric::Straight => {
                ends =
                    self.lines(state, from).iter().flat_map(|line| &line[1..]).copied().collect();
                // Round a wrapped board, two lines reach the same placements.
                ends.sort_unstable();
                ends.dedup();
            }
            Metric::Slide | Metric::Run => {}
        }
        ends
    }

    /// The placements that the block at `from` passes in each straight line, as far as one move takes it.
    fn lines(&self, state: &BlockState, from: Placement) -> Vec<Vec<u32>> {
        let class = self.set.class(from);
        let is_open = |&to: &u32| to != from.number && self.fits(state, from, to);
        let line = |first: u32| {
            let mut line = vec![from.number, first];
            while let [.., before, last] = line[..]
                && self.metric != Metric::Slide
                && let Some(next) = class.straight_on(&self.set.board, before, last).filter(is_open)
            {
                line.push(next);
            }
            line
        };
        class.slides[from.number].iter().copied().filter(is_open).map(line).collect()
    }

    /// The search of all that the block at `from` can be dragged to, and those placements.
    fn flood(&self, state: &BlockState, from: Placement) -> (BreadthFirst<u32>, Vec<u32>) {
        let slides = &self.set.class(from).slides;
        let mut search = BreadthFirst::new(slides);
        let visits = search.flood(slides, &[from.number], |to| self.fits(state, from, to));
        let ends = visits[1..].iter().map(|visit| visit.vertex).collect();
        (search, ends)
    }

    /// Whether the block at `from` could lie on placement `to`: whether those cells are blank or its own.
    #[inline]
    fn fits(&self, state: &BlockState, from: Placement, to: u32) -> bool {
        let (class, own) = (self.set.class(from), self.set.cells(from));
        class.cells(to).iter().all(|cell| !state.occupied[cell.index()] || own.contains(cell))
    }

    fn toggle(&self, occupied: &mut FixedBitSet, placement: Placement) {
        self.set.cells(placement).iter().for_each(|cell| occupied.toggle(cell.index()));
    }
}

impl Rules for BlockRules {
    type State = BlockState;
    type Move = BlockMove;
    type Cursor = BlockCursor;

    fn next_move(&self, state: &BlockState, cursor: &mut BlockCursor) -> Option<BlockMove> {
        loop {
            if let Some(made) = cursor.moves.next() {
                return Some(made);
            }
            let from = *state.placements.get(cursor.begun)?;
            let moves = self.ends(state, from).into_iter();
            let moves = moves.map(|number| BlockMove { from, to: Placement { number, ..from } });
            *cursor =
                BlockCursor { begun: cursor.begun + 1, moves: Vec::from_iter(moves).into_iter() };
        }
    }

    fn make(&self, state: &mut BlockState, BlockMove { from, to }: BlockMove) {
        let block = state.placements.iter_mut().find(|at| **at == from);
        *block.expect("a block lies there") = to;
        self.toggle(&mut state.occupied, from);
        self.toggle(&mut state.occupied, to);
    }

    fn unmake(&self, state: &mut BlockState, BlockMove { from, to }: BlockMove) {
        self.make(state, BlockMove { from: to, to: from });
    }

    fn is_solved(&self, state: &BlockState) -> bool {
        self.meets_goal(&self.key(state))
    }

    /// No shortest solution takes a move back, or drags one block twice in a row.
    fn is_redundant(&self, made: BlockMove, next: BlockMove) -> bool {
        next.from == made.to && (self.metric == Metric::Drag || next.to == made.from)
    }

    fn key(&self, state: &BlockState) -> Vec<u64> {
        self.set.key(state.placements.iter().copied())
    }

    #[inline]
    fn make_in_key(&self, key: &mut [u64], _: &BlockState, made: BlockMove) {
        self.set.toggle(key, made.from);
        self.set.toggle(key, made.to);
    }

    fn set_to_key(&self, state: &mut BlockState, key: &[u64]) {
        state.placements.clear();
        state.placements.extend(self.set.unpack(key));
        state.occupied.clear();
        state.placements.iter().for_each(|&placement| self.toggle(&mut state.occupied, placement));
    }
}

struct PlainGraph {
    rules: BlockRules,
    mirror: Option<Mirror>,
}

impl KeyGraph for PlainGraph {
    fn key_words(&self) -> usize {
        self.rules.set.key_words
    }

    fn expand(&self, keys: &[u64], neighbours: &mut Vec<u64>) {
        for key in keys.chunks(self.key_words()) {
            let state = self.rules.state_of_key(key);
            for made in self.rules.moves(&state) {
                let start = neighbours.len();
                neighbours.extend_from_slice(key);
                let child = &mut neighbours[start..];
                self.rules.make_in_key(child, &state, made);
                if let Some(mirror) = &self.mirror {
                    child.copy_from_slice(&mirror.folded(child));
                }
            }
        }
    }
}
