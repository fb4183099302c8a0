//! [`quick`]'s solution for any goal. It heads for one solved position, and ends at the first that it passes.

use std::borrow::Cow;
use std::time::Duration;

use super::quick;
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Goal, Position, Slide};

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

    pub(super) fn solve(&self, budget: &Budget) -> Result<Vec<Slide>, Stop> {
        Ok(self.until_solved(quick::solve(&self.exact, self.position, budget)?))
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

    /// The fewest slides among `best`, which took so long to find, and what more effort finds.
    pub(super) fn improve(
        &self,
        best: Vec<Slide>,
        time_of_best: Duration,
        budget: &Budget,
    ) -> Vec<Slide> {
        self.until_solved(quick::improve(&self.exact, self.position, best, time_of_best, budget))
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
