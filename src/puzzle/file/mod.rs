//! Compiles a puzzle file to a [`Puzzle`], or to every mistake in it. Nothing else sees TOML.

mod board;
mod document;
mod levels;
mod look;

use std::sync::Arc;

use document::{Document, TomlTable, TomlValue};
use levels::Sources;
use toml::de::DeTable;

use super::migrate::FormerLabels;
use super::text::source::Source;
use super::text::{Reading, blocks as drawings, positions, steps};
use super::{
    ClueKind, Game, Mark, Metadata, Pairing, Presentation, Puzzle, SlidingSetup, TourRules,
    WILDCARD,
};
use crate::caps;
use crate::error::{Error, Result};
use crate::look::Folder;
use crate::slide::{Blocks, Metric};
use crate::words::{Phrasebook, listed, printable, quoted};

/// The newest version of the format that this engine reads.
const FORMAT: u64 = 1;

/// Where a file lies, and what is wanted of it.
pub(super) struct Place {
    pub(super) folder: Folder,
    /// Whether its levels are read. Those of a file that a level names are not, so none can loop.
    pub(super) has_levels: bool,
}

/// Compiles `text`, which messages call `name`.
pub(super) fn compile(name: &str, text: &str, place: &Place) -> Result<Puzzle> {
    let lexemes = || toml_parser::Source::new(text).lex().count() as u64;
    let size = caps::FILE.admit(text.len() as u64).and_then(|()| caps::LEXEMES.admit(lexemes()));
    size.map_err(|error| error.context(name))?;
    let body = text.trim_start_matches('\u{feff}');
    let tidy = body.replace("\r\n", "\n").replace('\r', "\n");
    parse(&tidy, place).map_err(|error| {
        // Where each pair of `\r\n` became one byte, counted in the tidy text.
        let shortened: Vec<usize> =
            body.match_indices("\r\n").enumerate().map(|(earlier, (at, _))| at - earlier).collect();
        let mark = text.len() - body.len();
        let original = |at: usize| mark + at + shortened.partition_point(|&pair| pair < at);
        error.map_offsets(original).in_file(name, text)
    })
}

fn parse(text: &str, place: &Place) -> Result<Puzzle> {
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
        // The file is of a newer format, in which any other seeming mistake may be valid.
        let cause =
            format!("this file has format {version}, but this engine reads only format {FORMAT}");
        return Err(Error::new(cause).fix("install a newer engine").at(format.span()));
    }
    if top.get("board").is_none() {
        let fix = "add `[board]` with a shape, such as `width = 4` and `height = 4`";
        document.note(Error::new("the file has no `[board]` table").fix(fix).at(0..0));
    }
    let puzzle = puzzle(&top).map(|home| presented(home, &top, place));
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
    let (name, description) = (top.line("name"), top.line("description"));
    let game = top.get("game").and_then(|game| game.choice(Game::NAMES)).unwrap_or_default();
    let [tokens, tour] = ["tokens", "tour"].map(|key| top.get(key).and_then(TomlValue::table));

    let mut puzzle = Puzzle::new(board::compile(top.get("board")?)?);
    let mut remarks = Reading::new(());
    let tour = tour
        .map(|tour| tour_rules(&tour, &mut puzzle, TourRules::default(), &mut remarks))
        .unwrap_or_default();
    if let Some(tokens) = tokens {
        let metric =
            tokens.get("metric").and_then(|value| Some((value, value.choice(Metric::NAMES)?)));
        puzzle = remarks.absorb(match tokens.get("blocks") {
            None => with_tokens(puzzle, &tokens).map(with_doubt_of_blocks)?,
            Some(value) => match value.choice(Blocks::NAMES)? {
                Blocks::None => with_tokens(puzzle, &tokens)?,
                blocks => with_blocks(&puzzle, &tokens, value, blocks)?,
            },
        });
        if let Some((value, metric)) = metric {
            value.accept(puzzle.check_metric(metric))?;
            puzzle.metric = metric;
        }
    }
    let Reading { notes, warnings, .. } = remarks;
    puzzle.about = Arc::new(Metadata {
        name,
        description,
        game,
        tour,
        notes,
        warnings,
        ..Metadata::default()
    });
    Some(puzzle)
}

