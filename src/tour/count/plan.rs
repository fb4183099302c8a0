//! Turns an order of the edges into the steps of a sweep.
//!
//! Each vertex holds a *slot* for as long as it is on the frontier, and a state keeps its degree
//! there. A state is dropped as soon as the edges to come cannot bring some vertex to degree two.

use std::collections::BTreeSet;

use super::network::{EdgeCount, NetworkEdge};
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
    fn of(self, slot: usize) -> u32 {
        (self.0 >> (2 * slot)) as u32 & 0b11
    }
}

/// The bits for degree one in `slot`.
const fn one_in(slot: usize) -> u128 {
    1 << (2 * slot)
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
        self.can_reach_two(after) && (after.has_ends() || Some(after) == self.complete)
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

/// The steps that decide these edges in this order. Every vertex must have an edge.
pub(super) fn plan_steps(vertices: usize, edges: &[NetworkEdge]) -> Result<Vec<SweepStep>, Stop> {
    let mut edges_ahead = EdgeCount::by_vertex(vertices, edges);
    let mut slot_of: Vec<Option<usize>> = vec![None; vertices];
    let mut free_slots: BTreeSet<usize> = (0..SLOTS).collect();
    let mut yet_to_enter = vertices;
    // Degree two in every slot in use.
    let mut all_twos = 0;
    let mut steps = Vec::with_capacity(edges.len());
    for edge in edges {
        for vertex in edge.vertices {
            if slot_of[vertex].is_none() {
                let slot = free_slots.pop_first().ok_or_else(too_wide)?;
                slot_of[vertex] = Some(slot);
                all_twos += 2 * one_in(slot);
                yet_to_enter -= 1;
            }
            edges_ahead[vertex] = edges_ahead[vertex].minus(EdgeCount::ZERO.with(edge));
        }
        let [a, b] = edge.vertices;
        let by_slot = if slot_of[a] <= slot_of[b] { [a, b] } else { [b, a] };
        let slots = by_slot.map(|vertex| slot_of[vertex].expect("both have entered the frontier"));
        let ahead = by_slot.map(|vertex| edges_ahead[vertex]);
        let mut retired = 0;
        for side in (0..2).filter(|&side| ahead[side] == EdgeCount::ZERO) {
            retired += 2 * one_in(slots[side]);
            free_slots.insert(slots[side]);
        }
        steps.push(SweepStep {
            slots,
            ahead,
            is_forced: edge.is_forced,
            is_odd: edge.is_odd,
            added: one_in(slots[0]) + one_in(slots[1]),
            retired,
            complete: (yet_to_enter == 0).then_some(Degrees(all_twos)),
        });
        all_twos -= retired;
    }
    Ok(steps)
}
