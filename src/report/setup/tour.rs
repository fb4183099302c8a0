//! A puzzle under `--start`, `--end`, `--closed`, `--given` and `--waypoints`.

use super::{Listener, Remark, Setup, Text};
use crate::error::{Error, Result};
use crate::puzzle::{ClueKind, Puzzle, text};

/// What a user asks of a tour. Each field is a flag, which overrides the puzzle's `[tour]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TourOptions {
    /// The name of the first cell.
    pub start: Option<String>,
    /// The name of the last cell.
    pub end: Option<String>,
    /// Whether the tour must end one move from its start.
    pub closed: Option<bool>,
    /// Steps that the tour must have.
    pub given: Option<Text>,
    /// Numbers that the tour meets in order, and any walls.
    pub waypoints: Option<Text>,
}

impl TourOptions {
    /// Whether any flag is given.
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }

    /// Whether the flags put numbers on the board.
    pub fn has_clues(&self) -> bool {
        self.given.is_some() || self.waypoints.is_some()
    }

    /// The flags that put numbers on the board, for [`refuse`](super::refuse).
    pub fn clue_flags(&self) -> [(&'static str, bool); 2] {
        [("--given", self.given.is_some()), ("--waypoints", self.waypoints.is_some())]
    }

    /// The other flags, likewise.
    pub fn end_flags(&self) -> [(&'static str, bool); 3] {
        let Self { start, end, closed, .. } = self;
        [("--start", start.is_some()), ("--end", end.is_some()), ("--closed", closed.is_some())]
    }

    /// Checks that no flag is given, where the game is the sliding one.
    pub fn refuse_for_sliding(&self) -> Result<()> {
        if !self.are_given() {
            return Ok(());
        }
        Err(Error::new("the sliding game has no --start, --end, --closed, --given or --waypoints")
            .fix("leave them out, or use --game tour"))
    }

    /// The moves of a size, for a question that finds or counts tours.
    pub fn moves_of_a_size(&self) -> &'static str {
        if self.waypoints.is_some() { "adjacent" } else { "knight" }
    }

    /// The puzzle of such a question.
    pub fn puzzle(&self, setup: &Setup, listener: &mut impl Listener) -> Result<Puzzle> {
        self.apply(&setup.board(self.moves_of_a_size())?, listener)
    }

    /// The puzzle of a question that sets new clues of a `kind`.
    pub fn puzzle_for_new_clues(
        &self,
        setup: &Setup,
        kind: ClueKind,
        listener: &mut impl Listener,
    ) -> Result<Puzzle> {
        let puzzle = setup.board(kind.usual_moves())?;
        let mut rules = puzzle.tour().clone();
        let mut replaces = |old: &str| {
            listener.hear(Remark::Note(format!("the new clues take the place of {old}")));
        };
        if rules.given.is_some() {
            replaces("the steps that the puzzle gives");
        } else if rules.waypoints.take().is_some() {
            replaces("the puzzle's waypoints");
        }
        self.with_ends(&puzzle.with_tour(rules))
    }

    /// `puzzle` under the flags, and with any holes or walls that come with its numbers.
    pub fn apply(&self, puzzle: &Puzzle, listener: &mut impl Listener) -> Result<Puzzle> {
        let puzzle = match (&self.given, &self.waypoints) {
            (Some(given), _) => given.read(listener, |text| text::read_given(puzzle, text))?,
            (_, Some(numbers)) => {
                numbers.read(listener, |text| text::read_waypoints(puzzle, text))?
            }
            (None, None) => puzzle.clone(),
        };
        self.with_ends(&puzzle)
    }

    /// `puzzle` under `start`, `end` and `closed` alone.
    pub fn with_ends(&self, puzzle: &Puzzle) -> Result<Puzzle> {
        let mut rules = puzzle.tour().clone();
        let cell = |flag: &str, name: &Option<String>| {
            let cell = name.as_deref().map(|name| puzzle.board().cell(name));
            cell.transpose().map_err(|error| error.context(flag))
        };
        rules.start = cell("in --start", &self.start)?.or(rules.start);
        rules.end = cell("in --end", &self.end)?.or(rules.end);
        rules.closed = self.closed.unwrap_or(rules.closed);
        Ok(puzzle.with_tour(rules))
    }
}
