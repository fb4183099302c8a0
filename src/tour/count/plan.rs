//! Turns an order of the edges into the steps of a sweep.
//!
//! The *frontier* is the cells that have some edges decided and some still to come. Each holds a
//! *slot* for as long as it is there.

use std::collections::BTreeSet;

use super::network::{Edge, EdgeCount};
use super::pairing::PairingChange;
use crate::outcome::Stop;

/// The most cells on a frontier.
pub(super) const SLOTS: usize = 64;

/// Why a board whose frontier outgrows the slots is not counted.
pub(super) fn too_wide() -> Stop {
    Stop::Method("every sweep of this board has too wide a frontier, so its tours are not counted")
}

/// The degree of the cell in each slot so far, at two bits a slot. A free slot holds 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Degrees(u128);

impl Degrees {
    pub const EMPTY: Self = Self(0);
    /// Sorts after every real pattern.
    pub const BEYOND: Self = Self(u128::MAX);

    /// The number of cells of degree one.
    #[inline]
    pub fn ends(self) -> usize {
        (self.0 & (u128::MAX / 3)).count_ones() as usize
    }

    #[inline]
    fn degree(self, slot: usize) -> u32 {
        (self.0 >> (2 * slot)) as u32 & 3
    }
}

/// Degree one in this slot.
const fn unit(slot: usize) -> u128 {
    1 << (2 * slot)
}

/// Deciding one edge.
#[derive(Debug)]
pub(super) struct SweepStep {
    /// The slots of its cells, the lower first.
    slots: [usize; 2],
    /// The edges that each of them has still to come.
    ahead: [EdgeCount; 2],
    forced: bool,
    /// What taking the edge adds to a pattern.
    added: u128,
    /// The degrees of the cells that have no edge to come.
    retired: u128,
    /// If every cell has been met: the pattern in which all have degree two.
    complete: Option<Degrees>,
}

impl SweepStep {
    #[inline]
    pub fn may_skip(&self, pattern: Degrees) -> bool {
        !self.forced && self.can_finish(pattern)
    }

    /// Joining the only two ends closes a cycle, which must then hold every cell. Other cycles
    /// depend on the pairing, and [`PairingChange::apply`] refuses them.
    #[inline]
    pub fn may_take(&self, pattern: Degrees) -> bool {
        let after = self.take(pattern);
        self.can_finish(after) && (after.0 & (u128::MAX / 3) != 0 || Some(after) == self.complete)
    }

    #[inline]
    pub fn take(&self, pattern: Degrees) -> Degrees {
        Degrees(pattern.0 + self.added)
    }

    /// Frees the slots of the cells that leave the frontier.
    #[inline]
    pub fn retire(&self, pattern: Degrees) -> Degrees {
        Degrees(pattern.0 - self.retired)
    }

    #[inline]
    pub fn change(&self, pattern: Degrees) -> PairingChange {
        PairingChange {
            ends: pattern.ends(),
            places: self.slots.map(|slot| Degrees(pattern.0 & (unit(slot) - 1)).ends()),
            is_end: self.slots.map(|slot| pattern.degree(slot) == 1),
        }
    }

    /// Whether the edges to come can bring both cells to degree two.
    #[inline]
    fn can_finish(&self, pattern: Degrees) -> bool {
        let missing = |side: usize| 2u32.wrapping_sub(pattern.degree(self.slots[side]));
        self.ahead[0].allows(missing(0)) & self.ahead[1].allows(missing(1))
    }
}

/// The steps that decide these edges in this order. Every cell must have an edge.
pub(super) fn plan(cells: usize, edges: &[Edge]) -> Result<Vec<SweepStep>, Stop> {
    let mut ahead = EdgeCount::of(cells, edges);
    let mut slots = vec![None; cells];
    let mut free: BTreeSet<usize> = (0..SLOTS).collect();
    let (mut unmet, mut full) = (cells, 0);
    let mut steps = Vec::with_capacity(edges.len());
    for edge in edges {
        let mut sides = [(0, EdgeCount::default()); 2];
        for (side, cell) in sides.iter_mut().zip(edge.cells) {
            let slot = slots[cell].or_else(|| free.pop_first()).ok_or_else(too_wide)?;
            unmet -= usize::from(slots[cell].replace(slot).is_none());
            full |= 2 * unit(slot);
            ahead[cell] = ahead[cell].less(EdgeCount::default().with(edge));
            *side = (slot, ahead[cell]);
        }
        sides.sort_by_key(|&(slot, _)| slot);
        let leaving = sides.iter().filter(|(_, ahead)| *ahead == EdgeCount::default());
        let step = SweepStep {
            slots: sides.map(|(slot, _)| slot),
            ahead: sides.map(|(_, ahead)| ahead),
            forced: edge.forced,
            added: sides.iter().map(|&(slot, _)| unit(slot)).sum(),
            retired: leaving.clone().map(|&(slot, _)| 2 * unit(slot)).sum(),
            complete: (unmet == 0).then_some(Degrees(full)),
        };
        free.extend(leaving.map(|&(slot, _)| slot));
        full -= step.retired;
        steps.push(step);
    }
    Ok(steps)
}
