//! Which edges can belong to a complete cover, as in Régin's filtering for matchings.
//!
//! An edge outside one complete cover belongs to another only if it lies on a closed
//! [alternating trail](super::trails). Draw an arrow from each vertex to every vertex that it could
//! displace. Those trails are then directed cycles, so each stays within one strongly connected
//! component.

use super::bonds::Cover;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::search::hubs::HubGraph;
use crate::tour::search::strides::{NONE, VertexId};

pub(in crate::tour) struct UsableEdges<'a> {
    cover: &'a Cover,
    /// By vertex: the vertex that stands for its strongly connected component.
    component_of: Vec<VertexId>,
}

impl<'a> UsableEdges<'a> {
    /// `cover` must be complete.
    pub(crate) fn new(
        graph: &impl HubGraph,
        cover: &'a Cover,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let could_displace = |vertex: VertexId| {
            let unbonded =
                graph.neighbours(vertex).filter(move |&via| !cover.is_bonded(vertex, via));
            unbonded.flat_map(|via| {
                cover.bonds(via).into_iter().filter(move |&other| !graph.is_fixed(via, other))
            })
        };
        let component_of = strong_components(graph.len(), could_displace, budget)?;
        Ok(Self { cover, component_of })
    }

    /// False only if no complete cover uses the edge between `a` and `b`.
    pub(crate) fn allows(&self, a: VertexId, b: VertexId) -> bool {
        let ours = self.component_of[a as usize];
        let mut displaced = self.cover.bonds(b).into_iter();
        displaced.any(|vertex| vertex == a || self.component_of[vertex as usize] == ours)
    }
}

/// A vertex on the path of a depth-first search.
struct PathEntry<I> {
    vertex: VertexId,
    /// Its index among the vertices that have no component yet.
    index: u32,
    untried: I,
}

/// By vertex: the vertex that stands for its strongly connected component, by Tarjan's algorithm.
/// petgraph's is recursive, and a path here may have millions of vertices.
fn strong_components<I: Iterator<Item = VertexId>>(
    len: usize,
    arrows: impl Fn(VertexId) -> I,
    budget: &Budget,
) -> Result<Vec<VertexId>, Stop> {
    let mut component_of = vec![NONE; len];
    // The vertices that are reached but have no component yet, in preorder.
    let mut unassigned: Vec<VertexId> = Vec::new();
    // By vertex: the least index in `unassigned` that it is known to reach, or `NONE` if unreached.
    let mut low = vec![NONE; len];
    let mut path: Vec<PathEntry<I>> = Vec::new();
    for root in 0..len as VertexId {
        let mut entering = (low[root as usize] == NONE).then_some(root);
        loop {
            if let Some(vertex) = entering.take() {
                budget.check_at(vertex as usize)?;
                let index = unassigned.len() as u32;
                low[vertex as usize] = index;
                path.push(PathEntry { vertex, index, untried: arrows(vertex) });
                unassigned.push(vertex);
            }
            let Some(&mut PathEntry { vertex, index, ref mut untried }) = path.last_mut() else {
                break;
            };
            // An arrow whose target is now explored as far as it will be.
            let (from, to) = match untried.next() {
                Some(next) if low[next as usize] == NONE => {
                    entering = Some(next);
                    continue;
                }
                Some(next) => (vertex, next),
                None => {
                    path.pop();
                    if low[vertex as usize] == index {
                        for member in unassigned.drain(index as usize..) {
                            component_of[member as usize] = vertex;
                        }
                    }
                    (path.last().map_or(vertex, |parent| parent.vertex), vertex)
                }
            };
            if component_of[to as usize] == NONE {
                low[from as usize] = low[from as usize].min(low[to as usize]);
            }
        }
    }
    Ok(component_of)
}
