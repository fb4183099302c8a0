//! Edmonds's blossom algorithm, which finds an alternating trail however many odd cycles there are.
//!
//! The algorithm is for matchings, and Tutte's gadget turns a cover into one. Each vertex becomes
//! two *sockets*, one for each bond. Each edge becomes two *halves*, which are adjacent to one
//! another and to the sockets of their own vertex. The halves of a bond are matched to sockets, and
//! those of any other edge to each other. So a loose vertex has an unmatched socket.
//!
//! ```text
//! socket of a ─┐                      ┌─ socket of b
//!              ├─ half ab ── half ba ─┤
//! socket of a ─┘                      └─ socket of b
//! ```
//!
//! The gadget is never built: only the vertices that the search reaches are stored.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::bonds::Cover;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::search::hubs::HubGraph;
use crate::tour::search::strides::{NONE, VertexId};

/// What a label takes, with room for the hash map's slack and growth.
const BYTES_PER_LABEL: u64 = 4 * size_of::<(GadgetVertex, GadgetLabel)>() as u64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum GadgetVertex {
    /// A vertex's socket for its first bond or, if `true`, for its second.
    Socket(VertexId, bool),
    /// The half at the first vertex of its edge to the second.
    Half(VertexId, VertexId),
}

use GadgetVertex::{Half, Socket};

#[derive(Clone, Copy)]
struct GadgetLabel {
    /// Whether an alternating path of even length leads here from the root.
    is_even: bool,
    /// The vertex before this one, on a path that reaches it by an unmatched edge.
    parent: GadgetVertex,
    /// Leads towards the base of its blossom, as in a union-find.
    base: GadgetVertex,
    /// The number of the last search for a common ancestor that passed here.
    stamp: u32,
}

/// The alternating paths from an unmatched socket, with their odd cycles shrunk into blossoms.
struct AlternatingTree<'a> {
    cover: &'a Cover,
    labels: FxHashMap<GadgetVertex, GadgetLabel>,
    /// The even vertices whose neighbours are still to be tried.
    queue: VecDeque<GadgetVertex>,
    stamp: u32,
}

/// A trail that gives `loose` one more bond and leaves no vertex with fewer, if there is one.
pub(super) fn augmenting_trail(
    graph: &impl HubGraph,
    cover: &Cover,
    loose: VertexId,
    budget: &Budget,
) -> Result<Option<Vec<VertexId>>, Stop> {
    let mut tree =
        AlternatingTree { cover, labels: FxHashMap::default(), queue: VecDeque::new(), stamp: 0 };
    let root = Socket(loose, cover.bonds(loose)[0] != NONE);
    tree.add(root, root, true);
    while let Some(even) = tree.queue.pop_front() {
        budget.check()?;
        budget.fit(BYTES_PER_LABEL * tree.labels.len() as u64)?;
        for next in gadget_neighbours(graph, even) {
            match (tree.labels.get(&next), tree.mate(next)) {
                (Some(label), _) if label.is_even => tree.shrink_blossom(even, next),
                (Some(_), _) => {}
                (None, Some(Half(a, b))) if graph.is_fixed(a, b) => {}
                (None, Some(mate)) => {
                    tree.add(next, even, false);
                    tree.add(mate, next, true);
                }
                (None, None) => return Ok(Some(tree.trail(next, even))),
            }
        }
    }
    Ok(None)
}

/// The halves of fixed edges are left out, so that no trail unbonds one.
fn gadget_neighbours(graph: &impl HubGraph, vertex: GadgetVertex) -> Vec<GadgetVertex> {
    match vertex {
        Socket(a, _) => {
            graph.neighbours(a).filter(|&b| !graph.is_fixed(a, b)).map(|b| Half(a, b)).collect()
        }
        Half(a, b) => vec![Half(b, a), Socket(a, false), Socket(a, true)],
    }
}

impl AlternatingTree<'_> {
    /// The vertex to which the cover matches `vertex`.
    fn mate(&self, vertex: GadgetVertex) -> Option<GadgetVertex> {
        match vertex {
            Socket(a, is_second) => match self.cover.bonds(a)[usize::from(is_second)] {
                NONE => None,
                b => Some(Half(a, b)),
            },
            Half(a, b) if self.cover.is_bonded(a, b) => {
                Some(Socket(a, self.cover.bonds(a)[1] == b))
            }
            Half(a, b) => Some(Half(b, a)),
        }
    }

    fn add(&mut self, vertex: GadgetVertex, parent: GadgetVertex, is_even: bool) {
        self.labels.insert(vertex, GadgetLabel { is_even, parent, base: vertex, stamp: 0 });
        if is_even {
            self.queue.push_back(vertex);
        }
    }

    fn label(&mut self, vertex: GadgetVertex) -> &mut GadgetLabel {
        self.labels.get_mut(&vertex).expect("the tree has reached this vertex")
    }

    /// The base of the outermost blossom that holds `vertex`. The way there is shortened.
    fn base(&mut self, mut vertex: GadgetVertex) -> GadgetVertex {
        while self.label(vertex).base != vertex {
            let above = self.label(vertex).base;
            self.label(vertex).base = self.label(above).base;
            vertex = above;
        }
        vertex
    }

    /// The base of the nearest blossom above both of two even vertices. They climb in turn, until
    /// one comes to a base that the other has stamped.
    fn common_ancestor(&mut self, a: GadgetVertex, b: GadgetVertex) -> GadgetVertex {
        self.stamp += 1;
        let stamp = self.stamp;
        let mut climbing = VecDeque::from([a, b]);
        loop {
            let vertex = climbing.pop_front().expect("the two meet at the root");
            let base = self.base(vertex);
            if std::mem::replace(&mut self.label(base).stamp, stamp) == stamp {
                return base;
            }
            climbing.extend(self.mate(base).map(|mate| self.label(mate).parent));
        }
    }

    /// Shrinks the odd cycle that an edge between two even vertices closes. Its odd vertices become
    /// even, since a path can reach them the other way round.
    fn shrink_blossom(&mut self, a: GadgetVertex, b: GadgetVertex) {
        let base = self.common_ancestor(a, b);
        for (mut vertex, mut came_from) in [(a, b), (b, a)] {
            while self.base(vertex) != base {
                self.label(vertex).parent = came_from;
                let mate = self.mate(vertex).expect("only the root has no mate");
                if !std::mem::replace(&mut self.label(mate).is_even, true) {
                    self.queue.push_back(mate);
                }
                for member in [vertex, mate] {
                    if self.base(member) == member {
                        self.label(member).base = base;
                    }
                }
                came_from = mate;
                vertex = self.label(mate).parent;
            }
        }
    }

    /// The graph's vertices along the path from an `unmatched` socket, by way of its neighbour
    /// `even`, to the root.
    fn trail(&self, unmatched: GadgetVertex, mut even: GadgetVertex) -> Vec<VertexId> {
        let mut path = vec![unmatched, even];
        while let Some(mate) = self.mate(even) {
            even = self.labels[&mate].parent;
            path.extend([mate, even]);
        }
        let owner = |(Socket(owner, _) | Half(owner, _)): GadgetVertex| owner;
        let mut trail: Vec<VertexId> = path.into_iter().map(owner).collect();
        trail.dedup();
        trail
    }
}
