//! `engine tour`.

use std::cell::RefCell;
use std::io::{self, Write};

use movegraph::tour::{self, Request, Rule, Tour};
use movegraph::view::text;
use movegraph::words::{counted, grouped};
use movegraph::{Board, Cell, Error, Limits, Outcome, Puzzle, Result, Stop, TourRules};
use serde::Serialize;

use crate::exit::{CommandResult, Exit, Failure};
use crate::flags::{DEFAULT_TIME, FullFlag, JsonFlag, LimitFlags, MovesFlag, SeedFlag, TourFlags};
use crate::output::{self, Streamed};
use crate::{exit, flags};

/// Find a tour that visits every cell once, or say why there is none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine tour --start B3
  engine tour 1000x1000 --closed --quiet
  engine tour --rule pohl --greedy --all-starts
  engine tour hidato")]
pub(crate) struct Args {
    /// A puzzle file, a bundled puzzle (see `engine list`), or a size, which has knight's moves
    #[arg(default_value = "8x8")]
    puzzle: String,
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
    rules: TourRules,
    request: Request,
    greedy: bool,
}

pub(super) fn run(args: Args) -> CommandResult {
    let puzzle = args.moves.open(&args.puzzle, "knight")?;
    let rules = args.flags.rules(&puzzle)?;
    if rules.given.is_some() && (args.greedy || args.all_starts) {
        let cause = "--greedy and --all-starts cannot follow given steps";
        return Err(Error::new(cause)
            .fix("leave them out, or use a puzzle with no `given`")
            .into());
    }
    let request = Request::from(&rules).rule(args.rule).seed(args.seed.seed);
    let question = Question { board: puzzle.board(), rules, request, greedy: args.greedy };
    let limits = args.limits.limits(Some(DEFAULT_TIME));
    if args.all_starts {
        return all_starts(&args, &puzzle, &question, &limits);
    }
    let answer = match &question.rules.given {
        Some(given) => question.complete(given, &limits)?,
        None => question.answer(&request, &limits),
    };
    if args.json.json {
        output::print_json(&answer.json(&puzzle, args.quiet))?;
    } else {
        output::print(|out| answer.write(out, &puzzle, &args))?;
    }
    Ok(answer.exit)
}

impl Question<'_> {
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
        let name = self.board.name(last);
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
        TourReport { exit, reason, tour: None, walked, closes, stop: None, unique: None }
    }

    fn complete(&self, given: &[u32], limits: &Limits) -> Result<TourReport> {
        let mut unique = None;
        let outcome = tour::complete(self.board, given, &self.request, limits)?.map(|completion| {
            unique = Some(completion.unique);
            completion.tour
        });
        Ok(TourReport { unique, ..TourReport::of(outcome) })
    }
}

/// What came of a question.
struct TourReport {
    exit: Exit,
    reason: Option<String>,
    stop: Option<Stop>,
    tour: Option<Tour>,
    /// In place of a tour: the bare rule's walk, or the longest path found.
    walked: Vec<Cell>,
    closes: bool,
    unique: Option<Result<bool, Stop>>,
}

impl TourReport {
    fn of(outcome: Outcome<Tour>) -> Self {
        let (exit, reason) = (Exit::of(&outcome), exit::reason(&outcome));
        let stop = if let Outcome::GaveUp(stop) = outcome { Some(stop) } else { None };
        let tour = outcome.found();
        let closes = tour.as_ref().is_some_and(Tour::is_closed);
        Self { exit, reason, stop, tour, walked: Vec::new(), closes, unique: None }
    }

    fn path(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.tour.iter().flat_map(Tour::cells).chain(self.walked.iter().copied())
    }

    fn steps(&self, board: &Board) -> usize {
        self.tour.as_ref().map_or(self.walked.len(), |_| board.len())
    }

    /// The step of `cell`, or 0. Only one numbered `band` of the board is held at a time, so that
    /// the largest boards print in little memory.
    fn step(&self, cell: Cell, board: &Board, (band, steps): &mut (usize, Vec<u32>)) -> u32 {
        const BAND: usize = 1 << 24;
        if *band != cell.index() / BAND {
            *band = cell.index() / BAND;
            steps.clear();
            steps.resize(board.len().min(BAND), 0);
            let within = self.path().enumerate().filter(|(_, cell)| cell.index() / BAND == *band);
            within.for_each(|(before, cell)| steps[cell.index() % BAND] = before as u32 + 1);
        }
        steps[cell.index() % BAND]
    }

