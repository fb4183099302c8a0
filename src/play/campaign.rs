//! The rules of a campaign, in which level N is a position N moves from the goal.
//!
//! A level is passed only in its minimum number of moves.

use serde::Serialize;

use super::save::Record;
use crate::caps;
use crate::error::{Error, Result};
use crate::levels::Pack;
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

/// Where levels come from.
#[derive(Debug)]
pub(super) enum Campaign {
    Pack(Pack),
    /// A search makes each level, and another finds how many there are.
    Generated {
        length: Option<usize>,
    },
}

impl Campaign {
    pub(super) fn new(puzzle: &Puzzle, pack: Option<Pack>, length: Option<usize>) -> Result<Self> {
        match (pack, length) {
            (Some(_), Some(_)) => Err(two_lengths()),
            (Some(pack), None) => pack.check_for(puzzle).map(|()| Self::Pack(pack)),
            (None, Some(0)) => {
                Err(Error::new("the campaign has no levels").fix("ask for 1 or more"))
            }
            (None, length) => {
                caps::LEVELS.admit(length.unwrap_or(0) as u64)?;
                Ok(Self::Generated { length })
            }
        }
    }

    /// The number of levels, at least 1, if that is known.
    pub(super) fn length(&self) -> Option<usize> {
        match self {
            Self::Pack(pack) => Some(pack.levels().len()),
            Self::Generated { length } => *length,
        }
    }

    /// Checks that a player with this `record` may enter `level`.
    pub(super) fn check_open(&self, level: usize, record: &Record) -> Result<()> {
        let length = self.length().unwrap_or(0);
        if is_open(level, length, record) {
            Ok(())
        } else if (1..=length).contains(&level) {
            let (before, open) = (level - 1, open_levels(length));
            Err(Error::new(format!("level {level} is locked"))
                .fix(format!("pass level {before} first, or skip to any up to {open}")))
        } else {
            Err(Error::new(format!("there is no level {level}"))
                .fix(format!("this campaign has levels 1 to {length}")))
        }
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

/// Whether `level` may be played. Past the [`open_levels`], each opens when the one before it is
/// passed. So are all before it, which a shorter campaign would otherwise lock.
pub(super) fn is_open(level: usize, length: usize, record: &Record) -> bool {
    (1..=length).contains(&level) && level <= open_levels(length).max(record.next_level())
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

/// The medals in `record` that a campaign of `length` levels does not have on the same level.
pub(super) fn earlier_medals(length: usize, record: &Record) -> Vec<Medal> {
    let own = medals(length, |_: usize| true);
    let earned = MEDAL_NAMES.iter().flat_map(|&name: &&'static str| {
        record.medal_levels(name).map(move |level: usize| Medal { name, level, is_earned: true })
    });
    earned.filter(|medal: &Medal| !own.contains(medal)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::save::{Origin, Score};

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
        let mut record = Record::default();
        assert_eq!([0, 18, 19].map(|level| is_open(level, 31, &record)), [false, true, false]);
        for (moves, hinted, expected) in
            [(22, false, (false, false)), (20, true, (true, false)), (20, false, (true, true))]
        {
            record.add(Origin::Level(20), Score { moves, millis: 9 }, hinted);
            assert_eq!((is_open(21, 31, &record), record.has_mastered(20)), expected);
        }
        assert_eq!(record.next_level(), 21);
    }
}
