//! The board as the script needs it: no geometry, only lists.

use std::collections::BTreeMap;

use serde::Serialize;

use super::GameData;
use crate::board::{Board, Cell};
use crate::game::Heading;
use crate::puzzle::Puzzle;
use crate::view::svg::{Layout, PITCH, Spot};

#[derive(Serialize)]
pub(super) struct BoardData {
    names: Vec<String>,
    centres: Vec<[i64; 2]>,
    pitch: i64,
    neighbours: Vec<Vec<usize>>,
    wrapped: BTreeMap<String, [i64; 2]>,
    directions: Vec<Direction>,
}

#[derive(Serialize)]
struct Direction {
    next: Vec<Option<usize>>,
    key: Option<String>,
    arrow: char,
}

impl BoardData {
    pub(super) fn new(puzzle: &Puzzle, game: &GameData) -> Self {
        let board = puzzle.board();
        let layout = Layout::new(board);
        let pair = |spot: Spot| [spot.x, spot.y];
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
fn directions(board: &Board, blanks: usize) -> Vec<Direction> {
    let headings = Heading::all(board);
    let arrows_suffice = board
        .edges()
        .all(|(a, b)| headings.iter().any(|heading| heading.step(board, a) == Some(b)));
    let direction = |&heading: &Heading| {
        let [column, row] = heading.signs().map(|sign| (sign + 1) as usize);
        let arrow_key = ["arrowleft", ["arrowup", "", "arrowdown"][row], "arrowright"][column];
        let key = heading.key(board).map(String::from).or(arrows_suffice.then(|| arrow_key.into()));
        Direction {
            next: board.cells().map(|cell| heading.step(board, cell).map(Cell::index)).collect(),
            key: key.filter(|_| blanks == 1),
            arrow: [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']][row][column],
        }
    };
    headings.iter().map(direction).collect()
}
