//! Counts the ways in which the states of two buckets link up into one loop.
//!
//! Both buckets pair up the same ends. Going along a path of one and a path of the other in turn
//! leads round a loop, which must pass every end. A bucket may have many thousands of states, too
//! many to test in pairs. So the problem is reduced, two ends at a time.
//!
//! The near states are grouped by the partner of the last end, which is the first digit of a rank.
//! All the states of a group have the path between those two ends. Adding that path to each far
//! state *contracts* it to a pairing of the other ends, and far states that have become alike are
//! merged. What is left is the same problem with two ends fewer. Once the ends are few, a table
//! lists the pairings that make one loop with each.
//!
//! The result is linear in the counts of each bucket, so it is worked out for one plane of limbs of
//! each at a time. A plane has under 2³² limbs, so a sum of them fits 64 bits, and the result 128.

use std::sync::LazyLock;

use num_bigint::BigUint;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::count::pairing::{
    EndChange, MOST_TABLED_ENDS, PairingMemo, is_one_loop, pairings,
};
use crate::tour::count::states::{Bucket, RANK_BITS, count_mask};

/// With no more ends than this, a rank fits a byte, and the loops are looked up.
const FEW_ENDS: usize = 8;

/// By half the number of ends, and then by pairing: the pairings with which it makes one loop.
static LOOPS: LazyLock<[Vec<Vec<u8>>; FEW_ENDS / 2 + 1]> = LazyLock::new(|| {
    std::array::from_fn(|paths| {
        let all = 0..pairings(2 * paths);
        let row =
            |a| all.clone().filter(|&b| is_one_loop(a, b, 2 * paths)).map(|b| b as u8).collect();
        all.clone().map(row).collect()
    })
});

/// The rank of a pairing, with one limb of its count or a sum of such limbs.
#[derive(Clone, Copy)]
struct State {
    rank: u64,
    count: u64,
}

/// Counts the loops of one pair of buckets after another. Each thread has one.
pub(super) struct LoopCounter<'a> {
    memo: &'a PairingMemo,
    budget: &'a Budget,
    /// Empty lists, kept to save allocating them.
    spare_lists: Vec<Vec<State>>,
    /// By rank: the sum of the counts that are being merged. All are zero between merges.
    sums: Vec<u64>,
    /// The loops counted so far, in parts. Each part counts 2³² times as much as the one before.
    total: Vec<BigUint>,
}

impl<'a> LoopCounter<'a> {
    pub(super) fn new(memo: &'a PairingMemo, budget: &'a Budget) -> Self {
        Self { memo, budget, spare_lists: Vec::new(), sums: Vec::new(), total: Vec::new() }
    }

    /// The most memory that a counter needs for these buckets: a list of the near states, one of
    /// the far states for each depth of the recursion, and the sums.
    pub(super) fn bytes_for(near: &Bucket, far: &Bucket) -> u64 {
        let ends = near.degrees.ends();
        let depths = (ends.saturating_sub(FEW_ENDS) as u64 / 2).max(1);
        let states = near.states as u64 + depths * far.states as u64;
        let sums = pairings(ends.saturating_sub(2).min(MOST_TABLED_ENDS));
        states * size_of::<State>() as u64 + sums * size_of::<u64>() as u64
    }

    /// For each `near` state and `far` state that make one loop, adds the product of their counts
    /// to the total, this many `times`. The `swaps` renumber the near ends as the far ones: each
    /// trades the numbers of an end and the next.
    pub(super) fn add_loops(
        &mut self,
        near: &Bucket,
        far: &Bucket,
        swaps: &[usize],
        times: usize,
    ) -> Result<(), Stop> {
        let ends = near.degrees.ends();
        for (near_index, near_plane) in near.planes().enumerate() {
            if near_index > 1 {
                // Long counts have thousands of planes.
                self.budget.check()?;
            }
            let mut near_states = self.read(near, near_plane, count_mask(near_index));
            for &end in swaps {
                self.check_time(ends)?;
                let swap = self.memo.end_change(ends, EndChange::Swap(end));
                for state in &mut near_states {
                    state.rank = swap(state.rank).expect("a swap closes no cycle");
                }
            }
            if ends > FEW_ENDS {
                near_states.sort_unstable_by_key(|state| state.rank);
            }
            for (far_index, far_plane) in far.planes().enumerate() {
                let far_states = self.read(far, far_plane, count_mask(far_index));
                let loops = self.loops(ends, &near_states, 0, &far_states)?;
                let part = near_index + far_index;
                self.total.resize(self.total.len().max(part + 1), BigUint::ZERO);
                (0..times).for_each(|_| self.total[part] += loops);
                self.recycle(far_states);
            }
            self.recycle(near_states);
        }
        Ok(())
    }

