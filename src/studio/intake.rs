//! Files that an author drops onto the studio or chooses there: which one is the puzzle, and under
//! which path each of the others is kept. A browser tells only a file's name, never its folder.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::Draft;
use super::document::Document;
use crate::error::Result;
use crate::look::Folder;
use crate::puzzle::Puzzle;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Upload {
    name: String,
    /// In base64.
    bytes: String,
    /// Whether it is a picture or a sound. Any other file is text in UTF-8.
    is_asset: bool,
}

/// What came of some uploads.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Intake {
    draft: Draft,
    /// Whether one of them was a puzzle to open. Otherwise all were added to the draft in hand.
    is_new: bool,
    /// The paths of those that the draft does not name.
    unused: Vec<String>,
}

impl Upload {
    fn text(&self) -> String {
        let bytes = BASE64_STANDARD.decode(&self.bytes).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn is_at(&self, path: &str) -> bool {
        path.rsplit(['/', '\\']).next() == Some(&self.name)
    }
}

impl Draft {
    /// Opens the puzzle among `uploads` with the others beside it, or else adds them all to this draft.
    pub(super) fn take_in(&self, mut uploads: Vec<Upload>) -> Result<Intake> {
        // The files of levels come first, because they may name some of the pictures.
        uploads.sort_by_key(|upload| (upload.is_asset, upload.name.clone()));
        let puzzle = self.puzzle_among(&uploads).map(|index| uploads.remove(index));
        let mut draft = match &puzzle {
            Some(puzzle) => Self::read(&puzzle.name, &puzzle.text())?,
            None => self.clone(),
        };
        let (mut named, mut unused) = (named_files(&draft.document(), &draft.folder()), Vec::new());
        for upload in uploads {
            let path = draft.path_for(&upload, &named);
            draft.files.insert(path.clone(), upload.bytes);
            if !named.contains(&path) {
                unused.push(path);
            } else if !upload.is_asset {
                named = named_files(&draft.document(), &draft.folder());
            }
        }
        Ok(Intake { draft, is_new: puzzle.is_some(), unused })
    }

    /// The name under which to keep `upload` as the asset at `key` of the file. It replaces a file
    /// of its own name only if `key`, and nothing else, uses that file.
    pub(super) fn name_for(&self, key: &[&str], upload: &Upload) -> Result<String> {
        let mut others = self.document();
        let was_used_here = others.text(key).as_ref() == Some(&upload.name);
        others.remove(key)?;
        let is_update =
            was_used_here && !named_files(&others, &self.folder()).contains(&upload.name);
        Ok(if is_update { upload.name.clone() } else { self.free_name(upload) })
    }

    /// The index of the upload to open, unless this draft's levels want every text among them.
    /// A game goes before a file that it names, a puzzle file before a graph, and those before a README.
    fn puzzle_among(&self, uploads: &[Upload]) -> Option<usize> {
        let texts = Vec::from_iter(uploads.iter().take_while(|upload| !upload.is_asset));
        let documents = Vec::from_iter(texts.iter().map(|text| Self::of(&text.text()).document()));
        let names = |document: &Document, index: usize| {
            document.level_files().iter().any(|path| texts[index].is_at(path))
        };
        let rank = |&index: &usize| {
            let is_a_level = (0..texts.len()).any(|by| by != index && names(&documents[by], index));
            let lacks = |key: &str| !documents[index].has(&[key]);
            let is_stray =
                lacks("board") && !Puzzle::is_one(&texts[index].name, &texts[index].text());
            (is_a_level, lacks("levels"), lacks("board"), is_stray)
        };
        let own = self.document();
        (0..texts.len()).filter(|&index| !names(&own, index)).min_by_key(rank)
    }

    /// Where `upload` goes: by preference to one of the `named` paths that still lacks its file. A
    /// level's file replaces its older version, but a picture or a sound never replaces another.
    fn path_for(&self, upload: &Upload, named: &BTreeSet<String>) -> String {
        let fitting = || named.iter().filter(|path| upload.is_at(path));
        let lacking = fitting().find(|&path| !self.files.contains_key(path));
        let same = || fitting().find(|&path| !upload.is_asset || self.files[path] == upload.bytes);
        lacking.or_else(same).cloned().unwrap_or_else(|| self.free_name(upload))
    }

    /// The upload's own name unless another file has it, and then one such as `image-2.png`.
    fn free_name(&self, Upload { name, bytes, .. }: &Upload) -> String {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let numbered = (2..).map(|number: usize| format!("{stem}-{number}{extension}"));
        let is_free = |name: &String| self.files.get(name).is_none_or(|kept| kept == bytes);
        [name.clone()].into_iter().chain(numbered).find(is_free).expect("numbers never end")
    }
}

/// The paths of all the files that `document` needs, whatever mistakes it has: its pictures and
/// music, the files of its levels, and the pictures that those in `folder` put on their tokens.
pub(super) fn named_files(document: &Document, folder: &Folder) -> BTreeSet<String> {
    let mut paths = BTreeSet::from_iter(document.assets().into_iter().map(|(_, name)| name));
    for file in document.level_files() {
        let own_folder = &file[..file.rfind('/').map_or(0, |slash| slash + 1)];
        let assets = Draft::of(&folder.text(&file).unwrap_or_default()).document().assets();
        let on_tokens = assets.iter().filter(|(key, _)| key[1] == "pictures" || key[1] == "image");
        paths.extend(on_tokens.map(|(_, name)| format!("{own_folder}{name}")));
        paths.insert(file);
    }
    paths
}
