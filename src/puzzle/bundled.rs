//! The files of `puzzles/`, compiled in.

use std::sync::Arc;

use super::{Place, Puzzle, file};
use crate::error::{Error, Result};
use crate::look::Folder;
use crate::words::quoted;

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../puzzles/", $name, ".toml")))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "eight" "fifteen" "twenty-four" "hex" "hex7" "hex19" "torus" "courtyard" "trefoil" "wilson"
    "guarini" "loyd" "magic" "knight" "hex-knight" "cube" "hidato" "klotski" "traffic" "honeycomb"
    "thread" "orrery"
};

macro_rules! pictures {
    ($($name:literal)*) => {
        &[$((concat!("pictures/", $name, ".svg"), include_bytes!(concat!("../../puzzles/pictures/", $name, ".svg")))),*]
    };
}

pub(crate) const BUNDLED_PICTURES: &[(&str, &[u8])] = pictures! {
    "compass" "white-knight" "black-knight" "orrery" "sun" "moon" "star" "comet" "planet"
};

impl Puzzle {
    /// The names of the puzzles that come with the library.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        FILES.iter().map(|(name, _)| *name)
    }

    /// One of the puzzles that come with the library.
    pub fn bundled(name: &str) -> Result<Self> {
        let pictures =
            BUNDLED_PICTURES.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec()));
        let folder = Folder::Memory(Arc::new(pictures.collect()), String::new());
        file::compile(name, Self::bundled_text(name)?, &Place { folder, has_levels: true })
    }

    pub(crate) fn bundled_text(name: &str) -> Result<&'static str> {
        match FILES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, text)) => Ok(text),
            None => Err(Error::new(format!("no bundled puzzle is called {}", quoted(name)))
                .suggest(name, Self::bundled_names())),
        }
    }
}
