//! Playing a solution out, at a pace that the player can change, pause and step.

use std::time::Duration;

use crate::play::{Command, Message};

/// The milliseconds between moves, from the slowest pace.
const PACES: [u64; 7] = [2000, 1000, 500, 250, 120, 60, 20];
const USUAL_PACE: usize = 2;

#[derive(Clone, Copy, Debug)]
enum Playback {
    Off,
    Playing {
        last_move: Option<Duration>,
    },
    /// Single steps were asked for, and wait for a solution.
    Paused {
        steps_due: usize,
    },
}

/// Says when the next move of a solution is due.
#[derive(Debug)]
pub(in crate::play) struct Autoplay {
    playback: Playback,
    /// An index into [`PACES`].
    pace: usize,
    /// Whether it has made a move since it was last off.
    has_begun: bool,
}

impl Autoplay {
    pub(in crate::play) fn new() -> Self {
        Self { playback: Playback::Off, pace: USUAL_PACE, has_begun: false }
    }

    pub(in crate::play) fn handle(&mut self, command: Command) {
        use Playback::{Paused, Playing};
        match (command, self.playback) {
            (Command::Autoplay, Playing { .. }) => self.playback = Paused { steps_due: 0 },
            (Command::Autoplay, _) => self.playback = Playing { last_move: None },
            (Command::Step, Paused { steps_due }) => {
                self.playback = Paused { steps_due: steps_due + 1 }
            }
            (Command::Step, _) => self.playback = Paused { steps_due: 1 },
            (Command::Faster, _) => self.pace = (self.pace + 1).min(PACES.len() - 1),
            (Command::Slower, _) => self.pace = self.pace.saturating_sub(1),
            _ => {}
        }
    }

    pub(in crate::play) fn stop(&mut self) {
        self.playback = Playback::Off;
        self.has_begun = false;
    }

    /// Whether it is playing or paused.
    pub(in crate::play) fn is_on(&self) -> bool {
        !matches!(self.playback, Playback::Off)
    }

    /// Whether a move is to come without another command.
    pub(in crate::play) fn is_moving(&self) -> bool {
        matches!(self.playback, Playback::Playing { .. } | Playback::Paused { steps_due: 1.. })
    }

    pub(in crate::play) fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Whether moves are coming too fast for a search to fit between them.
    pub(in crate::play) fn outruns_searches(&self) -> bool {
        self.has_begun && self.is_moving() && self.pace > USUAL_PACE
    }

    /// Whether to make a move `now`, which the caller then must.
    pub(in crate::play) fn take_turn(&mut self, now: Duration) -> bool {
        let pace = Duration::from_millis(PACES[self.pace]);
        match &mut self.playback {
            Playback::Playing { last_move }
                if last_move.is_none_or(|last| now.saturating_sub(last) >= pace) =>
            {
                *last_move = Some(now);
            }
            Playback::Paused { steps_due: steps @ 1.. } => *steps -= 1,
            _ => return false,
        }
        self.has_begun = true;
        true
    }

    pub(in crate::play) fn message(&self) -> Option<Message> {
        let is_paused = matches!(self.playback, Playback::Paused { .. });
        self.is_on().then_some(Message::Autoplay { is_paused, pace: self.pace + 1 })
    }
}
