//! `engine check`.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, SystemTime};

use movegraph::report::{self, AnswerCount, CheckReport, ClueFacts, Facts, LevelFacts, Pass};
use movegraph::view::text;
use movegraph::words::{grouped, listed, quoted};
use movegraph::{Cell, ClueKind, Error, Game, Halt, Puzzle};

use crate::flags::{
    self, Argument, FullFlag, Inputs, JsonFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags, TourFlags,
};
use crate::process::exit::{CommandResult, Exit, Failure};
use crate::process::output;

const POLL: Duration = Duration::from_millis(100);

/// Validate, draw and explain a board
///
/// With --given it tells whether those clues have one answer, and of which grade; a size then has
/// king's moves. --waypoints does the same, with adjacent moves.
///
/// The limits are for the search of a file's clues, which by default stops after 5 seconds, and for
/// the proofs of its levels, which stop after 60.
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
    let puzzle = report.puzzle.clone();
    report.warnings = inputs.doubts().to_vec();
    if args.format.json {
        output::print_json(&report)?;
        return Ok(Exit::Done);
    }
    output::print(|out| {
        writeln!(out, "{}", text::title(&puzzle))?;
        puzzle.description().map_or(Ok(()), |description| writeln!(out, "{description}"))?;
        if args.full.shows(puzzle.board().len()) {
            let is_sliding = puzzle.game() == Game::Slide && !args.tour.are_given();
            draw(out, &puzzle, is_sliding || args.flags.goal_flag().1)?
        } else {
            write!(out, "\n{}", flags::WITHHELD)?
        }
        explain(out, &report, args.full)?;
        report.levels.first().map_or(Ok(()), |_| writeln!(out, "\nLevels"))?;
        (1..).zip(&report.levels).try_for_each(|(number, level)| write_level(out, number, level))
    })?;
    Ok(Exit::Done)
}

fn draw(out: &mut dyn Write, puzzle: &Puzzle, shows_goal: bool) -> io::Result<()> {
    let board = puzzle.board();
    let mut section = |heading: &str, drawing: String| write!(out, "\n{heading}\n{drawing}");
    section("Cells", text::draw(board, |cell| board.written_name(cell)))?;
    section(
        "Moves from each cell",
        text::draw(board, |cell| board.neighbours(cell).count().to_string()),
    )?;
    if board.geometry().grid().is_none() {
        let exits = |cell: Cell| listed(board.neighbours(cell).map(|to| board.written_name(to)));
        section(
            "Edges",
            board
                .cells()
                .map(|cell| format!("{}: {}\n", board.written_name(cell), exits(cell)))
                .collect(),
        )?;
    }
    if shows_goal {
        section("Goal", text::draw(board, |cell| puzzle.goal_label(cell).into_owned()))?;
    }
    if let Some(start) = puzzle.start() {
        section("Start", text::position(puzzle, start))?;
    }
    if let Some((kind, given)) = puzzle.tour().clues() {
        let step = |cell: Cell| {
            Some(given[cell.index()])
                .filter(|&step| step > 0)
                .map_or("_".into(), |step| step.to_string())
        };
        section(
            if kind == ClueKind::Given { "Given steps" } else { "Waypoints" },
            text::draw(board, step),
        )?;
    }
    Ok(())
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
        ("connected parts", parts),
        ("two colours", colours),
        ("cut cells", cut_cells),
        ("reachable positions", reachable),
        ("answers to the clues", report.clues.as_ref().map(describe_clues).unwrap_or_default()),
    ];
    writeln!(out)?;
    for (what, value) in lines.iter().filter(|(_, value)| !value.is_empty()) {
        writeln!(out, "{what:<20} {value}")?;
    }
    report.warning().map_or(Ok(()), |warning| writeln!(out, "\nwarning: {warning}"))
}

fn describe_clues(clues: &ClueFacts) -> String {
    match (clues.answers(), clues.grade) {
        (AnswerCount::None, _) => format!("none: {}", clues.proof().unwrap_or_default()),
        (AnswerCount::One, Some(grade)) => format!("one, of grade {}", grade.name()),
        (AnswerCount::One, None) if clues.is_beyond_hard => {
            "one, but beyond hard: the deductions of no grade find it".to_owned()
        }
        (AnswerCount::One, None) => "one".to_owned(),
        (AnswerCount::Several, _) => "several; `engine tour` shows two".to_owned(),
        (AnswerCount::Unknown, _) => {
            "not found out in time; `engine tour` searches for longer".to_owned()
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
            if io::stdout().is_terminal() {
                output::print(|out| out.write_all(b"\x1b[2J\x1b[H"))?;
            }
            match check(args, &mut Inputs::default()) {
                Err(Failure::Input(error)) => output::remark(&error.report()),
                Err(Failure::Halt(Halt::GaveUp(stop))) => output::remark(&report::advice(stop)),
                other => drop(other?),
            }
            output::remark("\nWatching for changes; Ctrl-C stops.");
        }
        std::thread::sleep(POLL);
    }
}
