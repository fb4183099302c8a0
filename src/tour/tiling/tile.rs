//! One block's closed tour, and the swaps that merge it with its copies.

use rustc_hash::FxHashMap;

use crate::board::{Board, Point};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::strides::StrideGraph;
use crate::tour::tiling::patches::{PatchKind, Patches, SIDES};
use crate::tour::tiling::tiled_path::MoveLookup;
use crate::tour::{Ends, general};

/// The tours of a block to try for joints, and the rounds of search that each may take.
const TOURS: usize = 8;
const ROUNDS: u32 = 2;

/// A closed tour of one block, and how it merges with its copies.
///
/// Edge `e` of the tour joins point `e` to the next.
pub(crate) struct Tile {
    /// The points, counted from the block's origin.
    pub tour: Vec<Point>,
    leaps: MoveLookup,
    /// For each of [`SIDES`], unless the board is one block across that way.
    pub joints: [Option<Joint>; 4],
}

/// An edge of a tile and an edge of the tile beside it, whose ends are one move apart.
#[derive(Clone, Copy)]
pub(crate) struct Joint {
    pub ours: usize,
    pub theirs: usize,
    /// The two edges run the same way, so the merged tour runs through the tiles in opposite ways.
    pub parallel: bool,
}

impl Tile {
    pub fn find(
        board: &Board,
        blocks: &Patches,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let Some(block) = blocks.all(PatchKind::Tile).next().filter(|_| blocks.kinds.len() >= 8)
        else {
            return Ok(None);
        };
        let graph = StrideGraph::part(board, blocks.cells(block).collect(), budget)?;
        let origin = blocks.origin(block);
        for _ in 0..TOURS {
            let Some(cells) = general::briefly(
                &graph,
                &Ends::ANY_CLOSED,
                Some(random.next_u64()),
                ROUNDS,
                budget,
            )?
            else {
                break;
            };
            let tour =
                cells.into_iter().map(|cell| minus(blocks.lattice.point(cell), origin)).collect();
            let mut tile =
                Self { tour, leaps: MoveLookup::new(blocks.lattice.offsets()), joints: [None; 4] };
            if (0..2).all(|side| tile.join(blocks, side)) {
                return Ok(Some(tile));
            }
        }
        Ok(None)
    }

    /// Finds the joints for `side` and its opposite, on edges that no other joint uses.
    fn join(&mut self, blocks: &Patches, side: usize) -> bool {
        if blocks.beside(0, SIDES[side]).is_none() {
            return true;
        }
        let shift = Point::new(SIDES[side].0 * blocks.size.x, SIDES[side].1 * blocks.size.y);
        let is_free = |edge: usize| self.joints.iter().flatten().all(|joint| joint.ours != edge);
        let places = self.places();
        let joint = (0..self.tour.len()).filter(|&ours| is_free(ours)).find_map(|ours| {
            let ends = [ours, ours + 1].map(|at| minus(self.point(at), shift));
            let mut matches = blocks.lattice.offsets().iter().flat_map(|&offset| {
                places
                    .get(&minus(ends[0], offset))
                    .into_iter()
                    .flat_map(|&entry| self.exits(entry, ends[1]))
            });
            let (theirs, parallel) =
                matches.find(|&(theirs, _)| theirs != ours && is_free(theirs))?;
            Some(Joint { ours, theirs, parallel })
        });
        self.joints[side] = joint;
        self.joints[side + 2] =
            joint.map(|joint| Joint { ours: joint.theirs, theirs: joint.ours, ..joint });
        joint.is_some()
    }

    /// The edges at place `entry` whose other end is one move from `target`, each with whether it
    /// leads forwards from there.
    pub fn exits(&self, entry: usize, target: Point) -> impl Iterator<Item = (usize, bool)> {
        let before = (entry + self.tour.len() - 1) % self.tour.len();
        let edges = [(entry, true, entry + 1), (before, false, before)].into_iter();
        edges
            .filter(move |edge| self.leaps.lead(self.point(edge.2), target))
            .map(|edge| (edge.0, edge.1))
    }

    fn point(&self, place: usize) -> Point {
        self.tour[place % self.tour.len()]
    }

    pub fn places(&self) -> FxHashMap<Point, usize> {
        self.tour.iter().copied().zip(0..).collect()
    }

    /// The tour twice forwards and twice backwards, so that every lap is one stretch of it.
    pub fn laps(&self) -> impl Iterator<Item = Point> {
        let twice = self.tour.iter().chain(&self.tour).copied();
        twice.clone().chain(twice.rev())
    }

    /// Where in [`Self::laps`] the lap begins that leaves out `edge`.
    pub fn lap(&self, edge: usize, forwards: bool) -> usize {
        let len = self.tour.len();
        if forwards { edge + 1 } else { 3 * len - 1 - edge }
    }
}

pub(crate) fn minus(a: Point, b: Point) -> Point {
    Point::new(a.x - b.x, a.y - b.y)
}
