//! The questions that take a tour's keywords: `tour`, `count`, `clues`, `levels` and `check`.

use std::ops::ControlFlow;
use std::sync::Arc;

use movegraph::host::fresh_seed;
use movegraph::levels::Pick;
use movegraph::levels::clues::{Grade, Pattern};
use movegraph::report::{
    CheckReport, CluesQuestion, CountReport, DEFAULT_TIME, LevelsQuestion, Listener, Remark,
    StartsReport, Status, TourListing, TourQuestion, advice, refuse,
};
use movegraph::tour::{Rule, Symmetry, Tour};
use movegraph::{ClueKind, Game};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::{Value, json};

use crate::errors::Fault;
use crate::keywords::{Keywords, LARGE};
use crate::puzzle::Puzzle;
use crate::report::{Report, Stream};
use crate::work::Work;

/// Takes the keywords that say which tours are wanted, and how many.
pub(crate) fn question(
    keywords: &mut Keywords<'_>,
) -> PyResult<(TourQuestion, Option<TourListing>)> {
    const MANY: &[&str] = &["all", "uniform"];
    keywords
        .conflict(&["all", "uniform", "longest", "symmetry"], &["rule", "greedy", "all_starts"])?;
    keywords.conflict(&["longest"], &["given", "waypoints", "symmetry", "all", "uniform"])?;
    keywords.conflict(&["all"], &["uniform", "seed"])?;
    keywords.conflict(&["all_starts"], &["start"])?;
    keywords.require(&["count"], MANY)?;
    let mut question = TourQuestion::default();
    question.rule = keywords.choice("rule", Rule::NAMES)?;
    question.greedy = keywords.switch("greedy")?;
    question.longest = keywords.switch("longest")?;
    question.symmetry = keywords.choice("symmetry", Symmetry::NAMES)?;
    question.seed = keywords.seed()?;
    let count = keywords.number("count", 1..=usize::MAX)?.map(|count| count as u64);
    let listing = match (keywords.switch("all")?, keywords.switch("uniform")?) {
        (true, _) => Some(TourListing::All(count)),
        (_, true) => {
            let seed = question.seed.unwrap_or_else(fresh_seed);
            Some(TourListing::Uniform { count: count.unwrap_or(1), seed })
        }
        _ => None,
    };
    Ok((question, listing))
}

/// One tour or path, or with `all_starts` how far each start gets.
#[pyfunction]
pub(crate) fn tour(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let ((question, _), options) = (question(&mut keywords)?, keywords.tour()?);
    let has_all_starts = keywords.switch("all_starts")?;
    Work::of(keywords, &opened.doubts)?.run(py, move |work| {
        let puzzle = options.puzzle(&opened.setup, work)?;
        let limits = work.limits(Some(DEFAULT_TIME));
        if has_all_starts {
            let starts = StartsReport::new(&puzzle, question, &limits)?.into_result();
            let report = starts.map_err(Fault::from).and_then(|it| Report::of(&it, work));
            return Report::or_status(report, work);
        }
        let mut report = question.ask(&puzzle, &limits)?;
        report.add_doubts(&work.doubts());
        report.doubt_default_moves(&opened.setup);
        Ok(Report::of_tour(report))
    })
}

