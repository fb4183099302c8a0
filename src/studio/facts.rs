//! The studio's sentences for what is known between two keystrokes. `questions` has what takes a search.

use serde::Serialize;

use super::blocks;
use crate::outcome::Outcome;
use crate::puzzle::{Game, Puzzle};
use crate::report::{Facts, Flaw};
use crate::view::text;
use crate::words::{counted, grouped};

/// A board with more cells is only described, since each other fact visits every cell.
const MOST_MEASURED_CELLS: usize = 100_000;
/// A longer count is given by its digits.
const MOST_DIGITS: usize = 24;

/// Whether something can be solved, as the studio shows it at a glance.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum Verdict {
    Solvable,
    /// Clues have exactly one answer.
    Unique,
    /// Clues have several answers.
    Ambiguous,
    Impossible,
    Unknown,
}

impl Verdict {
    pub(super) fn of<T>(outcome: &Outcome<T>) -> Self {
        match outcome {
            Outcome::Found(_) => Self::Solvable,
            Outcome::Impossible(_) => Self::Impossible,
            Outcome::GaveUp(_) => Self::Unknown,
        }
    }
}

/// Each fact with its heading, and the verdict on any start. The positions are counted only on a board
/// that is small enough to draw.
pub(super) fn of(
    puzzle: &Puzzle,
    is_drawn: bool,
    flaws: &[Flaw],
) -> (Vec<(&'static str, String)>, Option<Verdict>) {
    let (board, title) = (puzzle.board(), text::title(puzzle));
    let kind = title.rsplit(": ").next().unwrap_or_default();
    if board.len() > MOST_MEASURED_CELLS || board.check_storable().is_err() {
        return (vec![("Board", kind.to_owned())], None);
    }
    let slides = puzzle.game() == Game::Slide || puzzle.start().is_some();
    let Facts { edges, parts, reachable, start } = Facts::quick(puzzle, is_drawn && slides);
    let parts = match parts.len() {
        1 => String::new(),
        parts => format!(", in {parts} parts that no move joins"),
    };
    let mut facts = vec![("Board", format!("{kind}; {}{parts}", counted(edges, "edge")))];
    facts.extend(reachable.map(|reachable| {
        let count = if reachable.len() > MOST_DIGITS {
            format!("A number of {} digits", grouped(reachable.len()))
        } else {
            grouped(reachable)
        };
        ("Positions", count + " can reach the goal.")
    }));
    facts.extend(flaws.iter().map(|flaw| ("Shape", flaw.message.clone())));
    if blocks::lacks_goal(puzzle) {
        facts.push((
            "Goal",
            "There is none yet. With the Goal tool, drag a block to where it must end.".to_owned(),
        ));
    }
    let verdict = start.as_ref().map(Verdict::of);
    // Blocks nearly always need a search, and the worker's solution then tells.
    let start = start.filter(|start| !(puzzle.has_blocks() && matches!(start, Outcome::GaveUp(_))));
    facts.extend(start.map(|start| {
        let sentence = match start {
            Outcome::Found(()) => "It can be solved.".to_owned(),
            Outcome::Impossible(reason) => format!("It cannot be solved: {reason}."),
            Outcome::GaveUp(_) => "A quick check cannot tell whether it has a solution.".to_owned(),
        };
        ("Start", sentence)
    }));
    (facts, verdict)
}
