//! How long a path can be, at most.
//!
//! A path that leaves a block by a cut cell can never come back, so it follows one chain of blocks.
//! Where every move changes colour, it also takes the colours of each block in turn.

use fixedbitset::FixedBitSet;

use crate::board::{Board, Cell};
use crate::graph::{Adjacency, DepthFirstForest, Graph, never_stop};

/// A board's graph without some cells.
struct Remainder<'a> {
    graph: &'a Adjacency<Cell>,
    is_gone: &'a dyn Fn(Cell) -> bool,
}

impl Graph for Remainder<'_> {
    type Vertex = Cell;

    fn len(&self) -> usize {
        self.graph.len()
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.graph[cell].iter().copied().filter(|&next| !(self.is_gone)(next))
    }
}

pub(super) struct Bounds<'a> {
    board: &'a Board,
    /// The cells of the second colour, if every move changes colour.
    colouring: Option<FixedBitSet>,
}

impl<'a> Bounds<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        Self { board, colouring: board.colouring() }
    }

    /// The colour of `cell`, if every move changes colour.
    pub(super) fn colour(&self, cell: Cell) -> Option<bool> {
        Some(self.colouring.as_ref()?[cell.index()])
    }

    /// The most cells that can follow `head` on a path that keeps off the cells that are gone, and
    /// stops where it `may_end`. `None` if it can reach no such cell.
    pub(super) fn after(
        &self,
        head: Cell,
        is_gone: &dyn Fn(Cell) -> bool,
        may_end: &dyn Fn(Cell) -> bool,
    ) -> Option<usize> {
        let remainder = Remainder {
            graph: self.board.adjacency(),
            is_gone: &|cell: Cell| cell != head && is_gone(cell),
        };
        let mut forest = DepthFirstForest::new(&remainder);
        let Ok(()) = forest.grow(&remainder, head, never_stop);
        // By cell: the answer for a path that has come there, and goes on into later blocks or stops.
        let mut most: Vec<Option<usize>> = vec![None; self.board.len()];
        forest.order().iter().for_each(|&cell| most[cell.index()] = may_end(cell).then_some(0));
        for block in forest.blocks(forest.order()).iter().rev() {
            let (entry, others) = (block[0], &block[1..]);
            let alike =
                others.iter().filter(|&&cell| self.colour(cell) == self.colour(entry)).count();
            let by_exit = |&exit: &Cell| {
                let within = match self.colour(exit) {
                    None => others.len(),
                    colour if colour == self.colour(entry) => 2 * alike.min(others.len() - alike),
                    _ => 2 * (alike + 1).min(others.len() - alike) - 1,
                };
                Some(within + most[exit.index()]?)
            };
            most[entry.index()] = others.iter().filter_map(by_exit).max().max(most[entry.index()]);
        }
        most[head.index()]
    }

    /// The sets of cells of which one holds any path, or any cycle if it is `closed`.
    pub(super) fn regions(&self, closed: bool) -> Vec<Vec<Cell>> {
        let parts = self.board.parts();
        if !closed {
            return parts;
        }
        let (graph, mut blocks) = (self.board.adjacency(), Vec::new());
        let mut forest = DepthFirstForest::new(graph);
        for part in parts {
            let before = forest.order().len();
            let Ok(()) = forest.grow(graph, part[0], never_stop);
            blocks.extend(
                forest
                    .blocks(&forest.order()[before..])
                    .into_iter()
                    .filter(|block| block.len() >= 3),
            );
        }
        blocks
    }

    /// The most cells of `region` on one path, or one cycle if it is `closed`, by their colours and
    /// dead ends alone.
    pub(super) fn within(&self, region: &[Cell], closed: bool) -> usize {
        let is_dead_end = |cell: &&Cell| self.board.adjacency()[**cell].len() == 1;
        let without_dead_ends =
            region.len() - region.iter().filter(is_dead_end).count().saturating_sub(2);
        let dark = region.iter().filter(|&&cell| self.colour(cell) == Some(true)).count();
        let by_colour = 2 * dark.min(region.len() - dark) + usize::from(!closed);
        if self.colouring.is_some() { by_colour.min(without_dead_ends) } else { without_dead_ends }
    }
}
