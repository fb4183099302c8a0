//! Alternating trails: walks whose edges are in turn outside a cover and in it.
//!
//! Switching the edges of such a trail keeps the number of links at every inner node. One that
//! joins two loose nodes thus brings a cover nearer to complete, and one that closes on itself
//! turns a complete cover into another. Any two covers differ by trails of these kinds, which is
//! what makes a failed search a proof.

use rustc_hash::FxHashSet;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::cover::{Cover, blossom};
use crate::tour::hubs::HubGraph;
use crate::tour::strides::{NONE, VertexId};

/// The search takes the next node at random from this many, so that it finds varied trails.
const WINDOW: usize = 8;
/// The nodes that a loose node first searches for a partner nearby.
const NEARBY: usize = 64;
/// How often a loose node may meet a trail that repeats an edge, before Edmonds's search takes over.
const DETOURS: usize = 4;

/// No complete cover exists, for lack of a link at this node.
pub(crate) struct NoCover(pub VertexId);

/// A node that the search has left wanting a link: `via` was taken from it for `parent`.
#[derive(Clone, Copy)]
struct TrailVisit {
    node: VertexId,
    via: VertexId,
    parent: u32,
}

/// A breadth-first search for alternating trails, with its memory.
pub(crate) struct TrailSearch {
    seen: Vec<bool>,
    visits: Vec<TrailVisit>,
    /// The nodes visited by all searches so far.
    pub work: u64,
}

impl TrailSearch {
    pub fn new(nodes: usize) -> Self {
        Self { seen: vec![false; nodes], visits: Vec::new(), work: 0 }
    }

