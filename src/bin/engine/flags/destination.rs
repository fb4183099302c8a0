//! `-o`: a destination that is checked before the work, and a file that is replaced whole or not at
//! all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use movegraph::words::counted;
use movegraph::{Error, Stop};

use super::input::Inputs;
use crate::process::exit::{CommandResult, Failure};
use crate::process::files::{self, folder};
use crate::process::output;

/// The formats that the commands write, and those that a user may hope to get from them. A name that
/// ends in one of these gets no other format.
const FORMATS: [&str; 10] =
    ["svg", "html", "htm", "json", "dot", "gv", "png", "jpg", "jpeg", "pdf"];

#[derive(Clone, Default, clap::Args)]
pub(crate) struct OutputFlag {
    /// Write to this file, or with - to standard output. If writing fails, any old file is kept
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// What a command writes.
#[derive(Clone, Copy)]
pub(crate) struct Contents {
    /// Such as "`render` writes SVG".
    pub(crate) clause: &'static str,
    /// How the names of such files end, the usual way first.
    pub(crate) endings: &'static [&'static str],
}

pub(crate) enum Destination {
    Stdout,
    /// A device, a pipe or an open descriptor, which is added to and never replaced.
    Stream(PathBuf),
    /// With every link followed.
    File(PathBuf),
}

impl OutputFlag {
    pub(crate) fn is_given(&self) -> bool {
        self.output.is_some()
    }

    /// The file's name, unless it is stdout's.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// How the file's name ends, in lower case.
    pub(crate) fn ending(&self) -> Option<String> {
        ending(self.path()?)
    }

    /// Where `contents` will go, once that is seen to work and to destroy nothing but an earlier
    /// output. Call it after reading the input, and before the work.
    pub(crate) fn check(&self, contents: Contents, inputs: &Inputs) -> Result<Destination, Error> {
        let Some(named) = self.path() else { return Ok(Destination::Stdout) };
        let refuse = |why: &str| {
            Error::new(format!("will not write {}: {why}", named.display()))
                .fix(format!("name another file, such as `out.{}`", contents.endings[0]))
        };
        let mut path = named.to_owned();
        for _ in 0..MOST_LINKS {
            match ending(&path).as_deref() {
                Some("toml") => return Err(refuse("that is a puzzle file's name")),
                Some(end) if !contents.endings.contains(&end) && FORMATS.contains(&end) => {
                    return Err(refuse(&format!("{}, not .{end}", contents.clause)));
                }
                _ if is_descriptor(&path) && path.ends_with("1") => return Ok(Destination::Stdout),
                _ if is_descriptor(&path) => return Ok(Destination::Stream(path)),
                _ => {}
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = folder(&path).join(target);
        }
        let failed = |error: io::Error| unwritable(named, &error);
        match fs::metadata(&path) {
            Ok(old) if old.is_dir() => return Err(refuse("it is a folder")),
            Ok(old) if !old.is_file() => return Ok(Destination::Stream(path)),
            Ok(_) if inputs.has_read(&path) => {
                return Err(refuse("it is this command's own input"));
            }
            Ok(old) if old.permissions().readonly() => return Err(refuse("it is read-only")),
            Ok(_) => File::options().append(true).open(&path).map(drop).map_err(failed)?,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(failed(error)),
            Err(_) if path.as_os_str().as_encoded_bytes().ends_with(b"/") => {
                return Err(refuse("that is a folder's name"));
            }
            Err(_) => {}
        }
        files::create_beside(&path).map_err(failed)?;
        Ok(Destination::File(path))
    }
}

/// As many as the system follows.
const MOST_LINKS: usize = 40;

fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// Whether `path` names a descriptor that the shell opened, as `/dev/stdout` links to one.
fn is_descriptor(path: &Path) -> bool {
    same_file::is_same_file(folder(path), "/dev/fd").unwrap_or(false)
}

impl Destination {
    /// Writes a campaign that `stop` has cut short at so many `levels`, and gives up. It does not
    /// replace an existing file, which may be whole. Under `--json`, stdout gets only the status.
    pub(crate) fn write_unfinished(
        &self,
        (levels, stop): (usize, Stop),
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> CommandResult {
        let levels = counted(levels, "level");
        match self {
            Self::File(path) if path.exists() => {
                output::remark(&format!("made only {levels}, so the old file stays as it is"));
            }
            Self::Stdout if output::is_json() => {}
            _ => {
                self.write(write)?;
                output::remark(&format!("wrote only the first {levels}"));
            }
        }
        Err(stop.into())
    }

    /// Lets `write` fill it.
    pub(crate) fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let (path, written) = match self {
            Self::Stdout => return Ok(output::print(write)?),
            Self::Stream(path) => {
                let stream = File::options().append(true).open(path);
                (path, stream.and_then(|stream| output::fill(stream, write)))
            }
            Self::File(path) => (path, files::replace(path, write)),
        };
        written.map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => error.into(),
            _ => unwritable(path, &error).into(),
        })
    }
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    Error::new(format!("cannot write {}: {cause}", path.display()))
        .fix("name a file in a folder that exists, is writable and has room")
}
