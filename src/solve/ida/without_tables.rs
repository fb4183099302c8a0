//! One pass of IDA* without tables: for easy positions, and for boards too large to have any.

use super::pass::{Pass, Poll};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::solve::home_distances::Homes;
use crate::{Cell, Position, Puzzle, Slide};

/// A report is made after this many nodes.
const STRIDE: u64 = 4096;

/// A slide on the path, as the search chose it.
#[derive(Clone, Copy)]
struct Choice {
    mover: usize,
    neighbour: usize,
    slide: Slide,
    /// The distance sum before it.
    sum: usize,
}

/// Whether `slide` by `mover` is pointless after `last`: it undoes it, or the two are independent
/// and were tried in the other order. The first shortest solution does neither.
fn redundant(last: &Choice, mover: usize, slide: Slide) -> bool {
    let touches = |cell| cell == last.slide.from || cell == last.slide.to;
    slide == last.slide.reversed()
        || mover < last.mover && !touches(slide.from) && !touches(slide.to)
}

/// Looks for a solution of `bound` slides, given that there is none shorter.
pub fn pass(
    puzzle: &Puzzle,
    homes: &Homes,
    start: &Position,
    bound: usize,
    budget: &Budget,
    poll: Poll,
) -> Result<Pass, Stop> {
    let (adjacency, mut position) = (puzzle.board().adjacency(), start.clone());
    // Slides are found from the blanks or from the tokens, whichever are fewer: the movers.
    let by_blanks = 2 * position.blanks().count() <= adjacency.len();
    let moves = |position: &Position, cell: Cell| position[cell].is_blank() == by_blanks;
    let mut movers: Vec<Cell> = puzzle.board().cells().filter(|&cell| moves(start, cell)).collect();

    let mut path: Vec<Choice> = Vec::new();
    let (mut sum, mut mover, mut neighbour, mut nodes) = (homes.sum(start, budget)?, 0, 0, 0);
    let pass = loop {
        if path.len() == bound {
            break Pass::Solved(path.iter().map(|choice| choice.slide).collect());
        }
        let Some(&here) = movers.get(mover) else {
            let Some(last) = path.pop() else { break Pass::Refuted };
            position.apply(last.slide);
            movers[last.mover] = if by_blanks { last.slide.to } else { last.slide.from };
            (sum, mover, neighbour) = (last.sum, last.mover, last.neighbour);
            continue;
        };
        let Some(&there) = adjacency[here].get(neighbour) else {
            (mover, neighbour) = (mover + 1, 0);
            continue;
        };
        neighbour += 1;
        let slide = Slide { from: here, to: there };
        let slide = if by_blanks { slide.reversed() } else { slide };
        if moves(&position, there) || path.last().is_some_and(|last| redundant(last, mover, slide))
        {
            continue;
        }
        nodes += 1;
        if nodes == STRIDE && poll(std::mem::take(&mut nodes)).is_break() {
            break Pass::Interrupted;
        }
        let after = homes.after(sum, position[slide.from], slide, budget)?;
        if path.len() + after < bound {
            path.push(Choice { mover, neighbour, slide, sum });
            position.apply(slide);
            movers[mover] = there;
            (sum, mover, neighbour) = (after, 0, 0);
        }
    };
    let _ = poll(nodes);
    Ok(pass)
}
