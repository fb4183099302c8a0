//! Folds a board along a symmetry, so that its symmetric tours become the cycles of a smaller graph.
//!
//! A cell and its images are an *orbit*, which is one vertex of that graph, and an edge and its
//! images are one edge. A symmetry that keeps a tour moves it along itself in one of two ways.
//!
//! - It *rotates* a closed tour, and so fixes no cell. The tour is then a cycle through the orbits,
//!   gone round 2 or 4 times. An edge is *odd* if it leads an odd number of turns on, and such a cycle
//!   unfolds to one tour, rather than several loops, just if it has an odd number of odd edges.
//! - It *reflects* the tour, as only a symmetry of order 2 can. Half the tour is then a path through
//!   the orbits. It ends where the tour does, or at a *hinge*: a fixed cell, or an edge between a
//!   cell and its image. Three extra vertices join its two ends, and so make it a cycle too.

use super::map::CellMap;
use crate::board::{Board, Cell};
use crate::graph::{Parts, never_stop};
use crate::outcome::{Halt, because};
use crate::tour::count::{Network, NetworkEdge};
use crate::tour::request::Request;

/// One way in which a symmetry can keep a tour, as a multigraph whose Hamiltonian cycles are wanted.
pub(super) struct Folding {
    /// The same graph with no edge twice.
    pub simple: Board,
    /// Each has its index as its number.
    pub edges: Vec<NetworkEdge>,
    /// By edge: one of the board's edges that it stands for, unless it only joins extra vertices on.
    origins: Vec<Option<[Cell; 2]>>,
    /// Whether this is a rotation.
    pub is_odd: bool,
    /// If both ends of the path lie at the same kind of hinge, every tour is two cycles, which differ
    /// in how these two extra vertices are joined on.
    pub twins: Option<[usize; 2]>,
}

impl Folding {
    /// The graph for counting, unless it plainly has no cycle.
    pub(super) fn network(&self) -> Option<Network> {
        let Ok(parts) = Parts::new(self.simple.adjacency(), &[], never_stop);
        Network::of_multigraph(self.simple.len(), self.edges.clone(), self.is_odd)
            .filter(|_| parts.firsts.len() == 1)
    }

    /// Whether `cycle` is the one of two [twins](Self::twins) that does not count.
    pub(super) fn is_second_twin(&self, cycle: &[NetworkEdge]) -> bool {
        let joint = |twin: usize| {
            let edges = cycle.iter().filter(|edge| edge.vertices.contains(&twin));
            edges.flat_map(|edge| edge.vertices).min()
        };
        self.twins.is_some_and(|[first, second]: [usize; 2]| joint(first) > joint(second))
    }

    /// The edges of the tour that `cycle` stands for.
    pub(super) fn unfold(&self, cycle: &[NetworkEdge], map: &CellMap) -> Vec<[usize; 2]> {
        let mut edges = Vec::new();
        for [a, b] in cycle.iter().filter_map(|edge| self.origins[edge.number]) {
            let images = map.images_of(a).zip(map.images_of(b));
            let is_hinge = map.order() == 2 && map.image(a) == b;
            edges.extend(
                images
                    .take(if is_hinge { 1 } else { map.order() })
                    .map(|(a, b)| [a.index(), b.index()]),
            );
        }
        edges
    }
}

/// A place where the half of a reflected tour may end: an orbit, and any edge that is the hinge.
type Terminal = (usize, Option<[Cell; 2]>);

/// The orbits of a board, and the edges between them.
pub(super) struct Orbits<'a> {
    board: &'a Board,
    map: &'a CellMap,
    /// By orbit: its first cell.
    firsts: Vec<Cell>,
    /// By cell: its orbit, and how many turns it lies from that one's first cell.
    orbit_of: Vec<usize>,
    turns: Vec<usize>,
    /// One edge of each kind whose images are all moves, from the first cell of an orbit.
    edges: Vec<[Cell; 2]>,
}

