//! Text that a user gave, and what the user should be told while it is read.

use std::path::Path;

use crate::error::{Error, Result};
use crate::puzzle::text::Reading;

/// Something to tell the user beside the answer. Each holds a lower-case clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// How the input was taken, or what the answer lacks.
    Note(String),
    /// Why the input may have been meant otherwise. It [qualifies](crate::report::qualified) any proof.
    Doubt(String),
    /// Why the answer may not be what the user wanted.
    Warning(String),
    /// How far the work had come when it reached a limit.
    Stopped(String),
}

/// Whoever is told the remarks, each as soon as it is made.
pub trait Listener {
    /// Takes one remark.
    fn hear(&mut self, remark: Remark);

    /// Takes the remarks of `reading`, and returns its value.
    fn accept<T>(&mut self, reading: Reading<T>) -> T {
        reading.notes.into_iter().for_each(|note| self.hear(Remark::Note(note)));
        reading.warnings.into_iter().for_each(|doubt| self.hear(Remark::Doubt(doubt)));
        reading.value
    }
}

impl Listener for Vec<Remark> {
    fn hear(&mut self, remark: Remark) {
        self.push(remark);
    }
}

/// Text that a user gave as it is, or in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// The name of its file, if it had one.
    pub name: Option<String>,
    /// The text itself.
    pub text: String,
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self { name: None, text }
    }
}

impl Text {
    /// What `reader` makes of the text. The `listener` gets its remarks.
    pub fn read<T>(
        &self,
        listener: &mut impl Listener,
        reader: impl FnOnce(&str) -> Result<Reading<T>>,
    ) -> Result<T> {
        Ok(listener.accept(reader(&self.text).map_err(|error| self.locate(error))?))
    }

    /// Makes a reader's `error` point into the file, or say that there is no such file.
    pub fn locate(&self, error: Error) -> Error {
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
