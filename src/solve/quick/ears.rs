//! The order in which cells are finished: an ear decomposition.
//!
//! A graph is grown from a small *base* by adding *ears*: chains of new cells whose two ends touch
//! older ones. Cells are finished in the opposite order. So the unfinished ones always form a
//! stage of that growth, on which tokens can still go everywhere.
//!
//! This file chooses the base, and `ear_growth` adds the ears.

use std::ops::Range;

use super::ear_growth::{Chain, EarGrowth, IsBridge};
use super::workspace::Workspace;
use crate::graph::Visit;
use crate::outcome::Stop;

/// From how many cells a base is grown in the search for a small one.
const BASES_TRIED: usize = 200;

/// A base that has no more cells than this, with its first ear, is as good as any.
const SMALL_BASE: usize = 8;

/// An ear of this many cells is best filled as a train, with detours. On grids of streets whose
/// ears have three, that takes a tenth fewer slides than the beams.
pub(super) const LONG_EAR: usize = 3;

/// A chain of cells, numbered in the order of growth. A cell that hangs by a bridge counts as an
/// ear too, whose entry and exit are the same.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Ear {
    pub cells: Range<usize>,
    /// The older neighbour of the first cell.
    pub entry: usize,
    /// The older neighbour of the last.
    pub exit: usize,
}

impl Ear {
    /// The entry, the ear's own cells and the exit.
    pub(super) fn track(&self) -> Vec<usize> {
        [self.entry].into_iter().chain(self.cells.clone()).chain([self.exit]).collect()
    }

    /// Whether the ear holds what the goal has there, in a workspace numbered as it is.
    pub(super) fn is_finished(&self, space: &Workspace) -> bool {
        space.tokens[self.cells.clone()] == space.goal[self.cells.clone()]
    }
}

/// A graph's cells in the order of growth, and the ears that follow its base.
#[derive(Default)]
pub(in crate::solve) struct EarDecomposition {
    pub order: Vec<usize>,
    pub ears: Vec<Ear>,
}

impl EarDecomposition {
    /// For one blank, on a block that has a junction. Every stage from the first ear on is again
    /// such a block. The base is a ring near `home`, and the first ear is at least as long as
    /// either side of it.
    pub(super) fn for_one_blank(space: &mut Workspace, home: usize) -> Result<Self, Stop> {
        let graph = &space.graph;
        let mut growth = EarGrowth::new(graph, &|_, _| false);
        let nearest_first = space.search.flood(graph, &[home], |_| true).iter();
        let roots = (nearest_first.map(|visit: &Visit<usize>| visit.vertex))
            .filter(|&cell: &usize| cell == home || graph[cell].len() > 2);
        let (mut best_root, mut best_size) = (home, usize::MAX);
        for root in roots.take(BASES_TRIED) {
            space.budget.check()?;
            start_with_theta(&mut growth, root);
            let size = growth.grown().len();
            if size < best_size {
                (best_root, best_size) = (root, size);
            }
            if size <= SMALL_BASE {
                break;
            }
        }
        start_with_theta(&mut growth, best_root);
        growth.finish(EarEnds::Distinct, space.budget)
    }

    /// For several blanks, on a connected graph in which `root` is a junction. Every stage of
    /// four cells or more has a junction, and needs no more blanks than the whole graph does.
    pub(super) fn for_many_blanks(
        space: &Workspace,
        root: usize,
        is_bridge: IsBridge,
    ) -> Result<Self, Stop> {
        let mut growth = EarGrowth::new(&space.graph, is_bridge);
        start_with_junction(&mut growth, root);
        growth.finish(EarEnds::MayMeet, space.budget)
    }
}

/// Whether both ends of an ear may touch the same cell, which would then be a cut cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EarEnds {
    Distinct,
    MayMeet,
}

/// Starts afresh with a theta graph: two junctions joined by three arms. It is a shortest ring
/// through `root`, and that ring's shortest ear. The two shorter arms then make the base, and the
/// longest is the first ear.
fn start_with_theta(growth: &mut EarGrowth, root: usize) {
    growth.restart(&[root]);
    let rest_of_ring = growth.shortest_chain(EarEnds::MayMeet).expect("every cell lies on a cycle");
    growth.grow(&rest_of_ring.cells);
    let Chain { entry, cells: third_arm, exit } =
        growth.shortest_chain(EarEnds::Distinct).expect("the graph is no ring");

    // Cut the ring into two arms, so that all three run from `entry` to `exit`.
    let mut ring = growth.grown().to_vec();
    ring.rotate_left(growth.number(entry));
    let exit_at = ring.iter().position(|&cell: &usize| cell == exit).expect("it is on the ring");
    let first_arm = ring[1..exit_at].to_vec();
    let second_arm = ring[exit_at + 1..].iter().rev().copied().collect();
    let mut arms = [first_arm, second_arm, third_arm];
    arms.sort_by_key(Vec::len);

    let [out, mut back, longest] = arms;
    back.reverse();
    growth.restart(&[&[entry][..], &out, &[exit], &back].concat());
    growth.add(Chain { entry, cells: longest, exit });
}

/// Starts with the junction `root` as the base. If it lies on a ring, a neighbour off that ring is
/// grown before the ring is, since tokens could not pass each other on a bare ring.
fn start_with_junction(growth: &mut EarGrowth, root: usize) {
    growth.restart(&[root]);
    let Some(ring) = growth.shortest_chain(EarEnds::MayMeet) else { return };
    let off_ring = growth.graph[root].iter().find(|cell: &&usize| !ring.cells.contains(cell));
    let off_ring = *off_ring.expect("a shortest ring uses only two of the root's neighbours");
    growth.grow(&ring.cells);
    let side_ear = growth.chain_from(off_ring, EarEnds::MayMeet);

    growth.restart(&[root]);
    growth.add(Chain::leaf(root, off_ring));
    growth.add(ring);
    // The rest of that neighbour's own ear is entered from its far end, which is on the ring.
    let rest: Vec<usize> = side_ear.cells[1..].iter().rev().copied().collect();
    if !rest.is_empty() {
        growth.add(Chain { entry: side_ear.exit, cells: rest, exit: off_ring });
    }
}
