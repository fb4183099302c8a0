//! `engine shuffle`.

use movegraph::levels::Pick;
use movegraph::report::ShuffleQuestion;

use crate::flags::{
    Argument, Inputs, JsonFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags, SeedFlag, one_of, refuse,
};
use crate::process::exit::{CommandResult, Exit};
use crate::process::{output, supervisor};

/// Print random solvable positions, one a line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine shuffle fifteen --count 100 --seed 1 > batch.txt
  engine shuffle hex --distance 18 --pick tricky")]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    /// How many positions to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Print only positions whose shortest solution has exactly this many moves, all different
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    distance: Option<u32>,
    /// Which positions at that distance: any, or `tricky` ones, which have few shortest solutions
    /// and make a token move away from its home [default: uniform]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = one_of(Pick::NAMES))]
    pick: Option<Pick>,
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
    if args.distance.is_none() {
        refuse("a shuffle without --distance", &[args.flags.metric_flag()])?;
    }
    let (puzzle, limits) = (args.flags.open_sliding(&args.puzzle, inputs)?, args.limits.rest(None));
    let mut question = ShuffleQuestion::default();
    question.distance = args.distance.map(|distance| distance as usize);
    question.pick = args.pick.unwrap_or_default();
    question.seed = args.seed.or_fresh();
    let reports = question.ask(&puzzle, args.count, &limits)?;
    if args.distance.is_some() {
        supervisor::has_result();
    }
    let mut halt = None;
    output::print(|out| {
        for report in reports.map_while(|report| report.map_err(|why| halt = Some(why)).ok()) {
            let line =
                if args.format.json { serde_json::to_string(&report)? } else { report.position };
            // In one piece, so that giving up never leaves half a position.
            out.write_all((line + "\n").as_bytes())?;
        }
        Ok(())
    })?;
    halt.map_or(Ok(Exit::Done), |halt| Err(halt.into()))
}
