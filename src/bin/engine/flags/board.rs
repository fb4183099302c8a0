//! The argument that names a puzzle, and the flags that change its board.

use std::path::Path;

use movegraph::text::parse_size;
use movegraph::words::quoted;
use movegraph::{Board, Error, Puzzle, Result};

use crate::input::{self, Argument};
use crate::remarks;

// For a command that needs only the board.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct MovesFlag {
    /// Other moves than the puzzle's: adjacent, knight, king, camel, zebra or giraffe
    #[arg(long, value_name = "NAME")]
    pub(crate) moves: Option<String>,
}

impl MovesFlag {
    /// The puzzle that `name` gives, of any size. A size has the moves `of_a_size`.
    pub(crate) fn open(&self, name: &Argument, of_a_size: &str) -> Result<Puzzle> {
        let word = name.as_str().filter(|word| !name.is_file() && !word.contains(['.', '/', '\\']));
        let puzzle = match (word, word.and_then(parse_size)) {
            (_, Some((width, height))) => Puzzle::new(Board::rectangle(width, height, of_a_size)?),
            (Some("-"), _) => Puzzle::parse(&name.text()?.text)?,
            (Some(word), _) => Puzzle::bundled(word).map_err(|_| {
                let word_is = quoted(word) + " is";
                Error::new(format!("{word_is} not a file, a size such as 4x4, or a bundled puzzle"))
                    .suggest(word, Puzzle::bundled_names())
            })?,
            (None, _) => input::file(name.path(), |path: &Path| Puzzle::load(path))?,
        };
        self.apply(puzzle)
    }

    pub(super) fn apply(&self, puzzle: Puzzle) -> Result<Puzzle> {
        remarks::show(puzzle.remarks());
        self.moves.as_ref().map_or(Ok(puzzle.clone()), |moves: &String| puzzle.with_moves(moves))
    }
}
