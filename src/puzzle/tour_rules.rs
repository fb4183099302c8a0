//! What a tour must keep to.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::words::counted;

/// What the numbers on a board say of its tour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ClueKind {
    /// Each is its cell's step: [`TourRules::given`].
    #[default]
    Given,
    /// They give only an order: [`TourRules::waypoints`].
    Waypoints,
}

impl ClueKind {
    /// Each kind, with its name.
    pub const NAMES: &[(&str, Self)] = &[("given", Self::Given), ("waypoints", Self::Waypoints)];

    /// What it is called, which is also its key in `[tour]`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The moves that such a puzzle has on a board that is named only by its size.
    pub fn usual_moves(self) -> &'static str {
        match self {
            Self::Given => "king",
            Self::Waypoints => "adjacent",
        }
    }
}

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
    /// By cell: its number from 1, or 0. The tour begins on 1, meets each number in turn, and ends on
    /// the last. There are at least two, and none is skipped or repeated. They take the place of
    /// `given`, `start` and `end`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waypoints: Option<Vec<u32>>,
    /// The edges that a tour must use, as a TSPLIB file gives them. The move that closes a tour
    /// counts only if the rules say `closed`. A [`Problem`](crate::tour::Problem) obeys them, and
    /// games and clues refuse them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fixed_edges: Vec<(Cell, Cell)>,
}

impl TourRules {
    /// The step, from 1, at which a tour of `board` must visit `cell`, if the rules fix one.
    pub fn fixed_step(&self, board: &Board, cell: Cell) -> Option<usize> {
        if let Some(numbers) = &self.waypoints {
            return match numbers[cell.index()] {
                0 => None,
                1 => Some(1),
                number => (!numbers.contains(&(number + 1))).then(|| board.len()),
            };
        }
        match self.given.as_ref().map_or(0, |given| given[cell.index()]) {
            0 if self.start == Some(cell) => Some(1),
            0 if self.end == Some(cell) => Some(board.len()),
            0 => None,
            step => Some(step as usize),
        }
    }

    /// The numbers on the board by cell, if it has any, and what they say.
    pub fn clues(&self) -> Option<(ClueKind, &[u32])> {
        let given = self.given.as_deref().map(|steps| (ClueKind::Given, steps));
        given.or(self.waypoints.as_deref().map(|numbers| (ClueKind::Waypoints, numbers)))
    }

    /// The same rules with other `numbers` on the board, in the place of any of either kind.
    #[must_use]
    pub fn with_clues(&self, kind: ClueKind, numbers: Vec<u32>) -> Self {
        let rules = Self { given: None, waypoints: None, ..self.clone() };
        match kind {
            ClueKind::Given => Self { given: Some(numbers), ..rules },
            ClueKind::Waypoints => {
                Self { waypoints: Some(numbers), start: None, end: None, ..rules }
            }
        }
    }

    /// The cells of the waypoints in order, or none if there are no waypoints. It is an error if they
    /// skip a number or repeat one, or if the rules also have given steps or other ends.
    pub fn waypoint_cells(&self, board: &Board) -> Result<Vec<Cell>> {
        let Some(numbers) = &self.waypoints else { return Ok(Vec::new()) };
        if self.given.is_some() {
            return Err(Error::new("waypoints cannot be combined with given steps")
                .fix("keep one of them: a board's numbers are either steps or an order"));
        }
        let cells = cells_by_waypoint(board, numbers)?;
        for (key, asked, own) in
            [("start", self.start, cells[0]), ("end", self.end, cells[cells.len() - 1])]
        {
            if asked.is_some_and(|asked| asked != own) {
                let name = board.written_name(own);
                return Err(Error::new(format!("the waypoints make the tour {key} on {name}"))
                    .fix(format!("leave out the other `{key}`")));
            }
        }
        Ok(cells)
    }

    /// The rules as text, for hashes that name them in saves. It is the same in every release.
    pub(crate) fn spelling(&self) -> String {
        let ends = [self.start, self.end].map(|cell| cell.map(Cell::index));
        let spelling = serde_json::json!([ends, self.closed, self.given]);
        match &self.waypoints {
            None => spelling.to_string(),
            Some(numbers) => serde_json::json!([spelling, numbers]).to_string(),
        }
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
        self.waypoint_cells(board)?;
        self.given.as_ref().map_or(Ok(()), |given| cells_by_step(board, given).map(drop))
    }

    /// Checks that the ends are cells of `board`, and that the fixed edges are moves of it.
    pub(crate) fn check_cells(&self, board: &Board) -> Result<()> {
        let is_on_board = |cell: Cell| cell.index() < board.len();
        if !self.fixed_edges.iter().all(|&(a, b)| is_on_board(a.max(b)) && board.is_edge(a, b)) {
            return Err(
                Error::new("a fixed edge is not a move of the board").fix("use its own edges")
            );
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

/// The cell of each waypoint from the first. `numbers` holds each cell's number from 1, or 0.
pub(crate) fn cells_by_waypoint(board: &Board, numbers: &[u32]) -> Result<Vec<Cell>> {
    if numbers.len() != board.len() {
        let (found, cells) = (counted(numbers.len(), "number"), counted(board.len(), "cell"));
        return Err(Error::new(format!("{found} for {cells}"))
            .fix("give 0 for each cell that is no waypoint"));
    }
    let numbered = numbers.iter().copied().zip(board.cells()).filter(|&(number, _)| number > 0);
    let mut numbered: Vec<(u32, Cell)> = numbered.collect();
    numbered.sort_unstable();
    for (index, &(number, cell)) in numbered.iter().enumerate() {
        let (expected, name) = (index as u32 + 1, || board.written_name(cell));
        let cause = if number > expected {
            format!("the waypoints skip {expected}: {} has {number}", name())
        } else if number < expected {
            let other = board.written_name(numbered[index - 1].1);
            format!("waypoint {number} stands on both {other} and {}", name())
        } else {
            continue;
        };
        return Err(Error::new(cause).fix("number them 1, 2, 3 and so on, each once"));
    }
    if numbered.len() < 2 {
        return Err(Error::new("a tour needs at least two waypoints")
            .fix("put 1 on its first cell, and the highest number on its last"));
    }
    Ok(numbered.into_iter().map(|(_, cell)| cell).collect())
}
