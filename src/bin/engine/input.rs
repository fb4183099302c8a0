//! What a command reads: files, standard input, and arguments that may be either or the text
//! itself.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use movegraph::host::files;
use movegraph::host::threads::lock;
use movegraph::text::Reading;
use movegraph::{Error, Result};
use same_file::Handle;

use crate::{remarks, supervisor};

/// The files that have been read, none of which may be replaced.
static READ: Mutex<Vec<Handle>> = Mutex::new(Vec::new());
static HAS_READ_STDIN: AtomicBool = AtomicBool::new(false);

/// Whether the file at `path` has been read, under any name.
pub(crate) fn was_read(path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|file: Handle| lock(&READ).contains(&file))
}

pub(crate) fn has_read_stdin() -> bool {
    HAS_READ_STDIN.load(Ordering::Relaxed)
}

/// What `read` makes of the file at `path`.
pub(crate) fn file<T>(path: &Path, read: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    if !path.is_file() {
        // A pipe can be opened only once, and may keep us waiting.
        return supervisor::waiting(|| read(path));
    }
    keep(path);
    read(path)
}

/// Counts the file at `path` as read.
pub(crate) fn keep(path: &Path) {
    lock(&READ).extend(Handle::from_path(path));
}

/// Claims standard input, which can be read only once.
pub(crate) fn claim_stdin() -> Result<io::Stdin> {
    if HAS_READ_STDIN.swap(true, Ordering::Relaxed) {
        return Err(Error::new("two arguments are `-`, but there is only one standard input")
            .fix("give one of them as a file or as text"));
    }
    lock(&READ).extend(Handle::stdin());
    Ok(io::stdin())
}

/// An existing file, `-` for standard input, or else the text itself.
#[derive(Clone, Debug)]
pub(crate) struct Argument(OsString);

impl From<OsString> for Argument {
    fn from(argument: OsString) -> Self {
        Self(argument)
    }
}

/// The text of an [`Argument`].
pub(crate) struct Text {
    /// The name of its file, if it had one.
    name: Option<String>,
    pub(crate) text: String,
}

impl Argument {
    /// Words that the user left unquoted, as one.
    pub(crate) fn joined<'a>(words: impl Iterator<Item = &'a Self>) -> Self {
        Self(Vec::from_iter(words.map(|word: &Self| word.0.as_os_str())).join(" ".as_ref()))
    }

    pub(crate) fn path(&self) -> &Path {
        Path::new(&self.0)
    }

    /// The argument itself, where it is text.
    pub(crate) fn as_str(&self) -> Option<&str> {
        self.0.to_str()
    }

    pub(crate) fn is_stdin(&self) -> bool {
        self.0 == "-"
    }

    /// What messages call its file.
    pub(crate) fn title(&self) -> String {
        if self.is_stdin() { "standard input".to_owned() } else { self.0.display().to_string() }
    }

    pub(crate) fn is_file(&self) -> bool {
        self.path().exists() && !self.path().is_dir()
    }

    pub(crate) fn text(&self) -> Result<Text> {
        let (name, text) = match self.as_str() {
            Some("-") => {
                let (name, stdin) = (self.title(), claim_stdin()?);
                let text = supervisor::waiting(|| files::read_all(stdin, &name))?;
                (Some(name), text)
            }
            Some(text) if !self.is_file() => (None, text.to_owned()),
            _ => (Some(self.title()), file(self.path(), files::read_file)?),
        };
        Ok(Text { name, text })
    }

    /// What `reader` makes of the text. Its remarks are shown.
    pub(crate) fn read<T>(&self, reader: impl FnOnce(&str) -> Result<Reading<T>>) -> Result<T> {
        let text = self.text()?;
        reader(&text.text).map(remarks::show).map_err(|error: Error| text.locate(error))
    }
}

impl Text {
    /// Makes a reader's `error` point into the file, or say that there is no such file.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let is_an_ending =
            |end: &str| end.len() > 1 && end.bytes().all(|c| c.is_ascii_alphabetic());
        match (&self.name, Path::new(&self.text).extension().and_then(|end| end.to_str())) {
            (Some(name), _) => error.in_file(name, &self.text),
            (None, Some(end)) if is_an_ending(end) => {
                Error::new(format!("there is no file {}", self.text)).fix("check its path")
            }
            (None, _) => error,
        }
    }
}
