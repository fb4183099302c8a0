//! The arguments that name a puzzle, a position or moves, and the flags that change them.

use movegraph::text::{self, Letters, Move, Replay};
use movegraph::words::quoted;
use movegraph::{Blocks, Error, Game, Metric, Position, Puzzle, PuzzleName, Result, report, view};

use super::board::MovesFlag;
use super::common::{one_of, refuse};
use super::input::{Argument, Inputs, Text};
use crate::process::output;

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
    /// Another goal than the puzzle's: a position, with ? where anything may stand; blank-first; snail
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    goal: Option<Argument>,
    /// Whether the cells of one label move as a block: freely, or a straight one only along its length
    /// [default: the puzzle's]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = one_of(Blocks::NAMES))]
    blocks: Option<Blocks>,
    /// What counts as one move: a slide; a run of them in one push; or one token's move in a straight line, or
    /// along any path [default: the puzzle's, which for blocks is drag]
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

    /// The blocks that the flag asks for, if any.
    fn asked_blocks(&self) -> Option<Blocks> {
        self.blocks.filter(|&blocks| blocks != Blocks::None)
    }

    /// Whether `argument` is taken for blocks drawn in one word, such as `ooBoAABoo`, and not for a name.
    pub(crate) fn is_a_drawing(&self, argument: &Argument) -> bool {
        let is_unknown = matches!(argument.puzzle_name(), PuzzleName::Bundled(name) if Puzzle::bundled(name).is_err());
        self.asked_blocks().is_some() && is_unknown
    }

    /// The puzzle that `name` gives, once its board is seen to be small enough to store.
    pub(crate) fn open(&self, name: &Argument, inputs: &mut Inputs) -> Result<Puzzle> {
        self.with_goal(self.moves.open(name, "adjacent", inputs)?, inputs)
    }

    /// [`Self::open`], for a command that takes any puzzle for a sliding one.
    pub(crate) fn open_sliding(&self, name: &Argument, inputs: &mut Inputs) -> Result<Puzzle> {
        let puzzle = self.open(name, inputs)?;
        if puzzle.game() == Game::Tour {
            let name = quoted(&puzzle.name());
            output::note(&format!(
                "{name} is meant for a tour, but this slides tokens on its board"
            ));
        }
        Ok(puzzle)
    }

    /// `puzzle` under the flags.
    pub(crate) fn apply(&self, puzzle: Puzzle, inputs: &mut Inputs) -> Result<Puzzle> {
        self.with_goal(self.moves.apply(puzzle, inputs)?, inputs)
    }

    fn with_metric(&self, puzzle: Puzzle) -> Result<Puzzle> {
        let metric = self.metric.unwrap_or(puzzle.metric());
        puzzle.check_metric(metric).map(|()| puzzle.with_metric(metric))
    }

    fn with_blocks(&self, puzzle: Puzzle) -> Result<Puzzle> {
        match self.blocks {
            Some(blocks) if blocks != puzzle.blocks() => puzzle.with_blocks(blocks),
            _ => Ok(puzzle),
        }
    }

    /// `puzzle` with the goal, the blocks and the metric that the flags ask for.
    fn with_goal(&self, mut puzzle: Puzzle, inputs: &mut Inputs) -> Result<Puzzle> {
        puzzle.board().check_storable()?;
        // With no start, only the goal can tell which blocks there are.
        if puzzle.start().is_some() {
            puzzle = self.with_blocks(puzzle)?;
        }
        if let Some(goal) = &self.goal {
            puzzle = inputs.read(goal, |text| {
                text::read_goal(&puzzle, text).map_err(|e| e.context("in --goal"))
            })?;
        }
        self.with_metric(self.with_blocks(puzzle)?)
    }

    /// The position in `text`, and `puzzle` with any goal that comes with it.
    pub(crate) fn start(
        &self,
        puzzle: &Puzzle,
        text: &Text,
        inputs: &mut Inputs,
    ) -> Result<(Puzzle, Position)> {
        let mut reading =
            text::read_start(puzzle, &text.text).map_err(|error| text.locate(error))?;
        if self.goal.is_some()
            && !puzzle.has_blocks()
            && reading.value.0.write_goal() != puzzle.write_goal()
        {
            return Err(Error::new("the position comes with a goal, and --goal gives another")
                .fix("leave one of them out"));
        }
        reading.warnings.extend(doubt_of_a_report(puzzle, &text.text));
        Ok(inputs.accept(reading))
    }

    /// The puzzle that `name` gives, and the position on it that `position` gives.
    pub(crate) fn open_at(
        &self,
        name: &Argument,
        position: &Argument,
        inputs: &mut Inputs,
    ) -> Result<(Puzzle, Position)> {
        if let (PuzzleName::Size(sides), Some(goal)) = (name.puzzle_name(), &self.goal) {
            let (position, goal) = (inputs.text(position)?, inputs.text(goal)?);
            return self.start_on_size(sides, &position, Some(&goal), inputs);
        }
        self.start(&self.open(name, inputs)?, &inputs.text(position)?, inputs)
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

    /// The position in `text`, on the first rectangle that it implies and fits. If it fits none, the
    /// error is that of the likeliest.
    pub(crate) fn start_on_a_rectangle(
        &self,
        text: &Text,
        inputs: &mut Inputs,
    ) -> Result<(Puzzle, Position)> {
        let goal = self.goal.as_ref().map(|goal| inputs.text(goal)).transpose()?;
        let sizes = match self.asked_blocks() {
            // The start may have a frame with a gap in it, which the goal's size tells from its rows.
            Some(_) => {
                let goal = goal.as_ref().ok_or_else(no_goal_for_blocks)?;
                text::implied_sizes_of_blocks(&goal.text)
                    .map_err(|e| goal.locate(e.context("in --goal")))?
            }
            None => text::implied_sizes(&text.text).map_err(|error| text.locate(error))?,
        };
        let mut attempts = sizes.into_iter().map(|(width, height)| {
            self.start_on_size([width, height, 1], text, goal.as_ref(), inputs)
        });
        let likeliest = attempts.next().expect("a text that implies no size is an error");
        likeliest.or_else(|error| attempts.find_map(Result::ok).ok_or(error))
    }

    /// The position in `text` on a board with these `sides`, which has no file to list its tokens.
    fn start_on_size(
        &self,
        sides: [usize; 3],
        text: &Text,
        goal: Option<&Text>,
        inputs: &mut Inputs,
    ) -> Result<(Puzzle, Position)> {
        let mut puzzle = self.moves.open_size(sides, "adjacent")?;
        puzzle.board().check_storable()?;
        if let Some(blocks) = self.asked_blocks() {
            let goal = goal.ok_or_else(no_goal_for_blocks)?;
            let reading = text::read_blocks(&puzzle, blocks, &text.text, &goal.text);
            let puzzle =
                self.with_metric(inputs.accept(reading.map_err(|error| text.locate(error))?))?;
            let start = puzzle.start().expect("it was read with one").clone();
            return Ok((puzzle, start));
        }
        let implied =
            text::implied_tokens(&puzzle, &text.text, goal.map(|goal| goal.text.as_str()));
        puzzle = implied.map_or(puzzle, |implied| inputs.accept(implied));
        if let Some(goal) = goal {
            let reading = text::read_goal(&puzzle, &goal.text);
            puzzle = inputs.accept(reading.map_err(|e| goal.locate(e.context("in --goal")))?);
        }
        self.start(&self.with_metric(puzzle)?, text, inputs)
    }
}

