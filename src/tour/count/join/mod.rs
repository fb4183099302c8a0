//! Counts the cycles of a symmetric network from a sweep of half its edges.
//!
//! An [involution](super::involution) divides the edges into a half, some fixed edges, and the
//! image of the half. A cycle is a choice of edges in the first two parts, the *near* side, with a
//! choice in the third, the *far* side. The sweep gives the states of the near side. The states of
//! the far side are the images of the half's, which the sweep has passed on its way.
//!
//! Two choices make a cycle if their degrees add up to two at every vertex of the frontier, and
//! their pairings link up into one loop. So each near bucket meets just one far bucket, and
//! [`loops`] counts the ways in which their states link up.
//!
//! If no edge is fixed, both sides have the same buckets. Then if near bucket A meets far bucket
//! B, near B also meets far A, and the cycles of one meeting are the images of the other's. So only
//! one of the two meetings is counted, twice.

mod loops;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use self::loops::LoopCounter;
use super::involution::Involution;
use super::network::{Network, NetworkEdge};
use super::pairing::PairingMemo;
use super::plan::{Degrees, SLOTS, assign_slots, plan_steps_in};
use super::states::{Bucket, Chunk, find_bucket};
use super::sweep::{self, bytes_held};
use crate::host::Budget;
use crate::outcome::Stop;

/// The number of cycles of `network`. Its `near_side` is the edges of a half and then the fixed
/// ones, in the order in which to sweep them.
pub(super) fn count_cycles(
    network: &Network,
    involution: &Involution,
    near_side: &[NetworkEdge],
    budget: &Budget,
) -> Result<BigUint, Stop> {
    // The far side has all the other edges, and the half has as many.
    let half = &near_side[..network.edges.len() + network.spokes.len() - near_side.len()];
    let frontier = frontier(network.vertices, involution, near_side, half);
    let slots = lay_out(assign_slots(network, near_side)?, &frontier, involution);
    let steps = plan_steps_in(network, near_side, &slots);

    let (memo, live_bytes) = (PairingMemo::new(), AtomicU64::new(0));
    let carry = |stage, range| sweep::carry(stage, &steps, range, &memo, &live_bytes, budget);
    let after_half = carry(sweep::first_stage(&live_bytes), 0..half.len())?;
    let [near, _] = carry(after_half.clone(), half.len()..steps.len())?;
    let [far, _] = after_half;

    let both_slots = |&vertex: &usize| (slots[vertex], slots[involution.vertices[vertex]]);
    let mut slots: Vec<(usize, usize)> = frontier.iter().map(both_slots).collect();
    slots.sort_unstable();
    let (is_mutual, bytes) = (half.len() == near_side.len(), bytes_held(&live_bytes));
    Join { near: &near, far: &far, slots, is_mutual, bytes }.count(&memo, budget)
}

/// The vertices that have edges on both sides.
fn frontier(
    vertices: usize,
    involution: &Involution,
    near_side: &[NetworkEdge],
    half: &[NetworkEdge],
) -> Vec<usize> {
    let mut is_far = vec![false; vertices];
    for vertex in half.iter().flat_map(|edge| edge.vertices) {
        is_far[involution.vertices[vertex]] = true;
    }
    let near = near_side.iter().flat_map(|edge| edge.vertices);
    near.filter(|&vertex| std::mem::take(&mut is_far[vertex])).collect()
}

/// Renumbers the `slots` of the vertices so that each on the `frontier` is next to its image. Any
/// numbering gives the same count. With this one, buckets that lie close together meet buckets
/// that do too, and the two sides number their ends almost alike.
fn lay_out(slots: Vec<usize>, frontier: &[usize], involution: &Involution) -> Vec<usize> {
    let with_images = frontier.iter().flat_map(|&vertex| [vertex, involution.vertices[vertex]]);
    let wanted: Vec<usize> = with_images.map(|vertex| slots[vertex]).chain(0..SLOTS).collect();
    let mut in_order: Vec<usize> = (0..SLOTS).collect();
    in_order.sort_by_cached_key(|slot| wanted.iter().position(|other| other == slot));
    let mut numbers = [0; SLOTS];
    (0..).zip(in_order).for_each(|(number, slot)| numbers[slot] = number);
    slots.into_iter().map(|slot| numbers[slot]).collect()
}

/// The buckets of the two sides.
struct Join<'a> {
    near: &'a [Arc<Chunk<'a>>],
    far: &'a [Arc<Chunk<'a>>],
    /// For each vertex on the frontier: its slot on the near side, ascending, and on the far side.
    slots: Vec<(usize, usize)>,
    /// Whether both sides have the same buckets.
    is_mutual: bool,
    /// The memory that the buckets take.
    bytes: u64,
}

impl Join<'_> {
    /// The number of cycles.
    fn count(&self, memo: &PairingMemo, budget: &Budget) -> Result<BigUint, Stop> {
        let done = AtomicU64::new(0);
        let new_counter = || LoopCounter::new(memo, budget);
        let counts = budget.share(self.near.iter(), new_counter, |counter, chunk| {
            budget.report("joining halves", done.fetch_add(1, Relaxed), self.near.len() as u64);
            budget.check()?;
            let threads = budget.threads().min(self.near.len()) as u64;
            let mut swaps = Vec::new();
            for near in chunk.buckets(|_| true) {
                let Some((far, times)) = self.meeting(near.degrees) else { continue };
                let counter_bytes = threads * LoopCounter::bytes_for(&near, &far);
                budget.fit(self.bytes + memo.bytes() + counter_bytes)?;
                self.swaps_of_ends(near.degrees, &mut swaps);
                counter.add_loops(&near, &far, &swaps, times)?;
            }
            Ok(counter.take_total())
        })?;
        Ok(counts.into_iter().sum())
    }

    /// The far bucket that a `near` one meets, and how many times their cycles count. `None` if
    /// there is no such bucket, or if their cycles are counted with their images.
    fn meeting(&self, near: Degrees) -> Option<(Bucket<'_>, usize)> {
        let lacking = self.slots.iter().map(|&(slot, far_slot)| (far_slot, 2 - near.of(slot)));
        let far = Degrees::from_slots(lacking);
        let times = match near.cmp(&far) {
            Ordering::Less if self.is_mutual => 2,
            Ordering::Greater if self.is_mutual => return None,
            _ => 1,
        };
        Some((find_bucket(self.far, far)?, times))
    }

    /// Sets `swaps` to those that renumber the ends of a near bucket as the far side numbers them.
    /// Each side does so in the order of its slots, so they are the swaps of an insertion sort.
    fn swaps_of_ends(&self, near: Degrees, swaps: &mut Vec<usize>) {
        swaps.clear();
        let ends = self.slots.iter().filter(|&&(slot, _)| near.of(slot) == 1);
        let mut earlier_slots = 0_u64;
        for (end, &(_, far_slot)) in ends.enumerate() {
            let overtaken = (earlier_slots >> far_slot).count_ones() as usize;
            swaps.extend((end - overtaken..end).rev());
            earlier_slots |= 1 << far_slot;
        }
    }
}
