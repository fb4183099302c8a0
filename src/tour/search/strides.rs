//! A board, or some of its cells, as a graph that is small and quick to read.
//!
//! A vertex's neighbours are kept as *strides*: the differences between their numbers and its own.
//! Vertices with the same strides share one list. That is why the searches do not use an
//! [`Adjacency`](crate::graph::Adjacency): a knight's lattice takes 4 bytes a cell here, and would
//! take 36 there. An arbitrary graph takes about the same in both.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::board::{Board, Cell, Grid};
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::Stop;

/// A cell's number among the cells of a [`StrideGraph`], or the number of a [hub](super::hubs).
pub(in crate::tour) type VertexId = u32;
/// Stands for a missing vertex, step or index, where an `Option` would double the memory.
pub(in crate::tour) const NONE: u32 = u32::MAX;

/// How many lists of strides are remembered for sharing.
const REMEMBERED_LISTS: usize = 1024;
/// How many vertices in a line of a lattice may be given their list at one go.
const BATCH: usize = 32;
/// What a hash map from cells to vertices takes for each, at most.
const MAP_BYTES_PER_CELL: u64 = 32;

pub(in crate::tour) struct StrideGraph<'a> {
    pub board: &'a Board,
    /// By vertex: its cell, in reading order. `None` if the graph is the whole board.
    cells: Option<Vec<Cell>>,
    /// By vertex: where its list begins in `lists`.
    list_of: Vec<u32>,
    /// Lists of strides, each after its length. The first is the empty list.
    lists: Vec<u32>,
}

impl<'a> StrideGraph<'a> {
    pub(crate) fn whole(board: &'a Board, budget: &Budget) -> Result<Self, Stop> {
        Self::build(board, None, |cell| Some(cell.index() as VertexId), budget)
    }

    /// The moves among `cells`, which are in reading order.
    pub(crate) fn induced(
        board: &'a Board,
        cells: Vec<Cell>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        budget.fit(MAP_BYTES_PER_CELL * cells.len() as u64)?;
        let vertices: FxHashMap<Cell, VertexId> = cells.iter().copied().zip(0..).collect();
        Self::build(board, Some(cells), |cell| vertices.get(&cell).copied(), budget)
    }

    fn build(
        board: &'a Board,
        cells: Option<Vec<Cell>>,
        vertex_of: impl Fn(Cell) -> Option<VertexId>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let len = cells.as_ref().map_or(board.len(), Vec::len);
        budget.fit(4 * len as u64)?;
        let mut graph = Self { board, cells, list_of: Vec::with_capacity(len), lists: vec![0] };
        // By hash: the latest list to have it.
        let mut remembered = vec![0; REMEMBERED_LISTS];
        let mut strides: Vec<u32> = Vec::new();
        let mut list_for = |graph: &mut Self, vertex: VertexId| -> Result<u32, Stop> {
            strides.clear();
            let neighbours = board.neighbours(graph.cell(vertex)).filter_map(&vertex_of);
            neighbours.for_each(|next| strides.push(next.wrapping_sub(vertex)));
            let hash = FxBuildHasher.hash_one(&strides);
            let list = &mut remembered[hash as usize % REMEMBERED_LISTS];
            if graph.list(*list) != strides {
                *list = graph.add_list(&strides, len, budget)?;
            }
            Ok(*list)
        };
        while graph.len() < len {
            let first = graph.len();
            let last = first + BATCH - 1;
            budget.check_at(last)?;
            let list = list_for(&mut graph, first as VertexId)?;
            let is_batch = first.is_multiple_of(BATCH)
                && last < len
                && graph.is_unbroken_line(first, last, list)
                && list_for(&mut graph, last as VertexId)? == list;
            graph.list_of.resize(first + if is_batch { BATCH } else { 1 }, list);
        }
        Ok(graph)
    }

    /// Stores a new list for a graph that will have `len` vertices, and returns where it begins.
    fn add_list(&mut self, strides: &[u32], len: usize, budget: &Budget) -> Result<u32, Stop> {
        // The lists count twice, since their vector doubles as it grows.
        let needed = 4 * (len as u64 + 2 * self.lists.len() as u64);
        budget.fit(needed)?;
        let start = u32::try_from(self.lists.len()).map_err(|_| Stop::Memory { needed })?;
        self.lists.push(strides.len() as u32);
        self.lists.extend(strides);
        Ok(start)
    }

