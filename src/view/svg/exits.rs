//! Exits: the places to which the goal sends its blocks.

use std::io;

use super::blocks::blocks_of;
use super::canvas::{Canvas, Setting};
use super::colours::token_colours;
use super::layout::PITCH;
use crate::look::Colour;
use crate::puzzle::Puzzle;

/// More exits than this are shown only beneath the blocks, which their lines would hide.
const MOST_PROMINENT: usize = 3;

/// How far outside the board the mark in the rim lies.
const RIM_GAP: f64 = 5.0;

struct Exit {
    /// Those of its cells.
    centres: Vec<[f64; 2]>,
    colour: Colour,
}

impl Canvas<'_> {
    /// Draws the `tokens` over the exits of a puzzle of blocks. Each exit is tinted and outlined in its block's
    /// colour, and has a bar wherever it meets the edge of the board.
    pub(super) fn among_exits(
        &mut self,
        puzzle: &Puzzle,
        tokens: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let exits = self.exits(puzzle);
        let is_prominent = exits.len() <= MOST_PROMINENT;
        for Exit { centres, colour } in &exits {
            writeln!(
                self.out,
                r#"<path class="exit" d="{}" fill="{colour}" fill-opacity="0.16" stroke="{colour}" stroke-width="2" stroke-dasharray="5 6"/>"#,
                self.layout.union(centres, 3.0, 11.0)
            )?;
        }
        tokens(self)?;
        for exit in exits.iter().filter(|_| is_prominent) {
            let (Exit { centres, colour }, bars) = (exit, self.bars_in_rim(exit));
            if bars.is_empty() {
                // Nothing else would show where it is while other blocks cover it.
                writeln!(
                    self.out,
                    r#"<path class="exit" d="{}" fill="none" stroke="{colour}" stroke-width="3" stroke-dasharray="5 6"/>"#,
                    self.layout.union(centres, 0.0, 11.0)
                )?;
            }
            let attributes = format!(r#"class="gate" stroke="{colour}" stroke-width="6""#);
            self.paths(attributes, bars.into_iter())?;
        }
        Ok(())
    }

    fn exits(&self, puzzle: &Puzzle) -> Vec<Exit> {
        if !puzzle.has_blocks() {
            return Vec::new();
        }
        let (colours, named) = (token_colours(puzzle), blocks_of(puzzle, &puzzle.shown_goal()));
        let exits = named.into_iter().map(|(token, cells)| Exit {
            centres: cells.into_iter().map(|cell| puzzle.board().centre(cell)).collect(),
            colour: if self.setting == Setting::Print { self.ink } else { colours[token.index()] },
        });
        exits.collect()
    }

    /// Path data for a bar outside each side of `exit` that has no cell beyond it. The rim of a wrapped board
    /// has its arrows instead.
    fn bars_in_rim(&self, exit: &Exit) -> Vec<String> {
        let (layout, board) = (self.layout, self.layout.board);
        let has_cell = |place: [f64; 2]| {
            board.cells().any(|cell| (layout.centre(cell) - layout.at(place)).length() < 4.0)
        };
        let mut bars = Vec::new();
        for contour in board.geometry().contours(&exit.centres) {
            let outside = contour.inset(-RIM_GAP / PITCH as f64);
            for (ends, beyond) in outside.sides().zip(contour.centres_beyond()) {
                if !board.wrap().any() && !has_cell(beyond) {
                    bars.push(format!("M{}L{}", layout.at(ends[0]), layout.at(ends[1])));
                }
            }
        }
        bars
    }
}
