//! A first cycle, by a depth-first search that follows the heaviest edge.
//!
//! Among equal edges it follows Warnsdorff's rule: to the cell with the fewest moves onward. An edge
//! back to a vertex on the search's path closes a cycle. Every region has such an edge.

use super::region::Region;
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::search::strides::{NONE, VertexId};

/// A cycle to start from. A path with two free ends is walked again from where it ended, which in a
/// tree gives a longest one.
pub(super) fn first_cycle(region: &Region, budget: &Budget) -> Result<Vec<VertexId>, Stop> {
    let cycle = walk(region, |_, _| 0.0, budget)?;
    let Some(hub) = region.hub.filter(|&hub| region.stem == [hub]) else { return Ok(cycle) };
    let back = walk(region, |from, to| ([from, to] == [hub, cycle[0]]).into(), budget)?;
    Ok(std::cmp::max_by_key(cycle, back, Vec::len))
}

/// The longest cycle that the search meets, from its deepest vertex up. If the edges of `weight` 1
/// are a cycle that contains the stem, and all others weigh 0, it is at least as long as that.
pub(super) fn walk(
    region: &Region,
    weight: impl Fn(VertexId, VertexId) -> f64,
    budget: &Budget,
) -> Result<Vec<VertexId>, Stop> {
    let weight_at = |from| region.neighbours(from).map(|to| weight(from, to)).sum::<f64>();
    let heaviest = || region.vertices().max_by(|&a, &b| weight_at(a).total_cmp(&weight_at(b)));
    let first = region.stem.first().copied().or_else(heaviest);
    let mut exits: Vec<u32> =
        region.vertices().map(|vertex| region.moves(vertex).len() as u32).collect();
    let (mut parents, mut depths) = (vec![NONE; region.len()], vec![NONE; region.len()]);
    // The number of vertices of the longest cycle, and the deepest of them.
    let mut best = (0, NONE);
    let (mut untried, mut steps) = (Vec::from_iter(first.map(|first| (NONE, first))), 0);
    while let Some((parent, vertex)) = untried.pop() {
        steps += 1;
        budget.check_at(steps)?;
        if depths[vertex as usize] != NONE {
            continue;
        }
        let depth = depths.get(parent as usize).map_or(0, |depth| depth + 1);
        (parents[vertex as usize], depths[vertex as usize]) = (parent, depth);
        region.moves(vertex).iter().for_each(|&next| exits[next as usize] -= 1);

        let (older, in_stem) = (untried.len(), region.stem.get(depth as usize + 1));
        for next in region.neighbours(vertex) {
            match depths[next as usize] {
                NONE if in_stem.is_none_or(|&only| only == next) => untried.push((vertex, next)),
                NONE => {}
                // A cycle must hold the whole stem, so then it closes at the root.
                top if top == 0 || region.stem.is_empty() => {
                    best = best.max((depth - top + 1, vertex))
                }
                _ => {}
            }
        }
        // The best move goes on top of the stack. A dead end counts as the worst.
        let onward = |next: VertexId| exits[next as usize].wrapping_sub(1);
        untried[older..].sort_by(|&(_, a), &(_, b)| {
            weight(vertex, a).total_cmp(&weight(vertex, b)).then(onward(b).cmp(&onward(a)))
        });
    }
    let (len, deepest) = best;
    let ancestors =
        std::iter::successors(Some(deepest), |&vertex| parents.get(vertex as usize).copied());
    Ok(ancestors.take(len as usize).collect())
}