/// The rules in `table`, and for what it leaves out, the `usual` ones. The `puzzle` gets any walls
/// that come with the waypoints.
fn tour_rules(
    table: &TomlTable,
    puzzle: &mut Puzzle,
    mut usual: TourRules,
    remarks: &mut Reading<()>,
) -> TourRules {
    let board = &puzzle.board.clone();
    if let Some(value) = table.get("waypoints")
        && let Some(reading) =
            value.read_board(|source| steps::waypoints::numbers_and_walls(board, source))
    {
        let (numbers, walls) = remarks.absorb(reading);
        (usual, *puzzle) =
            (usual.with_clues(ClueKind::Waypoints, numbers), puzzle.with_walls(&walls));
    }
    let cell = |key: &str| table.get(key).and_then(|cell| cell.accept(board.cell(cell.name()?)));
    let given = table.get("given").and_then(|given| {
        let entries =
            given.read_board(|source: Source| steps::entries(board, source, ClueKind::Given))?;
        Some(remarks.absorb(steps::steps(board, entries.tolerated())))
    });
    let rules = TourRules {
        start: cell("start").or(usual.start),
        end: cell("end").or(usual.end),
        closed: table.get("closed").and_then(TomlValue::flag).unwrap_or(usual.closed),
        given: given.or(usual.given),
        ..usual
    };
    if let Some(value) = ["waypoints", "start", "end"].into_iter().find_map(|key| table.get(key)) {
        value.accept(rules.waypoint_cells(board));
    }
    rules
}

/// `home` with the look, the words, the credits and the levels that the `top` of its file gives it.
fn presented(mut home: Puzzle, top: &TomlTable, place: &Place) -> Puzzle {
    let mut remarks = home.remarks();
    let entries = top
        .get("puzzles")
        .and_then(|all| all.entries().or_else(|| all.mistyped("a table", "[puzzles.comb.board]")));
    let inner = entries
        .into_iter()
        .flatten()
        .map(|(name, value)| (name, inner_puzzle(name, value, &mut remarks)))
        .collect();
    let sources = Sources { home: &home, inner, place };
    let levels = top.get("levels").filter(|_| place.has_levels);
    let mut plan =
        levels.map(|levels| levels::plan(levels, &sources, &mut remarks)).unwrap_or_default();

    let table = top.get("look").and_then(TomlValue::table);
    let own = sources.inner.iter().filter_map(|(_, puzzle)| puzzle.as_ref());
    let puzzles: Vec<&Puzzle> = [&home].into_iter().chain(own).chain(&plan.puzzles).collect();
    let look =
        table.as_ref().map(|table| look::look(table, &puzzles, &place.folder)).unwrap_or_default();
    for puzzle in &mut plan.puzzles {
        let is_home = Arc::ptr_eq(&puzzle.about, &home.about);
        *puzzle =
            puzzle.with_look(if is_home { look.clone() } else { puzzle.look().within(&look) });
    }
    let own_words = table.and_then(|table| table.get("words"));
    let words = look::words(top.get("language"), own_words);
    let foreign = words.as_ref().filter(|words| own_words.is_none() && !words.is_shipped());
    remarks.warnings.extend(look::doubt(&look).into_iter().chain(foreign.map(|words| {
        let (tag, shipped) = (quoted(words.language()), listed(Phrasebook::languages().map(quoted)));
        format!("the game will speak English, since {tag} is not among {shipped}; give your own `words` in `[look]`")
    })));

    let credits = top.get("credits").and_then(TomlValue::lines).unwrap_or_default();
    let about = Arc::make_mut(&mut home.about);
    let (id, author) = (top.line("id"), top.line("author"));
    let stated_name = about.name.clone();
    let hides_minimum = top.get("show_minimum").and_then(TomlValue::flag) == Some(false);
    about.presentation =
        Presentation { id, stated_name, author, credits, look, words, hides_minimum, plan };
    (about.notes, about.warnings) = (remarks.notes, remarks.warnings);
    home
}