fn no_goal_for_blocks() -> Error {
    Error::new("blocks with no puzzle need --goal")
        .fix("draw the blocks that matter where they must end, with `?` on the other cells")
}

/// A warning if `text` is the engine's own report on another board, as its first line shows.
fn doubt_of_a_report(puzzle: &Puzzle, text: &str) -> Option<String> {
    let title = view::text::title(puzzle);
    let (board, first) = (title.rsplit(": ").next()?, text.lines().next()?);
    let is_a_title = first.contains(" grid, ") && first.contains(" moves");
    (is_a_title && !first.ends_with(board)).then(|| {
        let first = quoted(first);
        format!(
            "this is a report on {first}, but is read on `{board}`; name its puzzle and --moves"
        )
    })
}

// For a command that reads or writes moves.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct LettersFlag {
    /// Whose direction a letter such as R names, in moves that are read or written [default: token]
    #[arg(long, value_name = "WHOSE", ignore_case = true, value_parser = one_of(Letters::NAMES))]
    pub(crate) letters: Option<Letters>,
}

impl LettersFlag {
    /// Whose direction letters name on `puzzle`, which must have letters if the flag is given.
    pub(crate) fn on(self, puzzle: &Puzzle) -> Result<Letters> {
        if self.letters.is_some() && !puzzle.has_letters() {
            return Err(Error::new("--letters needs squares, adjacent moves and one blank")
                .fix("leave it out; this puzzle's moves are written as FROM-TO or as labels"));
        }
        Ok(self.letters.unwrap_or_default())
    }

    /// The moves that `argument` gives, and whose direction their letters name.
    pub(crate) fn read(
        self,
        puzzle: &Puzzle,
        argument: &Argument,
        inputs: &mut Inputs,
    ) -> Result<(Vec<Move>, Letters)> {
        let moves = inputs.read(argument, |text| text::read_moves(puzzle, text))?;
        Ok((moves, self.on(puzzle)?))
    }

    /// The slides that `argument` makes from `start`, and where they lead. All must be legal.
    pub(crate) fn play(
        self,
        puzzle: &Puzzle,
        start: &Position,
        argument: &Argument,
        inputs: &mut Inputs,
    ) -> Result<Replay> {
        let (moves, letters) = self.read(puzzle, argument, inputs)?;
        report::play(puzzle, start, moves, letters)
    }
}
