//! The revised dual simplex method, for programs in which every variable has a finite range.
//!
//! Each constraint gets a *slack* variable that equals its sum. A *basis* has as many variables as
//! there are constraints. Every other variable stands at the end of its range that its reduced cost
//! favours, and the basic ones follow from those. So any basis is dual feasible: there is no first
//! phase, and after any change to the program the method goes on from the basis that it has.
//!
//! A pivot swaps a basic variable that is outside its range for another, and lowers the bound that
//! the duals prove. The one to leave is chosen by dual steepest edge (Forrest and Goldfarb), and the
//! one to enter by Harris's ratio test.

use super::inverse::{Column, Inverse, NEGLIGIBLE};
use super::program::{Constraint, Program};
use crate::host::Budget;
use crate::outcome::Stop;

/// How far a value may lie outside its range, and a reduced cost on the wrong side of zero.
const PRIMAL_TOLERANCE: f64 = 1e-6;
const DUAL_TOLERANCE: f64 = 1e-10;
const SMALLEST_PIVOT: f64 = 1e-7;
const SMALLEST_WEIGHT: f64 = 1e-4;
/// After this many pivots, the basis is inverted afresh.
const PIVOTS_PER_INVERSION: usize = 50;
/// An inversion takes about as long as this many pivots.
const INVERSION_WORK: u64 = 8;
/// A constraint is dropped when it has been slack in this many solutions in a row.
const MOST_IDLE_SOLUTIONS: u32 = 10;

#[derive(Default)]
struct Variable {
    cost: f64,
    range: [f64; 2],
    value: f64,
    reduced_cost: f64,
    is_basic: bool,
    /// If it is basic: the squared length of its row of the inverse.
    weight: f64,
    /// If it is a slack: in how many solutions in a row it has been strictly inside its range.
    idle_solutions: u32,
}

impl Variable {
    fn slack() -> Self {
        Self { is_basic: true, weight: 1.0, ..Self::default() }
    }

    /// How far the value is above its range or, if negative, below it.
    fn excess(&self) -> f64 {
        self.value - self.value.clamp(self.range[0], self.range[1])
    }
}

/// Why the method stopped pivoting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tour::longest) enum Status {
    Optimal,
    /// The optimum is below the cutoff, or the program is infeasible.
    CutOff,
    OutOfWork,
}

pub(in crate::tour::longest) struct Simplex {
    program: Program,
    /// The program's variables, and then a slack for each constraint.
    variables: Vec<Variable>,
    /// By variable of the program.
    columns: Vec<Column>,
    /// The basic variables, in the order of the inverse's rows.
    basis: Vec<usize>,
    inverse: Inverse,
    /// By constraint.
    duals: Vec<f64>,
    /// The objective at the present values. It falls towards the optimum.
    objective: f64,
    work: u64,
}

impl Simplex {
    /// Adds a small `perturbation` to each variable's cost, since ties make the method stall. That
    /// raises [`Self::bound`] by no more than the sum of their sizes.
    pub(crate) fn new(program: Program, perturbation: &[f64]) -> Self {
        let costs = program.objective.iter().zip(perturbation);
        let variables = costs
            .map(|(&cost, nudge)| Variable { cost: f64::from(cost) + nudge, ..Variable::default() })
            .chain(program.constraints.iter().map(|_| Variable::slack()))
            .collect();
        Self {
            columns: vec![Column::new(); program.objective.len()],
            program,
            variables,
            basis: Vec::new(),
            inverse: Inverse::default(),
            duals: Vec::new(),
            objective: f64::INFINITY,
            work: 0,
        }
    }

    /// By variable: its least and its greatest value.
    pub(crate) fn ranges(&mut self) -> &mut [[i32; 2]] {
        &mut self.program.ranges
    }

    pub(crate) fn add(&mut self, constraint: Constraint) {
        self.program.constraints.push(constraint);
        self.variables.push(Variable::slack());
        self.duals.push(0.0);
    }

    /// Drops the constraints that have long been slack. Call it once for each solution.
    pub(crate) fn drop_idle_constraints(&mut self) {
        let mut slacks = self.variables.split_off(self.columns.len());
        for slack in &mut slacks {
            let room = (slack.value - slack.range[0]).min(slack.range[1] - slack.value);
            slack.idle_solutions =
                if room > PRIMAL_TOLERANCE { slack.idle_solutions + 1 } else { 0 };
        }
        let constraints = std::mem::take(&mut self.program.constraints).into_iter();
        let rows = constraints.zip(std::mem::take(&mut self.duals)).zip(slacks);
        for ((constraint, dual), slack) in rows {
            if slack.idle_solutions < MOST_IDLE_SOLUTIONS {
                self.program.constraints.push(constraint);
                self.duals.push(dual);
                self.variables.push(slack);
            }
        }
    }

