//! One SVG document, written as it is drawn.
//!
//! Colours are attributes and every layer has a class, so a picture stands alone in any viewer,
//! and the playable page can still restyle it.

use std::fmt::Display;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::layout::{PictureLayout, Vector, disc, polygon};
use super::palette::{BORDER, PAPER};
use crate::puzzle::Puzzle;
use crate::view::markup::Escaped;

/// A picture opens at most this many pixels wide or high, however large its board.
const MOST_PIXELS: f64 = 1600.0;

/// XML readers refuse very long attributes, so a path is cut after this many pieces.
pub(super) const PIECES_IN_A_PATH: usize = 4096;

/// Past this many cells the detail cannot be seen, and would make most of the file.
const MOST_DETAILED_CELLS: usize = 2500;

pub(super) struct Canvas<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) layout: PictureLayout<'a>,
    /// The top left corner and the size of the box around all cells.
    pub(super) bounds: (Vector, Vector),
}

impl<'a> Canvas<'a> {
    /// Writes a whole document, in which `draw` fills the paper.
    pub(super) fn document(
        out: &'a mut dyn Write,
        puzzle: &'a Puzzle,
        draw: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let layout = PictureLayout::new(puzzle.board());
        let mut canvas = Self { out, layout, bounds: layout.bounds() };
        canvas.open(&puzzle.name())?;
        draw(&mut canvas)?;
        writeln!(canvas.out, "</svg>")
    }

    fn open(&mut self, title: &str) -> io::Result<()> {
        let wraps = self.layout.board.wrap().any();
        let margin = if wraps { Vector::new(22, 22) } else { Vector::new(12, 12) };
        let (corner, size) = self.bounds;
        let (view_corner, view_size) = (corner - margin, size + margin + margin);
        let pixels = view_size.times((MOST_PIXELS / view_size.x.max(view_size.y) as f64).min(1.0));
        let inset = Vector::new(1, 1);
        writeln!(
            self.out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_corner} {view_size}" width="{}" height="{}" role="img" font-family="system-ui, Helvetica, Arial, sans-serif" font-weight="600" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<defs>
<path id="cell" d="M0 0{}"/>
<path id="token" d="M0 0{}"/>
<clipPath id="frame"><rect {}/></clipPath>
</defs>
<rect class="paper" {} rx="16" fill="{PAPER}" stroke="{BORDER}"/>"#,
            pixels.x.max(1),
            pixels.y.max(1),
            Escaped(title),
            self.cell_outline(),
            if self.layout.moves_touch() { self.cell_outline() } else { disc(25.0) },
            rectangle(corner, size),
            rectangle(view_corner + inset, view_size - inset - inset),
        )
    }

    /// Whether the board is small enough for names, step numbers and round corners.
    pub(super) fn is_detailed(&self) -> bool {
        self.layout.board.len() <= MOST_DETAILED_CELLS
    }

    pub(super) fn cell_outline(&self) -> String {
        /// A little less than the pitch, which leaves a gap between cells.
        const WIDTH: f64 = 60.0;
        let rounding = if self.is_detailed() { 0.17 } else { 0.0 };
        self.layout
            .corners()
            .map_or(disc(WIDTH / 2.0), |corners| polygon(&corners, WIDTH, rounding))
    }

    /// Draws pieces of path data, each of which starts with a move, in one group.
    pub(super) fn paths(
        &mut self,
        attributes: impl Display,
        pieces: impl Iterator<Item = impl Display>,
    ) -> io::Result<()> {
        let mut pieces = pieces.peekable();
        if pieces.peek().is_none() {
            return Ok(());
        }
        write!(self.out, "<g {attributes}>")?;
        while pieces.peek().is_some() {
            write!(self.out, "<path d=\"")?;
            pieces
                .by_ref()
                .take(PIECES_IN_A_PATH)
                .try_for_each(|piece| write!(self.out, "{piece}"))?;
            write!(self.out, "\"/>")?;
        }
        writeln!(self.out, "</g>")
    }

    /// Centres `text` on a place, in letters of `size`, or smaller if it would be wider than
    /// `room`.
    pub(super) fn text(
        &mut self,
        at: Vector,
        text: &str,
        size: usize,
        room: usize,
    ) -> io::Result<()> {
        // Most bold letters are two thirds as wide as they are high, and a few are square.
        let thirds = 2 * text.width() + text.matches(['M', 'W', 'm', 'w', '@']).count();
        let size = size.min(3 * room / thirds.max(1)).max(1);
        let baseline = at.y + (size as i64 * 7 + 10) / 20;
        write!(
            self.out,
            r#"<text x="{}" y="{baseline}" font-size="{size}">{}</text>"#,
            at.x,
            Escaped(text)
        )
    }
}

fn rectangle(corner: Vector, size: Vector) -> String {
    format!(r#"x="{}" y="{}" width="{}" height="{}""#, corner.x, corner.y, size.x, size.y)
}
