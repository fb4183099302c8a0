//! `engine render`.

mod book;

use movegraph::Error;
use movegraph::look::Theme;
use movegraph::report::{RenderQuestion, Subject};

use crate::flags::{
    self, Argument, Contents, Inputs, LettersFlag, LimitFlags, OutputFlag, POSITION_HELP,
    PUZZLE_HELP, PuzzleFlags, QuestionFlags, SeedFlag, TourFlags, refuse,
};
use crate::process::exit::{CommandResult, Exit};
use crate::process::supervisor;

const PICTURE: Contents = Contents { clause: "`render` writes SVG", endings: &["svg"] };

/// Draw a board, a position, a tour, an animated solution or a sheet of puzzles as SVG, or a book
///
/// With no flag this draws POSITION; with no POSITION, the puzzle's start; and with no start, its
/// goal. Where the puzzle's game is a tour, or with --given or --waypoints, it draws the board and
/// its numbers.
///
/// With -o FILE.html it writes a book to print, with pages, rules and answers. The book holds the
/// puzzles of each --sheet, or else the puzzle's own levels. The time limit then applies to each
/// answer, and is 10 seconds by default.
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
    /// Animate these moves. Give the text, a file, or - for standard input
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
    /// Draw the puzzles in this file (- for standard input), as `engine clues` or `engine levels
    /// --game tour` wrote them. A size such as 8x8 then gets king's moves. For a book, repeat the
    /// flag: it then also takes a file of sliding positions, PUZZLE=FILE for another board, or a
    /// puzzle that has levels
    #[arg(long, group = "subject", value_name = "FILE", conflicts_with_all = ["given", "waypoints", "start", "end", "closed", "seed"])]
    sheet: Vec<Argument>,
    /// Draw the sheet with its answers filled in
    #[arg(long)]
    answers: bool,
    /// Change the colours. `print` is black and white with grid lines, and draws a tour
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
    refuse_pdf(&args.output)?;
    // A second file after one `--sheet` is parsed as the position.
    if let (Some(stray), [_, ..]) = (&args.position, &args.sheet[..]) {
        let cause = format!(
            "--sheet takes one file, and no position, but `{}` is given too",
            stray.title()
        );
        return Err(Error::new(cause).fix("write --sheet before each file of a book").into());
    }
    if book::is_wanted(&args) {
        return book::run(&args, inputs);
    }
    args.limits.enforce();
    refuse_unused(&args)?;
    let setup = args.flags.setup(&args.puzzle, inputs)?;
    let mut question = RenderQuestion::default();
    question.position = inputs.any_text(args.position.as_ref())?;
    question.subject = subject(&args, inputs)?;
    question.letters = args.letters.letters;
    question.tour = args.tour_flags.options(inputs)?;
    question.answers = args.answers;
    question.theme = args.theme;
    let destination = args.output.check(PICTURE, inputs)?;
    let drawing = question.ask(&setup, &args.limits.rest(question.default_time()), inputs)?;
    if !drawing.has_tokens() {
        refuse("a picture without tokens", &[args.flags.goal_flag(), args.flags.blocks_flag()])?;
    }
    if args.solve || args.question.is_longest_or_many() || !args.sheet.is_empty() {
        supervisor::has_result();
    }
    destination.write(|out| drawing.write(out)).map(|()| Exit::Done)
}

/// Whoever asks for a PDF most likely wants a book, so the usual advice to write SVG would mislead.
fn refuse_pdf(output: &OutputFlag) -> Result<(), Error> {
    if output.ending().as_deref() == Some("pdf") {
        return Err(Error::new("`render` writes SVG, or a book as HTML, not .pdf")
            .fix("name a .html or .svg file, open that in a browser, and print it to PDF"));
    }
    Ok(())
}

fn refuse_unused(args: &Args) -> Result<(), Error> {
    if !args.solve {
        refuse("a picture without --solve", &[args.flags.metric_flag()])?;
    }
    match args.sheet.len() {
        0 if args.tour => Ok(()),
        0 => refuse("a picture without --tour", &[args.seed.flag()]),
        1 => args.flags.refuse_for_tours(),
        _ => Err(Error::new("only a book takes more than one --sheet")
            .fix("write one with -o book.html")),
    }
}

fn subject(args: &Args, inputs: &mut Inputs) -> Result<Subject, Error> {
    Ok(match (&args.solution, args.sheet.first()) {
        (Some(moves), _) => Subject::Moves(inputs.text(moves)?),
        (_, Some(sheet)) => Subject::Sheet(inputs.text(sheet)?),
        _ if args.tour => {
            Subject::Tour(args.question.question(&args.seed), args.question.listing(&args.seed))
        }
        _ if args.solve => Subject::Solved,
        _ if args.board => Subject::Board,
        _ => Subject::Puzzle,
    })
}
