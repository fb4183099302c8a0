//! `engine check`.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, SystemTime};

use movegraph::levels::CampaignLevel;
use movegraph::levels::clues::{self, Grade};
use movegraph::look;
use movegraph::tour::{self, Request};
use movegraph::view::text;
use movegraph::words::{grouped, listed, quoted};
use movegraph::{Board, Cell, Error, Game, Limits, Outcome, Puzzle};
use serde::Serialize;

use crate::exit::{CommandResult, Exit};
use crate::flags::{FullFlag, JsonFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags};
use crate::input::Argument;
use crate::output::{self, Streamed};
use crate::{campaign, exit, flags, remarks};

/// Reachable positions are counted on boards of up to this many cells.
const COUNTED_CELLS: usize = 10_000;
/// How long the completion of a file's clues may take, and then their grade, unless the user says.
const CLUES_TIME: Duration = Duration::from_secs(5);
/// The same for the proofs of all a file's levels.
const LEVELS_TIME: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(100);

/// Validate, draw and explain a board
///
/// The limits are for the search of a file's clues, which by default stops after 5 seconds, and for
/// the proofs of its levels, which stop after 60.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  engine check knight\n  engine check --watch flower.toml")]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    /// Check the file again whenever it is saved, until Ctrl-C
    #[arg(long)]
    pub(super) watch: bool,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    full: FullFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

/// What is known of a board that is small enough to store.
#[derive(Serialize)]
struct Facts {
    /// The number of cells in each connected part.
    parts: Vec<usize>,
    /// The number of cells of each colour, if two colours do.
    colours: Option<[usize; 2]>,
    cut_cells: Vec<String>,
    reachable: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clues: Option<ClueFacts>,
    /// Why the file's start cannot reach its goal.
    warning: Option<String>,
    /// Why the file may have been meant otherwise than it was read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Facts {
    fn of(puzzle: &Puzzle, limits: &Limits) -> Self {
        let board = puzzle.board();
        let obstacle = puzzle.start().and_then(|start| puzzle.obstacle(start));
        Self {
            parts: board.parts().iter().map(Vec::len).collect(),
            colours: board.colour_counts(),
            cut_cells: board.cut_cells().into_iter().map(|cell| board.name(cell)).collect(),
            reachable: (board.len() <= COUNTED_CELLS && !puzzle.has_wildcards())
                .then(|| puzzle.reachable()),
            clues: puzzle.tour().given.as_deref().map(|given| ClueFacts::of(puzzle, given, limits)),
            warning: obstacle
                .map(|obstacle| format!("the start cannot reach the goal: {obstacle}")),
            warnings: remarks::doubts(),
        }
    }
}

/// What is known of a puzzle's given steps.
#[derive(Serialize)]
struct ClueFacts {
    /// `none`, `one`, `several` or `unknown`.
    answers: &'static str,
    /// Why there is none.
    reason: Option<String>,
    grade: Option<Grade>,
}

impl ClueFacts {
    fn of(puzzle: &Puzzle, given: &[u32], limits: &Limits) -> Self {
        let (board, rules) = (puzzle.board(), puzzle.tour());
        let (answers, reason) = match tour::complete(board, given, &Request::from(rules), limits) {
            Ok(Outcome::Impossible(reason)) => ("none", Some(reason)),
            Ok(Outcome::Found(completion)) if completion.unique == Ok(true) => ("one", None),
            Ok(Outcome::Found(completion)) if completion.other.is_some() => ("several", None),
            _ => ("unknown", None),
        };
        let fixed =
            board.cells().map(|cell: Cell| rules.fixed_step(board, cell).unwrap_or(0) as u32);
        let grade = || clues::grade(board, &Vec::from_iter(fixed), limits).ok()?.found()?;
        Self { answers, reason, grade: (answers == "one").then(grade).flatten() }
    }

    fn describe(&self) -> String {
        match (self.answers, &self.reason, self.grade) {
            (_, Some(reason), _) => format!("none: {reason}"),
            (_, _, Some(grade)) => format!("one, of grade {}", grade.name()),
            ("several", ..) => "several; `engine tour` shows two".to_owned(),
            ("unknown", ..) => {
                "not found out in time; `engine tour` searches for longer".to_owned()
            }
            (answers, ..) => answers.to_owned(),
        }
    }
}

#[derive(Serialize)]
struct Report<C: Serialize, E: Serialize> {
    name: String,
    cells: C,
    edges: E,
    #[serde(flatten)]
    facts: Facts,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    levels: Vec<LevelFacts>,
}

/// What is proven of one of a file's `[[levels]]`.
#[derive(Serialize)]
struct LevelFacts {
    title: Option<String>,
    puzzle: String,
    par: Option<usize>,
    /// Whether no solution is shorter than the par.
    proven: Option<bool>,
    grade: Option<Grade>,
    pass: &'static str,
}

impl LevelFacts {
    fn all(puzzle: &Puzzle, limits: &Limits) -> Result<Vec<Self>, exit::Failure> {
        if !puzzle.has_levels() {
            return Ok(Vec::new());
        }
        let campaign = campaign::own(puzzle, limits)?;
        let facts = |level: &CampaignLevel| Self {
            title: level.title.clone(),
            puzzle: campaign.puzzles()[level.puzzle].name(),
            par: level.par.map(|par| par.moves),
            proven: level.par.map(|par| par.is_proven),
            grade: level.grade,
            pass: if level.passes_on_any || level.par.is_none() { "any" } else { "shortest" },
        };
        Ok(campaign.levels().iter().map(facts).collect())
    }

