//! The moves out of a position in either metric, for searches.

use std::iter::successors;

use fixedbitset::FixedBitSet;

use super::{Position, Slide, metric};
use crate::board::{Board, Cell};

/// One move: a run, or in the slide metric a single slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub first: Slide,
    pub last: Slide,
}

impl Push {
    /// The push that undoes this one.
    pub(crate) fn reversed(self) -> Self {
        Self { first: self.last.reversed(), last: self.first.reversed() }
    }
}

/// For each slide of a board, the slide that would continue it in a run. It is computed once.
#[derive(Debug)]
pub(crate) struct RunTable {
    /// By the arc along which a token slides: the cell whose token would follow it.
    behind: Vec<Option<Cell>>,
    /// The most slides in a run, and at least 1.
    longest: usize,
}

impl RunTable {
    pub(crate) fn new(board: &Board) -> Self {
        let adjacency = board.adjacency();
        let out_of = |from: Cell| adjacency[from].iter().map(move |&to| Slide { from, to });
        let slides = || board.cells().flat_map(out_of);
        let behind = slides().map(|slide| metric::behind(board, slide)).collect();
        let table = Self { behind, longest: 1 };

        // Each line is walked once from either end. The slides that are then left lie on rings.
        let pushes = Pushes::new(board, Some(&table));
        let mut is_walked = FixedBitSet::with_capacity(adjacency.arc_count());
        let mut longest = 1;
        for first in slides().filter(|&slide| pushes.begins_a_line(slide)).chain(slides()) {
            let is_new = |&slide: &Slide| !is_walked.put(pushes.arc(slide));
            longest = longest.max(pushes.line(first).take_while(is_new).count());
        }
        Self { longest, ..table }
    }
}

/// The moves of one board in one metric.
#[derive(Clone, Copy)]
pub(crate) struct Pushes<'a> {
    board: &'a Board,
    /// `None` where every slide is a move.
    runs: Option<&'a RunTable>,
}

impl<'a> Pushes<'a> {
    pub(crate) fn new(board: &'a Board, runs: Option<&'a RunTable>) -> Self {
        Self { board, runs }
    }

    /// The most slides in one move, and at least 1.
    pub(crate) fn longest(self) -> usize {
        self.runs.map_or(1, |runs| runs.longest)
    }

    /// Every legal move, in the order of [`Position::slides`] and then by length.
    pub(crate) fn of(self, position: &'a Position) -> impl Iterator<Item = Push> {
        position.slides(self.board).flat_map(move |first| {
            let legal = self.line(first).take_while(|last| !position[last.from].is_blank());
            legal.map(move |last| Push { first, last })
        })
    }

    /// The slides of `push`, in order.
    #[inline]
    pub(crate) fn slides(self, push: Push) -> impl Iterator<Item = Slide> {
        successors(
            Some(push.first),
            move |&slide: &Slide| {
                if slide == push.last { None } else { self.after(slide) }
            },
        )
    }

    /// Makes a legal move.
    #[inline]
    pub(crate) fn apply(self, push: Push, position: &mut Position) {
        self.slides(push).for_each(|slide| position.apply(slide));
    }

    /// The position that a legal move leads to.
    pub(crate) fn applied(self, push: Push, position: &Position) -> Position {
        let mut after = position.clone();
        self.apply(push, &mut after);
        after
    }

    /// Whether `next` only undoes part of `made`, or continues it. One push would then do the work
    /// of both.
    pub(crate) fn is_redundant(self, made: Push, next: Push) -> bool {
        next.first == made.last.reversed() || self.continuation(made) == Some(next.first)
    }

    /// The slide that would make `made` a longer push.
    pub(crate) fn continuation(self, made: Push) -> Option<Slide> {
        self.after(made.last).filter(|next| next.from != made.first.to)
    }

    /// The slides of the longest move that could begin with `first`, were there no other blank.
    #[inline]
    pub(crate) fn line(self, first: Slide) -> impl Iterator<Item = Slide> {
        successors(Some(first), move |&slide: &Slide| {
            self.after(slide).filter(|next| next.from != first.to)
        })
    }

    /// The cells of each line along which tokens can be pushed, from end to end. An edge that has no
    /// direction is a line of two cells. Lines that close into rings are left out.
    pub(crate) fn lines(self) -> Vec<Vec<Cell>> {
        let both_ways = |(a, b)| [Slide { from: a, to: b }, Slide { from: b, to: a }];
        let firsts =
            self.board.edges().flat_map(both_ways).filter(|&slide| self.begins_a_line(slide));
        let cells = |first: Slide| {
            Vec::from_iter([first.to].into_iter().chain(self.line(first).map(|slide| slide.from)))
        };
        firsts.map(cells).filter(|line| line.first() < line.last()).collect()
    }

    /// Whether no slide comes before `slide` in any run.
    fn begins_a_line(self, slide: Slide) -> bool {
        self.after(slide.reversed()).is_none()
    }

    #[inline]
    fn after(self, slide: Slide) -> Option<Slide> {
        Some(Slide { from: self.runs?.behind[self.arc(slide)]?, to: slide.from })
    }

    fn arc(self, slide: Slide) -> usize {
        self.board.adjacency().arc(slide.from, slide.to).expect("a slide follows an edge")
    }
}
