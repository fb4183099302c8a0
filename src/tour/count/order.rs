//! Chooses the order of the edges, on which the cost of a sweep depends exponentially.
//!
//! Simple scans across the board give first orders, which [annealing](super::annealing) improves.
//! That goes on for a small share of the time that the best order so far would take. The count
//! itself is the same in any order.

use std::f64::consts::TAU;

use super::annealing::{EdgeOrder, fraction};
use super::network::{Network, NetworkEdge};
use super::plan::too_wide;
use crate::board::{Board, Cell};
use crate::graph::distances;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// A network of no more vertices is counted in the order of one scan.
const FEW_VERTICES: usize = 11;
/// How many scans compete to begin each round of annealing.
const SCANS: usize = 8;
/// The moves for each edge in the first round. Each later round has half as many again.
const FIRST_MOVES_PER_EDGE: usize = 100;
const MOST_MOVES: usize = 10_000_000;
/// Rounds begin at these temperatures in turn, in units of a mean step's cost. A cool round refines
/// its scan. A hot one forgets it, and so finds the narrow cuts that no drawing shows.
const TEMPERATURES: [f64; 2] = [5.0, 30.0];
/// A scan along an axis is tilted by so many turns, so that it takes each line's cells in order.
const TILT: f64 = 1e-9;
/// In an edge's place in a scan, its earlier cell counts this many times as much as its later one.
const EARLIER_CELL_WEIGHT: f64 = 1.5;
/// What a second distance counts for, when it only has to break the ties of a first.
const TIE_BREAK_WEIGHT: f64 = 0.01;

/// The estimate of a sweep's states may be this many times too high.
const OVERESTIMATE: f64 = 1000.0;

/// Annealing seldom lowers an estimate by a greater factor than this.
const MOST_GAIN: f64 = 1e9;

/// All the network's edges, spokes too, in a good order. With `most_states`, it takes no longer
/// than a sweep of so many would, and gives up if the order looks like taking far more.
pub(super) fn order_edges(
    board: &Board,
    network: &Network,
    most_states: Option<u64>,
    budget: &Budget,
) -> Result<Vec<NetworkEdge>, Stop> {
    let mut random = Random::new(0);
    let mut best = best_scan(board, network, &mut random, budget)?.ok_or_else(too_wide)?;
    let most_states = most_states.map_or(f64::INFINITY, |most: u64| most as f64);
    if best.cost() > MOST_GAIN * OVERESTIMATE * most_states {
        return Err(too_wide());
    }
    let mut round_moves = FIRST_MOVES_PER_EDGE * network.edges.len();
    let mut moves_spent = 0;
    for temperature in TEMPERATURES.into_iter().cycle() {
        let moves_allowed = moves_worth_making(best.cost().min(OVERESTIMATE * most_states));
        if moves_spent >= moves_allowed {
            break;
        }
        budget.report("ordering edges", moves_spent as u64, moves_allowed as u64);
        if let Some(mut order) = best_scan(board, network, &mut random, budget)? {
            order.anneal(round_moves.min(moves_allowed), temperature, &mut random, budget)?;
            if order.cost() < best.cost() {
                best = order;
            }
        }
        moves_spent += round_moves;
        round_moves += round_moves / 2;
    }
    if best.cost() > OVERESTIMATE * most_states {
        return Err(too_wide());
    }
    Ok(with_spokes(network, best.sequence()))
}

/// The same for a count, which any order gives alike. A small network takes the first scan, since
/// its whole sweep is quicker than choosing.
pub(super) fn order_to_count(
    board: &Board,
    network: &Network,
    budget: &Budget,
) -> Result<Vec<NetworkEdge>, Stop> {
    if network.vertices > FEW_VERTICES {
        return order_edges(board, network, None, budget);
    }
    let keys = distances_from_a_corner(board, &mut Random::new(0));
    Ok(with_spokes(network, &scan_by(network, &keys)))
}

/// How long to anneal before a sweep of this estimated `cost`. Measured on knights' boards, this is
/// about a tenth of the work on small ones.
fn moves_worth_making(cost: f64) -> usize {
    MOST_MOVES.min((cost.powf(2.0 / 3.0) / 20.0) as usize)
}

/// The cheapest of a few scans: along the drawing's axes, outward from a far corner of the graph,
/// and in random directions. `None` if all are far too wide.
fn best_scan<'a>(
    board: &Board,
    network: &'a Network,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<EdgeOrder<'a>>, Stop> {
    let mut best: Option<EdgeOrder> = None;
    for scan in 0..SCANS {
        budget.check()?;
        let cell_keys = match scan {
            0 => projections(board, TILT),
            1 => projections(board, 0.25 + TILT),
            2 | 3 => distances_from_a_corner(board, random),
            _ => projections(board, fraction(random)),
        };
        if let Some(order) = EdgeOrder::new(network, scan_by(network, &cell_keys))
            && best.as_ref().is_none_or(|best| order.cost() < best.cost())
        {
            best = Some(order);
        }
    }
    Ok(best)
}

/// The indexes of the edges, in the order of their cells' keys.
fn scan_by(network: &Network, cell_keys: &[f64]) -> Vec<usize> {
    let edge_key = |&edge: &usize| {
        let [a, b] = network.edges[edge].vertices.map(|cell| cell_keys[cell]);
        EARLIER_CELL_WEIGHT * a.min(b) + a.max(b)
    };
    let mut sequence: Vec<usize> = (0..network.edges.len()).collect();
    sequence.sort_by(|a, b| edge_key(a).total_cmp(&edge_key(b)));
    sequence
}

/// By cell: how far along it is drawn in a direction, which is given in `turns`.
fn projections(board: &Board, turns: f64) -> Vec<f64> {
    let (sin, cos) = (turns * TAU).sin_cos();
    board
        .cells()
        .map(|cell| board.place_in_space(cell))
        .map(|[x, y, _]| x * cos + y * sin)
        .collect()
}

/// By cell: its distance from a *corner*, which is a cell farthest from a random one. The distance
/// from that random cell breaks ties.
fn distances_from_a_corner(board: &Board, random: &mut Random) -> Vec<f64> {
    let from_random = distances(board.adjacency(), [Cell::new(random.below(board.len()))]);
    let corner = board.cells().max_by_key(|cell| from_random[cell.index()]).unwrap_or_default();
    let both = distances(board.adjacency(), [corner]).into_iter().zip(from_random);
    both.map(|(main, tie)| f64::from(main) + TIE_BREAK_WEIGHT * f64::from(tie)).collect()
}

/// The edges in this sequence, with each cell's spoke just before its last edge. From there on, the
/// cell's degree is pruned as tightly as if it had no spoke.
fn with_spokes(network: &Network, sequence: &[usize]) -> Vec<NetworkEdge> {
    let mut unplaced_spokes = vec![None; network.vertices];
    for &spoke in &network.spokes {
        unplaced_spokes[spoke.vertices[0]] = Some(spoke);
    }
    let mut backwards = Vec::new();
    for edge in sequence.iter().rev().map(|&edge| network.edges[edge]) {
        backwards.push(edge);
        backwards.extend(edge.vertices.iter().filter_map(|&cell| unplaced_spokes[cell].take()));
    }
    backwards.into_iter().rev().collect()
}
