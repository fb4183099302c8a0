//! A save on disk: one file for each game, or else for each board and goal.
//!
//! Every change locks the folder, reads the file, merges it in, and renames a new file over the
//! old. So a crash leaves one or the other whole, and two games at once lose nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use movegraph::host::files;
use movegraph::play::{Save, SaveFault};
use movegraph::words::printable;

use crate::process;

/// How long another game may take to store its save. After one longer wait there are no more, so
/// that a process which keeps the lock holds up one key at most.
const PATIENCE: Duration = Duration::from_millis(500);

/// Where this user's saves live.
pub(crate) fn folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from);
    let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir());
    Some(chosen.filter(|path| path.is_absolute()).or_else(usual)?.join("movegraph").join("saves"))
}

/// The file of one save. Where the disk fails, play goes on with what is in memory.
pub(super) struct SaveFile {
    path: Option<PathBuf>,
    /// The file, as it was last read or written.
    seen: Option<Vec<u8>>,
    /// What the player should know about the file, each said once.
    warnings: Vec<String>,
    /// How many of the warnings the screen has shown.
    shown: usize,
    was_locked_out: bool,
}

impl SaveFile {
    /// Loads into `save` what its file holds.
    pub(super) fn open(folder: Option<PathBuf>, save: &mut Save) -> Self {
        let path_of = |key: &str| Some(folder.as_ref()?.join(key).with_extension("json"));
        let path = path_of(save.key());
        if path.as_ref().is_some_and(|path| !path.exists()) {
            save.inherit(|key| files::read_bytes(&path_of(key)?).ok());
        }
        let mut file =
            Self { path, seen: None, warnings: Vec::new(), shown: 0, was_locked_out: false };
        file.sync(save);
        file
    }

    /// The latest warning that has not been shown yet.
    pub(super) fn take_warning(&mut self) -> Option<&str> {
        let shown = std::mem::replace(&mut self.shown, self.warnings.len());
        self.warnings[shown..].last().map(String::as_str)
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings
    }

    /// Merges the file into `save`, and stores the result.
    pub(super) fn sync(&mut self, save: &mut Save) {
        let patience = if self.was_locked_out { Duration::ZERO } else { PATIENCE };
        let lock = self.path().and_then(|path| lock(&path, patience));
        self.was_locked_out =
            lock.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        // A folder that cannot be locked may still be read, since files only ever change whole.
        let loaded = self.load(save);
        let held = lock.and_then(|held| loaded.map(|()| held));
        let stored = save.store(|bytes| match &held {
            Ok(_) => self.write(bytes),
            Err(error) => Err(error.kind().into()),
        });
        if let Err(error) = held.and(stored) {
            self.warn(&format!("progress is not being saved: {error}"));
        }
    }

    fn path(&self) -> io::Result<PathBuf> {
        self.path.clone().ok_or(io::Error::other("there is no home folder"))
    }

