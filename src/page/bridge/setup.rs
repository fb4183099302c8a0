//! What a page is a game of, as the engine that exports it tells the module in it.

use serde::{Deserialize, Serialize};

use crate::levels::Campaign;
use crate::page::PageOptions;
use crate::play::{Options, Save};
use crate::puzzle::text::Letters;
use crate::puzzle::{Game, PortablePuzzle, Puzzle, TourRules};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(super) puzzle: PortablePuzzle,
    /// For the line that a player shares.
    pub(super) name: String,
    pub(super) tour: Option<TourRules>,
    pub(super) campaign: Option<Campaign>,
    /// Chooses the tours that hints follow.
    pub(super) seed: Option<u64>,
    pub(super) has_music: bool,
    pub(super) moves_blank: bool,
    /// Whether the minimum is shown to a player who has not chosen.
    pub(super) shows_minimum: bool,
    /// For [`migrate`](super::migrate). It takes the text of the puzzle's file to work out.
    pub(super) first_page_key: Option<String>,
}

impl Setup {
    pub(crate) fn new(
        puzzle: &Puzzle,
        game: Game,
        campaign: Option<Campaign>,
        options: &PageOptions,
    ) -> Self {
        let tour = (game == Game::Tour).then(|| puzzle.tour().clone());
        let session = Options { tour, campaign, ..Options::new(puzzle) };
        Self {
            puzzle: PortablePuzzle::new(puzzle),
            name: puzzle.name(),
            first_page_key: Save::new(puzzle, &session).first_page_key(),
            tour: session.tour,
            campaign: session.campaign,
            seed: options.seed,
            has_music: puzzle.look().music.is_some(),
            shows_minimum: session.shows_minimum,
            moves_blank: options.letters == Letters::Blank,
        }
    }
}
