//! Pictures as SVG, streamed in time and space that are linear in what they show.

mod animation;
mod blocks;
mod board;
mod canvas;
mod colours;
mod exits;
mod figure;
mod layout;
mod print;
mod tokens;
mod tour;
mod waypoints;

use std::io::{self, Write};

pub(crate) use blocks::{block_pictures, draws_whole_blocks};
use canvas::{Canvas, Setting};
pub(crate) use colours::token_colours;
pub(crate) use figure::Figure;
pub(crate) use layout::{PITCH, PictureLayout, Vector};
pub(crate) use tokens::define_assets;
use tour::Line;

use crate::board::{Board, Cell};
use crate::look::Theme;
use crate::puzzle::{ClueKind, Puzzle};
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
    /// Waypoints, each in a disc: by cell, its number from 1, or 0. Beneath them runs the line of any
    /// tour that is given.
    Waypoints(&'a [u32], Option<&'a Tour>),
    /// The goal, with `?` where anything may stand.
    Goal,
    /// A position, animated by legal slides if there are any.
    Position(&'a Position, &'a [Slide]),
    /// A line through every cell.
    Tour(&'a Tour),
    /// A line through some cells. It is a cycle if it ends on its first.
    Path(&'a [Cell]),
}

impl<'a> Picture<'a> {
    /// The board of `puzzle` with its given steps or its waypoints, if it has either.
    pub fn of_clues(puzzle: &'a Puzzle) -> Self {
        match puzzle.tour().clues() {
            Some((ClueKind::Given, steps)) => Self::Given(steps),
            Some((ClueKind::Waypoints, numbers)) => Self::Waypoints(numbers, None),
            None => Self::Board,
        }
    }

    /// A `tour` of `puzzle`, with the puzzle's waypoints if it has any.
    pub fn of_tour(puzzle: &'a Puzzle, tour: &'a Tour) -> Self {
        let waypoints = puzzle.tour().waypoints.as_deref();
        waypoints.map_or(Self::Tour(tour), |numbers| Self::Waypoints(numbers, Some(tour)))
    }

    /// Streams the picture in the puzzle's look. What it shows must belong to `puzzle`. It fails if a
    /// picture of the look cannot be read, which [`look::load`](crate::look::load) tells beforehand.
    pub fn write(self, out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
        write_sheet(out, puzzle, &[("", self)])
    }

    /// The same for an editor, in which each cell of a graph shows its name whatever stands on it.
    pub(crate) fn write_with_names(self, out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
        write_document(out, puzzle, &[("", self)], |own| !matches!(own, Picture::Board))
    }

    /// The same for a page, which defines the assets itself and has tokens that move in any theme.
    pub(crate) fn write_in_page(self, out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
        Canvas::document(out, puzzle, Setting::Page, &[("", self)], &|picture, canvas| {
            picture.draw(canvas, puzzle)
        })
    }

    /// The picture as an element for an HTML page that has other pictures. All of them share one set of
    /// ids, so its own begin with `prefix`.
    pub(crate) fn inline(self, puzzle: &Puzzle, prefix: &str) -> io::Result<String> {
        let mut svg = Vec::new();
        self.write(&mut svg, puzzle)?;
        // A label cannot match, since its quotes are escaped.
        let mentions = [r#" id=""#, r##"href="#"##, r#""url(#"#];
        let rename =
            |svg: String, mention: &str| svg.replace(mention, &format!("{mention}{prefix}-"));
        Ok(mentions.into_iter().fold(String::from_utf8_lossy(&svg).into_owned(), rename))
    }

    /// In a picture of given steps or of their answer, the cells that show the first and the last step.
    fn numbered_ends(self, board: &Board) -> Vec<Cell> {
        match self {
            Self::Given(steps) => {
                let is_end = |&(_, &step): &(Cell, &u32)| step == 1 || step as usize == board.len();
                board.cells().zip(steps).filter(is_end).map(|(cell, _)| cell).collect()
            }
            Self::Answer(_, tour) => {
                tour.cells().next().into_iter().chain(tour.cells().next_back()).collect()
            }
            _ => Vec::new(),
        }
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
            Self::Waypoints(numbers, tour) => canvas.waypoints(numbers, tour)?,
            Self::Position(position, slides) => {
                canvas.leaps()?;
                canvas.among_exits(puzzle, |canvas| match draws_whole_blocks(puzzle) {
                    true => canvas.blocks(puzzle, position, slides),
                    false => canvas.tokens(puzzle, position, slides, &|_| true),
                })?;
            }
            Self::Goal => {
                canvas.leaps()?;
                let is_wanted = |cell: Cell| puzzle.target().wanted(cell).is_some();
                canvas.among_exits(puzzle, |canvas| match draws_whole_blocks(puzzle) {
                    true => canvas.blocks(puzzle, &puzzle.shown_goal(), &[]),
                    false => canvas.tokens(puzzle, puzzle.goal(), &[], &is_wanted),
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
/// caption fills the sheet. Under a caption, the first and the last of some given steps are ringed.
///
/// ```
/// use movegraph::view::svg::{Picture, write_sheet};
///
/// let (puzzle, mut svg) = (movegraph::Puzzle::bundled("hidato")?, Vec::new());
/// let given = puzzle.tour().given.as_deref().unwrap();
/// write_sheet(&mut svg, &puzzle, &[("Monday", Picture::Given(given))])?;
/// assert!(String::from_utf8(svg)?.contains(">Monday<"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_sheet(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    pictures: &[(&str, Picture)],
) -> io::Result<()> {
    // On a graph, only the names tell which cells a tour passes.
    write_document(out, puzzle, pictures, |own| matches!(own, Picture::Tour(_) | Picture::Path(_)))
}

/// On a board with no grid, each picture that `needs_names` gets them beneath its cells.
fn write_document(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    pictures: &[(&str, Picture)],
    needs_names: impl Fn(Picture) -> bool,
) -> io::Result<()> {
    let moves = |(_, picture): &(&str, Picture)| matches!(picture, Picture::Position(_, [_, ..]));
    let is_print = puzzle.look().theme() == Theme::Print && !pictures.iter().any(moves);
    let setting = if is_print { Setting::Print } else { Setting::Screen };
    Canvas::document(out, puzzle, setting, pictures, &|picture, canvas| {
        if is_print {
            picture.print(canvas, puzzle)?
        } else {
            picture.draw(canvas, puzzle)?
        }
        if needs_names(picture) { canvas.names_beneath() } else { Ok(()) }
    })
}
