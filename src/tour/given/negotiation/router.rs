//! A cheap walk with a given number of steps between two cells.
//!
//! A walk may come back to a cell, and then pays the toll for overlapping itself. That makes the
//! cheapest walk hard to find, so the router works in two stages:
//!
//! 1. Dynamic programming fills a table, from the last step backwards, with the least cost of going
//!    on from each cell at each step. It charges nothing for coming back to a cell, but it never
//!    turns straight back, since it keeps the two best ways on (2-cycle elimination).
//! 2. A short branch and bound builds walks at their true cost, with the table as its bound.

use super::tolls::{Cost, Tolls};
use crate::graph::{Adjacency, BreadthFirst, Visit};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::search::strides::{NONE, VertexId};

/// The nodes that branch and bound may visit after its first walk. Ten times as many gained nothing.
const SPARE_NODES: usize = 100;
/// The cost of a walk that does not exist.
const NO_WALK: Cost = Cost::MAX;

/// The two least costs of the steps that follow one cell at one step.
#[derive(Clone, Copy)]
struct WaysOn {
    best: Cost,
    /// The cell to which the best way goes next.
    next: VertexId,
    /// The least cost by way of any other cell.
    second_best: Cost,
}

impl WaysOn {
    const NONE: Self = Self { best: NO_WALK, next: NONE, second_best: NO_WALK };

    /// The least cost for a walk that came from `previous`, and may not go straight back.
    fn coming_from(self, previous: VertexId) -> Cost {
        if self.next == previous { self.second_best } else { self.best }
    }

    fn add(&mut self, next: VertexId, cost: Cost) {
        self.second_best = self.second_best.min(self.best.max(cost));
        self.next = if cost < self.best { next } else { self.next };
        self.best = self.best.min(cost);
    }
}

/// A node of branch and bound that is still to be visited: a walk that takes `cell` as this `step`.
#[derive(Clone, Copy)]
struct Node {
    step: usize,
    cell: VertexId,
    /// The cost up to and including this step.
    cost: Cost,
    /// That cost plus the table's lower bound on the rest of the walk.
    bound: Cost,
}

pub(super) struct Router {
    /// By cell: the neighbours that a walk may enter.
    moves: Adjacency<VertexId>,
    /// By step of the walk, and then by cell. Between searches, every entry is [`WaysOn::NONE`].
    table: Vec<WaysOn>,
    /// The step and the cell of each entry in use, from the last step to the first.
    filled: Vec<(usize, VertexId)>,
    near_start: BreadthFirst<VertexId>,
    open_nodes: Vec<Node>,
    /// The walk to the node in hand.
    path: Vec<VertexId>,
    /// How many moves it has looked at in all.
    work: u64,
}

impl Router {
    /// The most bytes that it takes for each pair of a cell and a step of the longest walk.
    pub(super) const BYTES_PER_ENTRY: usize = size_of::<(WaysOn, usize, VertexId)>();

    /// A router for walks along `moves` that have at most so many steps.
    pub(super) fn new(moves: Adjacency<VertexId>, most_steps: usize) -> Self {
        Self {
            table: vec![WaysOn::NONE; most_steps * moves.len()],
            filled: Vec::new(),
            near_start: BreadthFirst::new(&moves),
            open_nodes: Vec::new(),
            path: Vec::new(),
            work: 0,
            moves,
        }
    }

    pub(super) fn moves(&self) -> &Adjacency<VertexId> {
        &self.moves
    }

    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// Lays `walk` anew, from a neighbour of `from` to a neighbour of `to`, or to anywhere. It stays
    /// as it is unless the new one costs no more. A walk that was never laid is all [`NONE`].
    ///
    /// The steps of a laid walk are among the users in `tolls`, both before and after.
    pub(super) fn reroute(
        &mut self,
        from: VertexId,
        walk: &mut [VertexId],
        to: Option<VertexId>,
        tolls: &mut Tolls,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut cost_to_beat = NO_WALK;
        if walk[0] != NONE {
            tolls.leave(walk);
            cost_to_beat = tolls.enter(walk) + 1;
            tolls.leave(walk);
        }
        self.fill_table(from, walk.len(), to, tolls, budget)?;
        self.branch_and_bound(from, walk, cost_to_beat, tolls);
        if walk[0] != NONE {
            tolls.enter(walk);
        }
        for (step, cell) in self.filled.drain(..) {
            self.table[step * self.moves.len() + cell as usize] = WaysOn::NONE;
        }
        Ok(())
    }

