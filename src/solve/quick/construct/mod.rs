//! The constructive methods, which between them solve every solvable position.
//!
//! Each connected part goes to the method for its kind: `path_or_ring`, `one_blank` or
//! `many_blanks`. The last two fill ear after ear, and hand the beams whatever those can do.

mod detours;
mod fill_ear_many_blanks;
mod fill_ear_one_blank;
mod large_core;
mod many_blanks;
mod one_blank;
mod parity;
mod path_or_ring;
mod router;
mod small_core;
mod spare_blanks;
mod stages;

pub(super) use self::one_blank::CORE_CELLS;
pub(in crate::solve) use self::stages::{StagedSolution, solve_in_stages};
use super::beam::BeamEffort;
use super::workspace::Workspace;
use crate::board::Cell;
use crate::outcome::Stop;
use crate::slide::Solvability;
use crate::slide::solvability::PartKind;

/// Solves the workspace of the whole board.
pub(super) fn solve(
    board: &mut Workspace,
    solvability: &Solvability,
    effort: BeamEffort,
) -> Result<(), Stop> {
    for (cells, kind) in solvability.movable_parts() {
        match kind {
            PartKind::Path => board.within(&indexes(cells), path_or_ring::solve_path),
            PartKind::Ring => board.within(&indexes(cells), path_or_ring::solve_ring),
            PartKind::Blocks(blocks) => one_blank::solve(board, blocks, effort),
            PartKind::Rooms => many_blanks::solve(board, solvability, &indexes(cells), effort),
        }?;
    }
    Ok(())
}

/// The numbers that cells have in the workspace of the whole board.
fn indexes(cells: &[Cell]) -> Vec<usize> {
    cells.iter().copied().map(Cell::index).collect()
}
