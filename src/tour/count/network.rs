//! The graph whose Hamiltonian cycles are counted.
//!
//! An open tour becomes a cycle through one more vertex, the *hub*, which has an edge, a *spoke*,
//! to every cell. So only cycles need counting. Unlike the searches, this has one hub and not two:
//! a tour and its reverse are then one cycle, and the frontier is narrower by a vertex.

use crate::board::{Board, Cell};

#[derive(Clone, Copy, Debug)]
pub(super) struct NetworkEdge {
    pub vertices: [usize; 2],
    /// Whether every cycle must use it.
    pub is_forced: bool,
}

/// The edges that a cycle through every vertex may use. A cell's vertex has the cell's number.
#[derive(Debug)]
pub(super) struct Network {
    /// The number of vertices, with the hub, which is the last if there is one.
    pub vertices: usize,
    /// The edges between cells.
    pub edges: Vec<NetworkEdge>,
    /// In each, the cell comes first and the hub second.
    pub spokes: Vec<NetworkEdge>,
}

impl Network {
    /// The network for closed tours, or `None` if there plainly are none.
    pub fn closed(board: &Board) -> Option<Self> {
        let edges = simplify(board.len(), board_edges(board).collect())?;
        Some(Self { vertices: board.len(), edges, spokes: Vec::new() })
    }

    /// The network for open tours that stop at each of `ends`, or `None` if there plainly are none.
    pub fn open(board: &Board, ends: &[Cell]) -> Option<Self> {
        let hub = board.len();
        let spoke = |cell: Cell| NetworkEdge {
            vertices: [cell.index(), hub],
            is_forced: ends.contains(&cell),
        };
        let all = board_edges(board).chain(board.cells().map(spoke)).collect();
        let (spokes, edges) =
            simplify(hub + 1, all)?.into_iter().partition(|edge| edge.vertices[1] == hub);
        Some(Self { vertices: hub + 1, edges, spokes })
    }
}

fn board_edges(board: &Board) -> impl Iterator<Item = NetworkEdge> {
    board.edges().map(|(a, b)| NetworkEdge { vertices: [a.index(), b.index()], is_forced: false })
}

/// By vertex: the indexes of its edges.
pub(super) fn incident_edges(vertices: usize, edges: &[NetworkEdge]) -> Vec<Vec<usize>> {
    let mut incident = vec![Vec::new(); vertices];
    for (index, edge) in edges.iter().enumerate() {
        edge.vertices.iter().for_each(|&vertex| incident[vertex].push(index));
    }
    incident
}

/// Forces both edges of a vertex that has only two, and removes the other edges of a vertex that
/// has two forced ones, until nothing changes. `None` if some vertex cannot have exactly two.
fn simplify(vertices: usize, mut edges: Vec<NetworkEdge>) -> Option<Vec<NetworkEdge>> {
    let incident = incident_edges(vertices, &edges);
    let mut counts = EdgeCount::by_vertex(vertices, &edges);
    let mut is_removed = vec![false; edges.len()];
    let mut pending: Vec<usize> = (0..vertices).collect();
    while let Some(vertex) = pending.pop() {
        let count = counts[vertex];
        if !count.allows_degree(2) {
            return None;
        }
        let needs_all = count.forced + count.free == 2;
        let needs_no_more = count.forced == 2;
        if !needs_all && !needs_no_more {
            continue;
        }
        for &index in &incident[vertex] {
            let edge = &mut edges[index];
            if edge.is_forced || is_removed[index] {
                continue;
            }
            edge.is_forced = needs_all;
            is_removed[index] = needs_no_more;
            for end in edge.vertices {
                counts[end].free -= 1;
                counts[end].forced += u32::from(needs_all);
                pending.push(end);
            }
        }
    }
    let kept = edges.into_iter().zip(is_removed).filter(|&(_, is_removed)| !is_removed);
    Some(kept.map(|(edge, _)| edge).collect())
}

/// A number of edges at one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct EdgeCount {
    free: u32,
    forced: u32,
}

impl EdgeCount {
    pub const ZERO: Self = Self { free: 0, forced: 0 };

    /// All the edges of each vertex.
    pub fn by_vertex(vertices: usize, edges: &[NetworkEdge]) -> Vec<Self> {
        let mut counts = vec![Self::ZERO; vertices];
        for edge in edges {
            edge.vertices.iter().for_each(|&vertex| counts[vertex] = counts[vertex].with(edge));
        }
        counts
    }

    #[must_use]
    pub fn with(self, edge: &NetworkEdge) -> Self {
        let forced = u32::from(edge.is_forced);
        Self { free: self.free + 1 - forced, forced: self.forced + forced }
    }

    #[must_use]
    pub fn minus(self, other: Self) -> Self {
        Self { free: self.free - other.free, forced: self.forced - other.forced }
    }

    /// Whether these edges can give a vertex exactly this degree.
    pub fn allows_degree(self, degree: u32) -> bool {
        (self.forced..=self.forced + self.free).contains(&degree)
    }
}
