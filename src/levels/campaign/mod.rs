//! A campaign: levels in order, wherever they came from.

mod authored;
mod by_distance;
mod by_grade;
mod cached_levels;
mod clue_pack;
mod daily;
mod level;
pub(crate) mod migrate;
mod pack;
mod sliding_pack;

use std::ops::RangeInclusive;

pub use daily::Series;
pub use level::{CampaignLevel, Par};
pub(crate) use level::{LevelId, Task};
use serde::{Deserialize, Serialize};

use super::{Date, Difficulty};
use crate::error::{Error, Result};
use crate::puzzle::{Game, GameIdentity, PortablePuzzle, Puzzle};

/// Levels 1, 2, 3…, ready to play or to publish. There is at least one.
///
/// | levels | made by |
/// | --- | --- |
/// | of a puzzle file's `[[levels]]` | [`Campaign::of`] |
/// | level N is N moves from the goal | [`Generator::pack`](super::Generator::pack), [`Campaign::of_levels`], [`Campaign::by_distance`] |
/// | partly numbered boards, rising in grade | [`Campaign::by_grade`] |
/// | of a pack's file, which holds either of the last two | [`Campaign::read`] |
/// | one for each date | [`Campaign::daily`] |
///
/// It serialises only to travel between two copies of one build of the library. To store one, use
/// [`Campaign::write_json`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Campaign {
    #[serde(serialize_with = "PortablePuzzle::serialize_all")]
    #[serde(deserialize_with = "PortablePuzzle::deserialize_all")]
    puzzles: Vec<Puzzle>,
    levels: Vec<CampaignLevel>,
    kind: Kind,
    /// Whether every level can be played from the start.
    is_all_open: bool,
    /// The seed that chose the levels, for the pack's file.
    seed: u64,
    #[serde(skip)]
    difficulties: Vec<Vec<Difficulty>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Kind {
    /// Level N holds positions of one puzzle that are N moves from its goal.
    ByDistance,
    /// Each level holds partly numbered boards of one puzzle.
    ByGrade,
    /// The `[[levels]]` of this game.
    Authored(GameIdentity),
    /// One level for each date from the `first`. Its save is known by the hash of its `series`.
    Daily { first: Date, series: u128 },
}

impl Campaign {
    fn new(kind: Kind, puzzles: Vec<Puzzle>, levels: Vec<CampaignLevel>, seed: u64) -> Self {
        let is_all_open = matches!(kind, Kind::ByGrade | Kind::Daily { .. });
        Self { puzzles, levels, kind, is_all_open, seed, difficulties: Vec::new() }
    }

    /// The puzzles that the levels are played on.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// The levels in order.
    pub fn levels(&self) -> &[CampaignLevel] {
        &self.levels
    }

    /// Each chapter's title, with the numbers of its levels. The levels before the first title are in no chapter.
    pub fn chapters(&self) -> Vec<(&str, RangeInclusive<usize>)> {
        let mut chapters: Vec<(&str, RangeInclusive<usize>)> = Vec::new();
        for (number, level) in (1..).zip(&self.levels) {
            let title = level.chapter.as_deref();
            match chapters.last_mut() {
                Some((own, levels)) if title.is_none_or(|title| title == *own) => {
                    *levels = *levels.start()..=number;
                }
                _ => chapters.extend(title.map(|title| (title, number..=number))),
            }
        }
        chapters
    }

    /// By level and position: how hard each is. There are none unless the campaign was just made
    /// for a [measured](super::Request::measured) request.
    pub fn difficulties(&self) -> &[Vec<Difficulty>] {
        &self.difficulties
    }

    /// Whether level N is N moves from the goal. Such levels are played on the session's own
    /// puzzle, and saves know them by number. Saves know any other level by its [`LevelId`].
    pub(crate) fn is_by_distance(&self) -> bool {
        self.kind == Kind::ByDistance
    }

    pub(crate) fn is_all_open(&self) -> bool {
        self.is_all_open
    }

    /// The game whose `[[levels]]` these are, if they are a game's.
    pub(crate) fn identity(&self) -> Option<GameIdentity> {
        if let Kind::Authored(identity) = self.kind { Some(identity) } else { None }
    }

    /// Level `number`, from 1.
    pub(crate) fn level(&self, number: usize) -> Option<&CampaignLevel> {
        self.levels.get(number.checked_sub(1)?)
    }

    /// The number of the level whose [`LevelId`] has this `key`.
    pub(crate) fn number_of(&self, key: u64) -> Option<usize> {
        Some(1 + self.levels.iter().position(|level| level.id.key == key)?)
    }

    /// Checks that it can be the campaign of `game` on `puzzle`.
    pub(crate) fn check_for(&self, puzzle: &Puzzle, game: Game) -> Result<()> {
        if !self.is_by_distance() {
            return Ok(());
        }
        let own = &self.puzzles[0];
        if game == Game::Tour {
            return Err(Error::new("a tour has no tokens for levels of the sliding game")
                .fix("leave them out, or choose the sliding game"));
        }
        // Two drawings of one graph have one fingerprint, and the same numbers for their cells.
        if own.fingerprint() != puzzle.fingerprint() {
            let (name, goal) = (own.name(), own.write_goal());
            return Err(sliding_pack::for_another(puzzle, &name, &goal, own.metric()));
        }
        Ok(())
    }

    /// Drops the levels after the `last`, but never the first.
    pub(crate) fn truncate(&mut self, last: usize) {
        self.levels.truncate(last.max(1));
    }

    /// The campaign as its author tries it, with every level open.
    pub(crate) fn for_trial(self) -> Self {
        Self { is_all_open: true, ..self }
    }
}
