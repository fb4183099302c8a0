//! Chooses the order of the edges, on which the cost of a sweep depends exponentially.
//!
//! Simple scans across the board give first orders, which [annealing](super::annealing) improves.
//! That goes on for a small share of the time that the best order so far would take. The count
//! itself is the same in any order.
//!
//! A count needs only a [half](super::involution) of a symmetric network. So it gives a short trial
//! to a half under each involution, and to the whole, and goes on with the cheapest.

use std::f64::consts::TAU;

use super::annealing::{EdgeOrder, fraction};
use super::involution::Involution;
use super::network::{Network, NetworkEdge};
use super::plan::too_wide;
use crate::board::{Board, Cell};
use crate::graph::distances;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// A network of no more vertices is counted in the order of one scan.
const FEW_VERTICES: usize = 11;
/// A search for symmetries may make one choice for this much of a mean step's estimated cost.
const STEP_COST_PER_CHOICE: f64 = 5e3;
/// Where that allows fewer choices, the whole sweep is quicker than planning to halve it.
const FEWEST_CHOICES: usize = 20;
/// The half that wins the trials is then annealed for this many times the length of a trial.
const TRIALS_FOR_THE_WINNER: usize = 4;
/// How many scans compete to begin each round of annealing.
const SCANS: usize = 8;
/// The moves for each edge in the first round. Each later round has half as many again.
const FIRST_MOVES_PER_EDGE: usize = 100;
const MOST_MOVES: usize = 10_000_000;
/// Rounds begin at these temperatures in turn, in units of a mean step's cost. A cool round refines
/// its scan. A hot one forgets it, and so finds the narrow cuts that no drawing shows.
const TEMPERATURES: [f64; 2] = [5.0, 30.0];
/// A scan along an axis is tilted by this many turns, so that it takes each line's cells in order.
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
    let mut search = OrderSearch::new(board, network, budget)?;
    let most_cost = most_states.map_or(f64::INFINITY, |most: u64| OVERESTIMATE * most as f64);
    if search.best.cost() > MOST_GAIN * most_cost {
        return Err(too_wide());
    }
    search.improve(None, |cost| moves_worth_making(cost.min(most_cost)))?;
    if search.best.cost() > most_cost {
        return Err(too_wide());
    }
    Ok(whole_sweep(network, search.best.sequence()))
}

/// The edges that a count sweeps, in order.
pub(super) enum CountingOrder {
    Whole(Vec<NetworkEdge>),
    /// A half under the involution, and then the edges that it fixes.
    Half(Involution, Vec<NetworkEdge>),
}

/// A good order for a count. Every order gives the same count, so only its cost matters. A small
/// network takes the first scan, since its whole sweep is quicker than choosing.
pub(super) fn order_to_count(
    board: &Board,
    network: &Network,
    budget: &Budget,
) -> Result<CountingOrder, Stop> {
    if network.vertices <= FEW_VERTICES {
        let keys = distances_from_a_corner(board, &mut Random::new(0));
        return Ok(CountingOrder::Whole(whole_sweep(network, &scan_by(network, &keys))));
    }
    let mut search = OrderSearch::new(board, network, budget)?;
    let step_cost = search.best.cost() / network.edges.len() as f64;
    let involutions = match (step_cost / STEP_COST_PER_CHOICE) as usize {
        ..FEWEST_CHOICES => Vec::new(),
        choices => Involution::find(board, network, choices, budget),
    };
    if !involutions.is_empty() {
        for involution in involutions.iter().map(Some).chain([None]) {
            search.improve(involution, moves_of_a_trial)?;
        }
    }
    let Some(involution) = search.best.involution() else {
        search.improve(None, moves_worth_making)?;
        return Ok(CountingOrder::Whole(whole_sweep(network, search.best.sequence())));
    };
    search.improve(Some(involution), |cost| TRIALS_FOR_THE_WINNER * moves_of_a_trial(cost))?;
    let edges = half_sweep(network, involution, search.best.sequence());
    Ok(CountingOrder::Half(involution.clone(), edges))
}

/// The search for a cheap order of the edges between cells.
struct OrderSearch<'a> {
    board: &'a Board,
    network: &'a Network,
    budget: &'a Budget,
    random: Random,
    best: EdgeOrder<'a>,
}

impl<'a> OrderSearch<'a> {
    /// Begins with a scan of the whole network.
    fn new(board: &'a Board, network: &'a Network, budget: &'a Budget) -> Result<Self, Stop> {
        let mut random = Random::new(0);
        let best = best_scan(board, network, None, &mut random, budget)?.ok_or_else(too_wide)?;
        Ok(Self { board, network, budget, random, best })
    }

