//! Grows an ear decomposition from its base.
//!
//! Short ears are the cheapest to fill, so they go on first, and among equals those nearest the
//! base. Bridges go on only when no ear is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::ears::{Ear, EarDecomposition, EarEnds};
use crate::graph::{self, Adjacency, BreadthFirst, Visit};
use crate::host::Budget;
use crate::outcome::Stop;

/// How many chains are compared in the search for the shortest.
const CHAINS_TRIED: usize = 200;

/// The length that is guessed for a bridge, so that it sorts after all ears.
const BRIDGE: usize = usize::MAX;

/// Whether the edge between two neighbours lies on no cycle.
pub(super) type IsBridge<'a> = &'a dyn Fn(usize, usize) -> bool;

/// An ear that is not grown yet, so that its cells still have the graph's numbers.
pub(super) struct Chain {
    pub entry: usize,
    pub cells: Vec<usize>,
    pub exit: usize,
}

impl Chain {
    /// One cell that hangs from `parent`.
    pub(super) fn leaf(parent: usize, cell: usize) -> Self {
        Self { entry: parent, cells: vec![cell], exit: parent }
    }
}

/// An ear decomposition in the making.
pub(super) struct EarGrowth<'a> {
    pub graph: &'a Adjacency<usize>,
    is_bridge: IsBridge<'a>,
    so_far: EarDecomposition,
    /// By cell: its place in the order of growth, once it is grown.
    numbers: Vec<Option<usize>>,
    search: BreadthFirst<usize>,
}

/// A new cell beside a grown one, from which an ear could start. The least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct EarStart {
    /// A guess at the length of its ear, which is corrected when its turn comes.
    length: usize,
    /// Where rows are followed: how late its grown neighbour came. Otherwise 0.
    recency: Reverse<usize>,
    /// Its distance from the first cell of the base.
    depth: u32,
    cell: usize,
}

impl<'a> EarGrowth<'a> {
    pub(super) fn new(graph: &'a Adjacency<usize>, is_bridge: IsBridge<'a>) -> Self {
        Self {
            graph,
            is_bridge,
            so_far: EarDecomposition::default(),
            numbers: vec![None; graph.len()],
            search: BreadthFirst::new(graph),
        }
    }

    /// The cells grown so far, in order.
    pub(super) fn grown(&self) -> &[usize] {
        &self.so_far.order
    }

    /// The place of a grown cell in that order.
    pub(super) fn number(&self, cell: usize) -> usize {
        self.numbers[cell].expect("the cell is grown")
    }

    fn is_new(&self, cell: usize) -> bool {
        self.numbers[cell].is_none()
    }

    /// Forgets all that was grown, and starts from `base`.
    pub(super) fn restart(&mut self, base: &[usize]) {
        for cell in self.so_far.order.drain(..) {
            self.numbers[cell] = None;
        }
        self.so_far.ears.clear();
        self.grow(base);
    }

    /// Adds cells to the order, without making an ear of them.
    pub(super) fn grow(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.numbers[cell] = Some(self.so_far.order.len());
            self.so_far.order.push(cell);
        }
    }

    /// Adds a chain as the next ear.
    pub(super) fn add(&mut self, chain: Chain) {
        let start = self.grown().len();
        let (entry, exit) = (self.number(chain.entry), self.number(chain.exit));
        self.so_far.ears.push(Ear { cells: start..start + chain.cells.len(), entry, exit });
        self.grow(&chain.cells);
    }

    /// The shortest chain that starts with `first`, a new cell next to a grown one.
    pub(super) fn chain_from(&mut self, first: usize, ends: EarEnds) -> Chain {
        let is_new = |cell: usize| self.numbers[cell].is_none();
        let grown_neighbours =
            |cell: usize| self.graph[cell].iter().copied().filter(|&next: &usize| !is_new(next));
        let entry = grown_neighbours(first).next().expect("the cell touches a grown one");
        if (self.is_bridge)(entry, first) {
            return Chain::leaf(entry, first);
        }
        let exit_from = |cell: usize| {
            // From `first`, the way back to `entry` is the very edge by which the chain came.
            let may_return = ends == EarEnds::MayMeet && cell != first;
            grown_neighbours(cell).find(|&exit: &usize| exit != entry || may_return)
        };
        let has_exit = |visit: Visit<usize>| exit_from(visit.vertex).is_some();
        let last = self.search.find(self.graph, &[first], is_new, has_exit);
        let last = last.expect("an edge that is no bridge lies on a cycle").vertex;
        let exit = exit_from(last).expect("the search stopped at an exit");
        Chain { entry, cells: self.search.path_to(last), exit }
    }

    /// The shortest chain that could be added next, other than by a bridge.
    pub(super) fn shortest_chain(&mut self, ends: EarEnds) -> Option<Chain> {
        let this = &*self;
        let starts_beside = |&cell: &usize| {
            let may_start = move |&next: &usize| this.is_new(next) && !(this.is_bridge)(cell, next);
            this.graph[cell].iter().copied().filter(may_start)
        };
        let firsts: Vec<usize> =
            self.grown().iter().flat_map(starts_beside).take(CHAINS_TRIED).collect();
        let chains = firsts.into_iter().map(|first: usize| self.chain_from(first, ends));
        chains.min_by_key(|chain| chain.cells.len())
    }

    /// Grows all the cells that are left.
    pub(super) fn finish(
        mut self,
        ends: EarEnds,
        budget: &Budget,
    ) -> Result<EarDecomposition, Stop> {
        let depths = graph::distances(self.graph, [self.grown()[0]]);
        let mut waiting = BinaryHeap::new();
        // The neighbours of so many grown cells have been put among those waiting.
        let mut offered = 0;
        // Where it takes a longer ear to open a row, as on a square grid, the row is followed to
        // its end. Then the blank need not cross the board between one cell and the next.
        let mut follows_rows = false;
        loop {
            for &grown in &self.grown()[offered..] {
                for &cell in self.graph[grown].iter().filter(|&&cell: &&usize| self.is_new(cell)) {
                    let length = if (self.is_bridge)(grown, cell) { BRIDGE } else { 1 };
                    let recency = Reverse(if length == 1 && follows_rows { offered } else { 0 });
                    waiting.push(Reverse(EarStart { length, recency, depth: depths[cell], cell }));
                }
            }
            offered = self.grown().len();

            let Some(Reverse(start)) = waiting.pop() else { return Ok(self.so_far) };
            if !self.is_new(start.cell) {
                continue;
            }
            budget.check()?;
            let chain = self.chain_from(start.cell, ends);
            let length = chain.cells.len();
            if start.length == BRIDGE {
                self.add_leaves(chain.entry);
            } else if length <= start.length {
                follows_rows |= length > 1;
                self.add(chain);
            } else {
                waiting.push(Reverse(EarStart { length, recency: Reverse(0), ..start }));
            }
        }
    }

    /// Adds every new neighbour of a cell that has only bridges left. So a junction becomes one
    /// before any of its corridors grows longer.
    fn add_leaves(&mut self, parent: usize) {
        for &cell in &self.graph[parent] {
            if self.is_new(cell) {
                self.add(Chain::leaf(parent, cell));
            }
        }
    }
}
