//! The short cut for large lattices: one small closed tour, repeated.
//!
//! The lattice is cut into equal [patches]. Those that have every cell and every move are *tiles*,
//! and one closed tour fits them all. The others are the *rest*: the rim, and the surroundings of
//! holes and of the tour's two ends. The general method tours one [tile], and then the rest.
//!
//! Together those tours are a cover by cycles. A swap of two edges that merges one pair of tiles
//! merges every pair that lies the same way, so the cycles are [spliced](splice) into one with no
//! further search. Nothing here proves anything: where it fails, the general method gets the whole
//! board.

mod patches;
mod splice;
mod tile;

use patches::{PatchKind, Patches};
use tile::Tile;

use super::general;
use crate::board::{Board, Cell, Grid, Lattice, Point};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::path::tiled::TiledPath;
use crate::tour::request::Ends;
use crate::tour::search::strides::StrideGraph;

/// Smaller boards are quick enough without tiles, and get a less regular tour.
const FEWEST_CELLS: usize = 50_000;
/// The sides of tile to try, in quarters of the smallest.
const SIDES_IN_QUARTERS: [i32; 4] = [4, 5, 6, 7];
/// The most bytes that a patch takes: its kind, and its share of the finished path.
const BYTES_PER_PATCH: u64 = 96;
/// The rounds of the general method that the rest may take.
const ROUNDS_FOR_REST: u32 = 4;

/// A tour with the given `ends`, if tiles make one.
pub(in crate::tour) fn find(
    board: &Board,
    ends: &Ends,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Option<TiledPath>, Stop> {
    // Tiles lie in one plane, and have the same moves at every cell.
    let suits = |lattice: &&Lattice| {
        board.len() >= FEWEST_CELLS && !lattice.has_layers() && lattice.grid() != Grid::Triangle
    };
    let Some(lattice) = board.lattice().filter(suits) else {
        return Ok(None);
    };
    let cells = board.len() as u64;
    let mut random = Random::new(seed.unwrap_or(0));
    for side in tile_sides(lattice, cells) {
        // Checking the finished tour takes a bit for each cell.
        budget.fit(cells / 8 + BYTES_PER_PATCH * cells / (side * side) as u64)?;
        let patches = Patches::new(board, lattice, side, budget)?;
        let Some(tile) = Tile::find(board, &patches, &mut random, budget)? else { continue };
        // A closed tour can start anywhere, so it needs no corridor from the rim to the start.
        if ends.end.is_none() {
            let closed = tour_with(board, patches.clone(), &tile, &Ends::ANY_CLOSED, budget)?;
            if let Some(mut path) = closed {
                if let Some(start) = ends.start {
                    path.rotate_to(lattice.point(start));
                }
                return Ok(Some(path));
            } else if ends.closed {
                continue;
            }
        }
        if let Some(path) = tour_with(board, patches, &tile, ends, budget)? {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// The sides of tile to try, in cells. Each is even.
fn tile_sides(lattice: &Lattice, cells: u64) -> [i32; 4] {
    // Large tiles are fewer, but leave a wider rim: the two costs meet near the sixth root.
    let sixth_root = (1..).find(|side: &u64| side.pow(6) >= cells).unwrap_or(0) as i32;
    // An (a, b) leaper needs a side of about 2 (a + b) to have a closed tour.
    let room_to_leap = lattice.leaps().iter().map(|[a, b]| 2 * (a + b) as i32).min().unwrap_or(0);
    let smallest = room_to_leap.max(sixth_root - 2);
    SIDES_IN_QUARTERS.map(|quarters| {
        let side = smallest * quarters / 4;
        side + side % 2
    })
}

/// Tours the rest, and splices the tiles in.
fn tour_with(
    board: &Board,
    mut patches: Patches,
    tile: &Tile,
    ends: &Ends,
    budget: &Budget,
) -> Result<Option<TiledPath>, Stop> {
    for &cell in ends.start.iter().chain(ends.end.iter().flatten()) {
        patches.leave_to_rest(cell);
    }
    patches.connect_rest();
    let rest_len = board.len() - patches.of_kind(PatchKind::Tile).count() * tile.len();
    if rest_len > board.len() / 4 * 3 {
        // So few tiles would save too little.
        return Ok(None);
    }
    budget.fit((size_of::<Cell>() * rest_len) as u64)?;
    let mut cells: Vec<Cell> =
        patches.of_kind(PatchKind::Rest).flat_map(|patch| patches.cells(patch)).collect();
    cells.sort_unstable();
    let graph = StrideGraph::induced(board, cells, budget)?;
    let Some(rest) = general::find_within(ROUNDS_FOR_REST, &graph, ends, None, budget)? else {
        return Ok(None);
    };
    drop(graph);
    let rest: Vec<Point> = rest.into_iter().map(|cell| patches.lattice.point(cell)).collect();
    splice::splice(patches, tile, &rest, budget)
}
