//! Ctrl-C: first ask the work to stop, and if it does not, end the process.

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
pub(crate) fn flag() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let watched = Arc::clone(&flag);
        // Should either step fail, Ctrl-C keeps its usual meaning.
        if thread::Builder::new().spawn(move || exit_if_ignored(&watched)).is_ok() {
            let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&flag));
        }
        flag
    });
    Arc::clone(&FLAG)
}

/// Sees that neither Ctrl-C nor SIGTERM leaves a half-written `file` behind.
pub(crate) fn remove_on_exit(file: &Path) {
    UNFINISHED.get_or_init(|| file.to_owned());
    let _ = signal_hook::flag::register(signal_hook::consts::SIGTERM, flag());
}

/// Says that the work has stopped, so that its result may take as long as it needs to print. Only
/// another Ctrl-C cuts that short.
pub(crate) fn acknowledge() {
    flag().store(false, Ordering::Relaxed);
}

/// Ends the process once `flag` has stayed raised for the whole of [`GRACE`].
fn exit_if_ignored(flag: &AtomicBool) {
    loop {
        let was_raised = flag.load(Ordering::Relaxed);
        thread::sleep(if was_raised { GRACE } else { POLL });
        if was_raised && flag.load(Ordering::Relaxed) {
            break;
        }
    }
    let _ = UNFINISHED.get().map(std::fs::remove_file);
    crate::progress::clear();
    let _ = writeln!(std::io::stderr(), "gave up: {}", movegraph::Stop::Cancelled);
    std::process::exit(3);
}
