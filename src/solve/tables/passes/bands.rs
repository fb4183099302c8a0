//! Searches the promising parts of a long pass first, so that the last pass ends early.
//!
//! A shortest solution tends to lie below a node that has kept much of its slack for the slides
//! that it has left. So the top of the tree is searched first, the nodes with the most slack before
//! the others, and the nodes at its edge, the *frontier*, are sorted into a few *bands* by that promise. Within a
//! band they keep the order in which they were met: neighbours there read the same table entries,
//! and a full sort loses the cache.

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use xxhash_rust::xxh3::Xxh3;

use super::work_sharing::{self, EarlyEnd, ThreadShare};
use crate::solve::search::Poll;
use crate::solve::tables::kernel::NodeStack;

/// A pass of fewer nodes than this gains less than the sorting costs.
const SHORTEST_PASS: f64 = 2e6;

/// The top of the tree ends with about one node for so many of the pass, up to this many.
const PASS_NODES_EACH: f64 = 500.0;
const MOST_NODES: u64 = 1 << 19;

/// A node's promise is its slack, less this for each slide that it has left.
const SLACK_PER_SLIDE: f32 = 0.35;

/// The share of the nodes that is done after each band.
const BAND_ENDS: [f64; 5] = [1.0 / 256.0, 1.0 / 64.0, 1.0 / 16.0, 1.0 / 4.0, 1.0];

/// The top may overshoot to twice its nodes. Each is held in a list that may be half empty, and
/// again while it is reopened.
const COPIES: u64 = 8;

/// A band is searched so many nodes at a time, since they are copied for that.
const NODES_PER_TURN: usize = 1 << 14;

/// What a pass is expected to take, and may use.
#[derive(Clone, Copy, Default)]
pub(crate) struct PassSize {
    pub nodes: f64,
    pub memory: u64,
}

/// Searches everything below `stacks`, a band of each in turn, unless one of them ends early. Says which.
pub(crate) fn search<const GROUPS: usize>(
    stacks: Vec<NodeStack<GROUPS>>,
    size: PassSize,
    threads: ThreadShare,
    poll: Poll,
) -> Option<(usize, EarlyEnd)> {
    if size.nodes < SHORTEST_PASS {
        let search = |(number, stack)| Some((number, work_sharing::search(stack, threads, poll)?));
        return stacks.into_iter().enumerate().find_map(search);
    }
    match Frontier::new(stacks, frontier_size::<GROUPS>(size), poll) {
        Continue(frontier) => frontier.search(0..frontier.len(), threads, poll),
        Break(end) => Some(end),
    }
}

/// How many nodes the frontier should have, for a search of this `size` below it.
pub(super) fn frontier_size<const GROUPS: usize>(size: PassSize) -> usize {
    let room = size.memory / (COPIES * NodeStack::<GROUPS>::BYTES_PER_NODE);
    ((size.nodes / PASS_NODES_EACH) as u64).min(MOST_NODES).min(room) as usize
}

/// The nodes at the edge of the top of the tree, in the order in which to search them. The same stacks and the
/// same wish for its size give the same frontier on any machine.
pub(super) struct Frontier<'a, const GROUPS: usize> {
    stacks: Vec<NodeStack<'a, GROUPS>>,
    /// Each as the number of its stack, and its places among the nodes that are set aside there.
    bands: Vec<(usize, Vec<usize>)>,
}

impl<'a, const GROUPS: usize> Frontier<'a, GROUPS> {
    /// Searches the top of the tree until about `wanted` nodes are left, unless a stack ends early. Says which.
    pub(super) fn new(
        mut stacks: Vec<NodeStack<'a, GROUPS>>,
        wanted: usize,
        poll: Poll,
    ) -> ControlFlow<(usize, EarlyEnd), Self> {
        let wanted = wanted.min(MOST_NODES as usize) / stacks.len();
        let mut ranked = Vec::new();
        for (number, stack) in stacks.iter_mut().enumerate() {
            if let Some(end) = search_top(stack, wanted, poll) {
                return Break((number, end));
            }
            let promise = |(slack, left): (f32, u32)| slack - SLACK_PER_SLIDE * left as f32;
            let bands = bands(&Vec::from_iter(stack.aside().map(promise)));
            ranked.extend(bands.into_iter().enumerate().map(|(rank, band)| (rank, number, band)));
        }
        ranked.sort_by_key(|&(rank, ..)| rank);
        let bands = ranked.into_iter().map(|(_, number, band)| (number, band)).collect();
        Continue(Self { stacks, bands })
    }

    pub(super) fn len(&self) -> usize {
        self.bands.iter().map(|(_, band)| band.len()).sum()
    }

    /// A hash of its nodes and their order.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3::new();
        self.stacks.iter().for_each(|stack| stack.hash_aside(&mut hasher));
        self.bands.hash(&mut hasher);
        hasher.finish()
    }

    /// Searches everything below this `range` of its nodes, unless a stack ends early. Says which.
    pub(super) fn search(
        &self,
        range: Range<usize>,
        threads: ThreadShare,
        poll: Poll,
    ) -> Option<(usize, EarlyEnd)> {
        let mut before = 0;
        self.bands.iter().find_map(|&(number, ref band)| {
            let in_band = |index: usize| index.saturating_sub(before).min(band.len());
            let places = &band[in_band(range.start)..in_band(range.end)];
            before += band.len();
            let search = |places| {
                work_sharing::search(self.stacks[number].copy_aside(places), threads, poll)
            };
            Some((number, places.chunks(NODES_PER_TURN).find_map(search)?))
        })
    }
}

/// Searches the top of the tree, the loosest nodes first, until about `wanted` nodes are set aside.
fn search_top<const GROUPS: usize>(
    stack: &mut NodeStack<GROUPS>,
    wanted: usize,
    poll: Poll,
) -> Option<EarlyEnd> {
    stack.set_all_aside();
    while stack.aside().len() < wanted && stack.reopen_loosest() {
        while stack.aside().len() < 2 * wanted {
            match work_sharing::search_and_poll(stack, poll) {
                Continue(()) => {}
                Break(None) => break,
                Break(end) => return end,
            }
        }
        stack.set_all_aside();
    }
    None
}

/// The places of `promises` in bands, the best band first, and each ascending.
fn bands(promises: &[f32]) -> Vec<Vec<usize>> {
    let mut places = Vec::from_iter(0..promises.len());
    places.sort_by(|&a: &usize, &b: &usize| promises[b].total_cmp(&promises[a]));
    let mut start = 0;
    let band = |share: f64| {
        let end = (share * places.len() as f64) as usize;
        let mut band = places[std::mem::replace(&mut start, end)..end].to_vec();
        band.sort_unstable();
        band
    };
    BAND_ENDS.map(band).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_come_first_and_each_band_keeps_its_order() {
        let promises = Vec::from_iter((0..128).map(|place| (place % 64) as f32));
        let bands = bands(&promises);
        assert_eq!(bands[1..3], [vec![63, 127], vec![60, 61, 62, 124, 125, 126]]);
        assert_eq!(Vec::from_iter(bands.iter().map(Vec::len)), [0, 2, 6, 24, 96]);
    }
}
