//! The tour cases. A figure for one tour is a median. Each includes the check of every step.

use std::ops::ControlFlow;
use std::time::Duration;

use movegraph::levels::clues::{Grade, Pattern, Setter};
use movegraph::tour::{self, Problem, Request, Rule, Symmetry, Tour};
use movegraph::{Board, Limits, Outcome, Puzzle, TourRules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::{Options, Result, report, timed};

const RUNS: usize = 9;
const CLUE_RUNS: usize = 21;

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
        ("100x100x100 knight, closed", "width = 100\nheight = 100\ndepth = 100\nmoves = 'knight'"),
        ("3x10000 knight, closed", "width = 3\nheight = 10000\nmoves = 'knight'"),
    ] {
        measure(case, || Ok((board(keys)?, closed)))?;
    }
    measure("200x200 knight, 2% holes, closed", || Ok((holed(200, &mut below)?, closed)))?;
    measure("GP(1503, 2), with 3 closed tours", || Ok((petersen(1503)?, closed)))?;
    let (small, narrow) = (Board::rectangle(6, 6, "knight")?, Board::rectangle(6, 8, "knight")?);
    let (limits, mut drawn, mut listed) = (Limits::default(), 0, 0);
    let draw = |_: Tour| {
        drawn += 1;
        if drawn < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut cycles = TourRules::default();
    cycles.closed = true;
    let set = Problem::new(&narrow, &cycles)?;
    let (_, seconds) = timed(|| set.draw_uniformly(1, &limits, draw));
    report("6x8 knight, closed, uniform", seconds, &format!("{drawn} drawn"));
    clues("8x8 Hidato", &Board::rectangle(8, 8, "king")?, &Pattern::Free, Grade::Hard)?;
    let numbrix = Board::rectangle(9, 9, "adjacent")?;
    clues("9x9 Numbrix", &numbrix, &Pattern::Free, Grade::Hard)?;
    for &(_, grade) in Grade::NAMES {
        clues("9x9 Numbrix, half turn", &numbrix, &Pattern::Symmetric(Symmetry::Half), grade)?;
        clues("9x9 Numbrix, rim", &numbrix, &Pattern::Rim, grade)?;
    }
    waypoints()?;
    numbered_boards()?;
    longest_paths()?;
    if options.long {
        let list = |_: Tour| {
            listed += 1;
            ControlFlow::Continue(())
        };
        let set = Problem::new(&small, &TourRules::default())?;
        let (_, seconds) = timed(|| set.list(&limits, list));
        report("6x6 knight, every tour", seconds, &format!("{listed} listed"));
        measure("1000x1000 knight, 2% holes, closed", || Ok((holed(1000, &mut below)?, closed)))?;
        measure("10000x10000 knight, closed", || {
            Ok((Board::rectangle(10_000, 10_000, "knight")?, closed))
        })?;
    }
    Ok(())
}

fn clues(case: &str, board: &Board, pattern: &Pattern, grade: Grade) -> Result {
    let mut setter = Setter::new(board, &TourRules::default(), 1)?.with_pattern(pattern)?;
    let mut times = Vec::new();
    for _ in 0..CLUE_RUNS {
        let (made, seconds) = timed(|| setter.set(grade, &Limits::default()));
        made.found().ok_or("no puzzle was made")?;
        times.push(seconds);
    }
    times.sort_by(f64::total_cmp);
    report(
        &format!("{case}, {}", grade.name()),
        times[CLUE_RUNS / 2],
        &format!("median of {CLUE_RUNS}"),
    );
    Ok(())
}

/// Sets hard puzzles of waypoints, and then solves each and proves its answer the only one.
fn waypoints() -> Result {
    let limits = Limits::default().threads(1);
    for side in [8, 10, 12] {
        let board = Board::rectangle(side, side, "adjacent")?;
        let mut setter = Setter::new(&board, &TourRules::default(), 1)?.of_waypoints(0);
        let (mut setting, mut solving) = (Vec::new(), Vec::new());
        for _ in 0..CLUE_RUNS {
            let (made, seconds) = timed(|| setter.set(Grade::Hard, &limits));
            setting.push(seconds);
            let clues = made.into_result()?;
            let problem =
                Problem::new(&board, &TourRules::default().with_clues(clues.kind, clues.given))?;
            let (outcome, seconds) = timed(|| problem.complete(None, &limits));
            solving.push(seconds);
            if outcome?.into_result()?.unique != Ok(true) {
                return Err("the answer was not proven the only one".into());
            }
        }
        for (task, mut times) in [("setting", setting), ("solving", solving)] {
            times.sort_by(f64::total_cmp);
            let detail = format!("slowest of {CLUE_RUNS} {:.4} s", times[CLUE_RUNS - 1]);
            report(&format!("{task} hard {side}x{side} waypoints"), times[CLUE_RUNS / 2], &detail);
        }
    }
    Ok(())
}

