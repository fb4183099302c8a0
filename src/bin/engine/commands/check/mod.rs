//! `engine check`.

mod drawings;

use std::io::{self, Write};
use std::time::{Duration, SystemTime};

use anstyle::AnsiColor;
use movegraph::report::{
    self, AnswerCount, CheckReport, ClueFacts, Facts, FlawKind, LevelFacts, Pass,
};
use movegraph::view::text;
use movegraph::words::{grouped, listed, quoted};
use movegraph::{Cell, Error, Game, Halt};

use crate::flags::{
    self, Argument, FullFlag, Inputs, JsonFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags, TourFlags,
};
use crate::process::exit::{CommandResult, Exit, Failure};
use crate::process::{output, window};

const POLL: Duration = Duration::from_millis(100);

/// Draw a puzzle, and say what is wrong with it
///
/// It finds mistakes in the file, cells that are cut off, tokens that can never move or pass each
/// other, a start that cannot be solved, and why a board has no tour. With --given or --waypoints,
/// it tells whether those clues have exactly one answer, and how hard they are. A size such as 9x9
/// gets king's moves for --given, and adjacent moves for --waypoints.
///
/// By default it spends up to 5 seconds on a file's clues, and up to 60 on solving its levels.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine check knight\n  engine check 9x9 --moves adjacent --given mine.txt\n  engine check --watch flower.toml"
)]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    /// Check the file again whenever it is saved, until Ctrl-C
    #[arg(long)]
    pub(super) watch: bool,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    tour: TourFlags,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    full: FullFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    flags::refuse("a check", &[args.flags.metric_flag()])?;
    if args.watch { watch(&args) } else { check(&args, inputs) }
}

fn check(args: &Args, inputs: &mut Inputs) -> CommandResult {
    if args.tour.are_given() {
        args.flags.refuse_for_tours()?;
    }
    let (setup, tour) = (args.flags.setup(&args.puzzle, inputs)?, args.tour.options(inputs)?);
    let limits = |default_time| args.limits.silent(Some(default_time));
    let mut report = CheckReport::ask(&setup, &tour, limits, inputs)?;
    report.warnings = inputs.doubts().to_vec();
    if args.format.json {
        output::print_json(&report)?;
        return Ok(Exit::Done);
    }
    output::print(|out| write(out, &report, args))?;
    if !window::is_terminal() {
        // The report already has the warning about a start.
        let flaws = report.flaws.iter().filter(|flaw| flaw.kind != FlawKind::Unsolvable);
        flaws.for_each(|flaw| output::warn(&flaw.message));
    }
    Ok(Exit::Done)
}

/// The board's drawings, its facts, its levels and its flaws. A pipe gets no flaws, so that it has only the facts.
fn write(out: &mut dyn Write, report: &CheckReport, args: &Args) -> io::Result<()> {
    let (puzzle, is_terminal) = (&report.puzzle, window::is_terminal());
    writeln!(out, "{}", text::title(puzzle))?;
    if let Some(description) = puzzle.description() {
        writeln!(out, "{}", window::wrapped(description))?;
    }
    if args.full.shows(puzzle.board().len()) {
        let is_sliding = puzzle.game() == Game::Slide && !args.tour.are_given();
        let mut drawings = drawings::of_puzzle(puzzle, is_sliding || args.flags.goal_flag().1);
        drawings.extend(drawings::of_flaws(report).filter(|_| is_terminal));
        drawings::write(out, &drawings)?;
    } else {
        write!(out, "\n{}", flags::WITHHELD)?;
    }
    explain(out, report, args.full)?;
    report.levels.first().map_or(Ok(()), |_| writeln!(out, "\nLevels"))?;
    (1..).zip(&report.levels).try_for_each(|(number, level)| write_level(out, number, level))?;
    if !is_terminal {
        return Ok(());
    }
    let has_one_answer =
        report.clues.as_ref().is_none_or(|clues| clues.answers() == AnswerCount::One);
    if !report.flaws.is_empty() {
        writeln!(out)?;
    } else if has_one_answer && puzzle.board().len() <= Facts::MOST_COUNTED_CELLS {
        writeln!(out, "\n{}", window::paint("No flaws found.", AnsiColor::Green.on_default()))?;
    }
    drawings::write_flaws(out, report)
}