impl<'a> Orbits<'a> {
    pub(super) fn new(board: &'a Board, map: &'a CellMap) -> Self {
        let firsts =
            Vec::from_iter(board.cells().filter(|&cell| map.images_of(cell).min() == Some(cell)));
        let (mut orbit_of, mut turns) = (vec![0; board.len()], vec![0; board.len()]);
        for (orbit, &first) in firsts.iter().enumerate() {
            for (turn, cell) in map.images_of(first).enumerate() {
                (orbit_of[cell.index()], turns[cell.index()]) = (orbit, turn);
            }
        }
        let mut orbits = Self { board, map, firsts, orbit_of, turns, edges: Vec::new() };
        let is_kept = |[a, b]: [Cell; 2]| {
            map.images_of(a).zip(map.images_of(b)).all(|(a, b)| board.is_edge(a, b))
        };
        let all = board.edges().map(<[Cell; 2]>::from);
        orbits.edges =
            all.filter(|&edge| orbits.first_image(edge) == edge && is_kept(edge)).collect();
        orbits
    }

    /// The least of the images of an edge, each with its earlier cell first.
    fn first_image(&self, [a, b]: [Cell; 2]) -> [Cell; 2] {
        let images = self.map.images_of(a).zip(self.map.images_of(b));
        images.map(|(a, b)| [a.min(b), a.max(b)]).min().unwrap_or([a, b])
    }

    /// The foldings that hold all the symmetric tours that meet `request`, each tour in one of them.
    pub(super) fn foldings(&self, request: &Request) -> Result<Vec<Folding>, Halt> {
        let (board, map, symmetry) = (self.board, self.map, self.map.symmetry.describe());
        let fixed =
            Vec::from_iter(self.firsts.iter().copied().filter(|&cell| map.image(cell) == cell));
        if map.order() > 2 && !request.closed {
            return because(format!(
                "{symmetry} cannot keep the two ends of an open tour; ask for a closed one"
            ));
        }
        let most_fixed = if map.order() > 2 { 0 } else { 1 + usize::from(request.closed) };
        if fixed.len() > most_fixed {
            let (fixed, first) = (fixed.len(), board.written_name(fixed[0]));
            return because(format!(
                "{symmetry} moves every cell of such a tour but at most {most_fixed}, yet here it fixes {fixed}, such as {first}"
            ));
        }
        // The ends of a closed tour are one of its edges.
        let ends = request.start.zip(request.end).filter(|_| request.closed);
        let forced = ends.map(|(start, end)| self.first_image([start, end]));
        if forced.is_some_and(|edge| !self.edges.contains(&edge)) {
            return because(format!(
                "{symmetry} turns the move between the tour's ends into a step that is not a legal move"
            ));
        }
        let rotation = (request.closed && fixed.is_empty() && self.colours_allow_rotation())
            .then(|| self.rotation(forced));
        let reflection = (map.order() == 2).then(|| self.reflection(&fixed, request, forced));
        Ok(rotation.into_iter().chain(reflection).flatten().collect())
    }

    /// A rotation takes a cell as many steps along the tour as there are orbits, or an odd multiple of
    /// that. If every move changes colour, this tells whether a cell and its image differ in colour.
    fn colours_allow_rotation(&self) -> bool {
        let differs =
            |odd: fixedbitset::FixedBitSet| odd[0] != odd[self.map.image(Cell::new(0)).index()];
        self.board
            .colouring()
            .map(differs)
            .is_none_or(|differs| differs == (self.firsts.len() % 2 == 1))
    }

    fn rotation(&self, forced: Option<[Cell; 2]>) -> Option<Folding> {
        let mut draft = self.between_orbits(forced);
        let is_loop = |edge: &[Cell; 2]| self.orbit(edge[0]) == self.orbit(edge[1]);
        if self.firsts.len() == 1 {
            // The only cycle through one orbit is a loop, for which a triangle stands.
            let edge = self.edges.iter().copied().find(|&edge| self.is_odd(edge))?;
            let [second, third] = [draft.add_vertex(), draft.add_vertex()];
            draft.join([0, second], Some(edge), true);
            draft.join([second, third], None, false);
            draft.join([third, 0], None, false);
            return forced
                .is_none_or(|forced| forced == edge)
                .then(|| self.finish(draft, true, None));
        }
        (!forced.as_ref().is_some_and(is_loop)).then(|| self.finish(draft, true, None))
    }

