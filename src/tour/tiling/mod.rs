//! The short cut for large lattices: one small closed tour, repeated.
//!
//! The general method tours one *tile*, and then the *rest*: the rim, the holes and the tour's two
//! ends. Together those are a cover by cycles. A swap of two edges that merges one pair of tiles
//! merges every pair that lies the same way, so the cycles become one with no further search.
//! Nothing here proves anything; where it fails, the general method gets the whole board.

pub(super) mod patches;
pub(super) mod splice;
pub(super) mod tile;
pub(super) mod tiled_path;

use crate::board::{Board, Cell, Point};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::strides::StrideGraph;
use crate::tour::tiling::patches::{PatchKind, Patches};
use crate::tour::tiling::splice::splice;
use crate::tour::tiling::tile::Tile;
use crate::tour::tiling::tiled_path::TiledPath;
use crate::tour::{Ends, general};

/// Smaller boards are quick enough without tiles, and get a less regular tour.
const FEWEST_CELLS: usize = 50_000;
/// The sizes of tile to try, in quarters of the smallest.
const SIZES: [i32; 4] = [4, 5, 6, 7];
/// The rounds of search that the rest may take.
const ROUNDS: u32 = 4;

/// A tour with the given `ends`, if tiles make one.
pub(crate) fn find(
    board: &Board,
    ends: &Ends,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Option<TiledPath>, Stop> {
    let Some(lattice) = board.lattice().filter(|_| board.len() >= FEWEST_CELLS) else {
        return Ok(None);
    };
    // Large tiles are fewer, but leave a wider rim: the two costs meet near the sixth root.
    let balanced = (1..).find(|side: &usize| side.pow(6) >= board.len()).unwrap_or(0) as i32 - 2;
    let roomy = lattice.leaps().iter().map(|[a, b]| 2 * (a + b) as i32).min().unwrap_or(0);
    let mut random = Random::new(seed.unwrap_or(0));
    for side in SIZES.map(|size| (balanced.max(roomy) * size / 4 + 1) / 2 * 2) {
        budget.fit(board.len() as u64 / 8 + 96 * board.len() as u64 / (side * side) as u64)?;
        let blocks = Patches::new(board, lattice, side, budget)?;
        let Some(tile) = Tile::find(board, &blocks, &mut random, budget)? else { continue };
        // A closed tour starts anywhere, and spares the corridor to the start.
        if ends.end.is_none() {
            if let Some(mut mosaic) = lay(board, blocks.clone(), &tile, &Ends::ANY_CLOSED, budget)?
            {
                ends.start.into_iter().for_each(|start| mosaic.rotate(lattice.point(start)));
                return Ok(Some(mosaic));
            } else if ends.closed {
                continue;
            }
        }
        if let Some(mosaic) = lay(board, blocks, &tile, ends, budget)? {
            return Ok(Some(mosaic));
        }
    }
    Ok(None)
}

/// Tours the rest, and works the tiles in.
fn lay(
    board: &Board,
    mut blocks: Patches,
    tile: &Tile,
    ends: &Ends,
    budget: &Budget,
) -> Result<Option<TiledPath>, Stop> {
    for &cell in ends.start.iter().chain(ends.end.iter().flatten()) {
        blocks.spare(cell);
    }
    blocks.connect();
    let left = board.len() - blocks.all(PatchKind::Tile).count() * tile.tour.len();
    if left > board.len() / 4 * 3 {
        return Ok(None);
    }
    budget.fit(4 * left as u64)?;
    let mut cells: Vec<Cell> =
        blocks.all(PatchKind::Rest).flat_map(|block| blocks.cells(block)).collect();
    cells.sort_unstable();
    let Some(rest) =
        general::briefly(&StrideGraph::part(board, cells, budget)?, ends, None, ROUNDS, budget)?
    else {
        return Ok(None);
    };
    let rest: Vec<Point> = rest.into_iter().map(|cell| blocks.lattice.point(cell)).collect();
    splice(blocks, tile, &rest, budget)
}
