//! `solve`, for one position or a batch, and the graphs that show a search.

use std::ops::ControlFlow;
use std::sync::Arc;

use movegraph::report::{Batch, DEFAULT_TIME, SolveOptions};
use movegraph::solve::{Algorithm, GraphMove, Heuristic, OwnHeuristic, PositionGraph, SearchNode};
use movegraph::text::Letters;
use movegraph::{Board, Slide};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Fault;
use crate::keywords::{Keywords, bad_value};
use crate::position::{Position, labels};
use crate::puzzle::Puzzle;
use crate::report::{Report, Stream};
use crate::work::Work;

/// On a board of up to so many cells most searches take less time than starting a thread does.
const QUICK_CELLS: usize = 12;

/// Takes the keywords that say how to solve.
pub(crate) fn options(keywords: &mut Keywords<'_>) -> PyResult<SolveOptions> {
    Ok(SolveOptions {
        algorithm: keywords.choice("algorithm", Algorithm::NAMES)?,
        heuristic: keywords.choice("heuristic", Heuristic::NAMES)?,
        weight: keywords.read("weight", || "a number".to_owned(), |it| it.extract().ok())?,
        all: keywords.switch("all")?,
        count: keywords.number("count", 0..=usize::MAX)?,
        at_most: keywords.number("at_most", 0..=usize::MAX)?,
        teach: keywords.switch("teach")?,
        steps: keywords.switch("steps")?,
        letters: keywords.choice("letters", Letters::NAMES)?,
    })
}

/// Solves `start`, guided by the `own` heuristic if there is one.
#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    start: Py<Position>,
    own: Option<&Bound<'_, PyAny>>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let mut keywords = Keywords::new(keywords)?;
    let options = options(&mut keywords)?;
    let work = Work::of(keywords, &start.get().all_doubts())?;
    let (opened, puzzle) = (Arc::clone(&start.get().opened), start.get().puzzle.clone());
    let position = start.get().position.clone();
    let mut report = match own {
        Some(own) => with_heuristic(work, &puzzle, own, |work, own| {
            let (solver, limits) = (opened.solver(&puzzle), work.limits(Some(DEFAULT_TIME)));
            Ok(options.ask_with_own(&puzzle, &solver, position, own, &limits)?)
        }),
        None => work.run_here_if(py, puzzle.board().len() <= QUICK_CELLS, move |work| {
            let limits = work.limits(options.default_time());
            Ok(options.ask(&puzzle, &opened.solver(&puzzle), position, &limits)?)
        }),
    }?;
    report.warnings = start.get().all_doubts();
    Ok(Report::of_solve(report))
}

/// Runs `job` with a Python `function` of a position's labels as its heuristic. If the function raises,
/// or returns no number, the search ends and the call raises.
fn with_heuristic<T>(
    work: Work,
    puzzle: &movegraph::Puzzle,
    function: &Bound<'_, PyAny>,
    job: impl FnOnce(&Work, OwnHeuristic) -> Result<T, Fault>,
) -> PyResult<T> {
    let (py, watch) = (function.py(), Arc::clone(&work.watch));
    let call = |position: &movegraph::Position| {
        let value = function.call1((labels(py, puzzle, position)?,))?;
        let number = value.extract::<f64>().ok().filter(|number| !number.is_nan());
        number.ok_or_else(|| bad_value("the heuristic's value", &value, "a number"))
    };
    let estimate = |position: &movegraph::Position| {
        call(position).map_err(|error| watch.interrupt(error)).ok()
    };
    work.run_holding_gil(py, |work| job(work, &estimate))
}

