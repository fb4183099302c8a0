//! Holds the whole process to Ctrl-C, SIGTERM and `--time-limit`.
//!
//! The library's searches watch their limits and stop by themselves, with the best that they have.
//! But some steps cannot look up, such as reading or analysing a board of millions of cells. So a
//! thread watches too, and if the work has not stopped after a moment, it gives up for it.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use movegraph::Stop;
use movegraph::host::threads::lock;
use signal_hook::consts::{SIGINT, TERM_SIGNALS};

use crate::{emergency, exit};

const POLL: Duration = Duration::from_millis(25);
/// How long the work has to stop by itself.
const GRACE: Duration = Duration::from_millis(750);

/// Raised by a signal, to ask the work to stop and print what it has.
static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that came last, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether the command has limits. Ctrl-C is then one more, and exits as they do.
static HAS_LIMITS: AtomicBool = AtomicBool::new(false);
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
        self.used + self.since.map_or(Duration::ZERO, |since: Instant| since.elapsed())
    }
}

/// Starts the clock, and takes over the signals that end a program.
pub(crate) fn start() {
    lock(&CLOCK).since = Some(Instant::now());
    let is_watched = thread::Builder::new().stack_size(256 << 10).spawn(watch).is_ok();
    for signal in ending_signals() {
        // Should any of this fail, the signal keeps its usual meaning.
        if !is_watched {
            let _ = signal_hook::flag::register_conditional_default(signal, stop_flag());
        }
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        let _ = signal_hook::flag::register(signal, stop_flag());
    }
}

/// Ctrl-C and the polite ways to kill a program, but not SIGQUIT, which asks for a core dump.
fn ending_signals() -> impl Iterator<Item = c_int> {
    let signals = TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.filter(|&signal: &c_int| signal != libc::SIGQUIT);
    signals
}

/// The flag that asks the work to stop.
pub(crate) fn stop_flag() -> Arc<AtomicBool> {
    Arc::clone(&STOP)
}

/// Says that the command has limits, and holds it to any `time`.
pub(crate) fn limit(time: Option<Duration>) {
    HAS_LIMITS.store(true, Ordering::Relaxed);
    lock(&CLOCK).limit = time;
}

/// How long the command has worked.
pub(crate) fn time_used() -> Duration {
    lock(&CLOCK).read()
}

/// Runs `wait` with the clock stopped, since the time that input takes to come is not the engine's.
pub(crate) fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    let used = time_used();
    lock(&CLOCK).since = None;
    let result = wait();
    let mut clock = lock(&CLOCK);
    (clock.used, clock.since) = (used, Some(Instant::now()));
    result
}

/// Says that the work has stopped, so that its result may take as long as it needs to print. Only
/// another signal cuts that short.
pub(crate) fn has_result() {
    lock(&CLOCK).limit = None;
    STOP.store(false, Ordering::Relaxed);
}

/// Ends the process by the signal that it was sent, if any, so that its parent can tell. The
/// exception is Ctrl-C on a command with limits.
pub(crate) fn pass_on_signal() {
    let signal = SIGNAL.load(Ordering::Relaxed) as c_int;
    if signal != 0 && !(signal == SIGINT && HAS_LIMITS.load(Ordering::Relaxed)) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

fn watch() {
    let mut overdue_since: Option<Instant> = None;
    loop {
        thread::sleep(POLL);
        let clock = lock(&CLOCK);
        let stop = if STOP.load(Ordering::Relaxed) {
            Stop::Cancelled
        } else if clock.limit.is_some_and(|limit: Duration| clock.read() >= limit) {
            Stop::Time
        } else {
            overdue_since = None;
            continue;
        };
        let may_stop_by_itself = clock.since.is_some() && HAS_LIMITS.load(Ordering::Relaxed);
        if !may_stop_by_itself || overdue_since.get_or_insert_with(Instant::now).elapsed() >= GRACE
        {
            // The clock stays locked, so the work cannot now begin to print a result.
            emergency::give_up(&exit::advice(stop));
        }
    }
}