    fn load(&mut self, save: &mut Save) -> io::Result<()> {
        let path = self.path()?;
        let bytes = match files::read_bytes(&path) {
            Ok(bytes) if self.seen.as_ref() == Some(&bytes) => return Ok(()),
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Vec::new(),
            Err(error) => return Err(about(&path, &error)),
        };
        match save.load(&bytes) {
            Ok(()) => self.seen = Some(bytes),
            Err(SaveFault::Damaged) => {
                let aside = set_aside(&path).map_err(|error| about(&path, &error))?;
                self.warn(&format!("a damaged save was set aside as {}", aside.display()));
            }
            Err(_) => {
                return Err(io::Error::other(format!("a newer engine wrote {}", path.display())));
            }
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let path = self.path()?;
        replace(&path, bytes).map_err(|error| about(&path, &error))?;
        self.seen = Some(bytes.to_vec());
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
fn lock(path: &Path, patience: Duration) -> io::Result<File> {
    let (folder, began) = (path.parent().unwrap_or(path), Instant::now());
    let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let lock = lock.map_err(|error| about(folder, &error))?;
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(error)) => return Err(about(folder, &error)),
            Err(TryLockError::WouldBlock) if began.elapsed() >= patience => {
                let cause = format!("another process holds the lock in {}", folder.display());
                return Err(io::Error::new(ErrorKind::WouldBlock, cause));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    process::files::replace(path, |out| out.write_all(bytes))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use movegraph::levels::Campaign;
    use movegraph::play::{Command, Frame, LevelProgress, Opening, Options, Searcher, Session};
    use movegraph::{Limits, Puzzle};

    use super::*;

    fn empty_save() -> Save {
        let puzzle = Puzzle::bundled("eight").unwrap();
        Save::new(&puzzle, &Options::new(&puzzle))
    }

    /// One window on `eight`.
    struct Window {
        save: Save,
        file: SaveFile,
    }

    impl Window {
        fn open(folder: &Path) -> Self {
            let mut save = empty_save();
            Self { file: SaveFile::open(Some(folder.to_owned()), &mut save), save }
        }

        fn session(&self, opening: Opening) -> Session {
            let puzzle = Puzzle::bundled("eight").unwrap();
            let mut options = Options::new(&puzzle);
            (options.save, options.campaign, options.opening) =
                (Some(self.save.clone()), Campaign::by_distance(&puzzle, 31).ok(), opening);
            Session::new(&puzzle, options).unwrap()
        }

        fn pass(&mut self, level: usize) {
            let mut session = self.session(Opening::Level(level));
            let search = session.searches().remove(0);
            session.answer(Searcher::new(session.puzzle()).run(search, &Limits::default()));
            for _ in 0..level {
                session.handle(Command::Step, Duration::ZERO);
                session.tick(Duration::ZERO);
            }
            self.save = session.save().clone();
            self.file.sync(&mut self.save);
        }

        fn passed(&self) -> usize {
            let Frame::Levels(map) = self.session(Opening::Levels).frame() else { panic!() };
            map.levels.iter().filter(|&&level| level == LevelProgress::PassedWithHint).count()
        }
    }

    fn path(folder: &Path) -> PathBuf {
        folder.join(empty_save().key()).with_extension("json")
    }

    #[test]
    fn games_at_once_keep_every_victory() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for first in 1..=4 {
                let mut window = Window::open(folder.path());
                scope.spawn(move || (first..=16).step_by(4).for_each(|level| window.pass(level)));
            }
        });
        assert_eq!(Window::open(folder.path()).passed(), 16);
    }

    #[test]
    fn every_damaged_save_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let path = path(folder.path());
        for (number, damage) in [(1, "{\"format\": 1, \"ke"), (2, "")] {
            fs::write(&path, damage).unwrap();
            let mut window = Window::open(folder.path());
            assert!(window.file.take_warning().unwrap().ends_with(&format!("damaged-{number}")));
            window.pass(1);
            assert_eq!(window.file.take_warning(), None);
        }
        assert!(fs::read_to_string(path.with_extension("damaged-1")).unwrap().ends_with("ke"));
    }

    #[test]
    fn a_newer_save_is_left_alone_and_play_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(path(folder.path()), "{\"format\": 99}").unwrap();
        let mut window = Window::open(folder.path());
        window.pass(1);
        assert!(window.passed() == 1 && !window.save.has_changed());
        assert!(matches!(&window.file.into_warnings()[..], [warning] if warning.contains("newer")));
        assert_eq!(fs::read_to_string(path(folder.path())).unwrap(), "{\"format\": 99}");
    }

    #[test]
    fn a_victory_outlasts_a_lock_that_another_process_holds() {
        let folder = tempfile::tempdir().unwrap();
        let mut window = Window::open(folder.path());
        window.pass(1);
        let held = lock(&path(folder.path()), Duration::ZERO).unwrap();
        window.pass(2);
        let warning = window.file.take_warning().unwrap();
        assert!(warning.contains("not being saved: another process holds the lock"));
        drop(held);
        window.pass(3);
        assert_eq!(Window::open(folder.path()).passed(), 3);
    }
}
