//! `render` and `export`: pictures, books, pages and Graphviz, as text.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use movegraph::host;
use movegraph::levels::Date;
use movegraph::look::{Asset, Theme};
use movegraph::report::book::Chapter;
use movegraph::report::{DailyOptions, Drawing, ExportQuestion, Pack, RenderQuestion, Subject};
use movegraph::text::Letters;
use movegraph::view::book::{Book, Paper};
use movegraph::view::dot;
use movegraph::{ClueKind, Game};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Fault;
use crate::keywords::{Keywords, LARGE, given_text};
use crate::puzzle::Puzzle;
use crate::report::written;
use crate::tours;
use crate::work::Work;

/// The text that `write` writes. It is held once here and twice in Python, so it may take only part of the memory.
fn document(
    work: &Work,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<String, Fault> {
    written(work, host::memory() / 8, write)
}

/// Takes the keywords that say what a picture shows.
fn subject(keywords: &mut Keywords<'_>) -> PyResult<Subject> {
    const SUBJECTS: &[&str] = &["board", "solve", "solution", "tour", "sheet"];
    for next in 1..SUBJECTS.len() {
        keywords.conflict(&SUBJECTS[..next], &SUBJECTS[next..])?;
    }
    keywords.conflict(&["position"], &["board", "tour", "sheet"])?;
    keywords.conflict(&["sheet"], &["given", "waypoints"])?;
    keywords.require(&["symmetry", "longest", "all", "uniform", "seed"], &["tour"])?;
    let (question, listing) = tours::question(keywords)?;
    let subjects = [
        keywords.switch("board")?.then_some(Subject::Board),
        keywords.switch("solve")?.then_some(Subject::Solved),
        keywords.text("solution")?.map(Subject::Moves),
        keywords.switch("tour")?.then_some(Subject::Tour(question, listing)),
        keywords.text("sheet")?.map(Subject::Sheet),
    ];
    Ok(subjects.into_iter().flatten().next().unwrap_or_default())
}

/// A picture, as SVG.
#[pyfunction]
pub(crate) fn picture(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<String> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let mut question = RenderQuestion::default();
    question.subject = subject(&mut keywords)?;
    question.position = keywords.text("position")?;
    question.letters = keywords.choice("letters", Letters::NAMES)?;
    question.tour = keywords.tour()?;
    question.answers = keywords.switch("answers")?;
    question.theme = keywords.choice("theme", Theme::NAMES)?;
    Work::of(keywords, &opened.doubts)?.run(py, move |work| {
        let drawing = question.ask(&opened.setup, &work.limits(question.default_time()), work)?;
        document(work, |out| drawing.write(out))
    })
}

/// The `path` that `tour` found under these keywords, as SVG.
#[pyfunction]
pub(crate) fn draw_path(
    py: Python<'_>,
    puzzle: &Puzzle,
    path: Vec<String>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<String> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let options = keywords.tour()?;
    Work::of(keywords, &[])?.run(py, move |work| {
        // The remarks were shown when the path was found.
        let puzzle = options.puzzle(&opened.setup, &mut Vec::new())?;
        let cells = path.iter().map(|name| puzzle.board().cell(name));
        let drawing = Drawing::of_path(&puzzle, cells.collect::<Result<_, _>>()?);
        document(work, |out| drawing.write(out))
    })
}

/// A book, as HTML. Each chapter is a puzzle with a sheet, or with none for its own levels.
#[pyfunction]
pub(crate) fn book(
    py: Python<'_>,
    puzzle: &Puzzle,
    chapters: Vec<(Py<Puzzle>, Option<String>)>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<String> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let (title, paper) = (keywords.string("title")?, keywords.choice("paper", Paper::NAMES)?);
    let (author, per_page) = (keywords.string("author")?, keywords.number("per_page", 1..=1000)?);
    Work::of(keywords, &opened.doubts)?.run(py, move |work| {
        let chapter = |(own, sheet): (Py<Puzzle>, Option<String>)| {
            let (own, sheet) = (&own.get().0, sheet.map(given_text));
            let puzzle = own.sliding()?.clone();
            let name = sheet.as_ref().map_or_else(|| puzzle.name(), |_| "the sheet".to_owned());
            Ok(Chapter::new(&own.setup, puzzle, name, sheet))
        };
        let chapters = chapters.into_iter().map(chapter).collect::<movegraph::Result<Vec<_>>>()?;
        let limits = |default_time| work.limits(Some(default_time));
        let entries = Chapter::entries(&chapters, limits, &mut work.clone())?;
        let mut book = Book::new(opened.sliding()?, entries);
        book.title = title.unwrap_or(book.title);
        book.author = author.or(book.author);
        book.paper = paper.unwrap_or_default();
        book.per_page = per_page;
        Ok(book.to_html()?)
    })
}

/// The board's graph, in Graphviz's DOT.
#[pyfunction]
pub(crate) fn graphviz(py: Python<'_>, puzzle: &Puzzle) -> PyResult<String> {
    let opened = Arc::clone(&puzzle.0);
    Work::new().run(py, move |work| {
        let puzzle = opened.sliding()?;
        document(work, |out| dot::write(out, puzzle))
    })
}

/// Takes `daily`, which is today's date as text, and the keywords that go with it.
fn daily(keywords: &mut Keywords<'_>) -> PyResult<Option<DailyOptions>> {
    keywords.require(&["kind", "since", "days"], &["daily"])?;
    keywords.conflict(&["daily"], &["pack", "levels"])?;
    let mut date = |name| {
        let wanted = || "a date, as in 2027-03-14".to_owned();
        keywords.read(name, wanted, |value| value.str().ok()?.to_str().ok()?.parse::<Date>().ok())
    };
    let (Some(today), since) = (date("daily")?, date("since")?) else { return Ok(None) };
    let mut options = DailyOptions::new(today);
    options.since = since;
    options.kind = keywords.choice("kind", ClueKind::NAMES)?;
    options.days = keywords.number("days", 1..=LARGE)?.map(|days| days as u32);
    Ok(Some(options))
}

/// A playable page, as HTML. It is a `Halt` if a limit cut its levels short.
#[pyfunction]
pub(crate) fn page(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<String> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    keywords.conflict(&["levels"], &["pack"])?;
    let mut question = ExportQuestion::default();
    question.daily = daily(&mut keywords)?;
    question.game = keywords.choice("game", Game::NAMES)?;
    question.pack = keywords.string("pack")?.map(|json| Pack::new("the pack".to_owned(), json));
    question.levels = keywords.number("levels", 1..=LARGE)?;
    question.letters = keywords.choice("letters", Letters::NAMES)?;
    question.tour = keywords.tour()?;
    question.seed = keywords.seed()?;
    let image =
        keywords.read("image", || "a path".to_owned(), |it| it.extract::<PathBuf>().ok())?;
    Work::of(keywords, &opened.doubts)?.run(py, move |work| {
        question.image = image.map(|path| Asset::load_image(&path)).transpose()?;
        let (puzzle, game) = question.puzzle(&opened.setup, work)?;
        let page = question.ask(&puzzle, game, &work.limits(None), work)?;
        page.shortfall().map_or(Ok(()), |(_, stop)| Err(stop))?;
        document(work, |out| page.write(out))
    })
}
