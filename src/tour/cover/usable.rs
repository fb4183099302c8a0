//! Which edges belong to some complete cover.
//!
//! An edge outside one cover belongs to another only if it lies on a closed alternating trail.
//! Draw an arrow from each node to every node that it can rob of a link: those trails are then
//! directed cycles, and stay within a strongly connected component.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::cover::Cover;
use crate::tour::hubs::HubGraph;
use crate::tour::strides::{NONE, VertexId};

pub(crate) struct UsableEdges<'a> {
    cover: &'a Cover,
    component: Vec<u32>,
}

impl<'a> UsableEdges<'a> {
    /// Finds the components by Tarjan's algorithm.
    pub fn new(moves: &impl HubGraph, cover: &'a Cover, budget: &Budget) -> Result<Self, Stop> {
        let arrows = |node: VertexId| {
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
                    budget.check_at(node as usize)?;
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
    pub fn allows(&self, a: VertexId, b: VertexId) -> bool {
        let ours = self.component[a as usize];
        let mut robbed = self.cover.links(b).into_iter();
        robbed.any(|node| node == a || self.component[node as usize] == ours)
    }
}
