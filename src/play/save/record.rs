//! What a player has achieved on one puzzle.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::days::Days;
use super::solves::Solves;
use crate::play::Medal;

/// Where a game's start came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    Shuffle,
    /// A shuffle that the player has tried before. It sets no best, and is in no average.
    Replay,
    /// The puzzle's own start, which for a tour is the empty board.
    Start,
    /// A position that the player gave. It may be ever so easy, so it sets no best.
    Position,
    /// A level that is so many moves from the goal.
    Level(usize),
    /// A level that earns stars, by the key of its [`LevelId`](crate::levels::campaign::LevelId).
    Task(u64),
}

impl Origin {
    pub(crate) fn is_a_level(self) -> bool {
        matches!(self, Self::Level(_) | Self::Task(_))
    }

    /// Whether a game of one origin can take the place of a game of the other: whether both are of
    /// one level, or both of free play.
    pub(crate) fn shares_place_with(self, other: Self) -> bool {
        self == other || (!self.is_a_level() && !other.is_a_level())
    }

    fn level(self) -> Option<usize> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }

    /// Whether this is a level, and a victory in so many `moves` passes it. Fewer than its
    /// number are possible only in a pack whose solution is not a shortest one.
    fn is_passed_in(self, moves: usize) -> bool {
        self.level().is_some_and(|level| moves <= level)
    }
}

/// What a victory took. As a best, the two figures may come from different games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Score {
    /// The moves, or the cells of a tour.
    pub moves: usize,
    /// The time in milliseconds.
    pub millis: u64,
}

impl Score {
    /// The time.
    pub fn time(self) -> Duration {
        Duration::from_millis(self.millis)
    }
}

/// How far a player has come with a level that earns stars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Standing {
    pub(crate) stars: u8,
    pub(crate) passed: bool,
    /// Whether it was ever passed without a hint.
    pub(crate) unaided: bool,
}

impl Standing {
    fn best_of(self, other: Self) -> Self {
        Self {
            stars: self.stars.max(other.stars),
            passed: self.passed || other.passed,
            unaided: self.unaided || other.unaided,
        }
    }
}

/// Campaign progress and bests. Only games without a hint set bests and earn medals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    passed: BTreeSet<usize>,
    levels: BTreeMap<usize, Score>,
    shuffle: Option<Score>,
    start: Option<Score>,
    /// The levels passed with no hint and no timer, which therefore have no best.
    #[serde(default)]
    untimed: BTreeSet<usize>,
    /// By name: the levels that earned the medal, which depend on the campaign's length.
    #[serde(default)]
    medals: BTreeMap<String, BTreeSet<usize>>,
    /// The cells from which a whole tour was made, and whether ever without a hint.
    #[serde(default)]
    toured: BTreeMap<usize, bool>,
    /// The shuffles won with no help.
    #[serde(default)]
    pub(crate) recent: Solves,
    /// Of the levels that earn stars, by their keys: the bests, and the progress.
    #[serde(default)]
    tasks: BTreeMap<u64, Score>,
    #[serde(default)]
    standings: BTreeMap<u64, Standing>,
    /// Only the save of a daily puzzle has any.
    #[serde(default, skip_serializing_if = "Days::is_empty")]
    pub(crate) days: Days,
}

impl Record {
    pub(crate) fn best(&self, origin: Origin) -> Option<Score> {
        match origin {
            Origin::Shuffle => self.shuffle,
            Origin::Start => self.start,
            Origin::Position | Origin::Replay => None,
            Origin::Level(level) => self.levels.get(&level).copied(),
            Origin::Task(key) => self.tasks.get(&key).copied(),
        }
    }

    /// Enters a victory.
    pub(crate) fn add(&mut self, origin: Origin, score: Score, hinted: bool) {
        if origin.is_passed_in(score.moves) {
            self.passed.extend(origin.level());
        }
        if !hinted {
            self.improve(origin, score);
        }
        if !hinted && origin == Origin::Shuffle {
            self.recent.add(score);
        }
    }

    pub(super) fn add_untimed_level(&mut self, level: usize, is_unaided: bool) {
        self.passed.insert(level);
        self.untimed.extend(is_unaided.then_some(level));
    }

    /// Adds `standing` to that of the level with this `key`.
    pub(crate) fn add_standing(&mut self, key: u64, standing: Standing) {
        self.standings.insert(key, self.standing(key).best_of(standing));
    }

