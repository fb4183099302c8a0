//! What an author is working on.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use toml_edit::Value;

use super::document::Document;
use super::reshape;
use crate::error::{Error, Result};
use crate::host::{files, fresh_seed};
use crate::look::{Asset, Folder, Medium};
use crate::puzzle::text::parse_sides;
use crate::puzzle::{BUNDLED_PICTURES, Puzzle};
use crate::words::{printable, quoted};

const STARTERS: [(&str, &str); 7] = [
    ("square", include_str!("starters/square.toml")),
    ("hex", include_str!("starters/hex.toml")),
    ("hex-flat", include_str!("starters/hex-flat.toml")),
    ("triangle", include_str!("starters/triangle.toml")),
    ("layers", include_str!("starters/layers.toml")),
    ("graph", include_str!("starters/graph.toml")),
    ("blocks", include_str!("starters/blocks.toml")),
];

/// The text of a puzzle file, which may have mistakes, with the files that it names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draft {
    pub(super) text: String,
    /// By name, in base64.
    pub(super) files: BTreeMap<String, String>,
    /// The name of the bundled puzzle or the size, if it is one. The studio then opens a copy with
    /// an `id` of its own, which it makes in the browser, since many people may use one studio.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    bundled: Option<String>,
}

impl Draft {
    /// Its lines end in `\n`, as those of a browser's text field do.
    pub(super) fn of(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { text, ..Self::default() }
    }

    /// Its values, of which it has none if it is not TOML.
    pub(super) fn document(&self) -> Document {
        Document::parse(&self.text).unwrap_or_default()
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A new puzzle called `name`, with a random `id` and comments that explain it. Its `kind` is
    /// `square`, `hex`, `hex-flat`, `triangle`, `layers`, `graph` or `blocks`.
    pub fn starter(kind: &str, name: &str) -> Result<Self> {
        let (_, board) = STARTERS.into_iter().find(|&(own, _)| own == kind).ok_or_else(|| {
            Error::new(format!("no kind of board is called {}", quoted(kind)))
                .suggest(kind, STARTERS.map(|(own, _)| own))
        })?;
        Ok(Self::of(&format!(
            include_str!("starters/head.txt"),
            id = new_id(),
            name = Value::from(name),
            board = board
        )))
    }

    /// A bundled puzzle, or a size such as `4x3`.
    pub fn bundled(name: &str) -> Result<Self> {
        let draft = match parse_sides(name) {
            Some([width, height, 1]) => {
                Self::of(&format!("[board]\nwidth = {width}\nheight = {height}\n"))
            }
            Some([width, height, depth]) => {
                Self::of(&format!("[board]\nwidth = {width}\nheight = {height}\ndepth = {depth}\n"))
            }
            None => Self::of(Puzzle::bundled_text(name)?),
        };
        Ok(Self { bundled: Some(name.to_owned()), ..draft })
    }

    /// Its text as that of a new game, whose players share no progress with this one's.
    pub(super) fn text_with_new_id(&self) -> Result<String> {
        let mut document = Document::parse(&self.text)?;
        document.set(&["id"], new_id())?;
        Ok(document.to_string())
    }

    /// A puzzle file with its pictures, its music and the files of its levels; or a graph file as a
    /// puzzle file.
    pub fn load(path: &Path) -> Result<Self> {
        let mut draft = Self::read(&path.to_string_lossy(), &files::read_file(path)?)?;
        let (top, document) = (path.parent().unwrap_or(path), draft.document());
        let (folder, puzzle) = (Folder::Disk(top.to_owned()), Puzzle::load(path).ok());
        // A file with mistakes is no puzzle, but its values can still be read.
        let named = document.assets().into_iter().filter_map(|(path, name)| {
            Asset::new(
                &folder,
                &name,
                if path[1] == "music" { Medium::Sound } else { Medium::Picture },
            )
            .ok()
        });
        for asset in puzzle.iter().flat_map(Puzzle::assets).cloned().chain(named) {
            draft
                .files
                .extend(asset.base64().map(|bytes| (asset.name_from(top), bytes.to_owned())));
        }
        for name in document.level_files() {
            let text = folder.text(&name).ok().filter(|text| Puzzle::is_one(&name, text));
            draft.files.extend(text.map(|text| (name, BASE64_STANDARD.encode(text))));
        }
        Ok(draft)
    }

    /// The `text` of the file called `name`. A puzzle that has no name takes that one, unless it
    /// is a game without an `id`: a new name would part such a game from its players' progress.
    pub(super) fn read(name: &str, text: &str) -> Result<Self> {
        let stem = printable(&Path::new(name).file_stem().unwrap_or_default().to_string_lossy());
        let mut draft = Self::of(text);
        let mut document = match (Puzzle::read_graph(name, text), Document::parse(&draft.text)) {
            (Some(Ok(graph)), _) => {
                graph.tour().refuse_fixed_edges("the studio")?;
                reshape::document_of_graph(graph.board())?
            }
            (Some(Err(error)), Err(_)) => return Err(error),
            (_, Ok(document)) => document,
            (None, Err(_)) => return Ok(draft),
        };
        let is_known_by_name = document.has(&["levels"]) && !document.has(&["id"]);
        if !document.has(&["name"]) && !is_known_by_name {
            document.set(&["name"], stem)?;
            draft.text = document.to_string();
        }
        Ok(draft)
    }

    /// Its files, with the pictures of the bundled puzzles.
    pub(super) fn folder(&self) -> Folder {
        let bundled =
            BUNDLED_PICTURES.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec()));
        let own = self
            .files
            .iter()
            .filter_map(|(name, text)| Some((name.clone(), BASE64_STANDARD.decode(text).ok()?)));
        Folder::Memory(Arc::new(bundled.chain(own).collect()), String::new())
    }
}

/// A puzzle file or a graph file with every file that it names, from which a program on another machine
/// opens the same puzzle. It serialises with serde, for the same release to read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Archive {
    name: String,
    draft: Draft,
}

impl Archive {
    /// What [`Puzzle::load`] gives, with its archive.
    pub fn load(path: &Path) -> Result<(Puzzle, Self)> {
        let (puzzle, text) = Puzzle::load_with_text(path)?;
        let may_name_files = puzzle.has_levels() || puzzle.assets().next().is_some();
        let beside = if may_name_files { Draft::load(path)? } else { Draft::default() };
        Ok((puzzle, Self { name: path.display().to_string(), draft: Draft { text, ..beside } }))
    }

    /// The puzzle, read from no disk.
    pub fn open(&self) -> Result<Puzzle> {
        Puzzle::parse_file(&self.name, &self.draft.text, self.draft.folder())
    }
}

/// An `id` for a new game: 16 random hexadecimal digits.
pub(super) fn new_id() -> String {
    format!("{:016x}", fresh_seed())
}
