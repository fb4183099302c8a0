//! Tells what kind of puzzle a line of a sheet holds, and on which rectangle.

use serde_json::Value;

use crate::error::Result;
use crate::puzzle::text::{self, Reading};
use crate::puzzle::{Puzzle, TourRules};

/// The keys under which the commands' JSON holds a puzzle.
const KEYS: [&str; 3] = ["position", "waypoints", "given"];

pub(super) struct Line<'a> {
    text: &'a str,
    /// Its one of the [`KEYS`], if it is JSON.
    key: Option<&'static str>,
    /// What stands under that key, or else the text before any comment.
    cells: String,
}

impl<'a> Line<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let json = serde_json::from_str(text).unwrap_or(Value::Null);
        let field = KEYS.into_iter().find_map(|key| Some((key, json.get(key)?.as_str()?)));
        let cells = field.map_or(text.split(" #").next().unwrap_or(text), |(_, cells)| cells);
        Self { text, key: field.map(|(key, _)| key), cells: cells.to_owned() }
    }

    /// The width and height, if it has rows of one length with `/` between them.
    pub(super) fn size(&self) -> Option<(usize, usize)> {
        let rows = self.cells.split(" walls").next()?.split('/');
        let widths = Vec::from_iter(rows.map(|row| row.split_whitespace().count()));
        let is_rectangle =
            widths.len() > 1 && widths[0] > 1 && widths.iter().all(|&width| width == widths[0]);
        is_rectangle.then_some((widths[0], widths.len()))
    }

    /// Whether it is meant as a position of `puzzle`. One that cannot be read is, if it has few blanks.
    pub(super) fn is_a_position(&self, puzzle: &Puzzle) -> bool {
        if let Some(key) = self.key {
            return key == "position";
        }
        let blanks = self.cells.matches('_').count();
        puzzle.has_blocks()
            || (blanks == 1 && puzzle.goal().blanks().count() == 1)
            || text::read_start(puzzle, self.text).is_ok()
    }

    /// `puzzle` with the line's numbers as its clues. Unless a key tells, they are waypoints if they can be: if
    /// they run 1, 2, 3 and so on, with none skipped.
    pub(super) fn read_clues(&self, puzzle: &Puzzle) -> Result<Reading<Puzzle>> {
        let puzzle = &puzzle.with_tour(TourRules::default());
        let waypoints = || text::read_waypoints(puzzle, self.text);
        match self.key {
            Some("given") => text::read_given(puzzle, self.text),
            Some(_) => waypoints(),
            None if self.cells.contains(" walls") => waypoints(),
            None => waypoints().or_else(|_| text::read_given(puzzle, self.text)),
        }
    }
}