    /// By variable: its value, moved into its range.
    pub(crate) fn values(&self) -> Vec<f64> {
        let variables = self.variables[..self.columns.len()].iter();
        variables
            .map(|variable| variable.value.clamp(variable.range[0], variable.range[1]))
            .collect()
    }

    /// A proven bound on the optimum, rounded down, however far the method has come.
    pub(crate) fn bound(&self) -> i128 {
        self.program.bound(&self.duals)
    }

    /// About how many numbers have been read so far.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// The number of entries that are stored for the constraints and for the inverse.
    pub(crate) fn size(&self) -> usize {
        self.columns.iter().map(Vec::len).sum::<usize>() + self.inverse.size()
    }

    /// Pivots until the values are optimal, the objective is below `cutoff`, or about so much `work`
    /// is done.
    pub(crate) fn solve(
        &mut self,
        cutoff: f64,
        work: u64,
        budget: &Budget,
    ) -> Result<Status, Stop> {
        let most_work = self.work.saturating_add(work);
        loop {
            self.invert();
            self.compute_solution();
            self.work += INVERSION_WORK * self.pivot_work();
            for _ in 0..PIVOTS_PER_INVERSION {
                budget.check()?;
                let Some(place) = self.choose_leaving() else { return Ok(Status::Optimal) };
                self.work += self.pivot_work();
                self.pivot(place, cutoff);
                if self.objective < cutoff {
                    return Ok(Status::CutOff);
                }
            }
            if self.work >= most_work {
                return Ok(Status::OutOfWork);
            }
        }
    }

    fn pivot_work(&self) -> u64 {
        (self.variables.len() + self.inverse.size()) as u64
    }

    fn column(&self, variable: usize) -> Column {
        match variable.checked_sub(self.columns.len()) {
            Some(row) => vec![(row, -1.0)],
            None => self.columns[variable].clone(),
        }
    }

    /// Reads the program again, and inverts the basis.
    fn invert(&mut self) {
        let Program { ranges, constraints, .. } = &self.program;
        let ranges = ranges.iter().chain(constraints.iter().map(|constraint| &constraint.range));
        for (variable, range) in self.variables.iter_mut().zip(ranges) {
            variable.range = range.map(f64::from);
        }
        self.columns.iter_mut().for_each(Vec::clear);
        for (row, constraint) in constraints.iter().enumerate() {
            for &(variable, coefficient) in &constraint.terms {
                self.columns[variable].push((row, coefficient.into()));
            }
        }
        loop {
            let basic: Vec<usize> =
                (0..self.variables.len()).filter(|&index| self.variables[index].is_basic).collect();
            let columns = basic.iter().map(|&index| self.column(index)).collect();
            if let Some((inverse, order)) = Inverse::new(columns) {
                self.inverse = inverse;
                self.basis = order.into_iter().map(|at| basic[at]).collect();
                return;
            }
            // Rounding errors have made the basis singular. The slacks alone never are.
            for (index, variable) in self.variables.iter_mut().enumerate() {
                (variable.is_basic, variable.weight) = (index >= self.columns.len(), 1.0);
            }
        }
    }

    /// Computes the duals, reduced costs and values that follow from the basis.
    fn compute_solution(&mut self) {
        let costs = self.basis.iter().map(|&index| self.variables[index].cost).collect();
        self.duals = self.inverse.row_times(costs);
        let prices = self.combine_rows(&self.duals);
        for (variable, price) in self.variables.iter_mut().zip(prices) {
            variable.reduced_cost = variable.cost - price;
            let is_tie = variable.reduced_cost.abs() <= 10.0 * DUAL_TOLERANCE;
            let is_high = if is_tie {
                variable.value >= variable.range[1]
            } else {
                variable.reduced_cost > 0.0
            };
            variable.value =
                if variable.is_basic { 0.0 } else { variable.range[usize::from(is_high)] };
        }
        let slacks = &self.variables[self.columns.len()..];
        let mut shortfalls: Vec<f64> = slacks.iter().map(|slack| slack.value).collect();
        for (column, variable) in self.columns.iter().zip(&self.variables) {
            column.iter().for_each(|&(row, entry)| shortfalls[row] -= entry * variable.value);
        }
        for (&index, value) in self.basis.iter().zip(self.inverse.times_column(shortfalls)) {
            self.variables[index].value = value;
        }
        self.objective = self.variables.iter().map(|variable| variable.cost * variable.value).sum();
    }

