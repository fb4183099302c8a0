//! `engine solve`.

mod batch;
mod report;

use movegraph::solve::{Algorithm, Solver};
use movegraph::{Error, Position, Puzzle};
use report::SolveReport;

use crate::exit::CommandResult;
use crate::flags::{
    DEFAULT_TIME, FullFlag, JsonFlag, LimitFlags, POSITION_HELP, PUZZLE_HELP, PuzzleFlags,
};
use crate::{flags, interrupt, output};

/// Solve a position, or a batch of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine solve 3x3 \"8 6 7/2 5 4/3 _ 1\"
  engine solve guarini --steps
  engine shuffle fifteen --count 100 | engine solve fifteen --batch -")]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,
    #[arg(help = format!("{POSITION_HELP} [default: the puzzle's start]"))]
    position: Vec<String>,
    /// Solve each line of this file, or of - for standard input, and print a line for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "steps", "teach"])]
    batch: Option<String>,
    /// How to search
    #[arg(long, value_name = "A", value_enum, ignore_case = true, default_value_t = Method::Auto)]
    algorithm: Method,
    /// Show the board after each move
    #[arg(long)]
    steps: bool,
    /// Solve a rectangle as people do by hand, in named stages
    #[arg(long, conflicts_with = "algorithm")]
    teach: bool,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    full: FullFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// Optimal when the limits allow, else the best solution found
    Auto,
    /// Breadth-first search: optimal, and hungry for memory
    Bfs,
    /// A*: optimal
    Astar,
    /// IDA* with pattern databases: optimal, and the fastest proof
    Idastar,
    /// Any solution, on boards of any size
    Quick,
}

impl From<Method> for Algorithm {
    fn from(method: Method) -> Self {
        match method {
            Method::Auto => Self::Auto,
            Method::Bfs => Self::Bfs,
            Method::Astar => Self::AStar,
            Method::Idastar => Self::IdaStar,
            Method::Quick => Self::Quick,
        }
    }
}

pub(super) fn run(args: Args) -> CommandResult {
    let puzzle = args.flags.open(&args.puzzle)?;
    let limits = || args.limits.limits((args.algorithm == Method::Auto).then_some(DEFAULT_TIME));
    if let Some(file) = &args.batch {
        return batch::run(&puzzle, file, args.algorithm.into(), &limits(), args.format);
    }
    let position = position(&puzzle, &args.position)?;
    let answer = if args.teach {
        SolveReport::taught(&puzzle, position, &limits())?
    } else {
        SolveReport::search(
            &puzzle,
            &Solver::new(&puzzle),
            position,
            args.algorithm.into(),
            &limits(),
        )
    };
    interrupt::acknowledge();
    output::print(|out| match args.format.json {
        true => answer.write_json(out, None, args.steps),
        false => answer.write_text(out, args.steps, args.full),
    })?;
    Ok(answer.exit())
}

/// The position in `words`, which are several if the user left out the quotes.
fn position(puzzle: &Puzzle, words: &[String]) -> Result<Position, Error> {
    if !words.is_empty() {
        return flags::read_position(puzzle, &words.join(" "));
    }
    puzzle.start().cloned().ok_or_else(|| {
        Error::new("no position is given, and the puzzle has no `start` for this goal")
            .fix("give a position, or --batch FILE; `engine shuffle` makes some")
    })
}
