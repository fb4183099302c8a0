//! `engine shuffle`.

use movegraph::levels::{Generator, Pick};
use movegraph::words::counted;
use movegraph::{Error, Metric, Outcome, Position, Puzzle};
use serde_json::json;

use crate::exit::{CommandResult, Exit, Failure, need};
use crate::flags::{JsonFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags, SeedFlag, one_of};
use crate::input::Argument;
use crate::output::print;
use crate::{remarks, supervisor};

/// Print solvable positions other than the goal, one a line: uniform, or at an exact distance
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
    /// Print distinct positions that are proven to be exactly this many moves from the goal
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    distance: Option<u32>,
    /// Which of those: `tricky` ones need a detour and have few shortest solutions [default: uniform]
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

pub(super) fn run(args: Args) -> CommandResult {
    args.limits.enforce();
    if args.pick == Some(Pick::Tricky) && args.distance.is_none() {
        let cause = "--pick tricky chooses among the positions at one distance";
        return Err(Error::new(cause).fix("add --distance D, or leave it out").into());
    }
    let puzzle = args.flags.open_sliding(&args.puzzle)?;
    let outcome = match args.distance {
        Some(distance) => at_distance(&args, &puzzle, distance as usize)?,
        None => {
            remarks::no_effect("a shuffle without --distance", &[args.flags.metric_flag()]);
            uniform(&args, &puzzle)?
        }
    };
    need(outcome).map(|()| Exit::Done)
}

fn uniform(args: &Args, puzzle: &Puzzle) -> Result<Outcome<()>, Failure> {
    let shuffles = match puzzle.shuffles(args.seed.or_fresh()) {
        Ok(shuffles) => shuffles,
        Err(error) => return Ok(Outcome::Impossible(error.to_string())),
    };
    let (budget, mut going) = (args.limits.rest(None).start(), Ok(()));
    let in_time = shuffles.take(args.count).take_while(|_| {
        going = budget.check();
        going.is_ok()
    });
    write(args, puzzle, in_time)?;
    Ok(going.into())
}

/// Where there are fewer positions than were asked for, prints them all and says so.
fn at_distance(args: &Args, puzzle: &Puzzle, distance: usize) -> Result<Outcome<()>, Failure> {
    let limits = args.limits.rest(None);
    let generator = Generator::new(puzzle).with_pick(args.pick.unwrap_or_default());
    let level = match generator.level(distance, args.count, args.seed.or_fresh(), &limits) {
        Outcome::Found(level) => level,
        failed => return Ok(failed.map(drop)),
    };
    supervisor::has_result();
    let found = level.problems.len();
    write(
        args,
        puzzle,
        level.problems.into_iter().take(args.count).map(|problem| problem.position),
    )?;
    if found >= args.count {
        return Ok(Outcome::Found(()));
    }
    let (found, distance) = (counted(found, "position"), counted(distance, puzzle.metric().name()));
    Ok(Outcome::Impossible(format!("this puzzle has only {found} at {distance} from the goal")))
}

fn write(
    args: &Args,
    puzzle: &Puzzle,
    positions: impl Iterator<Item = Position>,
) -> std::io::Result<()> {
    print(|out| {
        for position in positions.map(|position| puzzle.write_position(&position)) {
            let line = match args.format.json {
                true => {
                    let mut line = json!({ "status": "found", "position": position, "distance": args.distance });
                    if puzzle.metric() != Metric::Slide {
                        line["metric"] = puzzle.metric().name().into();
                    }
                    line.to_string()
                }
                false => position,
            };
            // In one piece, so that giving up never leaves half a position.
            out.write_all((line + "\n").as_bytes())?;
        }
        Ok(())
    })
}
