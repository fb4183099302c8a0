//! Checks how many answers a puzzle from outside has, before anyone is set to solve it.

use std::time::Duration;

use super::grade;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::{ClueKind, Puzzle};
use crate::tour::{self, Request};

/// The longest search for one answer, or for a second.
pub(in crate::levels) const SEARCH_TIME: Duration = Duration::from_secs(10);

/// The moves of a Hidato, a Numbrix and a knight's puzzle, whose boards all look alike.
const USUAL_MOVES: [&str; 3] = ["king", "adjacent", "knight"];

/// Who reads the advice of [`check_has_answer`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reader {
    /// Someone who gives flags to the command.
    #[default]
    Command,
    /// An author in the studio, which has panels and no flags.
    Studio,
}

impl Reader {
    fn advice_for_no_tour(self) -> &'static str {
        match self {
            Self::Command => {
                "change the board or the tour's ends; `engine tour` tells whether there is one"
            }
            Self::Studio => "change the board or the tour's ends",
        }
    }

    /// What to do about clues that have no answer, or have one only with other `moves`.
    fn advice_for_no_answer(self, moves: Option<&str>) -> String {
        match (self, moves) {
            (Self::Command, Some(moves)) => {
                format!("they have one with {moves} moves: add --moves {moves}")
            }
            (Self::Command, None) => {
                "correct the numbers, or name the --moves that they were set for".to_owned()
            }
            (Self::Studio, Some(moves)) => {
                format!("they have one with {moves} moves: under Rules, set Moves to {moves}")
            }
            (Self::Studio, None) => {
                "correct the numbers, or under Rules choose the moves that they were set for"
                    .to_owned()
            }
        }
    }
}

/// Checks that the tour of `puzzle` is not proven impossible by a search of a few seconds. If other
/// moves would give its clues an answer, the error names them.
#[doc(hidden)]
pub fn check_has_answer(puzzle: &Puzzle, reader: Reader, limits: &Limits) -> Result<()> {
    let (budget, rules) = (limits.start(), puzzle.tour());
    let solve =
        |board: &Board| tour::solve(board, rules, &[], None, &budget.rest_within(SEARCH_TIME));
    let Outcome::Impossible(reason) = solve(puzzle.board())? else { return Ok(()) };
    let Some((kind, _)) = rules.clues() else {
        return Err(Error::new(format!("the game cannot be won, as there is no tour: {reason}"))
            .fix(reader.advice_for_no_tour()));
    };
    let has_answer = |moves: &&str| {
        let outcome = puzzle.board().with_moves(moves).and_then(|board| solve(&board));
        matches!(outcome, Ok(Outcome::Found(_)))
    };
    let fix = reader.advice_for_no_answer(USUAL_MOVES.into_iter().find(has_answer));
    let clues = if kind == ClueKind::Given { "given steps" } else { "waypoints" };
    Err(Error::new(format!("the {clues} have no answer: {reason}")).fix(fix))
}

/// Whether `given`, which has an answer, has no other, if a search of a few seconds can tell.
pub(in crate::levels) fn has_one_answer(board: &Board, given: &[u32]) -> Result<Option<bool>> {
    // Deductions finish every puzzle that the engine sets, and so prove its answer the only one.
    if grade(board, given, &Limits::default())?.found().flatten().is_some() {
        return Ok(Some(true));
    }
    let limits = Limits::default().time(SEARCH_TIME);
    let completion = tour::complete(board, given, &Request::default(), &limits)?.found();
    Ok(completion.and_then(|completion| completion.unique.ok()))
}
