//! Tours out of a count: by their numbers, or just one for a search that has stalled.

use std::sync::atomic::AtomicU64;

use num_bigint::BigUint;

use super::history::SweepHistory;
use super::network_for;
use super::numbered::{NO_TOURS, NumberedTours, along_edges, below};
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::{Halt, Stop, because};
use crate::random::Random;
use crate::tour::request::Request;

/// The tours that meet a request, with every step of their count kept in memory.
pub(in crate::tour) struct CountedTours<'a> {
    board: &'a Board,
    request: Request,
    /// A board of one cell needs none.
    history: Option<SweepHistory<'a>>,
}

impl<'a> CountedTours<'a> {
    /// Counts the tours, unless that would take far more than `most_states`.
    pub(crate) fn new(
        board: &'a Board,
        request: &Request,
        most_states: Option<u64>,
        live_bytes: &'a AtomicU64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let mut tours = Self { board, request: *request, history: None };
        if board.len() > 1 {
            let ends: Vec<Cell> = request.start.into_iter().chain(request.end).collect();
            let Some(network) = network_for(board, &ends, request.closed, budget)? else {
                return because(NO_TOURS);
            };
            tours.history =
                Some(SweepHistory::record(board, &network, most_states, live_bytes, budget)?);
        }
        Ok(tours)
    }
}

impl NumberedTours for CountedTours<'_> {
    fn bound(&self) -> BigUint {
        self.history.as_ref().map_or(1_u8.into(), SweepHistory::count)
    }

    fn tour(&self, number: BigUint, is_reversed: bool) -> Option<Vec<Cell>> {
        let edges = self.history.as_ref().map(|history| history.cycle(number));
        let edges = edges.into_iter().flatten().map(|edge| edge.vertices);
        Some(along_edges(self.board, edges, &self.request, is_reversed))
    }
}

/// A tour, or the proof that there is none, if a sweep of about this many `states` gives it.
pub(in crate::tour) fn find_by_counting(
    board: &Board,
    request: &Request,
    states: u64,
    budget: &Budget,
) -> Result<Option<Vec<Cell>>, Halt> {
    let live_bytes = AtomicU64::new(0);
    let tours = match CountedTours::new(board, request, Some(states), &live_bytes, budget) {
        Err(Halt::GaveUp(Stop::Memory { .. } | Stop::Method(_))) => return Ok(None),
        counted => counted?,
    };
    if tours.bound() == BigUint::ZERO {
        return because(NO_TOURS);
    }
    let mut random = Random::new(request.seed.unwrap_or(0));
    Ok(tours.tour(below(&tours.bound(), &mut random), random.below(2) == 1))
}
