//! A tour as a problem of satisfiability, with a variable for each edge.

use super::assignment::Literal;
use super::cdcl::Cdcl;
use super::cycle::OneCycle;
use crate::graph::{Adjacency, Graph};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::search::exact::TourVerdict;
use crate::tour::search::hubs::{HubGraph, WithHubs};

/// A formula for more arcs than this is of no use.
const MOST_ARCS: usize = 1 << 18;
/// What an arc takes, with room for learned clauses.
const BYTES_PER_ARC: u64 = 1024;

pub(in crate::tour) struct EdgeFormula {
    solver: Cdcl<OneCycle>,
}

impl EdgeFormula {
    /// The formula for the tours of `graph`, unless it would be too large.
    pub(crate) fn new(graph: &WithHubs, budget: &Budget) -> Option<Self> {
        let all = graph.vertices().flat_map(|vertex| graph.neighbours(vertex));
        let arcs = all.take(MOST_ARCS + 1).count();
        if arcs > MOST_ARCS || budget.fit(BYTES_PER_ARC * arcs as u64).is_err() {
            return None;
        }
        let mut solver = OneCycle::solver(Adjacency::of(graph));
        let fixed = solver.theory().edge(graph.head(), graph.tail())?;
        solver.require(vec![Literal::yes(fixed)]);
        Some(Self { solver })
    }

    /// Searches for about so much `work`. The next call goes on from there.
    pub(crate) fn search(
        &mut self,
        graph: &WithHubs,
        work: u64,
        budget: &Budget,
    ) -> Result<TourVerdict, Stop> {
        Ok(match self.solver.solve(work, budget)? {
            Some(true) => TourVerdict::Tour(self.solver.theory().paths().path(graph)),
            Some(false) => TourVerdict::NoTour,
            None => TourVerdict::Undecided,
        })
    }
}
