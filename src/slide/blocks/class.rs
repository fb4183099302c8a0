//! Blocks that can take one another's places, and where they can lie.

use fixedbitset::FixedBitSet;

use super::shape::{Block, Blocks, Shape};
use crate::board::{Board, Cell};
use crate::graph::{Adjacency, Graph};
use crate::slide::{Goal, Token};

/// Blocks that no solution tells apart. They have one shape and the same placements, and either one label
/// or none that the goal names. Their placements are numbered from 0, in the order of the anchors.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    /// The label, if that matters.
    pub name: Option<Token>,
    /// One for each block.
    pub tokens: Vec<Token>,
    pub shape: Shape,
    pub anchors: Vec<Cell>,
    /// The cells of every placement, end to end.
    cells: Vec<Cell>,
    /// The slides between placements.
    pub slides: Adjacency<u32>,
    /// The placements that the goal wants filled.
    pub homes: Vec<u32>,
    /// The placements that cover a cell where the goal wants something else.
    pub in_the_way: FixedBitSet,
}

impl Class {
    /// The class of `block` alone. It never covers one of the `closed` cells.
    pub(super) fn new(
        board: &Board,
        blocks: Blocks,
        closed: &[Cell],
        block: &Block,
        name: Option<Token>,
        goal: &Goal,
    ) -> Self {
        let graph = block.shape.slides(board, blocks, closed);
        let anchors = graph.reach(block.anchor);
        let number = |anchor: Cell| anchors.partition_point(|&own| own < anchor) as u32;
        let slides = Adjacency::new(anchors.iter().map(|&from| graph.neighbours(from).map(number)));
        let cells_from = |&anchor: &Cell| block.shape.cells(board, anchor).expect("it slid there");
        let cells = Vec::from_iter(anchors.iter().flat_map(cells_from));

        let (mut homes, mut in_the_way) = (Vec::new(), FixedBitSet::with_capacity(anchors.len()));
        for (placement, cells) in cells.chunks(block.shape.size()).enumerate() {
            if name.is_some() && cells.iter().all(|&cell| goal.wanted(cell) == name) {
                homes.push(placement as u32);
            } else if cells.iter().any(|&cell| goal.wanted(cell).is_some()) {
                in_the_way.insert(placement);
            }
        }
        let (tokens, shape) = (vec![block.token], block.shape.clone());
        Self { name, tokens, shape, anchors, cells, slides, homes, in_the_way }
    }

    /// The number of its placements.
    pub(crate) fn len(&self) -> usize {
        self.anchors.len()
    }

    /// The cells of one placement, with the anchor first.
    #[inline]
    pub(crate) fn cells(&self, placement: u32) -> &[Cell] {
        &self.cells[placement as usize * self.shape.size()..][..self.shape.size()]
    }

    /// The placement that has this anchor.
    pub(crate) fn placement(&self, anchor: Cell) -> Option<u32> {
        self.anchors.binary_search(&anchor).ok().map(|placement| placement as u32)
    }

    /// The placement reached by repeating the slide `from` one placement `to` another.
    pub(crate) fn straight_on(&self, board: &Board, from: u32, to: u32) -> Option<u32> {
        let anchor = board.straight_on(self.anchors[from as usize], self.anchors[to as usize])?;
        self.placement(anchor).filter(|&next| self.slides.arc(to, next).is_some())
    }

    /// Whether the goal has a home for each of its blocks.
    pub(crate) fn is_all_placed(&self) -> bool {
        self.homes.len() == self.tokens.len()
    }
}
