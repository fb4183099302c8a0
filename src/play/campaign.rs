//! The rules of a campaign: what passes a level, what that opens, and what it earns.
//!
//! In a campaign by distance, level N is a position N moves from the goal. It is passed only in that
//! many, and some levels have medals. In any other, each level says what passes it, and a solve
//! earns stars.

use serde::Serialize;

use super::save::{DealtTask, Origin, Record, SavedGame, Score, Standing};
use super::{LevelProgress, LevelResult};
use crate::error::{Error, Result};
use crate::levels::{Campaign, CampaignLevel, Date, Par};
use crate::puzzle::Puzzle;

/// The classic campaign, that of the 3x3 board, opens 18 of its 31 levels from the start.
const CLASSIC_OPEN: usize = 18;
const CLASSIC_LENGTH: usize = 31;

const MEDAL_NAMES: [&str; 8] =
    ["Tin", "Copper", "Bronze", "Silver", "Gold", "Platinum", "Ruby", "Diamond"];

/// A milestone, earned by passing its level without a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// The moves that solve it, unless it is a tour.
    pub(super) par: Option<Par>,
    /// The most moves that pass it, unless any number does.
    pub(super) most: Option<usize>,
}

/// A session's campaign, under the rules of play.
#[derive(Debug)]
pub(super) struct CampaignRules {
    /// `None` for a campaign by distance whose length a search has yet to find.
    pub(super) levels: Option<Campaign>,
    /// The player's date, if the campaign is daily.
    pub(super) today: Option<Date>,
}

impl CampaignRules {
    /// The campaign, if its levels earn stars rather than medals.
    fn starred(&self) -> Option<&Campaign> {
        self.levels.as_ref().filter(|campaign| !campaign.is_by_distance())
    }

    pub(super) fn has_stars(&self) -> bool {
        self.starred().is_some()
    }

    pub(super) fn level(&self, number: usize) -> Option<&CampaignLevel> {
        self.levels.as_ref()?.level(number)
    }

    /// The number of levels, if that is known. The days after today are left out, so only a daily
    /// campaign can have none.
    pub(super) fn length(&self) -> Option<usize> {
        let all = self.levels.as_ref()?.levels().len();
        let so_far =
            self.today.zip(self.date_of(1)).map(|(today, first)| today.days_since(first) + 1);
        Some(so_far.map_or(all, |days| days.clamp(0, all as i64) as usize))
    }

    pub(super) fn is_daily(&self) -> bool {
        self.today.is_some()
    }

    pub(super) fn date_of(&self, level: usize) -> Option<Date> {
        self.levels.as_ref()?.date_of(level)
    }

    /// How the save knows level `number`.
    pub(super) fn origin_of(&self, number: usize) -> Origin {
        let level = self.starred().and_then(|campaign| campaign.level(number));
        level.map_or(Origin::Level(number), |level| Origin::Task(level.id.key))
    }

    /// The level of a game of this `origin`, if it is one of this campaign.
    pub(super) fn level_of(&self, origin: Origin) -> Option<usize> {
        match (origin, self.starred()) {
            (Origin::Level(number), None) => Some(number),
            (Origin::Task(key), Some(campaign)) => campaign.number_of(key),
            _ => None,
        }
    }

    /// The puzzle of a game of this `origin` and its index, if it is one of the campaign's own.
    pub(super) fn own_puzzle(&self, origin: Origin) -> Option<(usize, &Puzzle)> {
        let campaign = self.starred()?;
        let index = campaign.level(self.level_of(origin)?)?.puzzle;
        Some((index, &campaign.puzzles()[index]))
    }

    /// Whether a saved `game` can be played on beside this campaign. One that is begun keeps the task
    /// that it was dealt, for as long as its level is the same kind of game on the same puzzle.
    pub(super) fn admits(&self, game: &SavedGame) -> bool {
        let number = self.level_of(game.origin);
        let Origin::Task(_) = game.origin else {
            return number.is_some() || !game.origin.is_a_level();
        };
        let level = number.and_then(|number| self.level(number));
        level.zip(self.own_puzzle(game.origin)).is_some_and(|(level, (_, puzzle))| {
            game.task.as_ref().is_some_and(|task| task.suits(puzzle, level))
                && (game.is_begun() || level.tasks.iter().any(|task| game.is_of(puzzle, task)))
        })
    }

    /// What is asked of a game of this `origin` that was dealt this `task`, if it is a level.
    pub(super) fn terms(&self, origin: Origin, task: Option<&DealtTask>) -> Option<Terms> {
        let level = self.level_of(origin)?;
        Some(task.map_or(self.terms_of(level), |task| self.terms_with(level, task.par)))
    }

