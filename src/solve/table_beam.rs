//! Short solutions without proof: a beam search that the tables steer.
//!
//! Each depth keeps only the positions with the least estimates. If the solution that it finds is a
//! shortest one, the proof is spared its last and longest pass.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::tables::pruning::Arrow;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Slide;
use crate::solve::tables::kernel::expand::{Batch, FULL, Node, with_room_for};
use crate::solve::tables::kernel::lookup::{Lookups, Reading};

/// Looks for a solution of at most `most` slides, keeping `width` positions at each depth.
/// Adds the nodes that it generates to `nodes`.
pub fn search(
    lookups: &Lookups,
    start: &Reading,
    (most, width): (usize, usize),
    budget: &Budget,
    nodes: &mut u64,
) -> Result<Option<Vec<Slide>>, Stop> {
    with_room_for!(lookups.groups.len(), run(lookups, start, (most, width), budget, nodes))
}

fn run<const GROUPS: usize>(
    lookups: &Lookups,
    start: &Reading,
    (most, width): (usize, usize),
    budget: &Budget,
    nodes: &mut u64,
) -> Result<Option<Vec<Slide>>, Stop> {
    let bytes_each = 2 * size_of::<Node<GROUPS>>() + most * size_of::<(u32, Arrow)>() + 100;
    budget.fit(2 * (width * bytes_each) as u64)?;
    let (mut last, mut next) = (Depth::new(width), Depth::new(width));
    last.nodes.push(Node::<GROUPS>::root(lookups, start, most as u32));
    last.ranked.push((0, 0));
    let (mut batch, mut history) = (Batch::new(lookups), Vec::new());
    let goal = lookups.tables.shape.goal();
    while !last.ranked.is_empty() {
        // The best go first, so that few children are kept only to be pushed out.
        let mut ranked = std::mem::take(&mut last.ranked).into_vec();
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        let mut parents: Vec<u32> = ranked.iter().map(|&(_, node)| node).collect();
        let best = parents[parents.len() - 1];
        if *last.nodes[best as usize].classes() == goal {
            return Ok(Some(trace(lookups, &history, best)));
        }
        while !parents.is_empty() {
            budget.check()?;
            // SAFETY: each depth holds a root of these lookups, or what `advance` has made of it.
            let (left, steps, survivors) = unsafe { batch.expand(&last.nodes, &parents, FULL) };
            parents.truncate(left);
            *nodes += steps as u64;
            (0..survivors).for_each(|survivor| next.consider(&batch, survivor, &last.nodes));
        }
        history.push(std::mem::take(&mut next.origins));
        std::mem::swap(&mut last, &mut next);
        next.nodes.clear();
        next.met.clear();
    }
    Ok(None)
}

/// The best positions at one depth.
struct Depth<const GROUPS: usize> {
    width: usize,
    nodes: Vec<Node<GROUPS>>,
    /// By node: its parent and the slide from there.
    origins: Vec<(u32, Arrow)>,
    /// Each node's lack of slack, summed over the views, with its index. The worst is on top.
    ranked: BinaryHeap<(i32, u32)>,
    /// Hashes of positions. Should two collide, the beam merely loses one.
    met: FxHashSet<u64>,
}

impl<const GROUPS: usize> Depth<GROUPS> {
    fn new(width: usize) -> Self {
        let (nodes, origins, ranked, met) = Default::default();
        Self { width, nodes, origins, ranked, met }
    }

    fn consider(&mut self, batch: &Batch<GROUPS>, survivor: usize, parents: &[Node<GROUPS>]) {
        let score = -batch.slack(survivor);
        let worst = self.ranked.peek().copied().filter(|_| self.nodes.len() == self.width);
        if worst.is_some_and(|(worst, _)| score >= worst) {
            return;
        }
        let origin = batch.origin(survivor);
        let mut node = parents[origin.0 as usize];
        batch.advance(survivor, &mut node);
        if !self.met.insert(xxhash_rust::xxh3::xxh3_64(node.classes())) {
            return;
        }
        if let Some((_, index)) = worst {
            self.ranked.pop();
            self.ranked.push((score, index));
            self.nodes[index as usize] = node;
            self.origins[index as usize] = origin;
        } else {
            self.ranked.push((score, self.nodes.len() as u32));
            self.nodes.push(node);
            self.origins.push(origin);
        }
    }
}

fn trace(lookups: &Lookups, history: &[Vec<(u32, Arrow)>], mut node: u32) -> Vec<Slide> {
    let back = history.iter().rev().map(|origins| {
        let (parent, arrow) = origins[node as usize];
        node = parent;
        lookups.tables.shape.slide(arrow.from, arrow.to)
    });
    let mut slides: Vec<Slide> = back.collect();
    slides.reverse();
    slides
}
