//! Short solutions without proof: a beam search on the kernel's nodes, which the tables steer.
//!
//! Each depth keeps only the positions with the least estimates. If the solution that it finds is a
//! shortest one, IDA* is spared its last and longest pass.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Slide;
use crate::solve::tables::kernel::{
    BeamChild, BeamNodes, NodeOrigin, TableReading, with_node_size,
};
use crate::solve::tiers::Shortener;

/// Roughly what ranking a node and remembering the hashes of those it displaced take.
const BOOKKEEPING_BYTES: u64 = 100;

/// Keeping a position at one depth costs about as much as so many nodes of a pass.
const WORK_PER_POSITION: f64 = 10.0;

impl Shortener for TableReading {
    fn shorten(
        &self,
        most: usize,
        width: usize,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        with_node_size!(self.group_count(), search_sized(self, most, width, budget, nodes))
    }

    fn work_per_position(&self) -> f64 {
        WORK_PER_POSITION
    }
}

fn search_sized<const GROUPS: usize>(
    reading: &TableReading,
    most: usize,
    width: usize,
    budget: &Budget,
    generated: &mut u64,
) -> Result<Option<Vec<Slide>>, Stop> {
    // Nodes are held for two depths and origins for all, in vectors that may be half empty.
    let node_bytes = 2 * BeamNodes::<GROUPS>::BYTES_PER_NODE as u64;
    let origin_bytes = most as u64 * size_of::<NodeOrigin>() as u64;
    budget.fit(2 * width as u64 * (node_bytes + origin_bytes + BOOKKEEPING_BYTES))?;

    let goals = reading.tables().plan().puzzle().goals();
    let Some(mut nodes) = BeamNodes::<GROUPS>::new(reading, most as u32) else { return Ok(None) };
    let mut selection = BeamSelection::new(width);
    let mut origins_by_depth = Vec::new();
    let mut waiting = vec![0];
    for _ in 0..=most {
        let Some(&best) = waiting.last() else { break };
        if goals.contains(nodes.classes(best)) {
            return Ok(Some(slides_to(best, &origins_by_depth, reading)));
        }
        // The best are expanded first, so that few children are kept only to be displaced.
        while !waiting.is_empty() {
            budget.check()?;
            let consider = |child: BeamChild<GROUPS>| selection.consider(child);
            *generated += nodes.expand(&mut waiting, consider) as u64;
        }
        nodes.descend();
        origins_by_depth.push(std::mem::take(&mut selection.origins));
        waiting = selection.take_worst_first();
    }
    Ok(None)
}

/// A kept node. The greater is the worse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedNode {
    /// Its estimates, summed over the views, less a number that is the same for its whole
    /// depth.
    score: i32,
    place: u32,
}

/// Chooses the best children for the next depth.
struct BeamSelection {
    width: usize,
    /// The worst is on top.
    kept: BinaryHeap<RankedNode>,
    /// By place.
    origins: Vec<NodeOrigin>,
    /// Hashes of positions. Should two collide, the beam merely loses one.
    seen: FxHashSet<u64>,
}

impl BeamSelection {
    fn new(width: usize) -> Self {
        Self { width, kept: BinaryHeap::new(), origins: Vec::new(), seen: FxHashSet::default() }
    }

    fn consider<const GROUPS: usize>(&mut self, child: BeamChild<GROUPS>) {
        let score = -child.total_slack();
        let is_full = self.kept.len() == self.width;
        if is_full && self.kept.peek().is_some_and(|worst| score >= worst.score) {
            return;
        }
        if !self.seen.insert(xxh3_64(&child.classes())) {
            return;
        }
        let place = if is_full && let Some(worst) = self.kept.pop() {
            self.origins[worst.place as usize] = child.origin();
            worst.place
        } else {
            self.origins.push(child.origin());
            self.kept.len() as u32
        };
        self.kept.push(RankedNode { score, place });
        child.keep_at(place as usize);
    }

    /// The places of the chosen. The selection starts afresh.
    fn take_worst_first(&mut self) -> Vec<u32> {
        self.seen.clear();
        let mut kept = std::mem::take(&mut self.kept).into_vec();
        kept.sort_unstable();
        kept.iter().rev().map(|node| node.place).collect()
    }
}

/// The way from the root to the node at `place` in the last depth.
fn slides_to(
    mut place: u32,
    origins_by_depth: &[Vec<NodeOrigin>],
    reading: &TableReading,
) -> Vec<Slide> {
    let mut slides = Vec::new();
    for origins in origins_by_depth.iter().rev() {
        let origin = origins[place as usize];
        slides.push(reading.slide(origin.slide));
        place = origin.parent;
    }
    slides.reverse();
    slides
}
