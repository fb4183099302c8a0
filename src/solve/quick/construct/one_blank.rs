//! One blank: block by block, and within a block ear by ear down to a *core*.
//!
//! Tokens cannot pass each other on the base, which is a bare ring. So the base and the first ear
//! are finished together. They make the core, with any further ears that keep it small. A small core
//! is searched exhaustively (`small_core`). In a large one, unless `position_beam` solves it, the
//! last ear is filled like any other, and `large_core` puts the remaining tokens in order.

use super::router::Router;
use super::{fill_ear_one_blank, indexes, large_core, parity, path_or_ring, small_core};
use crate::board::Cell;
use crate::graph::{BreadthFirst, Visit};
use crate::outcome::Stop;
use crate::slide::Token;
use crate::solve::quick::beam::{BeamEffort, finish_ears};
use crate::solve::quick::ears::{Ear, EarDecomposition};
use crate::solve::quick::position_beam;
use crate::solve::quick::workspace::{LocalSlide, Workspace};

/// A core takes in more ears for as long as it has no more cells than this.
pub(in crate::solve::quick) const CORE_CELLS: usize = 8;

/// A core never stops at the size of Wilson's exception, on which most positions are unsolvable.
const WILSON_CELLS: usize = 7;

/// Solves one connected part of the whole board, given its blocks.
///
/// Each block is solved with the blank on its *top*, the cell nearest the blank's home. The blank
/// travels between tops along one tree, so that on its return it undoes whatever it did on the way.
pub(super) fn solve(
    board: &mut Workspace,
    blocks: &[Vec<Cell>],
    effort: BeamEffort,
) -> Result<(), Stop> {
    let home = blocks[0][0].index();
    let mut tree = BreadthFirst::new(&board.graph);
    let part = tree.flood(&board.graph, &[home], |_| true);
    let blank = part.iter().find(|visit: &&Visit<usize>| board.is_blank(visit.vertex));
    let mut blank = blank.expect("the part has a blank").vertex;
    for (number, block) in blocks.iter().enumerate() {
        let cells = indexes(block);
        let top = cells[0];
        let is_misplaced = |&cell: &usize| board.tokens[cell] != board.goal[cell];
        if number == 0 && cells.len() > 2 {
            // The first block may as well start with the blank wherever it comes in.
            let path = tree.path_back(blank);
            let outside = path.iter().take_while(|cell: &&usize| !cells.contains(cell)).count();
            board.walk_blank(&path[..=outside]);
        } else if number == 0 || cells[1..].iter().any(is_misplaced) {
            board.walk_blank(&path_in_tree(&tree, blank, top));
        } else {
            continue;
        }
        board.within(&cells, |block: &mut Workspace| {
            block.goal[0] = Token::BLANK;
            solve_block(block, effort)
        })?;
        blank = top;
    }
    board.walk_blank(&tree.path_back(blank));
    Ok(())
}

/// The path between two cells of a search's tree, through their lowest common ancestor.
fn path_in_tree(tree: &BreadthFirst<usize>, from: usize, to: usize) -> Vec<usize> {
    let (to_start, to_end) = (tree.path_to(from), tree.path_to(to));
    let is_shared = |(a, b): &(&usize, &usize)| a == b;
    let shared = to_start.iter().zip(&to_end).take_while(is_shared).count();
    let up_to_ancestor = to_start[shared - 1..].iter().rev();
    up_to_ancestor.chain(&to_end[shared..]).copied().collect()
}

/// Solves a workspace that is one block, whose first cell is the blank's home.
pub(super) fn solve_block(block: &mut Workspace, effort: BeamEffort) -> Result<(), Stop> {
    if block.tokens == block.goal {
        return Ok(());
    }
    if (0..block.open).all(|cell: usize| block.graph[cell].len() == 2) {
        return path_or_ring::solve_ring(block);
    }
    let EarDecomposition { order, ears } = EarDecomposition::for_one_blank(block, 0)?;
    let joins_core = |ear: &&Ear| ear.cells.end <= CORE_CELLS || ear.cells.start == WILSON_CELLS;
    let (core_ears, outer_ears) =
        ears.split_at(1 + ears[1..].iter().take_while(joins_core).count());
    let last_of_core = &core_ears[core_ears.len() - 1];
    block.within(&order, |space: &mut Workspace| {
        let to_true_goal = move_goal_blank_to_core(space, last_of_core.cells.end)?;
        let mut finisher = BlockFinisher::new(space, effort);
        let parity_cell = finisher.parity_cell;
        finish_ears(
            space,
            outer_ears,
            effort,
            |ear: &Ear| ear.cells.contains(&parity_cell),
            |space: &mut Workspace, ear: &Ear| finisher.finish_ear(space, ear),
        )?;
        if space.open <= small_core::MOST_CELLS {
            small_core::solve(space)?;
        } else {
            finish_large_core(space, last_of_core, effort)?;
        }
        space.play(&to_true_goal);
        Ok(())
    })
}

/// Finishes all the open cells, the last of which are `ear`.
fn finish_large_core(space: &mut Workspace, ear: &Ear, effort: BeamEffort) -> Result<(), Stop> {
    position_beam::advance(space, space.open.pow(3), effort.multiple)?;
    if space.tokens == space.goal {
        return Ok(());
    }
    let to_true_goal = space.move_goal(|goal: &mut Workspace| {
        goal.empty(ear.exit, None);
        Ok(())
    })?;
    BlockFinisher::new(space, effort).finish_ear(space, ear)?;
    let equal_homes = parity::make_tokens_distinct(space);
    space.empty(ear.exit, None);
    if !parity::is_right(space) {
        parity::flip(space, equal_homes);
    }
    large_core::solve(space, ear)?;
    space.play(&to_true_goal);
    Ok(())
}

/// Moves the goal's blank onto the first `core` cells, so that it is the last thing to get home.
/// Returns the slides that lead on from there to the true goal.
pub(super) fn move_goal_blank_to_core(
    space: &mut Workspace,
    core: usize,
) -> Result<Vec<LocalSlide>, Stop> {
    let core: Vec<usize> = (0..core).collect();
    space.move_goal(|goal: &mut Workspace| {
        goal.fetch_blank(&core, None, |_| true);
        Ok(())
    })
}

/// Finishes a block that is numbered in the order of growth, with the goal's blank in its core.
pub(super) struct BlockFinisher {
    router: Router,
    /// See [`parity::first_free_cell`].
    parity_cell: usize,
}

impl BlockFinisher {
    pub(super) fn new(space: &Workspace, effort: BeamEffort) -> Self {
        let router = Router::new(space, vec![false; space.open], effort);
        Self { router, parity_cell: parity::first_free_cell(space) }
    }

    /// Finishes and closes an ear, the last of the open cells.
    pub(super) fn finish_ear(&mut self, space: &mut Workspace, ear: &Ear) -> Result<(), Stop> {
        if ear.cells.contains(&self.parity_cell) {
            parity::fill_ear_and_set_right(space, &mut self.router, ear)
        } else {
            fill_ear_one_blank::fill(space, &mut self.router, ear)
        }
    }
}