    pub(crate) fn standing(&self, key: u64) -> Standing {
        self.standings.get(&key).copied().unwrap_or_default()
    }

    /// Adds the standing under the key `from` to that under `to`.
    pub(super) fn carry_standing(&mut self, from: u64, to: u64) {
        if let Some(&standing) = self.standings.get(&from) {
            self.add_standing(to, standing);
        }
    }

    /// The same for the best.
    pub(super) fn carry_best(&mut self, from: u64, to: u64) {
        if let Some(&best) = self.tasks.get(&from) {
            self.improve(Origin::Task(to), best);
        }
    }

    /// Keeps what is of free play, and of the levels whose keys `is_kept` accepts.
    pub(super) fn retain_levels(&mut self, is_kept: impl Fn(u64) -> bool) {
        self.tasks.retain(|&key, _| is_kept(key));
        self.standings.retain(|&key, _| is_kept(key));
        (self.passed, self.levels, self.untimed, self.medals) = Default::default();
    }

    /// Drops what was achieved in free play, whose board has been replaced.
    pub(super) fn forget_free_play(&mut self) {
        (self.shuffle, self.start, self.toured, self.recent) = Default::default();
    }

    /// Keeps `medal`, if it is earned.
    pub(crate) fn add_medal(&mut self, medal: Medal) {
        if medal.is_earned {
            self.medals.entry(medal.name.to_owned()).or_default().insert(medal.level);
        }
    }

    /// Enters a whole tour from the cell with the index `start`.
    pub(crate) fn add_tour(&mut self, start: usize, is_unaided: bool) {
        *self.toured.entry(start).or_default() |= is_unaided;
    }

    /// Adds all that `other` has achieved.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.days.absorb(&other.days);
        self.passed.extend(&other.passed);
        self.untimed.extend(&other.untimed);
        self.recent.absorb(&other.recent);
        for (name, levels) in &other.medals {
            self.medals.entry(name.clone()).or_default().extend(levels);
        }
        for (&start, &is_unaided) in &other.toured {
            self.add_tour(start, is_unaided);
        }
        for (&key, &standing) in &other.standings {
            self.add_standing(key, standing);
        }
        let levels = other.levels.keys().copied().map(Origin::Level);
        let tasks = other.tasks.keys().copied().map(Origin::Task);
        for origin in levels.chain(tasks).chain([Origin::Shuffle, Origin::Start]) {
            if let Some(score) = other.best(origin) {
                self.improve(origin, score);
            }
        }
    }

    /// Keeps the least of each figure.
    fn improve(&mut self, origin: Origin, score: Score) {
        let best = match origin {
            Origin::Shuffle => self.shuffle.get_or_insert(score),
            Origin::Start => self.start.get_or_insert(score),
            Origin::Position | Origin::Replay => return,
            Origin::Level(level) => self.levels.entry(level).or_insert(score),
            Origin::Task(key) => self.tasks.entry(key).or_insert(score),
        };
        best.moves = best.moves.min(score.moves);
        best.millis = best.millis.min(score.millis);
    }

    pub(crate) fn has_passed(&self, level: usize) -> bool {
        self.passed.contains(&level)
    }

    /// Whether `level` was ever passed without a hint.
    pub(crate) fn has_mastered(&self, level: usize) -> bool {
        let passes = |best: &Score| Origin::Level(level).is_passed_in(best.moves);
        self.untimed.contains(&level) || self.levels.get(&level).is_some_and(passes)
    }

    /// The levels on which the medal with this name was earned.
    pub(crate) fn medal_levels(&self, name: &str) -> impl Iterator<Item = usize> {
        self.medals.get(name).into_iter().flatten().copied()
    }

    /// From how many cells a whole tour was made: in all, and without a hint.
    pub(crate) fn starts_toured(&self) -> [usize; 2] {
        [self.toured.len(), self.toured.values().filter(|&&is_unaided| is_unaided).count()]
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
    fn a_best_keeps_the_least_of_each_figure() {
        let mut record = Record::default();
        let games = [(40, 900, false), (50, 700, false), (45, 800, false), (10, 100, true)];
        for (moves, millis, hinted) in games {
            record.add(Origin::Shuffle, score(moves, millis), hinted);
        }
        assert_eq!(record.best(Origin::Shuffle), Some(score(40, 700)));
    }
}
