//! Chooses the order of the edges, on which the cost of a sweep depends exponentially.
//!
//! The states at one step are estimated as a product over the frontier, and an order costs the sum
//! over its steps. Plain sweeps across the board give first orders, which annealing improves. It
//! goes on for a small share of the time that the best order so far would take. The count itself
//! is the same in any order.

use std::f64::consts::TAU;

use super::network::{Edge, EdgeCount, Network, incidence};
use super::plan::{SLOTS, too_wide};
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// How many sweeps compete to begin each round of annealing.
const SWEEPS: usize = 8;
/// The moves for each edge in the first round. Each later round has half as many again.
const FIRST_ROUND: usize = 100;
const MOST_MOVES: usize = 10_000_000;
/// Rounds begin at these heats in turn, in units of a mean step's cost. A cool round polishes its
/// sweep. A hot one melts it, and so finds the cuts that no drawing shows.
const HEATS: [f64; 2] = [5.0, 30.0];
/// The most places that one move carries an edge.
const REACH: usize = 48;
/// What a cell of degree zero, one and two adds to its weight. Ends are also paired, so they count
/// for more.
const SHARES: [f64; 3] = [1.0, 2.5, 1.0];

/// All the network's edges, in a good order.
pub(super) fn order(board: &Board, network: &Network, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let mut random = Random::new(0);
    let mut best = best_sweep(board, network, &mut random, budget)?.ok_or_else(too_wide)?;
    let (mut moves, mut spent) = (FIRST_ROUND * network.edges.len(), 0);
    for heat in HEATS.into_iter().cycle() {
        // Measured on knights' boards, this is about a tenth of the work on small ones.
        let allowance = MOST_MOVES.min((best.total.powf(2.0 / 3.0) / 20.0) as usize);
        if spent >= allowance {
            break;
        }
        budget.report("ordering edges", spent as u64, allowance as u64);
        if let Some(mut order) = best_sweep(board, network, &mut random, budget)? {
            order.anneal(moves.min(allowance), heat, &mut random, budget)?;
            best = if order.total < best.total { order } else { best };
        }
        spent += moves;
        moves += moves / 2;
    }
    Ok(with_spokes(network, &best.sequence))
}

/// The cheapest of a few sweeps: along the drawing's axes, in random directions, and outward from
/// a far corner of the graph. `None` if all are far too wide.
fn best_sweep<'a>(
    board: &Board,
    network: &'a Network,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<EdgeOrder<'a>>, Stop> {
    let mut best: Option<EdgeOrder> = None;
    for sweep in 0..SWEEPS {
        budget.check()?;
        let keys = match sweep {
            0 => heights(board, 1e-9),
            1 => heights(board, 0.25 + 1e-9),
            2 | 3 => depths(board, random),
            _ => heights(board, fraction(random)),
        };
        let key = |&edge: &usize| {
            let [a, b] = network.edges[edge].cells.map(|cell| keys[cell]);
            1.5 * a.min(b) + a.max(b)
        };
        let mut sequence: Vec<usize> = (0..network.edges.len()).collect();
        sequence.sort_by(|a, b| key(a).total_cmp(&key(b)));
        if let Some(order) = EdgeOrder::new(network, sequence)
            && best.as_ref().is_none_or(|best| order.total < best.total)
        {
            best = Some(order);
        }
    }
    Ok(best)
}

/// For each cell, how far it is drawn in a direction, which is given in turns.
fn heights(board: &Board, direction: f64) -> Vec<f64> {
    let (sin, cos) = (direction * TAU).sin_cos();
    board.cells().map(|cell| board.centre(cell)).map(|[x, y]| x * cos + y * sin).collect()
}

/// For each cell, its distance from a cell that is farthest from a random one. The cells of each
/// layer follow the order of a second such sweep.
fn depths(board: &Board, random: &mut Random) -> Vec<f64> {
    let from = |cell| crate::graph::distances(board.adjacency(), [cell]);
    let across = from(Cell::new(random.below(board.len())));
    let corner = board.cells().max_by_key(|cell| across[cell.index()]).unwrap_or_default();
    from(corner).iter().zip(across).map(|(&a, b)| f64::from(a) + 0.01 * f64::from(b)).collect()
}

