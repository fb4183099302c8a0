//! `--pack`: the levels of either game.

use std::path::{Path, PathBuf};

use movegraph::host::files;
use movegraph::levels::Campaign;
use movegraph::{Error, Game, Puzzle, Result};

use super::input::{Argument, Inputs};
use super::puzzle::PuzzleFlags;

/// The text of a pack's file.
pub(crate) struct PackFile {
    path: PathBuf,
    json: String,
    pub(crate) game: Game,
}

impl PackFile {
    pub(crate) fn read(path: &Path, inputs: &mut Inputs) -> Result<Self> {
        let json = inputs.file(path, files::read_file)?;
        let game = Campaign::game_of_pack(&json).unwrap_or_default();
        Ok(Self { path: path.to_owned(), json, game })
    }

    /// The puzzle that `name` gives. A size has the moves that it has when such a pack is made.
    pub(crate) fn open(
        &self,
        flags: &PuzzleFlags,
        name: &Argument,
        inputs: &mut Inputs,
    ) -> Result<Puzzle> {
        if self.game == Game::Slide {
            return flags.open(name, inputs);
        }
        flags.refuse_for_tours()?;
        let kind = Campaign::clue_kind_of_pack(&self.json).unwrap_or_default();
        let puzzle = flags.moves.open(name, kind.usual_moves(), inputs)?;
        puzzle.board().check_storable().map(|()| puzzle)
    }

    /// Checks that it is for the game that a flag has `chosen`, if one has.
    pub(crate) fn check_game(&self, chosen: Option<Game>) -> Result<()> {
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
    pub(crate) fn levels(&self, puzzle: &Puzzle) -> Result<Campaign> {
        Campaign::read(&self.json, puzzle).map_err(|error| error.context(self.path.display()))
    }
}
