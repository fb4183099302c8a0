//! The graph whose Hamiltonian cycles are counted.
//!
//! An open tour becomes a cycle through one more vertex, the *hub*, which has an edge, a *spoke*,
//! to every cell. So only cycles need counting. Unlike the searches, this has one hub and not two:
//! a tour and its reverse are then one cycle, and the frontier is narrower by a vertex.

use fixedbitset::FixedBitSet;

use crate::board::{Board, Cell};
use crate::graph::colouring;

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
    /// The cells of one colour, if it is known that a cycle takes one spoke to each colour.
    pub colours: Option<FixedBitSet>,
}

impl Network {
    /// The network for closed tours, or `None` if there plainly are none.
    pub(crate) fn closed(board: &Board) -> Option<Self> {
        Self::of_multigraph(board.len(), board_edges(board).collect(), false)
    }

    /// The network for the cycles through all the vertices of a multigraph. Several `edges` may
    /// join the same two vertices, but none may be a loop.
    pub(crate) fn of_multigraph(
        vertices: usize,
        edges: Vec<NetworkEdge>,
        is_odd: bool,
    ) -> Option<Self> {
        let edges = simplify(vertices, edges)?;
        Some(Self { vertices, edges, spokes: Vec::new(), is_odd, colours: None })
    }

    /// The network for open tours that stop at each of `ends`, or `None` if there plainly are none.
    pub(crate) fn open(board: &Board, ends: &[Cell]) -> Option<Self> {
        let hub = board.len();
        let spoke = |cell: Cell| NetworkEdge {
            is_forced: ends.contains(&cell),
            ..NetworkEdge::new([cell.index(), hub])
        };
        Self::with_hub(hub, board_edges(board).chain(board.cells().map(spoke)).collect())
    }

    fn with_hub(hub: usize, all: Vec<NetworkEdge>) -> Option<Self> {
        let (spokes, edges) =
            simplify(hub + 1, all)?.into_iter().partition(|edge| edge.vertices[1] == hub);
        Some(Self { vertices: hub + 1, edges, spokes, is_odd: false, colours: None })
    }

    /// Narrows down where a tour can end, if the moves of its `board` alternate colours. With as
    /// many cells of each colour, a tour has one end on each. Otherwise both ends are on the colour
    /// that has one cell more. `None` if the forced spokes go against that.
    pub(super) fn with_ends_by_colour(mut self, board: &Board) -> Option<Self> {
        if self.spokes.is_empty() {
            return Some(self);
        }
        let Some(colours) = colouring(board.adjacency()) else { return Some(self) };
        let colour = |spoke: &NetworkEdge| usize::from(colours[spoke.vertices[0]]);
        let dark_ends = (2 * colours.count_ones(..) + 1).checked_sub(board.len())?;
        let mut free_ends = [2_usize.checked_sub(dark_ends)?, dark_ends];
        for forced in self.spokes.iter().filter(|spoke| spoke.is_forced) {
            free_ends[colour(forced)] = free_ends[colour(forced)].checked_sub(1)?;
        }
        if free_ends == [1, 1] {
            return Some(Self { colours: Some(colours), ..self });
        }
        self.spokes.retain(|spoke| spoke.is_forced || free_ends[colour(spoke)] > 0);
        Self::with_hub(board.len(), [self.edges, self.spokes].concat())
    }

    /// All the edges of each vertex, spokes too.
    pub(super) fn edge_counts(&self) -> Vec<EdgeCount> {
        EdgeCount::by_vertex(self.vertices, self.edges.iter().chain(&self.spokes))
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
    pub(super) fn by_vertex<'a>(
        vertices: usize,
        edges: impl IntoIterator<Item = &'a NetworkEdge>,
    ) -> Vec<Self> {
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
