//! Proposes the finished picture of a scrambled one, from how the edges of its pieces match.
//!
//! `seams` finds the pieces in a rough crop, `matching` scores each two as neighbours, and `arrangement` searches for
//! the order with the best total. The gap shows no part of the picture, so it fits anywhere. Each of the
//! plainest pieces is tried as the gap.
//!
//! The constants of this folder were chosen on 138 pictures cut 4x4, with and without grout. `docs/stuck.md` has the
//! results on other photos.

mod arrangement;
mod matching;
mod photo;
mod seams;
#[cfg(test)]
mod tests;

use matching::Table;
pub(crate) use photo::{Area, Photo};
use seams::Seams;

/// How many pieces are tried as the gap.
const GAP_TRIES: usize = 3;
/// The evidence against a piece being the gap, for each factor of e in its roughness.
const ROUGH_GAP: f32 = 2.0;
/// The evidence for any piece beside the gap.
const BESIDE_GAP: f32 = 1.0;
/// The evidence against the gap being on any cell but the last, where most puzzles have it.
const GAP_NOT_LAST: f32 = 2.5;

/// Pieces are known by their places in the scrambled picture, in reading order.
pub(crate) struct Proposal {
    /// Where each lies in the photo.
    pub(crate) pieces: Vec<Area>,
    /// The one that is the gap.
    pub(crate) gap: usize,
    /// The one on each cell of the finished picture.
    pub(crate) order: Vec<usize>,
}

/// The likeliest picture of a board with `size` columns and rows, at least two of each, that lies about at
/// `crop`. An order that `can_be_reached` with its gap comes before any that cannot.
pub(crate) fn propose(
    photo: &Photo,
    crop: Area,
    size: [usize; 2],
    can_be_reached: impl Fn(usize, &[usize]) -> bool,
) -> Proposal {
    let seams = [0, 1].map(|axis| Seams::find(photo, crop, axis, size[axis]));
    let piece = |index: usize| [seams[0].piece(index % size[0]), seams[1].piece(index / size[0])];
    let pieces = Vec::from_iter((0..size[0] * size[1]).map(piece));
    let dissimilarities =
        matching::dissimilarities(photo, &pieces, seams.map(|own| own.width + 1.0));
    let roughness = Vec::from_iter(pieces.iter().map(|&piece| photo.roughness(middle_of(piece))));
    let mut plainest = Vec::from_iter(0..pieces.len());
    plainest.sort_by(|&a, &b| roughness[a].total_cmp(&roughness[b]));

    let (evidence, mut candidates) = (matching::evidence(&dissimilarities), Vec::new());
    let last = pieces.len() - 1;
    for &gap in plainest.iter().take(GAP_TRIES) {
        let doubt = ROUGH_GAP * (roughness[gap] + 0.5).ln();
        let cost = |piece, cell| if piece == gap && cell != last { GAP_NOT_LAST } else { 0.0 };
        let found = arrangement::best(&with_gap(&evidence, gap), size[0], cost);
        candidates.extend(found.into_iter().map(|own| (own.score - doubt, gap, own.order)));
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    let chosen = candidates.iter().position(|(_, gap, order)| can_be_reached(*gap, order));
    let (_, gap, order) = candidates.swap_remove(chosen.unwrap_or(0));
    Proposal { pieces, gap, order }
}

/// A piece without its rim, on which the gap may have its neighbours' shadows.
fn middle_of(piece: Area) -> Area {
    piece.map(|[start, end]| [start + 0.1 * (end - start), end - 0.1 * (end - start)])
}

/// The same evidence, but that every piece fits the `gap` alike.
fn with_gap(evidence: &Table, gap: usize) -> Table {
    evidence.clone().map(|mut table| {
        table[gap].fill(BESIDE_GAP);
        table.iter_mut().for_each(|row| row[gap] = BESIDE_GAP);
        table
    })
}
