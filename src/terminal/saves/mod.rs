//! Progress, bests and unfinished games on disk: one file for each board and goal.
//!
//! Every change locks the folder, reads the file, alters what it found and renames a new file over
//! the old. So a crash leaves one or the other whole, and two games at once lose nothing.

mod format;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use format::Fault;
pub(super) use format::{Course, Save, SavedGame, Subject};

use crate::caps;
use crate::words::printable;

/// Where this user's saves live.
pub(super) fn folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from);
    let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir());
    Some(chosen.filter(|path| path.is_absolute()).or_else(usual)?.join("movegraph").join("saves"))
}

/// The save of one subject. Where the disk fails, play goes on with what is in memory.
pub(super) struct Saves {
    subject: Subject,
    path: Option<PathBuf>,
    save: Save,
    /// The file, as it was last read or written.
    seen: Option<Vec<u8>>,
    /// What the player should know about the file, each said once.
    warnings: Vec<String>,
    /// How many of the warnings the screen has shown.
    shown: usize,
}

impl Saves {
    pub(super) fn open(folder: Option<PathBuf>, subject: Subject) -> Self {
        let key = subject.key();
        let path = folder.map(|folder| folder.join(&key).with_extension("json"));
        let save = Save::new(key);
        let mut saves = Self { subject, path, save, seen: None, warnings: Vec::new(), shown: 0 };
        saves.update(|_| ());
        saves
    }

    /// The save as of the last update.
    pub(super) fn save(&self) -> &Save {
        &self.save
    }

    /// The latest warning that has not been shown yet.
    pub(super) fn take_warning(&mut self) -> Option<String> {
        let shown = std::mem::replace(&mut self.shown, self.warnings.len());
        self.warnings[shown..].last().cloned()
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings
    }

    /// Applies `change` to the latest save, and stores the result.
    pub(super) fn update<T>(&mut self, change: impl FnOnce(&mut Save) -> T) -> T {
        // A folder that cannot be locked may still be read, since files only ever change whole.
        let lock = self.path().and_then(|path| lock(&path));
        let read = self.read();
        let before = self.save.clone();
        let result = change(&mut self.save);
        let stored = lock.and_then(|_held| {
            read.and_then(|()| if self.save == before { Ok(()) } else { self.write() })
        });
        if let Err(error) = stored {
            self.warn(&format!("progress is not being saved: {error}"));
        }
        result
    }

    fn path(&self) -> io::Result<PathBuf> {
        self.path.clone().ok_or(io::Error::other("there is no home folder"))
    }

    /// Takes in the file, if it has changed. If not, what failed to be written to it is kept.
    fn read(&mut self) -> io::Result<()> {
        let (path, mut bytes) = (self.path()?, Vec::new());
        match File::open(&path).and_then(|file| file.take(caps::FILE.most).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(about(&path, &error)),
            Ok(_) if self.seen.as_ref() == Some(&bytes) => {}
            Ok(_) => match Save::read(&bytes, &self.subject) {
                Ok(save) => (self.save, self.seen) = (save, Some(bytes)),
                Err(Fault::Newer) => {
                    let cause = format!("a newer engine wrote {}", path.display());
                    return Err(io::Error::other(cause));
                }
                Err(Fault::Damaged) => {
                    let aside = set_aside(&path).map_err(|error| about(&path, &error))?;
                    self.warn(&format!("a damaged save was set aside as {}", aside.display()));
                }
            },
        }
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        let (path, bytes) = (self.path()?, serde_json::to_vec(&self.save)?);
        replace(&path, &bytes).map_err(|error| about(&path, &error))?;
        self.seen = Some(bytes);
        Ok(())
    }

    fn warn(&mut self, warning: &str) {
        let warning = printable(warning);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// `error`, naming `path` and no temporary file.
fn about(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("{} at {}", error.kind(), path.display()))
}

/// Renames a file to a name that no other has.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number: u32| path.with_extension(format!("damaged-{number}")));
    let name = names.find(|name| !name.exists()).ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &name).map(|()| name)
}

/// Keeps other games out of the folder of `path` until the result is dropped.
fn lock(path: &Path) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join("lock")))
        .and_then(|lock| lock.lock().map(|()| lock))
        .map_err(|error| about(folder, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Only the holder of the lock writes, so one name serves, and crashes pile nothing up.
    let new = path.with_extension("new");
    let mut file = File::create(&new)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(&new, path)
}
