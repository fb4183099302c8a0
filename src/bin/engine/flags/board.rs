//! The argument that names a puzzle, and the flags that change its board.

use movegraph::look::Asset;
use movegraph::{BoardBuilder, Error, Puzzle, PuzzleName, Result, Wrap};

use super::common::one_of;
use super::input::{Argument, Inputs};

// For a command that needs only the board.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct MovesFlag {
    /// Other moves than the puzzle's: adjacent, knight, king, camel, zebra, giraffe, or leaps
    /// such as 1,2 or 1,2/0,3
    #[arg(long, value_name = "MOVES")]
    pub(crate) moves: Option<String>,
    /// Join opposite sides of a size
    #[arg(long, value_name = "SIDES", ignore_case = true, value_parser = one_of(Wrap::NAMES))]
    pub(crate) wrap: Option<Wrap>,
}

impl MovesFlag {
    /// The puzzle that `name` gives, of any size. A size has the moves `of_a_size`.
    pub(crate) fn open(
        &self,
        name: &Argument,
        of_a_size: &str,
        inputs: &mut Inputs,
    ) -> Result<Puzzle> {
        let puzzle = match name.puzzle_name() {
            _ if name.is_stdin() => Puzzle::parse_any(&name.title(), &inputs.text(name)?.text)?,
            PuzzleName::Size(sides) => return self.open_size(sides, of_a_size),
            PuzzleName::File(path) => inputs.file(path, |path| Puzzle::load(path))?,
            bundled @ PuzzleName::Bundled(_) => bundled.open()?,
        };
        puzzle.assets().filter_map(Asset::path).for_each(|path| inputs.protect(&path));
        self.apply(puzzle, inputs)
    }

    /// The puzzle of a size, which has the moves `usual` unless the flags say otherwise.
    pub(super) fn open_size(&self, sides: [usize; 3], usual: &str) -> Result<Puzzle> {
        let board = BoardBuilder::of_sides(sides).moves(self.moves.as_deref().unwrap_or(usual));
        Ok(Puzzle::new(board.wrap(self.wrap.unwrap_or_default()).build()?))
    }

    /// `puzzle`, which was read from a text, under the flags. The reader's remarks are shown.
    pub(crate) fn apply(&self, puzzle: Puzzle, inputs: &mut Inputs) -> Result<Puzzle> {
        if self.wrap.is_some() {
            return Err(Error::new("--wrap is for a puzzle that is named by its size").fix(
                "name a size such as 4x4, or put `wrap` under `[board]` in the puzzle's file",
            ));
        }
        inputs.accept(puzzle.remarks());
        self.moves.as_ref().map_or(Ok(puzzle.clone()), |moves| puzzle.with_moves(moves))
    }
}
