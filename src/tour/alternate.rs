//! Alternating trails: walks whose edges are in turn outside a cover and in it.
//!
//! Switching the edges of such a trail keeps the number of links at every inner node. One that
//! joins two loose nodes thus brings a cover nearer to complete, and one that closes on itself
//! turns a complete cover into another. Any two covers differ by trails of these kinds, which is
//! what makes a failed search a proof.

use rustc_hash::FxHashSet;

use super::cover::Cover;
use super::graph::{NONE, Node};
use super::route::Moves;
use crate::limits::{Stop, Watch};
use crate::random::Random;

/// The search takes the next node at random from this many, so that it finds varied trails.
const WINDOW: usize = 8;
/// How often a loose node may meet trails that repeat an edge before it is left loose.
const DETOURS: usize = 64;

/// What came of completing a cover.
pub(super) enum Covering {
    Complete,
    /// No complete cover exists, for lack of a link at this node.
    Starved(Node),
    /// Neither a complete cover nor a proof was found. This takes a graph with odd cycles.
    Undecided,
}

/// A node that the search has left wanting a link: `via` was taken from it for `parent`.
#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    via: Node,
    parent: u32,
}

/// A breadth-first search for alternating trails, with its memory.
pub(super) struct Trails {
    seen: Vec<bool>,
    visits: Vec<Visit>,
    /// The nodes visited by all searches so far.
    pub work: u64,
}

impl Trails {
    pub fn new(nodes: usize) -> Self {
        Self { seen: vec![false; nodes], visits: Vec::new(), work: 0 }
    }