    /// What is asked of a new game of `level`.
    pub(super) fn terms_of(&self, level: usize) -> Terms {
        self.terms_with(level, self.level(level).map_or(Some(Par::proven(level)), |own| own.par))
    }

    fn terms_with(&self, level: usize, par: Option<Par>) -> Terms {
        let passes_on_any = self.level(level).is_some_and(|own| own.passes_on_any);
        Terms { level, par, most: par.filter(|_| !passes_on_any).map(|par| par.moves) }
    }

    /// Enters a victory in so many `moves` in `record`, which does not have its score yet, and tells
    /// what it does for the campaign.
    pub(super) fn enter(
        &self,
        Terms { level, par, most }: Terms,
        moves: usize,
        is_hinted: bool,
        record: &mut Record,
    ) -> Option<LevelResult> {
        let (length, par) = (self.length()?, par.map(|par| par.moves));
        let is_passed = most.is_none_or(|most| moves <= most);
        let unaided = is_passed && !is_hinted;
        let ends_campaign = is_passed && !self.is_daily() && self.missing(record).eq([level]);
        let medal = self.medals(|_| unaided).into_iter().find(|medal| medal.level == level);
        medal.into_iter().for_each(|medal| record.add_medal(medal));
        let stars = self.has_stars().then(|| stars(moves, par, is_hinted));
        if let (Origin::Task(key), Some(stars)) = (self.origin_of(level), stars) {
            record.add_standing(key, Standing { stars, passed: is_passed, unaided });
        }
        // No day leads on to the next.
        let is_last = level >= length || self.is_daily();
        Some(LevelResult { level, is_passed, is_last, ends_campaign, medal, par, stars })
    }

    pub(super) fn standing(&self, level: usize, record: &Record) -> Standing {
        match self.origin_of(level) {
            Origin::Task(key) => record.standing(key),
            _ => Standing {
                stars: 0,
                passed: record.has_passed(level),
                unaided: record.has_mastered(level),
            },
        }
    }

    /// The player's best on `level`.
    pub(super) fn best(&self, level: usize, record: &Record) -> Option<Score> {
        record.best(self.origin_of(level))
    }

    /// The levels that are not passed, in order.
    fn missing(&self, record: &Record) -> impl Iterator<Item = usize> {
        (1..=self.length().unwrap_or(0)).filter(|&level| !self.standing(level, record).passed)
    }

    /// Whether every level is passed.
    pub(super) fn is_complete(&self, record: &Record) -> bool {
        self.length().is_some() && self.missing(record).next().is_none()
    }

    /// The level to offer next, which is past the last once all are done. By distance that is the one
    /// after the highest passed, if there is one. Otherwise it is the first that is not passed, which
    /// may have been skipped, or inserted since.
    pub(super) fn next_level(&self, record: &Record) -> usize {
        let (onward, length) = (record.next_level(), self.length().unwrap_or(usize::MAX));
        if !self.has_stars() && onward <= length {
            return onward;
        }
        self.missing(record).next().unwrap_or(length.saturating_add(1))
    }

    /// The highest level that may be played: one of those that are open from the start, or else the
    /// one after the highest passed.
    fn last_open(&self, record: &Record) -> usize {
        let length = self.length().unwrap_or(0);
        if self.levels.as_ref().is_some_and(Campaign::is_all_open) {
            length
        } else if self.has_stars() {
            1 + (1..=length).rfind(|&level| self.standing(level, record).passed).unwrap_or(0)
        } else {
            open_levels(length).max(record.next_level())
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

    /// The medals, from the first to the finest. A campaign with stars has none.
    pub(super) fn medals(&self, is_earned: impl Fn(usize) -> bool) -> Vec<Medal> {
        medals(self.length().filter(|_| !self.has_stars()).unwrap_or(0), is_earned)
    }

    /// The medals in `record` that this campaign does not have on the same level.
    pub(super) fn earlier_medals(&self, record: &Record) -> Vec<Medal> {
        let own = self.medals(|_: usize| true);
        let earned = MEDAL_NAMES.iter().flat_map(|&name| {
            record.medal_levels(name).map(move |level: usize| Medal {
                name,
                level,
                is_earned: true,
            })
        });
        earned.filter(|medal| !own.contains(medal) && !self.has_stars()).collect()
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
        let levels = Campaign::by_distance(&Puzzle::bundled("eight").unwrap(), 31).ok();
        let (mut record, campaign) = (Record::default(), CampaignRules { levels, today: None });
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