/// Solves the position in each of `lines`, on all threads. They are numbered from `first_line`.
#[pyfunction]
pub(crate) fn solve_batch(
    py: Python<'_>,
    puzzle: &Puzzle,
    lines: Vec<String>,
    first_line: usize,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Stream> {
    let (mut keywords, opened) = (Keywords::new(keywords)?, Arc::clone(&puzzle.0));
    if keywords.has("teach") || keywords.has("steps") {
        return Err(PyValueError::new_err(
            "a batch takes neither teach nor steps; call solve in a loop",
        ));
    }
    let options = options(&mut keywords)?;
    Stream::start(py, Work::of(keywords, &opened.doubts)?, move |work, out| {
        let puzzle = opened.sliding()?;
        let solver = opened.solver(puzzle);
        let mut batch = Batch::new(puzzle, &solver, options.question_on(puzzle)?);
        batch.letters = options.letters.unwrap_or_default();
        batch.doubts = work.doubts();
        out.open()?;
        let (lines, work) = ((first_line..).zip(lines.into_iter().map(Ok)), &*work);
        let prepare = |answer: Result<_, _>| {
            answer.map_or_else(|bad| Report::of(&bad, work), |good| Ok(Report::of_solve(good)))
        };
        let mut sent = Ok(());
        let deliver = |report: Result<Report, Fault>| {
            sent = report.and_then(|report| out.send(report));
            if sent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let ended = batch.solve(lines, &work.limits(options.default_time()), prepare, deliver);
        ended.map_err(|error| Fault::Internal(format!("the system refused a thread: {error}")))?;
        sent
    })
}

/// The nodes of one search from `start`, and the number of the one at which it ended.
#[pyfunction]
pub(crate) fn search_tree(
    py: Python<'_>,
    start: Py<Position>,
    own: Option<&Bound<'_, PyAny>>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let mut keywords = Keywords::new(keywords)?;
    let (options, most) = (options(&mut keywords)?, limit(&mut keywords)?);
    let (work, puzzle) =
        (Work::of(keywords, &start.get().all_doubts())?, start.get().puzzle.clone());
    let search = move |work: &Work, own: Option<OwnHeuristic>| {
        let Position { opened, puzzle, position, .. } = start.get();
        let (solver, limits) = (opened.solver(puzzle), work.limits(None));
        let tree = options.search_tree(puzzle, &solver, position, own, most, &limits)?;
        let tree = tree.into_result()?;
        let nodes = tree.nodes.iter().map(|node| {
            let SearchNode { position, parent, slides, depth, estimate, expanded, .. } = node;
            let (position, moves) =
                (puzzle.write_position(position), names(puzzle.board(), slides));
            (position, parent, moves, depth, estimate, expanded)
        });
        Report::of(&(Vec::from_iter(nodes), tree.goal), work)
    };
    match own {
        Some(own) => with_heuristic(work, &puzzle, own, |work, own| search(work, Some(own))),
        None => work.run(py, move |work| search(work, None)),
    }
}

/// The positions that `start` can reach, their distances from the goal, and the moves between them.
#[pyfunction]
pub(crate) fn position_graph(
    py: Python<'_>,
    start: Py<Position>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let mut keywords = Keywords::new(keywords)?;
    let most = limit(&mut keywords)?;
    Work::of(keywords, &start.get().all_doubts())?.run(py, move |work| {
        let Position { puzzle, position, .. } = start.get();
        let graph = PositionGraph::new(puzzle, position, most, &work.limits(None)).into_result()?;
        let positions = graph.positions.iter().map(|position| puzzle.write_position(position));
        let moves = graph
            .moves
            .iter()
            .map(|GraphMove { from, to, slides, .. }| (from, to, names(puzzle.board(), slides)));
        Report::of(&(Vec::from_iter(positions), &graph.distances, Vec::from_iter(moves)), work)
    })
}

/// Takes `limit`: the most nodes that a graph may have.
fn limit(keywords: &mut Keywords<'_>) -> PyResult<usize> {
    Ok(keywords.number("limit", 1..=usize::MAX)?.unwrap_or(usize::MAX))
}

fn names(board: &Board, slides: &[Slide]) -> Vec<[String; 2]> {
    slides.iter().map(|slide| [board.name(slide.from), board.name(slide.to)]).collect()
}
