//! The small flags, and how any flag is parsed.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use movegraph::text::Letters;
use movegraph::{Game, Position, Puzzle};

use crate::process::{boards, window};

/// Stands in for a board that [`FullFlag::shows`] holds back.
pub(crate) const WITHHELD: &str = "(too large to draw here; --full draws it)\n";

// For a command that makes a game.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct GameFlag {
    /// Slide tokens, or visit every cell in a tour [default: the puzzle's game]
    #[arg(long, value_name = "GAME", ignore_case = true, value_parser = one_of(Game::NAMES))]
    pub(crate) game: Option<Game>,
}

// For a command that makes a game.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct ArrowsFlag {
    /// What a direction key moves: a token, or the blank [default: token]
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = one_of(Letters::NAMES))]
    pub(crate) letters: Option<Letters>,
}

/// The parser of a flag that takes the name of one of `choices`, in any letter case.
pub(crate) fn one_of<T: Copy + Default + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).map(|found| {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&found));
        chosen.map(|(_, choice)| *choice).unwrap_or_default()
    })
}

// For anything random.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct SeedFlag {
    /// Make the random choices repeatable: the same seed gives the same result
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

impl SeedFlag {
    /// `--seed`, for [`refuse`](super::refuse).
    pub(crate) fn flag(&self) -> (&'static str, bool) {
        ("--seed", self.seed.is_some())
    }

    pub(crate) fn or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(movegraph::host::fresh_seed)
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct JsonFlag {
    /// Print JSON instead of text
    #[arg(long)]
    pub(crate) json: bool,
}

// For output that can be too large to read.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct FullFlag {
    /// Print everything, even where that is too much to read on a terminal
    #[arg(long)]
    pub(crate) full: bool,
}

impl FullFlag {
    /// `position` as text, or [`WITHHELD`] in its place.
    pub(crate) fn draw(self, puzzle: &Puzzle, position: &Position) -> String {
        if self.shows(puzzle.board().len()) {
            boards::position(puzzle, position)
        } else {
            WITHHELD.to_owned()
        }
    }

    /// Whether to print this many cells or slides, rather than a summary.
    pub(crate) fn shows(self, items: usize) -> bool {
        const READABLE: usize = 2500;
        self.full || items <= READABLE || !window::is_terminal()
    }
}
