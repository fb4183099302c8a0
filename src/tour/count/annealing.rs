//! Estimates what an order of the edges would cost to sweep, and lowers that by simulated
//! annealing.
//!
//! Each vertex on the frontier has a *weight*, which says how many ways its degree can stand. The
//! states after one step are estimated as the product of the weights, and an order costs the sum of
//! that over its steps. A move of the annealing carries one edge a little way along the order.
//!
//! An order may also be of just a [half](super::involution) of the edges and then the fixed ones.
//! It costs its steps and the join, and a second kind of move replaces an edge by its image.

use super::involution::Involution;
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
/// Annealing cannot narrow a frontier that is wider than this enough to sweep it.
const HOPELESS_WIDTH: usize = 2 * SLOTS;
/// The budget is checked, and the total cost summed afresh, once in this many moves.
const MOVES_PER_CHECK: usize = 4096;
/// On knights' boards, joining a half with its image takes as long as this many of its last step.
const JOIN_STEPS: f64 = 3.0;
/// In a half, one move in this many replaces an edge by its image.
const MOVES_PER_FLIP: usize = 8;
/// Only this many edges at the end of a half are replaced. The others lie far from their images.
const FLIPPED_EDGES: usize = 16;
/// The place of an edge that is not in the half.
const UNPLACED: usize = usize::MAX;

/// An order of the edges between cells, with its estimates, which are kept up to date as edges
/// move.
pub(super) struct EdgeOrder<'a> {
    edges: &'a [NetworkEdge],
    /// If it has only a half and the fixed edges: the involution that gives the rest.
    involution: Option<&'a Involution>,
    /// By vertex: the indexes of its edges, and their number.
    incident: Vec<Vec<usize>>,
    edge_counts: Vec<EdgeCount>,
    /// The indexes of the edges, in order.
    sequence: Vec<usize>,
    /// By edge: its place in the sequence, or [`UNPLACED`].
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
    pub(super) fn new(
        network: &'a Network,
        involution: Option<&'a Involution>,
        sequence: Vec<usize>,
    ) -> Option<Self> {
        let edges = &network.edges;
        let edge_counts = EdgeCount::by_vertex(network.vertices, edges);
        let mut decided = vec![EdgeCount::ZERO; network.vertices];
        let mut places = vec![UNPLACED; edges.len()];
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
        let mut order = Self {
            edges,
            involution,
            incident,
            edge_counts,
            sequence,
            places,
            step_costs,
            cost: 0.0,
        };
        order.cost = order.cost_from(0);
        Some(order)
    }

    pub(super) fn involution(&self) -> Option<&'a Involution> {
        self.involution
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
        let pairs = self.involution.map_or(len, |involution| involution.pairs);
        let mut new_costs = Vec::new();
        for done in 0..moves {
            if done.is_multiple_of(MOVES_PER_CHECK) {
                budget.check()?;
                // Costs span many powers of ten, so a running sum drifts.
                self.cost = self.cost_from(0);
            }
            let cooling = (1.0 - done as f64 / moves as f64).powi(2);
            let temperature = first_temperature * cooling * self.cost / len as f64;
            // Metropolis's rule: a rise is accepted with probability exp(−rise / temperature).
            let accepts = |rise: f64, random: &mut Random| {
                rise <= 0.0 || rise < -temperature * fraction(random).ln()
            };
            if let Some(involution) = self.involution
                && done.is_multiple_of(MOVES_PER_FLIP)
            {
                let place = pairs - 1 - random.below(FLIPPED_EDGES.min(pairs));
                if !accepts(self.flip(place, involution), random) {
                    self.flip(place, involution);
                }
                continue;
            }
            let low = random.below(len - 1);
            // No edge moves between the half and the fixed edges after it.
            let last = if low < pairs { pairs - 1 } else { len - 1 };
            if low == last {
                continue;
            }
            let high = low + 1 + random.below(LONGEST_MOVE.min(last - low));
            let shift = EdgeShift { low, high, is_to_later: random.below(2) == 0 };
            self.costs_after(shift, &mut new_costs);
            let rise =
                new_costs.iter().sum::<f64>() - self.step_costs[low..high].iter().sum::<f64>();
            if accepts(rise, random) {
                self.step_costs[low..high].copy_from_slice(&new_costs);
                self.cost += rise;
                self.reorder(shift);
            }
        }
        Ok(())
    }

    /// What the steps from `place` on cost, with the join if there is one.
    fn cost_from(&self, place: usize) -> f64 {
        let joined = self.involution.and(self.step_costs.last());
        self.step_costs[place..].iter().sum::<f64>() + joined.map_or(0.0, |last| JOIN_STEPS * last)
    }

    /// Replaces the edge at `place` by its image, and returns by how much that raises the cost.
    fn flip(&mut self, place: usize, involution: &Involution) -> f64 {
        let before = self.cost_from(place);
        self.places[self.sequence[place]] = UNPLACED;
        self.sequence[place] = involution.edges[self.sequence[place]];
        self.places[self.sequence[place]] = place;
        let mut states = self.states_before(place);
        for later in place..self.sequence.len() {
            let edge = &self.edges[self.sequence[later]];
            for vertex in edge.vertices {
                let (decided, all) = (self.decided_before(later, vertex), self.edge_counts[vertex]);
                states *= weight(decided.with(edge), all) / weight(decided, all);
            }
            self.step_costs[later] = states;
        }
        let rise = self.cost_from(place) - before;
        self.cost += rise;
        rise
    }

    fn states_before(&self, place: usize) -> f64 {
        place.checked_sub(1).map_or(1.0, |before| self.step_costs[before])
    }

    /// The edges of `vertex` that come before `place`.
    fn decided_before(&self, place: usize, vertex: usize) -> EdgeCount {
        let earlier = self.incident[vertex].iter().filter(|&&edge| self.places[edge] < place);
        earlier.fold(EdgeCount::ZERO, |count, &edge| count.with(&self.edges[edge]))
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
        let mut others = moved.vertices.map(|vertex| self.decided_before(low, vertex));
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
            costs.push(scale * self.states_before(low));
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
