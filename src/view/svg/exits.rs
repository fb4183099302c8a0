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
const RIM_GAP: f64 = 6.0;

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
        // In print, a bar would look like a wall.
        let has_bars = is_prominent && self.setting != Setting::Print;
        let bars = |exit| if has_bars { self.bars_in_rim(exit) } else { Vec::new() };
        let bars = Vec::from_iter(exits.iter().map(bars));
        // In print, a tint would look like a block.
        let tint = if self.setting == Setting::Print { 0.0 } else { 0.16 };
        for exit in &exits {
            self.exit(exit, tint)?;
        }
        tokens(self)?;
        for (exit, bars) in exits.iter().zip(bars) {
            if is_prominent && bars.is_empty() {
                // Nothing else would show where it is while other blocks cover it.
                self.exit(exit, 0.0)?;
            }
            let attributes = format!(r#"class="gate" stroke="{}" stroke-width="6""#, exit.colour);
            self.paths(attributes, bars.into_iter())?;
        }
        Ok(())
    }

    /// The dashes of an exit lie in the gaps between cells, and so between any blocks beside it.
    fn exit(&mut self, Exit { centres, colour }: &Exit, tint: f64) -> io::Result<()> {
        writeln!(
            self.out,
            r#"<path class="exit" d="{}" fill="{colour}" fill-opacity="{tint}" stroke="{colour}" stroke-width="2.5" stroke-dasharray="4 6"/>"#,
            self.layout.union(centres, 0.0, 9.0)
        )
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
