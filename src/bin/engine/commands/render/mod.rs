//! `engine render`.

mod book;
mod sheet;

use movegraph::look::{self, Theme};
use movegraph::report::DEFAULT_TIME;
use movegraph::solve::{Algorithm, Solver};
use movegraph::view::svg::{self, Picture};
use movegraph::words::counted;
use movegraph::{Error, Game, Position, Puzzle, Slide};

use crate::flags::{
    self, Argument, Contents, Destination, Inputs, LettersFlag, LimitFlags, OutputFlag,
    POSITION_HELP, PUZZLE_HELP, PuzzleFlags, QuestionFlags, SeedFlag, TourFlags, refuse,
};
use crate::process::exit::{CommandResult, Exit, Failure};
use crate::process::{output, supervisor};

const PICTURE: Contents = Contents { clause: "`render` writes SVG", endings: &["svg"] };

/// Draw a board, a position, a tour, an animated solution or a sheet of puzzles as SVG, or a book
///
/// With no flag this draws POSITION, or else the puzzle's start or its goal. Where the puzzle's
/// game is a tour, or with --given or --waypoints, it draws the board and its numbers.
///
/// With -o FILE.html it writes a book in pages, with rules and answers, of the puzzles of each --sheet or
/// else of the puzzle's own levels. The time limit is then for each answer, and 10 seconds by default.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine render hex19 -o goal.svg
  engine render knight --board -o moves.svg
  engine render knight --tour --start B3 -o tour.svg
  engine render 6x6 --tour --closed --symmetry quarter --all --theme print -o figure.svg
  engine render 8x8 --sheet week.txt --theme print -o puzzles.svg
  engine render 8x8 --sheet week.txt --sheet fifteen=shuffles.txt --per-page 4 -o book.html
  engine render eight \"8 6 7/2 5 4/3 _ 1\" --solve -o solution.svg")]
#[command(group(
    clap::ArgGroup::new("of_a_tour").args(["start", "end", "closed", "seed"]).multiple(true).requires("tour")
))]
#[command(group(
    clap::ArgGroup::new("question").args(["symmetry", "longest", "all", "uniform"]).multiple(true).requires("tour").conflicts_with_all(["board", "solve", "solution", "sheet"])
))]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    #[arg(help = POSITION_HELP, conflicts_with_all = ["board", "tour"])]
    position: Option<Argument>,
    /// Draw the empty board, with its moves and the names of its cells
    #[arg(long, group = "subject")]
    board: bool,
    /// Solve the position, and animate the solution
    #[arg(long, group = "subject")]
    solve: bool,
    /// Animate these moves: a file, - or the text
    #[arg(long, group = "subject", value_name = "SOLUTION")]
    solution: Option<Argument>,
    #[command(flatten)]
    letters: LettersFlag,
    /// Find a tour and draw it; a size then has knight's moves
    #[arg(long, group = "subject", conflicts_with_all = ["goal", "blocks"])]
    tour: bool,
    #[command(flatten)]
    tour_flags: TourFlags,
    #[command(flatten)]
    question: QuestionFlags,
    /// Draw the puzzles that `engine clues` or `engine levels --game tour` wrote: a file or -; a size
    /// then has king's moves. A book takes several: also positions, PUZZLE=FILE, or a puzzle for its levels
    #[arg(long, group = "subject", value_name = "FILE", conflicts_with_all = ["position", "given", "waypoints", "start", "end", "closed", "seed"])]
    sheet: Vec<Argument>,
    /// Draw the sheet with its answers filled in
    #[arg(long)]
    answers: bool,
    /// Another theme than the puzzle's; `print` is black and white with grid lines, and draws a tour
    /// as a bare line
    #[arg(long, value_name = "THEME", ignore_case = true, value_parser = flags::one_of(Theme::NAMES))]
    theme: Option<Theme>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    book: book::BookFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    if book::is_wanted(&args) {
        return book::run(&args, inputs);
    }
    args.limits.enforce();
    if args.letters.letters.is_some() && args.solution.is_none() {
        return Err(Error::new("--letters is for the moves of --solution")
            .fix("leave it out")
            .into());
    }
    if !args.solve {
        refuse("a picture without --solve", &[args.flags.metric_flag()])?;
    }
    if args.answers && args.sheet.is_empty() {
        return Err(Error::new("--answers is for the puzzles of --sheet")
            .fix("leave it out")
            .into());
    }
    if args.theme == Some(Theme::Print) && (args.solve || args.solution.is_some()) {
        return Err(Error::new("a picture for print cannot play a solution")
            .fix("leave out --theme")
            .into());
    }
    if args.sheet.len() > 1 {
        return Err(Error::new("only a book takes more than one --sheet")
            .fix("write one with -o book.html")
            .into());
    } else if let Some(file) = args.sheet.first() {
        return sheet::of_clues(&args, file, inputs);
    } else if args.tour {
        return draw_tour(&args, inputs);
    }
    let unused = [&args.tour_flags.ends.flags()[..], &[args.seed.flag()]].concat();
    refuse("a picture without --tour", &unused)?;
    let (puzzle, position) =
        args.flags.open_at_any(&args.puzzle, args.position.as_ref(), inputs)?;
    let has_given = args.tour_flags.has_clues();
    let has_tokens = args.position.is_some() || args.solve || args.solution.is_some();
    if has_tokens || !(args.board || has_given || puzzle.game() == Game::Tour) {
        refuse("a picture of tokens", &args.tour_flags.clue_flags())?;
        return draw_tokens(&args, puzzle, position, inputs);
    }
    refuse("a picture without tokens", &[args.flags.goal_flag(), args.flags.blocks_flag()])?;
    let puzzle = if has_given { args.tour_flags.apply(&puzzle, inputs)? } else { puzzle };
    let picture =
        if has_given || !args.board { Picture::of_clues(&puzzle) } else { Picture::Board };
    args.draw(&args.output.check(PICTURE, inputs)?, &puzzle, picture)
}

