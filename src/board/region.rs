//! Which points of a grid are cells, and what they are called.

use fixedbitset::FixedBitSet;

use super::Cell;
use super::geometry::{Grid, Point};
use super::rank_select::RankSelect;
use crate::caps;
use crate::error::{Error, Result};

/// A set of points on a grid, numbered in reading order.
///
/// The bounding box is cut into *slots*, one for each point that could be a cell, and a mask says
/// which are. Nothing else is stored, so 10^8 cells take 19 MB, or none if every slot is a cell.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    grid: Grid,
    /// One past the largest `x` and `y`.
    extent: Point,
    /// On hex grids, the parity of `x + y` at every cell.
    phase: i32,
    len: usize,
    mask: Option<RankSelect>,
}

impl Region {
    pub(crate) fn rectangle(grid: Grid, width: u64, height: u64) -> Result<Self> {
        if width == 0 || height == 0 {
            let cause = format!("a {width}x{height} board has no cells");
            return Err(Error::new(cause).fix("use a width and a height of at least 1"));
        }
        caps::CELLS.admit(width.saturating_mul(height))?;
        let (width, height) = (width as i32, height as i32);
        let extent = match grid {
            Grid::Square => Point::new(width, height),
            Grid::Hex => Point::new(2 * width - i32::from(height == 1), height),
            Grid::HexFlat => Point::new(width, 2 * height - i32::from(width == 1)),
        };
        Self::of_lines(grid, extent, 0, |y| {
            let first = if grid == Grid::Square { 0 } else { y % 2 };
            (first, extent.x - 1)
        })
    }

    /// The cells within `radius` steps of one cell of a hex grid.
    pub(crate) fn hexagon(grid: Grid, radius: u64) -> Result<Self> {
        if grid == Grid::Square {
            let cause = "`radius` makes a hexagon, but the grid is square";
            return Err(Error::new(cause).fix("use the grid `hex` or `hex-flat`"));
        }
        caps::CELLS.admit(radius.saturating_mul(2).saturating_add(1).saturating_pow(2))?;
        let (radius, size) = (radius as i32, grid.cell_size());
        let middle = Point::new(radius * size.x, radius * size.y);
        let extent = Point::new(2 * middle.x + 1, 2 * middle.y + 1);
        Self::of_lines(grid, extent, radius % 2, |y| {
            let away = (y - middle.y).abs();
            let reach = match grid {
                Grid::HexFlat if away <= radius => radius - (radius - away) % 2,
                _ => 2 * radius - away,
            };
            (middle.x - reach, middle.x + reach)
        })
    }

    /// The given points, on hex grids all with `x + y` of parity `phase`.
    pub(crate) fn of_points(
        grid: Grid,
        extent: Point,
        phase: i32,
        points: impl Iterator<Item = Point>,
    ) -> Result<Self> {
        Self::masked(grid, extent, phase, |region, bits| {
            bits.extend(points.map(|point| region.slot(point)))
        })
    }

    /// The region whose cells on line `y` run from one `x` to another, as `span` gives them.
    fn of_lines(
        grid: Grid,
        extent: Point,
        phase: i32,
        span: impl Fn(i32) -> (i32, i32),
    ) -> Result<Self> {
        Self::masked(grid, extent, phase, |region, bits| {
            let spans = (0..extent.y).map(|y| (y, span(y)));
            for (y, (first, last)) in spans.filter(|(_, (first, last))| first <= last) {
                let last = last - (last - first) % region.pitch();
                bits.insert_range(
                    region.slot(Point::new(first, y))..region.slot(Point::new(last, y)) + 1,
                );
            }
        })
    }