    /// What has been added since the last call.
    pub(super) fn take_total(&mut self) -> BigUint {
        let parts = self.total.drain(..);
        // The counts of both sides are stored above their ranks.
        parts.rfold(BigUint::ZERO, |higher, part| (higher << u32::BITS) + part) >> (2 * RANK_BITS)
    }

    /// The loops of two lists of states. The `near` ones are sorted unless the ends are few, and
    /// their ranks are too high by `offset`, which is the digits that they have in common.
    fn loops(
        &mut self,
        ends: usize,
        near: &[State],
        offset: u64,
        far: &[State],
    ) -> Result<u128, Stop> {
        if ends <= FEW_ENDS {
            return Ok(look_up_loops(ends, near, offset, far, Some));
        }
        let (group_size, mut total, mut rest) = (pairings(ends - 2), 0, near);
        while !rest.is_empty() && !far.is_empty() {
            self.check_time(ends)?;
            let partner = (rest[0].rank - offset) / group_size;
            let start = offset + partner * group_size;
            let group;
            (group, rest) =
                rest.split_at(rest.partition_point(|state| state.rank < start + group_size));
            let contract = self.memo.end_change(ends, EndChange::Contract(partner as usize));
            if ends - 2 == FEW_ENDS {
                total += look_up_loops(FEW_ENDS, group, start, far, contract);
                continue;
            }
            let mut contracted = self.new_list(far.len());
            let after = |state: &State| Some(State { rank: contract(state.rank)?, ..*state });
            contracted.extend(far.iter().filter_map(after));
            self.merge_repeats(ends - 2, &mut contracted);
            total += self.loops(ends - 2, group, start, &contracted)?;
            self.recycle(contracted);
        }
        Ok(total)
    }

    /// Merging only saves work. It is left out where the pairings are so many that few repeat.
    fn merge_repeats(&mut self, ends: usize, states: &mut Vec<State>) {
        if ends > MOST_TABLED_ENDS {
            return;
        }
        self.sums.resize(self.sums.len().max(pairings(ends) as usize), 0);
        states.iter().for_each(|state| self.sums[state.rank as usize] += state.count);
        states.retain_mut(|state| {
            state.count = std::mem::take(&mut self.sums[state.rank as usize]);
            state.count > 0
        });
    }

    /// Work on fewer ends than the largest tables have takes under a millisecond, so it goes on
    /// without a check.
    fn check_time(&self, ends: usize) -> Result<(), Stop> {
        if ends < MOST_TABLED_ENDS { Ok(()) } else { self.budget.check() }
    }

    /// The states of `bucket`, whose counts are the bits of `mask` in one of its planes.
    fn read(&mut self, bucket: &Bucket, plane: &[u32], mask: u32) -> Vec<State> {
        let mut states = self.new_list(bucket.states);
        let counts = plane.iter().map(|limb| u64::from(limb & mask));
        states.extend(bucket.ranks().zip(counts).map(|(rank, count)| State { rank, count }));
        states
    }

    fn new_list(&mut self, capacity: usize) -> Vec<State> {
        let mut list = self.spare_lists.pop().unwrap_or_default();
        list.reserve_exact(capacity);
        list
    }

    fn recycle(&mut self, mut list: Vec<State>) {
        list.clear();
        self.spare_lists.push(list);
    }
}

/// [`LoopCounter::loops`] for few ends, after a `change` to the far ranks.
#[inline]
fn look_up_loops(
    ends: usize,
    near: &[State],
    offset: u64,
    far: &[State],
    change: impl Fn(u64) -> Option<u64>,
) -> u128 {
    // No pairing has the last rank, so dropped states can go there without a branch.
    let mut far_counts = [0; 1 << u8::BITS];
    for state in far {
        let rank = change(state.rank).map_or(u8::MAX, |rank| rank as u8);
        far_counts[usize::from(rank)] += state.count;
    }
    let loops = &LOOPS[ends / 2];
    let loops_of = |state: &State| {
        let linked = loops[(state.rank - offset) as usize].iter();
        let far_count: u64 = linked.map(|&rank| far_counts[usize::from(rank)]).sum();
        u128::from(state.count) * u128::from(far_count)
    };
    near.iter().map(loops_of).sum()
}
