//! Every position close to the goal, on a board too large for a census.
//!
//! The first layers are small. Only listing them can tell that a level has fewer positions than
//! were asked for, and it gives a uniform choice as well.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Problem;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Push, Token};

/// How many tokens and blanks are stored, over all positions: 4 MB of them.
const MOST_TOKENS: usize = 1 << 20;
/// So many positions more, so that even a huge board has its first few layers.
const EXTRA_POSITIONS: usize = 64;
/// Roughly what a node takes beyond its tokens.
const NODE_OVERHEAD: u64 = 96;

/// The tree of a breadth-first search from the goal, in whole layers.
pub(super) struct NearGoal {
    nodes: Vec<NearNode>,
    /// The nodes at each distance. Only the last can be empty.
    layers: Vec<Range<usize>>,
}

struct NearNode {
    position: Position,
    /// The move towards the goal, and the node that it leads to.
    back: Option<(Push, usize)>,
}

impl NearGoal {
    /// The layers up to `distance`, or as many as fit. With wildcards there are none, since even
    /// the solved positions are too many.
    pub fn new(puzzle: &Puzzle, distance: usize, budget: &Budget) -> Result<Self, Stop> {
        if puzzle.has_wildcards() {
            return Ok(Self { nodes: Vec::new(), layers: Vec::new() });
        }
        let (board, pushes) = (puzzle.board(), puzzle.pushes());
        let most_nodes = MOST_TOKENS / board.len() + EXTRA_POSITIONS;
        // Each position is held twice: in its node, and in `seen`.
        let node_bytes = 2 * board.len() as u64 * size_of::<Token>() as u64 + NODE_OVERHEAD;
        let mut seen = FxHashSet::from_iter([puzzle.goal().clone()]);
        let mut nodes = vec![NearNode { position: puzzle.goal().clone(), back: None }];
        let mut layer = 0..1;
        let mut layers = vec![layer.clone()];
        while layers.len() <= distance && !layer.is_empty() {
            for parent in layer.clone() {
                budget.check()?;
                budget.fit(nodes.len() as u64 * node_bytes)?;
                let before = nodes[parent].position.clone();
                for push in pushes.of(&before) {
                    let position = pushes.applied(push, &before);
                    if seen.insert(position.clone()) {
                        nodes.push(NearNode { position, back: Some((push.reversed(), parent)) });
                    }
                    if nodes.len() > most_nodes {
                        return Ok(Self { nodes, layers });
                    }
                }
            }
            layer = layer.end..nodes.len();
            layers.push(layer.clone());
        }
        Ok(Self { nodes, layers })
    }

    /// The greatest distance of any position, if the search ran out of them.
    pub fn greatest_distance(&self) -> Option<usize> {
        let (last, others) = self.layers.split_last()?;
        last.is_empty().then(|| others.len() - 1)
    }

    /// The nodes at this distance, if it is within reach.
    pub fn layer(&self, distance: usize) -> Option<Range<usize>> {
        self.layers.get(distance).cloned()
    }

    pub fn position(&self, node: usize) -> Position {
        self.nodes[node].position.clone()
    }

    /// The position of `node`, with the way back to the goal.
    pub fn problem(&self, puzzle: &Puzzle, node: usize) -> Problem {
        let mut solution = Vec::new();
        let mut here = node;
        while let Some((push, parent)) = self.nodes[here].back {
            solution.extend(puzzle.pushes().slides(push));
            here = parent;
        }
        Problem { position: self.position(node), solution }
    }
}
