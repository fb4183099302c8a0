//! Playing a solution out, at a pace that the player can change, pause and step.

use std::time::{Duration, Instant};

use ratatui::style::Color;
use ratatui::text::Line;

use super::draw::text::headed;
use super::input::Command;

/// The milliseconds between moves, from the slowest pace.
const PACES: [u64; 7] = [2000, 1000, 500, 250, 120, 60, 20];
const USUAL_PACE: usize = 2;

#[derive(Clone, Copy)]
enum State {
    Off,
    Playing {
        last: Option<Instant>,
    },
    /// The steps were asked for, and wait for a solution.
    Paused {
        steps: usize,
    },
}

/// Says when the next move of a solution is due.
pub(super) struct Autoplay {
    state: State,
    pace: usize,
    /// Whether it has made a move since it was last off.
    has_begun: bool,
}

impl Autoplay {
    pub(super) fn new() -> Self {
        Self { state: State::Off, pace: USUAL_PACE, has_begun: false }
    }

    pub(super) fn handle(&mut self, command: Command) {
        match (command, self.state) {
            (Command::Autoplay, State::Playing { .. }) => self.state = State::Paused { steps: 0 },
            (Command::Autoplay, _) => self.state = State::Playing { last: None },
            (Command::Step, State::Paused { steps }) => {
                self.state = State::Paused { steps: steps + 1 };
            }
            (Command::Step, _) => self.state = State::Paused { steps: 1 },
            (Command::Faster, _) => self.pace = (self.pace + 1).min(PACES.len() - 1),
            (Command::Slower, _) => self.pace = self.pace.saturating_sub(1),
            _ => {}
        }
    }

    pub(super) fn stop(&mut self) {
        (self.state, self.has_begun) = (State::Off, false);
    }

    pub(super) fn is_on(&self) -> bool {
        !matches!(self.state, State::Off)
    }

    /// Whether a move is to come without another key.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.state, State::Playing { .. } | State::Paused { steps: 1.. })
    }

    pub(super) fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Whether moves are coming too fast for a search to fit between them.
    pub(super) fn is_racing(&self) -> bool {
        self.has_begun && self.is_running() && self.pace > USUAL_PACE
    }

    /// Whether to make a move now, which the caller then must.
    pub(super) fn take_turn(&mut self) -> bool {
        let pace = Duration::from_millis(PACES[self.pace]);
        match &mut self.state {
            State::Playing { last } if last.is_none_or(|last| last.elapsed() >= pace) => {
                *last = Some(Instant::now());
            }
            State::Paused { steps: steps @ 1.. } => *steps -= 1,
            _ => return false,
        }
        self.has_begun = true;
        true
    }

    pub(super) fn message(&self) -> Option<Line<'static>> {
        let (head, does) = match self.state {
            State::Off => return None,
            State::Playing { .. } => ("Playing the solution.", "pauses"),
            State::Paused { .. } => ("Paused.", "plays on"),
        };
        let keys = format!("p {does}, . steps, + and - set the pace ({}).", self.pace + 1);
        Some(headed(head, Color::Magenta, &keys))
    }
}
