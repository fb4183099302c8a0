//! A solution to any solvable position, from the graph alone and without a proof that it is short.
//!
//! The board is taken apart as [`Solvability`](crate::slide::Solvability) sees it, into pieces
//! whose tokens mix freely. Each piece is finished from the outside in, in an order (`ears`) that
//! never leaves the rest unsolvable. That alone is complete. A beam search (`flow`) goes ahead of
//! it and makes the solution short.

mod bound;
mod carousel;
mod ears;
mod exact;
mod flow;
mod graph;
mod homes;
mod line;
mod one_blank;
mod peel;
mod route;
mod several_blanks;
mod stages;
mod three_cycles;
mod tidy;
mod train;
mod yard;

pub(crate) use self::bound::lower_bound;
pub(super) use self::ears::{Ear, Plan};
use self::graph::Graph;
pub(super) use self::stages::in_stages;
use self::yard::{Label, Step, Yard};
use crate::board::Cell;
use crate::limits::{Stop, Watch};
use crate::puzzle::Puzzle;
use crate::slide::solvability::Layout;
use crate::slide::{Position, Slide};

/// How hard to search, as a multiple of the usual.
#[derive(Clone, Copy, Debug)]
struct Effort(usize);

/// Solves a position that is known to be solvable.
pub(crate) fn solve(puzzle: &Puzzle, start: &Position, watch: &Watch) -> Result<Vec<Slide>, Stop> {
    solve_with(puzzle, start, Effort(1), watch)
}

/// The shortest of `best` and the solutions found with ever more effort. It returns when a limit
/// strikes or more effort has stopped paying.
pub(crate) fn improve(
    puzzle: &Puzzle,
    start: &Position,
    mut best: Vec<Slide>,
    watch: &Watch,
) -> Vec<Slide> {
    if let Ok(slides) = solve_with(puzzle, start, Effort(4), watch) {
        best = std::cmp::min_by_key(best, slides, Vec::len);
    }
    best
}

fn solve_with(
    puzzle: &Puzzle,
    start: &Position,
    effort: Effort,
    watch: &Watch,
) -> Result<Vec<Slide>, Stop> {
    let mut yard = whole_board(puzzle, start, watch);
    for (cells, layout) in puzzle.solvability().layouts() {
        let cells: Vec<usize> = cells.iter().map(|cell| cell.index()).collect();
        match layout {
            Layout::Path => yard.within(&cells, |path| line::solve(path, false)),
            Layout::Ring => yard.within(&cells, |ring| line::solve(ring, true)),
            Layout::Blocks(blocks) => one_blank::solve(&mut yard, blocks, effort),
            Layout::Rooms => several_blanks::solve(&mut yard, puzzle.solvability(), &cells, effort),
        }?;
    }
    assert!(yard.tokens == labels(puzzle.goal()), "the quick solver ends at the goal");
    slides(yard.steps, puzzle, watch)
}

fn whole_board<'a>(puzzle: &Puzzle, start: &Position, watch: &'a Watch) -> Yard<'a> {
    Yard::new(Graph::of(puzzle.board()), labels(start), labels(puzzle.goal()), watch)
}

fn labels(position: &Position) -> Vec<Label> {
    position.tokens().iter().map(|token| token.index() as Label).collect()
}

fn slides(mut steps: Vec<Step>, puzzle: &Puzzle, watch: &Watch) -> Result<Vec<Slide>, Stop> {
    tidy::tidy(&mut steps, puzzle.board().len(), watch)?;
    let cell = |cell: u32| Cell::new(cell as usize);
    Ok(steps.into_iter().map(|(from, to)| Slide { from: cell(from), to: cell(to) }).collect())
}
