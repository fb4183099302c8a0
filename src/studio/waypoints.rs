//! Edits of a puzzle's waypoints. They always leave the numbers 1, 2, 3… with none skipped.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::document::Document;
use super::drawing::redraw_waypoints;
use super::reshape;
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::puzzle::{Game, Puzzle, text};

const PATH: [&str; 2] = ["tour", "waypoints"];

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum WaypointEdit {
    /// Makes these the only two, since a file cannot have just one.
    Begin([Cell; 2]),
    /// Gives a cell this number, or with `null` the one after the last. Later numbers rise by one.
    Put(Cell, Option<usize>),
    /// Removes the one on this cell, and later numbers fall by one. The last two go together.
    Remove(Cell),
    /// Moves one to another cell. If that has one too, they swap.
    Move([Cell; 2]),
    /// Takes these waypoints and walls in the place of the puzzle's. The text is as `--waypoints` reads it.
    Take(String),
    /// Adds the puzzle as a level.
    Keep,
}

impl WaypointEdit {
    /// The cells that it names.
    pub(super) fn cells(&self) -> &[Cell] {
        match self {
            Self::Begin(cells) | Self::Move(cells) => cells,
            Self::Put(cell, _) | Self::Remove(cell) => std::slice::from_ref(cell),
            Self::Take(_) | Self::Keep => &[],
        }
    }

    pub(super) fn apply(self, document: &mut Document, puzzle: &Puzzle) -> Result<()> {
        let board = puzzle.board();
        let mut order = puzzle.tour().waypoint_cells(board)?;
        match self {
            Self::Keep => return keep(document, puzzle),
            Self::Begin(cells) => order = cells.into(),
            Self::Put(cell, number) => {
                order.retain(|&own| own != cell);
                let index = number.map_or(usize::MAX, |number| number.saturating_sub(1));
                order.insert(index.min(order.len()), cell);
            }
            Self::Remove(cell) => order.retain(|&own| own != cell),
            Self::Move([from, to]) => {
                for own in order.iter_mut().filter(|own| [from, to].contains(own)) {
                    *own = if *own == from { to } else { from };
                }
            }
            Self::Take(line) => {
                let set = text::read_waypoints(&Puzzle::new(board.without_walls()), &line)?.value;
                order = set.tour().waypoint_cells(board)?;
                reshape::write_walls(document, set.board())?;
            }
        }
        match redraw_waypoints(&document.value(&PATH), board, &order) {
            Some(drawing) => document.set(&PATH, drawing)?,
            None => return document.remove(&PATH),
        }
        // Waypoints take the place of all these, and only a tour has any use for them.
        ["given", "start", "end"]
            .into_iter()
            .try_for_each(|key| document.remove(&["tour", key]))?;
        match puzzle.game() {
            Game::Tour => Ok(()),
            _ => document.set(&["game"], Game::Tour.name()),
        }
    }
}

/// Moves to `[board]` any walls that are written after the puzzle's waypoints, so that an edit finds all the
/// walls in one place.
pub(super) fn gather_walls(document: &mut Document, puzzle: &Puzzle) -> Result<()> {
    let (board, written) = (puzzle.board(), document.value(&PATH));
    if reshape::read_waypoints(board, &written).is_none_or(|(_, walls)| walls.is_empty()) {
        return Ok(());
    }
    reshape::write_walls(document, board)?;
    let order = puzzle.tour().waypoint_cells(board)?;
    document.set(&PATH, redraw_waypoints(&written, board, &order))
}

/// The level gets a copy of the board under `[puzzles]`, and its own walls. The author can then draw the next
/// puzzle without changing this one. Levels on equal boards share one copy.
fn keep(document: &mut Document, puzzle: &Puzzle) -> Result<()> {
    let written = document.value(&PATH);
    if puzzle.tour().waypoints.is_none() {
        return Err(Error::new("there are no waypoints yet").fix("put some on the board"));
    }
    let mut table = document.value(&["board"]).as_object().cloned().unwrap_or_default();
    let walls = table.remove("walls");
    let (copy, known) = (json!({ "board": table }), document.value(&["puzzles"]));
    let mut names = (1..).map(|number: usize| format!("board{number}"));
    let name = names
        .find(|name| known.get(name).is_none_or(|own| *own == copy))
        .expect("the names never end");
    if known.get(&name).is_none() {
        let entries =
            table.iter().map(|(key, value)| (vec!["puzzles", &name, "board", key], value.clone()));
        document.set_all(entries.collect())?;
    }
    let index = document.items(&["levels"]).len().to_string();
    document.add_level("puzzle", &json!(name))?;
    let closed = puzzle.tour().closed.then_some(Json::Bool(true));
    let values = [("waypoints", Some(written)), ("walls", walls), ("closed", closed)];
    let values =
        values.into_iter().filter_map(|(key, value)| Some((vec!["levels", &index, key], value?)));
    document.set_all(values.collect())
}
