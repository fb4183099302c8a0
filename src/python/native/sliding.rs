//! The other questions about sliding tokens: `verify`, `shuffle`, `census` and `invent`.

use std::sync::Arc;

use movegraph::host::fresh_seed;
use movegraph::levels::Pick;
use movegraph::report::{
    CensusReport, DEFAULT_TIME, InventQuestion, ShuffleQuestion, VerifyReport, letters_on,
};
use movegraph::text::{self, Letters};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keywords::{Keywords, LARGE, given_text};
use crate::position::Position;
use crate::puzzle::Puzzle;
use crate::report::{Report, Stream};
use crate::work::Work;

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    start: Py<Position>,
    solution: String,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let mut keywords = Keywords::new(keywords)?;
    keywords.require(&["time_limit", "memory", "threads"], &["review"])?;
    let (has_review, letters) =
        (keywords.switch("review")?, keywords.choice("letters", Letters::NAMES)?);
    Work::of(keywords, &start.get().all_doubts())?.run(py, move |work| {
        let Position { puzzle, position, .. } = start.get();
        let moves = given_text(solution).read(work, |moves| text::read_moves(puzzle, moves))?;
        let (letters, doubts) = (letters_on(puzzle, letters)?, work.doubts());
        let mut report = VerifyReport::new(puzzle, position.clone(), moves, letters, &doubts)?;
        if has_review {
            report.add_review(&doubts, &work.limits(Some(DEFAULT_TIME)));
        }
        Report::of(&report, work)
    })
}

#[pyfunction]
pub(crate) fn shuffle(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Stream> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let mut question = ShuffleQuestion::default();
    question.distance = keywords.number("distance", 1..=LARGE)?;
    question.pick = keywords.choice("pick", Pick::NAMES)?.unwrap_or_default();
    question.seed = keywords.seed()?.unwrap_or_else(fresh_seed);
    let count = keywords.number("count", 0..=usize::MAX)?.unwrap_or(1);
    Stream::start(py, Work::of(keywords, &opened.doubts)?, move |work, out| {
        let limits = work.limits(None);
        let mut reports = question.ask(opened.sliding()?, count, &limits)?;
        out.open()?;
        reports.try_for_each(|report| out.send(Report::of(&report?, work)?))
    })
}

#[pyfunction]
pub(crate) fn census(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let has_all_starts = keywords.switch("all_starts")?;
    Work::of(keywords, &opened.doubts)?.run(py, move |work| {
        let (puzzle, limits) = (opened.sliding()?, work.limits(None));
        let report = match has_all_starts {
            true => CensusReport::of_all_starts(puzzle, &limits)?,
            false => CensusReport::new(puzzle, &limits),
        };
        Report::of(&report, work)
    })
}

#[pyfunction]
pub(crate) fn invent(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Stream> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let mut question = InventQuestion::default();
    question.distance = keywords.number("distance", 1..=LARGE)?;
    question.seed = keywords.seed()?.unwrap_or_else(fresh_seed);
    let count = keywords.number("count", 0..=usize::MAX)?.unwrap_or(1);
    Stream::start(py, Work::of(keywords, &opened.doubts)?, move |work, out| {
        let mut reports = question.ask(opened.sliding()?, count, &work.limits(None))?;
        out.open()?;
        reports.try_for_each(|report| out.send(Report::of(&report?, work)?))
    })
}
