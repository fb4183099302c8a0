//! Reads a drawing of a board.

use super::geometry::{Grid, Point};
use super::region::Region;
use crate::error::{Error, Result};

/// An `o` or a `.` of the drawing.
#[derive(Clone, Copy)]
struct MapMark {
    line: i32,
    column: i32,
    byte: usize,
    symbol: char,
}

impl MapMark {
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

impl Region {
    /// The cells that `map` draws. Errors point into it.
    pub(crate) fn drawn(grid: Grid, map: &str) -> Result<Self> {
        let is_cell = |mark: &MapMark| mark.symbol.eq_ignore_ascii_case(&'o');
        let strays = marks(map).filter(|mark| !is_cell(mark) && mark.symbol != '.');
        let stray = |mark: MapMark| mark.blame(format!("`{}` is not a mark of a map", mark.symbol));
        Error::gather(strays.take(10).map(stray).collect())
            .map_err(|error| error.fix("draw a cell as `o` and a missing one as `.`"))?;
        let (Some(first), true) = (marks(map).next(), marks(map).any(|mark| is_cell(&mark))) else {
            return Err(Error::new("the map has no cells").fix("draw each cell as `o`"));
        };

        let (mut left, mut right, mut bottom, mut step) =
            (first.column, first.column, first.line, 0);
        for MapMark { line, column, .. } in marks(map) {
            (left, right, bottom) = (left.min(column), right.max(column), line);
            step = gcd((column - first.column).abs(), step);
        }
        // With no second row to stagger against, the step of a hex map is a whole cell.
        let scale = if grid == Grid::Hex && bottom == first.line { 2 } else { 1 };
        let x = |column: i32| (column - left) / step.max(1) * scale;
        let point = |mark: MapMark| Point::new(x(mark.column), mark.line - first.line);
        let phase = |mark: MapMark| (point(mark).x + point(mark).y) % 2;

        if grid != Grid::Square {
            // The marks in the minority are the likelier mistakes.
            let lead: i64 =
                marks(map).map(|mark| if phase(mark) == phase(first) { 1 } else { -1 }).sum();
            if let Some(misfit) =
                marks(map).find(|&mark| (phase(mark) == phase(first)) == (lead < 0))
            {
                return Err(misfit.blame(format!("this mark is off the {} grid", grid.name())).fix(match grid {
                    Grid::Hex => "leave a gap between the marks of a row, and shift every second row into the gaps",
                    _ => "put a column's marks on every second line, and the next column's on the lines between",
                }));
            }
        }
        let extent = Point::new(x(right) + 1, bottom - first.line + 1);
        Self::of_points(grid, extent, phase(first), marks(map).filter(is_cell).map(point))
    }
}
