//! A puzzle under `--moves`, `--wrap`, `--goal`, `--blocks` and `--metric`, and a position on it.

use super::{Listener, Remark, Text};
use crate::board::{BoardBuilder, Wrap};
use crate::error::{Error, Result};
use crate::puzzle::text::{self, Letters};
use crate::puzzle::{Game, Puzzle};
use crate::slide::{Blocks, Metric, Position};
use crate::view;
use crate::words::quoted;

/// What a user named as the puzzle.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A width, a height and a depth. Its moves depend on the question.
    Size([usize; 3]),
    /// A bundled puzzle, or one from a file, a text or a graph.
    Puzzle(Puzzle),
}

/// A puzzle as a user asked for it. Each `Option` is a flag, which overrides the puzzle's own.
///
/// ```
/// use movegraph::report::{Origin, Setup};
///
/// let mut setup = Setup::new(Origin::Size([3, 3, 1]));
/// setup.goal = Some("snail".to_owned().into());
/// assert_eq!(setup.puzzle(&mut Vec::new())?.write_goal(), "1 2 3/8 _ 4/7 6 5");
/// assert_eq!(setup.board("knight")?.board().edges().count(), 8);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The puzzle before the flags.
    pub origin: Origin,
    /// Other moves: a name, or leaps such as `1,2/0,3`.
    pub moves: Option<String>,
    /// Which sides of a size to join.
    pub wrap: Option<Wrap>,
    /// Another goal.
    pub goal: Option<Text>,
    /// Whether the cells of one label move as a block.
    pub blocks: Option<Blocks>,
    /// What counts as one move.
    pub metric: Option<Metric>,
}

impl Setup {
    /// `origin` with no flags.
    pub fn new(origin: Origin) -> Self {
        Self { origin, moves: None, wrap: None, goal: None, blocks: None, metric: None }
    }

    /// Whether the puzzle was named by its size.
    pub fn is_a_size(&self) -> bool {
        matches!(self.origin, Origin::Size(_))
    }

    /// The puzzle under `moves` and `wrap` alone, however large. A size has the moves `of_a_size`,
    /// unless others are asked for.
    pub fn board(&self, of_a_size: &str) -> Result<Puzzle> {
        match (&self.origin, self.moves.as_deref()) {
            (Origin::Size(sides), moves) => {
                let board = BoardBuilder::of_sides(*sides).moves(moves.unwrap_or(of_a_size));
                Ok(Puzzle::new(board.wrap(self.wrap.unwrap_or_default()).build()?))
            }
            _ if self.wrap.is_some() => Err(Error::new(
                "--wrap is for a puzzle that is named by its size",
            )
            .fix("name a size such as 4x4, or put `wrap` under `[board]` in the puzzle's file")),
            (Origin::Puzzle(puzzle), Some(moves)) => puzzle.with_moves(moves),
            (Origin::Puzzle(puzzle), None) => Ok(puzzle.clone()),
        }
    }

    /// The puzzle under all the flags. It is an error if its board is too large to store.
    pub fn puzzle(&self, listener: &mut impl Listener) -> Result<Puzzle> {
        let mut puzzle = self.board("adjacent")?;
        puzzle.board().check_storable()?;
        // With no start, only the goal can tell which blocks there are.
        if puzzle.start().is_some() {
            puzzle = self.with_blocks(puzzle)?;
        }
        self.with_metric(self.with_blocks(self.with_goal(puzzle, listener)?)?)
    }

    /// The same for a question that slides tokens. A note says if the puzzle is meant for a tour.
    pub fn sliding_puzzle(&self, listener: &mut impl Listener) -> Result<Puzzle> {
        let puzzle = self.puzzle(listener)?;
        if puzzle.game() == Game::Tour {
            let name = quoted(&puzzle.name());
            let note =
                format!("{name} is meant for a tour, but this command slides tokens on its board");
            listener.hear(Remark::Note(note));
        }
        Ok(puzzle)
    }

    /// Whether only a position can tell which tokens there are. A size has no file that lists them,
    /// and a goal may name just a few.
    pub fn needs_position(&self) -> bool {
        self.is_a_size() && self.goal.is_some()
    }

    /// The position in `text`, and the puzzle with any goal or blocks that come with it.
    pub fn start(&self, text: &Text, listener: &mut impl Listener) -> Result<(Puzzle, Position)> {
        match self.needs_position() {
            true => self.start_with_its_tokens(text, listener),
            false => self.start_on(&self.puzzle(listener)?, text, listener),
        }
    }

    /// The same, where [`Self::puzzle`] has already made `puzzle`.
    pub fn start_on(
        &self,
        puzzle: &Puzzle,
        text: &Text,
        listener: &mut impl Listener,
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
        reading.warnings.extend(report_of_another_board(puzzle, &text.text));
        Ok(listener.accept(reading))
    }

