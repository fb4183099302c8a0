//! Follows an ear decomposition that the caller made, with no beam search, and keeps each ear's
//! slides apart. The method by hand is built on this.

use super::one_blank::{BlockFinisher, move_goal_blank_to_core};
use super::small_core;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};
use crate::solve::quick::ears::{Ear, EarDecomposition};
use crate::solve::quick::workspace::{DUMMY, LocalSlide, Workspace};

/// A solution, in the order in which it is played.
pub(in crate::solve) struct StagedSolution {
    /// The slides that finish each ear, from the last ear to the first.
    pub ears: Vec<Vec<Slide>>,
    /// Those that finish the base. So far the goal was taken to have its blank there.
    pub base: Vec<Slide>,
    /// Those that take the blank from the base to its true home.
    pub blank_home: Vec<Slide>,
}

/// Solves `start`, which must be solvable. The base of the decomposition must be small, and every
/// stage of its growth must be a block.
pub(in crate::solve) fn solve_in_stages(
    puzzle: &Puzzle,
    start: &Position,
    decomposition: &EarDecomposition,
    budget: &Budget,
) -> Result<StagedSolution, Stop> {
    let EarDecomposition { order, ears } = decomposition;
    let mut board = Workspace::whole_board(puzzle, start, budget);
    let mut space = board.restricted_to(order);
    keep_one_blank(&mut space.tokens);
    keep_one_blank(&mut space.goal);
    let base_cells = ears.first().map_or(order.len(), |ear: &Ear| ear.cells.start);
    let to_true_goal = move_goal_blank_to_core(&mut space, base_cells)?;
    let mut finisher = BlockFinisher::new(&space);
    while finisher.is_unsolvable(&mut space) {
        try_other_blank(&mut space);
    }

    let mut end_stage = |slides: &[LocalSlide]| {
        board.copy_slides(order, slides)?;
        board.take_solution()
    };
    let mut ear_stages = Vec::new();
    let mut staged = 0;
    for ear in ears.iter().rev() {
        finisher.finish_ear(&mut space, ear)?;
        ear_stages.push(end_stage(&space.slides[staged..])?);
        staged = space.slides.len();
    }
    small_core::solve(&mut space);
    let base = end_stage(&space.slides[staged..])?;
    let blank_home = end_stage(&to_true_goal)?;
    Ok(StagedSolution { ears: ear_stages, base, blank_home })
}

/// Makes a dummy of every blank but the first.
fn keep_one_blank(tokens: &mut [Token]) {
    for spare in tokens.iter_mut().filter(|token: &&mut Token| token.is_blank()).skip(1) {
        *spare = DUMMY;
    }
}

/// Works towards the other parity, where making a dummy of one of two blanks gave the wrong one.
///
/// Either blank may be the dummy. Changing over flips parity if they are an even number of moves
/// apart, as they are either now or after one slide.
fn try_other_blank(space: &mut Workspace) {
    let blank = space.blank();
    let path = space.path_from_nearest(blank, DUMMY);
    let (dummy, moves) = (path[0], path.len() - 1);
    if moves.is_multiple_of(2) {
        space.tokens.swap(blank, dummy);
    } else {
        let token = space.open_neighbours(blank).iter().find(|&&cell: &&usize| cell != dummy);
        space.slide(*token.expect("every cell has two neighbours"), blank);
    }
}
