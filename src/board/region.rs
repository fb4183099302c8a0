//! Which points of a grid are cells, and what they are called.

use fixedbitset::FixedBitSet;

use super::Cell;
use super::geometry::{Grid, INVERTED_RISE, Point};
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
    /// One past the largest `x`, `y` and `z`.
    extent: Point,
    /// The parity of `x + y`: on hex grids at every cell, and of triangles at the upright ones.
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
            Grid::Square | Grid::Triangle => Point::new(width, height),
            Grid::Hex => Point::new(2 * width - i32::from(height == 1), height),
            Grid::HexFlat => Point::new(width, 2 * height - i32::from(width == 1)),
        };
        Self::of_lines(grid, extent, 0, |y| {
            let first = if grid.is_staggered() { y % 2 } else { 0 };
            (first, extent.x - 1)
        })
    }

    /// The cells within `radius` steps of one cell of a hex grid, or of one corner among triangles.
    pub(crate) fn hexagon(grid: Grid, radius: u64) -> Result<Self> {
        if grid == Grid::Square {
            let cause = "`radius` makes a hexagon, but the grid is square";
            return Err(Error::new(cause).fix("use the grid `hex` or `hex-flat`"));
        }
        caps::CELLS.admit(radius.saturating_mul(2).saturating_add(1).saturating_pow(2))?;
        if grid == Grid::Triangle {
            return Self::hexagon_of_triangles(radius as i32);
        }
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

    fn hexagon_of_triangles(radius: i32) -> Result<Self> {
        if radius == 0 {
            let cause = "a hexagon of triangles with radius 0 has no cells";
            return Err(Error::new(cause).fix("use a radius of at least 1"));
        }
        let extent = Point::new(4 * radius - 1, 2 * radius);
        Self::of_lines(Grid::Triangle, extent, (radius - 1) % 2, |y: i32| {
            let indent = (radius - 1 - y).max(y - radius);
            (indent, extent.x - 1 - indent)
        })
    }

    /// A region of `depth` layers, which repeat the flat `layers` in turn. Those must be square
    /// grids of one extent.
    pub(crate) fn stacked(layers: &[Self], depth: u64) -> Result<Self> {
        let Some(Self { grid, extent, .. }) = layers.first().filter(|_| depth > 0) else {
            return Err(Error::new("the board has no layers").fix("give it at least one"));
        };
        if *grid != Grid::Square {
            let cause = format!("only squares have layers, but the grid is {}", grid.name());
            return Err(Error::new(cause).fix("use the grid `square`, or a single layer"));
        }
        if let Some((number, other)) = (1..).zip(layers).find(|(_, layer)| layer.extent != *extent)
        {
            let [own, first] = [other.extent, *extent].map(|Point { x, y, .. }| format!("{x}x{y}"));
            return Err(Error::new(format!("layer {number} is {own}, but layer 1 is {first}"))
                .fix("draw all layers alike in size, with `.` for each missing cell"));
        }
        let area = extent.x as usize * extent.y as usize;
        caps::CELLS.admit(depth.saturating_mul(area as u64))?;
        Self::masked(*grid, extent.in_layer(depth as i32), 0, |_: &Self, bits: &mut FixedBitSet| {
            for (first, layer) in (0..bits.len()).step_by(area).zip(layers.iter().cycle()) {
                match &layer.mask {
                    None => bits.insert_range(first..first + area),
                    Some(mask) => {
                        bits.extend((0..layer.len).map(|cell: usize| first + mask.select(cell)))
                    }
                }
            }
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
        let extent = extent.in_layer(extent.z.max(1));
        let mut region = Self { grid, extent, phase, len: 0, mask: None };
        let slots = region.stride() as u64 * extent.y as u64 * extent.z as u64;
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

    /// One past the largest `x`, `y` and `z` of the bounding box, whose top left is the origin.
    pub(crate) fn extent(&self) -> Point {
        self.extent
    }

    pub(super) fn phase(&self) -> i32 {
        self.phase
    }

    pub(crate) fn has_layers(&self) -> bool {
        self.extent.z > 1
    }

    /// Whether `point` is a triangle that points down.
    #[inline]
    pub(crate) fn is_inverted(&self, point: Point) -> bool {
        self.grid == Grid::Triangle && (point.x + point.y + self.phase) & 1 == 1
    }

    /// Where `point` stands when the layers are side by side.
    #[inline]
    pub(super) fn column_and_row(&self, point: Point) -> [i32; 2] {
        [point.x + point.z * (self.extent.x + 1), point.y]
    }

    /// Where `point` is drawn, with adjacent cells one unit apart.
    #[inline]
    pub(crate) fn centre(&self, point: Point) -> [f64; 2] {
        let [column, row] = self.column_and_row(point);
        let [x, y] = self.grid.tessellation().centre(Point::new(column, row));
        [x, if self.is_inverted(point) { y - INVERTED_RISE } else { y }]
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
        i32::from(self.grid.is_staggered())
    }

    /// The slots on one line.
    #[inline]
    fn stride(&self) -> usize {
        ((self.extent.x + self.stagger()) >> self.stagger()) as usize
    }

    #[inline]
    fn slot(&self, point: Point) -> usize {
        let line = point.z * self.extent.y + point.y;
        line as usize * self.stride() + (point.x >> self.stagger()) as usize
    }

    #[inline]
    pub(crate) fn cell_at(&self, point: Point) -> Option<Cell> {
        let inside = (0..self.extent.x).contains(&point.x)
            && (0..self.extent.y).contains(&point.y)
            && (0..self.extent.z).contains(&point.z);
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
        let (line, column) = ((slot / stride) as i32, (slot % stride) as i32);
        let height = self.extent.y;
        let (z, y) = if line < height { (0, line) } else { (line / height, line % height) };
        Point { x: (column << self.stagger()) + self.indent(y), y, z }
    }

    /// The `x` of the first slot on line `y`.
    #[inline]
    fn indent(&self, y: i32) -> i32 {
        (y + self.phase) & self.stagger()
    }

    /// The cells of row `y` in layer `z`, each with its [column](Self::column_and_row).
    pub(super) fn row(&self, y: i32, z: i32) -> impl Iterator<Item = (i32, Cell)> + '_ {
        let xs = (self.indent(y)..self.extent.x).step_by(self.pitch() as usize);
        let points = xs.map(move |x: i32| Point { x, y, z });
        points.filter_map(|point| Some((self.column_and_row(point)[0], self.cell_at(point)?)))
    }

    /// The cells of row `y` in every layer, each with its column when the layers stand side by
    /// side.
    pub(crate) fn line(&self, y: i32) -> impl Iterator<Item = (i32, Cell)> + '_ {
        (0..self.extent.z).flat_map(move |z: i32| self.row(y, z))
    }

    /// The file and the rank of a cell, as in chess: letters from the left, and numbers from the bottom.
    pub(super) fn file_and_rank(&self, cell: Cell) -> (String, usize) {
        let (point, size) = (self.point(cell), self.grid.cell_size());
        let (mut file, mut letters) = (point.x / size.x + 1, String::with_capacity(8));
        while file > 0 {
            letters.insert(0, char::from(b'A' + ((file - 1) % 26) as u8));
            file = (file - 1) / 26;
        }
        (letters, ((self.extent.y - 1 - point.y) / size.y + 1) as usize)
    }

    /// The name of a cell: its file and its rank. Any layer follows a dot.
    pub(super) fn name(&self, cell: Cell) -> String {
        let (mut name, rank) = self.file_and_rank(cell);
        name += &rank.to_string();
        if self.has_layers() { format!("{name}.{}", self.point(cell).z + 1) } else { name }
    }

    pub(super) fn named(&self, name: &str) -> Option<Cell> {
        let (name, layer) = if self.has_layers() { name.split_once('.')? } else { (name, "1") };
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if !(1..=6).contains(&letters.len()) {
            return None;
        }
        let ordinal = |digits: &str| {
            let is_plain = digits.bytes().all(|digit: u8| digit.is_ascii_digit());
            digits.parse::<i32>().ok().filter(|&number: &i32| is_plain && number > 0)
        };
        let letter_value = |letter: u8| i32::from(letter.to_ascii_uppercase() - b'A') + 1;
        let file = letters.bytes().fold(0, |file, letter| 26 * file + letter_value(letter));
        let (rank, z) = (ordinal(digits)?, ordinal(layer)? - 1);
        let size = self.grid.cell_size();
        let x = (file - 1) * size.x;
        let y = self.extent.y - 1 - (rank - 1).checked_mul(size.y)?;
        // Half cells round down, so a name on a hex grid covers two points, of which one is a slot.
        self.cell_at(Point { x, y, z })
            .or_else(|| self.cell_at(Point { x: x + size.x - 1, y: y - size.y + 1, z }))
    }
}
