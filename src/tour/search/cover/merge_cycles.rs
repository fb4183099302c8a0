//! Merges the cycles of a complete cover: by swapping pairs of edges, and then by local search.
//!
//! The local search works on the *border*: the cells that have a neighbour in another cycle. A move
//! switches a closed alternating trail near the border, and is kept unless it adds to the number of
//! cycles. Moves that leave that number alone matter most: they reshape the border until some move
//! can merge across it.

use petgraph::unionfind::UnionFind;

use super::bonds::{Cover, Cycles};
use super::splay::SplayForest;
use super::trails::{TrailQuery, TrailSearch, first_repeat};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::search::hubs::HubGraph;
use crate::tour::search::strides::VertexId;

/// The search for a trail may make this many visits, doubled a random number of times.
const FEWEST_VISITS: u64 = 32;
const MOST_DOUBLINGS: u32 = 24;
/// The patience lasts for at least this many searches.
const FEWEST_SEARCHES: u64 = 8;
/// The work of updating the splay trees for one vertex of a trail, in visits of a search.
const SWITCH_WORK: u64 = 8;
/// Listing the border costs one visit for this many vertices.
const LISTED_PER_VISIT: u64 = 4;
/// A random walk away from the border takes this many steps, on average.
const MEAN_WANDER: usize = 4;
/// One in this many moves that add a cycle is kept, to get out of a local minimum.
const UPHILL_ODDS: usize = 32;

/// Merges cycles by swapping pairs of edges (2-opt moves), and returns how many are left.
///
/// If `a`-`b` and `c`-`d` are bonds of different cycles, then `a`-`c` and `b`-`d` in their place
/// make one cycle of the two, whichever way round each goes.
pub(in crate::tour) fn merge_by_swaps(
    graph: &impl HubGraph,
    cover: &mut Cover,
    budget: &Budget,
) -> Result<usize, Stop> {
    let Cycles { cycle_of, lengths } = cover.cycles(budget)?;
    // Any swap with the longest cycle is also found from the other side, which has fewer cells.
    let longest = (0..lengths.len()).max_by_key(|&cycle| lengths[cycle]);
    let mut merged = UnionFind::<u32>::new(lengths.len());
    let mut cycles_left = lengths.len();
    for a in 0..graph.head() {
        budget.check_at(a as usize)?;
        let ours = cycle_of[a as usize];
        if cycles_left == 1 || Some(ours as usize) == longest {
            continue;
        }
        for c in graph.neighbours(a) {
            let theirs = cycle_of[c as usize];
            if theirs == ours || merged.find_mut(theirs) == merged.find_mut(ours) {
                continue;
            }
            if let Some((b, d)) = adjacent_bonds(graph, cover, a, c) {
                cover.switch(&[a, c, d, b, a]);
                merged.union(ours, theirs);
                cycles_left -= 1;
            }
        }
    }
    Ok(cycles_left)
}

/// A cell bonded to `a` and a vertex bonded to `c` that are adjacent, by bonds that are not fixed.
fn adjacent_bonds(
    graph: &impl HubGraph,
    cover: &Cover,
    a: VertexId,
    c: VertexId,
) -> Option<(VertexId, VertexId)> {
    let bonds = cover.bonds(a).into_iter();
    bonds.filter(|&b| !graph.is_hub(b) && !graph.is_fixed(a, b)).find_map(|b| {
        let d = graph.neighbours(b).find(|&d| cover.is_bonded(c, d) && !graph.is_fixed(c, d))?;
        Some((b, d))
    })
}

/// Merges cycles until one is left, or until so much work as `patience` has gone by without a new
/// low in their number.
pub(in crate::tour) fn merge_by_local_search(
    graph: &impl HubGraph,
    cover: &mut Cover,
    trails: &mut TrailSearch,
    patience: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<(), Stop> {
    let forest = SplayForest::new(cover, budget)?;
    let (border, is_listed) = (Vec::new(), vec![false; graph.len()]);
    CycleMerger { graph, cover, trails, forest, border, is_listed, patience, random, budget }
        .merge()
}

struct CycleMerger<'a, G> {
    graph: &'a G,
    cover: &'a mut Cover,
    trails: &'a mut TrailSearch,
    /// Mirrors `cover`, to tell its cycles apart and count them.
    forest: SplayForest,
    /// Cells that may be on the border. One that is not is dropped when it is next picked.
    border: Vec<VertexId>,
    /// By vertex: whether it is in `border`.
    is_listed: Vec<bool>,
    patience: u64,
    random: &'a mut Random,
    budget: &'a Budget,
}

