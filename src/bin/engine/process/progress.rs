//! The progress bar: on stderr, only on a terminal, and only once the work proves slow.

use std::io::{self, IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use movegraph::host::threads::lock;
use movegraph::{Limits, Progress};

const PATIENCE: Duration = Duration::from_millis(300);

/// The bar on screen, if any, and whether it knows its total.
static BAR: Mutex<Option<(ProgressBar, bool)>> = Mutex::new(None);

pub(crate) fn attach(limits: Limits) -> Limits {
    let began = Instant::now();
    if !stderr().is_terminal() {
        return limits;
    }
    limits.progress(move |progress| {
        if began.elapsed() > PATIENCE {
            show(progress);
        }
    })
}

fn show(Progress { task, done, total, .. }: Progress) {
    // A report that finds another being drawn has nothing to add.
    let Ok(mut slot) = BAR.try_lock() else { return };
    if let Some((stale, _)) = slot.take_if(|(_, bounded)| *bounded != (total > 0)) {
        stale.finish_and_clear();
    }
    let (bar, _) = slot.get_or_insert_with(|| {
        let template = if total > 0 {
            "{msg} [{bar:30}] {percent:>3}%"
        } else {
            "{spinner} {msg}: {human_pos}"
        };
        let style = ProgressStyle::with_template(template).expect("both templates are valid");
        (ProgressBar::no_length().with_style(style.progress_chars("=> ")), total > 0)
    });
    bar.update(|state| {
        state.set_len(total);
        state.set_pos(done);
    });
    bar.set_message(task.to_owned());
}

/// Wipes any bar through `stderr` without waiting for its lock, for a process that is ending.
pub(super) fn wipe(stderr: &mut impl Write) -> io::Result<()> {
    let is_shown = BAR.try_lock().map_or(io::stderr().is_terminal(), |bar| bar.is_some());
    stderr.write_all(if is_shown { b"\r\x1b[2K" } else { b"" })
}

/// Wipes the bar, to make way for other output. The next report draws it again.
pub(crate) fn clear() {
    if let Some((bar, _)) = lock(&BAR).take() {
        bar.finish_and_clear();
    }
}
