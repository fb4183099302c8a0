//! Holds the whole process to Ctrl-C, SIGTERM and `--time-limit`.
//!
//! The library's searches watch their limits and stop by themselves, with the best that they have.
//! But some steps never check them, such as reading or analysing a board of millions of cells. So a
//! thread watches too, and if the work has not stopped after a moment, it gives up for it.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use movegraph::host::threads::lock;
use movegraph::{Stop, report};

use super::{emergency, signals};

const POLL: Duration = Duration::from_millis(25);
/// How long the work has to stop by itself.
const GRACE: Duration = Duration::from_millis(750);

static CLOCK: Mutex<Clock> = Mutex::new(Clock { used: Duration::ZERO, since: None, limit: None });

/// The time that the command has worked. It stands still while input is awaited.
struct Clock {
    used: Duration,
    /// When it last began to run, unless it stands still.
    since: Option<Instant>,
    limit: Option<Duration>,
}

impl Clock {
    fn read(&self) -> Duration {
        self.used + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

/// Starts the clock, and takes over the signals that end a program.
pub(crate) fn start() {
    lock(&CLOCK).since = Some(Instant::now());
    let watcher = thread::Builder::new().stack_size(256 << 10).spawn(watch);
    signals::catch(watcher.is_ok());
}

/// Says that the command has limits, and holds it to any `time`.
pub(crate) fn limit(time: Option<Duration>) {
    signals::heed();
    lock(&CLOCK).limit = time;
}

/// How long the command has worked.
pub(crate) fn time_used() -> Duration {
    lock(&CLOCK).read()
}

/// Runs `wait` with the clock stopped, since the time that input takes to come is not the engine's.
pub(crate) fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    let mut clock = lock(&CLOCK);
    (clock.used, clock.since) = (clock.read(), None);
    drop(clock);
    let result = wait();
    lock(&CLOCK).since = Some(Instant::now());
    result
}

/// Says that the work has stopped, so that its result may take as long as it needs to print. Only
/// another signal cuts that short.
pub(crate) fn has_result() {
    lock(&CLOCK).limit = None;
    signals::acknowledge();
}

fn watch() {
    let mut overdue_since: Option<Instant> = None;
    loop {
        thread::sleep(POLL);
        let clock = lock(&CLOCK);
        let stop = if signals::ask_to_stop() {
            Stop::Cancelled
        } else if clock.limit.is_some_and(|limit| clock.read() >= limit) {
            Stop::Time
        } else {
            overdue_since = None;
            continue;
        };
        let may_stop_by_itself = clock.since.is_some() && signals::are_heeded();
        if !may_stop_by_itself || overdue_since.get_or_insert_with(Instant::now).elapsed() >= GRACE
        {
            // The clock stays locked, so the work cannot now begin to print a result.
            emergency::give_up(&report::advice(stop));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_stands_still_while_input_is_awaited() {
        let used = Duration::from_secs(5);
        *lock(&CLOCK) = Clock { used, since: Some(Instant::now()), limit: None };
        let (is_running, paused_at) = waiting(|| {
            let clock = lock(&CLOCK);
            (clock.since.is_some(), clock.read())
        });
        assert!(!is_running && paused_at >= used);
        let clock = lock(&CLOCK);
        assert!(clock.since.is_some() && clock.used == paused_at, "it goes on from where it stood");
    }
}
