//! What a command reads: files, standard input, and arguments that may be either or the text
//! itself.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use movegraph::host::files;
use movegraph::report::{Listener, Pack, Remark, Text};
use movegraph::{Error, PuzzleName, Result};
use same_file::Handle;

use crate::process::{output, supervisor};

/// Reads a command's input, and remembers what it has read.
#[derive(Default)]
pub(crate) struct Inputs {
    /// None of these may be replaced by the output.
    files: Vec<Handle>,
    has_read_stdin: bool,
    doubts: Vec<String>,
}

impl Inputs {
    /// Whether the file at `path` has been read, under any name.
    pub(super) fn has_read(&self, path: &Path) -> bool {
        Handle::from_path(path).is_ok_and(|file| self.files.contains(&file))
    }

    pub(crate) fn has_read_stdin(&self) -> bool {
        self.has_read_stdin
    }

    /// Why the input may have been meant otherwise than it was read.
    pub(crate) fn doubts(&self) -> &[String] {
        &self.doubts
    }

    /// Counts the file at `path` as read.
    pub(super) fn protect(&mut self, path: &Path) {
        self.files.extend(Handle::from_path(path));
    }

    /// What `read` makes of the file at `path`.
    pub(crate) fn file<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        if !path.is_file() {
            // A pipe can be opened only once, and may keep us waiting.
            return supervisor::waiting(|| read(path));
        }
        self.protect(path);
        read(path)
    }

    /// The file that `argument` names, or standard input, to read a line at a time.
    pub(crate) fn stream(&mut self, argument: &Argument) -> Result<Box<dyn Read + Send>> {
        if argument.is_stdin() {
            return Ok(Box::new(self.claim_stdin()?));
        }
        Ok(Box::new(File::open(argument.path()).map_err(|error| argument.unreadable(&error))?))
    }

    pub(crate) fn text(&mut self, argument: &Argument) -> Result<Text> {
        let (name, text) = match argument.as_str() {
            Some("-") => {
                let (name, stdin) = (argument.title(), self.claim_stdin()?);
                let text = supervisor::waiting(|| files::read_all(stdin, &name))?;
                (Some(name), text)
            }
            Some(text) if !argument.is_file() => (None, text.to_owned()),
            _ => (Some(argument.title()), self.file(argument.path(), files::read_file)?),
        };
        Ok(Text { name, text })
    }

    /// The same for an argument that may be left out.
    pub(crate) fn any_text(&mut self, argument: Option<&Argument>) -> Result<Option<Text>> {
        argument.map(|argument| self.text(argument)).transpose()
    }

    /// The pack in the file at `path`, if there is a path.
    pub(crate) fn pack(&mut self, path: Option<&Path>) -> Result<Option<Pack>> {
        let Some(path) = path else { return Ok(None) };
        Ok(Some(Pack::new(path.display().to_string(), self.file(path, files::read_file)?)))
    }

    fn claim_stdin(&mut self) -> Result<io::Stdin> {
        if std::mem::replace(&mut self.has_read_stdin, true) {
            return Err(Error::new("two arguments are `-`, but there is only one standard input")
                .fix("give one of them as a file or as text"));
        }
        self.files.extend(Handle::stdin());
        Ok(io::stdin())
    }
}

/// Remarks are shown on stderr.
impl Listener for Inputs {
    fn hear(&mut self, remark: Remark) {
        match remark {
            Remark::Note(note) => output::note(&note),
            Remark::Doubt(doubt) => {
                output::warn(&doubt);
                self.doubts.push(doubt);
            }
            Remark::Warning(warning) => output::warn(&warning),
            Remark::Stopped(place) => output::remark(&place),
        }
    }
}

/// An existing file, `-` for standard input, or else the text itself.
#[derive(Clone, Debug)]
pub(crate) struct Argument(OsString);

impl From<OsString> for Argument {
    fn from(argument: OsString) -> Self {
        Self(argument)
    }
}

impl Argument {
    /// Words that the user left unquoted, as one.
    pub(crate) fn joined<'a>(words: impl Iterator<Item = &'a Self>) -> Self {
        Self(Vec::from_iter(words.map(|word| word.0.as_os_str())).join(" ".as_ref()))
    }

    pub(crate) fn path(&self) -> &Path {
        Path::new(&self.0)
    }

    /// The argument itself, where it is text.
    pub(crate) fn as_str(&self) -> Option<&str> {
        self.0.to_str()
    }

    /// What it stands for where a puzzle is wanted, unless it is standard input.
    pub(crate) fn puzzle_name(&self) -> PuzzleName<'_> {
        PuzzleName::new(self.path())
    }

    pub(crate) fn is_stdin(&self) -> bool {
        self.0 == "-"
    }

    pub(crate) fn is_file(&self) -> bool {
        self.path().exists() && !self.path().is_dir()
    }

    /// What messages call its file.
    pub(crate) fn title(&self) -> String {
        if self.is_stdin() { "standard input".to_owned() } else { self.0.display().to_string() }
    }

    /// The message for an `error` in reading its file.
    pub(crate) fn unreadable(&self, error: &io::Error) -> Error {
        files::unreadable(&self.title(), error)
    }
}
