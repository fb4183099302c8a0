//! Every position close to the goal, on a board too large for a census.
//!
//! The first layers are small. Only listing them can tell that a level has fewer positions than
//! were asked for, and it gives a uniform choice as well.

use std::ops::Range;

use super::Problem;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, PushRules};
use crate::solve::search::BreadthFirstTree;

/// The positions listed have at most this many cells in all.
const MOST_CELLS: usize = 1 << 20;
/// This many further positions are allowed, so that even a huge board has its first few layers.
const EXTRA_POSITIONS: usize = 64;

/// The tree of a breadth-first search from the goal, in whole layers.
pub(super) struct NearGoal<'a> {
    puzzle: &'a Puzzle,
    tree: BreadthFirstTree<'a, PushRules<'a>>,
    /// The numbers of the positions at each distance. Only the last layer can be empty.
    layers: Vec<Range<u32>>,
}

impl<'a> NearGoal<'a> {
    /// The layers up to `distance`, or as many as fit. With wildcards there are none, since even
    /// the solved positions are too many.
    pub(super) fn new(
        puzzle: &'a Puzzle,
        rules: &'a PushRules<'a>,
        distance: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut tree = BreadthFirstTree::new(rules, [puzzle.goal().clone()], budget)?;
        if puzzle.has_wildcards() {
            return Ok(Self { puzzle, tree, layers: Vec::new() });
        }
        let most = MOST_CELLS / puzzle.board().len() + EXTRA_POSITIONS;
        let mut layers = vec![tree.layer()];
        while tree.depth() < distance && !tree.layer().is_empty() {
            budget.check()?;
            let overflow =
                tree.grow(0, budget, |number, _| (number as usize >= most).then_some(()))?;
            if overflow.is_some() {
                break;
            }
            layers.push(tree.layer());
        }
        Ok(Self { puzzle, tree, layers })
    }

    /// The greatest distance of any position, if the search ran out of them.
    pub(super) fn greatest_distance(&self) -> Option<usize> {
        let (last, others) = self.layers.split_last()?;
        last.is_empty().then(|| others.len() - 1)
    }

    /// The numbers of the positions at this distance, if they are listed.
    pub(super) fn layer(&self, distance: usize) -> Option<Range<u32>> {
        self.layers.get(distance).cloned()
    }

    pub(super) fn position(&self, number: u32) -> Position {
        self.tree.state(number)
    }

    /// The position with this number, and the way back to the goal.
    pub(super) fn problem(&self, number: u32) -> Problem {
        let (pushes, way_out) =
            (self.puzzle.pushes(), self.tree.moves_along(&self.tree.keys_to(number)));
        let way_back = way_out.iter().rev().flat_map(|push| pushes.slides(push.reversed()));
        Problem { position: self.position(number), solution: way_back.collect() }
    }
}
