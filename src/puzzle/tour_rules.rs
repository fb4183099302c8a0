//! What a tour must keep to.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::words::counted;

/// What a tour must keep to: the `[tour]` table of a puzzle file. The default allows any tour.
// Saves hold these fields by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TourRules {
    /// The first cell.
    pub start: Option<Cell>,
    /// The last cell.
    pub end: Option<Cell>,
    /// Whether the last cell must be one move from the first.
    pub closed: bool,
    /// By cell: its step from 1, or 0 where that is unknown. No step stands twice.
    pub given: Option<Vec<u32>>,
    /// The edges that a tour must use, as a TSPLIB file gives them. The move that closes a tour
    /// counts only if the rules say `closed`. A [`Problem`](crate::tour::Problem) obeys them, and
    /// games and clues refuse them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fixed_edges: Vec<(Cell, Cell)>,
}

impl TourRules {
    /// The step, from 1, at which a tour of `board` must visit `cell`, if the rules fix one.
    pub fn fixed_step(&self, board: &Board, cell: Cell) -> Option<usize> {
        match self.given.as_ref().map_or(0, |given| given[cell.index()]) {
            0 if self.start == Some(cell) => Some(1),
            0 if self.end == Some(cell) => Some(board.len()),
            0 => None,
            step => Some(step as usize),
        }
    }

    /// The rules as text, for hashes that name them in saves. It is the same in every release.
    pub(crate) fn spelling(&self) -> String {
        let ends = [self.start, self.end].map(|cell| cell.map(Cell::index));
        serde_json::json!([ends, self.closed, self.given]).to_string()
    }

    /// Checks that there are no fixed edges, for a `subject` that could not obey them.
    pub(crate) fn refuse_fixed_edges(&self, subject: &str) -> Result<()> {
        if self.fixed_edges.is_empty() {
            return Ok(());
        }
        Err(Error::new(format!("{subject} cannot obey the graph's fixed edges"))
            .fix("find, list or count its tours instead, or remove `FIXED_EDGES` from its file"))
    }

    /// Checks that these can be rules for `board`, and have no fixed edges. Whether any tour keeps
    /// them is another matter.
    pub(crate) fn check(&self, board: &Board) -> Result<()> {
        self.refuse_fixed_edges("a game or a set of clues")?;
        self.check_cells(board)?;
        self.given.as_ref().map_or(Ok(()), |given| cells_by_step(board, given).map(drop))
    }

    /// Checks that the ends are cells of `board`, and that the fixed edges are moves of it.
    pub(crate) fn check_cells(&self, board: &Board) -> Result<()> {
        let is_on_board = |cell: Cell| cell.index() < board.len();
        if !self.fixed_edges.iter().all(|&(a, b)| is_on_board(a.max(b)) && board.is_edge(a, b)) {
            return Err(Error::new("a fixed edge is no move of the board").fix("use its own edges"));
        }
        if !self.start.into_iter().chain(self.end).all(is_on_board) {
            return Err(Error::new("an end of the tour is not on the board")
                .fix("use cells of the same board"));
        }
        Ok(())
    }
}

/// The cell of each step from the first, where it is known. `given` holds each cell's step from 1,
/// or 0.
pub(crate) fn cells_by_step(board: &Board, given: &[u32]) -> Result<Vec<Option<Cell>>> {
    if given.len() != board.len() {
        let (steps, cells) = (counted(given.len(), "step"), counted(board.len(), "cell"));
        return Err(Error::new(format!("{steps} for {cells}")).fix("give 0 for each unknown step"));
    }
    let mut cells = vec![None; board.len()];
    for (cell, &step) in board.cells().zip(given).filter(|&(_, &step)| step > 0) {
        match cells.get_mut(step as usize - 1) {
            Some(free @ None) => *free = Some(cell),
            _ => {
                return Err(Error::new(format!("{} cannot be step {step}", board.name(cell)))
                    .fix(format!("use each step from 1 to {} at most once", board.len())));
            }
        }
    }
    Ok(cells)
}
