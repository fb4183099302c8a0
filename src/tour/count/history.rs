//! A sweep that keeps the states before every step, so that it can walk back to a tour.
//!
//! A state's count is the sum of those of the states that lead to it. So a number below the count
//! of the last state picks one of them, and a number below that one's count, and so on to the first.
//! Every number leads to another cycle, and so a uniform number to a uniform cycle.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::network::{Network, NetworkEdge};
use super::order::order_edges;
use super::pairing::{MOST_TABLED_ENDS, PairingChange, PairingMemo};
use super::plan::{Degrees, SweepStep, plan_steps};
use super::states::{Bucket, find_bucket};
use super::sweep::{self, Stage};
use crate::board::Board;
use crate::host::Budget;
use crate::outcome::Stop;

/// What a state takes, with its share of its bucket.
const STATE_BYTES: u64 = 16;

pub(in crate::tour) struct SweepHistory<'a> {
    edges: Vec<NetworkEdge>,
    steps: Vec<SweepStep>,
    memo: PairingMemo,
    /// The states before each step, and after the last.
    stages: Vec<Stage<'a>>,
    /// Whether the cycles that count have an odd number of odd edges.
    is_odd: bool,
}

impl<'a> SweepHistory<'a> {
    /// Sweeps over the `network` of `board`, unless that takes far more than `most_states`.
    pub(crate) fn record(
        board: &Board,
        network: &Network,
        most_states: Option<u64>,
        live_bytes: &'a AtomicU64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let edges = order_edges(board, network, most_states, budget)?;
        // A search has more to keep in memory than the count.
        let most_bytes =
            most_states.map_or(u64::MAX, |most: u64| (most * STATE_BYTES).min(budget.memory() / 4));
        let (steps, memo) = (plan_steps(network, &edges)?, PairingMemo::new());
        let mut stages = vec![sweep::first_stage(live_bytes)];
        for (done, step) in steps.iter().enumerate() {
            budget.report("counting", done as u64, steps.len() as u64);
            stages.push(sweep::advance(stages[done].clone(), step, &memo, live_bytes, budget)?);
            if live_bytes.load(Relaxed) > most_bytes {
                return Err(Stop::Memory { needed: live_bytes.load(Relaxed) });
            }
        }
        Ok(Self { edges, steps, memo, stages, is_odd: network.is_odd })
    }

    /// The number of cycles.
    pub(crate) fn count(&self) -> BigUint {
        let last = self.bucket(self.steps.len(), self.is_odd, Degrees::ZERO);
        last.map_or(BigUint::ZERO, |last| last.count(0))
    }

    /// The edges of the cycle with this `number`, which must be below [`Self::count`].
    pub(crate) fn cycle(&self, mut number: BigUint) -> Vec<NetworkEdge> {
        let (mut degrees, mut pairing, mut is_odd) = (Degrees::ZERO, 0, self.is_odd);
        let mut taken = Vec::new();
        for (stage, step) in self.steps.iter().enumerate().rev() {
            degrees = step.before_retiring(degrees);
            let mut is_chosen = |bucket: &Bucket, place: usize| {
                let count = bucket.count(place);
                if number < count {
                    return true;
                }
                number -= count;
                false
            };
            let skipping = self.bucket(stage, is_odd, degrees).filter(|_| step.may_skip(degrees));
            if let Some(bucket) = skipping
                && let Some(place) = bucket.ranks().position(|rank: u64| rank == pairing)
                && is_chosen(&bucket, place)
            {
                continue;
            }
            (degrees, is_odd) = (step.before_taking(degrees), is_odd != step.is_odd);
            let bucket = self.bucket(stage, is_odd, degrees).expect(SUMS);
            let results = self.results(step.pairing_change(degrees), &bucket);
            let mut sources = bucket.ranks().zip(results).enumerate();
            let chosen = sources
                .find(|&(place, (_, after))| after == Some(pairing) && is_chosen(&bucket, place));
            (_, (pairing, _)) = chosen.expect(SUMS);
            taken.push(self.edges[stage]);
        }
        taken
    }

    fn bucket(&self, stage: usize, is_odd: bool, degrees: Degrees) -> Option<Bucket<'_>> {
        find_bucket(&self.stages[stage][usize::from(is_odd)], degrees)
    }

    /// What `change` makes of each pairing of `bucket`.
    fn results(&self, change: PairingChange, bucket: &Bucket) -> Vec<Option<u64>> {
        if change.closes_the_cycle() {
            return vec![Some(0)];
        } else if change.ends.max(change.ends_after()) > MOST_TABLED_ENDS {
            return bucket.ranks().map(|rank: u64| change.apply(rank)).collect();
        }
        let changed = self.memo.edge_change(change);
        // No pairing has the rank that stands for a dropped state.
        bucket.ranks().map(|rank: u64| Some(changed(rank as u32).into())).collect()
    }
}

const SUMS: &str = "a state's count is the sum of its sources' counts";
