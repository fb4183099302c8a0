//! What lasts from one game of a puzzle to the next, and how each game is dealt.

use std::sync::{Arc, OnceLock};

use super::saves::{self, SavedGame, Saves, Subject};
use crate::error::{Error, Result};
use crate::levels::{Generator, Pack, Problem};
use crate::play::{Estimate, Origin, Record, SlideGame, campaign};
use crate::puzzle::{Game, TourRules};
use crate::random::Random;
use crate::solve::Solver;
use crate::{Limits, Outcome, Position, Puzzle};

/// What the command line says of every puzzle.
pub(crate) struct Settings {
    /// Overrides the puzzle's own game.
    pub(crate) game: Option<Game>,
    /// With a seed, games are dealt afresh and repeatably, never resumed.
    pub(crate) seed: Option<u64>,
    /// For each search behind a hint or the minimum.
    pub(crate) limits: Limits,
    /// For making a level, which the player waits for and may give up on.
    pub(crate) level_limits: Limits,
}

impl Settings {
    pub(crate) fn is_tour(&self, puzzle: &Puzzle) -> bool {
        self.game.unwrap_or(puzzle.game()) == Game::Tour
    }
}

/// The scene to go to.
pub(crate) enum Route {
    Chooser,
    Levels,
    /// The map of levels, for as long as it takes to make this one.
    Level(usize),
    Slide(Box<Deal>),
    Tour,
}

/// A sliding game that is ready to play.
pub(crate) struct Deal {
    pub(super) game: SlideGame,
    pub(super) origin: Origin,
    /// What is known of the start's distance.
    pub(super) known: Estimate,
    /// The entry that it is resumed from.
    pub(super) saved: Option<SavedGame>,
}

/// Where levels come from.
pub(super) enum Campaign {
    Pack(Pack),
    Made { generator: Box<Generator>, length: OnceLock<usize> },
}

impl Campaign {
    /// The number of levels, if that takes no work to tell.
    pub(super) fn known_length(&self) -> Option<usize> {
        match self {
            Self::Pack(pack) => Some(pack.levels().len()),
            Self::Made { length, .. } => length.get().copied(),
        }
    }

    pub(super) fn length(&self, limits: &Limits) -> Outcome<usize> {
        match self {
            Self::Made { generator, length } if length.get().is_none() => {
                generator.last_level(limits).map(|last| *length.get_or_init(|| last))
            }
            _ => Outcome::Found(self.known_length().unwrap_or_default()),
        }
    }

    /// One of the positions of a level that the campaign has.
    pub(super) fn problem(&self, level: usize, seed: u64, limits: &Limits) -> Outcome<Problem> {
        let pick = |problems: &[Problem]| problems[Random::new(seed).below(problems.len())].clone();
        match self {
            Self::Pack(pack) => Outcome::Found(pick(&pack.levels()[level - 1].problems)),
            Self::Made { generator, .. } => {
                generator.level(level, 1, seed, limits).map(|level| pick(&level.problems))
            }
        }
    }
}

/// One puzzle, for as long as the player stays with it.
pub(crate) struct Session {
    pub(super) puzzle: Puzzle,
    /// The rules of the tour, if that is the game.
    pub(super) tour: Option<TourRules>,
    pub(super) saves: Saves,
    pub(super) solver: Arc<Solver>,
    pub(super) campaign: Arc<Campaign>,
    pub(super) limits: Limits,
    pub(super) level_limits: Limits,
    pub(super) shows_minimum: bool,
    seed: u64,
    resumes: bool,
}

impl Session {
    /// A session of the `tour` with these rules, or else of the sliding game.
    pub(crate) fn new(
        puzzle: &Puzzle,
        tour: Option<TourRules>,
        pack: Option<Pack>,
        settings: &Settings,
    ) -> Self {
        let made = || Campaign::Made {
            generator: Box::new(Generator::new(puzzle)),
            length: OnceLock::new(),
        };
        let subject = Subject { puzzle: puzzle.clone(), tour: tour.clone() };
        Self {
            puzzle: puzzle.clone(),
            tour,
            saves: Saves::open(saves::folder(), subject),
            solver: Arc::new(Solver::new(puzzle)),
            campaign: Arc::new(pack.map_or_else(made, Campaign::Pack)),
            limits: settings.limits.clone(),
            level_limits: settings.level_limits.clone(),
            shows_minimum: true,
            seed: settings.seed.unwrap_or_else(crate::host::fresh_seed),
            resumes: settings.seed.is_none(),
        }
    }