    fn json(&self, puzzle: &Puzzle, quiet: bool) -> impl Serialize {
        #[derive(Serialize)]
        struct TourJson<'a, P> {
            status: &'static str,
            board: String,
            cells: usize,
            length: usize,
            closed: bool,
            reason: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            unique: Option<Option<bool>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            path: Option<P>,
        }
        let board = puzzle.board();
        TourJson {
            status: self.exit.status("found"),
            board: title(puzzle),
            cells: board.len(),
            length: self.steps(board),
            closed: self.closes,
            reason: self.reason.as_deref(),
            unique: self.unique.map(Result::ok),
            path: (!quiet).then_some(Streamed(|| self.path().map(|cell| board.name(cell)))),
        }
    }

    fn write(&self, out: &mut dyn Write, puzzle: &Puzzle, args: &Args) -> io::Result<()> {
        let board = puzzle.board();
        let has_more = !args.quiet && self.steps(board) > 0;
        if has_more && args.full.shows(board.len()) {
            let band = RefCell::new((usize::MAX, Vec::new()));
            write_numbers(out, board, |cell| self.step(cell, board, &mut band.borrow_mut()))?;
            write_list(out, self.path().map(|cell| board.name(cell)))?;
        }
        writeln!(out, "{}: {}", title(puzzle), self.summary(board))?;
        if has_more && !args.full.shows(board.len()) {
            writeln!(out, "{TOO_LARGE}")?;
        }
        Ok(())
    }

    fn summary(&self, board: &Board) -> String {
        let ends = self.path().next().zip(self.path().next_back());
        let span = ends.map_or(String::new(), |(first, last)| {
            format!(
                "{} from {} to {}",
                counted(self.steps(board), "cell"),
                board.name(first),
                board.name(last)
            )
        });
        let closing = if self.closes { "it closes" } else { "it does not close" };
        match (&self.reason, self.unique) {
            (Some(reason), _) if self.exit == Exit::Impossible => format!("impossible: {reason}"),
            (Some(reason), _) if self.stop.is_none() || span.is_empty() => {
                format!("gave up: {reason}")
            }
            (Some(reason), _) => format!("gave up: {reason}. The longest path found has {span}"),
            (None, None) => format!("a tour of {span}; {closing}"),
            (None, Some(Ok(true))) => {
                format!("a tour of {span}; {closing}. No other fits the given steps")
            }
            (None, Some(Ok(false))) => {
                format!("a tour of {span}; {closing}. It is not unique: another fits too")
            }
            (None, Some(Err(stop))) => {
                format!(
                    "a tour of {span}; {closing}. Whether it is unique is unknown: {}",
                    exit::advice(stop)
                )
            }
        }
    }
}

const TOO_LARGE: &str =
    "The board is too large to read here: add --full, or send the output to a file.";

/// The puzzle's name, and its moves where the name does not tell them.
fn title(puzzle: &Puzzle) -> String {
    let (name, moves) = (puzzle.name(), puzzle.board().moves_name());
    match moves.filter(|moves| !name.to_lowercase().contains(moves)) {
        Some(moves) => format!("{name}, {moves} moves"),
        None => name,
    }
}

/// The board with a number on each cell, or dots for 0, and then an empty line.
fn write_numbers(
    out: &mut dyn Write,
    board: &Board,
    number: impl Fn(Cell) -> u32,
) -> io::Result<()> {
    let width = board.len().to_string().len();
    text::write(out, board, width, |cell| match number(cell) {
        0 => ".".repeat(width),
        number => format!("{number:0width$}"),
    })?;
    writeln!(out)
}

/// The names in lines that fit a terminal, and then an empty line.
fn write_list(out: &mut dyn Write, names: impl Iterator<Item = String>) -> io::Result<()> {
    let mut used = 0;
    for name in names {
        if used > 0 {
            let fits = used + name.len() < 80;
            out.write_all(if fits { b" " } else { b"\n" })?;
            used *= usize::from(fits);
        }
        out.write_all(name.as_bytes())?;
        used += name.len() + 1;
    }
    out.write_all(b"\n\n")
}

/// Asks the question from every cell. Where there is no tour, the number is the bare rule's.
fn all_starts(args: &Args, puzzle: &Puzzle, question: &Question, limits: &Limits) -> CommandResult {
    let (board, budget) = (question.board, limits.start());
    let (mut steps, mut exits) = (Vec::new(), Vec::new());
    for start in board.cells() {
        budget.check()?;
        budget.report("trying each start", start.index() as u64, board.len() as u64);
        let (request, limits) = (question.request.start(start), budget.rest().progress(|_| ()));
        let answer = question.answer(&request, &limits);
        answer.stop.map_or(Ok(()), |stop| Err(Failure::GaveUp(stop)))?;
        let reached = if answer.exit == Exit::Impossible {
            tour::walk(board, &request, &limits)?.len()
        } else {
            answer.steps(board)
        };
        steps.push(reached as u32);
        exits.push(answer.exit);
    }
    let found = exits.iter().filter(|&&exit| exit == Exit::Done).count();
    let exit = if found > 0 { Exit::Done } else { exits[0] };
    let verdict = if args.greedy { "the bare rule makes a tour" } else { "there is a tour" };
    let summary = format!("{verdict} from {} of {}", grouped(found), counted(board.len(), "start"));
    if args.json.json {
        let row = |cell: Cell| {
            let (length, status) = (steps[cell.index()], exits[cell.index()].status("found"));
            serde_json::json!({ "start": board.name(cell), "length": length, "status": status })
        };
        let starts: Vec<_> = board.cells().map(row).collect();
        let (status, reason) = (exit.status("found"), (found == 0).then_some(summary));
        let all = serde_json::json!({ "status": status, "board": title(puzzle), "reason": reason, "starts": starts });
        output::print_json(&all)?;
        return Ok(exit);
    }
    output::print(|out| {
        if !args.quiet && args.full.shows(board.len()) {
            write_numbers(out, board, |cell| steps[cell.index()])?;
        } else if !args.quiet {
            writeln!(out, "{TOO_LARGE}")?;
        }
        writeln!(out, "{}: {summary}", title(puzzle))
    })?;
    Ok(exit)
}
