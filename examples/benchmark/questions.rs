//! Runs, wildcards, every shortest solution and reviews. All are on one thread.

use std::time::Duration;

use movegraph::census::Census;
use movegraph::solve::{self, Algorithm, Cache, Solver};
use movegraph::{Board, Limits, Metric, Position, Puzzle};

use crate::{Options, Result, report, timed};

const TRANSPOSED: &str = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 _";

pub fn run(options: &Options) -> Result {
    let (fifteen, limits) = (Puzzle::bundled("fifteen")?, Limits::default().threads(1));
    runs(&fifteen.with_metric(Metric::Run), &limits)?;

    let twenty_four = Puzzle::bundled("twenty-four")?;
    let first_row_of_five = "1 2 3 4 5".to_owned() + &" ?".repeat(20);
    for (case, puzzle, goal, count) in [
        ("first row of 4x4", &fifteen, "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?", 100),
        ("fringe of 4x4", &fifteen, "1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?", 100),
        ("first row of 5x5", &twenty_four, &first_row_of_five, 50),
    ] {
        let partial = puzzle.with_goal(goal)?;
        let fresh = |position: &Position| prove(&Solver::new(&partial), position, &limits);
        each(&format!("{case}, a solver each"), puzzle.shuffles(0)?.take(count), fresh)?;
    }

    if options.long {
        beyond_proof(&limits.clone().time(Duration::from_secs(10)))?;
    }

    let solver = Solver::new(&fifteen).with_cache(None);
    let all = |position: &Position| {
        let (outcome, effort) = solver.all_shortest(position, &limits);
        outcome.found().map(|_| effort.nodes)
    };
    each("every shortest solution of 4x4, no cache", fifteen.shuffles(0)?.take(20), all)?;
    let review = |position: &Position| {
        let stages = solve::teach(&fifteen, position, &limits).ok()?.found()?;
        let slides = solve::Solution::of_stages(&fifteen, position, &stages).slides;
        let (_, stop) = solver.review(position, &slides, &limits).found()?;
        stop.is_none().then_some(0)
    };
    each("a lesson on 4x4 and its review", fifteen.shuffles(0)?.take(20), review)
}

fn runs(puzzle: &Puzzle, limits: &Limits) -> Result {
    let folder = tempfile::tempdir()?;
    let solver = Solver::new(puzzle).with_cache(Some(Cache::new(folder.path())));
    let (built, seconds) = timed(|| solver.build_tables(limits));
    let bytes: u64 = built?.found().ok_or("building gave up")?.iter().map(|file| file.bytes).sum();
    report("building the tables of 4x4 in runs", seconds, &format!("{} MB", bytes >> 20));

    let solve = |position: &Position| prove(&solver, position, limits);
    each("4x4 in runs, tables built", puzzle.shuffles(0)?.take(200), solve)?;
    each("4x4 transposed, 43 runs", [puzzle.read_position(TRANSPOSED)?].into_iter(), solve)?;

    let twelve = Puzzle::new(Board::rectangle(4, 3, "adjacent")?).with_metric(Metric::Run);
    let (census, seconds) = timed(|| Census::new(&twelve, limits));
    let greatest = census.found().ok_or("the census gave up")?.counts.len() - 1;
    report("census of 4x3 in runs", seconds, &format!("{greatest} runs at most"));
    Ok(())
}

/// The mean length of the solutions that `auto` finds within the `limits`, where it cannot prove them.
fn beyond_proof(limits: &Limits) -> Result {
    let square = |side| Board::rectangle(side, side, "adjacent").map(Puzzle::new);
    let first_row = "1 2 3 4 5 6 7 8".to_owned() + &" ?".repeat(56);
    for (case, puzzle) in [
        ("5x5 in runs", square(5)?.with_metric(Metric::Run)),
        ("6x6 in runs", square(6)?.with_metric(Metric::Run)),
        ("first row of 8x8", square(8)?.with_goal(&first_row)?),
    ] {
        let (solver, count) = (Solver::new(&puzzle).with_cache(None), 10);
        let length =
            |position| Some(solver.solve(&position, Algorithm::Auto, limits).found()?.length);
        let positions = puzzle.shuffles(0)?.take(count);
        let (total, seconds) = timed(|| positions.map(length).sum::<Option<usize>>());
        let mean = total.ok_or("a position was not solved")? as f64 / count as f64;
        report(case, seconds / count as f64, &format!("{mean:.1} moves, mean of {count}"));
    }
    Ok(())
}

/// The nodes of a proof.
fn prove(solver: &Solver, position: &Position, limits: &Limits) -> Option<u64> {
    let solution = solver.solve(position, Algorithm::Auto, limits).found()?;
    solution.optimal.then_some(solution.nodes)
}

/// Reports the mean time of `work`, which returns its nodes if it counts them.
fn each(
    case: &str,
    positions: impl Iterator<Item = Position>,
    work: impl Fn(&Position) -> Option<u64>,
) -> Result {
    let (nodes, times): (Vec<_>, Vec<f64>) = positions.map(|at| timed(|| work(&at))).unzip();
    let nodes = nodes.into_iter().sum::<Option<u64>>().ok_or("a position was not proven")?;
    let (count, worst) = (times.len(), times.iter().copied().fold(0.0, f64::max));
    let nodes = if nodes > 0 { format!("; {nodes} nodes in all") } else { String::new() };
    let detail = format!("mean of {count}, {worst:.3} s at worst{nodes}");
    report(case, times.iter().sum::<f64>() / count as f64, &detail);
    Ok(())
}
