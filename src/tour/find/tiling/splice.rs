//! Works the tiles into the tour of the rest.
//!
//! Wherever that tour passes a tile that is not yet entered, it turns aside for a lap of it. A lap
//! in its turn turns aside at each joint that leads to a new tile. So one detour takes in a whole
//! connected region of tiles, depth first.

use std::ops::Range;

use super::patches::{DIRECTIONS, PatchKind, Patches};
use super::tile::{Lap, Tile};
use crate::board::Point;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::path::plane::minus;
use crate::tour::path::tiled::{Segment, TiledPath};

/// The path `rest` with a detour through every tile, unless some are out of its reach.
pub(super) fn splice(
    patches: Patches,
    tile: &Tile,
    rest: &[Point],
    budget: &Budget,
) -> Result<Option<TiledPath>, Stop> {
    let tiles_left = patches.of_kind(PatchKind::Tile).count();
    // Each tile adds a segment of its own, and cuts another in two.
    let segments = Vec::with_capacity(2 * tiles_left + 2);
    let mut splicer = Splicer { patches, tile, tiles_left, segments };

    let points: Vec<Point> = tile.unrolled().chain(rest.iter().copied()).collect();
    let mut unwritten = points.len() - rest.len();
    for next in unwritten + 1..points.len() {
        budget.check_at(next)?;
        if splicer.tiles_left == 0 {
            break;
        }
        if let Some((patch, lap)) = splicer.detour_between(points[next - 1], points[next]) {
            splicer.write(Point::default(), unwritten..next);
            unwritten = next;
            splicer.tour_region(patch, lap, budget)?;
        }
    }
    splicer.write(Point::default(), unwritten..points.len());
    Ok((splicer.tiles_left == 0).then_some(TiledPath { points, segments: splicer.segments }))
}

struct Splicer<'a> {
    /// A tile becomes an empty patch here as soon as the tour enters it.
    patches: Patches<'a>,
    tile: &'a Tile,
    /// How many tiles are not yet entered.
    tiles_left: usize,
    segments: Vec<Segment>,
}

/// What is left of the lap of one tile.
struct UnfinishedLap {
    patch: usize,
    is_forwards: bool,
    /// Indexes into [`Tile::unrolled`].
    points: Range<usize>,
}

/// Where a lap turns aside into another tile.
struct Turnoff {
    /// The index of the point at which the lap resumes.
    resume_at: usize,
    patch: usize,
    lap: Lap,
}

impl Splicer<'_> {
    /// A tile that is not yet entered, and a lap of it that leads `from` one point `to` the other.
    fn detour_between(&self, from: Point, to: Point) -> Option<(usize, Lap)> {
        let lattice = self.patches.lattice;
        lattice.offsets().iter().find_map(|&offset| {
            let entry = minus(from, offset);
            lattice.cell_at(entry)?;
            let patch = self.patches.containing(entry);
            if !self.is_new_tile(patch) {
                return None;
            }
            let origin = self.patches.origin(patch);
            let lap = self.tile.laps_from(minus(entry, origin), minus(to, origin)).next()?;
            Some((patch, lap))
        })
    }

    /// Makes a `lap` of the tile at `patch`, and of every new tile that its joints lead to.
    fn tour_region(&mut self, patch: usize, lap: Lap, budget: &Budget) -> Result<(), Stop> {
        let mut stack = vec![self.enter(patch, lap)];
        while let Some(mut lap) = stack.pop() {
            budget.check_at(self.segments.len())?;
            let origin = self.patches.origin(lap.patch);
            let Some(turnoff) = self.first_turnoff(&lap) else {
                self.write(origin, lap.points);
                continue;
            };
            self.write(origin, lap.points.start..turnoff.resume_at);
            lap.points.start = turnoff.resume_at;
            stack.push(lap);
            stack.push(self.enter(turnoff.patch, turnoff.lap));
        }
        Ok(())
    }

    fn enter(&mut self, patch: usize, lap: Lap) -> UnfinishedLap {
        self.patches.kinds[patch] = PatchKind::Empty;
        self.tiles_left -= 1;
        let start = self.tile.start_of(lap);
        UnfinishedLap {
            patch,
            is_forwards: lap.is_forwards,
            points: start..start + self.tile.len(),
        }
    }

    /// The first joint along `lap` that leads to a new tile.
    fn first_turnoff(&self, lap: &UnfinishedLap) -> Option<Turnoff> {
        let joints = DIRECTIONS.into_iter().zip(self.tile.joints);
        let turnoffs = joints.filter_map(|(direction, joint)| {
            let (patch, joint) = (self.patches.beside(lap.patch, direction)?, joint?);
            // The point after the joint's edge is where a lap without that edge would begin.
            let mut resume_at =
                self.tile.start_of(Lap { omitted_edge: joint.ours, is_forwards: lap.is_forwards });
            if resume_at <= lap.points.start {
                resume_at += self.tile.len();
            }
            let is_forwards = lap.is_forwards != joint.reverses;
            let theirs = Lap { omitted_edge: joint.theirs, is_forwards };
            (self.is_new_tile(patch) && resume_at < lap.points.end).then_some(Turnoff {
                resume_at,
                patch,
                lap: theirs,
            })
        });
        turnoffs.min_by_key(|turnoff| turnoff.resume_at)
    }

    fn is_new_tile(&self, patch: usize) -> bool {
        self.patches.kinds[patch] == PatchKind::Tile
    }

    fn write(&mut self, origin: Point, points: Range<usize>) {
        self.segments.push(Segment { origin, points: points.start as u32..points.end as u32 });
    }
}
