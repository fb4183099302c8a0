//! Edmonds's search for an alternating trail, which odd cycles cannot mislead.
//!
//! Tutte's gadget turns a cover into a matching. Each node becomes two *slots*, and each edge two
//! *halves* that are adjacent to one another and to the slots of their own node. The halves of a
//! link are matched to slots, and those of any other edge to each other. The gadget is never built:
//! only the parts that the search reaches are stored.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::cover::Cover;
use crate::tour::hubs::HubGraph;
use crate::tour::strides::{NONE, VertexId};

/// A vertex of the gadget.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum GadgetVertex {
    Slot(VertexId, bool),
    /// The half at the first node of its edge to the second.
    Half(VertexId, VertexId),
}

#[derive(Clone, Copy)]
struct GadgetLabel {
    /// An alternating path of even length leads here from the root.
    even: bool,
    /// The part before this one on a path that reaches it by an unmatched edge.
    parent: GadgetVertex,
    /// Leads towards the base of its blossom, as in a union-find.
    base: GadgetVertex,
    /// The last search for a common ancestor that passed here.
    stamp: u32,
}

struct AlternatingTree<'a> {
    cover: &'a Cover,
    labels: FxHashMap<GadgetVertex, GadgetLabel>,
    queue: VecDeque<GadgetVertex>,
    stamp: u32,
}

/// A trail that gives `loose` one more link and takes none from any node, if there is one.
pub(crate) fn trail(
    moves: &impl HubGraph,
    cover: &Cover,
    loose: VertexId,
    budget: &Budget,
) -> Result<Option<Vec<VertexId>>, Stop> {
    let mut tree =
        AlternatingTree { cover, labels: FxHashMap::default(), queue: VecDeque::new(), stamp: 0 };
    let root = GadgetVertex::Slot(loose, cover.links(loose)[0] != NONE);
    tree.add(root, root, true);
    while let Some(part) = tree.queue.pop_front() {
        budget.check()?;
        budget.fit(4 * (size_of::<(GadgetVertex, GadgetLabel)>() * tree.labels.len()) as u64)?;
        let adjacent: Vec<GadgetVertex> = match part {
            GadgetVertex::Slot(a, _) => moves
                .neighbours(a)
                .filter(|&b| !moves.is_fixed(a, b))
                .map(|b| GadgetVertex::Half(a, b))
                .collect(),
            GadgetVertex::Half(a, b) => vec![
                GadgetVertex::Half(b, a),
                GadgetVertex::Slot(a, false),
                GadgetVertex::Slot(a, true),
            ],
        };
        for next in adjacent {
            match (tree.labels.get(&next), tree.mate(next)) {
                (Some(label), _) if label.even => tree.shrink(part, next),
                (Some(_), _) => {}
                (None, Some(GadgetVertex::Half(a, b))) if moves.is_fixed(a, b) => {}
                (None, Some(mate)) => {
                    tree.add(next, part, false);
                    tree.add(mate, next, true);
                }
                (None, None) => return Ok(Some(tree.trail(next, part))),
            }
        }
    }
    Ok(None)
}

impl AlternatingTree<'_> {
    fn mate(&self, part: GadgetVertex) -> Option<GadgetVertex> {
        match part {
            GadgetVertex::Slot(a, second) => Some(self.cover.links(a)[usize::from(second)])
                .filter(|&b| b != NONE)
                .map(|b| GadgetVertex::Half(a, b)),
            GadgetVertex::Half(a, b) if self.cover.is_linked(a, b) => {
                Some(GadgetVertex::Slot(a, self.cover.links(a)[1] == b))
            }
            GadgetVertex::Half(a, b) => Some(GadgetVertex::Half(b, a)),
        }
    }

    fn add(&mut self, part: GadgetVertex, parent: GadgetVertex, even: bool) {
        self.labels.insert(part, GadgetLabel { even, parent, base: part, stamp: 0 });
        self.queue.extend(even.then_some(part));
    }

    fn label(&mut self, part: GadgetVertex) -> &mut GadgetLabel {
        self.labels.get_mut(&part).expect("the tree has reached this part")
    }

    fn base(&mut self, mut part: GadgetVertex) -> GadgetVertex {
        while self.label(part).base != part {
            let above = self.label(part).base;
            self.label(part).base = self.label(above).base;
            part = above;
        }
        part
    }

    /// The base of the nearest blossom above both of two even parts.
    fn ancestor(&mut self, a: GadgetVertex, b: GadgetVertex) -> GadgetVertex {
        self.stamp += 1;
        let (stamp, mut climbers) = (self.stamp, VecDeque::from([a, b]));
        loop {
            let part = climbers.pop_front().expect("the climbers meet at the root");
            let base = self.base(part);
            if std::mem::replace(&mut self.label(base).stamp, stamp) == stamp {
                return base;
            }
            climbers.extend(self.mate(base).map(|mate| self.label(mate).parent));
        }
    }

    /// Shrinks the odd cycle that an edge between two even parts closes.
    fn shrink(&mut self, a: GadgetVertex, b: GadgetVertex) {
        let base = self.ancestor(a, b);
        for (mut part, mut from) in [(a, b), (b, a)] {
            while self.base(part) != base {
                self.label(part).parent = from;
                from = self.mate(part).expect("only the root has no mate");
                if !std::mem::replace(&mut self.label(from).even, true) {
                    self.queue.push_back(from);
                }
                for member in [part, from] {
                    if self.base(member) == member {
                        self.label(member).base = base;
                    }
                }
                part = self.label(from).parent;
            }
        }
    }

    /// The nodes along the path from a free slot, by way of `even`, to the root.
    fn trail(&self, free: GadgetVertex, mut even: GadgetVertex) -> Vec<VertexId> {
        let mut parts = vec![free, even];
        while let Some(mate) = self.mate(even) {
            even = self.labels[&mate].parent;
            parts.extend([mate, even]);
        }
        let node = |(GadgetVertex::Slot(node, _) | GadgetVertex::Half(node, _))| node;
        let mut nodes: Vec<VertexId> = parts.into_iter().map(node).collect();
        nodes.dedup();
        nodes
    }
}
