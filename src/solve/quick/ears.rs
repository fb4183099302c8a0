//! The order in which cells are finished.
//!
//! A graph is grown from a small seed by adding *ears*: chains of new cells whose two ends touch
//! old ones. Cells are finished in the opposite order, so the unfinished ones always form a graph
//! that was once grown, on which tokens can still go everywhere. Short ears go on first, and among
//! equals those nearest the seed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::outcome::Stop;
use crate::solve::quick::graph::{Graph, Search};
use crate::solve::quick::workspace::Yard;

/// A chain of cells, numbered as they were grown. A cell that hangs by a bridge is a chain too.
#[derive(Clone, Debug)]
pub(crate) struct Ear {
    pub cells: Range<usize>,
    /// The older neighbour of the first cell.
    pub entry: usize,
    /// The older neighbour of the last.
    pub exit: usize,
}

/// A graph's cells in the order of growth, and the ears that follow its seed.
pub(crate) struct Plan {
    pub order: Vec<usize>,
    pub ears: Vec<Ear>,
}

/// How many places are tried in the search for a small seed.
const SEEDS: usize = 200;

/// A seed this small is as good as any.
const SMALL_SEED: usize = 8;

impl Plan {
    /// For one blank, on a graph with a junction that no cell disconnects. Every stage is again
    /// such a graph. The seed is a ring near `home`, and the first ear is at least as long as
    /// either side of it.
    pub(crate) fn for_one_blank(yard: &mut Yard, home: usize) -> Result<Self, Stop> {
        let graph = &yard.graph;
        let mut growth = Growth::new(graph, &|_, _| false, false);
        let nearby = yard.search.flood(graph, &[home], |_| true).iter().map(|visit| visit.cell);
        let mut best: Option<(usize, usize)> = None;
        for root in nearby.filter(|&cell| cell == home || graph[cell].len() > 2).take(SEEDS) {
            yard.budget.check()?;
            growth.seed_theta(root);
            let size = growth.plan.order.len();
            best = Some(best.filter(|best| best.0 <= size).unwrap_or((size, root)));
            if size <= SMALL_SEED {
                break;
            }
        }
        growth.seed_theta(best.map_or(home, |(_, root)| root));
        growth.finish(yard)
    }

    /// For several blanks, on a connected graph in which `root` is a junction. Every stage of
    /// four cells or more has a junction, and needs no more blanks than the whole graph does.
    pub(crate) fn for_several_blanks(
        yard: &Yard,
        root: usize,
        is_bridge: &dyn Fn(usize, usize) -> bool,
    ) -> Result<Self, Stop> {
        let mut growth = Growth::new(&yard.graph, is_bridge, true);
        growth.seed_junction(root);
        growth.finish(yard)
    }
}

/// Sorts bridges after all ears.
const BRIDGE: usize = usize::MAX;

struct Growth<'a> {
    graph: &'a Graph,
    is_bridge: &'a dyn Fn(usize, usize) -> bool,
    /// Whether both ends of an ear may touch the same cell.
    loops: bool,
    plan: Plan,
    /// The place of each grown cell in the order.
    numbers: Vec<Option<usize>>,
    search: Search,
}

/// An old cell, a chain of new ones, and an old cell again.
type Chain = (usize, Vec<usize>, usize);

impl<'a> Growth<'a> {
    fn new(graph: &'a Graph, is_bridge: &'a dyn Fn(usize, usize) -> bool, loops: bool) -> Self {
        let plan = Plan { order: Vec::new(), ears: Vec::new() };
        let (numbers, search) = (vec![None; graph.len()], Search::new(graph));
        Self { graph, is_bridge, loops, plan, numbers, search }
    }

    fn restart(&mut self, seed: &[usize]) {
        self.plan.order.drain(..).for_each(|cell| self.numbers[cell] = None);
        self.plan.ears.clear();
        self.grow(seed);
    }

