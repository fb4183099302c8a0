//! What lasts from one game of a session to the next, and how each game is dealt.

use std::time::Duration;

use super::campaign::CampaignRules;
use super::rules::SlideGame;
use super::save::{DealtTask, Origin, Record, Save, SavedGame};
use super::search::Estimate;
use crate::error::Result;
use crate::levels::campaign::Task;
use crate::levels::{Par, Problem};
use crate::puzzle::text::Letters;
use crate::puzzle::{Puzzle, TourRules};
use crate::slide::Position;

/// What every scene of a session may read and change.
#[derive(Debug)]
pub(super) struct Context {
    /// The session's own puzzle, and the rules of its tour, unless that is the sliding game.
    pub(super) home: Puzzle,
    pub(super) tour: Option<TourRules>,
    /// The puzzle on the screen, which a level may have for itself.
    pub(super) puzzle: Puzzle,
    pub(super) save: Save,
    pub(super) campaign: CampaignRules,
    pub(super) letters: Letters,
    pub(super) shows_minimum: bool,
    /// The time that the front end last gave.
    pub(super) now: Duration,
    /// The seed of the next game that is dealt.
    pub(super) seed: u64,
    pub(super) resumes: bool,
}

/// Where a scene sends the player.
pub(super) enum Destination {
    /// Out of the session.
    Outside,
    /// The map of levels.
    Levels,
    /// This level, by way of the map for as long as it takes to make.
    Level(usize),
    /// A sliding game, with what is known of its start's distance from the goal.
    Sliding(Box<(Deal, SlideGame, Estimate)>),
    Tour(Box<Deal>),
}

/// Where a game comes from.
pub(super) struct Deal {
    pub(super) origin: Origin,
    /// What its level asked when it was dealt, if its origin is [`Origin::Task`].
    pub(super) task: Option<DealtTask>,
    /// The entry of the save that it is resumed from.
    pub(super) saved: Option<SavedGame>,
}

impl From<Origin> for Deal {
    fn from(origin: Origin) -> Self {
        Self { origin, task: None, saved: None }
    }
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

    pub(super) fn puzzle_of(&self, origin: Origin) -> &Puzzle {
        self.campaign.own_puzzle(origin).map_or(&self.home, |(_, puzzle)| puzzle)
    }

    /// The rules of a game that was dealt this `task`, if it is a tour.
    pub(super) fn tour_of<'a>(&'a self, task: Option<&'a DealtTask>) -> Option<&'a TourRules> {
        task.map_or(self.tour.as_ref(), |task| task.tour.as_ref())
    }

    /// Whether there is a map of levels to go to.
    pub(super) fn has_levels(&self) -> bool {
        self.tour.is_none() || self.campaign.has_stars()
    }

    /// The unfinished games that may be resumed, the latest first.
    pub(super) fn unfinished(&self) -> impl Iterator<Item = &SavedGame> {
        self.save.games().filter(|game| self.resumes && !game.wiped && self.campaign.admits(game))
    }

    /// The game that Undo brings back in the place of a fresh one of this `origin`: the last that was
    /// wiped on the same level, or else in free play.
    pub(super) fn last_wiped(&self, origin: Origin) -> Option<&SavedGame> {
        let mut wiped = self.save.games().filter(|game| game.wiped);
        wiped.find(|game| {
            game.origin.shares_place_with(origin)
                && self.campaign.admits(game)
                && self.is_ours(game)
        })
    }

