//! A partly numbered board as a formula, with a variable for each step that a cell could take.

pub(super) mod branching;
pub(super) mod cdcl;

use std::ops::Range;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::exact::TourVerdict;
use crate::tour::sat::cdcl::{Cdcl, no, yes};
use crate::tour::strides::{StrideGraph, VertexId};

pub(crate) struct Formula {
    /// By variable, in order: a step from 0, and a node that could take it.
    options: Vec<(u32, VertexId)>,
    /// Where each step's options begin.
    first: Vec<usize>,
    solver: Cdcl,
}

impl Formula {
    /// The bytes that a formula takes for each of its options, learned clauses aside.
    pub fn bytes(graph: &StrideGraph) -> usize {
        320 + 8 * graph.most_moves()
    }

    /// Each step takes one node, each node one step, and steps in a row take adjacent nodes.
    pub fn new(
        graph: &StrideGraph,
        mut options: Vec<(u32, VertexId)>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        options.sort_unstable();
        let steps = graph.len() as u32;
        let first =
            (0..=steps).map(|step| options.partition_point(|option| option.0 < step)).collect();
        let groups = options.iter().map(|&(step, node)| [step, steps + node]).collect();
        let mut formula = Self { options, first, solver: Cdcl::new(groups, 2 * graph.len()) };
        let mut clause = Vec::new();
        for variable in 0..formula.options.len() {
            budget.check_at(variable)?;
            let (step, node) = formula.options[variable];
            for other in [step.wrapping_sub(1), step + 1].into_iter().filter(|&other| other < steps)
            {
                clause.push(no(variable as u32));
                clause.extend(
                    graph
                        .neighbours(node)
                        .filter_map(|near| formula.variable(other, near))
                        .map(yes),
                );
                formula.solver.require(clause.drain(..));
            }
        }
        Ok(formula)
    }

    fn variables(&self, step: u32) -> Range<usize> {
        self.first[step as usize]..self.first[step as usize + 1]
    }

    fn variable(&self, step: u32, node: VertexId) -> Option<u32> {
        let variables = self.variables(step);
        Some((variables.start + self.options[variables].binary_search(&(step, node)).ok()?) as u32)
    }

    /// Rules out one tour.
    pub fn exclude(&mut self, tour: &[VertexId]) {
        let variables: Option<Vec<u32>> =
            (0..).zip(tour).map(|(step, &node)| self.variable(step, node)).collect();
        if let Some(variables) = variables {
            self.solver.require(variables.into_iter().map(no));
        }
    }

    /// Searches for `work` or so. With few options a step this is by far the better search, and
    /// takes a longer turn.
    pub fn run(&mut self, work: u64, budget: &Budget) -> Result<TourVerdict, Stop> {
        let work = if self.options.len() < 48 * self.first.len() { 8 * work } else { work };
        Ok(match self.solver.solve(work, budget)? {
            Some(true) => {
                let chosen = (0..)
                    .zip(&self.options)
                    .filter(|&(variable, _)| self.solver.holds(yes(variable)));
                TourVerdict::Tour(chosen.map(|(_, option)| option.1).collect())
            }
            Some(false) => TourVerdict::NoTour,
            None => TourVerdict::Undecided,
        })
    }
}
