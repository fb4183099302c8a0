//! Counting tours exactly, on any board, by dynamic programming over a frontier.
//!
//! The edges are decided one at a time. All that the rest of the board needs to know of the edges
//! taken so far is the degree of each cell on the frontier, and which of the open ends are joined
//! by a path. Choices that agree in that are one state, with a count. So the cost grows with the
//! board's width, not with the number of its tours.

mod network;
mod order;
mod pairing;
mod plan;
mod states;
mod sweep;

use network::Network;
use num_bigint::BigUint;

use crate::board::{Board, Cell};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::tour::Request;

/// A number of tours. Counts outgrow every integer type, so they are decimal strings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number when a tour and its reverse are two, if both meet the request.
    pub directed: String,
    /// The number when a tour and its reverse are one.
    pub undirected: String,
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
    let reversible = board.len() > 1 && ends.len() < if request.closed { 2 } else { 1 };
    let count = undirected(board, &ends, request.closed, &limits.start()).map(|count| Count {
        undirected: count.to_string(),
        directed: (count << u8::from(reversible)).to_string(),
    });
    count.into()
}

fn undirected(
    board: &Board,
    ends: &[Cell],
    closed: bool,
    budget: &Budget,
) -> Result<BigUint, Stop> {
    /// What the network, its orders and its plan take for each cell and each edge.
    const BYTES: u64 = 256;
    let size = board.len() as u64 + board.most_edges();
    if size > 1_000_000 {
        return Err(Stop::Method("tours are counted on boards of up to a million cells and edges"));
    }
    budget.fit(BYTES * size)?;
    let network = match *ends {
        _ if board.len() == 1 => return Ok(u8::from(!closed).into()),
        [start, end] if start == end => None,
        [start, end] if closed && (board.len() < 3 || !board.is_edge(start, end)) => None,
        [] | [_] if closed => Network::closed(board),
        _ => Network::open(board, ends),
    };
    match network.filter(|_| is_balanced(board, closed)) {
        None => Ok(BigUint::ZERO),
        Some(network) => {
            let edges = order::order(board, &network, budget)?;
            sweep::sweep(&plan::plan(network.cells, &edges)?, budget)
        }
    }
}

/// Whether the board is in one part and, if moves alternate colours, has fitting numbers of them.
/// A sweep would find the same zero, but only on a board narrow enough to sweep.
fn is_balanced(board: &Board, closed: bool) -> bool {
    let excess =
        |colour: fixedbitset::FixedBitSet| (2 * colour.count_ones(..)).abs_diff(board.len());
    board.parts().len() == 1 && board.colouring().map_or(0, excess) <= usize::from(!closed)
}