    fn fill_table(
        &mut self,
        from: VertexId,
        steps: usize,
        to: Option<VertexId>,
        tolls: &Tolls,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (cells, last) = (self.moves.len(), steps - 1);
        // The table spreads out from `to`, and in the first half of the walk it keeps to the cells
        // that are near enough to `from`. With no `to`, the last step may be any cell within reach.
        let radius = if to.is_some() { steps / 2 } else { steps };
        self.near_start.find(
            &self.moves,
            &[from],
            |_| true,
            |Visit { vertex, depth, .. }| {
                self.work += self.moves[vertex].len() as u64;
                if to.is_none() && (1..=radius).contains(&depth) {
                    self.filled.push((last, vertex));
                }
                depth > radius
            },
        );
        self.filled.extend(to.iter().flat_map(|&to| &self.moves[to]).map(|&cell| (last, cell)));
        for &(_, cell) in &self.filled {
            self.table[last * cells + cell as usize].add(to.unwrap_or(NONE), 0);
        }

        let mut done = 0;
        while let Some(&(step @ 1.., cell)) = self.filled.get(done) {
            budget.check_at(done)?;
            done += 1;
            let is_too_far = |visit: Visit<VertexId>| visit.depth > step + 1;
            if step < radius && self.near_start.visit(cell).is_none_or(is_too_far) {
                continue;
            }
            let (toll, ways_on) = (tolls.of(cell), self.table[step * cells + cell as usize]);
            let step_before = &mut self.table[(step - 1) * cells..][..cells];
            self.work += self.moves[cell].len() as u64;
            for &previous in &self.moves[cell] {
                let (rest, entry) =
                    (ways_on.coming_from(previous), &mut step_before[previous as usize]);
                if rest != NO_WALK {
                    if entry.best == NO_WALK {
                        self.filled.push((step - 1, previous));
                    }
                    entry.add(cell, toll + rest);
                }
            }
        }
        Ok(())
    }

    /// Puts into `best` the cheapest walk that it meets below `cost_to_beat`. It goes depth first,
    /// and takes the least bound first.
    fn branch_and_bound(
        &mut self,
        from: VertexId,
        best: &mut [VertexId],
        mut cost_to_beat: Cost,
        tolls: &mut Tolls,
    ) {
        self.branch(from, 0, cost_to_beat, tolls);
        let mut nodes_left = best.len() + SPARE_NODES;
        while nodes_left > 0
            && let Some(Node { step, cell, cost, bound }) = self.open_nodes.pop()
        {
            if bound >= cost_to_beat {
                continue;
            }
            nodes_left -= 1;
            tolls.leave(&self.path[step..]);
            self.path.truncate(step);
            tolls.enter(&[cell]);
            self.path.push(cell);
            if self.path.len() < best.len() {
                self.branch(cell, cost, cost_to_beat, tolls);
            } else if self.path != best {
                // The old walk is passed over, so that another order of the same cells can win.
                best.copy_from_slice(&self.path);
                cost_to_beat = cost;
            }
        }
        tolls.leave(&self.path);
        self.path.clear();
        self.open_nodes.clear();
    }

    /// Opens a node for each promising way on from `head`, which the path has reached at this `cost`.
    fn branch(&mut self, head: VertexId, cost: Cost, cost_to_beat: Cost, tolls: &Tolls) {
        let (step, first_child) = (self.path.len(), self.open_nodes.len());
        self.work += 2 * self.moves[head].len() as u64;
        for &cell in &self.moves[head] {
            let rest = self.table[step * self.moves.len() + cell as usize].coming_from(head);
            let cost = cost + tolls.of(cell);
            if rest != NO_WALK && cost + rest < cost_to_beat {
                self.open_nodes.push(Node { step, cell, cost, bound: cost + rest });
            }
        }
        self.open_nodes[first_child..].sort_by_key(|node| -node.bound);
    }
}
