//! Compiles a puzzle file to a [`Puzzle`], or to every mistake in it. Nothing else sees TOML.

mod board;
mod document;

use std::sync::Arc;

use document::{Document, TomlTable, TomlValue};
use toml::de::DeTable;

use super::former_labels::FormerLabels;
use super::text::source::Source;
use super::text::{Reading, positions, steps};
use super::{Game, Metadata, Puzzle, SlidingSetup, TourRules, WILDCARD};
use crate::caps;
use crate::error::{Error, Result};
use crate::slide::Metric;
use crate::words::printable;

/// The newest version of the format that this engine reads.
const FORMAT: u64 = 1;

/// Compiles `text`, which messages call `name`.
pub(super) fn compile(name: &str, text: &str) -> Result<Puzzle> {
    let lexemes = || toml_parser::Source::new(text).lex().count() as u64;
    let size = caps::FILE.admit(text.len() as u64).and_then(|()| caps::LEXEMES.admit(lexemes()));
    size.map_err(|error| error.context(name))?;
    let body = text.trim_start_matches('\u{feff}');
    let tidy = body.replace("\r\n", "\n").replace('\r', "\n");
    parse(&tidy).map_err(|error| {
        // Where each pair of `\r\n` became one byte, counted in the tidy text.
        let shortened: Vec<usize> =
            body.match_indices("\r\n").enumerate().map(|(earlier, (at, _))| at - earlier).collect();
        let mark = text.len() - body.len();
        let original = |at: usize| mark + at + shortened.partition_point(|&pair| pair < at);
        error.map_offsets(original).in_file(name, text)
    })
}

fn parse(text: &str) -> Result<Puzzle> {
    let (root, faults) = DeTable::parse_recoverable(text);
    // One fault of syntax sets off others on its line, and what follows it may be misread.
    let mut faults: Vec<&toml::de::Error> = faults.iter().take(20).collect();
    faults.dedup_by_key(|fault| line_of(text, fault).as_ptr());
    Error::gather(faults.into_iter().map(|fault| not_toml(text, fault)).collect())?;

    let document = Document::new(text);
    let top = document.table("", root.get_ref());
    if let Some(format) = top.get("format")
        && let Some(version) = format.whole(1).filter(|&version| version > FORMAT)
    {
        // Whatever else seems wrong may be right in that format.
        let cause =
            format!("this file has format {version}, but this engine reads only format {FORMAT}");
        return Err(Error::new(cause).fix("install a newer engine").at(format.span()));
    }
    if top.get("board").is_none() {
        let fix = "add `[board]` with a shape, such as `width = 4` and `height = 4`";
        document.note(Error::new("the file has no `[board]` table").fix(fix).at(0..0));
    }
    let puzzle = puzzle(&top);
    document.check()?;
    Ok(puzzle.expect("a mistake is noted wherever a value is dropped"))
}

fn line_of<'a>(text: &'a str, fault: &toml::de::Error) -> &'a str {
    let before = fault.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let rest = &text[before.rfind('\n').map_or(0, |end| end + 1)..];
    rest.split('\n').next().unwrap_or(rest)
}

fn not_toml(text: &str, fault: &toml::de::Error) -> Error {
    let fix = if fault.message().contains("duplicate") {
        "keep only one of them"
    } else if line_of(text, fault).contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "retype the spaces of this line: one of them is not a plain space"
    } else {
        r#"write `key = value` lines, with text in "straight quotes" and drawings in """three of them""""#
    };
    Error::new(format!("this is not TOML: {}", fault.message()))
        .fix(fix)
        .at(fault.span().unwrap_or(0..0))
}

