//! A game's timer. It starts with the first move, and from then on runs whenever the board shows.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timer {
    /// What it showed when it last stopped.
    banked: Duration,
    running_since: Option<Duration>,
    /// Whether it runs on as soon as it is told the time.
    is_resumed: bool,
}

impl Timer {
    /// That of a game which was under way when it was saved.
    pub(super) fn resumed(millis: u64) -> Self {
        Self { banked: Duration::from_millis(millis), running_since: None, is_resumed: true }
    }

    pub(super) fn start(&mut self, now: Duration) {
        self.running_since.get_or_insert(now);
    }

    /// Has a resumed timer run on from `now`.
    pub(super) fn keep_time(&mut self, now: Duration) {
        if std::mem::take(&mut self.is_resumed) {
            self.start(now);
        }
    }

    pub(super) fn stop(&mut self, now: Duration) {
        *self = Self { banked: self.read(now), ..Self::default() };
    }

    pub(super) fn is_running(self) -> bool {
        self.running_since.is_some()
    }

    pub(super) fn read(self, now: Duration) -> Duration {
        let lap = self.running_since.map_or(Duration::ZERO, |since| now.saturating_sub(since));
        self.banked.saturating_add(lap)
    }

    pub(super) fn millis(self, now: Duration) -> u64 {
        self.read(now).as_millis().try_into().unwrap_or(u64::MAX)
    }
}