    fn grow(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.numbers[cell] = Some(self.plan.order.len());
            self.plan.order.push(cell);
        }
    }

    fn add(&mut self, (entry, cells, exit): Chain) {
        let [entry, exit] = [entry, exit].map(|end| self.numbers[end].expect("ends are grown"));
        let start = self.plan.order.len();
        self.grow(&cells);
        self.plan.ears.push(Ear { cells: start..start + cells.len(), entry, exit });
    }

    /// Adds all the new neighbours of a cell whose ears are grown, so that a junction is one
    /// before any of its corridors grows longer.
    fn branch(&mut self, fork: usize) {
        for &cell in &self.graph[fork] {
            if self.numbers[cell].is_none() {
                self.add((fork, vec![cell], fork));
            }
        }
    }

    /// The shortest chain that starts with `first`, a new cell next to an old one.
    fn chain(&mut self, first: usize, loops: bool) -> Chain {
        let old = |cell| self.graph[cell].iter().copied().filter(|&c| self.numbers[c].is_some());
        let entry = old(first).next().expect("the cell touches an old one");
        if (self.is_bridge)(entry, first) {
            return (entry, vec![first], entry);
        }
        let exit = |cell| old(cell).find(|&exit| exit != entry || (loops && cell != first));
        let is_new = |cell: usize| self.numbers[cell].is_none();
        let last = self.search.find(self.graph, &[first], is_new, |v| exit(v.cell).is_some());
        let last = last.expect("an edge that is no bridge lies on a cycle").cell;
        let mut cells = self.search.way_back(last);
        cells.reverse();
        (entry, cells, exit(last).expect("the search stopped at an exit"))
    }

    /// The shortest chain of all that is not a bridge.
    fn shortest_chain(&mut self, loops: bool) -> Option<Chain> {
        let edges =
            self.plan.order.iter().flat_map(|&a| self.graph[a].iter().map(move |&b| (a, b)));
        let leaving = edges.filter(|&(a, b)| self.numbers[b].is_none() && !(self.is_bridge)(a, b));
        let firsts: Vec<usize> = leaving.map(|(_, first)| first).take(SEEDS).collect();
        firsts.into_iter().map(|first| self.chain(first, loops)).min_by_key(|chain| chain.1.len())
    }

    /// Starts afresh from three arms between two junctions, the longest being the first ear.
    fn seed_theta(&mut self, root: usize) {
        self.restart(&[root]);
        let (_, ring, _) = self.shortest_chain(true).expect("every cell lies on a cycle");
        self.grow(&ring);
        let (entry, ear, exit) = self.shortest_chain(false).expect("the graph is no ring");
        let mut ring = self.plan.order.clone();
        ring.rotate_left(self.numbers[entry].expect("ends are grown"));
        let split = ring.iter().position(|&cell| cell == exit).expect("ends are on the ring");
        let back = ring[split + 1..].iter().rev().copied().collect();
        let mut arms = [ring[1..split].to_vec(), back, ear];
        arms.sort_by_key(Vec::len);
        let [out, mut back, longest] = arms;
        back.reverse();
        self.restart(&[&[entry][..], &out, &[exit], &back].concat());
        self.add((entry, longest, exit));
    }

    /// Starts from a junction. If it lies on a ring, one more neighbour comes first as a siding.
    fn seed_junction(&mut self, root: usize) {
        self.restart(&[root]);
        let Some(ring) = self.shortest_chain(true) else { return };
        let siding = self.graph[root].iter().copied().find(|cell| !ring.1.contains(cell));
        let siding = siding.expect("a shortest ring uses only two of the root's neighbours");
        self.grow(&ring.1);
        let (_, mut beyond, end) = self.chain(siding, true);
        self.restart(&[root]);
        self.add((root, vec![siding], root));
        self.add(ring);
        // The rest of the siding's own ear is entered from its far end, which is on the ring.
        beyond.reverse();
        beyond.pop();
        if !beyond.is_empty() {
            self.add((end, beyond, siding));
        }
    }

    fn finish(mut self, yard: &Yard) -> Result<Plan, Stop> {
        let mut depths = vec![0; self.graph.len()];
        for visit in self.search.flood(self.graph, &self.plan.order[..1], |_| true) {
            depths[visit.cell] = visit.depth;
        }
        // Each waiting cell has a guess at the length of its chain, corrected when its turn comes.
        let mut waiting = BinaryHeap::new();
        let mut offered = 0;
        // Where it takes a longer ear to open a row, the row is followed to its end, so that the
        // blank need not cross the board between one cell and the next.
        let mut in_rows = false;
        loop {
            for &cell in &self.plan.order[offered..] {
                for &next in self.graph[cell].iter().filter(|&&next| self.numbers[next].is_none()) {
                    let guess = if (self.is_bridge)(cell, next) { BRIDGE } else { 1 };
                    let recent = if guess == 1 && in_rows { offered } else { 0 };
                    waiting.push(Reverse((guess, Reverse(recent), depths[next], next)));
                }
            }
            offered = self.plan.order.len();
            let Some(Reverse((guess, _, depth, cell))) = waiting.pop() else {
                return Ok(self.plan);
            };
            if self.numbers[cell].is_none() {
                yard.budget.check()?;
                match self.chain(cell, self.loops) {
                    (fork, ..) if guess == BRIDGE => self.branch(fork),
                    chain if chain.1.len() <= guess => {
                        in_rows |= chain.1.len() > 1;
                        self.add(chain);
                    }
                    chain => waiting.push(Reverse((chain.1.len(), Reverse(0), depth, cell))),
                }
            }
        }
    }
}
