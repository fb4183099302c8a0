//! A tour of a lattice that repeats one pattern, stored in far less than a byte a cell.

use std::ops::Range;

use crate::board::{Board, Cell, Lattice, Point};
use crate::host::Budget;
use crate::outcome::Stop;

/// A path made of runs, each a stretch of `points` moved to some origin.
#[derive(Clone, Debug)]
pub(crate) struct TiledPath {
    pub points: Vec<Point>,
    pub runs: Vec<Segment>,
}

#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub origin: Point,
    pub stretch: Range<u32>,
}

impl TiledPath {
    #[inline]
    fn points_of(&self, run: &Segment) -> impl DoubleEndedIterator<Item = Point> {
        let origin = run.origin;
        let points = &self.points[run.stretch.start as usize..run.stretch.end as usize];
        points.iter().map(move |point| Point::new(origin.x + point.x, origin.y + point.y))
    }

    pub fn cells<'a>(&'a self, board: &'a Board) -> impl DoubleEndedIterator<Item = Cell> + 'a {
        let lattice = lattice(board);
        self.runs.iter().flat_map(|run| self.points_of(run)).map(|point| cell(lattice, point))
    }

    /// Gives `visit` each cell in turn, and whether the step to it is plainly one of the moves.
    pub fn replay(
        &self,
        board: &Board,
        budget: &Budget,
        mut visit: impl FnMut(Cell, bool),
    ) -> Result<(), Stop> {
        let (lattice, mut last) = (lattice(board), Point::default());
        let leaps =
            MoveLookup::new(if board.walls().next().is_some() { &[] } else { lattice.offsets() });
        for run in &self.runs {
            budget.check()?;
            for point in self.points_of(run) {
                visit(cell(lattice, point), leaps.lead(std::mem::replace(&mut last, point), point));
            }
        }
        Ok(())
    }

    pub fn reverse(&mut self) {
        let len = self.points.len() as u32;
        self.points.reverse();
        self.runs.reverse();
        for run in &mut self.runs {
            run.stretch = len - run.stretch.end..len - run.stretch.start;
        }
    }

    /// Makes a closed path begin at `start`.
    pub fn rotate(&mut self, start: Point) {
        let place = |(at, run)| Some((at, self.points_of(run).position(|point| point == start)?));
        let (at, skipped) =
            self.runs.iter().enumerate().find_map(place).expect("a tour has every cell");
        self.runs.rotate_left(at);
        let mut before = self.runs[0].clone();
        before.stretch.end = before.stretch.start + skipped as u32;
        self.runs[0].stretch.start = before.stretch.end;
        self.runs.push(before);
    }
}

fn lattice(board: &Board) -> &Lattice {
    board.lattice().expect("only a lattice is tiled")
}

#[inline]
fn cell(lattice: &Lattice, point: Point) -> Cell {
    lattice.cell_at(point).expect("a tour keeps to the board")
}

/// A lattice's offsets as a table.
pub(crate) struct MoveLookup {
    reach: i32,
    table: Vec<bool>,
}

impl MoveLookup {
    pub fn new(offsets: &[Point]) -> Self {
        let reach = reach(offsets);
        let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x, y)));
        Self { reach, table: square.map(|offset| offsets.contains(&offset)).collect() }
    }

    /// Whether one of the offsets leads `from` one point `to` the other.
    #[inline]
    pub fn lead(&self, from: Point, to: Point) -> bool {
        let side = 2 * self.reach as u32 + 1;
        let (x, y) = ((to.x - from.x + self.reach) as u32, (to.y - from.y + self.reach) as u32);
        x < side && y < side && self.table[(y * side + x) as usize]
    }
}

/// The farthest that any of `offsets` goes along an axis.
fn reach(offsets: &[Point]) -> i32 {
    offsets.iter().map(|offset| offset.x.abs().max(offset.y.abs())).max().unwrap_or(0)
}
