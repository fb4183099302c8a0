//! Branch and cut, which lowers a region's bound until it meets the longest cycle.
//!
//! A *node* is the [relaxation](super::relaxation) with some variables fixed. Every cycle longer than
//! the best one known belongs to an open node. The search takes the node with the greatest bound, the
//! newest among equals, and solves its program. Then it does the first of these that applies:
//!
//! 1. If the duals prove a lower bound, in exact arithmetic, that becomes the node's. An infeasible
//!    node is closed in the same way, by duals that prove a bound no greater than the best cycle.
//! 2. If the solution breaks some [cuts](super::cuts), they are added, for all nodes.
//! 3. It rounds the solution to a cycle, and splits the node by fixing one variable to 0 and to 1.

use std::collections::BinaryHeap;

use super::cuts::Solution;
use super::linear::{Simplex, Status};
use super::region::Region;
use super::relaxation::{Relaxation, TOTAL_PERTURBATION};
use super::walk::walk;
use super::worm::Worm;
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// What an entry of the program or of its inverse takes, with its copies and its share of the rest.
const BYTES_PER_ENTRY: u64 = 160;
/// One solution in this many is rounded even though it breaks cuts.
const ROUNDING_ODDS: usize = 5;
/// The steps of local search that follow a rounding, for each vertex.
const STEPS_AFTER_ROUNDING: usize = 4;
/// A step of local search takes about as long as so much work of the simplex method.
pub(super) const WORK_PER_STEP: u64 = 16;
/// A value that is this near to 0 or 1 counts as whole.
const WHOLE: f64 = 1e-3;

/// Nodes are ordered by their bounds, and then by their numbers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    /// An upper bound: no cycle of this node that beats the best one known is longer than this.
    bound: usize,
    number: u64,
    /// Each fixed variable, with its value.
    fixed: Vec<(usize, i32)>,
}

pub(super) struct BranchAndCut {
    relaxation: Relaxation,
    simplex: Simplex,
    /// By variable: its range where no node fixes it.
    ranges: Vec<[i32; 2]>,
    open: BinaryHeap<Node>,
    nodes_made: u64,
    /// The most variables that any node has fixed.
    depth: usize,
    /// The steps of local search so far.
    steps: u64,
    random: Random,
}

impl BranchAndCut {
    /// A search for a cycle of up to `bound` cells, which starts from the cycle of `worm`.
    pub(super) fn new(
        region: &Region,
        bound: usize,
        worm: &mut Worm,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        budget.fit(BYTES_PER_ENTRY * region.size() as u64)?;
        let (relaxation, mut random) = (Relaxation::new(region), Random::new(seed));
        let program = relaxation.program(region);
        Ok(Self {
            ranges: program.ranges.clone(),
            simplex: Simplex::new(program, &relaxation.perturbation(&worm.cycle(), &mut random)),
            relaxation,
            open: BinaryHeap::from([Node { bound, number: 0, fixed: Vec::new() }]),
            nodes_made: 0,
            depth: 0,
            steps: 0,
            random,
        })
    }

    /// An upper bound: no cycle that beats the best one known is longer than this.
    pub(super) fn bound(&self) -> usize {
        self.open.peek().map_or(0, |node| node.bound)
    }

    /// Does about so much `work` in search of a cycle longer than `best`, and than that of `worm`.
    /// Any that it finds replaces `worm`.
    pub(super) fn search(
        &mut self,
        region: &Region,
        worm: &mut Worm,
        best: usize,
        work: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let most_work = self.work().saturating_add(work);
        while self.work() < most_work && self.bound() > best.max(worm.length(region)) {
            budget.fit(self.bytes())?;
            // The node stays open meanwhile, so that the bound holds wherever the work stops.
            let node = self.open.peek().expect("the bound is an open node's").clone();
            let (best, work) = (best.max(worm.length(region)), most_work - self.work());
            let successors = self.visit(node, region, worm, best, work, budget)?;
            self.open.pop();
            self.open.extend(successors.into_iter().filter(|node| node.bound > best));
        }
        Ok(())
    }

