//! Turns an order of the edges into the steps of a sweep.
//!
//! Each vertex holds a *slot* for as long as it is on the frontier, and a state keeps its degree
//! there. A state is dropped as soon as the edges to come cannot bring some vertex to degree two,
//! or when it would give a tour two ends of one colour where it needs one of each.

use super::network::{EdgeCount, Network, NetworkEdge};
use super::pairing::PairingChange;
use crate::outcome::{MethodLimit, Stop};

/// The most vertices on a frontier.
pub(super) const SLOTS: usize = 64;

/// Why a board whose frontier outgrows the slots is not counted.
pub(super) fn too_wide() -> Stop {
    Stop::Method(MethodLimit::CountWidth)
}

/// The degree so far of the vertex in each slot, at two bits a slot. A free slot holds 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Degrees(u128);

impl Degrees {
    pub(super) const ZERO: Self = Self(0);
    /// Sorts after any real degrees.
    pub(super) const BEYOND: Self = Self(u128::MAX);
    /// The lower bit of every slot, which is set for degree one.
    const ODD_BITS: u128 = u128::MAX / 3;

    /// Degree one in the first so many slots.
    #[cfg(test)]
    pub(super) fn with_ends(ends: usize) -> Self {
        Self((0..ends).map(one_in).sum())
    }

    /// From some slots, each with its degree.
    #[inline]
    pub(super) fn from_slots(degrees: impl Iterator<Item = (usize, u32)>) -> Self {
        Self(degrees.map(|(slot, degree)| u128::from(degree) << (2 * slot)).sum())
    }

    /// The number of vertices of degree one.
    #[inline]
    pub(super) fn ends(self) -> usize {
        (self.0 & Self::ODD_BITS).count_ones() as usize
    }

    #[inline]
    fn has_ends(self) -> bool {
        self.0 & Self::ODD_BITS != 0
    }

    #[inline]
    fn ends_below(self, slot: usize) -> usize {
        Self(self.0 & (one_in(slot) - 1)).ends()
    }

    #[inline]
    pub(super) fn of(self, slot: usize) -> u32 {
        (self.0 >> (2 * slot)) as u32 & 0b11
    }

    /// The sum of the degrees in some slots, which are given as degree one in each.
    #[inline]
    fn sum(self, slots: u128) -> i32 {
        ((self.0 & slots).count_ones() + 2 * ((self.0 >> 1) & slots).count_ones()) as i32
    }
}

/// The bits for degree one in `slot`.
const fn one_in(slot: usize) -> u128 {
    1 << (2 * slot)
}

/// Tells from the degrees which colour has more spokes so far. Every other edge adds one to the
/// degrees of each colour, so only spokes make their sums differ.
#[derive(Clone, Copy, Debug, Default)]
struct ColourSums {
    /// By colour: degree one in the slot of each of its cells on the frontier.
    slots: [u128; 2],
    /// By colour: the sum of the degrees of its cells that have left the frontier.
    retired: [i32; 2],
}

impl ColourSums {
    #[inline]
    fn has_more_spokes(&self, colour: usize, degrees: Degrees) -> bool {
        let sum = |colour: usize| self.retired[colour] + degrees.sum(self.slots[colour]);
        sum(colour) > sum(1 - colour)
    }
}

/// Deciding one edge.
#[derive(Debug)]
pub(super) struct SweepStep {
    /// The slots of its vertices, the lower first.
    slots: [usize; 2],
    /// The edges that each of them has still to come.
    ahead: [EdgeCount; 2],
    is_forced: bool,
    pub is_odd: bool,
    /// What taking the edge adds to the degrees.
    added: u128,
    /// Degree two in the slot of each vertex that has no edge to come.
    retired: u128,
    /// Degree two in every slot in use, if no vertex has yet to enter the frontier.
    complete: Option<Degrees>,
    /// For a spoke, if a tour has one end of each colour: its cell's colour, and the sums.
    spoke_colour: Option<Box<(usize, ColourSums)>>,
}

impl SweepStep {
    #[inline]
    pub(super) fn may_skip(&self, degrees: Degrees) -> bool {
        !self.is_forced && self.can_reach_two(degrees)
    }

    /// Joining the only two ends closes a cycle, which must then hold every vertex. Whether any
    /// other join closes one depends on the pairing, and [`PairingChange::apply`] refuses that.
    #[inline]
    pub(super) fn may_take(&self, degrees: Degrees) -> bool {
        let after = self.take(degrees);
        self.can_reach_two(after)
            && (after.has_ends() || Some(after) == self.complete)
            && self
                .spoke_colour
                .as_deref()
                .is_none_or(|(colour, sums)| !sums.has_more_spokes(*colour, degrees))
    }

    #[inline]
    pub(super) fn take(&self, degrees: Degrees) -> Degrees {
        Degrees(degrees.0 + self.added)
    }

    /// Frees the slots of the vertices that leave the frontier.
    #[inline]
    pub(super) fn retire(&self, degrees: Degrees) -> Degrees {
        Degrees(degrees.0 - self.retired)
    }

