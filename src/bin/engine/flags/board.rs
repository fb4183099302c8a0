//! The argument that names a puzzle, and the flags that change its board.

use movegraph::look::Asset;
use movegraph::report::{Listener, Origin, Setup};
use movegraph::{Puzzle, PuzzleName, Result, Wrap};

use super::common::one_of;
use super::input::{Argument, Inputs};

// For a command that needs only the board.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct MovesFlag {
    /// Change how pieces move: adjacent, knight, king, camel, zebra, giraffe, or your own leaps.
    /// 1,2 is a knight's leap, and 1,2/0,3 allows two kinds
    #[arg(long, value_name = "MOVES")]
    pub(crate) moves: Option<String>,
    /// Join opposite sides of a board that is given by its size, so that a move off one side enters
    /// on the other
    #[arg(long, value_name = "SIDES", ignore_case = true, value_parser = one_of(Wrap::NAMES))]
    pub(crate) wrap: Option<Wrap>,
}

impl MovesFlag {
    /// The puzzle that `name` gives, with the flags.
    pub(crate) fn setup(&self, name: &Argument, inputs: &mut Inputs) -> Result<Setup> {
        let puzzle = match name.puzzle_name() {
            _ if name.is_stdin() => Puzzle::parse_any(&name.title(), &inputs.text(name)?.text)?,
            PuzzleName::Size(sides) => return Ok(self.setup_of(Origin::Size(sides), inputs)),
            PuzzleName::File(path) => inputs.file(path, |path| Puzzle::load(path))?,
            bundled @ PuzzleName::Bundled(_) => bundled.open()?,
        };
        puzzle.assets().filter_map(Asset::path).for_each(|path| inputs.protect(&path));
        Ok(self.setup_of(Origin::Puzzle(puzzle), inputs))
    }

    /// `origin` with the flags. The remarks of its reader are shown.
    pub(crate) fn setup_of(&self, origin: Origin, inputs: &mut Inputs) -> Setup {
        if let Origin::Puzzle(puzzle) = &origin {
            inputs.accept(puzzle.remarks());
        }
        let mut setup = Setup::new(origin);
        (setup.moves, setup.wrap) = (self.moves.clone(), self.wrap);
        setup
    }
}
