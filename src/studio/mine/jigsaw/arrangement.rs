//! A beam search for the arrangements whose neighbours fit best. It fills the board in reading order.
//!
//! A beam that went by the score so far would fill up with the easiest pieces, wherever they belong. So, as in A*, an
//! arrangement is also credited with the best that each piece still to come could add.

use super::matching::Table;

/// The width of the beam, times the square of the number of pieces. The time is in proportion to it.
const WORK: usize = 3_000_000;

/// The pieces on the first cells of the board.
pub(super) struct Arrangement {
    /// The sum of the evidence for each two neighbours and of the credits for the pieces to come, less the costs.
    pub(super) score: f32,
    pub(super) order: Vec<usize>,
}

/// Whole arrangements on a board of so many `columns`, the best first. `cost` is the evidence against a piece
/// being on a cell.
pub(super) fn best(
    evidence: &Table,
    columns: usize,
    cost: impl Fn(usize, usize) -> f32,
) -> Vec<Arrangement> {
    let count = evidence[0].len();
    let best_fit = |axis: usize, piece: usize| {
        evidence[axis].iter().map(|row| row[piece]).fold(f32::MIN, f32::max)
    };
    let credits = Vec::from_iter((0..count).map(|piece| best_fit(0, piece) + best_fit(1, piece)));
    let width = (WORK / count.pow(2)).max(1);
    let mut beam = vec![Arrangement { score: credits.iter().sum(), order: Vec::new() }];
    for cell in 0..count {
        let mut choices = Vec::new();
        for (index, Arrangement { score, order }) in beam.iter().enumerate() {
            let left = (cell % columns > 0).then(|| &evidence[0][order[cell - 1]]);
            let above = (cell >= columns).then(|| &evidence[1][order[cell - columns]]);
            let mut is_free = vec![true; count];
            order.iter().for_each(|&piece| is_free[piece] = false);
            choices.extend((0..count).filter(|&piece| is_free[piece]).map(|piece| {
                let gain: f32 = left.iter().chain(&above).map(|row| row[piece]).sum();
                (score + gain - cost(piece, cell) - credits[piece], index, piece)
            }));
        }
        let best_first = |a: &(f32, usize, usize), b: &(f32, usize, usize)| b.0.total_cmp(&a.0);
        if choices.len() > width {
            choices.select_nth_unstable_by(width, best_first);
            choices.truncate(width);
        }
        choices.sort_by(best_first);
        let extended = |(score, index, piece): (f32, usize, usize)| Arrangement {
            score,
            order: [&beam[index].order[..], &[piece]].concat(),
        };
        beam = choices.into_iter().map(extended).collect();
    }
    beam
}
