//! Mean lengths of quick solutions to uniform positions, as multiples of the distance sum.

use movegraph::solve::{Algorithm, Solver};
use movegraph::{Board, Limits, Puzzle};

use crate::{Options, Result, report, timed};

pub fn run(options: &Options) -> Result {
    let square = |side| Board::rectangle(side, side, "adjacent").map(Puzzle::new);
    let board = |keys: &str| Puzzle::parse(&format!("[board]\n{keys}"));
    lengths("10x10", &square(10)?, 20)?;
    lengths("20x20", &square(20)?, 10)?;
    lengths("100x100", &square(100)?, if options.long { 5 } else { 1 })?;
    lengths("91-cell hexagon", &board("grid = 'hex'\nradius = 5")?, 10)?;
    lengths("8x8 knight", &board("width = 8\nheight = 8\nmoves = 'knight'")?, 10)?;

    let puzzle = square(1000)?;
    let (position, seconds) = timed(|| puzzle.shuffles(1).map(|mut shuffles| shuffles.next()));
    report("1000x1000: analyse and shuffle", seconds, "");
    let position = position?.ok_or("shuffles never end")?;
    let (obstacle, seconds) = timed(|| puzzle.obstacle(&position));
    report("1000x1000: decide", seconds, obstacle.as_deref().unwrap_or("solvable"));
    Ok(())
}

fn lengths(name: &str, puzzle: &Puzzle, count: usize) -> Result {
    let solver = Solver::new(puzzle).with_cache(None);
    let limits = Limits::default().memory(1 << 30);
    let (mut length, mut bound, mut seconds) = (0, 0, 0.0);
    for position in puzzle.shuffles(1)?.take(count) {
        let (outcome, took) = timed(|| solver.solve(&position, Algorithm::Quick, &limits));
        let solution = outcome.found().ok_or("a solvable position was not solved")?;
        length += solution.slides.len();
        bound += solution.lower_bound;
        seconds += took;
    }
    let ratio = length as f64 / bound as f64;
    let detail = format!("{} slides, {ratio:.3} times the distance sum", length / count);
    report(&format!("{name}: mean of {count}"), seconds / count as f64, &detail);
    Ok(())
}
