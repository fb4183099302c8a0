//! The board as the script needs it: no geometry, only lists.

use std::collections::BTreeMap;

use serde::Serialize;

use super::GameData;
use crate::board::{Board, Cell, Direction};
use crate::puzzle::Puzzle;
use crate::view::svg::{PITCH, PictureLayout, Vector};

#[derive(Serialize)]
pub(super) struct BoardData {
    names: Vec<String>,
    centres: Vec<[i64; 2]>,
    pitch: i64,
    neighbours: Vec<Vec<usize>>,
    wrapped: BTreeMap<String, [i64; 2]>,
    directions: Vec<DirectionData>,
}

#[derive(Serialize)]
struct DirectionData {
    next: Vec<Option<usize>>,
    key: Option<String>,
    arrow: char,
}

impl BoardData {
    pub(super) fn new(puzzle: &Puzzle, game: &GameData) -> Self {
        let board = puzzle.board();
        let layout = PictureLayout::new(board);
        let pair = |vector: Vector| [vector.x, vector.y];
        let moves = board.edges().flat_map(|(a, b)| [(a, b), (b, a)]);
        let wrapped = moves.filter_map(|(from, to)| {
            Some((format!("{}-{}", from.index(), to.index()), pair(layout.wrapped(from, to)?)))
        });
        Self {
            names: board.cells().map(|cell| board.name(cell)).collect(),
            centres: board.cells().map(|cell| pair(layout.centre(cell))).collect(),
            pitch: PITCH,
            neighbours: board
                .cells()
                .map(|cell| board.neighbours(cell).map(Cell::index).collect())
                .collect(),
            wrapped: wrapped.collect(),
            directions: match game {
                GameData::Slide(_) => directions(board, puzzle.goal().blanks().count()),
                GameData::Tour(_) => Vec::new(),
            },
        }
    }
}

/// A direction has a key only if it names one slide, which takes a single blank. The arrow keys
/// are left to the cursor unless they can make every slide.
fn directions(board: &Board, blanks: usize) -> Vec<DirectionData> {
    let geometry = board.geometry();
    let arrows_suffice = board.edges().all(|(a, b)| geometry.direction(a, b).is_some());
    let data = |direction: Direction| {
        let arrow_key = arrows_suffice.then(|| format!("arrow{}", direction.name()));
        let step = |cell: Cell| geometry.step(cell, direction).map(Cell::index);
        DirectionData {
            next: board.cells().map(step).collect(),
            key: geometry.key(direction).map(String::from).or(arrow_key).filter(|_| blanks == 1),
            arrow: direction.arrow(),
        }
    };
    geometry.directions().map(data).collect()
}
