//! A book in pages, from sheets of puzzles and from the levels of puzzle files.

use std::ffi::OsString;

use movegraph::look::Theme;
use movegraph::report::book::Chapter;
use movegraph::view::book::{Answer, Book, Paper};
use movegraph::{Puzzle, PuzzleName};

use super::Args;
use crate::flags::{self, Argument, Contents, Inputs, MovesFlag, refuse};
use crate::process::exit::{CommandResult, Exit};

const BOOK: Contents = Contents { clause: "a book is HTML", endings: &["html", "htm"] };

#[derive(clap::Args)]
#[command(next_help_heading = "Books")]
pub(super) struct BookFlags {
    /// The size of a book's pages [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true, value_parser = flags::one_of(Paper::NAMES))]
    paper: Option<Paper>,
    /// How many puzzles a page has [default: up to 6, while they are large enough to write in]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    per_page: Option<u16>,
    /// A book's title [default: the puzzle's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Who a book is by [default: the puzzle's author]
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
}

/// Whether a book is asked for: by one of its flags, or by an HTML file for a sheet or for nothing else.
pub(super) fn is_wanted(args: &Args) -> bool {
    let BookFlags { paper, per_page, title, author } = &args.book;
    let is_html = args.output.ending().is_some_and(|end| BOOK.endings.contains(&end.as_str()));
    let is_a_picture = picture_flags(args).iter().any(|&(_, is_given)| is_given);
    let has_a_flag = paper.is_some() || per_page.is_some() || title.is_some() || author.is_some();
    has_a_flag || (is_html && !is_a_picture)
}

fn picture_flags(args: &Args) -> [(&'static str, bool); 7] {
    [
        ("POSITION", args.position.is_some()),
        ("--board", args.board),
        ("--solve", args.solve),
        ("--solution", args.solution.is_some()),
        ("--letters", args.letters.letters.is_some()),
        ("--tour", args.tour),
        ("a flag of a tour", args.tour_flags.are_given() || args.seed.flag().1),
    ]
}

pub(super) fn run(args: &Args, inputs: &mut Inputs) -> CommandResult {
    refuse("a book", &picture_flags(args))?;
    refuse("a book, which has its answers at the back", &[("--answers", args.answers)])?;
    let has_colours = args.theme.is_some_and(|theme| theme != Theme::Print);
    refuse("a book, which is black and white", &[("--theme", has_colours)])?;
    args.limits.enforce_for_each(None);
    let setup = args.flags.setup(&args.puzzle, inputs)?;
    let puzzle = setup.puzzle(inputs)?;
    let mut chapters = Vec::new();
    if args.sheet.is_empty() {
        chapters.push(Chapter::new(&setup, puzzle.clone(), args.puzzle.title(), None));
    }
    for argument in &args.sheet {
        let (name, file) = split(argument);
        let other =
            name.as_ref().map(|name| MovesFlag::default().setup(name, inputs)).transpose()?;
        let own = other.as_ref().map_or(Ok(puzzle.clone()), |other| other.puzzle(inputs))?;
        let (title, sheet) = (file.as_ref().or(name.as_ref()).map(Argument::title), file.as_ref());
        let (setup, sheet) = (other.as_ref().unwrap_or(&setup), inputs.any_text(sheet)?);
        chapters.push(Chapter::new(setup, own, title.unwrap_or_default(), sheet));
    }
    let destination = args.output.check(BOOK, inputs)?;

    let entries = Chapter::entries(&chapters, |time| args.limits.for_each(Some(time)), inputs)?;
    if !entries.iter().any(|entry| matches!(entry.answer, Answer::Slides(..))) {
        args.flags.refuse_for_tours()?;
    }
    let mut book = Book::new(&puzzle, entries);
    book.title = args.book.title.clone().unwrap_or(book.title);
    book.author = args.book.author.clone().or(book.author);
    book.paper = args.book.paper.unwrap_or_default();
    book.per_page = args.book.per_page.map(usize::from);
    let html = book.to_html()?;
    destination.write(|out| out.write_all(html.as_bytes())).map(|()| Exit::Done)
}

/// The puzzle and the file that a `--sheet` names. It is `FILE`, `PUZZLE=FILE`, or a puzzle alone.
fn split(argument: &Argument) -> (Option<Argument>, Option<Argument>) {
    let part = |text: &str| Some(Argument::from(OsString::from(text)));
    let pair =
        argument.as_str().filter(|_| !argument.is_file()).and_then(|text| text.split_once('='));
    let is_a_puzzle = match argument.puzzle_name() {
        PuzzleName::Bundled(name) => Puzzle::bundled_names().any(|own| own == name),
        _ => argument.path().extension().is_some_and(|end| end == "toml"),
    };
    match pair {
        Some((name, file)) => (part(name), part(file)),
        None if is_a_puzzle => (Some(argument.clone()), None),
        None => (None, Some(argument.clone())),
    }
}
