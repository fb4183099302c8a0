//! What the page needs for the pencil-and-paper tour.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::board::Cell;
use crate::outcome::Outcome;
use crate::play::TourGame;
use crate::puzzle::Puzzle;
use crate::tour::Tour;
use crate::view::svg::Colour;

#[derive(Serialize)]
pub(crate) struct TourData {
    given: Vec<[usize; 2]>,
    closed: bool,
    colours: Vec<String>,
    solution: Option<Vec<usize>>,
    obstacle: Option<String>,
}

impl TourData {
    /// The game that the puzzle's `[tour]` sets, where `search` is how a search for one such tour ended.
    pub(crate) fn new(puzzle: &Puzzle, search: Outcome<Tour>) -> Self {
        let (board, table) = (puzzle.board(), puzzle.tour());
        let rules = TourGame::new(board, table);
        let given = board
            .cells()
            .filter_map(|cell| Some([rules.fixed_step(cell)? - 1, cell.index()]))
            .collect();
        let (solution, obstacle) = match search {
            Outcome::Found(tour) => (Some(tour.cells().map(Cell::index).collect()), None),
            Outcome::Impossible(reason) => (None, Some(reason)),
            Outcome::GaveUp(_) => (None, None),
        };
        let colours = (0..board.len())
            .map(|step| Colour::of_progress(step, board.len()).to_string())
            .collect();
        Self { given, closed: table.closed, colours, solution, obstacle }
    }

    /// Tells apart the saves of two tours on one board, such as two Hidato puzzles.
    pub(super) fn rules_key(&self) -> String {
        let numbers = self.given.iter().flatten().copied().chain([usize::from(self.closed)]);
        let bytes: Vec<u8> = numbers.flat_map(|number| (number as u32).to_le_bytes()).collect();
        format!(":{:016x}", xxh3_64(&bytes))
    }
}
