//! A book in pages, from sheets of puzzles and from the levels of puzzle files.

use std::ffi::OsString;
use std::time::Duration;

use movegraph::levels::Campaign;
use movegraph::look::Theme;
use movegraph::report::DEFAULT_TIME;
use movegraph::report::book::SheetReader;
use movegraph::text::{self, BatchLine, Reading};
use movegraph::view::book::{Answer, Book, Entry, Paper};
use movegraph::{Error, Halt, Limits, Outcome, Puzzle, PuzzleName};

use super::Args;
use super::sheet::{MOST_PICTURES, check_count};
use crate::commands::campaign;
use crate::flags::{self, Argument, Contents, Inputs, MovesFlag, refuse};
use crate::process::exit::{CommandResult, Exit, Failure};
use crate::process::output;

const BOOK: Contents = Contents { clause: "a book is HTML", endings: &["html", "htm"] };

/// How long the search for each answer may take, unless the user says.
const ANSWER_TIME: Duration = Duration::from_secs(10);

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
}

/// Whether a book is asked for: by one of its flags, or by an HTML file for a sheet or for nothing else.
pub(super) fn is_wanted(args: &Args) -> bool {
    let BookFlags { paper, per_page, title } = &args.book;
    let is_html = args.output.ending().is_some_and(|end| BOOK.endings.contains(&end.as_str()));
    let is_a_picture = picture_flags(args).iter().any(|&(_, is_given)| is_given);
    paper.is_some() || per_page.is_some() || title.is_some() || (is_html && !is_a_picture)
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
    let limits = args.limits.enforce_for_each(Some(ANSWER_TIME));
    let puzzle = args.flags.open(&args.puzzle, inputs)?;
    let home = Source {
        name: args.puzzle.clone(),
        puzzle,
        has_named_moves: args.flags.moves.moves.is_some(),
    };
    // Each source, and the text of its sheet unless the puzzle's own levels are meant.
    let mut sheets = Vec::from_iter(args.sheet.is_empty().then(|| (home.clone(), None)));
    for argument in &args.sheet {
        let (name, file) = split(argument);
        let source = name.map_or(Ok(home.clone()), |name| Source::open(name, inputs))?;
        let sheet = file.map(|file| inputs.text(&file).map(|text| (file, text)));
        sheets.push((source, sheet.transpose()?));
    }
    let destination = args.output.check(BOOK, inputs)?;

    let mut entries = Vec::new();
    for (source, sheet) in &sheets {
        entries.extend(match sheet {
            Some((file, text)) => source.read(file, text, &limits)?,
            None => source.own(&args.limits.silent(Some(DEFAULT_TIME)))?,
        });
        check_count(entries.len(), "divide the puzzles among several books")?;
    }
    if !entries.iter().any(|entry| matches!(entry.answer, Answer::Slides(..))) {
        args.flags.refuse_for_tours()?;
    }
    let mut book = Book::new(&home.puzzle, entries);
    book.title = args.book.title.clone().unwrap_or(book.title);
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

/// The puzzle on whose board a sheet is read.
#[derive(Clone)]
struct Source {
    name: Argument,
    puzzle: Puzzle,
    has_named_moves: bool,
}

impl Source {
    fn open(name: Argument, inputs: &mut Inputs) -> Result<Self, Error> {
        let puzzle = MovesFlag::default().open(&name, "adjacent", inputs)?;
        puzzle.board().check_storable()?;
        Ok(Self { name, puzzle, has_named_moves: false })
    }

    fn reader(&self) -> SheetReader {
        let mut reader = SheetReader::new(&self.puzzle);
        reader.takes_any_size = matches!(self.name.puzzle_name(), PuzzleName::Size(_));
        reader.takes_any_moves = reader.takes_any_size && !self.has_named_moves;
        reader
    }

    /// The puzzle's own levels, or else its clues or its start.
    fn own(&self, limits: &Limits) -> Result<Vec<Entry>, Failure> {
        if self.puzzle.has_levels() {
            return Ok(Entry::all_of(&campaign::own(&self.puzzle, limits)?));
        }
        let place = self.name.title();
        let outcome = self.reader().own(limits).map_err(|error| error.context(&place))?;
        Ok(vec![accept(outcome, &place)?])
    }

    /// The puzzles in a `file` that has this `text`: a pack, or one to a line.
    fn read(
        &self,
        file: &Argument,
        text: &flags::Text,
        limits: &Limits,
    ) -> Result<Vec<Entry>, Failure> {
        let mut reader = self.reader();
        if Campaign::game_of_pack(&text.text).is_some() {
            return Ok(reader.pack(&text.text).map_err(|error| error.context(file.title()))?);
        }
        let lines = text::batch_lines_for(&self.puzzle, text.text.as_bytes());
        let lines: Vec<BatchLine> = lines.take(MOST_PICTURES + 1).collect::<Result<_, _>>()?;
        check_count(lines.len(), "divide the file")?;
        let entry = |line: BatchLine| {
            let place = format!("line {} of {}", line.number, file.title());
            let outcome = line.text.and_then(|line| reader.line(&line, limits)).map_err(|error| {
                // The reader points into the line, which is not where it stands in the file.
                text.locate(Error::new(format!("{place}: {error}")).fix(
                    "give one puzzle to a line; for another board than the first, write --sheet PUZZLE=FILE",
                ))
            })?;
            accept(outcome, &place)
        };
        lines.into_iter().map(entry).collect()
    }
}

/// The entry that was read at `place`, once any doubts about it are shown.
fn accept(outcome: Outcome<Reading<Entry>>, place: &str) -> Result<Entry, Failure> {
    match outcome {
        Outcome::Found(reading) => {
            reading
                .warnings
                .iter()
                .for_each(|warning| output::warn(&format!("{place}: {warning}")));
            Ok(reading.value)
        }
        Outcome::Impossible(proof) => Err(Halt::Impossible(format!("{place}: {proof}")).into()),
        Outcome::GaveUp(stop) => {
            output::remark(&format!("stopped at {place}"));
            Err(stop.into())
        }
    }
}
