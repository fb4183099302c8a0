//! The labels of a puzzle file as the first release read them.
//!
//! It read a goal without a parser, so `"\u00e9"` in a list was a label of six characters. Labels
//! are part of a puzzle's fingerprint and of stored positions, so the saves and packs made then
//! can only be found and read by those labels.

use rustc_hash::FxHashMap;

use super::Puzzle;
use super::text::positions;
use crate::caps;
use crate::slide::{Metric, Token};

#[derive(Clone, Debug)]
pub(super) struct FormerLabels {
    /// The label on each cell of the goal.
    by_cell: Vec<String>,
    pub(super) tokens: FxHashMap<String, Token>,
}

impl FormerLabels {
    /// The labels in `text`, from which the goal of `puzzle` was read, unless they are today's.
    pub(super) fn of(puzzle: &Puzzle, text: &str) -> Option<Self> {
        caps::PLAYED_CELLS.admit(puzzle.board().len() as u64).ok()?;
        let by_cell = positions::unparsed_labels(puzzle.board(), text)?;
        let with_tokens = by_cell.iter().cloned().zip(puzzle.goal().tokens().iter().copied());
        let has_changed = |(label, token): &(String, Token)| *label != puzzle.label(*token);
        let tokens: FxHashMap<String, Token> = with_tokens.filter(has_changed).collect();
        (!tokens.is_empty()).then_some(Self { by_cell, tokens })
    }
}

impl Puzzle {
    /// The fingerprint under which the first release stored this puzzle's saves and packs, if it
    /// read the labels otherwise, and so had another.
    pub(crate) fn former_fingerprint(&self) -> Option<String> {
        let labels = &self.tokens.former.as_ref().filter(|_| self.metric == Metric::Slide)?.by_cell;
        let hash = self.hash_graph_and_goal(|cell| labels[cell.index()].as_str().into());
        Some(format!("{hash:032x}"))
    }
}
