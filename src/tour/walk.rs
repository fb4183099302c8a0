//! Warnsdorff's rule and its kin: walk on to the cell with the fewest exits, and never back.

use std::cmp::Ordering;

use super::strides::{StrideGraph, VertexId};
use crate::board::{Board, Point};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// How a walk picks its next cell. A cell's *exits* are its moves to cells not yet visited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The fewest exits; then the best next move with the fewest; then the farthest from the centre.
    #[default]
    Lookahead,
    /// The same, but by each cell's fixed number of moves, which is never updated.
    Static,
    /// The fewest exits; then the first found.
    Warnsdorff,
    /// The fewest exits; then the least sum of the exits' exits.
    Pohl,
    /// The fewest exits; then the farthest from the centre.
    Roth,
}

impl Rule {
    /// Every rule, with its name.
    pub const NAMES: &[(&str, Self)] = &[
        ("lookahead", Self::Lookahead),
        ("static", Self::Static),
        ("warnsdorff", Self::Warnsdorff),
        ("pohl", Self::Pohl),
        ("roth", Self::Roth),
    ];
}

/// The bytes for each node that one walk takes: its exits, and its place on the path.
pub(super) const BYTES: usize = 8;

/// Marks a visited node, and is more than all its neighbours can take from it.
const VISITED: u32 = 1 << 31;

/// Walks that share one board: each keeps off the cells of the others.
pub(crate) struct RuleWalker<'a> {
    graph: &'a StrideGraph<'a>,
    rule: Rule,
    /// Breaks the last tie, in place of the centre or of the order of the moves.
    chance: Option<Random>,
    middle: [f64; 2],
    exits: Vec<u32>,
    ties: Vec<VertexId>,
}

impl<'a> RuleWalker<'a> {
    pub fn new(graph: &'a StrideGraph, rule: Rule, seed: Option<u64>) -> Self {
        Self {
            exits: graph.nodes().map(|node| graph.degree(node) as u32).collect(),
            chance: seed.map(Random::new),
            middle: middle(graph.board),
            ties: Vec::new(),
            graph,
            rule,
        }
    }

    pub fn is_visited(&self, node: VertexId) -> bool {
        self.exits[node as usize] >= VISITED
    }

    /// Walks from `start`, which is not yet visited, until no move is left. `path` gets the
    /// walk, or as much of it as the limits allowed.
    pub fn walk(
        &mut self,
        start: VertexId,
        path: &mut Vec<VertexId>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        path.clear();
        let mut next = Some(start);
        while let Some(node) = next {
            path.push(node);
            // Looking ahead from a crowded cell is slow enough to need a check of its own.
            budget.check_at(if self.graph.degree(node) > 64 { usize::MAX } else { path.len() })?;
            next = self.visit(node);
        }
        Ok(())
    }

    /// Visits `node`, and picks the next.
    #[inline]
    fn visit(&mut self, node: VertexId) -> Option<VertexId> {
        self.exits[node as usize] = u32::MAX;
        let spent = u32::from(self.rule != Rule::Static);
        let mut fewest = VISITED;
        for near in self.graph.neighbours(node) {
            let exits = &mut self.exits[near as usize];
            *exits -= spent;
            fewest = fewest.min(*exits);
        }
        if fewest == VISITED {
            return None;
        }
        let mut ties = std::mem::take(&mut self.ties);
        ties.clear();
        ties.extend(
            self.graph.neighbours(node).filter(|&near| self.exits[near as usize] == fewest),
        );
        let next = self.break_ties(&mut ties);
        self.ties = ties;
        Some(next)
    }

    fn break_ties(&mut self, ties: &mut Vec<VertexId>) -> VertexId {
        let onward = |node| {
            let exits = self.graph.neighbours(node).map(|near| self.exits[near as usize]);
            exits.filter(|&exits| exits < VISITED)
        };
        match self.rule {
            Rule::Lookahead | Rule::Static => {
                keep_least(ties, |node| onward(node).min().unwrap_or(0).into());
                if self.chance.is_none() {
                    keep_least(ties, |node| self.centrality(node));
                }
            }
            Rule::Pohl => keep_least(ties, |node| onward(node).map(i64::from).sum()),
            Rule::Roth => keep_least(ties, |node| self.centrality(node)),
            Rule::Warnsdorff => {}
        }
        match &mut self.chance {
            Some(random) if ties.len() > 1 => ties[random.below(ties.len())],
            _ => ties[0],
        }
    }

    /// Lower for nodes farther from the centre. Rounding keeps equal distances equal.
    fn centrality(&self, node: VertexId) -> i64 {
        let [x, y] = self.graph.board.centre(self.graph.cell(node));
        let (x, y) = (x - self.middle[0], y - self.middle[1]);
        -((256.0 * (x * x + y * y) + 0.5) as i64)
    }
}

/// Keeps, in their order, the nodes with the least `score`.
#[inline]
fn keep_least(nodes: &mut Vec<VertexId>, score: impl Fn(VertexId) -> i64) {
    if nodes.len() == 1 {
        return;
    }
    let (mut least, mut kept) = (i64::MAX, 0);
    for at in 0..nodes.len() {
        let score = score(nodes[at]);
        match score.cmp(&least) {
            Ordering::Greater => continue,
            Ordering::Less => (least, kept) = (score, 0),
            Ordering::Equal => {}
        }
        nodes[kept] = nodes[at];
        kept += 1;
    }
    nodes.truncate(kept);
}

/// The middle of the board's bounding box.
fn middle(board: &Board) -> [f64; 2] {
    if let Some(lattice) = board.lattice() {
        let far = Point::new(lattice.extent().x - 1, lattice.extent().y - 1);
        return lattice.grid().centre(far).map(|span| span / 2.0);
    }
    [0, 1].map(|axis| {
        let places = board.cells().map(|cell| board.centre(cell)[axis]);
        (places.clone().fold(f64::MAX, f64::min) + places.fold(f64::MIN, f64::max)) / 2.0
    })
}
