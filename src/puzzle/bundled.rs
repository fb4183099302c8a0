//! The files of `puzzles/`, compiled in.

use super::{Puzzle, file};
use crate::error::{Error, Result};
use crate::words::quoted;

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../puzzles/", $name, ".toml")))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "eight" "fifteen" "twenty-four" "hex" "hex7" "hex19" "torus" "courtyard" "trefoil" "wilson"
    "guarini" "loyd" "magic" "knight" "hex-knight" "cube" "hidato"
};

impl Puzzle {
    /// The names of the puzzles that come with the library.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        FILES.iter().map(|(name, _)| *name)
    }

    /// One of the puzzles that come with the library.
    pub fn bundled(name: &str) -> Result<Self> {
        match FILES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((name, text)) => file::compile(name, text),
            None => Err(Error::new(format!("no bundled puzzle is called {}", quoted(name)))
                .suggest(name, Self::bundled_names())),
        }
    }
}
