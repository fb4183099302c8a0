//! A tray of blocks. It is the text of a puzzle file, and the editor's own edits change it.

use serde::{Deserialize, Serialize};

use super::form::{Form, Size, Sketch, Tool, draw};
use crate::board::Cell;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::slide::Blocks;
use crate::studio::blocks::{self, BlockEdit};
use crate::studio::document::Document;
use crate::view::svg::Picture;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tray {
    size: Size,
    text: String,
}

impl Tray {
    pub(super) fn new([width, height]: Size, blocks: Blocks) -> Self {
        let [start, goal] =
            ["_", "?"].map(|mark| vec![vec![mark; width].join(" "); height].join("/"));
        let text = format!(
            "[board]\nwidth = {width}\nheight = {height}\n\
             [tokens]\nblocks = '{}'\nstart = '{start}'\ngoal = '{goal}'\n",
            blocks.name()
        );
        Self { size: [width, height], text }
    }

    /// Whether its blocks slide only lengthwise, as cars do.
    fn has_cars(&self) -> bool {
        self.puzzle().is_ok_and(|puzzle| puzzle.blocks() == Blocks::Along)
    }

    /// Makes a `change`, unless the text would then be no puzzle.
    fn change(&mut self, change: impl FnOnce(&mut Document, &Puzzle) -> Result<()>) -> Result<()> {
        let mut document = Document::parse(&self.text)?;
        change(&mut document, &self.puzzle()?)?;
        let text = document.to_string();
        Puzzle::parse(&text)?;
        self.text = text;
        Ok(())
    }
}

impl Form for Tray {
    fn size(&self) -> Size {
        self.size
    }

    fn tools(&self) -> &'static [Tool] {
        &[Tool::Draw, Tool::Goal, Tool::RubOut, Tool::Close]
    }

    fn advice(&self, tool: Tool) -> &'static str {
        match (tool, self.has_cars()) {
            (Tool::Draw, true) => "Drag along each car and lorry, from one end to the other.",
            (Tool::Goal, true) => "Drag the car that must get out until it stands at the exit.",
            (Tool::RubOut, true) => "Tap a car to rub it out.",
            _ => tool.words().1,
        }
    }

    fn variants(&self) -> (&'static [&'static str], usize) {
        (&["Slide any way", "Slide lengthwise"], usize::from(self.has_cars()))
    }

    fn choose_variant(&mut self, index: usize) -> Result<()> {
        let blocks = [Blocks::Free, Blocks::Along][index];
        self.change(|document, _| document.set(&["tokens", "blocks"], blocks.name()))
    }

    fn apply(&mut self, tool: Tool, cells: &[Cell]) -> Result<()> {
        let edit = match (tool, cells) {
            (Tool::Goal, &[from, to]) => BlockEdit::SetGoal([from, to]),
            (Tool::RubOut, _) => BlockEdit::RubOut(cells.to_vec()),
            (Tool::Close, _) => BlockEdit::Close(cells.to_vec()),
            _ => BlockEdit::Draw(cells.to_vec()),
        };
        self.change(|document, puzzle| edit.apply(document, puzzle))
    }

    fn sketch(&self, _: Tool) -> Result<Sketch> {
        let puzzle = self.puzzle()?;
        let picture = draw(Picture::Position(puzzle.origin(), &[]), &puzzle, "entry")?;
        Ok(Sketch { picture, ..Sketch::default() })
    }

    fn missing(&self) -> Option<String> {
        let puzzle = self.puzzle().ok().filter(blocks::lacks_goal)?;
        let sentence = match puzzle.blocks() {
            Blocks::Along => "Draw all the cars, and then show the exit under Goal",
            _ => "Draw all the blocks, and then set the goal",
        };
        Some(sentence.to_owned())
    }

    fn puzzle(&self) -> Result<Puzzle> {
        Puzzle::parse(&self.text)
    }

    fn doubt(&self) -> &'static str {
        "Check the shape of each block, where the goal is, and which way blocks slide."
    }
}
