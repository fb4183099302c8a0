//! Warnsdorff's rule and its variants: step to the cell with the fewest exits, and never back.

use std::cmp::Ordering;

use crate::board::{Board, Cell, Point};
use crate::graph::Graph;
use crate::host::{Budget, Limits};
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::request::{Request, Rule};
use crate::tour::search::strides::{StrideGraph, VertexId};

/// The bytes that one walk takes for each vertex: its exits, and its place on the path.
const BYTES_PER_VERTEX: usize = 8;
/// A vertex with this many exits or more is visited. A visit sets them to `u32::MAX`, and its
/// neighbours are too few to count them down to here.
const VISITED: u32 = 1 << 31;
/// Breaking ties at a vertex with more moves than this is slow enough to check the budget each
/// time.
const CROWDED: usize = 64;
/// Squared distances are rounded to one part in this, so that equal ones compare equal.
const DISTANCE_SCALE: f64 = 256.0;

/// Follows the request's rule from its start until no move is left, with no recovery.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(4, 4, "knight")?;
/// assert!(tour::walk(&board, &tour::Request::default(), &Limits::default())?.len() < 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn walk(board: &Board, request: &Request, limits: &Limits) -> Result<Vec<Cell>, Stop> {
    let budget = &limits.start();
    budget.check()?;
    let graph = StrideGraph::whole(board, budget)?;
    graph.fit(BYTES_PER_VERTEX, budget)?;
    let start = request.start.and_then(|cell| graph.vertex(cell));
    let start = start.unwrap_or_else(|| graph.least_degree(graph.vertices()));
    let mut walker = RuleWalker::new(&graph, request.rule.unwrap_or_default(), request.seed);
    let mut path = Vec::new();
    walker.walk(start, &mut path, budget)?;
    Ok(graph.cells_of(path))
}

/// Walks by a rule. Each walk keeps off the vertices of the earlier ones.
pub(in crate::tour) struct RuleWalker<'a> {
    graph: &'a StrideGraph<'a>,
    rule: Rule,
    /// With a seed, this breaks the last tie, in place of the centre or of the order of the moves.
    random: Option<Random>,
    board_centre: [f64; 3],
    /// By vertex: its moves to vertices not yet visited, or at least [`VISITED`].
    exits: Vec<u32>,
    /// The candidates for the next step. It is kept only to save allocating.
    ties: Vec<VertexId>,
}

impl<'a> RuleWalker<'a> {
    pub(crate) fn new(graph: &'a StrideGraph, rule: Rule, seed: Option<u64>) -> Self {
        Self {
            graph,
            rule,
            random: seed.map(Random::new),
            board_centre: bounding_box_centre(graph.board),
            exits: graph.vertices().map(|vertex| graph.degree(vertex) as u32).collect(),
            ties: Vec::new(),
        }
    }

    pub(crate) fn is_visited(&self, vertex: VertexId) -> bool {
        self.exits[vertex as usize] >= VISITED
    }

    /// Walks from `start`, which is not yet visited, until no move is left. `path` gets the
    /// walk, or as much of it as the limits allowed.
    pub(crate) fn walk(
        &mut self,
        start: VertexId,
        path: &mut Vec<VertexId>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        path.clear();
        let mut next = Some(start);
        while let Some(vertex) = next {
            path.push(vertex);
            if self.graph.degree(vertex) > CROWDED {
                budget.check()?;
            } else {
                budget.check_at(path.len())?;
            }
            next = self.visit(vertex);
        }
        Ok(())
    }

    /// Visits `vertex`, and picks the next.
    #[inline]
    fn visit(&mut self, vertex: VertexId) -> Option<VertexId> {
        self.exits[vertex as usize] = u32::MAX;
        let exits_lost = u32::from(self.rule != Rule::Static);
        let mut fewest = VISITED;
        for next in self.graph.neighbours(vertex) {
            let exits = &mut self.exits[next as usize];
            *exits -= exits_lost;
            fewest = fewest.min(*exits);
        }
        if fewest == VISITED {
            return None;
        }
        let mut ties = std::mem::take(&mut self.ties);
        ties.clear();
        let has_fewest = |&next: &VertexId| self.exits[next as usize] == fewest;
        ties.extend(self.graph.neighbours(vertex).filter(has_fewest));
        let next = self.break_ties(&mut ties);
        self.ties = ties;
        Some(next)
    }

    fn break_ties(&mut self, ties: &mut Vec<VertexId>) -> VertexId {
        let onward_exits = |vertex: VertexId| {
            let exits = self.graph.neighbours(vertex).map(|next| self.exits[next as usize]);
            exits.filter(|&exits| exits < VISITED)
        };
        match self.rule {
            Rule::Lookahead | Rule::Static => {
                keep_least(ties, |vertex| onward_exits(vertex).min().unwrap_or(0).into());
                if self.random.is_none() {
                    keep_least(ties, |vertex| -self.squared_distance_from_centre(vertex));
                }
            }
            Rule::Pohl => keep_least(ties, |vertex| onward_exits(vertex).map(i64::from).sum()),
            Rule::Roth => keep_least(ties, |vertex| -self.squared_distance_from_centre(vertex)),
            Rule::Warnsdorff => {}
        }
        match &mut self.random {
            Some(random) if ties.len() > 1 => ties[random.below(ties.len())],
            _ => ties[0],
        }
    }

    fn squared_distance_from_centre(&self, vertex: VertexId) -> i64 {
        let place = self.graph.board.place_in_space(self.graph.cell(vertex));
        let [x, y, z] = [0, 1, 2].map(|axis| place[axis] - self.board_centre[axis]);
        (DISTANCE_SCALE * (x * x + y * y + z * z) + 0.5) as i64
    }
}

/// Keeps, in their order, the vertices with the least `score`.
#[inline]
fn keep_least(vertices: &mut Vec<VertexId>, score: impl Fn(VertexId) -> i64) {
    if vertices.len() == 1 {
        return;
    }
    let (mut least, mut kept) = (i64::MAX, 0);
    for at in 0..vertices.len() {
        let score = score(vertices[at]);
        match score.cmp(&least) {
            Ordering::Greater => continue,
            Ordering::Less => (least, kept) = (score, 0),
            Ordering::Equal => {}
        }
        vertices[kept] = vertices[at];
        kept += 1;
    }
    vertices.truncate(kept);
}

fn bounding_box_centre(board: &Board) -> [f64; 3] {
    if let Some(lattice) = board.lattice() {
        let far = lattice.extent() + Point { x: -1, y: -1, z: -1 };
        let [x, y] = lattice.centre(far.in_layer(0));
        return [x, y, far.z.into()].map(|span| span / 2.0);
    }
    [0, 1, 2].map(|axis| {
        let places = board.cells().map(|cell| board.place_in_space(cell)[axis]);
        let least = places.clone().fold(f64::MAX, f64::min);
        let most = places.fold(f64::MIN, f64::max);
        (least + most) / 2.0
    })
}
