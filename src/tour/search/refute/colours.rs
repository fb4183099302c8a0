//! What follows when every move changes colour, as a knight's does: a tour alternates.

use crate::board::{Board, Cell};
use crate::outcome::{Halt, because};
use crate::tour::request::Ends;
use crate::words::{counted, grouped};

/// The colours of a tour's first and last cells, if they are forced, on a bipartite board that has
/// `counts` cells of colours 0 and 1.
pub(super) fn end_colours(
    board: &Board,
    counts: [usize; 2],
    colour: impl Fn(Cell) -> usize,
    ends: &Ends,
) -> Result<Option<[usize; 2]>, Halt> {
    let commoner = usize::from(counts[1] > counts[0]);
    let (more, fewer) = (counts[commoner], counts[1 - commoner]);
    let excess = more - fewer;
    let tally =
        format!("{} of one colour and {} of the other", counted(more, "cell"), grouped(fewer));
    if excess > 1 || (excess == 1 && ends.closed) {
        let kind = if excess == 1 { "closed tour" } else { "tour" };
        return because(format!(
            "the colours do not balance: a {kind} alternates between them, \
             but the board has {tally}"
        ));
    }

    let [first, last] = match ends.start {
        _ if excess == 1 => [commoner, commoner],
        Some(start) => [colour(start), 1 - colour(start)],
        None => return Ok(None),
    };
    let wrong_start = ends.start.filter(|&start| colour(start) != first);
    let all_wrong = |cells: &&Vec<Cell>| cells.iter().all(|&cell| colour(cell) != last);
    let wrong_end = ends.end.as_ref().filter(all_wrong).map(|cells| cells[0]);
    let Some(wrong) = wrong_start.or(wrong_end) else { return Ok(Some([first, last])) };
    let argument = if excess == 1 {
        format!("the board has {tally}, so a tour starts and ends on the first")
    } else {
        "the number of cells is even, so a tour starts and ends on different colours".to_owned()
    };
    let name = board.written_name(wrong);
    because(format!("{name} is on the wrong colour: every move changes colour and {argument}"))
}