    /// The region whose cells are the slots that `fill` sets.
    fn masked(
        grid: Grid,
        extent: Point,
        phase: i32,
        fill: impl FnOnce(&Self, &mut FixedBitSet),
    ) -> Result<Self> {
        let mut region = Self { grid, extent, phase, len: 0, mask: None };
        let slots = region.stride() as u64 * extent.y as u64;
        caps::CELLS.admit(slots)?;
        let mut bits = FixedBitSet::with_capacity(slots as usize);
        fill(&region, &mut bits);
        region.len = bits.count_ones(..);
        region.mask = (region.len < bits.len()).then(|| RankSelect::new(bits));
        Ok(region)
    }

    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    /// One past the largest `x` and `y` of the bounding box, whose top left is the origin.
    pub(crate) fn extent(&self) -> Point {
        self.extent
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Whether every point of the bounding box that could be a cell is one.
    pub(crate) fn is_full(&self) -> bool {
        self.mask.is_none()
    }

    /// The step in `x` from one slot to the next on a line.
    #[inline]
    fn pitch(&self) -> i32 {
        1 << self.stagger()
    }

    /// 1 if only every second point of a line is a slot, else 0. It serves as a shift and a mask.
    #[inline]
    fn stagger(&self) -> i32 {
        i32::from(self.grid != Grid::Square)
    }

    /// The slots on one line.
    #[inline]
    fn stride(&self) -> usize {
        ((self.extent.x + self.stagger()) >> self.stagger()) as usize
    }

    #[inline]
    fn slot(&self, point: Point) -> usize {
        point.y as usize * self.stride() + (point.x >> self.stagger()) as usize
    }

    #[inline]
    pub(crate) fn cell_at(&self, point: Point) -> Option<Cell> {
        let inside = (0..self.extent.x).contains(&point.x) && (0..self.extent.y).contains(&point.y);
        if !inside || (point.x + point.y + self.phase) & self.stagger() != 0 {
            return None;
        }
        let slot = self.slot(point);
        self.mask.as_ref().map_or(Some(slot), |mask| mask.rank(slot)).map(Cell::new)
    }

    #[inline]
    pub(crate) fn point(&self, cell: Cell) -> Point {
        let slot = self.mask.as_ref().map_or(cell.index(), |mask| mask.select(cell.index())) as u32;
        let stride = self.stride() as u32;
        let (y, column) = ((slot / stride) as i32, (slot % stride) as i32);
        Point::new((column << self.stagger()) + self.indent(y), y)
    }

    /// The `x` of the first slot on line `y`.
    #[inline]
    fn indent(&self, y: i32) -> i32 {
        (y + self.phase) & self.stagger()
    }

    /// The cells of line `y`, each with its `x`.
    pub(crate) fn line(&self, y: i32) -> impl Iterator<Item = (i32, Cell)> + '_ {
        let xs = (self.indent(y)..self.extent.x).step_by(self.pitch() as usize);
        xs.filter_map(move |x| Some((x, self.cell_at(Point::new(x, y))?)))
    }

    /// The name of a cell as in chess: files from the left, ranks from the bottom.
    pub(super) fn name(&self, cell: Cell) -> String {
        let (point, size) = (self.point(cell), self.grid.cell_size());
        let (mut file, mut name) = (point.x / size.x + 1, String::with_capacity(8));
        while file > 0 {
            name.insert(0, char::from(b'A' + ((file - 1) % 26) as u8));
            file = (file - 1) / 26;
        }
        name + &((self.extent.y - 1 - point.y) / size.y + 1).to_string()
    }

    pub(super) fn named(&self, name: &str) -> Option<Cell> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if !(1..=6).contains(&letters.len()) || !digits.bytes().all(|digit| digit.is_ascii_digit())
        {
            return None;
        }
        let letter_value = |letter: u8| i32::from(letter.to_ascii_uppercase() - b'A') + 1;
        let file = letters.bytes().fold(0, |file, letter| 26 * file + letter_value(letter));
        let rank = digits.parse::<i32>().ok().filter(|&rank| rank > 0)?;
        let size = self.grid.cell_size();
        let x = (file - 1) * size.x;
        let y = self.extent.y - 1 - (rank - 1).checked_mul(size.y)?;
        // Half cells round down, so a name on a hex grid covers two points, of which one is a slot.
        self.cell_at(Point::new(x, y))
            .or_else(|| self.cell_at(Point::new(x + size.x - 1, y - size.y + 1)))
    }
}
