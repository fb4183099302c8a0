//! The studio's sentences for what is known between two keystrokes. `questions` has what takes a search.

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

/// Each with its heading. The positions are counted only on a board that is small enough to draw.
pub(super) fn of(puzzle: &Puzzle, is_drawn: bool) -> Vec<(&'static str, String)> {
    let (board, title) = (puzzle.board(), text::title(puzzle));
    let kind = title.rsplit(": ").next().unwrap_or_default();
    if board.len() > MOST_MEASURED_CELLS || board.check_storable().is_err() {
        return vec![("Board", kind.to_owned())];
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
    if is_drawn {
        facts.extend(Flaw::of_shape(puzzle).into_iter().map(|flaw| ("Shape", flaw.message)));
    }
    if blocks::lacks_goal(puzzle) {
        facts.push((
            "Goal",
            "There is none yet. With the Goal tool, drag a block to where it must end.".to_owned(),
        ));
    }
    // Blocks nearly always need a search, and the worker's solution then tells.
    let start = start.filter(|start| !(puzzle.has_blocks() && matches!(start, Outcome::GaveUp(_))));
    facts.extend(start.map(|start| {
        let verdict = match start {
            Outcome::Found(()) => "It can be solved.".to_owned(),
            Outcome::Impossible(reason) => format!("It cannot be solved: {reason}."),
            Outcome::GaveUp(_) => "A quick check cannot tell whether it has a solution.".to_owned(),
        };
        ("Start", verdict)
    }));
    facts
}
