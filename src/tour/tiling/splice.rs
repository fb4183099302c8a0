//! Works the tiles into the tour of the rest, and writes the result down as runs.

use rustc_hash::FxHashMap;

use crate::board::Point;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::tiling::patches::{PatchKind, Patches, SIDES};
use crate::tour::tiling::tile::{Joint, Tile, minus};
use crate::tour::tiling::tiled_path::{Segment, TiledPath};

/// The path `rest` with a detour through every tile, unless some are out of its reach.
pub(crate) fn splice(
    blocks: Patches,
    tile: &Tile,
    rest: &[Point],
    budget: &Budget,
) -> Result<Option<TiledPath>, Stop> {
    let tiles = blocks.all(PatchKind::Tile).count();
    Splicer { blocks, tile, tiles, runs: Vec::with_capacity(2 * tiles + 2) }.follow(rest, budget)
}

struct Splicer<'a> {
    /// A tile stops being one here as soon as the tour enters it.
    blocks: Patches<'a>,
    tile: &'a Tile,
    /// The tiles not yet entered.
    tiles: usize,
    runs: Vec<Segment>,
}

/// What is left of the way round one tile: from one place in the laps to another.
struct Lap {
    block: usize,
    forwards: bool,
    from: usize,
    to: usize,
}

impl Splicer<'_> {
    /// Follows `rest`, and turns aside into every stretch of tiles that it passes.
    fn follow(mut self, rest: &[Point], budget: &Budget) -> Result<Option<TiledPath>, Stop> {
        let (places, origin) = (self.tile.places(), Point::default());
        let points: Vec<Point> = self.tile.laps().chain(rest.iter().copied()).collect();
        let mut from = (points.len() - rest.len()) as u32;
        for (step, to) in rest.windows(2).zip(from + 1..) {
            budget.check_at(to as usize)?;
            if self.tiles == 0 {
                break;
            }
            if let Some((block, edge, forwards)) = self.way_in(step[0], step[1], &places) {
                self.runs.push(Segment { origin, stretch: std::mem::replace(&mut from, to)..to });
                self.tour_tiles(block, edge, forwards, budget)?;
            }
        }
        self.runs.push(Segment { origin, stretch: from..points.len() as u32 });
        Ok((self.tiles == 0).then_some(TiledPath { points, runs: self.runs }))
    }

    /// A lap of some tile that leads from `a` to `b`: its block, the edge left out, and its way.
    fn way_in(
        &self,
        a: Point,
        b: Point,
        places: &FxHashMap<Point, usize>,
    ) -> Option<(usize, usize, bool)> {
        self.blocks.lattice.offsets().iter().find_map(|&offset| {
            let entry = minus(a, offset);
            self.blocks.lattice.cell_at(entry)?;
            let block = Some(self.blocks.containing(entry))
                .filter(|&block| self.blocks.kinds[block] == PatchKind::Tile)?;
            let origin = self.blocks.origin(block);
            let (edge, leads_on) =
                self.tile.exits(places[&minus(entry, origin)], minus(b, origin)).next()?;
            Some((block, edge, !leads_on))
        })
    }

    /// Goes round one tile, and depth first round every tile that its joints lead to.
    fn tour_tiles(
        &mut self,
        block: usize,
        edge: usize,
        forwards: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut laps = vec![self.enter(block, edge, forwards)];
        while let Some(lap) = laps.pop() {
            budget.check_at(self.runs.len())?;
            let turn = self.next_turn(&lap);
            let to = turn.map_or(lap.to, |(at, ..)| at);
            self.runs.push(Segment {
                origin: self.blocks.origin(lap.block),
                stretch: lap.from as u32..to as u32,
            });
            if let Some((_, block, joint)) = turn {
                let next = self.enter(block, joint.theirs, lap.forwards != joint.parallel);
                laps.extend([Lap { from: to, ..lap }, next]);
            }
        }
        Ok(())
    }

    fn enter(&mut self, block: usize, edge: usize, forwards: bool) -> Lap {
        self.blocks.kinds[block] = PatchKind::Empty;
        self.tiles -= 1;
        let from = self.tile.lap(edge, forwards);
        Lap { block, forwards, from, to: from + self.tile.tour.len() }
    }

    /// The first joint of `lap` that leads to a new tile: its place, that tile, and the joint.
    fn next_turn(&self, lap: &Lap) -> Option<(usize, usize, Joint)> {
        let turns = SIDES.into_iter().zip(self.tile.joints).filter_map(|(side, joint)| {
            let (block, joint) = (self.blocks.beside(lap.block, side)?, joint?);
            let at = self.tile.lap(joint.ours, lap.forwards);
            let at = if at <= lap.from { at + self.tile.tour.len() } else { at };
            (self.blocks.kinds[block] == PatchKind::Tile && at < lap.to)
                .then_some((at, block, joint))
        });
        turns.min_by_key(|&(at, ..)| at)
    }
}
