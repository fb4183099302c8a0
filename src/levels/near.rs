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
use crate::slide::{Position, Slide};

/// How many tokens and blanks are stored, over all positions: 4 MB of them.
const MOST_TOKENS: usize = 1 << 20;

/// The tree of a breadth-first search from the goal, in whole layers.
pub(super) struct Near {
    nodes: Vec<Node>,
    /// The nodes at each distance. Only the last can be empty.
    layers: Vec<Range<usize>>,
}

struct Node {
    position: Position,
    /// The slide towards the goal, and the node that it leads to.
    back: Option<(Slide, usize)>,
}

impl Near {
    /// The layers up to `distance`, or as many as fit.
    pub fn new(puzzle: &Puzzle, distance: usize, budget: &Budget) -> Result<Self, Stop> {
        let most = MOST_TOKENS / puzzle.board().len() + 64;
        let mut seen = FxHashSet::from_iter([puzzle.goal().clone()]);
        let mut nodes = vec![Node { position: puzzle.goal().clone(), back: None }];
        let mut layer = 0..1;
        let mut layers = vec![layer.clone()];
        while layers.len() <= distance && !layer.is_empty() {
            for parent in layer.clone() {
                budget.check()?;
                budget.fit((nodes.len() * (8 * puzzle.board().len() + 96)) as u64)?;
                let before = nodes[parent].position.clone();
                for slide in before.slides(puzzle.board()) {
                    let mut position = before.clone();
                    position.apply(slide);
                    if seen.insert(position.clone()) {
                        nodes.push(Node { position, back: Some((slide.reversed(), parent)) });
                    }
                    if nodes.len() > most {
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
    pub fn greatest(&self) -> Option<usize> {
        self.layers.last()?.is_empty().then(|| self.layers.len() - 2)
    }

    /// The nodes at this distance, if it is within reach.
    pub fn layer(&self, distance: usize) -> Option<Range<usize>> {
        self.layers.get(distance).cloned()
    }

    pub fn problem(&self, node: usize) -> Problem {
        let way = std::iter::successors(self.nodes[node].back, |&(_, next)| self.nodes[next].back);
        let solution = way.map(|(slide, _)| slide).collect();
        Problem { position: self.nodes[node].position.clone(), solution }
    }
}
