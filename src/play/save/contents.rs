//! What a save stores, and how two versions of that are merged.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::edition::Edition;
use super::{Record, SavedGame, StartHash};

/// The format that is written. Earlier formats lack some fields.
pub(super) const FORMAT: u64 = 4;
/// Past this many unfinished games, the oldest is forgotten.
const MOST_GAMES: usize = 100;
/// The same for games that were wiped, which are counted apart.
const MOST_WIPED: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contents {
    pub(super) format: u64,
    pub(super) key: String,
    /// In the save of a file's own levels, the version that was last played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) edition: Option<Edition>,
    pub(super) record: Record,
    /// From the one played longest ago to the latest.
    pub(super) games: Vec<SavedGame>,
    /// The hashes of the starts on which help was taken since the last victory without any.
    #[serde(default)]
    pub(super) helped: BTreeSet<StartHash>,
}

impl Contents {
    pub(super) fn new(key: String) -> Self {
        let (edition, record, games, helped) = Default::default();
        Self { format: FORMAT, key, edition, record, games, helped }
    }

    /// Adds `new` as the latest game. It displaces those of its origin that were only looked at,
    /// or that differ from it only in their time.
    pub(super) fn add_game(&mut self, new: SavedGame) {
        let is_spare = |game: &SavedGame| {
            !game.is_begun()
                || (&game.played, &game.task, game.hinted) == (&new.played, &new.task, new.hinted)
        };
        self.games.retain(|game| game.origin != new.origin || !is_spare(game));
        let (wiped, most) = (new.wiped, if new.wiped { MOST_WIPED } else { MOST_GAMES });
        self.games.push(new);
        let is_alike = |game: &SavedGame| game.wiped == wiped;
        if self.games.iter().filter(|game| is_alike(game)).count() > most
            && let Some(oldest) = self.games.iter().position(is_alike)
        {
            self.games.remove(oldest);
        }
    }

    /// A three-way merge: `theirs`, with the changes that made `ours` out of `base`.
    pub(super) fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let mut merged = Self { edition: ours.edition.clone(), ..theirs.clone() };
        merged.record.absorb(&ours.record);
        merged.games.retain(|game| ours.games.contains(game) || !base.games.contains(game));
        let is_new = |game: &&SavedGame| !base.games.contains(game) && !theirs.games.contains(game);
        ours.games.iter().filter(is_new).for_each(|game| merged.add_game(game.clone()));
        merged.helped.retain(|start| ours.helped.contains(start) || !base.helped.contains(start));
        merged.helped.extend(ours.helped.difference(&base.helped).cloned());
        merged
    }
}