    /// Gives every node of `cover` its two links.
    pub fn complete(
        &mut self,
        moves: &impl Moves,
        cover: &mut Cover,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Covering, Stop> {
        for first in moves.nodes() {
            while cover.is_loose(first) {
                match self.supply(moves, cover, first, random, watch)? {
                    Covering::Complete => {}
                    failure => return Ok(failure),
                }
            }
        }
        Ok(Covering::Complete)
    }

    /// Finds one more link for `loose`, leaving no other node with fewer.
    fn supply(
        &mut self,
        moves: &impl Moves,
        cover: &mut Cover,
        mut loose: Node,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Covering, Stop> {
        for _ in 0..DETOURS {
            let bare = cover.links(loose) == [NONE; 2];
            let query = Query {
                from: loose,
                avoid: NONE,
                budget: usize::MAX,
                is_goal: |node| cover.is_loose(node) && (node != loose || bare),
            };
            let Some(trail) = self.search(moves, cover, &query, random, watch)? else {
                return Ok(Covering::Starved(loose));
            };
            let Some(repeat) = first_repeat(&trail) else {
                cover.switch(&trail);
                return Ok(Covering::Complete);
            };
            // The trail went round an odd cycle and came back the same way. Passing the want of
            // a link part of the way along gives the next search another view.
            let stop = 2 * random.below(repeat / 2 + 1);
            cover.switch(&trail[..=stop]);
            loose = trail[stop];
        }
        Ok(Covering::Undecided)
    }

    /// A walk from `query.from` to a goal that alternates, and whose first and last edges are
    /// outside the cover. Where the graph has odd cycles, it may repeat an edge.
    pub fn search(
        &mut self,
        moves: &impl Moves,
        cover: &Cover,
        query: &Query<impl Fn(Node) -> bool>,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Option<Vec<Node>>, Stop> {
        for visit in self.visits.drain(..) {
            self.seen[visit.node as usize] = false;
        }
        self.reach(query.from, NONE, NONE);
        // A hub is adjacent to much of the board, so it waits until it would not add much work.
        let mut hubs = Vec::new();
        let mut next = 0;
        loop {
            let waiting = self.visits.len() - next;
            let at = if !hubs.is_empty() && (waiting == 0 || next > moves.len() / 8) {
                hubs.remove(0)
            } else if waiting == 0 || next >= query.budget {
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
            super::pulse(watch, self.work as usize)?;
            if let Some(goal) = self.expand(moves, cover, query, at) {
                return Ok(Some(self.trail(at, goal)));
            }
        }
    }

    /// Offers a link from visit `at` to each neighbour, and returns the first that is a goal.
    #[inline]
    fn expand(
        &mut self,
        moves: &impl Moves,
        cover: &Cover,
        query: &Query<impl Fn(Node) -> bool>,
        at: usize,
    ) -> Option<Node> {
        let node = self.visits[at].node;
        for via in moves.neighbours(node) {
            if cover.is_linked(node, via) || via == query.avoid {
                continue;
            }
            if (query.is_goal)(via) {
                return Some(via);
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

    fn reach(&mut self, node: Node, via: Node, parent: u32) {
        self.seen[node as usize] = true;
        self.visits.push(Visit { node, via, parent });
    }

    fn trail(&self, at: usize, goal: Node) -> Vec<Node> {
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
pub(super) struct Query<G> {
    pub from: Node,
    /// A node that the trail must not touch, or `NONE`.
    pub avoid: Node,
    /// The most nodes to visit.
    pub budget: usize,
    pub is_goal: G,
}

/// The index of the first edge of `trail` that it has used before.
pub(super) fn first_repeat(trail: &[Node]) -> Option<usize> {
    let mut used = FxHashSet::with_capacity_and_hasher(trail.len(), Default::default());
    (trail.windows(2)).position(|edge| !used.insert((edge[0].min(edge[1]), edge[0].max(edge[1]))))
}

/// Tells which edges belong to some complete cover.
///
/// An edge outside one cover belongs to another only if it lies on a closed alternating trail.
/// Draw an arrow from each node to every node that it can rob of a link: those trails are then
/// directed cycles, and stay within a strongly connected component.
pub(super) struct Usable<'a> {
    cover: &'a Cover,
    component: Vec<u32>,
}

impl<'a> Usable<'a> {
    /// Finds the components by Tarjan's algorithm.
    pub fn new(moves: &impl Moves, cover: &'a Cover, watch: &Watch) -> Result<Self, Stop> {
        let arrows = |node: Node| {
            let offers = (moves.neighbours(node)).filter(move |&via| !cover.is_linked(node, via));
            offers.flat_map(|via| {
                (cover.links(via).into_iter()).filter(move |&robbed| !moves.is_fixed(via, robbed))
            })
        };
        let (mut low, mut component) = (vec![NONE; moves.len()], vec![NONE; moves.len()]);
        let (mut stack, mut open) = (Vec::new(), Vec::new());
        for root in moves.nodes() {
            let mut entered = (low[root as usize] == NONE).then_some(root);
            loop {
                if let Some(node) = entered.take() {
                    super::pulse(watch, node as usize)?;
                    low[node as usize] = open.len() as u32;
                    stack.push((node, open.len() as u32, arrows(node)));
                    open.push(node);
                }
                let Some((node, depth, rest)) = stack.last_mut() else {
                    break;
                };
                let (node, depth) = (*node as usize, *depth);
                let (from, to) = match rest.next() {
                    Some(next) if low[next as usize] == NONE => {
                        entered = Some(next);
                        continue;
                    }
                    Some(next) => (node, next as usize),
                    None => {
                        stack.pop();
                        if low[node] == depth {
                            for member in open.drain(depth as usize..) {
                                component[member as usize] = node as u32;
                            }
                        }
                        (stack.last().map_or(node, |above| above.0 as usize), node)
                    }
                };
                if component[to] == NONE {
                    low[from] = low[from].min(low[to]);
                }
            }
        }
        Ok(Self { cover, component })
    }

    /// False only if no complete cover uses the edge between `a` and `b`.
    pub fn allows(&self, a: Node, b: Node) -> bool {
        let ours = self.component[a as usize];
        let mut robbed = self.cover.links(b).into_iter();
        robbed.any(|node| node == a || self.component[node as usize] == ours)
    }
}
