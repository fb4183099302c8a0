//! A region of a grid with moves on it: a graph that stores no edges.

use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::Cell;
use super::geometry::{Direction, Grid, LAYER_SIDES, Leap, Point, Side};
use super::moves::Moves;
use super::region::Region;
use crate::caps;
use crate::error::{Error, Result};

/// Which opposite sides of a board are joined. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap {
    /// A move off the left enters on the right.
    pub horizontal: bool,
    /// A move off the top enters at the bottom.
    pub vertical: bool,
}

impl Wrap {
    /// Each way to wrap, with what puzzle files call it.
    pub const NAMES: &[(&str, Self)] = &[
        ("horizontal", Self { horizontal: true, vertical: false }),
        ("vertical", Self { horizontal: false, vertical: true }),
        ("both", Self { horizontal: true, vertical: true }),
    ];

    /// Whether either pair is joined.
    pub fn any(self) -> bool {
        self.horizontal || self.vertical
    }
}

/// A [`Region`], which it dereferences to, and the offsets that lead from a cell to its neighbours.
#[derive(Clone, Debug)]
pub(crate) struct Lattice {
    region: Region,
    moves: Moves,
    wrap: Wrap,
    /// The length after which each axis wraps round, in grid units, or 0 if it does not wrap.
    period: Point,
    /// The moves from an upright cell, and those from an inverted triangle.
    offsets: [Vec<Point>; 2],
}

impl Deref for Lattice {
    type Target = Region;

    fn deref(&self) -> &Region {
        &self.region
    }
}

impl Lattice {
    pub(crate) fn new(region: Region, moves: Moves, wrap: Wrap) -> Result<Self> {
        let period = period(&region, wrap)?;
        // Offsets that differ by a period are one move, so each is cut to its shortest form.
        let shortest = |offset: i32, period: i32| match period {
            0 => offset,
            _ => (offset + period / 2).rem_euclid(period) - period / 2,
        };
        let mut offsets = moves.offsets(region.grid(), region.has_layers());
        for Point { x, y, .. } in &mut offsets {
            (*x, *y) = (shortest(*x, period.x), shortest(*y, period.y));
        }
        offsets.retain(|&offset| offset != Point::default());
        offsets.sort_unstable();
        offsets.dedup();
        caps::EDGES.admit(region.len() as u64 * offsets.len() as u64 / 2)?;
        let inverted = offsets.iter().copied().map(Point::inverted).collect();
        Ok(Self { region, moves, wrap, period, offsets: [offsets, inverted] })
    }

    /// The same cells with other moves.
    pub(super) fn with_moves(&self, moves: Moves) -> Result<Self> {
        Self::new(self.region.clone(), moves, self.wrap)
    }

    pub(super) fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The leaps in ascending order, each with its shorter leg first.
    pub(crate) fn leaps(&self) -> &[Leap] {
        self.moves.leaps()
    }

    /// What the moves are called, if they have a name.
    pub(crate) fn moves_name(&self) -> Option<&'static str> {
        self.moves.name(self.grid(), self.has_layers())
    }

    pub(crate) fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The length after which each axis wraps round, in grid units, or 0 if it does not wrap.
    pub(super) fn period(&self) -> Point {
        self.period
    }

    /// The moves of a cell that is not inverted, in reading order of where they lead. No two lead
    /// to the same cell.
    pub(crate) fn offsets(&self) -> &[Point] {
        &self.offsets[0]
    }

    /// The moves of the cell at `point`.
    #[inline]
    pub(crate) fn offsets_at(&self, point: Point) -> &[Point] {
        &self.offsets[usize::from(self.is_inverted(point))]
    }

    /// The cell at `offset` from `point`. It is on the far side if the lattice wraps.
    #[inline]
    pub(crate) fn step(&self, point: Point, offset: Point) -> Option<Cell> {
        let around = |at: i32, period: i32| if period == 0 { at } else { at.rem_euclid(period) };
        let Point { x, y, z } = point + offset;
        self.cell_at(Point { x: around(x, self.period.x), y: around(y, self.period.y), z })
    }

    /// The sides that a cell may have, within its layer and then towards the others.
    pub(super) fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        let across = if self.has_layers() { &LAYER_SIDES[..] } else { &[] };
        self.grid().tessellation().sides().iter().chain(across).copied()
    }

    pub(super) fn side(&self, direction: Direction) -> Option<Side> {
        self.sides().find(|side| side.direction == direction)
    }

    /// The cell that lies next in `direction` from `cell`. It is on the far side if the lattice
    /// wraps.
    pub(crate) fn towards(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.step(self.point(cell), self.side(direction)?.offset)
    }

    /// The points of its layer that share a side with `point`, whether they are cells or not.
    pub(super) fn beside(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let tip = if self.is_inverted(point) { Direction::South } else { Direction::North };
        let tip = (self.grid() == Grid::Triangle).then_some(tip);
        let sides = self.grid().tessellation().sides().iter();
        sides.filter(move |side| Some(side.direction) != tip).map(move |side| point + side.offset)
    }

    /// The holes: the points that have no cell, and that cells enclose on every side.
    pub(super) fn holes(&self) -> Vec<Point> {
        let Point { x: width, y: height, .. } = self.extent();
        let is_in_bounds = |at: &Point| (0..width).contains(&at.x) && (0..height).contains(&at.y);
        let gaps_beside =
            |point: Point| self.beside(point).filter(|&at| self.cell_at(at).is_none());
        let (mut holes, mut seen) = (Vec::new(), FxHashSet::default());
        for cell in (0..self.len()).map(Cell::new) {
            for start in gaps_beside(self.point(cell)).filter(is_in_bounds) {
                // Flood fills the gap that holds `start`, unless an earlier fill has visited it.
                let mut gap = Vec::from_iter(seen.insert(start).then_some(start));
                let (mut done, mut is_enclosed) = (0, true);
                while let Some(&point) = gap.get(done) {
                    is_enclosed &= gaps_beside(point).all(|next| is_in_bounds(&next));
                    gap.extend(
                        gaps_beside(point).filter(|&next| is_in_bounds(&next) && seen.insert(next)),
                    );
                    done += 1;
                }
                holes.extend(gap.into_iter().filter(|_| is_enclosed));
            }
        }
        holes
    }

    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let point = self.point(cell);
        self.offsets_at(point).iter().filter_map(
            #[inline(always)]
            move |&offset| self.step(point, offset),
        )
    }
}

/// The length after which each axis wraps round, in grid units, or 0 if it does not wrap.
fn period(region: &Region, wrap: Wrap) -> Result<Point> {
    let (extent, size) = (region.extent(), region.grid().cell_size());
    let axis = |wraps: bool, extent: i32, unit: i32, lines: &str| {
        let period = if wraps { (extent + unit - 1) / unit * unit } else { 0 };
        if region.grid() != Grid::Square && period % 2 == 1 {
            let cause = format!(
                "{extent} staggered {lines} cannot wrap, since the last would not fit against the first"
            );
            return Err(Error::new(cause).fix(format!("use an even number of {lines}")));
        }
        Ok(period)
    };
    Ok(Point::new(
        axis(wrap.horizontal, extent.x, size.x, "columns")?,
        axis(wrap.vertical, extent.y, size.y, "rows")?,
    ))
}
