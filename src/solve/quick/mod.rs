//! A solution to any solvable position, from the graph alone and without a proof that it is short.
//!
//! The board is taken apart as [`Solvability`](crate::slide::Solvability) sees it, into pieces
//! whose tokens mix freely. Each piece is finished from the outside in, along an ear decomposition
//! (`ears`), which never leaves the rest unsolvable. Two kinds of method share that work:
//!
//! - `construct` takes tokens home one by one. It always succeeds, but wastes slides.
//! - `beam` goes ahead of it with beam search, which finds short ways but may stall.
//!
//! Both make their slides in a `workspace`. Last, `round_trips` drops slides that achieve nothing.
//!
//! On small boards with repeated labels, several blanks or corridors, `position_beam` tries too.

mod assign_homes;
mod beam;
mod construct;
mod ear_growth;
mod ears;
pub(super) mod position_beam;
mod round_trips;
mod steps;
mod workspace;

use std::cmp::min_by_key;
use std::time::Duration;

use self::beam::BeamEffort;
pub(super) use self::beam::SmoothDistances;
pub(super) use self::construct::{StagedSolution, solve_in_stages};
pub(super) use self::ears::{Ear, EarDecomposition};
use self::workspace::Workspace;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

/// A solution this long is far beyond what the beams have time to shorten.
const TOO_LONG_TO_SHORTEN: usize = 20_000_000;

/// [`improve`] stops once it has tried this multiple of the usual effort.
const MOST_EFFORT: u64 = 256;

/// The least and the most by which it multiplies the effort from one try to the next.
const LEAST_GROWTH: f64 = 2.0;
const MOST_GROWTH: f64 = 4.0;

/// The share of the time left that it plans to spend on the next try.
const TIME_SHARE: f64 = 0.7;

/// A try is a miss unless it saves more than one slide in this many.
const SLIDES_PER_SAVING: usize = 200;

/// It stops after this many misses.
const MOST_MISSES: usize = 2;

/// Solves a position that is known to be solvable, once without the beams and once with them, and
/// returns the shorter solution. If time or memory runs out during the second try, it returns the
/// first.
pub(crate) fn solve(
    puzzle: &Puzzle,
    start: &Position,
    budget: &Budget,
) -> Result<Vec<Slide>, Stop> {
    match solve_with(puzzle, start, BeamEffort::NONE, budget) {
        Ok(constructed) => Ok(shorten(puzzle, start, constructed, 1, budget)),
        Err(stop) => solve_with(puzzle, start, BeamEffort::new(puzzle.board().len(), 1), budget)
            .or(Err(stop)),
    }
}

/// The shortest of `best` and what the beams find with a `multiple` of the usual effort.
fn shorten(
    puzzle: &Puzzle,
    start: &Position,
    mut best: Vec<Slide>,
    multiple: u64,
    budget: &Budget,
) -> Vec<Slide> {
    let budget = &budget.beside(size_of_val(&best[..]) as u64);
    let has_ears = ears_may_shorten(puzzle, &best);
    if has_ears
        && let effort = BeamEffort::new(puzzle.board().len(), multiple)
        && let Ok(slides) = solve_with(puzzle, start, effort, budget)
    {
        best = min_by_key(best, slides, Vec::len);
    }
    // With one blank, the core has just had this search, and the whole board takes a wider beam.
    let is_too_narrow = multiple == 1 && puzzle.is_a_permutation() && has_ears;
    if positions_may_shorten(puzzle, &best) && !is_too_narrow {
        let mut board = Workspace::whole_board(puzzle, start, budget);
        let advanced = position_beam::advance(&mut board, best.len(), multiple);
        if let Ok(slides) = advanced.and_then(|()| finish(board, puzzle, BeamEffort::NONE)) {
            best = min_by_key(best, slides, Vec::len);
        }
    }
    best
}

/// The shortest of `best`, which [`solve`] found, and the solutions found with ever more effort. It
/// returns when the time left is too short for more, or more has stopped paying.
pub(crate) fn improve(
    puzzle: &Puzzle,
    start: &Position,
    mut best: Vec<Slide>,
    time_of_best: Duration,
    budget: &Budget,
) -> Vec<Slide> {
    let mut multiple = 1;
    let mut misses = 0;
    let mut last_try = time_of_best;
    let may_shorten = ears_may_shorten(puzzle, &best) || positions_may_shorten(puzzle, &best);
    while may_shorten && multiple < MOST_EFFORT && misses < MOST_MISSES && budget.check().is_ok() {
        let affordable_growth = match budget.remaining() {
            Some(left) => TIME_SHARE * left.div_duration_f64(last_try),
            None => MOST_GROWTH,
        };
        if affordable_growth < LEAST_GROWTH {
            break;
        }
        multiple *= affordable_growth.min(MOST_GROWTH) as u64;
        budget.report(&format!("shortening {} slides", best.len()), 0, 0);

        let (began, length) = (budget.elapsed(), best.len());
        best = shorten(puzzle, start, best, multiple, budget);
        last_try = budget.elapsed() - began;
        if best.len() + length / SLIDES_PER_SAVING >= length {
            misses += 1;
        }
    }
    best
}

/// Whether the beams along ears have anything to work on. They need cycles, and more cells than a
/// core.
fn ears_may_shorten(puzzle: &Puzzle, slides: &[Slide]) -> bool {
    let board = puzzle.board();
    (2..TOO_LONG_TO_SHORTEN).contains(&slides.len())
        && board.len() > construct::CORE_CELLS
        && board.edges().count() > board.len()
}

/// On paths and rings, the constructed solution is a shortest one already.
fn positions_may_shorten(puzzle: &Puzzle, slides: &[Slide]) -> bool {
    slides.len() > 1 && position_beam::suits(puzzle) && !puzzle.solvability().is_paths_and_rings()
}

fn solve_with(
    puzzle: &Puzzle,
    start: &Position,
    effort: BeamEffort,
    budget: &Budget,
) -> Result<Vec<Slide>, Stop> {
    finish(Workspace::whole_board(puzzle, start, budget), puzzle, effort)
}

/// All the slides of the workspace of the whole `board`, once it is solved.
fn finish(mut board: Workspace, puzzle: &Puzzle, effort: BeamEffort) -> Result<Vec<Slide>, Stop> {
    construct::solve(&mut board, puzzle.solvability(), effort)?;
    assert!(board.tokens == puzzle.goal().tokens(), "the quick solver ends at the goal");
    board.take_solution()
}
