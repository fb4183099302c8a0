//! Tours that must use some edges, as the plain tours of another board.
//!
//! Each fixed edge is subdivided by a new cell. A tour passes through that cell, and so along the
//! edge, unless it starts or ends there. To rule that out, an open tour runs from a new *head*,
//! which is joined to the cells where it may start, to a new *tail*, which is joined to those where
//! it may end. Leaving out the new cells gives each tour that uses the edges exactly once.

use super::{Tour, TourSet};
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::outcome::Outcome;
use crate::puzzle::TourRules;

/// The tours of another board that stand for those which keep `rules` and use the `fixed` edges.
/// `None` if the rules leave no tour that could miss one.
pub(super) fn reduce(
    board: &Board,
    rules: &TourRules,
    fixed: &[(Cell, Cell)],
) -> Result<Option<TourSet>> {
    if fixed.iter().any(|&(a, b)| a.max(b).index() >= board.len() || !board.is_edge(a, b)) {
        return Err(Error::new("a fixed edge is no move of the board").fix("use its own edges"));
    }
    let step = |cell| rules.fixed_step(board, cell);
    let is_implied = |&(a, b): &(Cell, Cell)| {
        let gap = step(a).zip(step(b)).map(|(a, b)| a.abs_diff(b));
        gap == Some(1) || (rules.closed && gap == Some(board.len() - 1))
    };
    let mut fixed: Vec<_> = fixed.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    fixed.retain(|edge| !is_implied(edge));
    fixed.sort_unstable();
    fixed.dedup();
    let given = rules.given.iter().flatten().filter(|&&step| step > 0).count();
    let (other, rules) = match given {
        _ if fixed.is_empty() => return Ok(None),
        0 => subdivide(board, rules, &fixed),
        // The one tour that is given misses an edge, so a board with no tours stands for the rest.
        _ if given == board.len() => {
            (board.derived(&[fixed[0].0], 2, Vec::new()), TourRules::default())
        }
        _ => {
            return Err(Error::new("fixed edges cannot be combined with some given steps")
                .fix("give a whole tour or no steps, or remove the fixed edges from the file"));
        }
    };
    TourSet::new(&other, &rules).map(Some)
}

/// The board with its new cells, which follow the old ones, and the rules for it. `fixed` is sorted.
fn subdivide(board: &Board, rules: &TourRules, fixed: &[(Cell, Cell)]) -> (Board, TourRules) {
    let mut edges: Vec<_> =
        board.edges().filter(|edge| fixed.binary_search(edge).is_err()).collect();
    // By cell: the old cell where it is drawn.
    let mut places: Vec<Cell> = board.cells().collect();
    let mut add_cell = |neighbours: Vec<Cell>| {
        let cell = Cell::new(places.len());
        places.push(neighbours[0]);
        edges.extend(neighbours.into_iter().map(|neighbour| (neighbour, cell)));
        cell
    };
    for &(a, b) in fixed {
        add_cell(vec![a, b]);
    }
    let mut rules = TourRules { given: None, ..rules.clone() };
    if !rules.closed {
        for end in [&mut rules.start, &mut rules.end] {
            *end = Some(add_cell(end.map_or_else(|| board.cells().collect(), |cell| vec![cell])));
        }
    }
    (board.derived(&places, places.len(), edges), rules)
}

/// The tour of `board` that a `tour` of the other board stands for.
pub(super) fn restore(board: &Board, tour: &Tour) -> Tour {
    let mut steps = vec![0; board.len()];
    let cells = tour.cells().filter(|cell| cell.index() < board.len());
    (1..).zip(cells).for_each(|(step, cell)| steps[cell.index()] = step);
    Tour::of_steps(board, &steps).expect("a new cell lies on an edge, or beyond an end")
}

/// `outcome` without a proof that speaks of the other board's cells.
pub(super) fn reworded<T>(outcome: Outcome<T>) -> Outcome<T> {
    match outcome {
        Outcome::Impossible(_) => Outcome::Impossible("no such tour uses every fixed edge".into()),
        other => other,
    }
}
