//! Giving up at once, from any thread, and leaving nothing in disorder.
//!
//! This may run inside the allocator while other threads hold any lock, so it waits for none.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use movegraph::host::threads::lock;
use movegraph::solve::Cache;

use crate::exit::Exit;
use crate::{allocator, destination, output, progress, supervisor, terminal};

/// Memory that is set aside, so that there is some to give up with when the system has no more.
static RESERVE: Mutex<Vec<u8>> = Mutex::new(Vec::new());
const RESERVE_BYTES: usize = 2 << 20;

static HAS_BEGUN: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_ON_THIS_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Makes ready, and has a file that outgrows `ulimit -f` fail to be written instead of killing us.
pub(crate) fn prepare() {
    *lock(&RESERVE) = Vec::with_capacity(RESERVE_BYTES);
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, std::sync::Arc::default());
}

/// Ends the process as `gave-up`, for this `reason`.
pub(crate) fn give_up(reason: &str) -> ! {
    if !IS_ON_THIS_THREAD.replace(true) {
        if HAS_BEGUN.swap(true, Ordering::SeqCst) {
            loop {
                std::thread::sleep(std::time::Duration::MAX);
            }
        }
        allocator::limit(u64::MAX);
        let _ = RESERVE.try_lock().map(|mut reserve| std::mem::take(&mut *reserve));
        tidy_up_and_tell(reason);
    }
    supervisor::pass_on_signal();
    signal_hook::low_level::exit(Exit::GaveUp.code().into())
}

fn tidy_up_and_tell(reason: &str) {
    terminal::give_back_at_once();
    destination::discard_unfinished();
    Cache::standard().inspect(Cache::discard_unfinished);
    let Ok(mut stderr) = unlocked(&io::stderr()) else { return };
    // With nobody left to tell, the exit code is all that can be said.
    let _ = progress::wipe(&mut stderr);
    if !output::print_last_status(Exit::GaveUp, reason) {
        let _ = stderr.write_all(format!("gave up: {reason}\n").as_bytes());
    }
}

/// A handle of its own on a standard stream, which bypasses the stream's lock and buffer.
#[cfg(unix)]
pub(crate) fn unlocked(stream: &impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub(crate) fn unlocked(stream: &impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
