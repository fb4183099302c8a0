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
mod photo;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use board::BoardData;
use bridge::{Setup, json};
pub use photo::Photo;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::clues::CluePack;
use crate::levels::{Generator, Pack, Request};
use crate::outcome::{Outcome, Stop};
use crate::play::{self, Composition};
use crate::puzzle::text::Letters;
use crate::puzzle::{Game, Puzzle, TourRules};
use crate::view::markup::Escaped;
use crate::view::svg::Picture;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = concat!(
    include_str!("style/page.css"),
    include_str!("style/controls.css"),
    include_str!("style/levels.css"),
    include_str!("style/board.css"),
);

/// The [`bridge`] as WebAssembly, gzipped. `.ci/wasm --write` rebuilds it.
const MODULE: &[u8] = include_bytes!("module.wasm.gz");

macro_rules! scripts {
    ($($name:literal)*) => { concat!($(include_str!(concat!("script/", $name, ".js"))),*) };
}

// The files of a script are joined into one, so no two may declare the same name.
const TAB_SCRIPT: &str = scripts! {
    "engine" "searches" "dom" "words" "sentences" "sound"
    "board/stage" "board/photo" "board/pieces" "board/numbers" "board/marks"
    "panels/scores" "panels/actions" "panels/levels" "panels/menu" "panels/victory"
    "pointer" "keyboard" "display" "main"
};
const WORKER_SCRIPT: &str = scripts! { "engine" "worker" };

/// What a [`Page`] is to hold. The default is the puzzle's own game, with its default campaign.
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
    puzzle: Puzzle,
    setup: Setup,
    has_levels: bool,
    photo: Option<Photo>,
    shortfall: Option<(usize, Stop)>,
}

/// `script/protocol.js` declares the same type for the script.
#[derive(Serialize)]
struct PageData<'a> {
    setup: String,
    board: BoardData<'a>,
    photo: Option<&'a str>,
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
        let tour = match options.game.unwrap_or(puzzle.game()) {
            Game::Slide => None,
            Game::Tour => Some(tour_rules(puzzle, &options)?),
        };
        let made = campaign(puzzle, tour.is_some(), &mut options, limits)?;
        Ok(made.map(|PageCampaign { pack, composition, stop }: PageCampaign| {
            let levels = pack.as_ref().map(|pack: &Pack| pack.levels().len());
            let levels = levels.or(composition
                .as_ref()
                .map(|composition: &Composition| composition.levels().len()));
            Self {
                puzzle: puzzle.clone(),
                setup: Setup::new(puzzle, tour, pack.as_ref(), composition.as_ref(), options.seed),
                has_levels: levels.is_some(),
                photo: options.photo,
                shortfall: levels.zip(stop),
            }
        }))
    }

    /// If a limit cut the campaign short: how many levels it has, and that limit.
    pub fn shortfall(&self) -> Option<(usize, Stop)> {
        self.shortfall
    }

    /// Streams the HTML.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { puzzle, setup, photo, .. } = self;
        let (game, picture) = match setup.tour {
            None => (Game::Slide, Picture::Position(puzzle.goal(), &[])),
            Some(_) => (Game::Tour, Picture::Given(&[])),
        };
        // The template is split before anything is filled in, so braces in a name are only braces.
        for (index, piece) in TEMPLATE.split("{{").flat_map(|rest| rest.split("}}")).enumerate() {
            match piece {
                _ if index % 2 == 0 => out.write_all(piece.as_bytes())?,
                "name" => write!(out, "{}", Escaped(&puzzle.name()))?,
                "description" => {
                    write!(out, "{}", Escaped(puzzle.description().unwrap_or_default()))?
                }
                "game" => write!(out, "{}", game.name())?,
                "levels" => write!(out, "{}", self.has_levels)?,
                "style" => write!(out, "{STYLE}")?,
                "board" => picture.write(out, puzzle)?,
                "module" => write!(out, "{}", BASE64_STANDARD.encode(MODULE))?,
                "script" => write_script(out, TAB_SCRIPT)?,
                "worker" => write_script(out, WORKER_SCRIPT)?,
                "data" => {
                    let photo = photo.as_ref().map(|photo: &Photo| photo.address.as_str());
                    let data =
                        PageData { setup: json(setup), board: BoardData::new(puzzle), photo };
                    // With no `<` in it, nothing can end the element that holds the data.
                    write!(out, "{}", json(&data).replace('<', r"\u003c"))?;
                }
                _ => unreachable!("page.html has an unknown slot"),
            }
        }
        Ok(())
    }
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
    is_tour: bool,
    options: &mut PageOptions,
    limits: &Limits,
) -> Result<Outcome<PageCampaign>> {
    if !is_tour {
        check_tokens(puzzle, options)?;
    }
    Ok(match (options.composition.take(), options.pack.take(), options.levels) {
        (Some(_), Some(_), _) | (Some(_), _, Some(_)) | (_, Some(_), Some(_)) => {
            return Err(play::two_lengths());
        }
        (None, Some(pack), _) => {
            pack.check_for(puzzle)?;
            Outcome::Found(PageCampaign { pack: Some(pack), ..PageCampaign::default() })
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

/// Checks that the tokens make a game, and can bear any photo.
fn check_tokens(puzzle: &Puzzle, options: &PageOptions) -> Result<()> {
    // Free play needs a board on which something can move.
    drop(puzzle.shuffles(0)?);
    let tokens = puzzle.board().len() - puzzle.goal().blanks().count();
    if options.photo.is_some() && puzzle.label_count() < tokens {
        let cause = "tokens with the same label can change places, so the goal need not show the image whole";
        return Err(Error::new(cause).fix("give each token its own label, or leave out the image"));
    }
    Ok(())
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

/// Writes joined files as one plain script. An import is always one line, and has no more work to
/// do. Indentation and lines of comment are left out too, so no string may span lines.
fn write_script(out: &mut dyn Write, files: &str) -> io::Result<()> {
    let is_code = |line: &&str| {
        let rest = line.split_once("*/").map_or("", |(_, rest)| rest);
        let is_block_comment =
            (line.starts_with("/**") || line.starts_with('*')) && rest.is_empty();
        !(is_block_comment || line.starts_with("//") || line.starts_with("import "))
    };
    let mut lines = files.lines().map(str::trim).filter(is_code);
    writeln!(out, r#""use strict";"#)?;
    lines.try_for_each(|line: &str| writeln!(out, "{}", line.trim_start_matches("export ")))
}
