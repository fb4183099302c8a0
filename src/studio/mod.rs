//! The studio: one HTML file in which people play the bundled puzzles, have their own solved, or draw a
//! puzzle and make a game of it. As in a [page](crate::page), the library runs there as WebAssembly, and a
//! script draws.
//!
//! ```
//! use movegraph::studio::{self, Draft};
//!
//! let mut html = Vec::new();
//! studio::write(&mut html, Some(&Draft::bundled("hex")?))?;
//! assert!(html.starts_with(b"<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
#[doc(hidden)]
pub mod bridge;
mod document;
mod doors;
mod draft;
mod drawing;
mod edit;
mod facts;
mod intake;
mod mine;
mod overview;
mod questions;
mod reshape;
mod slots;
mod tokens;
mod waypoints;

use std::io::{self, Write};

pub use draft::{Archive, Draft};
use serde::Serialize;

use crate::look::Theme;
use crate::page::embed::{self, scripts};
use crate::puzzle::Puzzle;
use crate::words::Phrasebook;

const TEMPLATE: &str = include_str!("studio.html");
const STYLE: &str = concat!(
    include_str!("style/base.css"),
    include_str!("../page/style/picture.css"),
    include_str!("style/doors.css"),
    include_str!("style/solve.css"),
    // The editor.
    include_str!("style/make.css"),
    include_str!("style/canvas.css"),
    include_str!("style/panels.css"),
    include_str!("style/text.css"),
);

const TAB_SCRIPT: &str = scripts! {
    "../../page/script/engine" "../../page/script/dom" "../../page/script/module"
    "workspace" "drafts" "links" "oracle" "uploads"
    "board/pictures" "board/slots" "board/camera" "board/gestures"
    // The editor.
    "make/canvas" "make/tools" "make/tabs" "make/shortcuts"
    "make/verdict" "panels/text" "panels/stepper" "panels/facts" "panels/positions" "panels/levels"
    "panels/waypoints" "panels/forms" "panels/publish" "make/make"
    // The other screens.
    "places" "solve/parts" "solve/cropper" "solve/zoomable-board" "solve/entry-board"
    "solve/entering" "solve/guide-board" "solve/following" "solve/solve" "opening" "main"
};
const WORKER_SCRIPT: &str = scripts! { "../../page/script/engine" "worker" };

/// What a studio holds for its script.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StudioData<'a> {
    draft: Option<&'a Draft>,
    /// Each as its name and its text.
    bundled: Vec<(&'static str, &'static str)>,
    themes: Vec<&'static str>,
    languages: Vec<&'static str>,
}

/// Streams the studio. It opens on `draft`, or else on its three doors: play, solve and make.
pub fn write(out: &mut dyn Write, draft: Option<&Draft>) -> io::Result<()> {
    fill(out, TEMPLATE, draft)
}

/// Writes `template`, and in each of its slots a screen's HTML, a script or data.
fn fill(out: &mut dyn Write, template: &str, draft: Option<&Draft>) -> io::Result<()> {
    embed::fill(out, template, |out: &mut dyn Write, slot: &str| match slot {
        "icons" => fill(out, include_str!("html/icons.html"), draft),
        "doors" => doors::write(out),
        "screen" => write!(out, "{}", if draft.is_some() { "make" } else { "doors" }),
        "solve" => fill(out, include_str!("html/solve.html"), draft),
        "make" => fill(out, include_str!("html/make.html"), draft),
        "style" => out.write_all(STYLE.as_bytes()),
        "module" => embed::write_module(out),
        "licences" => embed::write_licences(out),
        "script" => embed::write_script(out, TAB_SCRIPT),
        "worker" => embed::write_script(out, WORKER_SCRIPT),
        "data" => {
            let named = |name: &'static str| Some((name, Puzzle::bundled_text(name).ok()?));
            embed::write_data(
                out,
                &StudioData {
                    draft,
                    bundled: Puzzle::bundled_names().filter_map(named).collect(),
                    themes: Theme::NAMES.iter().map(|&(name, _)| name).collect(),
                    languages: Phrasebook::languages().collect(),
                },
            )
        }
        _ => unreachable!("the studio's HTML has an unknown slot"),
    })
}
