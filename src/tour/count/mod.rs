//! Counting tours exactly, on any board, by dynamic programming over a frontier.
//!
//! The edges are decided one at a time: a tour takes each or skips it. The *frontier* is the cells
//! that have some edges decided and some still to come. All that the rest of the board needs to
//! know of the edges taken so far is the degree of each cell on the frontier, and which cells of
//! degree one are the two ends of one path. Choices that agree in that are one *state*, with a
//! count. So the cost grows with the board's width, not with the number of its tours.
//!
//! A symmetric board is swept only half way, and that half is joined with its image.

// A count goes through these stages:
//
// 1. `network` turns the request into a simplified graph whose Hamiltonian cycles are wanted;
// 2. `order` chooses the order of its edges, with the help of `annealing`. If the network has an
//    `involution`, it may choose only half of them;
// 3. `plan` works out what each edge does to the degrees on the frontier;
// 4. `sweep` carries the states through those steps. `states` stores them, `writer` adds them up,
//    and `pairing` follows the ends of the paths;
// 5. `join` puts a half together with its image.
//
// To get tours out of it, `history` keeps every step of a whole sweep, and `drawing` walks back
// through them. `numbered` lists or draws the tours of any count.

mod annealing;
pub(super) mod drawing;
mod history;
mod involution;
mod join;
mod network;
pub(super) mod numbered;
mod order;
mod pairing;
mod plan;
mod states;
mod sweep;
mod writer;

pub(super) use history::SweepHistory;
pub(super) use network::{Network, NetworkEdge};
use num_bigint::BigUint;
use order::CountingOrder;

use super::request::Request;
use crate::board::{Board, Cell};
use crate::graph::{Parts, never_stop};
use crate::host::{Budget, Limits};
use crate::outcome::{MethodLimit, Outcome, Stop};

/// The most cells and edges together.
const LARGEST_BOARD: u64 = 1_000_000;
/// What the network, its orders and its plan take for each cell and each edge.
const BYTES_PER_CELL_OR_EDGE: u64 = 256;

/// A number of tours. Counts outgrow every integer type, so they are decimal strings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number when a tour and its reverse are two, if both meet the request.
    pub directed: String,
    /// The number when a tour and its reverse are one.
    pub undirected: String,
}

impl Count {
    /// The count of this many `undirected` tours, of which each may meet the request `both_ways`.
    pub(super) fn new(undirected: BigUint, both_ways: bool) -> Self {
        Self {
            undirected: undirected.to_string(),
            directed: (undirected << u8::from(both_ways)).to_string(),
        }
    }

    /// The same tours, if the reverse of each is among them and was counted as another.
    pub(super) fn with_reverses_as_one(self) -> Self {
        Self::new(self.directed.parse::<BigUint>().expect("a count is a number") >> 1, true)
    }
}

/// Counts the tours that meet `request`, whose rule and seed play no part. Open tours include the
/// closed ones. Closed tours count as cycles: where one begins makes no difference. A count of zero
/// is found, not impossible.
///
/// ```
/// use movegraph::{Board, Limits, count, tour};
///
/// let request = tour::Request::default().closed(true);
/// let board = Board::rectangle(6, 6, "knight")?;
/// let count = count::tours(&board, &request, &Limits::default()).found().unwrap();
/// assert_eq!((count.undirected.as_str(), count.directed.as_str()), ("9862", "19724"));
/// # Ok::<(), movegraph::Error>(())
/// ```
///
/// # Panics
///
/// If the request names a cell of another board.
pub fn tours(board: &Board, request: &Request, limits: &Limits) -> Outcome<Count> {
    let ends: Vec<Cell> = request.start.into_iter().chain(request.end).collect();
    assert!(ends.iter().all(|end| end.index() < board.len()), "a cell is not on the board");
    let count = count_undirected(board, &ends, request.closed, &limits.start());
    count.map(|count| Count::new(count, request.is_met_both_ways(board))).into()
}

fn count_undirected(
    board: &Board,
    ends: &[Cell],
    closed: bool,
    budget: &Budget,
) -> Result<BigUint, Stop> {
    if board.len() == 1 {
        return Ok(u8::from(!closed).into());
    }
    let network = network_for(board, ends, closed, budget)?;
    match network.and_then(|network| network.with_ends_by_colour(board)) {
        Some(network) => count_cycles(board, &network, budget),
        None => Ok(BigUint::ZERO),
    }
}

/// The number of cycles of a `network` whose vertices are the cells of `board`, and perhaps a hub.
pub(super) fn count_cycles(
    board: &Board,
    network: &Network,
    budget: &Budget,
) -> Result<BigUint, Stop> {
    match order::order_to_count(board, network, budget)? {
        CountingOrder::Whole(edges) => {
            sweep::count_cycles(&plan::plan_steps(network, &edges)?, network.is_odd, budget)
        }
        CountingOrder::Half(involution, edges) => {
            join::count_cycles(network, &involution, &edges, budget)
        }
    }
}

/// Checks that the tours of `board` can be counted at all.
pub(super) fn check_size(board: &Board, budget: &Budget) -> Result<(), Stop> {
    let size = board.len() as u64 + board.most_edges();
    if size > LARGEST_BOARD {
        return Err(Stop::Method(MethodLimit::CountSize { most: LARGEST_BOARD }));
    }
    budget.fit(BYTES_PER_CELL_OR_EDGE * size)
}

/// The network for the tours of a board of several cells, unless there plainly are none.
fn network_for(
    board: &Board,
    ends: &[Cell],
    closed: bool,
    budget: &Budget,
) -> Result<Option<Network>, Stop> {
    check_size(board, budget)?;
    let network = match *ends {
        [start, end] if start == end => None,
        [start, end] if closed && !board.closes(start, end) => None,
        [] | [_] if closed => Network::closed(board),
        // A cycle through the edge between two cells is a path from one of them to the other.
        _ => Network::open(board, ends),
    };
    Ok(network.filter(|_| is_connected_and_balanced(board, closed)))
}

/// Whether the board is in one part and, if moves alternate colours, has fitting numbers of them.
/// A sweep would find the same zero, but only on a board narrow enough to sweep.
fn is_connected_and_balanced(board: &Board, closed: bool) -> bool {
    let Ok(parts) = Parts::new(board.adjacency(), &[], never_stop);
    let [light, dark] = parts.colour_counts();
    let most_excess = if closed { 0 } else { 1 };
    parts.firsts.len() == 1 && (!parts.is_bipartite || light.abs_diff(dark) <= most_excess)
}
