//! The tour cases. Each figure is a median, and includes the check of every step.

use movegraph::tour::{self, Request, Rule};
use movegraph::{Board, Limits, Outcome, Puzzle};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::{Options, Result, report, timed};

const RUNS: usize = 9;

pub fn run(options: &Options) -> Result {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let closed = Request::default().closed(true);
    let knight = Board::rectangle(1000, 1000, "knight")?;
    let mut anywhere = || Request::default().start(knight.cells().nth(below(knight.len())));
    measure("1000x1000 knight, open, random starts", || Ok((knight.clone(), anywhere())))?;
    measure("  the same without tiles", || Ok((knight.clone(), anywhere().rule(Rule::Lookahead))))?;
    for (case, keys) in [
        ("1000x1000 knight, closed", "width = 1000\nheight = 1000\nmoves = 'knight'"),
        ("1000x1000 giraffe, closed", "width = 1000\nheight = 1000\nmoves = 'giraffe'"),
        ("751,501-cell hex knight, closed", "grid = 'hex'\nradius = 500\nmoves = 'knight'"),
        ("3x10000 knight, closed", "width = 3\nheight = 10000\nmoves = 'knight'"),
    ] {
        measure(case, || Ok((board(keys)?, closed)))?;
    }
    measure("200x200 knight, 2% holes, closed", || Ok((holed(200, &mut below)?, closed)))?;
    if options.long {
        measure("1000x1000 knight, 2% holes, closed", || Ok((holed(1000, &mut below)?, closed)))?;
        measure("10000x10000 knight, closed", || {
            Ok((Board::rectangle(10_000, 10_000, "knight")?, closed))
        })?;
    }
    Ok(())
}

fn measure(case: &str, mut next: impl FnMut() -> Result<(Board, Request)>) -> Result {
    let (mut times, mut refuted) = (Vec::new(), 0);
    for _ in 0..RUNS {
        let (board, request) = next()?;
        let (outcome, seconds) = timed(|| tour::find(&board, &request, &Limits::default()));
        match outcome {
            Outcome::Found(_) => {}
            Outcome::Impossible(_) => refuted += 1,
            Outcome::GaveUp(stop) => return Err(stop.into()),
        }
        times.push(seconds);
    }
    times.sort_by(f64::total_cmp);
    let detail =
        format!("{} found, {refuted} refuted, slowest {:.3} s", RUNS - refuted, times[RUNS - 1]);
    report(case, times[RUNS / 2], &detail);
    Ok(())
}

fn board(keys: &str) -> Result<Board> {
    Ok(Puzzle::parse(&format!("[board]\n{keys}"))?.board().clone())
}

/// A knight's square in which one cell in a hundred is a light hole, and as many are dark ones.
fn holed(side: usize, below: &mut impl FnMut(usize) -> usize) -> Result<Board> {
    let (mut lines, mut holes) = (vec![vec![b'o'; side]; side], 0);
    while holes < side * side / 50 {
        let (x, y) = (below(side), below(side));
        if (x + y + holes) % 2 == 0 && std::mem::replace(&mut lines[y][x], b'.') == b'o' {
            holes += 1;
        }
    }
    board(&format!("moves = 'knight'\nmap = '''\n{}\n'''", String::from_utf8(lines.join(&b'\n'))?))
}
