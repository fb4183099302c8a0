//! One blank: Wilson's theorem (1974), block by block.
//!
//! A *block* is a largest set of cells that no single cell disconnects, and its *top* is the cell
//! nearest the blank's home. A blank that enters a block must leave by the top again, so with the
//! blank at home each block has permuted its other cells, its *seats*, and nothing else.

use super::forest::Forest;
use super::group::Group;
use crate::board::Cell;
use crate::graph::Adjacency;

/// The blocks of a part, given in preorder, each as its top and then its seats in preorder.
/// A block comes after the one that seats its top.
pub(super) fn blocks(forest: &Forest, part: &[Cell]) -> Vec<Vec<Cell>> {
    let mut blocks: Vec<Vec<Cell>> = Vec::new();
    // The block that seats each cell on the way down from the root; the root has none.
    let mut trail = vec![usize::MAX];
    for &cell in &part[1..] {
        trail.truncate(forest.depth(cell) as usize);
        let block = if forest.opens_block(cell) {
            blocks.push(vec![forest.parent(cell)]);
            blocks.len() - 1
        } else {
            trail[trail.len() - 1]
        };
        blocks[block].push(cell);
        trail.push(block);
    }
    blocks
}

/// What the blank can do to the seats of a block.
pub(super) fn group(adjacency: &Adjacency<Cell>, forest: &Forest, block: &[Cell]) -> Group {
    let (top, seats) = (block[0], &block[1..]);
    // Every edge belongs to the block that seats its deeper end.
    let edges = || {
        let ends = seats.iter().flat_map(|&a| adjacency[a].iter().map(move |&b| (a, b)));
        ends.filter(|&(a, b)| forest.depth(b) < forest.depth(a))
    };
    let bipartite = edges().all(|(a, b)| (forest.depth(a) - forest.depth(b)) % 2 == 1);
    // Seven cells and eight edges make two junctions joined by three arms. The arms of Wilson's
    // exception hold 1, 2 and 2 cells; the others are bipartite or have an empty arm.
    let is_junction = |cell| edges().filter(|&(a, b)| a == cell || b == cell).count() == 3;
    let has_empty_arm = || edges().any(|(a, b)| is_junction(a) && is_junction(b));
    match (block.len(), edges().count()) {
        (2, _) => Group::Fixed,
        (cells, edges) if cells == edges => Group::Rotations,
        _ if bipartite => Group::Even,
        (7, 8) if !has_empty_arm() => Group::wilson(adjacency, top, seats),
        _ => Group::All,
    }
}
