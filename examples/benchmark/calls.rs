//! One call that solves a 3x3 position. `python.py` makes the same calls from Python.

use std::hint::black_box;

use movegraph::solve::{Algorithm, Solver};
use movegraph::{Limits, Position, Puzzle};

use crate::{Options, Result, report, timed};

const POSITIONS: usize = 1000;
/// The first round builds the tables, and the fastest is the one that nothing else disturbed.
const ROUNDS: usize = 20;

pub fn run(_: &Options) -> Result {
    let puzzle = Puzzle::bundled("eight")?;
    let (solver, limits) = (Solver::new(&puzzle), Limits::default());
    let positions = Vec::from_iter(puzzle.shuffles(0)?.take(POSITIONS));
    let texts = Vec::from_iter(positions.iter().map(|position| puzzle.write_position(position)));
    let solve = |position: &Position| {
        black_box(solver.solve(position, Algorithm::Auto, &limits));
    };
    fastest("1,000 uniform 3x3 positions", || positions.iter().for_each(solve));
    fastest("1,000 uniform 3x3 positions, from text", || {
        texts.iter().flat_map(|text| puzzle.read_position(text)).for_each(|read| solve(&read));
    });
    Ok(())
}

fn fastest(case: &str, round: impl Fn()) {
    let seconds = (0..ROUNDS).map(|_| timed(&round).1).fold(f64::INFINITY, f64::min);
    report(case, seconds, &format!("{:.1} µs a call", 1e6 * seconds / POSITIONS as f64));
}
