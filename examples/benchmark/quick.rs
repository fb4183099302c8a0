//! Mean lengths of quick solutions to uniform positions, as multiples of the distance sum, and the
//! same of `auto` on sparse boards.

use std::time::Duration;

use movegraph::solve::{Algorithm, Solver};
use movegraph::{Board, Limits, Puzzle};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::{Options, Result, report, timed};

pub fn run(options: &Options) -> Result {
    let square = |side| Board::rectangle(side, side, "adjacent").map(Puzzle::new);
    let board = |keys: &str| Puzzle::parse(&format!("[board]\n{keys}"));
    lengths("10x10", &square(10)?, 20)?;
    lengths("20x20", &square(20)?, 10)?;
    lengths("100x100", &square(100)?, if options.long { 5 } else { 1 })?;
    lengths("91-cell hexagon", &board("grid = 'hex'\nradius = 5")?, 10)?;
    lengths("8x8 knight", &board("width = 8\nheight = 8\nmoves = 'knight'")?, 10)?;
    sparse_boards(options)?;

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

fn sparse_boards(options: &Options) -> Result {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let open = map(20, |_, _| true)?;
    let holes = map(32, |_, _| random.random_range(0..100) >= 15)?;
    // Each room of 5x5 has a door to every neighbour.
    let is_door = |along: usize, wall: usize| along % 6 == (along / 6 + 2 * (wall / 6)) % 5;
    let rooms = map(23, |x, y| (x % 6 < 5 || is_door(y, x)) && (y % 6 < 5 || is_door(x, y)))?;
    for (name, board) in [("open 20x20", &open), ("32x32 with holes", &holes), ("16 rooms", &rooms)]
    {
        for percent in [10, 30, 50, 80].into_iter().filter(|&full| full < 80 || options.long) {
            sparse(name, board, percent, usize::MAX, &mut random)?;
        }
    }
    sparse("open 20x20 in 4 colours", &open, 50, 4, &mut random)?;
    sparse("open 200x200", &map(200, |_, _| true)?, 5, usize::MAX, &mut random)
}

/// A square map, with a cell wherever `is_cell` says.
fn map(side: usize, mut is_cell: impl FnMut(usize, usize) -> bool) -> Result<Puzzle> {
    let row = |y| String::from_iter((0..side).map(|x| if is_cell(x, y) { 'o' } else { '.' }));
    let rows = Vec::from_iter((0..side).map(row)).join("\n");
    Ok(Puzzle::parse(&format!("[board]\nmap = '''\n{rows}'''"))?)
}

/// Solves a uniform position of `board`, with tokens of at most so many `labels` on some `percent` of its cells.
fn sparse(
    name: &str,
    board: &Puzzle,
    percent: usize,
    labels: usize,
    random: &mut Xoshiro256PlusPlus,
) -> Result {
    let cells = board.board().len();
    let mut goal = Vec::from_iter((0..cells * percent / 100).map(|n| format!("t{}", n % labels)));
    goal.resize(cells, "_".into());
    goal.shuffle(random);
    let puzzle = board.with_goal(&goal.join(" "))?;
    let position = puzzle.shuffles(1)?.next().ok_or("shuffles never end")?;
    let solver = Solver::new(&puzzle).with_cache(None);
    let limits = Limits::default().memory(1 << 30).threads(1).time(Duration::from_secs(10));
    for algorithm in [Algorithm::Quick, Algorithm::Auto] {
        let (outcome, seconds) = timed(|| solver.solve(&position, algorithm, &limits));
        let solution = outcome.found().ok_or("a solvable position was not solved")?;
        let ratio = solution.length as f64 / solution.lower_bound as f64;
        let detail = format!("{} slides, {ratio:.3} times the distance sum", solution.length);
        report(&format!("{name}, {percent}% full: {algorithm:?}"), seconds, &detail);
    }
    Ok(())
}
