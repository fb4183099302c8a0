//! `engine count`.

use movegraph::tour::Symmetry;
use movegraph::tour::count::Count;
use movegraph::view::text::title;
use movegraph::words::grouped;
use movegraph::{Board, Cell, Outcome, Puzzle, TourRules};
use serde_json::{Value, json};

use super::graph_batch::{self, Answer, Graphs, Opened};
use crate::exit::{CommandResult, Exit, need, reason};
use crate::flags::{JsonFlag, LimitFlags, MovesFlag, PUZZLE_HELP, SymmetryFlag, TourFlags};
use crate::input::Argument;
use crate::output::{print, print_json};
use crate::supervisor;

/// Count the tours of a board exactly
///
/// Closed tours count as cycles, wherever they begin. The cost grows steeply with the board's
/// width, and only slowly with its length. A file of many graphs in graph6 or sparse6 gives a line
/// for each.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine count 6x8 --closed
  engine count 5x5 --start A1
  engine count 8x8 --closed --symmetry half
  engine count 3x3 --moves king --given \"_ _ _/_ 5 _/_ _ 9\"")]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP, default_value = "knight")]
    puzzle: Argument,
    #[command(flatten)]
    flags: TourFlags,
    #[command(flatten)]
    symmetry: SymmetryFlag,
    #[command(flatten)]
    moves: MovesFlag,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args) -> CommandResult {
    args.limits.enforce();
    let puzzle = match graph_batch::open(&args.puzzle, &args.moves)? {
        Opened::Puzzle(puzzle) => args.flags.apply(&puzzle)?,
        Opened::Graphs(graphs) => return run_batch(&args, graphs),
    };
    let (board, rules, symmetry) = (puzzle.board(), puzzle.tour(), args.symmetry.symmetry);
    board.check_storable()?;
    let outcome = args.symmetry.tours(&puzzle)?.count(&args.limits.rest(None));
    supervisor::has_result();
    let exit = Exit::of(&outcome);
    if args.format.json {
        print_json(&json(&puzzle, symmetry, &outcome))?;
    } else {
        let count = need(outcome)?;
        let (directed, undirected) = (grouped(count.directed), grouped(count.undirected));
        print(|out| {
            writeln!(out, "{}\n{}:", title(&puzzle), describe(board, rules, symmetry))?;
            writeln!(out, "  directed    {directed}")?;
            writeln!(out, "  undirected  {undirected:>width$}", width = directed.len())
        })?;
    }
    Ok(exit)
}

fn run_batch(args: &Args, graphs: Graphs) -> CommandResult {
    graph_batch::refuse(&[("--given", args.flags.given.is_some())])?;
    let limits = args.limits.enforce_for_each(None);
    graphs.answer_each(|graph| {
        let puzzle = args.flags.apply(graph)?;
        let outcome = args.symmetry.tours(&puzzle)?.count(&limits);
        let sentence = || match &outcome {
            Outcome::Found(Count { directed, undirected, .. }) => {
                format!("{} directed, {} undirected", grouped(directed), grouped(undirected))
            }
            _ => format!("gave up: {}", reason(&outcome).unwrap_or_default()),
        };
        let json = || json(&puzzle, args.symmetry.symmetry, &outcome);
        Ok(Answer::new(Exit::of(&outcome), json, sentence))
    })
}

fn json(puzzle: &Puzzle, symmetry: Option<Symmetry>, outcome: &Outcome<Count>) -> Value {
    let (board, rules) = (puzzle.board(), puzzle.tour());
    let count = if let Outcome::Found(count) = outcome { Some(count) } else { None };
    json!({
        "status": Exit::of(outcome).status("counted"),
        "puzzle": puzzle.name(),
        "start": rules.start.map(|cell| board.name(cell)),
        "end": rules.end.map(|cell| board.name(cell)),
        "closed": rules.closed,
        "symmetry": symmetry.map(Symmetry::name),
        "directed": count.map(|count| &count.directed),
        "undirected": count.map(|count| &count.undirected),
        "reason": reason(outcome),
    })
}

/// What is counted, in words.
fn describe(board: &Board, rules: &TourRules, symmetry: Option<Symmetry>) -> String {
    let at = |word: &str, cell: Option<Cell>| {
        cell.map(|cell| format!(" {word} {}", board.written_name(cell)))
    };
    let given = rules.given.as_ref().map(|_| " through the given steps".to_owned());
    let fixed = (!rules.fixed_edges.is_empty()).then(|| " along the fixed edges".to_owned());
    let symmetric =
        symmetry.map(|symmetry: Symmetry| format!(" that {} keeps", symmetry.describe()));
    let ends: String = at("from", rules.start)
        .into_iter()
        .chain(at("to", rules.end))
        .chain(given)
        .chain(fixed)
        .chain(symmetric)
        .collect();
    if rules.closed {
        format!("Closed tours{ends}")
    } else {
        format!("Tours{ends}, open or closed")
    }
}
