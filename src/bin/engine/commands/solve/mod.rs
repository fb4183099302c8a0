//! `engine solve`.

mod batch;
mod question;
mod text;

use movegraph::report::{self, Origin, SolveOptions};
use movegraph::solve::Solver;
use movegraph::{Error, Position, Puzzle, PuzzleName, Result};
use question::QuestionFlags;

use crate::flags::{
    Argument, FullFlag, Inputs, JsonFlag, LettersFlag, LimitFlags, POSITION_HELP, PUZZLE_HELP,
    PuzzleFlags,
};
use crate::process::exit::CommandResult;
use crate::process::{output, supervisor};

/// Solve a sliding puzzle from one position, or from each of many
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine solve \"8 6 7/2 5 4/3 _ 1\"
  engine solve 4x4 --scramble D2R3UL
  engine solve guarini --steps
  engine solve klotski BAAC/DAAE/DFFE/GHHI/.JJ.
  engine solve AAB./C.BE/CD.E/FF.. --blocks free --goal \"????/????/????/??AA\"
  engine solve \"8 6 7/2 5 4/3 _ 1\" --metric run --all
  engine solve \"8 6 7/2 5 4/3 _ 1\" --goal \"1 2 3/? ? ?/? ? ?\"
  engine shuffle fifteen --count 100 | engine solve fifteen --batch -")]
pub(crate) struct Args {
    #[arg(help = format!("{PUZZLE_HELP} [default: the rectangle that POSITION implies]"))]
    puzzle: Argument,
    #[arg(help = format!("{POSITION_HELP} [default: the puzzle's start]"))]
    position: Vec<Argument>,
    /// Solve each line of this file, or of - for standard input, and print a line for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "steps", "teach"])]
    batch: Option<Argument>,
    /// Make these moves from the goal, and solve the position that results. Give the text, a file,
    /// or - for standard input
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["position", "batch"])]
    scramble: Option<Argument>,
    #[command(flatten)]
    question: QuestionFlags,
    /// Show the board after each move
    #[arg(long)]
    steps: bool,
    /// Solve a rectangle as people do by hand, in named stages
    #[arg(long)]
    teach: bool,
    #[command(flatten)]
    letters: LettersFlag,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    full: FullFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    let Args { teach, steps, letters: LettersFlag { letters }, .. } = args;
    let options = SolveOptions { teach, steps, letters, ..args.question.options() };
    let question = options.question()?;
    if let Some(file) = &args.batch {
        return batch::run(&args, options, file, inputs);
    }
    args.limits.enforce();
    let (puzzle, position) = puzzle_and_position(&args, inputs)?;
    let limits = args.limits.rest(question.default_time());
    let mut report = options.ask(&puzzle, &Solver::new(&puzzle), position, &limits)?;
    supervisor::has_result();
    report.warnings = inputs.doubts().to_vec();
    if args.format.json {
        output::print_json(&report)?;
    } else {
        output::print(|out| text::write(out, &report, args.full))?;
    }
    Ok(report.status().into())
}

/// The puzzle and the position. That is several words if the user left out the quotes.
fn puzzle_and_position(args: &Args, inputs: &mut Inputs) -> Result<(Puzzle, Position)> {
    let Args { puzzle: first, position: rest, flags, .. } = args;
    let is_alone = rest.is_empty() && args.scramble.is_none();
    let puzzle = if is_alone && (first.is_stdin() || is_file_of_any_kind(first)) {
        let text = inputs.text(first)?;
        if !is_a_puzzle_file(&text.text) {
            return flags.start_on_a_rectangle(&text, inputs);
        }
        match first.path().is_file() {
            true => flags.open(first, inputs)?,
            false => flags
                .setup_of(Origin::Puzzle(Puzzle::parse(&text.text)?), inputs)?
                .puzzle(inputs)?,
        }
    } else if args.scramble.is_none()
        && (begins_a_position(first) || is_alone && flags.is_a_drawing(first))
    {
        let words = Argument::joined([first].into_iter().chain(rest));
        return flags.start_on_a_rectangle(&inputs.text(&words)?, inputs);
    } else if rest.is_empty() {
        flags.open(first, inputs)?
    } else {
        return flags.open_at(first, &Argument::joined(rest.iter()), inputs);
    };
    let position = match &args.scramble {
        Some(moves) => {
            let (moves, letters) = args.letters.read(&puzzle, moves, inputs)?;
            report::scrambled(&puzzle, moves, letters)?
        }
        None => puzzle.start().cloned().ok_or_else(|| {
            Error::new("no position is given, and the puzzle has no `start` for this goal")
                .fix("give a position, --scramble or --batch; `engine shuffle` makes some")
        })?,
    };
    Ok((puzzle, position))
}

/// Whether `argument` is a file whose name does not say that it holds a puzzle.
fn is_file_of_any_kind(argument: &Argument) -> bool {
    let ending = argument.path().extension();
    argument.is_file() && ending.is_none_or(|ending| !ending.eq_ignore_ascii_case("toml"))
}

/// Whether `text` is meant for a puzzle file: it has a `[board]` table, in any of TOML's spellings.
fn is_a_puzzle_file(text: &str) -> bool {
    text.lines().any(|line| {
        let line: String = line.chars().filter(|c| !" \t\"'".contains(*c)).take(8).collect();
        ["[board]", "board.", "board={"].iter().any(|start| line.starts_with(start))
    })
}

/// Whether `argument` is neither a puzzle nor a slip in naming one.
fn begins_a_position(argument: &Argument) -> bool {
    let is_a_name = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && word.len() > 1
            && word.chars().all(|c| c.is_alphanumeric() || c == '-')
    };
    let is_a_size = matches!(argument.puzzle_name(), PuzzleName::Size(_));
    let is_no_puzzle = |word: &str| !is_a_size && !is_a_name(word) && !word.ends_with(".toml");
    !argument.is_file() && !argument.is_stdin() && argument.as_str().is_some_and(is_no_puzzle)
}
