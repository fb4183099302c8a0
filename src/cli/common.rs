//! The flags and arguments that commands share, so that each means the same everywhere.

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{interrupt, progress};
use crate::error::{Error, Result};
use crate::host::files;
use crate::levels::Pack;
use crate::text::parse_size;
use crate::words::quoted;
use crate::{Board, Game, Limits, Outcome, Position, Puzzle, Stop};

/// The help of every command's `PUZZLE`.
pub(super) const PUZZLE_HELP: &str =
    "A puzzle file, a bundled puzzle (see `engine list`), or a size such as 4x4";
/// The help of every command's `POSITION`.
pub(super) const POSITION_HELP: &str =
    "A position such as \"1 2/3 _\", a file that holds one, or - for standard input";
/// Stands in for a board that [`FullFlag::shows`] holds back.
pub(super) const WITHHELD: &str = "(too large to draw here; --full draws it)\n";
/// The time limit of `auto` solving and of `tour`, unless the user sets one.
pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// How a command ends. Of several, a batch reports the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Done,
    Impossible,
    GaveUp,
    BadInput,
}

impl Exit {
    pub(super) fn of<T>(outcome: &Outcome<T>) -> Self {
        match outcome {
            Outcome::Found(_) => Self::Done,
            Outcome::Impossible(_) => Self::Impossible,
            Outcome::GaveUp(_) => Self::GaveUp,
        }
    }

    /// The `status` of a JSON answer, where success is called `done`.
    pub(super) fn status(self, done: &'static str) -> &'static str {
        match self {
            Self::Done => done,
            Self::Impossible => "impossible",
            Self::GaveUp => "gave-up",
            Self::BadInput => "invalid",
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Done => 0,
            Exit::Impossible => 1,
            Exit::BadInput => 2,
            Exit::GaveUp => 3,
        })
    }
}

/// Why a command has no result to print. It is told on stderr, or under `--json` as a status.
#[derive(Debug)]
pub(super) enum Failure {
    Input(Error),
    Output(io::Error),
    Impossible(String),
    GaveUp(Stop),
}

pub(super) type Run = Result<Exit, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::GaveUp(stop)
    }
}

/// The answer of a search that the command cannot go on without.
pub(super) fn need<T>(outcome: Outcome<T>) -> Result<T, Failure> {
    match outcome {
        Outcome::Found(answer) => Ok(answer),
        Outcome::Impossible(reason) => Err(Failure::Impossible(reason)),
        Outcome::GaveUp(stop) => Err(Failure::GaveUp(stop)),
    }
}

/// What stopped the work, and the flag that would let it go further.
pub(super) fn advice(stop: Stop) -> String {
    match stop {
        Stop::Time => format!("{stop}; raise --time-limit, or give 0 for none"),
        Stop::Memory { .. } => format!("{stop}; raise --memory"),
        Stop::Cancelled | Stop::Method(_) => stop.to_string(),
    }
}

/// The `reason` of a JSON answer: why there is none.
pub(super) fn reason<T>(outcome: &Outcome<T>) -> Option<String> {
    match outcome {
        Outcome::Found(_) => None,
        Outcome::Impossible(reason) => Some(reason.clone()),
        Outcome::GaveUp(stop) => Some(advice(*stop)),
    }
}

// For a command that needs only the board.
#[derive(Clone, Default, clap::Args)]
pub(super) struct MovesFlag {
    /// Other moves than the puzzle's: adjacent, knight, king, camel, zebra or giraffe
    #[arg(long, value_name = "NAME")]
    moves: Option<String>,
}