    fn write(&self, out: &mut dyn Write, number: usize) -> io::Result<()> {
        let task = match (self.par, self.grade) {
            (Some(par), _) => format!(
                "par {par}{}, passed by {}",
                if self.proven == Some(false) { " (unproven)" } else { "" },
                if self.pass == "any" { "any solve" } else { "a shortest solve" }
            ),
            (None, Some(grade)) => format!("clues of grade {}", grade.name()),
            (None, None) => "a tour".to_owned(),
        };
        let title =
            self.title.as_ref().map_or(String::new(), |title: &String| format!("{title}: "));
        writeln!(out, "{number:>3}  {title}{task}, on {}", self.puzzle)
    }
}

pub(super) fn run(args: Args) -> CommandResult {
    if args.watch { watch(&args) } else { check(&args) }
}

fn check(args: &Args) -> CommandResult {
    args.flags.refuse_metric("a check")?;
    let puzzle = args.flags.open(&args.puzzle)?;
    look::load(puzzle.assets())?;
    let levels = LevelFacts::all(&puzzle, &args.limits.silent(Some(LEVELS_TIME)))?;
    let (board, facts) =
        (puzzle.board(), Facts::of(&puzzle, &args.limits.silent(Some(CLUES_TIME))));
    if args.format.json {
        let cells = Streamed(|| board.cells().map(|cell| board.name(cell)));
        let edges = Streamed(|| board.edges().map(|(a, b)| [board.name(a), board.name(b)]));
        output::print_json(&Report { name: puzzle.name(), cells, edges, facts, levels })?;
        return Ok(Exit::Done);
    }
    output::print(|out| {
        writeln!(out, "{}", text::title(&puzzle))?;
        puzzle.description().map_or(Ok(()), |description| writeln!(out, "{description}"))?;
        if args.full.shows(board.len()) {
            draw(out, &puzzle, args.flags.goal_flag().1)?
        } else {
            write!(out, "\n{}", flags::WITHHELD)?
        }
        explain(out, board, &facts, args.full)?;
        levels.first().map_or(Ok(()), |_| writeln!(out, "\nLevels"))?;
        (1..)
            .zip(&levels)
            .try_for_each(|(number, level): (usize, &LevelFacts)| level.write(out, number))
    })?;
    Ok(Exit::Done)
}

fn draw(out: &mut dyn Write, puzzle: &Puzzle, has_new_goal: bool) -> io::Result<()> {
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
    if puzzle.game() == Game::Slide || has_new_goal {
        section("Goal", text::draw(board, |cell: Cell| puzzle.goal_label(cell).into_owned()))?;
    }
    if let Some(start) = puzzle.start() {
        section("Start", text::position(puzzle, start))?;
    }
    if let Some(given) = &puzzle.tour().given {
        let step = |cell: Cell| {
            Some(given[cell.index()])
                .filter(|&step| step > 0)
                .map_or("_".into(), |step| step.to_string())
        };
        section("Given steps", text::draw(board, step))?;
    }
    Ok(())
}

fn explain(out: &mut dyn Write, board: &Board, facts: &Facts, full: FullFlag) -> io::Result<()> {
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
        facts.colours.map_or("no: there is a cycle of odd length".into(), |[light, dark]| {
            format!("yes: {} and {}", grouped(light), grouped(dark))
        });
    let cut_cells = if facts.cut_cells.is_empty() {
        "none".into()
    } else {
        listed(facts.cut_cells.iter().cloned())
    };
    let reachable = match &facts.reachable {
        Some(count) if full.shows(count.len()) => grouped(count),
        Some(count) => format!("a number of {} digits; --full prints it", grouped(count.len())),
        None if board.len() <= COUNTED_CELLS => "not counted for a goal with `?`".to_owned(),
        None => format!("not counted above {} cells", grouped(COUNTED_CELLS)),
    };
    let lines = [
        ("cells", grouped(board.len())),
        ("edges", grouped(board.edges().count())),
        ("walls", pairs(&mut board.walls())),
        ("links", pairs(&mut board.links().filter(|_| board.geometry().grid().is_some()))),
        ("connected parts", parts),
        ("two colours", colours),
        ("cut cells", cut_cells),
        ("reachable positions", reachable),
        ("answers to the clues", facts.clues.as_ref().map(ClueFacts::describe).unwrap_or_default()),
    ];
    writeln!(out)?;
    for (what, value) in lines.iter().filter(|(_, value)| !value.is_empty()) {
        writeln!(out, "{what:<20} {value}")?;
    }
    facts.warning.as_ref().map_or(Ok(()), |warning| writeln!(out, "\nwarning: {warning}"))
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
            remarks::forget();
            match check(args) {
                Err(exit::Failure::Input(error)) => output::remark(&error.report()),
                Err(exit::Failure::GaveUp(stop)) => output::remark(&exit::advice(stop)),
                other => drop(other?),
            }
            output::remark("\nWatching for changes; Ctrl-C stops.");
        }
        std::thread::sleep(POLL);
    }
}
