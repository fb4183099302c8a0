//! The board as the script needs it, to draw on the picture and to tell what a pointer is over.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use crate::board::{Board, Cell, Direction};
use crate::look::Colour;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Shape, Token};
use crate::view::svg::{PITCH, PictureLayout, Vector, draws_whole_blocks};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct BoardData<'a> {
    names: Vec<String>,
    /// In the units of the picture, like all lengths here.
    centres: Vec<[i64; 2]>,
    /// The triangles that point down.
    inverted: Vec<Cell>,
    /// The distance between cells that touch.
    pitch: i64,
    /// By "from-to": the way that a move across a wrap sets out.
    wrapped: BTreeMap<String, [i64; 2]>,
    directions: Vec<DirectionData>,
    /// Whether the grid's moves are only those between cells that touch, so that none is diagonal.
    moves_touch: bool,
    /// By token. Token 0 is a blank.
    labels: Vec<String>,
    goal: &'a Position,
    /// Whether one move may take a token several cells. Otherwise tokens are pushed, in rows too.
    is_dragged: bool,
    /// Whether all the cells of a token are drawn as one block.
    has_blocks: bool,
    /// A block's slides name it by one cell, its anchor. That is its first cell, unless it lies across the seam
    /// of a wrapped board. Then the anchor is here, by the block's cells in order, as in "0-3".
    anchors: BTreeMap<String, Cell>,
    /// If it has no picture of its own: its blocks, as indexes of those that the page's boards share.
    shared_blocks: Option<&'a [usize]>,
    has_start: bool,
    /// By step of a tour, from the first.
    colours: Vec<String>,
    /// The same for the numbers on them.
    inks: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DirectionData {
    direction: Direction,
    /// None for a direction that leads to another layer.
    way: Option<[i64; 2]>,
    key: Option<char>,
    arrow: char,
}

impl<'a> BoardData<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, shared_blocks: Option<&'a [usize]>) -> Self {
        let board = puzzle.board();
        let layout = PictureLayout::in_page(puzzle);
        let wrapped = moves(board).filter_map(|(from, to)| {
            Some((format!("{}-{}", from.index(), to.index()), pair(layout.wrapped(from, to)?)))
        });
        let label = |index: usize| puzzle.label(Token::new(index)).into_owned();
        let has_blocks = draws_whole_blocks(puzzle);
        let ramp = puzzle.look().ramp();
        let colours = (0..board.len()).map(|step: usize| Colour::along(&ramp, step, board.len()));
        Self {
            names: board.cells().map(|cell| board.name(cell)).collect(),
            centres: board.cells().map(|cell| pair(layout.centre(cell))).collect(),
            inverted: board.cells().filter(|&cell| board.geometry().is_inverted(cell)).collect(),
            pitch: PITCH,
            wrapped: wrapped.collect(),
            directions: directions(board),
            moves_touch: layout.moves_touch(),
            labels: (0..=puzzle.label_count()).map(label).collect(),
            goal: puzzle.goal(),
            is_dragged: puzzle.is_searched_as_blocks(),
            has_blocks,
            anchors: if has_blocks { anchors_across_seams(puzzle) } else { BTreeMap::new() },
            shared_blocks,
            has_start: puzzle.start().is_some() || puzzle.tour().clues().is_some(),
            inks: colours.clone().map(|colour| colour.ink().to_string()).collect(),
            colours: colours.map(|colour| colour.to_string()).collect(),
        }
    }
}

fn anchors_across_seams(puzzle: &Puzzle) -> BTreeMap<String, Cell> {
    let (board, start) = (puzzle.board(), puzzle.start().unwrap_or(puzzle.goal()));
    let shape = |token: Token| {
        let cells = Vec::from_iter(board.cells().filter(|&cell| start[cell] == token));
        Some(Shape::of(board, &cells).ok()?.0)
    };
    let blocks =
        (1..=puzzle.label_count()).map(Token::new).filter(|&token| !puzzle.is_fixed(token));
    let shapes: HashSet<Shape> = blocks.filter(|_| board.wrap().any()).filter_map(shape).collect();
    let entry = |shape: &Shape, anchor: Cell| {
        let mut cells = shape.cells(board, anchor)?;
        cells.sort_unstable();
        let names = Vec::from_iter(cells.iter().map(|cell| cell.index().to_string()));
        (cells[0] != anchor).then(|| (names.join("-"), anchor))
    };
    shapes
        .iter()
        .flat_map(|shape| board.cells().filter_map(move |anchor| entry(shape, anchor)))
        .collect()
}

fn pair(Vector { x, y }: Vector) -> [i64; 2] {
    [x, y]
}

fn moves(board: &Board) -> impl Iterator<Item = (Cell, Cell)> {
    board.edges().flat_map(|(a, b)| [(a, b), (b, a)])
}

/// The directions in which some token can go.
fn directions(board: &Board) -> Vec<DirectionData> {
    let geometry = board.geometry();
    let data = |direction: Direction| {
        board.cells().find_map(|from| geometry.step(from, direction))?;
        let way = geometry
            .heading(direction)
            .map(|way: [f64; 2]| pair(Vector::scaled(way, PITCH as f64)));
        let (key, arrow) = (geometry.key(direction), direction.arrow());
        Some(DirectionData { direction, way, key, arrow })
    };
    geometry.directions().filter_map(data).collect()
}
