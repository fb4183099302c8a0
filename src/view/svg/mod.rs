//! Pictures as SVG, streamed in time and space that are linear in what they show.

mod board;
mod canvas;
mod layout;
mod palette;
mod print;
mod tokens;
mod tour;

use std::io::{self, Write};

use canvas::Canvas;
pub(crate) use layout::{PITCH, PictureLayout, Vector};
pub(crate) use palette::Colour;
use tour::Line;

use crate::board::Cell;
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
    /// The same, with the other steps of a tour that completes it in lighter type.
    Answer(&'a [u32], &'a Tour),
    /// The goal, with `?` where anything may stand.
    Goal,
    /// A position, animated by legal slides if there are any.
    Position(&'a Position, &'a [Slide]),
    /// A line through every cell.
    Tour(&'a Tour),
    /// A line through some cells. It is a cycle if it ends on its first.
    Path(&'a [Cell]),
}

/// How a picture looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// In colour, for a screen.
    #[default]
    Colour,
    /// In black and white with grid lines, and still. A tour is a bare line, with coordinates.
    Print,
}

impl Theme {
    /// Every theme, with its name.
    pub const NAMES: &[(&str, Self)] = &[("colour", Self::Colour), ("print", Self::Print)];
}

impl Picture<'_> {
    /// Streams the picture in colour. What it shows must belong to `puzzle`.
    pub fn write(self, out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
        Canvas::document(out, puzzle, Theme::Colour, &[("", self)], Self::draw)
    }

    fn draw(self, canvas: &mut Canvas, puzzle: &Puzzle) -> io::Result<()> {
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
            Self::Answer(steps, tour) => canvas.answer(steps, tour)?,
            Self::Position(position, slides) => {
                canvas.leaps()?;
                canvas.tokens(puzzle, position, slides, &|_: Cell| true)?;
            }
            Self::Goal => {
                canvas.leaps()?;
                canvas.tokens(puzzle, puzzle.goal(), &[], &|cell: Cell| {
                    puzzle.target().wanted(cell).is_some()
                })?;
                canvas.labels(|cell: Cell| {
                    puzzle.target().wanted(cell).is_none().then(|| "?".into())
                })?;
            }
            Self::Tour(tour) => canvas.line(Line::Tour(tour))?,
            Self::Path(cells) => canvas.line(Line::Path(cells))?,
        }
        canvas.walls_links_and_wrap()
    }
}

/// Streams some pictures of `puzzle` in rows, each under its caption. A single one with an empty
/// caption fills the sheet.
///
/// ```
/// use movegraph::view::svg::{Picture, Theme, write_sheet};
///
/// let (puzzle, mut svg) = (movegraph::Puzzle::bundled("hidato")?, Vec::new());
/// let given = puzzle.tour().given.as_deref().unwrap();
/// write_sheet(&mut svg, &puzzle, Theme::Print, &[("Monday", Picture::Given(given))])?;
/// assert!(String::from_utf8(svg)?.contains(">Monday<"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_sheet(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    theme: Theme,
    pictures: &[(&str, Picture)],
) -> io::Result<()> {
    let draw = match theme {
        Theme::Colour => Picture::draw,
        Theme::Print => Picture::print,
    };
    Canvas::document(out, puzzle, theme, pictures, draw)
}
