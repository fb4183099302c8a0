//! What is kept of a player's games. `docs/playing.md` describes the format.

mod page_format;
mod record;
mod saved_game;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

pub(super) use record::{Origin, Record, Standing};
pub use record::{RecentGames, Score};
pub(super) use saved_game::{SavedGame, SavedMoves};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::puzzle::{Puzzle, TourRules};
use crate::slide::Position;

/// The format that is written. Format 1 lacks some fields, and is read as it stands.
const FORMAT: u64 = 2;
/// Past this many unfinished games of one puzzle, the oldest is forgotten.
const MOST_GAMES: usize = 100;

/// Why stored bytes are no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveFault {
    /// They are no save of this game. Put them aside before storing over them.
    Damaged,
    /// A later release wrote them. Leave them as they are.
    Newer,
    /// They are the save of another game. Only [`Save::import`] tells this from damage.
    Foreign,
}

impl fmt::Display for SaveFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "the save is damaged",
            Self::Newer => "a newer engine wrote the save",
            Self::Foreign => "the save is for another board, goal or tour",
        })
    }
}

impl std::error::Error for SaveFault {}

/// A player's progress, bests and unfinished games: of one puzzle's sliding game, or of its tour
/// under one set of rules.
///
/// The front end keeps it under its [key](Self::key). Whenever it [has changed](Self::has_changed),
/// [load](Self::load) what the store holds and then [store](Self::store) the result, with other
/// windows locked out in between. Games played at once then lose nothing.
///
/// ```
/// use std::time::Duration;
///
/// use movegraph::Puzzle;
/// use movegraph::play::{Options, Save, Session};
///
/// let (puzzle, mut stored) = (Puzzle::bundled("eight")?, Vec::new());
/// let mut session = Session::new(&puzzle, Options::new(&puzzle))?;
/// session.flush(Duration::ZERO);
/// session.save().store(|bytes| std::io::Write::write_all(&mut stored, bytes))?;
///
/// let mut save = Save::new(&puzzle, None);
/// save.load(&stored)?;
/// let mut options = Options::new(&puzzle);
/// (options.save, options.seed) = (Some(save), 99);
/// assert_eq!(Session::new(&puzzle, options)?.frame(), session.frame());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Save {
    puzzle: Puzzle,
    tour: Option<TourRules>,
    contents: Contents,
    /// What the store held when it was last loaded from or stored to.
    stored: Contents,
    has_changed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    format: u64,
    key: String,
    record: Record,
    /// From the one played longest ago to the latest.
    games: Vec<SavedGame>,
    /// The hashes of the starts on which help was taken since the last victory without any.
    #[serde(default)]
    helped: BTreeSet<String>,
}

impl Save {
    /// An empty save of the `tour` with these rules, or else of the sliding game.
    pub fn new(puzzle: &Puzzle, tour: Option<&TourRules>) -> Self {
        let contents = Contents::new(key(puzzle.fingerprint(), tour));
        let (puzzle, tour) = (puzzle.clone(), tour.cloned());
        Self { puzzle, tour, stored: contents.clone(), contents, has_changed: false }
    }

    /// Names the board, the goal and a tour's rules, whatever file they came from. It is fit to be
    /// a file's name, and stays the same in every release.
    pub fn key(&self) -> &str {
        &self.contents.key
    }

    /// The key under which the first release kept it, if that is
    /// [another](Puzzle::former_fingerprint). Where the store has nothing under the present key,
    /// [import](Self::import) what it has under this one.
    pub fn former_key(&self) -> Option<String> {
        Some(key(self.puzzle.former_fingerprint()?, self.tour.as_ref()))
    }

