//! Giving up at once, from any thread, and leaving nothing in disorder.
//!
//! This may run inside the allocator while other threads hold any lock, so it waits for none.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use movegraph::host::threads::lock;
use movegraph::report::{NoAnswer, Status};
use movegraph::solve::Cache;

use super::exit::Exit;
use super::{files, output, progress, signals};

/// Memory that is set aside, so that there is some to give up with when the system has no more.
static RESERVE: Mutex<Vec<u8>> = Mutex::new(Vec::new());
const RESERVE_BYTES: usize = 2 << 20;

static HAS_BEGUN: AtomicBool = AtomicBool::new(false);

static RESTORE_TERMINAL: OnceLock<fn()> = OnceLock::new();

thread_local! {
    static IS_ON_THIS_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Makes ready, and has a file that outgrows `ulimit -f` fail to be written instead of killing us.
pub(crate) fn prepare() {
    *lock(&RESERVE) = Vec::with_capacity(RESERVE_BYTES);
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, std::sync::Arc::default());
}

/// Has giving up call `restore` first, for a command that takes over the terminal.
pub(crate) fn restore_terminal_with(restore: fn()) {
    RESTORE_TERMINAL.get_or_init(|| restore);
}

/// Whether the process is giving up. The memory limit no longer holds then.
pub(super) fn has_begun() -> bool {
    HAS_BEGUN.load(Ordering::SeqCst)
}

/// Ends the process as `gave-up`, for this `reason`.
pub(crate) fn give_up(reason: &str) -> ! {
    if !IS_ON_THIS_THREAD.replace(true) {
        if HAS_BEGUN.swap(true, Ordering::SeqCst) {
            loop {
                std::thread::sleep(std::time::Duration::MAX);
            }
        }
        let _ = RESERVE.try_lock().map(|mut reserve| std::mem::take(&mut *reserve));
        tidy_up_and_tell(reason);
    }
    signals::pass_on();
    signal_hook::low_level::exit(Exit::GaveUp.code().into())
}

fn tidy_up_and_tell(reason: &str) {
    if let Some(restore) = RESTORE_TERMINAL.get() {
        restore();
    }
    files::discard_unfinished();
    Cache::standard().inspect(Cache::discard_unfinished);
    let Ok(mut stderr) = output::unlocked(&io::stderr()) else { return };
    // With nobody left to tell, the exit code is all that can be said.
    let _ = progress::wipe(&mut stderr);
    if !output::print_last(&NoAnswer::new(Status::GaveUp, reason)) {
        let _ = stderr.write_all(format!("gave up: {reason}\n").as_bytes());
    }
}
