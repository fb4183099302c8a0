//! Questions about a board as a graph, which petgraph answers.

use fixedbitset::FixedBitSet;
use petgraph::algo::articulation_points::articulation_points;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;

use super::{Board, Cell};

impl Board {
    /// The board as a petgraph graph, whose node indexes are the cells' indexes.
    pub(crate) fn graph(&self) -> UnGraph<(), ()> {
        let mut graph = UnGraph::with_capacity(self.len(), self.most_edges() as usize);
        for _ in self.cells() {
            graph.add_node(());
        }
        graph.extend_with_edges(
            self.edges().map(|(a, b)| (NodeIndex::new(a.index()), NodeIndex::new(b.index()))),
        );
        graph
    }

    /// The connected parts, each in reading order, and ordered by their first cells.
    pub(crate) fn parts(&self) -> Vec<Vec<Cell>> {
        let mut sets = UnionFind::<u32>::new(self.len());
        for (a, b) in self.edges() {
            sets.union(a.0, b.0);
        }
        let (mut parts, mut numbers): (Vec<Vec<Cell>>, _) = (Vec::new(), vec![None; self.len()]);
        for (cell, root) in self.cells().zip(sets.into_labeling()) {
            let number = *numbers[root as usize].get_or_insert_with(|| {
                parts.push(Vec::new());
                parts.len() as u32 - 1
            });
            parts[number as usize].push(cell);
        }
        parts
    }

    /// The cells of one colour, if two colours can differ across every edge. The first cell of
    /// each part has the other colour.
    pub(crate) fn colouring(&self) -> Option<FixedBitSet> {
        // Element 2c stands for "c is light" and 2c + 1 for "c is dark"; a set holds or fails as one.
        let mut sets = UnionFind::<u32>::new(2 * self.len());
        for (a, b) in self.edges() {
            sets.union(2 * a.0, 2 * b.0 + 1);
            sets.union(2 * a.0 + 1, 2 * b.0);
        }
        let mut holds = FixedBitSet::with_capacity(2 * self.len());
        let mut dark = FixedBitSet::with_capacity(self.len());
        for cell in self.cells() {
            let [if_light, if_dark] =
                [0, 1].map(|colour| sets.find_mut(2 * cell.0 + colour) as usize);
            if if_light == if_dark {
                return None;
            }
            if holds[if_dark] { dark.insert(cell.index()) } else { holds.insert(if_light) }
        }
        Some(dark)
    }

    /// The cells whose removal would split their part, in reading order.
    pub(crate) fn cut_cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            articulation_points(&self.graph()).into_iter().map(|n| Cell::new(n.index())).collect();
        cells.sort_unstable();
        cells
    }
}
