//! The folder in which large tables are kept between runs.
//!
//! Nothing here is trusted and nothing here is needed. A file appears only by an atomic rename
//! and is checked whole before each use, so engines need no locks, and a crash needs no sync. If
//! the folder cannot be written, the tables simply live in memory.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::store::{Store, TableFile};
use super::{Budget, platform};

/// The extensions of a finished file, and of one that is being written.
const TABLE: &str = "table";
const PARTIAL: &str = "partial";

/// Large, aligned writes leave a file in huge pages where the system has them.
const BYTES_PER_WRITE: usize = 16 << 20;

/// A partial file that nobody has written to for this long was left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// A folder of solver tables.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let cache = movegraph::solve::Cache::new(folder.path());
/// assert!(cache.list()?.is_empty());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

/// One file of a [`Cache`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CachedTables {
    /// Where the file is.
    pub path: PathBuf,
    /// What it holds, and for which puzzle, or `None` if the file is unfinished or unreadable.
    pub title: Option<String>,
    /// The size of the file.
    pub bytes: u64,
    /// When a solver last used it.
    pub used: SystemTime,
}

impl CachedTables {
    /// `None` unless `path` is a file with one of the cache's extensions.
    fn describe(path: PathBuf) -> Option<Self> {
        let extension = path.extension()?;
        if extension != TABLE && extension != PARTIAL {
            return None;
        }
        let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        let title =
            if extension == TABLE { File::open(&path).ok().and_then(Store::title) } else { None };
        Some(Self { title, bytes: metadata.len(), used: metadata.modified().ok()?, path })
    }

    fn is_abandoned(&self) -> bool {
        self.title.is_none() && self.used.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
    }
}

impl Cache {
    /// The most bytes that a cache holds. The tables unused for longest make way for new ones.
    pub const CAPACITY: u64 = 8 << 30;

    /// The cache in `folder`, which is created when first written to.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The cache under `XDG_CACHE_HOME` or else the platform's cache folder, if there is one.
    pub fn standard() -> Option<Self> {
        Some(Self::new(platform::cache_home()?.join("movegraph").join("tables")))
    }

    /// Where the cache is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The cache's files, the most recently used first.
    ///
    /// # Errors
    /// If the folder exists and cannot be read.
    pub fn list(&self) -> io::Result<Vec<CachedTables>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let describe = |entry: fs::DirEntry| CachedTables::describe(entry.path());
        let mut files: Vec<CachedTables> = entries.flatten().filter_map(describe).collect();
        files.sort_by_key(|file| Reverse(file.used));
        Ok(files)
    }

    /// Removes the cache's files, and returns what they were.
    ///
    /// # Errors
    /// If one cannot be removed.
    pub fn clear(&self) -> io::Result<Vec<CachedTables>> {
        let files = self.list()?;
        for file in &files {
            match fs::remove_file(&file.path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(files)
    }

    /// Removes what this process has begun to write, for a program that must end at once.
    #[doc(hidden)]
    pub fn discard_unfinished(&self) {
        let paths =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path());
        let is_own = |path: &PathBuf| path.to_string_lossy().ends_with(&own_suffix());
        paths.filter(is_own).for_each(|path| drop(fs::remove_file(path)));
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension(TABLE)
    }

    /// The size of the file called `name`, if there is one.
    pub(crate) fn size(&self, name: &str) -> Option<u64> {
        let metadata = fs::metadata(self.path(name)).ok()?;
        metadata.is_file().then_some(metadata.len())
    }

    /// Opens the file called `name` and marks it as used.
    pub(crate) fn open(&self, name: &str) -> Option<TableFile> {
        // Opening anything but a plain file, such as a pipe, might never return.
        self.size(name)?;
        let file = platform::open_to_read_and_date(&self.path(name)).ok()?;
        let _ = file.set_modified(SystemTime::now());
        Some(file)
    }

    /// Removes a file that failed its check.
    pub(crate) fn discard(&self, name: &str) {
        let _ = fs::remove_file(self.path(name));
    }

    /// Makes room for a file called `name`, and writes it whole or not at all.
    pub(crate) fn save(&self, name: &str, bytes: &[u8], budget: &Budget) -> io::Result<()> {
        let room = Self::CAPACITY.checked_sub(bytes.len() as u64);
        fs::create_dir_all(&self.folder)?;
        self.trim(room.ok_or(io::ErrorKind::FileTooLarge)?)?;
        let mut file = tempfile::NamedTempFile::with_suffix_in(own_suffix(), &self.folder)?;
        for chunk in bytes.chunks(BYTES_PER_WRITE) {
            budget.check().or(Err(io::ErrorKind::Interrupted))?;
            file.write_all(chunk)?;
        }
        // Writing over a mapped file would crash whoever is using it.
        platform::share_read_only(file.as_file())?;
        file.persist(self.path(name))?;
        Ok(())
    }

    /// Removes abandoned files, and the least recently used that do not fit in `room` bytes.
    fn trim(&self, mut room: u64) -> io::Result<()> {
        for file in self.list()? {
            if file.bytes <= room && !file.is_abandoned() {
                room -= file.bytes;
            } else {
                let _ = fs::remove_file(&file.path);
            }
        }
        Ok(())
    }
}

/// How the names of this process's unfinished files end.
fn own_suffix() -> String {
    format!(".{}.{PARTIAL}", std::process::id())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_drops_abandoned_files_and_the_least_recently_used() {
        let folder = tempfile::tempdir().unwrap();
        let ages =
            [("new.table", 1), ("old.table", 2), ("dead.partial", 9999), ("notes.txt", 9999)];
        for (name, seconds) in ages {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(if name == "dead.partial" { 1 } else { 100 }).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
        }
        Cache::new(folder.path()).trim(150).unwrap();
        let kept = ages.map(|(name, _)| folder.path().join(name).exists());
        assert_eq!(kept, [true, false, false, true]);
    }

    #[test]
    fn opening_a_file_makes_it_the_most_recently_used() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        for (name, seconds) in [("old", 200), ("new", 100)] {
            let file = File::create(cache.path(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
        }
        cache.open("old").unwrap();
        assert_eq!(cache.list().unwrap()[0].path, cache.path("old"));
    }
}
