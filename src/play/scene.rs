//! What a session asks of the scene in hand.

use super::context::{Context, Destination};
use super::round::Round;
use super::search::{Finding, Query};
use super::{Command, Frame};
use crate::board::Direction;

/// One screenful of a session: a sliding game, a tour, or the map of levels.
pub(super) trait Scene: std::fmt::Debug + Send + Sync {
    fn handle(&mut self, command: Command, context: &mut Context) -> Option<Destination>;

    /// Does what the passing of time calls for.
    fn tick(&mut self, _: &mut Context) {}

    fn queries(&self, context: &Context) -> Vec<Query>;

    /// Takes in the result of one of its [queries](Self::queries).
    fn learn(
        &mut self,
        query: &Query,
        finding: Finding,
        context: &mut Context,
    ) -> Option<Destination>;

    fn frame(&self, context: &Context) -> Frame;

    /// Says that something went wrong, until the player's next move.
    fn complain(&mut self, clause: String);

    /// The game in play, if this is one.
    fn round(&self) -> Option<&Round> {
        None
    }

    fn round_mut(&mut self) -> Option<&mut Round> {
        None
    }

    /// The level that is played, or that is under the cursor.
    fn level(&self, context: &Context) -> Option<usize> {
        context.campaign.level_of(self.round()?.origin)
    }

    /// The start and the moves of a finished game, if it has a notation.
    fn transcript(&self, _: &Context) -> Option<String> {
        None
    }

    /// Whether directions move tokens or a line in it, rather than only the cursor.
    fn is_steered(&self) -> bool {
        false
    }

    /// Whether [`Command::Go`] may move something in this direction.
    fn can_steer(&self, _: Direction, _: &Context) -> bool {
        true
    }

    /// Whether a move is to come without another command.
    fn is_moving(&self) -> bool {
        self.round().is_some_and(|round| round.autoplay.is_moving())
    }

    /// Brings the save up to date.
    fn flush(&mut self, _: &mut Context) {}
}
