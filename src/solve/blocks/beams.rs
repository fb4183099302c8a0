//! The best solution of blocks that the limits allow.
//!
//! The proof comes first. Beam searches get a small share of the work as it grows, and all of it once the proof is
//! out of reach.

use super::proof::BlockProof;
use super::task::BlockTask;
use crate::host::Budget;
use crate::outcome::{Halt, Stop};
use crate::slide::{BlockMove, BlockState, Rules, Slide};
use crate::solve::estimate::BlockEstimate;
use crate::solve::search::Beam;
use crate::solve::solution::{Effort, Solution, Wish};

/// The first beam comes after so much of the proof's work, which takes about a fifth of a second. Where any
/// solution will do, it comes sooner.
const FIRST_BEAM: u64 = 1 << 24;
const FIRST_QUICK_BEAM: u64 = 1 << 21;
/// Each beam is so many times as wide as the last.
const WIDENING: u64 = 4;
/// A beam's width is the work of the proof so far, divided by this and by the moves of the start. It then takes
/// about a twentieth of the time.
const WORK_PER_WIDTH: u64 = 20_000;
/// Once there is a solution, widening ends after so many beams in a row that gain nothing.
const MOST_MISSES: usize = 2;
/// The proof leaves this share of the time to beams, while none of them has found a solution.
const LAST_BEAMS_SHARE: f64 = 0.3;

/// The solution that is wished for, and no longer than one that is `known`.
pub(super) fn solve(
    task: &BlockTask,
    wish: Wish,
    known: Option<Vec<Slide>>,
    effort: &mut Effort,
) -> Result<Solution, Halt> {
    let mut beams = Beams { task, best: known, work: 0, nodes: 0 };
    let mut proof = BlockProof::new(task, true);
    let mut end = beams.run_beside(&mut proof, wish);
    *effort = proof.effort();
    // Its memory goes to the beams. Whatever stops those, the proof's limit is the one to raise.
    drop(proof);
    if matches!(end, Err(Halt::GaveUp(_)))
        && beams.widen(effort.lower_bound, wish) == Err(Stop::Cancelled)
    {
        end = Err(Stop::Cancelled.into());
    }
    effort.nodes += beams.nodes;
    wish.answer(task.puzzle, beams.best, *effort, end)
}

/// Ever wider beam searches, and the best solution so far.
struct Beams<'a> {
    task: &'a BlockTask<'a>,
    best: Option<Vec<Slide>>,
    /// The work of a proof that the last beam was sized for.
    work: u64,
    nodes: u64,
}

impl Beams<'_> {
    fn length(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |slides| self.task.puzzle.length(slides))
    }

    fn is_done(&self, lower_bound: usize, wish: Wish) -> bool {
        wish.is_settled(lower_bound, self.best.is_some().then(|| self.length()))
    }

    fn next_work(&self) -> u64 {
        self.work.saturating_mul(WIDENING).max(FIRST_BEAM)
    }

    /// Takes turns with `proof`, until the wish is met or the proof can go no further.
    fn run_beside(&mut self, proof: &mut BlockProof, wish: Wish) -> Result<(), Halt> {
        let budget = self.task.budget;
        let time = budget.remaining().map(|left| left.mul_f64(1.0 - LAST_BEAMS_SHARE));
        let without_solution = time.map_or(budget.clone(), |time| budget.rest_within(time).start());
        while !self.is_done(proof.effort().lower_bound, wish) {
            let is_first_quick = wish != Wish::Shortest && self.work == 0;
            if proof.work_with_next_step()
                >= if is_first_quick { FIRST_QUICK_BEAM } else { self.next_work() }
            {
                let rest = budget.beside(proof.bytes());
                self.run(&rest)?;
            } else if let Some(slides) =
                proof.advance(if self.best.is_some() { budget } else { &without_solution })?
            {
                self.best = Some(slides);
            }
        }
        Ok(())
    }

    /// Goes on with beams alone, for as long as they gain.
    fn widen(&mut self, lower_bound: usize, wish: Wish) -> Result<(), Stop> {
        let mut misses = 0;
        while misses < MOST_MISSES && !self.is_done(lower_bound, wish) && self.work < u64::MAX {
            let before = self.length();
            self.run(self.task.budget)?;
            misses = if self.length() < before || self.best.is_none() { 0 } else { misses + 1 };
        }
        Ok(())
    }

    fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        let BlockTask { rules, start, .. } = self.task;
        self.work = self.next_work();
        let width = self.work / WORK_PER_WIDTH / rules.moves(start).count().max(1) as u64;
        let width = usize::try_from(width).unwrap_or(usize::MAX).clamp(1, usize::MAX / 4);
        budget.report("looking for any solution", self.nodes, 0);
        let score = BlockEstimate::score(rules);
        let rise = |_: &BlockState, made: BlockMove| score.rise(made);
        let most_moves = self.length().saturating_sub(1);
        let end =
            Beam { rules, width, perimeter: 0, most_moves, budget }.search(start, [], rise)?;
        self.nodes += end.nodes;
        let mut state = start.clone();
        end.moves.iter().for_each(|&made| rules.make(&mut state, made));
        if rules.is_solved(&state) {
            self.best = Some(rules.slides(start, &end.moves));
        }
        Ok(())
    }
}
