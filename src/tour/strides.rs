//! A board, or some of its cells, compiled for the searches.
//!
//! A node's neighbours are kept as *strides*, their distances from it in the numbering, and nodes
//! with the same strides share one list. A lattice so takes four bytes a cell and stores no edges,
//! while an arbitrary graph takes what its adjacency lists would.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Stop;

/// A cell's place among the cells of a [`Graph`].
pub(super) type VertexId = u32;
pub(super) const NONE: VertexId = VertexId::MAX;

/// How many lists of strides are remembered for sharing.
const RECENT: usize = 1024;
/// How many nodes of a lattice may be given their strides at one go.
const RUN: usize = 32;

pub(crate) struct StrideGraph<'a> {
    pub board: &'a Board,
    /// The cells in reading order, unless they are the whole board.
    cells: Option<Vec<Cell>>,
    /// Where each node's list begins in `lists`.
    list_of: Vec<u32>,
    /// Lists of strides, each after its length.
    lists: Vec<u32>,
}

impl<'a> StrideGraph<'a> {
    pub fn whole(board: &'a Board, budget: &Budget) -> Result<Self, Stop> {
        Self::compile(board, None, |cell| Some(cell.index() as VertexId), budget)
    }

    /// The moves among `cells`, which are in reading order.
    pub fn part(board: &'a Board, cells: Vec<Cell>, budget: &Budget) -> Result<Self, Stop> {
        budget.fit(32 * cells.len() as u64)?;
        let nodes: FxHashMap<Cell, VertexId> = cells.iter().copied().zip(0..).collect();
        Self::compile(board, Some(cells), |cell| nodes.get(&cell).copied(), budget)
    }

    fn compile(
        board: &'a Board,
        cells: Option<Vec<Cell>>,
        node_of: impl Fn(Cell) -> Option<VertexId>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let len = cells.as_ref().map_or(board.len(), Vec::len);
        budget.fit(4 * len as u64)?;
        let (list_of, lists) = (Vec::with_capacity(len), vec![0]);
        let mut graph = Self { board, cells, list_of, lists };
        let (mut recent, mut strides) = (vec![0; RECENT], Vec::new());
        let mut list_at = |graph: &mut Self, node: usize| {
            strides.clear();
            let near = board.neighbours(graph.cell(node as VertexId)).filter_map(&node_of);
            near.for_each(|to| strides.push(to.wrapping_sub(node as VertexId)));
            let list = &mut recent[FxBuildHasher.hash_one(&strides) as usize % RECENT];
            if graph.list(*list) != strides {
                let needed = 4 * (len + 2 * graph.lists.len()) as u64;
                budget.fit(needed)?;
                *list = u32::try_from(graph.lists.len()).map_err(|_| Stop::Memory { needed })?;
                graph.lists.push(strides.len() as u32);
                graph.lists.extend(&strides);
            }
            Ok(*list)
        };
        while graph.len() < len {
            let (node, last) = (graph.len(), graph.len() + RUN - 1);
            budget.check_at(last)?;
            let list = list_at(&mut graph, node)?;
            let is_run =
                node.is_multiple_of(RUN) && last < len && graph.is_open_line(node, last, list);
            let alike = if is_run && list_at(&mut graph, last)? == list { RUN } else { 1 };
            graph.list_of.resize(node + alike, list);
        }
        Ok(graph)
    }

    /// Whether the nodes from `first` to `last` stand side by side on a lattice, and `list` has
    /// every move. If it is the list of both, their neighbours by each move are equally far apart
    /// in place and in number, so no cell between those is missing and the whole run shares it.
    fn is_open_line(&self, first: usize, last: usize, list: u32) -> bool {
        let Some(lattice) = self.board.lattice().filter(|_| !self.board.is_edited()) else {
            return false;
        };
        let [from, to] = [first, last].map(|node| lattice.point(self.cell(node as VertexId)));
        let pitch = lattice.grid().cell_size().x * lattice.grid().cell_size().y;
        self.list(list).len() == lattice.offsets().len()
            && (from.y, from.x + pitch * (last - first) as i32) == (to.y, to.x)
    }

    pub fn len(&self) -> usize {
        self.list_of.len()
    }

    pub fn nodes(&self) -> std::ops::Range<VertexId> {
        0..self.len() as VertexId
    }

    /// Checks that the graph and `each` more bytes for every node fit in memory.
    pub fn fit(&self, each: usize, budget: &Budget) -> Result<(), Stop> {
        let own = 4 * (1 + u64::from(self.cells.is_some()));
        budget.fit(4 * self.lists.len() as u64 + (own + each as u64) * self.len() as u64)
    }

    #[inline]
    fn list(&self, at: u32) -> &[u32] {
        &self.lists[at as usize + 1..][..self.lists[at as usize] as usize]
    }

    /// What to add to `node`, wrapping, to get each of its neighbours.
    #[inline]
    pub fn strides(&self, node: VertexId) -> &[u32] {
        self.list(self.list_of[node as usize])
    }

    #[inline]
    pub fn neighbours(&self, node: VertexId) -> impl Iterator<Item = VertexId> {
        self.strides(node).iter().map(move |&stride| node.wrapping_add(stride))
    }

    #[inline]
    pub fn degree(&self, node: VertexId) -> usize {
        self.strides(node).len()
    }

    /// A bound on the mean number of moves from a node.
    pub fn most_moves(&self) -> usize {
        (2 * self.board.most_edges()).div_ceil(self.board.len() as u64) as usize
    }

    /// The first of `nodes` with the fewest moves: the natural place for a tour to start.
    pub fn tightest(&self, nodes: impl Iterator<Item = VertexId>) -> VertexId {
        nodes.min_by_key(|&node| self.degree(node)).expect("there is a node to start from")
    }

    #[inline]
    pub fn cell(&self, node: VertexId) -> Cell {
        self.cells.as_ref().map_or(Cell::new(node as usize), |cells| cells[node as usize])
    }

    pub fn node(&self, cell: Cell) -> Option<VertexId> {
        let node = self.cells.as_ref().map_or(Ok(cell.index()), |cells| cells.binary_search(&cell));
        node.ok().map(|node| node as VertexId)
    }

    pub fn cells_of(&self, nodes: Vec<VertexId>) -> Vec<Cell> {
        nodes.into_iter().map(|node| self.cell(node)).collect()
    }

    pub fn name(&self, node: VertexId) -> String {
        self.board.name(self.cell(node))
    }
}