impl Args {
    fn draw(&self, destination: &Destination, puzzle: &Puzzle, picture: Picture) -> CommandResult {
        self.draw_all(destination, puzzle, &[("", picture)])
    }

    fn draw_all(
        &self,
        destination: &Destination,
        puzzle: &Puzzle,
        pictures: &[(&str, Picture)],
    ) -> CommandResult {
        let puzzle = &self
            .theme
            .map_or(puzzle.clone(), |theme| puzzle.with_look(puzzle.look().with_theme(theme)));
        if pictures
            .iter()
            .any(|(_, picture)| matches!(picture, Picture::Goal | Picture::Position(..)))
        {
            look::load(puzzle.look().token_assets())?;
        }
        destination.write(|out| svg::write_sheet(out, puzzle, pictures)).map(|()| Exit::Done)
    }
}

fn draw_tour(args: &Args, inputs: &mut Inputs) -> CommandResult {
    let puzzle = args.flags.moves.open(&args.puzzle, args.tour_flags.moves_of_a_size(), inputs)?;
    let puzzle = args.tour_flags.apply(&puzzle, inputs)?;
    let question = args.question.question(&args.seed);
    let listing = args.question.listing(&puzzle, &args.seed)?;
    let (problem, destination) = (question.problem(&puzzle)?, args.output.check(PICTURE, inputs)?);
    if let Some(listing) = listing {
        return sheet::of_tours(args, &puzzle, &problem, listing, &destination);
    }
    let limits = args.limits.rest(Some(DEFAULT_TIME));
    if !question.longest {
        let tour = problem.find(question.seed, &limits).into_result()?;
        return args.draw(&destination, &puzzle, Picture::of_tour(&puzzle, &tour));
    }
    let mut longest = problem.longest(question.seed, &limits)?.into_result()?;
    supervisor::has_result();
    if longest.stop.is_some() {
        output::note(&format!(
            "this path of {} is not proven longest",
            counted(longest.path.len(), "cell")
        ));
    }
    longest.path.extend(puzzle.tour().closed.then_some(longest.path[0]));
    args.draw(&destination, &puzzle, Picture::Path(&longest.path))
}

fn draw_tokens(
    args: &Args,
    puzzle: Puzzle,
    position: Option<Position>,
    inputs: &mut Inputs,
) -> CommandResult {
    let start = match position.or_else(|| puzzle.start().cloned()) {
        Some(start) => start,
        None if args.solve || args.solution.is_some() => {
            let fix = "give one after the puzzle, or put a `start` in its file";
            return Err(Error::new("there is no position to play from").fix(fix).into());
        }
        None => {
            return args.draw(&args.output.check(PICTURE, inputs)?, &puzzle, Picture::Goal);
        }
    };
    // The moves must be legal, but need not reach the goal.
    let played =
        args.solution.as_ref().map(|moves| args.letters.play(&puzzle, &start, moves, inputs));
    let played = played.transpose()?.map(|replay| replay.slides);
    let destination = args.output.check(PICTURE, inputs)?;
    let slides = if args.solve { Some(solve(&puzzle, &start, &args.limits)?) } else { played };
    args.draw(&destination, &puzzle, Picture::Position(&start, &slides.unwrap_or_default()))
}

fn solve(puzzle: &Puzzle, start: &Position, limits: &LimitFlags) -> Result<Vec<Slide>, Failure> {
    let limits = limits.rest(Some(DEFAULT_TIME));
    let solution = Solver::new(puzzle).solve(start, Algorithm::Auto, &limits).into_result()?;
    supervisor::has_result();
    if !solution.optimal {
        let length = counted(puzzle.length(&solution.slides), puzzle.metric().noun());
        output::note(&format!("this solution of {length} is not proven shortest"));
    }
    Ok(solution.slides)
}
