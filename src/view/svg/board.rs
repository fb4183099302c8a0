//! The board itself: cells, edges, walls, links and the sides that wrap.

use std::borrow::Cow;
use std::io;

use super::canvas::Canvas;
use super::layout::{PITCH, Vector, disc};
use crate::board::Cell;
use crate::look::Role;
use crate::tour::Tour;

impl Canvas<'_> {
    /// The cells. A leaper's are chequered, as on a chessboard, to help the eye to count.
    pub(super) fn cells(&mut self) -> io::Result<()> {
        let layout = self.layout;
        let is_leaper = layout.board.leaps().iter().any(|&[_, longer]| longer > 1);
        let shade_of = |cell: Cell| match layout.board.geometry().shade(cell) {
            Some(shade) if is_leaper => shade,
            Some(_) => 0,
            // The discs of a bare graph are darker, to stand out from the paper.
            None => 1,
        };
        let outlines = [1.0, -1.0].map(|sign: f64| self.cell_outline(sign));
        let outline =
            |cell: Cell| &outlines[usize::from(layout.board.geometry().is_inverted(cell))];
        for (shade, role) in [Role::Cell, Role::Cell2, Role::Cell3].into_iter().enumerate() {
            let colour = self.palette[role];
            let cells = layout.board.cells().filter(|&cell| shade_of(cell) == shade);
            let pieces = cells.map(|cell| format!("M{}{}", layout.centre(cell), outline(cell)));
            self.paths(format_args!(r#"class="shade{shade}" fill="{colour}""#), pieces)?;
        }
        Ok(())
    }

    /// The edges of a board with no grid, which lie beneath its cells.
    pub(super) fn graph_edges(&mut self) -> io::Result<()> {
        if self.layout.has_grid() { Ok(()) } else { self.edges(2) }
    }

    /// The edges of a grid on which moves do not go between cells that touch. Walled ones are
    /// dotted, and so are walled moves between layers.
    pub(super) fn leaps(&mut self) -> io::Result<()> {
        if self.shows_leaps() {
            self.edges(1)?;
        }
        self.walled_leaps()
    }

    /// Only the dotted ones, without which a wall's bar would not tell which leap it takes away.
    pub(super) fn walled_leaps(&mut self) -> io::Result<()> {
        let (layout, ink, shows_leaps) = (self.layout, self.ink, self.shows_leaps());
        let dotted = r#"stroke-width="2" stroke-dasharray="1 6" clip-path="url(#frame)""#;
        let walled =
            layout.board.walls().filter(|&(a, b)| shows_leaps || !layout.share_a_layer(a, b));
        let walled = walled.map(|(a, b)| layout.line(a, b));
        self.paths(format_args!(r#"class="walls" stroke="{ink}" {dotted}"#), walled)
    }

    fn shows_leaps(&self) -> bool {
        self.layout.has_grid() && !self.layout.moves_touch() && self.is_detailed()
    }

    fn edges(&mut self, width: u8) -> io::Result<()> {
        let (layout, edge) = (self.layout, self.edge);
        let attributes = format!(
            r#"class="edges" stroke="{edge}" stroke-width="{width}" clip-path="url(#frame)""#
        );
        self.paths(attributes, layout.board.edges().map(|(a, b)| layout.line(a, b)))
    }

    /// The name of each cell, on a disc where it would otherwise be lost among edges. A graph's long names go
    /// beneath its cells, where they have more room.
    pub(super) fn names(&mut self) -> io::Result<()> {
        const MOST_LETTERS_INSIDE: usize = 6;
        let (board, ink, edge) = (self.layout.board, self.ink, self.edge);
        if !self.is_detailed() {
            return Ok(());
        }
        let is_long = |cell| board.name(cell).chars().count() > MOST_LETTERS_INSIDE;
        if !self.layout.has_grid() && board.cells().any(is_long) {
            return self.names_beneath();
        }
        writeln!(self.out, r#"<g class="names" fill="{ink}">"#)?;
        for cell in board.cells() {
            let at = self.layout.centre(cell);
            if self.shows_leaps() {
                write!(
                    self.out,
                    r#"<circle cx="{}" cy="{}" r="17" fill="{}" stroke="{edge}"/>"#,
                    at.x,
                    at.y,
                    self.palette[Role::Board]
                )?;
                self.text(at, &board.name(cell), 14, 28)?;
            } else {
                self.text(at, &board.name(cell), 18, 48)?;
            }
            writeln!(self.out)?;
        }
        writeln!(self.out, "</g>")
    }

    /// The name of each cell of a graph, beneath it. A long one has smaller letters.
    pub(super) fn names_beneath(&mut self) -> io::Result<()> {
        let (board, ink, paper) = (self.layout.board, self.ink, self.palette[Role::Board]);
        if self.layout.has_grid() || !self.is_detailed() {
            return Ok(());
        }
        // An outline in the paper's colour keeps a name clear of the edges behind it.
        let outline = format!(r#"stroke="{paper}" stroke-width="4" paint-order="stroke""#);
        write!(self.out, r#"<g class="cell-names" fill="{ink}" {outline}>"#)?;
        for cell in board.cells() {
            self.text(self.layout.centre(cell) + Vector::new(0, 41), &board.name(cell), 13, 104)?;
        }
        writeln!(self.out, "</g>")
    }

    /// The `label` of each cell that has one, with no token beneath it.
    pub(super) fn labels<'a>(
        &mut self,
        label: impl Fn(Cell) -> Option<Cow<'a, str>>,
    ) -> io::Result<()> {
        for (cell, label) in self.layout.board.cells().filter_map(|cell| Some((cell, label(cell)?)))
        {
            write!(self.out, r#"<g class="label" fill="{}">"#, self.ink)?;
            self.text(self.layout.centre(cell), &label, 26, 44)?;
            writeln!(self.out, "</g>")?;
        }
        Ok(())
    }

    /// The known steps of a partly numbered board.
    pub(super) fn given(&mut self, steps: &[u32]) -> io::Result<()> {
        writeln!(self.out, r#"<g class="given" fill="{}">"#, self.ink)?;
        for (cell, step) in self.layout.board.cells().zip(steps).filter(|&(_, &step)| step > 0) {
            self.text(self.layout.centre(cell), &step.to_string(), 24, 48)?;
            writeln!(self.out)?;
        }
        writeln!(self.out, "</g>")
    }

    /// The `given` steps, and the others of `tour` in lighter type.
    pub(super) fn answer(&mut self, given: &[u32], tour: &Tour) -> io::Result<()> {
        self.given(given)?;
        writeln!(self.out, r#"<g class="answer" fill="{}" font-weight="300">"#, self.ink)?;
        for (step, cell) in (1_u32..).zip(tour.cells()).filter(|(_, cell)| given[cell.index()] == 0)
        {
            self.text(self.layout.centre(cell), &step.to_string(), 20, 48)?;
            writeln!(self.out)?;
        }
        writeln!(self.out, "</g>")
    }

    /// A ring round the number on each of these `cells`.
    pub(super) fn rings(&mut self, cells: &[Cell]) -> io::Result<()> {
        const RADIUS: f64 = 26.5;
        let (layout, ink) = (self.layout, self.ink);
        let ring = |&cell: &Cell| format!("M{}{}", layout.centre(cell), disc(RADIUS));
        let attributes = format!(r#"class="rings" fill="none" stroke="{ink}" stroke-width="2""#);
        self.paths(attributes, cells.iter().map(ring))
    }

    /// Whatever makes the moves differ from those of the plain grid. It lies over all else.
    pub(super) fn walls_links_and_wrap(&mut self) -> io::Result<()> {
        if !self.layout.has_grid() {
            return Ok(());
        }
        self.walls()?;
        self.links()?;
        self.wrap_arrows()
    }

    /// A bar across the middle of each move that is taken away.
    fn walls(&mut self) -> io::Result<()> {
        let (layout, ink) = (self.layout, self.ink);
        let side = match layout.corners().as_deref() {
            Some(&[[ax, ay], [bx, by], ..]) => PITCH as f64 * (ax - bx).hypot(ay - by),
            _ => 0.0,
        };
        // The bar's round ends make up the rest of a side.
        let half_bar = |a: Cell, b: Cell| {
            if layout.moves_touch() || layout.board.geometry().touches(a, b) {
                (0.455 * side).round()
            } else {
                8.0
            }
        };
        let within_layers = layout.board.walls().filter(|&(a, b)| layout.share_a_layer(a, b));
        let bars = within_layers.flat_map(|(a, b)| {
            let way = layout.wrapped(a, b).unwrap_or(layout.centre(b) - layout.centre(a));
            let (half, across) = (way.times(0.5), way.turned().with_length(half_bar(a, b)));
            let far_side = layout.wrapped(a, b).map(|_| layout.centre(b) - half);
            let middles = [layout.centre(a) + half].into_iter().chain(far_side);
            middles.map(move |middle| format!("M{}L{}", middle - across, middle + across))
        });
        self.paths(format_args!(r#"class="walls" stroke="{ink}" stroke-width="7""#), bars)
    }

    /// An arc for each added move, bowed so that it misses the labels between its ends.
    fn links(&mut self) -> io::Result<()> {
        let (layout, ink) = (self.layout, self.ink);
        let arcs = layout.board.links().map(|(a, b)| {
            let [a, b] = [a, b].map(|cell| layout.centre(cell));
            let bow = (b - a).turned().with_length(((b - a).length() / 3.0).min(PITCH as f64));
            let control = a + (b - a).times(0.5) + bow;
            let [from, to] = [a, b].map(|end| end + (control - end).with_length(24.0));
            let knob = "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0 -4 0";
            format!("M{from}Q{control} {to}{knob}M{from}{knob}")
        });
        let attributes =
            format!(r#"class="links" fill="none" stroke="{ink}" stroke-width="2.5" opacity="0.7""#);
        self.paths(attributes, arcs)
    }

    /// Arrows that point off each side that wraps, one to a cell's width.
    fn wrap_arrows(&mut self) -> io::Result<()> {
        let (wrap, edge) = (self.layout.board.wrap(), self.edge);
        let (corner, size) = self.bounds;
        let mut arrows = Vec::new();
        if wrap.horizontal {
            arrows.extend(side_arrows(corner, Vector::new(0, size.y), Vector::new(-6, 0)));
            arrows.extend(side_arrows(corner + size, Vector::new(0, -size.y), Vector::new(6, 0)));
        }
        if wrap.vertical {
            arrows.extend(side_arrows(corner, Vector::new(size.x, 0), Vector::new(0, -6)));
            arrows.extend(side_arrows(corner + size, Vector::new(-size.x, 0), Vector::new(0, 6)));
        }
        self.paths(
            format_args!(r#"class="wrap" fill="none" stroke="{edge}" stroke-width="2""#),
            arrows.into_iter(),
        )
    }
}

/// Path data for arrowheads that point `outward` from the side which runs `along` from `start`.
fn side_arrows(start: Vector, along: Vector, outward: Vector) -> impl Iterator<Item = String> {
    let count = (along.length() / PITCH as f64).round();
    (0..count as u32).map(move |index| {
        let base = start + along.times((f64::from(index) + 0.5) / count) + outward;
        let (wing, tip) = (outward.turned(), base + outward);
        format!("M{}L{tip}L{}", base + wing, base - wing)
    })
}
