//! Solving on [`BlockRules`]: blocks, and tokens that are dragged among several blanks.
//!
//! No theorem says whether blocks can reach their goal, and no construction takes them there. So the
//! `exhaustive` search comes first, and proves a solution shortest or that there is none. Beam searches get
//! a small share of the work as it grows, and all of it once the proof is out of reach. Tokens of one cell
//! do have a theorem and a construction, which the caller brings.

mod exhaustive;
mod proof;
mod solver;

use proof::BlockProof;
pub(super) use solver::of_solvable;

use super::estimate::BlockEstimate;
use super::heuristic::Heuristic;
use super::search::Beam;
use super::solution::{Effort, Solution};
use crate::host::Budget;
use crate::outcome::{Halt, MethodLimit, Stop};
use crate::puzzle::Puzzle;
use crate::slide::solvability::Obstacle;
use crate::slide::{BlockMove, BlockRules, BlockState, Position, Rules, Slide};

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

/// One position to solve.
pub(super) struct BlockSearch<'a> {
    puzzle: &'a Puzzle,
    rules: BlockRules,
    start: BlockState,
    budget: &'a Budget,
}

/// What is wanted of a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    Any,
    /// A shortest one, or else the best that the limits allow.
    Shortest,
}

impl<'a> BlockSearch<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        position: &Position,
        budget: &'a Budget,
    ) -> Result<Self, Halt> {
        let rules = puzzle.block_rules().ok_or(Stop::Method(MethodLimit::Placements))?;
        let impossible = |obstacle| Halt::Impossible(puzzle.summarise(position, obstacle));
        let start = rules.state(position).ok_or_else(|| impossible(Obstacle::OtherTokens))?;
        match rules.set.unreachable_home {
            Some(cell) => Err(impossible(Obstacle::OutOfReach { cell })),
            None => Ok(Self { puzzle, rules, start, budget }),
        }
    }

    /// A shortest solution, unless it has more than `most` moves. It adds to `effort` however it ends.
    pub(super) fn prove(
        &self,
        most: usize,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Halt> {
        BlockProof::new(self, true).finish(most, effort)
    }

    /// A shortest solution by breadth-first search alone.
    pub(super) fn breadth_first(&self, effort: &mut Effort) -> Result<Option<Vec<Slide>>, Halt> {
        BlockProof::new(self, false).finish(usize::MAX, effort)
    }

    /// A shortest solution of a solvable position by A*, or else by IDA*, with this `heuristic` alone.
    pub(super) fn guided(
        &self,
        is_a_star: bool,
        heuristic: Heuristic,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Halt> {
        BlockProof::guided(self, is_a_star, heuristic)?.finish(usize::MAX, effort)
    }

    /// The solution that is wished for, and no longer than one that is `known`.
    pub(super) fn solve(
        &self,
        wish: Wish,
        known: Option<Vec<Slide>>,
        effort: &mut Effort,
    ) -> Result<Solution, Halt> {
        let mut beams = Beams { search: self, best: known, work: 0, nodes: 0 };
        let mut proof = BlockProof::new(self, true);
        let end = beams.run_beside(&mut proof, wish);
        *effort = proof.effort();
        // Its memory goes to the beams.
        drop(proof);
        let end = match end {
            Err(Halt::GaveUp(stop)) => {
                beams.widen(effort.lower_bound, wish).and(Err(stop)).map_err(Halt::from)
            }
            end => end,
        };
        effort.nodes += beams.nodes;
        match beams.best {
            Some(slides) => {
                Ok(Solution::bounded(self.puzzle, slides, effort.lower_bound, effort.nodes))
            }
            None => Err(end.expect_err("only a solution ends the search")),
        }
    }
}

/// Ever wider beam searches, and the best solution so far.
struct Beams<'a> {
    search: &'a BlockSearch<'a>,
    best: Option<Vec<Slide>>,
    /// The work of a proof that the last beam was sized for.
    work: u64,
    nodes: u64,
}

impl Beams<'_> {
    fn length(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |slides| self.search.puzzle.length(slides))
    }

    fn is_done(&self, lower_bound: usize, wish: Wish) -> bool {
        self.best.is_some() && (wish == Wish::Any || self.length() <= lower_bound)
    }

    fn next_work(&self) -> u64 {
        self.work.saturating_mul(WIDENING).max(FIRST_BEAM)
    }

    /// Takes turns with `proof`, until the wish is met or the proof can go no further.
    fn run_beside(&mut self, proof: &mut BlockProof, wish: Wish) -> Result<(), Halt> {
        let budget = self.search.budget;
        let time = budget.remaining().map(|left| left.mul_f64(1.0 - LAST_BEAMS_SHARE));
        let without_solution = time.map_or(budget.clone(), |time| budget.rest_within(time).start());
        while !self.is_done(proof.effort().lower_bound, wish) {
            let is_first_quick = wish == Wish::Any && self.work == 0;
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
            self.run(self.search.budget)?;
            misses = if self.length() < before || self.best.is_none() { 0 } else { misses + 1 };
        }
        Ok(())
    }

    fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        let BlockSearch { rules, start, .. } = self.search;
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