impl MovesFlag {
    /// The puzzle that `name` gives, of any size. A size has the moves `of_a_size`.
    pub(super) fn open(&self, name: &str, of_a_size: &str) -> Result<Puzzle> {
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
pub(super) struct PuzzleFlags {
    #[command(flatten)]
    pub(super) moves: MovesFlag,
    /// Another goal than the puzzle's: a position, blank-first or snail
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    goal: Option<String>,
}

impl PuzzleFlags {
    /// The puzzle that `name` gives, once its board is seen to be small enough to store.
    pub(super) fn open(&self, name: &str) -> Result<Puzzle> {
        let puzzle = self.moves.open(name, "adjacent")?;
        puzzle.board().check_storable()?;
        let Some(goal) = &self.goal else { return Ok(puzzle) };
        read(goal, |text| puzzle.with_goal(text).map_err(|error| error.context("in --goal")))
    }
}

/// What `reader` makes of an argument that is an existing file, `-`, or else the text itself.
pub(super) fn read<T>(argument: &str, reader: impl FnOnce(&str) -> Result<T>) -> Result<T> {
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
pub(super) fn read_position(puzzle: &Puzzle, argument: &str) -> Result<Position> {
    read(argument, |text| puzzle.read_position(text))
}

/// The pack of `puzzle` in `json`, which is the text of the file at `path`.
pub(super) fn read_pack(path: &Path, json: &str, puzzle: &Puzzle) -> Result<Pack> {
    Pack::read(json, puzzle).map_err(|error| error.context(path.display()))
}

// For long work.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitFlags {
    /// Give up after this long; 0 for never [default: 60 for `auto` solving and tours, else never]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Hold at most this much, such as 512M or 4G [default: half the machine's, up to 8G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// Work on at most this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl LimitFlags {
    /// The limits alone, for work that has no progress bar and handles signals itself.
    pub(super) fn silent(&self, default_time: Option<Duration>) -> Limits {
        let mut limits = Limits::default();
        if let Some(time) = self.time_limit.or(default_time).filter(|time| !time.is_zero()) {
            limits = limits.time(time);
        }
        if let Some(memory) = self.memory {
            limits = limits.memory(memory.min(crate::host::memory() / 8 * 7));
        }
        self.threads.map_or(limits.clone(), |threads| limits.threads(threads.into()))
    }

    /// The limits, with Ctrl-C to cancel and progress shown on a terminal.
    pub(super) fn limits(&self, default_time: Option<Duration>) -> Limits {
        progress::attach(self.silent(default_time).cancel(interrupt::flag()))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    /// Some thirty years, which any clock can add to the present.
    const FOREVER: f64 = 1e9;
    let number =
        text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok().filter(|&number| number >= 0.0);
    number
        .map(|number| Duration::from_secs_f64(number.min(FOREVER)))
        .ok_or("give seconds, such as 2.5, or 0 for no limit")
}

fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let power = ['K', 'M', 'G', 'T']
        .iter()
        .position(|&unit| text.ends_with(unit))
        .map_or(0, |unit| unit + 1);
    let number = text[..text.len() - power.min(1)].trim().parse::<f64>().ok();
    let bytes = number.map(|number| (number * 1024_f64.powi(power as i32)) as u64);
    bytes.filter(|&bytes| bytes > 0).ok_or("give a size above zero, such as 512M or 4G")
}

// For a command that makes a game.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct GameFlag {
    /// Another game than the puzzle's
    #[arg(long, value_name = "GAME", ignore_case = true, value_parser = one_of(Game::NAMES))]
    pub(super) game: Option<Game>,
}

/// The parser of a flag that takes the name of one of `choices`, in any letter case.
pub(super) fn one_of<T: Copy + Default + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).map(|found| {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&found));
        chosen.map(|(_, choice)| *choice).unwrap_or_default()
    })
}

// For anything random.
#[derive(Clone, Default, clap::Args)]
pub(super) struct SeedFlag {
    /// Make the random choices repeatable: one seed, one result
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

impl SeedFlag {
    pub(super) fn or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(crate::host::fresh_seed)
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(super) struct JsonFlag {
    /// Print JSON instead of text
    #[arg(long)]
    pub(super) json: bool,
}

// For output that can be too large to read.
#[derive(Clone, Copy, Default, clap::Args)]
pub(super) struct FullFlag {
    /// Print everything, even where that is too much to read on a terminal
    #[arg(long)]
    full: bool,
}

impl FullFlag {
    /// Whether to print this many cells or slides, rather than a summary.
    pub(super) fn shows(self, items: usize) -> bool {
        const READABLE: usize = 2500;
        self.full || items <= READABLE || !io::IsTerminal::is_terminal(&io::stdout())
    }
}
