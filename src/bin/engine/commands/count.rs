//! `engine count`.

use movegraph::report::CountReport;
use movegraph::tour::Symmetry;
use movegraph::view::text::title;
use movegraph::words::grouped;
use movegraph::{Board, Cell, Outcome, TourRules};

use super::graph_batch::{self, Answer, Graphs, Opened};
use crate::flags::{
    Argument, Inputs, JsonFlag, LimitFlags, MovesFlag, PUZZLE_HELP, SymmetryFlag, TourFlags,
};
use crate::process::exit::{CommandResult, Exit};
use crate::process::output::{print, print_json};
use crate::process::supervisor;

/// Count the tours of a board exactly
///
/// A closed tour counts as one cycle, whichever of its cells it begins on. The cost grows steeply with the board's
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

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    args.limits.enforce();
    let puzzle = match graph_batch::open(&args.puzzle, &args.moves, inputs)? {
        Opened::Puzzle(setup) => args.flags.options(inputs)?.puzzle(&setup, inputs)?,
        Opened::Graphs(graphs) => return run_batch(&args, graphs),
    };
    let (board, rules, symmetry) = (puzzle.board(), puzzle.tour(), args.symmetry.symmetry);
    let report = CountReport::new(&puzzle, symmetry, &args.limits.rest(None))?;
    supervisor::has_result();
    let exit = Exit::from(report.status());
    if args.format.json {
        print_json(&report)?;
    } else {
        let count = report.outcome.into_result()?;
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
    graph_batch::refuse(&args.flags.clue_flags())?;
    let limits = args.limits.enforce_for_each(None);
    graphs.answer_each(|graph| {
        let report = CountReport::new(
            &args.flags.ends.options().with_ends(graph)?,
            args.symmetry.symmetry,
            &limits,
        )?;
        Ok(Answer::new(report.status(), &report, || match &report.outcome {
            Outcome::Found(count) => {
                let (directed, undirected) = (grouped(&count.directed), grouped(&count.undirected));
                format!("{directed} directed, {undirected} undirected")
            }
            _ => format!("gave up: {}", report.reason().unwrap_or_default()),
        }))
    })
}

/// What is counted, in words.
fn describe(board: &Board, rules: &TourRules, symmetry: Option<Symmetry>) -> String {
    let at = |word: &str, cell: Option<Cell>| {
        cell.map(|cell| format!(" {word} {}", board.written_name(cell)))
    };
    let given = rules.given.as_ref().map(|_| " through the given steps".to_owned());
    let given = given.or(rules.waypoints.as_ref().map(|_| " through the waypoints".to_owned()));
    let fixed = (!rules.fixed_edges.is_empty()).then(|| " along the fixed edges".to_owned());
    let symmetric = symmetry.map(|symmetry| format!(" that {} keeps", symmetry.describe()));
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
