//! The playable page: one HTML file that holds a picture of the board, the library as WebAssembly,
//! and a script that draws its frames and forwards input.
//!
//! ```
//! use movegraph::page::{Page, PageOptions};
//! use movegraph::{Limits, Puzzle};
//!
//! let puzzle = Puzzle::bundled("hex7")?;
//! let page = Page::new(&puzzle, PageOptions::default(), &Limits::default())?.found().unwrap();
//! let mut html = Vec::new();
//! page.write(&mut html)?;
//! assert!(html.starts_with(b"<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
#[doc(hidden)]
pub mod bridge;
mod document;
pub(crate) mod embed;
mod shared_blocks;

use bridge::Setup;
use shared_blocks::SharedBlocks;

use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::campaign::migrate;
use crate::levels::{Campaign, CampaignLevel, Generator, Request, clues};
use crate::look::{self, Asset, Look};
use crate::outcome::{Outcome, Stop};
use crate::play;
use crate::puzzle::text::Letters;
use crate::puzzle::{Game, Puzzle};
use crate::solve::Cache;
use crate::view::svg::draws_whole_blocks;
use crate::words::Phrasebook;

/// What a [`Page`] is to hold. The default is the puzzle's own game, with its file's levels
/// or else its default campaign.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PageOptions {
    /// Another game than the puzzle's. A tour has no `photo`, and no levels by distance.
    pub game: Option<Game>,
    /// The campaign, wherever it came from, be it [daily](Campaign::daily). Without one, it is made.
    pub pack: Option<Campaign>,
    /// The last level. A longer `pack` ends there. With no `pack`, so many are made in the place of
    /// the file's own; a tour has a campaign made only if this is given.
    pub levels: Option<usize>,
    /// Where to keep large tables while levels are made. By default no disk is touched.
    pub cache: Option<Cache>,
    /// A picture to cut over the tokens, from [`Asset::image`].
    pub photo: Option<Asset>,
    /// Whose direction a key names.
    pub letters: Letters,
    /// Decides the levels, and the tours that hints follow. Shuffles are always fresh.
    pub seed: Option<u64>,
    /// Who is told what to do if the game cannot be won.
    pub(crate) reader: clues::Reader,
}

/// A page that is ready to write.
#[derive(Debug)]
pub struct Page {
    /// The page's own puzzle and then those of its levels, each with the game that is played on it.
    boards: Vec<(Puzzle, Game)>,
    shared_blocks: SharedBlocks,
    setup: Setup,
    words: Phrasebook,
    has_levels: bool,
    is_daily: bool,
    assets: Vec<Asset>,
    shortfall: Option<(usize, Stop)>,
}

impl Page {
    /// Checks the options, and makes the levels unless they are given. It is an error if the game
    /// is proven impossible to win.
    pub fn new(
        puzzle: &Puzzle,
        mut options: PageOptions,
        limits: &Limits,
    ) -> Result<Outcome<Self>> {
        play::check_size(puzzle.board())?;
        let game = options.game.unwrap_or(puzzle.game());
        if game == Game::Tour && options.photo.is_some() {
            return Err(Error::new("a tour has no tokens for an image")
                .fix("leave it out, or choose the sliding game"));
        }
        let puzzle = &match options.photo.take() {
            Some(photo) => with_image(puzzle, photo)?,
            None => puzzle.clone(),
        };
        // An asset that is missing should not cost the time that the levels take.
        look::load(puzzle.assets())?;
        check_playable(puzzle, game, &options, limits)?;
        let (campaign, stop) = match campaign(puzzle, game, &mut options, limits)? {
            Outcome::Found(made) => made,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
            Outcome::GaveUp(stop) => return Ok(Outcome::GaveUp(stop)),
        };
        let levels = campaign.as_ref().map(|campaign| campaign.levels().len());
        let mut boards = vec![(puzzle.clone(), game)];
        boards.extend(campaign.iter().filter(|own| !own.is_by_distance()).flat_map(boards_of));
        let is_daily = campaign.as_ref().is_some_and(|own| own.days().is_some());
        if is_daily {
            // The days were dealt before the puzzle got any photo.
            boards.iter_mut().for_each(|(day, _)| *day = day.with_look(puzzle.look().clone()));
        }
        let shares_blocks = is_daily && game == Game::Slide && draws_whole_blocks(puzzle);
        let days = boards[1..].iter().filter(|_| shares_blocks).map(|(day, _)| day);
        let shared_blocks = SharedBlocks::new(days);
        let Look { cover, music, .. } = puzzle.look();
        let assets = boards
            .iter()
            .flat_map(|(puzzle, _)| puzzle.look().token_assets())
            .chain(cover)
            .chain(music);
        Ok(Outcome::Found(Self {
            assets: look::load(assets)?.into_iter().cloned().collect(),
            boards,
            shared_blocks,
            words: puzzle.words(),
            setup: Setup::new(puzzle, game, campaign, &options),
            has_levels: levels.is_some(),
            is_daily,
            shortfall: levels.zip(stop),
        }))
    }

