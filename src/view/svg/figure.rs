//! A picture for print that stands in an HTML page among others.

use std::io;

use super::Picture;
use super::canvas::{Canvas, Setting, rectangle};
use super::layout::{PITCH, PictureLayout, Vector};
use crate::board::{Board, Cell};
use crate::look::{Look, Theme};
use crate::puzzle::Puzzle;

/// Room round the cells for the rim and the arrows of a side that wraps.
const MARGIN: Vector = Vector::new(14, 14);
/// A figure's cells are small, so its letters are this many times as large as a picture's.
const LETTERING: f64 = 1.35;

/// A picture in the print theme, whatever the puzzle's own look. [`Picture::Board`] shows only the cells' names.
pub(crate) struct Figure<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) picture: Picture<'a>,
    /// The cells that have a ring round their number.
    pub(crate) ringed: Vec<Cell>,
}

impl<'a> Figure<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, picture: Picture<'a>) -> Self {
        Self { puzzle, picture, ringed: Vec::new() }
    }

    /// The width and height of any figure of `board`, in cells.
    pub(crate) fn size(board: &Board) -> [f64; 2] {
        let size = PictureLayout::new(board).bounds().1 + MARGIN + MARGIN;
        [size.x, size.y].map(|length| length as f64 / PITCH as f64)
    }

    /// An `<svg>` element whose cells are `cell` millimetres wide. No other figure of the page may have its `id`.
    pub(crate) fn to_svg(&self, cell: f64, id: &str) -> String {
        let mut svg = Vec::new();
        self.write(&mut svg, cell, id).expect("a figure reads no file");
        // All the figures of a page share one set of ids. A label cannot match, since its quotes are escaped.
        String::from_utf8_lossy(&svg).replace(r#""url(#frame)""#, &format!(r#""url(#{id})""#))
    }

    fn write(&self, out: &mut dyn io::Write, cell: f64, id: &str) -> io::Result<()> {
        let puzzle = &self.puzzle.with_look(Look::default().with_theme(Theme::Print));
        let mut canvas = Canvas::new(out, puzzle, Setting::Print);
        canvas.lettering = LETTERING;
        let (layout, (corner, size)) = (canvas.layout, canvas.bounds);
        let [width, height] = Self::size(puzzle.board()).map(|cells| cells * cell);
        writeln!(
            canvas.out,
            r#"<svg viewBox="{} {}" width="{width:.2}mm" height="{height:.2}mm" role="img"><clipPath id="{id}"><rect {}/></clipPath>"#,
            corner - MARGIN,
            size + MARGIN + MARGIN,
            rectangle(corner, size),
        )?;
        if let Picture::Board = self.picture {
            Picture::Given(&[]).print(&mut canvas, puzzle)?;
            canvas.labels(|cell| Some(layout.board.name(cell).into()))?;
        } else {
            self.picture.print(&mut canvas, puzzle)?;
        }
        canvas.rings(&self.ringed)?;
        write!(canvas.out, "</svg>")
    }
}
