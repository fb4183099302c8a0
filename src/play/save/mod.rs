//! What is kept of a player's games. `docs/playing.md` describes the format.

mod contents;
mod days;
mod edition;
mod migrate;
mod record;
mod saved_game;
mod solves;
#[cfg(test)]
mod tests;

use std::fmt;

use contents::{Contents, FORMAT};
pub(super) use days::DayRecord;
use edition::Edition;
pub use record::Score;
pub(super) use record::{Origin, Record, Standing};
pub(super) use saved_game::{DealtTask, SavedGame, SavedMoves, StartHash};
use serde::Deserialize;
pub use solves::{RecentGames, TimedGame};
use xxhash_rust::xxh3::xxh3_64;

use super::Options;
use crate::levels::Campaign;
use crate::puzzle::{GameIdentity, Puzzle, TourRules};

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
            Self::Foreign => "the save is for another game, board, goal or tour",
        })
    }
}

impl std::error::Error for SaveFault {}

/// A player's progress, bests and unfinished games: of one game with levels of its own, of one
/// puzzle's sliding game, or of its tour under one set of rules.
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
/// let mut options = Options::new(&puzzle);
/// let mut save = Save::new(&puzzle, &options);
/// save.load(&stored)?;
/// (options.save, options.seed) = (Some(save), 99);
/// assert_eq!(Session::new(&puzzle, options)?.frame(), session.frame());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Save {
    puzzle: Puzzle,
    tour: Option<TourRules>,
    campaign: Option<Campaign>,
    /// If the campaign is a file's own levels, the version of the game that is being played.
    edition: Option<Edition>,
    contents: Contents,
    /// What the store held when it was last loaded from or stored to.
    stored: Contents,
    /// The edition is stored once even if nothing is played, since the next version is compared with it.
    is_edition_unstored: bool,
    has_changed: bool,
}

impl Save {
    /// An empty save for a session of `puzzle` with the `tour` and the `campaign` of these `options`.
    pub fn new(puzzle: &Puzzle, options: &Options) -> Self {
        let (tour, campaign) = (options.tour.clone(), options.campaign.clone());
        let board = board_key(puzzle.fingerprint_text(), tour.as_ref());
        let (key, edition) = match campaign.as_ref().and_then(|own| Some((own, own.identity()?))) {
            Some((own, game)) => {
                let levels = own.levels().iter().map(|level| level.id).collect();
                (game_key(game.hash), Some(Edition { board, levels }))
            }
            None => (campaign.as_ref().and_then(Campaign::series).map_or(board, daily_key), None),
        };
        let contents = Contents { edition: edition.clone(), ..Contents::new(key) };
        Self {
            puzzle: puzzle.clone(),
            tour,
            campaign,
            is_edition_unstored: edition.is_some(),
            edition,
            stored: contents.clone(),
            contents,
            has_changed: false,
        }
    }

    /// Names the daily puzzle or the game whose levels are played, or else the board, the goal and a tour's rules,
    /// whatever file they came from. It is fit to be a file's name, and stays the same in every
    /// release. If the store has nothing under it, see [`Self::inherit`].
    pub fn key(&self) -> &str {
        &self.contents.key
    }

