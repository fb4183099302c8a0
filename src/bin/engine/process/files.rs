//! Replacing a file whole or not at all: a new one is written beside it, and then renamed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use movegraph::host::threads::lock;
use tempfile::NamedTempFile;

use super::output;

/// The new files that are still being written.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Replaces the file at `path` with what `write` makes. It keeps its permissions.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let new = create_beside(path)?;
    let (file, name) = (new.as_file(), new.path().to_owned());
    if let Ok(old) = fs::metadata(path) {
        file.set_permissions(old.permissions())?;
    }
    lock(&UNFINISHED).push(name.clone());
    let written = output::fill(file, write).and_then(|()| file.sync_all());
    let renamed = written.and_then(|()| new.persist(path).map(drop).map_err(io::Error::from));
    lock(&UNFINISHED).retain(|unfinished| *unfinished != name);
    renamed
}

/// A new file in the folder of `path`, with the usual permissions. Dropping it removes it.
pub(crate) fn create_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder(path), |name| File::create_new(name))
}

pub(crate) fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Removes the files that are being written, for a process that must end at once.
pub(super) fn discard_unfinished() {
    if let Ok(names) = UNFINISHED.try_lock() {
        names.iter().for_each(|name| drop(fs::remove_file(name)));
    }
}
