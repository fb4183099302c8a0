//! A partly numbered board as a problem of satisfiability.
//!
//! There is a variable for each [placement](VertexAtStep) that is still possible. Each step takes
//! exactly one cell and each cell exactly one step, and a cell at a step needs a neighbour at the
//! step before and at the step after. A board with no numbers has another formula, in [`edges`]. The
//! solver in [`cdcl`] knows nothing of tours: it sees variables, clauses and a theory.

mod analysis;
mod assignment;
mod branching;
mod cdcl;
mod cycle;
mod edges;
mod groups;
#[cfg(test)]
mod tests;

use assignment::{Literal, Variable};
use cdcl::Cdcl;
pub(in crate::tour) use edges::EdgeFormula;
use groups::Groups;

use super::exact::{TourVerdict, VertexAtStep};
use super::strides::{StrideGraph, VertexId};
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::Stop;

/// The bytes that a variable takes, learned clauses aside, and more for each move of its cell.
const BYTES_PER_VARIABLE: u64 = 320;
const BYTES_PER_MOVE: u64 = 8;
/// A formula is tight if it has fewer variables for each step than this.
const FEW_VARIABLES_PER_STEP: usize = 48;

pub(in crate::tour) struct Formula {
    /// By variable, in ascending order. Steps count from 0.
    placements: Vec<VertexAtStep>,
    /// By step, and for one past the last: its first variable.
    first_variables: Vec<usize>,
    solver: Cdcl<Groups>,
}

impl Formula {
    pub(crate) fn bytes_per_variable(graph: &StrideGraph) -> u64 {
        BYTES_PER_VARIABLE + BYTES_PER_MOVE * graph.mean_degree_bound() as u64
    }

    /// The formula for the tours of `graph` that use only these `placements`.
    pub(crate) fn new(
        graph: &StrideGraph,
        mut placements: Vec<VertexAtStep>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        placements.sort_unstable();
        let steps = graph.len() as u32;
        let first_variable = |step: u32| placements.partition_point(|other| other.step < step);
        let first_variables = (0..=steps).map(first_variable).collect();
        // The groups of the steps come first, and then those of the cells.
        let groups_of = placements.iter().map(|at| [at.step, steps + at.vertex]).collect();
        let solver = Groups::solver(groups_of, 2 * graph.len());
        let mut formula = Self { placements, first_variables, solver };
        formula.require_moves(graph, budget)?;
        Ok(formula)
    }

    /// Adds the clauses by which each placement implies one of a neighbour at the step before, and
    /// one at the step after.
    fn require_moves(&mut self, graph: &StrideGraph, budget: &Budget) -> Result<(), Stop> {
        for variable in 0..self.placements.len() {
            budget.check_at(variable)?;
            let VertexAtStep { step, vertex } = self.placements[variable];
            let after = Some(step + 1).filter(|&after| (after as usize) < graph.len());
            for step in step.checked_sub(1).into_iter().chain(after) {
                let beside = graph.neighbours(vertex).map(|vertex| VertexAtStep { step, vertex });
                let mut clause = vec![Literal::no(variable as Variable)];
                clause.extend(beside.filter_map(|other| self.variable(other)).map(Literal::yes));
                self.solver.require(clause);
            }
        }
        Ok(())
    }

    /// The variable of `placement`, if that is possible.
    fn variable(&self, placement: VertexAtStep) -> Option<Variable> {
        let step = placement.step as usize;
        let (first, end) = (self.first_variables[step], self.first_variables[step + 1]);
        let offset = self.placements[first..end].binary_search(&placement).ok()?;
        Some((first + offset) as Variable)
    }

    /// Rules out one more tour.
    pub(crate) fn exclude(&mut self, tour: &[VertexId]) {
        let placements = (0..).zip(tour).map(|(step, &vertex)| VertexAtStep { step, vertex });
        let variables: Option<Vec<Variable>> = placements.map(|at| self.variable(at)).collect();
        if let Some(variables) = variables {
            self.solver.require(variables.into_iter().map(Literal::no).collect());
        }
    }

    /// Whether the steps have so few places that clause learning does far better than the exact
    /// search.
    pub(crate) fn is_tight(&self) -> bool {
        self.placements.len() / FEW_VARIABLES_PER_STEP < self.first_variables.len()
    }

    /// Searches for about so much `work`.
    pub(crate) fn search(&mut self, work: u64, budget: &Budget) -> Result<TourVerdict, Stop> {
        Ok(match self.solver.solve(work, budget)? {
            Some(true) => {
                let variables = (0..).zip(&self.placements);
                let chosen = variables.filter(|&(variable, _)| self.solver.is_true(variable));
                TourVerdict::Tour(chosen.map(|(_, placement)| placement.vertex).collect())
            }
            Some(false) => TourVerdict::NoTour,
            None => TourVerdict::Undecided,
        })
    }
}
