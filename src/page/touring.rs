//! What the page needs for the pencil-and-paper tour.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::PageOptions;
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::tour;
use crate::view::svg::Colour;

#[derive(Debug, Serialize)]
pub(super) struct TourData {
    given: Vec<[usize; 2]>,
    closed: bool,
    colours: Vec<String>,
    solution: Option<Vec<usize>>,
    obstacle: Option<String>,
}

impl TourData {
    /// The game that the puzzle's `[tour]` sets.
    pub(super) fn new(
        puzzle: &Puzzle,
        options: &PageOptions,
        limits: &Limits,
    ) -> Result<Outcome<Self>> {
        if options.photo.is_some() || options.pack.is_some() || options.levels.is_some() {
            return Err(Error::new("a tour has no tokens for an image, and no levels")
                .fix("leave them out, or choose the sliding game"));
        }
        let (board, rules) = (puzzle.board(), puzzle.tour());
        let (solution, obstacle) = match tour::solve(board, rules, &[], options.seed, limits)? {
            Outcome::Found(tour) => (Some(tour.cells().map(Cell::index).collect()), None),
            Outcome::Impossible(reason) => (None, Some(reason)),
            Outcome::GaveUp(Stop::Cancelled) => return Ok(Outcome::GaveUp(Stop::Cancelled)),
            Outcome::GaveUp(_) => (None, None),
        };
        let fixed = |cell: Cell| Some([rules.fixed_step(board, cell)? - 1, cell.index()]);
        let given = board.cells().filter_map(fixed).collect();
        let colours = (0..board.len())
            .map(|step| Colour::of_progress(step, board.len()).to_string())
            .collect();
        Ok(Outcome::Found(Self { given, closed: rules.closed, colours, solution, obstacle }))
    }

    /// Tells apart the saves of two tours on one board, such as two Hidato puzzles.
    pub(super) fn rules_key(&self) -> String {
        let numbers = self.given.iter().flatten().copied().chain([usize::from(self.closed)]);
        let bytes: Vec<u8> = numbers.flat_map(|number| (number as u32).to_le_bytes()).collect();
        format!(":{:016x}", xxh3_64(&bytes))
    }
}
