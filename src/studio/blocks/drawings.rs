//! Reads the start, the goal and the levels of a file of blocks, and writes back those that have changed.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde_json::Value as Json;

use super::{describe, replace};
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::puzzle::{Mark, Puzzle, text};
use crate::studio::document::Document;
use crate::studio::drawing::redraw;
use crate::studio::tokens::forget_looks;

/// By cell.
type Drawing = Vec<Mark>;

pub(in crate::studio) struct Drawings {
    /// If the file has none, this is its goal.
    pub(super) start: Drawing,
    /// Only the start says which cells are closed, so this has `?` on them.
    pub(super) goal: Drawing,
    /// With the index of each one's level. Each may have blocks of its own.
    levels: Vec<(String, Drawing)>,
    /// The start, the goal and each level before any change.
    former: Vec<Drawing>,
}

impl Drawings {
    pub(in crate::studio) fn read(document: &Document, puzzle: &Puzzle) -> Self {
        let of_level = |index: String| {
            let position = document.text(&["levels", &index, "position"])?;
            let (own, position) = text::read_start(puzzle, &position).ok()?.value;
            Some((index, own.marks(&position)))
        };
        let mut drawings = Self {
            start: puzzle.marks(puzzle.origin()),
            goal: goal_of(puzzle),
            levels: document.own_levels().into_iter().filter_map(of_level).collect(),
            former: Vec::new(),
        };
        drawings.former = drawings.with_paths().map(|(_, drawing)| drawing.clone()).collect();
        drawings
    }

    /// The start, the goal and each level, with their places in the file.
    fn with_paths(&self) -> impl Iterator<Item = (Vec<&str>, &Drawing)> {
        let levels =
            self.levels.iter().map(|(index, own)| (vec!["levels", index, "position"], own));
        [(vec!["tokens", "start"], &self.start), (vec!["tokens", "goal"], &self.goal)]
            .into_iter()
            .chain(levels)
    }

    /// If the goal shows every block, its blanks become `?`. That asks the same, and leaves room for more blocks.
    pub(super) fn loosen_goal(&mut self) {
        let is_shown = |mark: &Mark| !matches!(mark, Mark::Label(_)) || self.goal.contains(mark);
        if self.start.iter().all(is_shown) {
            replace(&mut self.goal, &Mark::Blank, &Mark::Any);
        }
    }

    /// Makes `position` the start. It may have other blocks than `puzzle`.
    pub(in crate::studio) fn start_from(&mut self, puzzle: &Puzzle, position: &str) -> Result<()> {
        let (own, position) = text::read_start(puzzle, position)?.value;
        (self.start, self.goal) = (own.marks(&position), goal_of(&own));
        Ok(())
    }

    /// Removes the look of each label that only the levels at these `indexes` had.
    pub(in crate::studio) fn forget_levels(
        mut self,
        document: &mut Document,
        indexes: RangeInclusive<usize>,
    ) -> Result<()> {
        self.levels.retain(|(index, _)| !index.parse().is_ok_and(|index| indexes.contains(&index)));
        self.forget_lost_labels(document)
    }

    /// The drawings for a new board, whose cells come from these `sources` on the `old` one. A new cell is
    /// blank. It is an error if a block covers a lost one.
    pub(in crate::studio) fn reshaped(
        mut self,
        old: &Board,
        sources: &[Option<Cell>],
    ) -> Result<Self> {
        for cell in old.cells().filter(|&cell| !sources.contains(&Some(cell))) {
            for (path, drawing) in self.with_paths() {
                let block @ Mark::Label(_) = &drawing[cell.index()] else { continue };
                let (place, fix) = match path[..] {
                    [_, "start"] => ("the start".to_owned(), "move it or rub it out first"),
                    [_, "goal"] => ("the goal".to_owned(), "change its goal first"),
                    _ => {
                        let number = path[1].parse().map_or(0, |index: usize| index + 1);
                        (format!("level {number}"), "change or remove that level first")
                    }
                };
                let cause = format!("{} covers {} in {place}", describe(block), old.name(cell));
                return Err(Error::new(cause).fix(fix));
            }
        }
        self.loosen_goal();
        let carry = |drawing: &mut Drawing, new: Mark| {
            let mark =
                |source: &Option<Cell>| source.map_or(&new, |cell| &drawing[cell.index()]).clone();
            *drawing = sources.iter().map(mark).collect();
        };
        carry(&mut self.start, Mark::Blank);
        carry(&mut self.goal, Mark::Any);
        self.levels.iter_mut().for_each(|(_, drawing)| carry(drawing, Mark::Blank));
        Ok(self)
    }

    /// Writes the drawings that have changed. The others keep the author's spelling.
    pub(in crate::studio) fn write(&self, document: &mut Document, board: &Board) -> Result<()> {
        let is_changed =
            Vec::from_iter(self.with_paths().zip(&self.former).map(|((_, new), old)| new != old));
        self.write_some(document, board, |index| is_changed[index])
    }

    /// Writes every drawing, in the spelling that means the same with blocks and without.
    pub(in crate::studio) fn write_all(
        &self,
        document: &mut Document,
        board: &Board,
    ) -> Result<()> {
        self.write_some(document, board, |_| true)
    }

    fn write_some(
        &self,
        document: &mut Document,
        board: &Board,
        is_due: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let mut values = Vec::new();
        for (index, (path, drawing)) in self.with_paths().enumerate() {
            if !is_due(index) && document.has(&path) {
                continue;
            } else if path != ["tokens", "goal"] && !drawing.contains(&Mark::Blank) {
                return Err(Error::new("no cell would be left empty, so nothing could move")
                    .fix("rub a block out, or add a cell"));
            }
            let old = match document.value(&path) {
                Json::String(old) => text::with_fixed_cells_as_x(&old).into(),
                old => old,
            };
            let texts = Vec::from_iter(drawing.iter().map(|mark| mark.text().to_owned()));
            values.push((path, redraw(&old, board, &texts)));
        }
        document.set_all(values)?;
        self.forget_lost_labels(document)
    }

    /// Removes the colour and the picture of each label that no drawing has any more.
    fn forget_lost_labels(&self, document: &mut Document) -> Result<()> {
        let kept = BTreeSet::from_iter(self.with_paths().flat_map(|(_, own)| own).map(Mark::text));
        let former = BTreeSet::from_iter(self.former.iter().flatten().map(Mark::text));
        forget_looks(document, former.difference(&kept).copied())
    }
}

fn goal_of(puzzle: &Puzzle) -> Drawing {
    let mut goal = puzzle.goal_marks();
    replace(&mut goal, &Mark::Fixed, &Mark::Any);
    goal
}
