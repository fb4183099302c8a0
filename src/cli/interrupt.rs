//! The ends that come from outside: Ctrl-C, and a system that refuses more memory.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(50);
/// How long work that cannot look at the flag, such as waiting for input, may hold out.
const GRACE: Duration = Duration::from_millis(850);

/// The temporary file behind `-o`. Once it has been renamed, removing it does nothing.
static UNFINISHED: OnceLock<PathBuf> = OnceLock::new();

/// The flag that Ctrl-C raises, which asks the work to stop and print what it has. Until the first
/// call, Ctrl-C simply ends the process.
pub(super) fn flag() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let watched = Arc::clone(&flag);
        // Should either step fail, Ctrl-C keeps its usual meaning.
        if thread::Builder::new().spawn(move || insist(&watched)).is_ok() {
            let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&flag));
        }
        flag
    });
    Arc::clone(&FLAG)
}

/// Sees that Ctrl-C leaves no half-written `file` behind.
pub(super) fn remove_on_exit(file: &Path) {
    UNFINISHED.get_or_init(|| file.to_owned());
    flag();
}

fn insist(flag: &AtomicBool) {
    while !flag.load(Ordering::Relaxed) {
        thread::sleep(POLL);
    }
    thread::sleep(GRACE);
    let _ = UNFINISHED.get().map(std::fs::remove_file);
    super::progress::clear();
    let _ = writeln!(std::io::stderr(), "gave up: {}", crate::Stop::Cancelled);
    std::process::exit(3);
}

/// Turns the abort that follows a failed allocation, as under `ulimit -v`, into giving up.
#[cfg(unix)]
pub(super) fn explain_failed_allocations() {
    const MESSAGE: &[u8] =
        b"gave up: the system refused more memory; allow more, or use a smaller board\n";
    // SAFETY: the handler reads `errno` and calls `write` and `_exit`, all of which are safe in a
    // signal handler, and `MESSAGE` is valid for its length.
    let _ = unsafe {
        signal_hook::low_level::register(libc::SIGABRT, || {
            if std::io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM) {
                libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
                libc::_exit(3);
            }
        })
    };
}
