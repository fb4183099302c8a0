//! Where some moves lost ground, and what would have been better.
//!
//! One slide changes the distance by at most one, in any metric. So the distances are found from
//! the last position back, and each takes one question: is there a solution shorter than this slide
//! and the best one after it? The positions near the goal come first, and are the easy ones.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::oracle::Oracle;
use super::solution::Effort;
use super::solver::{Solvable, Solver};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::slide::{Position, Slide};

/// What some slides did to the distance from the goal, in the puzzle's metric.
///
/// ```
/// use movegraph::{Limits, Puzzle, solve::Solver};
///
/// let puzzle = Puzzle::bundled("eight")?;
/// let start = puzzle.read_position("1 2 3/4 5 6/7 _ 8")?;
/// let slides = puzzle.replay(&start, &puzzle.read_moves("RL2")?).slides;
/// let (review, _) = Solver::new(&puzzle).review(&start, &slides, &Limits::default()).found().unwrap();
/// assert_eq!(review.remaining, [1, 2, 1, 0].map(Some));
/// assert_eq!((review.losses[0].number, review.losses[0].wasted), (1, 2));
/// assert_eq!(puzzle.write_slides(&review.losses[0].better), "C1-B1");
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// The distance before each slide and after the last, where it is proven.
    pub remaining: Vec<Option<usize>>,
    /// The moves that are proven to have come no nearer, in order.
    pub losses: Vec<Loss>,
}

/// A move that came no nearer to the goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loss {
    /// Which move it is, counted from 1 in the puzzle's metric.
    pub number: usize,
    /// Where its slides are among all of them.
    pub slides: Range<usize>,
    /// The moves that it cost: 1 if it kept the distance, and 2 if it added to it.
    pub wasted: usize,
    /// The slides of a move that would have come nearer. There are none if it left the goal.
    pub better: Vec<Slide>,
}

impl Solver {
    /// Reviews legal `slides` from `start`, which need not reach the goal. If time or memory runs
    /// out, it gives what is proven by then, with the reason. That is always the end of the slides.
    ///
    /// # Panics
    /// If a slide is illegal.
    pub fn review(
        &self,
        start: &Position,
        slides: &[Slide],
        limits: &Limits,
    ) -> Outcome<(Review, Option<Stop>)> {
        let (puzzle, budget) = (&self.puzzle, limits.start());
        self.if_solvable(start, &budget, &mut |Solvable { position, .. }| {
            let mut end = position.clone();
            for &slide in slides {
                assert!(puzzle.allows(&end, slide), "the slides of a review must be legal");
                puzzle.apply(&mut end, slide);
            }
            let mut best = Vec::new();
            let stop = self.best_moves_backwards(end, slides, &budget, &mut best).err();
            let best_after = |made: usize| best.get(slides.len() - made);

            let remaining = (0..=slides.len()).map(|made| Some(best_after(made)?.distance));
            let (remaining, mut losses, mut made) = (remaining.collect(), Vec::new(), 0);
            for (number, played) in (1..).zip(puzzle.metric().moves(puzzle.board(), slides)) {
                let slides = made..made + played.len();
                made = slides.end;
                if let Some((before, after)) = best_after(slides.start).zip(best_after(made))
                    && after.distance >= before.distance
                {
                    let wasted = after.distance + 1 - before.distance;
                    losses.push(Loss { number, slides, wasted, better: before.slides.clone() });
                }
            }
            Ok((Review { remaining, losses }, stop))
        })
    }

    /// Adds to `best` a best move of each position that `slides` pass, from the last one back.
    fn best_moves_backwards(
        &self,
        mut position: Position,
        slides: &[Slide],
        budget: &Budget,
        best: &mut Vec<BestMove>,
    ) -> Result<(), Stop> {
        let puzzle = &self.puzzle;
        let first_move = |solution: Vec<Slide>| {
            let first = puzzle.metric().moves(puzzle.board(), &solution).next();
            BestMove { distance: puzzle.length(&solution), slides: first.unwrap_or(&[]).to_vec() }
        };
        let oracle = Oracle::around(self, &position, budget)?;
        let last = oracle.prove_within(&position, usize::MAX, budget, &mut Effort::default())?;
        best.extend(last.map(first_move));
        for &slide in slides.iter().rev() {
            budget.check()?;
            budget.report("reviewing", best.len() as u64, slides.len() as u64);
            puzzle.apply(&mut position, slide.reversed());
            let after = best[best.len() - 1].distance;
            let mut effort = Effort::new(0, after.saturating_sub(1));
            let shorter = oracle.prove_within(&position, after, budget, &mut effort)?;
            let played = || BestMove { distance: after + 1, slides: vec![slide] };
            best.push(shorter.map_or_else(played, first_move));
        }
        Ok(())
    }
}

/// A position's distance, and the first move of a shortest solution.
struct BestMove {
    distance: usize,
    slides: Vec<Slide>,
}
