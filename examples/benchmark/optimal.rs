//! The optimal cases. Each puzzle starts from an empty cache of its own.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use movegraph::levels::Generator;
use movegraph::solve::{Algorithm, Cache, Solution, Solver};
use movegraph::{Board, Limits, Position, Puzzle};

use crate::{Options, Result, report, timed};

/// Random positions, goal blank first, that take only seconds to prove.
const HARD_5X5: [&str; 4] = [
    "12 2 21 13 3 1 17 19 11 24 9 15 16 23 8 7 14 20 10 _ 6 5 4 18 22",
    "1 8 6 13 14 18 22 10 3 5 23 2 4 21 16 _ 24 19 11 9 17 15 20 7 12",
    "10 4 13 8 14 7 16 18 2 23 11 22 20 24 5 3 19 9 6 12 15 17 21 _ 1",
    "16 14 7 21 8 2 6 3 20 9 23 13 17 _ 15 12 1 4 22 18 10 11 5 19 24",
];

pub fn run(options: &Options) -> Result {
    if let Some(file) = &options.instances {
        return instances(file);
    }
    let fifteen = Bench::new(Puzzle::bundled("fifteen")?)?;
    fifteen.batch("100 uniform 4x4 positions, empty cache", &fifteen.uniform(100)?)?;
    let hex = Bench::new(Puzzle::bundled("hex19")?)?;
    let level = Generator::new(&hex.puzzle).with_cache(None).level(40, 5, 0, &Limits::default());
    let problems = level.found().ok_or("a level gave up")?.problems;
    let positions: Vec<Position> = problems.into_iter().map(|problem| problem.position).collect();
    hex.singly("hex19, 40 moves out, empty cache", &positions)?;
    if options.long {
        let fifteen = Bench::new(fifteen.puzzle)?;
        fifteen.build(8 << 30)?;
        fifteen.batch("1,000 uniform 4x4 positions, tables built", &fifteen.uniform(1000)?)?;
        hex.build(2 << 30)?;
        hex.batch("100 uniform hex19 positions, tables built", &hex.uniform(100)?)?;
        let large = Bench::new(Puzzle::bundled("twenty-four")?.with_goal("blank-first")?)?;
        large.build(2 << 30)?;
        let hard = HARD_5X5.iter().map(|position| Ok(large.puzzle.read_position(position)?));
        large.batch("hard 5x5 positions, tables built", &hard.collect::<Result<Vec<_>>>()?)?;
    }
    Ok(())
}

/// Solves the square positions in `file`, from an empty cache and then with tables built.
fn instances(file: &Path) -> Result {
    let text = std::fs::read_to_string(file)?;
    let lines: Vec<&str> =
        text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')).collect();
    let side = lines.first().ok_or("the file has no positions")?.split_whitespace().count().isqrt();
    let bench = Bench::new(
        Puzzle::new(Board::rectangle(side, side, "adjacent")?).with_goal("blank-first")?,
    )?;
    let positions = lines.iter().map(|line| Ok(bench.puzzle.read_position(line)?));
    let positions = positions.collect::<Result<Vec<Position>>>()?;
    bench.batch("the file's positions, empty cache", &positions)?;
    bench.build(2 << 30)?;
    bench.batch("the file's positions, tables built", &positions)
}

struct Bench {
    puzzle: Puzzle,
    folder: tempfile::TempDir,
}

impl Bench {
    fn new(puzzle: Puzzle) -> Result<Self> {
        Ok(Self { puzzle, folder: tempfile::tempdir()? })
    }

    /// A solver as a new process would have it.
    fn solver(&self) -> Solver {
        Solver::new(&self.puzzle).with_cache(Some(Cache::new(self.folder.path())))
    }

    fn uniform(&self, count: usize) -> Result<Vec<Position>> {
        Ok(self.puzzle.shuffles(0)?.take(count).collect())
    }

    fn build(&self, memory: u64) -> Result {
        let (built, seconds) =
            timed(|| self.solver().build_tables(&Limits::default().memory(memory)));
        let bytes: u64 =
            built?.found().ok_or("building gave up")?.iter().map(|file| file.bytes).sum();
        report(
            &format!("building the tables of {}", self.puzzle.name()),
            seconds,
            &format!("{} MB", bytes >> 20),
        );
        Ok(())
    }

    /// Reports the time for all of `positions`, on one solver and every core.
    fn batch(&self, case: &str, positions: &[Position]) -> Result {
        let (solver, next) = (self.solver(), AtomicUsize::new(0));
        solver.expect(positions.len());
        let work = || {
            let mine = std::iter::from_fn(|| positions.get(next.fetch_add(1, Ordering::Relaxed)));
            mine.map(|position| prove(&solver, position)).collect::<Vec<_>>()
        };
        let threads = std::thread::available_parallelism()?.get();
        let (solutions, seconds) = timed(|| {
            std::thread::scope(|scope| {
                let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
                let solutions =
                    workers.into_iter().flat_map(|worker| worker.join().expect("no panic"));
                solutions.collect::<Option<Vec<_>>>()
            })
        });
        report(case, seconds, &totals(&solutions.ok_or("a position was not solved")?));
        Ok(())
    }

    /// Reports the median time of `positions`, each on a solver of its own.
    fn singly(&self, case: &str, positions: &[Position]) -> Result {
        let runs = positions.iter().map(|position| timed(|| prove(&self.solver(), position)));
        let (solutions, mut times): (Vec<_>, Vec<f64>) = runs.unzip();
        let solutions: Option<Vec<_>> = solutions.into_iter().collect();
        times.sort_by(f64::total_cmp);
        let detail = format!(
            "median of {}; {}",
            times.len(),
            totals(&solutions.ok_or("a position was not solved")?)
        );
        report(case, times[times.len() / 2], &detail);
        Ok(())
    }
}

fn prove(solver: &Solver, position: &Position) -> Option<Solution> {
    solver
        .solve(position, Algorithm::Auto, &Limits::default())
        .found()
        .filter(|solution| solution.optimal)
}

fn totals(solutions: &[Solution]) -> String {
    let slides: usize = solutions.iter().map(|solution| solution.slides.len()).sum();
    let nodes: u64 = solutions.iter().map(|solution| solution.nodes).sum();
    format!("{slides} slides and {nodes} nodes in all")
}