    /// Anneals new scans of a half under `involution`, or else of the whole. It stops when it has
    /// made the moves that `moves_for` allows for the cost of the best order.
    fn improve(
        &mut self,
        involution: Option<&'a Involution>,
        moves_for: impl Fn(f64) -> usize,
    ) -> Result<(), Stop> {
        let Self { board, network, budget, random, best } = self;
        let edges = involution.map_or(network.edges.len(), |involution| involution.pairs);
        let mut round_moves = FIRST_MOVES_PER_EDGE * edges;
        let mut moves_spent = 0;
        for temperature in TEMPERATURES.into_iter().cycle() {
            let moves_allowed = moves_for(best.cost());
            if moves_spent >= moves_allowed {
                break;
            }
            budget.report("ordering edges", moves_spent as u64, moves_allowed as u64);
            if let Some(mut order) = best_scan(board, network, involution, random, budget)? {
                order.anneal(round_moves.min(moves_allowed), temperature, random, budget)?;
                if order.cost() < best.cost() {
                    *best = order;
                }
            }
            moves_spent += round_moves;
            round_moves += round_moves / 2;
        }
        Ok(())
    }
}

/// How long to anneal before a sweep of this estimated `cost`. Measured on knights' boards, this is
/// about a tenth of the work on small ones.
fn moves_worth_making(cost: f64) -> usize {
    MOST_MOVES.min((cost.powf(2.0 / 3.0) / 20.0) as usize)
}

/// How long to anneal each half, and the whole, to see which is cheapest. The order of a half soon
/// settles: on the chessboard, fifty times as many moves gain under 3%.
fn moves_of_a_trial(cost: f64) -> usize {
    (MOST_MOVES / 32).min((cost.sqrt() / 12.0) as usize)
}

/// The cheapest of a few scans, each cut to a half if there is an `involution`. They go along
/// the drawing's axes, outward from a far corner of the graph, and in random directions. `None` if
/// all are far too wide.
fn best_scan<'a>(
    board: &Board,
    network: &'a Network,
    involution: Option<&'a Involution>,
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
        let mut sequence = scan_by(network, &cell_keys);
        if let Some(involution) = involution {
            sequence = involution.halve(&sequence);
        }
        if let Some(order) = EdgeOrder::new(network, involution, sequence)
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
fn whole_sweep(network: &Network, sequence: &[usize]) -> Vec<NetworkEdge> {
    let mut edges = with_spokes(network, sequence.iter().rev(), &network.spokes);
    edges.reverse();
    edges
}

/// The edges in a `sequence` of a half and then the fixed edges, each part with its spokes.
///
/// The states grow all through a half, so each spoke comes early, just after its cell's first edge.
/// Of two spokes that are each other's image, the half takes that of the cell with more edges in
/// it. A cell with few edges to come then has no spoke to come, and so is pruned tightly.
pub(super) fn half_sweep(
    network: &Network,
    involution: &Involution,
    sequence: &[usize],
) -> Vec<NetworkEdge> {
    let (half, fixed) = sequence.split_at(involution.pairs);
    let mut edges_in_half = vec![0; network.vertices];
    for cell in half.iter().flat_map(|&edge| network.edges[edge].vertices) {
        edges_in_half[cell] += 1;
    }
    let claim = |cell: usize| (edges_in_half[cell], cell);
    let against_image = |spoke: &NetworkEdge| {
        claim(spoke.vertices[0]).cmp(&claim(involution.vertices[spoke.vertices[0]]))
    };
    let spokes = network.spokes.iter();
    let mut edges =
        with_spokes(network, half, spokes.clone().filter(|spoke| against_image(spoke).is_gt()));
    edges.extend(spokes.filter(|spoke| against_image(spoke).is_eq()));
    edges.extend(fixed.iter().map(|&edge| network.edges[edge]));
    edges
}

/// The edges in this `sequence`, with each of the `spokes` just after its cell's first edge, or at
/// the end if the sequence has none.
fn with_spokes<'a>(
    network: &Network,
    sequence: impl IntoIterator<Item = &'a usize>,
    spokes: impl IntoIterator<Item = &'a NetworkEdge>,
) -> Vec<NetworkEdge> {
    let mut unplaced_spokes = vec![None; network.vertices];
    for &spoke in spokes {
        unplaced_spokes[spoke.vertices[0]] = Some(spoke);
    }
    let mut edges = Vec::with_capacity(network.edges.len() + network.spokes.len());
    for edge in sequence.into_iter().map(|&edge| network.edges[edge]) {
        edges.push(edge);
        edges.extend(edge.vertices.iter().filter_map(|&cell| unplaced_spokes[cell].take()));
    }
    edges.extend(unplaced_spokes.into_iter().flatten());
    edges
}
