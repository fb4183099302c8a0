//! What a player has achieved on one puzzle.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::campaign::{self, Medal};

/// Where a game's start came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    Shuffle,
    /// The puzzle's own start, which for a tour is the empty board.
    Start,
    /// A position that the player gave. It may be ever so easy, so it sets no best.
    Position,
    Level(usize),
}

impl Origin {
    pub(crate) fn level(self) -> Option<usize> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }
}

/// What a victory took. As a best, the two figures may come from different games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Score {
    pub(crate) moves: usize,
    pub(crate) millis: u64,
}

impl Score {
    pub(crate) fn time(self) -> Duration {
        Duration::from_millis(self.millis)
    }
}

/// What a victory added to the record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// A level was done in its minimum number of moves.
    pub(crate) passed: bool,
    /// An earlier best was beaten, in moves or in time.
    pub(crate) improved: bool,
}

/// Campaign progress and bests. Only games without a hint set bests, and medals follow from those.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    passed: BTreeSet<usize>,
    levels: BTreeMap<usize, Score>,
    shuffle: Option<Score>,
    start: Option<Score>,
}

impl Record {
    pub(crate) fn best(&self, origin: Origin) -> Option<Score> {
        match origin {
            Origin::Shuffle => self.shuffle,
            Origin::Start => self.start,
            Origin::Position => None,
            Origin::Level(level) => self.levels.get(&level).copied(),
        }
    }

    /// Enters a victory.
    pub(crate) fn add(&mut self, origin: Origin, score: Score, hinted: bool) -> Verdict {
        let passed = origin == Origin::Level(score.moves);
        if passed {
            self.passed.insert(score.moves);
        }
        if hinted {
            return Verdict { passed, improved: false };
        }
        let old = self.best(origin).unwrap_or(score);
        let best =
            Score { moves: old.moves.min(score.moves), millis: old.millis.min(score.millis) };
        match origin {
            Origin::Shuffle => self.shuffle = Some(best),
            Origin::Start => self.start = Some(best),
            Origin::Position => {}
            Origin::Level(level) => _ = self.levels.insert(level, best),
        }
        Verdict { passed, improved: best != old }
    }

    pub(crate) fn has_passed(&self, level: usize) -> bool {
        self.passed.contains(&level)
    }

    /// Whether `level` was ever passed without a hint.
    pub(crate) fn has_mastered(&self, level: usize) -> bool {
        self.levels.get(&level).is_some_and(|best| best.moves == level)
    }

    pub(crate) fn has_earned(&self, medal: Medal) -> bool {
        self.has_mastered(medal.level)
    }

    /// Whether `level`, counting from 1, may be played in a campaign of `length` levels.
    pub(crate) fn is_open(&self, level: usize, length: usize) -> bool {
        (1..=length).contains(&level)
            && (level <= campaign::open_levels(length)
                || self.has_passed(level - 1)
                || self.has_passed(level))
    }

    /// The level to offer next: the one after the highest passed.
    pub(crate) fn next_level(&self) -> usize {
        self.passed.last().map_or(1, |level| level.saturating_add(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(moves: usize, millis: u64) -> Score {
        Score { moves, millis }
    }

    #[test]
    fn only_the_minimum_unlocks_and_only_unhinted_earns_a_medal() {
        let mut record = Record::default();
        let gold = campaign::medals(31)[4];
        assert!(record.is_open(18, 31) && !record.is_open(19, 31) && !record.is_open(0, 31));
        assert!(!record.add(Origin::Level(20), score(22, 9), false).passed);
        assert!(!record.is_open(21, 31));
        assert!(record.add(Origin::Level(20), score(20, 9), true).passed);
        assert!(record.is_open(21, 31) && !record.has_earned(gold));
        record.add(Origin::Level(20), score(20, 9), false);
        assert!(record.has_earned(gold));
        assert_eq!(record.next_level(), 21);
    }

    #[test]
    fn a_best_keeps_the_least_of_each_figure() {
        let mut record = Record::default();
        let games = [(40, 900, false), (50, 700, false), (45, 800, false), (10, 100, true)];
        let improved = games.map(|(moves, millis, hinted)| {
            record.add(Origin::Shuffle, score(moves, millis), hinted).improved
        });
        assert_eq!(improved, [false, true, false, false]);
        assert_eq!(record.best(Origin::Shuffle), Some(score(40, 700)));
    }
}
