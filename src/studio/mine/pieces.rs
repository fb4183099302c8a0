//! A scrambled picture. Its pieces are numbered by where they are now, so it is the goal that is entered.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::form::{Form, Size, Sketch, Tool, check_size, sketch_tiles, tile_puzzle};
use super::jigsaw::{self, Area, Photo, Proposal};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;

/// A piece with a shorter side, in pixels, has no edge to match.
const LEAST_PIECE: f32 = 10.0;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::studio) struct Screenshot {
    /// Red, green, blue and alpha, row by row, in base64.
    pixels: String,
    width: usize,
    /// About where the board is, as its span across and its span down.
    crop: [[f32; 2]; 2],
    /// The columns and rows of the board.
    size: [usize; 2],
}

impl Screenshot {
    /// The likeliest finished picture that slides can reach, and where each piece lies in the screenshot.
    pub(super) fn arrange(self) -> Result<(Pieces, Vec<Area>)> {
        let Self { pixels, width, crop, size } = self;
        check_size(size)?;
        let photo = BASE64_STANDARD.decode(pixels).ok().and_then(|rgba| Photo::new(width, rgba));
        let photo =
            photo.ok_or_else(|| Error::new("the picture cannot be read").fix("choose another"))?;
        if [0, 1]
            .iter()
            .any(|&axis| crop[axis][1] - crop[axis][0] < LEAST_PIECE * size[axis] as f32)
        {
            return Err(Error::new("the pieces are too small to match").fix("use a larger picture"));
        }
        let can_be_reached = |gap: usize, order: &[usize]| {
            let puzzle = Pieces { size, gap, order: order.to_vec() }.puzzle();
            puzzle.is_ok_and(|puzzle| {
                puzzle.start().is_some_and(|start| puzzle.unsolvable(start).is_none())
            })
        };
        let Proposal { pieces, gap, order } = jigsaw::propose(&photo, crop, size, can_be_reached);
        Ok((Pieces { size, gap, order }, pieces))
    }
}

/// A piece is known by the index of the cell on which it is now.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Pieces {
    size: Size,
    /// The piece that is the gap.
    gap: usize,
    /// The piece on each cell of the finished picture.
    order: Vec<usize>,
}

impl Pieces {
    /// Moves every piece as far as from one cell to the other. Those that leave by one side come in at the other.
    fn shift(&mut self, from: Cell, to: Cell) {
        let [columns, rows] = self.size;
        let right = (to.index() % columns + columns - from.index() % columns) % columns;
        let down = (to.index() / columns + rows - from.index() / columns) % rows;
        self.order.chunks_mut(columns).for_each(|row| row.rotate_right(right));
        self.order.rotate_right(down * columns);
    }
}

impl Form for Pieces {
    fn size(&self) -> Size {
        self.size
    }

    fn tools(&self) -> &'static [Tool] {
        &[Tool::Swap, Tool::Shift, Tool::Gap]
    }

    fn apply(&mut self, tool: Tool, cells: &[Cell]) -> Result<()> {
        match (tool, cells) {
            (Tool::Swap, [a, b]) => self.order.swap(a.index(), b.index()),
            (Tool::Shift, &[from, to]) => self.shift(from, to),
            (_, cells) => self.gap = cells[0].index(),
        }
        Ok(())
    }

    fn sketch(&self, tool: Tool) -> Result<Sketch> {
        let puzzle = self.puzzle()?;
        let gap = if tool != Tool::Gap {
            puzzle.goal().blanks().next()
        } else {
            Some(Cell::new(self.gap))
        };
        sketch_tiles(&puzzle, tool != Tool::Gap, gap)
    }

    fn missing(&self) -> Option<String> {
        None
    }

    fn puzzle(&self) -> Result<Puzzle> {
        let number = |piece: usize| if piece == self.gap { 0 } else { piece as u32 + 1 };
        let goal = Vec::from_iter(self.order.iter().copied().map(number));
        tile_puzzle(self.size, &goal, &Vec::from_iter((0..goal.len()).map(number)))
    }

    fn doubt(&self) -> &'static str {
        "If the picture looks right, swap two pieces that look alike, such as two of the sky."
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_takes_the_whole_picture_along() {
        let mut pieces = Pieces { size: [3, 2], gap: 5, order: (0..6).collect() };
        pieces.apply(Tool::Shift, &[Cell::new(2), Cell::new(3)]).unwrap();
        assert_eq!(pieces.puzzle().unwrap().write_goal(), "_ 4 5/3 1 2");
    }
}
