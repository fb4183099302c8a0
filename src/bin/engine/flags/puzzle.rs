//! The arguments that name a puzzle or a position, and the flags that change the puzzle.

use std::io;
use std::path::Path;

use movegraph::host::files;
use movegraph::levels::Pack;
use movegraph::text::parse_size;
use movegraph::words::quoted;
use movegraph::{Board, Error, Position, Puzzle, Result};

/// The help of every command's `PUZZLE`.
pub(crate) const PUZZLE_HELP: &str =
    "A puzzle file, a bundled puzzle (see `engine list`), or a size such as 4x4";
/// The help of every command's `POSITION`.
pub(crate) const POSITION_HELP: &str =
    "A position such as \"1 2/3 _\", a file that holds one, or - for standard input";

// For a command that needs only the board.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct MovesFlag {
    /// Other moves than the puzzle's: adjacent, knight, king, camel, zebra or giraffe
    #[arg(long, value_name = "NAME")]
    moves: Option<String>,
}

impl MovesFlag {
    /// The puzzle that `name` gives, of any size. A size has the moves `of_a_size`.
    pub(crate) fn open(&self, name: &str, of_a_size: &str) -> Result<Puzzle> {
        let path = Path::new(name);
        let puzzle = match parse_size(name) {
            _ if path.exists() && !path.is_dir() => Puzzle::load(path)?,
            Some((width, height)) => Puzzle::new(Board::rectangle(width, height, of_a_size)?),
            None if name == "-" => Puzzle::parse(&files::read_all(io::stdin(), "standard input")?)?,
            None if name.contains(['.', '/', '\\']) => Puzzle::load(path)?,
            None => Puzzle::bundled(name).map_err(|_| {
                let cause = format!(
                    "{} is not a file, a size such as 4x4, or a bundled puzzle",
                    quoted(name)
                );
                Error::new(cause).suggest(name, Puzzle::bundled_names())
            })?,
        };
        self.moves.as_ref().map_or(Ok(puzzle.clone()), |moves| puzzle.with_moves(moves))
    }
}

// For a command that slides tokens.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct PuzzleFlags {
    #[command(flatten)]
    pub(crate) moves: MovesFlag,
    /// Another goal than the puzzle's: a position, blank-first or snail
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    goal: Option<String>,
}

impl PuzzleFlags {
    /// The puzzle that `name` gives, once its board is seen to be small enough to store.
    pub(crate) fn open(&self, name: &str) -> Result<Puzzle> {
        let puzzle = self.moves.open(name, "adjacent")?;
        puzzle.board().check_storable()?;
        let Some(goal) = &self.goal else { return Ok(puzzle) };
        read(goal, |text| puzzle.with_goal(text).map_err(|error| error.context("in --goal")))
    }
}

/// What `reader` makes of an argument that is an existing file, `-`, or else the text itself.
pub(crate) fn read<T>(argument: &str, reader: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let path = Path::new(argument);
    let (name, text) = if argument == "-" {
        ("standard input", files::read_all(io::stdin(), "standard input")?)
    } else if path.exists() && !path.is_dir() {
        (argument, files::read_file(path)?)
    } else {
        let is_file_name =
            |end: &str| end.len() > 1 && end.bytes().all(|byte| byte.is_ascii_alphabetic());
        return reader(argument).map_err(|error| {
            match path.extension().and_then(|end| end.to_str()) {
                Some(end) if is_file_name(end) => {
                    Error::new(format!("there is no file {argument}")).fix("check its path")
                }
                _ => error,
            }
        });
    };
    reader(&text).map_err(|error| error.in_file(name, &text))
}

/// The position that a `POSITION` argument gives.
pub(crate) fn read_position(puzzle: &Puzzle, argument: &str) -> Result<Position> {
    read(argument, |text| puzzle.read_position(text))
}

/// The pack of `puzzle` in `json`, which is the text of the file at `path`.
pub(crate) fn read_pack(path: &Path, json: &str, puzzle: &Puzzle) -> Result<Pack> {
    Pack::read(json, puzzle).map_err(|error| error.context(path.display()))
}
