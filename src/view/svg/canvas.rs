//! One SVG document, written as it is drawn.
//!
//! Colours are attributes and every layer has a class, so a picture stands alone in any viewer,
//! and the playable page can still restyle it.

use std::fmt::Display;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::layout::{PictureLayout, Vector, disc, polygon};
use crate::look::{Colour, Palette, Role, Scheme};
use crate::puzzle::Puzzle;
use crate::view::markup::Escaped;

/// A picture opens at most this many pixels wide or high, however large its board.
const MOST_PIXELS: f64 = 1600.0;

/// XML readers refuse very long attributes, so a path is cut after this many pieces.
pub(super) const PIECES_IN_A_PATH: usize = 4096;

/// Past this many cells the detail cannot be seen, and would make most of the file.
const MOST_DETAILED_CELLS: usize = 2500;

/// The height of a caption, and the gap between the pictures of a sheet.
const CAPTION: i64 = 44;
const GUTTER: i64 = 56;

/// Where a picture is seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Screen,
    Page,
    Print,
}

pub(super) struct Canvas<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) layout: PictureLayout<'a>,
    /// The top left corner and the size of the box around all cells.
    pub(super) bounds: (Vector, Vector),
    pub(super) setting: Setting,
    pub(super) palette: Palette,
    pub(super) ramp: Vec<Colour>,
    /// The colours of text and walls, and of edges.
    pub(super) ink: Colour,
    pub(super) edge: Colour,
    /// How many times their usual size letters are, where they have the room.
    pub(super) lettering: f64,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(out: &'a mut dyn Write, puzzle: &'a Puzzle, setting: Setting) -> Self {
        let layout = match setting {
            Setting::Page => PictureLayout::in_page(puzzle),
            _ => PictureLayout::new(puzzle.board()),
        };
        let (palette, ramp) = (puzzle.look().palette(Scheme::Light), puzzle.look().ramp());
        let (ink, edge, bounds) = (palette[Role::Text], palette[Role::Edge], layout.bounds());
        Self { out, layout, bounds, setting, palette, ramp, ink, edge, lettering: 1.0 }
    }

    /// Writes a whole document, in which `draw` fills each of `pictures` under its caption.
    pub(super) fn document<'p>(
        out: &'a mut dyn Write,
        puzzle: &'a Puzzle,
        setting: Setting,
        pictures: &[(&str, Picture<'p>)],
        draw: &dyn Fn(Picture<'p>, &mut Canvas) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut canvas = Self::new(out, puzzle, setting);
        let (layout, ink) = (canvas.layout, canvas.ink);
        let margin = match setting {
            Setting::Print => 40,
            // A graph may have names beneath its cells.
            Setting::Screen if !layout.has_grid() => 26,
            _ if layout.board.wrap().any() => 22,
            _ => 12,
        };
        let (margin, (corner, size)) = (Vector::new(margin, margin), canvas.bounds);
        if let [("", picture)] = *pictures {
            canvas.open(puzzle, corner - margin, size + margin + margin)?;
            draw(picture, &mut canvas)?;
            return writeln!(canvas.out, "</svg>");
        }

        let panel = size + Vector::new(GUTTER, GUTTER + CAPTION);
        let (count, columns) = (pictures.len() as i64, columns(pictures.len() as i64, panel));
        let rows = (count + columns - 1) / columns;
        let whole = Vector::new(panel.x * columns - GUTTER, panel.y * rows.max(1) - GUTTER);
        let top_left = corner - Vector::new(0, CAPTION);
        canvas.open(puzzle, top_left - margin, whole + margin + margin)?;
        for (index, &(caption, picture)) in (0..).zip(pictures) {
            let shift = Vector::new(index % columns * panel.x, index / columns * panel.y);
            write!(
                canvas.out,
                r#"<g transform="translate({shift})"><g class="caption" fill="{ink}">"#
            )?;
            canvas.text(
                top_left + Vector::new(size.x / 2, CAPTION / 3),
                caption,
                22,
                size.x as usize,
            )?;
            writeln!(canvas.out, "</g>")?;
            draw(picture, &mut canvas)?;
            canvas.rings(&picture.numbered_ends(layout.board))?;
            writeln!(canvas.out, "</g>")?;
        }
        writeln!(canvas.out, "</svg>")
    }

    /// Begins a document whose paper has this top left `corner` and `size`.
    fn open(&mut self, puzzle: &Puzzle, corner: Vector, size: Vector) -> io::Result<()> {
        let pixels = size.times((MOST_PIXELS / size.x.max(size.y) as f64).min(1.0));
        let inset = Vector::new(1, 1);
        let (board, line) = (self.palette[Role::Board], self.palette[Role::Line]);
        let paper = match self.setting {
            Setting::Print => format!(r#"{} fill="{board}""#, rectangle(corner, size)),
            _ => format!(
                r#"{} rx="16" fill="{board}" stroke="{line}""#,
                rectangle(corner + inset, size - inset - inset)
            ),
        };
        writeln!(
            self.out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {size}" width="{}" height="{}" role="img" font-family="{}" font-weight="600" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<defs>
<path id="cell" d="M0 0{}"/>
<path id="token" d="M0 0{}"/>
<clipPath id="frame"><rect {}/></clipPath>
</defs>
<rect class="paper" {paper}/>"#,
            pixels.x.max(1),
            pixels.y.max(1),
            puzzle.look().theme().font(),
            Escaped(&puzzle.name()),
            self.cell_outline(1.0),
            if self.layout.moves_touch() { self.cell_outline(1.0) } else { disc(25.0) },
            rectangle(self.bounds.0, self.bounds.1),
        )
    }

    /// Whether the board is small enough for names, step numbers and round corners.
    pub(super) fn is_detailed(&self) -> bool {
        self.layout.board.len() <= MOST_DETAILED_CELLS
    }

    /// Path data for a cell around the current point. A `sign` of -1 inverts it.
    pub(super) fn cell_outline(&self, sign: f64) -> String {
        /// A little less than the pitch, which leaves a gap between cells.
        const WIDTH: f64 = 60.0;
        let rounding = if self.is_detailed() { 0.17 } else { 0.0 };
        self.layout
            .corners()
            .map_or(disc(WIDTH / 2.0), |corners| polygon(&corners, sign * WIDTH, rounding))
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
        self.text_in(None, at, text, size, room)
    }

    /// The same, in a `colour` if it is not to have that of its group.
    pub(super) fn text_in(
        &mut self,
        colour: Option<Colour>,
        at: Vector,
        text: &str,
        size: usize,
        room: usize,
    ) -> io::Result<()> {
        let fill = colour.map_or(String::new(), |colour| format!(r#" fill="{colour}""#));
        // Most bold letters are two thirds as wide as they are high, and a few are square.
        let thirds = 2 * text.width() + text.matches(['M', 'W', 'm', 'w', '@']).count();
        let size = ((size as f64 * self.lettering) as usize).min(3 * room / thirds.max(1)).max(1);
        let baseline = at.y + (size as i64 * 7 + 10) / 20;
        write!(
            self.out,
            r#"<text x="{}" y="{baseline}" font-size="{size}"{fill}>{}</text>"#,
            at.x,
            Escaped(text)
        )
    }
}

/// The most columns in which `count` panels of this size make a sheet that is no wider than high.
fn columns(count: i64, panel: Vector) -> i64 {
    let is_upright =
        |&columns: &i64| columns * panel.x <= (count + columns - 1) / columns * panel.y;
    (1..=count).take_while(is_upright).last().unwrap_or(1)
}

pub(super) fn rectangle(corner: Vector, size: Vector) -> String {
    format!(r#"x="{}" y="{}" width="{}" height="{}""#, corner.x, corner.y, size.x, size.y)
}
