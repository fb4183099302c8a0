//! `engine tour`.

mod all_starts;
mod many;
mod report;

use movegraph::text::parse_sides;
use movegraph::tour::{self, Request, Rule};
use movegraph::words::{counted, grouped};
use movegraph::{Board, Error, Limits, Outcome, Puzzle, Result, TourRules};
use report::TourReport;

use super::graph_batch::{self, Answer, Graphs, Opened};
use crate::exit::{CommandResult, Exit};
use crate::flags::{
    self, DEFAULT_TIME, FullFlag, JsonFlag, LimitFlags, MovesFlag, QuestionFlags, SeedFlag,
    TourFlags,
};
use crate::input::Argument;
use crate::{output, remarks, supervisor};

/// Find a tour that visits every cell once, or say why there is none
///
/// A file of many graphs in graph6 or sparse6, as nauty writes them, gives a line for each.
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
    /// A puzzle or graph file, a bundled puzzle (see `engine list`), or a size, which has knight's moves
    #[arg(default_value = "8x8")]
    puzzle: Argument,
    #[command(flatten)]
    flags: TourFlags,
    /// How the first walk picks its next cell [default: lookahead]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = flags::one_of(Rule::NAMES), conflicts_with = "given")]
    rule: Option<Rule>,
    /// Follow the bare rule, and show where it sticks instead of recovering
    #[arg(long)]
    greedy: bool,
    /// Print a board of how far each start gets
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

/// What is asked, once the flags have overridden the puzzle's `[tour]`.
struct Question<'a> {
    board: &'a Board,
    rules: &'a TourRules,
    request: Request,
    greedy: bool,
}

pub(super) fn run(args: Args) -> CommandResult {
    args.limits.enforce();
    let puzzle = match graph_batch::open(&args.puzzle, &args.moves)? {
        Opened::Puzzle(puzzle) => args.flags.apply(&puzzle)?,
        Opened::Graphs(graphs) => return run_batch(&args, graphs),
    };
    let rules = puzzle.tour();
    let has_given = rules.given.is_some();
    remarks::no_effect("given steps", &[("--rule", has_given && args.rule.is_some())]);
    remarks::no_effect("a summary", &[("--full", args.quiet && args.full.full)]);
    remarks::no_effect(
        "the JSON of --all-starts",
        &[("--quiet", args.quiet && args.all_starts && args.json.json)],
    );
    args.question.check_for(&puzzle)?;
    if has_given && (args.greedy || args.all_starts) {
        let cause = "--greedy and --all-starts cannot follow given steps";
        return Err(Error::new(cause)
            .fix("leave them out, or use a puzzle with no `given`")
            .into());
    }
    if args.rule.is_some() || args.greedy || args.all_starts {
        rules.refuse_fixed_edges("--rule, --greedy or --all-starts")?;
    }
    if args.question.wants_many() {
        return many::run(&args, &puzzle);
    }
    let limits = args.limits.rest(Some(DEFAULT_TIME));
    if args.all_starts {
        if rules.start.is_some() {
            remarks::note("--all-starts takes the place of the puzzle's `start`");
        }
        return all_starts::run(&args, &puzzle, &Question::new(&args, &puzzle), &limits);
    }
    let mut answer = search(&args, &puzzle, &limits)?;
    supervisor::has_result();
    let is_a_size = args.puzzle.as_str().and_then(parse_sides).is_some();
    let has_ends = rules.start.or(rules.end).is_some();
    if answer.exit == Exit::Impossible
        && has_given
        && is_a_size
        && args.moves.moves.is_none()
        && !has_ends
    {
        let hint = "; a size has knight's moves, so add --moves king for Hidato, or --moves \
                    adjacent for Numbrix";
        answer.reason = answer.reason.map(|proof: String| proof + hint);
    }
    if args.json.json {
        output::print_json(&answer.json(&puzzle, args.quiet))?;
    } else {
        output::print(|out| answer.write(out, &puzzle, &args))?;
    }
    Ok(answer.exit)
}

fn run_batch(args: &Args, graphs: Graphs) -> CommandResult {
    graph_batch::refuse(&[
        ("--given", args.flags.given.is_some()),
        ("--all", args.question.all),
        ("--uniform", args.question.uniform),
        ("--all-starts", args.all_starts),
        ("--full", args.full.full),
    ])?;
    let limits = args.limits.enforce_for_each(Some(DEFAULT_TIME));
    graphs.answer_each(|graph| {
        let puzzle = args.flags.apply(graph)?;
        let report = search(args, &puzzle, &limits)?;
        let json = || serde_json::json!(report.json(&puzzle, args.quiet));
        Ok(Answer::new(report.exit, json, || report.line(puzzle.board(), args.quiet)))
    })
}

/// Looks for the one tour or path that the flags ask for.
fn search(args: &Args, puzzle: &Puzzle, limits: &Limits) -> Result<TourReport> {
    let problem = args.question.symmetry.tours(puzzle)?.with_rule(args.rule);
    let seed = args.seed.seed;
    Ok(if args.question.longest {
        TourReport::of_longest(puzzle.board(), problem.longest(seed, limits)?)
    } else if args.greedy {
        let question = Question::new(args, puzzle);
        question.answer(&question.request, limits)
    } else if puzzle.tour().given.is_some() && args.question.symmetry.symmetry.is_none() {
        let (mut unique, mut other) = (None, None);
        let outcome = problem.complete(seed, limits)?.map(|completion| {
            (unique, other) = (Some(completion.unique), completion.other);
            completion.tour
        });
        TourReport { unique, other, ..TourReport::of(outcome) }
    } else {
        let attempt = problem.attempt(seed, limits);
        TourReport { walked: attempt.longest, ..TourReport::of(attempt.outcome) }
    })
}

impl<'a> Question<'a> {
    fn new(args: &Args, puzzle: &'a Puzzle) -> Self {
        let (board, rules) = (puzzle.board(), puzzle.tour());
        let request = Request::from(rules).rule(args.rule).seed(args.seed.seed);
        Self { board, rules, request, greedy: args.greedy }
    }

    fn answer(&self, request: &Request, limits: &Limits) -> TourReport {
        if !self.greedy {
            let attempt = tour::attempt(self.board, request, limits);
            return TourReport { walked: attempt.longest, ..TourReport::of(attempt.outcome) };
        }
        let walked = match tour::walk(self.board, request, limits) {
            Ok(walked) => walked,
            Err(stop) => return TourReport::of(Outcome::GaveUp(stop)),
        };
        let (first, last, cells) = (walked[0], walked[walked.len() - 1], self.board.len());
        let closes = walked.len() == cells && self.board.closes(first, last);
        let name = self.board.written_name(last);
        let reason = if walked.len() < cells {
            Some(format!(
                "the bare rule sticks at {name}, after {} of {}",
                grouped(walked.len()),
                counted(cells, "cell")
            ))
        } else if self.rules.end.is_some_and(|end| end != last) || (self.rules.closed && !closes) {
            Some(format!("the bare rule visits every cell, but ends at {name}"))
        } else {
            None
        };
        let exit = if reason.is_some() { Exit::GaveUp } else { Exit::Done };
        TourReport { reason, walked, closes, ..TourReport::empty(exit) }
    }
}
