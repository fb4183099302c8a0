//! The levels of a game: those of a pack, or those of the puzzle's own file.

use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::Campaign;
use crate::outcome::Outcome;
use crate::puzzle::{Game, Puzzle};
use crate::report::{Failure, Listener, Remark, Setup};
use crate::solve::Cache;

/// The text of a pack's file.
#[derive(Clone, Debug)]
pub struct Pack {
    name: String,
    json: String,
    game: Game,
}

impl Pack {
    /// The pack in `json`, which messages call `name`.
    pub fn new(name: String, json: String) -> Self {
        Self { name, game: Campaign::game_of_pack(&json).unwrap_or_default(), json }
    }

    /// The game that its levels are for.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The puzzle to play it on. A size has the moves that it has when such a pack is made.
    pub fn puzzle(&self, setup: &Setup, listener: &mut impl Listener) -> Result<Puzzle> {
        if self.game == Game::Slide {
            return setup.puzzle(listener);
        }
        let kind = Campaign::clue_kind_of_pack(&self.json).unwrap_or_default();
        let puzzle = setup.board(kind.usual_moves())?;
        puzzle.board().check_storable().map(|()| puzzle)
    }

    /// Checks that it is for the game that the user has `chosen`, if any.
    pub fn check_game(&self, chosen: Option<Game>) -> Result<()> {
        match chosen.filter(|&game| game != self.game) {
            None => Ok(()),
            Some(game) => Err(Error::new(format!(
                "--pack holds levels for --game {}, not {}",
                self.game.name(),
                game.name()
            ))
            .fix("leave out --game, or name another pack")),
        }
    }

    /// Its levels for `puzzle`.
    pub fn levels(&self, puzzle: &Puzzle) -> Result<Campaign> {
        Campaign::read(&self.json, puzzle).map_err(|error| error.context(&self.name))
    }
}

/// The campaign in the file of `puzzle`. If time or memory runs out, a remark says on which level.
pub fn own_levels(
    puzzle: &Puzzle,
    limits: &Limits,
    listener: &mut impl Listener,
) -> Result<Campaign, Failure> {
    let (outcome, made) = Campaign::attempt(puzzle, Cache::standard().as_ref(), limits)?;
    if let Outcome::GaveUp(_) = outcome {
        listener.hear(Remark::Stopped(format!("stopped while making level {}", made + 1)));
    }
    Ok(outcome.into_result()?)
}
