//! A piece of the board with its cells numbered afresh, and breadth-first search on it.

use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::board::Board;

/// Each cell's neighbours, in rising order.
pub(crate) struct Graph {
    starts: Vec<usize>,
    neighbours: Vec<usize>,
}

impl Graph {
    pub fn of(board: &Board) -> Self {
        Self::new(board.cells().map(|cell| board.adjacency()[cell].iter().map(|next| next.index())))
    }

    /// The graph among `cells`, numbered in that order.
    pub fn among(&self, cells: &[usize]) -> Self {
        let number: FxHashMap<usize, usize> = cells.iter().copied().zip(0..).collect();
        let near = |&cell| self[cell].iter().filter_map(|next| number.get(next).copied());
        Self::new(cells.iter().map(near))
    }

    fn new(lists: impl Iterator<Item = impl Iterator<Item = usize>>) -> Self {
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for list in lists {
            let start = neighbours.len();
            neighbours.extend(list);
            neighbours[start..].sort_unstable();
            starts.push(neighbours.len());
        }
        Self { starts, neighbours }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The neighbours of `cell` among the first `limit` cells.
    pub fn below(&self, cell: usize, limit: usize) -> &[usize] {
        &self[cell][..self[cell].partition_point(|&next| next < limit)]
    }
}

impl Index<usize> for Graph {
    type Output = [usize];

    #[inline]
    fn index(&self, cell: usize) -> &[usize] {
        &self.neighbours[self.starts[cell]..self.starts[cell + 1]]
    }
}

/// How a search came to a cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Visit {
    pub cell: usize,
    pub source: usize,
    pub depth: usize,
    /// A source is its own parent.
    pub parent: usize,
}

/// Breadth-first search that costs only what it visits, however large the graph.
pub(crate) struct Search {
    visits: Vec<Visit>,
    /// Where each cell stands in `visits`, if it does; stale entries fail to point back.
    slots: Vec<usize>,
}

impl Search {
    pub fn new(graph: &Graph) -> Self {
        Self { visits: Vec::new(), slots: vec![0; graph.len()] }
    }

    /// Spreads from `sources` over the cells that it may `enter`, up to the first that is `wanted`.
    pub fn find(
        &mut self,
        graph: &Graph,
        sources: &[usize],
        enter: impl Fn(usize) -> bool,
        mut wanted: impl FnMut(Visit) -> bool,
    ) -> Option<Visit> {
        self.visits.clear();
        let mut arrive = |search: &mut Self, visit: Visit| {
            search.slots[visit.cell] = search.visits.len();
            search.visits.push(visit);
            wanted(visit)
        };
        for &cell in sources {
            if arrive(self, Visit { cell, source: cell, depth: 0, parent: cell }) {
                return self.visits.last().copied();
            }
        }
        let mut done = 0;
        while let Some(&Visit { cell: parent, source, depth, .. }) = self.visits.get(done) {
            done += 1;
            for &cell in &graph[parent] {
                let new = enter(cell) && self.visit(cell).is_none();
                if new && arrive(self, Visit { cell, source, depth: depth + 1, parent }) {
                    return self.visits.last().copied();
                }
            }
        }
        None
    }

    /// Visits everything that can be reached, and returns it nearest first.
    pub fn flood(
        &mut self,
        graph: &Graph,
        sources: &[usize],
        enter: impl Fn(usize) -> bool,
    ) -> &[Visit] {
        self.find(graph, sources, enter, |_| false);
        &self.visits
    }

    /// How the last search came to `cell`, if it did.
    pub fn visit(&self, cell: usize) -> Option<Visit> {
        self.visits.get(self.slots[cell]).copied().filter(|visit| visit.cell == cell)
    }

    /// The way from a visited cell back to its source, both included.
    pub fn way_back(&self, cell: usize) -> Vec<usize> {
        let parent = |&cell: &usize| self.visit(cell).filter(|v| v.depth > 0).map(|v| v.parent);
        std::iter::successors(Some(cell), parent).collect()
    }
}
