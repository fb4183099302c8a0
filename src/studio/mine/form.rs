//! What all the kinds of entry have in common: their tools, and what each must tell.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Token};
use crate::view::svg::Picture;

/// The columns and rows of a board.
pub(super) type Size = [usize; 2];

/// Nobody enters a larger board by hand.
const LONGEST_SIDE: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EntryTool"))]
#[serde(rename_all = "camelCase")]
pub(in crate::studio) enum Tool {
    Tiles,
    Finished,
    Swap,
    Shift,
    Gap,
    Draw,
    Goal,
    RubOut,
    Close,
    Clues,
    Waypoints,
    Holes,
    Walls,
}

/// What a tool makes of a tap or a drag.
#[derive(PartialEq, Eq)]
pub(super) enum Gesture {
    /// It chooses the cell for the next number of the keypad.
    Choose,
    /// It takes two cells: the ends of a drag, or two taps.
    Pair,
    /// It takes every cell that is passed.
    Paint,
}

impl Tool {
    pub(super) fn gesture(self) -> Gesture {
        match self {
            Self::Tiles | Self::Clues => Gesture::Choose,
            Self::Swap | Self::Shift | Self::Goal | Self::Walls => Gesture::Pair,
            _ => Gesture::Paint,
        }
    }

    /// Its name, and how to use it.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Tiles => {
                ("Your tiles", "Tap the numbers as they stand in your puzzle, row by row.")
            }
            Self::Finished => (
                "When solved",
                "This is the puzzle when it is solved. Tap the cell where the gap ends.",
            ),
            Self::Swap => {
                ("Swap", "Is this the finished picture? If not, tap two pieces to swap them.")
            }
            Self::Shift => (
                "Shift",
                "If the picture is off centre, drag a piece to its place. The others follow.",
            ),
            Self::Gap => (
                "As it is now",
                "This is your puzzle as it is now. If the gap is elsewhere, tap that piece.",
            ),
            Self::Draw => {
                ("Draw", "Drag over the cells of each block. A tap makes a block of one cell.")
            }
            Self::Goal => ("Goal", "Drag a block to where it must end, or tap it and then there."),
            Self::RubOut => ("Rub out", "Tap a block to rub it out."),
            Self::Close => ("Close cells", "Tap the cells that no block can enter."),
            Self::Clues => ("Numbers", "Tap a cell, and then the number that it has."),
            Self::Waypoints => {
                ("Numbers", "Tap the cell of 1, then of 2, and so on. Tap a number to remove it.")
            }
            Self::Holes => ("Holes", "Tap or drag over the cells that your board lacks."),
            Self::Walls => ("Walls", "Tap the two cells that a wall parts, or drag across it."),
        }
    }
}

/// The board as a tool shows it.
#[derive(Default)]
pub(super) struct Sketch {
    pub(super) picture: String,
    /// The cell to mark as the gap, and those to cover as holes.
    pub(super) gap: Option<Cell>,
    pub(super) holes: Vec<Cell>,
}

/// One kind of puzzle, while it is entered.
pub(super) trait Form {
    fn size(&self) -> Size;

    /// Every cell that can be tapped, holes too.
    fn board(&self) -> Result<Board> {
        Board::rectangle(self.size()[0], self.size()[1], "adjacent")
    }

    /// The first is chosen at the beginning.
    fn tools(&self) -> &'static [Tool];

    /// How to use one of them just now.
    fn advice(&self, tool: Tool) -> &'static str {
        tool.words().1
    }

    /// The names of the ways in which such puzzles differ, and the index of the chosen one.
    fn variants(&self) -> (&'static [&'static str], usize) {
        (&[], 0)
    }

    fn choose_variant(&mut self, _index: usize) -> Result<()> {
        Ok(())
    }

    /// Uses a tool on one or more cells. One that takes a pair gets two.
    fn apply(&mut self, tool: Tool, cells: &[Cell]) -> Result<()>;

    /// The numbers of the keypad, each with whether it is on the board. 0 is the gap.
    fn keys(&self) -> Vec<(u32, bool)> {
        Vec::new()
    }

    /// Writes one of those on a cell, or with `None` rubs one out. Returns the cell for the next number.
    fn write(&mut self, _cell: Cell, _number: Option<u32>) -> Option<Cell> {
        None
    }

    fn sketch(&self, tool: Tool) -> Result<Sketch>;

    /// What is still to be entered, as a sentence.
    fn missing(&self) -> Option<String>;

    /// The puzzle, with its start or its clues. Nothing may be `missing`.
    fn puzzle(&self) -> Result<Puzzle>;

    /// What to check if the puzzle has no solution, in sentences.
    fn doubt(&self) -> &'static str;
}

pub(super) fn check_size(size: Size) -> Result<()> {
    match size.iter().all(|side| (2..=LONGEST_SIDE).contains(side)) {
        true => Ok(()),
        false => Err(Error::new(format!("a board here has 2 to {LONGEST_SIDE} columns and rows"))),
    }
}

/// The SVG of `picture`, to stand in the studio's page.
pub(super) fn draw(picture: Picture, puzzle: &Puzzle, id: &str) -> Result<String> {
    picture.inline(puzzle, id).map_err(|error| Error::new(error.to_string()))
}

/// A sliding puzzle whose tiles have these numbers in the `goal` and at the `start`, where 0 is a blank.
/// The start may lack some tiles, and then serves only to be drawn.
pub(super) fn tile_puzzle([width, height]: Size, goal: &[u32], start: &[u32]) -> Result<Puzzle> {
    let labels = Vec::from_iter(goal.iter().map(u32::to_string)).join(" ");
    let board = format!("board = {{ width = {width}, height = {height} }}");
    let puzzle = Puzzle::parse(&format!("{board}\ntokens.goal = '{labels}'"))?;
    let token = |number: &u32| puzzle.exact_token(&number.to_string()).unwrap_or(Token::BLANK);
    Ok(puzzle.starting_from(Position::new(start.iter().map(token).collect())))
}

/// The goal or the start of such a puzzle, with the gap on `gap`.
pub(super) fn sketch_tiles(puzzle: &Puzzle, is_goal: bool, gap: Option<Cell>) -> Result<Sketch> {
    let position = puzzle.start().filter(|_| !is_goal).unwrap_or(puzzle.goal());
    let picture = draw(Picture::Position(position, &[]), puzzle, "entry")?;
    Ok(Sketch { picture, gap, holes: Vec::new() })
}