    /// Whether it has changed since the last attempt to store it.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Takes in what the store holds, and keeps whatever has not been stored yet. The bytes are
    /// checked whole first, so a fault loses nothing. If the store holds nothing, do not call this.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), SaveFault> {
        let read = self.read(bytes).map_err(|fault| match fault {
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

    /// Has the next [load](Self::load) count all our changes since this earlier version as not stored.
    /// That is for a store that cannot be locked, where another window may write without having read them.
    pub(crate) fn rewind(&mut self, earlier: &[u8]) {
        if let Ok(earlier) = self.read(earlier) {
            self.stored = earlier;
        }
    }

    /// Has `write` replace what the store holds, unless that is up to date. If it fails nothing is
    /// lost, and the next change or [flush](super::Session::flush) is the time to try again.
    pub fn store<E>(&mut self, write: impl FnOnce(&[u8]) -> Result<(), E>) -> Result<(), E> {
        self.has_changed = false;
        if self.is_ahead_of_store() {
            write(self.export().as_bytes())?;
            (self.stored, self.is_edition_unstored) = (self.contents.clone(), false);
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
        // A game that was only looked at here must not come before their game in hand.
        self.contents.games.retain(SavedGame::is_begun);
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
        self.migrate(&mut contents)?;
        if let Some((edition, game)) = self.edition.as_ref().zip(self.identity()) {
            contents.revise(edition, game.is_stated);
        }
        let is_sound =
            contents.format >= 1 && contents.games.iter().all(|game| self.can_resume(game));
        is_sound.then_some(Contents { format: FORMAT, ..contents }).ok_or(SaveFault::Damaged)
    }

    fn identity(&self) -> Option<GameIdentity> {
        self.campaign.as_ref()?.identity()
    }

    /// Whether it is known by its board, and not as a game's or a daily puzzle's own.
    fn is_of_board(&self) -> bool {
        self.edition.is_none() && self.campaign.as_ref().and_then(Campaign::series).is_none()
    }

    pub(super) fn record(&self) -> &Record {
        &self.contents.record
    }

    /// The unfinished games and the wiped ones, the latest first.
    pub(super) fn games(&self) -> impl Iterator<Item = &SavedGame> {
        self.contents.games.iter().rev()
    }

    pub(super) fn holds(&self, game: &SavedGame) -> bool {
        self.contents.games.contains(game)
    }

    /// Counts as changed, unless the store is up to date.
    pub(super) fn want_storing(&mut self) {
        self.has_changed |= self.is_ahead_of_store();
    }

    fn is_ahead_of_store(&self) -> bool {
        self.is_edition_unstored || self.contents != self.stored
    }

    /// Enters a victory, with its `score` if that counts.
    pub(super) fn add_victory(&mut self, origin: Origin, score: Option<Score>, hinted: bool) {
        self.has_changed = true;
        score.into_iter().for_each(|score| self.contents.record.add(origin, score, hinted));
        // What was only looked at before this victory is not where the player left off, and what was
        // wiped on the way to it is no longer wanted.
        let is_replaced = |game: &SavedGame| game.wiped && game.origin.shares_place_with(origin);
        self.contents.games.retain(|game| game.is_begun() && !is_replaced(game));
        if !hinted {
            self.contents.helped.clear();
        }
    }

    pub(super) fn record_mut(&mut self) -> &mut Record {
        self.has_changed = true;
        &mut self.contents.record
    }

    /// Notes that help was taken on a game from `start`, so that dealing it again hides nothing.
    pub(super) fn add_help(&mut self, start: &StartHash) {
        self.has_changed |= self.contents.helped.insert(start.clone());
    }

    pub(super) fn was_helped(&self, start: &StartHash) -> bool {
        self.contents.helped.contains(start)
    }

    /// Puts `new` in the place of `old`. If another window has played on from `old`, it is no
    /// longer here, and both continuations are kept.
    pub(super) fn replace_game(&mut self, old: Option<&SavedGame>, new: Option<SavedGame>) {
        self.has_changed = true;
        self.contents.games.retain(|game| Some(game) != old);
        new.into_iter().for_each(|game| self.contents.add_game(game));
    }
}

fn game_key(hash: u128) -> String {
    format!("game-{hash:032x}")
}

fn daily_key(hash: u128) -> String {
    format!("daily-{hash:032x}")
}

fn board_key(fingerprint: String, tour: Option<&TourRules>) -> String {
    let Some(rules) = tour else { return fingerprint };
    format!("{fingerprint}-tour-{:016x}", xxh3_64(rules.spelling().as_bytes()))
}
