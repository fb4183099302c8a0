//! The argument that names a puzzle, and the flags that change its board.

use std::path::{Path, PathBuf};

use movegraph::look::Asset;
use movegraph::text::parse_sides;
use movegraph::words::quoted;
use movegraph::{BoardBuilder, Error, Grid, Puzzle, Result, Wrap};

use crate::input::{self, Argument};
use crate::remarks;

// For a command that needs only the board.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct MovesFlag {
    /// Other moves than the puzzle's: adjacent, knight, king, camel, zebra, giraffe, or leaps
    /// such as 1,2 or 1,2/0,3
    #[arg(long, value_name = "MOVES")]
    pub(crate) moves: Option<String>,
    /// Join opposite sides of a size
    #[arg(long, value_name = "SIDES", ignore_case = true, value_parser = super::one_of(Wrap::NAMES))]
    pub(crate) wrap: Option<Wrap>,
}

impl MovesFlag {
    /// The puzzle that `name` gives, of any size. A size has the moves `of_a_size`.
    pub(crate) fn open(&self, name: &Argument, of_a_size: &str) -> Result<Puzzle> {
        let word = name.as_str().filter(|word| !name.is_file() && !word.contains(['.', '/', '\\']));
        let puzzle = match (word, word.and_then(parse_sides)) {
            (_, Some(sides)) => return self.open_size(sides, of_a_size),
            (Some("-"), _) => Puzzle::parse_any(&name.title(), &name.text()?.text)?,
            (Some(word), _) => Puzzle::bundled(word).map_err(|_| {
                let word_is = quoted(word) + " is";
                Error::new(format!("{word_is} not a file, a size such as 4x4, or a bundled puzzle"))
                    .suggest(word, Puzzle::bundled_names())
            })?,
            (None, _) => input::file(name.path(), |path: &Path| Puzzle::load(path))?,
        };
        puzzle.assets().filter_map(Asset::path).for_each(|path: PathBuf| input::keep(&path));
        self.apply(puzzle)
    }

    /// The puzzle of a size, which has the moves `usual` unless the flags say otherwise.
    pub(super) fn open_size(
        &self,
        [width, height, depth]: [usize; 3],
        usual: &str,
    ) -> Result<Puzzle> {
        let flat = BoardBuilder::rectangle(Grid::Square, width, height);
        let shape = if depth == 1 { flat } else { flat.depth(depth) };
        let moves = self.moves.as_deref().unwrap_or(usual);
        Ok(Puzzle::new(shape.moves(moves).wrap(self.wrap.unwrap_or_default()).build()?))
    }

    pub(crate) fn apply(&self, puzzle: Puzzle) -> Result<Puzzle> {
        if self.wrap.is_some() {
            return Err(Error::new("--wrap is for a puzzle that is named by its size").fix(
                "name a size such as 4x4, or put `wrap` under `[board]` in the puzzle's file",
            ));
        }
        remarks::show(puzzle.remarks());
        self.moves.as_ref().map_or(Ok(puzzle.clone()), |moves: &String| puzzle.with_moves(moves))
    }
}
