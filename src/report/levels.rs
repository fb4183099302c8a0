//! `levels`: a pack for either game.

use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::{Campaign, Generator, Pick, Request};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::{ClueKind, Game, Puzzle};
use crate::words::counted;

/// Which levels to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelsQuestion {
    /// Positions by distance, or clues by grade.
    pub game: Game,
    /// Which clues the levels of a tour have.
    pub kind: ClueKind,
    /// The last level, if not the usual one.
    pub levels: Option<usize>,
    /// How many puzzles each level has, if not the usual number.
    pub count: Option<usize>,
    /// Which positions to take. If this is given, the pack also tells how hard each is.
    pub pick: Option<Pick>,
    /// Decides the puzzles. Without one, the pack is always the same.
    pub seed: Option<u64>,
}

/// A pack of at least one level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelsReport {
    /// The levels. Their JSON is a pack's file, which [`Campaign::write_json`] writes.
    pub pack: Campaign,
    /// The limit that cut it short.
    pub stop: Option<Stop>,
    /// Why it has fewer levels than were asked for, although no limit was reached.
    pub note: Option<String>,
}

impl LevelsQuestion {
    /// Makes the levels.
    pub fn ask(self, puzzle: &Puzzle, limits: &Limits) -> Result<Outcome<LevelsReport>> {
        let count = self.count.unwrap_or(Request::DEFAULT_POSITIONS);
        match self.game {
            Game::Slide => Ok(self.by_distance(puzzle, count, limits)),
            Game::Tour => self.by_grade(puzzle, count, limits),
        }
    }

    fn by_distance(self, puzzle: &Puzzle, count: usize, limits: &Limits) -> Outcome<LevelsReport> {
        let request = Request::default().levels(self.levels).positions(count).seed(self.seed);
        let request = self.pick.map_or(request, |pick| request.pick(pick).measured());
        let outcome = Generator::new(puzzle).attempt(&request, limits);
        outcome.map(|(pack, stop)| LevelsReport { pack, stop, note: None })
    }

    fn by_grade(
        self,
        puzzle: &Puzzle,
        count: usize,
        limits: &Limits,
    ) -> Result<Outcome<LevelsReport>> {
        if self.pick.is_some() {
            let cause = "--pick chooses sliding positions, and the levels of a tour rise by grade";
            return Err(Error::new(cause).fix("leave it out"));
        }
        let wanted = self.levels.unwrap_or(Campaign::DEFAULT_GRADED_LEVELS);
        let outcome = Campaign::of_kind_by_grade(
            puzzle,
            self.kind,
            wanted,
            count,
            self.seed.unwrap_or(0),
            limits,
        )?;
        Ok(outcome.map(|(pack, stop)| {
            let made = pack.levels().len();
            let note = (stop.is_none() && made < wanted)
                .then(|| format!("this board has puzzles for only {}", counted(made, "level")));
            LevelsReport { pack, stop, note }
        }))
    }
}