fn fraction(random: &mut Random) -> f64 {
    (random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// By how much a cell multiplies the states, when `done` of `all` its edges are decided.
fn weight(done: EdgeCount, all: EdgeCount) -> f64 {
    let ahead = all.less(done);
    if done == EdgeCount::default() || ahead == EdgeCount::default() {
        return 1.0;
    }
    let possible = (0..).zip(SHARES).filter(|&(d, _)| done.allows(d) && ahead.allows(2 - d));
    possible.map(|(_, share)| share).sum::<f64>().max(1.0)
}

/// An order with its estimates, kept up to date as edges move.
struct EdgeOrder<'a> {
    edges: &'a [Edge],
    incident: Vec<Vec<usize>>,
    all: Vec<EdgeCount>,
    sequence: Vec<usize>,
    /// For each edge, its place in the sequence.
    places: Vec<usize>,
    /// The estimated states after each step.
    costs: Vec<f64>,
    total: f64,
}

impl<'a> EdgeOrder<'a> {
    /// Estimates a sequence, unless its frontier is wider than annealing could mend.
    fn new(network: &'a Network, sequence: Vec<usize>) -> Option<Self> {
        let Network { cells, ref edges, .. } = *network;
        let (all, mut done) = (EdgeCount::of(cells, edges), vec![EdgeCount::default(); cells]);
        let (mut places, mut costs) = (vec![0; edges.len()], Vec::with_capacity(edges.len()));
        let (mut states, mut frontier) = (1.0, 0);
        for (place, &edge) in sequence.iter().enumerate() {
            for cell in edges[edge].cells {
                frontier += usize::from(done[cell] == EdgeCount::default());
                states /= weight(done[cell], all[cell]);
                done[cell] = done[cell].with(&edges[edge]);
                states *= weight(done[cell], all[cell]);
                frontier -= usize::from(done[cell] == all[cell]);
            }
            if frontier > 2 * SLOTS {
                return None;
            }
            places[edge] = place;
            costs.push(states);
        }
        let (incident, total) = (incidence(cells, edges), costs.iter().sum());
        Some(Self { edges, incident, all, sequence, places, costs, total })
    }

    /// Moves single edges, and accepts fewer and fewer of the moves that make things worse.
    fn anneal(
        &mut self,
        moves: usize,
        heat: f64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (len, mut trial) = (self.sequence.len(), Vec::new());
        for turn in (0..moves).take_while(|_| len > 1) {
            if turn % 4096 == 0 {
                budget.check()?;
                // Costs span many powers of ten, so a running sum drifts.
                self.total = self.costs.iter().sum();
            }
            let low = random.below(len - 1);
            let high = low + 1 + random.below(REACH.min(len - 1 - low));
            let later = random.below(2) == 0;
            self.try_move(low, high, later, &mut trial);
            let rise = trial.iter().sum::<f64>() - self.costs[low..high].iter().sum::<f64>();
            let cooled = heat * (1.0 - turn as f64 / moves as f64).powi(2);
            if rise <= 0.0 || rise < -cooled * self.total / len as f64 * fraction(random).ln() {
                self.costs[low..high].copy_from_slice(&trial);
                self.total += rise;
                let moved = &mut self.sequence[low..=high];
                if later {
                    moved.rotate_left(1)
                } else {
                    moved.rotate_right(1)
                }
                (low..=high).for_each(|place| self.places[self.sequence[place]] = place);
            }
        }
        Ok(())
    }

    /// The costs of steps `low..high` if the edge at `low` moved `later` to `high`, or else the
    /// other way. Each such step has decided the same edges as an old one, but for the one that
    /// moves, so only that edge's two cells change their weights.
    fn try_move(&self, low: usize, high: usize, later: bool, trial: &mut Vec<f64>) {
        let moved = self.sequence[if later { low } else { high }];
        let edge = &self.edges[moved];
        let mut others = edge.cells.map(|cell| {
            let earlier = self.incident[cell].iter().filter(|&&other| self.places[other] < low);
            earlier.fold(EdgeCount::default(), |done, &other| done.with(&self.edges[other]))
        });
        let factor = |others: [EdgeCount; 2]| {
            let weights = |done: [EdgeCount; 2]| {
                weight(done[0], self.all[edge.cells[0]]) * weight(done[1], self.all[edge.cells[1]])
            };
            let (with, without) = (weights(others.map(|done| done.with(edge))), weights(others));
            if later { without / with } else { with / without }
        };
        let mut scale = factor(others);
        trial.clear();
        if !later {
            trial.push(scale * low.checked_sub(1).map_or(1.0, |before| self.costs[before]));
        }
        for place in if later { low + 1..high + 1 } else { low..high - 1 } {
            let passed = &self.edges[self.sequence[place]];
            for side in (0..2).filter(|&side| passed.cells.contains(&edge.cells[side])) {
                others[side] = others[side].with(passed);
                scale = factor(others);
            }
            trial.push(scale * self.costs[place]);
        }
    }
}

/// The edges in this sequence, with each cell's spoke before its last edge. From there on, the
/// cell's degree is pruned as tightly as if it had no spoke.
fn with_spokes(network: &Network, sequence: &[usize]) -> Vec<Edge> {
    let mut spokes = vec![None; network.cells];
    network.spokes.iter().for_each(|spoke| spokes[spoke.cells[0]] = Some(*spoke));
    let mut backwards = Vec::new();
    for edge in sequence.iter().rev().map(|&edge| network.edges[edge]) {
        backwards.push(edge);
        backwards.extend(edge.cells.iter().filter_map(|&cell| spokes[cell].take()));
    }
    backwards.into_iter().rev().collect()
}