fn puzzle(top: &TomlTable) -> Option<Puzzle> {
    let line = |key: &str| {
        let words: Vec<&str> = top.get(key)?.text()?.split_whitespace().collect();
        Some(printable(&words.join(" "))).filter(|line| !line.is_empty())
    };
    let (name, description) = (line("name"), line("description"));
    let game = top.get("game").and_then(|game| game.choice(Game::NAMES)).unwrap_or_default();
    let [tokens, tour] = ["tokens", "tour"].map(|key| top.get(key).and_then(TomlValue::table));
    let closed = tour.as_ref().and_then(|tour| tour.get("closed")?.flag()).unwrap_or(false);

    let mut puzzle = Puzzle::new(board::compile(top.get("board")?)?);
    let (board, mut remarks) = (puzzle.board.clone(), Reading::new(()));
    let cell =
        |key: &str| tour.as_ref()?.get(key).and_then(|cell| cell.accept(board.cell(cell.name()?)));
    let given = tour.as_ref().and_then(|tour: &TomlTable| {
        let entries = tour.get("given")?.read_board(|source| steps::entries(&board, source))?;
        Some(remarks.absorb(steps::steps(&board, entries.tolerated())))
    });
    let tour = TourRules { start: cell("start"), end: cell("end"), closed, given };
    if let Some(tokens) = tokens {
        let metric = tokens.get("metric").and_then(|metric| metric.choice(Metric::NAMES));
        puzzle.metric = metric.unwrap_or_default();
        puzzle = remarks.absorb(with_tokens(puzzle, &tokens)?);
    }
    let Reading { notes, warnings, .. } = remarks;
    puzzle.about = Arc::new(Metadata { name, description, game, tour, notes, warnings });
    Some(puzzle)
}

fn with_tokens(puzzle: Puzzle, table: &TomlTable) -> Option<Reading<Puzzle>> {
    if let Some(value) = table.get("goal").or(table.get("start")) {
        value.accept(puzzle.board.check_storable())?;
    }
    let mut reading = match table.get("goal") {
        Some(goal) if goal.read_board(|source| Ok(has_wildcards(&puzzle, source)))? => {
            with_wildcards(puzzle, goal, table.get("start"))?
        }
        Some(goal) => goal.read_board(|source: Source| with_goal(&puzzle, source))?,
        None => Reading::new(puzzle),
    };
    if let Some(start) = table.get("start") {
        let start = start.read_board(|source| positions::position(&reading.value, source))?;
        let start = Some(reading.absorb(start.tolerated()));
        let puzzle = &mut reading.value;
        *puzzle = puzzle.with_setup(SlidingSetup { start, ..puzzle.tokens.afresh() });
    }
    Some(reading)
}

/// Whether a goal has a `?` outside its comments, which no label can hold.
fn has_wildcards(puzzle: &Puzzle, source: Source) -> bool {
    let (Source::Text(text) | Source::Parsed(_, text)) = source;
    text.contains(WILDCARD) && with_goal(puzzle, source).is_err()
}

/// A goal with wildcards does not list the tokens, so any `start` defines the labels.
fn with_wildcards(
    puzzle: Puzzle,
    goal: TomlValue,
    start: Option<TomlValue>,
) -> Option<Reading<Puzzle>> {
    let labelled = |source: Source| {
        let labels = positions::labels(puzzle.board(), source)?.tolerated();
        // Its notes come when the start is read as a position.
        Ok(Reading { notes: Vec::new(), ..positions::with_labels(&puzzle, labels) })
    };
    let mut reading = match start {
        Some(start) => start.read_board(labelled)?,
        None => Reading::new(puzzle.clone()),
    };
    let goal = goal.read_board(|source: Source| positions::pattern(&reading.value, source))?;
    let goal = reading.absorb(goal.tolerated());
    Some(reading.map(|puzzle: Puzzle| puzzle.rearranged(goal)))
}

/// In a file, a goal that is written out in full always defines the labels.
fn with_goal(puzzle: &Puzzle, source: Source) -> Result<Reading<Puzzle>> {
    let (Source::Text(text) | Source::Parsed(_, text)) = source;
    if let Some(named) = positions::named_goal(puzzle, text) {
        return named.map(Reading::new);
    }
    let labels = positions::labels(puzzle.board(), source)?.tolerated();
    Ok(positions::with_labels(puzzle, labels).map(|puzzle: Puzzle| {
        match FormerLabels::of(&puzzle, text) {
            None => puzzle,
            former => puzzle.with_setup(SlidingSetup { former, ..puzzle.tokens.afresh() }),
        }
    }))
}
