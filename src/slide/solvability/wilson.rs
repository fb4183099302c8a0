//! One blank: Wilson's theorem (1974), block by block.
//!
//! The *top* of a block is its cell nearest the blank's home. A blank that enters a block must
//! leave by the top again. So once the blank is back home, each block has permuted the tokens of
//! its other cells and nothing else, and those tokens are an orbit. The theorem gives its group:
//!
//! | block | group |
//! | --- | --- |
//! | one edge | trivial |
//! | a ring | cyclic |
//! | any other with no odd cycle | alternating |
//! | *Wilson's exception*: two junctions joined by arms of 1, 2 and 2 cells | 120 permutations |
//! | any other | symmetric |

use rustc_hash::FxHashSet;

use super::group::PermutationGroup;
use crate::board::Cell;
use crate::graph::{Adjacency, DepthFirstForest};

const EXCEPTION_CELLS: usize = 7;
const EXCEPTION_EDGES: usize = 8;

/// What the blank can do to the tokens of a block, which lists its top first. The trees are rooted
/// at the blank's home.
pub(super) fn group_of_block(
    adjacency: &Adjacency<Cell>,
    trees: &DepthFirstForest<Cell>,
    block: &[Cell],
) -> PermutationGroup {
    let edges = || edges_of_block(adjacency, trees, block);
    // Depth colours a tree, so there is an odd cycle exactly if some edge joins equal colours.
    let joins_two_colours = |(a, b): (Cell, Cell)| trees.depth(a) % 2 != trees.depth(b) % 2;
    // Seven cells and eight edges make two junctions joined by three arms, which hold five cells.
    // Arms of 1, 1 and 3 have no odd cycle, so only the exception has one and no empty arm.
    let is_junction = |cell: Cell| edges().filter(|&(a, b)| a == cell || b == cell).count() == 3;
    let has_empty_arm = || edges().any(|(a, b)| is_junction(a) && is_junction(b));
    match (block.len(), edges().count()) {
        (2, _) => PermutationGroup::Trivial,
        (cells, edges) if cells == edges => PermutationGroup::Cyclic,
        _ if edges().all(joins_two_colours) => PermutationGroup::Alternating,
        (EXCEPTION_CELLS, EXCEPTION_EDGES) if !has_empty_arm() => {
            PermutationGroup::Wilson(permutations_of_exception(adjacency, block))
        }
        _ => PermutationGroup::Symmetric,
    }
}

/// Each edge of a block once. They are the edges that lead upwards from its cells below the top.
fn edges_of_block(
    adjacency: &Adjacency<Cell>,
    trees: &DepthFirstForest<Cell>,
    block: &[Cell],
) -> impl Iterator<Item = (Cell, Cell)> {
    block[1..].iter().flat_map(move |&cell| {
        let depth = trees.depth(cell);
        let above = adjacency[cell].iter().filter(move |&&next| trees.depth(next) < depth);
        above.map(move |&next| (cell, next))
    })
}

/// The group of Wilson's exception, found by visiting the block's 840 positions.
fn permutations_of_exception(adjacency: &Adjacency<Cell>, block: &[Cell]) -> Vec<[u8; 6]> {
    // With the top numbered last, the other cells' numbers are their places in the sequence.
    const TOP: usize = EXCEPTION_CELLS - 1;
    let cells = [&block[1..], &block[..1]].concat();
    let graph: Adjacency<usize> = Adjacency::induced(adjacency, &cells);

    let start: [u8; EXCEPTION_CELLS] = std::array::from_fn(|cell: usize| cell as u8);
    let mut seen = FxHashSet::from_iter([start]);
    let mut stack = vec![(start, TOP)];
    let mut permutations = Vec::new();
    while let Some((position, blank)) = stack.pop() {
        if blank == TOP {
            permutations.push(std::array::from_fn(|place: usize| position[place]));
        }
        for &next in &graph[blank] {
            let mut after = position;
            after.swap(blank, next);
            if seen.insert(after) {
                stack.push((after, next));
            }
        }
    }
    permutations
}
