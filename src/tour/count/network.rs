//! The graph whose Hamiltonian cycles are counted.
//!
//! An open tour becomes a cycle through one more vertex, the *hub*, which has an edge, a *spoke*,
//! to every cell. So only cycles need counting. Unlike the searches, this has one hub and not two:
//! a tour and its reverse are then one cycle, and the frontier is narrower by a vertex.

use crate::board::{Board, Cell};

#[derive(Clone, Copy, Debug)]
pub(in crate::tour) struct NetworkEdge {
    pub vertices: [usize; 2],
    /// Whether every cycle must use it.
    pub is_forced: bool,
    /// Whether it counts towards [`Network::is_odd`].
    pub is_odd: bool,
    /// Tells apart the edges of a [multigraph](Network::of_multigraph).
    pub number: usize,
}

impl NetworkEdge {
    pub(crate) fn new(vertices: [usize; 2]) -> Self {
        Self { vertices, is_forced: false, is_odd: false, number: 0 }
    }
}

/// The edges that a cycle through every vertex may use. A cell's vertex has the cell's number.
#[derive(Debug)]
pub(in crate::tour) struct Network {
    /// The number of vertices, with the hub, which is the last if there is one.
    pub vertices: usize,
    /// The edges between cells.
    pub edges: Vec<NetworkEdge>,
    /// In each, the cell comes first and the hub second.
    pub spokes: Vec<NetworkEdge>,
    /// Whether a cycle must take an odd number of odd edges, rather than an even one.
    pub is_odd: bool,
}

impl Network {
    /// The network for closed tours, or `None` if there plainly are none.
    pub(crate) fn closed(board: &Board) -> Option<Self> {
        Self::of_multigraph(board.len(), board_edges(board).collect(), false)
    }

    /// The same for any `edges` but loops. Several may join the same two vertices.
    pub(crate) fn of_multigraph(
        vertices: usize,
        edges: Vec<NetworkEdge>,
        is_odd: bool,
    ) -> Option<Self> {
        Some(Self { vertices, edges: simplify(vertices, edges)?, spokes: Vec::new(), is_odd })
    }

    /// The network for open tours that stop at each of `ends`, or `None` if there plainly are none.
    pub(crate) fn open(board: &Board, ends: &[Cell]) -> Option<Self> {
        let hub = board.len();
        let spoke = |cell: Cell| NetworkEdge {
            is_forced: ends.contains(&cell),
            ..NetworkEdge::new([cell.index(), hub])
        };
        let all = board_edges(board).chain(board.cells().map(spoke)).collect();
        let (spokes, edges) =
            simplify(hub + 1, all)?.into_iter().partition(|edge| edge.vertices[1] == hub);
        Some(Self { vertices: hub + 1, edges, spokes, is_odd: false })
    }
}

fn board_edges(board: &Board) -> impl Iterator<Item = NetworkEdge> {
    board.edges().map(|(a, b)| NetworkEdge::new([a.index(), b.index()]))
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
    pub(super) const ZERO: Self = Self { free: 0, forced: 0 };

    /// All the edges of each vertex.
    pub(super) fn by_vertex(vertices: usize, edges: &[NetworkEdge]) -> Vec<Self> {
        let mut counts = vec![Self::ZERO; vertices];
        for edge in edges {
            edge.vertices.iter().for_each(|&vertex| counts[vertex] = counts[vertex].with(edge));
        }
        counts
    }

    #[must_use]
    pub(super) fn with(self, edge: &NetworkEdge) -> Self {
        let forced = u32::from(edge.is_forced);
        Self { free: self.free + 1 - forced, forced: self.forced + forced }
    }

    #[must_use]
    pub(super) fn minus(self, other: Self) -> Self {
        Self { free: self.free - other.free, forced: self.forced - other.forced }
    }

    /// Whether these edges can give a vertex exactly this degree.
    pub(super) fn allows_degree(self, degree: u32) -> bool {
        (self.forced..=self.forced + self.free).contains(&degree)
    }
}
