//! Hints for the tour, from a whole tour that keeps as much of the player's path as it can.

use crate::board::Cell;
use crate::play::Message;
use crate::play::search::{Continuation, Failure, common_prefix};

/// Remembers the last search's answer, for as long as the player's moves leave it true.
#[derive(Debug, Default)]
pub(super) struct Guide {
    pub(super) answer: Option<Result<Continuation, Failure>>,
}

impl Guide {
    /// Notes that the player visited `cell` as the `step`th. Off the known tour, there may be
    /// another.
    pub(super) fn visited(&mut self, step: usize, cell: Cell) {
        self.answer.take_if(|answer| match answer {
            Ok(known) => known.tour[step - 1] != cell,
            Err(Failure::Impossible(_)) => false,
            Err(Failure::GaveUp(_)) => true,
        });
    }

    /// The hint for a player who has come along `path` and has not won.
    pub(super) fn hint(&self, path: &[Cell]) -> Message {
        match &self.answer {
            None => Message::Searching,
            Some(Err(failure)) => failure.as_tour_hint(),
            Some(Ok(Continuation { tour, is_proven })) => {
                match path.len() - common_prefix(tour, path) {
                    0 => tour.get(path.len()).map_or(Message::NoHint, |&cell| Message::Visit(cell)),
                    moves => Message::Undo { moves, is_proven: *is_proven },
                }
            }
        }
    }
}
