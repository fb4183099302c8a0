//! Where results go: stdout, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use movegraph::Error;
use serde::{Serialize, Serializer};

use crate::exit::Failure;
use crate::{interrupt, progress};

const BUFFER: usize = 1 << 16;

/// Lets `write` fill stdout, buffered. Unlike `println!`, a closed pipe is an error, not a panic.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    progress::clear();
    fill(io::stdout().lock(), write)
}

/// Prints `value` as one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(|out| write_json(out, value))
}

pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Says something on stderr that is no part of the result.
pub(crate) fn remark(text: &str) {
    progress::clear();
    // A remark that cannot be made is not worth failing for.
    let _ = writeln!(io::stderr(), "{text}");
}

fn fill(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER, sink);
    write(&mut out)?;
    out.flush()
}

/// A JSON list whose items are made as they are written, by the iterator that it holds a maker of.
pub(crate) struct Streamed<F>(pub(crate) F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Clone, Default, clap::Args)]
pub(crate) struct OutputFlag {
    /// Write to this file instead of stdout; a failed write leaves the old file whole
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(no_puzzle))]
    pub(crate) output: Option<PathBuf>,
}

/// No command's output is TOML, so naming such a file is a slip that would cost an author's work.
fn no_puzzle(path: PathBuf) -> Result<PathBuf, &'static str> {
    match path.extension() {
        Some(end) if end.eq_ignore_ascii_case("toml") => {
            Err("that is a puzzle file's name; give the output another")
        }
        _ => Ok(path),
    }
}

impl OutputFlag {
    /// How the file's name ends, in lower case.
    pub(crate) fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_str()?.to_ascii_lowercase())
    }

    /// Lets `write` fill the file, or stdout if none was named.
    pub(crate) fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        match self.output.as_deref().filter(|path| *path != Path::new("-")) {
            None => Ok(print(write)?),
            Some(path) => replace(path, write).map_err(|error| match error.kind() {
                io::ErrorKind::BrokenPipe => error.into(),
                _ => unwritable(path, &error).into(),
            }),
        }
    }
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Error {
    // The error of a temporary file would name that file, which the user never heard of.
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        kind => kind.to_string(),
    };
    Error::new(format!("cannot write {}: {cause}", path.display()))
        .fix("name a file in a folder that exists, is writable and has room")
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, never replaced.
        return fill(File::create(path)?, write);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut new = tempfile::Builder::new().make_in(folder, |name: &Path| File::create_new(name))?;
    interrupt::remove_on_exit(new.path());
    fill(new.as_file_mut(), write)?;
    old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
