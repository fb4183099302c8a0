//! One patch's closed tour, and the swaps of edges that merge it with its copies.
//!
//! A path that comes by can leave out one of its own edges and make a *lap* of the tile instead:
//! it goes all the way round the tile's tour, but for one edge of that.
//!
//! ```text
//! ─── a ╌╌╌ b ───    the path, without its edge from a to b
//!     │     │
//!   ┌─c ╌╌╌ d─┐      the tile, without its edge from c to d
//!   └─────────┘
//! ```

use rustc_hash::FxHashMap;

use super::patches::{DIRECTIONS, PatchKind, Patches};
use crate::board::{Board, Cell, Point};
use crate::graph::Graph;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::find::general;
use crate::tour::path::move_lookup::MoveLookup;
use crate::tour::path::plane::minus;
use crate::tour::request::Ends;
use crate::tour::search::strides::StrideGraph;

/// A board with fewer patches than this is not worth tiling.
const FEWEST_PATCHES: usize = 8;
/// How many tours of a patch are tried for joints.
const TOURS_TO_TRY: usize = 8;
/// The rounds of the general method that each of them may take.
const ROUNDS_PER_TOUR: u32 = 2;

/// A closed tour of one patch, and how it merges with its copies.
///
/// A point's *place* is its index in the tour, and edge `e` joins place `e` to the next.
pub(super) struct Tile {
    /// The points, counted from the patch's origin.
    tour: Vec<Point>,
    places: FxHashMap<Point, usize>,
    moves: MoveLookup,
    /// For each of [`DIRECTIONS`], unless the board is only one patch across that way.
    pub joints: [Option<Joint>; 4],
}

/// An edge of a tile and an edge of the tile beside it, whose ends are one move apart in pairs.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    pub ours: usize,
    pub theirs: usize,
    /// Whether the merged tour goes forwards through one tile and backwards through the other.
    pub reverses: bool,
}

/// A way round a tile, from one end of the omitted edge to the other.
#[derive(Clone, Copy)]
pub(super) struct Lap {
    pub omitted_edge: usize,
    pub is_forwards: bool,
}

impl Tile {
    /// A tour of the first tile that has a joint in every direction, if a few tries find one.
    pub(super) fn find(
        board: &Board,
        patches: &Patches,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let first_tile = patches.of_kind(PatchKind::Tile).next();
        let Some(patch) = first_tile.filter(|_| patches.len() >= FEWEST_PATCHES) else {
            return Ok(None);
        };
        let graph = StrideGraph::induced(board, patches.cells(patch).collect(), budget)?;
        let within_patch = |cell: Cell| minus(patches.lattice.point(cell), patches.origin(patch));
        for _ in 0..TOURS_TO_TRY {
            let seed = Some(random.next_u64());
            let found =
                general::find_within(ROUNDS_PER_TOUR, &graph, &Ends::ANY_CLOSED, seed, budget)?;
            let Some(cells) = found else { break };
            let tour: Vec<Point> = cells.into_iter().map(within_patch).collect();
            let places = tour.iter().copied().zip(0..).collect();
            let moves = MoveLookup::new(patches.lattice.offsets());
            let mut tile = Self { tour, places, moves, joints: [None; 4] };
            if (0..2).all(|direction| tile.add_joints(patches, direction)) {
                return Ok(Some(tile));
            }
        }
        Ok(None)
    }

    /// The number of cells.
    pub(super) fn len(&self) -> usize {
        self.tour.len()
    }

    /// Finds the joints for one of the first two [`DIRECTIONS`] and for its opposite, on edges that
    /// no other joint uses. Tells whether the tile now has all that it needs along that axis.
    fn add_joints(&mut self, patches: &Patches, direction: usize) -> bool {
        let step = DIRECTIONS[direction];
        if patches.beside(0, step).is_none() {
            return true;
        }
        let their_origin = Point::new(step.x * patches.size.x, step.y * patches.size.y);
        let is_free = |edge: usize| self.joints.iter().flatten().all(|joint| joint.ours != edge);
        let joint = (0..self.len()).filter(|&ours| is_free(ours)).find_map(|ours| {
            let [from, to] = [ours, ours + 1].map(|place| minus(self.point(place), their_origin));
            // Moves are symmetric, so subtracting each gives every point that is one move away.
            let entries = patches.lattice.offsets().iter().map(|&offset| minus(from, offset));
            let mut laps = entries.flat_map(|entry| self.laps_from(entry, to));
            let lap = laps.find(|lap| lap.omitted_edge != ours && is_free(lap.omitted_edge))?;
            Some(Joint { ours, theirs: lap.omitted_edge, reverses: !lap.is_forwards })
        });
        let Some(joint) = joint else { return false };
        self.joints[direction] = Some(joint);
        self.joints[direction + 2] =
            Some(Joint { ours: joint.theirs, theirs: joint.ours, ..joint });
        true
    }

    /// The laps that begin at `entry` and end one move from `target`. Both points are counted from
    /// the tile's origin. There are none if `entry` is outside the tile.
    pub(super) fn laps_from(&self, entry: Point, target: Point) -> impl Iterator<Item = Lap> {
        self.places.get(&entry).into_iter().flat_map(move |&place| {
            let before = (place + self.len() - 1) % self.len();
            let backwards = (Lap { omitted_edge: place, is_forwards: false }, place + 1);
            let forwards = (Lap { omitted_edge: before, is_forwards: true }, before);
            let ends_well =
                move |&(_, last): &(Lap, usize)| self.moves.leads(self.point(last), target);
            [backwards, forwards].into_iter().filter(ends_well).map(|(lap, _)| lap)
        })
    }

    fn point(&self, place: usize) -> Point {
        self.tour[place % self.len()]
    }

    /// The tour twice forwards and then twice backwards, so that every lap is one slice of it.
    pub(super) fn unrolled(&self) -> impl Iterator<Item = Point> {
        let twice = self.tour.iter().chain(&self.tour).copied();
        twice.clone().chain(twice.rev())
    }

    /// Where `lap` begins in [`Self::unrolled`].
    pub(super) fn start_of(&self, lap: Lap) -> usize {
        if lap.is_forwards { lap.omitted_edge + 1 } else { 3 * self.len() - 1 - lap.omitted_edge }
    }
}
