//! Cells that are drawn as one shape, with one outline round them all.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Offset, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::line;
use ratatui::symbols::merge::MergeStrategy;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cell_box::{CellBox, Point};

pub(super) struct Shape {
    cell_box: CellBox,
    /// What the box of each of its cells covers.
    boxes: FxHashMap<Point, Rect>,
    /// The characters within its outline.
    pub(super) inside: FxHashSet<Position>,
}

impl Shape {
    pub(super) fn new(cell_box: CellBox, boxes: FxHashMap<Point, Rect>) -> Self {
        let mut shape = Self { cell_box, boxes, inside: FxHashSet::default() };
        shape.inside =
            if cell_box.is_hexagon() { shape.inside_hexagons() } else { shape.inside_squares() };
        shape
    }

    /// A shape for each set of `boxes` that touch. A block has several if it lies in several layers, or across
    /// the seam of a board that wraps.
    pub(super) fn pieces(cell_box: CellBox, mut boxes: FxHashMap<Point, Rect>) -> Vec<Self> {
        let mut pieces = Vec::new();
        while let Some(&first) = boxes.keys().min() {
            let (mut piece, mut open) = (FxHashMap::default(), vec![first]);
            while let Some(point) = open.pop() {
                if let Some(area) = boxes.remove(&point) {
                    piece.insert(point, area);
                    open.extend(cell_box.sides().iter().map(|&side| beyond(point, side)));
                }
            }
            pieces.push(Self::new(cell_box, piece));
        }
        pieces
    }

    /// The inside of each box, and of each two or four boxes that make a rectangle.
    fn inside_squares(&self) -> FxHashSet<Position> {
        let inner = |point: Point| Some(self.boxes.get(&point)?.inner(Margin::new(1, 1)));
        let rectangle = |point: Point, [right, down]: Point| {
            let corners = [[0, 0], [right, 0], [0, down], [right, down]];
            let corners = corners.map(|offset| inner(beyond(point, offset)));
            corners.into_iter().reduce(|a, b| Some(a?.union(b?)))?
        };
        let rectangles = self.boxes.keys().flat_map(|&point| {
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|extent| rectangle(point, extent))
        });
        rectangles.flatten().flat_map(Rect::positions).collect()
    }

    /// What the whole hexagons cover, less the outline. Both are found by drawing them.
    fn inside_hexagons(&self) -> FxHashSet<Position> {
        let is_drawn = |sketch: &Buffer, at: Position| sketch[at].symbol() != " ";
        let mut covered = FxHashSet::default();
        for &area in self.boxes.values() {
            let mut sketch = Buffer::empty(area);
            self.cell_box.draw_hexagon(&mut sketch, area, Style::new(), |_| true);
            for row in area.rows() {
                let drawn = Vec::from_iter(row.positions().filter(|&at| is_drawn(&sketch, at)));
                let is_between = |at: &Position| (drawn.first()..=drawn.last()).contains(&Some(at));
                covered.extend(row.positions().filter(is_between));
            }
        }
        let whole = self.boxes.values().copied().reduce(Rect::union).unwrap_or_default();
        let mut sketch = Buffer::empty(whole);
        self.outline_hexagons(&mut sketch, Style::new());
        covered.retain(|&at| !is_drawn(&sketch, at));
        covered
    }

    /// Adds its outline to those that are there. Only squares have a choice of `lines`.
    pub(super) fn draw_outline(&self, buffer: &mut Buffer, lines: line::Set, style: Style) {
        if self.cell_box.is_hexagon() {
            self.outline_hexagons(buffer, style);
        } else {
            self.outline_squares(buffer, lines, style);
        }
    }

    fn outline_hexagons(&self, buffer: &mut Buffer, style: Style) {
        for (&point, &area) in &self.boxes {
            let is_outer = |side: Point| !self.boxes.contains_key(&beyond(point, side));
            self.cell_box.draw_hexagon(buffer, area, style, is_outer);
        }
    }

    /// A line joins two characters that are not inside, wherever it runs beside one that is.
    fn outline_squares(&self, buffer: &mut Buffer, lines: line::Set, style: Style) {
        let around = |at: &Position| Rect::new(at.x - 1, at.y - 1, 3, 3).positions();
        let rim: FxHashSet<Position> = self.inside.iter().flat_map(around).collect();
        for &at in rim.difference(&self.inside) {
            let is_inside = |x: i32, y: i32| self.inside.contains(&(at + Offset { x, y }));
            let has_arm = |[x, y]: Point| {
                let beside = [[y, x], [-y, -x], [x + y, y + x], [x - y, y - x]];
                !is_inside(x, y) && beside.iter().any(|&[x, y]| is_inside(x, y))
            };
            let symbol = match [[-1, 0], [1, 0], [0, -1], [0, 1]].map(has_arm) {
                [_, _, false, false] => lines.horizontal,
                [false, false, _, _] => lines.vertical,
                [false, true, false, true] => lines.top_left,
                [true, false, false, true] => lines.top_right,
                [false, true, true, false] => lines.bottom_left,
                [true, false, true, false] => lines.bottom_right,
                _ => lines.cross,
            };
            buffer[at].merge_symbol(symbol, MergeStrategy::Fuzzy).set_style(style);
        }
    }

    /// Where a label of so many `columns` stands: in the middle of the shape, or else of the cell nearest that.
    pub(super) fn label_area(&self, columns: u16) -> Rect {
        let slots = Vec::from_iter(self.boxes.values().map(|&area| self.cell_box.text_area(area)));
        let mean = |along: fn(&Rect) -> u16| {
            (slots.iter().map(|slot| usize::from(along(slot))).sum::<usize>() / slots.len()) as u16
        };
        let middle = Rect { x: mean(|slot| slot.x), y: mean(|slot| slot.y), ..slots[0] };
        let narrowed = |slot: Rect| {
            let width = columns.min(slot.width);
            Rect { x: slot.x + (slot.width - width).div_ceil(2), width, ..slot }
        };
        if narrowed(middle).positions().all(|at| self.inside.contains(&at)) {
            return narrowed(middle);
        }
        let distance = |slot: &Rect| slot.x.abs_diff(middle.x) + 2 * slot.y.abs_diff(middle.y);
        let nearest = slots.into_iter().min_by_key(|slot| (distance(slot), slot.y, slot.x));
        narrowed(nearest.unwrap_or(middle))
    }
}

fn beyond([x, y]: Point, [right, down]: Point) -> Point {
    [x + right, y + down]
}
