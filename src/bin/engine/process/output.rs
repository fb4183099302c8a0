//! Results on stdout, and remarks on stderr.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use movegraph::host::threads::lock;
use serde::Serialize;

use super::progress;

const BUFFER: usize = 1 << 16;

static IS_JSON: AtomicBool = AtomicBool::new(false);
/// Whether stdout stands within a line. It is locked while stdout is written to.
static IS_WITHIN_A_LINE: Mutex<bool> = Mutex::new(false);

/// Says that the results are JSON, so that having none is told in JSON too.
pub(crate) fn choose_json() {
    IS_JSON.store(true, Ordering::Relaxed);
}

pub(crate) fn is_json() -> bool {
    IS_JSON.load(Ordering::Relaxed)
}

struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut is_within_a_line = lock(&IS_WITHIN_A_LINE);
        io::stdout().write_all(bytes)?;
        *is_within_a_line = bytes.last().map_or(*is_within_a_line, |&last| last != b'\n');
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Lets `write` fill stdout, buffered. Unlike `println!`, a closed pipe is an error, not a panic.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    progress::clear();
    fill(Stdout, write)
}

/// Prints `value` as one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(|out| write_json(out, value))
}

pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Prints `value` as JSON from any thread, after which nothing more can be printed. Returns whether
/// it did: the results must be JSON, and no line of them half written.
pub(super) fn print_last(value: &impl Serialize) -> bool {
    let Ok(is_within_a_line) = IS_WITHIN_A_LINE.try_lock() else { return false };
    let print = || {
        let line = serde_json::to_string(value)? + "\n";
        unlocked(&io::stdout())?.write_all(line.as_bytes())
    };
    let is_printed = is_json() && !*is_within_a_line && print().is_ok();
    std::mem::forget(is_within_a_line);
    is_printed
}

/// Says something on stderr that is no part of the result.
pub(crate) fn remark(text: &str) {
    progress::clear();
    // A remark that cannot be made is not worth failing for.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Tells how the input was taken, or what the result lacks.
pub(crate) fn note(text: &str) {
    remark(&format!("note: {text}"));
}

/// Tells why the result may not be what the user wanted.
pub(crate) fn warn(text: &str) {
    remark(&format!("warning: {text}"));
}

/// Lets `write` fill `sink`, buffered.
pub(crate) fn fill(
    sink: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER, sink);
    write(&mut out)?;
    out.flush()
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
