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

use bridge::Setup;

use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::clues::CluePack;
use crate::levels::{ComposedLevel, Composition, Generator, Pack, Request};
pub use crate::look::Photo;
use crate::look::{self, Asset, Look};
use crate::outcome::{Outcome, Stop};
use crate::play;
use crate::puzzle::text::Letters;
use crate::puzzle::{Game, Puzzle, TourRules};
use crate::words::Phrasebook;

/// What a [`Page`] is to hold. The default is the puzzle's own game, with its file's levels
/// or else its default campaign.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PageOptions {
    /// Another game than the puzzle's. A tour has no `pack` or `photo`.
    pub game: Option<Game>,
    /// The campaign, if it is a composed one. There is then no `pack` and no number of `levels`.
    pub composition: Option<Composition>,
    /// The campaign of the sliding game. Without one, it is made.
    pub pack: Option<Pack>,
    /// The last level of a campaign that is made. A tour has one only if this is given.
    pub levels: Option<usize>,
    /// A picture to cut over the tokens.
    pub photo: Option<Photo>,
    /// Whose direction a key names.
    pub letters: Letters,
    /// Decides the levels, and the tours that hints follow. Shuffles are always fresh.
    pub seed: Option<u64>,
}

/// A page that is ready to write.
#[derive(Debug)]
pub struct Page {
    /// The page's own puzzle and then those of its levels, each with the game that is played on it.
    boards: Vec<(Puzzle, Game)>,
    setup: Setup,
    words: Phrasebook,
    has_levels: bool,
    assets: Vec<Asset>,
    shortfall: Option<(usize, Stop)>,
}

impl Page {
    /// Checks the options, and makes the levels unless they are given. A board with no tour is
    /// still a game, and its hint says as much.
    pub fn new(
        puzzle: &Puzzle,
        mut options: PageOptions,
        limits: &Limits,
    ) -> Result<Outcome<Self>> {
        play::check_size(puzzle.board())?;
        let game = options.game.unwrap_or(puzzle.game());
        let tour = match game {
            Game::Slide => None,
            Game::Tour => Some(tour_rules(puzzle, &options)?),
        };
        let puzzle = &match options.photo.take() {
            Some(photo) => with_image(puzzle, photo)?,
            None => puzzle.clone(),
        };
        // An asset that is missing should not cost the time that the levels take.
        look::load(puzzle.assets())?;
        let PageCampaign { pack, composition, stop } =
            match campaign(puzzle, game, &mut options, limits)? {
                Outcome::Found(campaign) => campaign,
                Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
                Outcome::GaveUp(stop) => return Ok(Outcome::GaveUp(stop)),
            };
        let levels = pack.as_ref().map(|pack: &Pack| pack.levels().len());
        let levels = levels
            .or(composition.as_ref().map(|composition: &Composition| composition.levels().len()));
        let mut boards = vec![(puzzle.clone(), game)];
        boards.extend(composition.iter().flat_map(boards_of));
        let Look { cover, music, .. } = puzzle.look();
        let assets = boards
            .iter()
            .flat_map(|(puzzle, _)| puzzle.look().token_assets())
            .chain(cover)
            .chain(music);
        Ok(Outcome::Found(Self {
            assets: look::load(assets)?.into_iter().cloned().collect(),
            boards,
            words: puzzle.words(),
            setup: Setup::new(puzzle, tour, pack.as_ref(), composition.as_ref(), &options),
            has_levels: levels.is_some(),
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

fn with_image(puzzle: &Puzzle, photo: Photo) -> Result<Puzzle> {
    puzzle.check_for_image()?;
    Ok(puzzle.with_look(Look { image: Some(photo.into()), ..puzzle.look().clone() }))
}

fn boards_of(composition: &Composition) -> impl Iterator<Item = (Puzzle, Game)> {
    composition.puzzles().iter().enumerate().map(|(index, puzzle): (usize, &Puzzle)| {
        let slides = |level: &ComposedLevel| level.puzzle == index && level.par.is_some();
        (
            puzzle.clone(),
            if composition.levels().iter().any(slides) { Game::Slide } else { Game::Tour },
        )
    })
}

/// The levels of a page, of one kind or the other, and any limit that cut them short.
#[derive(Default)]
struct PageCampaign {
    pack: Option<Pack>,
    composition: Option<Composition>,
    stop: Option<Stop>,
}

/// The levels, if the options suit the game. It takes theirs.
fn campaign(
    puzzle: &Puzzle,
    game: Game,
    options: &mut PageOptions,
    limits: &Limits,
) -> Result<Outcome<PageCampaign>> {
    let is_tour = game == Game::Tour;
    if !is_tour {
        // Free play needs a board on which something can move.
        drop(puzzle.shuffles(0)?);
    }
    Ok(match (options.composition.take(), options.pack.take(), options.levels) {
        (Some(_), Some(_), _) | (Some(_), _, Some(_)) | (_, Some(_), Some(_)) => {
            return Err(play::two_lengths());
        }
        (None, Some(pack), _) => {
            pack.check_for(puzzle)?;
            Outcome::Found(PageCampaign { pack: Some(pack), ..PageCampaign::default() })
        }
        (None, None, None) if puzzle.has_levels() && game == puzzle.game() => {
            Composition::of(puzzle, limits)?.map(|own: Composition| PageCampaign {
                composition: Some(own),
                ..PageCampaign::default()
            })
        }
        (None, None, Some(levels)) if is_tour => {
            let made = CluePack::generate(
                puzzle,
                levels,
                Request::DEFAULT_POSITIONS,
                options.seed.unwrap_or(0),
                limits,
            )?;
            made.map(|(pack, stop)| PageCampaign {
                pack: None,
                composition: Some(Composition::from(&pack)),
                stop,
            })
        }
        (None, None, levels) if !is_tour => {
            let made = Generator::new(puzzle)
                .tricky_in_haste()
                .attempt(&Request::default().levels(levels).seed(options.seed), limits);
            made.map(|(pack, stop)| PageCampaign { pack: Some(pack), composition: None, stop })
        }
        (composition, ..) => {
            Outcome::Found(PageCampaign { composition, ..PageCampaign::default() })
        }
    })
}

/// The rules of the tour, if the options suit that game.
fn tour_rules(puzzle: &Puzzle, options: &PageOptions) -> Result<TourRules> {
    if options.photo.is_some() || options.pack.is_some() {
        return Err(Error::new(
            "a tour has no tokens for an image, or for levels of the sliding game",
        )
        .fix("leave them out, or choose the sliding game"));
    }
    puzzle.tour().check(puzzle.board()).map(|()| puzzle.tour().clone())
}
