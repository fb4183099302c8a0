//! What makes a puzzle an author's own game: its look, its words, its credits and its levels.

use std::sync::Arc;

use super::{Game, Grade, Puzzle, TourRules};
use crate::error::{Error, Result};
use crate::look::{Asset, Look};
use crate::slide::Position;
use crate::words::Phrasebook;

#[derive(Clone, Debug, Default)]
pub(super) struct Presentation {
    pub(super) id: Option<String>,
    /// The `name` that the file states. It is `None` if the puzzle is only named after its file.
    pub(super) stated_name: Option<String>,
    pub(super) author: Option<String>,
    pub(super) credits: Vec<String>,
    pub(super) look: Look,
    /// `None` for the English of the library.
    pub(super) words: Option<Phrasebook>,
    pub(super) hides_minimum: bool,
    pub(super) plan: CampaignPlan,
}

/// The `[[levels]]` of a file as they are written, before anything about them is proven.
#[derive(Clone, Debug, Default)]
pub(crate) struct CampaignPlan {
    /// The file's own puzzle, as it was when the levels were read.
    pub(super) home: Option<Puzzle>,
    /// Each is used for one of the two games only.
    pub(crate) puzzles: Vec<Puzzle>,
    pub(crate) levels: Vec<LevelPlan>,
}

#[derive(Clone, Debug)]
pub(crate) struct LevelPlan {
    /// The title of the chapter that begins with it.
    pub(crate) chapter: Option<String>,
    pub(crate) title: Option<String>,
    pub(crate) text: Option<String>,
    /// Its index among the campaign's puzzles.
    pub(crate) puzzle: usize,
    pub(crate) task: TaskPlan,
    /// Chooses among the positions at a distance, or the clues of a grade.
    pub(crate) seed: Option<u64>,
    pub(crate) passes_on_any: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum TaskPlan {
    Position(Position),
    Distance(usize),
    Tour(TourRules),
    /// Clues of this grade, for a tour with these ends.
    Clues(TourRules, Grade),
    /// Waypoints of this grade, for a tour with these ends, with up to this many new walls.
    Waypoints(TourRules, Grade, usize),
}

impl Puzzle {
    /// Its file's `id`: any text by which saves know the game, whatever else in the file changes.
    pub fn id(&self) -> Option<&str> {
        self.about.presentation.id.as_deref()
    }

    /// Who made it.
    pub fn author(&self) -> Option<&str> {
        self.about.presentation.author.as_deref()
    }

    /// The lines that its ending shows.
    pub fn credits(&self) -> &[String] {
        &self.about.presentation.credits
    }

    /// How it looks and sounds.
    pub fn look(&self) -> &Look {
        &self.about.presentation.look
    }

    /// The same puzzle with another look. Its file's levels keep theirs.
    #[must_use]
    pub fn with_look(&self, look: Look) -> Self {
        let mut puzzle = self.clone();
        Arc::make_mut(&mut puzzle.about).presentation.look = look;
        puzzle
    }

    /// The words that its players see, in its language and with its author's own.
    pub fn words(&self) -> Phrasebook {
        self.about.presentation.words.clone().unwrap_or_default()
    }

    /// Whether its players see the fewest moves left, until they choose for themselves.
    pub(crate) fn shows_minimum(&self) -> bool {
        !self.about.presentation.hides_minimum
    }

    /// Whether its file has `[[levels]]`, of which [`Campaign::of`](crate::levels::Campaign::of)
    /// makes a campaign.
    pub fn has_levels(&self) -> bool {
        !self.plan().levels.is_empty()
    }

    /// Whether those levels are the campaign of `game`: whether that is the file's own game.
    #[doc(hidden)]
    pub fn has_levels_for(&self, game: Game) -> bool {
        self.has_levels() && game == self.game()
    }

    /// Whether a game of it opens on a title screen: whether it has an author, levels, a cover or music.
    pub fn has_title_screen(&self) -> bool {
        let Look { cover, music, .. } = self.look();
        self.author().is_some() || self.has_levels() || cover.is_some() || music.is_some()
    }

    /// Every picture and sound that it or one of its levels names, some perhaps more than once.
    pub fn assets(&self) -> impl Iterator<Item = &Asset> {
        let looks = [self].into_iter().chain(&self.plan().puzzles).map(Self::look);
        looks.flat_map(Look::token_assets).chain(&self.look().cover).chain(&self.look().music)
    }

    /// The same puzzle, less its file's levels.
    pub(super) fn without_levels(mut self) -> Self {
        if self.has_levels() {
            Arc::make_mut(&mut self.about).presentation.plan = CampaignPlan::default();
        }
        self
    }

    pub(crate) fn plan(&self) -> &CampaignPlan {
        &self.about.presentation.plan
    }

    /// Its levels, if it has any, and is still the puzzle that they were written for.
    pub(crate) fn checked_plan(&self) -> Result<&CampaignPlan> {
        let Some(home) = self.plan().home.as_ref().filter(|_| self.has_levels()) else {
            return Err(Error::new("the puzzle has no levels of its own")
                .fix("add `[[levels]]` to its file"));
        };
        if (home.fingerprint(), home.tour()) != (self.fingerprint(), self.tour()) {
            let cause = "the file's `[[levels]]` cannot take other moves, another goal or metric, or other rules for a tour";
            return Err(Error::new(cause).fix("leave that out, or make the change in the file"));
        }
        Ok(self.plan())
    }

    /// Checks that an image can be cut over the tokens, so that the goal shows the whole of it.
    pub(crate) fn check_for_image(&self) -> Result<()> {
        if self.label_count() + self.goal().blanks().count() == self.board.len() {
            return Ok(());
        }
        let cause = "tokens with the same label can change places, so the goal need not show the image whole";
        Err(Error::new(cause).fix("give each token its own label, or leave out the image"))
    }
}