    fn work(&self) -> u64 {
        self.simplex.work() + WORK_PER_STEP * self.steps
    }

    fn bytes(&self) -> u64 {
        let node = 2 * size_of::<Node>() + self.depth * size_of::<(usize, i32)>();
        BYTES_PER_ENTRY * self.simplex.size() as u64 + self.open.len() as u64 * node as u64
    }

    /// Solves the program of `node`, and returns the nodes that take its place.
    fn visit(
        &mut self,
        node: Node,
        region: &Region,
        worm: &mut Worm,
        best: usize,
        work: u64,
        budget: &Budget,
    ) -> Result<Vec<Node>, Stop> {
        let ranges = self.simplex.ranges();
        ranges.copy_from_slice(&self.ranges);
        node.fixed.iter().for_each(|&(variable, value)| ranges[variable] = [value; 2]);
        let cutoff = region.round_up(best + 1) as f64 - 2.0 * TOTAL_PERTURBATION;
        let status = self.simplex.solve(cutoff, work, budget)?;
        let bound = region.round_down(self.simplex.bound().clamp(0, node.bound as i128) as usize);
        if bound < node.bound || status == Status::OutOfWork {
            return Ok(vec![Node { bound, ..node }]);
        }

        // A cutoff that the exact check did not confirm is settled by splitting the node.
        let (values, mut cuts) = (self.simplex.values(), Vec::new());
        if status == Status::Optimal {
            self.simplex.drop_idle_constraints();
            let solution = Solution { relaxation: &self.relaxation, values: &values };
            cuts = solution.broken_cuts(region, best, &mut self.random, budget)?;
        }
        if cuts.is_empty() || self.random.below(ROUNDING_ODDS) == 0 {
            let rounded = self.round(region, &values, bound, budget)?;
            if rounded.length(region) > worm.length(region) {
                *worm = rounded;
            }
        }
        if cuts.is_empty() {
            return Ok(self.split(&node, region, &values));
        }
        cuts.into_iter().for_each(|cut| self.simplex.add(cut));
        Ok(vec![node])
    }

    /// A cycle that follows `values` as far as it can, lengthened a little towards `bound`.
    fn round(
        &mut self,
        region: &Region,
        values: &[f64],
        bound: usize,
        budget: &Budget,
    ) -> Result<Worm, Stop> {
        let cycle = walk(region, |a, b| values[self.relaxation.edge_variable(a, b)], budget)?;
        let mut worm = Worm::new(region, &cycle, self.random.next_u64());
        let steps = (STEPS_AFTER_ROUNDING * region.len()) as u64;
        self.steps += steps;
        worm.lengthen(region, bound, steps, budget)?;
        Ok(worm)
    }

    /// The two halves of `node`, by the y that is nearest to 1/2, or by such an x if every y is whole.
    /// With every variable fixed there are none: the node is one point, which has been rounded.
    fn split(&mut self, node: &Node, region: &Region, values: &[f64]) -> Vec<Node> {
        let ranges = self.simplex.ranges();
        let mut free: Vec<usize> = (0..values.len()).filter(|&at| ranges[at] == [0, 1]).collect();
        self.random.shuffle(&mut free);
        let priority = |&variable: &usize| {
            let distance = (values[variable].min(1.0 - values[variable]) / WHOLE) as u32;
            (distance > 0 && variable < region.len(), distance)
        };
        let Some(variable) = free.into_iter().max_by_key(priority) else { return Vec::new() };
        self.depth = self.depth.max(node.fixed.len() + 1);
        let half = |value: i32| {
            self.nodes_made += 1;
            let fixed = [&node.fixed[..], &[(variable, value)]].concat();
            Node { bound: node.bound, number: self.nodes_made, fixed }
        };
        [0, 1].map(half).into()
    }
}