fn explain(out: &mut dyn Write, report: &CheckReport, full: FullFlag) -> io::Result<()> {
    let (board, facts) = (report.puzzle.board(), &report.facts);
    let pairs = |edges: &mut dyn Iterator<Item = (Cell, Cell)>| {
        listed(edges.map(|(a, b)| format!("{}-{}", board.written_name(a), board.written_name(b))))
    };
    let parts = match &facts.parts[..] {
        [_] => "1".to_owned(),
        parts => {
            format!("{} (of sizes {})", grouped(parts.len()), listed(parts.iter().map(grouped)))
        }
    };
    let colours =
        report.colours.map_or("no: there is a cycle of odd length".into(), |[light, dark]| {
            format!("yes: {} and {}", grouped(light), grouped(dark))
        });
    let cut_cells = if report.cut_cells.is_empty() {
        "none".into()
    } else {
        listed(report.cut_cells.iter().map(|&cell| board.name(cell)))
    };
    let reachable = match &facts.reachable {
        Some(count) if full.shows(count.len()) => grouped(count),
        Some(count) => format!("a number of {} digits; --full prints it", grouped(count.len())),
        None if report.puzzle.has_blocks() => {
            "too many to count here; `engine census` counts them".to_owned()
        }
        None if board.len() <= Facts::MOST_COUNTED_CELLS => {
            "not counted for a goal with `?`".to_owned()
        }
        None => format!("not counted above {} cells", grouped(Facts::MOST_COUNTED_CELLS)),
    };
    // On a terminal, the flaws say in plain words what these terms of graph theory imply.
    let is_terminal = window::is_terminal();
    let in_a_pipe = |value: String| if is_terminal { String::new() } else { value };
    let counts_positions = report.is_for_sliding() || (!is_terminal && report.clues.is_none());
    let lines = [
        ("cells", grouped(board.len())),
        ("edges", grouped(facts.edges)),
        ("walls", pairs(&mut board.walls())),
        ("links", pairs(&mut board.links().filter(|_| board.geometry().grid().is_some()))),
        (
            "blocks",
            if report.puzzle.has_blocks() {
                report.puzzle.blocks().name().to_owned()
            } else {
                String::new()
            },
        ),
        ("connected parts", in_a_pipe(parts)),
        ("two colours", in_a_pipe(colours)),
        ("cut cells", in_a_pipe(cut_cells)),
        ("reachable positions", if counts_positions { reachable } else { String::new() }),
        ("answers to the clues", report.clues.as_ref().map(describe_clues).unwrap_or_default()),
    ];
    writeln!(out)?;
    for (what, value) in lines.iter().filter(|(_, value)| !value.is_empty()) {
        window::write_list(out, &format!("{what:<20}"), value.split(' '))?;
    }
    let warning = report.warning().filter(|_| !is_terminal);
    warning.map_or(Ok(()), |warning| writeln!(out, "\nwarning: {warning}"))
}

fn describe_clues(clues: &ClueFacts) -> String {
    match (clues.answers(), clues.grade) {
        (AnswerCount::None, _) => format!("none: {}", clues.proof().unwrap_or_default()),
        (AnswerCount::One, Some(grade)) => format!("one, of grade {}", grade.name()),
        (AnswerCount::One, None) if clues.is_beyond_hard => {
            "one, but beyond hard: it cannot be found without trial and error".to_owned()
        }
        (AnswerCount::One, None) => "one".to_owned(),
        (AnswerCount::Several, _) => "several; `engine tour` shows two".to_owned(),
        (AnswerCount::Unknown, _) => {
            "unknown, since time ran out; `engine tour` searches for longer".to_owned()
        }
    }
}

fn write_level(out: &mut dyn Write, number: usize, level: &LevelFacts) -> io::Result<()> {
    let task = match (level.par, level.grade) {
        (Some(par), _) => format!(
            "par {par}{}, passed by {}",
            if level.proven == Some(false) { " (unproven)" } else { "" },
            if level.pass == Pass::Any { "any solve" } else { "a shortest solve" }
        ),
        (None, Some(grade)) => format!("clues of grade {}", grade.name()),
        (None, None) => "a tour".to_owned(),
    };
    let title = level.title.as_ref().map_or(String::new(), |title| format!("{title}: "));
    writeln!(out, "{number:>3}  {title}{task}, on {}", level.puzzle)
}

/// Polls, since editors save in so many ways: in place, by renaming, or on another machine.
fn watch(args: &Args) -> CommandResult {
    let path = args.puzzle.path();
    let stamp = || -> Option<(SystemTime, u64)> {
        let file = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
        Some((file.modified().ok()?, file.len()))
    };
    if stamp().is_none() {
        let cause = format!("there is no file {} to watch", quoted(&path.to_string_lossy()));
        return Err(Error::new(cause).fix("name a puzzle file; `engine new` starts one").into());
    }
    let mut shown = None;
    loop {
        if let Some(now) = stamp().filter(|&now| shown != Some(now)) {
            shown = Some(now);
            if window::is_terminal() {
                output::print(|out| out.write_all(b"\x1b[2J\x1b[H"))?;
            }
            match check(args, &mut Inputs::default()) {
                Err(Failure::Input(error)) => output::remark(&error.report()),
                Err(Failure::Halt(Halt::GaveUp(stop))) => output::remark(&report::advice(stop)),
                other => drop(other?),
            }
            output::remark(
                "\nWatching for changes: save the file to check it again. Ctrl-C stops.",
            );
        }
        std::thread::sleep(POLL);
    }
}
