//! A tour of a lattice that repeats one pattern, stored in far less than a byte a cell.

use std::ops::Range;

use super::move_lookup::MoveLookup;
use super::plane::plus;
use crate::board::{Board, Cell, Lattice, Point};
use crate::host::Budget;
use crate::outcome::Stop;

/// A path made of segments, which share their `points`.
#[derive(Clone, Debug)]
pub(in crate::tour) struct TiledPath {
    pub points: Vec<Point>,
    pub segments: Vec<Segment>,
}

/// A slice of the shared points, counted from `origin`.
#[derive(Clone, Debug)]
pub(in crate::tour) struct Segment {
    pub origin: Point,
    pub points: Range<u32>,
}

impl TiledPath {
    #[inline]
    fn points_of(&self, segment: &Segment) -> impl DoubleEndedIterator<Item = Point> {
        let origin = segment.origin;
        let points = &self.points[segment.points.start as usize..segment.points.end as usize];
        points.iter().map(move |&point| plus(origin, point))
    }

    pub(crate) fn cells<'a>(
        &'a self,
        board: &'a Board,
    ) -> impl DoubleEndedIterator<Item = Cell> + 'a {
        let lattice = lattice_of(board);
        let points = self.segments.iter().flat_map(|segment| self.points_of(segment));
        points.map(|point| cell_at(lattice, point))
    }

    /// Gives `visit` each cell in turn, and whether the step to it is surely a move. One that is
    /// not may still be: it may follow a link or wrap round, or the board may have walls.
    pub(crate) fn replay(
        &self,
        board: &Board,
        budget: &Budget,
        mut visit: impl FnMut(Cell, bool),
    ) -> Result<(), Stop> {
        let lattice = lattice_of(board);
        let has_walls = board.walls().next().is_some();
        let sure_moves = MoveLookup::new(if has_walls { &[] } else { lattice.offsets() });
        let mut last = Point::default();
        for segment in &self.segments {
            budget.check()?;
            for point in self.points_of(segment) {
                visit(cell_at(lattice, point), sure_moves.leads(last, point));
                last = point;
            }
        }
        Ok(())
    }

    pub(crate) fn reverse(&mut self) {
        let len = self.points.len() as u32;
        self.points.reverse();
        self.segments.reverse();
        for Segment { points, .. } in &mut self.segments {
            *points = len - points.end..len - points.start;
        }
    }

    /// Makes a closed path begin at `start`.
    pub(crate) fn rotate_to(&mut self, start: Point) {
        let place = self.segments.iter().enumerate().find_map(|(index, segment)| {
            Some((index, self.points_of(segment).position(|point| point == start)?))
        });
        let (index, offset) = place.expect("a tour has every cell");
        self.segments.rotate_left(index);
        // The segment that holds `start` is cut there, and its beginning goes last.
        let Segment { origin, points } = self.segments[0].clone();
        let cut = points.start + offset as u32;
        self.segments[0].points.start = cut;
        self.segments.push(Segment { origin, points: points.start..cut });
    }
}

fn lattice_of(board: &Board) -> &Lattice {
    board.lattice().expect("only a lattice is tiled")
}

#[inline]
fn cell_at(lattice: &Lattice, point: Point) -> Cell {
    lattice.cell_at(point).expect("a tour keeps to the board")
}
