//! `engine clues`.

use movegraph::Cell;
use movegraph::levels::clues::{Clues, Grade, Setter};
use serde_json::json;

use crate::exit::{CommandResult, Exit, need};
use crate::flags::{self, DEFAULT_TIME, EndFlags, JsonFlag, LimitFlags, MovesFlag, SeedFlag};
use crate::input::Argument;
use crate::output;

/// Make partly numbered boards with exactly one completion: Hidato, Numbrix and knight's puzzles
///
/// Each is one line, which `tour --given` solves, `play --given` plays and `render --sheet` prints. A
/// puzzle yields to the deductions of its grade, and not to those of the grade below. The time limit
/// is for each puzzle.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine clues 8x8 --grade hard
  engine clues 9x9 --moves adjacent --count 6 > week.txt
  engine clues hex19 --json")]
pub(crate) struct Args {
    /// A puzzle or graph file, a bundled puzzle (see `engine list`), or a size, which has king's moves
    puzzle: Argument,
    /// Which deductions it takes
    #[arg(long, value_name = "GRADE", ignore_case = true, value_parser = flags::one_of(Grade::NAMES), default_value = "medium")]
    grade: Grade,
    /// How many puzzles, all different
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    moves: MovesFlag,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args) -> CommandResult {
    let limits = args.limits.enforce_for_each(Some(DEFAULT_TIME));
    let puzzle = args.moves.open(&args.puzzle, "king")?;
    let board = puzzle.board();
    let mut setter =
        Setter::new(board, &args.ends.rules_for_new_clues(&puzzle)?, args.seed.or_fresh())?;
    for _ in 0..args.count {
        let Clues { given, tour, grade, .. } = need(setter.set(args.grade, &limits))?;
        let given = puzzle.write_given(&given);
        if args.json.json {
            let path: Vec<String> = tour.cells().map(|cell: Cell| board.name(cell)).collect();
            output::print_json(
                &json!({ "status": "found", "grade": grade, "given": given, "path": path }),
            )?;
        } else {
            output::print(|out| writeln!(out, "{given}"))?;
        }
    }
    Ok(Exit::Done)
}
