//! Follows an ear decomposition that the caller made, with no beam search, and keeps each ear's
//! slides apart. The method by hand is built on this.

use super::one_blank::{BlockFinisher, move_goal_blank_to_core};
use super::{small_core, spare_blanks};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};
use crate::solve::quick::beam::BeamEffort;
use crate::solve::quick::ears::EarDecomposition;
use crate::solve::quick::workspace::{LocalSlide, Workspace};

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
    spare_blanks::make_dummies(&mut space);
    let base_cells = ears.first().map_or(order.len(), |ear| ear.cells.start);
    let to_true_goal = move_goal_blank_to_core(&mut space, base_cells)?;
    let mut finisher = BlockFinisher::new(&space, BeamEffort::NONE);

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
    small_core::solve(&mut space)?;
    let base = end_stage(&space.slides[staged..])?;
    let blank_home = end_stage(&to_true_goal)?;
    Ok(StagedSolution { ears: ear_stages, base, blank_home })
}