    /// The position in `text`, on the first rectangle that it implies and fits, whatever the `origin`.
    /// If it fits none, the error is that of the likeliest. A report on another board fits none.
    pub fn start_on_a_rectangle(
        &self,
        text: &Text,
        listener: &mut impl Listener,
    ) -> Result<(Puzzle, Position)> {
        let sizes = match self.asked_blocks() {
            // The start may have a frame with a gap in it, which the goal's size tells from its rows.
            Some(_) => {
                let goal = self.goal.as_ref().ok_or_else(no_goal_for_blocks)?;
                text::implied_sizes_of_blocks(&goal.text)
                    .map_err(|error| goal.locate(error.context("in --goal")))?
            }
            None => text::implied_sizes(&text.text).map_err(|error| text.locate(error))?,
        };
        let mut attempts = sizes.into_iter().map(|(width, height)| {
            let sized = Self { origin: Origin::Size([width, height, 1]), ..self.clone() };
            if let Some(mismatch) = report_of_another_board(&sized.board("adjacent")?, &text.text) {
                return Err(Error::new(mismatch).fix("name its puzzle first, with the same flags"));
            }
            sized.start_with_its_tokens(text, listener)
        });
        let likeliest = attempts.next().expect("a text that implies no size is an error");
        likeliest.or_else(|error| attempts.find_map(Result::ok).ok_or(error))
    }

    /// The position in `text` on a size, whose tokens are those that the position and the goal imply.
    fn start_with_its_tokens(
        &self,
        text: &Text,
        listener: &mut impl Listener,
    ) -> Result<(Puzzle, Position)> {
        let puzzle = self.board("adjacent")?;
        puzzle.board().check_storable()?;
        let goal = self.goal.as_ref().map(|goal| goal.text.as_str());
        if let Some(blocks) = self.asked_blocks() {
            let goal = goal.ok_or_else(no_goal_for_blocks)?;
            let read = |start: &str| text::read_blocks(&puzzle, blocks, start, goal);
            let puzzle = self.with_metric(text.read(listener, read)?)?;
            let start = puzzle.start().expect("it was read with one").clone();
            return Ok((puzzle, start));
        }
        let implied = text::implied_tokens(&puzzle, &text.text, goal);
        let puzzle = implied.map_or(puzzle, |implied| listener.accept(implied));
        let puzzle = self.with_metric(self.with_goal(puzzle, listener)?)?;
        self.start_on(&puzzle, text, listener)
    }

    fn asked_blocks(&self) -> Option<Blocks> {
        self.blocks.filter(|&blocks| blocks != Blocks::None)
    }

    fn with_goal(&self, puzzle: Puzzle, listener: &mut impl Listener) -> Result<Puzzle> {
        let Some(goal) = &self.goal else { return Ok(puzzle) };
        goal.read(listener, |goal| {
            text::read_goal(&puzzle, goal).map_err(|error| error.context("in --goal"))
        })
    }

    fn with_blocks(&self, puzzle: Puzzle) -> Result<Puzzle> {
        match self.blocks {
            Some(blocks) if blocks != puzzle.blocks() => puzzle.with_blocks(blocks),
            _ => Ok(puzzle),
        }
    }

    fn with_metric(&self, puzzle: Puzzle) -> Result<Puzzle> {
        let metric = self.metric.unwrap_or(puzzle.metric());
        puzzle.check_metric(metric).map(|()| puzzle.with_metric(metric))
    }
}

/// Whose direction letters name on `puzzle`. If the user has `asked`, the puzzle must have letters.
pub fn letters_on(puzzle: &Puzzle, asked: Option<Letters>) -> Result<Letters> {
    if asked.is_some() && !puzzle.has_letters() {
        return Err(Error::new("--letters needs squares, adjacent moves and one blank")
            .fix("leave it out; this puzzle's moves are written as FROM-TO or as labels"));
    }
    Ok(asked.unwrap_or_default())
}

fn no_goal_for_blocks() -> Error {
    Error::new("blocks with no puzzle need --goal")
        .fix("draw the blocks that matter where they must end, with `?` on the other cells")
}

/// What is amiss if `text` is the engine's own report on another board than `puzzle`'s, as its first line shows.
fn report_of_another_board(puzzle: &Puzzle, text: &str) -> Option<String> {
    let first = text.lines().next()?.trim_end();
    let names_a_grid = first.split(", ").skip(1).any(|part| part.ends_with(" grid"));
    let is_a_title = names_a_grid && first.contains(" moves") || first.contains(": a graph of ");
    let title = view::text::title(puzzle);
    let board = title.rsplit(": ").next()?;
    (is_a_title && !first.ends_with(board)).then(|| {
        let first = quoted(first);
        format!("this text is the engine's output for {first}, and is being read on `{board}`")
    })
}
