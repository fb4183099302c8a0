//! The regions in which a longest path or cycle can lie, each with a bound that takes linear time.
//!
//! A cycle stays within one block. A path stays within one part, and once it has left a block by a
//! cut cell it can never come back, so it follows one chain of blocks. Where every move changes
//! colour, both also take the two colours in turn.

use super::question::Question;
use crate::board::Cell;
use crate::graph::{DepthFirstForest, Graph};
use crate::outcome::Stop;
use crate::tour::request::Request;

/// The cells of each region, in reading order, and the most of them on one path. A region holds a
/// path of two cells or more that meets the request.
pub(super) fn regions(question: &Question) -> Result<Vec<(Vec<Cell>, usize)>, Stop> {
    let (graph, Request { start, end, closed, .. }) =
        (question.board.adjacency(), question.request);
    let onward = graph.vertices().map(|cell| end.is_none_or(|end| end == cell).then_some(0));
    let mut bounds = Bounds { question, onward: onward.collect() };
    let (mut forest, mut regions) = (DepthFirstForest::new(graph), Vec::new());
    for root in graph.vertices().filter(|&cell| start.is_none_or(|start| start == cell)) {
        if forest.has_reached(root) {
            continue;
        }
        let before = forest.order().len();
        forest.grow(graph, root, |cell| question.budget.check_at(cell.index()))?;
        let part = &forest.order()[before..];
        let blocks = forest.blocks(part);
        if closed {
            let has_ends = |block: &[Cell]| start.iter().chain(&end).all(|end| block.contains(end));
            let blocks = blocks.into_iter().filter(|block| block.len() >= 3 && has_ends(block));
            for block in blocks {
                let bound = bounds.by_colours(&block);
                regions.push((block, bound));
            }
        } else {
            let from_anywhere = bounds.follow_chains(&blocks);
            let from_root = bounds.onward[root.index()].map_or(0, |more| 1 + more);
            let bound = if start.is_some() { from_root } else { from_anywhere };
            if bound >= 2 {
                regions.push((part.to_vec(), bound.min(bounds.by_colours(part))));
            }
        }
    }
    regions.iter_mut().for_each(|(cells, _)| cells.sort_unstable());
    Ok(regions)
}

struct Bounds<'a> {
    question: &'a Question<'a>,
    /// By cell: the most cells that can follow it on a path that leads away from the root of its
    /// part, or `None` if no such path can end as it must.
    onward: Vec<Option<usize>>,
}

impl Bounds<'_> {
    /// The most of `cells` on one path or cycle, by their colours alone.
    fn by_colours(&self, cells: &[Cell]) -> usize {
        let Some(dark) = self.question.count_dark(cells) else { return cells.len() };
        let pairs = dark.min(cells.len() - dark);
        cells.len().min(2 * pairs + usize::from(!self.question.request.closed))
    }

    /// Fills in `onward` for the `blocks` of one part, from the leaves to the root. Returns the most
    /// cells on a path with two free ends.
    fn follow_chains(&mut self, blocks: &[Vec<Cell>]) -> usize {
        let (colour, mut longest) = (|cell| self.question.colour(cell), 0);
        for block in blocks.iter().rev() {
            let (entry, others) = (block[0], &block[1..]);
            let alike = others.iter().filter(|&&cell| colour(cell) == colour(entry)).count();
            let by_exit = |&exit: &Cell| {
                let within = match colour(exit) {
                    None => others.len(),
                    same if same == colour(entry) => 2 * alike.min(others.len() - alike),
                    _ => 2 * (alike + 1).min(others.len() - alike) - 1,
                };
                Some(within + self.onward[exit.index()]?)
            };
            let (through, elsewhere) =
                (others.iter().filter_map(by_exit).max(), self.onward[entry.index()]);
            self.onward[entry.index()] = through.max(elsewhere);

            // Where a path comes nearest to the root, it turns: at a block's entry, or inside a block.
            let at_entry = through.unwrap_or(0) + 1 + elsewhere.unwrap_or(0);
            let exits = others.iter().filter_map(|exit| self.onward[exit.index()]);
            let [first, second] =
                exits.fold([0, 0], |[a, b], more| [a.max(more), b.max(a.min(more))]);
            longest = longest.max(at_entry).max(first + self.by_colours(block) + second);
        }
        longest
    }
}