    /// Gives every node of `cover` its two links.
    pub fn complete(
        &mut self,
        moves: &impl HubGraph,
        cover: &mut Cover,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Result<(), NoCover>, Stop> {
        let mut loose: Vec<VertexId> = moves.nodes().filter(|&node| cover.is_loose(node)).collect();
        for &from in &loose {
            if cover.is_loose(from) {
                let trail =
                    self.search(moves, cover, &TrailQuery::partner(from, NEARBY), random, budget)?;
                trail
                    .iter()
                    .filter(|trail| first_repeat(trail).is_none())
                    .for_each(|trail| cover.switch(trail));
            }
        }
        for round in 0.. {
            let before = loose.len();
            loose.retain(|&node| cover.is_loose(node));
            if loose.len() <= 4 || (round > 0 && loose.len() == before) {
                break;
            }
            self.sweep(moves, cover, &loose, round % 2 == 0, budget)?;
        }
        while let Some(&from) = loose.last() {
            if !cover.is_loose(from) {
                loose.pop();
            } else if let Err(starved) = self.supply(moves, cover, from, random, budget)? {
                return Ok(Err(starved));
            }
        }
        Ok(Ok(()))
    }

    /// Pothen and Fan's pass: a depth-first search from each loose node, none of which enters
    /// the ground of another. Partners that lie far apart so cost one pass for all, not one each.
    fn sweep(
        &mut self,
        moves: &impl HubGraph,
        cover: &mut Cover,
        loose: &[VertexId],
        backwards: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.forget();
        for &from in loose {
            if !cover.is_loose(from) {
                continue;
            }
            let (mut stack, mut trail) = (vec![self.visits.len()], None);
            self.reach(from, NONE, NONE);
            while let Some(at) = stack.pop_if(|_| trail.is_none()) {
                self.work += 1;
                budget.check_at(self.work as usize)?;
                let (reached, pushed) = (self.visits.len(), stack.len());
                if !moves.is_hub(self.visits[at].node) {
                    trail = self.expand(moves, cover, &TrailQuery::partner(from, usize::MAX), at);
                }
                stack.extend(reached..self.visits.len());
                if backwards {
                    stack[pushed..].reverse();
                }
            }
            stack.iter().for_each(|&at| self.seen[self.visits[at].node as usize] = false);
            trail
                .iter()
                .filter(|trail| first_repeat(trail).is_none())
                .for_each(|trail| cover.switch(trail));
        }
        Ok(())
    }

    /// Finds one more link for `loose`, leaving no other node with fewer.
    fn supply(
        &mut self,
        moves: &impl HubGraph,
        cover: &mut Cover,
        mut loose: VertexId,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Result<(), NoCover>, Stop> {
        for _ in 0..DETOURS {
            let Some(trail) =
                self.search(moves, cover, &TrailQuery::partner(loose, usize::MAX), random, budget)?
            else {
                return Ok(Err(NoCover(loose)));
            };
            let Some(repeat) = first_repeat(&trail) else {
                cover.switch(&trail);
                return Ok(Ok(()));
            };
            // The trail went round an odd cycle and came back the same way. Passing the want of
            // a link part of the way along gives the next search another view.
            let stop = 2 * random.below(repeat / 2 + 1);
            cover.switch(&trail[..=stop]);
            loose = trail[stop];
        }
        Ok(blossom::trail(moves, cover, loose, budget)?
            .map(|trail| cover.switch(&trail))
            .ok_or(NoCover(loose)))
    }

    fn forget(&mut self) {
        for visit in self.visits.drain(..) {
            self.seen[visit.node as usize] = false;
        }
    }

    /// A walk from `query.from` to a goal that alternates, and whose first and last edges are
    /// outside the cover. Where the graph has odd cycles, it may repeat an edge.
    pub fn search(
        &mut self,
        moves: &impl HubGraph,
        cover: &Cover,
        query: &TrailQuery,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Vec<VertexId>>, Stop> {
        self.forget();
        self.reach(query.from, NONE, NONE);
        // A hub is adjacent to much of the board, so it waits until it would not add much work.
        let mut hubs = Vec::new();
        let mut next = 0;
        loop {
            let waiting = self.visits.len() - next;
            let at = if !hubs.is_empty() && (waiting == 0 || next > moves.len() / 8) {
                hubs.remove(0)
            } else if waiting == 0 || next >= query.allowance {
                return Ok(None);
            } else {
                let pick = next + random.below(waiting.min(WINDOW));
                self.visits.swap(next, pick);
                next += 1;
                if moves.is_hub(self.visits[next - 1].node) {
                    hubs.push(next - 1);
                    continue;
                }
                next - 1
            };
            self.work += 1;
            budget.check_at(self.work as usize)?;
            if let Some(trail) = self.expand(moves, cover, query, at) {
                return Ok(Some(trail));
            }
        }
    }

    /// Offers a link from visit `at` to each neighbour, and returns the trail to the first goal.
    #[inline]
    fn expand(
        &mut self,
        moves: &impl HubGraph,
        cover: &Cover,
        query: &TrailQuery,
        at: usize,
    ) -> Option<Vec<VertexId>> {
        let node = self.visits[at].node;
        for via in moves.neighbours(node) {
            if cover.is_linked(node, via) || via == query.avoid {
                continue;
            }
            if query.is_goal(cover, via) {
                return Some(self.trail(at, via));
            }
            for robbed in cover.links(via) {
                let fresh = robbed != NONE && !self.seen[robbed as usize];
                if fresh && robbed != query.avoid && !moves.is_fixed(via, robbed) {
                    self.reach(robbed, via, at as u32);
                }
            }
        }
        None
    }

    fn reach(&mut self, node: VertexId, via: VertexId, parent: u32) {
        self.seen[node as usize] = true;
        self.visits.push(TrailVisit { node, via, parent });
    }

    fn trail(&self, at: usize, goal: VertexId) -> Vec<VertexId> {
        let mut visit = self.visits[at];
        let mut trail = vec![goal, visit.node];
        while visit.parent != NONE {
            trail.push(visit.via);
            visit = self.visits[visit.parent as usize];
            trail.push(visit.node);
        }
        trail.reverse();
        trail
    }
}

/// What a search looks for.
pub(crate) struct TrailQuery {
    pub from: VertexId,
    /// The goal, or `NONE` for any node that can take another link.
    pub to: VertexId,
    /// A node that the trail must not touch, or `NONE`.
    pub avoid: VertexId,
    /// The most nodes to visit.
    pub allowance: usize,
}

impl TrailQuery {
    fn partner(from: VertexId, allowance: usize) -> Self {
        Self { from, to: NONE, avoid: NONE, allowance }
    }

    #[inline]
    fn is_goal(&self, cover: &Cover, node: VertexId) -> bool {
        match self.to {
            NONE if node == self.from => cover.links(node) == [NONE; 2],
            NONE => cover.is_loose(node),
            to => node == to,
        }
    }
}

/// The index of the first edge of `trail` that it has used before.
pub(crate) fn first_repeat(trail: &[VertexId]) -> Option<usize> {
    let mut used = FxHashSet::with_capacity_and_hasher(trail.len(), Default::default());
    (trail.windows(2)).position(|edge| !used.insert((edge[0].min(edge[1]), edge[0].max(edge[1]))))
}
