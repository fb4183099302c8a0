//! `export`: a playable page.

use super::{DailyOptions, Pack, own_levels};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::Campaign;
use crate::look::{self, Asset};
use crate::page::{Page, PageOptions};
use crate::puzzle::text::Letters;
use crate::puzzle::{Game, Puzzle};
use crate::report::{Failure, Listener, Setup, TourOptions, refuse};
use crate::solve::Cache;

/// Which page to make. The default is the puzzle's own game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportQuestion {
    /// Another game than the other fields or the puzzle imply.
    pub game: Option<Game>,
    /// The levels to play.
    pub pack: Option<Pack>,
    /// How many levels to make, in the place of the file's own.
    pub levels: Option<usize>,
    /// A puzzle for each date, in the place of levels.
    pub daily: Option<DailyOptions>,
    /// A picture to cut over the tokens, from [`Asset::image`].
    pub image: Option<Asset>,
    /// Whose direction a key names.
    pub letters: Option<Letters>,
    /// What a tour must keep to.
    pub tour: TourOptions,
    /// Decides the puzzles. Without one, they are always the same.
    pub seed: Option<u64>,
}

impl ExportQuestion {
    /// The page's puzzle, and the game that is played on it.
    pub fn puzzle(&self, setup: &Setup, listener: &mut impl Listener) -> Result<(Puzzle, Game)> {
        if let Some(pack) = &self.pack {
            let puzzle = pack.puzzle(setup, listener)?;
            return pack.check_game(self.game).map(|()| (puzzle, pack.game()));
        }
        let puzzle = setup.puzzle(listener)?;
        let has_kind = self.daily.is_some_and(|daily| daily.kind.is_some());
        let implied = if self.tour.are_given() || has_kind { Game::Tour } else { puzzle.game() };
        Ok((puzzle, self.game.unwrap_or(implied)))
    }

    /// Makes the page of what [`Self::puzzle`] gave.
    pub fn ask(
        self,
        puzzle: &Puzzle,
        game: Game,
        limits: &Limits,
        listener: &mut impl Listener,
    ) -> Result<Page, Failure> {
        let budget = limits.start();
        self.check(puzzle, game)?;
        let series = self.daily.map(|daily| daily.series(puzzle, game, &self.tour, self.seed));
        let (series, puzzle) = (series.transpose()?, &self.tour.apply(puzzle, listener)?);
        let mut pack = self.pack.map(|pack| pack.levels(puzzle)).transpose()?;
        let (dates, cache) = (self.daily.map(DailyOptions::dates).transpose()?, Cache::standard());
        // An asset that is missing should not cost the time that the levels take.
        look::load(puzzle.assets())?;
        if let Some((series, dates)) = series.zip(dates) {
            let days = Campaign::daily(puzzle, series, dates, cache.as_ref(), &budget.rest())?;
            pack = Some(days.into_result()?);
        } else if pack.is_none() && self.levels.is_none() && puzzle.has_levels_for(game) {
            pack = Some(own_levels(puzzle, &budget.rest(), listener)?);
        }
        let options = PageOptions {
            game: Some(game),
            pack,
            levels: self.levels,
            cache,
            photo: self.image,
            letters: self.letters.unwrap_or_default(),
            seed: self.seed,
            ..PageOptions::default()
        };
        Ok(Page::new(puzzle, options, &budget.rest())?.into_result()?)
    }

    /// Checks that every field has an effect on `game`.
    fn check(&self, puzzle: &Puzzle, game: Game) -> Result<()> {
        match game {
            Game::Tour if self.image.is_some() => {
                let cause = "a tour has no tokens for --image";
                return Err(Error::new(cause).fix("leave it out, or add --game slide"));
            }
            Game::Tour => {}
            Game::Slide => self.tour.refuse_for_sliding()?,
        }
        refuse("a page with --pack", &[("--seed", self.pack.is_some() && self.seed.is_some())])?;
        check_arrows(self.letters, puzzle, game)
    }
}

/// Checks that direction keys slide tokens in `game`, if the user has chosen `letters` for them.
pub fn check_arrows(letters: Option<Letters>, puzzle: &Puzzle, game: Game) -> Result<()> {
    let has_keys = || puzzle.board().geometry().directions().next().is_some();
    if letters.is_some() && (game == Game::Tour || !has_keys()) {
        return Err(Error::new("--letters is for a game in which direction keys slide tokens")
            .fix("leave it out"));
    }
    Ok(())
}
