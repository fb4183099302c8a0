//! A tour as a problem of satisfiability, with cuts added on demand (Soh and others, 2014).
//!
//! There is a variable for each arc, and exactly one arc leaves each vertex and one enters it. A
//! solution is then a cover by cycles. If they cannot be merged into one, each gives a *cut*: some
//! arc must leave its vertices, and some arc enter them. Every tour keeps every cut, so a formula
//! that has no solution left proves that there is no tour.

use super::assignment::{Literal, Variable};
use super::cdcl::Cdcl;
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::cover::{self, Cover, Cycles};
use crate::tour::exact::TourVerdict;
use crate::tour::hubs::{HubGraph, WithHubs};
use crate::tour::strides::VertexId;

/// A formula for more arcs than this is of no use.
const MOST_ARCS: usize = 1 << 18;
/// What an arc takes, with room for learned clauses.
const BYTES_PER_ARC: u64 = 1024;
/// The work of looking at one arc, in the solver's units.
const WORK_PER_ARC: u64 = 4;

pub(in crate::tour) struct CutFormula {
    /// By variable, in ascending order.
    arcs: Vec<[VertexId; 2]>,
    solver: Cdcl,
}

impl CutFormula {
    /// The formula for the covers of `graph`, unless it would be too large.
    pub fn new(graph: &WithHubs, budget: &Budget) -> Option<Self> {
        let (head, tail) = (graph.head(), graph.tail());
        // The cycle runs from the head through the cells to the tail, and from there to the head.
        let leaving = |from: VertexId| graph.neighbours(from).map(move |to: VertexId| [from, to]);
        let is_forwards = |&[from, to]: &[VertexId; 2]| {
            (from == tail) == (to == head) && [from, to] != [head, tail]
        };
        let all = (0..graph.len() as VertexId).flat_map(leaving).filter(is_forwards);
        let mut arcs: Vec<[VertexId; 2]> = all.take(MOST_ARCS + 1).collect();
        if arcs.len() > MOST_ARCS || budget.fit(BYTES_PER_ARC * arcs.len() as u64).is_err() {
            return None;
        }
        arcs.sort_unstable();
        let groups_of = arcs.iter().map(|&[from, to]| [from, graph.len() as u32 + to]).collect();
        let mut solver = Cdcl::new(groups_of, 2 * graph.len());
        for (forth, &[from, to]) in (0..).zip(&arcs).filter(|(_, [from, to])| from < to) {
            if let Ok(back) = arcs.binary_search(&[to, from]) {
                solver.require([forth, back as Variable].into_iter().map(Literal::no));
            }
        }
        Some(Self { arcs, solver })
    }

    /// Searches for about so much `work`. The next call goes on from there.
    pub fn search(
        &mut self,
        graph: &WithHubs,
        work: u64,
        budget: &Budget,
    ) -> Result<TourVerdict, Stop> {
        let mut work_left = work;
        loop {
            let before = self.solver.work();
            match self.solver.solve(work_left, budget)? {
                Some(true) => {}
                Some(false) => return Ok(TourVerdict::NoTour),
                None => return Ok(TourVerdict::Undecided),
            }
            let mut cover = Cover::new(graph);
            for (variable, &[from, to]) in (0..).zip(&self.arcs) {
                if self.solver.is_true(variable) && !graph.is_fixed(from, to) {
                    cover.bond(from, to);
                }
            }
            let unmerged = cover.cycles(budget)?;
            if cover::merge_by_swaps(graph, &mut cover, budget)? == 1 {
                return Ok(TourVerdict::Tour(cover.path(graph)));
            }
            // The merged cycles give the stronger cuts, but the others keep small faults from
            // coming back.
            self.add_cuts(&unmerged);
            self.add_cuts(&cover.cycles(budget)?);
            let spent = self.solver.work() - before + WORK_PER_ARC * self.arcs.len() as u64;
            match work_left.checked_sub(spent) {
                Some(left) => work_left = left,
                None => return Ok(TourVerdict::Undecided),
            }
        }
    }

    /// Requires an arc out of each of several `cycles`, and one into it.
    fn add_cuts(&mut self, cycles: &Cycles) {
        let mut cuts = vec![[Vec::new(), Vec::new()]; cycles.lengths.len()];
        for (variable, arc) in (0..).zip(&self.arcs) {
            let [from, to] = arc.map(|vertex: VertexId| cycles.cycle_of[vertex as usize] as usize);
            if from != to {
                cuts[from][0].push(Literal::yes(variable));
                cuts[to][1].push(Literal::yes(variable));
            }
        }
        cuts.into_iter()
            .flatten()
            .for_each(|cut: Vec<Literal>| self.solver.require(cut.into_iter()));
    }
}
