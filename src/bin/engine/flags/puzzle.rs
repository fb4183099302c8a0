//! The arguments that name a puzzle, a position or moves, and the flags that change them.

use movegraph::text::{self, Letters, Move};
use movegraph::words::{grouped, quoted};
use movegraph::{Error, Game, Metric, Position, Puzzle, Result, Slide, view};

use super::MovesFlag;
use crate::input::{Argument, Text};
use crate::remarks;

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
    /// What counts as one move: a slide, or a run of them in one push [default: the puzzle's]
    #[arg(long, value_name = "METRIC", ignore_case = true, value_parser = super::one_of(Metric::NAMES))]
    metric: Option<Metric>,
}

impl PuzzleFlags {
    /// `--goal`, for [`remarks::no_effect`].
    pub(crate) fn goal_flag(&self) -> (&'static str, bool) {
        ("--goal", self.goal.is_some())
    }

    /// The same for `--metric`.
    pub(crate) fn metric_flag(&self) -> (&'static str, bool) {
        ("--metric", self.metric.is_some())
    }

    /// The puzzle that `name` gives, once its board is seen to be small enough to store.
    pub(crate) fn open(&self, name: &Argument) -> Result<Puzzle> {
        self.with_goal(self.moves.open(name, "adjacent")?)
    }

    /// [`Self::open`], for a command that takes any puzzle for a sliding one.
    pub(crate) fn open_sliding(&self, name: &Argument) -> Result<Puzzle> {
        let puzzle = self.open(name)?;
        if puzzle.game() == Game::Tour {
            let name = quoted(&puzzle.name());
            remarks::note(&format!(
                "{name} is meant for a tour, but this slides tokens on its board"
            ));
        }
        Ok(puzzle)
    }

    /// `puzzle` under the flags.
    pub(crate) fn apply(&self, puzzle: Puzzle) -> Result<Puzzle> {
        self.with_goal(self.moves.apply(puzzle)?)
    }

    fn with_metric(&self, puzzle: Puzzle) -> Puzzle {
        puzzle.with_metric(self.metric.unwrap_or(puzzle.metric()))
    }

    fn with_goal(&self, puzzle: Puzzle) -> Result<Puzzle> {
        puzzle.board().check_storable()?;
        let puzzle = self.with_metric(puzzle);
        let Some(goal) = &self.goal else { return Ok(puzzle) };
        goal.read(|text: &str| text::read_goal(&puzzle, text).map_err(|e| e.context("in --goal")))
    }

    /// The position in `text`, and `puzzle` with any goal that comes with it.
    pub(crate) fn start(&self, puzzle: &Puzzle, text: &Text) -> Result<(Puzzle, Position)> {
        let mut reading =
            text::read_start(puzzle, &text.text).map_err(|error| text.locate(error))?;
        if self.goal.is_some() && reading.value.0.write_goal() != puzzle.write_goal() {
            return Err(Error::new("the position comes with a goal, and --goal gives another")
                .fix("leave one of them out"));
        }
        reading.warnings.extend(doubt_of_a_report(puzzle, &text.text));
        Ok(remarks::show(reading))
    }

    /// The puzzle that `name` gives, and the position on it that `position` gives.
    pub(crate) fn open_at(
        &self,
        name: &Argument,
        position: &Argument,
    ) -> Result<(Puzzle, Position)> {
        let size = name.as_str().filter(|_| !name.is_file()).and_then(text::parse_sides);
        match size.zip(self.goal.as_ref()) {
            Some((sides, goal)) => {
                self.start_on_size(sides, &position.text()?, Some(&goal.text()?))
            }
            None => self.start(&self.open(name)?, &position.text()?),
        }
    }

    /// The position in `text`, on the rectangle that it implies.
    pub(crate) fn start_on_a_rectangle(&self, text: &Text) -> Result<(Puzzle, Position)> {
        let sizes = text::implied_sizes(&text.text).map_err(|error: Error| text.locate(error))?;
        let goal = self.goal.as_ref().map(Argument::text).transpose()?;
        let read = |&(width, height): &(usize, usize)| {
            self.start_on_size([width, height, 1], text, goal.as_ref())
        };
        let is_done =
            |first: Result<(Puzzle, Position)>, size| first.or_else(|e| read(size).or(Err(e)));
        sizes[1..].iter().fold(read(&sizes[0]), is_done)
    }

    /// The position in `text` on a board with these `sides`, which has no file to list its tokens.
    fn start_on_size(
        &self,
        sides: [usize; 3],
        text: &Text,
        goal: Option<&Text>,
    ) -> Result<(Puzzle, Position)> {
        let mut puzzle = self.moves.open_size(sides, "adjacent")?;
        puzzle.board().check_storable()?;
        let implied =
            text::implied_tokens(&puzzle, &text.text, goal.map(|goal| goal.text.as_str()));
        puzzle = implied.map_or(puzzle, remarks::show);
        if let Some(goal) = goal {
            let reading = text::read_goal(&puzzle, &goal.text);
            puzzle = remarks::show(reading.map_err(|e| goal.locate(e.context("in --goal")))?);
        }
        self.start(&self.with_metric(puzzle), text)
    }
}

/// What to say if `text` is a report of the engine's on another board. That begins with a title.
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
    #[arg(long, value_name = "WHOSE", ignore_case = true, value_parser = super::one_of(Letters::NAMES))]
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

    /// The moves that `argument` gives.
    pub(crate) fn read(self, puzzle: &Puzzle, argument: &Argument) -> Result<Vec<Move>> {
        let mut moves = argument.read(|text: &str| text::read_moves(puzzle, text))?;
        if self.on(puzzle)? == Letters::Blank {
            moves.iter_mut().for_each(|written: &mut Move| *written = written.mirrored());
        }
        Ok(moves)
    }

    /// The slides that `argument` makes from `start`, and where they lead. All must be legal.
    pub(crate) fn play(
        self,
        puzzle: &Puzzle,
        start: &Position,
        argument: &Argument,
    ) -> Result<(Vec<Slide>, Position)> {
        let moves = self.read(puzzle, argument)?;
        let replay = puzzle.replay(start, &moves);
        let Some(illegal) = replay.illegal else { return Ok((replay.slides, replay.position)) };
        let (number, why) = (grouped(replay.slides.len() + 1), illegal.explain(puzzle));
        let fix = match puzzle.replay(start, &mirrored(moves)).illegal {
            None => self.other_way(),
            Some(_) => "`engine verify` shows the board at that point",
        };
        Err(Error::new(format!("slide {number} is illegal: {why}")).fix(fix))
    }

    /// What to say of letters that work under the other convention, as half the world's do.
    pub(crate) fn other_way(self) -> &'static str {
        if self.letters == Some(Letters::Blank) {
            "the letters would work if they named the token's direction: leave out --letters"
        } else {
            "the letters would work if they named the blank's direction: add --letters blank"
        }
    }
}

/// `moves` with their letters taken the other way.
pub(crate) fn mirrored(moves: Vec<Move>) -> Vec<Move> {
    moves.into_iter().map(Move::mirrored).collect()
}
