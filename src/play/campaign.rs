//! The rules of a campaign: what passes a level, what that opens, and what it earns.
//!
//! In a pack or a generated campaign, level N is a position N moves from the goal. It is passed only
//! in that many, and some levels have medals. A [`Composition`] says what passes each of its levels,
//! and a solve earns stars.

use std::sync::Arc;

use serde::Serialize;

use super::save::{Origin, Record, Score, Standing};
use super::{LevelProgress, LevelResult};
use crate::caps;
use crate::error::{Error, Result};
use crate::levels::Pack;
use crate::levels::composition::{ComposedLevel, Composition};
use crate::puzzle::Puzzle;

/// The classic campaign, that of the 3x3 board, opens 18 of its 31 levels from the start.
const CLASSIC_OPEN: usize = 18;
const CLASSIC_LENGTH: usize = 31;

const MEDAL_NAMES: [&str; 8] =
    ["Tin", "Copper", "Bronze", "Silver", "Gold", "Platinum", "Ruby", "Diamond"];

/// A milestone, earned by passing its level without a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Medal {
    /// From "Tin" to "Diamond".
    pub name: &'static str,
    /// Its level.
    pub level: usize,
    /// Whether the player has it.
    pub is_earned: bool,
}

/// What a level asks of a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    /// Its number, from 1.
    pub(super) level: usize,
    /// The fewest moves that solve it, unless it is a tour.
    pub(super) par: Option<usize>,
    /// The most moves that pass it, unless any number does.
    pub(super) most: Option<usize>,
}

/// Where levels come from.
#[derive(Debug)]
pub(super) enum Campaign {
    Pack(Pack),
    /// A search makes each level, and another finds how many there are.
    Generated {
        length: Option<usize>,
    },
    Composed(Arc<Composition>),
}

impl Campaign {
    pub(super) fn new(
        puzzle: &Puzzle,
        composition: Option<Composition>,
        pack: Option<Pack>,
        length: Option<usize>,
    ) -> Result<Self> {
        match (composition, pack, length) {
            (Some(composition), None, None) => Ok(Self::Composed(Arc::new(composition))),
            (Some(_), ..) | (_, Some(_), Some(_)) => Err(two_lengths()),
            (None, Some(pack), None) => pack.check_for(puzzle).map(|()| Self::Pack(pack)),
            (None, None, Some(0)) => {
                Err(Error::new("the campaign has no levels").fix("ask for 1 or more"))
            }
            (None, None, length) => {
                caps::LEVELS.admit(length.unwrap_or(0) as u64)?;
                Ok(Self::Generated { length })
            }
        }
    }

    pub(super) fn composition(&self) -> Option<&Composition> {
        if let Self::Composed(composition) = self { Some(composition) } else { None }
    }

    /// Level `number` of a composition.
    pub(super) fn composed(&self, number: usize) -> Option<&ComposedLevel> {
        self.composition()?.levels.get(number.checked_sub(1)?)
    }

    /// The number of levels, at least 1, if that is known.
    pub(super) fn length(&self) -> Option<usize> {
        match self {
            Self::Pack(pack) => Some(pack.levels().len()),
            Self::Generated { length } => *length,
            Self::Composed(composition) => Some(composition.levels.len()),
        }
    }

    /// What is asked of a game of this `origin`, if it is one of this campaign.
    pub(super) fn terms(&self, origin: Origin) -> Option<Terms> {
        match (origin, self.composition()) {
            (Origin::Level(level), None) => Some(self.terms_of(level)),
            (Origin::Task(key), Some(composition)) => Some(self.terms_of(composition.find(key)?.0)),
            _ => None,
        }
    }

    pub(super) fn terms_of(&self, level: usize) -> Terms {
        match self.composed(level) {
            Some(own) => {
                Terms { level, par: own.par, most: own.par.filter(|_| !own.passes_on_any) }
            }
            None => Terms { level, par: Some(level), most: Some(level) },
        }
    }

