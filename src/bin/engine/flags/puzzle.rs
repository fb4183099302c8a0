//! The arguments that name a puzzle, a position or moves, and the flags that change them.

use movegraph::report::{self, Origin, Setup, Text};
use movegraph::text::{self, Letters, Move};
use movegraph::{Blocks, Metric, Position, Puzzle, PuzzleName, Result};

use super::board::MovesFlag;
use super::common::one_of;
use super::input::{Argument, Inputs};
use super::refuse;

/// The help of every command's `PUZZLE`.
pub(crate) const PUZZLE_HELP: &str =
    "A puzzle or graph file, a bundled puzzle (see `engine list`), or a size such as 4x4";
/// The help of every command's `POSITION`.
pub(crate) const POSITION_HELP: &str =
    "A position such as \"1 2/3 _\", a file that holds one, or - for standard input";

// For a command that slides tokens.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct PuzzleFlags {
    #[command(flatten)]
    pub(crate) moves: MovesFlag,
    /// Change the goal: a position, with ? where anything may stand; `blank-first`, which has the
    /// blank at top left; or `snail`, a clockwise spiral
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    goal: Option<Argument>,
    /// Move all the cells of one label together, as a block. With `along`, a straight block slides
    /// only lengthwise, like a car
    /// [default: the puzzle's]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = one_of(Blocks::NAMES))]
    blocks: Option<Blocks>,
    /// What counts as one move. `slide`: one token goes one cell. `run`: one push shifts a row of
    /// tokens. `straight`: one token goes any distance in a line. `drag`: one token follows any
    /// path [default: the puzzle's, which for blocks is drag]
    #[arg(long, value_name = "METRIC", ignore_case = true, value_parser = one_of(Metric::NAMES))]
    metric: Option<Metric>,
}

impl PuzzleFlags {
    /// `--goal`, for [`refuse`].
    pub(crate) fn goal_flag(&self) -> (&'static str, bool) {
        ("--goal", self.goal.is_some())
    }

    /// The same for `--metric`.
    pub(crate) fn metric_flag(&self) -> (&'static str, bool) {
        ("--metric", self.metric.is_some())
    }

    /// The same for `--blocks`.
    pub(crate) fn blocks_flag(&self) -> (&'static str, bool) {
        ("--blocks", self.blocks.is_some())
    }

    /// Checks that none of them is given, where the game is a tour.
    pub(crate) fn refuse_for_tours(&self) -> Result<()> {
        refuse("a tour", &[self.goal_flag(), self.metric_flag(), self.blocks_flag()])
    }

    /// Whether `argument` is taken for blocks drawn in one word, such as `ooBoAABoo`, and not for a name.
    pub(crate) fn is_a_drawing(&self, argument: &Argument) -> bool {
        let is_unknown = matches!(argument.puzzle_name(), PuzzleName::Bundled(name) if Puzzle::bundled(name).is_err());
        self.blocks.is_some_and(|blocks| blocks != Blocks::None) && is_unknown
    }

    /// The puzzle that `name` gives, with the flags.
    pub(crate) fn setup(&self, name: &Argument, inputs: &mut Inputs) -> Result<Setup> {
        self.added_to(self.moves.setup(name, inputs)?, inputs)
    }

    /// `origin` with the flags.
    pub(crate) fn setup_of(&self, origin: Origin, inputs: &mut Inputs) -> Result<Setup> {
        self.added_to(self.moves.setup_of(origin, inputs), inputs)
    }

    fn added_to(&self, mut setup: Setup, inputs: &mut Inputs) -> Result<Setup> {
        setup.goal = inputs.any_text(self.goal.as_ref())?;
        (setup.blocks, setup.metric) = (self.blocks, self.metric);
        Ok(setup)
    }

    /// The puzzle that `name` gives, once its board is seen to be small enough to store.
    pub(crate) fn open(&self, name: &Argument, inputs: &mut Inputs) -> Result<Puzzle> {
        self.setup(name, inputs)?.puzzle(inputs)
    }

    /// [`Self::open`], for a command that takes any puzzle for a sliding one.
    pub(crate) fn open_sliding(&self, name: &Argument, inputs: &mut Inputs) -> Result<Puzzle> {
        self.setup(name, inputs)?.sliding_puzzle(inputs)
    }

    /// The puzzle that `name` gives, and the position on it that `position` gives.
    pub(crate) fn open_at(
        &self,
        name: &Argument,
        position: &Argument,
        inputs: &mut Inputs,
    ) -> Result<(Puzzle, Position)> {
        self.setup(name, inputs)?.start(&inputs.text(position)?, inputs)
    }

    /// The same, for a command whose position may be left out.
    pub(crate) fn open_at_any(
        &self,
        name: &Argument,
        position: Option<&Argument>,
        inputs: &mut Inputs,
    ) -> Result<(Puzzle, Option<Position>)> {
        match position {
            Some(position) => self
                .open_at(name, position, inputs)
                .map(|(puzzle, position)| (puzzle, Some(position))),
            None => Ok((self.open(name, inputs)?, None)),
        }
    }

    /// The position in `text`, on the rectangle that it implies.
    pub(crate) fn start_on_a_rectangle(
        &self,
        text: &Text,
        inputs: &mut Inputs,
    ) -> Result<(Puzzle, Position)> {
        // The text decides the size, so any will do here.
        self.setup_of(Origin::Size([1; 3]), inputs)?.start_on_a_rectangle(text, inputs)
    }
}

// For a command that reads or writes moves.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct LettersFlag {
    /// What the letters U, D, L and R move: with `token`, R slides a token right; with `blank`, R
    /// moves the blank right [default: token]
    #[arg(long, value_name = "WHOSE", ignore_case = true, value_parser = one_of(Letters::NAMES))]
    pub(crate) letters: Option<Letters>,
}

impl LettersFlag {
    /// Whose direction letters name on `puzzle`, which must have letters if the flag is given.
    pub(crate) fn on(self, puzzle: &Puzzle) -> Result<Letters> {
        report::letters_on(puzzle, self.letters)
    }

    /// The moves that `argument` gives, and whose direction their letters name.
    pub(crate) fn read(
        self,
        puzzle: &Puzzle,
        argument: &Argument,
        inputs: &mut Inputs,
    ) -> Result<(Vec<Move>, Letters)> {
        let moves = inputs.text(argument)?.read(inputs, |text| text::read_moves(puzzle, text))?;
        Ok((moves, self.on(puzzle)?))
    }
}