    pub(super) fn record(&self) -> &Record {
        &self.saves.save().record
    }

    pub(super) fn next_seed(&mut self) -> u64 {
        let next = self.seed.wrapping_add(1);
        std::mem::replace(&mut self.seed, next)
    }

    /// The unfinished games that may be resumed, the latest first.
    pub(super) fn unfinished(&self) -> impl Iterator<Item = &SavedGame> {
        self.saves.save().games().filter(|_| self.resumes)
    }

    /// Whatever the player was last doing with this puzzle, be it a level.
    pub(super) fn latest(&mut self) -> Route {
        let latest = self.unfinished().next().map(|game| game.origin);
        match latest {
            Some(Origin::Level(level)) if self.puzzle.start().is_none() => Route::Level(level),
            // A board on which nothing can move has only its goal to show.
            _ => self.free_play().unwrap_or_else(|_| self.position(self.puzzle.goal().clone())),
        }
    }

    /// The game outside the campaign: the one in hand, the puzzle's start, or a shuffle.
    pub(crate) fn free_play(&mut self) -> Result<Route> {
        if self.tour.is_some() {
            return Ok(Route::Tour);
        }
        // Puzzles that differ only in their starts, like `fifteen` and `loyd`, share a save.
        let puzzle = &self.puzzle;
        let resumed = self.resume(|game| match (game.origin, puzzle.start()) {
            (Origin::Start, Some(start)) => game.starts_from(puzzle, start),
            (Origin::Shuffle, None) => true,
            (Origin::Position, None) => {
                game.sliding(puzzle).is_some_and(|game| puzzle.obstacle(game.start()).is_none())
            }
            _ => false,
        });
        let start = puzzle.start().map(|start| self.deal(start.clone(), Origin::Start, None));
        resumed.or(start).map_or_else(|| self.shuffle(), Ok)
    }

    /// The latest unfinished sliding game that is `wanted`.
    pub(super) fn resume(&self, wanted: impl Fn(&SavedGame) -> bool) -> Option<Route> {
        let saved = self.unfinished().find(|game| wanted(game))?.clone();
        let (game, origin) = (saved.sliding(&self.puzzle)?, saved.origin);
        let known = Estimate::new(origin.level().unwrap_or(0), None);
        Some(Route::Slide(Box::new(Deal { game, origin, known, saved: Some(saved) })))
    }

    pub(super) fn shuffle(&mut self) -> Result<Route> {
        let seed = self.next_seed();
        let start = self.puzzle.shuffles(seed)?.next().expect("shuffles never end");
        Ok(self.deal(start, Origin::Shuffle, None))
    }

    /// A game from a position that the player gave.
    pub(crate) fn position(&self, start: Position) -> Route {
        self.deal(start, Origin::Position, None)
    }

    pub(super) fn deal(&self, start: Position, origin: Origin, known: Option<Estimate>) -> Route {
        let (game, known) = (SlideGame::new(&self.puzzle, start), known.unwrap_or_default());
        Route::Slide(Box::new(Deal { game, origin, known, saved: None }))
    }

    /// The number of levels in the campaign.
    pub(crate) fn campaign_length(&self, limits: &Limits) -> Outcome<usize> {
        self.campaign.length(limits)
    }

    /// Whether the player may enter `level` of a campaign of `length` levels.
    pub(crate) fn check_open(&self, level: usize, length: usize) -> Result<()> {
        if self.record().is_open(level, length) {
            Ok(())
        } else if (1..=length).contains(&level) {
            let open = campaign::open_levels(length);
            Err(Error::new(format!("level {level} is locked"))
                .fix(format!("pass level {} first, or skip to any up to {open}", level - 1)))
        } else {
            Err(Error::new(format!("there is no level {level}"))
                .fix(format!("this campaign has levels 1 to {length}")))
        }
    }
}
