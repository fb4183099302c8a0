//! `-o`: a destination that is checked before the work, and a file that is replaced whole or not at
//! all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use atomic_write_file::AtomicWriteFile;
use movegraph::host::threads::lock;
use movegraph::words::counted;
use movegraph::{Error, Stop};

use crate::exit::{CommandResult, Failure};
use crate::{input, output};

/// The endings of files that are plainly something else than any one output.
const OTHER_KINDS: &str = "svg html htm json dot gv png jpg jpeg gif webp avif bmp tif tiff ico \
    pdf eps ps zip gz tgz bz2 xz zst 7z tar rar doc docx odt xls xlsx ods csv tsv mp3 ogg wav mp4 \
    css js py rs c h cpp java go ts sh ipynb md tex yaml yml exe table";

/// The file that is being written, until it takes the old one's place. Dropping it discards it.
static UNFINISHED: Mutex<Option<AtomicWriteFile>> = Mutex::new(None);

#[derive(Clone, Default, clap::Args)]
pub(crate) struct OutputFlag {
    /// Write to this file, or with - to stdout; a failed write leaves the old file whole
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
        self.output.as_deref().filter(|path: &&Path| *path != Path::new("-"))
    }

    /// How the file's name ends, in lower case.
    pub(crate) fn ending(&self) -> Option<String> {
        ending(self.path()?)
    }

    /// Where `contents` will go, once that is seen to work and to destroy nothing but an earlier
    /// output. Call it after reading the input, and before the work.
    pub(crate) fn check(&self, contents: Contents) -> Result<Destination, Error> {
        let Some(named) = self.path() else { return Ok(Destination::Stdout) };
        let refuse = |why: &str| {
            Error::new(format!("will not write {}: {why}", named.display()))
                .fix(format!("name another file, such as `out.{}`", contents.endings[0]))
        };
        let mut path = named.to_owned();
        for _ in 0..MOST_LINKS {
            match ending(&path).as_deref() {
                Some("toml") => return Err(refuse("that is a puzzle file's name")),
                Some(end)
                    if !contents.endings.contains(&end)
                        && OTHER_KINDS.split(' ').any(|other| other == end) =>
                {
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
            Ok(_) if input::was_read(&path) => {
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
        AtomicWriteFile::open(&path).and_then(AtomicWriteFile::discard).map_err(failed)?;
        Ok(Destination::File(path))
    }
}

/// As many as the system follows.
const MOST_LINKS: usize = 40;

fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder: &&Path| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Whether `path` names a descriptor that the shell opened, as `/dev/stdout` links to one.
fn is_descriptor(path: &Path) -> bool {
    same_file::is_same_file(folder(path), "/dev/fd").unwrap_or(false)
}

impl Destination {
    /// Writes a campaign that `stop` has cut short at so many `levels`, and gives up. An earlier file
    /// may be the better one, and so stays. So does the status on stdout under `--json`.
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
                (path, stream.and_then(|stream: File| output::fill(stream, write)))
            }
            Self::File(path) => (path, replace(path, write)),
        };
        written.map_err(|error: io::Error| match error.kind() {
            ErrorKind::BrokenPipe => error.into(),
            _ => unwritable(path, &error).into(),
        })
    }
}

/// Replaces the file at `path` with what `write` makes, whole or not at all.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let new = AtomicWriteFile::open(path)?;
    let file = new.as_file().try_clone()?;
    *lock(&UNFINISHED) = Some(new);
    let written = output::fill(file, write);
    let new = lock(&UNFINISHED).take().ok_or(ErrorKind::Interrupted)?;
    written.and_then(|()| new.commit())
}

/// Discards the file that is being written, if there is one.
pub(crate) fn discard_unfinished() {
    let _ = UNFINISHED.try_lock().map(|mut file| file.take());
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    Error::new(format!("cannot write {}: {cause}", path.display()))
        .fix("name a file in a folder that exists, is writable and has room")
}
