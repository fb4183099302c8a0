//! A puzzle while it is entered: it passes each input to its form, and says what there is to show.

use serde::{Deserialize, Serialize};

use super::form::{Form, Gesture, Size, Sketch, Tool, check_size};
use super::guide::impossible;
use super::numbers::Numbers;
use super::path::Path;
use super::pieces::Pieces;
use super::tray::Tray;
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::outcome::Outcome;
use crate::puzzle::{ClueKind, Puzzle};
use crate::slide::Blocks;
use crate::studio::slots::{self, Slot};
use crate::tour::Problem;

/// The kinds that begin with an empty board. A picture begins with its screenshot.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EntryKind"))]
#[serde(rename_all = "camelCase")]
pub(in crate::studio) enum Kind {
    Numbers,
    Blocks,
    Cars,
    Hidato,
    Waypoints,
}

#[derive(Clone, Serialize, Deserialize)]
enum Content {
    Numbers(Numbers),
    Pieces(Pieces),
    Tray(Tray),
    Path(Path),
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::studio) struct Entry {
    /// The script only compares this, to tell whether an input has left something to undo.
    #[cfg_attr(test, ts(type = "unknown"))]
    content: Content,
    tool: Tool,
    /// The cell for the next number, or the first of a pair.
    cursor: Option<Cell>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EntryInput"))]
#[serde(rename_all = "camelCase")]
pub(in crate::studio) enum Input {
    Tool(Tool),
    /// The cells that a tap or a drag has passed.
    Stroke(Vec<Cell>),
    /// A number of the keypad, or `null` to rub one out.
    Key(Option<u32>),
    Variant(usize),
    /// Begins again, with so many columns and rows.
    Size([usize; 2]),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::studio) struct EntryView {
    pub(super) entry: Entry,
    size: [usize; 2],
    /// SVG, in which the `gap` and the `holes` are still to be marked.
    picture: String,
    slots: Vec<Slot>,
    gap: Option<Cell>,
    holes: Vec<Cell>,
    /// Each with its name.
    tools: Vec<(Tool, &'static str)>,
    advice: &'static str,
    variants: Vec<&'static str>,
    variant: usize,
    /// The numbers of the keypad, each with whether it is on the board. 0 is the gap.
    keys: Vec<(u32, bool)>,
    /// What is still to be entered. The puzzle can be solved only if this and the `problem` are null.
    pub(super) missing: Option<String>,
    /// Why there is no solution and what to check, if that is known without a search.
    pub(super) problem: Option<String>,
    /// The names by which a problem calls the cells that are not holes.
    names: Vec<String>,
}

impl Entry {
    /// An empty board of the kind's commonest size.
    pub(super) fn new(kind: Kind) -> Result<Self> {
        Ok(Self::of(match kind {
            Kind::Numbers => Content::Numbers(Numbers::new([4, 4])),
            Kind::Blocks => Content::Tray(Tray::new([4, 5], Blocks::Free)),
            Kind::Cars => Content::Tray(Tray::new([6, 6], Blocks::Along)),
            Kind::Hidato => Content::Path(Path::new([6, 6], ClueKind::Given)),
            Kind::Waypoints => Content::Path(Path::new([6, 6], ClueKind::Waypoints)),
        }))
    }

    pub(super) fn of_picture(pieces: Pieces) -> Self {
        Self::of(Content::Pieces(pieces))
    }

    fn of(content: Content) -> Self {
        let mut entry = Self { content, tool: Tool::Tiles, cursor: None };
        entry.choose(entry.form().tools()[0]);
        entry
    }

    fn form(&self) -> &dyn Form {
        match &self.content {
            Content::Numbers(form) => form,
            Content::Pieces(form) => form,
            Content::Tray(form) => form,
            Content::Path(form) => form,
        }
    }

    fn form_mut(&mut self) -> &mut dyn Form {
        match &mut self.content {
            Content::Numbers(form) => form,
            Content::Pieces(form) => form,
            Content::Tray(form) => form,
            Content::Path(form) => form,
        }
    }

    pub(super) fn take(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Tool(tool) => self.choose(tool),
            Input::Stroke(cells) => self.stroke(&cells)?,
            Input::Key(number) => self.press(number)?,
            Input::Variant(index) if index < self.form().variants().0.len() => {
                self.form_mut().choose_variant(index)?
            }
            Input::Variant(_) => {}
            Input::Size(size) => self.resize(size)?,
        }
        Ok(())
    }

    fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        self.cursor = match (&self.content, tool) {
            (Content::Numbers(numbers), Tool::Tiles) => numbers.next_empty(Cell::new(0)),
            _ => None,
        };
    }

    fn stroke(&mut self, cells: &[Cell]) -> Result<()> {
        let [width, height] = self.form().size();
        let is_on_board = cells.iter().all(|cell| cell.index() < width * height);
        let (Some(&first), Some(&last), true) = (cells.first(), cells.last(), is_on_board) else {
            return Err(Error::new("the board has no such cell").fix("try again"));
        };
        let tool = self.tool;
        match (tool.gesture(), self.cursor.take()) {
            (Gesture::Paint, _) => self.form_mut().apply(tool, cells)?,
            (Gesture::Pair, _) if first != last => self.form_mut().apply(tool, &[first, last])?,
            (Gesture::Pair, Some(earlier)) => self.form_mut().apply(tool, &[earlier, last])?,
            (Gesture::Pair | Gesture::Choose, _) => self.cursor = Some(last),
        }
        Ok(())
    }

    fn press(&mut self, number: Option<u32>) -> Result<()> {
        let Some(cell) = self.cursor else {
            return Err(Error::new("no cell is chosen").fix("tap one first"));
        };
        let keys = self.form().keys();
        if let Some(number) = number.filter(|&number| keys.iter().all(|key| key.0 != number)) {
            return Err(Error::new(format!("this board has no {number}")).fix("check its size"));
        }
        self.cursor = self.form_mut().write(cell, number);
        Ok(())
    }

    fn resize(&mut self, size: Size) -> Result<()> {
        check_size(size)?;
        let variant = self.form().variants().1;
        *self = Self::of(match &self.content {
            Content::Numbers(_) => Content::Numbers(Numbers::new(size)),
            Content::Pieces(_) => return Err(Error::new("a picture is cut when it is cropped")),
            Content::Tray(_) => Content::Tray(Tray::new(size, Blocks::Free)),
            Content::Path(path) => Content::Path(Path::new(size, path.kind())),
        });
        self.form_mut().choose_variant(variant)
    }

    /// The puzzle, once all of it has been entered.
    pub(super) fn puzzle(&self) -> Result<Puzzle> {
        self.form()
            .missing()
            .map_or_else(|| self.form().puzzle(), |missing| Err(Error::new(missing)))
    }

    /// What to check if the puzzle has no solution.
    pub(super) fn doubt(&self) -> &'static str {
        self.form().doubt()
    }

    pub(super) fn view(self) -> Result<EntryView> {
        let form = self.form();
        let Sketch { picture, gap, holes } = form.sketch(self.tool)?;
        let (missing, (variants, variant)) = (form.missing(), form.variants());
        let puzzle = missing.is_none().then(|| form.puzzle()).transpose()?;
        // Only a solver's reasons name cells, and only for blocks and paths.
        let named =
            puzzle.as_ref().filter(|puzzle| puzzle.has_blocks() || puzzle.start().is_none());
        let names = named
            .into_iter()
            .flat_map(|puzzle| puzzle.board().cells().map(|cell| puzzle.board().name(cell)));
        Ok(EntryView {
            size: form.size(),
            picture,
            slots: slots::of_cells(&form.board()?).collect(),
            gap,
            holes,
            tools: form.tools().iter().map(|&tool| (tool, tool.words().0)).collect(),
            advice: form.advice(self.tool),
            variants: variants.to_vec(),
            variant,
            keys: if self.tool.gesture() == Gesture::Choose { form.keys() } else { Vec::new() },
            missing,
            problem: puzzle.as_ref().and_then(|puzzle| self.obstacle(puzzle)),
            names: names.collect(),
            entry: self,
        })
    }

    /// Why the finished `puzzle` has no solution, if that takes no search to tell.
    fn obstacle(&self, puzzle: &Puzzle) -> Option<String> {
        let reason = match puzzle.start().map(|start| puzzle.quick_solvability(start)) {
            None => Problem::new(puzzle.board(), puzzle.tour()).err()?.mistakes()[0].cause.clone(),
            Some(Outcome::Impossible(reason)) if puzzle.has_blocks() => reason,
            // On a rectangle with one gap, nothing but the parity can be wrong.
            Some(Outcome::Impossible(_)) => {
                "slides reach only half of all the orders, and this is in the other half".to_owned()
            }
            Some(_) => return None,
        };
        Some(impossible(&reason, self.doubt()))
    }
}