    /// The level of a game of this `origin`, if it is one of this campaign.
    pub(super) fn level_of(&self, origin: Origin) -> Option<usize> {
        Some(self.terms(origin)?.level)
    }

    /// What a victory in so many `moves` does for the campaign.
    pub(super) fn result(
        &self,
        origin: Origin,
        moves: usize,
        is_hinted: bool,
    ) -> Option<LevelResult> {
        let (Terms { level, par, most }, length) = self.terms(origin).zip(self.length())?;
        let is_passed = most.is_none_or(|most: usize| moves <= most);
        let medals = self.medals(|_: usize| is_passed && !is_hinted);
        let medal = medals.into_iter().find(|medal: &Medal| medal.level == level);
        let stars = self.composition().map(|_| stars(moves, par, is_hinted));
        Some(LevelResult { level, is_passed, is_last: level == length, medal, par, stars })
    }

    /// Enters `result` in `record`, as far as a victory's score does not tell it.
    pub(super) fn enter(&self, result: LevelResult, is_hinted: bool, record: &mut Record) {
        result.medal.into_iter().for_each(|medal: Medal| record.add_medal(medal));
        if let Some((level, stars)) = self.composed(result.level).zip(result.stars) {
            let passed = result.is_passed;
            record.add_standing(
                &level.keys,
                Standing { stars, passed, unaided: passed && !is_hinted },
            );
        }
    }

    pub(super) fn standing(&self, level: usize, record: &Record) -> Standing {
        match self.composed(level) {
            Some(level) => record.standing(&level.keys),
            None => Standing {
                stars: 0,
                passed: record.has_passed(level),
                unaided: record.has_mastered(level),
            },
        }
    }

    /// The player's best on `level`.
    pub(super) fn best(&self, level: usize, record: &Record) -> Option<Score> {
        let Some(level) = self.composed(level) else { return record.best(Origin::Level(level)) };
        let bests = level.tasks.iter().filter_map(|task| record.best(Origin::Task(task.key)));
        bests.min_by_key(|best: &Score| (best.moves, best.millis))
    }

    /// The level to offer next, which is past the last once all are done. In a composition that is
    /// the first that is not passed, which may have been inserted since.
    pub(super) fn next_level(&self, record: &Record) -> usize {
        let Some(composition) = self.composition() else { return record.next_level() };
        1 + composition
            .levels
            .iter()
            .take_while(|level: &&ComposedLevel| record.standing(&level.keys).passed)
            .count()
    }

    /// The highest level that may be played: one of those that are open from the start, or else the
    /// one after the highest passed.
    fn last_open(&self, record: &Record) -> usize {
        match self.composition() {
            None => open_levels(self.length().unwrap_or(0)).max(record.next_level()),
            Some(Composition { levels, open, .. }) => {
                let is_passed = |level: &ComposedLevel| record.standing(&level.keys).passed;
                levels.iter().rposition(is_passed).map_or(1, |index: usize| index + 2).max(*open)
            }
        }
    }

    /// How far the player has come with each level.
    pub(super) fn progress(&self, record: &Record) -> Vec<LevelProgress> {
        let last_open = self.last_open(record);
        let progress = |level: usize| match self.standing(level, record) {
            Standing { unaided: true, .. } => LevelProgress::Passed,
            Standing { passed: true, .. } => LevelProgress::PassedWithHint,
            _ if level <= last_open => LevelProgress::Open,
            _ => LevelProgress::Locked,
        };
        (1..=self.length().unwrap_or(0)).map(progress).collect()
    }

    /// Checks that a player with this `record` may enter `level`.
    pub(super) fn check_open(&self, level: usize, record: &Record) -> Result<()> {
        let length = self.length().unwrap_or(0);
        if !(1..=length).contains(&level) {
            Err(Error::new(format!("there is no level {level}"))
                .fix(format!("this campaign has levels 1 to {length}")))
        } else if level > self.last_open(record) {
            let (before, open) = (level - 1, self.last_open(record));
            Err(Error::new(format!("level {level} is locked"))
                .fix(format!("pass level {before} first, or skip to any up to {open}")))
        } else {
            Ok(())
        }
    }

