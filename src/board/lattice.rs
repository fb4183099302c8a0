//! A region of a grid with moves on it: a graph that stores no edges.

use std::ops::Deref;

use super::Cell;
use super::geometry::{Direction, Leap, Point};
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
    pub(crate) const NAMES: [(&str, Self); 3] = [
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
    leaps: Vec<Leap>,
    wrap: Wrap,
    /// After how many units each axis repeats, or 0 if it does not.
    period: Point,
    offsets: Vec<Point>,
}

impl Deref for Lattice {
    type Target = Region;

    fn deref(&self) -> &Region {
        &self.region
    }
}

impl Lattice {
    pub(crate) fn new(region: Region, mut leaps: Vec<Leap>, wrap: Wrap) -> Result<Self> {
        caps::LEAPS.admit(leaps.len() as u64)?;
        leaps.iter().flatten().try_for_each(|&steps| caps::LEAP.admit(steps.into()))?;
        leaps.iter_mut().for_each(|leap| leap.sort_unstable());
        leaps.sort_unstable();
        leaps.dedup();
        let period = period(&region, wrap)?;
        // Offsets that differ by a period are one move, so each is cut to its shortest form.
        let shortest = |offset: i32, period: i32| match period {
            0 => offset,
            _ => (offset + period / 2).rem_euclid(period) - period / 2,
        };
        let mut offsets: Vec<Point> = (leaps.iter().flat_map(|&leap| region.grid().offsets(leap)))
            .map(|offset| Point::new(shortest(offset.x, period.x), shortest(offset.y, period.y)))
            .filter(|&offset| offset != Point::default())
            .collect();
        offsets.sort_unstable();
        offsets.dedup();
        caps::EDGES.admit(region.len() as u64 * offsets.len() as u64 / 2)?;
        Ok(Self { region, leaps, wrap, period, offsets })
    }

    /// The same cells with other moves.
    pub(super) fn with_leaps(&self, leaps: Vec<Leap>) -> Result<Self> {
        Self::new(self.region.clone(), leaps, self.wrap)
    }

    /// The leaps in ascending order, each with its shorter leg first.
    pub(crate) fn leaps(&self) -> &[Leap] {
        &self.leaps
    }

    /// What the moves are called, if they have a name.
    pub(crate) fn moves_name(&self) -> Option<&'static str> {
        let named = self.grid().tessellation().named_moves();
        named.iter().find(|(_, leaps)| *leaps == self.leaps).map(|(name, _)| *name)
    }

    pub(crate) fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The moves, in reading order of where they lead. No two lead to the same cell.
    pub(crate) fn offsets(&self) -> &[Point] {
        &self.offsets
    }

    /// The cell at `offset` from `point`, round the back if the lattice wraps.
    #[inline]
    pub(crate) fn step(&self, point: Point, offset: Point) -> Option<Cell> {
        let around = |at: i32, period: i32| if period == 0 { at } else { at.rem_euclid(period) };
        self.cell_at(Point::new(
            around(point.x + offset.x, self.period.x),
            around(point.y + offset.y, self.period.y),
        ))
    }

    /// The cell beyond the side of `cell` that faces `direction`, round the back if need be.
    pub(crate) fn towards(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.step(self.point(cell), self.grid().side(direction)?.offset)
    }

    /// The points that share a side with `point`, whether they are cells or not.
    pub(super) fn beside(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        self.grid().tessellation().sides().iter().map(move |side| point + side.offset)
    }

    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let point = self.point(cell);
        self.offsets.iter().filter_map(
            #[inline(always)]
            move |&offset| self.step(point, offset),
        )
    }
}

/// After how many units each axis repeats, or 0 if it does not.
fn period(region: &Region, wrap: Wrap) -> Result<Point> {
    let (extent, size) = (region.extent(), region.grid().cell_size());
    let axis = |wraps: bool, extent: i32, unit: i32, lines: &str| {
        let period = if wraps { (extent + unit - 1) / unit * unit } else { 0 };
        if size.x != size.y && period % 2 == 1 {
            let cause =
                format!("the stagger of {extent} {lines} does not meet itself when wrapped");
            return Err(Error::new(cause).fix(format!("use an even number of {lines}")));
        }
        Ok(period)
    };
    Ok(Point::new(
        axis(wrap.horizontal, extent.x, size.x, "columns")?,
        axis(wrap.vertical, extent.y, size.y, "rows")?,
    ))
}
