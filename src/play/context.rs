//! What lasts from one game of a session to the next, and how each sliding game is dealt.

use std::time::Duration;

use super::campaign::Campaign;
use super::rules::SlideGame;
use super::save::{Origin, Record, Save, SavedGame};
use super::search::Estimate;
use crate::error::Result;
use crate::puzzle::{Puzzle, TourRules};
use crate::slide::{Position, Slide};

/// What every scene of a session may read and change.
#[derive(Debug)]
pub(super) struct Context {
    pub(super) puzzle: Puzzle,
    /// The rules of the tour, unless this is the sliding game.
    pub(super) tour: Option<TourRules>,
    pub(super) save: Save,
    pub(super) campaign: Campaign,
    pub(super) shows_minimum: bool,
    /// The time that the front end last gave.
    pub(super) now: Duration,
    /// The seed of the next game that is dealt.
    pub(super) seed: u64,
    pub(super) resumes: bool,
    /// The games with moves that a retry or a new deal has wiped, the latest last.
    pub(super) wiped: Vec<SavedGame>,
}

/// Where a scene sends the player.
pub(super) enum Destination {
    /// Out of the session.
    Outside,
    /// The map of levels.
    Levels,
    /// This level, by way of the map for as long as it takes to make.
    Level(usize),
    Sliding(Box<Deal>),
    /// A tour from the save, or else a new one.
    Tour(Option<SavedGame>),
}

/// A sliding game that is ready to play.
pub(super) struct Deal {
    pub(super) game: SlideGame,
    pub(super) origin: Origin,
    /// What is known of the start's distance from the goal.
    pub(super) known: Estimate,
    /// The entry of the save that it is resumed from.
    pub(super) saved: Option<SavedGame>,
}

impl Context {
    pub(super) fn record(&self) -> &Record {
        self.save.record()
    }

    /// Whether a level that is in play can be dealt anew. It may be of a longer campaign.
    pub(super) fn can_deal(&self, level: usize) -> bool {
        self.campaign.length().is_none() || self.campaign.check_open(level, self.record()).is_ok()
    }

    pub(super) fn take_seed(&mut self) -> u64 {
        let next = self.seed.wrapping_add(1);
        std::mem::replace(&mut self.seed, next)
    }

    /// The unfinished games that may be resumed, the latest first.
    pub(super) fn unfinished(&self) -> impl Iterator<Item = &SavedGame> {
        self.save.games().filter(|_| self.resumes)
    }

    /// Whatever the player was last doing with the sliding game, be it a level.
    pub(super) fn latest(&mut self) -> Destination {
        let level = self.unfinished().next().and_then(|game| game.origin.level());
        if let Some(level) = level.filter(|_| self.puzzle.start().is_none()) {
            return Destination::Level(level);
        }
        // A board on which nothing can move has only its goal to show.
        self.free_play().unwrap_or_else(|_| self.deal(self.puzzle.goal().clone(), Origin::Position))
    }

    /// The latest game in hand, else a new player's first, else the next level to pass, else a
    /// shuffle.
    pub(super) fn continued(&mut self) -> Destination {
        let next = self.record().next_level();
        let start = self.puzzle.start().filter(|&start: &&Position| {
            next == 1 && start != self.puzzle.goal() && self.puzzle.unsolvable(start).is_none()
        });
        match (self.resume(|game: &SavedGame| self.is_ours(game)), start) {
            (Some(resumed), _) => resumed,
            (None, Some(start)) => self.deal(start.clone(), Origin::Start),
            (None, None) if self.campaign.length().is_some_and(|last: usize| next > last) => {
                self.shuffle().unwrap_or(Destination::Levels)
            }
            (None, None) => Destination::Level(next),
        }
    }

    /// Whether `game` is not from the start of another puzzle that shares this one's save.
    pub(super) fn is_ours(&self, game: &SavedGame) -> bool {
        game.origin != Origin::Start || self.tour.is_some() || self.is_free_play(game)
    }

    /// The game from the puzzle's own start, if it has one: the one in hand, or else a new one.
    pub(super) fn own_start(&self) -> Option<Destination> {
        let start = self.puzzle.start()?;
        let resumed = self.resume(|game: &SavedGame| self.is_free_play(game));
        Some(resumed.unwrap_or_else(|| self.deal(start.clone(), Origin::Start)))
    }

    /// The game outside the campaign: the one in hand, else the puzzle's start, else a shuffle.
    pub(super) fn free_play(&mut self) -> Result<Destination> {
        let in_hand = || self.resume(|game: &SavedGame| self.is_free_play(game));
        self.own_start().or_else(in_hand).map_or_else(|| self.shuffle(), Ok)
    }

    /// Whether `game` is this puzzle's free play. It need not be, since puzzles that differ only in
    /// their starts, like `fifteen` and `loyd`, share a save.
    fn is_free_play(&self, game: &SavedGame) -> bool {
        let puzzle = &self.puzzle;
        match (game.origin, puzzle.start()) {
            (Origin::Start, Some(start)) => game.starts_from(puzzle, start),
            (Origin::Shuffle, None) => true,
            (Origin::Position, None) => {
                game.sliding(puzzle).is_some_and(|game| puzzle.obstacle(game.start()).is_none())
            }
            _ => false,
        }
    }

    /// The latest unfinished game that `is_wanted`.
    pub(super) fn resume(&self, is_wanted: impl Fn(&SavedGame) -> bool) -> Option<Destination> {
        self.take_up(self.unfinished().find(|game: &&SavedGame| is_wanted(game))?)
    }

    /// Where `saved` is played on.
    pub(super) fn take_up(&self, saved: &SavedGame) -> Option<Destination> {
        if self.tour.is_some() {
            return Some(Destination::Tour(Some(saved.clone())));
        }
        Some(Destination::Sliding(Box::new(Deal {
            game: saved.sliding(&self.puzzle)?,
            origin: saved.origin,
            known: Estimate::new(saved.origin.level().unwrap_or(0), None),
            saved: Some(saved.clone()),
        })))
    }

    pub(super) fn shuffle(&mut self) -> Result<Destination> {
        let seed = self.take_seed();
        let start = self.puzzle.shuffles(seed)?.next().expect("shuffles never end");
        Ok(self.deal(start, Origin::Shuffle))
    }

    pub(super) fn deal(&self, start: Position, origin: Origin) -> Destination {
        self.deal_knowing(start, origin, Estimate::default())
    }

    pub(super) fn deal_level(
        &self,
        level: usize,
        start: Position,
        solution: Vec<Slide>,
    ) -> Destination {
        self.deal_knowing(start, Origin::Level(level), Estimate::new(level, Some(solution)))
    }

    pub(super) fn deal_knowing(
        &self,
        start: Position,
        origin: Origin,
        known: Estimate,
    ) -> Destination {
        let game = SlideGame::new(&self.puzzle, start);
        Destination::Sliding(Box::new(Deal { game, origin, known, saved: None }))
    }
}