    /// Whether it has changed since the last attempt to store it.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Takes in what the store holds, and keeps whatever has not been stored yet. The bytes are
    /// checked whole first, so a fault loses nothing. If the store holds nothing, do not call this.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), SaveFault> {
        let read = self.read(bytes).map_err(|fault: SaveFault| match fault {
            SaveFault::Foreign => SaveFault::Damaged,
            _ => fault,
        });
        if read == Err(SaveFault::Damaged) {
            // Nothing that was stored can be counted on.
            self.stored = Contents::new(self.key().to_owned());
        }
        let theirs = read?;
        if theirs != self.stored {
            self.contents = Contents::merge(&self.stored, &self.contents, &theirs);
            self.stored = theirs;
        }
        Ok(())
    }

    /// Has `write` replace what the store holds, unless that is up to date. If it fails nothing is
    /// lost, and the next change or [flush](super::Session::flush) is the time to try again.
    pub fn store<E>(&mut self, write: impl FnOnce(&[u8]) -> Result<(), E>) -> Result<(), E> {
        self.has_changed = false;
        if self.contents != self.stored {
            write(self.export().as_bytes())?;
            self.stored = self.contents.clone();
        }
        Ok(())
    }

    /// All of it as JSON, which is also what it stores.
    pub fn export(&self) -> String {
        serde_json::to_string(&self.contents).expect("a save is always JSON")
    }

    /// Adds the progress and games of an [export](Self::export), and takes nothing away. The bytes
    /// are checked whole first.
    pub fn import(&mut self, bytes: &[u8]) -> Result<(), SaveFault> {
        self.add(&self.read(bytes)?);
        Ok(())
    }

    fn add(&mut self, theirs: &Contents) {
        let nothing = Contents::new(self.key().to_owned());
        // Our games count as the later ones, so the limit on games never drops them for theirs.
        self.contents = Contents::merge(&nothing, &self.contents, theirs);
        self.has_changed = true;
    }

    fn can_resume(&self, game: &SavedGame) -> bool {
        match &self.tour {
            // Its board is the campaign's to know, and it is checked when it is taken up.
            _ if matches!(game.origin, Origin::Task(_)) => true,
            Some(rules) => game.fits_tour(self.puzzle.board(), rules),
            None => game.sliding(&self.puzzle).is_some(),
        }
    }

    fn read(&self, bytes: &[u8]) -> Result<Contents, SaveFault> {
        #[derive(Deserialize)]
        struct SaveVersion {
            format: u64,
        }
        if serde_json::from_slice(bytes).is_ok_and(|SaveVersion { format }| format > FORMAT) {
            return Err(SaveFault::Newer);
        }
        let mut contents: Contents = serde_json::from_slice(bytes).or(Err(SaveFault::Damaged))?;
        if self.former_key().is_some_and(|former: String| former == contents.key) {
            contents.key = self.key().to_owned();
            contents.games.iter_mut().for_each(|game: &mut SavedGame| game.respell(&self.puzzle));
        }
        if contents.key != self.key() {
            return Err(SaveFault::Foreign);
        }
        let is_sound = contents.format >= 1
            && contents.games.iter().all(|game: &SavedGame| self.can_resume(game));
        is_sound.then_some(Contents { format: FORMAT, ..contents }).ok_or(SaveFault::Damaged)
    }

    pub(super) fn record(&self) -> &Record {
        &self.contents.record
    }

    /// The unfinished games, the latest first.
    pub(super) fn games(&self) -> impl Iterator<Item = &SavedGame> {
        self.contents.games.iter().rev()
    }

    /// Counts as changed, unless the store is up to date.
    pub(super) fn want_storing(&mut self) {
        self.has_changed |= self.contents != self.stored;
    }

    pub(super) fn add_victory(&mut self, origin: Origin, score: Score, hinted: bool) {
        self.has_changed = true;
        self.contents.record.add(origin, score, hinted);
        // What was only looked at before this victory is not where the player left off.
        self.contents.games.retain(SavedGame::is_begun);
        if !hinted {
            self.contents.helped.clear();
        }
    }

    pub(super) fn record_mut(&mut self) -> &mut Record {
        self.has_changed = true;
        &mut self.contents.record
    }

    /// Notes that help was taken on a game from `start`, so that dealing it again hides nothing.
    pub(super) fn add_help(&mut self, puzzle: &Puzzle, start: &Position) {
        self.has_changed |= self.contents.helped.insert(hash(puzzle, start));
    }

    pub(super) fn was_helped(&self, puzzle: &Puzzle, start: &Position) -> bool {
        self.contents.helped.contains(&hash(puzzle, start))
    }

    /// Puts `new` in the place of `old`. If another window has played on from `old`, it is no
    /// longer here, and both continuations are kept.
    pub(super) fn replace_game(&mut self, old: Option<&SavedGame>, new: Option<SavedGame>) {
        self.has_changed = true;
        self.contents.games.retain(|game| Some(game) != old);
        new.into_iter().for_each(|game| self.contents.add_game(game));
    }
}

impl Contents {
    fn new(key: String) -> Self {
        let (record, games, helped) = Default::default();
        Self { format: FORMAT, key, record, games, helped }
    }

    /// Adds `new` as the latest game. It displaces those of its origin that were only looked at,
    /// or that differ from it only in their time.
    fn add_game(&mut self, new: SavedGame) {
        let is_spare = |game: &SavedGame| {
            !game.is_begun() || game.played == new.played && game.hinted == new.hinted
        };
        self.games.retain(|game: &SavedGame| game.origin != new.origin || !is_spare(game));
        self.games.push(new);
        self.games.drain(..self.games.len().saturating_sub(MOST_GAMES));
    }

    /// A three-way merge: `theirs`, with the changes that made `ours` out of `base`.
    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let mut merged = theirs.clone();
        merged.record.absorb(&ours.record);
        merged.games.retain(|game| ours.games.contains(game) || !base.games.contains(game));
        let is_new = |game: &&SavedGame| !base.games.contains(game) && !theirs.games.contains(game);
        ours.games.iter().filter(is_new).for_each(|game| merged.add_game(game.clone()));
        merged
            .helped
            .retain(|start: &String| ours.helped.contains(start) || !base.helped.contains(start));
        merged.helped.extend(ours.helped.difference(&base.helped).cloned());
        merged
    }
}

fn key(fingerprint: u128, tour: Option<&TourRules>) -> String {
    let fingerprint = format!("{fingerprint:032x}");
    let Some(rules) = tour else { return fingerprint };
    format!("{fingerprint}-tour-{:016x}", xxh3_64(rules.spelling().as_bytes()))
}

fn hash(puzzle: &Puzzle, start: &Position) -> String {
    format!("{:016x}", xxh3_64(SavedMoves::one_row(puzzle, start).as_bytes()))
}
