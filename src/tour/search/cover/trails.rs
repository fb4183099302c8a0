//! Alternating trails: walks whose edges are in turn outside a cover and in it, none of them twice.
//!
//! *Switching* such a trail bonds the former and unbonds the latter, which keeps the number of
//! bonds at every inner vertex. A trail that joins two loose vertices thus brings a cover nearer to
//! complete, and one that closes on itself turns a complete cover into another. Any two covers
//! differ by trails of these kinds, which is what makes a failed search a proof.
//!
//! The search takes two edges at a time. A vertex that wants a bond takes one to a neighbour,
//! `via`. That gives `via` three, so it drops an old one, and the vertex so *displaced* now wants a
//! bond.
//!
//! ```text
//! vertex ╌╌╌╌╌╌ via ━━━━━━ displaced      becomes      vertex ━━━━━━ via ╌╌╌╌╌╌ displaced
//! ```

use rustc_hash::FxHashSet;

use super::bonds::Cover;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::search::hubs::HubGraph;
use crate::tour::search::strides::{NONE, VertexId};

/// The search takes its next vertex at random from the first this many in the queue, so that it
/// finds varied trails.
const WINDOW: usize = 8;
/// A hub is adjacent to much of the board, so it waits until the search has visited one vertex in
/// this many, or has nothing else left.
const HUB_DELAY: usize = 8;

/// What a search looks for.
pub(super) struct TrailQuery {
    pub from: VertexId,
    /// The goal, or [`NONE`] for any vertex that can take another bond.
    pub to: VertexId,
    /// A vertex that the trail must not touch, or [`NONE`].
    pub avoid: VertexId,
    pub most_visits: usize,
}

impl TrailQuery {
    /// A trail from one loose vertex to another, however far.
    pub(super) fn augmenting(from: VertexId) -> Self {
        Self { from, to: NONE, avoid: NONE, most_visits: usize::MAX }
    }

    #[inline]
    fn is_goal(&self, cover: &Cover, vertex: VertexId) -> bool {
        match self.to {
            // A trail that comes back gives its start two bonds.
            NONE if vertex == self.from => cover.bonds(vertex) == [NONE; 2],
            NONE => cover.is_loose(vertex),
            to => vertex == to,
        }
    }
}

/// A vertex that the search has displaced, or else its start.
#[derive(Clone, Copy)]
struct TrailVisit {
    vertex: VertexId,
    /// The vertex to which it lost its bond.
    via: VertexId,
    /// The index of the visit that took that bond, or [`NONE`] at the start.
    parent: u32,
}

/// Searches for alternating trails, and keeps its memory from one search to the next.
pub(in crate::tour) struct TrailSearch {
    /// By vertex: whether it is among the `visits`.
    seen: Vec<bool>,
    visits: Vec<TrailVisit>,
    /// The visits of all searches so far. The local search adds its own work, in the same units.
    pub(super) work: u64,
}

impl TrailSearch {
    pub(crate) fn new(graph: &impl HubGraph) -> Self {
        Self { seen: vec![false; graph.len()], visits: Vec::new(), work: 0 }
    }

    /// An alternating walk from `query.from` to a goal, whose first and last edges are outside the
    /// cover. Where the graph has odd cycles it may repeat an edge, and so be no trail.
    pub(super) fn breadth_first(
        &mut self,
        graph: &impl HubGraph,
        cover: &Cover,
        query: &TrailQuery,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Vec<VertexId>>, Stop> {
        self.forget_visits();
        self.add_visit(query.from, NONE, NONE);
        let mut delayed_hubs: Vec<usize> = Vec::new();
        // The visits from this index on are the queue.
        let mut dequeued = 0;
        loop {
            let queued = self.visits.len() - dequeued;
            let at = if !delayed_hubs.is_empty()
                && (queued == 0 || dequeued > graph.len() / HUB_DELAY)
            {
                delayed_hubs.remove(0)
            } else if queued == 0 || dequeued >= query.most_visits {
                return Ok(None);
            } else {
                let at = dequeued;
                dequeued += 1;
                self.visits.swap(at, at + random.below(queued.min(WINDOW)));
                if graph.is_hub(self.visits[at].vertex) {
                    delayed_hubs.push(at);
                    continue;
                }
                at
            };
            self.work += 1;
            budget.check_at(self.work as usize)?;
            if let Some(walk) = self.expand(graph, cover, query, at) {
                return Ok(Some(walk));
            }
        }
    }

    /// An alternating walk `from` one loose vertex to another, which goes on from no hub, nor from
    /// any vertex that a search has expanded since [`Self::forget_visits`]. It may repeat an edge.
    pub(super) fn depth_first(
        &mut self,
        graph: &impl HubGraph,
        cover: &Cover,
        from: VertexId,
        first_neighbour_first: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<VertexId>>, Stop> {
        let query = TrailQuery::augmenting(from);
        let mut stack = vec![self.visits.len()];
        self.add_visit(from, NONE, NONE);
        let mut walk = None;
        while walk.is_none()
            && let Some(at) = stack.pop()
        {
            self.work += 1;
            budget.check_at(self.work as usize)?;
            let (old_visits, old_height) = (self.visits.len(), stack.len());
            if !graph.is_hub(self.visits[at].vertex) {
                walk = self.expand(graph, cover, &query, at);
            }
            stack.extend(old_visits..self.visits.len());
            if first_neighbour_first {
                stack[old_height..].reverse();
            }
        }
        for unexpanded in stack {
            self.seen[self.visits[unexpanded].vertex as usize] = false;
        }
        Ok(walk)
    }

    pub(super) fn forget_visits(&mut self) {
        for visit in self.visits.drain(..) {
            self.seen[visit.vertex as usize] = false;
        }
    }

    /// Tries a bond from visit `at` to each neighbour. Returns the walk to the first that is a
    /// goal, and adds a visit for each vertex that the others would displace.
    #[inline]
    fn expand(
        &mut self,
        graph: &impl HubGraph,
        cover: &Cover,
        query: &TrailQuery,
        at: usize,
    ) -> Option<Vec<VertexId>> {
        let vertex = self.visits[at].vertex;
        for via in graph.neighbours(vertex) {
            if cover.is_bonded(vertex, via) || via == query.avoid {
                continue;
            }
            if query.is_goal(cover, via) {
                return Some(self.walk_to(at, via));
            }
            for displaced in cover.bonds(via) {
                let is_new = displaced != NONE && !self.seen[displaced as usize];
                if is_new && displaced != query.avoid && !graph.is_fixed(via, displaced) {
                    self.add_visit(displaced, via, at as u32);
                }
            }
        }
        None
    }

    fn add_visit(&mut self, vertex: VertexId, via: VertexId, parent: u32) {
        self.seen[vertex as usize] = true;
        self.visits.push(TrailVisit { vertex, via, parent });
    }

    /// The walk from the start, through visit `at`, to `goal`.
    fn walk_to(&self, at: usize, goal: VertexId) -> Vec<VertexId> {
        let mut visit = self.visits[at];
        let mut walk = vec![goal, visit.vertex];
        while visit.parent != NONE {
            walk.push(visit.via);
            visit = self.visits[visit.parent as usize];
            walk.push(visit.vertex);
        }
        walk.reverse();
        walk
    }
}

/// The index of the first edge that `walk` has used before. If there is none, it is a trail.
pub(super) fn first_repeat(walk: &[VertexId]) -> Option<usize> {
    let mut used = FxHashSet::with_capacity_and_hasher(walk.len(), Default::default());
    let mut edges = walk.windows(2).map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1])));
    edges.position(|edge| !used.insert(edge))
}
