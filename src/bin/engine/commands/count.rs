//! `engine count`.

use movegraph::tour::Request;
use movegraph::view::text::title;
use movegraph::words::grouped;
use movegraph::{Board, Cell, Outcome, TourRules, count};
use serde_json::json;

use crate::exit::{CommandResult, Exit, need, reason};
use crate::flags::{EndFlags, JsonFlag, LimitFlags, MovesFlag, PUZZLE_HELP};
use crate::input::Argument;
use crate::output::{print, print_json};
use crate::{remarks, supervisor};

/// Count the tours of a board exactly
///
/// Closed tours count as cycles, wherever they begin. The cost grows steeply with the board's
/// width, and only slowly with its length.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  engine count 6x8 --closed\n  engine count 5x5 --start A1")]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP, default_value = "knight")]
    puzzle: Argument,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    moves: MovesFlag,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args) -> CommandResult {
    args.limits.enforce();
    let puzzle = args.moves.open(&args.puzzle, "knight")?;
    let (board, rules) = (puzzle.board(), args.ends.rules(&puzzle)?);
    board.check_storable()?;
    let request = Request::from(&rules);
    if rules.given.is_some() {
        remarks::note(
            "the count ignores the steps that the puzzle gives; `engine tour` completes them",
        );
    }
    let outcome = count::tours(board, &request, &args.limits.rest(None));
    supervisor::has_result();
    let exit = Exit::of(&outcome);
    if args.format.json {
        let count = if let Outcome::Found(count) = &outcome { Some(count) } else { None };
        print_json(&json!({
            "status": exit.status("counted"),
            "puzzle": puzzle.name(),
            "start": rules.start.map(|cell| board.name(cell)),
            "end": rules.end.map(|cell| board.name(cell)),
            "closed": rules.closed,
            "directed": count.map(|count| &count.directed),
            "undirected": count.map(|count| &count.undirected),
            "reason": reason(&outcome),
        }))?;
    } else {
        let count = need(outcome)?;
        let (directed, undirected) = (grouped(count.directed), grouped(count.undirected));
        print(|out| {
            writeln!(out, "{}\n{}:", title(&puzzle), describe(board, &rules))?;
            writeln!(out, "  directed    {directed}")?;
            writeln!(out, "  undirected  {undirected:>width$}", width = directed.len())
        })?;
    }
    Ok(exit)
}

/// What is counted, in words.
fn describe(board: &Board, rules: &TourRules) -> String {
    let at =
        |word: &str, cell: Option<Cell>| cell.map(|cell| format!(" {word} {}", board.name(cell)));
    let ends: String = at("from", rules.start).into_iter().chain(at("to", rules.end)).collect();
    if rules.closed {
        format!("Closed tours{ends}")
    } else {
        format!("Tours{ends}, open or closed")
    }
}
