//! Pictures for print: black on white, with ruled cells.

use std::collections::BTreeMap;
use std::io;

use super::canvas::Canvas;
use super::layout::{PITCH, Vector, disc};
use super::tour::Line;
use super::{Picture, draws_whole_blocks};
use crate::board::{Cell, Grid};
use crate::look::Role;
use crate::puzzle::Puzzle;

/// How far a coordinate stands from the board's rim.
const COORDINATE_GAP: i64 = 20;

impl Picture<'_> {
    pub(super) fn print(self, canvas: &mut Canvas, puzzle: &Puzzle) -> io::Result<()> {
        canvas.graph_edges()?;
        canvas.rule_cells(if matches!(self, Self::Tour(_) | Self::Path(_)) {
            0.5
        } else {
            1.25
        })?;
        match self {
            Self::Board => {
                canvas.leaps()?;
                canvas.names()?;
            }
            Self::Given(steps) => canvas.given(steps)?,
            Self::Answer(steps, tour) => canvas.answer(steps, tour)?,
            Self::Waypoints(numbers, tour) => canvas.printed_waypoints(numbers, tour)?,
            Self::Position(position, _) if draws_whole_blocks(puzzle) => {
                canvas.among_exits(puzzle, |canvas| canvas.blocks(puzzle, position, &[]))?
            }
            Self::Goal if draws_whole_blocks(puzzle) => {
                canvas.among_exits(puzzle, |canvas| {
                    canvas.blocks(puzzle, &puzzle.shown_goal(), &[])
                })?;
                canvas.labels(|cell| Some(puzzle.goal_label(cell)).filter(|label| label == "?"))?
            }
            Self::Position(position, _) => canvas.labels(|cell: Cell| {
                (!position[cell].is_blank()).then(|| puzzle.label(position[cell]))
            })?,
            Self::Goal => canvas
                .labels(|cell: Cell| Some(puzzle.goal_label(cell)).filter(|label| label != "_"))?,
            Self::Tour(tour) => canvas.bare_line(Line::Tour(tour))?,
            Self::Path(cells) => canvas.bare_line(Line::Path(cells))?,
        }
        canvas.walls_links_and_wrap()
    }
}

impl Canvas<'_> {
    /// The cells, with lines of this `width` between them, and any holes filled in. The cells are drawn
    /// twice, and of the first, heavier outlines only the board's rim is left to see.
    fn rule_cells(&mut self, width: f64) -> io::Result<()> {
        let (layout, ink, paper) = (self.layout, self.ink, self.palette[Role::Board]);
        let polygon = |corners: Vec<[f64; 2]>| {
            let place = |corner| Vector::scaled(corner, PITCH as f64).to_string();
            format!("M{}z", Vec::from_iter(corners.into_iter().map(place)).join("L"))
        };
        let outline = |cell: Cell| {
            let Some(corners) = layout.board.geometry().outline(cell) else {
                return format!("M{}{}", layout.centre(cell), disc(28.0));
            };
            let [x, y] = layout.board.centre(cell);
            polygon(corners.into_iter().map(|[right, down]| [x + right, y + down]).collect())
        };
        let holes = layout.board.geometry().outlines_of_holes().into_iter().map(polygon);
        self.paths(format_args!(r#"class="holes" fill="{ink}""#), holes)?;
        for (class, width) in [("rim", 4.0 * width), ("cells", width)] {
            let attributes =
                format!(r#"class="{class}" fill="{paper}" stroke="{ink}" stroke-width="{width}""#);
            self.paths(attributes, layout.board.cells().map(outline))?;
        }
        Ok(())
    }

    /// The moves of `line`. Unless it closes, it starts at a black disc and ends at a white one.
    fn bare_line(&mut self, line: Line) -> io::Result<()> {
        let (layout, ink, paper) = (self.layout, self.ink, self.palette[Role::Board]);
        let stroke = format!(r#"stroke="{ink}" stroke-width="3""#);
        let moves = line.moves().chain(line.closing_move());
        let attributes = format!(r#"class="trail" fill="none" {stroke} clip-path="url(#frame)""#);
        self.paths(attributes, moves.map(|(from, to)| layout.line(from, to)))?;
        if line.closing_move().is_none() {
            for (end, fill) in [(line.cells().next_back(), paper), (line.cells().next(), ink)] {
                let mark = end.map(|cell| format!("M{}{}", layout.centre(cell), disc(8.0)));
                self.paths(
                    format_args!(r#"class="end" fill="{fill}" {stroke}"#),
                    mark.into_iter(),
                )?;
            }
        }
        self.coordinates()
    }

    /// The files of a board of squares beneath it, each with any layer, and the ranks on its left.
    fn coordinates(&mut self) -> io::Result<()> {
        let (board, (corner, size)) = (self.layout.board, self.bounds);
        if board.geometry().grid() != Some(Grid::Square) || !self.is_detailed() {
            return Ok(());
        }
        let mut marks: BTreeMap<[i64; 2], String> = BTreeMap::new();
        for cell in board.cells() {
            let (at, name) = (self.layout.centre(cell), board.name(cell));
            let (flat, layer) = name.split_at(name.find('.').unwrap_or(name.len()));
            let (file, rank) = flat.split_at(flat.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
            marks.insert([at.x, corner.y + size.y + COORDINATE_GAP], format!("{file}{layer}"));
            marks.insert([corner.x - COORDINATE_GAP, at.y], rank.to_owned());
        }
        writeln!(self.out, r#"<g class="coordinates" fill="{}" font-weight="400">"#, self.ink)?;
        marks
            .into_iter()
            .try_for_each(|([x, y], mark)| self.text(Vector::new(x, y), &mark, 18, 44))?;
        writeln!(self.out, "</g>")
    }
}
