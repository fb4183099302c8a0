//! Estimates what an order of the edges would cost to sweep, and lowers that by simulated
//! annealing.
//!
//! Each vertex on the frontier has a *weight*, which says how many ways its degree can stand. The
//! states after one step are estimated as the product of the weights, and an order costs the sum of
//! that over its steps. A move of the annealing carries one edge a little way along the order.

use super::network::{EdgeCount, Network, NetworkEdge, incident_edges};
use super::plan::SLOTS;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// The most places that one move carries an edge.
const LONGEST_MOVE: usize = 48;
/// What the chance of degree zero, one and two adds to a vertex's weight. Vertices of degree one
/// are also paired, so they count for more.
const WEIGHT_BY_DEGREE: [f64; 3] = [1.0, 2.5, 1.0];
/// A frontier wider than this is more than annealing could mend.
const HOPELESS_WIDTH: usize = 2 * SLOTS;
/// The budget is checked, and the total cost summed afresh, once in this many moves.
const MOVES_PER_CHECK: usize = 4096;

/// An order of the edges between cells, with its estimates, which are kept up to date as edges
/// move.
pub(super) struct EdgeOrder<'a> {
    edges: &'a [NetworkEdge],
    /// By vertex: the indexes of its edges, and their number.
    incident: Vec<Vec<usize>>,
    edge_counts: Vec<EdgeCount>,
    /// The indexes of the edges, in order.
    sequence: Vec<usize>,
    /// By edge: its place in the sequence.
    places: Vec<usize>,
    /// By place: the estimated states after that step.
    step_costs: Vec<f64>,
    cost: f64,
}

/// A move of the edge at place `low` to `high`, or of that at `high` to `low`.
#[derive(Clone, Copy)]
struct EdgeShift {
    low: usize,
    high: usize,
    is_to_later: bool,
}

impl<'a> EdgeOrder<'a> {
    /// Estimates a sequence, unless its frontier is hopelessly wide.
    pub(super) fn new(network: &'a Network, sequence: Vec<usize>) -> Option<Self> {
        let edges = &network.edges;
        let edge_counts = EdgeCount::by_vertex(network.vertices, edges);
        let mut decided = vec![EdgeCount::ZERO; network.vertices];
        let mut places = vec![0; edges.len()];
        let mut step_costs = Vec::with_capacity(edges.len());
        let mut states = 1.0;
        let mut width = 0;
        for (place, &edge) in sequence.iter().enumerate() {
            for vertex in edges[edge].vertices {
                let (before, all) = (decided[vertex], edge_counts[vertex]);
                let after = before.with(&edges[edge]);
                decided[vertex] = after;
                states = states / weight(before, all) * weight(after, all);
                width += usize::from(before == EdgeCount::ZERO);
                width -= usize::from(after == all);
            }
            if width > HOPELESS_WIDTH {
                return None;
            }
            places[edge] = place;
            step_costs.push(states);
        }
        let incident = incident_edges(network.vertices, edges);
        let cost = step_costs.iter().sum();
        Some(Self { edges, incident, edge_counts, sequence, places, step_costs, cost })
    }

    /// The estimated states of all steps together.
    pub(super) fn cost(&self) -> f64 {
        self.cost
    }

    /// The indexes of the edges, in order.
    pub(super) fn sequence(&self) -> &[usize] {
        &self.sequence
    }

