//! A solution to any solvable position, from the graph alone and without a proof that it is short.
//!
//! The board is taken apart as [`Solvability`](crate::slide::Solvability) sees it, into pieces
//! whose tokens mix freely. Each piece is finished from the outside in, in an order (`ears`) that
//! never leaves the rest unsolvable. That alone is complete. Beam search (`shortcut`) goes ahead
//! of it and makes the solution short.

mod assign_homes;
mod beam;
mod construct;
mod ears;
mod graph;
mod round_trips;
mod workspace;

use std::cmp::min_by_key;

use self::construct::{many_blanks, one_blank, path_or_ring};
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::solvability::PartKind;
use crate::slide::{Position, Slide};
use crate::solve::quick::beam::Effort;
pub(crate) use crate::solve::quick::construct::stages::in_stages;
pub(crate) use crate::solve::quick::ears::{Ear, Plan};
use crate::solve::quick::graph::Graph;
use crate::solve::quick::workspace::{Label, Step, Yard};

/// A solution longer than this is far beyond what the beams have time to shorten.
const TOO_LONG: usize = 20_000_000;

/// The largest multiple of the usual effort that [`improve`] tries.
const MOST_EFFORT: usize = 256;

/// Solves a position that is known to be solvable. If a limit strikes while the first solution is
/// being shortened, that one is returned.
pub(crate) fn solve(
    puzzle: &Puzzle,
    start: &Position,
    budget: &Budget,
) -> Result<Vec<Slide>, Stop> {
    let plain = solve_with(puzzle, start, Effort::NONE, budget);
    if plain.as_ref().is_ok_and(|slides| !may_shorten(puzzle, slides)) {
        return plain;
    }
    let short = solve_with(puzzle, start, Effort::new(puzzle.board().len(), 1), budget);
    match (plain, short) {
        (Ok(plain), Ok(short)) => Ok(min_by_key(plain, short, Vec::len)),
        (plain, short) => plain.or(short),
    }
}

/// The shortest of `best` and the solutions found with ever more effort. It returns when the time
/// left is too short for more, or more has stopped paying.
pub(crate) fn improve(
    puzzle: &Puzzle,
    start: &Position,
    mut best: Vec<Slide>,
    budget: &Budget,
) -> Vec<Slide> {
    let (mut multiple, mut took, mut misses) = (1, budget.elapsed(), 0);
    while may_shorten(puzzle, &best) && multiple < MOST_EFFORT && misses < 2 {
        let room = budget.remaining().map_or(f64::MAX, |left| 0.7 * left.div_duration_f64(took));
        if room < 2.0 {
            break;
        }
        multiple *= room.min(4.0) as usize;
        budget.report(&format!("shortening {} slides", best.len()), 0, 0);
        let (began, effort) = (budget.elapsed(), Effort::new(puzzle.board().len(), multiple));
        let Ok(slides) = solve_with(puzzle, start, effort, budget) else { break };
        took = budget.elapsed() - began;
        misses += usize::from(slides.len() + best.len() / 200 >= best.len());
        best = min_by_key(best, slides, Vec::len);
    }
    best
}

/// Whether the beams have anything to work on: they need cycles, and more cells than a core.
fn may_shorten(puzzle: &Puzzle, slides: &[Slide]) -> bool {
    let board = puzzle.board();
    (2..TOO_LONG).contains(&slides.len()) && board.len() > 8 && board.edges().count() > board.len()
}

fn solve_with(
    puzzle: &Puzzle,
    start: &Position,
    effort: Effort,
    budget: &Budget,
) -> Result<Vec<Slide>, Stop> {
    let mut yard = whole_board(puzzle, start, budget);
    for (cells, kind) in puzzle.solvability().movable_parts() {
        let cells: Vec<usize> = cells.iter().map(|cell| cell.index()).collect();
        match kind {
            PartKind::Path => yard.within(&cells, |path| path_or_ring::solve(path, false)),
            PartKind::Ring => yard.within(&cells, |ring| path_or_ring::solve(ring, true)),
            PartKind::Blocks(blocks) => one_blank::solve(&mut yard, blocks, effort),
            PartKind::Rooms => many_blanks::solve(&mut yard, puzzle.solvability(), &cells, effort),
        }?;
    }
    assert!(yard.tokens == labels(puzzle.goal()), "the quick solver ends at the goal");
    slides(yard.steps, puzzle, budget)
}

fn whole_board<'a>(puzzle: &Puzzle, start: &Position, budget: &'a Budget) -> Yard<'a> {
    Yard::new(Graph::of(puzzle.board()), labels(start), labels(puzzle.goal()), budget)
}

fn labels(position: &Position) -> Vec<Label> {
    position.tokens().iter().map(|token| token.index() as Label).collect()
}

fn slides(mut steps: Vec<Step>, puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Slide>, Stop> {
    round_trips::tidy(&mut steps, puzzle.board().len(), budget)?;
    let cell = |cell: u32| Cell::new(cell as usize);
    Ok(steps.into_iter().map(|(from, to)| Slide { from: cell(from), to: cell(to) }).collect())
}
