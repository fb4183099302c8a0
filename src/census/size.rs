//! How large a census would be, before anything is built.

use crate::outcome::{MethodLimit, Stop};
use crate::puzzle::Puzzle;
use crate::slide::solvability::multinomial;

/// On larger boards even the number of positions takes long to work out.
const MOST_CELLS: usize = 10_000;

/// The work that takes a few seconds, counted in positions visited.
const MOST_WORK: u64 = 1 << 28;

/// In about how many layers each placement of the blanks turns up.
const LAYERS_PER_PLACEMENT: u64 = 16;

/// The work of listing the slides of one placement, for each cell of the board.
const LISTING_WORK_PER_CELL: u64 = 4;

/// A position takes about this many times the work in runs.
const RUN_WORK: u64 = 3;

/// The number of positions that can reach the goal, or with wildcards of all arrangements, where a
/// census could ever hold them.
pub(crate) fn positions(puzzle: &Puzzle) -> Result<u64, Stop> {
    if puzzle.board().len() > MOST_CELLS {
        return Err(Stop::Method(MethodLimit::CensusCells { most: MOST_CELLS }));
    }
    let positions = match puzzle.has_wildcards() {
        true => multinomial(puzzle.goal().tally()),
        false => puzzle.solvability().count(),
    };
    u64::try_from(positions).or(Err(Stop::Method(MethodLimit::CensusPositions)))
}

/// The number of ways to arrange tokens with these `counts` of each kind, or `u64::MAX` if there
/// are more.
pub(crate) fn arrangements(counts: impl IntoIterator<Item = usize>) -> u64 {
    u64::try_from(multinomial(counts)).unwrap_or(u64::MAX)
}

/// Whether a census takes seconds at most. This depends on the puzzle alone.
pub(crate) fn is_feasible(puzzle: &Puzzle) -> bool {
    feasible_work(puzzle).is_some()
}

/// The work of a census, counted in positions visited, if it is feasible. A puzzle whose positions
/// must be listed never counts as feasible, since their number is not known beforehand.
///
/// With few blanks the time goes into the positions. With many it goes into listing the slides of
/// each placement of the blanks, which is done anew in every layer.
pub(crate) fn feasible_work(puzzle: &Puzzle) -> Option<u64> {
    let positions = (!puzzle.is_searched_as_blocks()).then(|| positions(puzzle))?.ok()?;
    let cells = puzzle.board().len();
    let blanks = puzzle.goal().blanks().count();
    let placements = arrangements([blanks, cells - blanks]);
    let listings = placements.saturating_mul(LAYERS_PER_PLACEMENT).min(positions);
    let listing_work = listings.saturating_mul(LISTING_WORK_PER_CELL * cells as u64);
    let weight = if puzzle.has_long_moves() { RUN_WORK } else { 1 };
    let work = positions.saturating_add(listing_work).saturating_mul(weight);
    (work <= MOST_WORK).then_some(work)
}
