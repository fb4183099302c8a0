//! Shortest solutions for goals with wildcards, and in the run metric.
//!
//! Additive tables are of no use here. In runs they overestimate, since one push moves tokens of
//! several groups. With wildcards they leave out most slides, which are of tokens that the goal
//! does not name. So each table is instead a census of the same board with its labels merged into
//! a few classes, and a search takes the greatest of their distances.
//!
//! First the tokens that the goal does not name become one class, which loses nothing. Then:
//!
//! - `lines` is IDA* for runs with one blank and distinct tokens, on tables of half the size.
//! - `merged` is A* for any puzzle, or IDA* where that outgrows the memory, on `pattern`'s tables.
//!
//! Both build larger tables as the work repays them (`upgrades`).

mod lines;
mod merged;
mod pattern;
mod upgrades;

use std::io;

use lines::LineSolver;
use merged::MergedSolver;

use super::estimate::ALLOWANCE_SPENT;
use super::{Effort, HomeDistances, SOLVABLE, Solution, auto, lower_bound_before_solving, quick};
use crate::host::Budget;
use crate::host::cache::{Cache, CachedTables};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Goal, Position, Slide, Token};

/// Before it looks for any solution, `auto` tries for a proof with so many nodes times cells.
const FIRST_TRY_CELLS: u64 = 1 << 21;

/// `auto` attempts no proof if the lower bound is this far below a third of its solution's length.
const HOPELESS_GAP: usize = 30;

/// How to search for a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Best,
    AStar,
    IdaStar,
}

/// Solves the positions of one puzzle, and keeps its tables.
pub struct GeneralSolver {
    /// With the tokens that the goal does not name merged.
    reduced: Puzzle,
    /// By the original puzzle's token: the reduced one's.
    class_of: Vec<Token>,
    distances: HomeDistances,
    lines: Option<LineSolver>,
    merged: MergedSolver,
}

impl GeneralSolver {
    pub fn new(puzzle: &Puzzle, cache: Option<Cache>) -> Self {
        let class_of = classes_of_named(puzzle.target());
        let reduced = puzzle.with_numbered_goal(puzzle.target().merged(&class_of));
        Self {
            distances: HomeDistances::new(&reduced),
            lines: LineSolver::new(&reduced, &puzzle.name(), cache),
            merged: MergedSolver::new(&reduced),
            reduced,
            class_of,
        }
    }

    /// The reduced puzzle, what `position` is there, and its distances from home.
    pub fn reduce(&self, position: &Position) -> (&Puzzle, Position, &HomeDistances) {
        (&self.reduced, position.merged(&self.class_of), &self.distances)
    }

    /// Roughly how many sequences of moves a proof of a second or less can rule out.
    pub fn reach(&self) -> f64 {
        self.lines.as_ref().map_or(self.merged.reach(), LineSolver::reach)
    }

    /// A shortest solution of a solvable position, unless it has more than `most` moves.
    pub fn prove(
        &self,
        position: &Position,
        method: Method,
        most: usize,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        self.prove_within(Task { position, method, most, allowance: u64::MAX }, budget, effort)
    }

    fn prove_within(
        &self,
        task: Task,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let position = &task.position.merged(&self.class_of);
        if self.reduced.is_solved(position) {
            return Ok(Some(Vec::new()));
        }
        let task = Task { position, ..task };
        if let Some(lines) = self.lines.as_ref().filter(|_| task.method != Method::AStar) {
            match lines.prove(task, budget, effort) {
                Err(Stop::Memory { .. }) => {}
                end => return end,
            }
        }
        self.merged.prove(task, &self.distances, budget, effort)
    }

