//! One pass of IDA* without tables: for easy positions, and for boards too large to have any.

use super::pass::{POLL_INTERVAL, PassEnd, Poll};
use crate::board::{Board, Cell};
use crate::graph::Adjacency;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::{Position, Slide};
use crate::solve::HomeDistances;

/// Looks for a solution of `bound` slides, given that there is none shorter.
pub fn pass(
    board: &Board,
    distances: &HomeDistances,
    start: &Position,
    bound: usize,
    budget: &Budget,
    poll: Poll,
) -> Result<PassEnd, Stop> {
    let mut movers = Movers::new(board, start);
    let mut path: Vec<TakenSlide> = Vec::new();
    let mut cursor = SlideCursor::default();
    let mut estimate = distances.sum(start, budget)?;
    let mut unpolled = 0;
    let end = loop {
        if path.len() == bound {
            break PassEnd::Solved(path.iter().map(|taken: &TakenSlide| taken.slide).collect());
        }
        let Some(slide) = movers.next_slide(&mut cursor, path.last()) else {
            let Some(last) = path.pop() else { break PassEnd::Refuted };
            movers.apply(last.cursor.mover, last.slide.reversed());
            cursor = last.cursor;
            estimate = last.estimate;
            continue;
        };
        unpolled += 1;
        if unpolled == POLL_INTERVAL && poll(std::mem::take(&mut unpolled)).is_break() {
            break PassEnd::Interrupted;
        }
        let after = distances.sum_after(estimate, movers.position[slide.from], slide, budget)?;
        if path.len() + after < bound {
            path.push(TakenSlide { slide, cursor, estimate });
            movers.apply(cursor.mover, slide);
            cursor = SlideCursor::default();
            estimate = after;
        }
    };
    let _ = poll(unpolled);
    Ok(end)
}

/// How far the slides out of a position have been tried.
#[derive(Clone, Copy, Default)]
struct SlideCursor {
    mover: usize,
    /// The next of the mover's neighbours to try.
    neighbour: usize,
}

/// A slide on the path, with what is needed to go on from the position before it.
struct TakenSlide {
    slide: Slide,
    cursor: SlideCursor,
    estimate: usize,
}

impl TakenSlide {
    /// Whether `next`, by `mover`, undoes this slide, or the two are independent and have been
    /// tried in the other order. The first shortest solution does neither.
    #[inline]
    fn makes_redundant(&self, mover: usize, next: Slide) -> bool {
        let touches = |cell: Cell| cell == self.slide.from || cell == self.slide.to;
        next == self.slide.reversed()
            || mover < self.cursor.mover && !touches(next.from) && !touches(next.to)
    }
}

/// A position whose slides are found from its *movers*: the blanks or the tokens, whichever are
/// fewer.
struct Movers<'a> {
    adjacency: &'a Adjacency<Cell>,
    position: Position,
    /// By mover.
    cells: Vec<Cell>,
    are_blanks: bool,
}

impl<'a> Movers<'a> {
    #[inline(always)]
    fn new(board: &'a Board, start: &Position) -> Self {
        let are_blanks = 2 * start.blanks().count() <= board.len();
        let is_mover = |&cell: &Cell| start[cell].is_blank() == are_blanks;
        let cells = board.cells().filter(is_mover).collect();
        Self { adjacency: board.adjacency(), position: start.clone(), cells, are_blanks }
    }

    /// The next slide from `cursor` on that is worth trying after `last`.
    #[inline(always)]
    fn next_slide(&self, cursor: &mut SlideCursor, last: Option<&TakenSlide>) -> Option<Slide> {
        loop {
            let here = *self.cells.get(cursor.mover)?;
            let Some(&there) = self.adjacency[here].get(cursor.neighbour) else {
                *cursor = SlideCursor { mover: cursor.mover + 1, neighbour: 0 };
                continue;
            };
            cursor.neighbour += 1;
            let slide = Slide { from: here, to: there };
            let slide = if self.are_blanks { slide.reversed() } else { slide };
            let is_legal = self.position[there].is_blank() != self.are_blanks;
            let is_redundant = |last: &TakenSlide| last.makes_redundant(cursor.mover, slide);
            if is_legal && !last.is_some_and(is_redundant) {
                return Some(slide);
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, mover: usize, slide: Slide) {
        self.position.apply(slide);
        self.cells[mover] = if self.are_blanks { slide.from } else { slide.to };
    }
}
