//! A lower bound that is cheap on any board.

use rustc_hash::FxHashMap;

use crate::graph::{Adjacency, BreadthFirst};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Token};

/// How many cells the searches may visit in all: enough for any board of 10,000 cells.
const BUDGET: usize = 200_000_000;

/// No solution is shorter than this: the sum of the tokens' distances from home.
///
/// A slide moves one token one step. Where a label repeats, each of its tokens must reach some
/// home and each of its homes be reached by some token, so the larger of those two sums holds. On
/// a larger board than the budget covers, the remaining misplaced tokens count one slide each.
pub fn lower_bound(puzzle: &Puzzle, position: &Position) -> usize {
    let graph = Adjacency::<usize>::of(puzzle.board());
    let mut labels: FxHashMap<Token, [Vec<usize>; 2]> = FxHashMap::default();
    for (side, position) in [position, puzzle.goal()].into_iter().enumerate() {
        for (cell, &token) in position.tokens().iter().enumerate().filter(|(_, t)| !t.is_blank()) {
            labels.entry(token).or_default()[side].push(cell);
        }
    }
    let mut search = BreadthFirst::new(&graph);
    let mut allowance = BUDGET;
    let mut sum = |sources: &[usize], targets: &[usize]| {
        let (mut sum, mut left, mut depth) = (0, targets.len(), 0);
        search.find(
            &graph,
            sources,
            |_| true,
            |visit| {
                (depth, allowance) = (visit.depth, allowance.saturating_sub(1));
                if targets.binary_search(&visit.vertex).is_ok() {
                    (sum, left) = (sum + depth, left - 1);
                }
                left == 0 || (allowance == 0 && depth > 0)
            },
        );
        sum + left * depth
    };
    let bound = |[cells, homes]: &[Vec<usize>; 2]| match cells.len() {
        1 => sum(cells, homes),
        _ => sum(cells, homes).max(sum(homes, cells)),
    };
    labels.values().map(bound).sum()
}
