//! Ctrl-C and SIGTERM, which ask the work to stop and print what it has.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::flag;

static SIGNALS: LazyLock<Signals> = LazyLock::new(Signals::default);

#[derive(Default)]
struct Signals {
    /// Raised by each signal.
    stop: Arc<AtomicBool>,
    /// The signal that came last, or 0.
    last: Arc<AtomicUsize>,
    /// Whether the work looks at `stop`, as that of a command with limits does.
    is_heeded: AtomicBool,
}

/// Takes over the signals that end a program. If no thread `is_watching` to enforce them, a second
/// signal has its usual effect.
pub(super) fn catch(is_watching: bool) {
    for signal in ending_signals() {
        // Should any of this fail, the signal keeps its usual meaning.
        if !is_watching {
            let _ = flag::register_conditional_default(signal, stop_flag());
        }
        let _ = flag::register_usize(signal, Arc::clone(&SIGNALS.last), signal as usize);
        let _ = flag::register(signal, stop_flag());
    }
}

/// Ctrl-C and the polite ways to kill a program, but not SIGQUIT, which asks for a core dump.
fn ending_signals() -> impl Iterator<Item = c_int> {
    let signals = TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.filter(|&signal| signal != libc::SIGQUIT);
    signals
}

/// The flag that asks the work to stop.
pub(crate) fn stop_flag() -> Arc<AtomicBool> {
    Arc::clone(&SIGNALS.stop)
}

/// Whether a signal has asked the work to stop.
pub(crate) fn ask_to_stop() -> bool {
    SIGNALS.stop.load(Ordering::Relaxed)
}

/// Lowers the flag, once the work has stopped.
pub(super) fn acknowledge() {
    SIGNALS.stop.store(false, Ordering::Relaxed);
}

/// Says that the work looks at the flag. Ctrl-C is then one more limit, and exits as they do.
pub(super) fn heed() {
    SIGNALS.is_heeded.store(true, Ordering::Relaxed);
}

pub(super) fn are_heeded() -> bool {
    SIGNALS.is_heeded.load(Ordering::Relaxed)
}

/// Ends the process by the signal that it was sent, if any, so that its parent can tell. The
/// exception is Ctrl-C on a command with limits.
pub(crate) fn pass_on() {
    let signal = SIGNALS.last.load(Ordering::Relaxed) as c_int;
    if signal != 0 && !(signal == SIGINT && are_heeded()) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}
