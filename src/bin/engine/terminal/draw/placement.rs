//! Where each cell of a board goes on the screen.

use std::collections::BTreeMap;

use movegraph::{Board, Cell};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use rustc_hash::FxHashSet;

use super::blocks::{self, Placed};
use super::braille;
use super::cell_box::CellBox;
use super::cell_look::{CellLook, Tone};
use super::chequer;
use super::line::{self, Span};
use super::text::FAINT;

/// A character is about this many times as tall as it is wide.
const ASPECT: f64 = 2.1;

/// A board laid out with one box.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    board: Board,
    cell_box: CellBox,
    /// The top left of each cell's box, and then of each hole's, within `area`.
    corners: Vec<Position>,
    area: Rect,
    /// Whether `area` has the ranks on its left and the files along its bottom.
    has_names: bool,
}

impl Placement {
    /// `board` in at most `room`, if it fits there with this box.
    pub(crate) fn fit(board: &Board, cell_box: CellBox, room: Size) -> Option<Self> {
        let size = cell_box.size();
        let spare = [room.width.checked_sub(size.width)?, room.height.checked_sub(size.height)?];
        let corners = match board.geometry().grid() {
            Some(grid) => on_grid(board, cell_box.pitch(grid), spare)?,
            None => spread(board, size, spare)?,
        };
        let area = corners.iter().map(|&corner| Rect::from((corner, size))).reduce(Rect::union)?;
        Some(Self { board: board.clone(), cell_box, corners, area, has_names: false })
    }