    /// Undoes [`Self::retire`].
    pub(super) fn before_retiring(&self, degrees: Degrees) -> Degrees {
        Degrees(degrees.0 + self.retired)
    }

    /// Undoes [`Self::take`].
    pub(super) fn before_taking(&self, degrees: Degrees) -> Degrees {
        Degrees(degrees.0 - self.added)
    }

    /// What taking the edge does to the pairings of the states with these `degrees`.
    #[inline]
    pub(super) fn pairing_change(&self, degrees: Degrees) -> PairingChange {
        PairingChange {
            ends: degrees.ends(),
            places: self.slots.map(|slot| degrees.ends_below(slot)),
            is_end: self.slots.map(|slot| degrees.of(slot) == 1),
        }
    }

    /// Whether the edges to come can bring both vertices to degree two.
    #[inline]
    fn can_reach_two(&self, degrees: Degrees) -> bool {
        // Degree three wraps round to a lack that no edges can make up.
        let lack = |side: usize| 2_u32.wrapping_sub(degrees.of(self.slots[side]));
        self.ahead[0].allows_degree(lack(0)) & self.ahead[1].allows_degree(lack(1))
    }
}

/// The steps that decide all the `edges` of `network` in this order.
pub(super) fn plan_steps(network: &Network, edges: &[NetworkEdge]) -> Result<Vec<SweepStep>, Stop> {
    Ok(plan_steps_in(network, edges, &assign_slots(network, edges)?))
}

/// By vertex: the lowest slot that is free when the first of its `edges` is decided. They may be
/// only the first edges of the network, and then a vertex that has none of them gets slot 0.
pub(super) fn assign_slots(network: &Network, edges: &[NetworkEdge]) -> Result<Vec<usize>, Stop> {
    let all_edges = network.edge_counts();
    let mut decided = vec![EdgeCount::ZERO; network.vertices];
    let mut slot_of = vec![0; network.vertices];
    let mut free_slots = u64::MAX >> (u64::BITS as usize - SLOTS);
    for edge in edges {
        for vertex in edge.vertices.into_iter().filter(|&vertex| decided[vertex] == EdgeCount::ZERO)
        {
            if free_slots == 0 {
                return Err(too_wide());
            }
            slot_of[vertex] = free_slots.trailing_zeros() as usize;
            free_slots ^= 1 << slot_of[vertex];
        }
        for vertex in edge.vertices {
            decided[vertex] = decided[vertex].with(edge);
            free_slots |= u64::from(decided[vertex] == all_edges[vertex]) << slot_of[vertex];
        }
    }
    Ok(slot_of)
}

/// The steps that decide these `edges` first and in this order, given the slot of each vertex.
/// Every vertex must have an edge in the network.
pub(super) fn plan_steps_in(
    network: &Network,
    edges: &[NetworkEdge],
    slot_of: &[usize],
) -> Vec<SweepStep> {
    let mut edges_ahead = network.edge_counts();
    let mut yet_to_enter = network.vertices;
    // Degree one in every slot in use.
    let mut in_use = 0;
    let mut sums = ColourSums::default();
    let hub = network.vertices - 1;
    let colour_of = |vertex: usize| {
        network.colours.as_ref().filter(|_| vertex != hub).map(|dark| usize::from(dark[vertex]))
    };
    let mut steps = Vec::with_capacity(edges.len());
    for edge in edges {
        for vertex in edge.vertices {
            yet_to_enter -= usize::from(in_use & one_in(slot_of[vertex]) == 0);
            in_use |= one_in(slot_of[vertex]);
            edges_ahead[vertex] = edges_ahead[vertex].minus(EdgeCount::ZERO.with(edge));
            if let Some(colour) = colour_of(vertex) {
                sums.slots[colour] |= one_in(slot_of[vertex]);
            }
        }
        let [a, b] = edge.vertices;
        let spoke_colour = colour_of(a).filter(|_| b == hub).map(|colour| Box::new((colour, sums)));
        let by_slot = if slot_of[a] <= slot_of[b] { [a, b] } else { [b, a] };
        let mut leaving = 0;
        for vertex in [a, b].into_iter().filter(|&vertex| edges_ahead[vertex] == EdgeCount::ZERO) {
            leaving += one_in(slot_of[vertex]);
            if let Some(colour) = colour_of(vertex) {
                sums.slots[colour] -= one_in(slot_of[vertex]);
                sums.retired[colour] += 2;
            }
        }
        steps.push(SweepStep {
            slots: by_slot.map(|vertex| slot_of[vertex]),
            ahead: by_slot.map(|vertex| edges_ahead[vertex]),
            is_forced: edge.is_forced,
            is_odd: edge.is_odd,
            added: one_in(slot_of[a]) + one_in(slot_of[b]),
            retired: 2 * leaving,
            complete: (yet_to_enter == 0).then_some(Degrees(2 * in_use)),
            spoke_colour,
        });
        in_use -= leaving;
    }
    steps
}
