//! Cut cells, and the regions that hang from them.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::strides::{NONE, VertexId};

/// A region that is joined to the rest of the graph by one node alone, and holds no smaller one.
/// A tour that enters it cannot leave, so it must start or end there.
pub(crate) struct Pocket {
    pub mouth: VertexId,
    pub nodes: Vec<VertexId>,
}

/// The pockets of a connected graph: none, or else at least two.
pub(crate) fn pockets<I: Iterator<Item = VertexId>>(
    nodes: usize,
    neighbours: impl Fn(VertexId) -> I,
    budget: &Budget,
) -> Result<Vec<Pocket>, Stop> {
    // Searching from a cut node makes every pocket a subtree.
    Ok(match weak_point(nodes, &neighbours, budget)? {
        Some(cut) => explore(nodes, cut, &neighbours, budget)?.0,
        None => Vec::new(),
    })
}

/// A cut node, or a node that the first cannot reach.
pub(crate) fn weak_point<I: Iterator<Item = VertexId>>(
    nodes: usize,
    neighbours: impl Fn(VertexId) -> I,
    budget: &Budget,
) -> Result<Option<VertexId>, Stop> {
    let (pockets, rank) = explore(nodes, 0, neighbours, budget)?;
    let unreached = rank.iter().position(|&rank| rank == NONE);
    let proper = pockets.iter().find(|pocket| pocket.nodes.len() + 1 < nodes);
    Ok(unreached.map(|node| node as VertexId).or(proper.map(|pocket| pocket.mouth)))
}

/// Hopcroft and Tarjan's search. Gives the smallest subtrees with no edge to a node above their
/// parent, and each node's rank in the order of discovery.
fn explore<I: Iterator<Item = VertexId>>(
    nodes: usize,
    root: VertexId,
    neighbours: impl Fn(VertexId) -> I,
    budget: &Budget,
) -> Result<(Vec<Pocket>, Vec<u32>), Stop> {
    let (mut rank, mut order) = (vec![NONE; nodes], vec![root]);
    rank[root as usize] = 0;
    let mut stack = vec![(root, 0, neighbours(root))];
    let mut pockets: Vec<Pocket> = Vec::new();
    while let Some((node, low, rest)) = stack.last_mut() {
        match rest.next() {
            Some(next) if rank[next as usize] == NONE => {
                budget.check_at(order.len())?;
                rank[next as usize] = order.len() as u32;
                order.push(next);
                stack.push((next, rank[next as usize], neighbours(next)));
            }
            Some(next) => *low = rank[next as usize].min(*low),
            None => {
                let (first, low) = (rank[*node as usize], *low);
                stack.pop();
                let Some((mouth, above, _)) = stack.last_mut() else {
                    break;
                };
                *above = low.min(*above);
                let nested =
                    (pockets.last()).is_some_and(|last| rank[last.nodes[0] as usize] > first);
                if low >= rank[*mouth as usize] && !nested {
                    let (mouth, nodes) = (*mouth, order[first as usize..].to_vec());
                    pockets.push(Pocket { mouth, nodes });
                }
            }
        }
    }
    Ok((pockets, rank))
}
