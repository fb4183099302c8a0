//! IDA* as the textbooks have it: on whole positions, for any goal, metric and estimate.
//!
//! It skips only the moves that undo or lengthen the last one. The first shortest solution has
//! neither, if each of its runs is taken as far as it goes.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Push, Slide};
use crate::solve::Effort;
use crate::solve::estimate::{ALLOWANCE_SPENT, Estimate};

/// The limits are checked after about so many cells of positions have been generated.
const CELLS_PER_CHECK: usize = 1 << 16;

/// The search of one solvable position.
pub struct PlainIdaStar<'a> {
    pub puzzle: &'a Puzzle,
    pub estimate: Estimate<'a>,
    pub budget: &'a Budget,
    /// It stops when its effort has this many nodes.
    pub allowance: u64,
}

/// A position on the path.
struct Frame {
    /// The move that led to it.
    push: Option<Push>,
    estimate: usize,
    /// Where its moves begin among the untried ones.
    first_untried: usize,
}

impl PlainIdaStar<'_> {
    /// A shortest solution, unless it has more than `most` moves. It goes on from the bound that
    /// `effort` has proven, and adds to that.
    pub fn solve(
        &self,
        start: &Position,
        most: usize,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let estimate = self.estimate.of(self.puzzle, start, self.budget)?;
        effort.lower_bound = effort.lower_bound.max(estimate);
        if self.puzzle.is_solved(start) {
            return Ok(Some(Vec::new()));
        }
        while effort.lower_bound <= most {
            self.budget.check()?;
            if let Some(slides) = self.pass(start.clone(), estimate, effort)? {
                return Ok(Some(slides));
            }
        }
        Ok(None)
    }

    /// Looks for a solution as long as the bound, and else raises that to the least total that
    /// went beyond it.
    fn pass(
        &self,
        mut position: Position,
        estimate: usize,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let Self { puzzle, budget, .. } = *self;
        let (pushes, bound) = (puzzle.pushes(), effort.lower_bound);
        let nodes_per_check = (CELLS_PER_CHECK / puzzle.board().len()).max(1) as u64;
        let mut next_bound = usize::MAX;
        let mut untried: Vec<Push> = pushes.of(&position).collect();
        let mut path = vec![Frame { push: None, estimate, first_untried: 0 }];
        while let Some(frame) = path.last() {
            let Some(&push) = untried[frame.first_untried..].last() else {
                frame.push.inspect(|made: &Push| pushes.apply(made.reversed(), &mut position));
                path.pop();
                continue;
            };
            untried.pop();
            effort.nodes += 1;
            if effort.nodes >= self.allowance {
                return Err(ALLOWANCE_SPENT);
            } else if effort.nodes.is_multiple_of(nodes_per_check) {
                budget.check()?;
                budget.fit(self.estimate.bytes() + 2 * size_of_val(&untried[..]) as u64)?;
                budget.report("searching positions", effort.nodes, 0);
            }
            pushes.apply(push, &mut position);
            let estimate =
                self.estimate.after(puzzle, (frame.estimate, push), &position, budget)?;
            if path.len() + estimate > bound {
                next_bound = next_bound.min(path.len() + estimate);
                pushes.apply(push.reversed(), &mut position);
                continue;
            }
            path.push(Frame { push: Some(push), estimate, first_untried: untried.len() });
            if estimate == 0 && puzzle.is_solved(&position) {
                let made = path.iter().filter_map(|frame: &Frame| frame.push);
                return Ok(Some(made.flat_map(|push: Push| pushes.slides(push)).collect()));
            }
            untried.extend(pushes.of(&position).filter(|&next| !pushes.is_redundant(push, next)));
        }
        effort.lower_bound = next_bound;
        Ok(None)
    }
}
