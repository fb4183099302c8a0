//! The places where a board has a cell, or could have one.

use serde::Serialize;

use crate::board::{Board, BoardBuilder, Cell, Grid};
use crate::view::svg::{PictureLayout, Vector};

/// A cell's column and row on a grid, or its centre in a graph.
pub(super) type Place = [f64; 2];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Slot {
    #[serde(skip)]
    pub(super) place: Place,
    pub(super) cell: Option<Cell>,
    name: Option<String>,
    /// In the units of the picture. The outline is path data around the centre.
    centre: [i64; 2],
    outline: String,
}

impl Slot {
    fn new(board: &Board, place: Place, cell: Option<Cell>, at: Vector, outline: String) -> Self {
        Self { place, cell, name: cell.map(|cell| board.name(cell)), centre: [at.x, at.y], outline }
    }
}

/// The slots that have the cells of `board`.
pub(super) fn of_cells(board: &Board) -> impl Iterator<Item = Slot> {
    let layout = PictureLayout::new(board);
    board.cells().map(move |cell| {
        Slot::new(board, place(board, cell), Some(cell), layout.centre(cell), layout.outline(cell))
    })
}

/// The slots of `board` in reading order, with a margin to draw on unless it has layers.
pub(super) fn of(board: &Board) -> Vec<Slot> {
    let (layout, own) = (PictureLayout::new(board), of_cells(board));
    let (places, first) =
        (Vec::from_iter(board.cells().map(|cell| place(board, cell))), Cell::new(0));
    match board.geometry().grid() {
        _ if board.geometry().depth() > 1 => own.collect(),
        Some(grid) => {
            let margin = if grid == Grid::Triangle {
                [2.0, 1.0]
            } else {
                [grid.cell_size().x, grid.cell_size().y].map(f64::from)
            };
            let all: Vec<Place> =
                around(&places, margin).filter(|&place| mark(board, place).is_some()).collect();
            let canvas = BoardBuilder::map(grid, &map(board, &all))
                .build()
                .expect("the map is the grid's own");
            let (wider, anchor) = (
                PictureLayout::new(&canvas),
                all.iter().take_while(|&&place| place != places[0]).count(),
            );
            let shift = layout.centre(first) - wider.centre(Cell::new(anchor));
            let mut cells = board.cells().peekable();
            let on_canvas = |(at, place): (Cell, Place)| {
                let cell = cells.next_if(|cell| places[cell.index()] == place);
                Slot::new(board, place, cell, wider.centre(at) + shift, wider.outline(at))
            };
            canvas.cells().zip(all).map(on_canvas).collect()
        }
        None => {
            let is_free = |[x, y]: &Place| {
                places.iter().all(|[own_x, own_y]| (x - own_x).hypot(y - own_y) > 0.99)
            };
            let free = around(&places, [1.0; 2]).take(MOST_FREE_PLACES).filter(is_free);
            let free = free.map(|place| {
                Slot::new(board, place, None, layout.at(place), layout.outline(first))
            });
            own.chain(free).collect()
        }
    }
}

/// A graph may be spread ever so wide.
const MOST_FREE_PLACES: usize = 2500;

pub(super) fn place(board: &Board, cell: Cell) -> Place {
    board
        .geometry()
        .point(cell)
        .map_or_else(|| board.centre(cell), |point: [i32; 2]| point.map(f64::from))
}

/// The whole-numbered places in the box around `places` and a `margin`, in reading order.
fn around(places: &[Place], margin: [f64; 2]) -> impl Iterator<Item = Place> + use<> {
    let [columns, rows] = [0, 1].map(|axis: usize| {
        let along = places.iter().map(|place| place[axis]);
        let (least, most) =
            (along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max));
        (least - margin[axis]).floor() as i32..=(most + margin[axis]).ceil() as i32
    });
    rows.flat_map(move |y: i32| columns.clone().map(move |x: i32| [x, y].map(f64::from)))
}

/// How a map draws a cell at `at` on the grid of `board`, if one can stand there.
fn mark(board: &Board, at: Place) -> Option<char> {
    let (first, geometry) = (Cell::new(0), board.geometry());
    let is_like_first = (at.iter().chain(&place(board, first)).sum::<f64>() as i64) % 2 == 0;
    match geometry.grid()? {
        Grid::Triangle => {
            Some(if is_like_first == geometry.is_inverted(first) { 'v' } else { '^' })
        }
        grid => (is_like_first || !grid.is_staggered()).then_some('o'),
    }
}

/// The map of some `places` in reading order on the grid of `board`. Each gap has its dot, so no
/// other reading is possible.
pub(super) fn map(board: &Board, places: &[Place]) -> String {
    let padding = if board.geometry().grid() == Some(Grid::Hex) { "" } else { " " };
    let (all, mut cells) = (Vec::from_iter(around(places, [0.0; 2])), places.iter().peekable());
    let line = |row: &[Place]| {
        let draw = |&at: &Place| match (mark(board, at), cells.next_if_eq(&&at)) {
            (Some(mark), Some(_)) => format!("{mark}{padding}"),
            (Some(_), None) => format!(".{padding}"),
            (None, _) => format!(" {padding}"),
        };
        String::from_iter(row.iter().map(draw)).trim_end().to_owned() + "\n"
    };
    all.chunk_by(|a, b| a[1] == b[1]).map(line).collect()
}
