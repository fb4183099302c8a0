//! Completing a partly numbered tour, as in Hidato and Numbrix.

use fixedbitset::FixedBitSet;

use super::path::CellOrder;
use super::portfolio::Portfolio;
use super::request::Ends;
use super::strides::{StrideGraph, VertexId};
use super::{Halt, Request, Tour, because, find_order, outcome, refute};
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::cells_by_step;

/// A tour that agrees with a partly numbered board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// The tour.
    pub tour: Tour,
    /// Whether no other tour agrees with the board, or the limit that left that unknown.
    pub unique: Result<bool, Stop>,
    /// Another that agrees, if it is not unique.
    pub other: Option<Tour>,
}

/// Completes a partly numbered board, or proves that impossible; a full board is thereby checked.
///
/// `given` holds each cell's step from 1 in reading order, or 0 where that is unknown. It is an
/// error if it has the wrong length, or a step that is too large or stands twice.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(3, 2, "adjacent")?;
/// let given = [1, 0, 3, 0, 0, 0];
/// let outcome = tour::complete(&board, &given, &tour::Request::default(), &Limits::default())?;
/// let completion = outcome.found().unwrap();
/// assert_eq!(completion.tour.cells().last(), Some(board.cell("A1")?));
/// assert_eq!(completion.unique, Ok(true));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn complete(
    board: &Board,
    given: &[u32],
    request: &Request,
    limits: &Limits,
) -> Result<Outcome<Completion>> {
    let pins = pins_of(board, given)?;
    Ok(outcome(complete_pins(board, pins, request, &limits.start())))
}

/// A completion that begins with `prefix`.
pub(super) fn complete_from(
    board: &Board,
    given: &[u32],
    prefix: &[Cell],
    request: &Request,
    limits: &Limits,
) -> Result<Outcome<Tour>> {
    let mut pins = pins_of(board, given)?;
    let completion = refute::check_path(board, prefix).and_then(|()| {
        for (step, &cell) in prefix.iter().enumerate() {
            pins.add(board, step, cell)?;
        }
        complete_pins(board, pins, request, &limits.start())
    });
    Ok(outcome(completion).map(|completion| completion.tour))
}

/// What is known of a tour: a *pin* is a cell with its step. Steps count from 0 here.
#[derive(Clone, Debug)]
pub(super) struct Pins {
    /// By step.
    cells: Vec<Option<Cell>>,
    /// By cell.
    is_pinned: FixedBitSet,
}

pub(super) fn pins_of(board: &Board, given: &[u32]) -> Result<Pins> {
    let cells = cells_by_step(board, given)?;
    let mut is_pinned = FixedBitSet::with_capacity(board.len());
    is_pinned.extend(cells.iter().flatten().map(|cell| cell.index()));
    Ok(Pins { cells, is_pinned })
}

impl Pins {
    /// The cell of each step where it is known, with the ends of `request`, unless they clash.
    pub fn with_ends(
        mut self,
        board: &Board,
        request: &Request,
    ) -> Result<Vec<Option<Cell>>, Halt> {
        for (step, cell) in [(0, request.start), (board.len() - 1, request.end)] {
            if let Some(cell) = cell {
                self.add(board, step, cell)?;
            }
        }
        refute::check_consecutive_steps(board, self.cells.iter().copied())?;
        Ok(self.cells)
    }

    /// Pins `cell` to `step`, unless the step has another cell or the cell another step.
    fn add(&mut self, board: &Board, step: usize, cell: Cell) -> Result<(), Halt> {
        let is_new = self.cells[step].is_none() && !self.is_pinned[cell.index()];
        if is_new || self.cells[step] == Some(cell) {
            self.cells[step] = Some(cell);
            self.is_pinned.insert(cell.index());
            return Ok(());
        }
        let mut pins = self.cells.iter().enumerate().filter_map(|(at, &pin)| Some((at, pin?)));
        let clash = pins.find(|&(at, pinned)| at == step || pinned == cell);
        let (other_step, other_cell) = clash.expect("the step or the cell has a pin");
        because(format!(
            "{} cannot be step {}, as step {} is {}",
            board.written_name(cell),
            step + 1,
            other_step + 1,
            board.written_name(other_cell)
        ))
    }
}

fn complete_pins(
    board: &Board,
    pins: Pins,
    request: &Request,
    budget: &Budget,
) -> Result<Completion, Halt> {
    let (pins, last_step) = (pins.with_ends(board, request)?, board.len() - 1);
    let request = request.start(pins[0]).end(pins[last_step]);

    let Some(first_pinned) = pins.iter().position(Option::is_some) else {
        let tour = Tour::new(board, find_order(board, &request, budget, &mut Vec::new())?, budget)?;
        // With nothing given, a tour's reverse is another.
        let reverse = || CellOrder::Listed(tour.cells().rev().collect());
        let other = (board.len() > 1).then(|| Tour::new(board, reverse(), budget)).transpose()?;
        return Ok(Completion { tour, unique: Ok(other.is_none()), other });
    };
    // Only its checks are wanted: the pins hold the ends now.
    Ends::new(board, &request)?;
    if let Some(cells) = pins.iter().copied().collect::<Option<Vec<Cell>>>() {
        let tour = Tour::new(board, CellOrder::Listed(cells), budget)?;
        return Ok(Completion { tour, unique: Ok(true), other: None });
    }

    // The searches need to know where a closed tour starts. It can be counted from any of its
    // steps, so they count it from a pinned one.
    let shift = if request.closed { first_pinned } else { 0 };
    let graph = StrideGraph::whole(board, budget)?;
    let mut portfolio = Portfolio::new(&graph, &pins, shift, &request, budget)?;
    let Some(path) = portfolio.next_completion()? else {
        return because("an exhaustive search found no tour through the given steps");
    };
    let as_tour = |path: Vec<VertexId>| {
        let mut cells = graph.cells_of(path);
        cells.rotate_right(shift);
        Tour::new(board, CellOrder::Listed(cells), budget)
    };
    let tour = as_tour(path)?;
    let other = portfolio
        .next_completion()
        .and_then(|other: Option<Vec<VertexId>>| other.map(as_tour).transpose());
    let unique = other.as_ref().map(Option::is_none).map_err(|&stop: &Stop| stop);
    Ok(Completion { tour, unique, other: other.unwrap_or(None) })
}
