//! What can be said of a puzzle between two keystrokes. `questions` has what takes a search.

use crate::outcome::{Outcome, Stop};
use crate::puzzle::{Game, Puzzle};
use crate::slide::Position;
use crate::slide::solvability::reachable_solved_position;
use crate::view::text;
use crate::words::{counted, grouped};

/// A board with more cells is only described, since each other fact visits every cell.
const MOST_MEASURED_CELLS: usize = 100_000;
/// How many cells the check of a start against wildcards may visit, in all its tries.
const MOST_VISITS: usize = 1 << 16;
/// A longer count is given by its digits.
const MOST_DIGITS: usize = 24;

/// Each with its heading. The positions are counted only on a board that is small enough to draw.
pub(super) fn of(puzzle: &Puzzle, is_drawn: bool) -> Vec<(&'static str, String)> {
    let (board, title) = (puzzle.board(), text::title(puzzle));
    let kind = title.rsplit(": ").next().unwrap_or_default();
    if board.len() > MOST_MEASURED_CELLS || board.check_storable().is_err() {
        return vec![("Board", kind.to_owned())];
    }
    let parts = match board.parts().len() {
        1 => String::new(),
        parts => format!(", in {parts} parts that no move joins"),
    };
    let mut facts =
        vec![("Board", format!("{kind}; {}{parts}", counted(board.edges().count(), "edge")))];
    let slides = puzzle.game() == Game::Slide || puzzle.start().is_some();
    if is_drawn && slides && !puzzle.has_wildcards() {
        let reachable = puzzle.reachable();
        let count = if reachable.len() > MOST_DIGITS {
            format!("A number of {} digits", grouped(reachable.len()))
        } else {
            grouped(reachable)
        };
        facts.push(("Positions", count + " can reach the goal."));
    }
    facts.extend(puzzle.start().map(|start| {
        let verdict = match solvability(puzzle, start) {
            Outcome::Found(()) => "It can be solved.".to_owned(),
            Outcome::Impossible(reason) => format!("It cannot be solved: {reason}."),
            Outcome::GaveUp(_) => "A quick check cannot tell whether it has a solution.".to_owned(),
        };
        ("Start", verdict)
    }));
    facts
}

/// Whether `start` can be solved. Only a goal with wildcards can make this give up.
pub(super) fn solvability(puzzle: &Puzzle, start: &Position) -> Outcome<()> {
    if puzzle.has_wildcards() {
        let mut tries = 0..MOST_VISITS / puzzle.board().len();
        let mut go_on = || tries.next().map(drop).ok_or(Stop::Time);
        if let Err(stop) =
            reachable_solved_position(puzzle.board(), puzzle.target(), start, &mut go_on)
        {
            return Outcome::GaveUp(stop);
        }
    }
    puzzle.obstacle(start).map_or(Outcome::Found(()), Outcome::Impossible)
}
