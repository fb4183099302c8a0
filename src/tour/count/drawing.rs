//! Tours out of a count: drawn uniformly, or just one for a search that has stalled.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;

use num_bigint::BigUint;

use super::history::SweepHistory;
use super::{network_for, order};
use crate::board::{Board, Cell};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::random::Random;
use crate::tour::path::CellOrder;
use crate::tour::request::Ends;
use crate::tour::{Halt, Request, Tour, because, outcome};

const NO_TOURS: &str = "an exact count of the tours gives 0";

/// Shows `visit` one tour after another until it breaks. Each is drawn on its own, and every tour
/// that meets `request` is equally likely. That takes a count, with all its steps kept in memory.
///
/// ```
/// use std::ops::ControlFlow;
/// use movegraph::{Board, Limits, tour};
///
/// let (board, mut drawn) = (Board::rectangle(6, 6, "knight")?, Vec::new());
/// let request = tour::Request::default().closed(true).seed(1);
/// tour::draw_uniformly(&board, &request, &Limits::default(), |tour| {
///     drawn.push(tour);
///     if drawn.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// });
/// assert!(drawn.len() == 3 && drawn.iter().all(tour::Tour::is_closed));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn draw_uniformly(
    board: &Board,
    request: &Request,
    limits: &Limits,
    mut visit: impl FnMut(Tour) -> ControlFlow<()>,
) -> Outcome<()> {
    let budget = &limits.start();
    let mut check =
        |cells: Vec<Cell>| Ok(visit(Tour::new(board, CellOrder::Listed(cells), budget)?));
    outcome(Ends::new(board, request).and_then(|_| draw(board, request, None, budget, &mut check)))
}

/// A tour, or the proof that there is none, if a sweep of about so many `states` gives it.
pub(in crate::tour) fn find_by_counting(
    board: &Board,
    request: &Request,
    states: u64,
    budget: &Budget,
) -> Result<Option<Vec<Cell>>, Halt> {
    let mut found = None;
    let mut keep = |cells: Vec<Cell>| {
        found = Some(cells);
        Ok(ControlFlow::Break(()))
    };
    match draw(board, request, Some(states), budget, &mut keep) {
        Ok(()) | Err(Halt::Stopped(Stop::Memory { .. } | Stop::Method(_))) => Ok(found),
        Err(halt) => Err(halt),
    }
}

fn draw(
    board: &Board,
    request: &Request,
    most_states: Option<u64>,
    budget: &Budget,
    visit: &mut dyn FnMut(Vec<Cell>) -> Result<ControlFlow<()>, Stop>,
) -> Result<(), Halt> {
    /// What a state takes, with its share of its bucket.
    const STATE_BYTES: u64 = 16;
    if board.len() == 1 {
        while visit(board.cells().collect())?.is_continue() {}
        return Ok(());
    }
    let ends: Vec<Cell> = request.start.into_iter().chain(request.end).collect();
    let Some(network) = network_for(board, &ends, request.closed, budget)? else {
        return because(NO_TOURS);
    };
    let edges = order::order_edges(board, &network, most_states, budget)?;
    // A search has more to keep in memory than the count.
    let most_bytes =
        most_states.map_or(u64::MAX, |most| (most * STATE_BYTES).min(budget.memory() / 4));
    let live_bytes = AtomicU64::new(0);
    let history = SweepHistory::record(network.vertices, edges, most_bytes, &live_bytes, budget)?;
    let (count, mut random) = (history.count(), Random::new(request.seed.unwrap_or(0)));
    if count == BigUint::ZERO {
        return because(NO_TOURS);
    }
    loop {
        budget.check()?;
        let cycle = history.cycle(below(&count, &mut random));
        if visit(as_path(board, &cycle, request, &mut random))?.is_break() {
            return Ok(());
        }
    }
}

/// A uniform number below `bound`, by rejection.
fn below(bound: &BigUint, random: &mut Random) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let bits = BigUint::new((0..words).map(|_| random.next_u64() as u32).collect());
        let number = bits >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

/// The cells of the cycle with these `edges`, from and to where `request` wants them. Where that
/// leaves the direction open, it is random.
fn as_path(
    board: &Board,
    edges: &[[usize; 2]],
    request: &Request,
    random: &mut Random,
) -> Vec<Cell> {
    // A cycle has as many vertices as edges. One beyond the cells is the hub.
    let (mut bonds, hub) = (vec![Vec::new(); edges.len()], board.len());
    for &[a, b] in edges {
        bonds[a].push(b);
        bonds[b].push(a);
    }
    let anchor = request.start.or(request.end).map(Cell::index);
    let (mut behind, mut here) = match (bonds.get(hub), anchor) {
        (Some(_), Some(anchor)) => (hub, anchor),
        (Some(ends), None) => (hub, ends[random.below(2)]),
        (None, _) => (bonds[anchor.unwrap_or(0)][random.below(2)], anchor.unwrap_or(0)),
    };
    let mut path = Vec::with_capacity(board.len());
    for _ in 0..board.len() {
        path.push(Cell::new(here));
        (behind, here) = (here, bonds[here][0] ^ bonds[here][1] ^ behind);
    }
    if request.start.is_none() && request.end.is_some() {
        path.reverse();
    }
    path
}
