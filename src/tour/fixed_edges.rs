//! Tours that must use some edges, as the plain tours of another board.
//!
//! Each fixed edge is subdivided by a new cell. A tour passes through that cell, and so along the
//! edge, unless it starts or ends there. To rule that out, an open tour runs from a new *head*,
//! which is joined to the cells where it may start, to a new *tail*, which is joined to those where
//! it may end. Leaving out the new cells gives each tour that uses the edges exactly once.

use super::path::Tour;
use super::problem::Problem;
use crate::board::{Board, Cell};
use crate::outcome::Halt;

/// The problem whose tours stand for those of `problem`, which has no given steps. It has no fixed
/// edges, and its board has the new cells after the old ones.
pub(super) fn subdivide(problem: &Problem) -> Result<Problem, Halt> {
    let (board, fixed) = (&problem.board, problem.unsettled_edges(&problem.pins()?)?);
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
    for &(a, b) in &fixed {
        add_cell(vec![a, b]);
    }
    let mut request = problem.request;
    if !request.closed {
        for end in [&mut request.start, &mut request.end] {
            *end = Some(add_cell(end.map_or_else(|| board.cells().collect(), |cell| vec![cell])));
        }
    }
    Ok(Problem::of_request(&board.derived(&places, places.len(), edges), request))
}

/// The tour of `board` that a `tour` of the other board stands for.
pub(super) fn restore(board: &Board, tour: &Tour) -> Tour {
    let mut steps = vec![0; board.len()];
    let cells = tour.cells().filter(|cell| cell.index() < board.len());
    (1..).zip(cells).for_each(|(step, cell)| steps[cell.index()] = step);
    Tour::of_steps(board, &steps).expect("a new cell lies on an edge, or beyond an end")
}

/// Replaces a proof about the other board, whose cells would mean nothing to the reader.
pub(super) fn reword(halt: Halt) -> Halt {
    match halt {
        Halt::Impossible(_) => Halt::Impossible("no such tour uses every fixed edge".into()),
        gave_up => gave_up,
    }
}
