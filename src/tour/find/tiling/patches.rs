//! Cuts a lattice into equal rectangles, the *patches*, and decides which of them become tiles.

use crate::board::{Board, Cell, Grid, Lattice, Point};
use crate::graph::{BreadthFirst, Graph};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::path::plane::plus;

/// From a patch to those beside it: right, down, left and up, so that opposites are two apart.
pub(super) const DIRECTIONS: [Point; 4] =
    [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];
/// An axis with room for fewer patches than this is not cut at all.
const FEWEST_ACROSS: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PatchKind {
    /// It has no cells to tour.
    Empty,
    /// It has every cell and move, so one closed tour fits all of its kind.
    Tile,
    /// Its cells are left to the general method.
    Rest,
}

/// The patches are numbered in reading order. As a [`Graph`], each is adjacent to those beside it.
#[derive(Clone)]
pub(super) struct Patches<'a> {
    pub lattice: &'a Lattice,
    /// The extent of one patch.
    pub size: Point,
    columns: i32,
    rows: i32,
    /// By patch.
    pub kinds: Vec<PatchKind>,
}

impl<'a> Patches<'a> {
    /// Patches `side` cells square, or as wide as a narrow board. `side` is even, which keeps the
    /// stagger of a hex grid and the colours of a square one the same in every patch.
    pub(super) fn new(
        board: &Board,
        lattice: &'a Lattice,
        side: i32,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (extent, cell) = (lattice.extent(), lattice.grid().cell_size());
        let cut = |whole: i32, side: i32| if whole < FEWEST_ACROSS * side { whole } else { side };
        let size = Point::new(cut(extent.x, side * cell.x), cut(extent.y, side * cell.y));
        let columns = (extent.x + size.x - 1) / size.x;
        let rows = (extent.y + size.y - 1) / size.y;
        let mut patches = Self { lattice, size, columns, rows, kinds: Vec::new() };
        for patch in 0..columns as usize * rows as usize {
            budget.check_at(patch)?;
            patches.kinds.push(patches.classify(patch));
        }
        for cell in board.walls().chain(board.links()).flat_map(<[Cell; 2]>::from) {
            patches.leave_to_rest(cell);
        }
        patches.widen_rest();
        Ok(patches)
    }

    /// The kind of `patch`, as far as its cells tell.
    fn classify(&self, patch: usize) -> PatchKind {
        let origin = self.origin(patch);
        let is_inside = origin.x + self.size.x <= self.lattice.extent().x;
        let is_full = |y: i32| self.is_full_line(Point::new(origin.x, origin.y + y));
        if is_inside && (0..self.size.y).all(is_full) {
            PatchKind::Tile
        } else if self.cells(patch).next().is_some() {
            PatchKind::Rest
        } else {
            PatchKind::Empty
        }
    }

    /// Whether no cell is missing from the line of a patch that begins at `start`. That is so if it
    /// has its first and last cells, and they are as far apart in number as in place.
    fn is_full_line(&self, start: Point) -> bool {
        // On both hex grids, every second point of a line is a cell.
        let spacing = if self.lattice.grid() == Grid::Square { 1 } else { 2 };
        let cell_at = |x: i32| Some((x, self.lattice.cell_at(Point::new(start.x + x, start.y))?));
        let first = (0..spacing).find_map(cell_at);
        let last = (self.size.x - spacing..self.size.x).find_map(cell_at);
        let (Some((first_x, first)), Some((last_x, last))) = (first, last) else { return false };
        (last.index() - first.index()) as i32 * spacing == last_x - first_x
    }

    /// A ragged patch may have no tour of its own, so the eight around it join the rest too.
    fn widen_rest(&mut self) {
        for patch in self.of_kind(PatchKind::Rest).collect::<Vec<usize>>() {
            for direction in (-1..=1).flat_map(|x| (-1..=1).map(move |y| Point::new(x, y))) {
                if let Some(other) = self.beside(patch, direction) {
                    self.move_to_rest(other);
                }
            }
        }
    }

    /// Leaves the patch of `cell` to the general method.
    pub(super) fn leave_to_rest(&mut self, cell: Cell) {
        self.move_to_rest(self.containing(self.lattice.point(cell)));
    }

    fn move_to_rest(&mut self, patch: usize) {
        if self.kinds[patch] == PatchKind::Tile {
            self.kinds[patch] = PatchKind::Rest;
        }
    }

    /// Makes the rest connected, and of at least one patch: each of its parts gets a corridor of
    /// former tiles towards the first patch. A corridor that crosses an empty patch stays broken.
    pub(super) fn connect_rest(&mut self) {
        let first = self.of_kind(PatchKind::Rest).chain(self.of_kind(PatchKind::Tile)).next();
        let Some(root) = first else { return };
        self.move_to_rest(root);
        let mut is_connected = vec![false; self.len()];
        let mut search = BreadthFirst::new(self);
        for start in self.of_kind(PatchKind::Rest).collect::<Vec<usize>>() {
            let mut corridor = Vec::new();
            let mut patch = start;
            while !is_connected[patch] {
                self.move_to_rest(patch);
                corridor.push(patch);
                if patch == root {
                    break;
                }
                patch = self.next_towards(patch, root);
            }
            let is_rest = |patch: usize| self.kinds[patch] == PatchKind::Rest;
            corridor.retain(|&patch| is_rest(patch));
            let is_new = |patch: usize| is_rest(patch) && !is_connected[patch];
            for visit in search.flood(self, &corridor, is_new) {
                is_connected[visit.vertex] = true;
            }
        }
    }

    /// The patch beside `from` on the way `to` another: first along the row, then the column.
    fn next_towards(&self, from: usize, to: usize) -> usize {
        let (here, there) = (self.origin(from), self.origin(to));
        let direction = if here.x == there.x {
            Point::new(0, (there.y - here.y).signum())
        } else {
            Point::new((there.x - here.x).signum(), 0)
        };
        self.beside(from, direction).expect("the way between two patches is on the board")
    }

    pub(super) fn of_kind(&self, kind: PatchKind) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(move |&patch| self.kinds[patch] == kind)
    }

    /// The top left point of `patch`.
    pub(super) fn origin(&self, patch: usize) -> Point {
        let patch = patch as i32;
        Point::new(patch % self.columns * self.size.x, patch / self.columns * self.size.y)
    }

    pub(super) fn containing(&self, point: Point) -> usize {
        (point.y / self.size.y * self.columns + point.x / self.size.x) as usize
    }

    pub(super) fn beside(&self, patch: usize, direction: Point) -> Option<usize> {
        let column = patch as i32 % self.columns + direction.x;
        let row = patch as i32 / self.columns + direction.y;
        let is_inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        is_inside.then_some((row * self.columns + column) as usize)
    }

    /// The cells of a patch in reading order.
    pub(super) fn cells(&self, patch: usize) -> impl Iterator<Item = Cell> {
        let origin = self.origin(patch);
        let line = move |y: i32| (0..self.size.x).map(move |x| plus(origin, Point::new(x, y)));
        (0..self.size.y).flat_map(line).filter_map(|point| self.lattice.cell_at(point))
    }
}

impl Graph for Patches<'_> {
    type Vertex = usize;

    fn len(&self) -> usize {
        self.kinds.len()
    }

    fn neighbours(&self, patch: usize) -> impl Iterator<Item = usize> {
        DIRECTIONS.into_iter().filter_map(move |direction| self.beside(patch, direction))
    }
}
