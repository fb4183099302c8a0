//! Cuts a lattice into equal blocks, and decides which of them become tiles.

use crate::board::{Board, Cell, Grid, Lattice, Point};
use crate::host::Budget;
use crate::outcome::Stop;

/// Right, down, left and up, so that opposites are two apart.
pub(crate) const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PatchKind {
    /// It has no cells.
    Empty,
    /// It has every cell and move, so one closed tour fits all of its kind.
    Tile,
    /// Its cells are left to the general method.
    Rest,
}

#[derive(Clone)]
pub(crate) struct Patches<'a> {
    pub lattice: &'a Lattice,
    /// The extent of one block.
    pub size: Point,
    columns: i32,
    rows: i32,
    pub kinds: Vec<PatchKind>,
}

impl<'a> Patches<'a> {
    /// Blocks `side` cells square, or as wide as a narrow board. `side` is even, which keeps the
    /// stagger of a hex grid and the colours of a square one the same in every block.
    pub fn new(
        board: &Board,
        lattice: &'a Lattice,
        side: i32,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (extent, unit) = (lattice.extent(), lattice.grid().cell_size());
        let fit = |extent: i32, side: i32| if extent < 4 * side { extent } else { side };
        let size = Point::new(fit(extent.x, side * unit.x), fit(extent.y, side * unit.y));
        let (columns, rows) = ((extent.x + size.x - 1) / size.x, (extent.y + size.y - 1) / size.y);
        let mut blocks = Self { lattice, size, columns, rows, kinds: Vec::new() };
        for block in 0..columns as usize * rows as usize {
            budget.check_at(block)?;
            blocks.kinds.push(blocks.kind(block));
        }
        for cell in board.walls().chain(board.links()).flat_map(<[Cell; 2]>::from) {
            blocks.spare(cell);
        }
        blocks.widen();
        Ok(blocks)
    }

    fn kind(&self, block: usize) -> PatchKind {
        let (origin, lattice) = (self.origin(block), self.lattice);
        let pitch = if lattice.grid() == Grid::Square { 1 } else { 2 };
        // A line is whole if its first and last cells are as far apart in number as in place.
        let is_whole = |y: i32| {
            let at = |x: i32| Some((x, lattice.cell_at(Point::new(origin.x + x, origin.y + y))?));
            let (first, last) =
                ((0..pitch).find_map(at), (self.size.x - pitch..self.size.x).find_map(at));
            first
                .zip(last)
                .is_some_and(|((x, a), (far, b))| (b.index() - a.index()) as i32 * pitch == far - x)
        };
        if origin.x + self.size.x <= lattice.extent().x && (0..self.size.y).all(is_whole) {
            PatchKind::Tile
        } else if self.cells(block).next().is_some() {
            PatchKind::Rest
        } else {
            PatchKind::Empty
        }
    }

    /// A ragged block may have no tour of its own, so it takes the tiles around it with it.
    fn widen(&mut self) {
        for block in self.all(PatchKind::Rest).collect::<Vec<usize>>() {
            for step in (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y))) {
                self.beside(block, step).into_iter().for_each(|near| self.untile(near));
            }
        }
    }

    /// Leaves the block of `cell` to the general method.
    pub fn spare(&mut self, cell: Cell) {
        self.untile(self.containing(self.lattice.point(cell)));
    }

    fn untile(&mut self, block: usize) {
        if self.kinds[block] == PatchKind::Tile {
            self.kinds[block] = PatchKind::Rest;
        }
    }

    /// Makes the rest one piece, of at least one block, by digging corridors to its first block.
    pub fn connect(&mut self) {
        let Some(root) = self.all(PatchKind::Rest).chain(self.all(PatchKind::Tile)).next() else {
            return;
        };
        self.untile(root);
        let mut reached = vec![false; self.kinds.len()];
        for first in self.all(PatchKind::Rest).collect::<Vec<usize>>() {
            let (mut block, mut stack) = (first, vec![first]);
            while !reached[block] && block != root {
                self.untile(block);
                stack.push(block);
                let (here, there) = (self.origin(block), self.origin(root));
                let step = if here.x == there.x {
                    (0, (there.y - here.y).signum())
                } else {
                    ((there.x - here.x).signum(), 0)
                };
                block =
                    self.beside(block, step).expect("the way between two blocks is on the board");
            }
            while let Some(block) = stack.pop() {
                if self.kinds[block] == PatchKind::Rest
                    && !std::mem::replace(&mut reached[block], true)
                {
                    stack.extend(SIDES.iter().filter_map(|&side| self.beside(block, side)));
                }
            }
        }
    }

    pub fn all(&self, kind: PatchKind) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(move |&block| self.kinds[block] == kind)
    }

    pub fn origin(&self, block: usize) -> Point {
        let block = block as i32;
        Point::new(block % self.columns * self.size.x, block / self.columns * self.size.y)
    }

    pub fn containing(&self, point: Point) -> usize {
        (point.y / self.size.y * self.columns + point.x / self.size.x) as usize
    }

    pub fn beside(&self, block: usize, (right, down): (i32, i32)) -> Option<usize> {
        let (column, row) =
            (block as i32 % self.columns + right, block as i32 / self.columns + down);
        let inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        inside.then_some((row * self.columns + column) as usize)
    }

    /// The cells of a block in reading order.
    pub fn cells(&self, block: usize) -> impl Iterator<Item = Cell> {
        let origin = self.origin(block);
        let line = move |y| (0..self.size.x).map(move |x| Point::new(origin.x + x, origin.y + y));
        (0..self.size.y).flat_map(line).filter_map(|point| self.lattice.cell_at(point))
    }
}