    /// Whether the vertices from `first` to `last` stand side by side on a lattice, and `list` has
    /// every move. If it is the list of both, then their neighbours by each move are as far apart
    /// in number as in place. So no cell between those is missing, and the whole line shares it.
    fn is_unbroken_line(&self, first: usize, last: usize, list: u32) -> bool {
        let Some(lattice) = self.board.lattice().filter(|_| !self.board.is_edited()) else {
            return false;
        };
        let [from, to] = [first, last].map(|vertex| lattice.point(self.cell(vertex as VertexId)));
        // On both hex grids, every second point of a line is a cell.
        let spacing = lattice.grid().cell_size().x * lattice.grid().cell_size().y;
        lattice.grid() != Grid::Triangle
            && self.list(list).len() == lattice.offsets().len()
            && (from.y, from.z) == (to.y, to.z)
            && to.x - from.x == spacing * (last - first) as i32
    }

    /// Checks that the graph and so many more bytes for each vertex fit in memory.
    pub(crate) fn fit(&self, bytes_per_vertex: usize, budget: &Budget) -> Result<(), Stop> {
        let own_per_vertex = if self.cells.is_some() { 8 } else { 4 };
        let per_vertex = own_per_vertex + bytes_per_vertex as u64;
        budget.fit(4 * self.lists.len() as u64 + per_vertex * self.len() as u64)
    }

    #[inline]
    fn list(&self, start: u32) -> &[u32] {
        let len = self.lists[start as usize] as usize;
        &self.lists[start as usize + 1..][..len]
    }

    /// What to add to `vertex`, wrapping, to get each of its neighbours.
    #[inline]
    pub(crate) fn strides(&self, vertex: VertexId) -> &[u32] {
        self.list(self.list_of[vertex as usize])
    }

    #[inline]
    pub(crate) fn degree(&self, vertex: VertexId) -> usize {
        self.strides(vertex).len()
    }

    /// An upper bound on the board's mean degree, for estimates of memory.
    pub(crate) fn mean_degree_bound(&self) -> usize {
        (2 * self.board.most_edges()).div_ceil(self.board.len() as u64) as usize
    }

    /// The first of `vertices` with the fewest moves: the natural place for a tour to start.
    pub(crate) fn least_degree(&self, vertices: impl Iterator<Item = VertexId>) -> VertexId {
        vertices.min_by_key(|&vertex| self.degree(vertex)).expect("there is a vertex to start from")
    }

    #[inline]
    pub(crate) fn cell(&self, vertex: VertexId) -> Cell {
        match &self.cells {
            Some(cells) => cells[vertex as usize],
            None => Cell::new(vertex as usize),
        }
    }

    /// The vertex of `cell`, if the graph has it.
    pub(crate) fn vertex(&self, cell: Cell) -> Option<VertexId> {
        let index = match &self.cells {
            Some(cells) => cells.binary_search(&cell).ok()?,
            None => cell.index(),
        };
        Some(index as VertexId)
    }

    pub(crate) fn cells_of(&self, vertices: Vec<VertexId>) -> Vec<Cell> {
        vertices.into_iter().map(|vertex| self.cell(vertex)).collect()
    }

    pub(crate) fn name(&self, vertex: VertexId) -> String {
        self.board.written_name(self.cell(vertex))
    }
}

impl Graph for StrideGraph<'_> {
    type Vertex = VertexId;

    #[inline]
    fn len(&self) -> usize {
        self.list_of.len()
    }

    #[inline]
    fn neighbours(&self, vertex: VertexId) -> impl Iterator<Item = VertexId> {
        self.strides(vertex).iter().map(move |&stride| vertex.wrapping_add(stride))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Limits;
    use crate::puzzle::Puzzle;

    #[test]
    fn shared_strides_are_the_boards_moves() {
        let budget = Limits::default().start();
        let holed = format!(
            "map = '''\n{0}{1}.{1}\n{0}'''",
            format!("{}\n", "o".repeat(141)).repeat(6),
            "o".repeat(70)
        );
        for shape in [
            "width = 150\nheight = 9",
            "width = 70\nheight = 6\nwrap = 'both'",
            "grid = 'hex'\nradius = 40",
            "grid = 'hex-flat'\nwidth = 170\nheight = 9",
            "grid = 'triangle'\nwidth = 150\nheight = 9",
            "width = 70\nheight = 6\ndepth = 5",
            &holed,
        ] {
            let puzzle = Puzzle::parse(&format!("[board]\nmoves = 'knight'\n{shape}")).unwrap();
            let board = puzzle.board();
            let most = board.cells().filter(|cell| cell.index() % 97 != 5).collect();
            for graph in [
                StrideGraph::whole(board, &budget).unwrap(),
                StrideGraph::induced(board, most, &budget).unwrap(),
            ] {
                for vertex in graph.vertices() {
                    let expected =
                        board.neighbours(graph.cell(vertex)).filter_map(|cell| graph.vertex(cell));
                    assert!(
                        graph.neighbours(vertex).eq(expected),
                        "{} of {shape}",
                        graph.name(vertex)
                    );
                }
            }
        }
    }
}
