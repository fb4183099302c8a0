//! What a player's save holds besides the game on the screen.

use std::time::Duration;

use serde::Serialize;

use super::context::Context;
use super::save::SavedGame;

/// What a player has begun and done with a puzzle, from
/// [`Session::overview`](super::Session::overview).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Overview {
    /// The games that are begun and not on the screen, the latest first, for
    /// [`Command::Resume`](super::Command::Resume).
    pub other_games: Vec<Unfinished>,
    /// From how many different cells the player has made a whole tour.
    pub starts_toured: usize,
    /// From how many of those with no help.
    pub starts_unaided: usize,
}

/// A game that is begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unfinished {
    /// Its level, if it is a game of the campaign.
    pub level: Option<usize>,
    /// The moves so far.
    pub moves: usize,
    /// The time on its timer.
    pub time: Duration,
}

impl Overview {
    pub(super) fn new<'a>(context: &Context, others: impl Iterator<Item = &'a SavedGame>) -> Self {
        let summary = |game: &SavedGame| Unfinished {
            level: context.campaign.level_of(game.origin),
            moves: game.played.count(context.puzzle_of(game.origin)),
            time: Duration::from_millis(game.millis),
        };
        let [starts_toured, starts_unaided] = context.record().starts_toured();
        Self { other_games: others.map(summary).collect(), starts_toured, starts_unaided }
    }
}
