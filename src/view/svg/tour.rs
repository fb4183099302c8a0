//! A tour or a path: a line through the cells, coloured by progress.

use std::io;

use super::canvas::{Canvas, PIECES_IN_A_PATH};
use crate::board::Cell;
use crate::look::Colour;
use crate::tour::Tour;

/// A long line changes colour about this often, which the eye takes for a smooth change.
const COLOURS: usize = 256;

/// Step numbers are written while they have at most three digits.
const MOST_NUMBERED_STEPS: usize = 999;

/// The cells that a line passes.
#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    Tour(&'a Tour),
    Path(&'a [Cell]),
}

impl<'a> Line<'a> {
    pub(super) fn cells(self) -> Box<dyn DoubleEndedIterator<Item = Cell> + 'a> {
        match self {
            Self::Tour(tour) => Box::new(tour.cells()),
            Self::Path(cells) => {
                Box::new(cells[..cells.len() - usize::from(self.is_closed())].iter().copied())
            }
        }
    }

    pub(super) fn moves(self) -> impl Iterator<Item = (Cell, Cell)> + 'a {
        self.cells().zip(self.cells().skip(1))
    }

    fn is_closed(self) -> bool {
        match self {
            Self::Tour(tour) => tour.is_closed(),
            Self::Path(cells) => matches!(cells, [first, .., last] if first == last),
        }
    }

    /// The move from the last cell back to the first, if the line is closed.
    pub(super) fn closing_move(self) -> Option<(Cell, Cell)> {
        self.cells().next_back().zip(self.cells().next()).filter(|_| self.is_closed())
    }
}

impl Canvas<'_> {
    /// Draws `line`. If it closes, the move back to its start is dashed.
    pub(super) fn line(&mut self, line: Line) -> io::Result<()> {
        let steps = self.steps_of(line);
        let numbered = steps <= MOST_NUMBERED_STEPS;
        self.trail(line, if numbered { 4 } else { 12 }, line.closing_move())?;
        self.step_discs(line, steps, numbered)
    }

    fn steps_of(&self, line: Line) -> usize {
        if let Line::Path(_) = line { line.cells().count() } else { self.layout.board.len() }
    }

    /// The moves of `line`, and any `closing` move in dashes.
    pub(super) fn trail(
        &mut self,
        line: Line,
        width: usize,
        closing: Option<(Cell, Cell)>,
    ) -> io::Result<()> {
        let steps = self.steps_of(line);
        writeln!(
            self.out,
            r#"<g class="trail" fill="none" stroke-width="{width}" clip-path="url(#frame)">"#
        )?;
        if let Some((last, first)) = closing {
            let (back, gap, edge) = (self.layout.line(last, first), 2 * width, self.edge);
            writeln!(
                self.out,
                r#"<path class="closing" stroke="{edge}" stroke-dasharray="{width} {gap}" d="{back}"/>"#
            )?;
        }
        let length = steps.div_ceil(COLOURS).clamp(1, PIECES_IN_A_PATH);
        let mut moves = line.moves();
        for step in (0..steps.saturating_sub(1)).step_by(length) {
            self.segment(moves.by_ref().take(length), Colour::along(&self.ramp, step, steps))?;
        }
        writeln!(self.out, "</g>")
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
    fn step_discs(&mut self, line: Line, steps: usize, numbered: bool) -> io::Result<()> {
        let is_end = |step: usize| step == 0 || step + 1 == steps;
        writeln!(self.out, r#"<g class="steps">"#)?;
        for (step, cell) in line.cells().enumerate().filter(|&(step, _)| numbered || is_end(step)) {
            let (at, colour) = (self.layout.centre(cell), Colour::along(&self.ramp, step, steps));
            let radius = if is_end(step) { 21 } else { 14 };
            write!(
                self.out,
                r#"<circle cx="{}" cy="{}" r="{radius}" fill="{colour}"/>"#,
                at.x, at.y
            )?;
            if numbered {
                self.text_in(
                    Some(colour.ink()),
                    at,
                    &(step + 1).to_string(),
                    radius,
                    radius * 5 / 3,
                )?;
            }
            writeln!(self.out)?;
        }
        writeln!(self.out, "</g>")
    }
}
