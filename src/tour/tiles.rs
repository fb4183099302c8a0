//! The short cut for large lattices: one small closed tour, repeated.
//!
//! The general method tours one *tile*, and then the *rest*: the rim, the holes and the tour's two
//! ends. Together those are a cover by cycles. A swap of two edges that merges one pair of tiles
//! merges every pair that lies the same way, so the cycles become one with no further search.
//! Nothing here proves anything; where it fails, the general method gets the whole board.

use rustc_hash::FxHashMap;

use super::blocks::{Blocks, Kind, SIDES};
use super::graph::Graph;
use super::mosaic::{Leaps, Mosaic, Run};
use super::search::Search;
use super::{Ends, Halt, Rule};
use crate::board::{Board, Cell, Point};
use crate::limits::{Stop, Watch};
use crate::random::Random;

/// Smaller boards are quick enough without tiles, and get a less regular tour.
const FEWEST_CELLS: usize = 50_000;
/// The sizes of tile to try, and the tours to try of each.
const SIZES: i32 = 4;
const TOURS: usize = 8;
/// The rounds of search that one tile and the rest may take.
const TILE_ROUNDS: u32 = 2;
const REST_ROUNDS: u32 = 4;

/// A tour with the given `ends`, if tiles make one.
pub(super) fn find(
    board: &Board,
    ends: &Ends,
    seed: Option<u64>,
    watch: &Watch,
) -> Result<Option<Mosaic>, Stop> {
    let Some(lattice) = board.lattice().filter(|_| board.len() >= FEWEST_CELLS) else {
        return Ok(None);
    };
    // Large tiles are fewer, but leave a wider rim: the two costs meet near the sixth root.
    let balanced = (1..).find(|side: &usize| side.pow(6) >= board.len()).unwrap_or(0) as i32 - 2;
    let roomy = lattice.leaps().iter().map(|[a, b]| 2 * (a + b) as i32).min().unwrap_or(0);
    let mut random = Random::new(seed.unwrap_or(0));
    for side in (0..SIZES).map(|size| (balanced.max(roomy) + 1) / 2 * 2 + 2 * size) {
        watch.fit(board.len() as u64 / 8 + 96 * board.len() as u64 / (side * side) as u64)?;
        let blocks = Blocks::new(board, lattice, side, watch)?;
        let Some(tile) = Tile::find(board, &blocks, &mut random, watch)? else { continue };
        // A closed tour starts anywhere, and spares the corridor to the start.
        if ends.end.is_none() {
            if let Some(mut mosaic) = lay(board, blocks.clone(), &tile, &Ends::ANY_CLOSED, watch)? {
                ends.start.into_iter().for_each(|start| mosaic.rotate(lattice.point(start)));
                return Ok(Some(mosaic));
            } else if ends.closed {
                continue;
            }
        }
        if let Some(mosaic) = lay(board, blocks, &tile, ends, watch)? {
            return Ok(Some(mosaic));
        }
    }
    Ok(None)
}

/// Tours the rest, and works the tiles in.
fn lay(
    board: &Board,
    mut blocks: Blocks,
    tile: &Tile,
    ends: &Ends,
    watch: &Watch,
) -> Result<Option<Mosaic>, Stop> {
    for &cell in ends.start.iter().chain(ends.end.iter().flatten()) {
        blocks.spare(cell);
    }
    blocks.connect();
    let tiles = blocks.all(Kind::Tile).count();
    if tiles * tile.tour.len() < board.len() / 8 {
        return Ok(None);
    }
    watch.fit(4 * (board.len() - tiles * tile.tour.len()) as u64)?;
    let mut cells: Vec<Cell> =
        blocks.all(Kind::Rest).flat_map(|block| blocks.cells(block)).collect();
    cells.sort_unstable();
    let Some(rest) = tour(&Graph::part(board, cells, watch)?, ends, None, REST_ROUNDS, watch)?
    else {
        return Ok(None);
    };
    let rest: Vec<Point> = rest.into_iter().map(|cell| blocks.lattice.point(cell)).collect();
    Splicer { blocks, tile, tiles, runs: Vec::with_capacity(2 * tiles + 2) }.splice(&rest, watch)
}