    /// By variable: its coefficient in the sum of the constraints, each times its factor.
    fn combine_rows(&self, factors: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.variables.len()];
        for (row, &factor) in factors.iter().enumerate() {
            if factor.abs() > NEGLIGIBLE {
                for &(variable, coefficient) in &self.program.constraints[row].terms {
                    sums[variable] += factor * f64::from(coefficient);
                }
                sums[self.columns.len() + row] = -factor;
            }
        }
        sums
    }

    /// The place in the basis of the variable that is farthest outside its range, for its weight.
    fn choose_leaving(&self) -> Option<usize> {
        let basic = self.basis.iter().map(|&index| &self.variables[index]).enumerate();
        let outside = basic.filter(|(_, variable)| variable.excess().abs() > PRIMAL_TOLERANCE);
        let scores = outside.map(|(place, variable)| {
            (place, variable.excess() * variable.excess() / variable.weight)
        });
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }

    /// Of the variables that can undo the leaving one's `excess`, the one whose reduced cost reaches
    /// zero first. Among near ties it is the one with the largest entry in the tableau's `row`.
    fn choose_entering(&self, row: &[f64], excess: f64) -> Option<usize> {
        let can_help = |&index: &usize| {
            let Variable { is_basic, value, range: [least, most], .. } = self.variables[index];
            !is_basic && if row[index] * excess > 0.0 { value < most } else { value > least }
        };
        let candidates: Vec<usize> = (0..row.len())
            .filter(|&index| row[index].abs() > SMALLEST_PIVOT)
            .filter(can_help)
            .collect();
        let ratio = |index: usize, tolerance: f64| {
            (self.variables[index].reduced_cost.abs() + tolerance) / row[index].abs()
        };
        let limit =
            candidates.iter().map(|&index| ratio(index, DUAL_TOLERANCE)).reduce(f64::min)?;
        let ties = candidates.into_iter().filter(|&index| ratio(index, 0.0) <= limit);
        ties.max_by(|&a, &b| row[a].abs().total_cmp(&row[b].abs()))
    }

    /// Takes the variable at `place` out of the basis. If none can enter, the program is infeasible.
    /// The duals can then lower the objective without end, and they take it below `cutoff`.
    fn pivot(&mut self, place: usize, cutoff: f64) {
        let leaving = self.basis[place];
        let excess = self.variables[leaving].excess();
        let inverse_row = self.inverse.row_times(self.dense(&[(place, 1.0)]));
        let row = self.combine_rows(&inverse_row);
        let entering = self.choose_entering(&row, excess);
        let dual_step = match entering {
            Some(entering) => self.variables[entering].reduced_cost / row[entering],
            None => (cutoff - 1.0 - self.objective).min(0.0) / excess,
        };
        self.objective += dual_step * excess;
        self.duals
            .iter_mut()
            .zip(&inverse_row)
            .for_each(|(dual, entry)| *dual += dual_step * entry);
        let Some(entering) = entering else { return };
        for (variable, entry) in self.variables.iter_mut().zip(&row) {
            variable.reduced_cost -= dual_step * entry;
        }

        let column = self.inverse.times_column(self.dense(&self.column(entering)));
        let weight: f64 = inverse_row.iter().map(|entry| entry * entry).sum();
        let products = self.inverse.times_column(inverse_row);
        let [least, most] = self.variables[leaving].range;
        for ((&index, &entry), product) in self.basis.iter().zip(&column).zip(products) {
            if entry != 0.0 {
                let (variable, ratio) = (&mut self.variables[index], entry / column[place]);
                variable.value -= ratio * excess;
                variable.weight += ratio * (ratio * weight - 2.0 * product);
                variable.weight = variable.weight.max(SMALLEST_WEIGHT);
            }
        }
        let left = &mut self.variables[leaving];
        (left.is_basic, left.value) = (false, if excess > 0.0 { most } else { least });
        let entered = &mut self.variables[entering];
        entered.is_basic = true;
        entered.value += excess / column[place];
        entered.weight = weight / (column[place] * column[place]);
        self.basis[place] = entering;
        self.inverse.replace(place, &column);
    }

    /// A vector with an entry for each constraint.
    fn dense(&self, entries: &[(usize, f64)]) -> Vec<f64> {
        let mut vector = vec![0.0; self.basis.len()];
        entries.iter().for_each(|&(row, value)| vector[row] = value);
        vector
    }
}