/// One of a file's `[puzzles]`.
fn inner_puzzle(name: &str, value: TomlValue, remarks: &mut Reading<()>) -> Option<Puzzle> {
    let table = value.table()?;
    if table.get("board").is_none() {
        return value.reject(
            Error::new("this puzzle has no `board`")
                .fix("add one, such as `board = { width = 3, height = 2 }`"),
        );
    }
    let mut puzzle = puzzle(&table)?;
    Arc::make_mut(&mut puzzle.about).name.get_or_insert_with(|| printable(name));
    remarks.absorb(puzzle.remarks());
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

fn with_doubt_of_blocks(mut reading: Reading<Puzzle>) -> Reading<Puzzle> {
    reading.warnings.extend(reading.value.doubt_of_blocks());
    reading
}

/// `puzzle` with the `blocks` that `table` draws. The `value` asks for them.
fn with_blocks(
    puzzle: &Puzzle,
    table: &TomlTable,
    value: TomlValue,
    blocks: Blocks,
) -> Option<Reading<Puzzle>> {
    let (board, mut remarks) = (puzzle.board(), Reading::new(()));
    value.accept(board.check_for_blocks())?;
    let Some(goal) = table.get("goal") else {
        return value.reject(
            Error::new("blocks need a `goal`").fix(
                "draw the blocks that matter where they must end, with `?` on the other cells",
            ),
        );
    };
    let mut start_marks = None;
    if let Some(start) = table.get("start") {
        let marks =
            remarks.absorb(start.read_board(|source| drawings::start_marks(board, source))?);
        // A goal of only wildcards cannot be at fault, so this reports the mistakes of the start
        // alone.
        start.accept(puzzle.of_drawings(
            blocks,
            Some(&marks),
            &vec![Mark::Any; board.len()],
            Pairing::ByLabel,
        ))?;
        start_marks = Some(marks);
    }
    let goal_marks = remarks.absorb(goal.read_board(|source| drawings::goal_marks(board, source))?);
    let made = goal.accept(puzzle.of_drawings(
        blocks,
        start_marks.as_deref(),
        &goal_marks,
        Pairing::ByLabel,
    ))?;
    let made = remarks.absorb(made);
    Some(remarks.map(|()| made))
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
        // Drops the notes, which are made again when the start is read as a position.
        Ok(Reading { notes: Vec::new(), ..positions::with_labels(&puzzle, labels) })
    };
    let mut reading = match start {
        Some(start) => start.read_board(labelled)?,
        None => Reading::new(puzzle.clone()),
    };
    let goal = goal.read_board(|source: Source| positions::pattern(&reading.value, source))?;
    let goal = reading.absorb(goal.tolerated());
    Some(reading.map(|puzzle| puzzle.rearranged(goal)))
}

/// In a file, a goal that is written out in full always defines the labels.
fn with_goal(puzzle: &Puzzle, source: Source) -> Result<Reading<Puzzle>> {
    let (Source::Text(text) | Source::Parsed(_, text)) = source;
    if let Some(named) = positions::named_goal(puzzle, text) {
        return named.map(Reading::new);
    }
    let labels = positions::labels(puzzle.board(), source)?.tolerated();
    Ok(positions::with_labels(puzzle, labels).map(|puzzle| match FormerLabels::of(&puzzle, text) {
        None => puzzle,
        former => puzzle.with_setup(SlidingSetup { former, ..puzzle.tokens.afresh() }),
    }))
}