    fn reflection(
        &self,
        fixed: &[Cell],
        request: &Request,
        forced: Option<[Cell; 2]>,
    ) -> Option<Folding> {
        let hinge_edges = self.edges.iter().copied().filter(|&[a, b]| self.map.image(a) == b);
        let hinges = Vec::from_iter(hinge_edges.map(|edge| (self.orbit(edge[0]), Some(edge))));
        // Every fixed cell is one end of the path, and so is a hinge that the tour must have.
        let mut sides = Vec::from_iter(fixed.iter().map(|&cell| vec![(self.orbit(cell), None)]));
        sides.extend(hinges.iter().filter(|(_, edge)| *edge == forced).map(|&hinge| vec![hinge]));
        if !request.closed {
            sides.push(self.open_ends(request));
        }
        let are_twins = sides.is_empty();
        if sides.len() > 2 {
            return None;
        }
        sides.resize(2, hinges);

        let mut draft = self.between_orbits(forced);
        draft.edges.iter_mut().for_each(|edge| edge.is_odd = false);
        let [first, middle, second] = [(); 3].map(|()| draft.add_vertex());
        for (extra, side) in [first, second].into_iter().zip(sides) {
            draft.join([extra, middle], None, false);
            side.into_iter().for_each(|(orbit, edge)| draft.join([orbit, extra], edge, false));
        }
        Some(self.finish(draft, false, are_twins.then_some([first, second])))
    }

    /// The orbits in which an open tour may end. Its ends are each other's images.
    fn open_ends(&self, request: &Request) -> Vec<Terminal> {
        let may_end = |&first: &Cell| {
            let pair = [first, self.map.image(first)];
            pair[0] != pair[1]
                && request.start.iter().chain(&request.end).all(|end| pair.contains(end))
        };
        self.firsts.iter().copied().filter(may_end).map(|first| (self.orbit(first), None)).collect()
    }

    /// The edges between different orbits. An extra vertex in the middle of one makes it `forced`.
    fn between_orbits(&self, forced: Option<[Cell; 2]>) -> Draft {
        let mut draft =
            Draft { vertices: self.firsts.len(), edges: Vec::new(), origins: Vec::new() };
        for &edge in &self.edges {
            let [mut from, to] = edge.map(|cell| self.orbit(cell));
            if from != to {
                if Some(edge) == forced {
                    let middle = draft.add_vertex();
                    draft.join([from, middle], None, false);
                    from = middle;
                }
                draft.join([from, to], Some(edge), self.is_odd(edge));
            }
        }
        draft
    }

    fn orbit(&self, cell: Cell) -> usize {
        self.orbit_of[cell.index()]
    }

    fn is_odd(&self, [a, b]: [Cell; 2]) -> bool {
        (self.turns[a.index()] + self.turns[b.index()]) % 2 == 1
    }

    fn finish(
        &self,
        Draft { vertices, edges, origins }: Draft,
        is_odd: bool,
        twins: Option<[usize; 2]>,
    ) -> Folding {
        let pairs = edges.iter().map(|edge| edge.vertices.map(Cell::new).into());
        let simple = self.board.derived(&self.firsts, vertices, pairs.collect());
        Folding { simple, edges, origins, is_odd, twins }
    }
}

/// A [`Folding`] that is being made.
struct Draft {
    vertices: usize,
    edges: Vec<NetworkEdge>,
    origins: Vec<Option<[Cell; 2]>>,
}

impl Draft {
    fn add_vertex(&mut self) -> usize {
        self.vertices += 1;
        self.vertices - 1
    }

    fn join(&mut self, vertices: [usize; 2], origin: Option<[Cell; 2]>, is_odd: bool) {
        self.edges.push(NetworkEdge {
            is_odd,
            number: self.edges.len(),
            ..NetworkEdge::new(vertices)
        });
        self.origins.push(origin);
    }
}
