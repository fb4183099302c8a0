//! A depth-first forest of the board, which shows its parts, blocks and bridges.

use std::ops::Range;

use crate::board::Cell;
use crate::graph::Adjacency;
use crate::slide::Position;

/// A connected part of the board.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Where its cells lie in [`Forest::order`]; the first is its root.
    pub span: Range<usize>,
    /// How many blanks the goal has on it. No slide changes this.
    pub blanks: usize,
}

/// One depth-first tree for each connected part.
///
/// A part with a junction is rooted there, or at the blank's cell in the goal if it has just one
/// blank. A path is rooted at an end.
#[derive(Clone, Debug)]
pub(super) struct Forest {
    pub parts: Vec<Part>,
    /// Every cell, part by part, in preorder.
    pub order: Vec<Cell>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// A root is its own parent.
    parent: Cell,
    depth: u32,
    /// The least depth that the subtree touches, other than by the edge to the parent.
    low: u32,
}

const UNSEEN: u32 = u32::MAX;

impl Forest {
    pub fn new(adjacency: &Adjacency<Cell>, goal: &Position) -> Self {
        let size = goal.tokens().len();
        let unseen = Node { parent: Cell::new(0), depth: UNSEEN, low: UNSEEN };
        let mut forest =
            Self { parts: Vec::new(), order: Vec::with_capacity(size), nodes: vec![unseen; size] };
        let mut flooded = vec![false; size];
        for cell in (0..size).map(Cell::new) {
            if !flooded[cell.index()] {
                let cells = flood(adjacency, cell, &mut flooded);
                let blanks: Vec<Cell> =
                    cells.iter().copied().filter(|&cell| goal[cell].is_blank()).collect();
                let with = |fits: fn(usize) -> bool| {
                    cells.iter().copied().find(|&cell| fits(adjacency[cell].len()))
                };
                let root = match (with(|moves| moves > 2), &blanks[..]) {
                    (Some(_), &[blank]) => blank,
                    (junction, _) => junction.or_else(|| with(|moves| moves < 2)).unwrap_or(cell),
                };
                let start = forest.order.len();
                forest.grow(adjacency, root);
                forest.parts.push(Part { span: start..forest.order.len(), blanks: blanks.len() });
            }
        }
        forest
    }

    fn grow(&mut self, adjacency: &Adjacency<Cell>, root: Cell) {
        self.nodes[root.index()] = Node { parent: root, depth: 0, low: 0 };
        self.order.push(root);
        let mut stack = vec![(root, adjacency[root].iter())];
        while let Some((cell, rest)) = stack.last_mut() {
            let (cell, node) = (*cell, self.nodes[cell.index()]);
            let (lowered, low) = match rest.next() {
                None => {
                    stack.pop();
                    (node.parent, node.low)
                }
                Some(&next) if next == node.parent => continue,
                Some(&next) if self.depth(next) != UNSEEN => (cell, self.depth(next)),
                Some(&next) => {
                    let depth = node.depth + 1;
                    self.nodes[next.index()] = Node { parent: cell, depth, low: depth };
                    self.order.push(next);
                    stack.push((next, adjacency[next].iter()));
                    continue;
                }
            };
            let node = &mut self.nodes[lowered.index()];
            node.low = node.low.min(low);
        }
    }

    /// The cells of a part in preorder.
    pub fn cells(&self, part: &Part) -> &[Cell] {
        &self.order[part.span.clone()]
    }

    pub fn parent(&self, cell: Cell) -> Cell {
        self.nodes[cell.index()].parent
    }

    pub fn depth(&self, cell: Cell) -> u32 {
        self.nodes[cell.index()].depth
    }

    /// Whether the edge to the parent lies on no cycle.
    pub fn hangs_by_bridge(&self, cell: Cell) -> bool {
        self.nodes[cell.index()].low > self.depth(self.parent(cell))
    }

    /// Whether the edge to the parent is the first of its block.
    pub fn opens_block(&self, cell: Cell) -> bool {
        self.nodes[cell.index()].low >= self.depth(self.parent(cell))
    }

    /// Whether the edge between two neighbours lies on no cycle.
    pub fn is_bridge(&self, a: Cell, b: Cell) -> bool {
        let holds = |parent, child| self.parent(child) == parent && self.hangs_by_bridge(child);
        holds(a, b) || holds(b, a)
    }
}

/// Marks and returns the connected part that holds `start`.
fn flood(adjacency: &Adjacency<Cell>, start: Cell, flooded: &mut [bool]) -> Vec<Cell> {
    flooded[start.index()] = true;
    let mut cells = vec![start];
    let mut done = 0;
    while let Some(&cell) = cells.get(done) {
        done += 1;
        for &next in &adjacency[cell] {
            if !std::mem::replace(&mut flooded[next.index()], true) {
                cells.push(next);
            }
        }
    }
    cells
}
