//! Follows a plan that the caller made, with no search, and keeps each ear's slides apart.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};
use crate::solve::quick::construct::parity::{Peel, bring_goal_blank};
use crate::solve::quick::construct::small_core;
use crate::solve::quick::ears::Plan;
use crate::solve::quick::workspace::{BLANK, GHOST, Step};
use crate::solve::quick::{slides, whole_board};

/// The slides that finish each ear from the last to the first, then those that finish the seed,
/// then those that take the blank home. No cell may disconnect any stage of the plan, its seed
/// must be small, and `start` must be solvable.
pub(crate) fn in_stages(
    puzzle: &Puzzle,
    start: &Position,
    plan: &Plan,
    budget: &Budget,
) -> Result<Vec<Vec<Slide>>, Stop> {
    let mut board = whole_board(puzzle, start, budget);
    let mut yard = board.among(&plan.order);
    for labels in [&mut yard.tokens, &mut yard.goal] {
        labels.iter_mut().filter(|label| **label == BLANK).skip(1).for_each(|label| *label = GHOST);
    }
    let seed = plan.ears.first().map_or(plan.order.len(), |ear| ear.cells.start);
    let way_back = bring_goal_blank(&mut yard, seed)?;
    let mut peel = Peel::new(&yard);
    // Of two blanks, either may play the ghost. Changing over flips parity if they stand on the
    // same colour, as they do either now or after one slide.
    while peel.is_hopeless(&mut yard) {
        let blank = yard.blank();
        let ghost = yard.nearest(blank, |_, label| label == GHOST);
        if yard.search.way_back(ghost).len() % 2 == 1 {
            yard.tokens.swap(blank, ghost);
        } else {
            let token = yard.near(blank).iter().find(|&&cell| cell != ghost);
            yard.slide(*token.expect("every cell has two neighbours"), blank);
        }
    }

    let (mut stages, mut made) = (Vec::new(), 0);
    let mut end_stage = |steps: &[Step]| {
        board.repeat(&plan.order, steps)?;
        stages.push(slides(std::mem::take(&mut board.steps), puzzle, budget)?);
        Ok(())
    };
    for ear in plan.ears.iter().rev() {
        peel.finish(&mut yard, ear)?;
        end_stage(&yard.steps[made..])?;
        made = yard.steps.len();
    }
    small_core::solve(&mut yard);
    end_stage(&yard.steps[made..])?;
    end_stage(&way_back)?;
    Ok(stages)
}
