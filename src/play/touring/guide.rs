//! Hints for the tour, from a whole tour that keeps as much of the player's path as it can. Among
//! waypoints, a second search then finds the reason for the next move.

use crate::board::Cell;
use crate::outcome::Halt;
use crate::play::Message;
use crate::play::search::{Continuation, common_prefix, failed_tour_hint};
use crate::tour;

/// Remembers the last search's answer, for as long as the player's moves leave it true.
#[derive(Debug, Default)]
pub(super) struct Guide {
    pub(super) answer: Option<Result<Continuation, Halt>>,
    /// Among waypoints, the hint with its reason. It holds only until the line changes.
    explained: Option<Message>,
}

impl Guide {
    /// Notes that the player visited `cell` as the `step`th. Off the known tour, there may be
    /// another.
    pub(super) fn visited(&mut self, step: usize, cell: Cell) {
        self.answer.take_if(|answer| match answer {
            Ok(known) => known.tour[step - 1] != cell,
            Err(Halt::Impossible(_)) => false,
            Err(Halt::GaveUp(_)) => true,
        });
    }

    /// Notes that the path has changed.
    pub(super) fn moved(&mut self) {
        self.explained = None;
    }

    /// Takes in the reason for the next move of `path`. If none was found, the hint does without.
    pub(super) fn explain(&mut self, path: &[Cell], found: Option<tour::Hint>) {
        self.explained = Some(match found {
            Some(tour::Hint::Next { to, reason, ruled_out }) => {
                Message::LeadOn { cell: to, reason, ruled_out }
            }
            _ => self.hint(path),
        });
    }

    /// Whether the hint for a line among waypoints waits for its reason.
    pub(super) fn lacks_reason(&self, path: &[Cell]) -> bool {
        self.explained.is_none() && !path.is_empty() && matches!(self.hint(path), Message::Visit(_))
    }

    /// As [`Self::hint`], for a line among waypoints.
    pub(super) fn hint_for_line(&self, path: &[Cell]) -> Message {
        match self.hint(path) {
            Message::Visit(_) if !path.is_empty() => {
                self.explained.clone().unwrap_or(Message::Searching)
            }
            // Every answer begins on waypoint 1, as the line does, so some of the line stays.
            Message::Undo { moves, is_proven: true } => {
                Message::CutBack { cell: path[path.len() - moves - 1] }
            }
            other => other,
        }
    }

    /// The hint for a player who has come along `path` and has not won.
    pub(super) fn hint(&self, path: &[Cell]) -> Message {
        match &self.answer {
            None => Message::Searching,
            Some(Err(halt)) => failed_tour_hint(halt),
            Some(Ok(Continuation { tour, is_proven })) => {
                match path.len() - common_prefix(tour, path) {
                    0 => tour.get(path.len()).map_or(Message::NoHint, |&cell| Message::Visit(cell)),
                    moves => Message::Undo { moves, is_proven: *is_proven },
                }
            }
        }
    }
}