    /// Tries so many random `moves`, and accepts fewer and fewer of those that add to the cost. The
    /// temperature is in units of a mean step's cost.
    pub(super) fn anneal(
        &mut self,
        moves: usize,
        first_temperature: f64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let len = self.sequence.len();
        if len < 2 {
            return Ok(());
        }
        let mut new_costs = Vec::new();
        for done in 0..moves {
            if done.is_multiple_of(MOVES_PER_CHECK) {
                budget.check()?;
                // Costs span many powers of ten, so a running sum drifts.
                self.cost = self.step_costs.iter().sum();
            }
            let low = random.below(len - 1);
            let high = low + 1 + random.below(LONGEST_MOVE.min(len - 1 - low));
            let shift = EdgeShift { low, high, is_to_later: random.below(2) == 0 };
            self.costs_after(shift, &mut new_costs);
            let rise =
                new_costs.iter().sum::<f64>() - self.step_costs[low..high].iter().sum::<f64>();
            let cooling = (1.0 - done as f64 / moves as f64).powi(2);
            let temperature = first_temperature * cooling * self.cost / len as f64;
            // Metropolis's rule: a rise is accepted with probability exp(−rise / temperature).
            if rise <= 0.0 || rise < -temperature * fraction(random).ln() {
                self.step_costs[low..high].copy_from_slice(&new_costs);
                self.cost += rise;
                self.reorder(shift);
            }
        }
        Ok(())
    }

    fn reorder(&mut self, EdgeShift { low, high, is_to_later }: EdgeShift) {
        if is_to_later {
            self.sequence[low..=high].rotate_left(1);
        } else {
            self.sequence[low..=high].rotate_right(1);
        }
        for place in low..=high {
            self.places[self.sequence[place]] = place;
        }
    }

    /// Sets `costs` to what steps `low..high` would cost after `shift`.
    ///
    /// Each such step has decided the same edges as some old step, but for the one that moves. So
    /// its cost is that step's, scaled by the change in the weights of that edge's two vertices.
    fn costs_after(&self, shift: EdgeShift, costs: &mut Vec<f64>) {
        let EdgeShift { low, high, is_to_later } = shift;
        let moved = &self.edges[self.sequence[if is_to_later { low } else { high }]];
        // For each of its vertices: the other edges that are decided so far.
        let mut others = moved.vertices.map(|vertex| {
            let earlier = self.incident[vertex].iter().filter(|&&edge| self.places[edge] < low);
            earlier.fold(EdgeCount::ZERO, |count, &edge| count.with(&self.edges[edge]))
        });
        let weight_of_both = |decided: [EdgeCount; 2]| {
            weight(decided[0], self.edge_counts[moved.vertices[0]])
                * weight(decided[1], self.edge_counts[moved.vertices[1]])
        };
        let scale_for = |others: [EdgeCount; 2]| {
            let with = weight_of_both(others.map(|count| count.with(moved)));
            let without = weight_of_both(others);
            if is_to_later { without / with } else { with / without }
        };
        let mut scale = scale_for(others);
        costs.clear();
        if !is_to_later {
            let cost_before = low.checked_sub(1).map_or(1.0, |before| self.step_costs[before]);
            costs.push(scale * cost_before);
        }
        let old_steps = if is_to_later { low + 1..high + 1 } else { low..high - 1 };
        for place in old_steps {
            let passed = &self.edges[self.sequence[place]];
            for side in (0..2).filter(|&side| passed.vertices.contains(&moved.vertices[side])) {
                others[side] = others[side].with(passed);
                scale = scale_for(others);
            }
            costs.push(scale * self.step_costs[place]);
        }
    }
}

/// By how much a vertex multiplies the states, when some of `all` its edges are `decided`.
fn weight(decided: EdgeCount, all: EdgeCount) -> f64 {
    let ahead = all.minus(decided);
    if decided == EdgeCount::ZERO || ahead == EdgeCount::ZERO {
        return 1.0;
    }
    let is_possible =
        |degree: u32| decided.allows_degree(degree) && ahead.allows_degree(2 - degree);
    let possible = (0..).zip(WEIGHT_BY_DEGREE).filter(|&(degree, _)| is_possible(degree));
    possible.map(|(_, weight)| weight).sum::<f64>().max(1.0)
}

/// A uniform number from 0 up to 1.
pub(super) fn fraction(random: &mut Random) -> f64 {
    const BITS: u32 = f64::MANTISSA_DIGITS;
    (random.next_u64() >> (u64::BITS - BITS)) as f64 / (1_u64 << BITS) as f64
}
