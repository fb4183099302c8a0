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
use crate::census;
use crate::host::Budget;
use crate::host::cache::{Cache, CachedTables};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Goal, Position, Slide, Token};

/// Before it looks for any solution, `auto` tries for a proof with so many nodes times cells.
const FIRST_TRY_CELLS: u64 = 1 << 21;

/// Nor does it give up on `lines` before so many nodes, which take about a second.
const SECOND_TRY_NODES: u64 = 1 << 26;

/// A proof is then out of reach if the bound is so many moves below half of the solution's length.
/// It never is where the reduced puzzle has few enough positions for A* to meet a good part of them.
const HOPELESS_GAP: usize = 20;
const FEW_POSITIONS: u64 = 1 << 40;

/// On a board that has tables, any position is quick to prove if they are at most so many.
const QUICK_POSITIONS: u64 = 1 << 30;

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
    /// The arrangements of the reduced puzzle's tokens, as far as 64 bits can say.
    positions: u64,
    distances: HomeDistances,
    lines: Option<LineSolver>,
    merged: MergedSolver,
}

impl GeneralSolver {
    pub fn new(puzzle: &Puzzle, cache: Option<Cache>) -> Self {
        let class_of = classes_of_named(puzzle.target());
        let reduced = puzzle.with_numbered_goal(puzzle.target().merged(&class_of));
        Self {
            positions: arrangements_of(&reduced),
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

    /// Whether any position is proven in about a second.
    pub fn is_always_quick(&self) -> bool {
        self.positions <= QUICK_POSITIONS && self.reduced.board().len() <= pattern::MOST_CELLS
    }

    /// Makes the next search take tables at once, however easy its position.
    pub fn hasten_tables(&self) {
        self.merged.hasten_tables();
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
        let best = self.quick(position, destination, budget).or_else(in_grace)?;
        effort.lower_bound = effort.lower_bound.max(best.lower_bound);
        let rest = budget.beside(size_of_val(&best.slides[..]) as u64);
        let second_try = if self.lines.is_some() { SECOND_TRY_NODES } else { 0 };
        for allowance in [second_try, u64::MAX] {
            let is_hopeless = self.positions > FEW_POSITIONS
                && effort.lower_bound + HOPELESS_GAP < best.length / 2;
            if effort.lower_bound >= best.length || (is_hopeless && allowance == u64::MAX) {
                break;
            }
            let task = Task { most: best.length - 1, allowance, ..first_try };
            match self.prove_within(task, &rest, effort) {
                Ok(shorter) => {
                    let slides = shorter.unwrap_or(best.slides);
                    return Ok(Solution::proven(&self.reduced, slides, effort.nodes));
                }
                Err(ALLOWANCE_SPENT) => {}
                // A limit only ends the improving.
                Err(_) => break,
            }
        }
        Ok(Solution::bounded(&self.reduced, best.slides, effort.lower_bound, effort.nodes))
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

/// How many there are of the tokens of `puzzle`. Over 21 kinds have more than 64 bits can say.
fn arrangements_of(puzzle: &Puzzle) -> u64 {
    const MOST_CELLS: usize = 10_000;
    let counts = puzzle.goal().tally();
    let is_countable = counts.len() <= 21 && puzzle.board().len() <= MOST_CELLS;
    if is_countable { census::arrangements(counts) } else { u64::MAX }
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
