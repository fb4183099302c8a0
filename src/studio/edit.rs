//! What an author can do to a file without typing in it.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value as Json;

use super::blocks::{self, BlockEdit, Drawings};
use super::document::Document;
use super::draft::new_id;
use super::reshape;
use super::tokens::{self, Tokens};
use super::waypoints::{self, WaypointEdit};
use crate::board::{Cell, check_word};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::slide::{Blocks, Token};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum Edit {
    /// Sets the value at a path, or with `null` removes it.
    Set(Vec<String>, #[cfg_attr(test, ts(type = "unknown"))] Json),
    /// Adds or removes the cells of these slots.
    Cells(Vec<usize>),
    /// Moves a cell of a graph by so much, in the units of the picture.
    MoveCell(Cell, [f64; 2]),
    /// Adds or removes a move.
    Edge([Cell; 2]),
    /// Has the goal want this label on these cells.
    Paint(Vec<Cell>, String),
    /// Swaps two tokens of the start.
    Swap([Cell; 2]),
    /// Brings to a cell of the start the token that comes at this place among the goal's.
    Enter(Cell, usize),
    Shuffle(u64),
    /// Makes this position the start. If the puzzle has blocks, the position may have other ones.
    Start(String),
    Block(BlockEdit),
    Give(Cell, u32),
    Waypoint(WaypointEdit),
    /// Adds a level with this key and value.
    AddLevel(String, #[cfg_attr(test, ts(type = "unknown"))] Json),
    /// Moves a level to another index, or with `null` removes it.
    MoveLevel(usize, Option<usize>),
    /// Makes this position the start, and removes the levels.
    Only(String),
    /// Removes every picture and sound that has one of these names.
    Forget(Vec<String>),
    /// Makes it a game of its own, whose players start afresh.
    NewId,
}

impl Edit {
    /// The cells that it names.
    fn cells(&self) -> &[Cell] {
        match self {
            Self::Edge(cells) | Self::Swap(cells) => cells,
            Self::Paint(cells, _) => cells,
            Self::Block(edit) => edit.cells(),
            Self::Waypoint(edit) => edit.cells(),
            Self::Enter(cell, _) | Self::Give(cell, _) | Self::MoveCell(cell, _) => {
                std::slice::from_ref(cell)
            }
            _ => &[],
        }
    }

    /// Whether it sets a part of the look, whose file may be yet to come.
    pub(super) fn sets_the_look(&self) -> bool {
        matches!(self, Self::Set(path, _) if path.first().is_some_and(|key| key == "look"))
    }

    /// Changes `document`, of which `puzzle` is the meaning if it has one. If the cells are numbered
    /// anew, returns one of them before and after.
    pub(super) fn apply(
        self,
        document: &mut Document,
        puzzle: Option<&Puzzle>,
    ) -> Result<Option<[Cell; 2]>> {
        if let (Self::Cells(_) | Self::Edge(_) | Self::Waypoint(_), Some(puzzle)) = (&self, puzzle)
        {
            waypoints::gather_walls(document, puzzle)?;
        }
        match (self, puzzle) {
            (Self::Set(path, value), Some(puzzle)) if path == ["tokens", "blocks"] => {
                set_blocks(document, puzzle, value)?
            }
            (Self::Set(path, value), _) => {
                let path: Vec<&str> = path.iter().map(String::as_str).collect();
                match value {
                    Json::Null => document.remove(&path)?,
                    value => document.set(&path, value)?,
                }
                if let (["board", "moves" | "wrap"], Some(puzzle)) = (&path[..], puzzle) {
                    reshape::refit_walls(document, puzzle.board())?;
                }
            }
            (Self::AddLevel(key, value), _) => document.add_level(&key, &value)?,
            (Self::MoveLevel(from, Some(to)), _) => document.move_level(from, to)?,
            (Self::MoveLevel(index, None), _) => remove_levels(document, puzzle, index..=index)?,
            (Self::Forget(names), _) => forget(document, &names)?,
            (Self::NewId, _) => document.set(&["id"], new_id())?,
            (_, None) => {
                return Err(Error::new("the file has a mistake").fix("mend it before you draw"));
            }
            (edit, Some(puzzle))
                if edit.cells().iter().any(|cell| cell.index() >= puzzle.board().len()) =>
            {
                return Err(Error::new("the board no longer has that cell").fix("try again"));
            }
            (Self::Paint(..) | Self::Swap(_) | Self::Enter(..), Some(puzzle))
                if puzzle.has_blocks() =>
            {
                return Err(Error::new("a block is not changed cell by cell")
                    .fix("move the whole block, or draw another"));
            }
            (Self::Block(edit), Some(puzzle)) => edit.apply(document, puzzle)?,
            (Self::Waypoint(edit), Some(puzzle)) => edit.apply(document, puzzle)?,
            (Self::Cells(slots), Some(puzzle)) => {
                return reshape::toggle_cells(document, puzzle, &slots);
            }
            (Self::MoveCell(cell, by), Some(puzzle)) => {
                reshape::move_cell(document, puzzle.board(), cell, by)?
            }
            (Self::Edge(cells), Some(puzzle)) => {
                reshape::toggle_edge(document, puzzle.board(), cells)?
            }
            (Self::Give(cell, step), Some(puzzle)) => {
                reshape::give_step(document, puzzle, cell, step)?
            }
            (Self::Paint(cells, label), Some(puzzle)) => {
                let known = puzzle
                    .token(&label)
                    .filter(|token| !token.is_blank())
                    .map(|token| puzzle.label(token));
                if label != "?" && label != "_" && known.is_none() {
                    check_word(&label, "label")?;
                }
                let mut tokens = Tokens::read(document, puzzle);
                cells
                    .into_iter()
                    .for_each(|cell| tokens.paint(cell, known.as_deref().unwrap_or(&label)));
                tokens.write(document, puzzle.board())?;
            }
            (Self::Swap([a, b]), Some(puzzle)) => {
                change_start(document, puzzle, |start: &mut [Token]| {
                    start.swap(a.index(), b.index())
                })?
            }
            (Self::Enter(cell, turn), Some(puzzle)) => {
                change_start(document, puzzle, |start: &mut [Token]| {
                    let wanted = entry_order(puzzle).nth(turn);
                    let from = (0..start.len()).rev().find(|&at: &usize| Some(start[at]) == wanted);
                    start.swap(cell.index(), from.unwrap_or(cell.index()));
                })?
            }
            (Self::Only(position), Some(puzzle)) => {
                remove_levels(document, Some(puzzle), 0..=usize::MAX)?;
                set_start(document, puzzle, &position)?
            }
            (Self::Start(position), Some(puzzle)) => set_start(document, puzzle, &position)?,
            (Self::Shuffle(seed), Some(puzzle)) => {
                let start = puzzle.shuffles(seed)?.next().expect("shuffles never end");
                if puzzle.has_blocks() {
                    set_start(document, puzzle, &puzzle.write_position(&start))?
                } else {
                    tokens::write_start(document, puzzle, start.tokens())?
                }
            }
        }
        Ok(None)
    }
}

/// The tokens in the order in which they are entered, if each has a label of its own.
pub(super) fn entry_order(puzzle: &Puzzle) -> impl Iterator<Item = Token> {
    let can_be_entered = !puzzle.has_blocks() && puzzle.check_for_image().is_ok();
    (1..=puzzle.label_count()).map(Token::new).filter(move |_| can_be_entered)
}

/// Sets `tokens.blocks`, where null means none.
fn set_blocks(document: &mut Document, puzzle: &Puzzle, value: Json) -> Result<()> {
    let path = ["tokens", "blocks"];
    match (puzzle.has_blocks(), value.is_null() || value == Blocks::None.name()) {
        (true, true) => blocks::turn_off(document, puzzle),
        (false, true) => document.remove(&path),
        (true, false) => document.set(&path, value),
        (false, false) => {
            document.set(&path, value)?;
            blocks::turn_on(document, puzzle)
        }
    }
}

fn set_start(document: &mut Document, puzzle: &Puzzle, position: &str) -> Result<()> {
    if !puzzle.has_blocks() {
        return tokens::write_start(document, puzzle, puzzle.read_position(position)?.tokens());
    }
    let mut drawings = Drawings::read(document, puzzle);
    drawings.start_from(puzzle, position)?;
    drawings.write(document, puzzle.board())
}

/// Removes the levels at these `indexes`, and the look of any block that only they had.
fn remove_levels(
    document: &mut Document,
    puzzle: Option<&Puzzle>,
    indexes: RangeInclusive<usize>,
) -> Result<()> {
    let drawings =
        puzzle.filter(|puzzle| puzzle.has_blocks()).map(|puzzle| Drawings::read(document, puzzle));
    for index in
        (0..document.items(&["levels"]).len()).rev().filter(|index| indexes.contains(index))
    {
        document.remove_level(index)?;
    }
    drawings.map_or(Ok(()), |drawings| drawings.forget_levels(document, indexes))
}

fn change_start(
    document: &mut Document,
    puzzle: &Puzzle,
    change: impl FnOnce(&mut [Token]),
) -> Result<()> {
    let mut start = puzzle.start().unwrap_or(puzzle.goal()).tokens().to_vec();
    change(&mut start);
    tokens::write_start(document, puzzle, &start)
}

fn forget(document: &mut Document, names: &[String]) -> Result<()> {
    for (path, _) in document.assets().into_iter().filter(|(_, name)| names.contains(name)) {
        document.remove(&Vec::from_iter(path.iter().map(String::as_str)))?;
    }
    Ok(())
}
