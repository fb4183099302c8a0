//! How a session is to begin.

use super::Save;
use crate::board::Board;
use crate::caps;
use crate::error::Result;
use crate::levels::{Campaign, Date};
use crate::puzzle::text::Letters;
use crate::puzzle::{Game, Puzzle, TourRules};
use crate::slide::Position;

/// Checks that a board is small enough to play on, as [`Session::new`](super::Session::new) does.
#[doc(hidden)]
pub fn check_size(board: &Board) -> Result<()> {
    caps::PLAYED_CELLS.admit(board.len() as u64)
}

/// What a session opens with. A tour has no position, and levels only if it is given a [`Campaign`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opening {
    /// The game outside the campaign: the one in hand, else the puzzle's start, else a shuffle.
    #[default]
    FreePlay,
    /// Whatever the player was last doing with this puzzle, be it a level.
    Latest,
    /// As a published game opens: the latest game in hand of any kind, else for a new player the
    /// puzzle's start if that can be solved, else the next level to pass, else a shuffle.
    Continue,
    /// A game from this position. It may be ever so easy, so it sets no best.
    Position(Position),
    /// The map of the campaign.
    Levels,
    /// This level of the campaign, from 1.
    Level(usize),
}

/// How a [`Session`](super::Session) is to begin. Change the fields of [`Options::new`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The rules of the tour to play, or `None` for the sliding game.
    pub tour: Option<TourRules>,
    /// What to open with.
    pub opening: Opening,
    /// The campaign. Without one, the sliding game has levels by distance: one search finds how many,
    /// and another makes each level when the player enters it.
    pub campaign: Option<Campaign>,
    /// The player's local date, which a [daily](Campaign::daily) campaign needs.
    pub today: Option<Date>,
    /// Decides every shuffle and level. [`fresh_seed`](crate::host::fresh_seed) gives a new one.
    pub seed: u64,
    /// The player's save, which [`Save::new`] made of the same puzzle, `tour` and `campaign`. Without
    /// one, the session starts a new one.
    pub save: Option<Save>,
    /// Whether to take up the save's unfinished games, rather than deal afresh.
    pub resumes: bool,
    /// Whose direction [`Command::Go`](super::Command::Go) names.
    pub letters: Letters,
    /// Whether the minimum is shown to begin with. By default it is, unless the puzzle's file says not.
    pub shows_minimum: bool,
}

impl Options {
    /// Free play of the puzzle's own game, with seed 0.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            tour: (puzzle.game() == Game::Tour).then(|| puzzle.tour().clone()),
            opening: Opening::default(),
            campaign: None,
            today: None,
            seed: 0,
            save: None,
            resumes: true,
            letters: Letters::Token,
            shows_minimum: puzzle.shows_minimum(),
        }
    }
}
