//! How large a census would be, before anything is built.

use crate::outcome::Stop;
use crate::puzzle::Puzzle;

/// On larger boards even the number of positions takes long to work out.
const MOST_CELLS: usize = 10_000;

/// The number of positions that can reach the goal, where a census could ever hold them.
pub(super) fn positions(puzzle: &Puzzle) -> Result<u64, Stop> {
    if puzzle.board().len() > MOST_CELLS {
        return Err(Stop::Method("a census takes boards of up to 10,000 cells"));
    }
    u64::try_from(puzzle.solvability().count()).map_err(|_| {
        Stop::Method("at two bits a position this needs over 4 EB, which no machine has")
    })
}

/// The number of ways to line up so many of each kind, or `u64::MAX` if there are more.
pub(super) fn multinomial(counts: impl IntoIterator<Item = usize>) -> u64 {
    let mut repeats = counts.into_iter().flat_map(|count| 1..=count as u128).zip(1u128..);
    let ways = repeats.try_fold(1, |ways: u64, (repeat, placed)| {
        u64::try_from(u128::from(ways) * placed / repeat).ok()
    });
    ways.unwrap_or(u64::MAX)
}

/// Whether a census takes seconds at most. This depends on the puzzle alone.
///
/// With many blanks, the time goes into listing the slides of each of their placements, layer
/// after layer. A listing costs about as much as four positions for each cell.
pub(crate) fn is_feasible(puzzle: &Puzzle) -> bool {
    let Ok(positions) = positions(puzzle) else { return false };
    let (cells, blanks) = (puzzle.board().len(), puzzle.goal().blanks().count());
    let listings = multinomial([blanks, cells - blanks]).saturating_mul(16).min(positions);
    positions.saturating_add(listings.saturating_mul(4 * cells as u64)) <= 1 << 28
}
