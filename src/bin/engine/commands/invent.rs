//! `engine invent`.

use movegraph::report::InventQuestion;
use movegraph::words::counted;

use crate::flags::{Argument, Inputs, JsonFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags, SeedFlag};
use crate::process::exit::{CommandResult, Exit};
use crate::process::output;

/// Invent new starts for a puzzle of blocks, one a line
///
/// Each keeps the board, the goal and the blocks that the goal names. The other blocks are chosen from the
/// shapes in the puzzle's start. Its distance from the goal is proven.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine invent traffic --distance 20 --count 5
  engine invent klotski --seed 1")]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    /// How many moves each must take [default: the most that a few seconds of work find]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    distance: Option<u32>,
    /// How many starts to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    args.limits.enforce();
    let puzzle = args.flags.open_sliding(&args.puzzle, inputs)?;
    let mut question = InventQuestion::default();
    question.distance = args.distance.map(|distance| distance as usize);
    question.seed = args.seed.or_fresh();
    for report in question.ask(&puzzle, args.count, &args.limits.rest(None))? {
        let report = report?;
        if args.format.json {
            output::print_json(&report)?;
        } else {
            // The distance is a comment, so that the line reads back as a position.
            let distance = counted(report.distance, report.metric.noun());
            output::print(|out| writeln!(out, "{}  # {distance}", report.position))?;
        }
    }
    Ok(Exit::Done)
}
