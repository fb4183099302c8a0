//! The playable page: one HTML file that holds a picture of the board, data and a script.
//!
//! The engine works out geometry, levels, distances and medals; the script only plays. `data.js`
//! declares the types of what it is handed.

mod board;
mod photo;
mod sliding;
mod touring;

use std::io::{self, Write};

use board::BoardData;
pub(crate) use photo::Photo;
use serde::Serialize;
pub(crate) use sliding::SlideData;
pub(crate) use touring::TourData;

use crate::puzzle::Puzzle;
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

/// What is played on the page.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum GameData {
    Slide(SlideData),
    Tour(TourData),
}

#[derive(Serialize)]
struct PageData<'a> {
    key: String,
    board: BoardData,
    game: &'a GameData,
}

/// Writes the page on which `game`, which was made for `puzzle`, is played.
pub(crate) fn write(out: &mut dyn Write, puzzle: &Puzzle, game: &GameData) -> io::Result<()> {
    let (kind, picture, rules) = match game {
        GameData::Slide(_) => ("slide", Picture::Position(puzzle.goal(), &[]), String::new()),
        GameData::Tour(tour) => ("tour", Picture::Given(&[]), tour.rules_key()),
    };
    // The template is split before anything is filled in, so braces in a name are only braces.
    for (index, piece) in TEMPLATE.split("{{").flat_map(|rest| rest.split("}}")).enumerate() {
        match piece {
            _ if index % 2 == 0 => out.write_all(piece.as_bytes())?,
            "name" => write!(out, "{}", Escaped(&puzzle.name()))?,
            "description" => write!(out, "{}", Escaped(puzzle.description().unwrap_or_default()))?,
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

/// Joins the modules. An import is always one line, and has no more work to do.
fn write_script(out: &mut dyn Write) -> io::Result<()> {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).try_for_each(|line| writeln!(out, "{line}"))
}
