//! `engine verify`.

use movegraph::text::{Move, Replay};
use movegraph::view::text;
use movegraph::words::{counted, grouped};
use movegraph::{Position, Puzzle};
use serde_json::json;

use crate::exit::{CommandResult, Exit};
use crate::flags::{FullFlag, JsonFlag, POSITION_HELP, PUZZLE_HELP, PuzzleFlags};
use crate::{flags, output};

/// Replay a solution, and name its first illegal move
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine verify 3x3 \"1 2 3/4 5 6/_ 7 8\" L2\n  engine verify hex7 \"_ 2/3 1 4/5 6\" B2-A3"
)]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,
    #[arg(help = POSITION_HELP)]
    position: String,
    /// Slides such as "B2-B1 C2-B2", or the tokens' directions such as R2U2LD; a file, or -
    solution: String,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    full: FullFlag,
}

pub(super) fn run(args: Args) -> CommandResult {
    let puzzle = args.flags.open(&args.puzzle)?;
    let start = flags::read_position(&puzzle, &args.position)?;
    let moves = flags::read(&args.solution, |text| puzzle.read_moves(text))?;
    let replay = puzzle.replay(&start, &moves);
    let fault = fault(&puzzle, &replay).map(|fault| fault + hint(&puzzle, &start, &moves));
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

/// Half the world's solvers letter the blank's direction, so that reading is tried too.
fn hint(puzzle: &Puzzle, start: &Position, moves: &[Move]) -> &'static str {
    let mirrored: Vec<Move> = moves.iter().map(|written| written.mirrored()).collect();
    match fault(puzzle, &puzzle.replay(start, &mirrored)) {
        Some(_) => "",
        None => {
            "; the letters would work if they named the blank's direction, but they name the token's: swap L with R and U with D"
        }
    }
}
