//! A tour: a line through the cells, coloured by progress.

use std::io;

use super::canvas::{Canvas, PIECES_IN_A_PATH};
use super::palette::{Colour, EDGE, PAPER};
use crate::board::Cell;
use crate::tour::Tour;

/// A long line changes colour about this often, which the eye takes for a smooth change.
const COLOURS: usize = 256;

/// Step numbers are written while they have at most three digits.
const MOST_NUMBERED_STEPS: usize = 999;

impl Canvas<'_> {
    /// The line of `tour`. If it closes, the move back to its start is dashed.
    pub(super) fn tour(&mut self, tour: &Tour) -> io::Result<()> {
        let steps = self.layout.board.len();
        let numbered = steps <= MOST_NUMBERED_STEPS;
        let width = if numbered { 4 } else { 12 };
        writeln!(
            self.out,
            r#"<g class="trail" fill="none" stroke-width="{width}" clip-path="url(#frame)">"#
        )?;
        let ends = tour.cells().next_back().zip(tour.cells().next());
        if let Some((last, first)) = ends.filter(|_| tour.is_closed()) {
            let (back, gap) = (self.layout.line(last, first), 2 * width);
            writeln!(
                self.out,
                r#"<path class="closing" stroke="{EDGE}" stroke-dasharray="{width} {gap}" d="{back}"/>"#
            )?;
        }
        let length = steps.div_ceil(COLOURS).min(PIECES_IN_A_PATH);
        let mut moves = tour.cells().zip(tour.cells().skip(1));
        for step in (0..steps - 1).step_by(length) {
            self.segment(moves.by_ref().take(length), Colour::of_progress(step, steps))?;
        }
        writeln!(self.out, "</g>")?;
        self.step_discs(tour, numbered)
    }

    /// Some moves in a row, in one colour.
    fn segment(
        &mut self,
        moves: impl Iterator<Item = (Cell, Cell)>,
        colour: Colour,
    ) -> io::Result<()> {
        write!(self.out, r#"<path stroke="{colour}" d=""#)?;
        for (index, (from, to)) in moves.enumerate() {
            let [a, b] = [from, to].map(|cell| self.layout.centre(cell));
            if index == 0 {
                write!(self.out, "M{a}")?;
            }
            match self.layout.wrapped(from, to) {
                Some(way) => write!(self.out, "l{way}M{}l{way}", b - way)?,
                None => write!(self.out, "l{}", b - a)?,
            }
        }
        writeln!(self.out, r#""/>"#)
    }

    /// A large disc on each end, and if `numbered`, a disc with its step on every cell.
    fn step_discs(&mut self, tour: &Tour, numbered: bool) -> io::Result<()> {
        let steps = self.layout.board.len();
        let is_end = |step: usize| step == 0 || step + 1 == steps;
        writeln!(self.out, r#"<g class="steps" fill="{PAPER}">"#)?;
        for (step, cell) in tour.cells().enumerate().filter(|&(step, _)| numbered || is_end(step)) {
            let (at, colour) = (self.layout.centre(cell), Colour::of_progress(step, steps));
            let radius = if is_end(step) { 21 } else { 14 };
            write!(
                self.out,
                r#"<circle cx="{}" cy="{}" r="{radius}" fill="{colour}"/>"#,
                at.x, at.y
            )?;
            if numbered {
                self.text(at, &(step + 1).to_string(), radius, radius * 5 / 3)?;
            }
            writeln!(self.out)?;
        }
        writeln!(self.out, "</g>")
    }
}
