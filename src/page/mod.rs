//! The playable page: one HTML file that holds a picture of the board, data and a script.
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
mod photo;
mod sliding;
mod touring;

use std::io::{self, Write};

use board::BoardData;
pub use photo::Photo;
use serde::Serialize;
use sliding::SlideData;
use touring::TourData;

use crate::error::Result;
use crate::host::Limits;
use crate::levels::Pack;
use crate::outcome::Outcome;
use crate::play;
use crate::puzzle::{Game, Puzzle};
use crate::view::markup::Escaped;
use crate::view::svg::Picture;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = concat!(include_str!("page.css"), include_str!("board.css"));

/// The script's modules. They are joined into one, so no two may declare the same name.
const MODULES: [&str; 17] = [
    include_str!("script/dom.js"),
    include_str!("script/data.js"),
    include_str!("script/save.js"),
    include_str!("script/sound.js"),
    include_str!("script/stage.js"),
    include_str!("script/input.js"),
    include_str!("script/sliding/rules.js"),
    include_str!("script/sliding/table.js"),
    include_str!("script/sliding/guide.js"),
    include_str!("script/sliding/photo.js"),
    include_str!("script/sliding/pieces.js"),
    include_str!("script/sliding/campaign.js"),
    include_str!("script/sliding/scores.js"),
    include_str!("script/sliding/sliding.js"),
    include_str!("script/touring/route.js"),
    include_str!("script/touring/touring.js"),
    include_str!("script/main.js"),
];

/// What a [`Page`] is to hold. The default is the puzzle's own game, with its default campaign.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PageOptions {
    /// Another game than the puzzle's. A tour has no `pack`, `levels` or `photo`.
    pub game: Option<Game>,
    /// The campaign. Without one, it is made.
    pub pack: Option<Pack>,
    /// The last level of a campaign that is made.
    pub levels: Option<usize>,
    /// A picture to cut over the tokens.
    pub photo: Option<Photo>,
    /// Decides the levels, the shuffles and the tour that hints follow.
    pub seed: Option<u64>,
}

/// A page that is ready to write.
#[derive(Debug)]
pub struct Page {
    puzzle: Puzzle,
    game: GameData,
}

/// What is played on the page. `script/data.js` declares the same types for the script.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum GameData {
    Slide(SlideData),
    Tour(TourData),
}

#[derive(Serialize)]
struct PageData<'a> {
    key: String,
    board: BoardData,
    game: &'a GameData,
}

impl Page {
    /// Works out all that the page needs: levels, distances, or a tour. A board with no tour, or
    /// none that is found within the limits, is still a game, and the page says as much.
    pub fn new(puzzle: &Puzzle, options: PageOptions, limits: &Limits) -> Result<Outcome<Self>> {
        play::check_size(puzzle.board())?;
        let game = match options.game.unwrap_or(puzzle.game()) {
            Game::Slide => SlideData::new(puzzle, options, &limits.start())?.map(GameData::Slide),
            Game::Tour => TourData::new(puzzle, &options, limits)?.map(GameData::Tour),
        };
        Ok(game.map(|game| Self { puzzle: puzzle.clone(), game }))
    }

    /// Streams the HTML.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { puzzle, game } = self;
        let (kind, picture, rules) = match game {
            GameData::Slide(_) => ("slide", Picture::Position(puzzle.goal(), &[]), String::new()),
            GameData::Tour(tour) => ("tour", Picture::Given(&[]), tour.rules_key()),
        };
        // The template is split before anything is filled in, so braces in a name are only braces.
        for (index, piece) in TEMPLATE.split("{{").flat_map(|rest| rest.split("}}")).enumerate() {
            match piece {
                _ if index % 2 == 0 => out.write_all(piece.as_bytes())?,
                "name" => write!(out, "{}", Escaped(&puzzle.name()))?,
                "description" => {
                    write!(out, "{}", Escaped(puzzle.description().unwrap_or_default()))?
                }
                "game" => write!(out, "{kind}")?,
                "style" => write!(out, "{STYLE}")?,
                "board" => picture.write(out, puzzle)?,
                "script" => write_script(out)?,
                "data" => {
                    let key = format!("{kind}:{:032x}{rules}", puzzle.fingerprint());
                    let board = BoardData::new(puzzle, game);
                    // With no `<` in it, nothing can end the element that holds the data.
                    let json = serde_json::to_string(&PageData { key, board, game })?;
                    write!(out, "{}", json.replace('<', r"\u003c"))?;
                }
                _ => unreachable!("page.html has an unknown slot"),
            }
        }
        Ok(())
    }
}

/// Joins the modules. An import is always one line, and has no more work to do.
fn write_script(out: &mut dyn Write) -> io::Result<()> {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).try_for_each(|line| writeln!(out, "{line}"))
}
