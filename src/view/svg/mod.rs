//! Pictures as SVG, streamed in time and space that are linear in what they show.

mod board;
mod canvas;
mod layout;
mod palette;
mod tokens;
mod tour;

use std::io::{self, Write};

use canvas::Canvas;
pub(crate) use layout::{PITCH, PictureLayout, Vector};
pub(crate) use palette::Colour;

use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};
use crate::tour::Tour;

/// What a picture shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Picture<'a> {
    /// The board, with its moves and the names of its cells.
    Board,
    /// A partly numbered board: by cell, its step from 1, or 0 where that is unknown.
    Given(&'a [u32]),
    /// A position, animated by legal slides if there are any.
    Position(&'a Position, &'a [Slide]),
    /// A line through every cell.
    Tour(&'a Tour),
}

impl Picture<'_> {
    /// Streams the picture. What it shows must belong to `puzzle`.
    pub fn write(self, out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
        Canvas::document(out, puzzle, |canvas| {
            canvas.graph_edges()?;
            // A long tour covers its board, which it would take most of the file to draw.
            if canvas.is_detailed() || !matches!(self, Self::Tour(_)) {
                canvas.cells()?;
            }
            match self {
                Self::Board => {
                    canvas.leaps()?;
                    canvas.names()?;
                }
                Self::Given(steps) => canvas.given(steps)?,
                Self::Position(position, slides) => {
                    canvas.leaps()?;
                    canvas.tokens(puzzle, position, slides)?;
                }
                Self::Tour(tour) => canvas.tour(tour)?,
            }
            canvas.walls_links_and_wrap()
        })
    }
}
