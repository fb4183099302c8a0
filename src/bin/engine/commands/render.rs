//! `engine render`.

use movegraph::solve::{Algorithm, Solver};
use movegraph::view::svg::Picture;
use movegraph::words::counted;
use movegraph::{Error, Game, Position, Puzzle, Slide, tour};

use crate::exit::{CommandResult, Exit, Failure, need};
use crate::flags;
use crate::flags::{
    DEFAULT_TIME, LimitFlags, POSITION_HELP, PUZZLE_HELP, PuzzleFlags, SeedFlag, TourFlags,
};
use crate::output::{OutputFlag, remark};

/// Draw a board, a position, a tour or an animated solution as SVG
///
/// With no flag this draws POSITION, or else the puzzle's start or its goal. Where the puzzle's
/// game is a tour, it draws the board.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine render hex19 -o goal.svg
  engine render knight --board -o moves.svg
  engine render knight --tour --start B3 -o tour.svg
  engine render eight \"8 6 7/2 5 4/3 _ 1\" --solve -o solution.svg")]
#[command(group(
    clap::ArgGroup::new("of_a_tour").args(["start", "end", "closed", "given", "seed"]).multiple(true).requires("tour")
))]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,
    #[arg(help = POSITION_HELP, conflicts_with_all = ["board", "tour"])]
    position: Option<String>,
    /// Draw the empty board, with its moves and the names of its cells
    #[arg(long, group = "subject")]
    board: bool,
    /// Solve the position, and animate the solution
    #[arg(long, group = "subject")]
    solve: bool,
    /// Animate these moves: a file, - or the text
    #[arg(long, group = "subject", value_name = "SOLUTION")]
    solution: Option<String>,
    /// Find a tour and draw it; a size then has knight's moves
    #[arg(long, group = "subject", conflicts_with = "goal")]
    tour: bool,
    #[command(flatten)]
    tour_flags: TourFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args) -> CommandResult {
    if let Some(kind @ ("png" | "jpg" | "jpeg" | "gif" | "pdf" | "html" | "dot")) =
        args.output.extension().as_deref()
    {
        let fix = "name an .svg file, which rsvg-convert can convert; `engine export` writes pages and graphs";
        return Err(Error::new(format!("`render` writes SVG, not .{kind}")).fix(fix).into());
    }
    let draw = |puzzle: &Puzzle, picture: Picture| {
        args.output.write(|out| picture.write(out, puzzle)).map(|()| Exit::Done)
    };
    if args.tour {
        let puzzle = args.flags.moves.open(&args.puzzle, "knight")?;
        let limits = args.limits.limits(Some(DEFAULT_TIME));
        let rules = args.tour_flags.rules(&puzzle)?;
        let tour = need(tour::solve(puzzle.board(), &rules, &[], args.seed.seed, &limits)?)?;
        return draw(&puzzle, Picture::Tour(&tour));
    }

    let puzzle = args.flags.open(&args.puzzle)?;
    let given =
        args.position.as_ref().map(|text| flags::read_position(&puzzle, text)).transpose()?;
    if args.solve || args.solution.is_some() {
        let start = given.as_ref().or(puzzle.start()).ok_or_else(|| {
            Error::new("there is no position to play from")
                .fix("give one after the puzzle, or put a `start` in its file")
        })?;
        let slides = match &args.solution {
            Some(solution) => replay(&puzzle, start, solution)?,
            None => solve(&puzzle, start, &args.limits)?,
        };
        return draw(&puzzle, Picture::Position(start, &slides));
    }
    let picture = match (&given, puzzle.game()) {
        _ if args.board => Picture::Board,
        (Some(position), _) => Picture::Position(position, &[]),
        (None, Game::Tour) => puzzle.tour().given.as_deref().map_or(Picture::Board, Picture::Given),
        (None, _) => Picture::Position(puzzle.start().unwrap_or(puzzle.goal()), &[]),
    };
    draw(&puzzle, picture)
}

/// The slides that a `SOLUTION` argument makes. They must be legal, but need not reach the goal.
fn replay(puzzle: &Puzzle, start: &Position, solution: &str) -> Result<Vec<Slide>, Error> {
    let replay = puzzle.replay(start, &flags::read(solution, |text| puzzle.read_moves(text))?);
    match replay.illegal {
        None => Ok(replay.slides),
        Some(illegal) => {
            let why = illegal.explain(puzzle);
            Err(Error::new(format!("slide {} is illegal: {why}", replay.slides.len() + 1))
                .fix("`engine verify` shows the board at that point"))
        }
    }
}

fn solve(puzzle: &Puzzle, start: &Position, limits: &LimitFlags) -> Result<Vec<Slide>, Failure> {
    let solution = need(Solver::new(puzzle).solve(
        start,
        Algorithm::Auto,
        &limits.limits(Some(DEFAULT_TIME)),
    ))?;
    if !solution.optimal {
        remark(&format!(
            "this solution of {} is not proven shortest",
            counted(solution.slides.len(), "slide")
        ));
    }
    Ok(solution.slides)
}