    /// The best answer that the limits allow, for a position that can reach `destination`.
    pub fn auto(
        &self,
        position: &Position,
        destination: &Position,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Solution, Stop> {
        let allowance = FIRST_TRY_CELLS / self.reduced.board().len() as u64;
        let first_try = Task { position, method: Method::Best, most: usize::MAX, allowance };
        if let Ok(slides) = self.prove_within(first_try, budget, effort) {
            return Ok(Solution::proven(&self.reduced, slides.expect(SOLVABLE), effort.nodes));
        }
        let in_grace =
            |stop: Stop| self.quick(position, destination, &auto::grace(budget)).or(Err(stop));
        let mut best = self.quick(position, destination, budget).or_else(in_grace)?;
        effort.lower_bound = effort.lower_bound.max(best.lower_bound);
        if effort.lower_bound < best.length && effort.lower_bound + HOPELESS_GAP > best.length / 3 {
            let rest = budget.beside(size_of_val(&best.slides[..]) as u64);
            // A limit only ends the improving.
            if let Ok(Some(slides)) =
                self.prove(position, Method::Best, best.length - 1, &rest, effort)
            {
                return Ok(Solution::proven(&self.reduced, slides, effort.nodes));
            }
        }
        let bound = effort.lower_bound.min(best.length);
        Ok(Solution::bounded(&self.reduced, std::mem::take(&mut best.slides), bound, effort.nodes))
    }

    /// The quick solver's slides towards `destination`, as far as the first solved position.
    pub fn quick(
        &self,
        position: &Position,
        destination: &Position,
        budget: &Budget,
    ) -> Result<Solution, Stop> {
        let (reduced, mut position, _) = self.reduce(position);
        let bound = lower_bound_before_solving(reduced, &position, budget);
        let exact = reduced.with_numbered_goal(Goal::exactly(destination.merged(&self.class_of)));
        let mut slides = quick::solve(&exact, &position, budget)?;

        let is_wrong = |position: &Position, cell| {
            reduced.target().wanted(cell).is_some_and(|wanted: Token| wanted != position[cell])
        };
        let mut wrong = reduced.board().cells().filter(|&cell| is_wrong(&position, cell)).count();
        let mut made = 0;
        while wrong > 0 {
            let slide = slides[made];
            let wrong_of_two = |position: &Position| {
                usize::from(is_wrong(position, slide.from))
                    + usize::from(is_wrong(position, slide.to))
            };
            wrong -= wrong_of_two(&position);
            position.apply(slide);
            wrong += wrong_of_two(&position);
            made += 1;
        }
        slides.truncate(made);
        Ok(Solution::bounded(reduced, slides, bound, 0))
    }

    /// Builds the tables that are worth caching and that the limits allow, and lists their files.
    pub fn build_tables(&self, budget: &Budget) -> Result<io::Result<Vec<CachedTables>>, Stop> {
        self.lines.as_ref().map_or(Ok(Ok(Vec::new())), |lines: &LineSolver| lines.build_all(budget))
    }
}

/// One search for a proof.
#[derive(Clone, Copy)]
struct Task<'a> {
    /// It is solvable.
    position: &'a Position,
    method: Method,
    /// No longer solution is wanted.
    most: usize,
    /// It ends in [`ALLOWANCE_SPENT`] when its effort has this many nodes.
    allowance: u64,
}

impl Task<'_> {
    /// Passes on any `stop` but the end of a smaller allowance than this one's.
    fn go_on_after(self, stop: Stop, effort: &Effort) -> Result<(), Stop> {
        if stop == ALLOWANCE_SPENT && effort.nodes < self.allowance { Ok(()) } else { Err(stop) }
    }
}

/// By token: a class of its own if `goal` names it, in the order of their first homes, and else
/// one class after those.
fn classes_of_named(goal: &Goal) -> Vec<Token> {
    let mut classes = vec![None; goal.example().tally().len()];
    classes[Token::BLANK.index()] = Some(Token::BLANK);
    let mut unused = 1;
    for token in goal.example().iter().filter_map(|(cell, _)| goal.wanted(cell)) {
        if classes[token.index()].is_none() {
            classes[token.index()] = Some(Token::new(unused));
            unused += 1;
        }
    }
    classes.into_iter().map(|class: Option<Token>| class.unwrap_or(Token::new(unused))).collect()
}