    /// The pictures and the music that it embeds.
    pub fn assets(&self) -> &[Asset] {
        &self.assets
    }

    /// If a limit cut the campaign short: how many levels it has, and that limit.
    pub fn shortfall(&self) -> Option<(usize, Stop)> {
        self.shortfall
    }
}

fn with_image(puzzle: &Puzzle, photo: Asset) -> Result<Puzzle> {
    puzzle.check_for_image()?;
    Ok(puzzle.with_look(Look { image: Some(photo), ..puzzle.look().clone() }))
}

fn boards_of(campaign: &Campaign) -> impl Iterator<Item = (Puzzle, Game)> {
    campaign.puzzles().iter().enumerate().map(|(index, puzzle)| {
        let slides = |level: &CampaignLevel| level.puzzle == index && level.par.is_some();
        (
            puzzle.clone(),
            if campaign.levels().iter().any(slides) { Game::Slide } else { Game::Tour },
        )
    })
}

/// Checks that the page's own board makes a game. The levels are checked as they are made.
fn check_playable(
    puzzle: &Puzzle,
    game: Game,
    options: &PageOptions,
    limits: &Limits,
) -> Result<()> {
    options.pack.iter().try_for_each(|campaign| campaign.check_for(puzzle, game))?;
    if game == Game::Slide {
        // Free play needs a board on which something can move.
        return puzzle.shuffles(0).map(drop);
    }
    puzzle.tour().check(puzzle.board())?;
    // The page offers a board with no clues as a game only if it has no levels.
    let has_levels =
        options.pack.is_some() || options.levels.is_some() || puzzle.has_levels_for(game);
    if has_levels && puzzle.tour().given.is_none() {
        return Ok(());
    }
    clues::check_has_answer(puzzle, options.reader, limits)
}

/// The page's campaign, which it takes from `options` or makes, and any limit that cut that short.
fn campaign(
    puzzle: &Puzzle,
    game: Game,
    options: &mut PageOptions,
    limits: &Limits,
) -> Result<Outcome<(Option<Campaign>, Option<Stop>)>> {
    let made = match (options.pack.take(), options.levels, game) {
        (Some(mut campaign), last, _) => {
            campaign.truncate(last.unwrap_or(usize::MAX));
            Outcome::Found((campaign, None))
        }
        (None, None, _) if puzzle.has_levels_for(game) => {
            Campaign::attempt(puzzle, options.cache.as_ref(), limits)?.0.map(|own| (own, None))
        }
        (None, None, Game::Tour) => return Ok(Outcome::Found((None, None))),
        (None, Some(levels), Game::Tour) => {
            let (budget, count) = (limits.start(), Request::DEFAULT_POSITIONS);
            let made =
                Campaign::by_grade(puzzle, levels, count, options.seed.unwrap_or(0), limits)?;
            made.map(|(mut campaign, stop)| {
                migrate::add_former_graded(&mut campaign, count, &budget.rest());
                (campaign, stop)
            })
        }
        (None, levels, Game::Slide) => {
            let generator = Generator::new(puzzle).with_cache(options.cache.clone());
            let request = Request::default().levels(levels).seed(options.seed);
            generator.with_quick_tricky_pick().attempt(&request, limits)
        }
    };
    Ok(made.map(|(campaign, stop)| (Some(campaign), stop)))
}
