//! `engine clues`.

use movegraph::levels::clues::{Grade, Pattern};
use movegraph::report::{CluesQuestion, DEFAULT_TIME};

use crate::flags::{
    self, Argument, EndFlags, Inputs, JsonFlag, KindFlag, LimitFlags, MovesFlag, SeedFlag,
};
use crate::process::exit::{CommandResult, Exit};
use crate::process::output;

/// Make number puzzles that have exactly one answer: Hidato, Numbrix, knight's paths and waypoints
///
/// Each is one line, which `tour --given` solves, `play --given` plays and `render --sheet` prints. A
///  `medium` puzzle cannot be solved by the deductions of `easy` alone, nor a `hard` one by those
/// of `medium`. The time limit
/// is for each puzzle. With --kind waypoints, the line is for --waypoints instead of --given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine clues 8x8 --grade hard
  engine clues 9x9 --moves adjacent --count 6 > week.txt
  engine clues 9x9 --moves adjacent --pattern rim
  engine clues 7x7 --kind waypoints --walls 6
  engine clues hex19 --json")]
pub(crate) struct Args {
    /// A puzzle or graph file, a bundled puzzle (see `engine list`), or a size such as 6x6, which
    /// gets king's moves
    puzzle: Argument,
    /// How hard the puzzles are
    #[arg(long, value_name = "GRADE", ignore_case = true, value_parser = flags::one_of(Grade::NAMES), default_value = "medium")]
    grade: Grade,
    /// Where the clues stand: in a symmetric pattern (`half`, `quarter` or `mirror`), on the `rim`,
    /// or as in a drawing such as "x.x/.../x.x", where x is a clue. Give the drawing as text, as a
    /// file, or as - for standard input
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    pattern: Option<Argument>,
    #[command(flatten)]
    kind: KindFlag,
    /// Add up to this many walls to each puzzle of waypoints
    #[arg(long, value_name = "N", default_value_t = 0)]
    walls: usize,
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

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    let limits = args.limits.enforce_for_each(Some(DEFAULT_TIME));
    let kind = args.kind.kind.unwrap_or_default();
    let setup = args.moves.setup(&args.puzzle, inputs)?;
    let puzzle = args.ends.options().puzzle_for_new_clues(&setup, kind, inputs)?;
    let mut question = CluesQuestion::default();
    question.grade = args.grade;
    question.kind = kind;
    question.most_walls = args.walls;
    if let Some(pattern) = &args.pattern {
        question.pattern = match pattern.as_str().and_then(Pattern::named) {
            Some(named) => named,
            None => {
                let drawing = inputs.text(pattern)?;
                Pattern::read(puzzle.board(), &drawing.text)
                    .map_err(|error| drawing.locate(error))?
            }
        };
    }
    question.seed = args.seed.or_fresh();
    for (_, outcome) in (0..args.count).zip(question.ask(&puzzle, &limits)?) {
        let report = outcome.into_result()?;
        if args.json.json {
            output::print_json(&report)?;
        } else {
            output::print(|out| writeln!(out, "{}", report.line))?;
        }
    }
    Ok(Exit::Done)
}