impl<G: HubGraph> CycleMerger<'_, G> {
    fn merge(&mut self) -> Result<(), Stop> {
        let mut fewest_cycles = self.forest.cycle_count();
        let mut work_limit = self.trails.work + self.patience;
        while self.forest.cycle_count() > 1 && self.trails.work < work_limit {
            self.budget.check()?;
            if self.border.is_empty() {
                self.list_whole_border()?;
                continue;
            }
            let pick = self.random.below(self.border.len());
            let cell = self.border[pick];
            if let Some(across) = self.neighbour_in_other_cycle(cell) {
                self.try_move_near(cell, across)?;
            } else {
                self.border.swap_remove(pick);
                self.is_listed[cell as usize] = false;
            }
            if self.forest.cycle_count() < fewest_cycles {
                fewest_cycles = self.forest.cycle_count();
                work_limit = self.trails.work + self.patience;
            }
        }
        Ok(())
    }

    fn list_whole_border(&mut self) -> Result<(), Stop> {
        let graph = self.graph;
        let cycle_of = self.cover.cycles(self.budget)?.cycle_of;
        for cell in 0..graph.head() {
            self.budget.check_at(cell as usize)?;
            let mut neighbours = graph.neighbours(cell).filter(|&next| !graph.is_hub(next));
            if neighbours.any(|next| cycle_of[next as usize] != cycle_of[cell as usize]) {
                self.list(cell);
            }
        }
        self.trails.work += graph.len() as u64 / LISTED_PER_VISIT;
        Ok(())
    }

    fn list(&mut self, vertex: VertexId) {
        if !self.graph.is_hub(vertex) && !self.is_listed[vertex as usize] {
            self.is_listed[vertex as usize] = true;
            self.border.push(vertex);
        }
    }

    /// A random cell that is adjacent to `cell`, but in another cycle.
    fn neighbour_in_other_cycle(&mut self, cell: VertexId) -> Option<VertexId> {
        self.trails.work += 1;
        let others = self.graph.neighbours(cell).filter(|&next| {
            !self.graph.is_hub(next)
                && !self.cover.is_bonded(cell, next)
                && !self.forest.are_joined(next, cell)
        });
        choose(others, self.random)
    }

    /// Tries to bond `a` to `b`; or, half of the time, the last edge of a random walk on from them.
    fn try_move_near(&mut self, mut a: VertexId, mut b: VertexId) -> Result<(), Stop> {
        if self.random.below(2) == 0 {
            while !self.graph.is_hub(b) {
                a = b;
                b = choose(self.graph.neighbours(a), self.random).unwrap_or(a);
                if self.random.below(MEAN_WANDER) == 0 {
                    break;
                }
            }
        }
        self.try_bond(a, b)
    }

    /// Looks for a closed trail that bonds `a` to `b`. Each gives up a random bond, and the search
    /// has to join the two vertices that this displaces.
    fn try_bond(&mut self, a: VertexId, b: VertexId) -> Result<(), Stop> {
        let displaced_by_a = self.cover.bonds(a)[self.random.below(2)];
        let displaced_by_b = self.cover.bonds(b)[self.random.below(2)];
        if self.cover.is_bonded(a, b) || self.graph.is_fixed(b, displaced_by_b) {
            return Ok(());
        }
        // Each doubling of the search is half as likely, so all sizes get the same share of time.
        let doublings = self.random.next_u64().trailing_zeros().min(MOST_DOUBLINGS);
        let most_visits =
            (FEWEST_VISITS << doublings).min(self.patience / FEWEST_SEARCHES) as usize;
        let query = TrailQuery { from: displaced_by_b, to: displaced_by_a, avoid: a, most_visits };
        let middle =
            self.trails.breadth_first(self.graph, self.cover, &query, self.random, self.budget)?;
        if let Some(middle) = middle {
            let walk = [&[a, b], &middle[..], &[a]].concat();
            if first_repeat(&walk).is_none() {
                self.try_switch(walk);
            }
        }
        Ok(())
    }

    /// Switches a closed `trail` in the forest, and then either in the cover too or back again.
    fn try_switch(&mut self, mut trail: Vec<VertexId>) {
        self.trails.work += SWITCH_WORK * trail.len() as u64;
        let before = self.forest.cycle_count();
        self.forest.switch(&trail);
        let after = self.forest.cycle_count();
        if after <= before || (after == before + 1 && self.random.below(UPHILL_ODDS) == 0) {
            self.cover.switch(&trail);
            trail.into_iter().for_each(|vertex| self.list(vertex));
        } else {
            // Read backwards, the trail has the edges just unbonded in the places that get bonded.
            trail.reverse();
            self.forest.switch(&trail);
        }
    }
}

/// One of `vertices`, each as likely as any other, by reservoir sampling.
fn choose(vertices: impl Iterator<Item = VertexId>, random: &mut Random) -> Option<VertexId> {
    let mut chosen = None;
    for (seen, vertex) in (1..).zip(vertices) {
        if random.below(seen) == 0 {
            chosen = Some(vertex);
        }
    }
    chosen
}