fn tour(
    graph: &Graph,
    ends: &Ends,
    seed: Option<u64>,
    rounds: u32,
    watch: &Watch,
) -> Result<Option<Vec<Cell>>, Stop> {
    match Search::new(graph, ends, Rule::default(), seed, watch)
        .and_then(|mut search| search.run(rounds))
    {
        Ok(found) => Ok(found),
        Err(Halt::Impossible(_)) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

/// A closed tour of one block, and how it merges with its copies.
///
/// Edge `e` of the tour joins point `e` to the next.
struct Tile {
    /// The points, counted from the block's origin.
    tour: Vec<Point>,
    leaps: Leaps,
    /// For each of [`SIDES`], unless the board is one block across that way.
    joints: [Option<Joint>; 4],
}

/// An edge of a tile and an edge of the tile beside it, whose ends are one move apart.
#[derive(Clone, Copy)]
struct Joint {
    ours: usize,
    theirs: usize,
    /// The two edges run the same way, so the merged tour runs through the tiles in opposite ways.
    parallel: bool,
}

impl Tile {
    fn find(
        board: &Board,
        blocks: &Blocks,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Option<Self>, Stop> {
        let Some(block) = blocks.all(Kind::Tile).next().filter(|_| blocks.kinds.len() >= 8) else {
            return Ok(None);
        };
        let graph = Graph::part(board, blocks.cells(block).collect(), watch)?;
        let origin = blocks.origin(block);
        for _ in 0..TOURS {
            let Some(cells) =
                tour(&graph, &Ends::ANY_CLOSED, Some(random.next_u64()), TILE_ROUNDS, watch)?
            else {
                break;
            };
            let tour =
                cells.into_iter().map(|cell| minus(blocks.lattice.point(cell), origin)).collect();
            let mut tile =
                Self { tour, leaps: Leaps::new(blocks.lattice.offsets()), joints: [None; 4] };
            if (0..2).all(|side| tile.join(blocks, side)) {
                return Ok(Some(tile));
            }
        }
        Ok(None)
    }

    /// Finds the joints for `side` and its opposite, on edges that no other joint uses.
    fn join(&mut self, blocks: &Blocks, side: usize) -> bool {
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
    fn exits(&self, entry: usize, target: Point) -> impl Iterator<Item = (usize, bool)> {
        let before = (entry + self.tour.len() - 1) % self.tour.len();
        let edges = [(entry, true, entry + 1), (before, false, before)].into_iter();
        edges
            .filter(move |edge| self.leaps.lead(self.point(edge.2), target))
            .map(|edge| (edge.0, edge.1))
    }

    fn point(&self, place: usize) -> Point {
        self.tour[place % self.tour.len()]
    }

    fn places(&self) -> FxHashMap<Point, usize> {
        self.tour.iter().copied().zip(0..).collect()
    }

    /// The tour twice forwards and twice backwards, so that every lap is one stretch of it.
    fn laps(&self) -> impl Iterator<Item = Point> {
        let twice = self.tour.iter().chain(&self.tour).copied();
        twice.clone().chain(twice.rev())
    }

    /// Where in [`Self::laps`] the lap begins that leaves out `edge`.
    fn lap(&self, edge: usize, forwards: bool) -> usize {
        let len = self.tour.len();
        if forwards { edge + 1 } else { 3 * len - 1 - edge }
    }
}

fn minus(a: Point, b: Point) -> Point {
    Point::new(a.x - b.x, a.y - b.y)
}

/// Writes the merged tour down as runs.
struct Splicer<'a> {
    /// A tile stops being one here as soon as the tour enters it.
    blocks: Blocks<'a>,
    tile: &'a Tile,
    /// The tiles not yet entered.
    tiles: usize,
    runs: Vec<Run>,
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
    fn splice(mut self, rest: &[Point], watch: &Watch) -> Result<Option<Mosaic>, Stop> {
        let (places, origin) = (self.tile.places(), Point::default());
        let points: Vec<Point> = self.tile.laps().chain(rest.iter().copied()).collect();
        let mut from = (points.len() - rest.len()) as u32;
        for (step, to) in rest.windows(2).zip(from + 1..) {
            super::pulse(watch, to as usize)?;
            if self.tiles == 0 {
                break;
            }
            if let Some((block, edge, forwards)) = self.way_in(step[0], step[1], &places) {
                self.runs.push(Run { origin, stretch: std::mem::replace(&mut from, to)..to });
                self.tour_tiles(block, edge, forwards, watch)?;
            }
        }
        self.runs.push(Run { origin, stretch: from..points.len() as u32 });
        Ok((self.tiles == 0).then_some(Mosaic { points, runs: self.runs }))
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
                .filter(|&block| self.blocks.kinds[block] == Kind::Tile)?;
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
        watch: &Watch,
    ) -> Result<(), Stop> {
        let mut laps = vec![self.enter(block, edge, forwards)];
        while let Some(lap) = laps.pop() {
            super::pulse(watch, self.runs.len())?;
            let turn = self.next_turn(&lap);
            let to = turn.map_or(lap.to, |(at, ..)| at);
            self.runs.push(Run {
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
        self.blocks.kinds[block] = Kind::Empty;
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
            (self.blocks.kinds[block] == Kind::Tile && at < lap.to).then_some((at, block, joint))
        });
        turns.min_by_key(|&(at, ..)| at)
    }
}
