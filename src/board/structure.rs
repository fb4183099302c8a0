//! Questions about a board as a graph.

use fixedbitset::FixedBitSet;

use super::{Board, Cell};
use crate::graph::{self, Graph, Vertex};

impl Vertex for Cell {
    #[inline]
    fn new(index: usize) -> Self {
        Self::new(index)
    }

    #[inline]
    fn index(self) -> usize {
        self.index()
    }
}

impl Graph for Board {
    type Vertex = Cell;

    fn len(&self) -> usize {
        self.len()
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.neighbours(cell)
    }
}

impl Board {
    /// The cells of each connected part. Each starts with its first cell in reading order, and the
    /// parts come in that order too.
    pub fn parts(&self) -> Vec<Vec<Cell>> {
        graph::parts(self.adjacency())
    }

    /// How many cells have the first cell's colour and how many the other, if two colours can
    /// differ across every edge. The first cells of all parts have one colour.
    pub(crate) fn colour_counts(&self) -> Option<[usize; 2]> {
        self.colouring().map(|odd| [odd.count_zeroes(..), odd.count_ones(..)])
    }

    /// The cells whose removal would split their part, in reading order.
    pub fn cut_cells(&self) -> Vec<Cell> {
        graph::cut_vertices(self.adjacency())
    }

    /// Whether a tour that runs from `first` to `last` is closed: one more move would make it a
    /// cycle, which takes three cells or more.
    pub fn closes(&self, first: Cell, last: Cell) -> bool {
        self.len() >= 3 && self.is_edge(first, last)
    }

    /// The cells an odd number of moves from the first of their part, if every move changes that.
    pub(crate) fn colouring(&self) -> Option<FixedBitSet> {
        graph::colouring(self.adjacency())
    }
}
