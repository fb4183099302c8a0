//! `engine verify`.

use movegraph::text::{Illegal, Replay};
use movegraph::view::text;
use movegraph::words::{counted, grouped};
use movegraph::{Error, Position, Puzzle};
use serde_json::json;

use crate::exit::{CommandResult, Exit};
use crate::flags::{FullFlag, JsonFlag, LettersFlag, POSITION_HELP, PUZZLE_HELP, PuzzleFlags};
use crate::input::Argument;
use crate::{flags, output, remarks};

/// Replay a solution, and name its first illegal move
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine verify 3x3 \"1 2 3/4 5 6/_ 7 8\" L2\n  engine verify hex7 \"_ 2/3 1 4/5 6\" B2-A3"
)]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    #[arg(help = POSITION_HELP)]
    position: Argument,
    /// Slides such as "B2-B1 C2-B2", directions such as R2U2LD, or the tokens to push; a file, or -
    solution: Argument,
    #[command(flatten)]
    letters: LettersFlag,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    full: FullFlag,
}

pub(super) fn run(args: Args) -> CommandResult {
    let puzzle = args.flags.open(&args.puzzle)?;
    let (puzzle, start) = args.flags.start(&puzzle, &args.position.text()?)?;
    let moves = args.letters.read(&puzzle, &args.solution)?;
    let replay = puzzle.replay(&start, &moves);
    if let Some(unclear @ Illegal::Ambiguous(_)) = replay.illegal {
        let (number, why) = (grouped(replay.slides.len() + 1), unclear.explain(&puzzle));
        return Err(Error::new(format!("at move {number}, {why}"))
            .fix("write it as FROM-TO")
            .into());
    }
    let fault = fault(&puzzle, &replay).map(|wrong: String| {
        match fault(&puzzle, &puzzle.replay(&start, &flags::mirrored(moves))) {
            Some(_) => remarks::qualified(&wrong),
            None => format!("{wrong}; {}", args.letters.other_way()),
        }
    });
    let (length, runs) = (replay.slides.len(), puzzle.count_runs(&replay.slides));

    if args.format.json {
        output::print_json(&json!({
            "status": if fault.is_none() { "solved" } else { "wrong" },
            "position": puzzle.write_position(&start),
            "length": length,
            "runs": runs,
            "reached": puzzle.write_position(&replay.position),
            "reason": fault,
        }))?;
    } else {
        output::print(|out| {
            let draw = |position: &Position| args.full.draw(&puzzle, position);
            writeln!(out, "{}\n\n{}", text::title(&puzzle), draw(&start))?;
            match &fault {
                None => writeln!(
                    out,
                    "Solved in {}, or {}.",
                    counted(length, "slide"),
                    counted(runs, "straight run")
                ),
                Some(fault) => {
                    write!(out, "Wrong: {fault}. The board is then:\n\n{}", draw(&replay.position))
                }
            }
        })?;
    }
    Ok(if fault.is_none() { Exit::Done } else { Exit::Impossible })
}

/// Why the moves are no solution, if they are none.
fn fault(puzzle: &Puzzle, replay: &Replay) -> Option<String> {
    let played = replay.slides.len();
    match &replay.illegal {
        Some(illegal) => {
            Some(format!("move {} is illegal ({})", grouped(played + 1), illegal.explain(puzzle)))
        }
        None if replay.position == *puzzle.goal() => None,
        None => Some(format!(
            "every move is legal, but the goal is not reached after {}",
            counted(played, "slide")
        )),
    }
}