    /// The medals, from the first to the finest. A composition has none.
    pub(super) fn medals(&self, is_earned: impl Fn(usize) -> bool) -> Vec<Medal> {
        medals(self.length().filter(|_| self.composition().is_none()).unwrap_or(0), is_earned)
    }

    /// The medals in `record` that this campaign does not have on the same level.
    pub(super) fn earlier_medals(&self, record: &Record) -> Vec<Medal> {
        let own = self.medals(|_: usize| true);
        let earned = MEDAL_NAMES.iter().flat_map(|&name: &&'static str| {
            record.medal_levels(name).map(move |level: usize| Medal {
                name,
                level,
                is_earned: true,
            })
        });
        earned
            .filter(|medal: &Medal| !own.contains(medal) && self.composition().is_none())
            .collect()
    }
}

/// Three for a shortest solution or a tour, two for at most half as many moves again, rounded up to
/// a move there and back, and one for any other solve or with a hint.
fn stars(moves: usize, par: Option<usize>, is_hinted: bool) -> u8 {
    match par.unwrap_or(moves) {
        _ if is_hinted => 1,
        par if moves <= par => 3,
        par if moves <= par + (par / 2).max(2) => 2,
        _ => 1,
    }
}

/// The mistake of giving both a pack and a number of levels.
pub(crate) fn two_lengths() -> Error {
    Error::new("a pack has its own number of levels").fix("give either the pack or the number")
}

/// The highest level that a player may skip straight to in a campaign of `length` levels.
fn open_levels(length: usize) -> usize {
    (length.min(CLASSIC_LENGTH) * CLASSIC_OPEN).div_ceil(CLASSIC_LENGTH)
}

/// The medals of a campaign of `length` levels, evenly spaced, with the finest on the last level.
/// There are eight, or one a level where there are fewer levels than that.
pub(super) fn medals(length: usize, is_earned: impl Fn(usize) -> bool) -> Vec<Medal> {
    let count = MEDAL_NAMES.len().min(length);
    let medal = |(rank, &name): (usize, &&'static str)| {
        let level = (length * rank).div_ceil(count);
        Medal { name, level, is_earned: is_earned(level) }
    };
    (1..).zip(&MEDAL_NAMES[MEDAL_NAMES.len() - count..]).map(medal).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels(length: usize) -> Vec<usize> {
        medals(length, |_| false).iter().map(|medal| medal.level).collect()
    }

    #[test]
    fn short_campaigns_open_the_same_share() {
        assert_eq!([0, 1, 6, 15, 31, 60].map(open_levels), [0, 1, 4, 9, 18, 18]);
    }

    #[test]
    fn medals_rise_evenly_to_the_last_level() {
        assert_eq!(levels(31), [4, 8, 12, 16, 20, 24, 28, 31]);
        assert_eq!(levels(0), [0; 0]);
        for length in 1..100 {
            let levels = levels(length);
            assert_eq!(levels.len(), length.min(8));
            assert!(levels.is_sorted_by(|a, b| a < b));
            let diamond = Medal { name: "Diamond", level: length, is_earned: true };
            assert_eq!(medals(length, |level| level == length).last(), Some(&diamond));
        }
    }

    #[test]
    fn only_the_minimum_unlocks_and_only_unhinted_earns_a_medal() {
        let (mut record, campaign) = (Record::default(), Campaign::Generated { length: Some(31) });
        let is_open = |level, record: &Record| campaign.check_open(level, record).is_ok();
        assert_eq!([0, 18, 19].map(|level| is_open(level, &record)), [false, true, false]);
        for (moves, hinted, expected) in
            [(22, false, (false, false)), (20, true, (true, false)), (20, false, (true, true))]
        {
            record.add(Origin::Level(20), Score { moves, millis: 9 }, hinted);
            assert_eq!((is_open(21, &record), record.has_mastered(20)), expected);
        }
        assert_eq!(record.next_level(), 21);
    }
}
