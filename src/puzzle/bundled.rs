//! The files of `puzzles/`, compiled in.

use super::{Place, Puzzle, file};
use crate::error::{Error, Result};
use crate::look::Folder;
use crate::words::quoted;

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../puzzles/", $name, ".toml")))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "eight" "fifteen" "twenty-four" "hex" "hex7" "hex19" "torus" "courtyard" "trefoil" "wilson"
    "guarini" "loyd" "magic" "knight" "hex-knight" "cube" "hidato" "orrery"
};

macro_rules! pictures {
    ($($name:literal)*) => {
        &[$((concat!("pictures/", $name, ".svg"), include_bytes!(concat!("../../puzzles/pictures/", $name, ".svg")))),*]
    };
}

const PICTURES: &[(&str, &[u8])] = pictures! {
    "white-knight" "black-knight" "orrery" "sun" "moon" "star" "comet" "planet"
    "needle-n" "needle-ne" "needle-e" "needle-se" "needle-s" "needle-sw" "needle-w" "needle-nw"
};

impl Puzzle {
    /// The names of the puzzles that come with the library.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        FILES.iter().map(|(name, _)| *name)
    }

    /// One of the puzzles that come with the library.
    pub fn bundled(name: &str) -> Result<Self> {
        match FILES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((name, text)) => file::compile(
                name,
                text,
                &Place { folder: Folder::Bundled(PICTURES), has_levels: true },
            ),
            None => Err(Error::new(format!("no bundled puzzle is called {}", quoted(name)))
                .suggest(name, Self::bundled_names())),
        }
    }
}
