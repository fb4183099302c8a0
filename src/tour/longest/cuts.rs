//! Constraints that every cycle keeps. There are too many to list, so each is added when a solution
//! of the [relaxation](super::relaxation) breaks it. A set's *border* is the edges that leave it.
//!
//! - **Edge cuts.** A cycle that uses an edge uses its ends: `x ≤ y`.
//! - **Subtour cuts.** A cycle through `v` inside a set and `w` outside it crosses the border twice:
//!   `x(border) ≥ 2 (y(v) + y(w) - 1)`. That becomes `x(border) ≥ 2 y(v)` if the cycle has to leave the
//!   set, because the stem does or because the set is too small for a cycle longer than the best.
//! - **Parity cuts** (blossom inequalities). A cycle crosses a border an even number of times. So for
//!   an odd number of its edges, `F`, it cannot use just those: `x(border \ F) - x(F) ≥ 1 - |F|`.
//!   On grids with holes, these often cut the nodes from hundreds to dozens.

use fixedbitset::FixedBitSet;

use super::linear::Constraint;
use super::region::Region;
use super::relaxation::Relaxation;
use crate::graph::{Adjacency, Graph, MinimumCuts, parts};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::search::strides::VertexId;

/// The capacity of an edge whose x is 1.
const FULL_CAPACITY: f64 = (1 << 24) as f64;
/// A cut is added only if the solution breaks it by so much.
const LEAST_VIOLATION: f64 = 0.01;

/// A solution of the relaxation.
pub(super) struct Solution<'a> {
    pub relaxation: &'a Relaxation,
    /// By variable.
    pub values: &'a [f64],
}

impl Solution<'_> {
    /// Some cuts that the solution breaks, and that every cycle longer than `best` keeps.
    pub(super) fn broken_cuts(
        &self,
        region: &Region,
        best: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<Constraint>, Stop> {
        let subtour_cuts = self.subtour_cuts(region, best, random, budget)?;
        let cuts = self.edge_cuts().chain(subtour_cuts).chain(self.parity_cuts());
        let is_broken = |Constraint { terms, range }: &Constraint| {
            let sum: f64 = terms.iter().map(|&(at, by)| f64::from(by) * self.values[at]).sum();
            sum < f64::from(range[0]) - LEAST_VIOLATION
        };
        Ok(cuts.filter(is_broken).collect())
    }

    fn y(&self, vertex: VertexId) -> f64 {
        self.values[vertex as usize]
    }

    fn edge_cuts(&self) -> impl Iterator<Item = Constraint> {
        self.relaxation.graph.vertices().flat_map(move |end| {
            let edges = self.relaxation.edges_at(end).map(|(_, edge)| edge);
            edges
                .filter(move |&edge| self.values[edge] > self.y(end))
                .map(move |edge| at_least(0, vec![(end as usize, 1), (edge, -1)]))
        })
    }

    /// Finds the sets as minimum cuts between each vertex and a root, with each x as a capacity.
    fn subtour_cuts(
        &self,
        region: &Region,
        best: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Vec<Constraint>, Stop> {
        let graph = &self.relaxation.graph;
        // A set's strongest cut is for its greatest y. So once a vertex has had its turn, in this
        // order, no later set needs to hold it, and it can be a sink.
        let mut order: Vec<VertexId> = graph.vertices().collect();
        random.shuffle(&mut order);
        order.sort_by(|&a, &b| self.y(b).total_cmp(&self.y(a)));
        let root = region.stem.first().copied().unwrap_or(order[0]);

        let capacity = |value: f64| (value * FULL_CAPACITY) as u32;
        let arcs = graph.vertices().flat_map(|vertex| self.relaxation.edges_at(vertex));
        let capacities = arcs.map(|(_, edge)| capacity(self.values[edge])).collect();
        let mut minimum_cuts = MinimumCuts::new(graph, capacities, root);
        let (mut cuts, mut is_cut_off) = (Vec::new(), FixedBitSet::with_capacity(graph.len()));
        for vertex in order {
            if vertex == root || is_cut_off[vertex as usize] {
                continue;
            }
            budget.check()?;
            let limit = capacity(2.0 * self.y(vertex) - LEAST_VIOLATION);
            let Some(side) = minimum_cuts.cut_below(vertex, limit) else { continue };
            let mut set = FixedBitSet::with_capacity(graph.len());
            set.extend(side.iter().map(|&member| member as usize));
            is_cut_off.union_with(&set);
            cuts.push(if !region.stem.is_empty() || side.len() <= best {
                self.subtour_cut(&set, vertex, None)
            } else {
                // The cycle need not leave this side, but it may have to leave the other.
                set.toggle_range(..);
                self.subtour_cut(&set, root, (set.count_ones(..) > best).then_some(vertex))
            });
        }
        Ok(cuts)
    }

    /// The cut for a `set`, a vertex `inside` it, and one `outside` unless the cycle has to leave.
    ///
    /// By the degrees, `x(border) = 2 y(set) - 2 x(edges within the set)`. The cut is written with
    /// whichever side of that has fewer terms.
    fn subtour_cut(
        &self,
        set: &FixedBitSet,
        inside: VertexId,
        outside: Option<VertexId>,
    ) -> Constraint {
        let (mut by_border, mut by_interior) = (vec![(inside as usize, -2)], Vec::new());
        for member in set.ones() {
            by_interior.extend((member != inside as usize).then_some((member, 2)));
            for (next, edge) in self.relaxation.edges_at(member as VertexId) {
                if !set[next as usize] {
                    by_border.push((edge, 1));
                } else if member < next as usize {
                    by_interior.push((edge, -2));
                }
            }
        }
        let mut terms = std::cmp::min_by_key(by_border, by_interior, Vec::len);
        terms.extend(outside.map(|outside| (outside as usize, -2)));
        at_least(if outside.is_some() { -2 } else { 0 }, terms)
    }

    /// Tries each set that fractional edges hold together, with the used edges of its border as `F`.
    fn parity_cuts(&self) -> impl Iterator<Item = Constraint> {
        let Self { relaxation, values } = *self;
        let is_fractional = |edge: usize| values[edge].min(1.0 - values[edge]) > LEAST_VIOLATION;
        let fractional = Adjacency::new(relaxation.graph.vertices().map(|vertex| {
            let edges = relaxation.edges_at(vertex);
            edges.filter_map(|(next, edge)| is_fractional(edge).then_some(next))
        }));
        parts(&fractional).into_iter().filter(|set| set.len() > 1).filter_map(move |mut set| {
            set.sort_unstable();
            let edges = set.iter().flat_map(|&member| relaxation.edges_at(member));
            let border = edges.filter(|(next, _)| set.binary_search(next).is_err());
            let terms: Vec<_> =
                border.map(|(_, edge)| (edge, if values[edge] > 0.5 { -1 } else { 1 })).collect();
            let used = terms.iter().filter(|&&(_, factor)| factor < 0).count() as i32;
            (used % 2 == 1).then(|| at_least(1 - used, terms))
        })
    }
}

/// The sum of `terms` is at least `least`. The range's other end is one that the sum cannot reach.
fn at_least(least: i32, terms: Vec<(usize, i32)>) -> Constraint {
    let most: i32 = terms.iter().map(|&(_, factor)| factor.max(0)).sum();
    Constraint { terms, range: [least, most + 1] }
}
