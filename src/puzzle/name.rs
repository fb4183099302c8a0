//! What a user may write where a puzzle is wanted.

use std::path::Path;

use super::Puzzle;
use super::text::parse_sides;
use crate::board::{BoardBuilder, Grid};
use crate::error::{Error, Result};
use crate::words::quoted;

/// A size, a bundled puzzle or a file.
///
/// ```
/// use movegraph::PuzzleName;
///
/// assert_eq!(PuzzleName::new("4x3".as_ref()), PuzzleName::Size([4, 3, 1]));
/// assert_eq!(PuzzleName::new("hex7".as_ref()).open()?.board().len(), 7);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleName<'a> {
    /// The width, height and depth of a board of squares.
    Size([usize; 3]),
    /// A plain word, which may or may not be a bundled puzzle's name.
    Bundled(&'a str),
    /// A puzzle file or a graph file.
    File(&'a Path),
}

impl<'a> PuzzleName<'a> {
    /// What `name` stands for. A file of that name comes first.
    pub fn new(name: &'a Path) -> Self {
        let is_a_file = name.exists() && !name.is_dir();
        name.to_str().filter(|_| !is_a_file).map_or(Self::File(name), Self::by_spelling)
    }

    /// What `name` stands for, without a look at the disk: it is a file if it has a dot or a slash.
    pub(crate) fn by_spelling(name: &'a str) -> Self {
        match parse_sides(name) {
            Some(sides) => Self::Size(sides),
            None if name.contains(['.', '/', '\\']) => Self::File(Path::new(name)),
            None => Self::Bundled(name),
        }
    }

    /// The puzzle. A size has adjacent moves.
    pub fn open(self) -> Result<Puzzle> {
        match self {
            Self::Size(sides) => Ok(Puzzle::new(BoardBuilder::of_sides(sides).build()?)),
            Self::Bundled(word) => Puzzle::bundled(word).map_err(|_| {
                let cause = "is not a file, a size such as 4x4, or a bundled puzzle";
                Error::new(format!("{} {cause}", quoted(word)))
                    .suggest(word, Puzzle::bundled_names())
            }),
            Self::File(path) => Puzzle::load(path),
        }
    }
}

impl BoardBuilder {
    /// A board of squares with the width, height and depth of a [`PuzzleName::Size`].
    #[doc(hidden)]
    pub fn of_sides([width, height, depth]: [usize; 3]) -> Self {
        let flat = Self::rectangle(Grid::Square, width, height);
        if depth == 1 { flat } else { flat.depth(depth) }
    }
}
