//! Fills in `page.html`.

use std::io::{self, Write};

use serde::Serialize;

use super::Page;
use super::board::BoardData;
use super::bridge::json;
use super::embed::{self, scripts, write_script};
use crate::look::{Asset, Look, Medium, Palette, Role, Scheme};
use crate::puzzle::{Game, Puzzle};
use crate::view::markup::Escaped;
use crate::view::svg::{Picture, define_assets, draws_whole_blocks};
use crate::words::Phrasebook;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = concat!(
    include_str!("style/page.css"),
    include_str!("style/controls.css"),
    include_str!("style/levels.css"),
    include_str!("style/daily.css"),
    include_str!("style/times.css"),
    include_str!("style/picture.css"),
    include_str!("style/board.css"),
    include_str!("style/themes.css"),
);

const TAB_SCRIPT: &str = scripts! {
    "engine" "searches" "dom" "module" "data" "sound" "storage"
    "board/stage" "board/pieces" "board/row" "board/carry" "board/numbers" "board/marks"
    "panels/scores" "panels/actions" "panels/levels" "panels/menu" "panels/victory" "panels/daily"
    "panels/times" "pointer" "double-tap" "keyboard" "back" "display" "main"
};
const WORKER_SCRIPT: &str = scripts! { "engine" "worker" };

/// What a page holds for its script.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PageData<'a> {
    /// The puzzle and its levels, for the module alone.
    setup: String,
    words: &'a Phrasebook,
    /// The page's own board, and then those of its levels.
    boards: Vec<BoardData<'a>>,
}

impl Page {
    /// Streams the HTML.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        embed::fill(out, TEMPLATE, |out: &mut dyn Write, slot: &str| match slot {
            "module" => embed::write_module(out),
            _ => self.fill(out, slot),
        })
    }

    /// The HTML before the module and after it. The module cannot hold a copy of itself, so the studio's
    /// script puts its own copy between the two. Every asset is loaded by now, so nothing can fail.
    pub(crate) fn around_module(&self) -> [String; 2] {
        let (before, after) = TEMPLATE.split_once("{{module}}").expect("page.html has a module");
        [before, after].map(|template| {
            let mut html = Vec::new();
            embed::fill(&mut html, template, |out: &mut dyn Write, slot: &str| {
                self.fill(out, slot)
            })
            .expect("memory can be written");
            String::from_utf8_lossy(&html).into_owned()
        })
    }

    fn fill(&self, out: &mut dyn Write, slot: &str) -> io::Result<()> {
        let (puzzle, words) = (&self.boards[0].0, &self.words);
        let look = puzzle.look();
        let byline = || puzzle.author().map(|author| words.say("by", &[("author", &author)]));
        let mut text = |text: &str| write!(out, "{}", Escaped(text));
        match slot {
            "name" => text(&puzzle.name()),
            "description" => text(puzzle.description().unwrap_or_default()),
            "byline" => text(&byline().unwrap_or_default()),
            "language" => text(words.language()),
            "direction" => text(if words.is_right_to_left() { "rtl" } else { "ltr" }),
            "needs_script" => text(words.get(slot)),
            "theme" => text(look.theme().name()),
            "game" => text(self.boards[0].1.name()),
            "levels" => write!(out, "{}", self.has_levels),
            "daily" => write!(out, "{}", self.is_daily),
            "map_word" => text(if self.is_daily { "days" } else { "levels" }),
            "titled" => write!(out, "{}", puzzle.has_title_screen()),
            "credits" => puzzle
                .credits()
                .iter()
                .try_for_each(|line| write!(out, "<li>{}</li>", Escaped(line))),
            "licences" => embed::write_licences(out),
            "preview" => write_preview(out, puzzle),
            "style" => write_colours(out, look).and_then(|()| out.write_all(STYLE.as_bytes())),
            "pictures" => {
                let is_seen = |asset: &&Asset| asset.medium != Medium::Sound;
                define_assets(out, &Vec::from_iter(self.assets.iter().filter(is_seen)))
            }
            "cover" => look.cover.iter().try_for_each(|cover| {
                write!(
                    out,
                    r##"<svg><use href="#{}"/></svg>"##,
                    cover.id().map_err(io::Error::other)?
                )
            }),
            "music" => look.music.iter().try_for_each(|music| {
                write!(
                    out,
                    r#"<audio loop src="{}"></audio>"#,
                    music.address().map_err(io::Error::other)?
                )
            }),
            "boards" => (self.boards.iter().enumerate())
                .filter(|&(index, _)| self.shared_blocks.of_board(index).is_none())
                .try_for_each(|(_, (puzzle, game))| write_board(out, puzzle, *game)),
            "blocks" => {
                self.shared_blocks.pictures.iter().try_for_each(|block| writeln!(out, "{block}"))
            }
            "script" => write_script(out, TAB_SCRIPT),
            "worker" => write_script(out, WORKER_SCRIPT),
            "data" => {
                let boards = (self.boards.iter().enumerate())
                    .map(|(index, (puzzle, _))| {
                        BoardData::new(puzzle, self.shared_blocks.of_board(index))
                    })
                    .collect();
                embed::write_data(out, &PageData { setup: json(&self.setup), words, boards })
            }
            _ => unreachable!("page.html has an unknown slot"),
        }
    }
}

