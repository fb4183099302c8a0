//! Changes a goal, and with it every position of the file, which must hold the same tokens.

use super::document::Document;
use super::drawing::redraw;
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Token};

const BLANK: &str = "_";
const WILDCARD: &str = "?";

/// By cell.
type Labels = Vec<String>;

pub(super) struct Tokens {
    /// A position that meets the goal, unless the file can leave the goal to the board's shape.
    goal: Labels,
    wildcards: Vec<bool>,
    is_implied: bool,
    start: Option<Labels>,
    /// With the index of each one's level.
    levels: Vec<(String, Labels)>,
    /// The labels before any change.
    former: Labels,
}

impl Tokens {
    pub(super) fn read(document: &Document, puzzle: &Puzzle) -> Self {
        let labels = |position: &Position| {
            Labels::from_iter(
                position.tokens().iter().map(|&token| puzzle.label(token).into_owned()),
            )
        };
        let of_level = |index: String| {
            let position =
                puzzle.read_position(&document.text(&["levels", &index, "position"])?).ok()?;
            Some((index, labels(&position)))
        };
        let (start, levels) = (
            puzzle.start().map(labels),
            Vec::from_iter(document.own_levels().into_iter().filter_map(of_level)),
        );
        let is_named = document
            .text(&["tokens", "goal"])
            .is_none_or(|goal| puzzle.named_goal(&goal).is_some());
        Self {
            goal: labels(puzzle.goal()),
            wildcards: puzzle
                .board()
                .cells()
                .map(|cell| puzzle.target().wanted(cell).is_none())
                .collect(),
            is_implied: is_named && start.is_none() && levels.is_empty(),
            former: labels(puzzle.goal()),
            start,
            levels,
        }
    }

    fn positions(&mut self) -> impl Iterator<Item = &mut Labels> {
        self.start.iter_mut().chain(self.levels.iter_mut().map(|(_, labels)| labels))
    }

    /// Has the goal want `label` on `cell`, or anything for a `?`.
    pub(super) fn paint(&mut self, cell: Cell, label: &str) {
        let (cell, goal) = (cell.index(), self.goal.clone());
        self.is_implied = false;
        self.wildcards[cell] = label == WILDCARD;
        if label == WILDCARD {
            // Such a goal does not list the tokens, so a start must.
            self.start.get_or_insert(goal);
        } else if let Some(spare) =
            (0..goal.len()).find(|&other: &usize| self.wildcards[other] && goal[other] == label)
        {
            self.goal.swap(cell, spare);
        } else {
            self.replace(cell, label);
        }
    }

    /// Gives another `label` to the token that the goal has on `cell`, wherever it stands.
    fn replace(&mut self, cell: usize, label: &str) {
        let old = std::mem::replace(&mut self.goal[cell], label.to_owned());
        for position in self.positions() {
            let at = nearest(position, &old, cell);
            label.clone_into(&mut position[at]);
        }
    }

    /// The tokens for a new board, whose cells come from these `sources`. A new cell brings a token
    /// with the least unused number, and a lost one takes its own along, unless that is the last blank.
    pub(super) fn reshaped(mut self, sources: &[Option<Cell>]) -> Self {
        let is_kept = |cell: usize| sources.contains(&Some(Cell::new(cell)));
        let (kept, lost): (Vec<usize>, Vec<usize>) =
            (0..self.goal.len()).partition(|&cell: &usize| is_kept(cell));
        if let Some(&last) =
            kept.last().filter(|_| kept.iter().all(|&cell: &usize| self.goal[cell] != BLANK))
        {
            self.replace(last, BLANK);
        }
        let goal = self.goal.clone();
        for position in self.positions() {
            for &cell in &lost {
                let at = nearest(position, &goal[cell], cell);
                position.swap(at, cell);
                position[cell].clear();
            }
        }
        let unused =
            (1..).map(|number: usize| number.to_string()).filter(|label| !goal.contains(label));
        let carried = |old: &Labels| {
            let mut unused = unused.clone();
            sources
                .iter()
                .filter_map(|source| {
                    source.map(|cell| old[cell.index()].clone()).or_else(|| unused.next())
                })
                .collect()
        };
        self.goal = carried(&goal);
        self.positions().for_each(|position| *position = carried(position));
        self.wildcards = sources
            .iter()
            .map(|source| source.is_some_and(|cell| self.wildcards[cell.index()]))
            .collect();
        self
    }

    pub(super) fn write(&self, document: &mut Document, board: &Board) -> Result<()> {
        if self.is_implied {
            return Ok(());
        }
        let wanted = |(label, &is_free): (&String, &bool)| {
            if is_free { WILDCARD.to_owned() } else { label.clone() }
        };
        let goal = Labels::from_iter(self.goal.iter().zip(&self.wildcards).map(wanted));
        let mut positions = vec![(vec!["tokens", "goal"], &goal)];
        positions.extend(self.start.iter().map(|start| (vec!["tokens", "start"], start)));
        for (index, position) in &self.levels {
            positions.push((vec!["levels", index, "position"], position));
        }
        let drawings = positions.into_iter().map(|(path, labels)| {
            let drawing = redraw(&document.value(&path), board, labels);
            (path, drawing)
        });
        let drawings = drawings.collect();
        document.set_all(drawings)?;
        let lost = self.former.iter().filter(|label| !self.goal.contains(label));
        forget_looks(document, lost.map(String::as_str))
    }
}

/// Removes the colours and the pictures of labels that the file's own board has `lost`.
pub(super) fn forget_looks<'a>(
    document: &mut Document,
    lost: impl Iterator<Item = &'a str>,
) -> Result<()> {
    // Other boards may still have a label that this one has lost.
    let is_alone = document.own_levels().len() == document.items(&["levels"]).len();
    for label in lost.filter(|_| is_alone) {
        for table in ["colours", "pictures"] {
            document.remove(&["look", table, label])?;
        }
    }
    Ok(())
}

/// Where `position` has `label`, by preference on `cell`.
fn nearest(position: &Labels, label: &str, cell: usize) -> usize {
    [cell]
        .into_iter()
        .chain(0..position.len())
        .find(|&at: &usize| position[at] == label)
        .unwrap_or(cell)
}

/// Writes `position` as the start.
pub(super) fn write_start(
    document: &mut Document,
    puzzle: &Puzzle,
    position: &[Token],
) -> Result<()> {
    let labels = Labels::from_iter(position.iter().map(|&token| puzzle.label(token).into_owned()));
    let path = ["tokens", "start"];
    document.set(&path, redraw(&document.value(&path), puzzle.board(), &labels))
}
