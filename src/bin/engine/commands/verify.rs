//! `engine verify`.

use std::io::{self, Write};

use movegraph::report::{DEFAULT_TIME, ReviewReport, VerifyReport};
use movegraph::text::Letters;
use movegraph::view::text;
use movegraph::words::{counted, grouped};
use movegraph::{Metric, Position, Puzzle, Slide};

use crate::flags::{
    Argument, FullFlag, Inputs, JsonFlag, LettersFlag, LimitFlags, POSITION_HELP, PUZZLE_HELP,
    PuzzleFlags,
};
use crate::process::exit::CommandResult;
use crate::process::{output, supervisor};

/// Replay a solution, and name its first illegal move or review it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine verify 3x3 \"1 2 3/4 5 6/_ 7 8\" L2
  engine verify 3x3 \"1 2 3/4 5 6/_ 7 8\" DUL2 --review
  engine verify hex7 \"_ 2/3 1 4/5 6\" B2-A3")]
#[command(group(
    clap::ArgGroup::new("of_a_review").args(["time_limit", "memory", "threads"]).multiple(true).requires("review")
))]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    #[arg(help = POSITION_HELP)]
    position: Argument,
    /// Slides such as "B2-B1 C2-B2", directions such as R2U2LD, or the tokens to push; a file, or -
    solution: Argument,
    /// Show the distance along the way, the moves that lost ground, and a better one for each
    #[arg(long)]
    review: bool,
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
    if args.review {
        args.limits.enforce();
    }
    let (puzzle, start) = args.flags.open_at(&args.puzzle, &args.position, inputs)?;
    let (moves, letters) = args.letters.read(&puzzle, &args.solution, inputs)?;
    let mut report = VerifyReport::new(&puzzle, start, moves, letters, inputs.doubts())?;
    if args.review {
        report.add_review(inputs.doubts(), &args.limits.rest(Some(DEFAULT_TIME)));
        supervisor::has_result();
    }
    if args.format.json {
        output::print_json(&report)?;
    } else {
        output::print(|out| write(out, &report, letters, args.full))?;
    }
    Ok(report.status().into())
}

fn write(
    out: &mut dyn Write,
    report: &VerifyReport,
    letters: Letters,
    full: FullFlag,
) -> io::Result<()> {
    let VerifyReport { puzzle, position, replay, reason, review, .. } = report;
    let draw = |position: &Position| full.draw(puzzle, position);
    writeln!(out, "{}\n\n{}", text::title(puzzle), draw(position))?;
    let slides = counted(replay.slides.len(), "slide");
    match reason {
        None if puzzle.metric() == Metric::Run => {
            writeln!(out, "Solved in {}, or {slides}.", counted(report.runs(), "run"))
        }
        None => writeln!(out, "Solved in {slides}, or {}.", counted(report.runs(), "straight run")),
        Some(reason) => {
            write!(out, "Wrong: {reason}. The board is then:\n\n{}", draw(&replay.position))
        }
    }?;
    let Some(review) = review else { return Ok(()) };
    write_summary(out, puzzle, review)?;
    if full.shows(replay.slides.len()) {
        write_table(out, puzzle, &replay.slides, review, letters)
    } else {
        writeln!(out, "(too many moves to list here; --full lists them)")
    }
}

fn write_summary(out: &mut dyn Write, puzzle: &Puzzle, review: &ReviewReport) -> io::Result<()> {
    let ReviewReport { remaining, losses, unproven, .. } = review;
    let unit = puzzle.metric().name();
    if let Some(shortest) = remaining[0] {
        let wasted: usize = losses.iter().map(|loss| loss.wasted).sum();
        let (moves, wasted) = (counted(losses.len(), "move"), counted(wasted, unit));
        let shortest = counted(shortest, unit);
        writeln!(
            out,
            "\nThe shortest solution has {shortest}. {moves} lost ground, and cost {wasted}."
        )?;
    }
    if let Some(unproven) = unproven {
        let unknown = counted(remaining.iter().filter(|left| left.is_none()).count(), "position");
        writeln!(out, "\nNo distance is proven for the first {unknown}: {unproven}.")?;
    }
    Ok(())
}

/// Each move with the distance after it, and a better move for each one that lost ground.
fn write_table(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    slides: &[Slide],
    review: &ReviewReport,
    letters: Letters,
) -> io::Result<()> {
    let ReviewReport { remaining, losses, .. } = review;
    let spelt = |slides: &[Slide]| {
        puzzle.write_letters_of(letters, slides).unwrap_or_else(|| puzzle.write_slides(slides))
    };
    let left = |made: usize| remaining[made].map_or("?".to_owned(), grouped);
    let moves = || puzzle.metric().moves(puzzle.board(), slides);
    let width = moves().map(|played| spelt(played).chars().count()).fold(6, usize::max);
    writeln!(out, "\n move  {:width$}  left\n       {:width$}  {:>4}", "played", "", left(0))?;
    let (mut made, mut losses) = (0, losses.iter().peekable());
    for (number, played) in (1..).zip(moves()) {
        made += played.len();
        write!(out, "{number:>5}  {:width$}  {:>4}", spelt(played), left(made))?;
        match losses.next_if(|loss| loss.number == number) {
            Some(loss) if loss.better.is_empty() => writeln!(out, "  it was solved already"),
            Some(loss) => {
                writeln!(out, "  cost {}; better: {}", loss.wasted, spelt(&loss.better))
            }
            None => writeln!(out),
        }?;
    }
    Ok(())
}