/// The tours that `all` or `uniform` asks for.
#[pyfunction]
pub(crate) fn tours(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Stream> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let ((question, listing), options) = (question(&mut keywords)?, keywords.tour()?);
    keywords.switch("all_starts")?;
    Stream::start(py, Work::of(keywords, &opened.doubts)?, move |work, out| {
        let puzzle = options.puzzle(&opened.setup, work)?;
        let board = puzzle.board();
        board.check_storable()?;
        let (problem, mut sent) = (question.problem(&puzzle)?, out.open());
        let visit = |tour: Tour| {
            let path = Vec::from_iter(tour.cells().map(|cell| board.name(cell)));
            let line = json!({ "status": Status::Found, "closed": tour.is_closed(), "path": path });
            sent = Report::of(&line, work).and_then(|report| out.send(report));
            if sent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let listing = listing.unwrap_or(TourListing::All(None));
        listing.each(&problem, &work.limits(None), visit).into_result()?;
        sent
    })
}

#[pyfunction]
pub(crate) fn count(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let (options, symmetry) = (keywords.tour()?, keywords.choice("symmetry", Symmetry::NAMES)?);
    Work::of(keywords, &opened.doubts)?.run(py, move |work| {
        let puzzle = options.puzzle(&opened.setup, work)?;
        Report::of(&CountReport::new(&puzzle, symmetry, &work.limits(None))?, work)
    })
}

/// Each report also has the `text` that the command prints without `--json`.
#[pyfunction]
pub(crate) fn clues(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Stream> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let mut question = CluesQuestion::default();
    question.grade = keywords.choice("grade", Grade::NAMES)?.unwrap_or(Grade::Medium);
    question.kind = keywords.choice("kind", ClueKind::NAMES)?.unwrap_or_default();
    question.most_walls = keywords.number("walls", 0..=usize::MAX)?.unwrap_or(0);
    question.seed = keywords.seed()?.unwrap_or_else(fresh_seed);
    let (pattern, ends) = (keywords.string("pattern")?, keywords.ends()?);
    let count = keywords.number("count", 0..=usize::MAX)?.unwrap_or(1);
    Stream::start(py, Work::of(keywords, &opened.doubts)?, move |work, out| {
        let puzzle = ends.puzzle_for_new_clues(&opened.setup, question.kind, work)?;
        if let Some(pattern) = pattern {
            let drawn = || Pattern::read(puzzle.board(), &pattern);
            question.pattern = Pattern::named(&pattern).map_or_else(drawn, Ok)?;
        }
        let limits = work.limits(Some(DEFAULT_TIME));
        let outcomes = question.ask(&puzzle, &limits)?;
        out.open()?;
        outcomes.take(count).try_for_each(|outcome| {
            let report = outcome.into_result()?;
            let mut fields = json!(report);
            fields["text"] = report.line.into();
            out.send(Report::of(&fields, work)?)
        })
    })
}

/// The pack's own fields, with a `status` and a `reason`.
#[pyfunction]
pub(crate) fn levels(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let (kind, ends) = (keywords.choice("kind", ClueKind::NAMES)?, keywords.ends()?);
    let mut question = LevelsQuestion::default();
    question.game = keywords.choice("game", Game::NAMES)?.unwrap_or_default();
    question.kind = kind.unwrap_or_default();
    question.levels = keywords.number("levels", 1..=LARGE)?;
    question.count = keywords.number("count", 1..=LARGE)?;
    question.pick = keywords.choice("pick", Pick::NAMES)?;
    question.seed = keywords.seed()?;
    Work::of(keywords, &opened.doubts)?.run(py, move |work| {
        let puzzle = if question.game == Game::Tour {
            ends.puzzle_for_new_clues(&opened.setup, question.kind, work)?
        } else {
            ends.refuse_for_sliding()?;
            refuse("the sliding game", &[("--kind", kind.is_some())])?;
            opened.sliding()?.clone()
        };
        let pack = pack(question, &puzzle, work);
        Report::or_status(pack, work)
    })
}

fn pack(
    question: LevelsQuestion,
    puzzle: &movegraph::Puzzle,
    work: &mut Work,
) -> Result<Report, Fault> {
    let report = question.ask(puzzle, &work.limits(None))?.into_result()?;
    report.note.into_iter().for_each(|note| work.hear(Remark::Warning(note)));
    let mut fields: Value = serde_json::from_str(&report.pack.to_json()?).expect("a pack is JSON");
    fields["status"] = json!(report.stop.map_or(Status::Found, |_| Status::GaveUp));
    fields["reason"] = json!(report.stop.map(advice));
    Report::of(&fields, work)
}

#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    puzzle: &Puzzle,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    let options = keywords.tour()?;
    Work::of(keywords, &opened.doubts)?.run(py, move |work| {
        let mut listener = work.clone();
        let limits = |default_time| work.limits(Some(default_time));
        let report = CheckReport::ask(&opened.setup, &options, limits, &mut listener);
        let report = report.map_err(Fault::from).and_then(|mut report| {
            report.warnings = work.doubts();
            Report::of(&report, work)
        });
        Report::or_status(report, work)
    })
}
