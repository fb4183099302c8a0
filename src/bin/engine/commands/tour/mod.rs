//! `engine tour`.

mod many;
mod text;

use movegraph::Puzzle;
use movegraph::report::{DEFAULT_TIME, StartsReport, TourQuestion};
use movegraph::tour::Rule;

use super::graph_batch::{self, Answer, Graphs, Opened};
use crate::flags::{
    self, Argument, FullFlag, Inputs, JsonFlag, LimitFlags, MovesFlag, QuestionFlags, SeedFlag,
    TourFlags, refuse,
};
use crate::process::exit::CommandResult;
use crate::process::{output, supervisor};

/// Find a tour that visits every cell once, or say why there is none
///
/// With no puzzle, this is the knight's tour of a chessboard. Cells are named as in chess, with A1
/// at bottom left. For a file of many graphs in graph6 or sparse6, it prints one line for each
/// graph.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine tour --start B3
  engine tour 1000x1000 --closed --quiet
  engine tour --rule pohl --greedy --all-starts
  engine tour 6x6 --closed --uniform --count 10
  engine tour 10x10 --closed --symmetry quarter
  engine tour 4x4 --longest
  engine tour hidato")]
#[command(group = clap::ArgGroup::new("many").conflicts_with_all(["rule", "greedy", "all_starts", "quiet", "full"]))]
#[command(group = clap::ArgGroup::new("special").args(["longest", "symmetry"]).conflicts_with_all(["rule", "greedy", "all_starts"]))]
pub(crate) struct Args {
    /// A puzzle or graph file, a bundled puzzle (see `engine list`), or a size such as 6x6, which
    /// gets knight's moves
    #[arg(default_value = "8x8")]
    puzzle: Argument,
    #[command(flatten)]
    flags: TourFlags,
    /// The rule of thumb that picks each next cell, before any search repairs a dead end [default:
    /// lookahead]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = flags::one_of(Rule::NAMES), conflicts_with = "given")]
    rule: Option<Rule>,
    /// Follow the rule alone, and stop at a dead end instead of repairing it
    #[arg(long)]
    greedy: bool,
    /// Try every cell as the start, and print how many cells are visited from each
    #[arg(long, conflicts_with = "start")]
    all_starts: bool,
    #[command(flatten)]
    question: QuestionFlags,
    /// Print only the summary; the tour is still built and checked
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    moves: MovesFlag,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    full: FullFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    fn tour_question(&self) -> TourQuestion {
        let mut question = self.question.question(&self.seed);
        question.rule = self.rule;
        question.greedy = self.greedy;
        question
    }
}

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    args.limits.enforce();
    if args.quiet {
        refuse("a summary", &[("--full", args.full.full)])?;
    }
    let setup = match graph_batch::open(&args.puzzle, &args.moves, inputs)? {
        Opened::Puzzle(setup) => setup,
        Opened::Graphs(graphs) => return run_batch(&args, graphs),
    };
    let puzzle = args.flags.options(inputs)?.puzzle(&setup, inputs)?;
    if let Some(listing) = args.question.listing(&args.seed) {
        puzzle.board().check_storable()?;
        let (problem, limits) = (args.tour_question().problem(&puzzle)?, args.limits.rest(None));
        return many::print(puzzle.board(), &problem, listing, args.json.json, &limits);
    } else if args.all_starts {
        return run_all_starts(&args, &puzzle);
    }
    let mut report = args.tour_question().ask(&puzzle, &args.limits.rest(Some(DEFAULT_TIME)))?;
    supervisor::has_result();
    report.is_quiet = args.quiet;
    report.add_doubts(inputs.doubts());
    report.doubt_default_moves(&setup);
    if args.json.json {
        output::print_json(&report)?;
    } else {
        output::print(|out| text::write(out, &report, args.full))?;
    }
    Ok(report.status.into())
}

fn run_all_starts(args: &Args, puzzle: &Puzzle) -> CommandResult {
    if args.json.json {
        refuse("the JSON of --all-starts", &[("--quiet", args.quiet)])?;
    }
    if puzzle.tour().start.is_some() {
        output::note("--all-starts takes the place of the puzzle's `start`");
    }
    let limits = args.limits.rest(Some(DEFAULT_TIME));
    let report = StartsReport::new(puzzle, args.tour_question(), &limits)?.into_result()?;
    supervisor::has_result();
    if args.json.json {
        output::print_json(&report)?;
    } else {
        output::print(|out| text::write_starts(out, &report, args.quiet, args.full))?;
    }
    Ok(report.status().into())
}

fn run_batch(args: &Args, graphs: Graphs) -> CommandResult {
    graph_batch::refuse(&args.flags.clue_flags())?;
    graph_batch::refuse(&[
        ("--all", args.question.all),
        ("--uniform", args.question.uniform),
        ("--all-starts", args.all_starts),
        ("--full", args.full.full),
    ])?;
    let limits = args.limits.enforce_for_each(Some(DEFAULT_TIME));
    graphs.answer_each(|graph| {
        let mut report =
            args.tour_question().ask(&args.flags.ends.options().with_ends(graph)?, &limits)?;
        report.is_quiet = args.quiet;
        Ok(Answer::new(report.status, &report, || text::line(&report)))
    })
}
