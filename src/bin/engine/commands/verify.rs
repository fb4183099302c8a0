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

/// Check a solution move by move, and show where it fails or wastes moves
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
    /// Slides such as "B2-B1 C2-B2", directions such as R2U2LD, the tokens to push, or "A right 2" for blocks; a file, or -
    solution: Argument,
    /// Show the fewest moves left after each move, and a better move for each one that was wasted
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
        None if puzzle.metric() != Metric::Slide => {
            let moves = counted(puzzle.length(&replay.slides), puzzle.metric().noun());
            writeln!(out, "Solved in {moves}, or {slides}.")
        }
        None if puzzle.has_blocks() => writeln!(out, "Solved in {slides}."),
        None => writeln!(out, "Solved in {slides}, or {}.", counted(report.runs(), "straight run")),
        Some(reason) => {
            write!(out, "Wrong: {reason}. The board is then:\n\n{}", draw(&replay.position))
        }
    }?;
    let Some(review) = review else { return Ok(()) };
    if let Some(proof) = &review.impossible {
        return writeln!(
            out,
            "\nThere is nothing to review, since no moves can solve this position: {proof}."
        );
    }
    write_summary(out, puzzle, review)?;
    if full.shows(replay.slides.len()) {
        write_table(out, report, review, letters)
    } else {
        writeln!(out, "(too many moves to list here; --full lists them)")
    }
}

fn write_summary(out: &mut dyn Write, puzzle: &Puzzle, review: &ReviewReport) -> io::Result<()> {
    let ReviewReport { remaining, losses, unproven, .. } = review;
    let unit = puzzle.metric().noun();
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
    report: &VerifyReport,
    review: &ReviewReport,
    letters: Letters,
) -> io::Result<()> {
    let ReviewReport { remaining, losses, .. } = review;
    let (puzzle, slides, mut position) =
        (&report.puzzle, &report.replay.slides, report.position.clone());
    let spelt =
        |position: &Position, slides: &[Slide]| puzzle.write_briefly(position, slides, letters);
    let left = |made: usize| remaining[made].map_or("?".to_owned(), grouped);
    let moves = || puzzle.metric().moves(puzzle.board(), slides);
    let played = Vec::from_iter(moves().map(|played| {
        let before = position.clone();
        played.iter().for_each(|&slide| puzzle.apply(&mut position, slide));
        (played.len(), spelt(&before, played), before)
    }));
    let width = played.iter().map(|(_, text, _)| text.chars().count()).fold(6, usize::max);
    writeln!(out, "\n move  {:width$}  left\n       {:width$}  {:>4}", "played", "", left(0))?;
    let (mut made, mut losses) = (0, losses.iter().peekable());
    for (number, (slides, text, before)) in (1..).zip(played) {
        made += slides;
        write!(out, "{number:>5}  {text:width$}  {:>4}", left(made))?;
        match losses.next_if(|loss| loss.number == number) {
            Some(loss) if loss.better.is_empty() => writeln!(out, "  it was solved already"),
            Some(loss) => {
                writeln!(out, "  cost {}; better: {}", loss.wasted, spelt(&before, &loss.better))
            }
            None => writeln!(out),
        }?;
    }
    Ok(())
}
