//! What lasts from one game of a session to the next, and how each game is dealt.

use std::time::Duration;

use super::campaign::Campaign;
use super::rules::SlideGame;
use super::save::{Origin, Record, Save, SavedGame};
use super::search::Estimate;
use crate::error::Result;
use crate::levels::composition::{KeyedTask, Task};
use crate::puzzle::text::Letters;
use crate::puzzle::{Puzzle, TourRules};
use crate::slide::{Position, Slide};

/// What every scene of a session may read and change.
#[derive(Debug)]
pub(super) struct Context {
    /// The session's own puzzle, and the rules of its tour, unless that is the sliding game.
    pub(super) home: Puzzle,
    pub(super) tour: Option<TourRules>,
    /// The puzzle on the screen, which a level of a composed campaign may have for itself.
    pub(super) puzzle: Puzzle,
    pub(super) save: Save,
    pub(super) campaign: Campaign,
    pub(super) letters: Letters,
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
    Tour(Origin, Option<SavedGame>),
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

    /// The index of the puzzle of a game of this `origin`, if a composed campaign has one for it.
    pub(super) fn puzzle_index(&self, origin: Origin) -> Option<usize> {
        Some(self.campaign.composed(self.campaign.level_of(origin)?)?.puzzle)
    }

    pub(super) fn puzzle_of(&self, origin: Origin) -> &Puzzle {
        let own = self.campaign.composition().zip(self.puzzle_index(origin));
        own.map_or(&self.home, |(composition, index)| &composition.puzzles[index])
    }

    /// The rules of a game of this `origin`, if it is a tour.
    pub(super) fn tour_of(&self, origin: Origin) -> Option<&TourRules> {
        let Origin::Task(key) = origin else { return self.tour.as_ref() };
        match self.campaign.composition()?.find(key)? {
            (_, Task::Tour(rules)) => Some(rules),
            _ => None,
        }
    }

    /// Where a player goes who has passed `level`.
    pub(super) fn after(&self, level: usize) -> Destination {
        let has_next = self.campaign.length().is_some_and(|last: usize| level < last);
        if has_next { Destination::Level(level + 1) } else { Destination::Levels }
    }

    /// Whether there is a map of levels to go to.
    pub(super) fn has_levels(&self) -> bool {
        self.tour.is_none() || self.campaign.composition().is_some()
    }

    /// The unfinished games that may be resumed, the latest first.
    pub(super) fn unfinished(&self) -> impl Iterator<Item = &SavedGame> {
        let is_of_another_campaign = |origin: Origin| {
            matches!(origin, Origin::Level(_) | Origin::Task(_))
                && self.campaign.terms(origin).is_none()
        };
        self.save
            .games()
            .filter(move |game: &&SavedGame| self.resumes && !is_of_another_campaign(game.origin))
    }

    /// Whatever the player was last doing, be it a level.
    pub(super) fn latest(&mut self) -> Destination {
        if self.campaign.composition().is_some() {
            return self.continued();
        }
        let level = self.unfinished().next().and_then(|game| self.campaign.level_of(game.origin));
        if let Some(level) = level.filter(|_| self.home.start().is_none()) {
            return Destination::Level(level);
        }
        // A board on which nothing can move has only its goal to show.
        self.free_play().unwrap_or_else(|_| self.deal(self.home.goal().clone(), Origin::Position))
    }

    /// The latest game in hand, else a new player's first, else the next level to pass, else a
    /// shuffle or, once a composed campaign is done, its map.
    pub(super) fn continued(&mut self) -> Destination {
        let (next, is_composed) =
            (self.campaign.next_level(self.record()), self.campaign.composition().is_some());
        let start = self.home.start().filter(|&start: &&Position| {
            next == 1
                && !is_composed
                && !self.home.is_solved(start)
                && self.home.unsolvable(start).is_none()
        });
        let is_done = self.campaign.length().is_some_and(|last: usize| next > last);
        match (self.resume(|game: &SavedGame| self.is_ours(game)), start) {
            (Some(resumed), _) => resumed,
            _ if !self.has_levels() => Destination::Tour(Origin::Start, None),
            (None, Some(start)) => self.deal(start.clone(), Origin::Start),
            (None, None) if is_done && is_composed => Destination::Levels,
            (None, None) if is_done => self.shuffle().unwrap_or(Destination::Levels),
            (None, None) => Destination::Level(next),
        }
    }

    /// Whether `game` is not from the start of another puzzle that shares this one's save.
    pub(super) fn is_ours(&self, game: &SavedGame) -> bool {
        game.origin != Origin::Start || self.is_free_play(game)
    }

    /// The puzzle's own tour, or the game from its own start, if it has one: the one in hand, or else
    /// a new one.
    pub(super) fn own_start(&self) -> Option<Destination> {
        let new = match self.tour {
            Some(_) => Destination::Tour(Origin::Start, None),
            None => self.deal(self.home.start()?.clone(), Origin::Start),
        };
        Some(self.resume(|game: &SavedGame| self.is_free_play(game)).unwrap_or(new))
    }

    /// The game outside the campaign: the one in hand, else the puzzle's start, else a shuffle.
    pub(super) fn free_play(&mut self) -> Result<Destination> {
        let in_hand = || self.resume(|game: &SavedGame| self.is_free_play(game));
        self.own_start().or_else(in_hand).map_or_else(|| self.shuffle(), Ok)
    }

    /// Whether `game` is this puzzle's free play. It need not be, since puzzles that differ only in
    /// their starts, like `fifteen` and `loyd`, share a save.
    fn is_free_play(&self, game: &SavedGame) -> bool {
        let puzzle = &self.home;
        match (game.origin, puzzle.start()) {
            (origin, _) if self.tour.is_some() => origin == Origin::Start,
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
        let (origin, puzzle) = (saved.origin, self.puzzle_of(saved.origin));
        if let Some(rules) = self.tour_of(origin) {
            return saved
                .fits_tour(puzzle.board(), rules)
                .then(|| Destination::Tour(origin, Some(saved.clone())));
        }
        let par = self.campaign.terms(origin).and_then(|terms| terms.par);
        let (game, known) = (saved.sliding(puzzle)?, Estimate::at_least(par.unwrap_or(0)));
        Some(Destination::Sliding(Box::new(Deal {
            game,
            origin,
            known,
            saved: Some(saved.clone()),
        })))
    }

    /// A new game of one of a composed level's tasks.
    pub(super) fn deal_task(&self, KeyedTask { key, task }: KeyedTask) -> Destination {
        match task {
            Task::Tour(_) => Destination::Tour(Origin::Task(key), None),
            Task::Slide(start, solution) => self.deal_knowing(
                start,
                Origin::Task(key),
                Estimate::exact(self.puzzle_of(Origin::Task(key)), solution),
            ),
        }
    }

    pub(super) fn shuffle(&mut self) -> Result<Destination> {
        let seed = self.take_seed();
        let start = self.home.shuffles(seed)?.next().expect("shuffles never end");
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
        self.deal_knowing(start, Origin::Level(level), Estimate::exact(&self.home, solution))
    }

    pub(super) fn deal_knowing(
        &self,
        start: Position,
        origin: Origin,
        known: Estimate,
    ) -> Destination {
        let game = SlideGame::new(self.puzzle_of(origin), start);
        Destination::Sliding(Box::new(Deal { game, origin, known, saved: None }))
    }
}
