//! Reads a drawing of a board.

use super::geometry::{Grid, Point};
use super::region::Region;
use crate::error::{Error, Result};

/// A cell or a `.` of the drawing.
#[derive(Clone, Copy)]
struct MapMark {
    line: i32,
    column: i32,
    byte: usize,
    symbol: char,
}

impl MapMark {
    /// Whether the mark draws a triangle that points down, if it says which way one points.
    fn is_inverted(self) -> Option<bool> {
        match self.symbol {
            '^' => Some(false),
            'v' | 'V' => Some(true),
            _ => None,
        }
    }

    fn blame(self, cause: String) -> Error {
        Error::new(cause).at(self.byte..self.byte + self.symbol.len_utf8())
    }
}

/// Everything in `map` but padding, in reading order.
fn marks(map: &str) -> impl Iterator<Item = MapMark> + '_ {
    let (mut line, mut column) = (0, 0);
    map.char_indices().filter_map(move |(byte, symbol)| {
        let mark = MapMark { line, column, byte, symbol };
        (line, column) = match symbol {
            '\n' => (line + 1, 0),
            '\t' => (line, (column / 8 + 1) * 8),
            _ => (line, column + 1),
        };
        (!symbol.is_whitespace()).then_some(mark)
    })
}

fn gcd(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// How the lines and columns of a drawing become points of its grid.
struct Scale {
    top: i32,
    left: i32,
    /// The columns from one mark to the next: the greatest that divides every distance.
    step: i32,
    /// The units of `x` in one step.
    units: i32,
    /// One past the last point.
    extent: Point,
}

impl Scale {
    /// The scale of `map`, whose first mark is `first`.
    fn new(grid: Grid, map: &str, first: MapMark) -> Self {
        let (mut left, mut right) = (first.column, first.column);
        let (mut bottom, mut step) = (first.line, 0);
        for MapMark { line, column, .. } in marks(map) {
            left = left.min(column);
            right = right.max(column);
            bottom = line;
            step = gcd((column - first.column).abs(), step);
        }
        let step = step.max(1);
        // With no second row to stagger against, the step of a hex map is a whole cell.
        let units = if bottom == first.line { grid.cell_size().x } else { 1 };
        let extent = Point::new((right - left) / step * units + 1, bottom - first.line + 1);
        Self { top: first.line, left, step, units, extent }
    }

    fn point(&self, mark: MapMark) -> Point {
        Point::new((mark.column - self.left) / self.step * self.units, mark.line - self.top)
    }

    /// The parity of `x + y`, which all the cells of a hex grid share, and all upright triangles.
    fn phase(&self, mark: MapMark) -> i32 {
        let Point { x, y, .. } = self.point(mark);
        (x + y) % 2
    }
}

impl Region {
    /// The cells that `map` draws. Errors point into it.
    pub(crate) fn drawn(grid: Grid, map: &str) -> Result<Self> {
        let is_cell = |mark: &MapMark| {
            mark.symbol.eq_ignore_ascii_case(&'o')
                || (grid == Grid::Triangle && mark.is_inverted().is_some())
        };
        let strays = marks(map).filter(|mark| !is_cell(mark) && mark.symbol != '.');
        let stray = |mark: MapMark| mark.blame(format!("`{}` is not a mark of a map", mark.symbol));
        Error::gather(strays.take(10).map(stray).collect())
            .map_err(|error| error.fix("draw a cell as `o` and a missing one as `.`"))?;
        let Some((first, first_cell)) = marks(map).next().zip(marks(map).find(is_cell)) else {
            return Err(Error::new("the map has no cells").fix("draw each cell as `o`"));
        };

        let scale = Scale::new(grid, map, first);
        let mut phase = scale.phase(first);
        if grid.is_staggered() {
            check_stagger(grid, map, |mark| scale.phase(mark) == phase)?;
        } else if grid == Grid::Triangle {
            phase = scale.phase(first_cell) ^ i32::from(first_cell.is_inverted() == Some(true));
            check_alternation(map, |mark: MapMark| scale.phase(mark) != phase)?;
        }
        let points = marks(map).filter(is_cell).map(|mark| scale.point(mark));
        Self::of_points(grid, scale.extent, phase, points)
    }
}

/// Checks that every mark of a hex map `is_in_phase` with the first. If not, the first of the
/// minority is blamed, as the likelier mistake.
fn check_stagger(grid: Grid, map: &str, is_in_phase: impl Fn(MapMark) -> bool) -> Result<()> {
    let in_phase = marks(map).filter(|&mark| is_in_phase(mark)).count();
    let is_first_right = 2 * in_phase >= marks(map).count();
    let Some(misfit) = marks(map).find(|&mark| is_in_phase(mark) != is_first_right) else {
        return Ok(());
    };
    let fix = match grid {
        Grid::Hex => {
            "leave a gap between the marks of a row, and shift every second row into the gaps"
        }
        _ => {
            "put a column's marks on every second line, and the next column's on the lines between"
        }
    };
    Err(misfit.blame(format!("this mark is off the {} grid", grid.name())).fix(fix))
}

/// Checks that each `^` and `v` of a map points the way that its place demands.
fn check_alternation(map: &str, is_inverted: impl Fn(MapMark) -> bool) -> Result<()> {
    let Some(misfit) = marks(map).find(|&mark| mark.is_inverted() == Some(!is_inverted(mark)))
    else {
        return Ok(());
    };
    let way = if is_inverted(misfit) { "down" } else { "up" };
    Err(misfit
        .blame(format!("triangles alternate from the first, so this one must point {way}"))
        .fix("turn it over, move it by one place, or draw it as `o`"))
}
