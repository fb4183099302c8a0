//! A linear program with integer coefficients, and the exact bound that its duals prove.

/// Multipliers are rounded to this many binary places.
const PLACES: u32 = 32;
/// They are also cut off at this size, so that no sum of them overflows 128 bits.
const LARGEST_MULTIPLIER: f64 = 1e12;

/// Maximise the sum of `objective[j] * x[j]`, with each `x[j]` in its range, under the constraints.
#[derive(Clone, Debug)]
pub(in crate::tour::longest) struct Program {
    /// By variable.
    pub objective: Vec<i32>,
    /// By variable: its least and its greatest value.
    pub ranges: Vec<[i32; 2]>,
    pub constraints: Vec<Constraint>,
}

/// A weighted sum of variables must lie in a range.
#[derive(Clone, Debug)]
pub(in crate::tour::longest) struct Constraint {
    /// Each variable comes at most once, with its coefficient.
    pub terms: Vec<(usize, i32)>,
    pub range: [i32; 2],
}

impl Program {
    /// The objective of any solution, rounded down, is at most this. That holds for any
    /// `multipliers`, of which each constraint has one. The optimal duals give the least bound.
    ///
    /// For multipliers `m`, the objective `c·x` equals `m·(Ax) + (c - mA)·x`. Each entry of `Ax` and
    /// of `x` has a range, so each term of that sum is greatest at one end of its range.
    pub(crate) fn bound(&self, multipliers: &[f64]) -> i128 {
        let greatest = |factor: i128, [least, most]: [i32; 2]| {
            factor * i128::from(if factor > 0 { most } else { least })
        };
        let mut reduced_costs: Vec<i128> =
            self.objective.iter().map(|&cost| i128::from(cost) << PLACES).collect();
        let mut bound = 0;
        for (constraint, multiplier) in self.constraints.iter().zip(multipliers) {
            let multiplier = multiplier.clamp(-LARGEST_MULTIPLIER, LARGEST_MULTIPLIER);
            let multiplier = (multiplier * (1_u64 << PLACES) as f64) as i128;
            bound += greatest(multiplier, constraint.range);
            for &(variable, coefficient) in &constraint.terms {
                reduced_costs[variable] -= multiplier * i128::from(coefficient);
            }
        }
        for (&cost, &range) in reduced_costs.iter().zip(&self.ranges) {
            bound += greatest(cost, range);
        }
        bound >> PLACES
    }
}