    /// Whatever the player was last doing, be it a level.
    pub(super) fn latest(&mut self) -> Destination {
        if self.campaign.has_stars() {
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
    /// shuffle or, once a campaign with stars is done, its map. In a daily campaign it is today's puzzle.
    pub(super) fn continued(&mut self) -> Destination {
        if self.campaign.is_daily() {
            return self.todays_puzzle();
        }
        let (next, has_stars) =
            (self.campaign.next_level(self.record()), self.campaign.has_stars());
        let start = self.home.start().filter(|&start| {
            next == 1
                && !has_stars
                && !self.home.is_solved(start)
                && self.home.unsolvable(start).is_none()
        });
        let is_done = self.campaign.is_complete(self.record());
        match (self.resume(|game| self.is_ours(game)), start) {
            (Some(resumed), _) => resumed,
            _ if !self.has_levels() => Destination::Tour(Box::new(Origin::Start.into())),
            (None, Some(start)) => self.deal(start.clone(), Origin::Start),
            (None, None) if is_done && has_stars => Destination::Levels,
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
            Some(_) => Destination::Tour(Box::new(Origin::Start.into())),
            None => self.deal(self.home.start()?.clone(), Origin::Start),
        };
        Some(self.resume(|game| self.is_free_play(game)).unwrap_or(new))
    }

    /// The game outside the campaign: the one in hand, else the puzzle's start, else a shuffle.
    pub(super) fn free_play(&mut self) -> Result<Destination> {
        let in_hand = || self.resume(|game| self.is_free_play(game));
        self.own_start().or_else(in_hand).map_or_else(|| self.shuffle(), Ok)
    }

    /// Whether `game` is this puzzle's free play. It need not be, since puzzles that differ only in
    /// their starts, like `fifteen` and `loyd`, share a save.
    fn is_free_play(&self, game: &SavedGame) -> bool {
        let puzzle = &self.home;
        match (game.origin, puzzle.start()) {
            (origin, _) if self.tour.is_some() => origin == Origin::Start,
            (Origin::Start, Some(start)) => game.starts_from(puzzle, start),
            (Origin::Shuffle | Origin::Replay, None) => true,
            (Origin::Position, None) => {
                game.sliding(puzzle).is_some_and(|game| puzzle.obstacle(game.start()).is_none())
            }
            _ => false,
        }
    }

    /// The latest unfinished game that `is_wanted`.
    pub(super) fn resume(&self, is_wanted: impl Fn(&SavedGame) -> bool) -> Option<Destination> {
        self.take_up(self.unfinished().find(|game| is_wanted(game))?)
    }

    /// Where `saved` is played on.
    pub(super) fn take_up(&self, saved: &SavedGame) -> Option<Destination> {
        let (origin, puzzle) = (saved.origin, self.puzzle_of(saved.origin));
        let deal = Deal { origin, task: saved.task.clone(), saved: Some(saved.clone()) };
        if let Some(rules) = self.tour_of(saved.task.as_ref()) {
            return saved
                .fits_tour(puzzle.board(), rules)
                .then(|| Destination::Tour(Box::new(deal)));
        }
        let par = self.campaign.terms(origin, saved.task.as_ref()).and_then(|terms| terms.par);
        let least = par.map_or(0, Par::lower_bound);
        let game = saved.sliding(puzzle)?;
        Some(Destination::Sliding(Box::new((deal, game, Estimate::at_least(least)))))
    }

    /// A new game of `task`, which is one of level `number`.
    pub(super) fn deal_level(&self, number: usize, task: Task) -> Destination {
        let origin = self.campaign.origin_of(number);
        let (puzzle, par) = (self.puzzle_of(origin), self.campaign.terms_of(number).par);
        let dealt =
            self.campaign.has_stars().then(|| DealtTask::new(puzzle, par, task.tour().cloned()));
        let deal = Deal { origin, task: dealt, saved: None };
        let Task::Slide(Problem { position, solution, .. }) = task else {
            return Destination::Tour(Box::new(deal));
        };
        let least = par.map_or(0, Par::lower_bound);
        self.deal_knowing(position, deal, Estimate::new(puzzle, least, solution))
    }

    pub(super) fn shuffle(&mut self) -> Result<Destination> {
        let seed = self.take_seed();
        let start = self.home.shuffles(seed)?.next().expect("shuffles never end");
        Ok(self.deal(start, Origin::Shuffle))
    }

    pub(super) fn deal(&self, start: Position, origin: Origin) -> Destination {
        self.deal_knowing(start, origin.into(), Estimate::default())
    }

    pub(super) fn deal_knowing(&self, start: Position, deal: Deal, known: Estimate) -> Destination {
        let game = SlideGame::new(self.puzzle_of(deal.origin), start);
        Destination::Sliding(Box::new((deal, game, known)))
    }
}