    /// The same, with the files and ranks by which the cells of a grid are named.
    pub(crate) fn fit_with_names(board: &Board, cell_box: CellBox, room: Size) -> Option<Self> {
        // The first cell has the highest rank.
        let Some((_, rank)) = board.geometry().file_and_rank(board.cells().next()?) else {
            return Self::fit(board, cell_box, room);
        };
        let margin = rank.to_string().len() as u16 + 1;
        let room = Size::new(room.width.checked_sub(margin)?, room.height.checked_sub(1)?);
        let mut placement = Self::fit(board, cell_box, room)?;
        placement.corners.iter_mut().for_each(|corner| corner.x += margin);
        placement.area.width += margin;
        placement.area.height += 1;
        Some(Self { has_names: true, ..placement })
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    /// The same placement with its top left at `x` and `y`.
    pub(crate) fn at(self, x: u16, y: u16) -> Self {
        Self { area: Rect { x, y, ..self.area }, ..self }
    }

    /// What the `index`th box covers.
    fn box_area(&self, index: usize) -> Rect {
        let Position { x, y } = self.corners[index];
        Rect::from((Position::new(self.area.x + x, self.area.y + y), self.cell_box.size()))
    }

    fn box_of(&self, cell: Cell) -> CellBox {
        self.cell_box.facing(self.board.geometry().is_inverted(cell))
    }

    fn middle(&self, cell: Cell) -> Position {
        let text = self.box_of(cell).text_area(self.box_area(cell.index()));
        Position::new(text.x + text.width / 2, text.y)
    }

    /// The cell under a click. The boxes of hexagons and triangles overlap, so the nearest middle decides.
    pub(crate) fn cell_at(&self, click: Position) -> Option<Cell> {
        let hit = |cell: &Cell| self.box_area(cell.index()).contains(click);
        self.nearest(self.board.cells().filter(hit), click)
    }

    /// The same, or else the cell nearest to a click beside the board.
    pub(crate) fn cell_near(&self, click: Position) -> Option<Cell> {
        self.cell_at(click).or_else(|| self.nearest(self.board.cells(), click))
    }

    fn nearest(&self, cells: impl Iterator<Item = Cell>, click: Position) -> Option<Cell> {
        let distance = |&cell: &Cell| {
            let Position { x, y } = self.middle(cell);
            let [across, down] = [x.abs_diff(click.x), y.abs_diff(click.y)].map(u64::from);
            // A flat hexagon's text stands above its middle, so a tie goes to the upper cell.
            across * across + 4 * down * down
        };
        cells.min_by_key(distance)
    }

    pub(crate) fn draw(&self, buffer: &mut Buffer, look: impl Fn(Cell) -> CellLook) {
        if self.board.geometry().grid().is_none() {
            self.draw_edges(buffer);
        }
        let mut looks: Vec<(Cell, CellLook)> =
            self.board.cells().map(|cell| (cell, look(cell))).collect();
        looks.sort_by_key(|(_, look)| look.tone);
        if looks.iter().any(|(_, look)| look.part.is_some()) {
            self.draw_blocks(buffer, &looks);
        } else if self.cell_box.is_chequered() {
            self.draw_chessboard(buffer, &looks);
        } else {
            self.draw_cells(buffer, &looks);
        }
        for hole in self.board.len()..self.corners.len() {
            let slot = self.cell_box.text_area(self.box_area(hole));
            buffer.set_string(slot.x, slot.y, "░".repeat(slot.width.into()), FAINT);
        }
        if self.has_names {
            self.draw_names(buffer);
        }
    }

    /// Writes each file under the middle of its cells, and each rank level with theirs. On hexagons two
    /// staggered lines share a name, and both show it.
    fn draw_names(&self, buffer: &mut Buffer) {
        let geometry = self.board.geometry();
        let (mut files, mut ranks) = (BTreeMap::new(), BTreeMap::new());
        for cell in self.board.cells() {
            let Some(([column, row], (file, rank))) =
                geometry.point(cell).zip(geometry.file_and_rank(cell))
            else {
                return;
            };
            let middle = self.middle(cell);
            files.entry(column).or_insert((middle.x, file));
            ranks.entry(row).or_insert((middle.y, rank));
        }
        let width = ranks.values().map(|(_, rank)| rank.to_string().len()).max().unwrap_or(0);
        for (y, rank) in ranks.into_values() {
            buffer.set_string(self.area.x, y, format!("{rank:>width$}"), FAINT);
        }
        let mut first_free = 0;
        for (x, file) in files.into_values() {
            if x >= first_free {
                buffer.set_string(x, self.area.bottom() - 1, &file, FAINT);
                first_free = x + file.len() as u16 + 1;
            }
        }
    }

    fn is_dark(&self, cell: Cell) -> bool {
        self.board.geometry().shade(cell) == Some(1)
    }

    fn draw_chessboard(&self, buffer: &mut Buffer, looks: &[(Cell, CellLook)]) {
        for (cell, look) in looks {
            let (area, style) =
                (self.box_area(cell.index()), chequer::style(look, self.is_dark(*cell)));
            chequer::fill(buffer, area, style);
            self.cell_box.draw_text(buffer, area, &CellLook::new(&look.text, look.tone));
            buffer.set_style(self.cell_box.text_area(area), style);
            if let Some(colour) = look.colour {
                chequer::paint_token(buffer, area, colour);
            }
        }
        self.draw_walls(buffer);
    }

    fn draw_cells(&self, buffer: &mut Buffer, looks: &[(Cell, CellLook)]) {
        for (cell, look) in looks {
            self.box_of(*cell).draw_outline(buffer, self.box_area(cell.index()), look);
        }
        self.draw_line(buffer, looks);
        self.draw_walls(buffer);
        let is_chessboard = self.has_names && CellBox::suits_a_chessboard(&self.board);
        let shows_only_line =
            |look: &CellLook| look.leads_to.is_some() && look.text.is_empty() && !look.has_cursor;
        for (cell, look) in looks.iter().filter(|(_, look)| !shows_only_line(look)) {
            // A chessboard with no colours has a dot on each dark square that is empty.
            let has_dot = is_chessboard && look.text.is_empty() && self.is_dark(*cell);
            let dotted = has_dot.then(|| CellLook { text: "·".into(), ..look.clone() });
            let look = dotted.as_ref().unwrap_or(look);
            self.box_of(*cell).draw_text(buffer, self.box_area(cell.index()), look);
        }
    }

    fn draw_line(&self, buffer: &mut Buffer, looks: &[(Cell, CellLook)]) {
        let (geometry, wraps) = (self.board.geometry(), self.board.wrap().any());
        let moves = looks.iter().filter_map(|&(from, ref look)| {
            let to = look.leads_to?;
            let span = match geometry.direction(from, to) {
                _ if geometry.touches(from, to) => Span::Step,
                Some(_) if wraps => Span::Seam,
                _ => Span::Leap,
            };
            Some((self.middle(from), self.middle(to), span))
        });
        line::draw(buffer, &Vec::from_iter(moves), Tone::Done.text());
    }

    fn draw_blocks(&self, buffer: &mut Buffer, looks: &[(Cell, CellLook)]) {
        let cells = looks.iter().filter_map(|(cell, look)| {
            let point = self.board.geometry().point(*cell)?;
            Some(Placed { point, area: self.box_area(cell.index()), look })
        });
        blocks::draw(buffer, self.cell_box, &Vec::from_iter(cells));
        self.draw_walls(buffer);
    }

    fn draw_walls(&self, buffer: &mut Buffer) {
        if !self.cell_box.is_bare() {
            self.board.walls().for_each(|(a, b)| self.draw_wall(buffer, a, b));
        }
    }

    fn draw_edges(&self, buffer: &mut Buffer) {
        let dot = |cell: Cell| braille::dot(self.middle(cell));
        self.board.edges().for_each(|(a, b)| braille::line(buffer, dot(a), dot(b), FAINT));
    }

    /// Marks the side between two cells, if they have one in common on the screen.
    fn draw_wall(&self, buffer: &mut Buffer, a: Cell, b: Cell) {
        if !self.board.geometry().touches(a, b) {
            return;
        }
        let (from, to) = (self.middle(a), self.middle(b));
        let (x, y) = (from.x.midpoint(to.x), (from.y + to.y).div_ceil(2));
        let (area, style) = (self.box_area(a.index()), Style::new().red());
        if from.y == to.y {
            self.cell_box.side(area).for_each(|y| buffer.set_string(x, y, "█", style));
        } else if from.x == to.x {
            let slot = self.cell_box.text_area(area);
            buffer.set_string(slot.x, y, "▄".repeat(slot.width.into()), style);
        } else {
            buffer.set_string(x, y, "█", style);
        }
    }
}

/// The corners of a grid's cells and then of its holes, if they fit in `spare` columns and rows.
fn on_grid(board: &Board, pitch: Size, spare: [u16; 2]) -> Option<Vec<Position>> {
    let geometry = board.geometry();
    let cells = board.cells().filter_map(|cell| geometry.point(cell));
    let points: Vec<[i32; 2]> = cells.chain(geometry.holes()).collect();
    let left = points.iter().map(|[x, _]| x).min()?;
    let top = points.iter().map(|[_, y]| y).min()?;
    let scale = |units: i32, pitch: u16, spare: u16| {
        u16::try_from(units).ok()?.checked_mul(pitch).filter(|&offset| offset <= spare)
    };
    let corner = |&[x, y]: &[i32; 2]| {
        let column = scale(x - left, pitch.width, spare[0])?;
        Some(Position::new(column, scale(y - top, pitch.height, spare[1])?))
    };
    points.iter().map(corner).collect()
}

/// The corners of a graph's cells, if they keep clear of each other in `spare` columns and rows.
fn spread(board: &Board, size: Size, spare: [u16; 2]) -> Option<Vec<Position>> {
    let centres: Vec<[f64; 2]> = board.cells().map(|cell| board.centre(cell)).collect();
    let along = |axis: usize| centres.iter().map(move |centre| centre[axis]);
    let least = [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min));
    let extent = [0, 1].map(|axis| along(axis).fold(f64::MIN, f64::max) - least[axis]);
    let most = [0, 1].map(|axis| f64::from(spare[axis]) / extent[axis].max(1.0));
    // The nearest cells are one unit apart. Leave room to see the edge between them, and keep the
    // proportions unless the cells would then collide.
    let roomy = f64::from(size.width.clamp(3, 8)).max(f64::from(size.width + 6) / ASPECT);
    let rows = roomy.min(most[1]).min(most[0] / ASPECT);
    [[rows * ASPECT, rows], most].into_iter().find_map(|scale| {
        let place = |centre: &[f64; 2]| {
            let [x, y] = [0, 1].map(|i| ((centre[i] - least[i]) * scale[i]).round() as u16);
            Position::new(x, y)
        };
        let corners: Vec<Position> = centres.iter().map(place).collect();
        let padded = Size::new(size.width + 1, size.height);
        let mut covered = corners.iter().flat_map(|&at| Rect::from((at, padded)).positions());
        let mut seen = FxHashSet::default();
        covered.all(|character| seen.insert(character)).then_some(corners)
    })
}
