//! Waypoints: numbers in discs, and beneath them the line that meets them.

use std::io;

use super::canvas::Canvas;
use super::tour::Line;
use crate::look::Role;
use crate::tour::Tour;

const DISC_RADIUS: i64 = 19;
/// A line in print is this grey, so that the black walls and numbers stand out from it.
const PRINTED_LINE: &str = "#a0a0a0";

impl Canvas<'_> {
    /// The waypoints, over the line of any `tour` in the theme's colours.
    pub(super) fn waypoints(&mut self, numbers: &[u32], tour: Option<&Tour>) -> io::Result<()> {
        if let Some(tour) = tour {
            self.trail(Line::Tour(tour), self.line_width(), None)?;
        }
        self.walled_leaps()?;
        self.numbered_discs(numbers)
    }

    /// The same in black, white and grey.
    pub(super) fn printed_waypoints(
        &mut self,
        numbers: &[u32],
        tour: Option<&Tour>,
    ) -> io::Result<()> {
        if let Some(tour) = tour {
            let (layout, width) = (self.layout, self.line_width());
            let stroke = format!(r#"stroke="{PRINTED_LINE}" stroke-width="{width}""#);
            self.paths(
                format_args!(r#"class="trail" fill="none" {stroke} clip-path="url(#frame)""#),
                Line::Tour(tour).moves().map(|(from, to)| layout.line(from, to)),
            )?;
        }
        self.walled_leaps()?;
        self.numbered_discs(numbers)
    }

    /// A line that leaps crosses itself, and so is thinner.
    fn line_width(&self) -> usize {
        if self.layout.moves_touch() { 14 } else { 4 }
    }

    fn numbered_discs(&mut self, numbers: &[u32]) -> io::Result<()> {
        let (ink, paper) = (self.ink, self.palette[Role::Board]);
        writeln!(self.out, r#"<g class="waypoints">"#)?;
        for (cell, number) in self.layout.board.cells().zip(numbers).filter(|&(_, &own)| own > 0) {
            let at = self.layout.centre(cell);
            write!(
                self.out,
                r#"<circle cx="{}" cy="{}" r="{DISC_RADIUS}" fill="{ink}"/>"#,
                at.x, at.y
            )?;
            self.text_in(Some(paper), at, &number.to_string(), 21, 30)?;
            writeln!(self.out)?;
        }
        writeln!(self.out, "</g>")
    }
}
