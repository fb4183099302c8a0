//! `engine verify`.

use std::io::{self, Write};

use movegraph::solve::{Loss, Review, Solver};
use movegraph::text::{Illegal, Letters, Replay};
use movegraph::view::text;
use movegraph::words::{counted, grouped};
use movegraph::{Error, Metric, Outcome, Position, Puzzle, Slide, Stop};
use serde_json::json;

use crate::exit::{CommandResult, Exit};
use crate::flags::{
    DEFAULT_TIME, FullFlag, JsonFlag, LettersFlag, LimitFlags, POSITION_HELP, PUZZLE_HELP,
    PuzzleFlags,
};
use crate::input::Argument;
use crate::{exit, flags, output, remarks, supervisor};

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

pub(super) fn run(args: Args) -> CommandResult {
    if args.review {
        args.limits.enforce();
    }
    let (puzzle, start) = args.flags.open_at(&args.puzzle, &args.position)?;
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
    let review = args.review.then(|| Reviewed::new(&puzzle, &start, &replay.slides, &args.limits));
    let letters = args.letters.on(&puzzle)?;

    if args.format.json {
        let mut answer = json!({
            "status": if fault.is_none() { "solved" } else { "wrong" },
            "position": puzzle.write_position(&start),
            "metric": puzzle.metric().name(),
            "length": puzzle.length(&replay.slides),
            "slides": length,
            "runs": runs,
            "reached": puzzle.write_position(&replay.position),
            "reason": fault,
        });
        review.inspect(|review: &Reviewed| review.add_json(&mut answer));
        output::print_json(&answer)?;
    } else {
        output::print(|out| {
            let draw = |position: &Position| args.full.draw(&puzzle, position);
            writeln!(out, "{}\n\n{}", text::title(&puzzle), draw(&start))?;
            match &fault {
                None if puzzle.metric() == Metric::Run => {
                    writeln!(
                        out,
                        "Solved in {}, or {}.",
                        counted(runs, "run"),
                        counted(length, "slide")
                    )
                }
                None => writeln!(
                    out,
                    "Solved in {}, or {}.",
                    counted(length, "slide"),
                    counted(runs, "straight run")
                ),
                Some(fault) => {
                    write!(out, "Wrong: {fault}. The board is then:\n\n{}", draw(&replay.position))
                }
            }?;
            review.as_ref().map_or(Ok(()), |review| review.write(out, letters, args.full))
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
        None if puzzle.is_solved(&replay.position) => None,
        None => Some(format!(
            "every move is legal, but the goal is not reached after {}",
            counted(puzzle.length(&replay.slides), puzzle.metric().name())
        )),
    }
}

/// The review of the legal slides, as far as it came.
struct Reviewed<'a> {
    puzzle: &'a Puzzle,
    slides: &'a [Slide],
    review: Review,
    /// Why some distances are unknown.
    shortfall: Option<String>,
}

impl<'a> Reviewed<'a> {
    fn new(puzzle: &'a Puzzle, start: &Position, slides: &'a [Slide], limits: &LimitFlags) -> Self {
        let outcome = Solver::new(puzzle).review(start, slides, &limits.rest(Some(DEFAULT_TIME)));
        supervisor::has_result();
        let mut shortfall = exit::reason(&outcome);
        let mut review = Review::default();
        match outcome {
            Outcome::Found((found, stop)) => {
                (review, shortfall) = (found, stop.map(|stop: Stop| exit::advice(stop)))
            }
            _ => review.remaining = vec![None; slides.len() + 1],
        }
        Self { puzzle, slides, review, shortfall }
    }

    fn add_json(&self, answer: &mut serde_json::Value) {
        let names = |slide: &Slide| [slide.from, slide.to].map(|at| self.puzzle.board().name(at));
        let loss = |loss: &Loss| {
            json!({
                "move": loss.number,
                "slide": loss.slides.start + 1,
                "wasted": loss.wasted,
                "played": Vec::from_iter(self.slides[loss.slides.clone()].iter().map(names)),
                "better": Vec::from_iter(loss.better.iter().map(names)),
            })
        };
        answer["remaining"] = json!(self.review.remaining);
        answer["losses"] = self.review.losses.iter().map(loss).collect();
        answer["unproven"] = json!(self.shortfall);
    }

    fn write(&self, out: &mut dyn Write, letters: Letters, full: FullFlag) -> io::Result<()> {
        let Self { puzzle, slides, review: Review { remaining, losses, .. }, .. } = self;
        let unit = puzzle.metric().name();
        if let Some(shortest) = remaining[0] {
            let wasted: usize = losses.iter().map(|loss: &Loss| loss.wasted).sum();
            let (moves, wasted) = (counted(losses.len(), "move"), counted(wasted, unit));
            let shortest = counted(shortest, unit);
            writeln!(
                out,
                "\nThe shortest solution has {shortest}. {moves} lost ground, and cost {wasted}."
            )?;
        }
        if let Some(shortfall) = &self.shortfall {
            let unknown =
                counted(remaining.iter().filter(|left| left.is_none()).count(), "position");
            writeln!(out, "\nNo distance is proven for the first {unknown}: {shortfall}.")?;
        }
        if !full.shows(slides.len()) {
            return writeln!(out, "(too many moves to list here; --full lists them)");
        }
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
            match losses.next_if(|loss: &&Loss| loss.number == number) {
                Some(loss) if loss.better.is_empty() => writeln!(out, "  it was solved already"),
                Some(loss) => {
                    writeln!(out, "  cost {}; better: {}", loss.wasted, spelt(&loss.better))
                }
                None => writeln!(out),
            }?;
        }
        Ok(())
    }
}
