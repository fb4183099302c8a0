//! The simplex method against enumeration, and the exact bound against wrong duals.

use super::*;
use crate::host::Limits;
use crate::random::Random;

/// Maximise `a + b + c`, of which no two add up to more than 3. The optimum is 4.5.
fn triangle() -> Program {
    let pair = |a, b| Constraint { terms: vec![(a, 1), (b, 1)], range: [0, 3] };
    let constraints = vec![pair(0, 1), pair(1, 2), pair(0, 2)];
    Program { objective: vec![1; 3], ranges: vec![[0, 3]; 3], constraints }
}

#[test]
fn wrong_duals_prove_only_a_weaker_bound() {
    assert_eq!(triangle().bound(&[0.5; 3]), 4);
    // Taken on trust, these would claim 3 * (0.3 + 0.3 + 0.3) = 2.7.
    assert_eq!(triangle().bound(&[0.3; 3]), 6);
    let wrong = [0.0, -0.5, 0.49, 0.51, 7.0, 1e300, f64::NEG_INFINITY, f64::NAN];
    for a in wrong {
        for b in wrong {
            assert!(wrong.iter().all(|&c| triangle().bound(&[a, b, c]) >= 4), "{a} {b}");
        }
    }
}

/// The constraints are sums of consecutive variables. Such a matrix is totally unimodular, so some
/// optimal solution is whole, and enumeration finds it.
#[test]
fn the_bound_is_the_optimum_as_constraints_come_and_variables_are_fixed() {
    const VARIABLES: usize = 8;
    const CUTOFF: i32 = -100;
    let (mut random, budget, mut infeasible) = (Random::new(1), Limits::default().start(), 0);
    for _ in 0..60 {
        let objective = Vec::from_iter((0..VARIABLES).map(|_| random.below(9) as i32 - 4));
        let mut program =
            Program { objective, ranges: vec![[0, 1]; VARIABLES], constraints: vec![] };
        let mut simplex = Simplex::new(program.clone(), &[1e-3; VARIABLES]);
        for _ in 0..6 {
            let first = random.below(VARIABLES - 2);
            let terms = (first..first + 2 + random.below(VARIABLES - 1 - first)).map(|at| (at, 1));
            let least = random.below(3) as i32;
            let constraint = Constraint { terms: terms.collect(), range: [least, least + 1] };
            program.constraints.push(constraint.clone());
            simplex.add(constraint);
            program.ranges.fill([0, 1]);
            program.ranges[random.below(VARIABLES)] = [random.below(2) as i32; 2];
            simplex.ranges().copy_from_slice(&program.ranges);

            let status = simplex.solve(CUTOFF.into(), u64::MAX, &budget).unwrap();
            if let Some(optimum) = best_of_zeros_and_ones(&program) {
                assert_eq!((status, simplex.bound()), (Status::Optimal, optimum.into()));
            } else {
                assert!(status == Status::CutOff && simplex.bound() < CUTOFF.into());
                infeasible += 1;
            }
        }
    }
    assert!((30..300).contains(&infeasible), "{infeasible}");
}

fn best_of_zeros_and_ones(program: &Program) -> Option<i32> {
    let is_in = |value: i32, [least, most]: [i32; 2]| (least..=most).contains(&value);
    let objective = |bits: i32| {
        let value = |at: usize| (bits >> at) & 1;
        let keeps = |constraint: &Constraint| {
            is_in(constraint.terms.iter().map(|&(at, by)| by * value(at)).sum(), constraint.range)
        };
        let is_feasible = program.constraints.iter().all(keeps)
            && program.ranges.iter().enumerate().all(|(at, &range)| is_in(value(at), range));
        is_feasible
            .then(|| program.objective.iter().enumerate().map(|(at, by)| by * value(at)).sum())
    };
    (0..1 << program.objective.len()).filter_map(objective).max()
}