/// Large boards with few given steps, each completed twice. The steps are those of random tours.
fn numbered_boards() -> Result {
    let limits = Limits::default();
    for (case, side, moves, every) in [
        ("20x20 Numbrix, every 9th step given", 20, "adjacent", 9),
        ("15x15 Hidato, every 6th step given", 15, "king", 6),
        ("15x15 Hidato, every 15th step given", 15, "king", 15),
        ("30x30 Hidato, every 8th step given", 30, "king", 8),
    ] {
        let board = Board::rectangle(side, side, moves)?;
        let (mut setter, mut times) = (Setter::new(&board, &TourRules::default(), 1)?, Vec::new());
        for _ in 0..RUNS {
            let clues = setter.set(Grade::Easy, &limits).found().ok_or("no puzzle was made")?;
            let mut given = clues.tour.steps();
            given.iter_mut().filter(|step| **step % every != 1).for_each(|step| *step = 0);
            let (outcome, seconds) =
                timed(|| tour::complete(&board, &given, &Request::default(), &limits));
            outcome?.found().ok_or("the board was not completed")?;
            times.push(seconds);
        }
        times.sort_by(f64::total_cmp);
        report(case, times[RUNS / 2], &format!("slowest of {RUNS} {:.3} s", times[RUNS - 1]));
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

/// Longest paths and cycles: proofs on boards of some 300 cells, and a large board at a time limit.
fn longest_paths() -> Result {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let mut leapers = (8..).map(|width| format!("width = {width}\nheight = 14\nmoves = [[3, 4]]"));
    prove_longest("longest, antelope on 8x14 to 16x14", || {
        board(&leapers.next().ok_or("no size")?)
    })?;
    prove_longest("longest, 19x19 with 15% holes", || grid_with_holes(19, &mut below))?;
    let names = Vec::from_iter((0..300).map(|cell: usize| cell.to_string()));
    prove_longest("longest, random graphs, 300 cells", || {
        Ok(Board::from_edges(&names, &Vec::from_iter((0..450).map(|_| (below(300), below(300)))))?)
    })?;
    prove_longest("longest, social graphs, 300 cells", || {
        // Each new cell joins two old ones, chosen in proportion to their edges.
        let mut edges = vec![(0, 1)];
        for cell in (2..300).flat_map(|cell| [cell; 2]) {
            let (a, b) = edges[below(edges.len())];
            edges.push(([a, b][below(2)], cell));
        }
        Ok(Board::from_edges(&names, &edges)?)
    })?;
    let (large, limits) =
        (grid_with_holes(300, &mut below)?, Limits::default().time(Duration::from_secs(3)));
    let (outcome, seconds) =
        timed(|| tour::longest(&large, &Request::default().closed(true), &limits));
    let longest = outcome.into_result()?;
    let detail = format!("{} cells, of at most {}", longest.path.len(), longest.upper_bound);
    report("longest cycle, 300x300 with 15% holes", seconds, &detail);
    Ok(())
}

/// Times a longest path and a longest cycle of each board.
fn prove_longest(case: &str, mut next: impl FnMut() -> Result<Board>) -> Result {
    let (limits, mut times, mut proven) =
        (Limits::default().time(Duration::from_secs(10)), Vec::new(), 0);
    for _ in 0..RUNS {
        let board = next()?;
        for closed in [false, true] {
            let (outcome, seconds) =
                timed(|| tour::longest(&board, &Request::default().closed(closed), &limits));
            proven += usize::from(outcome.into_result()?.stop.is_none());
            times.push(seconds);
        }
    }
    times.sort_by(f64::total_cmp);
    let detail = format!("{proven} of {} proven, slowest {:.3} s", 2 * RUNS, times[2 * RUNS - 1]);
    report(case, times[RUNS], &detail);
    Ok(())
}

/// A square with adjacent moves, in which 15% of the cells are holes.
fn grid_with_holes(side: usize, below: &mut impl FnMut(usize) -> usize) -> Result<Board> {
    let line = |_| String::from_iter((0..side).map(|_| if below(100) < 15 { '.' } else { 'o' }));
    board(&format!("map = '''\n{}\n'''", Vec::from_iter((0..side).map(line)).join("\n")))
}

fn board(keys: &str) -> Result<Board> {
    Ok(Puzzle::parse(&format!("[board]\n{keys}"))?.board().clone())
}

/// The generalised Petersen graph GP(`n`, 2).
fn petersen(n: usize) -> Result<Board> {
    let edges = |i: usize| [(i, n + i), (i, (i + 1) % n), (n + i, n + (i + 2) % n)];
    let names = Vec::from_iter((0..2 * n).map(|cell: usize| cell.to_string()));
    Ok(Board::from_edges(&names, &Vec::from_iter((0..n).flat_map(edges)))?)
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
