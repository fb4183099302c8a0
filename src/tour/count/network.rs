//! The graph whose cycles are counted.
//!
//! An open tour becomes a cycle through one more cell, the *hub*, which is joined to every cell
//! where a tour may stop. So only cycles need counting.

use crate::board::{Board, Cell};

/// An edge between two cells, by number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub cells: [usize; 2],
    /// Whether every cycle must use it.
    pub forced: bool,
}

/// The edges that a cycle through every cell may use.
#[derive(Debug)]
pub(super) struct Network {
    /// The number of cells, with the hub, which is the last if there is one.
    pub cells: usize,
    pub edges: Vec<Edge>,
    /// The edges from the board's cells, which come first in each, to the hub.
    pub spokes: Vec<Edge>,
}

impl Network {
    /// The network for closed tours, or `None` if there plainly are none.
    pub fn closed(board: &Board) -> Option<Self> {
        let edges = settle(board.len(), board_edges(board).collect())?;
        Some(Self { cells: board.len(), edges, spokes: Vec::new() })
    }

    /// The network for open tours that stop at each of `ends`, or `None` if there plainly are none.
    pub fn open(board: &Board, ends: &[Cell]) -> Option<Self> {
        let hub = board.len();
        let spoke = |cell: Cell| Edge { cells: [cell.index(), hub], forced: ends.contains(&cell) };
        let all = settle(hub + 1, board_edges(board).chain(board.cells().map(spoke)).collect())?;
        let (spokes, edges) = all.into_iter().partition(|edge| edge.cells[1] == hub);
        Some(Self { cells: hub + 1, edges, spokes })
    }
}

fn board_edges(board: &Board) -> impl Iterator<Item = Edge> {
    board.edges().map(|(a, b)| Edge { cells: [a.index(), b.index()], forced: false })
}

/// For each cell, the numbers of its edges.
pub(super) fn incidence(cells: usize, edges: &[Edge]) -> Vec<Vec<usize>> {
    let mut incident = vec![Vec::new(); cells];
    for (number, edge) in edges.iter().enumerate() {
        edge.cells.iter().for_each(|&cell| incident[cell].push(number));
    }
    incident
}

/// Forces both edges of a cell that has only two, and removes the other edges of a cell that has
/// two forced ones, until nothing changes. `None` if some cell cannot have exactly two.
fn settle(cells: usize, mut edges: Vec<Edge>) -> Option<Vec<Edge>> {
    let incident = incidence(cells, &edges);
    let mut removed = vec![false; edges.len()];
    let mut left: Vec<usize> = incident.iter().map(Vec::len).collect();
    let count_forced = |numbers: &Vec<usize>| numbers.iter().filter(|&&n| edges[n].forced).count();
    let mut forced: Vec<usize> = incident.iter().map(count_forced).collect();
    let mut pending: Vec<usize> = (0..cells).collect();
    while let Some(cell) = pending.pop() {
        if left[cell] < 2 || forced[cell] > 2 {
            return None;
        }
        let force = match (left[cell], forced[cell]) {
            (2, ..2) => true,
            (3.., 2) => false,
            _ => continue,
        };
        for &number in &incident[cell] {
            let edge = &mut edges[number];
            if edge.forced || removed[number] {
                continue;
            }
            (edge.forced, removed[number]) = (force, !force);
            for end in edge.cells {
                forced[end] += usize::from(force);
                left[end] -= usize::from(!force);
                pending.push(end);
            }
        }
    }
    Some(edges.into_iter().zip(removed).filter(|(_, gone)| !gone).map(|(edge, _)| edge).collect())
}

/// A number of edges at one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct EdgeCount {
    pub free: u32,
    pub forced: u32,
}

impl EdgeCount {
    /// For each cell, all its edges.
    pub fn of(cells: usize, edges: &[Edge]) -> Vec<Self> {
        let mut tallies = vec![Self::default(); cells];
        for edge in edges {
            edge.cells.iter().for_each(|&cell| tallies[cell] = tallies[cell].with(edge));
        }
        tallies
    }

    #[must_use]
    pub fn with(self, edge: &Edge) -> Self {
        let forced = u32::from(edge.forced);
        Self { free: self.free + 1 - forced, forced: self.forced + forced }
    }

    #[must_use]
    pub fn less(self, part: Self) -> Self {
        Self { free: self.free - part.free, forced: self.forced - part.forced }
    }

    /// Whether these edges can give a cell exactly this degree.
    pub fn allows(self, degree: u32) -> bool {
        (self.forced..=self.forced + self.free).contains(&degree)
    }
}
