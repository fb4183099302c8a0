//! Hints for the tour, from a whole tour that keeps as much of the player's path as it can.

use crate::board::Cell;
use crate::outcome::Halt;
use crate::play::Message;
use crate::play::search::{Continuation, common_prefix, failed_tour_hint};

/// Remembers the last search's answer, for as long as the player's moves leave it true.
#[derive(Debug, Default)]
pub(super) struct Guide {
    pub(super) answer: Option<Result<Continuation, Halt>>,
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