/// What a site shows of a link to the page.
fn write_preview(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let (name, picture) = (puzzle.name(), puzzle.look().preview.as_deref());
    let tags = [
        (r#"name="description""#, puzzle.description()),
        (r#"name="author""#, puzzle.author()),
        (r#"property="og:type""#, Some("website")),
        (r#"property="og:title""#, Some(&name)),
        (r#"property="og:description""#, puzzle.description()),
        (r#"property="og:image""#, picture),
        (
            r#"name="twitter:card""#,
            Some(if picture.is_some() { "summary_large_image" } else { "summary" }),
        ),
    ];
    let mut known = tags.into_iter().filter_map(|(tag, content)| Some((tag, Escaped(content?))));
    known.try_for_each(|(tag, content)| writeln!(out, r#"<meta {tag} content="{content}">"#))
}

/// The variables of the style sheet: each role's colour by its name, and what follows from them.
fn write_colours(out: &mut dyn Write, look: &Look) -> io::Result<()> {
    let variables = |palette: Palette| {
        let (accent, hint, ground) =
            (palette[Role::Accent], palette[Role::Hint], palette[Role::Background]);
        let own = Role::NAMES.iter().map(|&(name, role)| format!("--{name}:{};", palette[role]));
        let scheme = if palette.scheme() == Scheme::Dark { "dark" } else { "light" };
        format!(
            "{}--on-accent:{};--hint-text:{};color-scheme:{scheme}",
            String::from_iter(own),
            ground.legible_on(accent),
            hint.legible_on(ground)
        )
    };
    let [light, dark] = [Scheme::Light, Scheme::Dark].map(|scheme| variables(look.palette(scheme)));
    writeln!(out, ":root{{--font:{};{light}}}", look.theme().font())?;
    writeln!(out, "@media (prefers-color-scheme:dark){{:root{{{dark}}}}}")
}

/// A board as the script mounts it: a picture to play on, and one of the goal if that differs.
fn write_board(out: &mut dyn Write, puzzle: &Puzzle, game: Game) -> io::Result<()> {
    writeln!(out, r#"<template data-game="{}">"#, game.name())?;
    if game == Game::Tour {
        Picture::Given(&[]).write_in_page(out, puzzle)?;
    } else if draws_whole_blocks(puzzle) {
        // The goal does not say where the other blocks lie, so only a start shows them whole.
        Picture::Position(puzzle.start().unwrap_or(puzzle.goal()), &[])
            .write_in_page(out, puzzle)?;
        Picture::Goal.write_in_page(out, puzzle)?;
    } else {
        Picture::Position(puzzle.goal(), &[]).write_in_page(out, puzzle)?;
        if puzzle.has_wildcards() {
            Picture::Goal.write_in_page(out, puzzle)?;
        }
    }
    writeln!(out, "</template>")
}
