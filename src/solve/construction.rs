//! A solution for any goal, without a proof, from the two methods that need no tables.
//!
//! [`quick`] always succeeds. It heads for one solved position, and ends at the first that it passes. The
//! [`timeline`] plans a sparse board by itself, and shortens the solution of any that has several blanks.

use std::borrow::Cow;
use std::cmp::min_by_key;
use std::time::Duration;

use super::quick;
use super::timeline::{self, Patience};
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Goal, Position, Slide};

/// On a sparse board, [`quick`] stays above this multiple of the lower bound, unless the board is nearly empty.
const BEYOND_QUICK: f64 = 1.2;

pub(super) struct Construction<'a> {
    pub puzzle: &'a Puzzle,
    /// The puzzle whose only goal is the destination.
    exact: Cow<'a, Puzzle>,
    pub position: &'a Position,
}

impl<'a> Construction<'a> {
    /// `destination` is a solved position that `position` can reach.
    pub(super) fn new(puzzle: &'a Puzzle, position: &'a Position, destination: &Position) -> Self {
        let exact = match puzzle.has_wildcards() {
            true => Cow::Owned(puzzle.with_numbered_goal(Goal::exactly(destination.clone()))),
            false => Cow::Borrowed(puzzle),
        };
        Self { puzzle, exact, position }
    }

    /// A solution, soon. No solution is shorter than `bound`, so one of that length ends the work.
    pub(super) fn solve(&self, bound: usize, budget: &Budget) -> Result<Vec<Slide>, Stop> {
        let construct = |budget: &Budget| {
            let slides = self.complete(Vec::new(), budget)?;
            Ok(self.replan(slides, bound, Patience::BRIEF, budget))
        };
        // A plan may fail, so half of the time is kept for the method that cannot.
        let half = budget.rest_within(budget.remaining().map_or(Duration::MAX, |left| left / 2));
        let Some(plan) = timeline::plan(self.puzzle, self.position, bound, &half.start()) else {
            return construct(budget);
        };
        let plan = self.until_solved(plan);
        let slack = if quick::position_beam::suits(self.puzzle) { 1.0 } else { BEYOND_QUICK };
        if self.puzzle.length(&plan) as f64 <= slack * bound as f64 {
            return Ok(plan);
        }
        match construct(&budget.beside(size_of_val(&plan[..]) as u64)) {
            Ok(slides) => Ok(self.shorter(plan, slides)),
            Err(_) => Ok(plan),
        }
    }

    /// A solution that begins with these `slides`.
    pub(super) fn complete(
        &self,
        mut slides: Vec<Slide>,
        budget: &Budget,
    ) -> Result<Vec<Slide>, Stop> {
        let mut reached = self.position.clone();
        slides.iter().for_each(|&slide| reached.apply(slide));
        if !self.puzzle.is_solved(&reached) {
            slides.extend(quick::solve(&self.exact, &reached, budget)?);
        }
        Ok(self.until_solved(slides))
    }

    /// The fewest slides among `best`, which took so long to find, and what wider beams find.
    pub(super) fn improve(
        &self,
        best: Vec<Slide>,
        time_of_best: Duration,
        budget: &Budget,
    ) -> Vec<Slide> {
        // Among many blanks, wider beams along the ears do not catch up with replanning.
        if timeline::has_many_blanks(self.puzzle) && !quick::position_beam::suits(self.puzzle) {
            return best;
        }
        self.until_solved(quick::improve(&self.exact, self.position, best, time_of_best, budget))
    }

    /// The shorter of `solution` and what the timeline makes of it, which may have more runs.
    pub(super) fn replan(
        &self,
        solution: Vec<Slide>,
        bound: usize,
        patience: Patience,
        budget: &Budget,
    ) -> Vec<Slide> {
        match timeline::shorten(self.puzzle, self.position, &solution, bound, patience, budget) {
            Some(slides) => self.shorter(solution, self.until_solved(slides)),
            None => solution,
        }
    }

    fn shorter(&self, first: Vec<Slide>, second: Vec<Slide>) -> Vec<Slide> {
        min_by_key(first, second, |slides| self.puzzle.length(slides))
    }

    /// `slides` as far as the first solved position.
    fn until_solved(&self, mut slides: Vec<Slide>) -> Vec<Slide> {
        if !self.puzzle.has_wildcards() {
            return slides;
        }
        let (goal, mut position) = (self.puzzle.target(), self.position.clone());
        let is_wrong = |position: &Position, cell: Cell| {
            usize::from(goal.wanted(cell).is_some_and(|wanted| wanted != position[cell]))
        };
        let mut wrong: usize =
            self.puzzle.board().cells().map(|cell| is_wrong(&position, cell)).sum();
        let mut made = 0;
        while wrong > 0 {
            let slide = slides[made];
            wrong -= is_wrong(&position, slide.from) + is_wrong(&position, slide.to);
            position.apply(slide);
            wrong += is_wrong(&position, slide.from) + is_wrong(&position, slide.to);
            made += 1;
        }
        slides.truncate(made);
        slides
    }
}
